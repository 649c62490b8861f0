//! What is remembered of a player, in any [`Folder`]. Only the prompt and the page have any.
//!
//! It follows the games on the table, each of which has an identity, and does not listen to
//! statements. So no path to an ending counts it twice. Several processes may share a folder: each
//! change is read, made and written under its lock.

mod books;
mod draft;
mod export;
mod files;
mod history;
mod player;
mod record;
mod written;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use books::{BooksTooLargeError, add_book, as_kept, is_book};
pub(crate) use draft::Design;
use files::ProgressFiles;
pub use files::{Folder, ProgressError};
use player::PlayerFile;
use record::Finished;
pub(crate) use written::AsText;

use crate::accordion::Rules;
use crate::interpreter::{BookFile, GameId, Identity, Lock, State};
use crate::scene::Scene;

pub struct Progress {
    files: Mutex<ProgressFiles>,
    /// As it was last followed. Only what has changed since is written, so that a prompt that is
    /// idle undoes nothing that another has done.
    seen: Mutex<Seen>,
    /// Where the numbers of this process's games begin.
    first_number: u64,
}

#[derive(Default, PartialEq)]
struct Seen {
    games: Vec<(Scene, Identity)>,
    rules: Rules,
    book: Option<Arc<BookFile>>,
}

impl Seen {
    fn of(state: &State) -> Seen {
        let games = state.games.on_table().into_iter().map(|(scene, identity)| (scene, identity.clone()));
        Seen { games: games.collect(), rules: state.rules, book: state.book_file.clone() }
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Progress {
    /// With no folder, it lasts only as long as this value. `random` must differ from run to run.
    pub fn new(folder: Option<Box<dyn Folder>>, random: u64) -> Progress {
        let mut files = ProgressFiles::of(folder);
        // A newer puz's folder must be found out before anything is written to it.
        record::open_file(&mut files);
        Progress { files: files.into(), seen: Mutex::default(), first_number: random }
    }

    fn files(&self) -> MutexGuard<'_, ProgressFiles> {
        locked(&self.files)
    }

    /// Why something is not being remembered. Only the first reason is given, and only once.
    pub fn take_trouble(&self) -> Option<ProgressError> {
        self.files().complaint.take()
    }

    pub(crate) fn complain(&self, trouble: ProgressError) {
        self.files().complaint.get_or_insert(trouble);
    }

    /// Whether all of it would outlast a restart.
    pub(crate) fn is_kept(&self) -> bool {
        self.files().is_kept()
    }

    pub(crate) fn lock(&self) -> Lock {
        self.files().lock()
    }

    pub(crate) fn number_of(&self, id: GameId) -> u64 {
        match id {
            GameId::Begun(count) => self.first_number.wrapping_add(count),
            GameId::Resumed(number) => number,
        }
    }

    pub(crate) fn player(&self) -> PlayerFile {
        PlayerFile::read(&mut self.files()).0
    }

    /// Takes these rules and this book to be known already.
    pub(crate) fn begin_from(&self, state: &State) {
        *locked(&self.seen) = Seen { games: Vec::new(), ..Seen::of(state) };
    }

    /// Stores whatever has changed in the games, the rules or the book. A test case is not the
    /// player's own play, and is ignored.
    pub(crate) fn follow(&self, state: &State) {
        let now = Seen::of(state);
        let mut seen = locked(&self.seen);
        if !state.is_test_at_prompt && now != *seen {
            PlayerFile::change(&mut self.files(), |player, files| self.note(&seen, &now, player, files));
            *seen = now;
        }
    }

    fn note(&self, before: &Seen, now: &Seen, player: &mut PlayerFile, files: &mut ProgressFiles) {
        for (scene, identity) in now.games.iter().filter(|game| !before.games.contains(game)) {
            let id = self.number_of(identity.id);
            let is_helped = player.keep(id, scene, identity);
            // Help that is asked for after the end changes nothing.
            let has_moved = !before.games.iter().any(|(old, same)| old == scene && same.id == identity.id);
            if let Some(ending) =
                Finished::of(scene, id, is_helped).filter(|_| has_moved && identity.is_players)
            {
                record::append(files, &[ending]);
            }
        }
        if let Some((scene, identity)) =
            now.games.last().filter(|&current| Some(current) != before.games.last())
        {
            player.keep(self.number_of(identity.id), scene, identity);
        }
        if now.rules != before.rules {
            player.rules = AsText(now.rules);
        }
        if now.book != before.book {
            player.book = now.book.as_deref().cloned();
        }
    }
}
