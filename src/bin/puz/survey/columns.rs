//! The columns of a survey file, and its rows.

use std::iter::once;

use puz::accordion::{DealSize, Rules};
use puz::text::{is_unsafe, spelled_out};

use super::cells::guarded;
use crate::system::csv_records;

pub(super) const UNKNOWN: &str = "unknown";

/// What a survey measures. Two files can be joined only if they have no [`SurveyColumns::difference`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SurveyColumns {
    /// `None` for the plain survey, whose columns are `solvable`, `positions` and `moves`.
    pub(super) measures: Option<Vec<String>>,
    /// Whether the plain survey also has `reachable`.
    pub(super) is_verified: bool,
    pub(super) has_rules: bool,
    pub(super) has_files: bool,
    /// What every row says under `source`, if it has that column.
    pub(super) source: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct SurveyRow {
    pub(super) deal: u32,
    pub(super) size: DealSize,
    pub(super) rules: Rules,
    /// One for each of [`SurveyColumns::value_columns`].
    pub(super) values: Vec<String>,
    pub(super) files: String,
    /// What people have added in columns of their own.
    pub(super) notes: Vec<String>,
}

impl SurveyColumns {
    pub(super) fn value_columns(&self) -> Vec<&str> {
        match &self.measures {
            Some(measures) => measures.iter().map(String::as_str).collect(),
            None => ["solvable", "positions", "moves"]
                .into_iter()
                .chain(self.is_verified.then_some("reachable"))
                .collect(),
        }
    }

    /// The values that are summed up, which come first.
    pub(super) fn measures(&self) -> Vec<&str> {
        self.measures.as_ref().map_or(vec!["solvable"], |_| self.value_columns())
    }

    /// `source` is last, as it shows that a row is whole.
    pub(super) fn columns(&self) -> Vec<&str> {
        let others =
            [(self.has_rules, "rules"), (self.has_files, "files"), (self.source.is_some(), "source")];
        let others = others.into_iter().filter_map(|(has, name)| has.then_some(name));
        ["deal", "cards"].into_iter().chain(self.value_columns()).chain(others).collect()
    }

    /// How it differs from another, as what it has and what the other has.
    pub(super) fn difference(&self, other: &SurveyColumns) -> Option<[String; 2]> {
        let both = |describe: fn(&SurveyColumns) -> String| {
            Some([describe(self), describe(other)]).filter(|[one, other]| one != other)
        };
        let measures =
            |layout: &SurveyColumns| format!("the measures `{}`", layout.value_columns().join(", "));
        let source = |layout: &SurveyColumns| {
            layout.source.as_ref().map_or("no source".to_owned(), |source| format!("the source {source}"))
        };
        (self != other).then(|| both(measures).or_else(|| both(source)))?
    }

    pub(super) fn headings(&self) -> Vec<String> {
        self.columns().into_iter().map(|name| spelled_out(name, is_unsafe).into_owned()).collect()
    }

    pub(super) fn header(&self) -> Vec<u8> {
        csv_records(once(self.headings()))
    }

    pub(super) fn cells(&self, row: &SurveyRow) -> Vec<String> {
        let mut cells = vec![row.deal.to_string(), row.size.get().to_string()];
        cells.extend(row.values.iter().cloned());
        cells.extend(self.has_rules.then(|| row.rules.to_string()));
        cells.extend(
            self.has_files.then_some(&row.files).into_iter().chain(&self.source).map(|cell| guarded(cell)),
        );
        cells.extend(row.notes.iter().cloned());
        cells
    }

    pub(super) fn lines(&self, rows: &[SurveyRow]) -> Vec<u8> {
        csv_records(rows.iter().map(|row| self.cells(row)))
    }
}

/// The place of these rules among the known ones, which they join at the end if they are new.
pub(super) fn enrol(known: &mut Vec<Rules>, rules: Rules) -> usize {
    known.iter().position(|&other| other == rules).unwrap_or_else(|| {
        known.push(rules);
        known.len() - 1
    })
}

impl SurveyRow {
    /// Takes the values of a second try, but for any that only the first decided.
    pub(super) fn take_decided(&mut self, again: Vec<String>) {
        for (value, new) in
            self.values.iter_mut().zip(again).filter(|(old, new)| new != UNKNOWN || old.is_empty())
        {
            *value = new;
        }
    }

    pub(super) fn is_undecided(&self) -> bool {
        // Files of earlier releases may have `unknown` as one item of a list.
        self.values.iter().any(|value| value.split(' ').any(|item| item == UNKNOWN))
    }
}
