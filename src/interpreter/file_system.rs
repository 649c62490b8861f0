//! The files that statements such as `load`, `save` and `book` can reach.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::lang::Existing;

/// The files that an interpreter reads and writes. [`Disk`](crate::Disk) is the real file system.
pub trait FileSystem {
    /// Opens a script, a deck or a book.
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Writes a whole file. If that fails, any file that was there must be left as it was.
    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()>;

    /// Fails as [`FileSystem::write`] is expected to, but writes nothing. `check fails` calls this.
    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()>;

    /// Locks a file against others who would change it, for a statement that reads it and then writes it.
    /// The default locks nothing.
    fn lock(&mut self, _path: &Path) -> io::Result<Lock> {
        Ok(Lock::default())
    }

    /// Returns a path by which the file can be found from any folder, or `None` if it is not on a real
    /// disk.
    fn locate(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// Returns the folder that `~` stands for. Without one, `~` is a name like any other.
    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// Returns the names in a folder, for completion. A subfolder's name ends in `/`.
    fn names_in(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// A lock on a file, which makes other writers wait until it is dropped. The default holds nothing.
#[derive(Default)]
#[must_use]
pub struct Lock {
    _held: Option<Box<dyn Send>>,
}

impl Lock {
    /// Creates a lock that keeps `guard` alive until the lock is dropped.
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
