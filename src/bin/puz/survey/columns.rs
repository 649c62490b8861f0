//! The columns of a survey file, and its rows.
//!
//! A survey file is CSV, with one row for each deal at each size under each set of rules. A *plain* survey,
//! which is one without `--measure`, asks whether each deal can be won:
//!
//! ```text
//! deal,cards,solvable,positions,moves
//! 44,3,no,0,
//! 45,3,yes,3,c1 b1
//! ```
//!
//! The columns come in this order:
//!
//! | column       | present                   | holds                                                       |
//! |--------------|---------------------------|-------------------------------------------------------------|
//! | `deal`       | always                    | the deal's number, or its line in the `--deals` file        |
//! | `cards`      | always                    | how many cards were dealt                                   |
//! | `solvable`   | in a plain survey         | `yes`, `no`, or `unknown` if the search met its limits      |
//! | `positions`  | in a plain survey         | how many positions the search visited                       |
//! | `moves`      | in a plain survey         | the winning moves, if there are any                         |
//! | `reachable`  | with `--verify`           | for a loss, how many positions a second, plain search found |
//! | each measure | with `--measure`          | the measure's value                                         |
//! | `rules`      | with `--rules`            | the rules that the deal was played by                       |
//! | `files`      | if a file name may vary   | a digest of each file that the script read for this row     |
//! | `source`     | if more decides the row   | a digest of the other inputs, such as the script and seed   |
//!
//! The columns between `cards` and `rules` are the *value columns*. The [`source`](super::source) module
//! explains the last two. People may add columns of their own on the right, which resuming preserves.

use std::iter::once;

use puz::accordion::{DealSize, Rules};
use puz::text::{escape_chars, is_unsafe_char};

use super::cells::escape_cell;
use crate::system::encode_csv;

/// The cell for a value that could not be decided within the search's limits.
pub(super) const UNKNOWN: &str = "unknown";

/// The index of `solvable` in the [`SurveyRow::values`] of a plain survey.
const SOLVABLE_VALUE: usize = 0;

/// The index of `moves` in the [`SurveyRow::values`] of a plain survey.
pub(super) const MOVES_VALUE: usize = 2;

/// The columns that a survey has, and the source that its rows share.
///
/// Rows belong to the same survey only if their columns have no [`SurveyColumns::mismatch`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SurveyColumns {
    /// The names of the `--measure` columns, or `None` for a plain survey.
    pub(super) measures: Option<Vec<String>>,
    /// Whether a plain survey also has the column `reachable`.
    pub(super) is_verified: bool,
    pub(super) has_rules: bool,
    pub(super) has_files: bool,
    /// The digest that every row has under `source`, or `None` if there is no such column.
    pub(super) source: Option<String>,
}

/// The results for one deal, at one size and under one set of rules.
#[derive(Clone, Debug)]
pub(super) struct SurveyRow {
    /// The deal's number, or its line in the `--deals` file.
    pub(super) deal: u32,
    pub(super) size: DealSize,
    pub(super) rules: Rules,
    /// One cell for each of [`SurveyColumns::value_columns`], already escaped for the file.
    pub(super) values: Vec<String>,
    /// The `files` cell, which is written only if the survey has that column.
    pub(super) files: String,
    /// The cells that people have added in columns of their own.
    pub(super) notes: Vec<String>,
}

/// A difference between two surveys, as two phrases for a message, such as `no source` and
/// `the source s0123456789ab`.
#[derive(Debug)]
pub(super) struct Mismatch {
    pub(super) found: String,
    pub(super) expected: String,
}

impl SurveyColumns {
    /// Returns whether the survey only asks if each deal can be won, as it does without `--measure`.
    pub(super) fn is_plain(&self) -> bool {
        self.measures.is_none()
    }

    /// Returns the names of the columns that hold a deal's results.
    pub(super) fn value_columns(&self) -> Vec<&str> {
        match &self.measures {
            Some(measures) => measures.iter().map(String::as_str).collect(),
            None => ["solvable", "positions", "moves"]
                .into_iter()
                .chain(self.is_verified.then_some("reachable"))
                .collect(),
        }
    }

    /// Returns the names of the value columns that the summary counts, which always come first. A plain
    /// survey counts only `solvable`.
    pub(super) fn measure_names(&self) -> Vec<&str> {
        if self.is_plain() { vec!["solvable"] } else { self.value_columns() }
    }

    /// Returns the names of all the columns, in the order in which puz writes them.
    ///
    /// `source` is last because its value is known in advance, so a row that ends with it was written whole.
    pub(super) fn names(&self) -> Vec<&str> {
        let mut names = vec!["deal", "cards"];
        names.extend(self.value_columns());
        names.extend(self.has_rules.then_some("rules"));
        names.extend(self.has_files.then_some("files"));
        names.extend(self.source.is_some().then_some("source"));
        names
    }

    /// Compares the value columns, and then the source, with those of `expected`, and returns the first
    /// difference. Merely having the column `rules` or `files` is no difference: their cells are checked
    /// row by row.
    pub(super) fn mismatch(&self, expected: &SurveyColumns) -> Option<Mismatch> {
        if self == expected {
            return None;
        }
        let compare = |describe: fn(&SurveyColumns) -> String| {
            let mismatch = Mismatch { found: describe(self), expected: describe(expected) };
            (mismatch.found != mismatch.expected).then_some(mismatch)
        };
        compare(SurveyColumns::describe_measures).or_else(|| compare(SurveyColumns::describe_source))
    }

    fn describe_measures(&self) -> String {
        format!("the measures `{}`", self.value_columns().join(", "))
    }

    fn describe_source(&self) -> String {
        match &self.source {
            Some(source) => format!("the source {source}"),
            None => "no source".to_owned(),
        }
    }

    /// Returns the cells of the header: the columns' names, with any unsafe character spelled out.
    pub(super) fn header_cells(&self) -> Vec<String> {
        self.names().into_iter().map(|name| escape_chars(name, is_unsafe_char).into_owned()).collect()
    }

    /// Returns the header as a line of CSV, with its line end.
    pub(super) fn header_csv(&self) -> Vec<u8> {
        encode_csv(once(self.header_cells()))
    }

    /// Returns a cell of `row` for each column, followed by the row's notes.
    pub(super) fn row_cells(&self, row: &SurveyRow) -> Vec<String> {
        let mut cells = vec![row.deal.to_string(), row.size.get().to_string()];
        cells.extend(row.values.iter().cloned());
        cells.extend(self.has_rules.then(|| row.rules.to_string()));
        cells.extend(self.has_files.then(|| escape_cell(&row.files)));
        cells.extend(self.source.as_deref().map(escape_cell));
        cells.extend(row.notes.iter().cloned());
        cells
    }

    /// Returns `rows` as lines of CSV, each with its line end.
    pub(super) fn rows_csv(&self, rows: &[SurveyRow]) -> Vec<u8> {
        encode_csv(rows.iter().map(|row| self.row_cells(row)))
    }
}

impl SurveyRow {
    /// Takes the values of another attempt at the same deal, without losing anything that was once decided.
    ///
    /// Measures are taken one by one. The values of a plain survey describe one search, so they are taken
    /// all together or not at all.
    pub(super) fn update_values(&mut self, new_values: Vec<String>, columns: &SurveyColumns) {
        if columns.is_plain() {
            if new_values[SOLVABLE_VALUE] != UNKNOWN || self.values[SOLVABLE_VALUE] == UNKNOWN {
                self.values = new_values;
            }
            return;
        }

        for (old, new) in self.values.iter_mut().zip(new_values) {
            if new != UNKNOWN {
                *old = new;
            }
        }
    }

    /// Returns whether any value is `unknown`, so that a larger budget might improve the row.
    pub(super) fn is_undecided(&self) -> bool {
        // Files of earlier releases may have `unknown` as one item of a list.
        self.values.iter().any(|value| value.split(' ').any(|item| item == UNKNOWN))
    }
}

/// Returns the index of `rules` in `known`, after appending them if they are new.
pub(super) fn intern_rules(known: &mut Vec<Rules>, rules: Rules) -> usize {
    if let Some(index) = known.iter().position(|&other| other == rules) {
        return index;
    }
    known.push(rules);
    known.len() - 1
}
