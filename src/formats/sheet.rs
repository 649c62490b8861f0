//! Reads a table under a header, as a spreadsheet saves it or a person types it. Decks, lists of deals and
//! books all read theirs here.
//!
//! [`Sheet::find`] looks for the header, and lets the caller pick the columns that it wants. [`Sheet::rows`]
//! then gives the cells of those columns, each with its place in the file for error messages.

use super::csv::{
    DELIMITERS, MAX_LEADING_LINES, RecordReader, UnclosedQuoteError, cells_of, find_header, is_blank,
};
use crate::lang::lexer::{is_invisible, strip_chars};
use crate::lang::{Excerpt, Span, Spanned};
use crate::text::{SourceLine, lines};

/// The reason that a table cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum SheetError {
    #[error("{0}")]
    UnclosedQuote(UnclosedQuoteError),
    #[error("two columns are called `{0}`")]
    DuplicateHeading(Excerpt),
    /// A cell that looks like data is outside the wanted columns. The number is the header's line.
    #[error("`{0}` is in the wrong column; if line {1} is a title and not a header, put `#` before it")]
    Misplaced(Excerpt, u32),
    #[error("this row may be a comment; to keep it take the `#` away, or else delete the row")]
    AmbiguousComment,
}

/// The text of a cell or of a plain line, with its place in the file.
#[derive(Clone)]
pub(super) struct SheetCell {
    pub(super) text: String,
    /// The byte offset of the text in the file.
    pub(super) start: usize,
}

impl SheetCell {
    /// Creates one cell from a whole line, without its comment, for a file that has no header.
    pub(super) fn from_line(line: SourceLine<'_>) -> SheetCell {
        SheetCell { text: strip_comment(line.text).to_owned(), start: line.offset }
    }

    fn span(&self) -> Span {
        Span::new(self.start..self.start + self.text.len())
    }

    /// Splits the cell into words, without their invisible characters and with their places in the file.
    pub(super) fn words(&self, is_separator: fn(char) -> bool) -> impl Iterator<Item = Spanned<String>> {
        self.text.split(is_separator).filter(|word| !word.chars().all(is_invisible)).map(|word| {
            let start = self.start + nom::Offset::offset(&*self.text, word);
            Span::new(start..start + word.len()).wrap(strip_chars(word, is_invisible).into_owned())
        })
    }
}

/// Returns the part of a line before its first `#`.
pub(super) fn strip_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// The names of the columns, in lower case and with only letters, digits and `#`.
pub(super) struct Headings(Vec<String>);

impl Headings {
    fn new(record: &[String]) -> Headings {
        let is_kept = |c: &char| c.is_alphanumeric() || *c == '#';
        let mut names: Vec<String> =
            record.iter().map(|name| name.to_lowercase().chars().filter(is_kept).collect()).collect();

        // `Card 1`, `Card 2` and so on are one wide column: the first becomes `card`, and the rest unnamed.
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        for index in (1..names.len()).rev() {
            let common = stem(&names[index]);
            if common != names[index] && common == stem(&names[index - 1]) {
                names[index - 1] = common;
                names[index] = String::new();
            }
        }
        Headings(names)
    }

    /// Returns the index of the column that is called one of `names`, in the singular or the plural. Earlier
    /// names are preferred.
    pub(super) fn column(&self, names: &[&str]) -> Option<usize> {
        let is_called = |heading: &str, name: &str| heading.strip_suffix('s').unwrap_or(heading) == name;
        names.iter().find_map(|name| self.0.iter().position(|heading| is_called(heading, name)))
    }
}

/// One row of a table, with its cells divided into the wanted and the ignored.
pub(super) struct SheetRow {
    /// The number of the row's first line. A quoted cell may go on over several.
    pub(super) line: u32,
    pub(super) span: Span,
    /// The cells of each of [`Sheet::columns`]. A column that spills to the right has several.
    pub(super) wanted: Vec<Vec<SheetCell>>,
    /// The cells of the other columns.
    pub(super) ignored: Vec<SheetCell>,
}

/// A table that has been found in a file.
pub(super) struct Sheet<'a> {
    /// The whole file.
    text: &'a str,
    header: SourceLine<'a>,
    headings: Headings,
    pub(super) delimiter: char,
    /// The indices of the columns that the caller wants, in the caller's order.
    pub(super) columns: Vec<usize>,
    /// The caller's test of whether some text belongs in the wanted columns, rather than in a title or a
    /// note.
    is_data: fn(&str) -> bool,
}

/// Trims each cell. A run of spaces is one delimiter.
fn trim_cells(cells: Vec<String>, delimiter: char) -> Vec<String> {
    let trimmed = cells.into_iter().map(|cell| cell.trim().to_owned());
    trimmed.filter(|cell| delimiter != ' ' || !cell.is_empty()).collect()
}

/// Returns whether a line above the table is a comment. A `#` right before a delimiter is a column's heading.
fn is_comment(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with(DELIMITERS))
}

impl<'a> Sheet<'a> {
    /// Returns the table under the last header that comes before any data, if there is one.
    ///
    /// `columns` picks the wanted columns, and returns `None` for a line that is no header. `is_data` tells a
    /// title from what belongs in those columns.
    pub(super) fn find(
        text: &'a str,
        columns: impl Fn(&Headings) -> Option<Vec<usize>>,
        is_data: fn(&str) -> bool,
    ) -> Option<Sheet<'a>> {
        let sheet_under = |header: SourceLine<'a>| {
            // This drops a trailing comment. A `#` without spaces round it may be a heading.
            let names = header.text.split(" # ").next().unwrap_or_default().trim_end();
            find_header(names, |cells, delimiter| {
                let headings = Headings::new(&trim_cells(cells, delimiter));
                Some(Sheet { columns: columns(&headings)?, text, header, headings, delimiter, is_data })
            })
        };
        let leading = lines(text).filter(|line| !is_blank(line.text) && !is_comment(line.text));
        leading.take(MAX_LEADING_LINES).take_while(|line| !is_data(line.text)).filter_map(sheet_under).last()
    }

    /// Returns the number of columns in the header, wanted or not.
    pub(super) fn width(&self) -> usize {
        self.headings.0.len()
    }

    /// Returns the rows under the header. Skips empty rows and comments, and the header where `cat` has
    /// repeated it.
    pub(super) fn rows(&self) -> impl Iterator<Item = Result<SheetRow, Spanned<SheetError>>> {
        let mut below = lines(self.text).skip(self.header.number as usize);
        let mut reader = RecordReader::new(self.delimiter);
        let rows = std::iter::from_fn(move || {
            loop {
                let first = below.next()?;
                match self.read_row(first, &mut below, &mut reader) {
                    Ok(None) => {}
                    found => return found.transpose(),
                }
            }
        });
        self.repeated_heading().map(Err).into_iter().chain(rows)
    }

    /// Returns an error if a wanted column has the same heading as another column.
    fn repeated_heading(&self) -> Option<Spanned<SheetError>> {
        let names = &self.headings.0;
        let is_repeated = |name: &&String| names.iter().filter(|other| other == name).count() > 1;
        let name = self.columns.iter().map(|&column| &names[column]).find(is_repeated)?;
        Some(self.header.span().wrap(SheetError::DuplicateHeading(Excerpt::new(name))))
    }

    /// Reads the row that begins on the line `first`, taking more lines from `below` while a quote is open.
    /// Returns `None` for a line that is skipped.
    fn read_row(
        &self,
        first: SourceLine<'a>,
        below: &mut impl Iterator<Item = SourceLine<'a>>,
        reader: &mut RecordReader,
    ) -> Result<Option<SheetRow>, Spanned<SheetError>> {
        if is_blank(first.text) || strip_chars(first.text, is_invisible) == self.header.text {
            return Ok(None);
        }
        if first.text.trim_start().starts_with('#') {
            if self.could_be_data(first.text) {
                return Err(first.span().wrap(SheetError::AmbiguousComment));
            }
            return Ok(None);
        }

        let unclosed = |error| first.span().wrap(SheetError::UnclosedQuote(error));
        let mut span = first.span();
        let mut record = reader.read_line(first.text).map_err(unclosed)?;
        while reader.is_in_record() {
            let next = below.next().ok_or(unclosed(UnclosedQuoteError))?;
            span = span.through(next.span());
            record = reader.read_line(next.text).map_err(unclosed)?;
        }
        let cells = self.locate_cells(&trim_cells(record.unwrap_or_default(), self.delimiter), span);
        self.assign_to_columns(cells, first.number, span).map(Some)
    }

    /// Returns whether a line that begins with `#` could be a row of data as well as a comment. A name such
    /// as `#1`, or a spreadsheet's `#N/A`, may begin a row.
    fn could_be_data(&self, line: &str) -> bool {
        let cells = cells_of(line, self.delimiter);
        let is_whole_row = self.delimiter != ' ' && cells.len() == self.width() && self.width() > 1;
        let (first_cell, others) = line.split_once(self.delimiter).unwrap_or_default();
        // A `#` and a space in the first cell always begin a comment.
        is_whole_row && !first_cell.contains("# ") && (self.is_data)(others)
    }

    /// Finds each cell's place in the file, and drops the row number that R adds.
    fn locate_cells(&self, record: &[String], row: Span) -> Vec<SheetCell> {
        let row_text = row.slice(self.text);
        let mut searched = 0;
        // The reader keeps no positions, so each cell is looked for after the one before it.
        let locate = |text: &String| {
            let start = row_text[searched..].find(text).map(|found| searched + found);
            searched = start.map_or(searched, |start| start + text.len());
            SheetCell { text: text.to_owned(), start: row.range().start + start.unwrap_or(searched) }
        };
        let mut cells: Vec<SheetCell> = record.iter().map(locate).collect();

        // R begins each row with its number in quotes, and gives that no heading.
        let is_numbered = |first: &SheetCell| row_text.starts_with('"') && first.text.parse::<u64>().is_ok();
        if self.header.text.starts_with('"') && cells.len() == self.width() + 1 && is_numbered(&cells[0]) {
            cells.remove(0);
        }
        cells
    }

    /// Divides a row's cells between the wanted columns and the ignored ones.
    ///
    /// A row with exactly one cell for each heading is aligned, and its columns are trusted. Any other row
    /// was probably typed, so a `#` comments out the rest of it, and data in an ignored column is an error.
    /// Under the header `rank suit`, the row `K H # top` gives `K` and `H`. In any row, a `#` ends a wanted
    /// cell.
    fn assign_to_columns(
        &self,
        cells: Vec<SheetCell>,
        line: u32,
        span: Span,
    ) -> Result<SheetRow, Spanned<SheetError>> {
        let is_aligned = self.delimiter != ' ' && cells.len() == self.width();
        let mut row =
            SheetRow { line, span, wanted: vec![Vec::new(); self.columns.len()], ignored: Vec::new() };
        // Cells with no heading go on from the column on their left, unless they are only notes.
        let has_unnamed_data = self
            .headings
            .0
            .iter()
            .zip(&cells)
            .any(|(name, cell)| name.is_empty() && (self.is_data)(&cell.text));

        // The index in `row.wanted` of the latest column with a heading, if that column is wanted.
        let mut slot = None;
        let mut is_in_comment = false;
        for (column, mut cell) in cells.into_iter().enumerate() {
            if is_in_comment {
                break;
            }
            let is_named = self.headings.0.get(column).is_some_and(|name| !name.is_empty());
            if is_named {
                slot = self.columns.iter().position(|&wanted| wanted == column);
            }

            match slot.filter(|_| is_named || column >= self.width() || has_unnamed_data) {
                Some(slot) => {
                    is_in_comment = cell.text.contains('#') && !is_aligned;
                    cell.text.truncate(strip_comment(&cell.text).len());
                    row.wanted[slot].push(cell);
                }
                None if !is_aligned && (self.is_data)(&cell.text) => {
                    let error = SheetError::Misplaced(Excerpt::new(&cell.text), self.header.number);
                    return Err(cell.span().wrap(error));
                }
                None => {
                    is_in_comment = cell.text.starts_with('#') && !is_aligned;
                    row.ignored.push(cell);
                }
            }
        }
        Ok(row)
    }
}
