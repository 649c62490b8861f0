//! The language: text becomes words, the grammar makes a tree of them, and the tree prints again.

mod advice;
mod book_file;
mod code;
mod commands;
mod deck_file;
mod diagnostic;
mod format;
mod grammar;
mod lexer;
mod measure;
mod names;
mod open_block;
mod phrase;
mod pieces;
mod print;
mod reader;
mod script;
mod source;
mod suggest;
mod syntax_error;
pub(crate) mod tree;
mod value;
mod wanted;

pub(crate) use book_file::parse_book;
pub use code::Code;
pub(crate) use commands::{COMMANDS, Command, Group, Keyword, Query};
pub(crate) use deck_file::parse_deck;
pub(crate) use diagnostic::Caller;
pub use diagnostic::{Diagnostic, Location, SyntaxErrors};
pub(crate) use format::{format, lay_out};
pub(crate) use grammar::{Argument, parse_rules, read_items, what_may_follow};
pub(crate) use lexer::{Token, Word, is_separator, tokens};
pub(crate) use measure::Measure;
pub(crate) use phrase::{
    Arg, BindError, Name, Part, Phrase, Text, Variables, look_up, substitute, within_limit,
};
pub(crate) use pieces::Pieces;
pub(crate) use print::Printer;
pub(crate) use script::Case;
pub use script::Script;
pub(crate) use source::{Origin, Span, Spanned};
pub(crate) use suggest::closest;
pub(crate) use syntax_error::{Excerpt, FIX_FOR_STRAY_CARDS, SyntaxError, SyntaxErrorKind};
pub use tree::Existing;
pub(crate) use value::{Data, Item, LARGEST_NUMBER, Status, Suggestion, ValueKind, spaced};
pub use value::{GameName, Value};
pub(crate) use wanted::Wanted;
