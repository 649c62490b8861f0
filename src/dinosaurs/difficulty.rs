//! How hard a board is for a person.

use std::collections::HashMap;
use std::fmt;

use super::{Board, Cell, Placement};

/// How many tiles a patient player can expect to put down and take back before finishing.
///
/// That player picks any open cell at random, tries the placements that cover it in random order,
/// carries on in the same way after each, and takes a tile back when nothing after it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Difficulty(u32);

impl Difficulty {
    /// The expected number of tiles taken back, in tenths.
    pub const fn tenths(self) -> u32 {
        self.0
    }

    pub(crate) const fn rounded(self) -> u32 {
        (self.0 + 5) / 10
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

#[derive(Clone, Copy)]
struct Effort {
    succeeds: bool,
    taken_back: f64,
}

impl Board {
    /// How hard it is to finish from here; `None` if that cannot be done.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let Effort { succeeds, taken_back } = effort(*self, &mut HashMap::new());
        succeeds.then_some(Difficulty((taken_back * 10.0).round() as u32))
    }
}

/// Tells the boards of one objective apart, and is far quicker to hash than they are.
fn key(board: &Board) -> u64 {
    let byte = |placement: Placement| {
        let (x, y) = placement.position();
        u64::from(1 + x * 16 + y * 4 + placement.orientation() as u8) << (8 * placement.tile() as u8)
    };
    board.tiles().map(byte).sum()
}

/// Only the basic operations are used, in a fixed order, so every platform gets the same bits.
fn effort(board: Board, known: &mut HashMap<u64, Effort>) -> Effort {
    if board.is_solved() {
        return Effort { succeeds: true, taken_back: 0.0 };
    }
    let key = key(&board);
    if let Some(&effort) = known.get(&key) {
        return effort;
    }
    let tries: Vec<_> = board
        .moves()
        .filter_map(|placement| Some((placement, effort(board.place(placement).ok()?, known))))
        .collect();
    let mut total = 0.0;
    for cell in Cell::all() {
        let (mut right, mut after_right, mut wasted) = (0.0, 0.0, 0.0);
        for (_, effort) in tries.iter().filter(|(placement, _)| placement.covers(cell)) {
            if effort.succeeds {
                right += 1.0;
                after_right += effort.taken_back;
            } else {
                wasted += 1.0 + effort.taken_back;
            }
        }
        // A wrong placement comes before all the right ones once in `right + 1` orders.
        total += wasted / (right + 1.0) + after_right / f64::max(right, 1.0);
    }
    let open_cells = 2 * board.unplaced().count();
    let effort = Effort {
        succeeds: tries.iter().any(|(_, effort)| effort.succeeds),
        taken_back: total / open_cells as f64,
    };
    known.insert(key, effort);
    effort
}
