//! Which deals a survey takes, in what order, and what it asks of each.
//!
//! A plan numbers its rows from 0: by rules, then by size, then by deal. For
//! `puz survey 1..2 --cards 5..6` that gives:
//!
//! ```text
//! row index  0  1  2  3
//! cards      5  5  6  6
//! deal       1  2  1  2
//! ```
//!
//! With a second `--rules`, rows 4 to 7 repeat these under those rules. A row's index is all that a thread
//! needs in order to make the row, and a file's row count is all that `--resume` needs in order to go on.

use std::path::Path;

use puz::accordion::Rules;
use puz::interpreter::Settings;
use puz::lang::Script;

use super::columns::{SurveyColumns, SurveyRow, intern_rules};
use super::deals::Deals;
use super::error::RowError;
use super::measure::SurveyMeasure;
use super::source::SourceDigest;

/// Everything that decides a survey's rows.
pub(super) struct Plan {
    pub(super) deals: Deals,
    /// The sets of rules that every deal is taken under, without repeats. There is at least one.
    pub(super) rules: Vec<Rules>,
    /// The script that runs on each deal before the deal is measured.
    pub(super) script: Option<Script>,
    /// The values to take from each deal. If there are none, each deal is searched for a win.
    pub(super) measures: Vec<SurveyMeasure>,
    pub(super) settings: Settings,
    pub(super) columns: SurveyColumns,
}

impl Plan {
    /// Creates a plan. If `given_rules` is empty, the default rules apply and there is no `rules` column.
    pub(super) fn new(
        deals: Deals,
        given_rules: &[Rules],
        script: Option<Script>,
        measures: Vec<SurveyMeasure>,
        is_verified: bool,
        settings: Settings,
    ) -> Plan {
        let source = SourceDigest::new(&deals, script.as_ref(), &measures, &settings);
        let measure_names: Vec<String> = measures.iter().map(|measure| measure.name().to_owned()).collect();
        let columns = SurveyColumns {
            measures: (!measure_names.is_empty()).then_some(measure_names),
            is_verified,
            has_rules: !given_rules.is_empty(),
            has_files: source.has_computed_file_names,
            source: source.cell,
        };

        let mut rules = vec![given_rules.first().copied().unwrap_or_default()];
        for &given in given_rules {
            intern_rules(&mut rules, given);
        }
        Plan { deals, rules, script, measures, settings, columns }
    }

    /// Returns the rules of a row, and the index of its deal in [`Plan::deals`].
    pub(super) fn rules_and_deal_index(&self, row_index: u64) -> (Rules, u64) {
        let deal_count = self.deals.count();
        (self.rules[(row_index / deal_count) as usize], row_index % deal_count)
    }

    /// Returns the folder of the script, which the names in the `files` column are relative to. The path is
    /// empty if there is no script file.
    pub(super) fn script_folder(&self) -> &Path {
        let script_path = self.script.as_ref().and_then(|script| script.origin().path.as_deref());
        script_path.and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(super) fn row_count(&self) -> u64 {
        self.deals.count() * self.rules.len() as u64
    }

    /// Checks that `row`, which was read from a file with these `columns`, is the one that this plan has at
    /// `row_index`. The row's values are taken on trust.
    pub(super) fn check_row(
        &self,
        row_index: u64,
        row: &SurveyRow,
        columns: &SurveyColumns,
    ) -> Result<(), RowError> {
        if let Some(mismatch) = columns.mismatch(&self.columns) {
            return Err(RowError::OtherSurvey(mismatch));
        }
        if row_index >= self.row_count() {
            return Err(RowError::PastTheEnd(row.deal));
        }

        let (rules, deal_index) = self.rules_and_deal_index(row_index);
        let expected = self.deals.id(deal_index);
        if row.rules != rules {
            Err(RowError::other_rules(row.rules, rules))
        } else if row.size != expected.size {
            Err(RowError::OtherSize { found: row.size.get(), expected: expected.size.get() })
        } else if row.deal != expected.number {
            Err(RowError::OtherDeal { found: row.deal, expected: expected.number })
        } else {
            Ok(())
        }
    }
}
