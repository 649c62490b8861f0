//! The file system that a survey's script sees.
//!
//! It refuses every write, as all the threads run the script at once. It reads each file from the disk only
//! once, so that an edit during a survey changes none of the rows.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use puz::text::MAX_FILE_BYTES;
use puz::{Disk, Existing, FileSystem};

use super::source::{FileDigests, file_digest};
use crate::system::locked;

/// The files that the script has read, each as it was when any thread first read it.
#[derive(Default)]
pub(super) struct FileCache(Mutex<HashMap<PathBuf, Arc<CachedFile>>>);

/// The contents of a file, and their digest for the `files` column.
struct CachedFile {
    bytes: Arc<[u8]>,
    digest: String,
}

impl FileCache {
    /// Returns the file at `path`, reading it if this is the first time.
    fn get_or_read(&self, path: &Path) -> io::Result<Arc<CachedFile>> {
        // The lock is held while reading, so that two threads cannot see different versions.
        let mut files = locked(&self.0);
        if let Some(file) = files.get(path) {
            return Ok(file.clone());
        }

        // One byte beyond the limit lets the script's reader see that the file is too long.
        let mut bytes = Vec::new();
        Disk.open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let file = Arc::new(CachedFile { digest: file_digest(&bytes), bytes: bytes.into() });
        files.insert(path.to_owned(), file.clone());
        Ok(file)
    }
}

/// One thread's view of the [`FileCache`], which records the files that are opened through it.
#[derive(Clone, Copy)]
pub(super) struct ReadOnlyDisk<'a> {
    /// The folder that the names in `files_read` are relative to.
    pub(super) script_folder: &'a Path,
    pub(super) cache: &'a FileCache,
    /// The files that have been opened for the row that is being made.
    pub(super) files_read: &'a RefCell<FileDigests>,
}

impl FileSystem for ReadOnlyDisk<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let file = self.cache.get_or_read(path)?;
        let name = path.strip_prefix(self.script_folder).unwrap_or(path);
        self.files_read.borrow_mut().insert(name, &file.digest);
        Ok(Box::new(Cursor::new(file.bytes.clone())))
    }

    fn write(&mut self, path: &Path, _: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Err(io::Error::other("a survey's script writes no files"))
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }
}
