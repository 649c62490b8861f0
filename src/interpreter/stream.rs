//! Runs a script that arrives piece by piece, from a pipe or a prompt.

use std::ops::ControlFlow;

use super::journal::Journal;
use super::run::Halt;
use super::scope::Scope;
use super::{Interpreter, Sink, State, Verdict};
use crate::lang::{Kind, Script};

/// Whether a refusal, a `skip` or an interruption ends the case, or only the piece that it is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Pipe,
    Prompt,
}

pub(crate) struct Stream<'h> {
    pub(crate) interpreter: Interpreter<'h>,
    source: Source,
    /// What stood above the first `test` is not kept, but what it led to is.
    after_setup: Option<Box<(State, Journal)>>,
    /// Why the statements up to the next `test` are passed over.
    halt: Option<Halt>,
    worst: Verdict,
}

impl<'h> Stream<'h> {
    pub(crate) fn piped(interpreter: Interpreter<'h>) -> Self {
        Stream::new(interpreter, Source::Pipe)
    }

    pub(crate) fn prompted(interpreter: Interpreter<'h>) -> Self {
        Stream::new(interpreter, Source::Prompt)
    }

    fn new(mut interpreter: Interpreter<'h>, source: Source) -> Self {
        interpreter.state.tally = Default::default();
        Stream { interpreter, source, after_setup: None, halt: None, worst: Verdict::Skipped }
    }

    /// Runs the next piece, and says whether any other should follow.
    pub(crate) fn run(&mut self, piece: &Script, sink: &mut Sink<'_>) -> ControlFlow<Ending> {
        for part in piece.statements.chunk_by(|_, next| !matches!(next.kind, Kind::Test(_))) {
            if matches!(part[0].kind, Kind::Test(_)) {
                self.begin_case(sink);
            }
            if self.halt.is_none() {
                self.halt = self.interpreter.run_block(&Scope::top(piece), part, sink).err();
            }
            match (self.halt, self.source) {
                (None, _) => {}
                (Some(Halt::Quit | Halt::SinkClosed), Source::Prompt) => {
                    return ControlFlow::Break(Ending::Over);
                }
                (Some(halt), Source::Prompt) => {
                    self.halt = None;
                    return if halt == Halt::Interrupted {
                        ControlFlow::Break(Ending::Interrupted)
                    } else {
                        ControlFlow::Continue(())
                    };
                }
                (Some(halt), Source::Pipe) if halt.ends_every_case() || self.after_setup.is_none() => {
                    return ControlFlow::Break(Ending::Over);
                }
                (Some(_), Source::Pipe) => {}
            }
        }
        ControlFlow::Continue(())
    }

    /// Passes over a piece that does not parse. If it was a deal, the indented cards that follow
    /// must not be added to the one before it.
    pub(crate) fn skip_unparsable(&mut self) {
        self.interpreter.state.is_deal_open = false;
    }

    fn begin_case(&mut self, sink: &mut Sink<'_>) {
        match self.after_setup.clone() {
            Some(after_setup) => {
                self.end_case(sink);
                (self.interpreter.state, self.interpreter.journal) = *after_setup;
            }
            None => {
                self.after_setup =
                    Some(Box::new((self.interpreter.state.clone(), self.interpreter.journal.clone())))
            }
        }
    }

    fn end_case(&mut self, sink: &mut Sink<'_>) {
        self.worst = self.worst.or_worse(self.interpreter.conclude(self.halt.take(), sink));
    }

    pub(crate) fn finish(mut self, sink: &mut Sink<'_>) -> Verdict {
        self.end_case(sink);
        self.worst
    }
}

/// Why a piece did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Over,
    /// Only at a prompt, which goes on afterwards.
    Interrupted,
}
