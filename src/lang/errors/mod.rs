//! Errors as values: their codes, their locations, and the likely fix for each.
//!
//! The grammar makes a [`SyntaxError`], which often says what was [`Expected`]. The parser adds its location
//! to make a [`Diagnostic`], the form in which front ends get every error, and collects those in
//! [`SyntaxErrors`]. `suggest` corrects a misspelt word, and `advice` recognises a whole statement that was
//! meant as another.

mod advice;
mod code;
mod diagnostic;
mod expected;
mod suggest;
mod syntax_error;

pub(crate) use advice::advice;
pub use code::Code;
pub use diagnostic::{Caller, Diagnostic, Location, SyntaxErrors};
pub use expected::Expected;
pub(crate) use suggest::closest;
pub use syntax_error::{Excerpt, SyntaxError, SyntaxErrorKind};
pub(crate) use syntax_error::{Limit, STRAY_CARDS_HELP};
