//! `puz test --watch`: waits until a file is no longer as the tests left it.
//!
//! The files are polled. That sees through an editor's rename, and works on any file system.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::system::{FileStamps, Helpers, Interrupt, find_scripts};

/// The shortest pause between two looks at the files.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Returns once a file in `stamps` has changed, a new script is under `roots`, or Ctrl-C is pressed.
pub(super) fn wait_for_change(stamps: &FileStamps, roots: &[PathBuf], interrupt: &Interrupt) {
    let has_new_script = || find_scripts(roots, Helpers::Excluded).iter().any(|path| !stamps.contains(path));
    let mut poll_began = Instant::now();
    while !interrupt.is_requested() && !stamps.any_changed() && !has_new_script() {
        // However many files there are, polling takes a tenth of the time at most.
        std::thread::sleep(POLL_INTERVAL.max(9 * poll_began.elapsed()));
        poll_began = Instant::now();
    }
    // An editor may save in several steps.
    std::thread::sleep(POLL_INTERVAL / 2);
}
