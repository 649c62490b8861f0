//! Exports all of a player's progress as one JSON file, and merges such a file into other progress.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::books::{Books, BooksTooLargeError, add_book};
use super::files::{DecodeError, decode, encode};
use super::finished_games::{self, FinishedGame};
use super::player_file::PlayerFile;
use super::{Design, Progress};
use crate::interpreter::book_title;

const VERSION: u32 = 1;

/// The contents of an exported file. Its field names are the file's keys.
#[derive(Deserialize, Serialize)]
struct Export {
    player: PlayerFile,
    finished: Vec<FinishedGame>,
    books: Books,
    design: Design,
}

/// The reason why an exported file cannot be imported.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    BooksTooLarge(#[from] BooksTooLargeError),
}

impl Progress {
    /// Returns all of the progress as the text of one file, which [`Progress::import`] reads.
    pub(crate) fn export(&self) -> String {
        let finished = finished_games::load_all(&mut self.files());
        let export = Export {
            player: self.load_player(),
            finished,
            books: self.load_books(),
            design: self.load_draft(),
        };
        encode(&export, VERSION)
    }

    /// Adds whatever an exported file has that this progress lacks. Nothing is replaced, so importing
    /// a file twice does no harm.
    pub(crate) fn import(&self, text: &str) -> Result<(), ImportError> {
        let Export { player, mut finished, books, design } = decode(text.as_bytes(), VERSION)?;
        let _lock = self.lock();

        // The books come first, as only they can be refused. A refused import then changes nothing.
        self.update_books(|own_books| {
            for (name, text) in books {
                add_book(own_books, book_title(&name), text);
            }
        })?;

        if self.load_draft().is_blank() {
            self.save_draft(&design);
        }

        PlayerFile::update(&mut self.files(), |own_player, files| {
            own_player.merge_games(player);

            let mut known: HashSet<FinishedGame> = finished_games::load_all(files).into_iter().collect();
            finished.retain(|&game| known.insert(game));
            finished_games::append(files, &finished);
        });
        Ok(())
    }
}
