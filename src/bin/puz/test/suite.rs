//! Finds test scripts, selects their cases, and runs the cases in parallel.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use puz::interpreter::{Interpreter, Settings, Verdict};
use puz::lang::{Case, Script};

use super::case::{CaseResult, RunPurpose};
use super::update::Updates;
use crate::error::CommandError;
use crate::system::{
    FileStamps, Helpers, InterruptibleDisk, Overlay, WrittenFiles, find_scripts, read_script, run_in_parallel,
};

/// The most cases that a file may have for [`has_unique_name`] to compare their names. Doing that for every
/// case of a longer file would take time that grows with the square of its length.
const MAX_NAMES_COMPARED: usize = 100;

/// The options that say which cases run, and how.
#[derive(Clone, Debug, Default)]
pub(super) struct SuiteOptions {
    /// The settings that each case starts with.
    pub(super) settings: Settings,
    /// A text that a case's name must contain.
    pub(super) filter: Option<String>,
    /// Texts that a case's name must not contain.
    pub(super) exclude: Vec<String>,
    /// The time after which a case is stopped, and fails.
    pub(super) timeout: Option<Duration>,
    /// The line on which a case must begin.
    pub(super) line: Option<u32>,
    /// How many cases run at once, or `None` for one on each core.
    pub(super) jobs: Option<NonZeroUsize>,
    /// The flag that Ctrl-C sets to stop the run.
    pub(super) interrupt: Arc<AtomicBool>,
    /// The record in which `--watch` learns which files the cases use.
    pub(super) stamps: Option<Arc<FileStamps>>,
}

impl SuiteOptions {
    /// Returns whether any option that leaves cases out was given.
    pub(super) fn has_filter(&self) -> bool {
        self.filter.is_some() || !self.exclude.is_empty() || self.line.is_some()
    }

    fn selects(&self, case: &Case) -> bool {
        self.filter.as_ref().is_none_or(|text| case.name.contains(text))
            && !self.exclude.iter().any(|text| case.name.contains(text))
            && self.line.is_none_or(|line| line == case.line)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

/// The test scripts that have been found and parsed.
#[derive(Debug)]
pub(super) struct Suite {
    files: Vec<SuiteFile>,
}

/// One script of a suite.
#[derive(Debug)]
struct SuiteFile {
    path: PathBuf,
    /// The script and its cases, or the reason that it cannot be run.
    parsed: Result<(Script, Vec<Case>), CommandError>,
}

impl SuiteFile {
    fn read(path: PathBuf) -> SuiteFile {
        let parsed = read_script(&path).map(|script| {
            let cases = script.cases();
            (script, cases)
        });
        SuiteFile { path, parsed }
    }
}

/// A case to run, or a file that stands in for its cases because it cannot be run.
pub(super) struct SelectedCase<'a> {
    pub(super) path: &'a Path,
    /// The case and its script, or the file's error.
    pub(super) case: Result<(&'a Script, &'a Case), &'a CommandError>,
    /// Every case of the same file, whether or not it is selected.
    file_cases: &'a [Case],
}

impl Suite {
    /// Reads the files among `paths`, and every `*.puz` under the folders among them except for names that
    /// begin with `_` or `.`.
    pub(super) fn find(paths: &[impl AsRef<Path>]) -> Suite {
        Suite { files: find_scripts(paths, Helpers::Excluded).into_iter().map(SuiteFile::read).collect() }
    }

    /// Returns the paths of the scripts, in the order in which they run.
    pub(super) fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// Returns the cases that `options` select. A file that cannot be run has one entry, whatever the filter.
    pub(super) fn select(&self, options: &SuiteOptions) -> Vec<SelectedCase<'_>> {
        self.select_by(|case| options.selects(case))
    }

    fn select_by(&self, is_wanted: impl Fn(&Case) -> bool) -> Vec<SelectedCase<'_>> {
        let mut selected = Vec::new();
        for SuiteFile { path, parsed } in &self.files {
            match parsed {
                Ok((script, cases)) => {
                    for case in cases.iter().filter(|case| is_wanted(case)) {
                        selected.push(SelectedCase { path, case: Ok((script, case)), file_cases: cases });
                    }
                }
                Err(error) => selected.push(SelectedCase { path, case: Err(error), file_cases: &[] }),
            }
        }
        selected
    }

    /// Runs the selected cases in parallel, and passes their results to `on_result` in order, until it
    /// breaks.
    pub(super) fn run(&self, options: &SuiteOptions, on_result: impl FnMut(CaseResult) -> ControlFlow<()>) {
        run_cases(&self.select(options), options, RunMode::Real, on_result);
    }

    /// Runs the selected cases without writing any file, and returns the values that their checks should
    /// have. Returns `None` if the run is interrupted.
    pub(super) fn find_updates(&self, options: &SuiteOptions) -> Option<Updates> {
        let written = WrittenFiles::default();
        let mut updates = Updates::default();
        run_cases(&self.select(options), options, RunMode::Dry(&written), |result| {
            updates.merge(result.updates);
            ControlFlow::Continue(())
        });

        // A new value must not break a case that the filter leaves out, so those cases get a say too.
        if updates.changes_shared_check {
            let unselected = self.select_by(|case| !options.selects(case));
            run_cases(&unselected, options, RunMode::Dry(&written), |result| {
                updates.merge_objections(result.updates);
                ControlFlow::Continue(())
            });
        }
        (!options.is_interrupted()).then_some(updates)
    }
}

/// Whether cases may change the disk.
#[derive(Clone, Copy)]
enum RunMode<'a> {
    Real,
    /// The files that cases write are kept here instead, and the results have the values of their checks.
    Dry(&'a WrittenFiles),
}

/// Runs `cases` in parallel, and passes their results to `on_result` in order. The run ends when that breaks,
/// or after the first case that was interrupted.
fn run_cases(
    cases: &[SelectedCase<'_>],
    options: &SuiteOptions,
    mode: RunMode<'_>,
    mut on_result: impl FnMut(CaseResult) -> ControlFlow<()>,
) {
    let run_task = |index: usize, abandoned: &AtomicBool| run_case(&cases[index], options, mode, abandoned);
    run_in_parallel(options.jobs, cases.len(), run_task, |result| {
        let is_interrupted = result.verdict == Verdict::Interrupted;
        on_result(result)?;
        if is_interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
}

/// Runs one case in a fresh interpreter. It stops early at Ctrl-C, at its timeout, or once `abandoned` is set
/// because its result is no longer wanted.
fn run_case(
    selected: &SelectedCase<'_>,
    options: &SuiteOptions,
    mode: RunMode<'_>,
    abandoned: &AtomicBool,
) -> CaseResult {
    let path = selected.path;
    let (script, case) = match selected.case {
        Ok(found) => found,
        Err(error) => return CaseResult::unrunnable(path, error),
    };

    let is_cancelled = || abandoned.load(Ordering::Relaxed) || options.is_interrupted();
    let deadline = options.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let monitor = || is_cancelled() || deadline.is_some_and(|deadline| Instant::now() > deadline);
    let disk = InterruptibleDisk { monitor, stamps: options.stamps.clone() };
    let settings = options.settings.clone();

    let mut result = match mode {
        RunMode::Real => {
            let interpreter = Interpreter::new(settings, disk).with_monitor(monitor);
            CaseResult::run(interpreter, path, script, case, RunPurpose::Report)
        }
        RunMode::Dry(written) => {
            let interpreter =
                Interpreter::new(settings, Overlay { base: disk, written }).with_monitor(monitor);
            CaseResult::run(interpreter, path, script, case, RunPurpose::FindUpdates)
        }
    };

    // The interpreter knows only that it was stopped. If nothing cancelled it, the deadline did that.
    if let Some(timeout) = options.timeout
        && result.verdict == Verdict::Interrupted
        && !is_cancelled()
    {
        result.fail_with_timeout(timeout, script, case);
    }
    result.has_unique_name = !result.verdict.is_success() && has_unique_name(case, selected.file_cases);
    result
}

/// Returns whether the name of `case`, as a `--filter`, is known to pick it alone among `file_cases`.
fn has_unique_name(case: &Case, file_cases: &[Case]) -> bool {
    file_cases.len() <= MAX_NAMES_COMPARED
        && file_cases.iter().filter(|other| other.name.contains(&case.name)).count() == 1
}
