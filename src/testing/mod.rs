//! Runs scripts as regression tests.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//! use puz::testing::{Options, Suite};
//!
//! Suite::find(&["scripts"]).run(&Options::default(), |case| {
//!     assert!(case.verdict().is_success(), "{}: {}", case.file(), case.name());
//!     ControlFlow::Continue(())
//! });
//! ```

mod case;
mod dry_run;
mod suite;
mod update;

pub use case::CaseResult;
pub use suite::{Options, Suite};
pub(crate) use update::Updates;
