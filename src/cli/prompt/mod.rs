//! The prompt.

mod helper;
mod highlight;
mod history;
mod indent;
mod plain;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{
    Behavior, ColorMode, CompletionType, Config, Editor, EventHandler, KeyCode, KeyEvent, Modifiers,
};

use super::console::Console;
use super::interrupt::Interrupt;
use super::printer::Printer;
use crate::engine::Engine;
use crate::interpreter::{Ending, Verdict};
use crate::lang::SyntaxErrors;
use crate::picture::{Ink, Scene};
use helper::Helper;
use history::HistoryFile;
use plain::PlainInput;

const HISTORY_ENTRIES: usize = 2000;

pub(super) fn run(engine: Engine, printer: &mut Printer<'_>, interrupt: &Interrupt) -> Verdict {
    converse(engine, printer, interrupt).map_or_else(
        |error| {
            printer.console.error(format_args!("the terminal cannot be read: {error}"));
            Verdict::BadInput
        },
        |()| Verdict::Passed,
    )
}

fn converse(engine: Engine, printer: &mut Printer<'_>, interrupt: &Interrupt) -> rustyline::Result<()> {
    let mut editor = editor(printer.console)?;
    let (history, plain) = (HistoryFile::find(), PlainInput::if_needed());
    history.load(&mut editor);
    if !printer.is_json {
        banner(printer.console);
        draw(engine.games().scene(None), printer);
    }
    editor.set_helper(Some(Helper { engine, style: printer.console.out_style }));
    while let Some(prompt) = editor.helper().map(|helper| prompt(&helper.engine)) {
        printer.console.flush();
        let typed = interrupt.watched(|| match (&plain, editor.helper()) {
            (Some(plain), Some(helper)) => plain.read(&prompt, &helper.engine, printer.console, interrupt),
            _ => editor.readline(&prompt),
        });
        let typed = match typed {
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
        let Some(Helper { engine, .. }) = editor.helper_mut() else { break };
        engine.set_look(printer.console.out_style.width, printer.console.out_style.ascii);
        interrupt.clear();
        printer.is_after_error = false;
        match interrupt.watched(|| submit(engine, &typed, printer)) {
            Ok(None) => {}
            Ok(Some(Ending::Interrupted)) => printer.console.remark(" interrupted"),
            Ok(Some(Ending::Over)) => break,
            Err(errors) => printer.syntax_errors(&errors),
        }
    }
    Ok(())
}

fn editor(console: &Console) -> rustyline::Result<Editor<Helper, DefaultHistory>> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .completion_prompt_limit(200)
        // Even with no colour, the highlighter must see the line, to keep control characters off the screen.
        .color_mode(ColorMode::Forced)
        .behavior(if console.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm });
    let mut editor = Editor::with_config(config.build())?;
    editor.bind_sequence(
        KeyEvent(KeyCode::Enter, Modifiers::NONE),
        EventHandler::Conditional(Box::new(indent::Enter)),
    );
    Ok(editor)
}

fn banner(console: &mut Console) {
    let style = console.out_style;
    let [deal, objective, help] =
        ["deal example", "objective 1", "help"].map(|typed| style.paint(typed, Ink::Accent));
    let name = style.paint(concat!("puz ", env!("CARGO_PKG_VERSION")), Ink::Strong);
    for line in [
        format!("{name}: Accordion solitaire and Dinosaurs: Mystic Islands"),
        format!("Type `{deal}` to play cards, or `{objective}` for a dinosaur puzzle."),
        format!("`{help}` lists the commands, Tab shows what you can type, and Ctrl-D leaves."),
    ] {
        console.write(format!("{}\n", style.wrap(&line, 0)).as_bytes());
    }
}

/// The game and its progress.
fn prompt(engine: &Engine) -> String {
    let progress =
        engine.current().and_then(|game| Some(format!("{} {}", game.name(), engine.view(game)?.progress())));
    format!("{}> ", progress.as_deref().unwrap_or("puz"))
}

/// Draws the board after each statement that changes it. A loop, a load or a deal of several lines
/// counts as one statement.
fn submit(
    engine: &mut Engine,
    typed: &str,
    printer: &mut Printer<'_>,
) -> Result<Option<Ending>, SyntaxErrors> {
    let mut undrawn = None;
    let ending = engine.submit(typed, |outcome| {
        if !outcome.is_nested() || outcome.error().is_some() {
            draw(undrawn.take(), printer);
        }
        if outcome.has_changed_scene() {
            undrawn = outcome.games().scene(None);
        }
        printer.print(outcome)
    });
    printer.sum_up_repeats();
    draw(undrawn, printer);
    ending.and_then(|ending| engine.close_blocks().map(|()| ending))
}

fn draw(scene: Option<Scene>, printer: &mut Printer<'_>) {
    if let Some(scene) = scene.filter(|_| !printer.is_json) {
        printer.console.picture(&scene.draw(printer.console.out_style.look()));
    }
}
