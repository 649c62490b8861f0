//! Chooses what the chart of a [`Summary`] shows. The library's `plot` module draws it.
//!
//! Each measure gets a panel, whose form depends on what the survey varies:
//!
//! | rules   | sizes   | panel                                                           |
//! |---------|---------|-----------------------------------------------------------------|
//! | one     | one     | a histogram of the values                                       |
//! | one     | several | the mean against size, or a line for the rate of each word      |
//! | several | one     | a bar for each set of rules, of the headline figure             |
//! | several | several | a line for each set of rules, of that figure against size       |
//!
//! A measure's *headline figure* is its mean if it has numbers, and otherwise the rate of its
//! [`Tally::headline_word`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use puz::picture::plot::{self, Dot, Marks, Panel, Series};
use puz::text::plural;

use super::columns::UNKNOWN;
use super::statistics::{Estimate, Mean};
use super::summary::Summary;
use super::tally::Tally;

/// How many of a measure's commonest words get a line in one panel.
const MAX_WORD_LINES: usize = 6;

/// The label of a vertical axis that shows rates.
const RATE_AXIS_LABEL: &str = "deals (%)";

/// Draws `summary` as SVG. Without a `title`, the chart is named for the deals that were surveyed.
pub(super) fn chart_svg(summary: &Summary, title: Option<&str>) -> String {
    let names = summary.columns.measure_names().into_iter().enumerate();
    let measures: Vec<_> = names.map(|(index, name)| MeasureChart { summary, index, name }).collect();
    let panels: Vec<Panel> = measures.iter().map(MeasureChart::panel).collect();

    let deals = describe_deals(summary);
    let rules = match summary.rules[..] {
        [only] if summary.columns.has_rules => format!(" ({})", only.brief()),
        _ => String::new(),
    };
    let mut footnotes: Vec<String> = measures.iter().filter_map(MeasureChart::footnote).collect();
    footnotes.push(format!("{deals}{rules}. Made by puz {}.", env!("CARGO_PKG_VERSION")));

    plot::plot(title.unwrap_or(&format!("Accordion{rules}: {deals}")), &panels, &footnotes)
}

/// Returns a phrase such as `2,000 deals of each size from 8 to 30 cards`.
fn describe_deals(summary: &Summary) -> String {
    let counts: BTreeSet<u64> = summary.samples.values().map(|sample| sample.deal_count).collect();
    let fewest = counts.first().copied().unwrap_or(0);
    let most = counts.last().copied().unwrap_or(0);
    let deals = if fewest != most {
        format!("{} to {} deals", with_commas(fewest), with_commas(most))
    } else if most == 1 {
        "1 deal".to_owned()
    } else {
        format!("{} deals", with_commas(most))
    };

    let sizes = summary.sizes();
    match (sizes.first(), sizes.last()) {
        (Some(smallest), Some(largest)) if smallest != largest => {
            format!("{deals} of each size from {} to {} cards", smallest.get(), largest.get())
        }
        (Some(only), _) => format!("{deals} of {}", plural(only.get(), "card")),
        _ => deals,
    }
}

/// Writes `number` with commas between its thousands.
fn with_commas(number: u64) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

/// Returns a point at `x`, whose error bar is the estimate's interval.
fn dot(x: usize, Estimate { value, low, high }: Estimate) -> Dot {
    Dot { x: x as f64, y: value, low, high }
}

/// The figure that is plotted for each sample.
#[derive(Clone, Copy)]
enum Figure<'a> {
    Mean,
    /// The percentage of the deals whose value was this word.
    RateOf(&'a str),
}

impl Figure<'_> {
    /// Returns the figure for one sample, or `None` for the mean of a sample that has no numbers.
    fn estimate(self, tally: &Tally) -> Option<Estimate> {
        match self {
            Figure::Mean => tally.mean().map(Mean::estimate),
            Figure::RateOf(word) => Some(tally.word_rate(word)),
        }
    }

    fn axis_label(self, measure_name: &str) -> String {
        match self {
            Figure::Mean => format!("mean {measure_name}"),
            Figure::RateOf(word) => format!("{measure_name} = {word} (%)"),
        }
    }
}

/// The part of a chart that is about one measure.
struct MeasureChart<'a> {
    summary: &'a Summary,
    /// The index of the measure's tally in each sample.
    index: usize,
    name: &'a str,
}

impl MeasureChart<'_> {
    /// Returns the measure's tally in each sample.
    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.summary.samples.values().map(|sample| &sample.tallies[self.index])
    }

    fn has_mean(&self) -> bool {
        self.tallies().any(|tally| tally.mean().is_some())
    }

    /// Returns the one figure that best sums up the measure, which is the same for every sample.
    fn headline_figure(&self) -> Figure<'_> {
        if self.has_mean() {
            Figure::Mean
        } else {
            Figure::RateOf(self.tallies().next().map_or("yes", Tally::headline_word))
        }
    }

    /// Returns a sentence about the deals that the panel leaves out or is unsure of, if there are any.
    fn footnote(&self) -> Option<String> {
        let name = self.name;
        if self.has_mean() {
            let left_out: u64 = self.tallies().map(Tally::non_numeric_count).sum();
            (left_out > 0).then(|| {
                format!("The mean of {name} leaves out {} with no number.", plural(left_out, "deal"))
            })
        } else {
            let unknown: u64 = self.tallies().map(|tally| tally.count(UNKNOWN)).sum();
            (unknown > 0).then(|| {
                format!("The intervals of {name} allow for {} left unknown.", plural(unknown, "deal"))
            })
        }
    }

    /// Returns the measure's panel, in the form that the module's table gives.
    fn panel(&self) -> Panel {
        let has_one_rule_set = self.summary.rules.len() == 1;
        let has_one_size = self.summary.sizes().len() == 1;
        match self.tallies().next() {
            Some(only) if has_one_rule_set && has_one_size => self.histogram(only),
            _ if has_one_rule_set && !self.has_mean() => self.line_per_word(),
            _ if has_one_size => self.bar_per_rule_set(),
            _ => self.line_per_rule_set(),
        }
    }

    fn histogram(&self, tally: &Tally) -> Panel {
        let bars = tally.bars();
        let dots =
            bars.iter().enumerate().map(|(x, bar)| dot(x, tally.rate(&bar.label, bar.count))).collect();
        Panel {
            x_title: self.name.to_owned(),
            y_title: RATE_AXIS_LABEL.to_owned(),
            marks: Marks::Bars(bars.into_iter().map(|bar| bar.label).collect()),
            series: vec![Series { name: self.name.to_owned(), dots }],
        }
    }

    /// Plots the rate of each of the commonest words against size, for a survey of one set of rules.
    fn line_per_word(&self) -> Panel {
        let mut totals = BTreeMap::<&str, u64>::new();
        for (word, count) in self.tallies().flat_map(|tally| &tally.words) {
            *totals.entry(word).or_default() += count;
        }
        // Beside `yes`, `no` would only be its mirror image.
        if totals.contains_key("yes") {
            totals.remove("no");
        }

        let mut words: Vec<&str> = totals.keys().copied().collect();
        words.sort_by_key(|word| Reverse(totals[word]));
        let line = |word: &str| self.line(format!("{} = {word}", self.name), 0, Figure::RateOf(word));
        Panel {
            x_title: "cards".to_owned(),
            y_title: RATE_AXIS_LABEL.to_owned(),
            marks: Marks::Lines,
            series: words.into_iter().take(MAX_WORD_LINES).map(line).collect(),
        }
    }

    /// Plots the headline figure under each set of rules, for a survey of one size.
    fn bar_per_rule_set(&self) -> Panel {
        let figure = self.headline_figure();
        let label = figure.axis_label(self.name);
        let mut dots = Vec::new();
        for (&(rules_index, _), sample) in &self.summary.samples {
            if let Some(estimate) = figure.estimate(&sample.tallies[self.index]) {
                dots.push(dot(rules_index, estimate));
            }
        }
        Panel {
            x_title: "rules".to_owned(),
            y_title: label.clone(),
            marks: Marks::Bars(self.summary.rules.iter().map(|rules| rules.brief()).collect()),
            series: vec![Series { name: label, dots }],
        }
    }

    /// Plots the headline figure against size, with a line for each set of rules.
    fn line_per_rule_set(&self) -> Panel {
        let figure = self.headline_figure();
        let label = figure.axis_label(self.name);
        let mut series = Vec::new();
        for (rules_index, rules) in self.summary.rules.iter().enumerate() {
            let name = if self.summary.rules.len() == 1 { label.clone() } else { rules.brief() };
            series.push(self.line(name, rules_index, figure));
        }
        Panel { x_title: "cards".to_owned(), y_title: label, marks: Marks::Lines, series }
    }

    /// Returns a line of `figure` against size, under one set of rules.
    fn line(&self, name: String, rules_index: usize, figure: Figure<'_>) -> Series {
        let mut dots = Vec::new();
        for (&(sample_rules, size), sample) in &self.summary.samples {
            if sample_rules == rules_index
                && let Some(estimate) = figure.estimate(&sample.tallies[self.index])
            {
                dots.push(dot(size.get(), estimate));
            }
        }
        Series { name, dots }
    }
}
