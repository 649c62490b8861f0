//! `puz`, `puz FILE` and `puz -e`: runs scripts, and then perhaps stdin, as a pipe or at the prompt.
//!
//! `replay` is a variant that shows each move as it is made, and `cases` picks the test cases for it.

pub(crate) mod cases;
pub(crate) mod replay;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use puz::engine::Engine;
use puz::interpreter::Verdict;
use puz::lang::{Origin, Script};
use puz::text::LineReader;

use crate::error::CommandError;
use crate::system::{Interrupt, cannot_read, read_script};
use crate::terminal::{OutcomePrinter, TerminalEngine, terminal_files, terminal_monitor};
use crate::{CommandContext, CommonOptions, prompt, random_seed};

#[derive(clap::Args)]
#[group(id = "run")]
pub(crate) struct Arguments {
    /// Scripts to run; `-` is stdin, read whole
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// Run these statements; each -e is one more line of the same script
    #[arg(short = 'e', long = "eval", value_name = "STATEMENTS", conflicts_with = "files")]
    pub(crate) statements: Vec<String>,
    /// Then open the prompt in that state
    #[arg(short, long)]
    pub(crate) interactive: bool,
}

/// Runs each script with a fresh engine, and returns the worst verdict. If there is no script, or `-i` was
/// given, it goes on to read statements from stdin.
pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let mut settings = context.settings(random_seed)?;
    let CommandContext { common, console, interrupt } = context;
    let mut printer = OutcomePrinter::new(console, common);
    let is_stdin_a_terminal = io::stdin().is_terminal();
    let mut new_engine = || {
        settings.seed = common.seed.unwrap_or_else(random_seed);
        let create = if is_stdin_a_terminal { Engine::new } else { Engine::piped };
        create(settings.clone(), terminal_files(interrupt)).with_monitor(terminal_monitor(interrupt))
    };

    let mut worst = Verdict::Skipped;
    let mut last_engine = None;
    for script in scripts(arguments) {
        let engine = last_engine.insert(new_engine());
        let verdict = match script {
            Ok(script) => interrupt.catch_during(|| engine.run(&script, |outcome| printer.print(outcome))),
            Err(error) => {
                printer.command_error(&error);
                Verdict::BadInput
            }
        };
        worst = worst.or_worse(verdict);

        printer.summarise_repeats();
        if worst == Verdict::Interrupted || printer.console.break_if_closed().is_break() {
            return Ok(worst);
        }
    }
    if last_engine.is_some() && (!arguments.interactive || worst == Verdict::BadInput) {
        return Ok(worst);
    }

    let engine = last_engine.unwrap_or_else(new_engine);
    if is_stdin_a_terminal {
        return Ok(prompt::run(engine, &mut printer, interrupt));
    }
    Ok(worst.or_worse(run_pipe(engine, &mut printer, interrupt, common)))
}

/// Returns the script that the `-e` options make, or else each file's. A file is read only when its turn
/// comes, so an earlier script may write it.
fn scripts(arguments: &Arguments) -> impl Iterator<Item = Result<Script, CommandError>> {
    let inline = (!arguments.statements.is_empty()).then(|| {
        Script::new(Origin::named("<command line>"), arguments.statements.join("\n"))
            .map_err(CommandError::from)
    });
    inline.into_iter().chain(arguments.files.iter().map(|path| read_script(path)))
}

/// Runs stdin line by line, answering each before it waits for the next. A line that does not parse ends the
/// run, unless `--keep-going` was given.
fn run_pipe(
    mut engine: TerminalEngine,
    printer: &mut OutcomePrinter<'_>,
    interrupt: &Interrupt,
    options: &CommonOptions,
) -> Verdict {
    let mut lines = LineReader::new(io::stdin().lock());
    let mut worst = Verdict::Skipped;
    let mut is_done = false;
    while !is_done && printer.console.break_if_closed().is_continue() {
        if lines.may_block() {
            printer.console.flush();
        }
        let line = lines.next_line();
        is_done = !matches!(line, Ok(Some(_)));

        let result = match line {
            Ok(Some(line)) => interrupt
                .catch_during(|| engine.submit(&line, |outcome| printer.print(outcome)))
                .map_err(CommandError::from),
            Ok(None) => engine.close_blocks().map(|()| None).map_err(CommandError::from),
            Err(error) => Err(cannot_read(&Origin::stdin(), &error)),
        };
        match result {
            Ok(stop_reason) => is_done |= stop_reason.is_some(),
            Err(error) => {
                printer.command_error(&error);
                worst = Verdict::BadInput;
                is_done |= !options.keep_going;
            }
        }

        printer.summarise_repeats();
        if interrupt.is_requested() {
            return Verdict::Interrupted;
        }
    }
    worst.or_worse(engine.finish(|outcome| printer.print(outcome)))
}
