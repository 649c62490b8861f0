//! The Dinosaurs board itself: water, tile outlines, islands and bridges, painted in that order.

use crate::dinosaurs::{Board, COLUMNS, Cell, Colour, Point, ROWS, Terrain, Tile};
use crate::picture::{DrawOptions, Ink, Picture, Spot};

/// A cell's size in characters, which are about twice as high as wide.
const WIDE: usize = 8;
const HIGH: usize = 4;
/// Where the point (0,0) is, leaving room for the coordinates and for islands that stick out.
const LEFT: usize = 4;
const TOP: usize = 2;

/// The corner glyph for each set of lines that meet: up 1, down 2, left 4, right 8.
const JUNCTIONS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub(super) fn ground(terrain: Terrain, look: DrawOptions) -> (char, Ink) {
    match terrain {
        Terrain::Home(Colour::Red) => (look.glyph('▓', '#'), Ink::RedLand),
        Terrain::Home(Colour::Green) => (look.glyph('▒', '%'), Ink::GreenLand),
        Terrain::Empty => (look.glyph('░', ':'), Ink::Sand),
        Terrain::Water => ('~', Ink::Water),
    }
}

pub(super) fn inhabitant(terrain: Terrain) -> Option<char> {
    match terrain {
        Terrain::Home(Colour::Red) => Some('R'),
        Terrain::Home(Colour::Green) => Some('G'),
        Terrain::Empty | Terrain::Water => None,
    }
}

fn at(point: Point) -> (usize, usize) {
    (LEFT + WIDE * usize::from(point.x()), TOP + HIGH * usize::from(point.y()))
}

pub(super) fn draw(board: &Board, spot: Option<Spot>, look: DrawOptions) -> Picture {
    let mut painter = Painter { board, look, picture: Picture::default() };
    Cell::all().for_each(|cell| painter.water(cell));
    Point::all().for_each(|point| painter.outlines(point));
    Cell::all().for_each(|cell| painter.bridge(cell));
    Point::all().for_each(|point| painter.island(point));
    match spot {
        Some(Spot::Point(point)) => painter.alarm(at(point)),
        Some(Spot::Cell(cell)) => painter.alarm_in(cell),
        Some(Spot::Tile(placement)) => placement.cells().for_each(|cell| painter.alarm_in(cell)),
        Some(Spot::Hinted(placement)) => {
            placement.cells().for_each(|cell| painter.mark(cell, &format!(" *{}* ", placement.tile())))
        }
        None => {}
    }
    let mut picture = painter.picture;
    (0..=usize::from(COLUMNS)).for_each(|x| picture.write(LEFT + WIDE * x, 0, &x.to_string(), Ink::Strong));
    (0..=usize::from(ROWS)).for_each(|y| picture.write(0, TOP + HIGH * y, &y.to_string(), Ink::Strong));
    picture
}

struct Painter<'a> {
    board: &'a Board,
    look: DrawOptions,
    picture: Picture,
}

impl Painter<'_> {
    fn water(&mut self, cell: Cell) {
        let Some(tile) = self.board.tile_at(cell) else { return };
        let (left, top) = at(cell.corner());
        (top..=top + HIGH).for_each(|row| self.picture.write(left, row, &" ".repeat(WIDE + 1), Ink::Water));
        // The two corners that the diagonal misses are always water.
        let (letter, wave) = if cell.corner().is_centre() { (6, 1) } else { (1, 6) };
        let star = if self.board.is_fixed(tile) { "*" } else { "" };
        self.picture.write(left + letter, top + 1, &format!("{tile}{star}"), Ink::OnWater);
        self.picture.write(left + wave, top + 3, "~~", Ink::Water);
    }

    /// The edges that run right and down from a point, and the corner at it.
    fn outlines(&mut self, point: Point) {
        let (x, y) = (point.x(), point.y());
        let (west, north) = (x.wrapping_sub(1), y.wrapping_sub(1));
        let [north_west, north_east, south_west, south_east] =
            [(west, north), (x, north), (west, y), (x, y)].map(|(x, y)| self.side(x, y));
        let (column, row) = at(point);
        let edges = [
            (north_west, north_east),
            (south_west, south_east),
            (north_west, south_west),
            (north_east, south_east),
        ];
        let edges @ [_, down, _, right] = edges.map(|(one, other)| Edge::between(one, other));
        if let Some((glyph, ink)) = right.stroke(self.look.glyph('─', '-'), self.look) {
            let step = if right == Edge::Grid { 2 } else { 1 };
            (column + step..column + WIDE)
                .step_by(step)
                .for_each(|column| self.picture.put(column, row, glyph, ink));
        }
        if let Some((glyph, ink)) = down.stroke(self.look.glyph('│', '|'), self.look) {
            (row + 1..row + HIGH).for_each(|row| self.picture.put(column, row, glyph, ink));
        }
        let lines = edges.iter().rev().fold(0, |lines, &edge| lines * 2 + usize::from(edge >= Edge::Frame));
        let corner = self.look.glyph(JUNCTIONS[lines], '+');
        if let Some((glyph, ink)) = edges.into_iter().max().and_then(|edge| edge.stroke(corner, self.look)) {
            self.picture.put(column, row, glyph, ink);
        }
    }

    fn side(&self, x: u8, y: u8) -> Side {
        match Cell::new(x, y) {
            Some(cell) => self.board.tile_at(cell).map_or(Side::Open, Side::Tile),
            None => Side::Outside,
        }
    }

    fn bridge(&mut self, cell: Cell) {
        let connection = cell.connection();
        let (left, top) = at(cell.corner());
        let falls = cell.corner().is_centre();
        for down in 1..HIGH {
            let middle = left + if falls { 2 * down } else { WIDE - 2 * down };
            if self.board.shape().contains(connection) {
                let (glyph, ink) = ground(self.board.island(connection.ends()[0]), self.look);
                (middle - 2..=middle + 2).for_each(|column| self.picture.put(column, top + down, glyph, ink));
            } else if self.board.goal().is_some_and(|goal| goal.contains(connection)) && down == HIGH / 2 {
                let slope = if falls { self.look.glyph('╲', '\\') } else { self.look.glyph('╱', '/') };
                self.picture.write(middle - 1, top + down, &slope.to_string().repeat(3), Ink::Accent);
            }
        }
    }

    fn island(&mut self, point: Point) {
        let terrain = self.board.island(point);
        if terrain == Terrain::Water {
            return;
        }
        let (glyph, ink) = ground(terrain, self.look);
        let (middle, row) = at(point);
        let shore = LEFT - 2..=LEFT + WIDE * usize::from(COLUMNS) + 2;
        for (row, reach) in [(row - 1, 2), (row, 3), (row + 1, 2)] {
            let columns = (middle - reach..=middle + reach).filter(|column| shore.contains(column));
            columns.for_each(|column| self.picture.put(column, row, glyph, ink));
        }
        if let Some(letter) = inhabitant(terrain) {
            self.picture.write(middle - 1, row, &format!(" {letter} "), ink);
        }
    }

    fn alarm_in(&mut self, cell: Cell) {
        self.mark(cell, " !!! ");
    }

    fn mark(&mut self, cell: Cell, text: &str) {
        let (left, top) = at(cell.corner());
        self.picture.write(left + WIDE / 2 - 2, top + HIGH / 2, text, Ink::Alarm);
    }

    fn alarm(&mut self, (column, row): (usize, usize)) {
        self.picture.write(column - 2, row, " !!! ", Ink::Alarm);
    }
}

/// What lies on one side of an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Outside,
    Open,
    Tile(Tile),
}

/// Where edges meet, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    None,
    Grid,
    Frame,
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

    fn stroke(self, line: char, look: DrawOptions) -> Option<(char, Ink)> {
        match self {
            Edge::None => None,
            Edge::Grid => Some((look.glyph('·', '.'), Ink::Faint)),
            Edge::Frame => Some((line, Ink::Faint)),
            Edge::Outline => Some((line, Ink::OnWater)),
        }
    }
}
