//! Sums up a statement that fails again and again in a loop.

use std::collections::HashMap;

use crate::interpreter::Outcome;
use crate::lang::Location;
use crate::text::plural;

/// The number of times that one statement's failure is shown in full.
const MAX_SHOWN_IN_FULL: u64 = 3;
/// The number of further failures whose variables a summary lists, besides those of the last.
const MAX_NAMED: u64 = 8;

/// A filter that lets through the first few failures of each statement in a loop or a procedure, and sums
/// up the rest.
#[derive(Default)]
pub struct RepeatedFailures(HashMap<Location, FailureTally>);

/// The failures of one statement.
struct FailureTally {
    /// The number of other statements that had failed before this one first did.
    order: usize,
    count: u64,
    /// The variables' values, such as `n = 4`, at the first failures that were held back and at the
    /// latest.
    values: Vec<String>,
}

impl RepeatedFailures {
    /// Counts an outcome's failure, and returns whether to show it in full. Call this once for each
    /// failure.
    pub fn should_show(&mut self, outcome: &Outcome<'_>) -> bool {
        let Some(error) = outcome.error() else { return false };
        let Some(location) = error.location.as_ref().filter(|_| outcome.may_repeat()) else { return true };
        let order = self.0.len();
        let tally =
            self.0.entry(location.clone()).or_insert(FailureTally { order, count: 0, values: Vec::new() });
        tally.count += 1;
        if tally.count > MAX_SHOWN_IN_FULL {
            tally.values.truncate(MAX_NAMED as usize);
            tally.values.extend(error.values.clone());
        }
        tally.count <= MAX_SHOWN_IN_FULL
    }

    /// Returns whether no failure has been counted since the summaries were last taken.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns a line for each statement whose failures were held back, and starts counting afresh.
    pub fn take_summaries(&mut self) -> Vec<String> {
        let mut tallies: Vec<_> =
            self.0.drain().filter(|(_, tally)| tally.count > MAX_SHOWN_IN_FULL).collect();
        tallies.sort_by_key(|(_, tally)| tally.order);
        let summary = |(location, mut tally): (Location, FailureTally)| {
            if tally.count > MAX_SHOWN_IN_FULL + MAX_NAMED + 1 && tally.values.len() > MAX_NAMED as usize {
                tally.values.insert(MAX_NAMED as usize, "...".to_owned());
            }
            let more = plural(tally.count - MAX_SHOWN_IN_FULL, "more time");
            let with = if tally.values.is_empty() { "" } else { ": with " };
            format!("{location} failed {more}, {} in all{with}{}", tally.count, tally.values.join("; "))
        };
        tallies.into_iter().map(summary).collect()
    }
}
