//! Which deals the merged files have twice, and which they lack.
//!
//! Merging files of the deals 1..100, 51..150 and 201..300 reports an *overlap* at 51..100 and a *gap* at
//! 151..200. Deals are kept as runs of consecutive numbers, so millions of rows take little memory.

use std::ops::RangeInclusive;
use std::path::Path;

use puz::accordion::{DealSize, Rules};

use super::columns::SurveyRow;
use super::summary::Summary;

/// How many overlaps, and how many gaps, are listed.
const MAX_LISTED: usize = 20;

/// The rules and the size that the deals of one sample share.
type SampleKey = (Rules, DealSize);

/// Consecutive deals that have `key` in common.
struct DealRun<Key> {
    key: Key,
    deals: RangeInclusive<u32>,
}

/// The two files that both have a row, and the sample that the row is in.
#[derive(PartialEq)]
struct Overlap<'a> {
    sample: SampleKey,
    first_file: &'a Path,
    later_file: &'a Path,
}

/// The deals that a merge has seen. Rows must be added in order of rules, size and deal.
#[derive(Default)]
pub(super) struct Coverage<'a> {
    runs: Vec<DealRun<SampleKey>>,
    overlaps: Vec<DealRun<Overlap<'a>>>,
}

impl<'a> Coverage<'a> {
    /// Records that some file has `row`.
    pub(super) fn add(&mut self, row: &SurveyRow) {
        add_to_runs(&mut self.runs, (row.rules, row.size), row.deal);
    }

    /// Records that `row` was in `first_file`, and again in `later_file`.
    pub(super) fn add_overlap(&mut self, row: &SurveyRow, first_file: &'a Path, later_file: &'a Path) {
        let overlap = Overlap { sample: (row.rules, row.size), first_file, later_file };
        add_to_runs(&mut self.overlaps, overlap, row.deal);
    }

    /// Returns the deals that are missing. Every set of rules at every size is expected to have all the
    /// deals from the lowest number in any file to the highest.
    fn gaps(&self, summary: &Summary) -> Vec<DealRun<SampleKey>> {
        if self.has_one_size_per_deal(summary) {
            return Vec::new();
        }
        let first = self.runs.iter().map(|run| *run.deals.start()).min().unwrap_or(0);
        let last = self.runs.iter().map(|run| *run.deals.end()).max().unwrap_or(0);

        let sizes = summary.sizes();
        let mut gaps = Vec::new();
        for &rules in &summary.rules {
            for &size in &sizes {
                gaps.extend(self.gaps_in((rules, size), first..=last));
            }
        }
        gaps
    }

    /// Returns the parts of `expected` that one sample lacks.
    fn gaps_in(&self, sample: SampleKey, expected: RangeInclusive<u32>) -> Vec<DealRun<SampleKey>> {
        let mut gaps = Vec::new();
        // This is wider than a deal's number, as it may pass the last one.
        let mut next = u64::from(*expected.start());
        for run in self.runs.iter().filter(|run| run.key == sample) {
            if next < u64::from(*run.deals.start()) {
                gaps.push(DealRun { key: sample, deals: next as u32..=run.deals.start() - 1 });
            }
            next = u64::from(*run.deals.end()) + 1;
        }
        if next <= u64::from(*expected.end()) {
            gaps.push(DealRun { key: sample, deals: next as u32..=*expected.end() });
        }
        gaps
    }

    /// Returns whether the rows look like whole deals from a `--deals` file. Each of those has a size of its
    /// own, so no size has them all, and that is not a gap.
    fn has_one_size_per_deal(&self, summary: &Summary) -> bool {
        let mut bounds: Vec<(u32, u32)> =
            self.runs.iter().map(|run| (*run.deals.start(), *run.deals.end())).collect();
        bounds.sort_unstable();
        let are_disjoint = bounds.array_windows().all(|[(_, end), (next_start, _)]| end < next_start);
        summary.columns.source.is_some() && are_disjoint && summary.sizes().len() > 1
    }

    /// Returns a line for each of the first few overlaps, and then for each of the first few gaps.
    pub(super) fn lines(&self, summary: &Summary) -> Vec<String> {
        let has_several_sizes = summary.sizes().len() > 1;
        let has_several_rules = summary.rules.len() > 1;
        // The subject and verb of a line, such as `deals 3..7 of 12 cards are`.
        let subject = |(rules, size): SampleKey, deals: &RangeInclusive<u32>| {
            let of = if has_several_sizes { format!(" of {} cards", size.get()) } else { String::new() };
            let under = if has_several_rules { format!(" under {}", rules.brief()) } else { String::new() };
            match (deals.start(), deals.end()) {
                (first, last) if first == last => format!("deal {first}{of}{under} is"),
                (first, last) => format!("deals {first}..{last}{of}{under} are"),
            }
        };

        let overlap_lines = self.overlaps.iter().map(|DealRun { key, deals }| {
            let first_file = key.first_file.display();
            let later_file = key.later_file.display();
            format!("overlap: {} in {first_file} and again in {later_file}", subject(key.sample, deals))
        });
        let gaps = self.gaps(summary);
        let gap_lines = gaps.iter().map(|gap| format!("gap: {} in no file", subject(gap.key, &gap.deals)));
        first_few(overlap_lines).chain(first_few(gap_lines)).collect()
    }
}

/// Adds `deal` to a run of `key` that ends at it or just before it, or else starts a new run.
///
/// Where three or more files have the same deals, their overlaps grow in turn, so the last few runs are all
/// tried.
fn add_to_runs<Key: PartialEq>(runs: &mut Vec<DealRun<Key>>, key: Key, deal: u32) {
    let mut recent = runs.iter_mut().rev().take(MAX_LISTED);
    match recent.find(|run| run.key == key && deal.wrapping_sub(*run.deals.end()) <= 1) {
        Some(run) => run.deals = *run.deals.start()..=deal,
        None => runs.push(DealRun { key, deals: deal..=deal }),
    }
}

/// Keeps the first [`MAX_LISTED`] lines, and replaces any others with a line that counts them.
fn first_few(lines: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = lines.len().saturating_sub(MAX_LISTED);
    lines.take(MAX_LISTED).chain((more > 0).then(|| format!("... and {more} more like these")))
}
