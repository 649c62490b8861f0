//! Splits a row into *stretches*: runs of piles that no pile can ever leave. This holds under any rules.
//!
//! The hardest lost decks are several small games side by side. Searched together, their numbers of positions
//! multiply. Searched apart, they only add up, and the lowest score of the row is the sum of its stretches'
//! lowest scores.
//!
//! Each card begins as a stretch of its own. Until a pile crosses from one stretch to another, each plays as
//! if it were alone, so all of its rows can be listed alone. That shows which cards can ever lie near its
//! ends. Two stretches that could exchange a pile are joined, with all between them, and listed again, until
//! no two could.
//!
//! Under the classic rules, `H2 H3 S2 S5` ends as two stretches:
//!
//! ```text
//! stretch   its rows      cards near the boundary
//! H2 H3     H2 H3, H3     at depth 0: H3        at depth 1: H2
//! S2 S5     S2 S5, S5     at depth 0: S2, S5    at depth 1: S5
//! ```
//!
//! A move of 1 across the boundary needs a match between two cards at depth 0, and a move of 3 between two
//! whose depths add up to 2. Neither exists: the twos match, but are only ever 2 apart. So each stretch
//! leaves a pile, and the row is lost.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{FamilyRules, Position};
use crate::accordion::Card;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};

/// The most moves that may be made in splitting one row. They take some hundredths of a second.
const MAX_MOVES: u64 = 600_000;
/// The furthest that any rules let a pile go.
const MAX_DISTANCE: usize = 9;
/// The memory charged for each row, which allows for the two layers of rows that are held at once.
const BYTES_PER_ROW: usize = 300;

/// A run of piles, and a summary of every row that it can become when it is played alone.
pub(crate) struct Stretch {
    /// The indices of its piles in the whole row.
    pub(crate) piles: Range<usize>,
    /// The set of lengths that it can have, with bit `n` for `n` piles.
    lengths: u64,
    /// The set of card codes that can ever lie at each depth from its left end, where 0 is the end pile.
    from_left: [u64; MAX_DISTANCE],
    /// The set of card codes that can ever lie at each depth from its right end.
    from_right: [u64; MAX_DISTANCE],
}

impl Stretch {
    /// Returns the fewest piles that the stretch can come down to.
    pub(crate) fn min_piles(&self) -> u32 {
        self.lengths.trailing_zeros()
    }
}

/// Returns the indices of the bits that are set, lowest first.
fn members(set: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

impl FamilyRules {
    /// Returns the row's stretches from left to right, or `None` if one has too many rows to list.
    pub(crate) fn stretches(
        &self,
        cards: &[Card],
        meter: &mut BudgetMeter<'_>,
        memory_bytes: usize,
    ) -> Result<Option<Vec<Stretch>>, Cutoff> {
        let stop_at = meter.spent() + MAX_MOVES;
        let max_rows = memory_bytes / BYTES_PER_ROW;
        let mut stretches = Vec::new();
        for pile in 0..cards.len() {
            // Start with this pile alone, and absorb earlier stretches until it can interact with none.
            let mut piles = pile..pile + 1;
            loop {
                let Some(last) = self.play_out(cards, piles.clone(), meter, stop_at, max_rows)? else {
                    return Ok(None);
                };
                let Some(first) = self.first_interacting(&stretches, &last) else {
                    stretches.push(last);
                    break;
                };
                piles.start = stretches[first].piles.start;
                stretches.truncate(first);
            }
        }
        Ok(Some(stretches))
    }

    /// Lists every row that `piles` can become when played alone, breadth first, and summarises them.
    ///
    /// Returns `None` if the meter passes `stop_at`, or if more than `max_rows` rows have one length.
    fn play_out(
        &self,
        cards: &[Card],
        piles: Range<usize>,
        meter: &mut BudgetMeter<'_>,
        stop_at: u64,
        max_rows: usize,
    ) -> Result<Option<Stretch>, Cutoff> {
        let mut rows = vec![Position::<6>::new(&cards[piles.clone()])];
        let mut len = piles.len() as u32;
        let mut stretch =
            Stretch { piles, lengths: 0, from_left: [0; MAX_DISTANCE], from_right: [0; MAX_DISTANCE] };
        let longest_distance = self.distances.last().map_or(0, |allowed| allowed.distance);

        while !rows.is_empty() {
            stretch.lengths |= 1 << len;
            let mut seen = FxHashSet::default();
            let mut shorter = Vec::new();
            for position in rows {
                for depth in 0..longest_distance.min(len) {
                    stretch.from_left[depth as usize] |= 1 << position.row.code_at(depth);
                    stretch.from_right[depth as usize] |= 1 << position.row.code_at(len - 1 - depth);
                }

                let mut moves = 0;
                self.for_each_move(position.row, len, 0, |mv| {
                    let child = self.after(position, mv);
                    moves += 1;
                    if seen.insert(child.row.0) {
                        shorter.push(child);
                    }
                });
                meter.spend(moves)?;
                if meter.spent() > stop_at || shorter.len() > max_rows {
                    return Ok(None);
                }
            }
            rows = shorter;
            len = len.saturating_sub(self.piles_per_move());
        }
        Ok(Some(stretch))
    }

    /// Returns the index of the leftmost of the `earlier` stretches that could exchange a pile with `last`.
    fn first_interacting(&self, earlier: &[Stretch], last: &Stretch) -> Option<usize> {
        // The numbers of piles that can lie between `stretch` and `last`, with bit `n` for `n` piles.
        let mut gaps = 1_u64;
        let mut first = None;
        for (index, stretch) in earlier.iter().enumerate().rev() {
            if self.can_interact(stretch, gaps, last) {
                first = Some(index);
            }
            gaps = members(stretch.lengths).fold(0, |wider, len| wider | gaps << len);
        }
        first
    }

    /// Returns whether a card of `left` and one of `right` could match at a distance that a pile may go.
    /// `gaps` is the set of the numbers of piles that can lie between the two stretches.
    fn can_interact(&self, left: &Stretch, gaps: u64, right: &Stretch) -> bool {
        for allowed in &self.distances {
            // A move passes over `distance - 1` piles. Those that are not in the gap are in the stretches.
            let passed = allowed.distance as usize - 1;
            for total_depth in members(gaps).filter_map(|gap| passed.checked_sub(gap)) {
                for depth in 0..=total_depth {
                    if self.any_match(left.from_right[depth], right.from_left[total_depth - depth]) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Returns whether any card in one set of codes matches any in the other.
    fn any_match(&self, ones: u64, others: u64) -> bool {
        members(ones).any(|code| self.neighbours[code] & others != 0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::ops::ControlFlow;

    use super::*;
    use crate::accordion::{DealSize, Table};

    #[test]
    fn stretches_leave_just_what_plain_search_does() {
        fn lowest(table: Table, known: &mut HashMap<Vec<Card>, usize>) -> usize {
            if let Some(&best) = known.get(table.tops()) {
                return best;
            }
            let best = table
                .moves()
                .map(|mv| lowest(table.apply(mv).unwrap(), known))
                .min()
                .unwrap_or(table.score());
            known.insert(table.tops().to_vec(), best);
            best
        }
        let mut split = 0;
        for words in [
            "classic",
            "skidoo",
            "bayan",
            "relaxed match rank",
            "left 1 5 right 9 match suit",
            "right 2 4 discard",
        ] {
            let rules = words.parse().unwrap();
            for deal in 0..150 {
                let table = Table::numbered(deal, DealSize::new(11).unwrap()).under(rules);
                let mut on_progress = |_| ControlFlow::Continue(());
                let stretches = FamilyRules::new(rules)
                    .stretches(table.tops(), &mut BudgetMeter::new(u64::MAX, &mut on_progress), usize::MAX)
                    .unwrap()
                    .unwrap();
                let fewest: u32 = stretches.iter().map(Stretch::min_piles).sum();
                assert_eq!(fewest as usize, lowest(table, &mut HashMap::new()), "{words}, deal {deal}");
                split += usize::from(stretches.len() > 1);
            }
        }
        assert!(split > 300, "{split}");
    }
}
