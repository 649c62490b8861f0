//! `puz survey --merge`: sums up several survey files, counting each deal once.
//!
//! There are two passes. [`Merger::read`] checks that every row is of the same survey, and gives the rows to
//! a [`Sorter`]. [`Merger::summarise`] takes them back in order, so that the rows of one deal are adjacent
//! and can be combined:
//!
//! ```text
//! a.csv    b.csv    merged
//! yes      yes      yes, counted once and reported as an overlap
//! unknown  no       no, as a decided value wins
//! yes      no       an error, as one of the files is wrong
//! ```
//!
//! Rows are of the same survey if they have the same value columns and `source`, and agree on the digests in
//! `files`. Each file must also share a set of rules with the files before it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use puz::accordion::{DealSize, Rules};
use serde::{Deserialize, Serialize};

use super::columns::{MOVES_VALUE, SurveyColumns, SurveyRow, UNKNOWN, intern_rules};
use super::coverage::Coverage;
use super::error::{RowError, SurveyError};
use super::reader::SurveyReader;
use super::sorter::Sorter;
use super::source::FileDigests;
use super::summary::Summary;

/// The values that cannot be the beginning of a longer one, so that a row which ends with one is whole.
const COMPLETE_WORDS: [&str; 6] = ["yes", "no", UNKNOWN, "solved", "stuck", "playing"];

/// A row as the [`Sorter`] holds it. Rows of one deal sort by where they came from.
///
/// This and its parts are tuples so that the temporary file does not repeat field names for every row.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredRow(
    RowKey,
    RowOrigin,
    /// The row's values.
    Vec<String>,
    /// The row's `files` cell.
    String,
);

impl StoredRow {
    fn key(&self) -> RowKey {
        self.0
    }
}

/// The cells that identify a row, in the order by which rows are sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct RowKey(
    /// The index of the row's rules in [`Merger::rules`].
    usize,
    /// The number of cards.
    usize,
    /// The deal's number.
    u32,
);

/// The place that a row was read from.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct RowOrigin(
    /// The index of the file in [`Merger::paths`].
    usize,
    /// The line number.
    u64,
);

/// Whether a merge keeps the winning moves. They are most of a plain survey's file, and only a merged file
/// needs them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    Keep,
    Discard,
}

/// The rows of several files, which have all been checked to be of one survey.
pub(super) struct Merger<'a> {
    paths: &'a [PathBuf],
    /// The columns of the first row, which all others must match. They have `rules` if any row does.
    columns: Option<SurveyColumns>,
    /// The sets of rules, in the order in which they were first met.
    rules: Vec<Rules>,
    file_digests: FileDigests,
    sorter: Sorter<StoredRow>,
    /// An error for each file whose last row was cut short. Such a row is left out, with a warning.
    pub(super) torn_rows: Vec<SurveyError>,
}

impl<'a> Merger<'a> {
    /// Reads and checks every row of the files at `paths`.
    pub(super) fn read(paths: &'a [PathBuf], moves: Moves) -> Result<Merger<'a>, SurveyError> {
        let mut merger = Merger {
            paths,
            columns: None,
            rules: Vec::new(),
            file_digests: FileDigests::default(),
            sorter: Sorter::new().map_err(temp_file_error)?,
            torn_rows: Vec::new(),
        };
        for file_index in 0..paths.len() {
            merger.read_file(file_index, moves)?;
        }
        Ok(merger)
    }

    fn read_file(&mut self, file_index: usize, moves: Moves) -> Result<(), SurveyError> {
        let path = &self.paths[file_index];
        let mut input = BufReader::new(File::open(path).map_err(SurveyError::unreadable(path))?);
        let head = input.fill_buf().map_err(SurveyError::unreadable(path))?.to_vec();
        let mut reader = SurveyReader::new(path, input)?;
        let is_written_by_puz = head.starts_with(&reader.columns().header_csv());

        // A survey of several rules may be split anywhere, so a file may bring in new rules. But one that
        // has only new rules is taken for another survey, and the error then points at its first row.
        let earlier_rules_count = self.rules.len();
        let mut shares_rules = earlier_rules_count == 0;
        let mut other_rules_error = None;

        loop {
            let mut row = match self.next_checked_row(&mut reader, is_written_by_puz) {
                Ok(Some(row)) => row,
                Ok(None) => break,
                Err(error @ SurveyError::Row { .. }) if reader.lacked_line_end() => {
                    self.torn_rows.push(error);
                    break;
                }
                Err(error) => return Err(error),
            };

            let rules_index = intern_rules(&mut self.rules, row.rules);
            shares_rules |= rules_index < earlier_rules_count;
            if other_rules_error.is_none() {
                other_rules_error = Some(reader.locate(RowError::other_rules(row.rules, self.rules[0])));
            }

            if reader.columns().is_plain() && moves == Moves::Discard {
                row.values[MOVES_VALUE].clear();
            }
            let key = RowKey(rules_index, row.size.get(), row.deal);
            let origin = RowOrigin(file_index, reader.line_number());
            self.sorter.add(StoredRow(key, origin, row.values, row.files)).map_err(temp_file_error)?;
        }

        match other_rules_error {
            Some(error) if !shares_rules => Err(error),
            _ => Ok(()),
        }
    }

    /// Reads a row, and checks that it is whole and is of the same survey as the rows before it.
    ///
    /// puz ends every line, so a missing line end suggests a kill if the file `is_written_by_puz`. Other
    /// programs may leave the last line end out.
    fn next_checked_row(
        &mut self,
        reader: &mut SurveyReader<'_, impl Read>,
        is_written_by_puz: bool,
    ) -> Result<Option<SurveyRow>, SurveyError> {
        let Some(row) = reader.next_row()? else { return Ok(None) };
        if is_written_by_puz && reader.lacked_line_end() && !self.is_last_cell_safe(&row, reader.columns()) {
            return Err(reader.locate(RowError::NoLineEnd));
        }
        self.check_same_survey(&row, reader.columns()).map_err(|error| reader.locate(error))?;
        Ok(Some(row))
    }

    /// Returns whether the last cell of a row with no line end is known to be whole, or would fail another
    /// check if it were not. A number is not safe: `12` may be the start of `123`.
    fn is_last_cell_safe(&self, row: &SurveyRow, columns: &SurveyColumns) -> bool {
        if columns.source.is_some() {
            // Part of a digest will not match an earlier row's, provided that there is an earlier row.
            self.columns.is_some()
        } else if columns.has_rules {
            self.rules.contains(&row.rules)
        } else if columns.is_plain() && !columns.is_verified {
            // The last cell is `moves`, which the reader has counted.
            true
        } else {
            row.values.last().is_some_and(|value| COMPLETE_WORDS.contains(&value.as_str()))
        }
    }

    /// Checks that a row with these `columns` is of the same survey as the rows before it.
    fn check_same_survey(&mut self, row: &SurveyRow, columns: &SurveyColumns) -> Result<(), RowError> {
        let expected = self.columns.get_or_insert_with(|| columns.clone());
        if let Some(mismatch) = columns.mismatch(expected) {
            return Err(RowError::OtherSurvey(mismatch));
        }
        expected.has_rules |= columns.has_rules;

        // The script's files need not be on this machine, so the rows are only compared with each other.
        self.file_digests.check_cell(&row.files, |_| None)
    }

    /// Combines the rows of each deal and sums them up. They are also written to `output`, in order.
    pub(super) fn summarise(
        &mut self,
        mut output: Option<MergeWriter<'_>>,
    ) -> Result<(Summary, Coverage<'a>), SurveyError> {
        let columns = self.columns.clone().unwrap_or_default();
        let mut summary = Summary::new(&columns);
        let mut coverage = Coverage::default();
        if let Some(output) = &mut output {
            output.write_record(columns.header_cells())?;
        }

        let mut sorted = self.sorter.sorted().map_err(temp_file_error)?.peekable();
        while let Some(stored) = sorted.next() {
            let StoredRow(key, RowOrigin(file_index, _), values, files) = stored.map_err(temp_file_error)?;
            let RowKey(rules_index, cards, deal) = key;
            let size = DealSize::new(cards).unwrap_or(DealSize::FULL);
            let rules = self.rules[rules_index];
            let mut row = SurveyRow { deal, size, rules, values, files, notes: Vec::new() };
            let first_file = &self.paths[file_index];

            let is_duplicate =
                |next: &io::Result<StoredRow>| next.as_ref().is_ok_and(|next| next.key() == key);
            while let Some(Ok(duplicate)) = sorted.next_if(is_duplicate) {
                let StoredRow(_, RowOrigin(file_index, line), values, _) = duplicate;
                let later_file = &self.paths[file_index];
                combine(&mut row, values, &columns, first_file).map_err(|error| SurveyError::Row {
                    path: later_file.clone(),
                    line,
                    error: error.into(),
                })?;
                coverage.add_overlap(&row, first_file, later_file);
            }

            coverage.add(&row);
            summary.add(&row);
            if let Some(output) = &mut output {
                output.write_record(columns.row_cells(&row))?;
            }
        }

        if let Some(output) = &mut output {
            output.flush()?;
        }
        Ok((summary, coverage))
    }
}

/// Takes into `row`, which came from `first_file`, the `values` of another row of the same deal.
///
/// A decided value wins over `unknown`, and two that disagree are an error. Only the measures are compared,
/// since two correct searches may visit different positions and find different wins.
fn combine(
    row: &mut SurveyRow,
    values: Vec<String>,
    columns: &SurveyColumns,
    first_file: &Path,
) -> Result<(), RowError> {
    let measure_count = columns.measure_names().len();
    for (known, found) in row.values.iter().zip(&values).take(measure_count) {
        if known != found && known != UNKNOWN && found != UNKNOWN {
            return Err(RowError::Contradiction {
                deal: row.deal,
                found: found.clone(),
                known: known.clone(),
                file: first_file.into(),
            });
        }
    }

    if row.is_undecided() {
        row.update_values(values, columns);
    }
    Ok(())
}

/// Reports a failure of the sorter's temporary file, which has no name, as one of its folder.
fn temp_file_error(error: io::Error) -> SurveyError {
    SurveyError::WriteFile(std::env::temp_dir(), error)
}

/// The destination of the merged rows.
pub(super) struct MergeWriter<'a> {
    /// The name to give in errors.
    path: &'a Path,
    writer: csv::Writer<&'a mut dyn Write>,
}

impl<'a> MergeWriter<'a> {
    pub(super) fn new(path: &'a Path, output: &'a mut dyn Write) -> MergeWriter<'a> {
        MergeWriter { path, writer: csv::Writer::from_writer(output) }
    }

    fn write_record(&mut self, cells: Vec<String>) -> Result<(), SurveyError> {
        self.writer.write_record(cells).map_err(|error| self.write_error(error.into()))
    }

    fn flush(&mut self) -> Result<(), SurveyError> {
        self.writer.flush().map_err(|error| self.write_error(error))
    }

    fn write_error(&self, error: io::Error) -> SurveyError {
        SurveyError::WriteFile(self.path.to_owned(), error)
    }
}
