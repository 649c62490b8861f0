//! Lets a front end look at a script, and work in it, while it runs.

use std::ops::ControlFlow;

use super::errors::Stop;
use super::flow::{Halt, holds};
use super::values::evaluate;
use super::{Context, Failure, FileSystem, Games, Interpreter};
use crate::interpreter::Output;
use crate::lang::tree::{Expression, Statement, StatementKind};
use crate::lang::{Caller, Origin, Pieces, Script, SyntaxErrors, Value, Variables};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The statement is about to run, or a loop to be asked for another turn.
    Before,
    /// It has been refused, or has failed as a check, and that has been reported.
    Failed,
}

/// It takes the place of [`Monitor::is_interrupted`](super::Monitor::is_interrupted) between statements. A search that the monitor stops is
/// begun again, after one more pause.
pub trait Debugger {
    /// The script goes on when this returns, unless it breaks.
    fn pause(&mut self, moment: Moment, paused: &mut Paused<'_, '_>) -> ControlFlow<()>;
}

/// A script that stands at one statement, with its scope alive.
pub struct Paused<'a, 'c>(&'a mut Context<'c>);

impl Context<'_> {
    /// The debugger is put aside meanwhile, so that what it runs is not debugged too.
    pub(super) fn pause(&mut self, moment: Moment) -> Result<(), Halt> {
        let Some(debugger) = self.debugger.take() else { return Ok(()) };
        let flow = if self.is_dry_run && !self.monitor.is_interrupted() {
            ControlFlow::Continue(())
        } else {
            debugger.pause(moment, &mut Paused(self))
        };
        self.debugger = Some(debugger);
        if flow.is_break() { Err(Halt::SinkClosed) } else { Ok(()) }
    }
}

impl Paused<'_, '_> {
    pub fn script(&self) -> &Script {
        self.0.scope.script
    }

    pub fn statement(&self) -> &Statement {
        self.0.statement
    }

    pub fn games(&self) -> &Games {
        &self.0.state.games
    }

    /// How many procedures and loaded files it is inside.
    pub fn depth(&self) -> usize {
        self.0.scope.depth()
    }

    /// The statements that led here, the innermost first.
    pub fn callers(&self) -> Vec<Caller> {
        self.0.scope.callers().collect()
    }

    /// Returns an interpreter with a copy of the games and the names, to complete and preview with.
    pub fn fork<F: FileSystem>(&self, files: F) -> Interpreter<F> {
        Interpreter::from_state(self.0.state.clone(), self.0.settings.clone(), files)
    }

    /// Runs statements in this scope. Their outcomes go where the script's do, but fail no case.
    pub fn run(&mut self, text: &str) -> Result<(), SyntaxErrors> {
        let mut pieces = Pieces::new(Origin::named("<prompt>"));
        pieces.declare(self.0.state.variables.names(), self.0.state.procedures.keys());
        let script = pieces
            .push(text)
            .and_then(|script| script.map_or_else(|| pieces.close(), |script| Ok(Some(script))))?
            .unwrap_or_default();
        let before = (self.0.state.case.clone(), self.0.state.is_deal_open);
        let _ = self.0.at_top_of(&script).run_all(script.statements());
        (self.0.state.case, self.0.state.is_deal_open) = before;
        Ok(())
    }

    /// Tries the statement out, and returns what it would print and the game that it would leave. Of
    /// a block, nothing runs.
    pub fn preview(&mut self) -> (Option<Output>, Option<Scene>) {
        self.0.dry_run(|context| {
            let output = match &context.statement.kind {
                StatementKind::Let(assignment) => {
                    evaluate(&assignment.value.value, context).ok().map(Output::Value)
                }
                kind => context.execute(kind).ok().and_then(|()| context.reply.output.take()),
            };
            (output, context.state.games.scene(None))
        })
    }

    /// The value of a part of the statement, unless it is refused.
    pub fn value_of(&mut self, part: &Expression) -> Option<Value> {
        self.0.dry_run(|context| evaluate(part, context)).ok()
    }

    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.0.state.variables.value_of(name)
    }

    /// Judges a [`Script::condition`] in silence, and leaves everything as it was.
    pub fn holds(&mut self, condition: &Script) -> Result<bool, Box<Failure>> {
        let [Statement { kind: StatementKind::Check(Some(asked)), .. }] = condition.statements() else {
            return Ok(true);
        };
        match self.0.dry_run(|context| holds(asked, &mut context.at_top_of(condition))) {
            Err(Stop::Refused(refusal, _)) => Err(refusal.into_failure(self.games())),
            judged => Ok(judged.unwrap_or(true)),
        }
    }
}
