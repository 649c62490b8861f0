//! One game at one moment, and the words that describe it.

use super::caption::Caption;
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
            Scene::Accordion(game) => terminal::table(game, &self.title(), look),
            Scene::Dinosaurs(game, spot) => {
                terminal::board(&game.board, *spot, &Caption::of_board(&self.title(), &game.board), look)
            }
        }
    }

    pub(crate) fn svg(&self) -> String {
        match self {
            Scene::Accordion(game) => svg::table(game, &self.title()),
            Scene::Dinosaurs(game, _) => {
                svg::board(&game.board, &Caption::of_board(&self.title(), &game.board))
            }
        }
    }

    /// Such as `deal 7` or `objective 12`.
    pub(crate) fn title(&self) -> String {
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
            Scene::Dinosaurs(game, _) => match (game.in_book, game.objective) {
                (Some((number, level)), _) => format!("objective {number} ({level})"),
                (None, Some(_)) => "your objective".to_owned(),
                (None, None) => "free board".to_owned(),
            },
        }
    }

    /// The scenes that lead from `earlier` to this one, one move or placement at a time, each with
    /// its move. There are none if that is not how it went.
    pub(crate) fn steps_since(&self, earlier: &Scene) -> Vec<(String, Scene)> {
        match (self, earlier) {
            (Scene::Accordion(game), Scene::Accordion(earlier)) => {
                let moves = game.steps_since(earlier).unwrap_or_default();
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
