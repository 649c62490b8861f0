//! Counts the values of one measure, and gives their mean, their rates and their histogram.
//!
//! A value is either a whole number or a *word*, which here means any other text, including `unknown`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use puz::lang::Measure;

use super::cells::canonical_number;
use super::columns::UNKNOWN;
use super::statistics::{Estimate, Mean, Moments};

/// How many different values get a count of their own. Later ones are counted together, to bound the memory.
const MAX_DISTINCT_VALUES: usize = 4096;

/// How many numbers, and how many words, get a bar each. Beyond this, numbers are shown in ranges, and the
/// rarer words as `(others)`.
const MAX_BARS: usize = 60;

/// The values that one measure took in one sample.
#[derive(Clone, Default)]
pub(super) struct Tally {
    /// How often each number occurred.
    pub(super) numbers: BTreeMap<i128, u64>,
    /// How often each word occurred.
    pub(super) words: BTreeMap<String, u64>,
    /// How often a number occurred that [`MAX_DISTINCT_VALUES`] left no room for.
    pub(super) other_numbers: u64,
    /// How often a word occurred that [`MAX_DISTINCT_VALUES`] left no room for.
    pub(super) other_words: u64,
    /// The mean and spread of all the numbers, including the `other_numbers`.
    moments: Moments,
    /// Whether the measure cannot be negative, so that the interval of its mean should stop at 0.
    is_non_negative: bool,
    /// How many of all the numbers fall in each range, by [`bucket_of`].
    buckets: BTreeMap<i128, u64>,
}

/// One bar of a histogram.
pub(super) struct Bar {
    /// A number, a range of numbers such as `4..7`, or a word.
    pub(super) label: String,
    pub(super) count: u64,
}

impl Tally {
    pub(super) fn new(measure_name: &str) -> Tally {
        let is_non_negative = Measure::parse(measure_name).is_ok_and(|measure| measure.is_count());
        Tally { is_non_negative, ..Tally::default() }
    }

    /// Counts one deal's value, which is given as its cell.
    pub(super) fn add(&mut self, value: &str) {
        let has_room = self.numbers.len() + self.words.len() < MAX_DISTINCT_VALUES;
        if let Some(number) = canonical_number(value) {
            self.moments.add(number);
            *self.buckets.entry(bucket_of(number)).or_default() += 1;
            if has_room || self.numbers.contains_key(&number) {
                *self.numbers.entry(number).or_default() += 1;
            } else {
                self.other_numbers += 1;
            }
        } else if let Some(count) = self.words.get_mut(value) {
            *count += 1;
        } else if has_room || value == UNKNOWN {
            // `unknown` always gets its own count, because the intervals of rates depend on it.
            self.words.insert(value.to_owned(), 1);
        } else {
            self.other_words += 1;
        }
    }

    /// Returns how often `word` occurred.
    pub(super) fn count(&self, word: &str) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }

    /// Returns how many values were not numbers, and so are left out of the mean.
    pub(super) fn non_numeric_count(&self) -> u64 {
        self.words.values().sum::<u64>() + self.other_words
    }

    /// Returns the mean of the numbers, or `None` if there were none.
    pub(super) fn mean(&self) -> Option<Mean> {
        let mut mean = self.moments.mean()?;
        if self.is_non_negative {
            mean.clamp_at_zero();
        }
        Some(mean)
    }

    /// Returns the percentage of the deals whose value was `word`.
    pub(super) fn word_rate(&self, word: &str) -> Estimate {
        self.rate(word, self.count(word))
    }

    /// Returns `count` as a percentage of the deals. Its interval allows that every `unknown` may belong
    /// under `label` too.
    pub(super) fn rate(&self, label: &str, count: u64) -> Estimate {
        let undecided = if label == UNKNOWN { 0 } else { self.count(UNKNOWN) };
        Estimate::rate(count, undecided, self.moments.count + self.non_numeric_count())
    }

    /// Returns the word whose rate best sums up the measure. That is `yes` for a question, `solved` for a
    /// game's status, and otherwise the commonest word.
    pub(super) fn headline_word(&self) -> &str {
        // `unknown` is chosen only if there is no other word.
        let commonest = self.words.iter().max_by_key(|&(word, count)| (word != UNKNOWN, count));
        match commonest.map_or(UNKNOWN, |(word, _)| word) {
            "yes" | "no" | UNKNOWN => "yes",
            "solved" | "stuck" | "playing" => "solved",
            word => word,
        }
    }

    /// Returns the bars of the histogram: the numbers in order, and then the words, commonest first.
    pub(super) fn bars(&self) -> Vec<Bar> {
        let mut bars = self.number_bars();
        bars.extend(self.word_bars());
        bars
    }

    fn word_bars(&self) -> Vec<Bar> {
        let mut bars: Vec<Bar> =
            self.words.iter().map(|(word, &count)| Bar { label: word.clone(), count }).collect();
        bars.sort_by_key(|bar| Reverse(bar.count));

        let others = self.other_words + bars.iter().skip(MAX_BARS).map(|bar| bar.count).sum::<u64>();
        bars.truncate(MAX_BARS);
        if others > 0 {
            bars.push(Bar { label: "(others)".to_owned(), count: others });
        }
        bars
    }

    /// Returns the finest bars that fit: one for every number from the least to the greatest, or else one
    /// for each number that occurred, or else one for each bucket.
    fn number_bars(&self) -> Vec<Bar> {
        let (Some(&min), Some(&max)) = (self.numbers.keys().next(), self.numbers.keys().next_back()) else {
            return Vec::new();
        };
        let bar = |number: i128| Bar {
            label: number.to_string(),
            count: self.numbers.get(&number).copied().unwrap_or(0),
        };

        let has_every_number = self.other_numbers == 0;
        if has_every_number && max.abs_diff(min) < MAX_BARS as u128 {
            (min..=max).map(bar).collect()
        } else if has_every_number && self.numbers.len() <= MAX_BARS {
            self.numbers.keys().copied().map(bar).collect()
        } else {
            self.buckets.iter().map(|(&bucket, &count)| Bar { label: bucket_label(bucket), count }).collect()
        }
    }
}

/// Rounds `number` towards zero to a power of two, or to 0. So 4 to 7 are in the bucket 4, and -7 to -4 are
/// in the bucket -4.
fn bucket_of(number: i128) -> i128 {
    // The cap keeps twice the bucket within an `i128`.
    let magnitude = number.unsigned_abs().checked_ilog2().map_or(0, |exponent| 1 << exponent.min(125));
    number.signum() * magnitude
}

/// Returns the range that a bucket covers, such as `1`, `4..7` or `-7..-4`.
fn bucket_label(bucket: i128) -> String {
    let far_end = 2 * bucket - bucket.signum();
    if bucket == far_end {
        bucket.to_string()
    } else {
        format!("{}..{}", bucket.min(far_end), bucket.max(far_end))
    }
}
