//! One game as it is stored, and the key by which the games and the help of one puzzle or deal are found.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::dinosaurs::Level;
use crate::interpreter::{BookFile, GameId, Identity, SavedGame};
use crate::lang::{GameName, Status};
use crate::scene::Scene;

/// What is being played, apart from any moves: a puzzle, or a deal's cards under its rules. Each field is
/// a hash, which is the same in every release and on every device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(super) struct PuzzleKey {
    /// The hash of the puzzle without its starting tiles. For a deal, it is the same as `exact`.
    pub(super) shape: u64,
    /// The hash of the whole puzzle or deal.
    pub(super) exact: u64,
}

impl PuzzleKey {
    pub(super) fn of(scene: &Scene) -> PuzzleKey {
        match scene {
            Scene::Accordion(game) => {
                let exact = fnv1a(&format!("{}: {}", game.rules().brief(), game.start));
                PuzzleKey { shape: exact, exact }
            }
            Scene::Dinosaurs(game) => {
                // An objective is written as its connections, and then a space and any starting tiles.
                let text = game.objective.map(|objective| objective.to_string()).unwrap_or_default();
                PuzzleKey { shape: fnv1a(text.split(' ').next().unwrap_or_default()), exact: fnv1a(&text) }
            }
        }
    }
}

/// Returns the 64-bit FNV-1a hash of `text`.
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// How far a game has got.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum GameStage {
    /// No move has been made, or all have been taken back.
    #[default]
    Untouched,
    InProgress,
    /// A deal has no move left. A puzzle that is at a dead end is still in progress.
    Lost,
    Won,
}

impl GameStage {
    fn of(scene: &Scene) -> GameStage {
        match (scene, scene.status()) {
            _ if !scene.has_played_moves() => GameStage::Untouched,
            (Scene::Dinosaurs(game), _) if game.objective.is_none() => GameStage::InProgress,
            (_, Status::Solved) => GameStage::Won,
            (Scene::Accordion(_), Status::Stuck) => GameStage::Lost,
            _ => GameStage::InProgress,
        }
    }
}

/// One game as it is stored. Its field names are the keys in the files. The fields that have defaults are
/// missing from earlier formats.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct StoredGame {
    pub(super) id: u64,
    /// Whether the player has had help in this game.
    pub(super) helped: bool,
    /// The number and level of a Dinosaurs objective in its book.
    in_book: Option<(u32, Level)>,
    /// The statements that rebuild the game, with no need of a book.
    pub(super) statements: Vec<String>,
    /// The book that the objective is from, unless that is the built-in one.
    #[serde(default)]
    book: Option<BookFile>,
    /// Whether the deal was chosen as one that can be won.
    #[serde(default)]
    winnable: bool,
    /// The time of the last move. A game from an earlier format has its place among that format's games.
    #[serde(default)]
    pub(super) time: u64,
    #[serde(default)]
    pub(super) key: PuzzleKey,
    #[serde(default)]
    pub(super) stage: GameStage,
}

impl StoredGame {
    /// Returns a game as it stands in `scene`, with no time yet.
    pub(super) fn new(id: u64, scene: &Scene, identity: &Identity) -> StoredGame {
        StoredGame {
            id,
            helped: identity.is_helped,
            in_book: if let Scene::Dinosaurs(game) = scene { game.in_book } else { None },
            statements: scene.statements(),
            book: identity.book.as_deref().cloned(),
            winnable: identity.is_winnable,
            time: 0,
            key: PuzzleKey::of(scene),
            stage: GameStage::of(scene),
        }
    }

    /// Returns this game with its key and its stage worked out from its statements, or `None` if those are
    /// damaged. A game that comes from an export or an earlier format must pass through this.
    pub(super) fn verified(&self) -> Option<StoredGame> {
        let SavedGame { scene, identity } = self.to_saved_game()?;
        Some(StoredGame { time: self.time, ..StoredGame::new(self.id, &scene, &identity) })
    }

    /// Rebuilds the game by running its statements, or returns `None` if they are damaged.
    pub(super) fn to_saved_game(&self) -> Option<SavedGame> {
        let mut scene = Scene::from_statements(&self.statements.join("\n"))?;
        if let Scene::Dinosaurs(game) = &mut scene {
            game.in_book = self.in_book;
        }
        let identity = Identity {
            id: GameId::Resumed(self.id),
            is_helped: self.helped,
            is_players: false,
            is_winnable: self.winnable,
            book: self.book.clone().map(Arc::new),
        };
        Some(SavedGame { scene, identity })
    }

    /// Returns this game, with its own place in a book, at the position of `saved`.
    pub(super) fn with_moves_of(self, saved: StoredGame) -> StoredGame {
        let helped = self.helped || saved.helped;
        StoredGame { helped, in_book: self.in_book, book: self.book, winnable: self.winnable, ..saved }
    }

    /// Returns which of the two games this is, without rebuilding it.
    pub(super) fn game(&self) -> GameName {
        let is_puzzle = self.statements.first().is_some_and(|first| first.starts_with("objective"));
        if is_puzzle { GameName::Dinosaurs } else { GameName::Accordion }
    }

    /// Returns a key that is greater for the further of two positions of one game: a win first, then more
    /// moves, then a later move. Different positions never tie.
    pub(super) fn distance(&self) -> impl Ord {
        (self.stage == GameStage::Won, self.statements.len(), self.time, &self.statements)
    }
}
