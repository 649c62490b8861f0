//! Runs the text in the editor, in little time and memory, and with no effect on anything.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use puz::interpreter::{Debugger, PauseReason, Paused};
use puz::lang::Case;
use puz::{Interpreter, Outcome, Script, Settings};

use super::document::OpenDocuments;
use super::editor_files::EditorFiles;
use crate::system::{FileStamps, Overlay, WrittenFiles};

/// How long hover and completion wait for a script to reach the statement at the cursor.
const INSPECT_TIMEOUT: Duration = Duration::from_millis(200);

/// How many times such a run is polled before [`INSPECT_TIMEOUT`] can stop it, so that a short script gets
/// its answer however busy the machine is. There is a poll for each statement, and one every few milliseconds
/// of a search.
const GUARANTEED_POLLS: u64 = 50;

/// How much a run may write to its in-memory files before it is stopped.
const MAX_WRITTEN_BYTES: usize = 16 << 20;

/// The most memory that a search may use, whatever `--memory` allows.
const MAX_SEARCH_MIB: NonZeroU32 = NonZeroU32::new(64).unwrap();

/// The documents and settings from which every run starts. A run never sees a player's progress.
#[derive(Clone)]
pub(super) struct ScriptRunner {
    pub(super) documents: OpenDocuments,
    pub(super) settings: Settings,
    /// The record in which to note the files that a run looks at, if anything needs to know.
    pub(super) stamps: Option<Arc<FileStamps>>,
}

impl ScriptRunner {
    /// Creates a runner with no open documents.
    pub(super) fn new(mut settings: Settings) -> ScriptRunner {
        settings.limits.memory_mib = settings.limits.memory_mib.min(MAX_SEARCH_MIB);
        ScriptRunner { documents: OpenDocuments::default(), settings, stamps: None }
    }

    /// Returns the read-only file system that `script` sees.
    pub(super) fn files(&self, script: &Script) -> EditorFiles<'_> {
        EditorFiles {
            documents: &self.documents,
            folder: script.origin().resolve(""),
            stamps: self.stamps.as_deref(),
        }
    }

    /// Runs one case until it ends or `must_stop` says so. Whatever it writes is kept in memory.
    pub(super) fn run_case(
        &self,
        script: &Script,
        case: &Case,
        must_stop: &dyn Fn() -> bool,
        debugger: Option<&mut dyn Debugger>,
        mut on_outcome: impl FnMut(&Outcome<'_>),
    ) {
        let mut sink = |outcome: &Outcome<'_>| {
            on_outcome(outcome);
            ControlFlow::Continue(())
        };
        let written = WrittenFiles::default();
        Interpreter::new(self.settings.clone(), Overlay { base: self.files(script), written: &written })
            .with_monitor(|| written.total_bytes() > MAX_WRITTEN_BYTES || must_stop())
            .run_case(script, case, &mut sink, debugger);
    }

    /// Runs `script` until it first reaches the statement that starts at byte `statement_start`, and returns
    /// what `inspect` makes of it there. Returns `None` if it does not get there in time.
    pub(super) fn inspect_at<T>(
        &self,
        script: &Script,
        statement_start: usize,
        inspect: impl FnMut(&mut Paused<'_, '_>) -> T,
    ) -> Option<T> {
        let started = Instant::now();
        let polls = Cell::new(0);
        let must_stop = || {
            polls.set(polls.get() + 1);
            polls.get() > GUARANTEED_POLLS && started.elapsed() > INSPECT_TIMEOUT
        };
        let mut inspector =
            Inspector { script, statement_start, inspect, result: None, must_stop: &must_stop };

        for case in &cases_that_may_reach(script, statement_start) {
            if must_stop() {
                break;
            }
            self.run_case(script, case, &must_stop, Some(&mut inspector), |_| {});
            if inspector.result.is_some() {
                break;
            }
        }
        inspector.result
    }
}

/// Returns the case that holds a byte offset. If the offset is above the first case, as a procedure may be,
/// any case can reach it, so all are returned.
fn cases_that_may_reach(script: &Script, offset: usize) -> Vec<Case> {
    let starts_by_offset = |case: &Case| {
        script.statements().get(case.body.start).is_some_and(|first| first.span.range().start <= offset)
    };
    let mut cases = script.cases();
    match cases.iter().rposition(starts_by_offset) {
        Some(index) => vec![cases.swap_remove(index)],
        None => cases,
    }
}

/// A debugger that calls `inspect` at one statement of one script, and then ends the run.
struct Inspector<'a, T, F> {
    script: &'a Script,
    statement_start: usize,
    inspect: F,
    /// What `inspect` returned, once the statement has been reached.
    result: Option<T>,
    must_stop: &'a dyn Fn() -> bool,
}

impl<T, F: FnMut(&mut Paused<'_, '_>) -> T> Debugger for Inspector<'_, T, F> {
    fn pause(&mut self, _: PauseReason, paused: &mut Paused<'_, '_>) -> ControlFlow<()> {
        if paused.statement().span.range().start == self.statement_start
            && paused.script().origin() == self.script.origin()
        {
            self.result = Some((self.inspect)(paused));
        }

        if self.result.is_some() || (self.must_stop)() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
