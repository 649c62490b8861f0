//! Gathers what the `stats` statement shows.

use std::sync::Arc;

use crate::dinosaurs::Book;
use crate::interpreter::state::BookFile;
use crate::interpreter::{Context, PlayerRecord, SavedGame};

/// The player's record, the book in use and the unfinished games, as `stats` shows them.
#[derive(Debug)]
pub struct Stats {
    pub(crate) record: PlayerRecord,
    /// The book in use, unless it is the built-in one.
    pub(crate) book: Option<Arc<Book>>,
    /// The file that `book` was read from.
    pub(crate) book_file: Option<Arc<BookFile>>,
    /// The unfinished games that are not on the table, with the one played last first.
    pub(crate) left_games: Vec<SavedGame>,
}

impl Stats {
    /// Gathers the statistics from the player's history and the present state.
    pub(crate) fn gather(context: &Context<'_>) -> Stats {
        Stats {
            record: context.history().record(),
            book: context.state.book.clone(),
            book_file: context.state.book_file.clone(),
            left_games: context.history().left_games(&context.state.games),
        }
    }
}
