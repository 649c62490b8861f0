//! From a full board to an objective.

use super::{Board, Objective, Placement};

impl Board {
    /// The objective of a full board's shape, with these starting tiles.
    pub(crate) fn shape_as_objective(&self, tiles: &[Placement]) -> Option<Objective> {
        Objective::new(&self.shape().connections().collect::<Vec<_>>(), tiles)
            .ok()
            .filter(|_| self.is_solved())
    }

    /// The fewest tiles of a full board that leave it as its shape's only solution.
    pub(crate) fn clues(&self) -> Option<Vec<Placement>> {
        let chosen =
            |subset: u8| self.tiles().filter(|tile| subset >> tile.tile() as u8 & 1 == 1).collect::<Vec<_>>();
        let is_enough = |tiles: &Vec<Placement>| {
            self.shape_as_objective(tiles).is_some_and(|objective| objective.board().solutions().count() == 1)
        };
        (0..64).map(chosen).filter(is_enough).min_by_key(Vec::len)
    }
}
