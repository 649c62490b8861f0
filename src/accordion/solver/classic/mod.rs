//! The tuned searches for the classic moves: 1 or 3 to the left, by suit or rank, onto a pile that stays.
//! Their bounds and their order of moves hold under no other rules.
//!
//! - [`beam`] looks for a win. It ranks moves by the [`heuristic`], and hands rows of 16 piles or fewer to
//!   the [`endgame`].
//! - [`proof`] searches exhaustively.
//! - The endgame and the proof both drop the rows that the [`bounds`] rule out. They work on a [`batch`] of
//!   positions at a time, each in the branch-free form that [`lanes`] defines.

mod batch;
pub(super) mod beam;
mod bounds;
pub(super) mod endgame;
mod heuristic;
mod lanes;
pub(super) mod proof;

/// Returns the lowest score by trying every move, as a reference for the tests. `known` caches the results.
#[cfg(test)]
fn brute_force_best(
    table: crate::accordion::Table,
    known: &mut std::collections::HashMap<Vec<crate::accordion::Card>, usize>,
) -> usize {
    if let Some(&best) = known.get(table.tops()) {
        return best;
    }
    let mut best = table.score();
    for mv in table.moves() {
        if best > 1 {
            best = best.min(brute_force_best(table.apply(mv).unwrap(), known));
        }
    }
    known.insert(table.tops().to_vec(), best);
    best
}
