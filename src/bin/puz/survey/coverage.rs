//! Which deals the merged files have, have twice, and lack.

use std::ops::RangeInclusive;
use std::path::Path;

use puz::accordion::{DealSize, Rules};

use super::columns::SurveyRow;
use super::summary::Summary;

/// How many overlaps, and how many gaps, are named.
const MAX_NAMED: usize = 20;

type Sample = (Rules, DealSize);
/// Consecutive deals, and what they have in common.
type Runs<Key> = Vec<(Key, RangeInclusive<u32>)>;

/// It must be given rows in order.
#[derive(Default)]
pub(super) struct Coverage<'a> {
    runs: Runs<Sample>,
    /// With the file that had them first, and the one that had them again.
    overlaps: Runs<(Sample, [&'a Path; 2])>,
}

/// Several files may take turns, so the last few runs are looked at.
fn extend<Key: PartialEq>(runs: &mut Runs<Key>, key: Key, deal: u32) {
    match runs
        .iter_mut()
        .rev()
        .take(MAX_NAMED)
        .find(|(known, deals)| *known == key && deal.wrapping_sub(*deals.end()) <= 1)
    {
        Some((_, deals)) => *deals = *deals.start()..=deal,
        None => runs.push((key, deal..=deal)),
    }
}

impl<'a> Coverage<'a> {
    pub(super) fn add(&mut self, row: &SurveyRow) {
        extend(&mut self.runs, (row.rules, row.size), row.deal);
    }

    pub(super) fn add_overlap(&mut self, row: &SurveyRow, files: [&'a Path; 2]) {
        extend(&mut self.overlaps, ((row.rules, row.size), files), row.deal);
    }

    fn gaps(&self, summary: &Summary) -> Runs<Sample> {
        let first = self.runs.iter().map(|(_, deals)| *deals.start()).min().unwrap_or(0);
        let last = self.runs.iter().map(|(_, deals)| *deals.end()).max().unwrap_or(0);
        // Whole deals from a file each have a size of their own, and so no size has them all.
        let mut starts: Vec<(u32, u32)> =
            self.runs.iter().map(|(_, deals)| (*deals.start(), *deals.end())).collect();
        starts.sort_unstable();
        if summary.layout.source.is_some()
            && starts.array_windows().all(|[one, next]| one.1 < next.0)
            && summary.sizes().len() > 1
        {
            return Vec::new();
        }
        let (mut gaps, sizes) = (Vec::new(), summary.sizes());
        for sample in summary.rules.iter().flat_map(|&rules| sizes.iter().map(move |&size| (rules, size))) {
            let mut next = u64::from(first);
            let own = self
                .runs
                .iter()
                .filter(|run| run.0 == sample)
                .map(|(_, deals)| [*deals.start(), *deals.end()].map(u64::from));
            for [start, end] in own.chain([[u64::from(last) + 1; 2]]) {
                gaps.extend((next < start).then(|| (sample, next as u32..=(start - 1) as u32)));
                next = end + 1;
            }
        }
        gaps
    }

    pub(super) fn lines(&self, summary: &Summary) -> Vec<String> {
        let has_several_sizes = summary.sizes().len() > 1;
        let named = |(rules, size): Sample, deals: &RangeInclusive<u32>| {
            let of = if has_several_sizes { format!(" of {} cards", size.get()) } else { String::new() };
            let under =
                if summary.rules.len() > 1 { format!(" under {}", rules.brief()) } else { String::new() };
            match (deals.start(), deals.end()) {
                (first, last) if first == last => format!("deal {first}{of}{under} is"),
                (first, last) => format!("deals {first}..{last}{of}{under} are"),
            }
        };
        let overlaps = self.overlaps.iter().map(|((sample, [first, again]), deals)| {
            format!(
                "overlap: {} in {} and again in {}",
                named(*sample, deals),
                first.display(),
                again.display()
            )
        });
        let gaps = self.gaps(summary);
        let gaps = gaps.iter().map(|(sample, deals)| format!("gap: {} in no file", named(*sample, deals)));
        first_few(overlaps).chain(first_few(gaps)).collect()
    }
}

fn first_few(lines: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = lines.len().saturating_sub(MAX_NAMED);
    lines.take(MAX_NAMED).chain((more > 0).then(|| format!("... and {more} more like these")))
}
