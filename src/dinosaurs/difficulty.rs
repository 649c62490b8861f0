//! Estimates how hard a board is for a person.

use std::collections::HashMap;
use std::fmt;

use super::{Board, Cell, Placement};

/// The number of tiles that a patient player can expect to put down and take back before finishing.
///
/// That player picks any open cell at random, tries the placements that cover it in random order, carries on
/// in the same way after each, and takes a tile back when nothing after it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Difficulty(u32);

impl Difficulty {
    /// Returns the expected number of tiles taken back, in tenths.
    pub const fn tenths(self) -> u32 {
        self.0
    }

    /// Returns the expected number of tiles taken back, to the nearest whole number.
    pub(crate) const fn rounded(self) -> u32 {
        (self.0 + 5) / 10
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// The result of the patient player's search from one board.
#[derive(Clone, Copy)]
struct Effort {
    /// Whether the board can be finished.
    succeeds: bool,
    /// The expected number of tiles taken back before the player finishes, or gives this board up.
    taken_back: f64,
}

impl Board {
    /// Returns how hard it is to finish from here, or `None` if that cannot be done.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let Effort { succeeds, taken_back } = effort(*self, &mut HashMap::new());
        succeeds.then_some(Difficulty((taken_back * 10.0).round() as u32))
    }
}

/// Packs a board's placements into a byte for each tile. The key tells the boards of one objective apart, and
/// is far quicker to hash than they are.
fn cache_key(board: &Board) -> u64 {
    let byte = |placement: Placement| {
        let (x, y) = placement.position();
        u64::from(1 + x * 16 + y * 4 + placement.orientation() as u8) << (8 * placement.tile() as u8)
    };
    board.tiles().map(byte).sum()
}

/// Returns the effort of searching from `board`, averaged over the open cells that the player may pick.
///
/// Suppose that a cell has one right placement, and two wrong ones after which no tile fits. Each wrong one
/// is tried before the right one half of the time and costs one tile, so the cell costs 1, plus the effort
/// after the right placement.
///
/// Only the basic floating-point operations are used, in a fixed order, so every platform gets the same bits.
fn effort(board: Board, cache: &mut HashMap<u64, Effort>) -> Effort {
    if board.is_solved() {
        return Effort { succeeds: true, taken_back: 0.0 };
    }
    let key = cache_key(&board);
    if let Some(&effort) = cache.get(&key) {
        return effort;
    }

    let tries: Vec<_> = board
        .moves()
        .filter_map(|placement| Some((placement, effort(board.place(placement).ok()?, cache))))
        .collect();

    let mut total = 0.0;
    for cell in Cell::all() {
        let mut right_moves = 0.0;
        let mut taken_back_after_right = 0.0;
        let mut wasted = 0.0;
        for (_, effort) in tries.iter().filter(|(placement, _)| placement.covers(cell)) {
            if effort.succeeds {
                right_moves += 1.0;
                taken_back_after_right += effort.taken_back;
            } else {
                wasted += 1.0 + effort.taken_back;
            }
        }
        // A wrong placement comes before all the right ones once in `right_moves + 1` orders.
        total += wasted / (right_moves + 1.0) + taken_back_after_right / f64::max(right_moves, 1.0);
    }

    let open_cells = 2 * board.unplaced().count();
    let effort = Effort {
        succeeds: tries.iter().any(|(_, effort)| effort.succeeds),
        taken_back: total / open_cells as f64,
    };
    cache.insert(key, effort);
    effort
}
