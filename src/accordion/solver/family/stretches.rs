//! Splits a row into stretches that no pile can ever leave. This holds under any rules.
//!
//! Each card begins as a stretch. Until a pile crosses from one to another, each is played as if it
//! were alone, so its rows can be listed alone. Two that could exchange a pile are joined, with all
//! between them, until no two could. The hardest lost decks are several small games side by side,
//! whose positions then add up where they would multiply.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Family, Node};
use crate::accordion::Card;
use crate::accordion::solver::budget::{Cutoff, Meter};

/// Some hundredths of a second.
const MAX_MOVES: u64 = 600_000;
const FURTHEST_MOVE: usize = 9;
/// A row's share of the two sets that are held at once.
const BYTES_PER_ROW: usize = 300;

pub(crate) struct Stretch {
    pub(crate) piles: Range<usize>,
    /// The lengths that it can have, a bit for each.
    lengths: u64,
    /// The codes of the cards that can ever lie so many piles in from each end.
    from_left: [u64; FURTHEST_MOVE],
    from_right: [u64; FURTHEST_MOVE],
}

impl Stretch {
    pub(crate) fn fewest_piles(&self) -> u32 {
        self.lengths.trailing_zeros()
    }
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

impl Family {
    /// From left to right. `None` if one is too large to list.
    pub(crate) fn stretches(
        &self,
        cards: &[Card],
        meter: &mut Meter<'_>,
        memory_bytes: usize,
    ) -> Result<Option<Vec<Stretch>>, Cutoff> {
        let stop_at = meter.spent() + MAX_MOVES;
        let mut listed = |piles| self.stretch(cards, piles, meter, (stop_at, memory_bytes / BYTES_PER_ROW));
        let mut stretches = Vec::new();
        for pile in 0..cards.len() {
            let mut piles = pile..pile + 1;
            loop {
                let Some(last) = listed(piles.clone())? else { return Ok(None) };
                let Some(met) = self.first_met(&stretches, &last) else {
                    stretches.push(last);
                    break;
                };
                piles.start = stretches[met].piles.start;
                stretches.truncate(met);
            }
        }
        Ok(Some(stretches))
    }

    fn stretch(
        &self,
        cards: &[Card],
        piles: Range<usize>,
        meter: &mut Meter<'_>,
        (stop_at, most_rows): (u64, usize),
    ) -> Result<Option<Stretch>, Cutoff> {
        let (mut rows, mut len) = (vec![Node::<6>::new(&cards[piles.clone()])], piles.len() as u32);
        let mut stretch =
            Stretch { piles, lengths: 0, from_left: [0; FURTHEST_MOVE], from_right: [0; FURTHEST_MOVE] };
        let reach = self.distances.last().map_or(0, |&(distance, _)| distance);
        while !rows.is_empty() {
            stretch.lengths |= 1 << len;
            let (mut seen, mut shorter) = (FxHashSet::default(), Vec::new());
            for node in rows {
                for depth in 0..reach.min(len) {
                    stretch.from_left[depth as usize] |= 1 << node.row.code_at(depth);
                    stretch.from_right[depth as usize] |= 1 << node.row.code_at(len - 1 - depth);
                }
                let mut moves = 0;
                self.each_hop(node.row, len, 0, |hop| {
                    let child = self.after(node, hop);
                    moves += 1;
                    shorter.extend(seen.insert(child.row.0).then_some(child));
                });
                meter.spend(moves)?;
                if meter.spent() > stop_at || shorter.len() > most_rows {
                    return Ok(None);
                }
            }
            (rows, len) = (shorter, len.saturating_sub(self.piles_per_move()));
        }
        Ok(Some(stretch))
    }

    /// The leftmost of the earlier stretches that could exchange a pile with the last.
    fn first_met(&self, earlier: &[Stretch], last: &Stretch) -> Option<usize> {
        let can_match =
            |ones: u64, others: u64| members(ones).any(|code| self.neighbours[code] & others != 0);
        // How many piles can lie between the two, a bit for each number.
        let (mut gaps, mut met) = (1_u64, None);
        for (index, stretch) in earlier.iter().enumerate().rev() {
            let meets = |spare: usize| {
                (0..=spare).any(|depth| can_match(stretch.from_right[depth], last.from_left[spare - depth]))
            };
            let mut spares = self.distances.iter().flat_map(|&(distance, _)| {
                members(gaps).filter_map(move |gap| (distance as usize - 1).checked_sub(gap))
            });
            if spares.any(meets) {
                met = Some(index);
            }
            gaps = members(stretch.lengths).fold(0, |wider, len| wider | gaps << len);
        }
        met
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
                let stretches = Family::new(rules)
                    .stretches(table.tops(), &mut Meter::new(u64::MAX, &mut on_progress), usize::MAX)
                    .unwrap()
                    .unwrap();
                let fewest: u32 = stretches.iter().map(Stretch::fewest_piles).sum();
                assert_eq!(fewest as usize, lowest(table, &mut HashMap::new()), "{words}, deal {deal}");
                split += usize::from(stretches.len() > 1);
            }
        }
        assert!(split > 300, "{split}");
    }
}
