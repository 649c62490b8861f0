//! The two ways in which a statement that parses goes wrong: a [`Refusal`] and a [`FailedCheck`].
//! Either is shown as a [`Failure`].

mod explanation;
mod failed_check;
mod failure;
mod refusal;
mod repeats;

pub(crate) use failed_check::FailedCheck;
pub(crate) use failure::{Cause, Stage};
pub use failure::{Difference, Failure};
pub(crate) use refusal::{Hopeless, Refusal};
pub use repeats::Repeats;

use super::flow::Halt;
use crate::accordion::Interrupted;
use crate::lang::{BindError, SizeError, Span, SyntaxError};

/// Why one statement does not simply succeed. A span is the culprit's.
pub(crate) enum Stop {
    Refused(Box<Refusal>, Option<Span>),
    CheckFailed(Box<Failure>, Span),
    Halt(Halt),
}

impl Refusal {
    pub(crate) fn at(self, culprit: Span) -> Stop {
        Stop::Refused(Box::new(self), Some(culprit))
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        Stop::Refused(Box::new(refusal), None)
    }
}

impl From<Box<SyntaxError>> for Stop {
    fn from(error: Box<SyntaxError>) -> Stop {
        let culprit = error.span;
        Refusal::Malformed(error).at(culprit)
    }
}

impl From<BindError> for Stop {
    fn from(error: BindError) -> Stop {
        match error {
            BindError::Unset(name) => Refusal::Unset(name.name().clone()).at(name.span()),
            BindError::Empty(name) => Refusal::Empty(name.name().clone()).at(name.span()),
            BindError::Malformed(error) => error.into(),
            BindError::TooLarge(error) => error.into(),
        }
    }
}

impl From<SizeError> for Stop {
    fn from(error: SizeError) -> Stop {
        Refusal::TooLarge(error).into()
    }
}

impl From<Interrupted> for Stop {
    fn from(_: Interrupted) -> Stop {
        Stop::Halt(Halt::Interrupted)
    }
}
