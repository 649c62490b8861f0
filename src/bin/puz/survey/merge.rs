//! Sums up several files, counting each deal once.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use puz::accordion::{DealSize, Rules};
use serde::{Deserialize, Serialize};

use super::columns::{SurveyColumns, SurveyRow, UNKNOWN, enrol};
use super::coverage::Coverage;
use super::error::{RowError, SurveyError};
use super::reader::SurveyReader;
use super::sorter::Sorter;
use super::source::FileDigests;
use super::summary::Summary;

/// A row's rules, size and deal; the file and the line that it came from; its values and its `files`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Sourced((usize, usize, u32), (usize, u64), Vec<String>, String);

/// The rows of all the files, once each is known to be of the one survey.
pub(super) struct Merger<'a> {
    paths: &'a [PathBuf],
    layout: Option<SurveyColumns>,
    rules: Vec<Rules>,
    files: FileDigests,
    sorter: Sorter<Sourced>,
    /// Last rows that are cut short, and are left out.
    pub(super) torn: Vec<SurveyError>,
}

fn no_room(error: io::Error) -> SurveyError {
    SurveyError::Result(std::env::temp_dir(), error)
}

impl<'a> Merger<'a> {
    /// Winning lines are most of a file, and are passed over unless it `keeps_moves`.
    pub(super) fn read(paths: &'a [PathBuf], keeps_moves: bool) -> Result<Merger<'a>, SurveyError> {
        let sorter = Sorter::new().map_err(no_room)?;
        let mut merger = Merger {
            paths,
            layout: None,
            rules: Vec::new(),
            files: FileDigests::default(),
            sorter,
            torn: Vec::new(),
        };
        (0..paths.len()).try_for_each(|file| merger.read_file(file, keeps_moves))?;
        Ok(merger)
    }

    fn read_file(&mut self, file: usize, keeps_moves: bool) -> Result<(), SurveyError> {
        let (path, known_rules) = (&self.paths[file], self.rules.len());
        let mut input = BufReader::new(File::open(path).map_err(SurveyError::unreadable(path))?);
        let head = input.fill_buf().map_err(SurveyError::unreadable(path))?.to_vec();
        let mut rows = SurveyReader::new(path, input)?;
        let is_as_written = head.starts_with(&rows.layout.header());
        let (mut shares_rules, mut stranger) = (known_rules == 0, None);
        loop {
            let checked = rows.next_row().and_then(|row| {
                let may_be_torn = is_as_written && rows.was_cut_short();
                row.map(|row| self.check(row, &rows.layout, may_be_torn))
                    .transpose()
                    .map_err(|error| rows.error(error))
            });
            let mut row = match checked {
                Err(error @ SurveyError::Row { .. }) if rows.was_cut_short() => break self.torn.push(error),
                Ok(None) => break,
                Err(error) => return Err(error),
                Ok(Some(row)) => row,
            };
            let rules = enrol(&mut self.rules, row.rules);
            shares_rules |= rules < known_rules;
            stranger = stranger.or_else(|| Some(rows.error(RowError::other_rules(row.rules, self.rules[0]))));
            if rows.layout.measures.is_none() && !keeps_moves {
                row.values[2].clear();
            }
            let sourced =
                Sourced((rules, row.size.get(), row.deal), (file, rows.line()), row.values, row.files);
            self.sorter.add(sourced).map_err(no_room)?;
        }
        stranger.filter(|_| !shares_rules).map_or(Ok(()), Err)
    }

    /// puz ends every line, so a kill has cut short one that `may_be_torn`, unless its last cell shows that it is whole.
    fn check(
        &mut self,
        row: SurveyRow,
        layout: &SurveyColumns,
        may_be_torn: bool,
    ) -> Result<SurveyRow, RowError> {
        let ends_whole = match row.values.last().map_or("", String::as_str) {
            _ if layout.source.is_some() => self.layout.is_some(),
            _ if layout.has_rules => self.rules.contains(&row.rules),
            _ if layout.measures.is_none() && !layout.is_verified => true,
            last => ["yes", "no", UNKNOWN, "solved", "stuck", "playing"].contains(&last),
        };
        if may_be_torn && !ends_whole {
            return Err(RowError::Unended);
        }
        let known = self.layout.get_or_insert_with(|| layout.clone());
        if let Some([found, expected]) = layout.difference(known) {
            return Err(RowError::OtherSurvey { found, expected });
        }
        known.has_rules |= layout.has_rules;
        self.files.admit(&row.files, |_| None).map(|()| row)
    }

    /// Also writes the rows as one file, in order.
    pub(super) fn sum_up(
        &mut self,
        output: Option<(&Path, &mut dyn Write)>,
    ) -> Result<(Summary, Coverage<'a>), SurveyError> {
        let layout = self.layout.clone().unwrap_or_default();
        let (mut summary, mut coverage) = (Summary::new(&layout), Coverage::default());
        let mut output = output.map(|(path, file)| (path, csv::Writer::from_writer(file)));
        let mut write = |write: &dyn Fn(&mut csv::Writer<&mut dyn Write>) -> io::Result<()>| {
            output.iter_mut().try_for_each(|(path, writer)| {
                write(writer).map_err(|error| SurveyError::Result(path.to_path_buf(), error))
            })
        };
        write(&|writer| Ok(writer.write_record(layout.headings())?))?;
        let mut sorted = self.sorter.sorted().map_err(no_room)?.peekable();
        while let Some(Sourced(key, (first, _), values, files)) =
            sorted.next().transpose().map_err(no_room)?
        {
            let (rules, size, deal) =
                (self.rules[key.0], DealSize::new(key.1).unwrap_or(DealSize::FULL), key.2);
            let mut row = SurveyRow { deal, size, rules, values, files, notes: Vec::new() };
            while let Some(Ok(Sourced(_, (again, line), values, _))) =
                sorted.next_if(|next| next.as_ref().is_ok_and(|next| next.0 == key))
            {
                let [first, again] = [first, again].map(|file| &*self.paths[file]);
                join(&mut row, values, &layout, first).map_err(|error| SurveyError::Row {
                    path: again.to_owned(),
                    line,
                    error,
                })?;
                coverage.add_overlap(&row, [first, again]);
            }
            coverage.add(&row);
            summary.add(&row);
            write(&|writer| Ok(writer.write_record(layout.cells(&row))?))?;
        }
        write(&|writer| writer.flush()).map(|()| (summary, coverage))
    }
}

/// A decided value wins over `unknown`, and two that disagree are an error.
fn join(
    row: &mut SurveyRow,
    values: Vec<String>,
    layout: &SurveyColumns,
    file: &Path,
) -> Result<(), RowError> {
    let mut pairs = row.values.iter().zip(&values).take(layout.measures().len());
    if let Some((known, found)) =
        pairs.find(|&(known, found)| known != found && known != UNKNOWN && found != UNKNOWN)
    {
        return Err(RowError::Contradiction {
            deal: row.deal,
            found: found.clone(),
            known: known.clone(),
            file: file.into(),
        });
    }
    if row.is_undecided() {
        row.take_decided(values);
    }
    Ok(())
}
