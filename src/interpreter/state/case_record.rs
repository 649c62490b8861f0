//! What has happened so far in a case.

use crate::interpreter::{Failure, Verdict};
use crate::lang::tree::Statement;
use crate::lang::{Diagnostic, Script};

#[derive(Clone, Default)]
pub struct CaseRecord {
    pub assertions: u64,
    /// The worst failure that no `todo` excuses.
    pub(crate) failed: Option<Verdict>,
    pub(crate) skip: Option<String>,
    pub(crate) todo: Option<Box<Todo>>,
}

#[derive(Clone)]
pub(crate) struct Todo {
    pub(crate) reason: String,
    pub(crate) has_failed: bool,
    /// Where it stands, and what is said there if the case passes after all.
    pub(crate) script: Script,
    pub(crate) statement: Statement,
    pub(crate) unexpected_pass: Diagnostic,
}

impl CaseRecord {
    pub(crate) fn record_failure(&mut self, failure: &Failure) {
        match &mut self.todo {
            _ if failure.is_bad_input => self.failed = Some(Verdict::BadInput),
            Some(todo) => todo.has_failed = true,
            None => self.failed = self.failed.or(Some(Verdict::Failed)),
        }
    }

    pub fn reason(&self) -> Option<&str> {
        self.skip.as_deref().or(self.todo.as_ref().map(|todo| &*todo.reason))
    }
}
