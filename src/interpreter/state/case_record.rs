//! The results so far of the test case that is running.

use crate::interpreter::{Failure, Verdict};
use crate::lang::tree::Statement;
use crate::lang::{Diagnostic, Script};

/// The checks, failures, `skip` and `todo` that one test case has met, from which its verdict follows.
#[derive(Clone, Default)]
pub struct CaseRecord {
    /// The number of checks that have run.
    pub assertions: u64,
    /// The worst failure that no `todo` excuses.
    pub(crate) failed: Option<Verdict>,
    /// The reason for skipping the case, if it has been skipped.
    pub(crate) skip: Option<String>,
    /// The case's first `todo`.
    pub(crate) todo: Option<Box<Todo>>,
}

/// A `todo` statement, after which the case is expected to fail.
#[derive(Clone)]
pub(crate) struct Todo {
    pub(crate) reason: String,
    /// Whether the expected failure has happened.
    pub(crate) has_failed: bool,
    /// The script that `statement` is in.
    pub(crate) script: Script,
    /// The `todo` statement itself.
    pub(crate) statement: Statement,
    /// The error to report at the statement if the case passes after all.
    pub(crate) unexpected_pass: Diagnostic,
}

impl CaseRecord {
    /// Counts a failure against the case. A `todo` excuses any failure except bad input.
    pub(crate) fn record_failure(&mut self, failure: &Failure) {
        match &mut self.todo {
            _ if failure.is_bad_input => self.failed = Some(Verdict::BadInput),
            Some(todo) => todo.has_failed = true,
            None => self.failed = self.failed.or(Some(Verdict::Failed)),
        }
    }

    /// Returns the reason that the case's `skip` gave, or else its `todo`.
    pub fn reason(&self) -> Option<&str> {
        self.skip.as_deref().or(self.todo.as_ref().map(|todo| &*todo.reason))
    }
}
