//! `puz debug`: runs a script one statement at a time, and lets a person look inside it.
//!
//! This file picks the cases and runs them. The interpreter pauses for `session`, which reads and obeys the
//! commands that `command` parses. `breakpoint` holds the lines at which to stop, `listing` shows the
//! script, and `print` reads a value to show.

mod breakpoint;
mod command;
mod listing;
mod print;
mod session;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use puz::text::LineReader;
use puz::{Code, Diagnostic, Interpreter, Outcome, Verdict};
use session::{DebugInput, DebugSession};

use crate::CommandContext;
use crate::error::CommandError;
use crate::prompt::LineEditor;
use crate::run::cases::select_cases;
use crate::system::read_script;
use crate::terminal::{Console, OutcomePrinter, terminal_files, terminal_monitor};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The script
    file: PathBuf,

    /// Run only the cases whose name holds this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,

    /// Run only the cases that begin on this line
    #[arg(long, value_name = "N")]
    line: Option<u32>,
}

/// Debugs each selected case with a fresh interpreter, and returns the worst verdict.
pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let script = read_script(&arguments.file)?;
    let settings = context.settings(|| 0)?;
    let cases = select_cases(&script, arguments.filter.as_deref(), arguments.line)?;

    let CommandContext { console, interrupt, .. } = context;
    let input = open_input(console)?;
    // The session prints while the interpreter is paused, and the sink while it runs.
    let printer = RefCell::new(OutcomePrinter::for_people(console));
    let mut session = DebugSession::new(&printer, interrupt, input);

    let mut worst = Verdict::Skipped;
    for case in &cases {
        let mut interpreter = Interpreter::new(settings.clone(), terminal_files(interrupt))
            .with_monitor(terminal_monitor(interrupt));
        let mut sink = |outcome: &Outcome<'_>| printer.borrow_mut().print(outcome);
        let verdict =
            interrupt.catch_during(|| interpreter.run_case(&script, case, &mut sink, Some(&mut session)));
        worst = worst.or_worse(verdict);

        printer.borrow_mut().summarise_repeats();
        if session.has_quit {
            return Ok(worst);
        }
    }

    let summary = if worst.is_success() { "the script has ended" } else { "the script has failed" };
    printer.borrow_mut().console.line(summary);
    Ok(worst)
}

/// Prepares to read commands from stdin. On a terminal, it also says how to begin.
fn open_input(console: &mut Console) -> Result<DebugInput, CommandError> {
    if !io::stdin().is_terminal() {
        return Ok(DebugInput::Pipe(Box::new(LineReader::new(io::stdin()))));
    }

    console.line("Enter steps, `continue` runs on, and `help` says more.");
    let editor = LineEditor::new(console).map_err(|error| Diagnostic::new(Code::File, error))?;
    Ok(DebugInput::Terminal(Box::new(editor)))
}
