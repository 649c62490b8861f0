//! The two ways in which a statement that parses goes wrong: a [`Refusal`] and a [`FailedCheck`].
//! Either is shown as a [`Failure`].

mod explanation;
mod failed_check;
mod failure;
mod refusal;
mod repeated_failures;

pub(crate) use failed_check::FailedCheck;
pub(crate) use failure::{Cause, Stage};
pub use failure::{Difference, Failure};
pub(crate) use refusal::{Refusal, WinnableDealError};
pub use repeated_failures::RepeatedFailures;

use super::flow::Halt;
use crate::accordion::InterruptedError;
use crate::lang::{BindError, SizeError, Span, SyntaxError};

/// Why one statement does not simply succeed. A span is the culprit's.
pub(crate) enum StatementError {
    Refused(Box<Refusal>, Option<Span>),
    CheckFailed(Box<Failure>, Span),
    Halt(Halt),
}

impl Refusal {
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
