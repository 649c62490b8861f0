//! A table under a header, as a spreadsheet saves it or a person types it. Decks, lists of deals
//! and books all read theirs here.

use super::csv::{
    DELIMITERS, MAX_LEADING_LINES, RecordReader, UnclosedQuoteError, cells_of, find_header, is_blank,
};
use crate::lang::lexer::{is_invisible, without};
use crate::lang::{Excerpt, Span, Spanned};
use crate::text::{SourceLine, lines};

#[derive(Debug, thiserror::Error)]
pub(super) enum SheetError {
    #[error("{0}")]
    UnclosedQuote(UnclosedQuoteError),
    #[error("two columns are called `{0}`")]
    SameHeading(Excerpt),
    #[error("`{0}` is not under the heading for it; if line {1} is a title and no header, put `#` before it")]
    Misplaced(Excerpt, u32),
    #[error("this row may be a comment; to keep it take the `#` away, or else delete the row")]
    Commented,
}

/// Some words, and where they start in the file.
#[derive(Clone)]
pub(super) struct SheetCell {
    pub(super) text: String,
    pub(super) start: usize,
}

impl SheetCell {
    /// A line of a file that has no header, without its comment.
    pub(super) fn of_line(line: SourceLine<'_>) -> SheetCell {
        SheetCell { text: uncommented(line.text).to_owned(), start: line.offset }
    }

    fn span(&self) -> Span {
        Span::new(self.start..self.start + self.text.len())
    }

    pub(super) fn words(&self, separates: fn(char) -> bool) -> impl Iterator<Item = Spanned<String>> {
        self.text.split(separates).filter(|word| !word.chars().all(is_invisible)).map(|word| {
            let start = self.start + nom::Offset::offset(&*self.text, word);
            Span::new(start..start + word.len()).holds(without(word, is_invisible).into_owned())
        })
    }
}

pub(super) fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// The names of the columns, in lower case and with no spaces or signs.
pub(super) struct Headings(Vec<String>);

impl Headings {
    fn new(record: &[String]) -> Headings {
        let is_kept = |c: &char| c.is_alphanumeric() || *c == '#';
        let mut names: Vec<String> =
            record.iter().map(|name| name.to_lowercase().chars().filter(is_kept).collect()).collect();
        // `Card 1`, `Card 2` and so on are one wide column.
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        for index in (1..names.len()).rev() {
            let common = stem(&names[index]);
            if common != names[index] && common == stem(&names[index - 1]) {
                (names[index - 1], names[index]) = (common, String::new());
            }
        }
        Headings(names)
    }

    /// The column that has the first of these names that any has, in the singular or the plural.
    pub(super) fn column(&self, names: &[&str]) -> Option<usize> {
        let is_called = |heading: &str, name: &str| heading.strip_suffix('s').unwrap_or(heading) == name;
        names.iter().find_map(|name| self.0.iter().position(|heading| is_called(heading, name)))
    }
}

pub(super) struct SheetRow {
    pub(super) line: u32,
    pub(super) span: Span,
    /// The cells of each column that was asked for. One that spills to the right has several.
    pub(super) used: Vec<Vec<SheetCell>>,
    pub(super) ignored: Vec<SheetCell>,
}

pub(super) struct Sheet<'a> {
    text: &'a str,
    header: SourceLine<'a>,
    headings: Headings,
    pub(super) delimiter: char,
    pub(super) columns: Vec<usize>,
    is_data: fn(&str) -> bool,
}

/// Trims each cell. A run of spaces is one delimiter.
fn tidied(cells: Vec<String>, delimiter: char) -> Vec<String> {
    let trimmed = cells.into_iter().map(|cell| cell.trim().to_owned());
    trimmed.filter(|cell| delimiter != ' ' || !cell.is_empty()).collect()
}

/// A `#` that heads a column is no comment.
fn is_comment(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with(DELIMITERS))
}

impl<'a> Sheet<'a> {
    /// The table under the last header that comes before any data, if there is one. `columns` picks
    /// those that are wanted, and `is_data` tells a title from what belongs in them.
    pub(super) fn find(
        text: &'a str,
        columns: impl Fn(&Headings) -> Option<Vec<usize>>,
        is_data: fn(&str) -> bool,
    ) -> Option<Sheet<'a>> {
        let under = |header: SourceLine<'a>| {
            let names = header.text.split(" # ").next().unwrap_or_default().trim_end();
            find_header(names, |cells, delimiter| {
                let headings = Headings::new(&tidied(cells, delimiter));
                Some(Sheet { columns: columns(&headings)?, text, header, headings, delimiter, is_data })
            })
        };
        let leading = lines(text).filter(|line| !is_blank(line.text) && !is_comment(line.text));
        leading.take(MAX_LEADING_LINES).take_while(|line| !is_data(line.text)).filter_map(under).last()
    }

    pub(super) fn width(&self) -> usize {
        self.headings.0.len()
    }

    /// Passes over empty rows and comments, and over the header where `cat` has repeated it.
    pub(super) fn rows(&self) -> impl Iterator<Item = Result<SheetRow, Spanned<SheetError>>> {
        let mut below = lines(self.text).skip(self.header.number as usize);
        let mut reader = RecordReader::new(self.delimiter);
        let rows = std::iter::from_fn(move || {
            loop {
                let first = below.next()?;
                match self.row(first, &mut below, &mut reader) {
                    Ok(None) => {}
                    found => return found.transpose(),
                }
            }
        });
        self.repeated_heading().map(Err).into_iter().chain(rows)
    }

    fn repeated_heading(&self) -> Option<Spanned<SheetError>> {
        let names = &self.headings.0;
        let is_repeated = |name: &&String| names.iter().filter(|other| other == name).count() > 1;
        let name = self.columns.iter().map(|&column| &names[column]).find(is_repeated)?;
        Some(self.header.span().holds(SheetError::SameHeading(Excerpt::new(name))))
    }

    fn row(
        &self,
        first: SourceLine<'a>,
        below: &mut impl Iterator<Item = SourceLine<'a>>,
        reader: &mut RecordReader,
    ) -> Result<Option<SheetRow>, Spanned<SheetError>> {
        if is_blank(first.text) || without(first.text, is_invisible) == self.header.text {
            return Ok(None);
        }
        if first.text.trim_start().starts_with('#') {
            let cells = cells_of(first.text, self.delimiter);
            let is_whole_row = self.delimiter != ' ' && cells.len() == self.width() && self.width() > 1;
            // A name such as `#1`, or a spreadsheet's `#N/A`, may begin a row.
            let (first_cell, others) = first.text.split_once(self.delimiter).unwrap_or_default();
            let is_in_doubt = is_whole_row && !first_cell.contains("# ") && (self.is_data)(others);
            return if is_in_doubt { Err(first.span().holds(SheetError::Commented)) } else { Ok(None) };
        }
        let unclosed = |error| first.span().holds(SheetError::UnclosedQuote(error));
        let mut span = first.span();
        let mut record = reader.read_line(first.text).map_err(unclosed)?;
        while reader.is_in_record() {
            let next = below.next().ok_or(unclosed(UnclosedQuoteError))?;
            span = span.to(next.span());
            record = reader.read_line(next.text).map_err(unclosed)?;
        }
        let cells = self.located(&tidied(record.unwrap_or_default(), self.delimiter), span);
        self.sort_cells(cells, first.number, span).map(Some)
    }

    fn located(&self, record: &[String], row: Span) -> Vec<SheetCell> {
        let (written, mut searched) = (row.of(self.text), 0);
        // The reader keeps no positions, so each cell is looked for after the one before it.
        let locate = |text: &String| {
            let start = written[searched..].find(text).map(|found| searched + found);
            searched = start.map_or(searched, |start| start + text.len());
            SheetCell { text: text.to_owned(), start: row.range().start + start.unwrap_or(searched) }
        };
        let mut cells: Vec<SheetCell> = record.iter().map(locate).collect();
        // R begins each row with its number in quotes, and gives that no heading.
        let is_numbered = |first: &SheetCell| written.starts_with('"') && first.text.parse::<u64>().is_ok();
        if self.header.text.starts_with('"') && cells.len() == self.width() + 1 && is_numbered(&cells[0]) {
            cells.remove(0);
        }
        cells
    }

    fn sort_cells(
        &self,
        cells: Vec<SheetCell>,
        line: u32,
        span: Span,
    ) -> Result<SheetRow, Spanned<SheetError>> {
        let is_lined_up = self.delimiter != ' ' && cells.len() == self.width();
        let mut row =
            SheetRow { line, span, used: vec![Vec::new(); self.columns.len()], ignored: Vec::new() };
        // Cells with no heading go on from the column on their left, unless they are only notes.
        let has_unnamed_data = self
            .headings
            .0
            .iter()
            .zip(&cells)
            .any(|(name, cell)| name.is_empty() && (self.is_data)(&cell.text));
        let (mut place, mut is_in_comment) = (None, false);
        for (column, mut cell) in cells.into_iter().enumerate() {
            let is_named = self.headings.0.get(column).is_some_and(|name| !name.is_empty());

            if is_named {
                place = self.columns.iter().position(|&wanted| wanted == column);
            }
            match place.filter(|_| is_named || column >= self.width() || has_unnamed_data) {
                _ if is_in_comment => {}
                Some(place) => {
                    is_in_comment = cell.text.contains('#') && !is_lined_up;
                    cell.text.truncate(uncommented(&cell.text).len());
                    row.used[place].push(cell);
                }
                None if !is_lined_up && (self.is_data)(&cell.text) => {
                    let error = SheetError::Misplaced(Excerpt::new(&cell.text), self.header.number);
                    return Err(cell.span().holds(error));
                }
                None => {
                    is_in_comment = cell.text.starts_with('#') && !is_lined_up;
                    row.ignored.push(cell);
                }
            }
        }
        Ok(row)
    }
}
