//! Remembers the state of the files that a run has used, in order to notice when they change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::{canonical_path, locked};

/// The metadata that changes when a file is edited or replaced.
#[derive(Debug, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
    len: u64,
}

impl Stamp {
    /// Returns the stamp of the file at `path`, or `None` if there is no ordinary file there.
    fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(Stamp {
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
            len: metadata.len(),
        })
    }
}

/// The stamp of each file from when a run first read it, or last wrote it.
#[derive(Debug, Default)]
pub(crate) struct FileStamps(Mutex<HashMap<PathBuf, Option<Stamp>>>);

impl FileStamps {
    /// Records the stamp of a file that is about to be read, unless it already has one.
    pub(crate) fn note_read(&self, path: &Path) {
        locked(&self.0).entry(canonical_path(path)).or_insert_with(|| Stamp::of(path));
    }

    /// Records the new stamp of a file that was just written, so that a run's own write is no change.
    pub(crate) fn note_written(&self, path: &Path) {
        locked(&self.0).insert(canonical_path(path), Stamp::of(path));
    }

    /// Returns whether the file has been read or written.
    pub(crate) fn contains(&self, path: &Path) -> bool {
        locked(&self.0).contains_key(&canonical_path(path))
    }

    /// Returns whether any file has been edited, created or removed since it was noted.
    pub(crate) fn any_changed(&self) -> bool {
        locked(&self.0).iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
    }
}
