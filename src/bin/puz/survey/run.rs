//! Carries out a plan on several threads.
//!
//! Each thread measures a batch of rows at a time, and the batches are written and summed up in the plan's
//! order. The survey stops at the first row that is not finished, even if later ones are. So the output is
//! the same on any number of threads, and never has a hole that `--resume` would miss.

use std::iter::once;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::columns::SurveyRow;
use super::error::SurveyError;
use super::file::{OpenMode, SurveyFile};
use super::plan::Plan;
use super::read_only_disk::{FileCache, ReadOnlyDisk};
use super::summary::Summary;
use super::worker::Worker;
use crate::system::run_in_parallel;

/// The size of a batch. It is a few milliseconds of work, which is enough to hide the cost of handing it out.
const ROWS_PER_BATCH: u64 = 64;

/// Where a survey's rows go.
pub(super) enum Destination<'a> {
    /// The rows are only summed up.
    Nowhere,
    /// The rows are appended to a file, which can be resumed.
    File { path: &'a Path, mode: OpenMode },
    /// The rows are passed to a function as lines of CSV. It breaks to stop the survey.
    Stream(&'a mut dyn FnMut(&[u8]) -> ControlFlow<()>),
}

/// A plan, and what is needed to carry it out.
pub(super) struct Survey<'a> {
    pub(super) plan: &'a Plan,
    /// The number of threads, or `None` for one on each core.
    pub(super) jobs: Option<NonZeroUsize>,
    /// The flag that Ctrl-C sets to stop the survey.
    pub(super) interrupt: &'a AtomicBool,
    pub(super) file_cache: FileCache,
    /// The function that is told how many rows are done so far.
    pub(super) on_progress: &'a dyn Fn(u64),
}

/// The result of one thread's task.
struct Batch {
    /// The rows up to the first that was not finished.
    rows: Vec<SurveyRow>,
    /// `Continue` if every row was finished, `Break` if the thread was told to stop, or a row's error.
    status: Result<ControlFlow<()>, SurveyError>,
}

impl Survey<'_> {
    /// Measures every row that `destination` lacks, and returns the summary of all its rows. If the survey
    /// was stopped, the summary has fewer rows than the plan.
    pub(super) fn run(&self, destination: Destination<'_>) -> Result<Summary, SurveyError> {
        let columns = &self.plan.columns;
        let mut summary = Summary::new(columns);
        match destination {
            Destination::Nowhere => {
                self.measure_remaining(&mut summary, |_| Ok(ControlFlow::Continue(())))?
            }
            Destination::Stream(write) => {
                // A stream that is already closed will break again at the first batch.
                let _ = write(&columns.header_csv());
                self.measure_remaining(&mut summary, |rows| Ok(write(&columns.rows_csv(rows))))?;
            }
            Destination::File { path, mode: OpenMode::Resume } => {
                let mut file = self.resume(SurveyFile::open(path, OpenMode::Resume)?, &mut summary)?;
                self.measure_remaining(&mut summary, |rows| {
                    file.append(&columns.rows_csv(rows)).map(ControlFlow::Continue)
                })?;
                file.sync()?;
            }
            Destination::File { path, mode } => {
                self.write_afresh(SurveyFile::open(path, mode)?, &mut summary)?
            }
        }
        Ok(summary)
    }

    /// Measures every row into `file`, in place of whatever it holds.
    ///
    /// A mistake in the script must not cost the old results. So they are not touched until the first row is
    /// ready, and are put back if the script fails later.
    fn write_afresh(&self, mut file: SurveyFile<'_>, summary: &mut Summary) -> Result<(), SurveyError> {
        let columns = &self.plan.columns;
        let mut has_begun = false;
        let mut backup = None;
        let result = self.measure_remaining(summary, |rows| {
            if !has_begun && !rows.is_empty() {
                backup = file.restart(&columns.header_csv())?;
                has_begun = true;
            }
            file.append(&columns.rows_csv(rows)).map(ControlFlow::Continue)
        });

        if !has_begun {
            file.remove_if_new();
            return result;
        }
        if let Some(backup) = backup
            && result.as_ref().is_err_and(SurveyError::is_in_script)
        {
            file.restore(backup)?;
        }
        result?;
        file.sync()
    }

    /// Sums up the rows that `file` already has, after measuring its undecided ones again. Returns the file,
    /// ready for appending.
    fn resume<'f>(
        &self,
        mut file: SurveyFile<'f>,
        summary: &mut Summary,
    ) -> Result<SurveyFile<'f>, SurveyError> {
        let mut has_undecided = false;
        file.recover(self.plan, |row| {
            has_undecided |= row.is_undecided();
            summary.add(row);
        })?;
        if !has_undecided {
            return Ok(file);
        }

        // Some values may change, so the summary starts again.
        *summary = Summary::new(&self.plan.columns);
        file.rewrite(self.plan, |first_index, rows| {
            self.retry_undecided(first_index, rows)?;
            self.add_to_summary(summary, rows);
            Ok(())
        })
    }

    /// Measures again those of `rows` that have an `unknown`. `first_index` is the plan's index of `rows[0]`.
    ///
    /// Each row is a task of its own, since it is known to have used up a whole budget.
    fn retry_undecided(&self, first_index: u64, rows: &mut [SurveyRow]) -> Result<(), SurveyError> {
        let undecided: Vec<usize> = (0..rows.len()).filter(|&offset| rows[offset].is_undecided()).collect();
        let row_indexes = |task: usize| once(first_index + undecided[task] as u64);

        let mut offsets = undecided.iter();
        self.measure_in_parallel(undecided.len(), row_indexes, |retried_rows| {
            for (retried, &offset) in retried_rows.into_iter().zip(offsets.by_ref()) {
                rows[offset].update_values(retried.values, &self.plan.columns);
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Measures the rows of the plan that come after those in `summary`, and passes each batch to `write`,
    /// which breaks to stop the survey.
    fn measure_remaining(
        &self,
        summary: &mut Summary,
        mut write: impl FnMut(&[SurveyRow]) -> Result<ControlFlow<()>, SurveyError>,
    ) -> Result<(), SurveyError> {
        let start = summary.row_count();
        let end = self.plan.row_count();
        let batch_count = (end - start).div_ceil(ROWS_PER_BATCH) as usize;
        let row_indexes = |batch: usize| {
            let first = start + batch as u64 * ROWS_PER_BATCH;
            first..end.min(first + ROWS_PER_BATCH)
        };

        self.measure_in_parallel(batch_count, row_indexes, |rows| {
            let flow = write(&rows)?;
            self.add_to_summary(summary, &rows);
            Ok(flow)
        })
    }

    /// Adds `rows` to `summary`, and reports the progress.
    fn add_to_summary(&self, summary: &mut Summary, rows: &[SurveyRow]) {
        for row in rows {
            summary.add(row);
        }
        (self.on_progress)(summary.row_count());
    }

    /// Runs `task_count` tasks on several threads, each of which measures the rows that `row_indexes` gives
    /// for it, and passes their rows to `accept` in order.
    ///
    /// If a row fails or is interrupted, `accept` still gets the rows before it, and none after it.
    fn measure_in_parallel<Indexes: Iterator<Item = u64>>(
        &self,
        task_count: usize,
        row_indexes: impl Fn(usize) -> Indexes + Sync,
        mut accept: impl FnMut(Vec<SurveyRow>) -> Result<ControlFlow<()>, SurveyError>,
    ) -> Result<(), SurveyError> {
        // The threads cannot share `self`, because `on_progress` is not `Sync`.
        let Survey { plan, interrupt, file_cache, .. } = self;
        let run_task = |task: usize, abandoned: &AtomicBool| {
            let must_stop = || interrupt.load(Ordering::Relaxed) || abandoned.load(Ordering::Relaxed);
            measure_batch(plan, file_cache, &must_stop, row_indexes(task))
        };

        let mut accept_batch = |Batch { rows, status }| -> Result<ControlFlow<()>, SurveyError> {
            let wanted = accept(rows)?;
            let reached = status?;
            Ok(if reached.is_break() { reached } else { wanted })
        };

        let mut result = Ok(());
        run_in_parallel(self.jobs, task_count, run_task, |batch| match accept_batch(batch) {
            Ok(flow) => flow,
            Err(error) => {
                result = Err(error);
                ControlFlow::Break(())
            }
        });
        result
    }
}

/// Measures the rows at `row_indexes` on this thread, until one fails or `must_stop` returns `true`.
fn measure_batch(
    plan: &Plan,
    cache: &FileCache,
    must_stop: &dyn Fn() -> bool,
    row_indexes: impl Iterator<Item = u64>,
) -> Batch {
    let files_read = Default::default();
    let disk = ReadOnlyDisk { script_folder: plan.script_folder(), cache, files_read: &files_read };
    let mut worker = Worker::new(plan, disk, must_stop);

    let mut rows = Vec::new();
    for row_index in row_indexes {
        match worker.measure_row(row_index) {
            Ok(Some(row)) => rows.push(row),
            Ok(None) => return Batch { rows, status: Ok(ControlFlow::Break(())) },
            Err(error) => return Batch { rows, status: Err(error) },
        }
    }
    Batch { rows, status: Ok(ControlFlow::Continue(())) }
}
