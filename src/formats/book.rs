//! Reads book files: `NUMBER LEVEL CONNECTIONS [TILES]`, one objective a line, or a table of them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::error_at;
use super::sheet::{Headings, Sheet, SheetCell, SheetError, SheetRow};
use crate::dinosaurs::{Book, Entry, Level, Objective, ObjectiveError, Placement};
use crate::lang::grammar::{book_entry, fours, read_values};
use crate::lang::lexer::{is_quote, is_separator};
use crate::lang::tree::OwnObjective;
use crate::lang::{Code, Diagnostic, Excerpt, Origin, Span, Spanned, SyntaxError};
use crate::text::{SourceLine, line_end_of, lines};

#[derive(Debug, thiserror::Error)]
enum BookError {
    #[error("{}", .0.kind)]
    Syntax(Box<SyntaxError>),
    #[error("{0}")]
    Objective(ObjectiveError),
    #[error("the number {number} is already taken, on line {first_line}")]
    Repeated { number: u32, first_line: u32 },
    #[error("{0}")]
    Sheet(SheetError),
    #[error("`{0}` looks like starting tiles, and no column is called `tiles`")]
    UnnamedTiles(Excerpt),
}

fn separates(c: char) -> bool {
    is_separator(c) || is_quote(c) || ";|'=".contains(c)
}

fn is_placements(word: &str) -> bool {
    !word.is_empty()
        && (0..word.len())
            .step_by(4)
            .all(|at| word.get(at..at + 4).is_some_and(|four| four.parse::<Placement>().is_ok()))
}

fn holds_an_objective(text: &str) -> bool {
    let fours =
        text.split(separates).filter(|word| word.len() % 4 == 0 && word.bytes().all(|c| c.is_ascii_digit()));
    fours.map(str::len).sum::<usize>() >= 8 || text.split(separates).any(is_placements)
}

/// In the order of a plain line.
fn columns(headings: &Headings) -> Option<Vec<usize>> {
    let number =
        headings.column(&["number", "no", "nr", "n", "#", "id", "problemnumber", "objective", "puzzle"])?;
    let level = headings.column(&["level", "difficulty"])?;
    let connections =
        headings.column(&["connection", "goal", "objective"]).filter(|&column| column != number)?;
    let tiles = headings.column(&["tile", "startingtile", "start", "clue", "initialstate"]);
    Some([number, level, connections].into_iter().chain(tiles).collect())
}

fn sheet_in(text: &str) -> Option<Sheet<'_>> {
    Sheet::find(text, columns, holds_an_objective)
}

#[derive(Default)]
struct BookReader {
    entries: Vec<Entry>,
    lines_of_numbers: HashMap<u32, u32>,
}

impl BookReader {
    fn read(&mut self, text: &str) -> Result<(), Spanned<BookError>> {
        let Some(sheet) = sheet_in(text) else {
            return lines(text).try_for_each(|line| self.add(&[SheetCell::of_line(line)], line.number));
        };
        for row in sheet.rows() {
            let SheetRow { line, used, ignored, .. } =
                row.map_err(|error| error.span.holds(BookError::Sheet(error.value)))?;
            let mut others = ignored.iter().flat_map(|cell| cell.words(separates));
            if let Some(tiles) = others.find(|word| used.len() < 4 && is_placements(&word.value)) {
                return Err(tiles.span.holds(BookError::UnnamedTiles(Excerpt::new(&tiles.value))));
            }
            self.add(&used.concat(), line)?;
        }
        Ok(())
    }

    fn add(&mut self, cells: &[SheetCell], line: u32) -> Result<(), Spanned<BookError>> {
        let mut words: Vec<_> = cells.iter().flat_map(|cell| cell.words(separates)).collect();
        // R writes an empty cell as `NA`, and pandas a number as `7.0`.
        words.retain(|word| word.value != "NA");
        if let Some(number) = words.first_mut()
            && let Some(whole) = number.value.strip_suffix(".0")
        {
            number.value.truncate(whole.len());
        }
        // Several may share a line, and each begins one word before its level.
        let mut rest = &words[..];
        while !rest.is_empty() {
            let next_level = rest.iter().skip(3).position(|word| Level::from_name(&word.value).is_some());
            let (own, others) = rest.split_at(next_level.map_or(rest.len(), |place| place + 2));
            let entry = entry(own)?;
            if let Some(first_line) = self.lines_of_numbers.insert(entry.number, line) {
                return Err(own[0].span.holds(BookError::Repeated { number: entry.number, first_line }));
            }
            self.entries.push(entry);
            rest = others;
        }
        Ok(())
    }
}

fn entry(words: &[Spanned<String>]) -> Result<Entry, Spanned<BookError>> {
    let (number, level, own) =
        read_values(words, book_entry).map_err(|error| error.span.holds(BookError::Syntax(error)))?;
    let objective = own.value.checked().map_err(|(why, _)| own.span.holds(BookError::Objective(why)))?;
    Ok(Entry { number: number.value, level, objective })
}

pub fn parse_book(origin: &Origin, text: &str) -> Result<Book, Box<Diagnostic>> {
    let mut reader = BookReader::default();
    let Err(Spanned { value: error, span }) = reader.read(text) else { return Ok(Book::of(reader.entries)) };
    let culprit = span.of(text).split(separates).next().unwrap_or_default();
    let is_number = culprit.len() % 4 != 0 && culprit.len() > 8 && culprit.parse::<f64>().is_ok();
    let help = match &error {
        _ if is_number || span.of(text).contains("E+") => Some(
            "a spreadsheet may have taken the connections for a number, and lost digits; write them in fours with spaces".to_owned(),
        ),
        BookError::Syntax(error) => error.help(),
        _ => None,
    };
    let help = help.or(Some("a book's line is NUMBER LEVEL CONNECTIONS [TILES]".to_owned()));
    Err(error_at(origin, text, span, Code::BadObjective, error, help))
}

/// What to put after a book's text to add an entry.
pub(crate) fn addition(entry: &Entry, text: &str) -> String {
    let line_end = line_end_of(text);
    let gap = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { line_end };
    format!("{gap}{}{line_end}", line_for(entry, text))
}

/// A book's text with another entry, or none, in the place of one. Its other lines stay as they
/// are, unless the entry does not have a line to itself.
pub(crate) fn with_entry_replaced(text: &str, book: &Book, number: u32, new: Option<Entry>) -> String {
    let wanted = Book::of(book.entries().copied().filter(|entry| entry.number != number).chain(new));
    let digits = number.to_string();
    let edited = |line: SourceLine<'_>| {
        let (before, after) = (&text[..line.offset], &text[line.offset + line.text.len()..]);
        match new {
            Some(entry) => format!("{before}{}{after}", line_for(&entry, text)),
            None => format!("{before}{}", after.strip_prefix(line_end_of(text)).unwrap_or(after)),
        }
    };
    let own_line = lines(text)
        .find(|line| holds_an_objective(line.text) && line.text.split(separates).any(|word| word == digits));
    own_line
        .map(edited)
        .filter(|text| text.parse().is_ok_and(|book: Book| book == wanted))
        .unwrap_or_else(|| wanted.to_string())
}

/// An entry's line in a book with this text, under its headings if it has any.
fn line_for(entry: &Entry, text: &str) -> String {
    let Some(sheet) = sheet_in(text) else { return entry.to_string() };
    let mut cells = vec![if sheet.delimiter == ' ' { "-" } else { "" }; sheet.width()];
    let plain = entry.to_string();
    let parts =
        plain.splitn(sheet.columns.len(), ' ').chain([if sheet.delimiter == ' ' { "NA" } else { "" }]);
    sheet.columns.iter().zip(parts).for_each(|(&column, part)| cells[column] = part);
    cells.join(&sheet.delimiter.to_string())
}

impl OwnObjective {
    /// The objective, or why it cannot be and the part that is at fault, if one is.
    pub(crate) fn checked(&self) -> Result<Objective, (ObjectiveError, Option<Span>)> {
        let digits: String = self.digits.iter().map(|four| four.value.as_str()).collect();
        let tiles: Vec<Placement> = self.tiles.iter().map(|tile| tile.value).collect();
        Objective::from_digits(&digits, &tiles).map_err(|why| {
            let culprit = match &why {
                ObjectiveError::Connection(bad, _) => {
                    fours(&self.digits).iter().find(|four| four.value == *bad).map(|four| four.span)
                }
                ObjectiveError::Tile(bad, _) => {
                    self.tiles.iter().find(|tile| tile.value == *bad).map(|tile| tile.span)
                }
                _ => None,
            };
            (why, culprit)
        })
    }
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
