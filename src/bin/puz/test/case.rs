//! Runs one case, and keeps what a report needs of it.

use crate::error::CommandError;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use puz::interpreter::{Failure, FileSystem, Interpreter, Monitor, Outcome, RepeatedFailures, Verdict};
use puz::lang::{Case, Code, Diagnostic, Script};

use crate::test::update::Updates;

/// So that a runaway case cannot fill the memory.
const MAX_PRINTED_LINES: usize = 200;
const MAX_FAILURES: usize = 1000;

/// What came of one case, or of a file that could not be run.
#[derive(Debug)]
pub(crate) struct CaseResult {
    pub(crate) path: PathBuf,
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) line: u32,
    pub(crate) verdict: Verdict,
    pub(crate) reason: Option<String>,
    pub(crate) assertions: u64,
    pub(crate) failures: Vec<Failure>,
    /// What is said of the failures that are not kept in full.
    pub(crate) summaries: Vec<String>,
    /// The last lines that it printed, and how many came before them.
    pub(crate) printed: VecDeque<String>,
    pub(crate) unkept_lines: u64,
    /// Why its file could not be run.
    pub(crate) file_errors: Option<CommandError>,
    pub(super) updates: Updates,
    /// Of a case that failed: whether `--filter` with its name runs no other case of its file.
    pub(crate) is_picked_by_name: bool,
    pub(crate) time: Duration,
}

impl CaseResult {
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
            summaries: Vec::new(),
            printed: VecDeque::new(),
            unkept_lines: 0,
            file_errors: None,
            updates: Updates::default(),
            is_picked_by_name: false,
            time: Duration::ZERO,
        }
    }

    pub(super) fn unrunnable(path: &Path, errors: &CommandError) -> CaseResult {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        CaseResult { file_errors: Some(errors.clone()), ..CaseResult::new(path, name, 1) }
    }

    pub(super) fn run(
        mut interpreter: Interpreter<impl FileSystem, impl Monitor>,
        path: &Path,
        script: &Script,
        case: &Case,
        notes_values: bool,
    ) -> CaseResult {
        let mut result = CaseResult::new(path, case.name.clone(), case.line);
        let (mut repeats, mut unkept_failures) = (RepeatedFailures::default(), 0_u64);
        let start = Instant::now();
        let verdict = interpreter.run_case(
            script,
            case,
            &mut |outcome| {
                result.keep_printed(outcome);
                if notes_values {
                    result.updates.note(outcome, case.line);
                }
                match outcome.own_failure().filter(|_| repeats.admits(outcome)) {
                    Some(_) if result.failures.len() == MAX_FAILURES => unkept_failures += 1,
                    failure => result.failures.extend(failure.cloned()),
                }
                ControlFlow::Continue(())
            },
            None,
        );
        result.summaries = repeats.take_summaries();
        if unkept_failures > 0 {
            result
                .summaries
                .push(format!("after the first {MAX_FAILURES} failures came {unkept_failures} more"));
        }
        let reason = interpreter.state().case.reason().map(str::to_owned);
        CaseResult {
            verdict,
            reason,
            assertions: interpreter.state().case.assertions,
            time: start.elapsed(),
            ..result
        }
    }

    pub(super) fn time_out(&mut self, timeout: Duration, script: &Script, case: &Case) {
        let message = format!("the case timed out: it ran for longer than {} s", timeout.as_secs_f64());
        let mut error = Diagnostic::new(Code::Timeout, message);
        error.location =
            script.statements().get(case.body.start).map(|first| script.locate(first.line, first.span));
        self.verdict = Verdict::Failed;
        self.failures.push(Failure::new(error));
    }

    fn keep_printed(&mut self, outcome: &Outcome<'_>) {
        let notes = outcome.notes().iter().map(|note| format!("note: {note}"));
        for text in outcome.output().map(ToString::to_string).into_iter().chain(notes) {
            self.printed.extend(text.split('\n').map(str::to_owned));
        }
        let excess = self.printed.len().saturating_sub(MAX_PRINTED_LINES);
        self.printed.drain(..excess);
        self.unkept_lines += excess as u64;
    }

    /// Its refusals and failed checks, or its file's errors. Long runs of them are cut short.
    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_file = self.file_errors.iter().flat_map(CommandError::diagnostics);
        of_file.chain(self.failures.iter().map(|failure| &failure.diagnostic))
    }
}
