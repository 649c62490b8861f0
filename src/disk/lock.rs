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
        // Windows cannot lock a file that is open only for appending.
        let shared = std::env::temp_dir().join("puz.lock");
        File::options().read(true).write(true).create(true).truncate(false).open(shared)
    };
    // A folder that is missing is reported by the write.
    let Ok(file) = opened else { return Ok(Lock::default()) };

    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Lock::holding(file)),
            Err(TryLockError::Error(error)) if means_no_locks(&error) => return Ok(Lock::default()),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if is_interrupted() || start.elapsed() > TIMEOUT => {
                return Err(io::Error::new(ErrorKind::TimedOut, "another program keeps its folder locked"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(POLL_INTERVAL),
        }
    }
}

/// Returns whether an error from locking says that the file system has no locks, so that a change must go
/// ahead without one. On Unix, network file systems refuse to lock a folder with many different errors.
fn means_no_locks(error: &io::Error) -> bool {
    cfg!(unix) || error.kind() == ErrorKind::Unsupported
}
