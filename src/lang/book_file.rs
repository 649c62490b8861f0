//! Reads book files: `NUMBER LEVEL CONNECTIONS [TILES]`, one objective a line.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::mistake::{Limit, Mistake, Wanted};
use super::parser::{Words, own_objective, split_statements};
use super::{Code, Diagnostic, Location, Origin, Span, SyntaxError};
use crate::dinosaurs::{BadObjective, Book, Entry, Level, Objective};
use crate::text::lines;

#[derive(Debug, thiserror::Error)]
enum BookError {
    #[error("{}", .0.mistake)]
    Syntax(SyntaxError),
    #[error("{0}")]
    Objective(BadObjective, Span),
    #[error("the number {number} is already taken, on line {first_line}")]
    Repeated { number: u32, first_line: u32, span: Span },
}

impl From<SyntaxError> for BookError {
    fn from(error: SyntaxError) -> BookError {
        BookError::Syntax(error)
    }
}

pub(crate) fn parse_book(origin: &Origin, text: &str) -> Result<Book, Box<Diagnostic>> {
    let mut entries = Vec::new();
    let mut lines_of_numbers = HashMap::new();
    for line in lines(text) {
        let mut result = Ok(());
        let lexed = split_statements(line, |words| {
            if result.is_ok() {
                result = entry(&mut Words::new(words, line, None)).and_then(|entry| {
                    entries.push(entry);
                    let Entry { number, .. } = entry;
                    let first_line = lines_of_numbers.insert(number, line.number);
                    first_line.map_or(Ok(()), |first_line| {
                        Err(BookError::Repeated { number, first_line, span: words[0].span })
                    })
                });
            }
        });
        if let Err(error) = result.and(lexed.map_err(BookError::from)) {
            let (span, help) = match &error {
                BookError::Syntax(error) => (error.span, error.help()),
                BookError::Objective(_, span) | BookError::Repeated { span, .. } => (*span, None),
            };
            let message = format_args!("line {} of {}: {error}", line.number, origin.name);
            let help = help.unwrap_or_else(|| "a book's line is NUMBER LEVEL CONNECTIONS [TILES]".to_owned());
            let location = Location::new(origin, text, line.number, span);
            return Err(Box::new(
                Diagnostic::new(Code::BadObjective, message).at(location).with_help(Some(help)),
            ));
        }
    }
    Ok(Book::of(entries))
}

fn entry(words: &mut Words<'_>) -> Result<Entry, BookError> {
    // `objective` would read any other number as connections.
    let in_range = |number| u32::try_from(number).ok().filter(|number| (1..=999_999_999).contains(number));
    let number = words.number_within(Limit::BookNumber, in_range)?;
    let level = words.one_of(Level::ALL, Level::name).ok_or_else(|| words.wanted(Wanted::Level))?;
    let span = words.rest_span();
    if words.is_done() {
        return Err(SyntaxError::new(Mistake::Missing(Wanted::Objective), span).into());
    }
    let own = own_objective(words)?;
    let objective =
        Objective::from_digits(&own.digits, &own.tiles).map_err(|why| BookError::Objective(why, span))?;
    Ok(Entry { number, level, objective })
}

impl Book {
    /// The 80 objectives that come with puz. Their numbers never change.
    pub fn built_in() -> &'static Book {
        static BUILT_IN: LazyLock<Book> = LazyLock::new(|| {
            let text = include_str!("../dinosaurs/built_in.book");
            // A test shows that it parses.
            parse_book(&Origin::named("the built-in book"), text).unwrap_or_else(|_| Book::of([]))
        });
        &BUILT_IN
    }
}

impl std::str::FromStr for Book {
    type Err = Box<Diagnostic>;

    /// Reads the text of a book file.
    fn from_str(text: &str) -> Result<Book, Box<Diagnostic>> {
        parse_book(&Origin::named("the book"), text)
    }
}
