//! Turns a full board into an objective, for people who design their own puzzles.

use super::{Board, Objective, Placement};

impl Board {
    /// Returns the objective that has this board's shape and these starting tiles. Returns `None` if the
    /// board is not full, or if the objective would be invalid.
    pub(crate) fn shape_as_objective(&self, tiles: &[Placement]) -> Option<Objective> {
        if !self.is_solved() {
            return None;
        }
        let connections: Vec<_> = self.shape().connections().collect();
        Objective::new(&connections, tiles).ok()
    }

    /// Returns the fewest starting tiles that make this board the only solution of its shape, or `None` if
    /// the board is not full.
    pub(crate) fn clues(&self) -> Option<Vec<Placement>> {
        // A subset has one bit for each of the six tiles.
        let tiles_in = |subset: u8| -> Vec<Placement> {
            self.tiles().filter(|placement| (subset >> placement.tile() as u8) & 1 == 1).collect()
        };
        let has_one_solution = |objective: Objective| objective.board().solutions().count() == 1;
        (0..64)
            .map(tiles_in)
            .filter(|tiles| self.shape_as_objective(tiles).is_some_and(has_one_solution))
            .min_by_key(Vec::len)
    }
}
