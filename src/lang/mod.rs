//! The scripting language: its syntax, its values and its errors. Running a script is the interpreter's job.
//!
//! Text becomes a [`Script`] in four steps:
//!
//! 1. The `lexer` cuts each line into [`Token`]s.
//! 2. The `grammar` parses the tokens of one statement.
//! 3. The `parser` nests the statements into blocks, which gives the syntax [`tree`].
//! 4. The `resolver` binds each variable to the slot that will hold its value.
//!
//! The `printer` turns a tree back into text, for [`format()`] and for recordings. `commands` is the table of
//! every [`Command`], `value` defines [`Value`], and `errors` defines [`Diagnostic`] and the syntax errors.

mod commands;
mod errors;
mod game_name;
pub(crate) mod grammar;
pub(crate) mod lexer;
mod measure;
mod name_uses;
mod origin;
pub(crate) mod parser;
mod printer;
mod resolver;
mod script;
pub mod tree;
mod value;
pub(crate) mod vocabulary;

pub(crate) use commands::{COMMANDS, Group};
pub use commands::{Command, Keyword, Query};
pub use errors::{
    Caller, Code, Diagnostic, Excerpt, Expected, Location, SyntaxError, SyntaxErrorKind, SyntaxErrors,
};
pub(crate) use errors::{STRAY_CARDS_HELP, closest};
pub use game_name::GameName;
pub use grammar::parse_rules;
pub(crate) use grammar::{Argument, parse_as, what_may_follow};
pub(crate) use lexer::is_separator;
pub use lexer::{Token, TokenKind, tokens};
pub use measure::Measure;
pub use name_uses::{NameKind, NameUse};
pub use origin::Origin;
pub use parser::IncrementalParser;
pub use printer::format;
pub(crate) use printer::{Printer, format_statements, quoted, quoted_if_needed};
pub use resolver::FrameLayout;
pub use script::{Case, Script};
pub(crate) use tree::Variables;
pub use tree::phrase::{Arg, Phrase, TextArg};
pub(crate) use tree::phrase::{BindError, Computed, Part, Word, WordKind, look_up, print_onto};
pub use tree::{Existing, Name, Variable};
pub(crate) use value::{Kind, ListStyle, MemoryMeter, SizeError};
pub use value::{List, Number, Status, Suggestion, Term, Text, Value, spaced};

pub use crate::text::{Span, Spanned};
