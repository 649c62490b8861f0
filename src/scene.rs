//! A game of either kind at one moment, for code that treats Accordion and Dinosaurs alike.

use crate::accordion::{self, Deal, DealSize, Rules, Step};
use crate::dinosaurs;
use crate::lang::{GameName, Status};
use crate::text::plural;

/// A game of Accordion or of Dinosaurs at one moment, with the moves that led there.
///
/// [`Scene::draw`] and [`Scene::svg`] make pictures of it.
///
/// ```
/// use puz::accordion::{DealSize, Game, Rules};
/// use puz::{GameName, Scene};
///
/// let scene = Scene::Accordion(Game::numbered(7, DealSize::FULL, Rules::CLASSIC));
/// assert_eq!(scene.game(), GameName::Accordion);
/// assert_eq!(scene.title(), "deal 7");
/// assert_eq!(scene.progress(), "52");
/// assert!(scene.svg().starts_with("<svg"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would cost it `Copy`")]
pub enum Scene {
    /// A game of Accordion solitaire.
    Accordion(accordion::Game),
    /// A game of Dinosaurs: Mystic Islands.
    Dinosaurs(dinosaurs::Game),
}

impl Scene {
    /// Returns an empty Dinosaurs board with no objective.
    pub(crate) fn free_board() -> Scene {
        Scene::Dinosaurs(dinosaurs::Game::new(None))
    }

    /// Returns which of the two games this is.
    pub fn game(&self) -> GameName {
        match self {
            Scene::Accordion(_) => GameName::Accordion,
            Scene::Dinosaurs(..) => GameName::Dinosaurs,
        }
    }

    /// Returns the statements that rebuild this scene move by move, and need no book. A `rules` statement
    /// comes first if the rules are not the classic ones.
    pub fn statements(&self) -> Vec<String> {
        let rules = match self {
            Scene::Accordion(game) if game.rules() != Rules::CLASSIC => {
                Some(format!("rules {}", game.rules().brief()))
            }
            _ => None,
        };
        rules.into_iter().chain(self.step_statements()).collect()
    }

    /// Returns the statements that rebuild this scene once its rules are in force: one that starts the game,
    /// and one for each step of its history.
    pub(crate) fn step_statements(&self) -> Vec<String> {
        match self {
            Scene::Accordion(game) => [game.deal_statement()]
                .into_iter()
                .chain(game.line.iter().flat_map(|&step| Step::statements(&[step])))
                .collect(),
            Scene::Dinosaurs(game) => [game.objective_statement()]
                .into_iter()
                .chain(game.played().iter().map(|placement| format!("place {placement}")))
                .collect(),
        }
    }

    /// Returns a short name for the game, such as `deal 7` or `objective 12 (starter)`.
    pub fn title(&self) -> String {
        match self {
            Scene::Accordion(game) => {
                let size = if game.size() == DealSize::FULL {
                    String::new()
                } else {
                    format!(" ({})", plural(game.size().get(), "card"))
                };
                match game.deal {
                    Deal::Numbered(number) => format!("deal {number}{size}"),
                    Deal::Pysol(number) => format!("PySolFC game {number}{size}"),
                    Deal::Example => "the teaching deal".to_owned(),
                    Deal::Cards => "your deal".to_owned(),
                }
            }
            Scene::Dinosaurs(game) => match (game.in_book, game.objective) {
                (Some((number, level)), _) => format!("objective {number} ({level})"),
                (None, Some(_)) => "your objective".to_owned(),
                (None, None) => "free board".to_owned(),
            },
        }
    }

    /// Returns the scenes that lead from `earlier` to this one, one move or placement at a time, each with
    /// the text of its move. The list is empty if this scene does not continue `earlier`.
    pub(crate) fn steps_since(&self, earlier: &Scene) -> Vec<(String, Scene)> {
        match (self, earlier) {
            (Scene::Accordion(game), Scene::Accordion(earlier)) => {
                let moves = game.steps_since(earlier).unwrap_or_default();
                let step =
                    |last: usize| (moves[last].to_string(), Scene::Accordion(earlier.after(&moves[..=last])));
                (0..moves.len()).map(step).collect()
            }
            (Scene::Dinosaurs(game), Scene::Dinosaurs(earlier)) if game.objective == earlier.objective => {
                let played = game.played();
                let new = played.strip_prefix(earlier.played().as_slice()).unwrap_or_default();
                let step =
                    |last: usize| (new[last].to_string(), Scene::Dinosaurs(earlier.after(&new[..=last])));
                (0..new.len()).map(step).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Returns how far the game has come: the score of Accordion, or the tiles down in Dinosaurs, as in
    /// `3/6`.
    pub fn progress(&self) -> String {
        match self {
            Scene::Accordion(game) => game.table.score().to_string(),
            Scene::Dinosaurs(game) => format!("{}/6", game.board.tiles().count()),
        }
    }

    /// Returns the legal moves or placements, each of which is a statement even without `move` or `place`.
    pub fn moves(&self) -> Vec<String> {
        match self {
            Scene::Accordion(game) => game.table.moves().map(|mv| mv.to_string()).collect(),
            Scene::Dinosaurs(game) => game.board.moves().map(|placement| placement.to_string()).collect(),
        }
    }

    /// Returns whether the player has made a move that has not been taken back.
    pub(crate) fn has_played_moves(&self) -> bool {
        match self {
            Scene::Accordion(game) => !game.line.is_empty(),
            Scene::Dinosaurs(game) => !game.played().is_empty(),
        }
    }

    /// Returns whether the game is solved, stuck or still being played.
    pub fn status(&self) -> Status {
        match self {
            Scene::Accordion(game) => Status::from_table(&game.table),
            Scene::Dinosaurs(game) => Status::from_board(&game.board),
        }
    }

    /// Returns the same game before its first move.
    pub fn restarted(&self) -> Scene {
        match self {
            Scene::Accordion(game) => Scene::Accordion(game.rewound(0)),
            Scene::Dinosaurs(game) => Scene::Dinosaurs(game.restarted()),
        }
    }
}
