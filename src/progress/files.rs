//! Reads and writes the versioned JSON files of a player's progress.
//!
//! Two rules hold throughout. Nothing of the player's is destroyed: a damaged file is set aside under
//! another name, and one that cannot be read is never overwritten. Whatever cannot be written is held in
//! memory, so play goes on.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, Weak};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::interpreter::Lock;

/// A place where progress is kept, such as a folder on disk or a browser's storage.
pub trait Folder: Send {
    /// Returns the names of the files, with the most recently written one last.
    fn names(&self) -> Vec<String>;

    /// Returns a file's contents, or `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Writes a whole file atomically: after a failure, the old contents must still be there.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// Gives a file another name, which no file has.
    fn rename(&mut self, name: &str, new_name: &str) -> io::Result<()>;

    /// Returns the time with which to date a change, in milliseconds since 1970.
    fn now(&self) -> u64;

    /// Locks the folder, so that anyone else who would change a file waits until the lock is dropped.
    fn lock(&mut self) -> io::Result<Lock>;

    /// Returns what to call a file in a message, such as its full path.
    fn describe(&self, name: &str) -> String;
}

/// The reason why some of the player's progress is not remembered.
#[derive(Debug, thiserror::Error)]
pub enum ProgressError {
    /// A file cannot be parsed, and has been renamed.
    #[error(
        "{file} is damaged, and has been set aside as {new_name}; your games are being kept from here on"
    )]
    Damaged {
        /// The file, as it was called.
        file: String,
        /// The name that the file now has.
        new_name: String,
    },
    /// The named file has a later format than this puz knows, so nothing in its folder is written.
    #[error("{0} is from a newer puz, and is left as it is; your games are not being kept")]
    NewerVersion(String),
    /// The named file cannot be read or written.
    #[error("your games cannot be kept in {0}: {1}")]
    Io(String, io::Error),
    /// The named book, which the player was last using, cannot be opened again.
    #[error("the book {0} cannot be opened any more, so objectives come from the built-in one")]
    BookGone(String),
}

/// A value as it is stored: a JSON object with a `version` key beside the value's own keys.
#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

/// A value with no keys, for reading or writing only the version.
#[derive(Deserialize, Serialize)]
pub(super) struct VersionOnly {}

/// The reason why stored text cannot be used.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("it is not what puz exports, or it is damaged")]
    Damaged,
    #[error("it is from a newer puz")]
    NewerVersion,
}

/// Returns the version of what [`encode`] wrote, or `None` if it is damaged.
pub(super) fn version_of(bytes: &[u8]) -> Option<u32> {
    serde_json::from_slice::<Versioned<VersionOnly>>(bytes).ok().map(|found| found.version)
}

/// Parses what [`encode`] wrote. The version is read first, so that a later format is not mistaken
/// for damage.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8], max_version: u32) -> Result<T, DecodeError> {
    if version_of(bytes).ok_or(DecodeError::Damaged)? > max_version {
        return Err(DecodeError::NewerVersion);
    }
    serde_json::from_slice(bytes).map_err(|_| DecodeError::Damaged)
}

/// Returns `value` as one line of JSON, with a `version` key added.
pub(super) fn encode(value: &impl Serialize, version: u32) -> String {
    // Every stored type has only strings for keys, so it always serialises.
    serde_json::to_string(&Versioned { version, value }).unwrap_or_default()
}

/// A [`Folder`], with an overlay in memory for the files that cannot be written to it.
#[derive(Default)]
pub(super) struct ProgressFiles {
    /// The folder, or `None` if everything is held in memory.
    folder: Option<Box<dyn Folder>>,
    /// The text of each file whose latest write did not reach the folder. Reads look here first.
    unwritten: BTreeMap<String, String>,
    /// The names of the files that could not be read or set aside, and so are never overwritten.
    protected: BTreeSet<String>,
    /// Whether the folder belongs to a newer puz, in which case nothing is written to it.
    is_from_newer_version: bool,
    /// The folder's lock, while this process holds it. Sharing it lets calls of `lock` nest.
    held_lock: Weak<Mutex<Lock>>,
    /// The error that the front end has yet to show.
    pub(super) pending_error: Option<ProgressError>,
    /// Whether there has been a failure to read or write already. Only the first is reported.
    has_reported_error: bool,
    /// The latest time that [`ProgressFiles::next_time`] has given.
    last_time: u64,
}

impl ProgressFiles {
    pub(super) fn new(folder: Option<Box<dyn Folder>>) -> ProgressFiles {
        ProgressFiles { folder, ..ProgressFiles::default() }
    }

    /// Returns whether everything that has been written would outlast a restart.
    pub(super) fn is_persisted(&self) -> bool {
        self.folder.is_some() && self.unwritten.is_empty()
    }

    fn report_if_first(&mut self, error: ProgressError) {
        if !self.has_reported_error {
            self.has_reported_error = true;
            self.pending_error = Some(error);
        }
    }

    /// Returns what to call a file in a message.
    fn describe(&self, name: &str) -> String {
        self.folder.as_ref().map_or(name.to_owned(), |folder| folder.describe(name))
    }

    /// Returns the time with which to date a change. It is later than `earlier` and than any that was
    /// given before, even if the clock has gone back.
    pub(super) fn next_time(&mut self, earlier: u64) -> u64 {
        let now = self.folder.as_ref().map_or(0, |folder| folder.now());
        self.last_time = now.max(self.last_time.saturating_add(1));
        self.last_time.max(earlier.saturating_add(1))
    }

    /// Returns the names of the folder's files, with the most recently written one last.
    pub(super) fn names(&self) -> Vec<String> {
        self.folder.as_ref().map(|folder| folder.names()).unwrap_or_default()
    }

    /// Stops a file from being overwritten from now on.
    pub(super) fn protect(&mut self, name: &str) {
        self.protected.insert(name.to_owned());
    }

    /// Deals with a file whose `contents` cannot be used, and reports it. A damaged file is set aside,
    /// and one from a newer puz protects the whole folder.
    pub(super) fn reject(&mut self, name: &str, contents: &[u8], reason: DecodeError) {
        match reason {
            DecodeError::Damaged => self.set_aside(name, contents),
            DecodeError::NewerVersion => {
                self.is_from_newer_version = true;
                self.report_if_first(ProgressError::NewerVersion(self.describe(name)));
            }
        }
    }

    /// Renames a damaged file, so that a new one can take its place. Nothing is done if another process
    /// has replaced its `contents` meanwhile.
    fn set_aside(&mut self, name: &str, contents: &[u8]) {
        let _lock = self.lock();
        if self.is_from_newer_version || self.read(name).as_deref() != Some(contents) {
            return;
        }

        let taken = self.names();
        let numbered = (2_u64..).map(|number| format!("{name}.damaged-{number}"));
        let mut candidates = [format!("{name}.damaged")].into_iter().chain(numbered);
        let new_name = candidates.find(|candidate| !taken.contains(candidate)).unwrap_or_default();

        let file = self.describe(name);
        match self.folder.as_mut().map(|folder| folder.rename(name, &new_name)) {
            Some(Err(error)) => {
                self.protect(name);
                self.report_if_first(ProgressError::Io(file, error));
            }
            _ => self.pending_error = Some(ProgressError::Damaged { file, new_name }),
        }
    }

    /// Returns whether a file has been found unreadable, and so must not be overwritten.
    pub(super) fn is_protected(&self, name: &str) -> bool {
        self.protected.contains(name)
    }

    /// Locks the folder, or shares the lock if this process holds it already.
    pub(super) fn lock(&mut self) -> Lock {
        if let Some(held) = self.held_lock.upgrade() {
            return Lock::holding(held);
        }

        // A failure to lock is not reported here, as the write that follows will say what is wrong.
        let lock = self.folder.as_mut().and_then(|folder| folder.lock().ok()).unwrap_or_default();
        let held = Arc::new(Mutex::new(lock));
        self.held_lock = Arc::downgrade(&held);
        Lock::holding(held)
    }

    /// Returns a file's contents, or `None` if it is missing or unreadable. An unreadable file is
    /// reported and protected.
    pub(super) fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        if let Some(text) = self.unwritten.get(name) {
            return Some(text.clone().into());
        }
        match self.folder.as_ref()?.read(name) {
            Ok(contents) => contents,
            Err(error) => {
                self.protect(name);
                self.report_if_first(ProgressError::Io(self.describe(name), error));
                None
            }
        }
    }

    /// Writes a file to the folder, or failing that to memory. Returns whether it reached the folder.
    pub(super) fn write(&mut self, name: &str, text: String) -> bool {
        let may_write = !self.is_from_newer_version && !self.is_protected(name);
        if may_write && let Some(folder) = &mut self.folder {
            match folder.write(name, &text) {
                Ok(()) => {
                    self.unwritten.remove(name);
                    return true;
                }
                Err(error) => self.report_if_first(ProgressError::Io(self.describe(name), error)),
            }
        }
        self.unwritten.insert(name.to_owned(), text);
        false
    }

    /// Deletes a file, unless it may not be changed.
    pub(super) fn remove(&mut self, name: &str) {
        self.unwritten.remove(name);
        let may_remove = !self.is_from_newer_version && self.read(name).is_some() && !self.is_protected(name);
        if may_remove && let Some(Err(error)) = self.folder.as_mut().map(|folder| folder.remove(name)) {
            self.report_if_first(ProgressError::Io(self.describe(name), error));
        }
    }

    /// Reads and decodes a JSON file. Returns `None` if it is missing or unusable; an unusable file is
    /// [rejected](ProgressFiles::reject).
    pub(super) fn load<T: DeserializeOwned>(&mut self, name: &str, max_version: u32) -> Option<T> {
        let contents = self.read(name)?;
        decode(&contents, max_version).map_err(|error| self.reject(name, &contents, error)).ok()
    }

    /// Encodes and writes a JSON file, unless it already holds this value. Returns whether the folder
    /// now has the value.
    pub(super) fn store(&mut self, name: &str, value: &impl Serialize, version: u32) -> bool {
        let text = encode(value, version);
        let is_up_to_date = !self.unwritten.contains_key(name)
            && self.read(name).is_some_and(|stored| stored == text.as_bytes());
        is_up_to_date || self.write(name, text)
    }
}
