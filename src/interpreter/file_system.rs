//! The files that statements such as `load`, `save` and `book` can reach.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::lang::Existing;

/// The files that an interpreter reads and writes. [`Disk`](crate::Disk) is the real file system.
pub trait FileSystem {
    /// Opens a script, a deck or a book.
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Writes a whole file, or leaves what was there.
    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()>;

    /// Fails as [`FileSystem::write`] is expected to, but writes nothing. `check fails` calls this.
    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()>;

    /// Makes others who would change this file wait, from before it is read until it is written.
    fn lock(&mut self, _path: &Path) -> io::Result<Lock> {
        Ok(Lock::default())
    }

    /// The path by which a file can be found from any folder, if it is one of the machine's.
    fn locate(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// The folder that `~` stands for. With none, `~` is a name like any other.
    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// The names in a folder, for completion. A folder's name ends in `/`.
    fn names_in(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// Others wait until it is dropped.
#[derive(Default)]
#[must_use]
pub struct Lock {
    _held: Option<Box<dyn Send>>,
}

impl Lock {
    pub fn holding(guard: impl Send + 'static) -> Lock {
        Lock { _held: Some(Box::new(guard)) }
    }
}

/// A file system that refuses every file.
pub struct NoFiles;

impl FileSystem for NoFiles {
    fn open(&mut self, _: &Path) -> io::Result<Box<dyn Read>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn write(&mut self, path: &Path, _: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
