//! The searches for the classic moves: 1 or 3 to the left, by suit or rank, onto a pile that stays.
//! Their bounds and their order of moves hold under no other rules.

mod batch;
pub(super) mod beam;
mod bounds;
pub(super) mod endgame;
mod heuristic;
mod lanes;
pub(super) mod proof;

/// The lowest score, by trying every move.
#[cfg(test)]
fn plain_best(
    table: crate::accordion::Table,
    known: &mut std::collections::HashMap<Vec<crate::accordion::Card>, usize>,
) -> usize {
    if let Some(&best) = known.get(table.tops()) {
        return best;
    }
    let mut best = table.score();
    for mv in table.moves() {
        if best > 1 {
            best = best.min(plain_best(table.apply(mv).unwrap(), known));
        }
    }
    known.insert(table.tops().to_vec(), best);
    best
}
