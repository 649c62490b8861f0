//! All of a player's progress as one file, which can be merged into another's.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::books::{Books, BooksTooLargeError, add_book};
use super::files::{DecodeError, decode, encode};
use super::player::PlayerFile;
use super::record::{self, Finished};
use super::{Design, Progress};
use crate::interpreter::book_title;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Export {
    player: PlayerFile,
    finished: Vec<Finished>,
    books: Books,
    design: Design,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error(transparent)]
    Unusable(#[from] DecodeError),
    #[error(transparent)]
    Books(#[from] BooksTooLargeError),
}

impl Progress {
    pub(crate) fn export(&self) -> String {
        let finished = record::endings(&mut self.files());
        encode(
            &Export { player: self.player(), finished, books: self.books(), design: self.draft() },
            VERSION,
        )
    }

    /// Adds what is not here yet, and replaces nothing.
    pub(crate) fn import(&self, text: &str) -> Result<(), ImportError> {
        let Export { player, mut finished, books, design } = decode(text.as_bytes(), VERSION)?;
        let _lock = self.lock();
        self.change_books(|own| {
            for (name, text) in books {
                add_book(own, book_title(&name), text);
            }
        })?;
        if self.draft().is_blank() {
            self.keep_draft(&design);
        }
        PlayerFile::change(&mut self.files(), |own, files| {
            own.adopt(player);
            let mut known: HashSet<Finished> = record::endings(files).into_iter().collect();
            finished.retain(|&ending| known.insert(ending));
            record::append(files, &finished);
        });
        Ok(())
    }
}
