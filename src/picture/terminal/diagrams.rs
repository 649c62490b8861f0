//! Small line drawings of the tiles, the objective and the board, with one character for each point.

use super::large_board::{Diagonal, dinosaur_letter, terrain_style};
use crate::dinosaurs::{Board, Cell, Connection, Orientation, Placement, Point, Shape, Terrain, Tile};
use crate::picture::{BoardMark, DrawOptions, Ink, Picture};

/// The size of a cell in characters.
const CELL_WIDTH: usize = 4;
const CELL_HEIGHT: usize = 2;

/// Returns the column and row at which a point is drawn.
fn position_of(point: Point) -> (usize, usize) {
    (CELL_WIDTH * usize::from(point.x()), CELL_HEIGHT * usize::from(point.y()))
}

fn put_point(picture: &mut Picture, point: Point, terrain: Terrain, options: DrawOptions) {
    let (column, row) = position_of(point);
    let (glyph, ink) = match terrain {
        Terrain::Water => ('~', Ink::Faint),
        _ => (dinosaur_letter(terrain).unwrap_or('o'), terrain_style(terrain, options).1),
    };
    picture.put(column, row, glyph, ink);
}

fn put_bridge(picture: &mut Picture, cell: Cell, diagonal: Diagonal, ink: Ink, options: DrawOptions) {
    let (left, top) = position_of(cell.corner());
    picture.put(left + CELL_WIDTH / 2, top + CELL_HEIGHT / 2, diagonal.glyph(options), ink);
}

/// Returns the ink of a connection: that of its island once it is made, and an accent until then.
fn bridge_ink(board: &Board, connection: Connection, options: DrawOptions) -> Ink {
    if board.shape().contains(connection) {
        terrain_style(board.terrain_at(connection.ends()[0]), options).1
    } else {
        Ink::Accent
    }
}

/// Draws every point with its terrain on `islands`, and the connections of `shape` in the inks that they have
/// on `board`.
fn land_map(shape: Shape, islands: &Board, board: &Board, options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    for point in Point::all() {
        put_point(&mut picture, point, islands.terrain_at(point), options);
    }
    for connection in shape.connections() {
        let cell = connection.cell();
        put_bridge(
            &mut picture,
            cell,
            Diagonal::of_connection_in(cell),
            bridge_ink(board, connection, options),
            options,
        );
    }
    picture
}

/// Draws the connections that an objective asks for, in colours that show which of them `board` has made.
pub(super) fn objective(goal: Shape, board: &Board, options: DrawOptions) -> Picture {
    land_map(goal, &Board::free(), board, options)
}

/// Draws a small board with its coordinates, and a tile's letter in each cell that it covers.
pub(super) fn board(board: &Board, mark: Option<BoardMark>, options: DrawOptions) -> Picture {
    let mut drawing = land_map(board.shape(), board, board, options);
    for placement in board.tiles() {
        for cell in placement.cells() {
            let (left, top) = position_of(cell.corner());
            drawing.put(left + 1, top + 1, placement.tile().letter(), Ink::Strong);
        }
    }
    if let Some(mark) = mark {
        put_mark(&mut drawing, mark);
    }

    let mut picture = Picture::default();
    picture.write(2, 0, "0   1   2   3   4", Ink::Strong);
    for y in 0..4 {
        picture.write(0, 1 + CELL_HEIGHT * y, &y.to_string(), Ink::Strong);
    }
    picture.paste(2, 1, &drawing);
    picture
}

/// Puts `!` where a placement went wrong, or `*` in the cells of a hint.
fn put_mark(picture: &mut Picture, mark: BoardMark) {
    let mut put_in = |cell: Cell, glyph: char| {
        let (left, top) = position_of(cell.corner());
        picture.put(left + 3, top + 1, glyph, Ink::Alarm);
    };
    match mark {
        BoardMark::Cell(cell) => put_in(cell, '!'),
        BoardMark::Tile(placement) => placement.cells().for_each(|cell| put_in(cell, '!')),
        BoardMark::Hint(placement) => placement.cells().for_each(|cell| put_in(cell, '*')),
        BoardMark::Point(point) => {
            let (column, row) = position_of(point);
            picture.put(column, row, '!', Ink::Alarm);
        }
    }
}

/// Draws a tile under its letter and its orientation.
pub(super) fn tile(tile: Tile, orientation: Orientation, options: DrawOptions) -> Picture {
    let placement = Placement::new(tile, Cell::TOP_LEFT, orientation);
    let (width, height) = orientation.size();
    let right = CELL_WIDTH * usize::from(width);
    let bottom = CELL_HEIGHT * usize::from(height);

    let mut drawing = Picture::default();
    for row in 0..=bottom {
        let (edge, fill) = if row % bottom == 0 {
            (' ', options.glyph('─', '-'))
        } else {
            (options.glyph('│', '|'), ' ')
        };
        drawing.write(0, row, &format!("{edge}{}{edge}", fill.to_string().repeat(right - 1)), Ink::Faint);
    }
    for (point, terrain) in placement.corners() {
        put_point(&mut drawing, point, terrain, options);
    }
    for (cell, [upper, lower]) in placement.bridges() {
        let diagonal = if upper.x() < lower.x() { Diagonal::Falling } else { Diagonal::Rising };
        put_bridge(&mut drawing, cell, diagonal, Ink::Strong, options);
    }

    let mut picture = Picture::default();
    picture.write(0, 0, &format!("{tile} {}", orientation.letter()), Ink::Strong);
    picture.add_below(&drawing);
    picture
}

/// Draws one tile in all four orientations.
pub(super) fn orientations(shown: Tile, options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    picture.add_flowing(Orientation::ALL.map(|orientation| tile(shown, orientation, options)), 2, options);
    picture
}

/// Draws the unplaced tiles in all four orientations, as `show pieces` does.
pub(crate) fn pieces(board: &Board, options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    if board.is_solved() {
        picture.add_paragraph("All six tiles are on the board.", Ink::Plain, options);
        return picture;
    }
    let padded_orientations = |unplaced| {
        let mut picture = orientations(unplaced, options);
        picture.put(0, picture.height(), ' ', Ink::Plain);
        picture
    };
    picture.add_flowing(board.unplaced().map(padded_orientations), 8, options);
    picture.add_paragraph(
        "R red, G green, o empty land, ~ water. Land must lie on the board's islands.",
        Ink::Faint,
        options,
    );
    picture
}

/// Draws every tile, facing north.
pub(crate) fn tile_row(options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    picture.add_flowing(Tile::ALL.map(|each| tile(each, Orientation::North, options)), 3, options);
    picture
}
