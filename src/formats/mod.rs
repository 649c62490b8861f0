//! Reads the files that are not scripts: decks, lists of deals and books.
//!
//! `parse_deck`, [`parse_deals`] and [`parse_book`] each take either plain words or a table under a header.
//! The `sheet` module finds such a table and its columns, and [`csv`] splits its lines into cells.

mod book;
pub mod csv;
mod data_file_detection;
mod deck;
mod sheet;

pub use book::parse_book;
pub(crate) use book::{text_to_append, with_entry_replaced};
pub use data_file_detection::explain_if_data_file;
use deck::is_deck;
pub use deck::parse_deals;
pub(crate) use deck::parse_deck;

use crate::lang::{Code, Diagnostic, Location, Origin, Span};
use crate::text::lines;

/// Creates a diagnostic for `span`, whose message begins with the number of its line and the file's name.
fn error_at(
    origin: &Origin,
    text: &str,
    span: Span,
    code: Code,
    message: impl std::fmt::Display,
    help: Option<String>,
) -> Box<Diagnostic> {
    let above = lines(text).take_while(|line| line.offset <= span.range().start);
    let line = above.last().map_or(1, |line| line.number);
    let diagnostic = Diagnostic::new(code, format_args!("line {line} of {}: {message}", origin.name));
    Box::new(diagnostic.with_help(help).at(Location::new(origin, text, line, span)))
}
