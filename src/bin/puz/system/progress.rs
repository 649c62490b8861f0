//! Keeps a player's progress in a folder on the disk.

use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::sync::Arc;

use puz::interpreter::Lock;
use puz::progress::{Folder, Progress};
use puz::{Disk, Existing, FileSystem};

use super::state_paths::{self, create_private_folder};

/// Opens the player's progress. If there is no folder for it, it lasts only as long as the program.
pub(crate) fn open() -> Arc<Progress> {
    let folder = state_paths::progress_folder().map(|path| Box::new(DiskFolder(path)) as Box<dyn Folder>);
    Arc::new(Progress::new(folder, crate::random_seed()))
}

/// The folder that holds the progress files. It is created when it is first written or locked.
struct DiskFolder(PathBuf);

impl Folder for DiskFolder {
    /// Returns the names of the files, the least recently modified first.
    fn names(&self) -> Vec<String> {
        let time_and_name = |entry: DirEntry| {
            let modified = entry.metadata().ok()?.modified().ok()?;
            Some((modified, entry.file_name().into_string().ok()?))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(time_and_name).collect();
        files.sort();
        files.into_iter().map(|(_, name)| name).collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match Disk.open(&self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => file?.read_to_end(&mut bytes).map(|_| Some(bytes)),
        }
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        create_private_folder(&self.0)?;
        Disk.write(&self.0.join(name), text.as_bytes(), Existing::Replace)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn lock(&mut self) -> io::Result<Lock> {
        create_private_folder(&self.0)?;
        Disk.lock(&self.0.join("player.json"))
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}
