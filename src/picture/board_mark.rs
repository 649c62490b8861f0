//! What a picture marks after a refused placement.

use crate::dinosaurs::{Cell, Placement, PlacementError, Point};

/// The part of the board that a refused placement went wrong at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Cell(Cell),
    Point(Point),
    Tile(Placement),
    /// Not a fault, but where a hint puts a tile.
    Hinted(Placement),
}

impl Spot {
    pub(crate) fn new(placement: Placement, why: PlacementError) -> Spot {
        match why {
            PlacementError::TileInUse(lying) => Spot::Tile(lying),
            PlacementError::OffBoard => Spot::Tile(placement),
            PlacementError::Overlap(cell, _) => Spot::Cell(cell),
            PlacementError::LandOnWater(point) | PlacementError::Dangerous(point) => Spot::Point(point),
            PlacementError::ExtraConnection(connection) | PlacementError::MissingConnection(connection) => {
                Spot::Cell(connection.cell())
            }
        }
    }
}
