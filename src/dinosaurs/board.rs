//! The board, and the rules for putting tiles on it and taking them off.

use super::placement::{FITTING, Footprint};
use super::{Cell, Colour, Connection, Placement, Point, Shape, Terrain, Tile};

/// The tiles that are down, and the shape that they must make, if any.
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
    placed: [Option<Placement>; 6],
    fixed: [bool; 6],
    claimed: Footprint,
}

/// Why a tile cannot go somewhere. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacementError {
    /// The tile already lies at this other place.
    #[error("tile {tile} is already on the board, at {0}", tile = .0.tile())]
    TileInUse(Placement),
    /// Part of it lies outside.
    #[error("part of it would lie off the board, which is 4 cells wide and 3 high")]
    OffBoard,
    /// It covers a cell that this tile covers.
    #[error("cell {0} is already covered by tile {1}")]
    Overlap(Cell, Tile),
    /// It has land at this point, where the board has water.
    #[error("its land would lie on the water at {0}")]
    LandOnWater(Point),
    /// Red and green would meet at this centre.
    #[error("red and green dinosaurs would share the island at {0}")]
    Dangerous(Point),
    /// It makes this connection, which the objective lacks.
    #[error("it would connect {} and {}, which the objective keeps apart", .0.ends()[0], .0.ends()[1])]
    ExtraConnection(Connection),
    /// It lacks this connection, which the objective has.
    #[error("it would leave water between {} and {}, which the objective connects", .0.ends()[0], .0.ends()[1])]
    MissingConnection(Connection),
}

/// Why a tile cannot be taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RemovalError {
    /// It is not down.
    #[error("tile {0} is not on the board")]
    NotPlaced(Tile),
    /// The objective starts with it.
    #[error("tile {0} is one of the objective's starting tiles, which cannot be moved")]
    Fixed(Tile),
}

impl Board {
    /// An empty board with no objective.
    pub fn free() -> Board {
        Board::default()
    }

    pub fn aiming_for(goal: Shape) -> Board {
        Board { goal: Some(goal), ..Board::default() }
    }

    /// The board with every tile that is down made a starting tile.
    pub(super) fn with_tiles_fixed(self) -> Board {
        Board { fixed: self.placed.map(|placement| placement.is_some()), ..self }
    }

    /// The connections that the objective asks for; `None` on a free board.
    pub fn goal(&self) -> Option<Shape> {
        self.goal
    }

    /// The connections that the placed tiles make.
    pub fn shape(&self) -> Shape {
        Shape(self.claimed.connected)
    }

    /// The placed tiles, in tile order.
    pub fn tiles(&self) -> impl Iterator<Item = Placement> + use<> {
        self.placed.into_iter().flatten()
    }

    /// The tiles that are not down yet.
    pub fn unplaced(&self) -> impl Iterator<Item = Tile> + '_ {
        Tile::ALL.into_iter().filter(|&tile| self.placement_of(tile).is_none())
    }

    /// Where a tile lies.
    pub fn placement_of(&self, tile: Tile) -> Option<Placement> {
        self.placed[tile as usize]
    }

    /// The tile that covers a cell.
    pub fn tile_at(&self, cell: Cell) -> Option<Tile> {
        let covers = |placement: &Placement| placement.covers(cell);
        self.tiles().find(covers).map(Placement::tile)
    }

    /// Whether the objective starts with this tile.
    pub fn is_fixed(&self, tile: Tile) -> bool {
        self.fixed[tile as usize]
    }

    /// Whether all six tiles are down.
    pub fn is_solved(&self) -> bool {
        self.placed.iter().all(Option::is_some)
    }

    /// What lies at a point.
    pub fn island(&self, point: Point) -> Terrain {
        if self.claimed.red & point.bit() != 0 {
            Terrain::Home(Colour::Red)
        } else if self.claimed.green & point.bit() != 0 {
            Terrain::Home(Colour::Green)
        } else if point.is_centre() {
            Terrain::Empty
        } else {
            Terrain::Water
        }
    }

    /// The legal new placements, sorted.
    pub fn moves(&self) -> impl Iterator<Item = Placement> + '_ {
        let is_legal = |&&(placement, footprint): &&(Placement, Footprint)| {
            self.placement_of(placement.tile()).is_none()
                && self.claimed.covered & footprint.covered == 0
                && self.claimed.clashes(footprint) == 0
                && self.against_goal(footprint) == 0
        };
        FITTING.iter().filter(is_legal).map(|&(placement, _)| placement)
    }

    /// The legal new placements that cover a cell, sorted.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Placement> + '_ {
        self.moves().filter(move |placement| placement.covers(cell))
    }

    /// The board with the tile placed, or why the rules forbid it. Placing a tile exactly where it
    /// already lies does nothing.
    pub fn place(mut self, placement: Placement) -> Result<Board, PlacementError> {
        if let Some(first) = self.objections(placement).next() {
            return Err(first);
        }
        self.placed[placement.tile() as usize] = Some(placement);
        self.claimed = self.claimed.with(placement.footprint());
        Ok(self)
    }

    /// One for each rule that the placement breaks, in the order of the rules.
    pub fn objections(&self, placement: Placement) -> impl Iterator<Item = PlacementError> + use<> {
        let (lying, on_water) = (self.placement_of(placement.tile()), placement.land_on_water());
        // Islands and connections mean something only where the tile fits the board.
        let footprint = (placement.is_on_board() && on_water.is_none()).then(|| placement.footprint());
        let against_goal = |footprint: Footprint| {
            let cell = Cell::each_of(self.against_goal(footprint)).next()?;
            let is_extra = footprint.connected & cell.bit() != 0;
            Some(if is_extra { PlacementError::ExtraConnection } else { PlacementError::MissingConnection }(
                cell.connection(),
            ))
        };
        let mut covered = placement.cells().filter(|cell| self.claimed.covered & cell.bit() != 0);
        let objections = [
            lying.map(PlacementError::TileInUse),
            (!placement.is_on_board()).then_some(PlacementError::OffBoard),
            covered.find_map(|cell| Some(PlacementError::Overlap(cell, self.tile_at(cell)?))),
            on_water.map(PlacementError::LandOnWater),
            footprint
                .and_then(|footprint| Point::first_of(self.claimed.clashes(footprint)))
                .map(PlacementError::Dangerous),
            footprint.and_then(against_goal),
        ];
        objections.into_iter().flatten().filter(move |_| lying != Some(placement))
    }

    /// The legal new placements whose top-left corner is a cell, sorted.
    pub fn candidates_at(&self, cell: Cell) -> impl Iterator<Item = Placement> + '_ {
        self.moves().filter(move |placement| placement.position() == (cell.corner().x(), cell.corner().y()))
    }

    /// The board without the tile, or why it cannot be taken off.
    pub fn remove(mut self, tile: Tile) -> Result<Board, RemovalError> {
        if self.is_fixed(tile) {
            return Err(RemovalError::Fixed(tile));
        }
        self.placed[tile as usize].take().ok_or(RemovalError::NotPlaced(tile))?;
        self.claimed = self.tiles().map(Placement::footprint).fold(Footprint::default(), Footprint::with);
        Ok(self)
    }

    /// The cells in which a footprint and the goal differ.
    fn against_goal(&self, footprint: Footprint) -> u16 {
        self.goal.map_or(0, |goal| (goal.0 ^ footprint.connected) & footprint.covered)
    }
}
