//! Draws the full-size Dinosaurs board: water, tile outlines, bridges and islands, painted in that order.

use crate::dinosaurs::{Board, COLUMNS, Cell, Colour, Point, ROWS, Terrain, Tile};
use crate::picture::{BoardMark, DrawOptions, Ink, Picture};

/// A cell's size in characters, which are about twice as high as wide.
const CELL_WIDTH: usize = 8;
const CELL_HEIGHT: usize = 4;

/// The position of the point (0,0), which leaves room for the coordinates and for islands that stick out.
const LEFT_MARGIN: usize = 4;
const TOP_MARGIN: usize = 2;

/// The corner glyph for each set of lines that meet: up 1, down 2, left 4, right 8.
const JUNCTIONS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// Returns the character that fills an area of this terrain, and its ink.
pub(super) fn terrain_style(terrain: Terrain, options: DrawOptions) -> (char, Ink) {
    match terrain {
        Terrain::Home(Colour::Red) => (options.glyph('▓', '#'), Ink::RedLand),
        Terrain::Home(Colour::Green) => (options.glyph('▒', '%'), Ink::GreenLand),
        Terrain::Empty => (options.glyph('░', ':'), Ink::Sand),
        Terrain::Water => ('~', Ink::Water),
    }
}

pub(super) fn dinosaur_letter(terrain: Terrain) -> Option<char> {
    match terrain {
        Terrain::Home(Colour::Red) => Some('R'),
        Terrain::Home(Colour::Green) => Some('G'),
        Terrain::Empty | Terrain::Water => None,
    }
}

/// Returns the column and row at which a point is drawn.
fn position_of(point: Point) -> (usize, usize) {
    (LEFT_MARGIN + CELL_WIDTH * usize::from(point.x()), TOP_MARGIN + CELL_HEIGHT * usize::from(point.y()))
}

/// Draws the board with its coordinates, and with a mark if there is one.
pub(super) fn draw(board: &Board, mark: Option<BoardMark>, options: DrawOptions) -> Picture {
    let mut painter = Painter { board, options, picture: Picture::default() };
    Cell::all().for_each(|cell| painter.paint_water(cell));
    Point::all().for_each(|point| painter.paint_outlines(point));
    Cell::all().for_each(|cell| painter.paint_bridge(cell));
    Point::all().for_each(|point| painter.paint_island(point));
    if let Some(mark) = mark {
        painter.paint_mark(mark);
    }
    painter.paint_coordinates();
    painter.picture
}

/// A picture of a board that is being painted, each layer over the last.
struct Painter<'a> {
    board: &'a Board,
    options: DrawOptions,
    picture: Picture,
}

impl Painter<'_> {
    /// Fills a covered cell with water, a wave and its tile's letter. A starting tile's letter gets a star.
    fn paint_water(&mut self, cell: Cell) {
        let Some(tile) = self.board.tile_at(cell) else { return };
        let (left, top) = position_of(cell.corner());
        for row in top..=top + CELL_HEIGHT {
            self.picture.write(left, row, &" ".repeat(CELL_WIDTH + 1), Ink::Water);
        }

        // The two corners that the diagonal misses are always water.
        let (letter_offset, wave_offset) = match Diagonal::of_connection_in(cell) {
            Diagonal::Falling => (6, 1),
            Diagonal::Rising => (1, 6),
        };
        let star = if self.board.is_fixed(tile) { "*" } else { "" };
        self.picture.write(left + letter_offset, top + 1, &format!("{tile}{star}"), Ink::OnWater);
        self.picture.write(left + wave_offset, top + 3, "~~", Ink::Water);
    }

    /// Returns the four edges that meet at a point: up, down, left and right.
    fn edges_at(&self, point: Point) -> [Edge; 4] {
        let (x, y) = (point.x(), point.y());
        // At the board's edge these wrap round to a cell that is off the board.
        let (west, north) = (x.wrapping_sub(1), y.wrapping_sub(1));
        let [north_west, north_east, south_west, south_east] =
            [(west, north), (x, north), (west, y), (x, y)].map(|(x, y)| self.side_at(x, y));
        [
            Edge::between(north_west, north_east),
            Edge::between(south_west, south_east),
            Edge::between(north_west, south_west),
            Edge::between(north_east, south_east),
        ]
    }

    /// Paints the edges that run right and down from a point, and the junction at the point itself.
    fn paint_outlines(&mut self, point: Point) {
        let (column, row) = position_of(point);
        let edges @ [_, down, _, right] = self.edges_at(point);

        if let Some((glyph, ink)) = right.stroke(self.options.glyph('─', '-'), self.options) {
            let step = if right == Edge::Grid { 2 } else { 1 };
            for column in (column + step..column + CELL_WIDTH).step_by(step) {
                self.picture.put(column, row, glyph, ink);
            }
        }
        if let Some((glyph, ink)) = down.stroke(self.options.glyph('│', '|'), self.options) {
            for row in row + 1..row + CELL_HEIGHT {
                self.picture.put(column, row, glyph, ink);
            }
        }

        let solid_lines =
            edges.iter().rev().fold(0, |bits, &edge| bits * 2 + usize::from(edge >= Edge::Frame));
        let junction = self.options.glyph(JUNCTIONS[solid_lines], '+');
        let strongest = edges.into_iter().max().unwrap_or(Edge::None);
        if let Some((glyph, ink)) = strongest.stroke(junction, self.options) {
            self.picture.put(column, row, glyph, ink);
        }
    }

    /// Returns what is in the cell (`x`, `y`), which may be off the board.
    fn side_at(&self, x: u8, y: u8) -> Side {
        match Cell::new(x, y) {
            Some(cell) => self.board.tile_at(cell).map_or(Side::Open, Side::Tile),
            None => Side::Outside,
        }
    }

    /// Paints a cell's connection as land if it is made, or as slashes if the objective still needs it.
    fn paint_bridge(&mut self, cell: Cell) {
        let connection = cell.connection();
        let (left, top) = position_of(cell.corner());
        let diagonal = Diagonal::of_connection_in(cell);
        let is_made = self.board.shape().contains(connection);
        let is_wanted = self.board.goal().is_some_and(|goal| goal.contains(connection));

        for down in 1..CELL_HEIGHT {
            let middle = match diagonal {
                Diagonal::Falling => left + 2 * down,
                Diagonal::Rising => left + CELL_WIDTH - 2 * down,
            };
            if is_made {
                let (glyph, ink) = terrain_style(self.board.terrain_at(connection.ends()[0]), self.options);
                for column in middle - 2..=middle + 2 {
                    self.picture.put(column, top + down, glyph, ink);
                }
            } else if is_wanted && down == CELL_HEIGHT / 2 {
                let slashes = diagonal.glyph(self.options).to_string().repeat(3);
                self.picture.write(middle - 1, top + down, &slashes, Ink::Accent);
            }
        }
    }

    /// Paints the island at a point, if there is one, with its dinosaur's letter in the middle.
    fn paint_island(&mut self, point: Point) {
        let terrain = self.board.terrain_at(point);
        if terrain == Terrain::Water {
            return;
        }

        let (glyph, ink) = terrain_style(terrain, self.options);
        let (middle, row) = position_of(point);
        // An island may stick out of the board by two columns.
        let visible = LEFT_MARGIN - 2..=LEFT_MARGIN + CELL_WIDTH * usize::from(COLUMNS) + 2;
        for (row, radius) in [(row - 1, 2), (row, 3), (row + 1, 2)] {
            for column in (middle - radius..=middle + radius).filter(|column| visible.contains(column)) {
                self.picture.put(column, row, glyph, ink);
            }
        }

        if let Some(letter) = dinosaur_letter(terrain) {
            self.picture.write(middle - 1, row, &format!(" {letter} "), ink);
        }
    }

    fn paint_mark(&mut self, mark: BoardMark) {
        const ALARM: &str = " !!! ";
        match mark {
            BoardMark::Point(point) => {
                let (column, row) = position_of(point);
                self.picture.write(column - 2, row, ALARM, Ink::Alarm);
            }
            BoardMark::Cell(cell) => self.mark_cell(cell, ALARM),
            BoardMark::Tile(placement) => placement.cells().for_each(|cell| self.mark_cell(cell, ALARM)),
            BoardMark::Hint(placement) => {
                let text = format!(" *{}* ", placement.tile());
                placement.cells().for_each(|cell| self.mark_cell(cell, &text));
            }
        }
    }

    /// Writes five characters in the middle of a cell.
    fn mark_cell(&mut self, cell: Cell, text: &str) {
        let (left, top) = position_of(cell.corner());
        self.picture.write(left + CELL_WIDTH / 2 - 2, top + CELL_HEIGHT / 2, text, Ink::Alarm);
    }

    fn paint_coordinates(&mut self) {
        for x in 0..=usize::from(COLUMNS) {
            self.picture.write(LEFT_MARGIN + CELL_WIDTH * x, 0, &x.to_string(), Ink::Strong);
        }
        for y in 0..=usize::from(ROWS) {
            self.picture.write(0, TOP_MARGIN + CELL_HEIGHT * y, &y.to_string(), Ink::Strong);
        }
    }
}

/// The direction in which a bridge crosses its cell, from left to right.
#[derive(Clone, Copy)]
pub(super) enum Diagonal {
    Falling,
    Rising,
}

impl Diagonal {
    /// Returns the diagonal that joins the two island centres of a cell.
    pub(super) fn of_connection_in(cell: Cell) -> Diagonal {
        if cell.corner().is_centre() { Diagonal::Falling } else { Diagonal::Rising }
    }

    pub(super) fn glyph(self, options: DrawOptions) -> char {
        match self {
            Diagonal::Falling => options.glyph('╲', '\\'),
            Diagonal::Rising => options.glyph('╱', '/'),
        }
    }
}

/// The contents of the cell on one side of an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Outside,
    /// A cell that no tile covers.
    Open,
    Tile(Tile),
}

/// The kind of line between two cells. Where edges meet, the latest variant sets the style.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    /// No line: the edge is inside a tile, or off the board.
    None,
    /// A dotted line between two open cells.
    Grid,
    /// The board's border, beside an open cell.
    Frame,
    /// The border of a tile.
    Outline,
}

impl Edge {
    fn between(one: Side, other: Side) -> Edge {
        match (one, other) {
            (Side::Open, Side::Open) => Edge::Grid,
            _ if one == other => Edge::None,
            (Side::Tile(_), _) | (_, Side::Tile(_)) => Edge::Outline,
            _ => Edge::Frame,
        }
    }

    /// Returns the character and ink with which this edge is drawn, given the character for a solid line.
    fn stroke(self, line: char, options: DrawOptions) -> Option<(char, Ink)> {
        match self {
            Edge::None => None,
            Edge::Grid => Some((options.glyph('·', '.'), Ink::Faint)),
            Edge::Frame => Some((line, Ink::Faint)),
            Edge::Outline => Some((line, Ink::OnWater)),
        }
    }
}
