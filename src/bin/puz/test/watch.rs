//! `puz test --watch`: waits until a file is no longer as the tests left it.
//!
//! It looks at the files in turn. That sees through an editor's rename, and works on any file system.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use crate::system::{Helpers, Interrupt, Watcher, find_scripts, locked, resolved};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// When it was last changed and made, and its length. `None` if it is not there.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata()
        .ok()
        .filter(|found| found.is_file())
        .map(|found| (found.modified().ok(), found.created().ok(), found.len()))
}

/// Each file as a run first read it, or as that last wrote it.
#[derive(Debug, Default)]
pub(crate) struct Touched(Mutex<HashMap<PathBuf, Stamp>>);

impl Touched {
    pub(super) fn will_read(&self, path: &Path) {
        locked(&self.0).entry(resolved(path)).or_insert_with(|| stamp(path));
    }

    fn has_changed(&self, roots: &[PathBuf]) -> bool {
        let stamps = locked(&self.0);
        let is_new = |path: &PathBuf| !stamps.contains_key(&resolved(path));
        stamps.iter().any(|(path, known)| stamp(path) != *known)
            || find_scripts(roots, Helpers::LeftOut).iter().any(is_new)
    }

    /// Returns early if it is interrupted.
    pub(super) fn wait_for_change(&self, roots: &[PathBuf], interrupt: &Interrupt) {
        let mut began = Instant::now();
        while !interrupt.is_requested() && !self.has_changed(roots) {
            // However many files there are, looking takes a tenth of the time at most.
            std::thread::sleep(BETWEEN_LOOKS.max(9 * began.elapsed()));
            began = Instant::now();
        }
        // An editor may save in several steps.
        std::thread::sleep(BETWEEN_LOOKS / 2);
    }
}

/// What interrupts a case, and where its files are noted.
pub(super) struct Noting<'a, F>(pub(super) F, pub(super) Option<&'a Touched>);

impl<F: Fn() -> bool> Watcher for Noting<'_, F> {
    fn is_interrupted(&self) -> bool {
        self.0()
    }

    fn will_read(&self, path: &Path) {
        self.1.inspect(|touched| touched.will_read(path));
    }

    fn has_written(&self, path: &Path) {
        self.1.inspect(|touched| _ = locked(&touched.0).insert(resolved(path), stamp(path)));
    }
}
