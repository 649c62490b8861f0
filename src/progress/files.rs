//! The files of a player's progress. What cannot be written is held in memory, so that play goes on.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, Weak};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::interpreter::Lock;

/// Where progress is kept: a folder of the machine, or a browser's storage.
pub trait Folder: Send {
    /// The one that was written last comes last.
    fn names(&self) -> Vec<String>;

    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Writes a whole file, or leaves what was there.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;

    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// Makes all others who would change a file wait.
    fn lock(&mut self) -> io::Result<Lock>;

    /// What to call a file in a message.
    fn describe(&self, name: &str) -> String;
}

/// Why something of the player's is not remembered.
#[derive(Debug, thiserror::Error)]
pub enum ProgressError {
    #[error("{0} is damaged, and is left as it is; what it holds is not remembered")]
    Damaged(String),
    #[error("{0} is from a newer puz, and is left as it is; your games are not being kept")]
    Newer(String),
    #[error("your games cannot be kept in {0}: {1}")]
    Io(String, io::Error),
    #[error("the book {0} cannot be opened any more, so objectives come from the built-in one")]
    BookGone(String),
}

/// A value as it is stored.
#[derive(Deserialize, Serialize)]
pub(super) struct Versioned<T> {
    pub(super) version: u32,
    #[serde(flatten)]
    pub(super) value: T,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Nothing {}

/// Why stored text cannot be used.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("it is not what puz exports, or it is damaged")]
    Damaged,
    #[error("it is from a newer puz")]
    Newer,
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8], version: u32) -> Result<T, DecodeError> {
    match serde_json::from_slice::<Versioned<Nothing>>(bytes) {
        Ok(found) if found.version > version => Err(DecodeError::Newer),
        Ok(_) => serde_json::from_slice(bytes).map_err(|_| DecodeError::Damaged),
        Err(_) => Err(DecodeError::Damaged),
    }
}

pub(super) fn encode(value: &impl Serialize, version: u32) -> String {
    // Every stored type has only strings for keys, so it always serialises.
    serde_json::to_string(&Versioned { version, value }).unwrap_or_default()
}

#[derive(Default)]
pub(super) struct ProgressFiles {
    pub(super) folder: Option<Box<dyn Folder>>,
    unwritten: BTreeMap<String, String>,
    /// Those that could not be read, and so are never written.
    spared: BTreeSet<String>,
    /// Whether the folder is a newer puz's, in which nothing is written.
    is_newer: bool,
    /// Whoever has the lock may take it again.
    held: Weak<Mutex<Lock>>,
    /// Only the first trouble is told.
    pub(super) complaint: Option<ProgressError>,
    has_complained: bool,
}

impl ProgressFiles {
    pub(super) fn of(folder: Option<Box<dyn Folder>>) -> ProgressFiles {
        ProgressFiles { folder, ..ProgressFiles::default() }
    }

    /// Whether all that has been written would outlast a restart.
    pub(super) fn is_kept(&self) -> bool {
        self.folder.is_some() && self.unwritten.is_empty()
    }

    fn complain(&mut self, trouble: ProgressError) {
        if !std::mem::replace(&mut self.has_complained, true) {
            self.complaint = Some(trouble);
        }
    }

    fn describe(&self, name: &str) -> String {
        self.folder.as_ref().map_or(name.to_owned(), |folder| folder.describe(name))
    }

    /// Leaves a file alone from now on, and says why.
    pub(super) fn spare(&mut self, name: &str, why: DecodeError) {
        self.spared.insert(name.to_owned());
        self.is_newer |= matches!(why, DecodeError::Newer);
        let trouble =
            if matches!(why, DecodeError::Newer) { ProgressError::Newer } else { ProgressError::Damaged };
        self.complain(trouble(self.describe(name)));
    }

    pub(super) fn is_spared(&self, name: &str) -> bool {
        self.spared.contains(name)
    }

    pub(super) fn lock(&mut self) -> Lock {
        // If there is no lock to be had, the write that follows says why.
        let held = self.held.upgrade().unwrap_or_else(|| {
            Arc::new(Mutex::new(
                self.folder.as_mut().and_then(|folder| folder.lock().ok()).unwrap_or_default(),
            ))
        });
        self.held = Arc::downgrade(&held);
        Lock::holding(held)
    }

    pub(super) fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        if let Some(text) = self.unwritten.get(name) {
            return Some(text.clone().into());
        }
        self.folder.as_ref()?.read(name).unwrap_or_else(|error| {
            self.spared.insert(name.to_owned());
            self.complain(ProgressError::Io(self.describe(name), error));
            None
        })
    }

    /// Says whether it has reached the folder.
    pub(super) fn write(&mut self, name: &str, text: String) -> bool {
        let folder = self.folder.as_mut().filter(|_| !self.is_newer && !self.spared.contains(name));
        match folder.map(|folder| folder.write(name, &text)) {
            Some(Ok(())) => {
                self.unwritten.remove(name);
                return true;
            }
            Some(Err(error)) => self.complain(ProgressError::Io(self.describe(name), error)),
            None => {}
        }
        self.unwritten.insert(name.to_owned(), text);
        false
    }

    /// A file of JSON, if it is there and sound.
    pub(super) fn load<T: DeserializeOwned>(&mut self, name: &str, version: u32) -> Option<T> {
        decode(&self.read(name)?, version).map_err(|why| self.spare(name, why)).ok()
    }

    /// Writes a file of JSON, unless it holds this already. Says whether the folder has it.
    pub(super) fn store(&mut self, name: &str, value: &impl Serialize, version: u32) -> bool {
        let text = encode(value, version);
        let is_there = !self.unwritten.contains_key(name)
            && self.read(name).is_some_and(|there| there == text.as_bytes());
        is_there || self.write(name, text)
    }
}
