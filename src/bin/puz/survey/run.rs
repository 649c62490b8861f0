//! Carries a plan out on several threads, with its rows in order.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::columns::SurveyRow;
use super::error::SurveyError;
use super::file::SurveyFile;
use super::plan::Plan;
use super::summary::Summary;
use super::worker::{FirstReads, ReadOnly, Trial};
use crate::survey::file::Start;
use crate::system::in_order;

/// A few milliseconds of work: enough to hide the cost of handing it out.
const DEALS_PER_BATCH: u64 = 64;

pub(crate) enum Destination<'a> {
    Nowhere,
    File {
        path: &'a Path,
        start: Start,
    },
    /// It takes lines of CSV, and breaks to stop the survey.
    Stream(&'a mut dyn FnMut(&[u8]) -> ControlFlow<()>),
}

pub(crate) struct Survey<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) jobs: Option<NonZeroUsize>,
    pub(crate) interrupt: &'a AtomicBool,
    pub(super) first_reads: FirstReads,
    /// Hears how many rows are done.
    pub(crate) progress: &'a dyn Fn(u64),
}

impl Survey<'_> {
    /// The summary is of fewer deals than the plan has if the survey was stopped.
    pub(crate) fn run(&self, destination: Destination<'_>) -> Result<Summary, SurveyError> {
        let mut summary = Summary::new(&self.plan.layout);
        match destination {
            Destination::Nowhere => self.add_rows(&mut summary, |_| Ok(true))?,
            Destination::Stream(write) => {
                let _ = write(&self.plan.layout.header());
                self.add_rows(&mut summary, |rows| Ok(write(&self.plan.layout.lines(rows)).is_continue()))?;
            }
            Destination::File { path, start } => {
                let mut file = self.resume(SurveyFile::open(path, start)?, &mut summary)?;
                self.add_rows(&mut summary, |rows| {
                    file.append(&self.plan.layout.lines(rows)).map(|()| true)
                })?;
                file.sync()?;
            }
        }
        Ok(summary)
    }

    /// Sums up the rows that the file has, after trying its undecided ones again.
    fn resume<'f>(
        &self,
        mut file: SurveyFile<'f>,
        summary: &mut Summary,
    ) -> Result<SurveyFile<'f>, SurveyError> {
        let mut has_undecided = false;
        file.take_stock(self.plan, |row| {
            has_undecided |= row.is_undecided();
            summary.add(row);
        })?;
        if !has_undecided {
            return Ok(file);
        }
        *summary = Summary::new(&self.plan.layout);
        file.rewrite(self.plan, |first, rows| {
            let undecided: Vec<usize> = (0..rows.len()).filter(|&place| rows[place].is_undecided()).collect();
            let mut places = undecided.iter();
            self.in_order(
                undecided.len(),
                |task| [first + undecided[task] as u64].into_iter(),
                |again| {
                    for (new, &place) in again.into_iter().zip(places.by_ref()) {
                        rows[place].take_decided(new.values);
                    }
                    Ok(true)
                },
            )?;
            rows.iter().for_each(|row| summary.add(row));
            (self.progress)(summary.deals());
            Ok(())
        })
    }

    /// Measures the rows that the summary lacks. `write` says whether to go on.
    fn add_rows(
        &self,
        summary: &mut Summary,
        mut write: impl FnMut(&[SurveyRow]) -> Result<bool, SurveyError>,
    ) -> Result<(), SurveyError> {
        let (next, end) = (summary.deals(), self.plan.rows());
        let batch = |task: usize| {
            let first = next + task as u64 * DEALS_PER_BATCH;
            first..end.min(first + DEALS_PER_BATCH)
        };
        self.in_order((end - next).div_ceil(DEALS_PER_BATCH) as usize, batch, |rows| {
            let goes_on = write(&rows)?;
            rows.iter().for_each(|row| summary.add(row));
            (self.progress)(summary.deals());
            Ok(goes_on)
        })
    }

    /// Hands over the rows of each task's indexes, up to the first row that is not finished.
    fn in_order<Indexes: Iterator<Item = u64>>(
        &self,
        tasks: usize,
        indexes: impl Fn(usize) -> Indexes + Sync,
        mut accept: impl FnMut(Vec<SurveyRow>) -> Result<bool, SurveyError>,
    ) -> Result<(), SurveyError> {
        let (plan, interrupt, first_reads, mut result) =
            (self.plan, self.interrupt, &self.first_reads, Ok(true));
        let work = |task, abandoned: &AtomicBool| {
            let must_stop = || interrupt.load(Ordering::Relaxed) || abandoned.load(Ordering::Relaxed);
            let host = ReadOnly { plan, first_reads, files: &Default::default(), must_stop: &must_stop };
            let (mut trial, mut rows) = (Trial::new(host), Vec::new());
            for index in indexes(task) {
                match trial.row(index) {
                    Ok(Some(row)) => rows.push(row),
                    unfinished => return (rows, unfinished.map(|_| false)),
                }
            }
            (rows, Ok(true))
        };
        in_order(self.jobs, tasks, work, |(rows, is_whole)| {
            result = accept(rows).and_then(|goes_on| Ok(is_whole? && goes_on));
            if matches!(result, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result.map(drop)
    }
}
