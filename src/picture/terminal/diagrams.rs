//! Small line drawings of tiles and objectives.

use super::large_board::{ground, inhabitant};
use crate::dinosaurs::{Board, Cell, Connection, Orientation, Placement, Point, Shape, Terrain, Tile};
use crate::picture::{DrawOptions, Ink, Picture, Spot};

const WIDE: usize = 4;
const HIGH: usize = 2;

fn at(point: Point) -> (usize, usize) {
    (WIDE * usize::from(point.x()), HIGH * usize::from(point.y()))
}

fn put_point(picture: &mut Picture, point: Point, terrain: Terrain, look: DrawOptions) {
    let (column, row) = at(point);
    let (glyph, ink) = match terrain {
        Terrain::Water => ('~', Ink::Faint),
        _ => (inhabitant(terrain).unwrap_or('o'), ground(terrain, look).1),
    };
    picture.put(column, row, glyph, ink);
}

fn put_bridge(picture: &mut Picture, cell: Cell, falls: bool, ink: Ink, look: DrawOptions) {
    let (left, top) = at(cell.corner());
    let slope = if falls { look.glyph('╲', '\\') } else { look.glyph('╱', '/') };
    picture.put(left + WIDE / 2, top + HIGH / 2, slope, ink);
}

/// A bridge that is made takes its island's ink.
fn bridge_ink(board: &Board, connection: Connection, look: DrawOptions) -> Ink {
    if board.shape().contains(connection) {
        ground(board.island(connection.ends()[0]), look).1
    } else {
        Ink::Accent
    }
}

fn archipelago(shape: Shape, islands: &Board, board: &Board, look: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    for point in Point::all() {
        put_point(&mut picture, point, islands.island(point), look);
    }
    for connection in shape.connections() {
        let cell = connection.cell();
        put_bridge(&mut picture, cell, cell.corner().is_centre(), bridge_ink(board, connection, look), look);
    }
    picture
}

/// The connections that an objective asks for.
pub(super) fn objective(goal: Shape, board: &Board, look: DrawOptions) -> Picture {
    archipelago(goal, &Board::free(), board, look)
}

/// The board for a narrow screen, with a tile's letter in each cell that it covers.
pub(super) fn board(board: &Board, spot: Option<Spot>, look: DrawOptions) -> Picture {
    let mut drawing = archipelago(board.shape(), board, board, look);
    let mut put_in = |cell: Cell, across: usize, glyph: char, ink: Ink| {
        let (left, top) = at(cell.corner());
        drawing.put(left + across, top + 1, glyph, ink);
    };
    for placement in board.tiles() {
        placement.cells().for_each(|cell| put_in(cell, 1, placement.tile().letter(), Ink::Strong));
    }
    match spot {
        Some(Spot::Cell(cell)) => put_in(cell, 3, '!', Ink::Alarm),
        Some(Spot::Tile(placement)) => placement.cells().for_each(|cell| put_in(cell, 3, '!', Ink::Alarm)),
        Some(Spot::Hinted(placement)) => placement.cells().for_each(|cell| put_in(cell, 3, '*', Ink::Alarm)),
        Some(Spot::Point(point)) => drawing.put(at(point).0, at(point).1, '!', Ink::Alarm),
        None => {}
    }
    let mut picture = Picture::default();
    picture.write(2, 0, "0   1   2   3   4", Ink::Strong);
    (0..4).for_each(|y| picture.write(0, 1 + HIGH * y, &y.to_string(), Ink::Strong));
    picture.paste(2, 1, &drawing);
    picture
}

/// A tile under its letter and its orientation.
pub(super) fn tile(tile: Tile, orientation: Orientation, look: DrawOptions) -> Picture {
    let placement = Placement::new(tile, Cell::TOP_LEFT, orientation);
    let (width, height) = orientation.size();
    let (right, bottom) = (WIDE * usize::from(width), HIGH * usize::from(height));
    let mut drawing = Picture::default();
    for row in 0..=bottom {
        let (edge, fill) =
            if row % bottom == 0 { (' ', look.glyph('─', '-')) } else { (look.glyph('│', '|'), ' ') };
        drawing.write(0, row, &format!("{edge}{}{edge}", fill.to_string().repeat(right - 1)), Ink::Faint);
    }
    placement.corners().for_each(|(point, terrain)| put_point(&mut drawing, point, terrain, look));
    for (cell, [upper, lower]) in placement.bridges() {
        put_bridge(&mut drawing, cell, upper.x() < lower.x(), Ink::Strong, look);
    }
    let mut picture = Picture::default();
    picture.write(0, 0, &format!("{tile} {}", orientation.letter()), Ink::Strong);
    picture.add_below(&drawing);
    picture
}

/// One tile in all four orientations.
pub(super) fn turns(which: Tile, look: DrawOptions) -> Picture {
    let mut four = Picture::default();
    four.add_flowing(Orientation::ALL.map(|orientation| tile(which, orientation, look)), 2, look);
    four
}

/// The unplaced tiles in all four orientations.
pub(crate) fn pieces(board: &Board, look: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    if board.is_solved() {
        picture.add_paragraph("All six tiles are on the board.", Ink::Plain, look);
        return picture;
    }
    let turned = |unplaced| {
        let mut four = turns(unplaced, look);
        four.put(0, four.height(), ' ', Ink::Plain);
        four
    };
    picture.add_flowing(board.unplaced().map(turned), 8, look);
    picture.add_paragraph(
        "R red, G green, o empty land, ~ water. Land must lie on the board's islands.",
        Ink::Faint,
        look,
    );
    picture
}

/// Every tile, facing north.
pub(crate) fn tile_row(look: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    picture.add_flowing(Tile::ALL.map(|each| tile(each, Orientation::North, look)), 3, look);
    picture
}
