//! The files that are not scripts: decks, lists of deals and books.

mod book;
pub mod csv;
mod data_file_detection;
mod deck;
mod sheet;

pub use book::parse_book;
pub(crate) use book::{addition, with_entry_replaced};
pub use data_file_detection::explain_if_data_file;
use deck::is_deck;
pub use deck::{parse_deals, parse_deck};

use crate::lang::{Code, Diagnostic, Location, Origin, Span};
use crate::text::lines;

/// An error that names its line.
fn error_at(
    origin: &Origin,
    text: &str,
    span: Span,
    code: Code,
    why: impl std::fmt::Display,
    help: Option<String>,
) -> Box<Diagnostic> {
    let above = lines(text).take_while(|line| line.offset <= span.range().start);
    let line = above.last().map_or(1, |line| line.number);
    let diagnostic = Diagnostic::new(code, format_args!("line {line} of {}: {why}", origin.name));
    Box::new(diagnostic.with_help(help).at(Location::new(origin, text, line, span)))
}
