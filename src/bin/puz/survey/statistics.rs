//! Rates and means, with their 95% confidence intervals.
//!
//! A survey's deals are a sample of all possible deals, so each figure comes with the range in which the true
//! one probably lies.

/// The normal quantile of a two-sided 95% interval: 95% of a normal distribution lies within this many
/// standard deviations of its mean.
const Z: f64 = 1.959_963_984_540_054;

const MIN_DECIMALS: usize = 4;
const MAX_DECIMALS: usize = 14;

/// A figure from a sample, and the ends of its 95% confidence interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Estimate {
    /// Returns the rate of `successes` among `trials`, in percent.
    ///
    /// The `undecided` trials might have gone either way. They count as failures for the value and the low
    /// end, and as successes for the high end. So 458 wins in 1,000 deals give 45.8%, from 42.7% to 48.9%,
    /// and if 10 of the other deals are undecided, only the high end moves, to 49.9%.
    pub(super) fn rate(successes: u64, undecided: u64, trials: u64) -> Estimate {
        let pessimistic = Estimate::wilson(successes, trials);
        let optimistic = Estimate::wilson(successes + undecided, trials);
        Estimate { high: optimistic.high, ..pessimistic }
    }

    /// Returns the value, the low end and the high end as text, with enough decimals to show two digits of
    /// the interval's width. An interval that is 0.000038 wide gets six.
    pub(super) fn formatted(self) -> [String; 3] {
        let width = self.high - self.low;
        let decimals = if width > 0.0 {
            (1.0 - width.log10().floor()).clamp(MIN_DECIMALS as f64, MAX_DECIMALS as f64) as usize
        } else {
            MIN_DECIMALS
        };
        [self.value, self.low, self.high].map(|number| format!("{number:.decimals$}"))
    }

    /// Returns a rate in percent with its Wilson score interval, which holds every true rate from which the
    /// observed count is at most [`Z`] standard deviations away.
    ///
    /// Unlike the usual normal interval, it does not shrink to nothing at 0% or 100%. That matters here, as
    /// nearly every whole deck can be won: ten million wins out of ten million give 99.999962% to 100%.
    fn wilson(successes: u64, trials: u64) -> Estimate {
        let successes = successes as f64;
        let trials = trials as f64;
        let centre = (successes + Z * Z / 2.0) / (trials + Z * Z);
        let margin = Z / (trials + Z * Z) * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
        Estimate {
            value: 100.0 * (successes / trials),
            low: 100.0 * (centre - margin).max(0.0),
            high: 100.0 * (centre + margin).min(1.0),
        }
    }
}

/// The running mean and spread of a series of numbers.
///
/// They are kept by Welford's method, which stores none of the numbers, and avoids the loss of precision that
/// comes of subtracting two large sums of squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub(super) count: u64,
    mean: f64,
    /// The sum of the squared differences between the numbers and their mean.
    squared_deviations: f64,
}

impl Moments {
    pub(super) fn add(&mut self, number: f64) {
        self.count += 1;
        let from_old_mean = number - self.mean;
        self.mean += from_old_mean / self.count as f64;
        self.squared_deviations += from_old_mean * (number - self.mean);
    }

    /// Returns the mean, with an interval of [`Z`] standard errors on each side, or `None` if there are no
    /// numbers. The interval has no width for a single number.
    ///
    /// For example, 2, 4, 4 and 6 have a mean of 4 and a sample variance of 8/3. The standard error is
    /// √(8/3 ÷ 4), or 0.82, so the interval runs from 2.4 to 5.6.
    pub(super) fn mean(&self) -> Option<Estimate> {
        if self.count == 0 {
            return None;
        }
        let count = self.count as f64;
        let variance = self.squared_deviations / (count - 1.0).max(1.0);
        let margin = Z * (variance / count).sqrt();
        Some(Estimate { value: self.mean, low: self.mean - margin, high: self.mean + margin })
    }
}

#[cfg(test)]
mod tests {
    use super::{Estimate, Moments, Z};

    /// The interval's ends are, by its definition, the rates that lie `Z` deviations from the count.
    #[test]
    fn the_ends_of_a_rates_interval_are_z_deviations_away() {
        for (won, all) in [(1, 10), (458, 1000), (999, 1000)] {
            let Estimate { low, high, .. } = Estimate::rate(won, 0, all);
            let deviations =
                |rate: f64| (won as f64 - rate * all as f64) / (all as f64 * rate * (1.0 - rate)).sqrt();
            assert!(
                (deviations(low / 100.0) - Z).abs() < 1e-9 && (deviations(high / 100.0) + Z).abs() < 1e-9
            );
        }
    }

    #[test]
    fn a_means_interval_is_z_standard_errors_wide() {
        let mut moments = Moments::default();
        for number in [2.0, 4.0, 4.0, 6.0] {
            moments.add(number);
        }
        let mean = moments.mean().unwrap();
        assert!(
            (mean.value - 4.0).abs() < 1e-12
                && (mean.high - 4.0 - Z * (8.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12
        );
    }

    #[test]
    fn ten_million_wins_do_not_show_that_every_deal_wins() {
        assert_eq!(
            Estimate::rate(10_000_000, 0, 10_000_000).formatted(),
            ["100.000000", "99.999962", "100.000000"]
        );
    }
}
