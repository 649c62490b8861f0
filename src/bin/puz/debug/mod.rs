//! `puz debug`: runs a script one statement at a time, and lets a person look inside it.
//!
//! This file picks the cases and runs them. The interpreter pauses for `session`, which reads and obeys the
//! debugger's commands. `breakpoint` holds the lines at which to stop.

mod breakpoint;
mod session;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use puz::lang::Case;
use puz::text::LineReader;
use puz::{Code, Diagnostic, Interpreter, Outcome, Script, Verdict};
use session::{DebugInput, DebugSession};

use crate::CommandContext;
use crate::error::CommandError;
use crate::prompt::LineEditor;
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
    let cases = selected_cases(&script, arguments)?;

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

/// Returns the cases that `--filter` and `--line` select. It is an error if there are none.
fn selected_cases(script: &Script, arguments: &Arguments) -> Result<Vec<Case>, CommandError> {
    let mut cases = script.cases();
    cases.retain(|case| {
        arguments.filter.as_ref().is_none_or(|text| case.name.contains(text))
            && arguments.line.is_none_or(|line| line == case.line)
    });

    if cases.is_empty() {
        let help = "`puz test --list` shows their names and lines".to_owned();
        return Err(Diagnostic::new(Code::Syntax, "no case matches the filter").with_help(Some(help)).into());
    }
    Ok(cases)
}

/// Prepares to read commands from stdin. On a terminal, it also says how to begin.
fn open_input(console: &mut Console) -> Result<DebugInput, CommandError> {
    if !io::stdin().is_terminal() {
        return Ok(DebugInput::Pipe(Box::new(LineReader::new(io::stdin()))));
    }

    console.line("Enter steps, `go` runs on, and `help` says more.");
    let editor = LineEditor::new(console).map_err(|error| Diagnostic::new(Code::File, error))?;
    Ok(DebugInput::Terminal(Box::new(editor)))
}
