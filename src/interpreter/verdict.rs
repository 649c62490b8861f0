//! How a script or a test case ended.

use super::outcome::Report;
use super::run::Halt;
use super::scope::Scope;
use super::{Failure, Interpreter, Outcome, Sink};
use crate::lang::{Code, Diagnostic, Script, Statement};

/// How a script or a test case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A `skip` ended it before anything had failed.
    Skipped,
    /// It failed after a `todo`, as expected.
    Todo,
    /// Everything ran, and every check passed.
    Passed,
    /// A check failed, a statement was refused, or a `todo` passed.
    Failed,
    /// It, or a file that it loads, does not parse, cannot be read or is over a limit.
    BadInput,
    /// The host asked for it to stop.
    Interrupted,
}

impl Verdict {
    /// The exit status that `puz` gives for it.
    pub fn exit_status(self) -> u8 {
        match self {
            Verdict::Skipped | Verdict::Todo | Verdict::Passed => 0,
            Verdict::Failed => 1,
            Verdict::BadInput => 2,
            Verdict::Interrupted => 130,
        }
    }

    /// Whether its exit status is 0.
    pub fn is_success(self) -> bool {
        self.exit_status() == 0
    }

    pub(crate) fn or_worse(self, other: Verdict) -> Verdict {
        if other as u8 > self as u8 { other } else { self }
    }
}

/// What has happened so far in a case.
#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) assertions: u64,
    /// The worst failure that no `todo` excuses.
    failed: Option<Verdict>,
    pub(super) skip: Option<Box<str>>,
    pub(super) todo: Option<Box<Todo>>,
}

#[derive(Clone)]
pub(super) struct Todo {
    reason: Box<str>,
    has_failed: bool,
    /// The `todo` by itself, as its file may be gone by the time that the case ends.
    excerpt: Script,
    complaint: Diagnostic,
}

impl Tally {
    pub(super) fn count(&mut self, failure: &Failure) {
        match &mut self.todo {
            _ if failure.is_bad_input => self.failed = Some(Verdict::BadInput),
            Some(todo) => todo.has_failed = true,
            None => self.failed = self.failed.or(Some(Verdict::Failed)),
        }
    }

    pub(super) fn expect_failure(&mut self, reason: &str, scope: &Scope<'_>, statement: &Statement) {
        let complaint = Diagnostic::new(Code::CheckFailed, "this case is marked `todo`, and yet it passes")
            .with_help(Some("take the `todo` out, now that it works".to_owned()));
        self.todo.get_or_insert_with(|| {
            let complaint = scope.place(complaint, statement, statement.span);
            Box::new(Todo {
                reason: reason.into(),
                has_failed: false,
                excerpt: scope.script.excerpt(statement),
                complaint,
            })
        });
    }

    pub(super) fn reason(&self) -> Option<&str> {
        self.skip.as_deref().or(self.todo.as_ref().map(|todo| &*todo.reason))
    }
}

impl Interpreter<'_> {
    /// The verdict of a case that has ended. A `todo` that passed is reported here.
    pub(super) fn conclude(&self, halt: Option<Halt>, sink: &mut Sink<'_>) -> Verdict {
        let tally = &self.state.tally;
        match (tally.failed, &tally.todo) {
            _ if halt == Some(Halt::Interrupted) => Verdict::Interrupted,
            (Some(failed), _) => failed,
            _ if tally.skip.is_some() || halt == Some(Halt::SinkClosed) => Verdict::Skipped,
            (None, None) => Verdict::Passed,
            (None, Some(todo)) if todo.has_failed => Verdict::Todo,
            (None, Some(todo)) => {
                let _ = sink(&Outcome {
                    scope: &Scope::top(&todo.excerpt),
                    statement: &todo.excerpt.statements[0],
                    report: &Report::default(),
                    failure: Some(&Failure::new(todo.complaint.clone())),
                    games: &self.state.games,
                    is_expected_to_fail: false,
                });
                Verdict::Failed
            }
        }
    }
}
