//! The two ways in which a statement that parses goes wrong: a [`Refusal`] and a [`FailedCheck`].
//!
//! Either is turned into a [`Failure`], which is what a front end sees. `refusal` has each refusal's
//! message and code, and `explanation` adds its likely fix. `failed_check` words a failed check, and
//! `difference` marks where its two values differ. `repeated_failures` keeps a loop from reporting one
//! failure many times.

mod difference;
mod explanation;
mod failed_check;
mod failure;
mod refusal;
mod repeated_failures;

pub use difference::Difference;
pub(crate) use failed_check::FailedCheck;
pub use failure::Failure;
pub(crate) use failure::{Cause, Stage};
pub(crate) use refusal::{Refusal, WinnableDealError};
pub use repeated_failures::RepeatedFailures;

use super::flow::Halt;
use crate::accordion::InterruptedError;
use crate::lang::{BindError, SizeError, Span, SyntaxError};

/// The reason why one statement did not simply succeed.
pub(crate) enum StatementError {
    /// A refusal, with the span of the text at fault if that is less than the whole statement.
    Refused(Box<Refusal>, Option<Span>),
    /// A failed check, with the span of the text at fault.
    CheckFailed(Box<Failure>, Span),
    /// A jump such as `break` or `quit`, or a stop from outside the script.
    Halt(Halt),
}

impl Refusal {
    /// Returns this refusal as an error that points at `culprit`, the text at fault.
    pub(crate) fn at(self, culprit: Span) -> StatementError {
        StatementError::Refused(Box::new(self), Some(culprit))
    }
}

impl From<Refusal> for StatementError {
    fn from(refusal: Refusal) -> StatementError {
        StatementError::Refused(Box::new(refusal), None)
    }
}

impl From<Box<SyntaxError>> for StatementError {
    fn from(error: Box<SyntaxError>) -> StatementError {
        let culprit = error.span;
        Refusal::Malformed(error).at(culprit)
    }
}

impl From<BindError> for StatementError {
    fn from(error: BindError) -> StatementError {
        match error {
            BindError::Unset(name) => Refusal::UnsetVariable(name.name().clone()).at(name.span()),
            BindError::Empty(name) => Refusal::EmptyVariable(name.name().clone()).at(name.span()),
            BindError::Malformed(error) => error.into(),
            BindError::TooLarge(error) => error.into(),
        }
    }
}

impl From<SizeError> for StatementError {
    fn from(error: SizeError) -> StatementError {
        Refusal::ValueTooLarge(error).into()
    }
}

impl From<InterruptedError> for StatementError {
    fn from(_: InterruptedError) -> StatementError {
        StatementError::Halt(Halt::Interrupted)
    }
}
