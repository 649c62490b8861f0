//! Counts of verdicts, and their summary.

use super::super::console::Console;
use crate::accordion::{DealSize, Solvable};
use crate::text::plural;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    won: u64,
    lost: u64,
    unknown: u64,
}

impl Tally {
    pub(super) fn count(&mut self, verdict: Solvable) {
        match verdict {
            Solvable::Yes => self.won += 1,
            Solvable::No => self.lost += 1,
            Solvable::Unknown => self.unknown += 1,
        }
    }

    pub(super) fn total(self) -> u64 {
        self.won + self.lost + self.unknown
    }

    /// There must be at least one deal.
    pub(super) fn print(self, first: u64, last: u64, size: DealSize, console: &mut Console) {
        let (low, high) = wilson(self.won, self.total());
        let [rate, low, high] = [self.won as f64 / self.total() as f64, low, high].map(|share| 100.0 * share);
        console.line(&format!(
            "{} of {}, from {first} to {last}",
            plural(self.total(), "deal"),
            plural(size.get(), "card")
        ));
        console.line(&format!("won      {}", self.won));
        console.line(&format!("lost     {}", self.lost));
        console.line(&format!("unknown  {}", self.unknown));
        console.line(&format!("win rate {rate:.4}% (95% Wilson interval {low:.4}% to {high:.4}%)"));
        if self.unknown > 0 {
            console.note("unknown deals count as not won; a larger --budget may decide them");
        }
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.won += other.won;
        self.lost += other.lost;
        self.unknown += other.unknown;
    }
}

fn wilson(successes: u64, trials: u64) -> (f64, f64) {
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
