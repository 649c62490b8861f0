//! Exports all of a player's progress as one JSON file, and merges such a file into other progress.
//!
//! Merging keeps every ending, and the furthest position of each game. Neither the order of several
//! imports nor their number therefore makes a difference to the record.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::books::{BookChange, Books, BooksTooLargeError, merge_book};
use super::files::{DecodeError, ProgressFiles, decode, encode};
use super::finished_games::{self, Ending};
use super::legacy::{self, LegacyPlayerFile};
use super::saved_games::{self, GameChange, HelpTimes};
use super::stored_game::{GameStage, StoredGame};
use super::{Design, Progress};
use crate::interpreter::{PlayerRecord, book_title};

const VERSION: u32 = 2;

/// The contents of an exported file. Its field names are the file's keys.
#[derive(Deserialize, Serialize)]
struct Export {
    #[serde(default)]
    games: Vec<StoredGame>,
    #[serde(default)]
    help: Vec<HelpTimes>,
    /// What version 1 has in place of `games` and `help`.
    #[serde(default, skip_serializing)]
    player: Option<LegacyPlayerFile>,
    finished: Vec<Ending>,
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

/// What an import has changed.
#[derive(Default)]
pub(crate) struct ImportSummary {
    /// The number of unfinished games that are new.
    pub(crate) added_games: usize,
    /// The number of games that have moved on to a further position.
    pub(crate) advanced_games: usize,
    /// The number of finished deals that are new.
    pub(crate) finished_deals: usize,
    /// The number of solved puzzles that are new.
    pub(crate) solved_puzzles: usize,
    /// Whether any ending is new, as a better result in a deal or a puzzle that was already counted is.
    pub(crate) has_new_endings: bool,
    pub(crate) books: Vec<BookChange>,
    /// Whether the file's design has taken the place of a blank one.
    pub(crate) has_design: bool,
}

impl Progress {
    /// Returns all of the progress as the text of one file, which [`Progress::import`] reads.
    pub(crate) fn export(&self) -> String {
        let (games, help) = saved_games::load_all(&mut self.files());
        let finished = finished_games::load_all(&mut self.files());
        let books = self.load_books();
        encode(&Export { games, help, player: None, finished, books, design: self.load_draft() }, VERSION)
    }

    /// Merges an exported file into this progress. A file that is refused changes nothing.
    pub(crate) fn import(&self, bytes: &[u8]) -> Result<ImportSummary, ImportError> {
        // Whatever is not text is not an export either.
        let text = crate::text::read(bytes).map_err(|_| DecodeError::Damaged)?.content;
        let Export { games, help, player, finished, books, design } = decode(text.as_bytes(), VERSION)?;
        let (games, help) = match player {
            Some(player) => legacy::convert_games(&player.games),
            None => (
                games.iter().map(StoredGame::verified).collect::<Option<_>>().ok_or(DecodeError::Damaged)?,
                help,
            ),
        };
        let _lock = self.lock();

        // The books come first, as only they can still be refused.
        let books = self.update_books(|own| {
            books.into_iter().filter_map(|(name, text)| merge_book(own, book_title(&name), text)).collect()
        })?;
        let has_design = self.load_draft().is_blank() && !design.is_blank();
        if has_design {
            self.save_draft(&design);
        }

        let mut summary = ImportSummary { books, has_design, ..ImportSummary::default() };
        let files = &mut *self.files();
        merge_endings(finished, files, &mut summary);
        merge_games(games, help, files, &mut summary);
        Ok(summary)
    }
}

/// Adds to the log the endings that it lacks.
fn merge_endings(mut endings: Vec<Ending>, files: &mut ProgressFiles, summary: &mut ImportSummary) {
    let own = finished_games::load_all(files);
    let mut known: HashSet<Ending> = own.iter().copied().collect();
    finished_games::date_by_order(&mut endings);
    endings.retain(|&ending| known.insert(ending));
    finished_games::append(files, &endings);

    let played =
        |record: &PlayerRecord| record.deal_results.iter().map(|one| one.played as usize).sum::<usize>();
    let before = PlayerRecord::from_log(own);
    let after = PlayerRecord::from_log(known.into_iter().collect());
    summary.finished_deals = played(&after).saturating_sub(played(&before));
    summary.solved_puzzles = after.solved.len() - before.solved.len();
    summary.has_new_endings = !endings.is_empty();
}

/// Merges games and help, once their endings are in the log.
fn merge_games(
    mut games: Vec<StoredGame>,
    help: Vec<HelpTimes>,
    files: &mut ProgressFiles,
    summary: &mut ImportSummary,
) {
    // Earlier releases forgot a deal once it was won, so only the log shows that a copy is out of date.
    let log = finished_games::load_all(files);
    let won: HashSet<u64> = log.iter().filter_map(|ending| ending.game.won_deal()).collect();
    let is_outdated = |game: &StoredGame| {
        legacy::is_undated(game) && game.stage != GameStage::Won && won.contains(&game.id)
    };
    games.retain(|game| !is_outdated(game));

    let changes = saved_games::merge(files, games, help);
    let count = |wanted| changes.iter().filter(|&&change| change == wanted).count();
    summary.added_games = count(GameChange::Added);
    summary.advanced_games = count(GameChange::Advanced) + saved_games::remove_games(files, is_outdated);
}
