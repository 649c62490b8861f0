//! The only files that the page's statements can reach: those that were opened in it or written
//! by it. They have names and no folders. Books are kept with the player's progress.

use std::collections::VecDeque;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use crate::interpreter::{BUILT_IN_BOOK, FileSystem, Lock};
use crate::lang::Existing;
use crate::progress::{Progress, as_kept, is_book, locked};

/// Past this, the oldest file that is not a book is forgotten. Each came from, or went to, the user.
const MAX_FILES: usize = 32;

#[derive(Clone, Serialize)]
pub(super) struct PageFile {
    pub(super) name: String,
    pub(super) text: String,
}

#[derive(Clone, Default)]
struct RecentFiles {
    latest: VecDeque<PageFile>,
    /// Those that statements have written, for the page to download.
    written: Vec<PageFile>,
}

/// Its clones share its files.
#[derive(Clone)]
pub(super) struct PageFileSystem {
    pub(super) progress: Arc<Progress>,
    files: Arc<Mutex<RecentFiles>>,
}

fn name_of(path: &Path) -> String {
    as_kept(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl PageFileSystem {
    pub(super) fn new(progress: Arc<Progress>) -> PageFileSystem {
        PageFileSystem { progress, files: Arc::default() }
    }

    /// A copy in which nothing that is written lasts.
    pub(super) fn scratch(&self) -> PageFileSystem {
        let progress = Arc::new(Progress::new(None, 0));
        let _ = progress.change_books(|books| *books = self.progress.books());
        PageFileSystem { progress, files: Arc::new(locked(&self.files).clone().into()) }
    }

    pub(super) fn take_written(&self) -> Vec<PageFile> {
        std::mem::take(&mut locked(&self.files).written)
    }

    pub(super) fn get(&self, name: &str) -> Option<String> {
        match is_book(name) {
            true => self.progress.book(name),
            false => {
                locked(&self.files).latest.iter().find(|file| file.name == name).map(|file| file.text.clone())
            }
        }
    }

    /// Takes a file that is not a book.
    pub(super) fn put(&self, file: PageFile) {
        let latest = &mut locked(&self.files).latest;
        latest.retain(|other| other.name != file.name);
        latest.push_front(file);
        latest.truncate(MAX_FILES);
    }
}

impl FileSystem for PageFileSystem {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        // The name of a book may have a `/` in it.
        let text = self.get(&path.to_string_lossy()).or_else(|| self.get(&name_of(path)));
        Ok(Box::new(Cursor::new(text.ok_or(ErrorKind::NotFound)?)))
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)?;
        let file = PageFile { name: name_of(path), text: String::from_utf8_lossy(contents).into() };
        if is_book(&file.name) {
            return self
                .progress
                .change_books(|books| drop(books.insert(file.name, file.text)))
                .map_err(io::Error::other);
        }
        self.put(file.clone());
        let written = &mut locked(&self.files).written;
        written.retain(|other| other.name != file.name);
        written.push(file);
        Ok(())
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        let name = name_of(path);
        if name == BUILT_IN_BOOK {
            Err(ErrorKind::PermissionDenied.into())
        } else if existing == Existing::Refuse && self.get(&name).is_some() {
            Err(ErrorKind::AlreadyExists.into())
        } else if locked(&self.files).written.len() == MAX_FILES {
            Err(io::Error::other(format!("the page downloads at most {MAX_FILES} files at once")))
        } else {
            Ok(())
        }
    }

    fn lock(&mut self, _: &Path) -> io::Result<Lock> {
        Ok(self.progress.lock())
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let others: Vec<String> = locked(&self.files).latest.iter().map(|file| file.name.clone()).collect();
        let names = self.progress.books().into_keys().chain(others).chain([BUILT_IN_BOOK.to_owned()]);
        names.filter(|_| folder == Path::new(".")).collect()
    }
}
