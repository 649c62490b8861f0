//! Runs statements in order, and reports the outcome of each.

use super::{blocks, calls, conditions};
use crate::interpreter::errors::{Stage, StatementError};
use crate::interpreter::recording::ExecutedStatement;
use crate::interpreter::state::{Journal, Todo};
use crate::interpreter::{Context, Failure, Outcome, Output, PauseReason, commands, values};
use crate::lang::tree::{Action, Deal, Expression, Let, Statement, StatementKind};
use crate::lang::{Code, Diagnostic, Value};

/// The reason why the statements that follow do not run.
#[derive(Debug)]
pub(crate) enum Halt {
    /// A refusal, or in a dry run a failed check, which a `load` or a `do` around it passes on.
    Failed(Box<Failure>),
    Break,
    Continue,
    Return,
    Quit,
    /// A `skip` has ended the case.
    Skipped,
    /// The monitor has asked for a stop.
    Interrupted,
    /// The sink or the debugger has returned `Break`.
    SinkClosed,
}

impl Halt {
    /// Returns whether this halt comes from outside the script, and so ends all of it rather than one
    /// case.
    pub(super) fn ends_every_case(&self) -> bool {
        matches!(self, Halt::Interrupted | Halt::SinkClosed)
    }
}

/// The change that a `let` is about to make to its variable.
enum Update {
    Replace(Value),
    /// Items to add in place, for `let list = $list ...`.
    Append(Value),
}

impl<'a> Context<'a> {
    /// Runs statements in this scope, making each in turn the context's own.
    pub(crate) fn run_all(&mut self, statements: &'a [Statement]) -> Result<(), Halt> {
        for statement in statements {
            let mut result = self.run(statement);
            // Under a debugger, Ctrl-C only pauses, and the statement that it cut short begins again.
            while matches!(result, Err(Halt::Interrupted)) && self.debugger.is_some() {
                result = self.run(statement);
            }
            result?;
        }
        Ok(())
    }

    /// Runs one statement. `let` and `return` have paths of their own, as they are frequent, and add
    /// nothing to the journal unless they are refused.
    fn run(&mut self, statement: &'a Statement) -> Result<(), Halt> {
        if matches!(statement.kind, StatementKind::Comment { .. }) {
            return Ok(());
        }
        self.statement = statement;
        self.report.clear();
        self.checkpoint()?;
        match &statement.kind {
            StatementKind::Block(block) => blocks::run(block, self),
            StatementKind::Let(assignment) => self.assign(assignment),
            StatementKind::Return(value) => self.return_value(value.as_deref()),
            kind => {
                let result = self.execute(kind);
                self.record_and_report(result)
            }
        }
    }

    /// Lets the debugger pause the script, or if there is none lets the monitor stop it.
    pub(super) fn checkpoint(&mut self) -> Result<(), Halt> {
        match self.debugger {
            Some(_) => self.pause(PauseReason::Before),
            None if self.monitor.is_interrupted() => Err(Halt::Interrupted),
            None => Ok(()),
        }
    }

    /// Runs a `let`. The outcome is sent before the variable changes, so that it shows the values that
    /// were read.
    fn assign(&mut self, assignment: &Let) -> Result<(), Halt> {
        if let Some(number) = values::small_number(&assignment.value.value, self.variables()) {
            self.state.is_deal_open = false;
            self.send_outcome(None)?;
            self.set_number(&assignment.variable, number.into());
            return Ok(());
        }
        let update = match self.plan_assignment(assignment) {
            Ok(update) => update,
            Err(error) => return self.record_and_report(Err(error)),
        };
        self.state.is_deal_open = false;
        self.send_outcome(None)?;
        if let Some(slot) =
            assignment.variable.slot().and_then(|slot| self.stack.get_mut(self.scope.frame.base + slot))
        {
            match (update, slot) {
                (Update::Append(tail), Some(list)) => list.append(&tail, &self.state.memory),
                (Update::Append(value) | Update::Replace(value), slot) => *slot = Some(value),
            }
        }
        Ok(())
    }

    /// Runs a `return`, which leaves its value for the `do` to take.
    fn return_value(&mut self, value: Option<&Expression>) -> Result<(), Halt> {
        self.state.returned = match value {
            None => None,
            Some(value) if let Some(number) = values::small_number(value, self.variables()) => {
                Some(Value::Number(number.into()))
            }
            Some(value) => match values::evaluate(value, self) {
                Ok(value) => Some(value),
                Err(error) => return self.record_and_report(Err(error)),
            },
        };
        self.state.is_deal_open = false;
        if let Err(halt) = self.send_outcome(None) {
            self.state.returned = None;
            return Err(halt);
        }
        Err(Halt::Return)
    }

    /// Evaluates the right side of a `let`, without changing the variable.
    fn plan_assignment(&mut self, assignment: &Let) -> Result<Update, StatementError> {
        let Some(tail) = values::appended_tail(assignment, self)? else {
            return values::evaluate(&assignment.value.value, self).map(Update::Replace);
        };
        if let Some(list) = self.variables().get(&assignment.variable) {
            list.check_append(&tail, &self.state.memory)?;
        }
        Ok(Update::Append(tail))
    }

    /// Carries out a statement other than a block, without reporting it. `kind` is that of the context's
    /// statement, or of the one after its `fails`.
    pub(crate) fn execute(&mut self, kind: &StatementKind) -> Result<(), StatementError> {
        match kind {
            StatementKind::Action(action) => commands::run_action(action, self)?,
            StatementKind::Value(value) => {
                let value = match &**value {
                    Expression::Call(call) => {
                        calls::call(call, self)?;
                        self.state.returned.take()
                    }
                    value => Some(values::evaluate(value, self)?),
                };
                self.report.output = value.map(Output::Value);
            }
            StatementKind::Print(print) => {
                values::compute_arguments([print.phrase()], self)?;
                self.report.output = Some(commands::print(print, self)?);
            }
            StatementKind::Check(None) => {
                self.report.output = Some(Output::Text(commands::describe_game(&self.state.games)?))
            }
            StatementKind::Check(Some(condition)) => conditions::check(condition, self)?,
            StatementKind::Load(name) => calls::load(name, self)?,
            // A `let` comes here only after `fails`, which asks only whether it would be refused.
            StatementKind::Let(assignment) => {
                self.plan_assignment(assignment)?;
            }

            StatementKind::Break => return Err(StatementError::Halt(Halt::Break)),
            StatementKind::Continue => return Err(StatementError::Halt(Halt::Continue)),
            StatementKind::Quit(_) => return Err(StatementError::Halt(Halt::Quit)),
            StatementKind::Skip(reason) => {
                self.state.case.skip = Some(values::text(reason, self.variables())?.into());
                return Err(StatementError::Halt(Halt::Skipped));
            }
            StatementKind::Todo(reason) => {
                self.expect_failure(values::text(reason, self.variables())?.into())
            }
            // `run` handles these itself, and `fails` cannot take them.
            StatementKind::Return(_)
            | StatementKind::Test(_)
            | StatementKind::Block(_)
            | StatementKind::Comment { .. } => {}
        }
        Ok(())
    }

    /// Runs a `todo`, after which the case is expected to fail. Only a case's first `todo` counts.
    fn expect_failure(&mut self, reason: String) {
        let mut unexpected_pass =
            Diagnostic::new(Code::CheckFailed, "this case is marked `todo`, and yet it passes")
                .with_help(Some("take the `todo` out, now that it works".to_owned()));
        self.locate(&mut unexpected_pass, self.statement.span);

        let todo = Todo {
            reason,
            has_failed: false,
            script: self.scope.script.clone(),
            statement: self.statement.clone(),
            unexpected_pass,
        };
        self.state.case.todo.get_or_insert(Box::new(todo));
    }

    /// Adds a statement that has run to the journal, and sends its outcome to the sink.
    fn record_and_report(&mut self, result: Result<(), StatementError>) -> Result<(), Halt> {
        self.state.is_deal_open = match &self.statement.kind {
            StatementKind::Action(Action::DealContinuation(_)) => self.state.is_deal_open,
            StatementKind::Action(Action::Deal(deal)) => result.is_ok() && matches!(**deal, Deal::Cards(_)),
            _ => false,
        };

        // A `test` opens the journal again, however much has run before it.
        let is_test = matches!(self.statement.kind, StatementKind::Test(_));
        if (self.state.journal.entries().is_some() || is_test)
            && !self.is_dry_run
            && !matches!(result, Err(StatementError::Halt(_)))
        {
            // The journal is taken out of the state, which the entry is made from.
            let mut journal = std::mem::replace(&mut self.state.journal, Journal::closed());
            let executed = ExecutedStatement {
                script: self.scope.script,
                statement: self.statement,
                report: &self.report,
                state: self.state,
                variables: self.variables(),
            };
            executed.add_to_journal(&result, &mut journal);
            self.state.journal = journal;
        }

        match result {
            Ok(()) => self.send_outcome(None),
            Err(error) => self.report_error(error),
        }
    }

    /// Reports a statement that did not simply succeed, and returns `Ok` if the next one should still
    /// run.
    ///
    /// A failed check halts only a dry run. A refusal always halts, unless `keep_going` is set and it is
    /// outside any call, load or dry run.
    pub(crate) fn report_error(&mut self, error: StatementError) -> Result<(), Halt> {
        let (mut failure, culprit, halts) = match error {
            StatementError::Halt(halt) if halt.ends_every_case() => return Err(halt),
            StatementError::Halt(halt) => {
                self.send_outcome(None)?;
                return Err(halt);
            }
            // The wait for a file may have been cut short.
            StatementError::Refused(..) if self.monitor.is_interrupted() => return Err(Halt::Interrupted),
            StatementError::CheckFailed(failure, culprit) => (failure, culprit, self.is_dry_run),
            StatementError::Refused(refusal, culprit) => {
                let goes_on = self.settings.keep_going && self.scope.depth() == 0 && !self.is_dry_run;
                (refusal.into_failure(&self.state.games), culprit.unwrap_or(self.statement.span), !goes_on)
            }
        };

        if failure.stage == Stage::New {
            self.locate(&mut failure.diagnostic, culprit);
            failure.stage = Stage::Located;
        }
        self.state.case.record_failure(&failure);
        self.send_outcome(Some(&failure))?;
        if failure.stage == Stage::Located && !self.is_dry_run {
            failure.stage = Stage::Reported;
            self.pause(PauseReason::Failed)?;
        }
        if halts { Err(Halt::Failed(failure)) } else { Ok(()) }
    }

    /// Passes the running statement's outcome to the sink, unless this is a dry run.
    pub(super) fn send_outcome(&mut self, failure: Option<&Failure>) -> Result<(), Halt> {
        let outcome = Outcome {
            scope: &self.scope,
            statement: self.statement,
            report: &self.report,
            state: self.state,
            stack: self.stack,
            failure,
        };
        if !self.is_dry_run && (self.sink)(&outcome).is_break() { Err(Halt::SinkClosed) } else { Ok(()) }
    }
}
