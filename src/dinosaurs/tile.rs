//! The six tiles, and what their corners show.

use std::fmt;
use std::str::FromStr;

/// The colour of a dinosaur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The meat-eaters of tiles `a`, `c` and `f`.
    Red,
    /// The plant-eaters of tiles `b`, `d` and `e`.
    Green,
}

/// What lies at a point of a tile or of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// No land.
    Water,
    /// Land that no dinosaur can walk to.
    Empty,
    /// Land that a dinosaur of this colour can walk to.
    Home(Colour),
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Terrain::Water => "water",
            Terrain::Empty => "empty",
            Terrain::Home(Colour::Red) => "red",
            Terrain::Home(Colour::Green) => "green",
        })
    }
}

/// One of the six tiles, each two cells long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tile {
    /// Red, with no connection.
    A,
    /// Green, with two connections.
    B,
    /// Red, with one connection; the mirror image of `F`.
    C,
    /// Green, with one connection; the mirror image of `E`.
    D,
    /// Green, with one connection.
    E,
    /// Red, with one connection.
    F,
}

impl Tile {
    /// Every tile, `a` first.
    pub const ALL: [Tile; 6] = [Tile::A, Tile::B, Tile::C, Tile::D, Tile::E, Tile::F];

    /// Returns the tile with this letter, in either case.
    pub(super) fn from_letter(letter: char) -> Option<Tile> {
        Tile::ALL.into_iter().find(|tile| tile.letter() == letter.to_ascii_lowercase())
    }

    /// Returns the tile's letter, `a` to `f`.
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    /// Returns the colour of the tile's one dinosaur.
    pub const fn colour(self) -> Colour {
        match self {
            Tile::A | Tile::C | Tile::F => Colour::Red,
            Tile::B | Tile::D | Tile::E => Colour::Green,
        }
    }

    /// Returns the terrain at the tile's six corners when it faces north: three rows of two, from the top.
    pub(super) const fn corners(self) -> [Terrain; 6] {
        let water = Terrain::Water;
        let empty = Terrain::Empty;
        let home = Terrain::Home(self.colour());
        match self {
            Tile::A => [water, empty, home, water, water, empty],
            Tile::B => [water, home, home, water, water, home],
            Tile::C | Tile::D => [home, water, water, home, empty, water],
            Tile::E => [empty, water, water, home, home, water],
            Tile::F => [water, home, home, water, water, empty],
        }
    }
}

/// The error for text that is not a tile's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tiles are a to f")]
pub struct ParseTileError;

impl FromStr for Tile {
    type Err = ParseTileError;

    fn from_str(text: &str) -> Result<Tile, ParseTileError> {
        text.parse().ok().and_then(Tile::from_letter).ok_or(ParseTileError)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// The way that a tile faces. Orientations sort as their letters do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Orientation {
    /// One quarter turn clockwise.
    East,
    /// Not turned.
    North,
    /// Two quarter turns.
    South,
    /// Three quarter turns clockwise.
    West,
}

impl Orientation {
    /// Every orientation, clockwise from north.
    pub const ALL: [Orientation; 4] =
        [Orientation::North, Orientation::East, Orientation::South, Orientation::West];

    /// Returns the orientation's letter: `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['E', 'N', 'S', 'W'][self as usize]
    }

    /// Returns the width and height in cells of a tile that faces this way.
    pub const fn size(self) -> (u8, u8) {
        match self {
            Orientation::North | Orientation::South => (1, 2),
            Orientation::East | Orientation::West => (2, 1),
        }
    }

    /// Returns where the corner (`x`, `y`) of a north-facing tile goes when the tile is turned this way. Both
    /// are measured from the tile's top-left corner.
    pub(super) const fn rotate(self, x: u8, y: u8) -> (u8, u8) {
        match self {
            Orientation::North => (x, y),
            Orientation::East => (2 - y, x),
            Orientation::South => (1 - x, 2 - y),
            Orientation::West => (y, 1 - x),
        }
    }
}
