//! Lets a front end inspect a running script, and run statements inside it.
//!
//! The front end implements [`Debugger`], and at each pause is lent a [`Paused`] to work through.

use std::ops::ControlFlow;
use std::slice;
use std::sync::Arc;

use super::errors::StatementError;
use super::flow::{Halt, holds};
use super::state::{NamedValues, State};
use super::values::evaluate;
use super::{Context, Failure, FileSystem, Games, Interpreter, Output};
use crate::lang::tree::{Expression, Statement, StatementKind};
use crate::lang::{Caller, IncrementalParser, Name, Origin, Script, SyntaxErrors, Value};
use crate::scene::Scene;

/// The reason why a [`Debugger`] is being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseReason {
    /// The statement is about to run, or a loop is about to decide on another iteration.
    Before,
    /// The statement has been refused, or has failed as a check, and its outcome has been reported.
    Failed,
}

/// A front end that is given control before each statement, and after each failure.
///
/// Between statements, it is called in place of
/// [`Monitor::is_interrupted`](super::Monitor::is_interrupted). If the monitor interrupts a search, the
/// debugger is called once more, and the statement then starts again.
pub trait Debugger {
    /// Holds the script until this call returns. Returning [`ControlFlow::Break`] ends the script.
    fn pause(&mut self, reason: PauseReason, paused: &mut Paused<'_, '_>) -> ControlFlow<()>;
}

/// A script that is paused at one statement, with access to its games and variables.
pub struct Paused<'a, 'c>(&'a mut Context<'c>);

impl Context<'_> {
    /// Gives control to the debugger, if there is one. A dry run pauses only if it has been interrupted.
    ///
    /// The debugger is taken out of the context meanwhile, so that what it runs is not debugged too.
    pub(super) fn pause(&mut self, reason: PauseReason) -> Result<(), Halt> {
        let Some(debugger) = self.debugger.take() else { return Ok(()) };
        let flow = if self.is_dry_run && !self.monitor.is_interrupted() {
            ControlFlow::Continue(())
        } else {
            debugger.pause(reason, &mut Paused(self))
        };
        self.debugger = Some(debugger);
        if flow.is_break() { Err(Halt::SinkClosed) } else { Ok(()) }
    }
}

impl Paused<'_, '_> {
    /// Returns the script that the paused statement is in, which may be a loaded file.
    pub fn script(&self) -> &Script {
        self.0.scope.script
    }

    /// Returns the statement at which the script is paused.
    pub fn statement(&self) -> &Statement {
        self.0.statement
    }

    /// Returns both games as they stand.
    pub fn games(&self) -> &Games {
        &self.0.state.games
    }

    /// Returns how many procedures and loaded files the statement is inside.
    pub fn depth(&self) -> usize {
        self.0.scope.depth()
    }

    /// Returns the `do` and `load` statements that led here, the innermost first.
    pub fn callers(&self) -> Vec<Caller> {
        self.0.scope.callers().collect()
    }

    /// Returns the `def` statement of the procedure called `name`, and the script that it is in, if that
    /// statement has run.
    pub fn procedure(&self, name: &str) -> Option<(&Script, &Statement)> {
        let procedure = self.0.state.procedures.get(name)?;
        Some((&procedure.script, &procedure.definition))
    }

    /// Returns an interpreter with a copy of the games and the names, to complete and preview with.
    pub fn fork<F: FileSystem>(&self, files: F) -> Interpreter<F> {
        let state = State { globals: Arc::new(self.visible_variables()), ..self.0.state.clone() };
        Interpreter::from_state(state, self.0.settings.clone(), files)
    }

    /// Returns the variables that are in scope, and any others that were set at this prompt.
    fn visible_variables(&self) -> NamedValues {
        let mut variables = self.0.state.debugger_variables.as_ref().clone();
        variables.extend(self.0.scope.visible_variables(self.0.stack, &self.0.state.globals));
        variables
    }

    /// Runs statements in this scope. Their outcomes go where the script's do, but fail no case.
    pub fn run(&mut self, text: &str) -> Result<(), SyntaxErrors> {
        let visible = self.visible_variables();
        let mut parser = IncrementalParser::new(Origin::named("<prompt>"));
        parser.declare(visible.keys(), self.0.state.procedures.keys());
        let script = match parser.push(text)? {
            Some(script) => script,
            None => parser.close()?.unwrap_or_default(),
        };

        // The text runs as a top level of its own, whose variables are the ones in scope here.
        let globals = std::mem::replace(&mut self.0.state.globals, Arc::new(visible));
        let case = self.0.state.case.clone();
        let is_deal_open = self.0.state.is_deal_open;
        for (index, statement) in script.statements().iter().enumerate() {
            let result =
                self.0.at_top_level(&script, index, |context| context.run_all(slice::from_ref(statement)));
            if result.is_err() {
                break;
            }
        }

        // Restore the paused script's own state, and copy the variables back into its scope.
        self.0.state.case = case;
        self.0.state.is_deal_open = is_deal_open;
        let variables = std::mem::replace(&mut self.0.state.globals, globals);
        for (name, value) in Arc::unwrap_or_clone(variables) {
            self.assign(name, value);
        }
        Ok(())
    }

    /// Sets the variable that a name means in the paused scope.
    fn assign(&mut self, name: Name, value: Value) {
        let Context { scope, stack, state, .. } = self.0;
        match scope.slot_named(&name) {
            Some(slot) => stack[scope.frame.base + slot] = Some(value),
            None if scope.depth() == 0 => _ = Arc::make_mut(&mut state.globals).insert(name, value),
            None => _ = Arc::make_mut(&mut state.debugger_variables).insert(name, value),
        }
    }

    /// Tries the paused statement in a dry run, and returns what it would print and the game that it
    /// would leave. A `let` gives the value that it would assign. If the statement is a block, nothing
    /// runs.
    pub fn preview(&mut self) -> (Option<Output>, Option<Scene>) {
        self.0.dry_run(|context| {
            let output = match &context.statement.kind {
                StatementKind::Let(assignment) => {
                    evaluate(&assignment.value.value, context).ok().map(Output::Value)
                }
                kind => context.execute(kind).ok().and_then(|()| context.report.output.take()),
            };
            (output, context.state.games.scene(None))
        })
    }

    /// Evaluates a part of the paused statement in a dry run. Returns `None` if it is refused.
    pub fn value_of(&mut self, part: &Expression) -> Option<Value> {
        self.0.dry_run(|context| evaluate(part, context)).ok()
    }

    /// Returns the value of the variable called `name`, if one is set and in scope.
    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.0.scope.value_named(name, self.0.stack, &self.0.state.globals)
    }

    /// Returns whether a [`Script::parse_condition`] is true here, or the failure if it is refused. Nothing is
    /// reported or changed. A condition that is interrupted counts as true.
    pub fn holds(&mut self, condition: &Script) -> Result<bool, Box<Failure>> {
        let [Statement { kind: StatementKind::Check(Some(asked)), .. }] = condition.statements() else {
            return Ok(true);
        };
        let visible = Arc::new(self.visible_variables());
        let judged = self.0.dry_run(|context| {
            context.state.globals = visible;
            context.at_top_level(condition, 0, |context| holds(asked, context))
        });
        match judged {
            Err(StatementError::Refused(refusal, _)) => Err(refusal.into_failure(self.games())),
            judged => Ok(judged.unwrap_or(true)),
        }
    }
}
