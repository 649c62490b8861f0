//! One game at one moment, and the words that describe it.

use super::{Look, Picture, svg, terminal};
use crate::accordion::{self, Deal, DealSize};
use crate::dinosaurs::{self, Cell, IllegalPlacement, Placement, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scene {
    Accordion(accordion::Game),
    Dinosaurs(dinosaurs::Game, Option<Fault>),
}

/// The part of the board that a refused placement went wrong at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Cell(Cell),
    Point(Point),
    Tile(Placement),
}

impl Fault {
    pub(crate) fn new(placement: Placement, why: IllegalPlacement) -> Fault {
        match why {
            IllegalPlacement::TileInUse(lying) => Fault::Tile(lying),
            IllegalPlacement::OffBoard => Fault::Tile(placement),
            IllegalPlacement::Overlap(cell, _) => Fault::Cell(cell),
            IllegalPlacement::LandOnWater(point) | IllegalPlacement::Dangerous(point) => Fault::Point(point),
            IllegalPlacement::ExtraConnection(connection)
            | IllegalPlacement::MissingConnection(connection) => Fault::Cell(connection.cell()),
        }
    }
}

impl Scene {
    pub(crate) fn free_board() -> Scene {
        Scene::Dinosaurs(dinosaurs::Game::new(None), None)
    }

    pub(crate) fn draw(&self, look: Look) -> Picture {
        match self {
            Scene::Accordion(game) => terminal::table(game, &self.caption(), look),
            Scene::Dinosaurs(game, fault) => terminal::board(&game.board, *fault, &self.caption(), look),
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
        let (name, progress, verdict) = match self {
            Scene::Accordion(accordion::Game { table, .. }) => {
                let verdict = match table.moves().next() {
                    _ if table.is_won() => {
                        Some(Verdict::Won("You won! One pile is left: score 1.".to_owned()))
                    }
                    None => {
                        Some(Verdict::Stuck(format!("Game over: no move is left. Score {}.", table.score())))
                    }
                    Some(_) => None,
                };
                ("Accordion", plural(table.score(), "pile"), verdict)
            }
            Scene::Dinosaurs(dinosaurs::Game { board, .. }, _) => {
                let verdict = match board.moves().next() {
                    _ if board.is_solved() => {
                        Some(Verdict::Won("You solved it! Every dinosaur is safe.".to_owned()))
                    }
                    None => Some(Verdict::Stuck("Stuck: none of the tiles that are left fits.".to_owned())),
                    Some(_) => None,
                };
                ("Dinosaurs", format!("{} of 6 tiles", board.tiles().count()), verdict)
            }
        };
        Caption { heading: format!("{name}, {}: {progress}", self.title()), verdict }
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

pub(super) struct Caption {
    pub(super) heading: String,
    /// There is one when the game is over.
    pub(super) verdict: Option<Verdict>,
}

pub(super) enum Verdict {
    Won(String),
    Stuck(String),
}

/// Such as `1 pile` and `2 piles`.
pub(crate) fn plural<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
