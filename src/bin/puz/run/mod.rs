//! `puz`, `puz FILE` and `puz -e`: runs scripts, a pipe or the prompt.

pub(crate) mod replay;

use crate::error::CommandError;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use puz::engine::Engine;
use puz::interpreter::Verdict;
use puz::lang::{Origin, Script};
use puz::text::LineReader;

use super::{CommandContext, prompt, random_seed};
use crate::Interrupt;
use crate::system::{cannot_read, read_script};
use crate::terminal::{OutcomePrinter, TerminalEngine, terminal_files, terminal_monitor};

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

pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let mut settings = context.settings(random_seed)?;
    let CommandContext { common, console, interrupt } = context;
    let mut printer = OutcomePrinter::new(console, common.json);
    let is_prompt = io::stdin().is_terminal();
    let mut fresh = || {
        settings.seed = common.seed.unwrap_or_else(random_seed);
        let new = if is_prompt { Engine::new } else { Engine::piped };
        new(settings.clone(), terminal_files(interrupt)).with_monitor(terminal_monitor(interrupt))
    };

    let typed = (!arguments.statements.is_empty()).then(|| {
        Script::new(Origin::named("<command line>"), arguments.statements.join("\n"))
            .map_err(CommandError::from)
    });
    let (mut worst, mut last) = (Verdict::Skipped, None);

    for script in typed.into_iter().chain(arguments.files.iter().map(|path| read_script(path))) {
        let engine = last.insert(fresh());
        worst = worst.or_worse(match script {
            Ok(script) => interrupt.watched(|| engine.run(&script, |outcome| printer.print(outcome))),
            Err(errors) => {
                printer.command_error(&errors);
                Verdict::BadInput
            }
        });
        printer.sum_up_repeats();
        if worst == Verdict::Interrupted || printer.console.flow().is_break() {
            return Ok(worst);
        }
    }
    if last.is_some() && (!arguments.interactive || worst == Verdict::BadInput) {
        return Ok(worst);
    }

    let engine = last.unwrap_or_else(fresh);
    Ok(match is_prompt {
        true => prompt::run(engine, &mut printer, interrupt),
        false => worst.or_worse(run_pipe(engine, &mut printer, interrupt, common.keep_going)),
    })
}

/// Runs stdin line by line, answering each before it waits for the next.
fn run_pipe(
    mut engine: TerminalEngine,
    printer: &mut OutcomePrinter<'_>,
    interrupt: &Interrupt,
    keep_going: bool,
) -> Verdict {
    let mut lines = LineReader::new(io::stdin().lock());
    let (mut worst, mut goes_on) = (Verdict::Skipped, true);
    while goes_on && printer.console.flow().is_continue() {
        if lines.may_block() {
            printer.console.flush();
        }
        let line = lines.next_line();
        goes_on = matches!(line, Ok(Some(_)));
        let submitted = match line {
            Ok(Some(line)) => interrupt
                .watched(|| engine.submit(&line, |outcome| printer.print(outcome)))
                .map_err(CommandError::from),
            Ok(None) => engine.close_blocks().map(|()| None).map_err(CommandError::from),
            Err(error) => Err(cannot_read(&Origin::stdin(), &error)),
        };
        goes_on &= submitted.as_ref().map_or(keep_going, Option::is_none);
        if let Err(errors) = submitted {
            printer.command_error(&errors);
            worst = Verdict::BadInput;
        }
        printer.sum_up_repeats();
        if interrupt.is_requested() {
            return Verdict::Interrupted;
        }
    }
    worst.or_worse(engine.finish(|outcome| printer.print(outcome)))
}
