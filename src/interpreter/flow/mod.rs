//! Control flow, which decides the statement that runs next.
//!
//! - `cases` splits the input at each `test`, and passes each part to `run`.
//! - `run` runs a list of statements, and reports the outcome of each.
//! - `blocks` (for `if`, `for`, `while` and `def`) and `calls` (for `do` and `load`) call back into
//!   `run`.
//! - `conditions` evaluates the conditions of `check`, `if` and `while`.
//! - `scope` tracks the loops, calls and loads that a statement is inside, and where its variables are.
//!
//! Anything that cuts a list of statements short, from a `break` to a refusal, is returned as an
//! `Err(Halt)`. It travels outwards until it reaches the loop, the call or the case that it ends.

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
