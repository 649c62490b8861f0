//! Reads the cells of one CSV record by the survey's columns, and checks each of them.
//!
//! A *column* here is an index into [`SurveyColumns::names`](super::columns::SurveyColumns::names), the order
//! in which puz writes them. The [`Header`] says where each column really is in the file.

use puz::accordion::DealSize;
use puz::lang::Excerpt;

use super::cells::{ColumnKind, NumberCellError, escape_cell, normalise_cell, parse_whole_number};
use super::columns::UNKNOWN;
use super::error::RowError;
use super::header::{Header, unquoted};

// The columns of every survey.
const DEAL: usize = 0;
const CARDS: usize = 1;
pub(super) const FIRST_VALUE: usize = 2;

// The value columns of a plain survey.
const SOLVABLE: usize = FIRST_VALUE;
const POSITIONS: usize = FIRST_VALUE + 1;
const MOVES: usize = FIRST_VALUE + 2;
const REACHABLE: usize = FIRST_VALUE + 3;

/// One record of a survey file, seen through the file's header.
pub(super) struct Record<'a> {
    cells: &'a [String],
    header: &'a Header,
    /// The name of each column.
    names: Vec<&'a str>,
    delimiter: u8,
    /// How far the cells lie to the right of their headings: 1 after a row name, and otherwise 0.
    shift: usize,
}

impl<'a> Record<'a> {
    pub(super) fn new(cells: &'a [String], header: &'a Header, delimiter: u8) -> Record<'a> {
        let mut record = Record { cells, header, names: header.columns.names(), delimiter, shift: 0 };
        if record.has_row_name() {
            record.shift = 1;
        }
        record
    }

    /// Returns whether the first cell is a row name. R's `write.table` numbers the rows, and gives those
    /// numbers no heading:
    ///
    /// ```text
    /// "deal" "cards" "solvable" "positions" "moves"
    /// "1" 44 3 "no" 0 ""
    /// ```
    ///
    /// A note at the end of a row also makes one cell too many, so the record must make sense when it is
    /// shifted, and not otherwise.
    fn has_row_name(&self) -> bool {
        self.cells.first().is_some_and(|name| name.parse::<u64>().is_ok())
            && self.cells.len() == self.header.cells.len() + 1
            && self.is_plausible_at(1)
            && !self.is_plausible_at(0)
    }

    /// Returns whether the record looks like a row if its cells lie `shift` to the right of their headings.
    fn is_plausible_at(&self, shift: usize) -> bool {
        let is_number = |column: usize| {
            let cell = self.raw_cell(column, shift).map_or("", unquoted);
            parse_whole_number(cell, self.delimiter).is_ok()
        };
        if !is_number(CARDS) {
            return false;
        }

        if self.header.columns.is_plain() {
            !is_number(SOLVABLE)
        } else {
            // Measures may all be numbers, so only the delimiter is left to go by: puz writes commas, and
            // `write.table` by default does not.
            let expected_shift = usize::from(self.delimiter != b',');
            shift == expected_shift
        }
    }

    /// Returns the `deal` cell.
    pub(super) fn deal(&self) -> Result<u32, RowError> {
        self.number(DEAL)?.try_into().map_err(|_| self.bad_value(DEAL))
    }

    /// Returns the `cards` cell.
    pub(super) fn size(&self) -> Result<DealSize, RowError> {
        let cards = usize::try_from(self.number(CARDS)?).ok();
        cards.and_then(DealSize::new).ok_or_else(|| self.bad_value(CARDS))
    }

    /// Returns the cells of the value columns as puz would have written them, for a deal of this `size`.
    pub(super) fn values(&self, size: DealSize) -> Result<Vec<String>, RowError> {
        if self.header.columns.is_plain() {
            return self.plain_values(size);
        }
        let columns = (FIRST_VALUE..).zip(&self.header.measure_kinds);
        columns.map(|(column, &kind)| self.value(column, kind)).collect()
    }

    /// Returns `solvable`, `positions`, `moves` and, if the survey is verified, `reachable`.
    ///
    /// A cell that should be empty is not read, because R fills such cells with `NA`.
    fn plain_values(&self, size: DealSize) -> Result<Vec<String>, RowError> {
        let solvable = self.cell(SOLVABLE)?.to_ascii_lowercase();
        if !matches!(solvable.as_str(), "yes" | "no" | UNKNOWN) {
            return Err(self.bad_value(SOLVABLE));
        }
        let is_won = solvable == "yes";
        let is_lost = solvable == "no";

        // A deal of one card is won without a move.
        let moves = if is_won && size.get() > 1 { self.cell(MOVES).unwrap_or_default() } else { "" };
        if is_won && !self.could_be_whole_win(moves, size) {
            return Err(RowError::NotAWin);
        }

        // No summary uses `positions`, so a damaged cell is left empty and does not spoil the row.
        let positions = self.value(POSITIONS, ColumnKind::Numeric).unwrap_or_default();

        let mut values = vec![solvable, positions, escape_cell(moves)];
        if self.header.columns.is_verified {
            values.push(if is_lost { self.value(REACHABLE, ColumnKind::Numeric)? } else { String::new() });
        }
        Ok(values)
    }

    /// Returns whether `moves` has as many moves as a win takes, which catches a row that was cut short.
    ///
    /// Under the classic rules each move removes one pile, so a win of 4 cards has 3 moves, and `b1 b1 b`
    /// has only 2. Nothing can be said if the column was deleted, or if other rules or a script may have
    /// changed the number of moves.
    fn could_be_whole_win(&self, moves: &str, size: DealSize) -> bool {
        let Header { columns, positions, .. } = self.header;
        if positions[MOVES].is_none() || columns.has_rules || columns.source.is_some() {
            return true;
        }
        moves.split_whitespace().filter(|word| word.len() > 1).count() == size.get() - 1
    }

    /// Returns the cell of `rules`, `files` or `source`, or `None` if the survey has no such column.
    pub(super) fn optional_cell(&self, name: &str) -> Result<Option<&'a str>, RowError> {
        // These columns come last, after any measure of the same name.
        let column = self.names.iter().rposition(|known| *known == name);
        column.map(|column| self.cell(column)).transpose()
    }

    /// Returns the cells beyond as many as the survey has columns. In a file that is laid out as puz writes
    /// it, they are the ones that people have added.
    pub(super) fn notes(&self) -> Vec<String> {
        self.cells.iter().skip(self.names.len()).cloned().collect()
    }

    /// Returns a column's cell untrimmed, or `None` if the header or this record lacks it.
    fn raw_cell(&self, column: usize, shift: usize) -> Option<&'a str> {
        let position = self.header.positions[column]?;
        self.cells.get(position + shift).map(String::as_str)
    }

    /// Returns a column's cell without the spaces and quotes around it.
    fn cell(&self, column: usize) -> Result<&'a str, RowError> {
        let cell = self.raw_cell(column, self.shift);
        cell.map(unquoted).ok_or_else(|| RowError::MissingCell(self.names[column].to_owned()))
    }

    fn number(&self, column: usize) -> Result<u64, RowError> {
        parse_whole_number(self.cell(column)?, self.delimiter).map_err(|error| self.bad_number(column, error))
    }

    /// Returns the cell of a value column, as puz would have written it.
    fn value(&self, column: usize, kind: ColumnKind) -> Result<String, RowError> {
        // Spaces and quotes are part of a text that puz has written, unless every cell has been padded.
        let cell = match self.raw_cell(column, self.shift) {
            Some(raw) if kind == ColumnKind::Text && !self.is_padded() => raw,
            _ => self.cell(column)?,
        };
        normalise_cell(cell, kind, self.delimiter).map_err(|error| self.bad_number(column, error))
    }

    /// Returns whether a space follows the first delimiter, as in `7, 52, yes`.
    fn is_padded(&self) -> bool {
        self.cells.get(1).is_some_and(|cell| cell.starts_with(' '))
    }

    /// Returns the error for a cell that its column cannot hold.
    pub(super) fn bad_value(&self, column: usize) -> RowError {
        RowError::BadValue { column: self.names[column].to_owned(), cell: self.excerpt(column) }
    }

    /// Returns the error for a cell that could not be read as a number.
    fn bad_number(&self, column: usize, error: NumberCellError) -> RowError {
        match error {
            NumberCellError::Ambiguous => RowError::AmbiguousNumber(self.excerpt(column)),
            NumberCellError::Invalid => self.bad_value(column),
        }
    }

    fn excerpt(&self, column: usize) -> Excerpt {
        Excerpt::new(self.cell(column).unwrap_or_default())
    }
}
