//! The board, and the rules for putting tiles on it and taking them off.

use super::placement::{FITTING_PLACEMENTS, Footprint};
use super::{Cell, Colour, Connection, Placement, Point, Shape, Terrain, Tile};

/// The tiles that are down, and the shape that they must make, if any.
///
/// A board is a small `Copy` value that always obeys the rules: [`Board::place`] and [`Board::remove`]
/// return either a new board or the reason that they cannot.
///
/// ```
/// use puz::dinosaurs::{Board, Objective};
///
/// let objective: Objective = "001120111102112231424233 b00We01Sd11N".parse()?;
/// let board = objective.board().place("a20W".parse()?)?;
/// assert_eq!(board.tiles().count(), 4);
/// assert!(board.place("f20W".parse()?).is_err());
/// assert_eq!(Board::free().moves().count(), 102);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    goal: Option<Shape>,
    /// The placement of each tile, indexed by tile.
    placed: [Option<Placement>; 6],
    /// Whether each tile is a starting tile, indexed by tile.
    fixed: [bool; 6],
    /// The union of the footprints of the placed tiles.
    footprint: Footprint,
}

/// The reason that a tile cannot go somewhere. [`Board::place`] gives the first variant that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacementError {
    /// The tile already lies at this other place.
    #[error("tile {tile} is already on the board, at {0}", tile = .0.tile())]
    TileInUse(Placement),
    /// Part of the tile lies off the board.
    #[error("part of it would lie off the board, which is 4 cells wide and 3 high")]
    OffBoard,
    /// This cell is already covered by this other tile.
    #[error("cell {0} is already covered by tile {1}")]
    Overlap(Cell, Tile),
    /// The tile has land at this point, where the board has water.
    #[error("its land would lie on the water at {0}")]
    LandOnWater(Point),
    /// Red and green would meet at this centre.
    #[error("red and green dinosaurs would share the island at {0}")]
    Dangerous(Point),
    /// The tile makes this connection, which the objective lacks.
    #[error("it would connect {} and {}, which the objective keeps apart", .0.ends()[0], .0.ends()[1])]
    ExtraConnection(Connection),
    /// The tile covers the cell of this connection, which the objective has, but does not make it.
    #[error("it would leave water between {} and {}, which the objective connects", .0.ends()[0], .0.ends()[1])]
    MissingConnection(Connection),
}

/// The reason that a tile cannot be taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RemovalError {
    /// The tile is not on the board.
    #[error("tile {0} is not on the board")]
    NotPlaced(Tile),
    /// The tile is one of the objective's starting tiles.
    #[error("tile {0} is one of the objective's starting tiles, which cannot be moved")]
    Fixed(Tile),
}

impl Board {
    /// Creates a free board: an empty one with no objective, on which the land may take any shape.
    pub fn free() -> Board {
        Board::default()
    }

    /// Creates an empty board whose tiles must make the shape `goal`.
    pub fn with_goal(goal: Shape) -> Board {
        Board { goal: Some(goal), ..Board::default() }
    }

    /// Returns this board with every placed tile made a starting tile.
    pub(super) fn with_tiles_fixed(self) -> Board {
        Board { fixed: self.placed.map(|placement| placement.is_some()), ..self }
    }

    /// Returns the connections that the objective asks for, or `None` on a free board.
    pub fn goal(&self) -> Option<Shape> {
        self.goal
    }

    /// Returns the connections that the placed tiles make.
    pub fn shape(&self) -> Shape {
        Shape(self.footprint.connected)
    }

    /// Returns the placed tiles, in tile order.
    pub fn tiles(&self) -> impl Iterator<Item = Placement> + use<> {
        self.placed.into_iter().flatten()
    }

    /// Returns the tiles that are not on the board yet.
    pub fn unplaced(&self) -> impl Iterator<Item = Tile> + '_ {
        Tile::ALL.into_iter().filter(|&tile| self.placement_of(tile).is_none())
    }

    /// Returns where a tile lies, if it is on the board.
    pub fn placement_of(&self, tile: Tile) -> Option<Placement> {
        self.placed[tile as usize]
    }

    /// Returns the tile that covers a cell, if any does.
    pub(crate) fn tile_at(&self, cell: Cell) -> Option<Tile> {
        let covers = |placement: &Placement| placement.covers(cell);
        self.tiles().find(covers).map(Placement::tile)
    }

    /// Returns whether this is one of the objective's starting tiles, which cannot be moved.
    pub(crate) fn is_fixed(&self, tile: Tile) -> bool {
        self.fixed[tile as usize]
    }

    /// Returns whether all six tiles are on the board.
    pub fn is_solved(&self) -> bool {
        self.placed.iter().all(Option::is_some)
    }

    /// Returns what lies at a point: water, an empty island, or the home of a dinosaur.
    pub fn terrain_at(&self, point: Point) -> Terrain {
        if self.footprint.red & point.bit() != 0 {
            Terrain::Home(Colour::Red)
        } else if self.footprint.green & point.bit() != 0 {
            Terrain::Home(Colour::Green)
        } else if point.is_centre() {
            Terrain::Empty
        } else {
            Terrain::Water
        }
    }

    /// Returns the legal placements of the unplaced tiles, sorted.
    pub fn moves(&self) -> impl Iterator<Item = Placement> + '_ {
        let is_legal = |&&(placement, footprint): &&(Placement, Footprint)| {
            self.placement_of(placement.tile()).is_none()
                && self.footprint.covered & footprint.covered == 0
                && self.footprint.clashes(footprint) == 0
                && self.goal_mismatches(footprint) == 0
        };
        FITTING_PLACEMENTS.iter().filter(is_legal).map(|&(placement, _)| placement)
    }

    /// Returns the legal new placements that cover a cell, sorted.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Placement> + '_ {
        self.moves().filter(move |placement| placement.covers(cell))
    }

    /// Returns the board with the tile placed, or the first rule that forbids it. Placing a tile exactly
    /// where it already lies does nothing.
    pub fn place(mut self, placement: Placement) -> Result<Board, PlacementError> {
        if let Some(first) = self.placement_errors(placement).next() {
            return Err(first);
        }
        self.placed[placement.tile() as usize] = Some(placement);
        self.footprint = self.footprint.union(placement.footprint());
        Ok(self)
    }

    /// Returns an error for each rule that the placement breaks, in the order of the rules. A tile that
    /// already lies exactly there breaks none.
    pub fn placement_errors(&self, placement: Placement) -> impl Iterator<Item = PlacementError> + use<> {
        let current = self.placement_of(placement.tile());
        let on_water = placement.land_on_water();
        // Islands and connections mean something only where the tile fits the board.
        let footprint = (placement.is_on_board() && on_water.is_none()).then(|| placement.footprint());
        let mut overlaps = placement.cells().filter(|cell| self.footprint.covered & cell.bit() != 0);

        let errors = [
            current.map(PlacementError::TileInUse),
            (!placement.is_on_board()).then_some(PlacementError::OffBoard),
            overlaps.find_map(|cell| Some(PlacementError::Overlap(cell, self.tile_at(cell)?))),
            on_water.map(PlacementError::LandOnWater),
            footprint
                .and_then(|footprint| Point::first_in(self.footprint.clashes(footprint)))
                .map(PlacementError::Dangerous),
            footprint.and_then(|footprint| self.goal_error(footprint)),
        ];
        errors.into_iter().flatten().filter(move |_| current != Some(placement))
    }

    /// Returns the legal new placements whose top-left cell is `cell`, sorted.
    pub fn candidates_at(&self, cell: Cell) -> impl Iterator<Item = Placement> + '_ {
        self.moves().filter(move |placement| placement.position() == (cell.corner().x(), cell.corner().y()))
    }

    /// Returns the board without the tile, or the reason that it cannot be taken off.
    pub fn remove(mut self, tile: Tile) -> Result<Board, RemovalError> {
        if self.is_fixed(tile) {
            return Err(RemovalError::Fixed(tile));
        }
        self.placed[tile as usize].take().ok_or(RemovalError::NotPlaced(tile))?;
        self.footprint = self.tiles().map(Placement::footprint).fold(Footprint::default(), Footprint::union);
        Ok(self)
    }

    /// Returns the error for the first cell in which a footprint and the goal differ.
    fn goal_error(&self, footprint: Footprint) -> Option<PlacementError> {
        let cell = Cell::all_in(self.goal_mismatches(footprint)).next()?;
        if footprint.connected & cell.bit() != 0 {
            Some(PlacementError::ExtraConnection(cell.connection()))
        } else {
            Some(PlacementError::MissingConnection(cell.connection()))
        }
    }

    /// Returns the set of cells that a footprint covers and in which its connections differ from the goal's.
    fn goal_mismatches(&self, footprint: Footprint) -> u16 {
        self.goal.map_or(0, |goal| (goal.0 ^ footprint.connected) & footprint.covered)
    }
}
