//! Placements, which put a tile at a position in an orientation, and the cells and points that they claim.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::{COLUMNS, Cell, Colour, Orientation, Point, ROWS, Terrain, Tile};

/// The [`Point::bit`]s of the water. A row has five points, so water is every other bit throughout.
const WATER_POINTS: u32 = 0xAAAAA;

/// A tile, the x and y of its top-left corner after turning, and its orientation, such as `b00W`.
/// It may lie off the board. Placements sort as their text does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement {
    tile: Tile,
    x: u8,
    y: u8,
    orientation: Orientation,
}

impl Placement {
    /// Creates the placement whose top-left cell is `cell`.
    pub const fn new(tile: Tile, cell: Cell, orientation: Orientation) -> Placement {
        Placement { tile, x: cell.corner().x(), y: cell.corner().y(), orientation }
    }

    /// Returns the 288 placements whose top-left cell is on the board, sorted.
    pub fn all() -> impl Iterator<Item = Placement> {
        let mut all = Vec::new();
        for tile in Tile::ALL {
            for cell in Cell::all() {
                all.extend(Orientation::ALL.map(|orientation| Placement::new(tile, cell, orientation)));
            }
        }
        all.sort_unstable();
        all.into_iter()
    }

    /// Returns the tile that is placed.
    pub const fn tile(self) -> Tile {
        self.tile
    }

    /// Returns the x and y of the tile's top-left corner.
    pub const fn position(self) -> (u8, u8) {
        (self.x, self.y)
    }

    /// Returns the way that the tile faces.
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }

    /// Returns the two cells that the tile covers, leaving out any that is off the board.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (width, height) = self.orientation.size();
        let far = Cell::new(self.x + width - 1, self.y + height - 1);
        Cell::new(self.x, self.y).into_iter().chain(far)
    }

    /// Returns the tile's six corners with their terrain, leaving out any that is off the board.
    pub fn corners(self) -> impl Iterator<Item = (Point, Terrain)> {
        (0..).zip(self.tile.corners()).filter_map(move |(index, terrain)| {
            let (x, y) = self.orientation.rotate(index % 2, index / 2);
            Some((Point::new(self.x + x, self.y + y)?, terrain))
        })
    }

    /// Returns the cells that the tile's land crosses, each with the corners that it joins, the upper one
    /// first. Unlike a connection, such a bridge need not match the board's land and water.
    pub(crate) fn bridges(self) -> impl Iterator<Item = (Cell, [Point; 2])> {
        let homes = move || self.corners().filter(|(_, terrain)| matches!(terrain, Terrain::Home(_)));
        let pairs = homes().flat_map(move |(upper, _)| homes().map(move |(lower, _)| [upper, lower]));

        // Land and water alternate, so two home corners in neighbouring rows are diagonally opposite.
        pairs
            .filter(|[upper, lower]| upper.y() + 1 == lower.y())
            .filter_map(|ends @ [upper, lower]| Some((Cell::new(upper.x().min(lower.x()), upper.y())?, ends)))
    }

    /// Returns whether the tile covers `cell`. The placement must be on the board.
    pub(super) fn covers(self, cell: Cell) -> bool {
        self.footprint().covered & cell.bit() != 0
    }

    /// Returns the cells and points that the tile claims. The placement must be on the board.
    pub(super) fn footprint(self) -> Footprint {
        let at_top_left = TOP_LEFT_FOOTPRINTS[self.tile as usize][self.orientation as usize];
        let cell_shift = self.y * COLUMNS + self.x;
        let point_shift = self.y * (COLUMNS + 1) + self.x;
        Footprint {
            covered: at_top_left.covered << cell_shift,
            connected: at_top_left.connected << cell_shift,
            land: at_top_left.land << point_shift,
            red: at_top_left.red << point_shift,
            green: at_top_left.green << point_shift,
        }
    }

    pub(super) fn is_on_board(self) -> bool {
        let (width, height) = self.orientation.size();
        self.x + width <= COLUMNS && self.y + height <= ROWS
    }

    /// Returns a point where the tile has land and the board has water, if there is one.
    pub(super) fn land_on_water(self) -> Option<Point> {
        if self.is_on_board() {
            return Point::first_in(self.footprint().land & WATER_POINTS);
        }
        self.corners()
            .find(|&(point, terrain)| terrain != Terrain::Water && !point.is_centre())
            .map(|(point, _)| point)
    }

    /// Works out the footprint corner by corner, to fill [`TOP_LEFT_FOOTPRINTS`].
    fn compute_footprint(self) -> Footprint {
        let mut footprint = Footprint::default();
        for (point, terrain) in self.corners().filter(|&(_, terrain)| terrain != Terrain::Water) {
            footprint.land |= point.bit();
            match terrain {
                Terrain::Home(Colour::Red) => footprint.red |= point.bit(),
                Terrain::Home(Colour::Green) => footprint.green |= point.bit(),
                Terrain::Water | Terrain::Empty => {}
            }
        }
        footprint.covered = self.cells().map(Cell::bit).sum();
        footprint.connected = self.bridges().map(|(cell, _)| cell.bit()).sum();
        footprint
    }
}

/// The footprints of the placements at (0,0), indexed by tile and then by orientation. Any other footprint is
/// one of these, shifted.
static TOP_LEFT_FOOTPRINTS: LazyLock<[[Footprint; 4]; 6]> = LazyLock::new(|| {
    let mut orientations = Orientation::ALL;
    orientations.sort_unstable();
    Tile::ALL.map(|tile| {
        orientations.map(|orientation| Placement::new(tile, Cell::TOP_LEFT, orientation).compute_footprint())
    })
});

/// The placements that an empty free board allows, sorted.
pub(super) static FITTING_PLACEMENTS: LazyLock<Vec<(Placement, Footprint)>> = LazyLock::new(|| {
    Placement::all()
        .filter(|placement| placement.is_on_board() && placement.land_on_water().is_none())
        .map(|placement| (placement, placement.footprint()))
        .collect()
});

/// The cells and points that some tiles claim, as sets of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Footprint {
    /// The cells that lie under a tile.
    pub(super) covered: u16,
    /// The cells that a connection crosses.
    pub(super) connected: u16,
    /// The points that are land, with or without a dinosaur.
    land: u32,
    /// The points that a red dinosaur can walk to on its own tile.
    pub(super) red: u32,
    /// The points that a green dinosaur can walk to on its own tile.
    pub(super) green: u32,
}

impl Footprint {
    pub(super) fn union(self, other: Footprint) -> Footprint {
        Footprint {
            covered: self.covered | other.covered,
            connected: self.connected | other.connected,
            land: self.land | other.land,
            red: self.red | other.red,
            green: self.green | other.green,
        }
    }

    /// Returns the set of centres that are red in one footprint and green in the other. A tile colours both
    /// ends of each connection that it makes, so any island with both colours has such a centre.
    pub(super) fn clashes(self, other: Footprint) -> u32 {
        self.red & other.green | self.green & other.red
    }
}

/// The error for text that is not a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a placement is a tile (a to f), x, y and an orientation (N, E, S or W), such as b00W")]
pub struct ParsePlacementError;

impl FromStr for Placement {
    type Err = ParsePlacementError;

    fn from_str(text: &str) -> Result<Placement, ParsePlacementError> {
        let [tile, x @ b'0'..=b'9', y @ b'0'..=b'9', orientation] = *text.as_bytes() else {
            return Err(ParsePlacementError);
        };
        let has_letter = |known: &Orientation| known.letter() as u8 == orientation.to_ascii_uppercase();
        Ok(Placement {
            tile: Tile::from_letter(char::from(tile)).ok_or(ParsePlacementError)?,
            x: x - b'0',
            y: y - b'0',
            orientation: Orientation::ALL.into_iter().find(has_letter).ok_or(ParsePlacementError)?,
        })
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}{}", self.tile, self.x, self.y, self.orientation.letter())
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
