//! Reads a survey file row by row, even after a spreadsheet, pandas or R has saved it, or `cat` has joined
//! several.
//!
//! The reader splits the input into CSV records. Each is either a [`Header`], which governs the records that
//! follow it, or a [`Record`] that becomes a row.

use std::io::{self, Read};
use std::path::Path;

use puz::accordion::Rules;
use puz::formats::csv::{MAX_LEADING_LINES, RecordReader, find_header};
use puz::lang::parse_rules;
use puz::text::LineReader;

use super::columns::{SurveyColumns, SurveyRow};
use super::error::{RowError, SurveyError};
use super::header::Header;
use super::record::{FIRST_VALUE, Record};

/// The characters that show where `cat` has joined two files: a byte order mark, and DOS's mark for the end
/// of a file.
const FILE_BOUNDARIES: [char; 2] = ['\u{FEFF}', '\u{1A}'];

/// A reader of one survey file, which holds only a row at a time in memory.
pub(super) struct SurveyReader<'a, R> {
    /// The file's path, for errors.
    path: &'a Path,
    lines: LineReader<R>,
    /// The part of the latest line that belongs to the next of several joined files.
    rest_of_line: Option<String>,
    records: RecordReader,
    delimiter: u8,
    /// The latest header, with the `source` of the latest row under it.
    header: Header,
    /// The latest row's rules, which are kept so that a run of equal cells is parsed only once.
    rules: Rules,
    /// The cell that `rules` was parsed from, which is empty if there was none.
    rules_cell: String,
}

impl<'a, R: Read> SurveyReader<'a, R> {
    /// Reads up to the header, which may come after a few lines of titles, and which sets the delimiter.
    pub(super) fn new(path: &'a Path, input: R) -> Result<Self, SurveyError> {
        let mut lines = LineReader::new(input);
        let unreadable = SurveyError::unreadable(path);
        let recognise = |cells: Vec<String>, delimiter: char| Some((Header::parse(&cells)?, delimiter));

        while lines.line_number() as usize <= MAX_LEADING_LINES
            && let Some(line) = lines.next_line().map_err(|error| unreadable(io::Error::other(error)))?
        {
            if let Some((header, delimiter)) = find_header(&line, recognise) {
                return Ok(SurveyReader {
                    path,
                    lines,
                    rest_of_line: None,
                    records: RecordReader::new(delimiter),
                    delimiter: delimiter as u8,
                    header,
                    rules: Rules::default(),
                    rules_cell: String::new(),
                });
            }
        }
        Err(SurveyError::Row { path: path.to_owned(), line: 1, error: RowError::NoHeader.into() })
    }

    /// Returns the cells of the latest header, as the file has them.
    pub(super) fn header_cells(&self) -> &[String] {
        &self.header.cells
    }

    /// Returns the columns of the latest row. Their `source` is empty until a row has been read.
    pub(super) fn columns(&self) -> &SurveyColumns {
        &self.header.columns
    }

    /// Returns the number of the line on which the latest row ended.
    pub(super) fn line_number(&self) -> u64 {
        self.lines.line_number().into()
    }

    /// Adds the file's path and the latest row's line to `error`.
    pub(super) fn locate(&self, error: RowError) -> SurveyError {
        SurveyError::Row { path: self.path.to_owned(), line: self.line_number(), error: error.into() }
    }

    /// Returns whether the latest row had no line end, as happens when a survey is killed while it writes.
    pub(super) fn lacked_line_end(&self) -> bool {
        self.lines.is_at_eof()
    }

    /// Returns the next row, or `None` at the end of the file. Blank rows are skipped, and a further header
    /// replaces the current one.
    pub(super) fn next_row(&mut self) -> Result<Option<SurveyRow>, SurveyError> {
        while let Some(cells) = self.next_record().map_err(SurveyError::unreadable(self.path))? {
            match Header::parse(&cells) {
                Some(header) => self.header = header,
                None => return self.parse_row(&cells).map(Some).map_err(|error| self.locate(error)),
            }
        }
        Ok(None)
    }

    /// Returns the cells of the next record that is not blank. A record may span several lines.
    fn next_record(&mut self) -> io::Result<Option<Vec<String>>> {
        loop {
            let line = match self.rest_of_line.take() {
                Some(rest) => rest,
                None if let Some(line) = self.lines.next_line().map_err(io::Error::other)? => line,
                None => return Ok(self.records.finish()),
            };

            // The first of two joined files may lack its last line end, so a boundary counts as one.
            let line = match line.split_once(FILE_BOUNDARIES) {
                Some((start, rest)) => {
                    self.rest_of_line = Some(rest.to_owned());
                    start
                }
                None => &line,
            };

            if let Some(cells) = self.records.read_line(line).map_err(io::Error::other)? {
                return Ok(Some(cells));
            }
        }
    }

    /// Turns a record into a row. The row's `source` goes into [`SurveyReader::columns`], so that a caller
    /// who compares the columns checks that too.
    fn parse_row(&mut self, cells: &[String]) -> Result<SurveyRow, RowError> {
        let record = Record::new(cells, &self.header, self.delimiter);
        let deal = record.deal()?;
        let size = record.size()?;
        let values = record.values(size)?;
        let rules_cell = record.optional_cell("rules")?.unwrap_or_default();
        let files = record.optional_cell("files")?.unwrap_or_default().to_owned();
        let source = record.optional_cell("source")?.map(str::to_owned);
        let notes = record.notes();

        // An empty cell under `rules` is always parsed, so that it is not mistaken for having no such column.
        let has_rules = self.header.columns.has_rules;
        if rules_cell != self.rules_cell || (has_rules && rules_cell.is_empty()) {
            let rules_column = FIRST_VALUE + values.len();
            self.rules = if has_rules {
                parse_rules(rules_cell).map_err(|_| record.bad_value(rules_column))?
            } else {
                Rules::CLASSIC
            };
            self.rules_cell = rules_cell.to_owned();
        }

        self.header.columns.source = source;
        Ok(SurveyRow { deal, size, rules: self.rules, values, files, notes })
    }
}
