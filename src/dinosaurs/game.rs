//! A board together with how it came about.

use super::{Board, Entry, Level, Objective, Placement, PlacementError, RemovalError, Tile};

/// A board, its place in a book, and the order in which the player's tiles went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// `None` on a free board.
    pub objective: Option<Objective>,
    pub in_book: Option<(u32, Level)>,
    pub board: Board,
    /// All six tiles, the one placed last at the end.
    order: [Tile; 6],
}

impl Game {
    pub(crate) fn new(objective: Option<Objective>) -> Game {
        let board = objective.map_or_else(Board::free, |objective| objective.board());
        Game { objective, in_book: None, board, order: Tile::ALL }
    }

    pub(crate) fn from_book(entry: &Entry) -> Game {
        Game { in_book: Some((entry.number, entry.level)), ..Game::new(Some(entry.objective)) }
    }

    pub(crate) fn restarted(&self) -> Game {
        Game { in_book: self.in_book, ..Game::new(self.objective) }
    }

    pub(crate) fn place(&mut self, placement: Placement) -> Result<(), PlacementError> {
        let before = self.board;
        self.board = before.place(placement)?;
        if self.board != before {
            self.order.sort_by_key(|&tile| tile == placement.tile());
        }
        Ok(())
    }

    /// The game after these placements, as far as they are legal.
    pub(crate) fn after(mut self, placements: &[Placement]) -> Game {
        let _ = placements.iter().try_for_each(|&placement| self.place(placement));
        self
    }

    pub(crate) fn remove(&mut self, tile: Tile) -> Result<(), RemovalError> {
        self.board = self.board.remove(tile)?;
        Ok(())
    }

    /// Takes a placement's tile off the board, if it lies anywhere else.
    pub(crate) fn lift_for(&mut self, placement: Placement) -> Result<(), RemovalError> {
        match self.board.placement_of(placement.tile()) {
            Some(lying) if lying != placement => self.remove(placement.tile()),
            _ => Ok(()),
        }
    }

    /// The player's tiles, in the order in which they went down.
    pub(crate) fn played(&self) -> Vec<Placement> {
        let loose = self.order.into_iter().filter(|&tile| !self.board.is_fixed(tile));
        loose.filter_map(|tile| self.board.placement_of(tile)).collect()
    }

    /// The statement that starts this game with no need of a book.
    pub(crate) fn objective_statement(&self) -> String {
        match self.objective {
            Some(objective) => format!("objective {objective}"),
            None => "objective none".to_owned(),
        }
    }
}
