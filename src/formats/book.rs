//! Reads and edits book files: `NUMBER LEVEL CONNECTIONS [TILES]`, one objective a line, or a table of them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::error_at;
use super::sheet::{Headings, Sheet, SheetCell, SheetError, SheetRow};
use crate::dinosaurs::{Book, Entry, Level, Objective, ObjectiveError, Placement};
use crate::lang::grammar::{book_entry, group_in_fours, parse_words};
use crate::lang::lexer::{is_quote, is_separator};
use crate::lang::tree::OwnObjective;
use crate::lang::{Code, Diagnostic, Excerpt, Origin, Span, Spanned, SyntaxError};
use crate::text::{SourceLine, line_end_of, lines};

/// The reason that a file is not a book.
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

fn is_word_separator(c: char) -> bool {
    is_separator(c) || is_quote(c) || ";|'=".contains(c)
}

/// Returns whether a word is one or more placements with nothing between them, such as `b00We01S`.
fn is_placements(word: &str) -> bool {
    !word.is_empty()
        && (0..word.len())
            .step_by(4)
            .all(|at| word.get(at..at + 4).is_some_and(|four| four.parse::<Placement>().is_ok()))
}

/// Returns whether text has a placement, or enough digits for two connections. This tells a line of data from
/// a title or a header.
fn mentions_objective(text: &str) -> bool {
    let digit_groups = text
        .split(is_word_separator)
        .filter(|word| word.len() % 4 == 0 && word.bytes().all(|c| c.is_ascii_digit()));
    digit_groups.map(str::len).sum::<usize>() >= 8 || text.split(is_word_separator).any(is_placements)
}

/// Returns the columns of the number, the level, the connections and, if there is one, the starting tiles.
/// That is the order of a plain line.
fn book_columns(headings: &Headings) -> Option<Vec<usize>> {
    let number =
        headings.column(&["number", "no", "nr", "n", "#", "id", "problemnumber", "objective", "puzzle"])?;
    let level = headings.column(&["level", "difficulty"])?;
    let connections =
        headings.column(&["connection", "goal", "objective"]).filter(|&column| column != number)?;
    let tiles = headings.column(&["tile", "startingtile", "start", "clue", "initialstate"]);
    Some([number, level, connections].into_iter().chain(tiles).collect())
}

fn find_sheet(text: &str) -> Option<Sheet<'_>> {
    Sheet::find(text, book_columns, mentions_objective)
}

/// The entries of a book that have been read so far.
#[derive(Default)]
struct BookReader {
    entries: Vec<Entry>,
    /// The line of each entry, by the entry's number, for reporting a number that is used twice.
    line_by_number: HashMap<u32, u32>,
}

impl BookReader {
    /// Reads every row of the text's table, or every line if it has no header.
    fn read(&mut self, text: &str) -> Result<(), Spanned<BookError>> {
        let Some(sheet) = find_sheet(text) else {
            return lines(text).try_for_each(|line| self.add(&[SheetCell::from_line(line)], line.number));
        };
        for row in sheet.rows() {
            let SheetRow { line, wanted, ignored, .. } =
                row.map_err(|error| error.span.wrap(BookError::Sheet(error.value)))?;
            let mut others = ignored.iter().flat_map(|cell| cell.words(is_word_separator));
            if let Some(tiles) = others.find(|word| wanted.len() < 4 && is_placements(&word.value)) {
                return Err(tiles.span.wrap(BookError::UnnamedTiles(Excerpt::new(&tiles.value))));
            }
            self.add(&wanted.concat(), line)?;
        }
        Ok(())
    }

    /// Adds the entries in the cells of one row or line.
    fn add(&mut self, cells: &[SheetCell], line: u32) -> Result<(), Spanned<BookError>> {
        let mut words: Vec<_> = cells.iter().flat_map(|cell| cell.words(is_word_separator)).collect();
        // R writes an empty cell as `NA`, and pandas a number as `7.0`.
        words.retain(|word| word.value != "NA");
        if let Some(number) = words.first_mut()
            && let Some(whole) = number.value.strip_suffix(".0")
        {
            number.value.truncate(whole.len());
        }

        // Several entries may share a line, and each begins one word before its level.
        let mut rest = &words[..];
        while !rest.is_empty() {
            let next_level = rest.iter().skip(3).position(|word| Level::from_name(&word.value).is_some());
            let (own, others) = rest.split_at(next_level.map_or(rest.len(), |place| place + 2));
            let entry = parse_entry(own)?;
            if let Some(first_line) = self.line_by_number.insert(entry.number, line) {
                return Err(own[0].span.wrap(BookError::Repeated { number: entry.number, first_line }));
            }
            self.entries.push(entry);
            rest = others;
        }
        Ok(())
    }
}

/// Parses the words of one entry, and checks that its objective is valid.
fn parse_entry(words: &[Spanned<String>]) -> Result<Entry, Spanned<BookError>> {
    let (number, level, own) =
        parse_words(words, book_entry).map_err(|error| error.span.wrap(BookError::Syntax(error)))?;
    let objective =
        own.value.to_objective().map_err(|(error, _)| own.span.wrap(BookError::Objective(error)))?;
    Ok(Entry { number: number.value, level, objective })
}

/// Parses a book file, which is either plain lines or a table under a header. An objective must be valid, but
/// need not have a solution.
pub fn parse_book(origin: &Origin, text: &str) -> Result<Book, Box<Diagnostic>> {
    let mut reader = BookReader::default();
    match reader.read(text) {
        Ok(()) => Ok(Book::from_entries(reader.entries)),
        Err(Spanned { value: error, span }) => {
            let help = help_for(&error, span.slice(text));
            Err(error_at(origin, text, span, Code::BadObjective, error, Some(help)))
        }
    }
}

/// Returns the advice for an error, given the text that is at fault.
fn help_for(error: &BookError, culprit: &str) -> String {
    let word = culprit.split(is_word_separator).next().unwrap_or_default();
    let is_damaged_number = !word.len().is_multiple_of(4) && word.len() > 8 && word.parse::<f64>().is_ok();
    if is_damaged_number || culprit.contains("E+") {
        return "a spreadsheet may have taken the connections for a number, and lost digits; write them in \
                fours with spaces"
            .to_owned();
    }

    let syntax_help = match error {
        BookError::Syntax(error) => error.help(),
        _ => None,
    };
    syntax_help.unwrap_or_else(|| "a book's line is NUMBER LEVEL CONNECTIONS [TILES]".to_owned())
}

/// Returns the text to append to a book file to add an entry, in the file's own columns and line ends.
pub(crate) fn text_to_append(entry: &Entry, text: &str) -> String {
    let line_end = line_end_of(text);
    let gap = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { line_end };
    format!("{gap}{}{line_end}", format_entry(entry, text))
}

/// Returns a book file's text with the entry `number` replaced by `new`, or removed if `new` is `None`.
///
/// The other lines stay as they are. If editing one line does not give the right book, as when the entry does
/// not have a line to itself, the whole book is written afresh.
pub(crate) fn with_entry_replaced(text: &str, book: &Book, number: u32, new: Option<Entry>) -> String {
    let wanted =
        Book::from_entries(book.entries().copied().filter(|entry| entry.number != number).chain(new));
    let digits = number.to_string();
    let edited = |line: SourceLine<'_>| {
        let before = &text[..line.offset];
        let after = &text[line.offset + line.text.len()..];
        match new {
            Some(entry) => format!("{before}{}{after}", format_entry(&entry, text)),
            None => format!("{before}{}", after.strip_prefix(line_end_of(text)).unwrap_or(after)),
        }
    };

    // Another entry's line may have the same digits, as one of its connections.
    lines(text)
        .filter(|line| {
            mentions_objective(line.text) && line.text.split(is_word_separator).any(|word| word == digits)
        })
        .map(edited)
        .find(|text| text.parse().is_ok_and(|book: Book| book == wanted))
        .unwrap_or_else(|| wanted.to_string())
}

/// Returns an entry as a line of the book file `text`, in that file's columns if it has a header.
fn format_entry(entry: &Entry, text: &str) -> String {
    let Some(sheet) = find_sheet(text) else { return entry.to_string() };
    // Where spaces are the delimiter, an empty cell needs a placeholder.
    let is_spaced = sheet.delimiter == ' ';
    let (unused_cell, no_tiles) = if is_spaced { ("-", "NA") } else { ("", "") };

    let plain = entry.to_string();
    let mut words: Vec<String> = plain.split(' ').map(str::to_owned).collect();
    if let [_number, _level, connections, ..] = &mut words[..]
        && !is_spaced
    {
        *connections = spaced_in_fours(connections);
    }
    // With no column of their own, the tiles follow the connections.
    let last_cell = words.split_off(sheet.columns.len() - 1).join(" ");
    words.push(if last_cell.is_empty() { no_tiles.to_owned() } else { last_cell });

    let mut cells = vec![unused_cell; sheet.width()];
    for (&column, word) in sheet.columns.iter().zip(&words) {
        cells[column] = word;
    }
    cells.join(&sheet.delimiter.to_string())
}

/// Puts a space after every fourth digit, so that a spreadsheet does not round the digits as one number.
fn spaced_in_fours(digits: &str) -> String {
    digits.as_bytes().chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
}

impl OwnObjective {
    /// Returns the objective if it is valid. Otherwise returns the error, with the span of the connection or
    /// tile that is at fault, if one is.
    pub(crate) fn to_objective(&self) -> Result<Objective, (ObjectiveError, Option<Span>)> {
        let digits: String = self.digits.iter().map(|four| four.value.as_str()).collect();
        let tiles: Vec<Placement> = self.tiles.iter().map(|tile| tile.value).collect();
        Objective::from_digits(&digits, &tiles).map_err(|error| {
            let culprit = match &error {
                ObjectiveError::Connection(bad, _) => {
                    group_in_fours(&self.digits).iter().find(|four| four.value == *bad).map(|four| four.span)
                }
                ObjectiveError::Tile(bad, _) => {
                    self.tiles.iter().find(|tile| tile.value == *bad).map(|tile| tile.span)
                }
                _ => None,
            };
            (error, culprit)
        })
    }
}

impl Book {
    /// Returns the 80 objectives that come with puz. Their numbers never change.
    pub fn built_in() -> &'static Book {
        static BUILT_IN: LazyLock<Book> = LazyLock::new(|| {
            let text = include_str!("../dinosaurs/built_in.book");
            // A test shows that it parses.
            parse_book(&Origin::named("the built-in book"), text).unwrap_or_else(|_| Book::from_entries([]))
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
