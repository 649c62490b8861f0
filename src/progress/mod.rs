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
//! | `player_file` | `player.json`: the games on the table, the rules, the book and the level |
//! | `saved_games` | `games-N.json`: each game that has moves, and which puzzles have had help |
//! | `finished_games` | `finished-N.jsonl`: a line for each game that has ended |
//! | `books` | `books.json`: the books that were made or opened in the page |
//! | `design` | `design.json`: the puzzle that is being designed in the page |
//! | `workspace` | `definitions.json` and `opened.json`: the static site's variables, procedures and files |
//!
//! `files` reads and writes all of these, `legacy` converts their earlier formats, and `export` bundles
//! them into one. `player_history` answers the interpreter's questions from them.

mod as_text;
mod books;
mod design;
mod export;
mod files;
mod finished_games;
mod legacy;
mod player_file;
mod player_history;
mod saved_games;
mod stored_game;
mod workspace;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use as_text::AsText;
pub(crate) use books::{BookChange, BooksTooLargeError, add_book, is_book_name, normalise_file_name};
pub(crate) use design::Design;
pub(crate) use export::ImportSummary;
use files::ProgressFiles;
pub use files::{Folder, ProgressError};
use finished_games::{Ending, FinishedGame};
use player_file::PlayerFile;
pub(crate) use player_history::HelpOnly;
use saved_games::GamesFile;
use stored_game::{GameStage, PuzzleKey, StoredGame};
pub(crate) use workspace::Definitions;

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
    /// The puzzles that the solver has spoken of since the last save. A loop may go through thousands.
    unsaved_help: Mutex<BTreeSet<PuzzleKey>>,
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
        // These read version numbers. A newer puz's folder must be detected before anything is written.
        legacy::check_version(&mut files);
        finished_games::file_to_append_to(&mut files);

        legacy::migrate(&mut files);
        Progress {
            files: files.into(),
            last_saved: Mutex::default(),
            unsaved_help: Mutex::default(),
            first_id: random,
        }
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
    pub(crate) fn stored_id(&self, id: GameId) -> u64 {
        match id {
            GameId::Begun(count) => self.first_id.wrapping_add(count),
            GameId::Resumed(stored_id) => stored_id,
        }
    }

    /// Reads the player's table, rules, book and level.
    pub(crate) fn load_player(&self) -> PlayerFile {
        PlayerFile::load(&mut self.files())
    }

    /// Treats the rules and the book of `state` as saved already, so that only a later change to them
    /// is written. Its games still count as unsaved.
    pub(crate) fn set_baseline(&self, state: &State) {
        *lock_ignoring_poison(&self.last_saved) = Snapshot { games: Vec::new(), ..Snapshot::new(state) };
    }

    /// Treats all of `state` as saved already. Games that have only been laid out again must not be written
    /// back, as an import or another process may move them on meanwhile.
    pub(crate) fn mark_saved(&self, state: &State) {
        *lock_ignoring_poison(&self.last_saved) = Snapshot::new(state);
    }

    /// Stores whatever has changed in the games, the rules or the book. A test case is not the
    /// player's own play, so only the help that it has given is stored.
    pub(crate) fn save_changes(&self, state: &State) {
        self.save_help();

        let now = Snapshot::new(state);
        let mut last_saved = lock_ignoring_poison(&self.last_saved);
        if state.is_test_at_prompt || now == *last_saved {
            return;
        }

        let files = &mut *self.files();
        let _lock = files.lock();
        let mut player = PlayerFile::load(files);
        for (scene, identity) in now.games.iter().filter(|game| !last_saved.games.contains(game)) {
            self.save_game(scene, identity, &last_saved, files);
            player.put_on_table(self.stored_id(identity.id), scene, identity);
        }

        // The current game goes on the table last. This also catches a switch between two games of which
        // neither has changed.
        if now.games != last_saved.games
            && let Some((scene, identity)) = now.games.last()
        {
            player.put_on_table(self.stored_id(identity.id), scene, identity);
        }
        if now.rules != last_saved.rules {
            player.rules = AsText(now.rules);
        }
        if now.book != last_saved.book {
            player.book = now.book.as_deref().cloned();
        }
        player.store(files);
        *last_saved = now;
    }

    /// Stores a game that has changed since `before`, and logs it if it has just ended.
    fn save_game(&self, scene: &Scene, identity: &Identity, before: &Snapshot, files: &mut ProgressFiles) {
        let id = self.stored_id(identity.id);
        let mut game = StoredGame::new(id, scene, identity);
        let mut file = GamesFile::load_for(game.key, files);
        let old = file.take_game(id);
        if old.is_none() && game.stage == GameStage::Untouched {
            return;
        }
        game.helped |= file.is_helped(game.key) || old.as_ref().is_some_and(|old| old.helped);

        // Help changes only the identity. It is not a second ending, and must not take back a move that
        // another process has made.
        let has_moved = !before.has_position(identity.id, scene);
        let game = match old {
            Some(mut old) if !has_moved || old.statements == game.statements => {
                old.helped = game.helped;
                old
            }
            old => {
                game.time = files.next_time(old.map_or(0, |old| old.time));
                if let Some(finished) = FinishedGame::from_scene(scene, id, game.helped)
                    && has_moved
                    && identity.is_players
                {
                    finished_games::append(files, &[Ending { time: game.time, game: finished }]);
                    if game.stage == GameStage::Won {
                        file.end_help(game.key, game.time);
                    }
                }
                game
            }
        };
        file.merge_game(game);
        file.store(files);
    }

    /// Stores the help that has been given since the last call.
    fn save_help(&self) {
        let keys = std::mem::take(&mut *lock_ignoring_poison(&self.unsaved_help));
        if !keys.is_empty() {
            saved_games::add_help(&mut self.files(), keys);
        }
    }

    /// Forgets the saved game with this stored id, and returns whether there was one.
    pub(crate) fn remove_game(&self, id: u64) -> bool {
        saved_games::remove_games(&mut self.files(), |game| game.id == id) > 0
    }

    /// Forgets the results of all finished games. Saved games and books stay.
    pub(crate) fn reset_statistics(&self) {
        finished_games::clear(&mut self.files());
    }
}
