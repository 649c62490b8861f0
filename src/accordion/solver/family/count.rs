//! Counts the sequences of moves that win.
//!
//! A position's count is the sum of its children's. Many orders of moves lead to one position, so each count
//! is cached.

use rustc_hash::FxHashMap;

use super::{FamilyRules, Position, revenge_pile};
use crate::accordion::Card;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};
use crate::accordion::solver::search::Goal;

/// The memory charged for each cached count. It allows for the map's spare capacity, and for the old table
/// that is held while the map grows.
const BYTES_PER_POSITION: usize = 200;

/// The state of one depth-first count.
struct WinCounter<'a, 'm> {
    family: &'a FamilyRules,
    goal: Goal,
    meter: &'a mut BudgetMeter<'m>,
    /// The number of wins from each row counted so far. It is emptied whenever it is full.
    cache: FxHashMap<[u64; 6], u64>,
    max_cached: usize,
}

/// Returns how many sequences of moves take `cards` to the goal, or `None` if that overflows a `u64`.
pub(crate) fn count_wins(
    cards: &[Card],
    family: &FamilyRules,
    goal: Goal,
    meter: &mut BudgetMeter<'_>,
    memory_bytes: usize,
) -> Result<Option<u64>, Cutoff> {
    let max_cached = memory_bytes / BYTES_PER_POSITION;
    WinCounter { family, goal, meter, cache: FxHashMap::default(), max_cached }
        .count(Position::new(cards), cards.len() as u32)
}

impl WinCounter<'_, '_> {
    /// Returns the number of wins from a position of `len` piles, or `None` if that overflows.
    fn count(&mut self, position: Position<6>, len: u32) -> Result<Option<u64>, Cutoff> {
        let family = self.family;
        let revenge = revenge_pile(position.row, len, self.goal);
        let has_lost_revenge_card = self.goal.revenge_card.is_some() && revenge == 0;
        if has_lost_revenge_card || family.min_piles(position.showing, len) > self.goal.max_piles {
            return Ok(Some(0));
        }
        if len <= self.goal.max_piles {
            return Ok(Some(1));
        }
        if let Some(&wins) = self.cache.get(&position.row.0) {
            return Ok(Some(wins));
        }

        let mut moves = tinyvec::TinyVec::<[_; 32]>::new();
        family.for_each_move(position.row, len, revenge, |mv| moves.push(mv));
        self.meter.spend(moves.len() as u32)?;

        let mut total: u64 = 0;
        for mv in moves {
            // With `discard`, a pair that can move both ways is listed once, but is two moves.
            let distance = mv.from.abs_diff(mv.onto);
            let is_double = family.rules.discards
                && family.rules.left.contains(distance)
                && family.rules.right.contains(distance);
            let wins = self.count(family.after(position, mv), len - family.piles_per_move())?;
            match wins.and_then(|wins| wins.checked_mul(1 + u64::from(is_double))?.checked_add(total)) {
                Some(sum) => total = sum,
                None => return Ok(None),
            }
        }

        if self.cache.len() >= self.max_cached {
            self.cache.clear();
        }
        self.cache.insert(position.row.0, total);
        Ok(Some(total))
    }
}
