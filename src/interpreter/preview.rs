//! Tries a line that is still being typed on a copy of the games.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::outcome::Report;
use super::run::{Trouble, Turn};
use super::scope::Scope;
use super::{Games, Host, Interpreter, Settings, State};
use crate::lang::{Action, Existing, Kind, Script, Span};

pub(crate) struct Preview(State);

pub(crate) enum Forecast {
    /// The games as the script leaves them.
    Games(Games),
    /// The culprit of a refusal, and the reason.
    Refused(Span, String),
    /// It depends on chance, a file, a search or a loop.
    Unknown,
}

/// A host with no files.
struct Nowhere;

impl Host for Nowhere {
    fn open(&mut self, _: &Path) -> io::Result<Box<dyn Read>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn write(&mut self, _: &Path, _: &[u8], _: Existing) -> io::Result<()> {
        Ok(())
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Ok(())
    }
}

impl Preview {
    pub(crate) fn of(interpreter: &Interpreter<'_>) -> Preview {
        Preview(interpreter.state.clone())
    }

    pub(crate) fn forecast(&self, script: &Script) -> Forecast {
        let mut copy =
            Interpreter { state: self.0.clone(), ..Interpreter::new(Settings::default(), Nowhere) };
        let scope = &Scope::top(script);
        for statement in &script.statements {
            let action = match &statement.kind {
                Kind::Action(
                    Action::DealRandom
                    | Action::DealMore(_)
                    | Action::DealFrom(_)
                    | Action::ObjectiveRandom(_),
                )
                | Kind::Action(Action::Book(_) | Action::Solve)
                | Kind::For(_)
                | Kind::Load(_)
                | Kind::Test(_) => return Forecast::Unknown,
                Kind::Action(Action::Write(..)) => continue,
                Kind::Action(action) => action,
                _ => continue,
            };
            match copy.plan(action, &mut Turn { scope, statement, report: Report::default() }) {
                Ok(effect) => drop(copy.apply(effect)),
                Err(Trouble::Refused(refusal)) => {
                    let culprit = refusal.culprit(statement.span.of(&script.text), statement.span);
                    return Forecast::Refused(culprit, refusal.to_string());
                }
                Err(_) => return Forecast::Unknown,
            }
        }
        Forecast::Games(copy.state.games)
    }
}
