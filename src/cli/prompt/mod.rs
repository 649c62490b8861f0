//! The prompt.

mod completion;
mod helper;
mod highlight;
mod history;

use std::ops::ControlFlow;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};

use super::console::Console;
use super::interrupt::Interrupt;
use super::printer::Printer;
use crate::interpreter::{Ending, Games, Interpreter, Outcome, Preview, Stream, Verdict};
use crate::lang::{Chunks, Origin, Script};
use crate::picture::{Ink, Scene};
use helper::Helper;
use history::HistoryFile;

const HISTORY_ENTRIES: usize = 2000;

pub(super) fn run(interpreter: Interpreter<'_>, printer: &mut Printer<'_>, interrupt: &Interrupt) -> Verdict {
    converse(Stream::prompted(interpreter), printer, interrupt).map_or_else(
        |error| {
            printer.console.error(format_args!("the terminal cannot be read: {error}"));
            Verdict::BadInput
        },
        |()| Verdict::Passed,
    )
}

fn converse(
    mut stream: Stream<'_>,
    printer: &mut Printer<'_>,
    interrupt: &Interrupt,
) -> rustyline::Result<()> {
    let mut editor = editor(printer.console)?;
    let history = HistoryFile::find();
    history.load(&mut editor);
    if !printer.is_json {
        banner(printer.console);
        draw(stream.interpreter.games().scene(None), printer);
    }
    let mut chunks = Chunks::new(Origin::named("<prompt>"));
    loop {
        printer.console.flush();
        editor.set_helper(Some(Helper::new(
            Preview::of(&stream.interpreter),
            chunks.clone(),
            printer.console.out_style,
        )));
        let typed = match interrupt.watched(|| editor.readline(&prompt(stream.interpreter.games()))) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                printer.console.error("that line is not UTF-8, and is dropped");
                continue;
            }
            Err(error) => return Err(error),
        };
        history.add(&mut editor, &typed);
        printer.console.measure();
        stream.interpreter.set_look(printer.console.out_style.look());
        interrupt.clear();
        printer.is_after_error = false;
        match chunks
            .push_block(&typed)
            .map(|script| interrupt.watched(|| run_block(&mut stream, &script, printer)))
        {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(Ending::Interrupted)) => printer.console.remark(" interrupted"),
            Ok(ControlFlow::Break(Ending::Over)) => return Ok(()),
            Err(errors) => {
                stream.skip_unparsable();
                printer.syntax_errors(&errors);
            }
        }
    }
}

fn editor(console: &Console) -> rustyline::Result<Editor<Helper, DefaultHistory>> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .completion_prompt_limit(200)
        .color_mode(if console.out_style.has_colour { ColorMode::Forced } else { ColorMode::Disabled })
        .behavior(if console.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm });
    Editor::with_config(config.build())
}

fn banner(console: &mut Console) {
    let style = console.out_style;
    let [deal, objective, help] =
        ["deal example", "objective 1", "help"].map(|typed| style.paint(typed, Ink::Accent));
    let name = style.paint(concat!("puz ", env!("CARGO_PKG_VERSION")), Ink::Strong);
    let banner = format!(
        "{name}: Accordion solitaire and Dinosaurs: Mystic Islands\n\
         Type `{deal}` to play cards, or `{objective}` for a dinosaur puzzle.\n\
         `{help}` lists the commands, Tab shows what you can type, and Ctrl-D leaves.\n"
    );
    console.write(banner.as_bytes());
}

/// The game and its progress.
fn prompt(games: &Games) -> String {
    match games.scene(None) {
        Some(Scene::Accordion(game)) => format!("accordion {}> ", game.table.score()),
        Some(Scene::Dinosaurs(game, _)) => format!("dinosaurs {}/6> ", game.board.tiles().count()),
        None => "puz> ".to_owned(),
    }
}

/// Draws the board after each statement that changes it. A loop, a load or a deal of several lines
/// counts as one statement.
fn run_block(stream: &mut Stream<'_>, script: &Script, printer: &mut Printer<'_>) -> ControlFlow<Ending> {
    let mut undrawn = None;
    let flow = stream.run(script, &mut |outcome: &Outcome<'_>| {
        if !outcome.is_nested() {
            draw(undrawn.take(), printer);
        }
        if outcome.has_changed_scene() {
            undrawn = outcome.games.scene(None);
        }
        printer.print(outcome)
    });
    printer.sum_up_repeats();
    draw(undrawn, printer);
    flow
}

fn draw(scene: Option<Scene>, printer: &mut Printer<'_>) {
    if let Some(scene) = scene.filter(|_| !printer.is_json) {
        printer.console.picture(&scene.draw(printer.console.out_style.look()));
    }
}
