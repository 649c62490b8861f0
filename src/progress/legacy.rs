//! Converts the formats in which earlier releases stored games.
//!
//! Version 1 has a file for each game, such as `accordion-12-ab.json`. Version 2 has all the games in
//! `player.json`, and an export of version 1 holds a copy of that. None of them has times.

use serde::Deserialize;

use super::AsText;
use super::files::{DecodeError, ProgressFiles, VersionOnly, version_of};
use super::player_file::{self, PlayerFile};
use super::saved_games::{self, HelpTimes};
use super::stored_game::{GameStage, StoredGame};
use crate::accordion::Rules;
use crate::dinosaurs::Level;
use crate::interpreter::BookFile;
use crate::lang::GameName;

const GAME_FILE_VERSION: u32 = 1;
const PLAYER_FILE_VERSION: u32 = 2;
/// The bound on the places that stand in for times. As a real time, it would be in February 1970.
const MAX_PLACE: u64 = 1 << 32;

/// The contents of version 2 of `player.json`.
#[derive(Deserialize)]
pub(super) struct LegacyPlayerFile {
    /// The games, with the most recently played one first.
    pub(super) games: Vec<StoredGame>,
    /// The games that were last on the table, with the current one last.
    on_table: Vec<GameOnTable>,
    rules: AsText<Rules>,
    book: Option<BookFile>,
    level: Option<Level>,
}

/// A reference to one of the games of a [`LegacyPlayerFile`].
#[derive(Deserialize)]
struct GameOnTable {
    id: u64,
}

/// Returns whether a game was last moved in by an earlier release.
pub(super) fn is_undated(game: &StoredGame) -> bool {
    game.time < MAX_PLACE
}

/// Converts games whose most recently played one is first, and leaves out any that are damaged. Also
/// returns the help that is still in force, which earlier formats keep only with each game.
pub(super) fn convert_games(old: &[StoredGame]) -> (Vec<StoredGame>, Vec<HelpTimes>) {
    let mut games: Vec<StoredGame> = old.iter().filter_map(StoredGame::verified).collect();
    for (place, game) in (1..).zip(games.iter_mut().rev()) {
        game.time = place;
    }

    let helped = games.iter().filter(|game| game.helped && game.stage != GameStage::Won);
    let help = helped.map(|game| HelpTimes { key: game.key, given: 1, finished: 0 }).collect();
    (games, help)
}

/// Reads the version of `player.json`, so that a newer puz's folder is protected and a damaged file is set
/// aside.
pub(super) fn check_version(files: &mut ProgressFiles) {
    files.load::<VersionOnly>(player_file::FILE_NAME, player_file::VERSION);
}

/// Converts whatever the folder holds in an earlier format. The old files are replaced only once their
/// games are safely stored, and converting them twice does no harm.
pub(super) fn migrate(files: &mut ProgressFiles) {
    if !has_legacy_player_file(files) && !files.names().iter().any(|name| is_game_file_name(name)) {
        return;
    }

    let _lock = files.lock();
    let (mut player, mut games, mut on_table) = load_player_file(files);
    let game_files = load_game_files(files);
    for (_, game) in &game_files {
        if games.iter().all(|other| other.id != game.id) {
            on_table.push(game.id);
            games.insert(0, game.clone());
        }
    }

    let (games, help) = convert_games(&games);
    let level = player.level;
    for id in on_table {
        if let Some(saved) = games.iter().find(|game| game.id == id).and_then(StoredGame::to_saved_game) {
            player.put_on_table(id, &saved.scene, &saved.identity);
        }
    }
    player.level = level.or(player.level);

    saved_games::merge(files, games, help);
    if !files.is_persisted() {
        files.protect(player_file::FILE_NAME);
    }
    if player.store(files) {
        game_files.iter().for_each(|(name, _)| files.remove(name));
    }
}

fn has_legacy_player_file(files: &mut ProgressFiles) -> bool {
    let version = files.read(player_file::FILE_NAME).and_then(|contents| version_of(&contents));
    version.is_some_and(|version| version <= PLAYER_FILE_VERSION)
}

/// Reads `player.json` of either version. Also returns the games that version 2 has, and the ids of those
/// on its table.
fn load_player_file(files: &mut ProgressFiles) -> (PlayerFile, Vec<StoredGame>, Vec<u64>) {
    if !has_legacy_player_file(files) {
        return (PlayerFile::load(files), Vec::new(), Vec::new());
    }
    let Some(old) = files.load(player_file::FILE_NAME, PLAYER_FILE_VERSION) else {
        return Default::default();
    };

    let LegacyPlayerFile { games, on_table, rules, book, level } = old;
    if games.iter().any(|game| game.verified().is_none()) {
        set_aside(player_file::FILE_NAME, files);
    }
    let player = PlayerFile { table: Vec::new(), rules, book, level };
    (player, games, on_table.iter().map(|game| game.id).collect())
}

/// Returns whether `name` is that of a file of version 1, which holds a single game.
fn is_game_file_name(name: &str) -> bool {
    GameName::ALL.iter().any(|game| name.starts_with(game.name())) && name.ends_with(".json")
}

/// Reads the files of version 1, and returns each one's name and game, with the oldest first.
fn load_game_files(files: &mut ProgressFiles) -> Vec<(String, StoredGame)> {
    let mut games = Vec::new();
    for name in files.names().into_iter().filter(|name| is_game_file_name(name)) {
        match files.load::<StoredGame>(&name, GAME_FILE_VERSION) {
            Some(game) if game.verified().is_some() => games.push((name, game)),
            Some(_) => set_aside(&name, files),
            None => {}
        }
    }
    games
}

/// Sets aside a file that parses, but has a game that cannot be rebuilt.
fn set_aside(name: &str, files: &mut ProgressFiles) {
    let contents = files.read(name).unwrap_or_default();
    files.reject(name, &contents, DecodeError::Damaged);
}
