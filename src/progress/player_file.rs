//! Stores where a player has got to, in `player.json`: the games in progress, the rules, the book and
//! the level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AsText;
use super::files::{DecodeError, ProgressFiles};
use crate::accordion::Rules;
use crate::dinosaurs::Level;
use crate::interpreter::{BookFile, GameId, Identity, SavedGame};
use crate::lang::{GameName, Status};
use crate::scene::Scene;

const FILE_NAME: &str = "player.json";
const VERSION: u32 = 2;
/// The format that has one file for each game, and no `player.json`. Such files are still read.
const LEGACY_VERSION: u32 = 1;
/// The number of stored games past which a new game displaces an old one.
const MAX_GAMES: usize = 50;

/// The contents of `player.json`. Its field names are the file's keys.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct PlayerFile {
    /// The stored games, with the most recently played one first.
    games: Vec<StoredGame>,
    /// The games that were last on the table: at most one of each kind, with the current one last.
    on_table: Vec<GameOnTable>,
    /// The Accordion rules for the next deal.
    pub(crate) rules: AsText<Rules>,
    /// The book in use, or `None` for the built-in one.
    pub(crate) book: Option<BookFile>,
    /// The level of the last puzzle that was played from a book.
    pub(crate) level: Option<Level>,
}

/// A reference to the stored game of one kind that is on the table.
#[derive(Clone, Copy, Deserialize, Serialize)]
struct GameOnTable {
    game: GameName,
    id: u64,
}

/// One game as it is stored. Its field names are the file's keys.
#[derive(Deserialize, Serialize)]
struct StoredGame {
    id: u64,
    /// Whether the player has had help in this game.
    helped: bool,
    /// The number and level of a Dinosaurs objective in its book.
    in_book: Option<(u32, Level)>,
    /// The statements that rebuild the game, with no need of a book.
    statements: Vec<String>,
    /// The book that the objective is from, unless that is the built-in one.
    #[serde(default)]
    book: Option<BookFile>,
    /// Whether the deal was chosen as one that can be won.
    #[serde(default)]
    winnable: bool,
    #[serde(default, rename = "worth")]
    stage: GameStage,
}

/// How much the player would lose if a game were forgotten. This decides which games are dropped once
/// they are off the table.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
enum GameStage {
    /// Nothing would be lost: the game is over, or is an untouched board that is empty or in a book.
    #[serde(rename = "nothing")]
    Disposable,
    /// Only the starting position would be lost, as no move has been made.
    #[serde(rename = "start")]
    Unplayed,
    /// The player's moves would be lost.
    #[default]
    #[serde(rename = "moves")]
    InProgress,
}

impl GameStage {
    fn from_scene(scene: &Scene) -> GameStage {
        let is_untouched = !scene.has_played_moves();
        let is_disposable = match scene {
            Scene::Accordion(_) => scene.status() != Status::Playing,
            Scene::Dinosaurs(game) => {
                let is_solved = game.objective.is_some() && game.board.is_solved();
                let is_easy_to_set_up = game.in_book.is_some() || game.objective.is_none();
                is_solved || (is_untouched && is_easy_to_set_up)
            }
        };

        if is_disposable {
            GameStage::Disposable
        } else if is_untouched {
            GameStage::Unplayed
        } else {
            GameStage::InProgress
        }
    }
}

impl StoredGame {
    /// Rebuilds the game by running its statements, or returns `None` if they are damaged.
    fn scene(&self) -> Option<Scene> {
        let mut scene = Scene::from_statements(&self.statements.join("\n"))?;
        if let Scene::Dinosaurs(game) = &mut scene {
            game.in_book = self.in_book;
        }
        Some(scene)
    }

    /// Rebuilds the game with its identity, or returns `None` if its statements are damaged.
    fn to_saved_game(&self) -> Option<SavedGame> {
        let identity = Identity {
            id: GameId::Resumed(self.id),
            is_helped: self.helped,
            is_players: false,
            is_winnable: self.winnable,
            book: self.book.clone().map(Arc::new),
        };
        Some(SavedGame { scene: self.scene()?, identity })
    }

    fn is_among(&self, on_table: &[GameOnTable]) -> bool {
        on_table.iter().any(|other| other.id == self.id)
    }
}

/// Returns whether `name` is that of a legacy file, which holds a single game.
fn is_legacy_file_name(name: &str) -> bool {
    GameName::ALL.iter().any(|game| name.starts_with(game.name())) && name.ends_with(".json")
}

impl PlayerFile {
    /// Reads `player.json`, and adds the games of any legacy files.
    pub(super) fn load(files: &mut ProgressFiles) -> PlayerFile {
        let mut player: PlayerFile = files.load(FILE_NAME, VERSION).unwrap_or_default();
        player.merge_legacy_files(files);
        player
    }

    /// Reads the file, applies `change` and writes it back, all under the folder's lock. Legacy files
    /// are deleted once their games are safely in `player.json`.
    pub(super) fn update(
        files: &mut ProgressFiles,
        change: impl FnOnce(&mut PlayerFile, &mut ProgressFiles),
    ) {
        let _lock = files.lock();
        let mut player: PlayerFile = files.load(FILE_NAME, VERSION).unwrap_or_default();
        let legacy_names = player.merge_legacy_files(files);

        change(&mut player, files);

        let is_stored = files.store(FILE_NAME, &player, VERSION);
        if is_stored && let Some(folder) = &mut files.folder {
            for name in &legacy_names {
                // A file that stays does no harm, as its game is recognised by its id the next time.
                let _ = folder.remove(name);
            }
        }
    }

    /// Adds the game of each legacy file, unless it is here already. Returns the names of the files
    /// that could be read.
    fn merge_legacy_files(&mut self, files: &mut ProgressFiles) -> Vec<String> {
        let names = files.folder.as_ref().map(|folder| folder.names()).unwrap_or_default();
        let mut merged = Vec::new();
        for name in names.into_iter().filter(|name| is_legacy_file_name(name)) {
            let Some(game) = files.load::<StoredGame>(&name, LEGACY_VERSION) else { continue };
            let Some(scene) = game.scene() else {
                files.protect(&name, DecodeError::Damaged);
                continue;
            };

            if self.index_of(game.id).is_none() {
                self.put_on_table(game.id, &scene);
                self.games.insert(0, game);
            }
            merged.push(name);
        }
        merged
    }

    fn index_of(&self, id: u64) -> Option<usize> {
        self.games.iter().position(|game| game.id == id)
    }

    /// Returns the game's index among those that were last on the table. The current game's is the greater.
    pub(super) fn index_on_table(&self, id: u64) -> Option<usize> {
        self.on_table.iter().position(|other| other.id == id)
    }

    /// Makes a game the current one, in place of any other of its kind. A puzzle from a book also sets
    /// the player's level.
    fn put_on_table(&mut self, id: u64, scene: &Scene) {
        self.on_table.retain(|other| other.game != scene.game());
        self.on_table.push(GameOnTable { game: scene.game(), id });

        if let Scene::Dinosaurs(game) = scene
            && let Some((_, level)) = game.in_book
        {
            self.level = Some(level);
        }
    }

    /// Stores a game as it now stands, and makes it the current one. Returns whether the player has had
    /// help in it, in this process or in another.
    pub(super) fn save_game(&mut self, id: u64, scene: &Scene, identity: &Identity) -> bool {
        let old_index = self.index_of(id);
        let old = old_index.map(|index| self.games.remove(index));

        let is_helped = identity.is_helped || old.as_ref().is_some_and(|old| old.helped);
        let game = StoredGame {
            id,
            helped: is_helped,
            in_book: if let Scene::Dinosaurs(game) = scene { game.in_book } else { None },
            statements: scene.statements(),
            book: identity.book.as_deref().cloned(),
            winnable: identity.is_winnable,
            stage: GameStage::from_scene(scene),
        };

        // A game that is only looked at keeps its index, so that `resume` goes on to the one before it.
        let is_unchanged = old.is_some_and(|old| old.statements == game.statements);
        let index = old_index.filter(|_| is_unchanged).unwrap_or(0);
        self.games.insert(index, game);
        self.put_on_table(id, scene);

        self.games.retain(|game| game.stage != GameStage::Disposable || game.is_among(&self.on_table));
        if old_index.is_none() && self.games.len() > MAX_GAMES {
            self.evict_one_game();
        }
        is_helped
    }

    /// Forgets the oldest unplayed game that is off the table, or failing that the oldest in progress.
    fn evict_one_game(&mut self) {
        let oldest =
            |stage| self.games.iter().rposition(|game| game.stage == stage && !game.is_among(&self.on_table));
        if let Some(index) = oldest(GameStage::Unplayed).or_else(|| oldest(GameStage::InProgress)) {
            self.games.remove(index);
        }
    }

    /// Adds, as the oldest, the games of `other` that are worth keeping and are not here already.
    pub(super) fn merge_games(&mut self, other: PlayerFile) {
        for game in other.games {
            if game.stage != GameStage::Disposable && self.index_of(game.id).is_none() {
                self.games.push(game);
            }
        }
    }

    /// Rebuilds the stored games, with the most recently played one first. Damaged ones are left out.
    pub(super) fn games(&self) -> Vec<SavedGame> {
        self.games.iter().filter_map(StoredGame::to_saved_game).collect()
    }
}
