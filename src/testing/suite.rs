//! Finds, selects and runs test cases.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::CaseResult;
use crate::files::{Helpers, WatchedDisk, find_scripts, read_script};
use crate::interpreter::{Settings, Verdict};
use crate::lang::{Case, Script, SyntaxErrors};
use crate::parallel;

/// Which cases run, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What each case starts with.
    pub settings: Settings,
    /// Only the cases whose name holds this text.
    pub filter: Option<String>,
    /// Only the cases that begin on this line.
    pub line: Option<u32>,
    /// How many cases run at once; one for each core by default.
    pub jobs: Option<NonZeroUsize>,
    /// Setting it stops the run.
    pub interrupt: Arc<AtomicBool>,
    /// Whether results carry what `--update` needs.
    pub(crate) notes_values: bool,
}

/// Scripts that have been found and parsed.
#[derive(Debug)]
pub struct Suite {
    files: Vec<File>,
}

#[derive(Debug)]
struct File {
    path: PathBuf,
    parsed: Result<(Script, Vec<Case>), SyntaxErrors>,
}

/// A case, or a file that has none because it cannot be run.
pub(crate) struct Selected<'a> {
    pub(crate) path: &'a Path,
    pub(crate) case: Result<(&'a Script, &'a Case), &'a SyntaxErrors>,
}

impl Suite {
    /// Reads these files, and every `*.puz` under these folders but for names that begin with `_`
    /// or `.`.
    pub fn find(paths: &[impl AsRef<Path>]) -> Suite {
        let read = |path: PathBuf| {
            let parsed = read_script(&path).map(|script| {
                let cases = script.cases();
                (script, cases)
            });
            File { path, parsed }
        };
        Suite { files: find_scripts(paths, Helpers::LeftOut).into_iter().map(read).collect() }
    }

    /// The files that were found, in the order in which they run.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    pub(crate) fn select(&self, options: &Options) -> Vec<Selected<'_>> {
        let is_wanted = |case: &&Case| {
            options.filter.as_ref().is_none_or(|text| case.name.contains(text))
                && options.line.is_none_or(|line| line == case.line)
        };
        let mut selected = Vec::new();
        for File { path, parsed } in &self.files {
            match parsed {
                Ok((script, cases)) => {
                    selected.extend(
                        cases
                            .iter()
                            .filter(is_wanted)
                            .map(|case| Selected { path, case: Ok((script, case)) }),
                    );
                }
                Err(errors) => selected.push(Selected { path, case: Err(errors) }),
            }
        }
        selected
    }

    /// Runs the cases in parallel and hands their results to `report` in the order of the files,
    /// until it breaks. A file that cannot be run has one result, whatever the filter.
    pub fn run(&self, options: &Options, mut report: impl FnMut(CaseResult) -> ControlFlow<()>) {
        let selected = self.select(options);
        let run = |index: usize, abandoned: &AtomicBool| {
            let Selected { path, case } = &selected[index];
            match *case {
                Ok((script, case)) => {
                    let must_stop =
                        || abandoned.load(Ordering::Relaxed) || options.interrupt.load(Ordering::Relaxed);
                    CaseResult::run(&mut WatchedDisk(must_stop), path, script, case, options)
                }
                Err(errors) => CaseResult::unrunnable(path, errors),
            }
        };
        parallel::in_order(options.jobs, selected.len(), run, |result| {
            let is_interrupted = result.verdict() == Verdict::Interrupted;
            report(result)?;
            if is_interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// Whether the case's name, as a filter on its file, picks it and no other.
    pub(crate) fn name_picks_only(&self, result: &CaseResult) -> bool {
        let file = self.files.iter().find(|file| file.path == result.path);
        let cases = file.and_then(|file| file.parsed.as_ref().ok()).map(|(_, cases)| cases);
        cases.into_iter().flatten().filter(|case| case.name.contains(result.name())).count() == 1
    }
}
