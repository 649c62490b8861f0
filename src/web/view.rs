//! A game as the page draws it. No card of a stock is in it.

use serde::Serialize;

use super::words;
use crate::accordion::{self, Label};
use crate::dinosaurs::{self, Placement, Point};
use crate::lang::Status;
use crate::picture::islands;
use crate::scene::Scene;

#[derive(Serialize)]
pub(super) struct PointView {
    x: u8,
    y: u8,
}

impl From<Point> for PointView {
    fn from(point: Point) -> PointView {
        PointView { x: point.x(), y: point.y() }
    }
}

/// A placement, in parts.
#[derive(Serialize)]
pub(super) struct PlacementView {
    tile: char,
    x: u8,
    y: u8,
    way: char,
}

impl From<Placement> for PlacementView {
    fn from(placement: Placement) -> PlacementView {
        let (x, y) = placement.position();
        PlacementView { tile: placement.tile().letter(), x, y, way: placement.orientation().letter() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GameView {
    title: String,
    /// What to do now, or how it has ended.
    task: String,
    is_over: bool,
    is_won: bool,
    #[serde(flatten)]
    pieces: Pieces,
}

#[derive(Serialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Pieces {
    Accordion {
        piles: Vec<Pile>,
        stock: usize,
        goal: String,
        /// The card that must end on top, if it is out.
        needed: Option<String>,
        /// How many cards were dealt.
        size: usize,
        /// The pile that the last move landed on.
        landed: Option<usize>,
    },
    Dinosaurs {
        /// The objective's place in its book.
        number: Option<u32>,
        level: Option<&'static str>,
        /// The connections that are asked for. A free board has none.
        goal: Vec<String>,
        floor_art: String,
        goal_art: Option<String>,
        tiles: Vec<Tile>,
    },
}

#[derive(Serialize)]
struct Pile {
    label: String,
    card: String,
    cards: usize,
    moves: Vec<Move>,
}

#[derive(Serialize)]
struct Move {
    onto: usize,
    statement: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tile {
    #[serde(flatten)]
    laid: PlacementView,
    is_fixed: bool,
    art: String,
}

impl GameView {
    pub(super) fn titled(self, title: String) -> GameView {
        GameView { title, ..self }
    }
}

impl From<&Scene> for GameView {
    fn from(scene: &Scene) -> GameView {
        let (pieces, is_puzzle) = match scene {
            Scene::Accordion(game) => (table(game), true),
            Scene::Dinosaurs(game) => (board(game), game.objective.is_some()),
        };
        GameView {
            title: scene.title(),
            task: words::task(scene),
            is_over: scene.status() != Status::Playing,
            is_won: scene.status() == Status::Solved && is_puzzle && scene.has_moves(),
            pieces,
        }
    }
}

fn table(game: &accordion::Game) -> Pieces {
    let table = &game.table;
    let pile = |(label, card): (Label, &accordion::Card)| Pile {
        label: label.to_string(),
        card: card.to_string(),
        cards: table.pile(label).count(),
        moves: (table.moves().filter(|mv| mv.from == label))
            .filter_map(|mv| Some(Move { onto: mv.target()?.index(), statement: format!("move {mv}") }))
            .collect(),
    };
    Pieces::Accordion {
        piles: table.labels().zip(table.tops()).map(pile).collect(),
        stock: table.stock(),
        goal: words::goal(table),
        needed: table.needed().filter(|&card| table.label_of(card).is_some()).map(|card| card.to_string()),
        size: game.size().get(),
        landed: game.last_move().and_then(|last| last.pile).map(Label::index),
    }
}

fn board(game: &dinosaurs::Game) -> Pieces {
    let (board, goal) = (&game.board, game.board.goal().unwrap_or_default());
    let tile = |placement: Placement| Tile {
        laid: placement.into(),
        is_fixed: board.is_fixed(placement.tile()),
        art: islands::tile(placement, Some(board)),
    };
    Pieces::Dinosaurs {
        number: game.in_book.map(|(number, _)| number),
        level: game.in_book.map(|(_, level)| level.name()),
        goal: goal.connections().map(|connection| connection.to_string()).collect(),
        floor_art: islands::floor(goal),
        goal_art: board.goal().map(islands::goal),
        tiles: board.tiles().map(tile).collect(),
    }
}
