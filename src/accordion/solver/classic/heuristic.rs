//! How promising a move looks to the beam.
//!
//! Games are won by keeping the cards of one rank, the sweepers, alive near the right end, from
//! where they can cover any suit, and by keeping many moves open. A move changes only a few
//! matches, so its effect is read off the parent's masks without making it.

use super::lanes::Lane;
use crate::accordion::solver::row::{PackedRow, Piles, Stride, below};

/// What each feature is worth.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    short_move: i32,
    jump: i32,
    sweeper: i32,
    /// The cost of each pile between a sweeper and the right end.
    lag: i32,
}

impl Weights {
    /// Found by a cross-entropy search for the fewest positions on deals 5,000,000 and up.
    pub(super) fn with_piles_left(len: u32) -> Weights {
        let blend = |last: i32, early: i32| (last * 32 + (early - last) * len.min(32) as i32) / 32;
        Weights {
            short_move: blend(2, 10),
            jump: blend(48, 34),
            sweeper: blend(224, 524) * 8,
            lag: blend(25, 76),
        }
    }

    /// The worth of a short row, and whether it has a move.
    #[inline(always)]
    pub(super) fn judge_short(self, lane: &Lane<u16>, len: u32, rank: u8) -> (u16, bool) {
        let count = |piles: u16| piles.count_ones() as u16;
        let (all, sweepers) = (((1_u32 << len) - 1) as u16, lane.of_rank(rank));
        let (short_moves, jumps) = (lane.matching::<1>(all), lane.matching::<3>(all));
        // Each mask has the piles with one bit set in their number.
        let places = count(sweepers & 0xAAAA)
            + 2 * count(sweepers & 0xCCCC)
            + 4 * count(sweepers & 0xF0F0)
            + 8 * count(sweepers & 0xFF00);
        let leftmost_sweeper = self.sweeper - (len as i32 - 1) * self.lag;
        let worth = count(sweepers) * leftmost_sweeper as u16
            + places * self.lag as u16
            + count(short_moves) * self.short_move as u16
            + count(jumps) * self.jump as u16;
        (worth, short_moves | jumps != 0)
    }
}

/// The masks of one position that its moves are judged by.
pub(super) struct Outlook {
    len: u32,
    weights: Weights,
    sweepers: Piles,
    /// The piles that match the one 1, 2, 3, 4 and 6 places to their left.
    at1: Piles,
    at2: Piles,
    at3: Piles,
    at4: Piles,
    at6: Piles,
    sweepers_worth: i32,
}

#[inline(always)]
fn count(piles: Piles) -> i32 {
    piles.count_ones() as i32
}

impl Outlook {
    #[inline(always)]
    pub(super) fn new<const WORDS: usize>(
        row: PackedRow<WORDS>,
        len: u32,
        rank: u8,
        weights: Weights,
    ) -> Self {
        let sweepers = row.of_rank(rank, len);
        let (mut rest, mut lag) = (sweepers, 0);
        for _ in 0..4 {
            lag += len - 1 - (rest | 1 << (len - 1)).trailing_zeros();
            rest &= rest.wrapping_sub(1);
        }
        Outlook {
            len,
            weights,
            sweepers,
            at1: row.matching(1, len),
            at2: row.matching(2, len),
            at3: row.matching(3, len),
            at4: row.matching(4, len),
            at6: row.matching(6, len),
            sweepers_worth: count(sweepers) * weights.sweeper - lag as i32 * weights.lag,
        }
    }

    /// The piles that can go 3, or those that can go 1.
    #[inline(always)]
    pub(super) fn movable(&self, jumps: bool) -> Piles {
        if jumps { self.at3 } else { self.at1 }
    }

    /// How many moves of 1 and of 3 there are after the stride.
    #[inline(always)]
    fn moves_after(&self, from: u32, jumps: bool) -> (i32, i32) {
        let Outlook { at1, at2, at3, at4, at6, .. } = *self;
        if jumps {
            let onto = from - 3;
            let new_short = (at4 >> from & 1) << 2 | at2 >> from & 0b11;
            let new_jumps = at6 >> from & 1 | at1 >> from & 0b10 | at4 >> from & 0b1100;
            (
                count(at1 & !(0b11011 << onto)) + count(new_short),
                count(at3 & !(0b111_1001 << onto)) + count(new_jumps),
            )
        } else {
            let onto = from - 1;
            (
                count(at1 & !(0b11 << onto) | at2 & 1 << from),
                count(at3 & !(0b1111 << onto) | at4 & 0b111 << from),
            )
        }
    }

    /// The worth of the position after the stride, and whether it has a move.
    #[inline(always)]
    pub(super) fn judge(&self, from: u32, jumps: bool) -> (i32, bool) {
        let Weights { short_move, jump, sweeper, lag } = self.weights;
        let onto = Stride::new(from, jumps).onto();
        let is_sweeper = |pile: u32| (self.sweepers >> pile & 1) as i32;
        let closing_up = count(self.sweepers & below(from));
        let falling_back = if jumps { 2 * is_sweeper(from) } else { 0 };
        let covered = is_sweeper(onto) * (sweeper - (self.len - 2 - onto) as i32 * lag);
        let (short_moves, long_moves) = self.moves_after(from, jumps);
        let sweepers = self.sweepers_worth + (closing_up - falling_back) * lag - covered;
        (sweepers + short_moves * short_move + long_moves * jump, short_moves + long_moves > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::{Lane, Outlook, PackedRow, Stride, Weights, count};
    use crate::accordion::{DealSize, Table};

    #[test]
    fn a_short_row_is_judged_as_a_long_one_is() {
        let weights = Weights::with_piles_left(16);
        for number in 0..200 {
            let (table, rank) = (Table::numbered(number, DealSize::new(16).unwrap()), number as u8 % 13 + 1);
            let outlook = Outlook::new(PackedRow::<6>::new(table.tops()), 16, rank, weights);
            let sweepers = if count(outlook.sweepers) > 1 { outlook.sweepers_worth } else { 0 };
            let worth =
                sweepers + count(outlook.at1) * weights.short_move + count(outlook.at3) * weights.jump;
            let judged = weights.judge_short(&Lane::of_cards(table.tops()), 16, rank);
            assert_eq!(judged, (worth as u16, table.moves().next().is_some()));
        }
    }

    #[test]
    fn a_move_is_judged_as_the_position_after_it_would_be() {
        let weights = Weights { short_move: 1, jump: 100, sweeper: 1_000_000, lag: 10_000 };
        for number in 0..200 {
            let table = Table::numbered(number, DealSize::FULL);
            let (row, rank) = (PackedRow::<6>::new(table.tops()), number as u8 % 13 + 1);
            for mv in table.moves() {
                let (from, jumps) = (mv.from.index() as u32, mv.distance() == 3);
                let after = Outlook::new(row.after(Stride::new(from, jumps)), 51, rank, weights);
                let worth = after.sweepers_worth + count(after.at1) + 100 * count(after.at3);
                assert_eq!(Outlook::new(row, 52, rank, weights).judge(from, jumps).0, worth);
            }
        }
    }
}
