//! The real file system.
//!
//! [`Disk`] is the interpreter's [`FileSystem`]. It writes through an [`AtomicFile`], so that no file is left
//! half written, and uses [`lock()`] to keep two processes from changing one file at once.

mod atomic;
mod lock;

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use atomic::AtomicFile;
pub use lock::lock;

use crate::interpreter::{FileSystem, Lock};
use crate::lang::Existing;
use crate::text::MAX_FILE_BYTES;

/// The real file system, with atomic writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        match path.metadata()? {
            metadata if metadata.is_dir() => {
                Err(path.read_dir().err().unwrap_or(ErrorKind::IsADirectory.into()))
            }
            metadata if metadata.len() > MAX_FILE_BYTES as u64 => Err(ErrorKind::FileTooLarge.into()),
            _ => Ok(Box::new(File::open(path)?)),
        }
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        atomic::write(path, contents, existing)
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        // The temporary file is removed again at once.
        AtomicFile::create(path, existing)?;
        Ok(())
    }

    fn lock(&mut self, path: &Path) -> io::Result<Lock> {
        lock(path, || false)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(path).ok()
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let name = |entry: std::fs::DirEntry| {
            Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
        };
        folder.read_dir().into_iter().flatten().flatten().filter_map(name).collect()
    }
}
