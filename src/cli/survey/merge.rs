//! `puz survey --merge`: sums up several files, counting each deal once.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::super::console::Console;
use super::rows::{RowError, Rows};
use super::{SurveyError, Tally};
use crate::interpreter::Verdict;

/// How many overlaps, and how many gaps, are named.
const MOST_NAMED: usize = 20;

/// Consecutive deals from one file.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    first: u32,
    last: u32,
    file: &'a Path,
}

#[derive(Default)]
struct Coverage<'a> {
    /// By first deal. They never overlap, and files in deal order make only a few.
    stretches: BTreeMap<u32, Stretch<'a>>,
    /// Deals that came again, with the file that had them first.
    overlaps: Vec<(Stretch<'a>, &'a Path)>,
}

impl<'a> Coverage<'a> {
    /// Says whether the deal is new.
    fn add(&mut self, deal: u32, file: &'a Path) -> bool {
        let continues =
            |stretch: &Stretch<'_>| stretch.last.checked_add(1) == Some(deal) && stretch.file == file;
        let alone = Stretch { first: deal, last: deal, file };
        match self.stretches.range_mut(..=deal).next_back() {
            Some((_, known)) if deal <= known.last => {
                match self.overlaps.last_mut() {
                    Some((overlap, earlier)) if continues(overlap) && *earlier == known.file => {
                        overlap.last = deal
                    }
                    _ => self.overlaps.push((alone, known.file)),
                }
                return false;
            }
            Some((_, known)) if continues(known) => known.last = deal,
            _ => drop(self.stretches.insert(deal, alone)),
        }
        true
    }

    fn gaps(&self) -> Vec<String> {
        let neighbours = self.stretches.values().zip(self.stretches.values().skip(1));
        let apart = neighbours.filter(|(one, next)| one.last + 1 < next.first);
        apart.map(|(one, next)| format!("gap: {} in no file", deals(one.last + 1, next.first - 1))).collect()
    }

    fn overlaps(&self) -> Vec<String> {
        let named = |(again, earlier): &(Stretch<'_>, &Path)| {
            format!(
                "overlap: {} in {} and again in {}",
                deals(again.first, again.last),
                earlier.display(),
                again.file.display()
            )
        };
        self.overlaps.iter().map(named).collect()
    }
}

fn deals(first: u32, last: u32) -> String {
    if first == last { format!("deal {first} is") } else { format!("deals {first}..{last} are") }
}

pub(super) fn run(paths: &[PathBuf], console: &mut Console) -> Result<Verdict, SurveyError> {
    let (mut coverage, mut tally, mut size) = (Coverage::default(), Tally::default(), None);
    for path in paths {
        let mut rows = Rows::new(path, File::open(path).map_err(SurveyError::unreadable(path))?)?;
        loop {
            let row = match rows.next_row() {
                Ok(Some(row)) => row,
                Ok(None) => break,
                Err(error) if rows.was_cut_short() => {
                    console.warning(&format!("{error}; this last row is cut short, and is left out"));
                    break;
                }
                Err(error) => return Err(error),
            };
            let expected = *size.get_or_insert(row.size);
            if row.size != expected {
                return Err(
                    rows.error(RowError::OtherSize { found: row.size.get(), expected: expected.get() })
                );
            }
            if coverage.add(row.deal, path) {
                tally.count(row.verdict);
            }
        }
    }
    match (coverage.stretches.first_key_value(), coverage.stretches.last_key_value(), size) {
        (Some((_, lowest)), Some((_, highest)), Some(size)) => {
            tally.print(lowest.first.into(), highest.last.into(), size, console)
        }
        _ => console.line("0 deals"),
    }
    for findings in [coverage.overlaps(), coverage.gaps()] {
        findings.iter().take(MOST_NAMED).for_each(|finding| console.line(finding));
        if findings.len() > MOST_NAMED {
            console.line(&format!("... and {} more like these", findings.len() - MOST_NAMED));
        }
    }
    Ok(Verdict::Passed)
}
