//! One game at one moment, and the words that describe it.

use super::caption::{Caption, Ending};
use super::{Look, Picture, Spot, svg, terminal};
use crate::accordion::{self, Deal, DealSize};
use crate::dinosaurs;
use crate::text::plural;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scene {
    Accordion(accordion::Game),
    Dinosaurs(dinosaurs::Game, Option<Spot>),
}

impl Scene {
    pub(crate) fn free_board() -> Scene {
        Scene::Dinosaurs(dinosaurs::Game::new(None), None)
    }

    pub(crate) fn draw(&self, look: Look) -> Picture {
        match self {
            Scene::Accordion(game) => terminal::table(game, &self.caption(), look),
            Scene::Dinosaurs(game, spot) => terminal::board(&game.board, *spot, &self.caption(), look),
        }
    }

    pub(crate) fn svg(&self) -> String {
        match self {
            Scene::Accordion(game) => svg::table(game, &self.caption()),
            Scene::Dinosaurs(game, _) => svg::board(&game.board, &self.caption()),
        }
    }

    /// Such as `deal 7` or `objective 12`.
    pub(crate) fn title(&self) -> String {
        match self {
            Scene::Accordion(game) => match game.deal {
                Deal::Numbered(number, DealSize::FULL) => format!("deal {number}"),
                Deal::Numbered(number, size) => format!("deal {number} ({})", plural(size.get(), "card")),
                Deal::Example => "the teaching deal".to_owned(),
                Deal::Cards => "your deal".to_owned(),
            },
            Scene::Dinosaurs(game, _) => match (game.in_book, game.objective) {
                (Some((number, level)), _) => format!("objective {number} ({level})"),
                (None, Some(_)) => "your objective".to_owned(),
                (None, None) => "free board".to_owned(),
            },
        }
    }

    fn caption(&self) -> Caption {
        let (name, progress, ending) = match self {
            Scene::Accordion(accordion::Game { table, .. }) => {
                let ending = match table.moves().next() {
                    _ if table.is_won() => {
                        Some(Ending::Won("You won! One pile is left: score 1.".to_owned()))
                    }
                    None => {
                        Some(Ending::Stuck(format!("Game over: no move is left. Score {}.", table.score())))
                    }
                    Some(_) => None,
                };
                ("Accordion", plural(table.score(), "pile"), ending)
            }
            Scene::Dinosaurs(dinosaurs::Game { board, .. }, _) => {
                let ending = match board.moves().next() {
                    _ if board.is_solved() => {
                        Some(Ending::Won("You solved it! Every dinosaur is safe.".to_owned()))
                    }
                    None => Some(Ending::Stuck("Stuck: none of the tiles that are left fits.".to_owned())),
                    Some(_) => None,
                };
                ("Dinosaurs", format!("{} of 6 tiles", board.tiles().count()), ending)
            }
        };
        Caption { heading: format!("{name}, {}: {progress}", self.title()), ending }
    }

    /// The scenes that lead from `earlier` to this one, one move or placement at a time, each with
    /// its move. There are none if that is not how it went.
    pub(crate) fn steps_since(&self, earlier: &Scene) -> Vec<(String, Scene)> {
        match (self, earlier) {
            (Scene::Accordion(game), Scene::Accordion(earlier)) => {
                let moves = game.moves_since(earlier).unwrap_or_default();
                let step =
                    |last: usize| (moves[last].to_string(), Scene::Accordion(earlier.after(&moves[..=last])));
                (0..moves.len()).map(step).collect()
            }
            (Scene::Dinosaurs(game, _), Scene::Dinosaurs(earlier, _))
                if game.objective == earlier.objective =>
            {
                let played = game.played();
                let new = played.strip_prefix(earlier.played().as_slice()).unwrap_or_default();
                let step = |last: usize| {
                    (new[last].to_string(), Scene::Dinosaurs(earlier.after(&new[..=last]), None))
                };
                (0..new.len()).map(step).collect()
            }
            _ => Vec::new(),
        }
    }
}
