//! Finds the solutions of a board, and hints towards them.
//!
//! A safe tiling fills the board so that no island has both colours. There are few enough to list them all
//! once, in [`TILINGS`], and every question is answered exactly by filtering that list.

use std::fmt;
use std::sync::LazyLock;

use super::placement::{FITTING_PLACEMENTS, Footprint};
use super::{Board, Cell, Placement, Shape, Tile};

/// A placement for each of the six tiles, printed joined. Solutions sort as their text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution([Placement; 6]);

impl Solution {
    /// Creates a solution from six placements in any order. They are not checked against the rules.
    pub(crate) fn new(mut placements: [Placement; 6]) -> Solution {
        placements.sort_unstable();
        Solution(placements)
    }

    /// Returns the placements, in tile order.
    pub fn placements(&self) -> [Placement; 6] {
        self.0
    }

    fn contains(&self, placement: Placement) -> bool {
        self.0[placement.tile() as usize] == placement
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|placement| placement.fmt(f))
    }
}

/// Every safe tiling with the shape that it makes, sorted.
pub(super) static TILINGS: LazyLock<Vec<(Solution, Shape)>> = LazyLock::new(|| {
    let mut by_first_cell: [Vec<(Placement, Footprint)>; 12] = Default::default();
    for &(placement, footprint) in FITTING_PLACEMENTS.iter() {
        let first_cell = footprint.covered.trailing_zeros() as usize;
        by_first_cell[first_cell].push((placement, footprint));
    }

    let mut tilings = Vec::new();
    cover_first_open_cell(&by_first_cell, Footprint::default(), 0, &mut Vec::new(), &mut tilings);
    tilings.sort_unstable();
    tilings
});

/// Adds to `tilings` every safe way to complete `placed`, by backtracking.
///
/// Only the first open cell is ever covered next, so each tiling is found once. `by_first_cell` groups the
/// placements by the first cell that they cover. `claimed` is the footprint of `placed`, and `tiles_used` has
/// a bit for each of its tiles.
fn cover_first_open_cell(
    by_first_cell: &[Vec<(Placement, Footprint)>],
    claimed: Footprint,
    tiles_used: u8,
    placed: &mut Vec<Placement>,
    tilings: &mut Vec<(Solution, Shape)>,
) {
    if let Ok(all_six) = placed.as_slice().try_into() {
        tilings.push((Solution::new(all_six), Shape(claimed.connected)));
        return;
    }

    for &(placement, footprint) in &by_first_cell[claimed.covered.trailing_ones() as usize] {
        let tile = 1 << placement.tile() as u8;
        let is_taken = (tiles_used & tile != 0) | (claimed.covered & footprint.covered != 0);
        if !is_taken & (claimed.clashes(footprint) == 0) {
            placed.push(placement);
            cover_first_open_cell(
                by_first_cell,
                claimed.union(footprint),
                tiles_used | tile,
                placed,
                tilings,
            );
            placed.pop();
        }
    }
}

/// The next step towards a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The most forced placement that leads to a solution, and what forces it.
    Place(Placement, Constraint),
    /// The fewest tiles that must come off before the board can be finished.
    Remove(Vec<Tile>),
}

/// The cell or tile that has the fewest legal placements, which is the reason for a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// This many legal placements cover this cell.
    Cell(Cell, usize),
    /// This tile has this many legal placements.
    Tile(Tile, usize),
}

impl Constraint {
    fn choices(self) -> usize {
        let (Constraint::Cell(_, choices) | Constraint::Tile(_, choices)) = self;
        choices
    }

    fn is_met_by(self, placement: Placement) -> bool {
        match self {
            Constraint::Cell(cell, _) => placement.covers(cell),
            Constraint::Tile(tile, _) => placement.tile() == tile,
        }
    }
}

impl Board {
    /// Returns every way to finish from here, sorted.
    pub fn solutions(&self) -> impl Iterator<Item = Solution> + '_ {
        self.tilings_of_goal().filter(|solution| self.tiles().all(|tile| solution.contains(tile)))
    }

    /// Returns what to do next, or `None` if the board is solved or its objective has no solution.
    pub fn hint(&self) -> Option<Hint> {
        let Some(solution) = self.solutions().next() else { return self.removal_hint() };

        let open_cells = Cell::all().filter(|&cell| self.tile_at(cell).is_none());
        let cell_constraints = open_cells.map(|cell| Constraint::Cell(cell, self.candidates(cell).count()));
        let count_moves = |tile| self.moves().filter(|placement| placement.tile() == tile).count();
        let tile_constraints = self.unplaced().map(|tile| Constraint::Tile(tile, count_moves(tile)));

        let narrowest =
            cell_constraints.chain(tile_constraints).min_by_key(|constraint| constraint.choices())?;
        let placement = solution.0.into_iter().find(|&placement| narrowest.is_met_by(placement))?;
        Some(Hint::Place(placement, narrowest))
    }

    /// Returns the fewest tiles to take off so that the board can be finished. Starting tiles must stay.
    fn removal_hint(&self) -> Option<Hint> {
        let in_the_way = |solution: Solution| -> Vec<Tile> {
            self.tiles().filter(|&tile| !solution.contains(tile)).map(Placement::tile).collect()
        };
        self.tilings_of_goal()
            .map(in_the_way)
            .filter(|tiles| !tiles.iter().any(|&tile| self.is_fixed(tile)))
            .min_by_key(Vec::len)
            .map(Hint::Remove)
    }

    /// Returns the tilings that make the goal's shape, whatever tiles are down. A free board has them all.
    fn tilings_of_goal(&self) -> impl Iterator<Item = Solution> + use<> {
        let goal = self.goal();
        let makes_goal = move |(_, shape): &&(Solution, Shape)| goal.is_none_or(|goal| goal == *shape);
        TILINGS.iter().filter(makes_goal).map(|&(solution, _)| solution)
    }
}
