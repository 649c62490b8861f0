//! The file system that the page's statements see, in place of the machine's.
//!
//! It has only the files that were opened in the page or written by it, and it has no folders. Books
//! are stored with the player's progress. Other files are held in memory, and a file that a statement
//! writes is also sent to the browser as a download.

use std::collections::VecDeque;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::Serialize;

use crate::interpreter::{BUILT_IN_BOOK, FileSystem, Lock};
use crate::lang::Existing;
use crate::progress::{Progress, is_book_name, lock_ignoring_poison, normalise_file_name};

/// The most files that are held in memory, and the most that one request may download. Forgetting the
/// oldest file loses nothing, as each came from the user or was downloaded by them.
const MAX_FILES: usize = 32;

/// A text file that was opened in the page or written by it.
#[derive(Clone, Serialize)]
pub(super) struct PageFile {
    pub(super) name: String,
    pub(super) text: String,
}

/// The files that are not books.
#[derive(Clone, Default)]
struct MemoryFiles {
    /// The files that can be read, with the newest first.
    recent: VecDeque<PageFile>,
    /// The files that statements have written since the last reply to the page.
    downloads: Vec<PageFile>,
    /// Whether `recent` has changed since it was last stored with the player's progress.
    has_changed: bool,
}

/// The page's [`FileSystem`]. Its clones share its files.
#[derive(Clone)]
pub(super) struct PageFileSystem {
    /// The player's progress, which holds the books.
    pub(super) progress: Arc<Progress>,
    memory: Arc<Mutex<MemoryFiles>>,
}

/// Returns the name under which `path` is stored, which leaves out its folders.
fn file_name(path: &Path) -> String {
    normalise_file_name(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl PageFileSystem {
    pub(super) fn new(progress: Arc<Progress>) -> PageFileSystem {
        PageFileSystem { progress, memory: Arc::default() }
    }

    fn memory(&self) -> MutexGuard<'_, MemoryFiles> {
        lock_ignoring_poison(&self.memory)
    }

    /// Returns an independent copy, so that nothing which is written to it lasts.
    pub(super) fn scratch_copy(&self) -> PageFileSystem {
        let progress = Arc::new(Progress::new(None, 0));
        // The books are stored already, so they are within the size limit.
        let _ = progress.update_books(|books| *books = self.progress.load_books());
        PageFileSystem { progress, memory: Arc::new(self.memory().clone().into()) }
    }

    /// Takes the files that statements have written since the last call.
    pub(super) fn take_downloads(&self) -> Vec<PageFile> {
        std::mem::take(&mut self.memory().downloads)
    }

    /// Returns the text of a book or of another file, if there is one with this name.
    pub(super) fn get(&self, name: &str) -> Option<String> {
        if is_book_name(name) {
            return self.progress.load_book(name);
        }
        self.memory().recent.iter().find(|file| file.name == name).map(|file| file.text.clone())
    }

    /// Holds a file in memory, in place of any other with its name. The file must not be a book.
    pub(super) fn insert(&self, file: PageFile) {
        let mut memory = self.memory();
        memory.recent.retain(|other| other.name != file.name);
        memory.recent.push_front(file);
        memory.recent.truncate(MAX_FILES);
        memory.has_changed = true;
    }

    /// Stores the files that are held in memory with the player's progress, if they have changed.
    pub(super) fn save(&self) {
        let mut memory = self.memory();
        if std::mem::take(&mut memory.has_changed) {
            let files = memory.recent.iter().map(|file| (file.name.clone(), file.text.clone()));
            self.progress.save_opened_files(files.collect());
        }
    }

    /// Takes up the files that [`PageFileSystem::save`] has stored.
    pub(super) fn restore(&self) {
        let files = self.progress.load_opened_files().into_iter();
        self.memory().recent = files.map(|(name, text)| PageFile { name, text }).collect();
    }

    /// Returns whether a statement has written a file of this name since the last reply to the page.
    pub(super) fn is_downloading(&self, name: &str) -> bool {
        self.memory().downloads.iter().any(|file| file.name == name)
    }
}

impl FileSystem for PageFileSystem {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        // The whole path is tried first, because the name of a book may have a `/` in it.
        let text = self.get(&path.to_string_lossy()).or_else(|| self.get(&file_name(path)));
        Ok(Box::new(Cursor::new(text.ok_or(ErrorKind::NotFound)?)))
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)?;
        let file = PageFile { name: file_name(path), text: String::from_utf8_lossy(contents).into() };
        if is_book_name(&file.name) {
            let stored = self.progress.update_books(|books| {
                books.insert(file.name, file.text);
            });
            return stored.map_err(io::Error::other);
        }

        self.insert(file.clone());
        let downloads = &mut self.memory().downloads;
        downloads.retain(|other| other.name != file.name);
        downloads.push(file);
        Ok(())
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        let name = file_name(path);
        if name == BUILT_IN_BOOK {
            Err(ErrorKind::PermissionDenied.into())
        } else if existing == Existing::Refuse && self.get(&name).is_some() {
            Err(ErrorKind::AlreadyExists.into())
        } else if self.memory().downloads.len() == MAX_FILES {
            Err(io::Error::other(format!("the page downloads at most {MAX_FILES} files at once")))
        } else {
            Ok(())
        }
    }

    fn lock(&mut self, _: &Path) -> io::Result<Lock> {
        Ok(self.progress.lock())
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let in_memory: Vec<String> = self.memory().recent.iter().map(|file| file.name.clone()).collect();
        let names = self.progress.load_books().into_keys().chain(in_memory).chain([BUILT_IN_BOOK.to_owned()]);
        names.filter(|_| folder == Path::new(".")).collect()
    }
}
