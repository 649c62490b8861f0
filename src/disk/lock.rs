//! Lets one process at a time read, change and write a file.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use super::atomic::{folder_of, follow_links};
use crate::interpreter::Lock;

const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Takes the lock for changing the file at `path`. Waits up to 30 seconds for another process to release it,
/// or until `is_interrupted` returns `true`.
///
/// On Unix the file's folder is locked, because a write replaces the file itself. Elsewhere, all files share
/// one lock file in the temporary folder.
pub fn lock(path: &Path, is_interrupted: impl Fn() -> bool) -> io::Result<Lock> {
    let opened = if cfg!(unix) {
        File::open(folder_of(&follow_links(path)?))
    } else {
        File::options().append(true).create(true).open(std::env::temp_dir().join("puz.lock"))
    };
    // A folder that is missing is reported by the write.
    let Ok(folder) = opened else { return Ok(Lock::default()) };

    let start = Instant::now();
    // A file system that has no locks gives another error, and the change goes ahead.
    while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) {
        if is_interrupted() || start.elapsed() > TIMEOUT {
            return Err(io::Error::new(ErrorKind::TimedOut, "another program keeps its folder locked"));
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    Ok(Lock::holding(folder))
}
