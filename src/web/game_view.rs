//! Describes a game for the page to draw. Every drawing is SVG.
//!
//! The cards of an Accordion stock are only counted, so that the page cannot give them away.

use serde::Serialize;

use super::plain_english::{describe_goal, describe_task};
use crate::accordion::{self, Label};
use crate::dinosaurs::{self, Placement, Point};
use crate::lang::Status;
use crate::picture::islands;
use crate::scene::Scene;

/// A point of the Dinosaurs board. A cell is given by its top left corner.
#[derive(Clone, Serialize)]
pub(super) struct PointView {
    x: u8,
    y: u8,
}

impl From<Point> for PointView {
    fn from(point: Point) -> PointView {
        PointView { x: point.x(), y: point.y() }
    }
}

/// A tile's letter, its position and its orientation's letter.
#[derive(Clone, Serialize)]
pub(super) struct PlacementView {
    tile: char,
    x: u8,
    y: u8,
    #[serde(rename = "way")]
    orientation: char,
}

impl From<Placement> for PlacementView {
    fn from(placement: Placement) -> PlacementView {
        let (x, y) = placement.position();
        PlacementView { tile: placement.tile().letter(), x, y, orientation: placement.orientation().letter() }
    }
}

/// Either game at one moment.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GameView {
    title: String,
    /// A sentence that says what to do now, or how the game has ended.
    task: String,
    is_over: bool,
    /// Whether the player has won. Filling a board that has no objective is not a win, and nor is a game
    /// that was solved before any move.
    is_won: bool,
    #[serde(flatten)]
    pieces: PiecesView,
}

/// The part of a [`GameView`] that depends on which game it is.
#[derive(Serialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum PiecesView {
    Accordion {
        piles: Vec<PileView>,
        /// The number of cards that have not been turned yet.
        stock: usize,
        /// What wins the deal and how its cards move, in words.
        goal: String,
        /// The card that must end on top, if the rules name one and it is showing.
        needed: Option<String>,
        /// The number of cards that were dealt.
        size: usize,
        /// The index of the pile that the last move landed on.
        landed: Option<usize>,
    },
    Dinosaurs {
        /// The objective's number in its book.
        number: Option<u32>,
        level: Option<&'static str>,
        /// The connections that the objective asks for. A board with no objective has none.
        goal: Vec<String>,
        /// The drawing of the board under the tiles.
        floor_art: String,
        /// The drawing of the objective.
        goal_art: Option<String>,
        /// The tiles that are on the board.
        tiles: Vec<TileView>,
    },
}

/// One pile of an Accordion table.
#[derive(Serialize)]
struct PileView {
    label: String,
    /// The top card.
    card: String,
    /// The number of cards in the pile.
    cards: usize,
    moves: Vec<MoveView>,
}

/// A legal move of a pile.
#[derive(Serialize)]
struct MoveView {
    /// The index of the pile that it lands on.
    onto: usize,
    /// The statement that makes the move.
    statement: String,
}

/// A tile on the board.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TileView {
    #[serde(flatten)]
    placement: PlacementView,
    /// Whether it is one of the objective's starting tiles, which cannot be removed.
    is_fixed: bool,
    art: String,
}

impl GameView {
    pub(super) fn with_title(self, title: String) -> GameView {
        GameView { title, ..self }
    }
}

impl From<&Scene> for GameView {
    fn from(scene: &Scene) -> GameView {
        let pieces = match scene {
            Scene::Accordion(game) => accordion_pieces(game),
            Scene::Dinosaurs(game) => dinosaurs_pieces(game),
        };
        let is_free_board = matches!(scene, Scene::Dinosaurs(game) if game.objective.is_none());
        GameView {
            title: scene.title(),
            task: describe_task(scene),
            is_over: scene.status() != Status::Playing,
            is_won: scene.status() == Status::Solved && !is_free_board && scene.has_played_moves(),
            pieces,
        }
    }
}

fn accordion_pieces(game: &accordion::Game) -> PiecesView {
    let table = &game.table;
    let pile = |(label, card): (Label, &accordion::Card)| PileView {
        label: label.to_string(),
        card: card.to_string(),
        cards: table.pile(label).count(),
        moves: moves_from(table, label),
    };
    PiecesView::Accordion {
        piles: table.labels().zip(table.tops()).map(pile).collect(),
        stock: table.stock(),
        goal: describe_goal(table),
        needed: table
            .revenge_card()
            .filter(|&card| table.label_of(card).is_some())
            .map(|card| card.to_string()),
        size: game.size().get(),
        landed: game.last_move().and_then(|last| last.pile).map(Label::index),
    }
}

/// Returns the legal moves of the pile at `label`.
fn moves_from(table: &accordion::Table, label: Label) -> Vec<MoveView> {
    table
        .moves()
        .filter(|mv| mv.from == label)
        .filter_map(|mv| Some(MoveView { onto: mv.target()?.index(), statement: format!("move {mv}") }))
        .collect()
}

fn dinosaurs_pieces(game: &dinosaurs::Game) -> PiecesView {
    let board = &game.board;
    let goal = board.goal().unwrap_or_default();
    let tile = |placement: Placement| TileView {
        placement: placement.into(),
        is_fixed: board.is_fixed(placement.tile()),
        art: islands::tile(placement, Some(board)),
    };
    PiecesView::Dinosaurs {
        number: game.in_book.map(|(number, _)| number),
        level: game.in_book.map(|(_, level)| level.name()),
        goal: goal.connections().map(|connection| connection.to_string()).collect(),
        floor_art: islands::floor(goal),
        goal_art: board.goal().map(islands::goal),
        tiles: board.tiles().map(tile).collect(),
    }
}
