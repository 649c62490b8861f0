//! The real file system, with waits that Ctrl-C or a time limit can cut short.

use std::io;
use std::io::{Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use puz::disk::Disk;
use puz::interpreter::{FileSystem, Lock, Monitor};
use puz::lang::Existing;
use puz::text::MAX_FILE_BYTES;

use super::FileStamps;

#[cfg(unix)]
fn is_named_pipe(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()))
}

#[cfg(not(unix))]
fn is_named_pipe(_: &Path) -> bool {
    false
}

/// The real file system. It stops waiting for a named pipe or a lock once `monitor` interrupts.
pub(crate) struct InterruptibleDisk<M> {
    pub(crate) monitor: M,
    /// Where `puz test --watch` learns which files a script reads and writes.
    pub(crate) stamps: Option<Arc<FileStamps>>,
}

impl<M: Monitor> FileSystem for InterruptibleDisk<M> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        if let Some(stamps) = &self.stamps {
            stamps.note_read(path);
        }
        if !is_named_pipe(path) {
            return Disk.open(path);
        }
        // A named pipe may wait for ever for its writer, so a thread that can be left behind reads it.
        let ((sender, receiver), path) = (mpsc::channel(), path.to_owned());
        std::thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            let read = Disk
                .open(&path)
                .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
            sender.send(read.map(|len| (len <= MAX_FILE_BYTES).then_some(bytes)))
        })?;
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(bytes) => return Ok(Box::new(Cursor::new(bytes?.ok_or(ErrorKind::FileTooLarge)?))),
                Err(RecvTimeoutError::Timeout) if !self.monitor.is_interrupted() => {}
                Err(_) => return Err(ErrorKind::Interrupted.into()),
            }
        }
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        Disk.write(path, contents, existing)?;
        if let Some(stamps) = &self.stamps {
            stamps.note_written(path);
        }
        Ok(())
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        Disk.check_write(path, existing)
    }

    fn lock(&mut self, path: &Path) -> io::Result<Lock> {
        puz::disk::lock(path, || self.monitor.is_interrupted())
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        Disk.locate(path)
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        Disk.names_in(folder)
    }
}
