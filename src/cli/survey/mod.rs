//! `puz survey`: decides a range of numbered deals.

mod merge;
mod output;
mod rows;
mod tally;

use std::io;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Context;
use super::arguments::Survey;
use super::interrupt::Interrupt;
use super::terminal_host::progress_bar;
use crate::accordion::{DealSize, Limits, Solver, Table};
use crate::interpreter::Verdict;
use crate::lang::{Code, Diagnostic};
use crate::parallel;
use crate::text::ReadError;
use output::Output;
use rows::RowError;
use tally::Tally;

/// A few milliseconds of work: enough to hide the cost of handing it out.
const DEALS_PER_BATCH: u64 = 64;

#[derive(Debug, thiserror::Error)]
enum SurveyError {
    #[error("{} is already there; --resume carries on with it", .0.display())]
    Exists(PathBuf),
    #[error("{} is being written by another survey", .0.display())]
    Busy(PathBuf),
    #[error("cannot write {}: {}; --resume carries on from its last whole row", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    #[error("line {line} of {}: {error}", .path.display())]
    Row { path: PathBuf, line: u32, error: RowError },
}

impl SurveyError {
    fn unreadable(path: &Path) -> impl Fn(io::Error) -> SurveyError {
        |error| SurveyError::Read(path.to_owned(), error.into())
    }
}

pub(super) fn run(arguments: &Survey, context: &mut Context) -> Verdict {
    let surveyed = match &arguments.deals {
        Some(deals) => context.interrupt.clone().watched(|| survey(deals, arguments, context)),
        None => merge::run(&arguments.merge, &mut context.console),
    };
    surveyed.unwrap_or_else(|error| {
        let (code, verdict) = match error {
            SurveyError::Exists(_) => (Code::FileExists, Verdict::Failed),
            SurveyError::Busy(_) | SurveyError::Write(..) => (Code::File, Verdict::Failed),
            SurveyError::Read(..) | SurveyError::Row { .. } => (Code::File, Verdict::BadInput),
        };
        context.console.diagnostic(&Diagnostic::new(code, error));
        verdict
    })
}

fn survey(
    deals: &RangeInclusive<u32>,
    arguments: &Survey,
    context: &mut Context,
) -> Result<Verdict, SurveyError> {
    let (mut output, mut tally) = match &arguments.output {
        Some(path) => Output::open(path, arguments.resume, deals, arguments.cards)
            .map(|(output, done)| (Some(output), done))?,
        None => (None, Tally::default()),
    };
    let (start, end) = (u64::from(*deals.start()), u64::from(*deals.end()) + 1);
    let next = start + tally.total();
    let worker = Worker {
        size: arguments.cards,
        limits: context.limits(),
        interrupt: &context.interrupt,
        writes_rows: output.is_some(),
    };
    let work = |batch: usize, abandoned: &AtomicBool| {
        let first = next + batch as u64 * DEALS_PER_BATCH;
        worker.decide(first as u32..=(end.min(first + DEALS_PER_BATCH) - 1) as u32, abandoned)
    };

    let bar = progress_bar(end - next, "[{bar:30}] {human_pos}/{human_len} deals, {eta} left");
    let mut written = Ok(());
    parallel::in_order(arguments.jobs, (end - next).div_ceil(DEALS_PER_BATCH) as usize, work, |batch| {
        written = output.iter_mut().try_for_each(|output| output.append(&batch.rows));
        tally += batch.tally;
        bar.inc(batch.tally.total());
        if batch.is_whole && written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    bar.finish_and_clear();
    written?;
    output.iter().try_for_each(Output::sync)?;

    if let Some(last) = tally.total().checked_sub(1).map(|after_first| start + after_first) {
        tally.print(start, last, arguments.cards, &mut context.console);
    }
    if start + tally.total() == end {
        return Ok(Verdict::Passed);
    }
    if output.is_some() {
        context.console.note("the same command with --resume carries on from here");
    }
    Ok(Verdict::Interrupted)
}

struct Worker<'a> {
    size: DealSize,
    limits: Limits,
    interrupt: &'a Interrupt,
    writes_rows: bool,
}

#[derive(Default)]
struct Batch {
    rows: String,
    tally: Tally,
    /// Otherwise it was interrupted, and holds only its first deals.
    is_whole: bool,
}

impl Worker<'_> {
    fn decide(&self, deals: RangeInclusive<u32>, abandoned: &AtomicBool) -> Batch {
        let must_stop = || self.interrupt.is_requested() || abandoned.load(Ordering::Relaxed);
        let watch = |_| if must_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let (mut solver, mut batch) = (Solver::new(), Batch::default());
        for deal in deals {
            let analysis = solver.solvable(&Table::numbered(deal, self.size), self.limits, watch);
            let Some(analysis) = analysis.ok().filter(|_| !must_stop()) else { return batch };
            batch.tally.count(analysis.solvable());
            if self.writes_rows {
                rows::write(&mut batch.rows, deal, self.size, &analysis);
            }
        }
        Batch { is_whole: true, ..batch }
    }
}
