//! Sums up a statement that fails again and again in a loop.

use std::collections::HashMap;

use crate::interpreter::Outcome;
use crate::lang::Location;
use crate::text::plural;

/// How often one statement's failure is shown in full.
const SHOWN_IN_FULL: u64 = 3;
/// How many of the others are named by their loop's values, besides the last.
const NAMED: u64 = 8;

#[derive(Default)]
pub struct RepeatedFailures(HashMap<Location, Run>);

struct Run {
    order: usize,
    count: u64,
    values: Vec<String>,
}

impl RepeatedFailures {
    /// Counts an outcome's failure, and says whether to show it in full.
    pub fn admits(&mut self, outcome: &Outcome<'_>) -> bool {
        let Some(error) = outcome.error() else { return false };
        let Some(location) = error.location.as_ref().filter(|_| outcome.may_repeat()) else { return true };
        let order = self.0.len();
        let run = self.0.entry(location.clone()).or_insert(Run { order, count: 0, values: Vec::new() });
        run.count += 1;
        if run.count > SHOWN_IN_FULL {
            run.values.truncate(NAMED as usize);
            run.values.extend(error.values.clone());
        }
        run.count <= SHOWN_IN_FULL
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A line for each statement whose failures were held back since the last call.
    pub fn take_summaries(&mut self) -> Vec<String> {
        let mut runs: Vec<_> = self.0.drain().filter(|(_, run)| run.count > SHOWN_IN_FULL).collect();
        runs.sort_by_key(|(_, run)| run.order);
        let summary = |(location, mut run): (Location, Run)| {
            if run.count > SHOWN_IN_FULL + NAMED + 1 && run.values.len() > NAMED as usize {
                run.values.insert(NAMED as usize, "...".to_owned());
            }
            let more = plural(run.count - SHOWN_IN_FULL, "more time");
            let with = if run.values.is_empty() { "" } else { ": with " };
            format!("{location} failed {more}, {} in all{with}{}", run.count, run.values.join("; "))
        };
        runs.into_iter().map(summary).collect()
    }
}
