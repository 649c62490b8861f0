//! Stores each game that has moves, and which puzzles and deals the player has had help with.
//!
//! They are spread over the files `games-0.json` to `games-127.json` by their [`PuzzleKey`]. A move
//! therefore rewrites one small file, however many games there are. A game that has ended stays, so that an
//! older copy of it in an export is known to be out of date.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::files::ProgressFiles;
use super::stored_game::{GameStage, PuzzleKey, StoredGame};

const VERSION: u32 = 1;
/// The number of files. It is part of the format, as it decides which file a game is in.
const FILE_COUNT: u64 = 128;

/// When the player last had help with one puzzle or deal, and when they last finished it after help. A
/// time of 0 means never. Its field names are the keys in the files.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct HelpTimes {
    pub(super) key: PuzzleKey,
    pub(super) given: u64,
    pub(super) finished: u64,
}

/// The contents of one file. Its field names are the file's keys.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct GamesFile {
    #[serde(skip)]
    number: u64,
    /// The games, in order of their ids.
    pub(super) games: Vec<StoredGame>,
    /// The help, in order of its keys.
    pub(super) help: Vec<HelpTimes>,
}

/// The effect of merging a game into a [`GamesFile`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameChange {
    /// An unfinished game is new.
    Added,
    /// An unfinished game has moved on.
    Advanced,
    /// The list of unfinished games has neither gained a game nor seen one move.
    Unseen,
}

/// Returns the number of the file for `key`. The hash's top bits are used, as they are the best mixed.
fn file_number(key: PuzzleKey) -> u64 {
    (key.shape >> 32) % FILE_COUNT
}

fn file_name(number: u64) -> String {
    format!("games-{number}.json")
}

impl GamesFile {
    fn load(number: u64, files: &mut ProgressFiles) -> GamesFile {
        GamesFile { number, ..files.load(&file_name(number), VERSION).unwrap_or_default() }
    }

    /// Reads the file that has the games and the help of `key`.
    pub(super) fn load_for(key: PuzzleKey, files: &mut ProgressFiles) -> GamesFile {
        GamesFile::load(file_number(key), files)
    }

    /// Writes the file, or deletes it if it is empty. The folder must have been locked since it was read.
    pub(super) fn store(&self, files: &mut ProgressFiles) {
        if self.games.is_empty() && self.help.is_empty() {
            files.remove(&file_name(self.number));
        } else {
            files.store(&file_name(self.number), self, VERSION);
        }
    }

    /// Removes the game with this id, and returns it.
    pub(super) fn take_game(&mut self, id: u64) -> Option<StoredGame> {
        let index = self.games.iter().position(|game| game.id == id)?;
        Some(self.games.remove(index))
    }

    /// Adds a game. If it is here already, the further position is kept, with the help of both.
    ///
    /// A game whose moves have all been taken back is dropped, unless it has had help, which a `redo` must
    /// not shed.
    pub(super) fn merge_game(&mut self, mut game: StoredGame) -> GameChange {
        if game.stage == GameStage::Untouched && !game.helped {
            return GameChange::Unseen;
        }

        let mut change = GameChange::Unseen;
        match self.games.binary_search_by_key(&game.id, |own| own.id) {
            Ok(index) => {
                let own = &mut self.games[index];
                own.helped |= game.helped;
                game.helped = own.helped;
                if game.distance() > own.distance() {
                    let is_listed = [own.stage, game.stage].contains(&GameStage::InProgress);
                    if is_listed && game.statements != own.statements {
                        change = GameChange::Advanced;
                    }
                    *own = game;
                }
            }
            Err(index) => {
                if game.stage == GameStage::InProgress {
                    change = GameChange::Added;
                }
                self.games.insert(index, game);
            }
        }
        change
    }

    /// Returns the times of the help with `key`, which are 0 if there has been none.
    fn help_times(&self, key: PuzzleKey) -> HelpTimes {
        let index = self.help.binary_search_by_key(&key, |times| times.key);
        index.map_or(HelpTimes { key, given: 0, finished: 0 }, |index| self.help[index])
    }

    /// Keeps the later of each of the times, for their puzzle or deal.
    fn merge_help(&mut self, times: HelpTimes) {
        match self.help.binary_search_by_key(&times.key, |own| own.key) {
            Ok(index) => {
                let own = &mut self.help[index];
                own.given = own.given.max(times.given);
                own.finished = own.finished.max(times.finished);
            }
            Err(index) => self.help.insert(index, times),
        }
    }

    /// Returns the time of the last help with `key`. Help with a bare shape is help with every puzzle that
    /// has the shape.
    fn last_help(&self, key: PuzzleKey) -> u64 {
        let bare = PuzzleKey { exact: key.shape, ..key };
        self.help_times(key).given.max(self.help_times(bare).given)
    }

    /// Returns whether the player has had help with `key` since they last finished it.
    pub(super) fn is_helped(&self, key: PuzzleKey) -> bool {
        self.last_help(key) > self.help_times(key).finished
    }

    /// Notes that the player has finished `key` at `time`, so that their next try begins without help.
    pub(super) fn end_help(&mut self, key: PuzzleKey, time: u64) {
        if self.is_helped(key) {
            self.merge_help(HelpTimes { key, given: 0, finished: time.max(self.last_help(key)) });
        }
    }
}

/// Calls `change` with each item and the file that its key belongs to, under the folder's lock. Each file
/// is read and written once.
fn update_each<T>(
    files: &mut ProgressFiles,
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> PuzzleKey,
    mut change: impl FnMut(&mut GamesFile, T, &mut ProgressFiles),
) {
    let mut by_file: BTreeMap<u64, Vec<T>> = BTreeMap::new();
    for item in items {
        by_file.entry(file_number(key(&item))).or_default().push(item);
    }

    let _lock = files.lock();
    for (number, items) in by_file {
        let mut file = GamesFile::load(number, files);
        for item in items {
            change(&mut file, item, files);
        }
        file.store(files);
    }
}

/// Notes that the player has had help with each of `keys` just now. Help that is still in force is not
/// dated again, so repeating it writes nothing.
pub(super) fn add_help(files: &mut ProgressFiles, keys: impl IntoIterator<Item = PuzzleKey>) {
    update_each(
        files,
        keys,
        |&key| key,
        |file, key, files| {
            let first = file.help.partition_point(|times| times.key.shape < key.shape);
            let of_shape = file.help[first..].iter().take_while(|times| times.key.shape == key.shape);
            let last_finished = of_shape.map(|times| times.finished).max().unwrap_or(0);
            if file.help_times(key).given <= last_finished {
                file.merge_help(HelpTimes { key, given: files.next_time(last_finished), finished: 0 });
            }
        },
    );
}

/// Merges games and help from elsewhere, and returns the effect of each game.
pub(super) fn merge(
    files: &mut ProgressFiles,
    games: Vec<StoredGame>,
    help: Vec<HelpTimes>,
) -> Vec<GameChange> {
    let mut changes = Vec::new();
    update_each(files, games, |game| game.key, |file, game, _| changes.push(file.merge_game(game)));
    update_each(files, help, |times| times.key, |file, times, _| file.merge_help(times));
    changes
}

/// Deletes the games for which `is_unwanted` holds, and returns how many there were.
pub(super) fn remove_games(files: &mut ProgressFiles, is_unwanted: impl Fn(&StoredGame) -> bool) -> usize {
    let _lock = files.lock();
    let mut unwanted = load_all(files).0;
    unwanted.retain(is_unwanted);

    let count = unwanted.len();
    update_each(files, unwanted, |game| game.key, |file, game, _| drop(file.take_game(game.id)));
    count
}

/// Reads all the games, with the most recently played one first, and all the help.
pub(super) fn load_all(files: &mut ProgressFiles) -> (Vec<StoredGame>, Vec<HelpTimes>) {
    let mut games = Vec::new();
    let mut help = Vec::new();
    for number in 0..FILE_COUNT {
        let file = GamesFile::load(number, files);
        games.extend(file.games);
        help.extend(file.help);
    }
    games.sort_by_key(|game| Reverse((game.time, game.id)));
    (games, help)
}
