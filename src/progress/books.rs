//! The books of the browser page. They share one file, so that no name ever becomes a path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::interpreter::{BUILT_IN_BOOK, book_title};
use crate::lang::lexer::{is_ignored, without};

const FILE: &str = "books.json";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 4 << 20;

/// The text of each, by its name with `.book`.
pub(crate) type Books = BTreeMap<String, String>;

#[derive(Default, Deserialize, Serialize)]
struct Stored {
    books: Books,
}

#[derive(Debug, thiserror::Error)]
#[error("the page's books would pass their limit of 4 MiB")]
pub(crate) struct BooksTooLargeError;

impl Progress {
    pub(crate) fn books(&self) -> Books {
        let stored = self.files().load::<Stored>(FILE, VERSION).unwrap_or_default().books;
        // A stored name may end in `.BOOK`.
        let (mut books, others): (Books, Books) =
            stored.into_iter().partition(|(name, _)| name.ends_with(".book"));
        for (name, text) in others {
            add_book(&mut books, book_title(&name), text);
        }
        books
    }

    /// A statement does not see the mark that makes `❤` an emoji, so the name may lack those.
    pub(crate) fn book(&self, name: &str) -> Option<String> {
        let (mut books, name) = (self.books(), as_kept(name));
        books.remove(&name).or_else(|| {
            books.into_iter().find(|(other, _)| without(other, is_ignored) == name).map(|(_, text)| text)
        })
    }

    pub(crate) fn change_books<T>(
        &self,
        change: impl FnOnce(&mut Books) -> T,
    ) -> Result<T, BooksTooLargeError> {
        let _lock = self.lock();
        let mut books = self.books();
        let changed = change(&mut books);
        if books.iter().map(|(name, text)| name.len() + text.len()).sum::<usize>() > MAX_BYTES {
            return Err(BooksTooLargeError);
        }
        self.files().store(FILE, &Stored { books }, VERSION);
        Ok(changed)
    }
}

pub(crate) fn is_book(name: &str) -> bool {
    book_title(name) != name
}

/// A file's name, with a book's extension in small letters.
pub(crate) fn as_kept(name: &str) -> String {
    if is_book(name) { format!("{}.book", book_title(name)) } else { name.to_owned() }
}

/// Adds a book from elsewhere, which never takes the place of a different one, and gives its name.
pub(crate) fn add_book(books: &mut Books, title: &str, text: String) -> String {
    let mut names =
        [format!("{title}.book")].into_iter().chain((2_u64..).map(|number| format!("{title}-{number}.book")));
    let is_free = |name: &String| name != BUILT_IN_BOOK && books.get(name).is_none_or(|there| *there == text);
    let name = names.find(is_free).unwrap_or_default();
    books.insert(name.clone(), text);
    name
}
