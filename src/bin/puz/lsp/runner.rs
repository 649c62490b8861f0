//! Runs unsaved text, in little time and memory, and with no effect on anything.

use std::io::{self, Cursor, ErrorKind, Read};
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use puz::interpreter::{Debugger, PauseReason, Paused};
use puz::lang::Case;
use puz::{Disk, Existing, FileSystem, Interpreter, Outcome, Script, Settings};

use super::document::Documents;
use crate::system::{Overlay, WrittenFiles, resolved};

/// An answer waits no longer for a script to come to its place.
const PATIENCE: Duration = Duration::from_millis(200);
const MAX_UNWRITTEN_BYTES: usize = 16 << 20;
const SEARCH_MIB: NonZeroU32 = NonZeroU32::new(64).unwrap();

/// The disk as the editor sees it: an open document hides the saved file. Nothing can be written.
pub(super) struct EditorFiles<'a> {
    documents: &'a Documents,
    /// The script's folder, which completion lists.
    folder: PathBuf,
}

impl FileSystem for EditorFiles<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        match self.documents.unsaved(path) {
            Some(document) => Ok(Box::new(Cursor::new(document.text().to_owned()))),
            // A pipe or a device may never answer, and /dev/stdin is the editor's own line.
            None if path.exists() && !path.is_file() && !path.is_dir() => {
                Err(io::Error::other("an editor's trial reads only ordinary files"))
            }
            None => Disk.open(path),
        }
    }

    fn write(&mut self, _: &Path, _: &[u8], _: Existing) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Unlike the disk's check, this makes no temporary file, which the editor would notice.
    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        match resolved(path) {
            path if existing == Existing::Refuse && path.exists() => Err(ErrorKind::AlreadyExists.into()),
            path if !path.parent().is_some_and(Path::is_dir) => Err(ErrorKind::NotFound.into()),
            _ => Ok(()),
        }
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        Disk.names_in(&self.folder.join(folder))
    }
}

/// What every trial starts from. It has no player's record.
#[derive(Clone)]
pub(super) struct Trials {
    pub(super) documents: Documents,
    pub(super) settings: Settings,
}

impl Trials {
    pub(super) fn new(mut settings: Settings) -> Trials {
        settings.limits.memory_mib = settings.limits.memory_mib.min(SEARCH_MIB);
        Trials { documents: Documents::default(), settings }
    }

    pub(super) fn files(&self, script: &Script) -> EditorFiles<'_> {
        EditorFiles { documents: &self.documents, folder: script.origin().resolve("") }
    }

    /// Runs one case, with whatever it writes kept in memory.
    pub(super) fn run(
        &self,
        script: &Script,
        case: &Case,
        must_stop: &dyn Fn() -> bool,
        debugger: Option<&mut dyn Debugger>,
        mut sink: impl FnMut(&Outcome<'_>),
    ) {
        let mut sink = |outcome: &Outcome<'_>| {
            sink(outcome);
            ControlFlow::Continue(())
        };
        let written = WrittenFiles::default();
        Interpreter::new(self.settings.clone(), Overlay { base: self.files(script), written: &written })
            .with_monitor(|| written.total_bytes() > MAX_UNWRITTEN_BYTES || must_stop())
            .run_case(script, case, &mut sink, debugger);
    }

    /// What `look` makes of the script when that first comes to the statement that starts here.
    pub(super) fn at<T>(
        &self,
        script: &Script,
        start: usize,
        look: impl FnMut(&mut Paused<'_, '_>) -> T,
    ) -> Option<T> {
        let began = Instant::now();
        let must_stop = || began.elapsed() > PATIENCE;
        let mut visit = Visit { script, start, look, found: None, must_stop: &must_stop };
        let mut cases = script.cases();
        // What stands above the first case, as a procedure may, can be reached from any.
        let begins_above = |case: &Case| {
            script.statements().get(case.body.start).is_some_and(|first| first.span.range().start <= start)
        };
        if let Some(own) = cases.iter().rposition(begins_above) {
            cases = vec![cases.swap_remove(own)];
        }
        cases.iter().take_while(|_| !must_stop()).find_map(|case| {
            self.run(script, case, &must_stop, Some(&mut visit), |_| {});
            visit.found.take()
        })
    }
}

struct Visit<'a, T, Look> {
    script: &'a Script,
    start: usize,
    look: Look,
    found: Option<T>,
    must_stop: &'a dyn Fn() -> bool,
}

impl<T, Look: FnMut(&mut Paused<'_, '_>) -> T> Debugger for Visit<'_, T, Look> {
    fn pause(&mut self, _: PauseReason, paused: &mut Paused<'_, '_>) -> ControlFlow<()> {
        if paused.statement().span.range().start == self.start
            && paused.script().origin() == self.script.origin()
        {
            self.found = Some((self.look)(paused));
        }
        if self.found.is_some() || (self.must_stop)() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
