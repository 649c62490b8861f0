//! Where a player has got to: the games in progress, the rules, the book and the level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AsText;
use super::files::{DecodeError, ProgressFiles};
use crate::accordion::Rules;
use crate::dinosaurs::Level;
use crate::interpreter::{BookFile, GameId, Identity, SavedGame};
use crate::lang::{GameName, Status};
use crate::scene::Scene;

const FILE: &str = "player.json";
/// Version 1 had a file for each game, and nothing else.
const VERSION: u32 = 2;
const MAX_GAMES: usize = 50;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct PlayerFile {
    /// The one that was played last comes first.
    games: Vec<StoredGame>,
    /// The games that were last on the table. The current one comes last.
    on_table: Vec<OnTable>,
    pub(crate) rules: AsText<Rules>,
    pub(crate) book: Option<BookFile>,
    pub(crate) level: Option<Level>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct OnTable {
    game: GameName,
    id: u64,
}

#[derive(Deserialize, Serialize)]
struct StoredGame {
    id: u64,
    helped: bool,
    in_book: Option<(u32, Level)>,
    /// They build it with no need of a book.
    statements: Vec<String>,
    #[serde(default)]
    book: Option<BookFile>,
    #[serde(default)]
    winnable: bool,
    #[serde(default)]
    worth: GameStage,
}

/// What would be lost with a game that is off the table.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum GameStage {
    /// It is over, or is a board that is still as the book has it.
    Nothing,
    Start,
    #[default]
    Moves,
}

impl GameStage {
    fn of(scene: &Scene) -> GameStage {
        let is_untouched = !scene.has_moves();
        match scene {
            Scene::Accordion(_) if scene.status() != Status::Playing => GameStage::Nothing,
            Scene::Dinosaurs(game) if game.objective.is_some() && game.board.is_solved() => {
                GameStage::Nothing
            }
            Scene::Dinosaurs(game)
                if is_untouched && (game.in_book.is_some() || game.objective.is_none()) =>
            {
                GameStage::Nothing
            }
            _ if is_untouched => GameStage::Start,
            _ => GameStage::Moves,
        }
    }
}

impl StoredGame {
    fn scene(&self) -> Option<Scene> {
        let mut scene = Scene::laid_out_by(&self.statements.join("\n"))?;
        if let Scene::Dinosaurs(game) = &mut scene {
            game.in_book = self.in_book;
        }
        Some(scene)
    }
}

impl PlayerFile {
    /// With the games of version 1, and the names of their files.
    pub(super) fn read(files: &mut ProgressFiles) -> (PlayerFile, Vec<String>) {
        let mut player: PlayerFile = files.load(FILE, VERSION).unwrap_or_default();
        let mut older = files.folder.as_ref().map(|folder| folder.names()).unwrap_or_default();
        older.retain(|name| {
            GameName::ALL.iter().any(|game| name.starts_with(game.name())) && name.ends_with(".json")
        });
        older.retain(|name| match files.load::<StoredGame>(name, 1).map(|game| (game.scene(), game)) {
            Some((Some(scene), game)) => {
                if player.place_of(game.id).is_none() {
                    player.put_on_table(game.id, &scene);
                    player.games.insert(0, game);
                }
                true
            }
            Some((None, _)) => {
                files.spare(name, DecodeError::Damaged);
                false
            }
            None => false,
        });
        (player, older)
    }

    pub(super) fn change(
        files: &mut ProgressFiles,
        change: impl FnOnce(&mut PlayerFile, &mut ProgressFiles),
    ) {
        let _lock = files.lock();
        let (mut player, older) = PlayerFile::read(files);
        change(&mut player, files);
        if files.store(FILE, &player, VERSION)
            && let Some(folder) = &mut files.folder
        {
            // One that stays is known by its id the next time.
            older.iter().for_each(|name| drop(folder.remove(name)));
        }
    }

    fn place_of(&self, id: u64) -> Option<usize> {
        self.games.iter().position(|game| game.id == id)
    }

    /// Returns the game's place among those that were last on the table. The current game's is the greater.
    pub(super) fn place_on_table(&self, id: u64) -> Option<usize> {
        self.on_table.iter().position(|other| other.id == id)
    }

    /// Makes it the current game.
    fn put_on_table(&mut self, id: u64, scene: &Scene) {
        self.on_table.retain(|other| other.game != scene.game());
        self.on_table.push(OnTable { game: scene.game(), id });
        if let Scene::Dinosaurs(game) = scene {
            self.level = game.in_book.map(|(_, level)| level).or(self.level);
        }
    }

    /// Keeps a game as it now is, and says whether it has been helped, here or at another prompt.
    pub(super) fn keep(&mut self, id: u64, scene: &Scene, identity: &Identity) -> bool {
        let before = self.place_of(id).map(|place| (place, self.games.remove(place)));
        let game = StoredGame {
            id,
            helped: identity.is_helped || before.as_ref().is_some_and(|(_, before)| before.helped),
            in_book: if let Scene::Dinosaurs(game) = scene { game.in_book } else { None },
            statements: scene.statements(),
            book: identity.book.as_deref().cloned(),
            winnable: identity.is_winnable,
            worth: GameStage::of(scene),
        };
        let helped = game.helped;
        self.put_on_table(id, scene);
        let on_table = self.on_table.clone();
        let is_left = |game: &StoredGame| on_table.iter().all(|other| other.id != game.id);
        // One that is only looked at keeps its place, so that `resume` goes on to the one before.
        let place = before
            .as_ref()
            .filter(|(_, before)| before.statements == game.statements)
            .map_or(0, |&(place, _)| place);
        self.games.insert(place, game);
        self.games.retain(|game| game.worth != GameStage::Nothing || !is_left(game));
        if before.is_none() && self.games.len() > MAX_GAMES {
            let oldest = |worth| self.games.iter().rposition(|game| game.worth == worth && is_left(game));
            oldest(GameStage::Start)
                .or_else(|| oldest(GameStage::Moves))
                .map(|place| self.games.remove(place));
        }
        helped
    }

    /// Takes in the games of another that it does not have.
    pub(super) fn adopt(&mut self, other: PlayerFile) {
        for game in other.games.into_iter().filter(|game| game.worth != GameStage::Nothing) {
            if self.place_of(game.id).is_none() {
                self.games.push(game);
            }
        }
    }

    pub(super) fn games(&self) -> Vec<SavedGame> {
        let left = |game: &StoredGame| {
            let identity = Identity {
                id: GameId::Resumed(game.id),
                is_helped: game.helped,
                is_players: false,
                is_winnable: game.winnable,
                book: game.book.clone().map(Arc::new),
            };
            Some(SavedGame { scene: game.scene()?, identity })
        };
        self.games.iter().filter_map(left).collect()
    }
}
