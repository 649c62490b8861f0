//! From words to statements.
//!
//! `lines` knows what spans lines: loops and continued deals. The other files each read one kind
//! of statement from a cursor over its words.

mod action;
mod check;
mod expected;
mod lines;
mod query;
mod statement;
mod template;
mod values;
mod words;

pub(super) use action::own_objective;
pub(crate) use expected::parse_quoted;
pub(super) use lines::split_statements;
pub(crate) use lines::{LineParser, Parsed};
pub(crate) use template::{Variables, parse_template, substitute};
pub(crate) use words::Mark;
pub(super) use words::Words;

type Parse<T> = Result<T, super::SyntaxError>;
