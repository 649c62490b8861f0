//! The language: its words, its syntax tree, its parsers and its formatter.

mod book_file;
mod chunks;
mod code;
mod commands;
mod deck_file;
mod diagnostic;
mod format;
mod lexer;
mod mistake;
mod parser;
mod script;
mod source;
mod suggest;
mod syntax;
mod value;

pub(crate) use book_file::parse_book;
pub(crate) use chunks::Chunks;
pub use code::Code;
pub(crate) use commands::{COMMANDS, Command, Group, Keyword};
pub(crate) use deck_file::parse_deck;
pub use diagnostic::{Diagnostic, Location, SyntaxErrors};
pub(crate) use format::format;
pub(crate) use lexer::{Token, Word, is_separator, tokens};
pub(crate) use mistake::{Excerpt, Mistake, SyntaxError};
pub(crate) use parser::{LineParser, Mark, Parsed, Variables, parse_quoted, parse_template, substitute};
pub(crate) use script::Case;
pub use script::Script;
pub(crate) use source::{Origin, Span};
pub use syntax::Existing;
pub(crate) use syntax::{
    Action, Bound, Check, Comparison, Coordinates, Document, Expected, Fails, GameName, Kind, List, Loop,
    OwnObjective, Query, Relation, Statement, Tell, Topic,
};
pub use value::Value;
pub(crate) use value::{Data, Item, Status, Suggestion, spaced};
