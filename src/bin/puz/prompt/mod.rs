//! The interactive prompt, at which a person plays.
//!
//! This file holds the loop, which runs what is typed and draws the board. `input` reads each line with
//! rustyline, or with `plain_input` where that cannot work. As the line is typed, `helper` completes it and
//! hints, `highlight` colours it and `indent` indents it. `history` keeps it afterwards.

mod helper;
mod highlight;
mod history;
mod indent;
mod input;
mod plain_input;

use std::ops::ControlFlow;

pub(crate) use input::LineEditor;
use puz::Scene;
use puz::accordion::Rules;
use puz::interpreter::{Outcome, StopReason, Verdict};
use puz::lang::SyntaxErrors;
use puz::picture::Ink;

use crate::system::{Interrupt, progress};
use crate::terminal::{Console, OutcomePrinter, TerminalEngine};

/// Runs the prompt until the person leaves. The verdict is a pass unless the terminal cannot be read.
pub(super) fn run(
    engine: TerminalEngine,
    printer: &mut OutcomePrinter<'_>,
    interrupt: &Interrupt,
) -> Verdict {
    match read_eval_print(engine, printer, interrupt) {
        Ok(()) => Verdict::Passed,
        Err(error) => {
            printer.console.error(format_args!("the terminal cannot be read: {error}"));
            Verdict::BadInput
        }
    }
}

/// Greets the person, and then reads and runs statements until `quit` or the end of the input.
fn read_eval_print(
    mut engine: TerminalEngine,
    printer: &mut OutcomePrinter<'_>,
    interrupt: &Interrupt,
) -> rustyline::Result<()> {
    let mut editor = LineEditor::new(printer.console)?;
    let progress = progress::open();
    engine.attach_progress(progress.clone());

    printer.console.out_style.shows_faces = true;
    printer.console.err_style.shows_faces = true;
    if !printer.is_json {
        print_banner(&engine, printer.console);
        draw_board(engine.games().scene(None), printer);
    }

    editor.set_engine(engine, &[], printer.console);
    while let Some(engine) = editor.engine() {
        if let Some(error) = progress.take_error() {
            printer.console.warning(&error.to_string());
        }
        let prompt = prompt_text(engine);
        let Some(typed) = editor.read(&prompt, printer.console, interrupt)? else { break };
        let Some(engine) = editor.engine() else { break };

        printer.is_after_error = false;
        printer.is_typed_line = !typed.contains('\n');
        match interrupt.catch_during(|| submit(engine, &typed, printer)) {
            Ok(None) => {}
            Ok(Some(StopReason::Interrupted)) => printer.console.remark(" interrupted"),
            Ok(Some(StopReason::Finished)) => break,
            Err(errors) => printer.command_error(&errors.into()),
        }
    }
    Ok(())
}

/// Prints how to begin, and the rules, book and games that are carried over from the last time.
fn print_banner(engine: &TerminalEngine, console: &mut Console) {
    let style = console.out_style;
    let [deal, objective, help, resume] = ["deal winnable cards 12", "objective 1", "help", "resume"]
        .map(|typed| style.paint(typed, Ink::Accent));
    let name = style.paint(concat!("puz ", env!("CARGO_PKG_VERSION")), Ink::Strong);
    let lines = [
        format!("{name}: Accordion solitaire and Dinosaurs: Mystic Islands"),
        format!("Type `{deal}` for cards, or `{objective}` for dinosaurs."),
        format!("`{help}` lists the commands, Tab shows what you can type, and Ctrl-D leaves."),
    ];

    let resumable = engine.games_to_resume();
    let rules = engine.next_rules();
    let carried_over = [
        (rules != Rules::CLASSIC).then(|| format!("The rules are {}, until `rules classic`.", rules.brief())),
        engine
            .book_title()
            .map(|title| format!("The book is {}, until `book built-in`.", style.escape(title))),
        (!resumable.is_empty())
            .then(|| format!("`{resume}` brings back {}.", style.escape(&resumable.join(" and ")))),
    ];

    for line in lines.into_iter().chain(carried_over.into_iter().flatten()) {
        console.write(format!("{}\n", style.wrap(&line, 0)).as_bytes());
    }
}

/// Returns the prompt: the current game and how far it has got, or `puz> ` if there is none.
fn prompt_text(engine: &TerminalEngine) -> String {
    let progress =
        engine.games().scene(None).map(|scene| format!("{} {}", scene.game().name(), scene.progress()));
    let test = if engine.is_in_test() { "test " } else { "" };
    format!("{test}{}> ", progress.as_deref().unwrap_or("puz"))
}

/// Runs what was typed, and draws the board after each statement that changes it. A loop, a load or a deal of
/// several lines counts as one statement.
fn submit(
    engine: &mut TerminalEngine,
    typed: &str,
    printer: &mut OutcomePrinter<'_>,
) -> Result<Option<StopReason>, SyntaxErrors> {
    let was_in_test = engine.is_in_test();
    let mut pending_board = None;
    let mut has_changed = false;
    let result = engine.submit(typed, |outcome| {
        has_changed |= outcome.has_changed_scene();
        print_outcome(outcome, &mut pending_board, printer)
    });
    printer.summarise_repeats();
    draw_board(pending_board, printer);

    if engine.is_in_test() && !was_in_test {
        printer
            .console
            .note("nothing in a test is remembered; `resume` ends it, and goes back to your games");
    } else if was_in_test && !engine.is_in_test() {
        draw_board(engine.games().scene(None), printer);
    }
    if has_changed && let Some(note) = engine.game_over_note() {
        printer.note(&note);
    }

    let stop_reason = result?;
    engine.close_blocks()?;
    Ok(stop_reason)
}

/// Prints one outcome. A board that it changes waits in `pending_board` until the next top-level statement or
/// error, so that a loop draws only its last.
fn print_outcome(
    outcome: &Outcome<'_>,
    pending_board: &mut Option<Scene>,
    printer: &mut OutcomePrinter<'_>,
) -> ControlFlow<()> {
    let is_top_level = !outcome.is_nested();
    if is_top_level || outcome.error().is_some() {
        draw_board(pending_board.take(), printer);
    }
    if outcome.has_changed_scene() {
        *pending_board = outcome.games().scene(None);
    }

    if let Some(hint) = outcome.draw_hint(printer.console.out_style.draw_options())
        && is_top_level
        && !printer.is_json
    {
        printer.console.picture(&hint);
    }
    printer.print_output(outcome);

    // Notes come after the board, where a small screen still shows them.
    if is_top_level && !outcome.notes().is_empty() {
        draw_board(pending_board.take(), printer);
    }
    printer.print_remarks(outcome)
}

/// Draws a game, if there is one and the output is not JSON.
fn draw_board(scene: Option<Scene>, printer: &mut OutcomePrinter<'_>) {
    if let Some(scene) = scene
        && !printer.is_json
    {
        printer.console.board(&scene);
    }
}
