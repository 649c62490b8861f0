//! The data that the page fetches once, because it never changes: the drawings of the cards and tiles,
//! the names of things, and the limits on requests. Every drawing is SVG.

use std::collections::BTreeMap;

use serde::Serialize;

use super::game_view::PointView;
use super::max_request_bytes;
use crate::accordion::{Card, NamedRules, Rank, Suit};
use crate::dinosaurs::{Board, Cell, Colour, Level, Orientation, Placement, Shape, Tile};
use crate::picture::{card_face, islands};

/// The response to a request for `art`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Art {
    /// Every card, by its notation, such as `H7`.
    cards: BTreeMap<String, CardArt>,
    /// The plural names of the ranks, from the aces up.
    ranks: Vec<String>,
    named_rules: [&'static str; 4],
    /// Every tile, by its letter.
    tiles: BTreeMap<char, TileArt>,
    cells: Vec<CellArt>,
    /// A drawing of the board with no tiles and no bridges.
    bare_floor: String,
    levels: [&'static str; 4],
    /// Two drawings that illustrate the rules: an objective, and its solution.
    example: Vec<String>,
    #[serde(rename = "mostRequestBytes")]
    max_request_bytes: usize,
    #[serde(rename = "mostImportBytes")]
    max_import_bytes: usize,
}

/// A card's name in words, its rank and its drawing.
#[derive(Serialize)]
struct CardArt {
    name: String,
    rank: u8,
    art: String,
}

/// A tile's drawings.
#[derive(Serialize)]
struct TileArt {
    /// The colour and kind of the tile's dinosaur, in words.
    dinosaur: &'static str,
    /// The tile in each orientation, clockwise from north.
    #[serde(rename = "turns")]
    orientations: [OrientedTileArt; 4],
}

/// A tile in one orientation. Its width and height are in cells.
#[derive(Serialize)]
struct OrientedTileArt {
    /// The orientation's letter: `N`, `E`, `S` or `W`.
    #[serde(rename = "way")]
    orientation: char,
    width: u8,
    height: u8,
    art: String,
    /// The cells that have bridges, measured from the tile's own corner. These describe the tile to
    /// those who cannot see the drawing.
    bridges: Vec<PointView>,
    /// The positions at which an empty board takes the tile. A pointer that is between two positions
    /// snaps to one of these.
    fits: Vec<PointView>,
}

/// A cell of the board, and the one bridge that can cross it.
#[derive(Serialize)]
struct CellArt {
    #[serde(flatten)]
    corner: PointView,
    /// The bridge, in the language's notation.
    connection: String,
    /// The two islands that the bridge joins.
    ends: [PointView; 2],
}

impl Art {
    pub(super) fn build() -> Art {
        let cards = Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Card::new(suit, rank)));
        Art {
            cards: cards.map(|card| (card.to_string(), card_art(card))).collect(),
            ranks: Rank::all().map(Rank::plural_name).collect(),
            named_rules: NamedRules::ALL.map(NamedRules::name),
            tiles: Tile::ALL.map(|tile| (tile.letter(), tile_art(tile))).into(),
            cells: Cell::all().map(cell_art).collect(),
            bare_floor: islands::floor(Shape::default()),
            levels: Level::ALL.map(Level::name),
            example: example_drawings().unwrap_or_default(),
            max_request_bytes: max_request_bytes("run"),
            max_import_bytes: max_request_bytes("import"),
        }
    }
}

fn card_art(card: Card) -> CardArt {
    let name = format!("{} of {}", card.rank().name(), card.suit().name());
    CardArt { name, rank: card.rank().number(), art: card_face(card, false) }
}

fn tile_art(tile: Tile) -> TileArt {
    let dinosaur = if tile.colour() == Colour::Red { "red meat-eater" } else { "green plant-eater" };
    let orientations = Orientation::ALL.map(|orientation| oriented_tile_art(tile, orientation));
    TileArt { dinosaur, orientations }
}

fn oriented_tile_art(tile: Tile, orientation: Orientation) -> OrientedTileArt {
    let (width, height) = orientation.size();
    let placed_at = |cell| Placement::new(tile, cell, orientation);
    let fitting_cells = Cell::all().filter(|&cell| Board::free().place(placed_at(cell)).is_ok());
    OrientedTileArt {
        orientation: orientation.letter(),
        width,
        height,
        art: islands::loose_tile(tile, orientation),
        bridges: placed_at(Cell::TOP_LEFT).bridges().map(|(cell, _)| cell.corner().into()).collect(),
        fits: fitting_cells.map(|cell| cell.corner().into()).collect(),
    }
}

fn cell_art(cell: Cell) -> CellArt {
    CellArt {
        corner: cell.corner().into(),
        connection: cell.connection().to_string(),
        ends: cell.connection().ends().map(PointView::from),
    }
}

/// Draws the first way to fill an empty board: once as an objective, and once as its solution.
fn example_drawings() -> Option<Vec<String>> {
    let placements = Board::free().solutions().next()?.placements();
    let solved = placements.into_iter().try_fold(Board::free(), Board::place).ok()?;
    Some(vec![islands::goal(solved.shape()), islands::objective_card(&solved)])
}
