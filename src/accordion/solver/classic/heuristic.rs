//! The heuristic by which the classic beam ranks positions.
//!
//! Games are won by keeping many moves open, and by keeping the cards of one rank, the *sweepers*, uncovered
//! near the right end, from where they can cover any suit. A position's *value* is a weighted sum of those
//! features, and higher is better:
//!
//! ```text
//! value = short_move * (moves of 1) + jump * (moves of 3) + sweeper * (sweepers) - lag * (total lag)
//! ```
//!
//! A sweeper's *lag* is the number of piles to its right. With kings as sweepers, `HK H7 SQ SK` has two short
//! moves (`b1` and `d1`), one jump (`d3`), and two sweepers whose lags are 3 and 0. Its value is
//! `2 * short_move + jump + 2 * sweeper - 3 * lag`.
//!
//! The sum is computed in two ways. On a long row, a move changes only a few matches, so [`MoveEvaluator`]
//! reads a child's value off its parent's masks without making the move. The endgame makes its moves anyway,
//! and calls [`Weights::evaluate_lane`] on the result.

use super::lanes::Lane;
use crate::accordion::solver::row::{PackedMove, PackedRow, PileSet, piles_left_of, total_lag};

/// The weight of each feature in a position's value.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// The value of each legal move of 1.
    short_move: i32,
    /// The value of each legal move of 3.
    jump: i32,
    /// The value of each sweeper that is showing.
    sweeper: i32,
    /// The cost of each pile between a sweeper and the right end.
    lag: i32,
}

impl Weights {
    /// Returns the weights for a row of `len` piles.
    ///
    /// Each weight slides from an early value, at 32 piles or more, to a late one at none. The values were
    /// found by a cross-entropy search for the fewest positions visited, on deals 5,000,000 and up.
    pub(super) fn with_piles_left(len: u32) -> Weights {
        let blend = |late: i32, early: i32| (late * 32 + (early - late) * len.min(32) as i32) / 32;
        Weights {
            short_move: blend(2, 10),
            jump: blend(48, 34),
            sweeper: blend(224, 524) * 8,
            lag: blend(25, 76),
        }
    }

    /// Returns the value of a row of at most 16 piles, and whether it has a move. `rank` is the sweepers'.
    ///
    /// A lane hides a rank that shows only once, so a last sweeper counts for nothing here.
    #[inline(always)]
    pub(super) fn evaluate_lane(self, lane: &Lane<u16>, len: u32, rank: u8) -> (u16, bool) {
        let count = |piles: u16| piles.count_ones() as u16;
        let all = ((1_u32 << len) - 1) as u16;
        let sweepers = lane.piles_of_rank(rank);
        let (short_moves, jumps) = (lane.matching::<1>(all), lane.matching::<3>(all));

        // Add up the sweepers' indices bit by bit: each mask has the piles whose index has one bit set.
        let index_sum = count(sweepers & 0xAAAA)
            + 2 * count(sweepers & 0xCCCC)
            + 4 * count(sweepers & 0xF0F0)
            + 8 * count(sweepers & 0xFF00);

        // A sweeper on pile 0 has the most lag, and each pile further right wins one unit back.
        let leftmost_sweeper_value = self.sweeper - (len as i32 - 1) * self.lag;
        let value = count(sweepers) * leftmost_sweeper_value as u16
            + index_sum * self.lag as u16
            + count(short_moves) * self.short_move as u16
            + count(jumps) * self.jump as u16;
        (value, short_moves | jumps != 0)
    }
}

/// The masks of one position, from which the value of each of its children follows.
pub(super) struct MoveEvaluator {
    len: u32,
    weights: Weights,
    /// The piles that show a sweeper.
    sweepers: PileSet,
    /// The piles that match the one 1 place to their left, and likewise for 2, 3, 4 and 6 places. A move can
    /// bring a pair from any of those distances to 1 or 3.
    at1: PileSet,
    at2: PileSet,
    at3: PileSet,
    at4: PileSet,
    at6: PileSet,
    /// The part of this position's value that comes from its sweepers and their lag.
    sweepers_value: i32,
}

#[inline(always)]
fn count(piles: PileSet) -> i32 {
    piles.count_ones() as i32
}

impl MoveEvaluator {
    /// Computes the masks of a row of `len` piles, whose sweepers have this `rank`.
    #[inline(always)]
    pub(super) fn new<const WORDS: usize>(
        row: PackedRow<WORDS>,
        len: u32,
        rank: u8,
        weights: Weights,
    ) -> Self {
        let sweepers = row.piles_of_rank(rank, len);
        let lag = total_lag(sweepers, len);
        MoveEvaluator {
            len,
            weights,
            sweepers,
            at1: row.matching(1, len),
            at2: row.matching(2, len),
            at3: row.matching(3, len),
            at4: row.matching(4, len),
            at6: row.matching(6, len),
            sweepers_value: count(sweepers) * weights.sweeper - lag * weights.lag,
        }
    }

    /// Returns the piles that can go 3 if `is_jump` is set, and otherwise those that can go 1.
    #[inline(always)]
    pub(super) fn movable(&self, is_jump: bool) -> PileSet {
        if is_jump { self.at3 } else { self.at1 }
    }

    /// Returns how many legal moves the position has.
    #[inline(always)]
    pub(super) fn move_count(&self) -> u32 {
        self.at1.count_ones() + self.at3.count_ones()
    }

    /// Returns how many moves of 1, and how many of 3, there are after a move.
    ///
    /// Only pairs of piles near the move change. Their bits are cleared from `at1` and `at3`, and the pairs
    /// that the move brings to those distances are read from the other masks:
    ///
    /// ```text
    /// before             a b c d e f g h
    ///
    /// e goes 1, onto d   a b c e f g h      1 apart: loses cd de,        gains ce
    ///                                       3 apart: loses ad be cf dg,  gains ae bf cg
    ///
    /// e goes 3, onto b   a e c d f g h      1 apart: loses ab bc de ef,  gains ae ce df
    ///                                       3 apart: loses be cf dg eh,  gains ef cg dh
    /// ```
    ///
    /// A jump also hands the covered card's partner 3 to the left, if there is one, to the card that
    /// jumped. That pair was 6 apart.
    #[inline(always)]
    fn moves_after(&self, from: u32, is_jump: bool) -> (i32, i32) {
        let MoveEvaluator { at1, at2, at3, at4, at6, .. } = *self;
        if is_jump {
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

    /// Returns the value of the position after a move, and whether that position has a move.
    #[inline(always)]
    pub(super) fn evaluate(&self, from: u32, is_jump: bool) -> (i32, bool) {
        let Weights { short_move, jump, sweeper, lag } = self.weights;
        let onto = PackedMove::new(from, is_jump).onto();
        let is_sweeper = |pile: u32| (self.sweepers >> pile & 1) as i32;

        // The row closes up, so each sweeper left of the moving pile has one pile less to its right. A
        // sweeper that jumps passes two piles, and one that is covered loses its whole value.
        let closing_up = count(self.sweepers & piles_left_of(from));
        let falling_back = if is_jump { 2 * is_sweeper(from) } else { 0 };
        let covered = is_sweeper(onto) * (sweeper - (self.len - 2 - onto) as i32 * lag);

        let (short_moves, jumps) = self.moves_after(from, is_jump);
        let sweepers = self.sweepers_value + (closing_up - falling_back) * lag - covered;
        (sweepers + short_moves * short_move + jumps * jump, short_moves + jumps > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::{Lane, MoveEvaluator, PackedMove, PackedRow, Weights, count};
    use crate::accordion::{DealSize, Table};

    #[test]
    fn a_short_row_is_evaluated_as_a_long_one_is() {
        let weights = Weights::with_piles_left(16);
        for number in 0..200 {
            let table = Table::numbered(number, DealSize::new(16).unwrap());
            let rank = number as u8 % 13 + 1;
            let evaluator = MoveEvaluator::new(PackedRow::<6>::new(table.tops()), 16, rank, weights);
            let sweepers = if count(evaluator.sweepers) > 1 { evaluator.sweepers_value } else { 0 };
            let value =
                sweepers + count(evaluator.at1) * weights.short_move + count(evaluator.at3) * weights.jump;
            let evaluated = weights.evaluate_lane(&Lane::from_cards(table.tops()), 16, rank);
            assert_eq!(evaluated, (value as u16, table.moves().next().is_some()));
        }
    }

    #[test]
    fn a_move_is_evaluated_as_the_position_after_it_would_be() {
        let weights = Weights { short_move: 1, jump: 100, sweeper: 1_000_000, lag: 10_000 };
        for number in 0..200 {
            let table = Table::numbered(number, DealSize::FULL);
            let row = PackedRow::<6>::new(table.tops());
            let rank = number as u8 % 13 + 1;
            for mv in table.moves() {
                let from = mv.from.index() as u32;
                let is_jump = mv.distance() == 3;
                let after = MoveEvaluator::new(row.after(PackedMove::new(from, is_jump)), 51, rank, weights);
                let value = after.sweepers_value + count(after.at1) + 100 * count(after.at3);
                assert_eq!(MoveEvaluator::new(row, 52, rank, weights).evaluate(from, is_jump).0, value);
            }
        }
    }
}
