//! A file system that keeps what a script writes in memory, on top of the files that it can read.
//!
//! The first run of `puz test --update` and the language server both run scripts for their results
//! alone. Those runs must leave no file behind, yet a script may load what it has just saved.

use std::collections::HashMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use puz::{Existing, FileSystem};

use super::{canonical_path, locked};

/// The files that have been written to an [`Overlay`]. Several overlays may share them, as scripts
/// share the disk.
#[derive(Default)]
pub(crate) struct WrittenFiles {
    contents: Mutex<HashMap<PathBuf, Arc<[u8]>>>,
    total_bytes: AtomicUsize,
}

impl WrittenFiles {
    /// Returns the bytes of the contents and paths that have been stored, counting files that have since been
    /// replaced. A picture counts only its path.
    pub(crate) fn total_bytes(&self) -> usize {
        self.total_bytes.load(Ordering::Relaxed)
    }
}

/// A file system that reads through to `base`, and never writes to it.
pub(crate) struct Overlay<'a, F> {
    pub(crate) base: F,
    pub(crate) written: &'a WrittenFiles,
}

impl<F: FileSystem> FileSystem for Overlay<'_, F> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let written = locked(&self.written.contents).get(&canonical_path(path)).cloned();
        match written {
            Some(bytes) => Ok(Box::new(Cursor::new(bytes))),
            None => self.base.open(path),
        }
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)?;
        // No statement reads a picture back, so only its name need be kept.
        let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        let kept = if is_picture { &[] } else { contents };
        self.written.total_bytes.fetch_add(kept.len() + path.as_os_str().len(), Ordering::Relaxed);
        locked(&self.written.contents).insert(canonical_path(path), kept.into());
        Ok(())
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        if existing == Existing::Refuse && locked(&self.written.contents).contains_key(&canonical_path(path))
        {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.base.check_write(path, existing)
    }

    fn home(&self) -> Option<PathBuf> {
        self.base.home()
    }
}
