//! Counts the sequences of moves that win. Many orders lead to one position, so each position's
//! count is remembered.

use rustc_hash::FxHashMap;

use super::{Family, Node, kept_pile};
use crate::accordion::Card;
use crate::accordion::solver::budget::{Cutoff, Meter};
use crate::accordion::solver::search::Goal;

/// An entry, with the spare room of its table and the old table that is held while it grows.
const BYTES_PER_POSITION: usize = 200;

struct Counter<'a, 'm> {
    family: &'a Family,
    goal: Goal,
    meter: &'a mut Meter<'m>,
    known: FxHashMap<[u64; 6], u64>,
    most_known: usize,
}

/// `None` if the count does not fit.
pub(crate) fn count_wins(
    cards: &[Card],
    family: &Family,
    goal: Goal,
    meter: &mut Meter<'_>,
    memory_bytes: usize,
) -> Result<Option<u64>, Cutoff> {
    let most_known = memory_bytes / BYTES_PER_POSITION;
    Counter { family, goal, meter, known: FxHashMap::default(), most_known }
        .count(Node::new(cards), cards.len() as u32)
}

impl Counter<'_, '_> {
    fn count(&mut self, node: Node<6>, len: u32) -> Result<Option<u64>, Cutoff> {
        let (family, kept) = (self.family, kept_pile(node.row, len, self.goal));
        if self.goal.keeps.is_some() && kept == 0 || family.fewest_piles(node.showing, len) > self.goal.piles
        {
            return Ok(Some(0));
        } else if len <= self.goal.piles {
            return Ok(Some(1));
        } else if let Some(&wins) = self.known.get(&node.row.0) {
            return Ok(Some(wins));
        }
        let mut hops = tinyvec::TinyVec::<[_; 32]>::new();
        family.each_hop(node.row, len, kept, |hop| hops.push(hop));
        self.meter.spend(hops.len() as u32)?;
        let mut total: u64 = 0;
        for hop in hops {
            // A hop whose two piles both leave stands for a move each way.
            let distance = hop.from.abs_diff(hop.onto);
            let is_double = family.rules.discards
                && family.rules.left.contains(distance)
                && family.rules.right.contains(distance);
            let wins = self.count(family.after(node, hop), len - family.piles_per_move())?;
            match wins.and_then(|wins| wins.checked_mul(1 + u64::from(is_double))?.checked_add(total)) {
                Some(sum) => total = sum,
                None => return Ok(None),
            }
        }
        if self.known.len() >= self.most_known {
            self.known.clear();
        }
        self.known.insert(node.row.0, total);
        Ok(Some(total))
    }
}
