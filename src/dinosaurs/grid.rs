//! The board's points and cells, and the connections that cross the cells.

use std::fmt;
use std::str::FromStr;

/// The board's width in cells.
pub const COLUMNS: u8 = 4;
/// The board's height in cells.
pub const ROWS: u8 = 3;

/// A corner of the cells, from (0,0) at the top left to (4,3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    y: u8,
    x: u8,
}

impl Point {
    /// Returns the point at (`x`, `y`), or `None` if that is off the board.
    pub const fn new(x: u8, y: u8) -> Option<Point> {
        if x <= COLUMNS && y <= ROWS { Some(Point { x, y }) } else { None }
    }

    /// Returns every point, row by row.
    pub fn all() -> impl Iterator<Item = Point> {
        (0..=ROWS).flat_map(|y| (0..=COLUMNS).map(move |x| Point { x, y }))
    }

    /// Returns the distance in cells from the board's left edge.
    pub const fn x(self) -> u8 {
        self.x
    }

    /// Returns the distance in cells from the board's top edge.
    pub const fn y(self) -> u8 {
        self.y
    }

    /// Returns whether this point is the centre of an island, rather than water. The two alternate like the
    /// squares of a chessboard, and (0,0) is a centre.
    pub const fn is_centre(self) -> bool {
        (self.x + self.y).is_multiple_of(2)
    }

    /// Returns this point's bit in a set of points, which are numbered row by row.
    pub(super) const fn bit(self) -> u32 {
        1 << (self.y * (COLUMNS + 1) + self.x)
    }

    /// Returns the first point in a set of [`Point::bit`]s, or `None` if the set is empty.
    pub(super) fn first_in(bits: u32) -> Option<Point> {
        let index = bits.trailing_zeros() as u8;
        Point::new(index % (COLUMNS + 1), index / (COLUMNS + 1))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// One of the twelve squares, named by its top-left point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(Point);

impl Cell {
    pub(crate) const TOP_LEFT: Cell = Cell(Point { x: 0, y: 0 });

    /// Returns the cell whose top-left point is (`x`, `y`), or `None` if that cell is off the board.
    pub const fn new(x: u8, y: u8) -> Option<Cell> {
        if x < COLUMNS && y < ROWS { Some(Cell(Point { x, y })) } else { None }
    }

    /// Returns every cell, row by row.
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..COLUMNS * ROWS).map(|index| Cell(Point { x: index % COLUMNS, y: index / COLUMNS }))
    }

    /// Returns the cell's top-left point.
    pub const fn corner(self) -> Point {
        self.0
    }

    /// Returns the one connection that can cross this cell.
    pub const fn connection(self) -> Connection {
        Connection(self)
    }

    /// Returns this cell's bit in a set of cells, which are numbered row by row.
    pub(super) const fn bit(self) -> u16 {
        1 << (self.0.y * COLUMNS + self.0.x)
    }

    /// Returns the cells in a set of [`Cell::bit`]s, row by row.
    pub(super) fn all_in(bits: u16) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |cell| bits & cell.bit() != 0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Land that joins the two island centres of a cell. It is written as four digits, such as `0011`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Connection(Cell);

impl Connection {
    /// Returns the cell that this connection crosses.
    pub const fn cell(self) -> Cell {
        self.0
    }

    /// Returns the two island centres that this connection joins, the upper one first.
    pub const fn ends(self) -> [Point; 2] {
        let Point { x, y } = self.0.0;
        if self.0.0.is_centre() {
            [Point { x, y }, Point { x: x + 1, y: y + 1 }]
        } else {
            [Point { x: x + 1, y }, Point { x, y: y + 1 }]
        }
    }
}

/// The reason that some text is not a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseConnectionError {
    /// The text is not four digits.
    #[error("a connection is four digits, the x and y of one island centre and then of another")]
    NotFourDigits,
    /// An end, given as x and y, is off the board.
    #[error("({0},{1}) is off the board, whose points run from (0,0) to (4,3)")]
    OffBoard(u8, u8),
    /// An end is not an island centre.
    #[error("{0} is water, not an island centre")]
    Water(Point),
    /// The ends are not in one cell.
    #[error("{0} and {1} are not opposite corners of one cell")]
    NotNeighbours(Point, Point),
}

impl FromStr for Connection {
    type Err = ParseConnectionError;

    fn from_str(text: &str) -> Result<Connection, ParseConnectionError> {
        let digits: [u8; 4] = match text.as_bytes().try_into() {
            Ok(bytes) if text.bytes().all(|byte| byte.is_ascii_digit()) => bytes,
            _ => return Err(ParseConnectionError::NotFourDigits),
        };
        let [x0, y0, x1, y1] = digits.map(|digit| digit - b'0');
        let centre = |x, y| match Point::new(x, y) {
            Some(point) if point.is_centre() => Ok(point),
            Some(point) => Err(ParseConnectionError::Water(point)),
            None => Err(ParseConnectionError::OffBoard(x, y)),
        };
        let one = centre(x0, y0)?;
        let other = centre(x1, y1)?;

        if x0.abs_diff(x1) != 1 || y0.abs_diff(y1) != 1 {
            return Err(ParseConnectionError::NotNeighbours(one, other));
        }
        Ok(Connection(Cell(Point { x: x0.min(x1), y: y0.min(y1) })))
    }
}

impl fmt::Display for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ends().iter().try_for_each(|end| write!(f, "{}{}", end.x, end.y))
    }
}

/// A set of connections, which is the shape of the land. It is printed as the digits of its connections, row
/// by row and without spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape(pub(super) u16);

impl Shape {
    /// Returns the connections, row by row.
    pub fn connections(self) -> impl Iterator<Item = Connection> {
        Cell::all_in(self.0).map(Connection)
    }

    /// Returns whether the shape has this connection.
    pub const fn contains(self, connection: Connection) -> bool {
        self.0 & connection.0.bit() != 0
    }

    /// Returns the shape with left and right exchanged.
    pub(super) fn mirrored(self) -> Shape {
        let flip = |Cell(Point { x, y })| Connection(Cell(Point { x: COLUMNS - 1 - x, y }));
        Cell::all_in(self.0).map(flip).collect()
    }
}

impl FromIterator<Connection> for Shape {
    fn from_iter<I: IntoIterator<Item = Connection>>(connections: I) -> Shape {
        Shape(connections.into_iter().fold(0, |bits, connection| bits | connection.0.bit()))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.connections().try_for_each(|connection| connection.fmt(f))
    }
}
