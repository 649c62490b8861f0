//! The real file system, with waits that Ctrl-C or a time limit can cut short.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use puz::disk::Disk;
use puz::interpreter::{FileSystem, Lock, Monitor};
use puz::lang::Existing;
use puz::text::MAX_FILE_BYTES;

use super::FileStamps;

/// How often the monitor is polled while a named pipe is being read.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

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

impl<M: Monitor> InterruptibleDisk<M> {
    /// Reads all of a named pipe. It may wait for ever for its writer, so a thread that can be left behind
    /// does the reading.
    fn read_named_pipe(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (sender, receiver) = mpsc::channel();
        let path = path.to_owned();
        std::thread::Builder::new().spawn(move || sender.send(read_within_limit(&path)))?;

        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if !self.monitor.is_interrupted() => {}
                Err(_) => return Err(ErrorKind::Interrupted.into()),
            }
        }
    }
}

/// Reads a whole file, or fails if it has more than [`MAX_FILE_BYTES`].
fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Disk.open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

impl<M: Monitor> FileSystem for InterruptibleDisk<M> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        if let Some(stamps) = &self.stamps {
            stamps.note_read(path);
        }
        if is_named_pipe(path) {
            return Ok(Box::new(Cursor::new(self.read_named_pipe(path)?)));
        }
        Disk.open(path)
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
