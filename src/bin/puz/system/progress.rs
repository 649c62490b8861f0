//! Keeps a player's progress in a folder on the disk.

use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use puz::interpreter::Lock;
use puz::progress::{Folder, Progress};
use puz::{Disk, Existing, FileSystem};

use super::state_paths::{self, create_private_folder};

/// Opens the player's progress. If there is no folder for it, it lasts only as long as the program.
pub(crate) fn open() -> Arc<Progress> {
    let mut folder = state_paths::progress_folder().map(DiskFolder);
    if let Some(folder) = &mut folder {
        folder.remove_abandoned_drafts();
    }
    Arc::new(Progress::new(folder.map(|folder| Box::new(folder) as Box<dyn Folder>), crate::random_seed()))
}

/// The folder that holds the progress files. It is created when it is first written or locked.
struct DiskFolder(PathBuf);

impl DiskFolder {
    /// Deletes the temporary files of processes that were killed while they were saving. Every write holds
    /// the folder's lock, so none of these files is still in use once the lock has been taken.
    fn remove_abandoned_drafts(&mut self) {
        let mut drafts = self.names();
        drafts.retain(|name| name.starts_with(".puz-") && name.ends_with(".tmp"));
        if !drafts.is_empty()
            && let Ok(_lock) = self.lock()
        {
            for name in drafts {
                // A draft that stays does no harm, and is tried again the next time.
                let _ = self.remove(&name);
            }
        }
    }
}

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

    fn rename(&mut self, name: &str, new_name: &str) -> io::Result<()> {
        fs::rename(self.0.join(name), self.0.join(new_name))
    }

    fn now(&self) -> u64 {
        UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as u64)
    }

    fn lock(&mut self) -> io::Result<Lock> {
        create_private_folder(&self.0)?;
        Disk.lock(&self.0.join("player.json"))
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}
