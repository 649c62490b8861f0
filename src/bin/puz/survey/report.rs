//! Writes a [`Summary`] as text, or as JSON.
//!
//! Under one set of rules, the text has a section for each size:
//!
//! ```text
//! 1000 deals of 18 cards, from 1 to 1000
//! won      458
//! lost     542
//! unknown  0
//! win rate 45.8000% (95% Wilson interval 42.7339% to 48.8982%)
//! ```
//!
//! With `--measure`, a histogram of each measure follows the first line instead. Under several sets of
//! rules, the text is one table that compares them.

use puz::accordion::{DealSize, Rules};
use puz::text::plural;
use serde_json::{Map, Value, json};

use super::columns::UNKNOWN;
use super::statistics::{Estimate, WideNumber};
use super::summary::{Sample, Summary};
use super::tally::{Bar, Tally};

/// The number of `#` in the longest bar of a histogram.
const MAX_BAR_WIDTH: u64 = 24;

/// The most that a histogram's labels are padded to. A longer label pushes only its own line out.
const MAX_LABEL_WIDTH: usize = 40;

/// The most that a table's cells are padded to.
const MAX_COLUMN_WIDTH: usize = 200;

impl Summary {
    /// Returns the summary as lines of text.
    pub(super) fn lines(&self) -> Vec<String> {
        let mut lines = match self.rules.len() {
            0 => vec![plural(0_u64, "deal")],
            1 => self.sections(),
            _ => self.comparison_table(),
        };
        if self.columns.is_verified {
            lines.push(format!(
                "verified {} of the losses by plain search; {} too large for it",
                self.confirmed_losses, self.unconfirmed_losses
            ));
        }
        lines
    }

    /// Returns a section for each sample, with blank lines between them.
    fn sections(&self) -> Vec<String> {
        let sections: Vec<Vec<String>> =
            self.samples.iter().map(|(&(_, size), sample)| self.section(size, sample)).collect();
        sections.join(&String::new())
    }

    fn section(&self, size: DealSize, sample: &Sample) -> Vec<String> {
        let deals = plural(sample.deal_count, "deal");
        let cards = plural(size.get(), "card");
        let mut lines =
            vec![format!("{deals} of {cards}, from {} to {}", sample.first_deal, sample.last_deal)];

        match &self.columns.measures {
            None => {
                let solvable = &sample.tallies[0];
                lines.extend([
                    format!("won      {}", solvable.count("yes")),
                    format!("lost     {}", solvable.count("no")),
                    format!("unknown  {}", solvable.count(UNKNOWN)),
                    format!("win rate {}", describe_rate(solvable.word_rate("yes"))),
                ]);
            }
            Some(names) => {
                for (name, tally) in names.iter().zip(&sample.tallies) {
                    lines.extend(histogram(name, tally));
                }
            }
        }
        lines
    }

    /// Returns one table, with a row for each set of rules at each size.
    fn comparison_table(&self) -> Vec<String> {
        let mut headings = vec!["rules", "cards", "deals"];
        if self.columns.is_plain() {
            headings.extend(["won", "lost", UNKNOWN, "win rate"]);
        } else {
            headings.extend(self.columns.measure_names());
        }

        let mut rows: Vec<Vec<String>> = vec![headings.into_iter().map(str::to_owned).collect()];
        for (&(rules_index, size), sample) in &self.samples {
            rows.push(self.comparison_row(self.rules[rules_index], size, sample));
        }
        align_columns(&rows)
    }

    fn comparison_row(&self, rules: Rules, size: DealSize, sample: &Sample) -> Vec<String> {
        let mut cells = vec![rules.brief(), size.get().to_string(), sample.deal_count.to_string()];
        if self.columns.is_plain() {
            let solvable = &sample.tallies[0];
            cells.extend(["yes", "no", UNKNOWN].map(|word| solvable.count(word).to_string()));
            cells.push(describe_rate(solvable.word_rate("yes")));
        } else {
            cells.extend(sample.tallies.iter().map(describe_headline));
        }
        cells
    }

    /// Returns the summary as the object that `--json` prints.
    pub(super) fn json(&self) -> Value {
        let samples: Vec<Value> = self
            .samples
            .iter()
            .map(|(&(rules_index, size), sample)| self.sample_json(self.rules[rules_index], size, sample))
            .collect();
        let only_rules = match self.rules[..] {
            [only] if self.columns.has_rules => Some(only.to_string()),
            _ => None,
        };
        let verified = self
            .columns
            .is_verified
            .then(|| json!({"confirmed": self.confirmed_losses, "too_large": self.unconfirmed_losses}));

        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "rules": only_rules,
            "source": self.columns.source,
            "verified": verified,
            "sizes": samples,
        })
    }

    fn sample_json(&self, rules: Rules, size: DealSize, sample: &Sample) -> Value {
        let tallies = self.columns.measure_names().into_iter().zip(&sample.tallies);
        let measures: Map<_, _> = tallies.map(|(name, tally)| (name.to_owned(), tally_json(tally))).collect();
        json!({
            "rules": rules.to_string(),
            "cards": size.get(),
            "deals": sample.deal_count,
            "first": sample.first_deal,
            "last": sample.last_deal,
            "measures": measures,
        })
    }
}

/// Returns a line for each of `rows`, with the cells padded so that the columns line up.
fn align_columns(rows: &[Vec<String>]) -> Vec<String> {
    let column_width = |column: usize| {
        let longest = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        longest.min(MAX_COLUMN_WIDTH)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(column_width).collect();

    let mut lines = Vec::new();
    for row in rows {
        let line: String =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:<width$}  ")).collect();
        lines.push(line.trim_end().to_owned());
    }
    lines
}

fn describe_rate(rate: Estimate) -> String {
    let [value, low, high] = rate.formatted();
    format!("{value}% (95% Wilson interval {low}% to {high}%)")
}

/// Returns a measure's mean and its interval in words, or `None` if the measure had no numbers.
fn describe_mean(tally: &Tally) -> Option<String> {
    let (value, ends) = tally.mean()?.formatted();
    let interval = match ends {
        Some([low, high]) => format!("95% interval {low} to {high}"),
        None => "one value, so no interval".to_owned(),
    };
    let left_out = match tally.non_numeric_count() {
        0 => String::new(),
        count => format!(", leaving out {}", plural(count, "deal")),
    };
    Some(format!("mean {value} ({interval}){left_out}"))
}

/// Sums up a measure in one figure: its mean, or else the rate of its headline word.
fn describe_headline(tally: &Tally) -> String {
    describe_mean(tally).unwrap_or_else(|| {
        let word = tally.headline_word();
        format!("{word} {}", describe_rate(tally.word_rate(word)))
    })
}

/// Returns a heading, and a line for each bar with its count and its percentage. The line ends in a row of
/// `#` if the measure has a mean, and otherwise in the percentage's interval.
fn histogram(name: &str, tally: &Tally) -> Vec<String> {
    let bars = tally.bars();
    let mean = describe_mean(tally);
    let label_width =
        bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0).min(MAX_LABEL_WIDTH);
    let max_count = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
    let count_width = max_count.to_string().len();

    let heading = match &mean {
        Some(mean) => format!("{name}: {mean}"),
        None => format!("{name}:"),
    };
    let mut lines = vec![heading];
    for Bar { label, count } in bars {
        let [percent, low, high] = tally.rate(&label, count).formatted();
        let ending = match mean {
            Some(_) => "#".repeat((count * MAX_BAR_WIDTH).div_ceil(max_count) as usize),
            None => format!("(95% Wilson interval {low}% to {high}%)"),
        };
        let line = format!("  {label:<label_width$}  {count:>count_width$}  {percent:>8}%  {ending}");
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// Returns a measure's counts, followed by its mean if it has one, and otherwise by each word's percentage.
fn tally_json(tally: &Tally) -> Value {
    let numbers = tally.numbers.iter().map(|(number, &count)| (number.to_string(), json!(count)));
    let words = tally.words.iter().map(|(word, &count)| (word.clone(), json!(count)));
    let counts: Map<_, _> = numbers.chain(words).collect();

    let mut fields = Map::new();
    fields.insert("counts".to_owned(), counts.into());
    let others = tally.other_numbers + tally.other_words;
    if others > 0 {
        fields.insert("others".to_owned(), others.into());
    }

    if let Some(mean) = tally.mean() {
        fields.insert("mean".to_owned(), mean.value.to_json());
        fields.insert("interval".to_owned(), json!(mean.interval.map(|ends| ends.map(WideNumber::to_json))));
        fields.insert("left_out".to_owned(), json!(tally.non_numeric_count()));
    } else {
        let rates = tally.words.keys().map(|word| (word.clone(), estimate_json(tally.word_rate(word))));
        fields.insert("percent".to_owned(), rates.collect::<Map<_, _>>().into());
    }
    fields.into()
}

fn estimate_json(Estimate { value, low, high }: Estimate) -> Value {
    json!({"value": value, "low": low, "high": high})
}
