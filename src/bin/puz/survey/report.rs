//! A summary as text and as JSON.

use puz::accordion::DealSize;
use puz::text::plural;
use serde_json::{Map, Value, json};

use super::columns::UNKNOWN;
use super::statistics::Estimate;
use super::summary::{Sample, Summary, Tally};

const LONGEST_BAR: u64 = 24;

impl Summary {
    pub(crate) fn lines(&self) -> Vec<String> {
        let sections = self.samples.iter().map(|(&(_, size), sample)| self.section(size, sample));
        let mut lines = match self.rules.len() {
            0 => vec![plural(0_u64, "deal")],
            1 => sections.collect::<Vec<_>>().join(&String::new()),
            _ => self.comparison(),
        };
        if self.layout.is_verified {
            lines.push(format!(
                "verified {} of the losses by plain search; {} too large for it",
                self.confirmed, self.too_large
            ));
        }
        lines
    }

    fn section(&self, size: DealSize, sample: &Sample) -> Vec<String> {
        let (deals, cards) = (plural(sample.deals, "deal"), plural(size.get(), "card"));

        let mut lines = vec![format!("{deals} of {cards}, from {} to {}", sample.first, sample.last)];
        match &self.layout.measures {
            None => {
                let [won, lost, unknown] = ["yes", "no", UNKNOWN].map(|word| sample.tallies[0].count(word));
                lines.extend([
                    format!("won      {won}"),
                    format!("lost     {lost}"),
                    format!("unknown  {unknown}"),
                ]);
                lines.push(format!("win rate {}", rate(sample.tallies[0].rate("yes", won))));
            }
            Some(names) => lines
                .extend(names.iter().zip(&sample.tallies).flat_map(|(name, tally)| histogram(name, tally))),
        }
        lines
    }

    /// One table, with a row for each of the rules at each size.
    fn comparison(&self) -> Vec<String> {
        let headings = if self.layout.measures.is_some() {
            self.layout.measures()
        } else {
            vec!["won", "lost", UNKNOWN, "win rate"]
        };
        let row = |(&(rules, size), sample): (&(usize, DealSize), &Sample)| {
            let mut cells = vec![self.rules[rules].brief(), size.get().to_string(), sample.deals.to_string()];
            if self.layout.measures.is_none() {
                cells.extend(["yes", "no", UNKNOWN].map(|word| sample.tallies[0].count(word).to_string()));
            }
            cells.extend(sample.tallies.iter().map(|tally| match (mean(tally), tally.headline()) {
                (Some(mean), _) => mean,
                (None, word) if self.layout.measures.is_some() => {
                    format!("{word} {}", rate(tally.rate(word, tally.count(word))))
                }
                (None, _) => rate(tally.rate("yes", tally.count("yes"))),
            }));
            cells
        };
        let heading = ["rules", "cards", "deals"].into_iter().chain(headings).map(str::to_owned).collect();
        let rows: Vec<Vec<String>> = [heading].into_iter().chain(self.samples.iter().map(row)).collect();
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(200);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        let line = |row: &Vec<String>| {
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:<width$}  ")).collect::<String>()
        };
        rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
    }

    pub(crate) fn json(&self) -> Value {
        let sizes = self.samples.iter().map(|(&(rules, size), sample)| {
            let measures = self.layout.measures().into_iter().zip(&sample.tallies);
            let measures: Map<_, _> =
                measures.map(|(name, tally)| (name.to_owned(), tally_json(tally))).collect();
            json!({
                "rules": self.rules[rules].to_string(), "cards": size.get(), "deals": sample.deals,
                "first": sample.first, "last": sample.last, "measures": measures,
            })
        });
        let only_rules = self.rules.first().filter(|_| self.layout.has_rules && self.rules.len() == 1);
        json!({
            "version": env!("CARGO_PKG_VERSION"), "rules": only_rules.map(ToString::to_string), "source": self.layout.source,
            "verified": self.layout.is_verified.then(|| json!({"confirmed": self.confirmed, "too_large": self.too_large})),
            "sizes": sizes.collect::<Vec<_>>(),
        })
    }
}

fn rate(estimate: Estimate) -> String {
    let [value, low, high] = estimate.printed();
    format!("{value}% (95% Wilson interval {low}% to {high}%)")
}

fn mean(tally: &Tally) -> Option<String> {
    let [value, low, high] = tally.mean()?.printed();
    let left_out = if tally.left_out() > 0 {
        format!(", leaving out {}", plural(tally.left_out(), "deal"))
    } else {
        String::new()
    };
    Some(format!("mean {value} (95% interval {low} to {high}){left_out}"))
}

fn histogram(name: &str, tally: &Tally) -> Vec<String> {
    let (bars, mean) = (tally.bars(), mean(tally));
    let width = bars.iter().map(|(label, _)| label.chars().count().min(40)).max().unwrap_or(0);
    let most = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let digits = most.to_string().len();
    let line = |(label, count): &(String, u64)| {
        let [value, low, high] = tally.rate(label, *count).printed();
        let rest = match mean {
            Some(_) => "#".repeat((count * LONGEST_BAR).div_ceil(most) as usize),
            None => format!("(95% Wilson interval {low}% to {high}%)"),
        };
        format!("  {label:<width$}  {count:>digits$}  {value:>8}%  {rest}").trim_end().to_owned()
    };
    let heading = mean.as_ref().map_or(format!("{name}:"), |mean| format!("{name}: {mean}"));
    std::iter::once(heading).chain(bars.iter().map(line)).collect()
}

fn tally_json(tally: &Tally) -> Value {
    let interval = |Estimate { value, low, high }| json!({"value": value, "low": low, "high": high});
    let numbers = tally.numbers.iter().map(|(number, &count)| (number.to_string(), json!(count)));
    let counts: Map<_, _> =
        numbers.chain(tally.words.iter().map(|(word, &count)| (word.clone(), json!(count)))).collect();
    let mut fields = Map::from_iter([("counts".to_owned(), counts.into())]);
    let others = tally.other_numbers + tally.other_words;
    fields.extend((others > 0).then(|| ("others".to_owned(), others.into())));
    if let Some(mean) = tally.mean() {
        let of_mean = [
            ("mean", json!(mean.value)),
            ("interval", json!([mean.low, mean.high])),
            ("left_out", json!(tally.left_out())),
        ];
        fields.extend(of_mean.map(|(name, value)| (name.to_owned(), value)));
    } else {
        let percent =
            tally.words.iter().map(|(word, &count)| (word.clone(), interval(tally.rate(word, count))));
        fields.insert("percent".to_owned(), percent.collect::<Map<_, _>>().into());
    }
    fields.into()
}
