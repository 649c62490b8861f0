//! Rates and means, with their 95% confidence intervals.
//!
//! A survey's deals are a sample of all possible deals, so each figure comes with the range in which the true
//! one probably lies.

/// The normal quantile of a two-sided 95% interval: 95% of a normal distribution lies within this many
/// standard deviations of its mean.
const Z: f64 = 1.959_963_984_540_054;

const MIN_DECIMALS: usize = 4;
const MAX_DECIMALS: usize = 14;

/// The margin from which floating point cannot be trusted with [`MIN_DECIMALS`] decimals of an interval's
/// ends. They are then rounded, to [`MARGIN_DIGITS`] digits of the margin.
const MAX_PRECISE_MARGIN: f64 = 1e8;
const MARGIN_DIGITS: u32 = 6;

/// The magnitude from which floating point cannot hold every whole number.
const MAX_EXACT_FLOAT: u128 = 1 << f64::MANTISSA_DIGITS;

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

    /// Returns the value, the low end and the high end as text.
    pub(super) fn formatted(self) -> [String; 3] {
        let decimals = decimals_for(self.high - self.low);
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

/// Returns enough decimals to show two digits of an interval's width. One that is 0.000038 wide gets six.
fn decimals_for(width: f64) -> usize {
    if width > 0.0 {
        (1.0 - width.log10().floor()).clamp(MIN_DECIMALS as f64, MAX_DECIMALS as f64) as usize
    } else {
        MIN_DECIMALS
    }
}

/// A number that is held as a whole part and an offset from it, so that it keeps its last digits even if it
/// is too large for floating point to hold them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WideNumber {
    whole: i128,
    offset: f64,
}

impl WideNumber {
    fn to_f64(self) -> f64 {
        self.whole as f64 + self.offset
    }

    /// Returns the number for JSON, where it is whole if floating point would get its last digits wrong.
    pub(super) fn to_json(self) -> serde_json::Value {
        let is_too_wide =
            self.whole.unsigned_abs() >= MAX_EXACT_FLOAT && self.offset.abs() < MAX_PRECISE_MARGIN;
        let whole = serde_json::Number::from_i128(self.whole + self.offset.round() as i128);
        whole.filter(|_| is_too_wide).map_or(self.to_f64().into(), Into::into)
    }

    /// Returns the number with this many decimals, or in the form `1.23456e18` if its offset is too large for
    /// them to be true.
    fn format(self, decimals: usize) -> String {
        if self.offset.abs() >= MAX_PRECISE_MARGIN {
            let unit = 10_i128.pow(self.offset.abs().log10() as u32 + 1 - MARGIN_DIGITS);
            let units = (self.whole + self.offset as i128 + unit / 2).div_euclid(unit);
            return format!("{:e}", units * unit);
        }

        let scale = 10_i128.pow(decimals as u32);
        let scaled = self.whole * scale + (self.offset * scale as f64).round_ties_even() as i128;
        let sign = if scaled < 0 { "-" } else { "" };
        format!("{sign}{}.{:0decimals$}", scaled.abs() / scale, scaled.abs() % scale)
    }
}

/// The mean of a sample of whole numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mean {
    pub(super) value: WideNumber,
    /// The ends of the 95% confidence interval. A single number says nothing of the spread, and has none.
    pub(super) interval: Option<[WideNumber; 2]>,
}

impl Mean {
    /// Raises the interval's low end to 0, for a measure that cannot be negative.
    pub(super) fn clamp_at_zero(&mut self) {
        if let Some([low, _]) = &mut self.interval
            && low.to_f64() < 0.0
        {
            *low = WideNumber::default();
        }
    }

    /// Returns the mean in floating point, for a chart. A missing interval has no width.
    pub(super) fn estimate(self) -> Estimate {
        let [low, high] = self.interval.unwrap_or([self.value; 2]).map(WideNumber::to_f64);
        Estimate { value: self.value.to_f64(), low, high }
    }

    /// Returns the value and the ends of the interval as text.
    pub(super) fn formatted(self) -> (String, Option<[String; 2]>) {
        let width =
            |[low, high]: [WideNumber; 2]| (high.whole - low.whole) as f64 + (high.offset - low.offset);
        let decimals = decimals_for(self.interval.map_or(0.0, width));
        (self.value.format(decimals), self.interval.map(|ends| ends.map(|end| end.format(decimals))))
    }
}

/// The running sum and spread of a series of whole numbers, each of which fits 64 bits and a sign.
///
/// The sum is exact. The spread is kept by Welford's method, which stores none of the numbers, and avoids the
/// loss of precision that comes of subtracting two large sums of squares. It works on each number's distance
/// from the first, so that huge numbers which lie close together stay distinct.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub(super) count: u64,
    sum: i128,
    first: i128,
    /// The mean of the numbers' distances from `first`.
    mean_distance: f64,
    /// The sum of the squared differences between the numbers and their mean.
    squared_deviations: f64,
}

impl Moments {
    pub(super) fn add(&mut self, number: i128) {
        if self.count == 0 {
            self.first = number;
        }
        self.count += 1;
        self.sum += number;

        let distance = (number - self.first) as f64;
        let from_old_mean = distance - self.mean_distance;
        self.mean_distance += from_old_mean / self.count as f64;
        self.squared_deviations += from_old_mean * (distance - self.mean_distance);
    }

    /// Returns the mean, with an interval of [`Z`] standard errors on each side, or `None` if there are no
    /// numbers.
    ///
    /// For example, 2, 4, 4 and 6 have a mean of 4 and a sample variance of 8/3. The standard error is
    /// √(8/3 ÷ 4), or 0.82, so the interval runs from 2.4 to 5.6.
    pub(super) fn mean(&self) -> Option<Mean> {
        let whole = self.sum.checked_div(self.count.into())?;
        let count = self.count as f64;
        let offset = (self.sum % i128::from(self.count)) as f64 / count;

        let interval = (self.count > 1).then(|| {
            let variance = self.squared_deviations / (count - 1.0);
            let margin = Z * (variance / count).sqrt();
            [offset - margin, offset + margin].map(|offset| WideNumber { whole, offset })
        });
        Some(Mean { value: WideNumber { whole, offset }, interval })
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
        for number in [2, 4, 4, 6] {
            moments.add(number);
        }
        let mean = moments.mean().unwrap().estimate();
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
