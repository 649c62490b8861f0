//! A game of Dinosaurs in progress: a board, its objective and the order of play.

use super::{Board, Entry, Level, Objective, Placement, PlacementError, RemovalError, Tile};

/// A board, its place in a book, and the order in which the player's tiles went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// The puzzle that is being played, or `None` on a free board.
    pub objective: Option<Objective>,
    /// The objective's number and level, if it comes from a book.
    pub in_book: Option<(u32, Level)>,
    /// The board as it is now.
    pub board: Board,
    /// All six tiles, the one placed last at the end.
    order: [Tile; 6],
}

impl Game {
    /// Starts a game of an objective, or on a free board if there is none.
    pub(crate) fn new(objective: Option<Objective>) -> Game {
        let board = objective.map_or_else(Board::free, |objective| objective.board());
        Game { objective, in_book: None, board, order: Tile::ALL }
    }

    pub(crate) fn from_book(entry: &Entry) -> Game {
        Game { in_book: Some((entry.number, entry.level)), ..Game::new(Some(entry.objective)) }
    }

    /// Returns the same game before its first placement.
    pub(crate) fn restarted(&self) -> Game {
        Game { in_book: self.in_book, ..Game::new(self.objective) }
    }

    /// Places a tile, and records it as the latest unless it already lay there.
    pub(crate) fn place(&mut self, placement: Placement) -> Result<(), PlacementError> {
        let before = self.board;
        self.board = before.place(placement)?;
        if self.board != before {
            // The sort is stable, so it only moves this tile to the end.
            self.order.sort_by_key(|&tile| tile == placement.tile());
        }
        Ok(())
    }

    /// Returns the game after these placements, stopping at the first illegal one.
    pub(crate) fn after(mut self, placements: &[Placement]) -> Game {
        for &placement in placements {
            if self.place(placement).is_err() {
                break;
            }
        }
        self
    }

    pub(crate) fn remove(&mut self, tile: Tile) -> Result<(), RemovalError> {
        self.board = self.board.remove(tile)?;
        Ok(())
    }

    /// Takes a placement's tile off the board, if it lies anywhere else.
    pub(crate) fn lift_for(&mut self, placement: Placement) -> Result<(), RemovalError> {
        match self.board.placement_of(placement.tile()) {
            Some(current) if current != placement => self.remove(placement.tile()),
            _ => Ok(()),
        }
    }

    /// Returns the player's placements, in the order in which they were made.
    pub(crate) fn played(&self) -> Vec<Placement> {
        let movable = self.order.into_iter().filter(|&tile| !self.board.is_fixed(tile));
        movable.filter_map(|tile| self.board.placement_of(tile)).collect()
    }

    /// Returns the statement that starts this game with no need of a book.
    pub(crate) fn objective_statement(&self) -> String {
        match self.objective {
            Some(objective) => format!("objective {objective}"),
            None => "objective none".to_owned(),
        }
    }
}
