//! `puz`, `puz FILE` and `puz -e`: runs scripts, a pipe or the prompt.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use super::arguments::Run;
use super::interrupt::Interrupt;
use super::printer::Printer;
use super::terminal_host::TerminalHost;
use super::{Context, prompt, random_seed};
use crate::files::{cannot_read, read_script};
use crate::interpreter::{Interpreter, Stream, Verdict};
use crate::lang::{Chunks, Origin, Script, SyntaxErrors};
use crate::text::LineReader;

pub(super) fn run(arguments: &Run, context: &mut Context) -> Result<Verdict, SyntaxErrors> {
    let mut settings = context.settings(random_seed)?;
    let Context { common, console, interrupt } = context;
    let mut printer = Printer::new(console, common.json);
    let mut fresh = || {
        settings.seed = common.seed.unwrap_or_else(random_seed);
        Interpreter::new(settings.clone(), TerminalHost::new(interrupt))
    };

    let typed = (!arguments.statements.is_empty())
        .then(|| Script::new(Origin::named("<command line>"), arguments.statements.join("\n")));
    let (mut worst, mut last) = (Verdict::Skipped, None);
    for script in typed.into_iter().chain(arguments.files.iter().map(|path| read_script(path))) {
        let interpreter = last.insert(fresh());
        worst = worst.or_worse(match script {
            Ok(script) => interrupt.watched(|| interpreter.run(&script, |outcome| printer.print(outcome))),
            Err(errors) => {
                printer.syntax_errors(&errors);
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

    let interpreter = last.unwrap_or_else(fresh);
    Ok(match io::stdin().is_terminal() {
        true => prompt::run(interpreter, &mut printer, interrupt),
        false => {
            worst.or_worse(run_pipe(Stream::piped(interpreter), &mut printer, interrupt, common.keep_going))
        }
    })
}

/// Runs stdin line by line, answering each before it waits for the next.
fn run_pipe(
    mut stream: Stream<'_>,
    printer: &mut Printer<'_>,
    interrupt: &Interrupt,
    keep_going: bool,
) -> Verdict {
    let mut lines = LineReader::new(io::stdin().lock());
    let mut chunks = Chunks::new(Origin::stdin());
    let mut worst = Verdict::Skipped;
    let mut flow = ControlFlow::Continue(());
    while flow.is_continue() {
        if lines.may_block() {
            printer.console.flush();
        }
        let (piece, is_last) = match lines.next_line() {
            Ok(Some(line)) => (chunks.push(&line), false),
            Ok(None) => (chunks.close(), true),
            Err(error) => (Err(cannot_read(&Origin::stdin(), &error)), true),
        };
        let goes_on = match piece {
            Ok(None) => true,
            Ok(Some(piece)) => {
                interrupt.watched(|| stream.run(&piece, &mut |outcome| printer.print(outcome))).is_continue()
            }
            Err(errors) => {
                printer.syntax_errors(&errors);
                stream.skip_unparsable();
                worst = Verdict::BadInput;
                keep_going
            }
        };
        printer.sum_up_repeats();
        if interrupt.is_requested() {
            return Verdict::Interrupted;
        }
        flow = if goes_on && !is_last { printer.console.flow() } else { ControlFlow::Break(()) };
    }
    worst.or_worse(stream.finish(&mut |outcome| printer.print(outcome)))
}
