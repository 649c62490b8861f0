//! Stores the books of Dinosaurs objectives that were made or opened in the browser page.
//!
//! They all share one file, so that a name which the user typed never becomes a path.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::interpreter::{BUILT_IN_BOOK, book_title};
use crate::lang::lexer::{is_ignored, strip_chars};

const FILE_NAME: &str = "books.json";
const VERSION: u32 = 1;
/// The limit on the names and texts of all the books together.
const MAX_TOTAL_BYTES: usize = 4 << 20;

/// The text of each book, by its file name, which ends in `.book`.
pub(crate) type Books = BTreeMap<String, String>;

/// The contents of `books.json`.
#[derive(Default, Deserialize, Serialize)]
struct BooksFile {
    books: Books,
}

/// The error for a change that would take the books past their size limit.
#[derive(Debug, thiserror::Error)]
#[error("the page's books would pass their limit of 4 MiB")]
pub(crate) struct BooksTooLargeError;

impl Progress {
    /// Reads all the stored books.
    pub(crate) fn load_books(&self) -> Books {
        let stored = self.files().load::<BooksFile>(FILE_NAME, VERSION).unwrap_or_default().books;

        // A stored name may end in `.BOOK`. Such a book is given a free name that ends in `.book`.
        let (mut books, misnamed): (Books, Books) =
            stored.into_iter().partition(|(name, _)| name.ends_with(".book"));
        for (name, text) in misnamed {
            add_book(&mut books, book_title(&name), text);
        }
        books
    }

    /// Reads the text of the book with this file name.
    ///
    /// The lexer drops invisible characters, such as the one that makes `❤` an emoji, so a name that
    /// comes from a statement may lack them. It still finds its book, if no name matches exactly.
    pub(crate) fn load_book(&self, name: &str) -> Option<String> {
        let mut books = self.load_books();
        let name = normalise_file_name(name);
        if let Some(text) = books.remove(&name) {
            return Some(text);
        }
        books.into_iter().find(|(stored, _)| strip_chars(stored, is_ignored) == name).map(|(_, text)| text)
    }

    /// Applies `change` to the stored books under the folder's lock, and returns its result. Nothing
    /// is stored if the books would then be too large.
    pub(crate) fn update_books<T>(
        &self,
        change: impl FnOnce(&mut Books) -> T,
    ) -> Result<T, BooksTooLargeError> {
        let _lock = self.lock();
        let mut books = self.load_books();
        let result = change(&mut books);

        let total_bytes: usize = books.iter().map(|(name, text)| name.len() + text.len()).sum();
        if total_bytes > MAX_TOTAL_BYTES {
            return Err(BooksTooLargeError);
        }
        self.files().store(FILE_NAME, &BooksFile { books }, VERSION);
        Ok(result)
    }
}

/// Returns whether `name` ends in `.book`, in capitals or not.
pub(crate) fn is_book_name(name: &str) -> bool {
    book_title(name) != name
}

/// Returns `name` with a book's extension in lower case: `Zoo.BOOK` becomes `Zoo.book`. The name of
/// any other file is unchanged.
pub(crate) fn normalise_file_name(name: &str) -> String {
    if is_book_name(name) { format!("{}.book", book_title(name)) } else { name.to_owned() }
}

/// Adds a book from elsewhere, and returns the file name that it was given.
///
/// The book never replaces a different one, nor hides the built-in one. If `zoo.book` holds other
/// text, the title `zoo` becomes `zoo-2.book`, then `zoo-3.book`, and so on.
pub(crate) fn add_book(books: &mut Books, title: &str, text: String) -> String {
    let numbered = (2_u64..).map(|number| format!("{title}-{number}.book"));
    let mut candidates = [format!("{title}.book")].into_iter().chain(numbered);
    let is_free =
        |name: &String| name != BUILT_IN_BOOK && books.get(name).is_none_or(|existing| *existing == text);

    let name = candidates.find(is_free).unwrap_or_default();
    books.insert(name.clone(), text);
    name
}

/// What became of an imported book. Each variant holds the title that the book has here.
pub(crate) enum BookChange {
    /// The book was new.
    Added(String),
    /// The book had all the lines of the one here and more, and has replaced it.
    Extended(String),
    /// The book differed from the one of its name, and has been given another name.
    Renamed { from: String, to: String },
}

/// Merges an imported book into `books`. Returns `None` if they have all of it already.
pub(super) fn merge_book(books: &mut Books, title: &str, text: String) -> Option<BookChange> {
    // A book that has been to another device and back may have gained or lost a number on the way.
    let is_namesake = |name: &str| without_number(book_title(name)) == without_number(title);
    let own_name = format!("{title}.book");
    let is_taken = books.contains_key(&own_name);
    let is_renumbered = is_taken || without_number(title) != title;
    let is_known = |(name, own): (&String, &String)| {
        is_namesake(name) && if is_taken { has_lines_of(own, &text) } else { *own == text }
    };
    if is_renumbered && books.iter().any(is_known) {
        return None;
    }

    let is_shorter = |name: &String, own: &String| is_taken && is_namesake(name) && has_lines_of(&text, own);
    let shorter = books.iter_mut().filter(|(name, own)| is_shorter(name, own));
    if let Some((name, own)) = shorter.max_by_key(|(name, _)| **name == own_name) {
        *own = text;
        return Some(BookChange::Extended(book_title(name).to_owned()));
    }

    let to = book_title(&add_book(books, title, text)).to_owned();
    Some(if to == title { BookChange::Added(to) } else { BookChange::Renamed { from: title.to_owned(), to } })
}

/// Returns a title without the number that [`add_book`] may have given it.
fn without_number(title: &str) -> &str {
    title.rsplit_once('-').filter(|(_, end)| end.parse::<u64>().is_ok()).map_or(title, |(start, _)| start)
}

/// Returns whether `text` has every line of `other`.
fn has_lines_of(text: &str, other: &str) -> bool {
    let lines: HashSet<&str> = text.lines().collect();
    other.lines().all(|line| lines.contains(line))
}
