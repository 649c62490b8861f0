//! The exhaustive search: depth first, and the only source of `no`.
//!
//! Three things keep it small. A position whose cards cannot form few enough piles is dropped. Lost
//! positions are remembered. And a move that has been refuted stays asleep for as long as later
//! moves leave its stretch of the row alone, because making it then would reach, in another order,
//! a position that is already known to be lost.

use crate::accordion::Card;
use crate::accordion::solver::dead_ends::DeadEnds;
use crate::accordion::solver::groups::Showing;
use crate::accordion::solver::meter::{Cutoff, Meter};
use crate::accordion::solver::row::{Piles, Row, Stride, below};
use crate::accordion::solver::search::Proof;

#[derive(Clone, Copy)]
struct Frame<const WORDS: usize> {
    row: Row<WORDS>,
    showing: Showing,
    /// The piles that can go 1, and those that can go 3.
    legal: [Piles; 2],
    /// The legal moves that are not yet known to lose.
    untried: [Piles; 2],
}

impl<const WORDS: usize> Frame<WORDS> {
    #[inline(always)]
    fn new(row: Row<WORDS>, len: u32, showing: Showing, asleep: [Piles; 2]) -> Self {
        let legal = [row.matching(1, len), row.matching(3, len)];
        let untried = [legal[0] & !asleep[0], legal[1] & !asleep[1]];
        Frame { row, showing, legal, untried }
    }

    #[inline(always)]
    fn is_exhausted(&self) -> bool {
        self.untried[0] | self.untried[1] == 0
    }

    #[inline(always)]
    fn untried_count(&self) -> u32 {
        self.untried[0].count_ones() + self.untried[1].count_ones()
    }

    /// Takes the leftmost untried move, and gives the position after it.
    #[inline(always)]
    fn next_child(&mut self, len: u32) -> (Stride, Self) {
        let from = (self.untried[0] | self.untried[1]).trailing_zeros();
        let jumper = self.untried[1] & 1 << from;
        self.untried = [self.untried[0] & !(1 << from ^ jumper), self.untried[1] ^ jumper];
        let stride = Stride::new(from, jumper != 0);

        let still_asleep = |refuted: Piles, distance: u32| {
            refuted & below(stride.onto()) | (refuted & !below(from + distance + 1)) >> 1
        };
        let asleep = [
            still_asleep(self.legal[0] ^ self.untried[0], 1),
            still_asleep(self.legal[1] ^ self.untried[1], 3),
        ];
        let showing = self.showing.without(self.row.code_at(stride.onto()));
        (stride, Frame::new(self.row.after(stride), len - 1, showing, asleep))
    }
}

/// Looks for a line that leaves `goal` piles of these, until the meter reads `pause_at`.
#[inline(always)]
pub(crate) fn search<const WORDS: usize>(
    cards: &[Card],
    goal: u32,
    dead_ends: &mut DeadEnds,
    meter: &mut Meter<'_>,
    pause_at: u64,
) -> Result<Proof, Cutoff> {
    let start = cards.len() as u32;
    let root = Frame::<WORDS>::new(Row::new(cards), start, Showing::new(cards), [0, 0]);
    // Both are indexed by the number of piles.
    let (mut frames, mut strides) = ([root; 64], [Stride::default(); 64]);
    let mut len = start;
    meter.spend(root.untried_count())?;
    loop {
        let frame = &mut frames[len as usize % 64];
        if frame.is_exhausted() {
            if len == start {
                return Ok(Proof::Impossible);
            }
            if meter.spent() > pause_at {
                return Ok(Proof::Paused);
            }
            dead_ends.insert(frame.row);
            len += 1;
            continue;
        }
        let (stride, child) = frame.next_child(len);
        strides[len as usize % 64] = stride;
        if len - 1 == goal {
            let path = strides[len as usize..=start as usize].iter().rev();
            return Ok(Proof::Reached(path.map(|stride| stride.shift()).collect()));
        }
        if child.is_exhausted() {
            continue;
        }
        let hopeless = child.showing.fewest_piles(child.row.code_at(0)) > goal;
        if !(hopeless | dead_ends.contains(child.row)) {
            meter.spend(child.untried_count())?;
            len -= 1;
            frames[len as usize % 64] = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::ControlFlow;

    use super::{Card, DeadEnds, Meter, Proof, search};
    use crate::accordion::{DealSize, Table};

    /// Pauses often and forgets much, and has no beam to find the wins for it.
    fn proves_a_win<const WORDS: usize>(cards: &[Card]) -> bool {
        let (mut dead_ends, mut watch) = (DeadEnds::default(), |_| ControlFlow::Continue(()));
        let mut meter = Meter::new(u64::MAX, &mut watch);
        dead_ends.reset::<WORDS>(600_000);
        loop {
            let pause_at = meter.spent() + 1000;
            match search::<WORDS>(cards, 1, &mut dead_ends, &mut meter, pause_at).unwrap() {
                Proof::Reached(_) => return true,
                Proof::Impossible => return false,
                Proof::Paused => {}
            }
        }
    }

    fn wins(table: Table, seen: &mut HashSet<Vec<Card>>) -> bool {
        table.is_won()
            || seen.insert(table.tops().to_vec())
                && table.moves().any(|mv| wins(table.apply(mv).unwrap(), seen))
    }

    #[test]
    fn the_proof_alone_agrees_with_trying_everything_in_each_packing() {
        for table in (0..150).map(|number| Table::numbered(number, DealSize::new(18).unwrap())) {
            let proofs =
                [proves_a_win::<2>, proves_a_win::<3>, proves_a_win::<6>].map(|prove| prove(table.tops()));
            assert_eq!(proofs, [wins(table, &mut HashSet::new()); 3], "{table}");
        }
    }
}
