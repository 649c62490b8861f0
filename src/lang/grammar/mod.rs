//! The grammar, in nom, over the words of one statement. Each rule's comment is what it reads.

mod action;
mod argument;
mod block;
mod condition;
mod expected;
mod input;
mod query;
mod rules;
mod statement;
mod sum;
mod text;
mod values;
mod words;

pub(crate) use argument::Argument;
pub(crate) use expected::read_items;
pub(super) use input::Sentence;
pub(crate) use rules::parse_rules;
pub(crate) use statement::what_may_follow;
pub(super) use statement::{Clause, clause, more_cards};
pub(super) use values::book_entry;
