//! Turns each statement that has run into the line that stands for it in a recording.

use std::collections::BTreeMap;

use crate::interpreter::Output;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::outcome::StatementReport;
use crate::interpreter::state::{Direction, Journal, JournalEntry, State};
use crate::lang::tree::{Action, Condition, Fails, Objective, ObjectiveChoice, Statement, StatementKind};
use crate::lang::{Arg, Code, Printer, Script, Variables};

/// A statement that has just run, and the state that it has left.
pub(crate) struct ExecutedStatement<'a> {
    pub(crate) script: &'a Script,
    pub(crate) statement: &'a Statement,
    pub(crate) report: &'a StatementReport,
    pub(crate) state: &'a State,
    pub(crate) variables: Variables<'a>,
}

impl ExecutedStatement<'_> {
    /// Adds to `journal` whatever stands for this statement in a recording, which may be nothing.
    pub(crate) fn add_to_journal(&self, result: &Result<(), StatementError>, journal: &mut Journal) {
        // What a call did has entries of its own, and must not be done again.
        let call_has_acted = self.report.steps_before_call.is_some_and(|steps| steps != journal.steps());
        journal.count_step();

        let traits = self.statement.kind.traits();
        if traits.deals && result.is_ok() {
            journal.record_rules(self.state.rules_in_force());
        } else if traits.depends_on_rules && self.state.games.accordion().is_none() {
            // With no table, a check or a move is judged by the next deal's rules.
            journal.record_rules(self.state.rules);
        }

        let deal = || self.state.games.accordion().map(|game| game.deal_statement()).unwrap_or_default();
        let entry = match (result, &self.statement.kind) {
            (Ok(()), StatementKind::Action(Action::Deal(_))) => return journal.push_deal(deal()),
            (Ok(()), StatementKind::Action(Action::DealContinuation(_))) => {
                return journal.amend_deal(deal());
            }
            (Ok(()), StatementKind::Test(name)) => return journal.begin_case(&name.value, self.state),
            (_, StatementKind::Print(_) | StatementKind::Check(None)) => None,
            (Ok(()), StatementKind::Action(action)) => self.passing_line().map(|line| match action {
                Action::Objective(_) | Action::Next { .. } | Action::Resume(_) => {
                    JournalEntry::Start(self.state.games.current(), line)
                }
                _ => JournalEntry::Action(line),
            }),
            (Ok(()), StatementKind::Todo(_)) => Some(JournalEntry::Todo(self.printed())),
            (Ok(()), _) if call_has_acted => None,
            (Err(StatementError::CheckFailed(..)), _) if call_has_acted => {
                Some(JournalEntry::Failing(vec![self.always_failing_check()]))
            }
            (Ok(()), _) => self.passing_line().map(JournalEntry::Check),
            (Err(StatementError::CheckFailed(..)), _) => self.failing_lines().map(JournalEntry::Failing),
            // The statement that was refused inside a call or a load has its own entry.
            (Err(StatementError::Refused(refusal, _)), _) if matches!(**refusal, Refusal::Propagated(_)) => {
                None
            }
            (Err(StatementError::Refused(refusal, _)), _) => {
                self.refusal_line(refusal.code()).map(JournalEntry::Refusal)
            }
            (Err(StatementError::Halt(_)), _) => None,
        };
        if let Some(entry) = entry {
            journal.push(entry);
        }
    }

    fn printer(&self) -> Printer<'_> {
        Printer::new(self.script, Some(self.variables)).with_computed(&self.report.computed)
    }

    /// Returns the statement in canonical form, with values in place of its variables.
    fn printed(&self) -> String {
        self.printer().statement(&self.statement.kind).finish()
    }

    /// Returns the `undo` or `redo` that goes as far in the recording as this one did. The count differs
    /// if one of the steps is recorded as several statements.
    fn undo_or_redo_line(
        &self,
        verb: &str,
        direction: Direction,
        steps: Option<&Arg<u64>>,
    ) -> Option<String> {
        let steps = match steps {
            Some(steps) => {
                usize::try_from(*steps.value(self.variables, &self.report.computed, &self.state.memory).ok()?)
                    .ok()?
            }
            None => 1,
        };
        let statements = self.state.games.statements_travelled(direction, steps);
        Some(if statements == steps { self.printed() } else { format!("{verb} {statements}") })
    }

    /// Returns the line for a statement that succeeded, or `None` if it is left out.
    fn passing_line(&self) -> Option<String> {
        match (&self.statement.kind, &self.report.output) {
            (kind, _) if self.depends_on_loaded_book(kind) => {
                Some(self.state.games.dinosaurs()?.objective_statement())
            }
            _ if let Some(explicit) = self.report.recorded_as.clone() => Some(explicit),
            // The journal writes the rules when a later statement needs them.
            (StatementKind::Action(Action::Rules(_)), _) => None,
            (StatementKind::Action(Action::Undo(steps)), _) => {
                self.undo_or_redo_line("undo", Direction::Back, steps.as_ref())
            }
            (StatementKind::Action(Action::Redo(steps)), _) => {
                self.undo_or_redo_line("redo", Direction::Forward, steps.as_ref())
            }
            (StatementKind::Action(_), Some(Output::Text(chosen))) => Some(chosen.clone()),
            (StatementKind::Action(Action::Solve(_)) | StatementKind::Value(_), None) => None,
            (StatementKind::Value(_), Some(Output::Value(value))) => {
                Some(format!("check {} = {}", self.printed(), value.written()))
            }
            (kind, _)
                if uses_files(kind)
                    || self.statement_after_fails().is_some_and(|kind| self.depends_on_loaded_book(kind)) =>
            {
                None
            }
            _ => Some(self.printed()),
        }
    }

    /// Returns the statement that is being tried, if this one is a `check fails`.
    fn statement_after_fails(&self) -> Option<&StatementKind> {
        as_check_fails(&self.statement.kind)?.statement.as_ref()
    }

    /// Returns the ways to write a failed check so that it may fail again, the plainest first.
    fn failing_lines(&self) -> Option<Vec<String>> {
        if uses_files(&self.statement.kind) {
            return None;
        }

        let mut lines = Vec::new();
        if !self.statement.kind.has_call() {
            lines.push(self.check_of_loaded_objective().unwrap_or_else(|| self.printed()));
        }
        if !self.script.variables_in(self.statement.span).is_empty() || lines.is_empty() {
            let written = self.statement.span.slice(self.script.text());
            lines.extend([self.with_definitions(written), self.always_failing_check()]);
        }
        Some(lines)
    }

    /// Rewrites `check fails objective N` with the objective spelled out, if it is from a loaded book.
    fn check_of_loaded_objective(&self) -> Option<String> {
        let StatementKind::Action(Action::Objective(objective)) = self.statement_after_fails()? else {
            return None;
        };
        let Objective::Chosen(choice) = &**objective else { return None };
        let ObjectiveChoice::Number(number) =
            *choice.value(self.variables, &self.report.computed, &self.state.memory).ok()?
        else {
            return None;
        };

        let code = as_check_fails(&self.statement.kind)?.code.map_or("", Code::name);
        Some(format!("check fails {code} objective {}", self.state.book.as_ref()?.get(number)?.objective))
    }

    /// Returns a stand-in for a failed check that cannot be made to fail again. The original is its
    /// comment.
    fn always_failing_check(&self) -> String {
        format!("check 0 = 1  # {}", self.statement.span.slice(self.script.text()))
    }

    /// Returns a check as it was written, after the `def`s and the `let`s that it needs.
    fn with_definitions(&self, written: &str) -> String {
        let procedures = self.state.procedures.values().filter(|_| self.statement.kind.has_call());
        let defs = procedures.map(|procedure| procedure.text() + "\n");
        let used = self.script.variables_in(self.statement.span);
        let values: BTreeMap<_, _> = used
            .iter()
            .filter_map(|variable| Some((variable.name().clone(), self.variables.get(variable)?)))
            .collect();
        let lets = values.iter().map(|(name, value)| {
            format!("let {name} = {}\n", value.written_among(|word| values.contains_key(word)))
        });
        defs.chain(lets).chain([written.to_owned()]).collect()
    }

    /// Returns the `check fails` that expects this statement's refusal, or `None` if it is left out.
    fn refusal_line(&self, code: Code) -> Option<String> {
        let statement = match &self.statement.kind {
            kind if uses_files(kind) || self.depends_on_loaded_book(kind) => return None,
            StatementKind::Action(Action::DealContinuation(_)) => {
                format!("deal {} {}", self.state.games.accordion()?.start, self.printed())
            }
            // A refused check is recorded as the query that it asked.
            StatementKind::Check(condition) => match condition.as_deref() {
                Some(Condition::Compare(comparison)) => {
                    self.printer().expression(&comparison.left.value, None).finish()
                }
                _ => "status".to_owned(),
            },
            _ => self.printed(),
        };
        Some(format!("check fails {code} {statement}"))
    }

    /// Returns whether a statement takes an objective from a loaded book, which the recording will not
    /// have.
    fn depends_on_loaded_book(&self, kind: &StatementKind) -> bool {
        let is_from_book = |objective: &Objective| match objective {
            Objective::Chosen(choice) => choice
                .value(self.variables, &self.report.computed, &self.state.memory)
                .is_ok_and(|choice| !matches!(*choice, ObjectiveChoice::Own(_))),
            other => matches!(other, Objective::Random),
        };
        self.state.book.is_some()
            && matches!(kind, StatementKind::Action(Action::Objective(objective)) if is_from_book(objective))
    }
}

/// Returns the `fails` condition of a statement, if it is a `check fails`.
fn as_check_fails(kind: &StatementKind) -> Option<&Fails> {
    let StatementKind::Check(Some(condition)) = kind else { return None };
    let Condition::Fails(fails) = &**condition else { return None };
    Some(fails)
}

/// Returns whether a statement, or the one after its `fails`, reads or writes a file.
fn uses_files(kind: &StatementKind) -> bool {
    let mut has_file = false;
    kind.walk_statements(&mut |kind| has_file |= kind.traits().file.is_some());
    has_file
}
