//! What a survey has found, for each of its rules and sizes, in memory that does not grow with the deals.

use std::collections::{BTreeMap, BTreeSet};

use puz::accordion::{DealSize, Rules};
use puz::lang::Measure;

use super::cells::exact_number;
use super::columns::{SurveyColumns, SurveyRow, UNKNOWN, enrol};
use super::statistics::{Estimate, Moments};

/// Values that differ from all of the first this many are only counted.
const MAX_VALUES: usize = 4096;
/// More numbers than this are shown in ranges.
const MAX_BARS: usize = 60;

pub(crate) struct Summary {
    pub(super) layout: SurveyColumns,
    /// In the order in which they first came.
    pub(super) rules: Vec<Rules>,
    /// By the place of their rules, and their size.
    pub(super) samples: BTreeMap<(usize, DealSize), Sample>,
    /// With `--verify`: the losses that plain search confirmed, and those that were too large for it.
    pub(super) confirmed: u64,
    pub(super) too_large: u64,
}

/// The deals of one size under one set of rules.
pub(super) struct Sample {
    pub(super) deals: u64,
    pub(super) first: u32,
    pub(super) last: u32,
    /// One for each measure.
    pub(super) tallies: Vec<Tally>,
}

/// The values of one measure.
#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) numbers: BTreeMap<i128, u64>,
    pub(super) words: BTreeMap<String, u64>,
    /// The numbers and the words that found no room.
    pub(super) other_numbers: u64,
    pub(super) other_words: u64,
    moments: Moments,
    is_count: bool,
    /// All the numbers, by the power of two that each one's range begins with.
    doublings: BTreeMap<i128, u64>,
}

impl Summary {
    pub(super) fn new(layout: &SurveyColumns) -> Summary {
        Summary {
            layout: layout.clone(),
            rules: Vec::new(),
            samples: BTreeMap::new(),
            confirmed: 0,
            too_large: 0,
        }
    }

    pub(super) fn add(&mut self, row: &SurveyRow) {
        let SurveyRow { deal, size, rules, ref values, .. } = *row;
        let place = enrol(&mut self.rules, rules);
        match values.last().filter(|rows| self.layout.is_verified && !rows.is_empty()) {
            Some(rows) if rows == UNKNOWN => self.too_large += 1,
            Some(_) => self.confirmed += 1,
            None => {}
        }
        let new = || Sample {
            deals: 0,
            first: deal,
            last: deal,
            tallies: self.layout.measures().into_iter().map(Tally::new).collect(),
        };
        let sample = self.samples.entry((place, size)).or_insert_with(new);
        (sample.deals, sample.first, sample.last) =
            (sample.deals + 1, sample.first.min(deal), sample.last.max(deal));
        sample.tallies.iter_mut().zip(values).for_each(|(tally, value)| tally.add(value));
    }

    pub(super) fn deals(&self) -> u64 {
        self.samples.values().map(|sample| sample.deals).sum()
    }

    pub(super) fn sizes(&self) -> BTreeSet<DealSize> {
        self.samples.keys().map(|&(_, size)| size).collect()
    }

    /// What people should know of the values that are `unknown`, if there are any.
    pub(crate) fn caveat(&self) -> Option<&'static str> {
        let mut tallies = self.samples.values().flat_map(|sample| &sample.tallies);
        tallies.any(|tally| tally.count(UNKNOWN) > 0).then_some(match self.layout.measures {
            None => "the interval's lower end takes unknown deals as lost, and its upper end as won; a larger --budget may decide them",
            Some(_) => "unknown values are left out of means; a larger --budget may decide them",
        })
    }
}

impl Tally {
    fn new(measure: &str) -> Tally {
        Tally {
            is_count: Measure::parse(measure).is_ok_and(|measure| measure.is_count()),
            ..Tally::default()
        }
    }

    pub(super) fn mean(&self) -> Option<Estimate> {
        self.moments
            .mean()
            .map(|mean| Estimate { low: if self.is_count { mean.low.max(0.0) } else { mean.low }, ..mean })
    }

    /// How many values the mean leaves out, as they are no numbers.
    pub(super) fn left_out(&self) -> u64 {
        self.words.values().sum::<u64>() + self.other_words
    }

    /// The share of the deals that a bar has, where any `unknown` may belong to it too.
    pub(super) fn rate(&self, label: &str, count: u64) -> Estimate {
        let undecided = if label == UNKNOWN { 0 } else { self.count(UNKNOWN) };
        Estimate::rate(count, undecided, self.moments.count + self.left_out())
    }

    fn add(&mut self, value: &str) {
        let has_room = self.numbers.len() + self.words.len() < MAX_VALUES;
        if let Some(number) = exact_number(value) {
            self.moments.add(number as f64);
            let power = number.unsigned_abs().checked_ilog2().map_or(0, |power| 1 << power.min(125));
            *self.doublings.entry(number.signum() * power).or_default() += 1;
            let is_counted = has_room || self.numbers.contains_key(&number);
            *if is_counted { self.numbers.entry(number).or_default() } else { &mut self.other_numbers } += 1;
        } else if let Some(count) = self.words.get_mut(value) {
            *count += 1;
        } else if has_room || value == UNKNOWN {
            self.words.insert(value.to_owned(), 1);
        } else {
            self.other_words += 1;
        }
    }

    pub(super) fn count(&self, word: &str) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }

    /// The word whose rate says most: `yes` or `solved` where those could be, or else the commonest.
    pub(super) fn headline(&self) -> &str {
        match self
            .words
            .iter()
            .max_by_key(|&(word, count)| (word != UNKNOWN, count))
            .map_or(UNKNOWN, |(word, _)| word)
        {
            "yes" | "no" | UNKNOWN => "yes",
            "solved" | "stuck" | "playing" => "solved",
            commonest => commonest,
        }
    }

    /// The bars of its histogram: numbers in order, and then the commonest words.
    pub(super) fn bars(&self) -> Vec<(String, u64)> {
        let mut words: Vec<(String, u64)> = self.words.clone().into_iter().collect();
        words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let others = self.other_words + words.iter().skip(MAX_BARS).map(|(_, count)| count).sum::<u64>();
        words.truncate(MAX_BARS);
        words.extend((others > 0).then(|| ("(others)".to_owned(), others)));
        [self.bars_of_numbers(), words].concat()
    }

    fn bars_of_numbers(&self) -> Vec<(String, u64)> {
        let range = |from: i128, to: i128| {
            if from == to { from.to_string() } else { format!("{}..{}", from.min(to), from.max(to)) }
        };
        let (Some(&least), Some(&most)) = (self.numbers.keys().next(), self.numbers.keys().next_back())
        else {
            return Vec::new();
        };
        if self.other_numbers == 0 && most.abs_diff(least) < MAX_BARS as u128 {
            (least..=most)
                .map(|number| (number.to_string(), self.numbers.get(&number).copied().unwrap_or(0)))
                .collect()
        } else if self.other_numbers == 0 && self.numbers.len() <= MAX_BARS {
            self.numbers.iter().map(|(number, &count)| (number.to_string(), count)).collect()
        } else {
            self.doublings
                .iter()
                .map(|(&from, &count)| (range(from, 2 * from - from.signum()), count))
                .collect()
        }
    }
}
