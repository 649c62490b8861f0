//! Chooses what a summary's chart shows: a panel for each measure.

use std::collections::{BTreeMap, BTreeSet};

use puz::picture::plot::{self, Dot, Marks, Panel, Series};
use puz::text::plural;

use super::statistics::Estimate;
use super::summary::{Summary, Tally};

const MAX_WORDS: usize = 6;
const RATE: &str = "deals (%)";

/// Rates or means against size or rules, or for one of each a histogram, as SVG.
pub(crate) fn chart(summary: &Summary, title: Option<&str>) -> String {
    let measures = || {
        summary.layout.measures().into_iter().enumerate().map(|(place, name)| Charted {
            summary,
            place,
            name,
        })
    };
    let panels: Vec<Panel> = measures().map(|measure| measure.panel()).collect();
    let sample = sample_in_words(summary);
    let rules = match summary.rules[..] {
        [only] if summary.layout.has_rules => format!(" ({})", only.brief()),
        _ => String::new(),
    };
    let mut footnotes: Vec<String> = measures().filter_map(|measure| measure.caveat()).collect();
    footnotes.push(format!("{sample}{rules}. Made by puz {}.", env!("CARGO_PKG_VERSION")));
    plot::plot(title.unwrap_or(&format!("Accordion{rules}: {sample}")), &panels, &footnotes)
}

/// Such as `2,000 deals of each size from 8 to 30 cards`.
fn sample_in_words(summary: &Summary) -> String {
    let grouped = |number: &u64| {
        let digits: Vec<char> = number.to_string().chars().collect();
        digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
    };
    let counts: BTreeSet<u64> = summary.samples.values().map(|sample| sample.deals).collect();
    let deals = match (counts.first(), counts.last().unwrap_or(&0)) {
        (Some(least), most) if least != most => format!("{} to {} deals", grouped(least), grouped(most)),
        (_, 1) => "1 deal".to_owned(),
        (_, each) => format!("{} deals", grouped(each)),
    };
    match (summary.sizes().first(), summary.sizes().last()) {
        (Some(least), Some(most)) if least != most => {
            format!("{deals} of each size from {} to {} cards", least.get(), most.get())
        }
        (Some(only), _) => format!("{deals} of {}", plural(only.get(), "card")),
        _ => deals,
    }
}

fn dot(x: usize, Estimate { value, low, high }: Estimate) -> Dot {
    Dot { x: x as f64, y: value, low, high }
}

/// One measure of a summary.
struct Charted<'a> {
    summary: &'a Summary,
    place: usize,
    name: &'a str,
}

impl Charted<'_> {
    /// Each with the place of its rules, and its size.
    fn tallies(&self) -> impl Iterator<Item = (usize, usize, &Tally)> {
        self.summary
            .samples
            .iter()
            .map(|(&(rules, size), sample)| (rules, size.get(), &sample.tallies[self.place]))
    }

    fn has_mean(&self) -> bool {
        self.tallies().any(|(.., tally)| tally.mean().is_some())
    }

    fn caveat(&self) -> Option<String> {
        let left_out: u64 = self.tallies().map(|(.., tally)| tally.left_out()).sum();
        let unknown: u64 = self.tallies().map(|(.., tally)| tally.count(super::columns::UNKNOWN)).sum();
        match self.has_mean() {
            true => (left_out > 0).then(|| {
                format!("The mean of {} leaves out {} with no number.", self.name, plural(left_out, "deal"))
            }),
            false => (unknown > 0).then(|| {
                format!("The intervals of {} allow for {} left unknown.", self.name, plural(unknown, "deal"))
            }),
        }
    }

    fn panel(&self) -> Panel {
        let (rules, has_mean) = (&self.summary.rules, self.has_mean());
        let word = self.tallies().next().map_or("yes", |(.., tally)| tally.headline());
        let headline =
            |tally: &Tally| if has_mean { tally.mean() } else { Some(tally.rate(word, tally.count(word))) };
        let up = if has_mean { format!("mean {}", self.name) } else { format!("{} = {word} (%)", self.name) };
        match (rules.len(), self.summary.sizes().len(), self.tallies().next()) {
            (1, 1, Some((.., only))) => self.histogram(only),
            (1, ..) if !has_mean => self.rates_of_words(),
            (_, 1, _) => {
                let dots = self
                    .tallies()
                    .filter_map(|(rules, _, tally)| Some(dot(rules, headline(tally)?)))
                    .collect();
                let marks = Marks::Bars(rules.iter().map(|rules| rules.brief()).collect());
                Panel {
                    across: "rules".to_owned(),
                    series: vec![Series { name: up.clone(), dots }],
                    up,
                    marks,
                }
            }
            (count, ..) => {
                let line = |place: usize| {
                    self.line(if count == 1 { up.clone() } else { rules[place].brief() }, place, &headline)
                };
                Panel {
                    across: "cards".to_owned(),
                    series: (0..count).map(line).collect(),
                    up,
                    marks: Marks::Lines,
                }
            }
        }
    }

    fn line(&self, name: String, of_rules: usize, estimate: &dyn Fn(&Tally) -> Option<Estimate>) -> Series {
        let own = self.tallies().filter(|&(rules, ..)| rules == of_rules);
        Series { name, dots: own.filter_map(|(_, size, tally)| Some(dot(size, estimate(tally)?))).collect() }
    }

    fn histogram(&self, tally: &Tally) -> Panel {
        let bars = tally.bars();
        let dots = bars
            .iter()
            .enumerate()
            .map(|(place, (label, count))| dot(place, tally.rate(label, *count)))
            .collect();
        let marks = Marks::Bars(bars.into_iter().map(|(label, _)| label).collect());
        Panel {
            across: self.name.to_owned(),
            up: RATE.to_owned(),
            marks,
            series: vec![Series { name: self.name.to_owned(), dots }],
        }
    }

    fn rates_of_words(&self) -> Panel {
        let mut totals = BTreeMap::<&str, u64>::new();
        for (word, count) in self.tallies().flat_map(|(.., tally)| &tally.words) {
            *totals.entry(word).or_default() += count;
        }
        // Beside `yes`, `no` would only be its mirror image.
        if totals.contains_key("yes") {
            totals.remove("no");
        }
        let mut words: Vec<&str> = totals.keys().copied().collect();
        words.sort_by_key(|word| std::cmp::Reverse(totals[word]));
        let rate = |word: &str| {
            self.line(format!("{} = {word}", self.name), 0, &|tally| {
                Some(tally.rate(word, tally.count(word)))
            })
        };
        Panel {
            across: "cards".to_owned(),
            up: RATE.to_owned(),
            marks: Marks::Lines,
            series: words.into_iter().take(MAX_WORDS).map(rate).collect(),
        }
    }
}
