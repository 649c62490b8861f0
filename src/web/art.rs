//! What never changes: the drawings of the cards and tiles, and the names of things.

use std::collections::BTreeMap;

use serde::Serialize;

use super::most_request_bytes;
use super::view::PointView;
use crate::accordion::{Card, NamedRules, Rank, Suit};
use crate::dinosaurs::{Board, Cell, Colour, Level, Orientation, Shape, Tile};
use crate::picture::{face, islands};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Art {
    cards: BTreeMap<String, Face>,
    /// From the aces up.
    ranks: Vec<String>,
    named_rules: [&'static str; 4],
    tiles: BTreeMap<char, TileArt>,
    cells: Vec<CellArt>,
    bare_floor: String,
    levels: [&'static str; 4],
    /// Two pictures for the rules: an objective, and its solution.
    example: Vec<String>,
    most_request_bytes: usize,
    most_import_bytes: usize,
}

#[derive(Serialize)]
struct Face {
    name: String,
    rank: u8,
    art: String,
}

#[derive(Serialize)]
struct TileArt {
    dinosaur: &'static str,
    /// Clockwise from north.
    turns: [Turn; 4],
}

#[derive(Serialize)]
struct Turn {
    way: char,
    width: u8,
    height: u8,
    art: String,
    /// For those who cannot see the drawing: where its bridges are, from its own corner.
    bridges: Vec<PointView>,
    /// Where an empty board takes it. A pointer between two places is given one of these.
    fits: Vec<PointView>,
}

#[derive(Serialize)]
struct CellArt {
    #[serde(flatten)]
    at: PointView,
    connection: String,
    ends: [PointView; 2],
}

fn tile_art(tile: Tile) -> (char, TileArt) {
    let turn = |way: Orientation| {
        let at = |cell| crate::dinosaurs::Placement::new(tile, cell, way);
        Turn {
            way: way.letter(),
            width: way.size().0,
            height: way.size().1,
            art: islands::loose_tile(tile, way),
            bridges: at(Cell::TOP_LEFT).bridges().map(|(cell, _)| cell.corner().into()).collect(),
            fits: Cell::all()
                .filter(|&cell| Board::free().place(at(cell)).is_ok())
                .map(|cell| cell.corner().into())
                .collect(),
        }
    };
    let dinosaur = if tile.colour() == Colour::Red { "red meat-eater" } else { "green plant-eater" };
    (tile.letter(), TileArt { dinosaur, turns: Orientation::ALL.map(turn) })
}

fn example() -> Option<Vec<String>> {
    let placements = Board::free().solutions().next()?.placements();
    let solved = placements.into_iter().try_fold(Board::free(), Board::place).ok()?;
    Some(vec![islands::goal(solved.shape()), islands::card(&solved)])
}

pub(super) fn art() -> Art {
    let card = |card: Card| {
        let name = format!("{} of {}", card.rank().name(), card.suit().name());
        (card.to_string(), Face { name, rank: card.rank().number(), art: face(card, false) })
    };
    let cell = |cell: Cell| CellArt {
        at: cell.corner().into(),
        connection: cell.connection().to_string(),
        ends: cell.connection().ends().map(PointView::from),
    };
    Art {
        cards: Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Card::new(suit, rank))).map(card).collect(),
        ranks: Rank::all().map(Rank::plural_name).collect(),
        named_rules: NamedRules::ALL.map(NamedRules::name),
        tiles: Tile::ALL.map(tile_art).into(),
        cells: Cell::all().map(cell).collect(),
        bare_floor: islands::floor(Shape::default()),
        levels: Level::ALL.map(Level::name),
        example: example().unwrap_or_default(),
        most_request_bytes: most_request_bytes("run"),
        most_import_bytes: most_request_bytes("import"),
    }
}
