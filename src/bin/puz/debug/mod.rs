//! `puz debug`.

mod breakpoint;
mod session;

use crate::error::CommandError;
use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use puz::lang::Case;
use puz::text::LineReader;
use puz::{Code, Diagnostic, Interpreter, Verdict};
use session::{DebugInput, DebugSession};

use crate::CommandContext;
use crate::prompt::Input;
use crate::system::read_script;
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};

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

pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let (script, settings) = (read_script(&arguments.file)?, context.settings(|| 0)?);
    let mut cases = script.cases();
    cases.retain(|case: &Case| {
        arguments.filter.as_ref().is_none_or(|text| case.name.contains(text))
            && arguments.line.is_none_or(|line| line == case.line)
    });
    if cases.is_empty() {
        let help = "`puz test --list` shows their names and lines".to_owned();
        return Err(Diagnostic::new(Code::Syntax, "no case matches the filter").with_help(Some(help)).into());
    }
    let CommandContext { console, interrupt, .. } = context;
    let source = if io::stdin().is_terminal() {
        console.line("Enter steps, `go` runs on, and `help` says more.");
        DebugInput::Terminal(Box::new(
            Input::new(console).map_err(|error| Diagnostic::new(Code::File, error))?,
        ))
    } else {
        DebugInput::Pipe(Box::new(LineReader::new(io::stdin())))
    };

    let printer = RefCell::new(OutcomePrinter::new(console, false));
    let (mut session, mut worst) = (DebugSession::new(&printer, interrupt, source), Verdict::Skipped);
    for case in &cases {
        let mut interpreter = Interpreter::new(settings.clone(), terminal_files(interrupt))
            .with_monitor(terminal_monitor(interrupt));
        let mut sink = |outcome: &puz::Outcome<'_>| printer.borrow_mut().print(outcome);
        worst = worst.or_worse(
            interrupt.watched(|| interpreter.run_case(&script, case, &mut sink, Some(&mut session))),
        );
        printer.borrow_mut().sum_up_repeats();
        if session.has_left {
            return Ok(worst);
        }
    }
    printer.borrow_mut().console.line(if worst.is_success() {
        "the script has ended"
    } else {
        "the script has failed"
    });
    Ok(worst)
}
