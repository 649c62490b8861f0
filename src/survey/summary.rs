//! What a survey has found, for each size of deal.

use std::collections::BTreeMap;

use super::layout::{Layout, Row};
use crate::accordion::DealSize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

pub(crate) struct Summary {
    pub(crate) measures: Vec<String>,
    pub(crate) sizes: BTreeMap<DealSize, Sample>,
}

/// The deals of one size.
pub(crate) struct Sample {
    pub(crate) deals: u64,
    pub(crate) first: u32,
    pub(crate) last: u32,
    /// For each measure, how often each value came.
    pub(crate) counts: Vec<BTreeMap<String, u64>>,
}

impl Summary {
    pub(super) fn new(layout: &Layout) -> Summary {
        Summary {
            measures: layout.measures().into_iter().map(str::to_owned).collect(),
            sizes: BTreeMap::new(),
        }
    }

    pub(super) fn add_row(&mut self, row: &Row) {
        self.add(row.size, row.deal, &row.values);
    }

    pub(super) fn add(&mut self, size: DealSize, deal: u32, values: &[String]) {
        let new = || Sample {
            deals: 0,
            first: deal,
            last: deal,
            counts: vec![BTreeMap::new(); self.measures.len()],
        };
        let sample = self.sizes.entry(size).or_insert_with(new);
        (sample.deals, sample.first, sample.last) =
            (sample.deals + 1, sample.first.min(deal), sample.last.max(deal));
        for (counts, value) in sample.counts.iter_mut().zip(values) {
            *counts.entry(value.clone()).or_default() += 1;
        }
    }

    pub(crate) fn deals(&self) -> u64 {
        self.sizes.values().map(|sample| sample.deals).sum()
    }
}

/// The 95% interval of a rate.
pub(crate) fn wilson(successes: u64, trials: u64) -> (f64, f64) {
    let (won, all) = (successes as f64, trials as f64);
    let middle = (won + Z * Z / 2.0) / (all + Z * Z);
    let reach = Z / (all + Z * Z) * (won * (all - won) / all + Z * Z / 4.0).sqrt();
    ((middle - reach).max(0.0), (middle + reach).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::{Z, wilson};

    /// The interval's ends are, by its definition, the rates that lie `Z` deviations from the count.
    #[test]
    fn the_ends_of_the_interval_are_z_deviations_away() {
        for (won, all) in [(1, 10), (458, 1000), (999, 1000)] {
            let (low, high) = wilson(won, all);
            let deviations =
                |rate: f64| (won as f64 - rate * all as f64) / (all as f64 * rate * (1.0 - rate)).sqrt();
            assert!((deviations(low) - Z).abs() < 1e-9 && (deviations(high) + Z).abs() < 1e-9);
        }
    }
}
