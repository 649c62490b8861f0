//! What a survey has found, in memory that does not grow with the number of deals.
//!
//! A [`Summary`] has a [`Sample`] for each set of rules at each size, and a sample has a [`Tally`] for each
//! measure. The `report` module turns a summary into text or JSON, and `chart` draws it.

use std::collections::{BTreeMap, BTreeSet};

use puz::accordion::{DealSize, Rules};

use super::columns::{SurveyColumns, SurveyRow, UNKNOWN, intern_rules};
use super::tally::Tally;

/// The totals of a survey's rows.
pub(super) struct Summary {
    pub(super) columns: SurveyColumns,
    /// The sets of rules, in the order in which they were first met.
    pub(super) rules: Vec<Rules>,
    /// The samples, by the index of their rules in `rules` and then by their size.
    pub(super) samples: BTreeMap<(usize, DealSize), Sample>,
    /// The number of losses that `--verify` confirmed by plain search.
    pub(super) confirmed_losses: u64,
    /// The number of losses that were too large for `--verify` to search.
    pub(super) unconfirmed_losses: u64,
}

/// The totals of the deals of one size under one set of rules.
pub(super) struct Sample {
    pub(super) deal_count: u64,
    /// The lowest deal number.
    pub(super) first_deal: u32,
    /// The highest deal number.
    pub(super) last_deal: u32,
    /// One tally for each of [`SurveyColumns::measure_names`].
    pub(super) tallies: Vec<Tally>,
}

impl Summary {
    pub(super) fn new(columns: &SurveyColumns) -> Summary {
        Summary {
            columns: columns.clone(),
            rules: Vec::new(),
            samples: BTreeMap::new(),
            confirmed_losses: 0,
            unconfirmed_losses: 0,
        }
    }

    pub(super) fn add(&mut self, row: &SurveyRow) {
        // The last value of a verified survey is `reachable`, which is empty unless the deal is lost.
        if self.columns.is_verified {
            match row.values.last().map(String::as_str) {
                None | Some("") => {}
                Some(UNKNOWN) => self.unconfirmed_losses += 1,
                Some(_) => self.confirmed_losses += 1,
            }
        }

        let rules_index = intern_rules(&mut self.rules, row.rules);
        let sample = self.samples.entry((rules_index, row.size)).or_insert_with(|| Sample {
            deal_count: 0,
            first_deal: row.deal,
            last_deal: row.deal,
            tallies: self.columns.measure_names().into_iter().map(Tally::new).collect(),
        });

        sample.deal_count += 1;
        sample.first_deal = sample.first_deal.min(row.deal);
        sample.last_deal = sample.last_deal.max(row.deal);
        for (tally, value) in sample.tallies.iter_mut().zip(&row.values) {
            tally.add(value);
        }
    }

    /// Returns how many rows have been added.
    pub(super) fn row_count(&self) -> u64 {
        self.samples.values().map(|sample| sample.deal_count).sum()
    }

    /// Returns the sizes that occur under any rules.
    pub(super) fn sizes(&self) -> BTreeSet<DealSize> {
        self.samples.keys().map(|&(_, size)| size).collect()
    }

    /// Returns a note on how the figures treat `unknown` values, if there are any such values.
    pub(super) fn caveat(&self) -> Option<&'static str> {
        let mut tallies = self.samples.values().flat_map(|sample| &sample.tallies);
        if !tallies.any(|tally| tally.count(UNKNOWN) > 0) {
            return None;
        }
        Some(if self.columns.is_plain() {
            "the interval's lower end takes unknown deals as lost, and its upper end as won; a larger \
             --budget may decide them"
        } else {
            "unknown values are left out of means; a larger --budget may decide them"
        })
    }
}
