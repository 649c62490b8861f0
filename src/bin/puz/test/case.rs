//! Runs one test case, and keeps what a report needs to know about it.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use puz::interpreter::{Failure, FileSystem, Interpreter, Monitor, Outcome, RepeatedFailures, Verdict};
use puz::lang::{Case, Code, Diagnostic, Script};

use super::update::Updates;
use crate::error::CommandError;

/// How many of the last lines that a case printed are kept, so that a runaway case cannot fill the memory.
const MAX_PRINTED_LINES: usize = 200;

/// How many of a case's first failures are kept in full, for the same reason.
const MAX_FAILURES: usize = 1000;

/// Why a case is being run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunPurpose {
    /// The result goes in the report.
    Report,
    /// `--update` wants the values of the case's checks, in [`CaseResult::updates`].
    FindUpdates,
}

/// The result of one case, or of a whole file that could not be run.
#[derive(Debug)]
pub(super) struct CaseResult {
    pub(super) path: PathBuf,
    /// The path as reports show it.
    pub(super) file: String,
    /// The case's name, or the file's name if the file could not be run.
    pub(super) name: String,
    /// The line on which the case begins.
    pub(super) line: u32,
    pub(super) verdict: Verdict,
    /// The reason that the case's `skip` or `todo` gave.
    pub(super) reason: Option<String>,
    /// The number of checks that asserted something. A case that passes with none gets a warning.
    pub(super) assertions: u64,
    /// The refusals and failed checks that are shown in full.
    pub(super) failures: Vec<Failure>,
    /// Lines that sum up the other failures: those that repeat in a loop, and those past [`MAX_FAILURES`].
    pub(super) failure_summaries: Vec<String>,
    /// The last lines that the case printed.
    pub(super) printed: VecDeque<String>,
    /// The number of lines that the case printed before those in `printed`.
    pub(super) dropped_lines: u64,
    /// The error that kept the file from running: it cannot be read, or does not parse.
    pub(super) file_error: Option<CommandError>,
    /// The values of the case's checks, if it ran for [`RunPurpose::FindUpdates`].
    pub(super) updates: Updates,
    /// Whether `--filter` with the case's name is known to run no other case of its file. This is worked out
    /// only for a case that failed.
    pub(super) has_unique_name: bool,
    pub(super) duration: Duration,
}

impl CaseResult {
    /// Returns the result of a case that has not run.
    fn new(path: &Path, name: String, line: u32) -> CaseResult {
        CaseResult {
            path: path.to_owned(),
            file: path.display().to_string(),
            name,
            line,
            verdict: Verdict::BadInput,
            reason: None,
            assertions: 0,
            failures: Vec::new(),
            failure_summaries: Vec::new(),
            printed: VecDeque::new(),
            dropped_lines: 0,
            file_error: None,
            updates: Updates::default(),
            has_unique_name: false,
            duration: Duration::ZERO,
        }
    }

    /// Returns the one result that stands for a file that cannot be read or does not parse.
    pub(super) fn unrunnable(path: &Path, error: &CommandError) -> CaseResult {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        CaseResult { file_error: Some(error.clone()), ..CaseResult::new(path, name, 1) }
    }

    /// Runs `case` of `script`, which was read from `path`, in a fresh `interpreter`.
    pub(super) fn run(
        mut interpreter: Interpreter<impl FileSystem, impl Monitor>,
        path: &Path,
        script: &Script,
        case: &Case,
        purpose: RunPurpose,
    ) -> CaseResult {
        let mut result = CaseResult::new(path, case.name.clone(), case.line);
        let mut repeats = RepeatedFailures::default();
        let mut dropped_failures = 0_u64;

        let mut on_outcome = |outcome: &Outcome<'_>| {
            result.record_printed(outcome);
            if purpose == RunPurpose::FindUpdates {
                result.updates.record(outcome, case.line);
            }
            if let Some(failure) = outcome.own_failure()
                && repeats.should_show(outcome)
            {
                if result.failures.len() < MAX_FAILURES {
                    result.failures.push(failure.clone());
                } else {
                    dropped_failures += 1;
                }
            }
            ControlFlow::Continue(())
        };
        let start = Instant::now();
        let verdict = interpreter.run_case(script, case, &mut on_outcome, None);

        let mut failure_summaries = repeats.take_summaries();
        if dropped_failures > 0 {
            failure_summaries
                .push(format!("after the first {MAX_FAILURES} failures came {dropped_failures} more"));
        }
        let case_state = &interpreter.state().case;
        CaseResult {
            verdict,
            reason: case_state.reason().map(str::to_owned),
            assertions: case_state.assertions,
            failure_summaries,
            duration: start.elapsed(),
            ..result
        }
    }

    /// Turns the result of a case that `--timeout` stopped into a failure at the case's first statement.
    pub(super) fn fail_with_timeout(&mut self, timeout: Duration, script: &Script, case: &Case) {
        let message = format!("the case timed out: it ran for longer than {} s", timeout.as_secs_f64());
        let mut error = Diagnostic::new(Code::Timeout, message);
        error.location =
            script.statements().get(case.body.start).map(|first| script.locate(first.line, first.span));

        self.verdict = Verdict::Failed;
        self.failures.push(Failure::new(error));
    }

    /// Adds a statement's output and notes to `printed`, and drops the oldest lines beyond the limit.
    fn record_printed(&mut self, outcome: &Outcome<'_>) {
        let output = outcome.output().map(ToString::to_string);
        let notes = outcome.notes().iter().map(|note| format!("note: {note}"));
        for text in output.into_iter().chain(notes) {
            self.printed.extend(text.split('\n').map(str::to_owned));
        }

        let excess = self.printed.len().saturating_sub(MAX_PRINTED_LINES);
        self.printed.drain(..excess);
        self.dropped_lines += excess as u64;
    }

    /// Returns the diagnostics of the file's error, or else of the failures that were kept in full.
    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_file = self.file_error.iter().flat_map(CommandError::diagnostics);
        of_file.chain(self.failures.iter().map(|failure| &failure.diagnostic))
    }
}
