//! Stores what is remembered of a player between runs: games, results, books and a draft design.
//! Only the prompt and the browser page have a player; a script does not.
//!
//! [`Progress`] does not listen to statements. It compares the games on the table, each of which has
//! an identity, with how they stood before. So no way of coming back to an ending counts it twice.
//!
//! The files are kept in any [`Folder`]. Several processes may share one, because each change is
//! read, made and written under the folder's lock.
//!
//! | module | what it stores |
//! |---|---|
//! | `player_file` | `player.json`: the unfinished games, the rules, the book and the level |
//! | `finished_games` | `finished-N.jsonl`: a line for each game that has ended |
//! | `books` | `books.json`: the books that were made or opened in the page |
//! | `design` | `design.json`: the puzzle that is being designed in the page |
//!
//! `files` reads and writes all of these, and `export` bundles them into one. `player_history`
//! answers the interpreter's questions from them.

mod as_text;
mod books;
mod design;
mod export;
mod files;
mod finished_games;
mod player_file;
mod player_history;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use as_text::AsText;
pub(crate) use books::{BooksTooLargeError, add_book, is_book_name, normalise_file_name};
pub(crate) use design::Design;
use files::ProgressFiles;
pub use files::{Folder, ProgressError};
use finished_games::FinishedGame;
use player_file::PlayerFile;

use crate::accordion::Rules;
use crate::interpreter::{BookFile, GameId, Identity, Lock, State};
use crate::scene::Scene;

/// A player's stored games, results, books and draft design.
///
/// A failure to store something never stops play. The data is then held in memory, and the failure
/// is kept for the front end to show.
pub struct Progress {
    files: Mutex<ProgressFiles>,
    /// The session's state when it was last saved. Only what has changed since is written, so an idle
    /// prompt never undoes what another process has stored.
    last_saved: Mutex<Snapshot>,
    /// The stored id of the first game that this process begins. Later games count up from it.
    first_id: u64,
}

/// The parts of the interpreter's state that are remembered.
#[derive(Default, PartialEq)]
struct Snapshot {
    /// The games on the table, with the current one last.
    games: Vec<(Scene, Identity)>,
    rules: Rules,
    book: Option<Arc<BookFile>>,
}

impl Snapshot {
    fn new(state: &State) -> Snapshot {
        let games = state.games.on_table().into_iter().map(|(scene, identity)| (scene, identity.clone()));
        Snapshot { games: games.collect(), rules: state.rules, book: state.book_file.clone() }
    }

    /// Returns whether the game `id` stands exactly as `scene` in this snapshot.
    fn has_position(&self, id: GameId, scene: &Scene) -> bool {
        self.games.iter().any(|(own_scene, identity)| own_scene == scene && identity.id == id)
    }
}

/// Locks `mutex`, even if a thread panicked while holding it.
pub(crate) fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Progress {
    /// Opens the progress that is kept in `folder`. With no folder, it lasts only as long as this value.
    ///
    /// `random` must differ from run to run, because the ids of this run's games count up from it.
    pub fn new(folder: Option<Box<dyn Folder>>, random: u64) -> Progress {
        let mut files = ProgressFiles::new(folder);
        // This reads a version number. A newer puz's folder must be detected before anything is written.
        finished_games::file_to_append_to(&mut files);
        Progress { files: files.into(), last_saved: Mutex::default(), first_id: random }
    }

    fn files(&self) -> MutexGuard<'_, ProgressFiles> {
        lock_ignoring_poison(&self.files)
    }

    /// Takes the reason why something is not being remembered, for the front end to show. Of the
    /// failures to read or write a file, only the first is ever returned, and only once.
    pub fn take_error(&self) -> Option<ProgressError> {
        self.files().pending_error.take()
    }

    /// Keeps `error` for the front end to show, unless another is already waiting.
    pub(crate) fn report_error(&self, error: ProgressError) {
        self.files().pending_error.get_or_insert(error);
    }

    /// Returns whether everything that has been saved would outlast a restart.
    pub(crate) fn is_persisted(&self) -> bool {
        self.files().is_persisted()
    }

    /// Locks the folder against other processes until the result is dropped. Calls may nest.
    pub(crate) fn lock(&self) -> Lock {
        self.files().lock()
    }

    /// Returns the id under which a game is stored, which is the same in every process.
    fn stored_id(&self, id: GameId) -> u64 {
        match id {
            GameId::Begun(count) => self.first_id.wrapping_add(count),
            GameId::Resumed(stored_id) => stored_id,
        }
    }

    /// Reads the player's unfinished games, rules, book and level.
    pub(crate) fn load_player(&self) -> PlayerFile {
        PlayerFile::load(&mut self.files())
    }

    /// Treats the rules and the book of `state` as saved already, so that only a later change to them
    /// is written. Its games still count as unsaved.
    pub(crate) fn set_baseline(&self, state: &State) {
        *lock_ignoring_poison(&self.last_saved) = Snapshot { games: Vec::new(), ..Snapshot::new(state) };
    }

    /// Stores whatever has changed in the games, the rules or the book. A test case is not the
    /// player's own play, and is ignored.
    pub(crate) fn save_changes(&self, state: &State) {
        let now = Snapshot::new(state);
        let mut last_saved = lock_ignoring_poison(&self.last_saved);
        if !state.is_test_at_prompt && now != *last_saved {
            PlayerFile::update(&mut self.files(), |player, files| {
                self.apply_changes(&last_saved, &now, player, files);
            });
            *last_saved = now;
        }
    }

    /// Copies the differences between two snapshots into `player`, and logs each game that has just ended.
    fn apply_changes(
        &self,
        before: &Snapshot,
        now: &Snapshot,
        player: &mut PlayerFile,
        files: &mut ProgressFiles,
    ) {
        for (scene, identity) in now.games.iter().filter(|game| !before.games.contains(game)) {
            let id = self.stored_id(identity.id);
            let is_helped = player.save_game(id, scene, identity);

            // Help that is asked for after the end changes only the identity, and is not a second ending.
            let has_moved = !before.has_position(identity.id, scene);
            if let Some(finished) = FinishedGame::from_scene(scene, id, is_helped)
                && has_moved
                && identity.is_players
            {
                finished_games::append(files, &[finished]);
            }
        }

        // Saving a game makes it the current one, so the current game is saved last. This also
        // catches a switch between two games of which neither has changed.
        if now.games.last() != before.games.last()
            && let Some((scene, identity)) = now.games.last()
        {
            player.save_game(self.stored_id(identity.id), scene, identity);
        }

        if now.rules != before.rules {
            player.rules = AsText(now.rules);
        }
        if now.book != before.book {
            player.book = now.book.as_deref().cloned();
        }
    }
}
