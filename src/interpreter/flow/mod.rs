//! Which statement runs next.

mod blocks;
mod calls;
mod cases;
mod conditions;
mod run;
mod scope;

pub(crate) use calls::call_for_value;
pub use cases::Ending;
pub(crate) use cases::{Cases, Source};
pub(crate) use conditions::holds;
pub(crate) use run::Halt;
pub(crate) use scope::{Frame, Opening, Scope, Stack};
