//! The marks that a picture of the Dinosaurs board can carry, after a refused placement or a hint.

use crate::dinosaurs::{Cell, Placement, PlacementError, Point};

/// A part of the board to draw attention to: where a refused placement went wrong, or where a hint points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardMark {
    /// A cell that is already covered, or whose connection differs from the objective.
    Cell(Cell),
    /// A point where land would lie on water, or where red and green would meet.
    Point(Point),
    /// The cells of a tile that is already in use, or that would lie partly off the board.
    Tile(Placement),
    /// The cells where a hint puts a tile. This is the only mark that is not a mistake.
    Hint(Placement),
}

impl BoardMark {
    /// Returns the mark that shows why `placement` was refused.
    pub(crate) fn new(placement: Placement, error: PlacementError) -> BoardMark {
        match error {
            PlacementError::TileInUse(current) => BoardMark::Tile(current),
            PlacementError::OffBoard => BoardMark::Tile(placement),
            PlacementError::Overlap(cell, _) => BoardMark::Cell(cell),
            PlacementError::LandOnWater(point) | PlacementError::Dangerous(point) => BoardMark::Point(point),
            PlacementError::ExtraConnection(connection) | PlacementError::MissingConnection(connection) => {
                BoardMark::Cell(connection.cell())
            }
        }
    }
}
