//! The prompt.

mod helper;
mod highlight;
mod history;
mod indent;
mod input;
mod plain_input;

use helper::Helper;
pub(crate) use input::Input;
use puz::Scene;
use puz::accordion::Rules;
use puz::interpreter::{StopReason, Verdict};
use puz::lang::SyntaxErrors;
use puz::picture::Ink;

use crate::system::progress;
use crate::terminal::{OutcomePrinter, TerminalEngine};
use crate::{Console, Interrupt};

pub(super) fn run(
    engine: TerminalEngine,
    printer: &mut OutcomePrinter<'_>,
    interrupt: &Interrupt,
) -> Verdict {
    converse(engine, printer, interrupt).map_or_else(
        |error| {
            printer.console.error(format_args!("the terminal cannot be read: {error}"));
            Verdict::BadInput
        },
        |()| Verdict::Passed,
    )
}

fn converse(
    mut engine: TerminalEngine,
    printer: &mut OutcomePrinter<'_>,
    interrupt: &Interrupt,
) -> rustyline::Result<()> {
    let mut input = Input::new(printer.console)?;
    let progress = progress::open();
    engine.remember_in(progress.clone());
    printer.console.out_style.shows_faces = true;
    printer.console.err_style.shows_faces = true;
    if !printer.is_json {
        banner(&engine, printer.console);
        draw(engine.games().scene(None), printer);
    }
    input.help_with(engine, &[], printer.console);
    while let Some(engine) = input.engine() {
        if let Some(trouble) = progress.take_trouble() {
            printer.console.warning(&trouble.to_string());
        }
        let prompt = prompt(engine);
        let (Some(typed), Some(engine)) = (input.read(&prompt, printer.console, interrupt)?, input.engine())
        else {
            break;
        };
        (printer.is_after_error, printer.is_terse) = (false, !typed.contains('\n'));
        match interrupt.watched(|| submit(engine, &typed, printer)) {
            Ok(None) => {}
            Ok(Some(StopReason::Interrupted)) => printer.console.remark(" interrupted"),
            Ok(Some(StopReason::Over)) => break,
            Err(errors) => printer.command_error(&errors.into()),
        }
    }
    Ok(())
}

fn banner(engine: &TerminalEngine, console: &mut Console) {
    let style = console.out_style;
    let [deal, objective, help, resume] = ["deal winnable cards 12", "objective 1", "help", "resume"]
        .map(|typed| style.paint(typed, Ink::Accent));
    let name = style.paint(concat!("puz ", env!("CARGO_PKG_VERSION")), Ink::Strong);
    let (left, rules) = (engine.games_to_resume(), engine.next_rules());
    let lines = [
        format!("{name}: Accordion solitaire and Dinosaurs: Mystic Islands"),
        format!("Type `{deal}` for cards, or `{objective}` for dinosaurs."),
        format!("`{help}` lists the commands, Tab shows what you can type, and Ctrl-D leaves."),
    ];
    let carried_on = [
        (rules != Rules::CLASSIC).then(|| format!("The rules are {}, until `rules classic`.", rules.brief())),
        engine
            .book_title()
            .map(|title| format!("The book is {}, until `book built-in`.", style.clean(title))),
        (!left.is_empty()).then(|| format!("`{resume}` brings back {}.", style.clean(&left.join(" and ")))),
    ];
    for line in lines.into_iter().chain(carried_on.into_iter().flatten()) {
        console.write(format!("{}\n", style.wrap(&line, 0)).as_bytes());
    }
}

/// The game and its progress.
fn prompt(engine: &TerminalEngine) -> String {
    let progress =
        engine.games().scene(None).map(|scene| format!("{} {}", scene.game().name(), scene.progress()));
    let test = if engine.is_in_test() { "test " } else { "" };
    format!("{test}{}> ", progress.as_deref().unwrap_or("puz"))
}

/// Draws the board after each statement that changes it. A loop, a load or a deal of several lines
/// counts as one statement.
fn submit(
    engine: &mut TerminalEngine,
    typed: &str,
    printer: &mut OutcomePrinter<'_>,
) -> Result<Option<StopReason>, SyntaxErrors> {
    let (mut undrawn, mut has_changed, was_in_test) = (None, false, engine.is_in_test());
    let ending = engine.submit(typed, |outcome| {
        if !outcome.is_nested() || outcome.error().is_some() {
            draw(undrawn.take(), printer);
        }
        if outcome.has_changed_scene() {
            has_changed = true;
            undrawn = outcome.games().scene(None);
        }
        if let Some(picture) = outcome
            .draw_hint(printer.console.out_style.look())
            .filter(|_| !outcome.is_nested() && !printer.is_json)
        {
            printer.console.picture(&picture);
        }
        printer.print_output(outcome);
        // Remarks come last, where a small screen still shows them.
        if !outcome.is_nested() && !outcome.notes().is_empty() {
            draw(undrawn.take(), printer);
        }
        printer.print_remarks(outcome)
    });
    printer.sum_up_repeats();
    draw(undrawn, printer);
    match (was_in_test, engine.is_in_test()) {
        (false, true) => printer
            .console
            .note("nothing in a test is remembered; `resume` ends it, and goes back to your games"),
        (true, false) => draw(engine.games().scene(None), printer),
        _ => {}
    }
    if has_changed && let Some(note) = engine.remark_on_ending() {
        printer.note(&note);
    }
    ending.and_then(|ending| engine.close_blocks().map(|()| ending))
}

fn draw(scene: Option<Scene>, printer: &mut OutcomePrinter<'_>) {
    if let Some(scene) = scene.filter(|_| !printer.is_json) {
        printer.console.picture(&scene.draw(printer.console.out_style.look()));
    }
}
