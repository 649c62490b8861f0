//! Which statement runs next.

mod blocks;
mod calls;
mod cases;
mod conditions;
mod run;
mod scope;

pub(crate) use calls::call_for_value;
pub use cases::StopReason;
pub(crate) use cases::{CaseRunner, InputMode};
pub(crate) use conditions::holds;
pub(crate) use run::Halt;
pub(crate) use scope::{Frame, Scope, ScopeKind, Stack};
