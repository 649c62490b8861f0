//! Finds, selects and runs test cases.

use crate::error::CommandError;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use puz::interpreter::{Interpreter, Settings, Verdict};
use puz::lang::{Case, Script};

use crate::system::{
    FileStamps, Helpers, InterruptibleDisk, Overlay, WrittenFiles, find_scripts, in_order, read_script,
};
use crate::test::case::CaseResult;
use crate::test::update::Updates;

/// Which cases run, and how.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// What each case starts with.
    pub settings: Settings,
    /// Only the cases whose name holds this text.
    pub filter: Option<String>,
    /// No case whose name holds one of these texts.
    pub exclude: Vec<String>,
    /// A case that runs for longer fails.
    pub timeout: Option<Duration>,
    /// Only the cases that begin on this line.
    pub line: Option<u32>,
    /// How many cases run at once; one for each core by default.
    pub jobs: Option<NonZeroUsize>,
    /// Setting it stops the run.
    pub interrupt: Arc<AtomicBool>,
    /// Where `--watch` learns which files the cases use.
    pub stamps: Option<Arc<FileStamps>>,
}

impl Options {
    fn selects(&self, case: &Case) -> bool {
        self.filter.as_ref().is_none_or(|text| case.name.contains(text))
            && !self.exclude.iter().any(|text| case.name.contains(text))
            && self.line.is_none_or(|line| line == case.line)
    }
}

/// Scripts that have been found and parsed.
#[derive(Debug)]
pub(crate) struct Suite {
    files: Vec<SuiteFile>,
}

#[derive(Debug)]
struct SuiteFile {
    path: PathBuf,
    parsed: Result<(Script, Vec<Case>), CommandError>,
}

/// A case, or a file that has none because it cannot be run.
pub(crate) struct Selected<'a> {
    pub(crate) path: &'a Path,
    pub(crate) case: Result<(&'a Script, &'a Case), &'a CommandError>,
    /// Every case of its file.
    siblings: &'a [Case],
}

impl Suite {
    /// Reads these files, and every `*.puz` under these folders but for names that begin with `_`
    /// or `.`.
    pub(crate) fn find(paths: &[impl AsRef<Path>]) -> Suite {
        let read = |path: PathBuf| {
            let parsed = read_script(&path).map(|script| {
                let cases = script.cases();
                (script, cases)
            });
            SuiteFile { path, parsed }
        };
        Suite { files: find_scripts(paths, Helpers::LeftOut).into_iter().map(read).collect() }
    }

    /// The files that were found, in the order in which they run.
    pub(crate) fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    pub(crate) fn select(&self, options: &Options) -> Vec<Selected<'_>> {
        self.select_by(|case| options.selects(case))
    }

    fn select_by(&self, is_wanted: impl Fn(&Case) -> bool) -> Vec<Selected<'_>> {
        let mut selected = Vec::new();
        for SuiteFile { path, parsed } in &self.files {
            match parsed {
                Ok((script, cases)) => {
                    let wanted = cases.iter().filter(|case| is_wanted(case));
                    selected.extend(wanted.map(|case| Selected {
                        path,
                        case: Ok((script, case)),
                        siblings: cases,
                    }));
                }
                Err(errors) => selected.push(Selected { path, case: Err(errors), siblings: &[] }),
            }
        }
        selected
    }

    /// Runs the cases in parallel and hands their results to `report` in the order of the files,
    /// until it breaks. A file that cannot be run has one result, whatever the filter.
    pub(crate) fn run(&self, options: &Options, report: impl FnMut(CaseResult) -> ControlFlow<()>) {
        run(&self.select(options), options, None, report);
    }

    /// Runs the cases without writing any file, and gives the values that they show to be wrong.
    /// `None` if it is interrupted.
    pub(crate) fn find_updates(&self, options: &Options) -> Option<Updates> {
        let (mut updates, unwritten) = (Updates::default(), WrittenFiles::default());
        for is_asked_for in [true, false] {
            if is_asked_for || updates.is_shared {
                run(
                    &self.select_by(|case| options.selects(case) == is_asked_for),
                    options,
                    Some(&unwritten),
                    |result| {
                        updates.merge(result.updates, is_asked_for);
                        ControlFlow::Continue(())
                    },
                );
            }
        }
        (!options.interrupt.load(Ordering::Relaxed)).then_some(updates)
    }
}

/// With `unwritten`, it is a dry run whose results note the checks' values.
fn run(
    selected: &[Selected<'_>],
    options: &Options,
    unwritten: Option<&WrittenFiles>,
    mut report: impl FnMut(CaseResult) -> ControlFlow<()>,
) {
    let run_one = |index: usize, abandoned: &AtomicBool| {
        let Selected { path, case, siblings } = &selected[index];
        let (script, case) = match *case {
            Ok(found) => found,
            Err(errors) => return CaseResult::unrunnable(path, errors),
        };
        let is_stopped = || abandoned.load(Ordering::Relaxed) || options.interrupt.load(Ordering::Relaxed);
        let deadline = options.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let monitor = || is_stopped() || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let disk = InterruptibleDisk { monitor, stamps: options.stamps.clone() };
        let settings = options.settings.clone();
        let mut result = match unwritten {
            Some(written) => {
                let interpreter = Interpreter::new(settings, Overlay { base: disk, written });
                CaseResult::run(interpreter.with_monitor(monitor), path, script, case, true)
            }
            None => CaseResult::run(
                Interpreter::new(settings, disk).with_monitor(monitor),
                path,
                script,
                case,
                false,
            ),
        };
        if let Some(timeout) =
            options.timeout.filter(|_| result.verdict == Verdict::Interrupted && !is_stopped())
        {
            result.time_out(timeout, script, case);
        }
        result.is_picked_by_name = !result.verdict.is_success() && is_picked_by_name(case, siblings);
        result
    };
    in_order(options.jobs, selected.len(), run_one, |result| {
        let is_interrupted = result.verdict == Verdict::Interrupted;
        report(result)?;
        if is_interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
}

/// Whether the case's name, as a filter, is known to pick it alone. Asking that of every case of a
/// long file would take time that grows with the square of its length.
fn is_picked_by_name(case: &Case, siblings: &[Case]) -> bool {
    siblings.len() <= 100 && siblings.iter().filter(|other| other.name.contains(&case.name)).count() == 1
}
