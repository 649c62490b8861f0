//! Rows that cannot come down to a number of piles, under the classic moves.

use super::lanes::{Lane, Word};

/// `last` is the rightmost pile.
#[inline(always)]
pub(super) fn is_hopeless<W: Word>(lane: &Lane<W>, last: W, goal: u16) -> bool {
    let all = last | last.leftwards();
    (fewest_piles(lane, all) > goal) | (goal == 1) & (has_two_stranded(lane, all) | needs_second(lane, last))
}

/// Cards that no chain of suits and ranks links can never share a pile. The leftmost card never
/// moves, so it can join a group but cannot link two.
#[inline(always)]
fn fewest_piles<W: Word>(lane: &Lane<W>, all: W) -> u16 {
    let (first, others) = (W::one(), all.but_first());
    let [a, b, c, d] = lane.ranks;
    let (ad, bd, cd) = (a.meets(d), b.meets(d), c.meets(d));
    let (ac, bc) = (a.meets(c) | ad & cd, b.meets(c) | bd & cd);
    let ab = a.meets(b) | ad & bd | ac & bc;
    // A group is counted at its first suit.
    let is_linked_to_earlier = [false, ab, ac | bc, ad | bd | cd];
    let mut groups = u16::from(lane.lonely().meets(first) & !lane.agreeing(lane, first, 4..6).meets(others));
    for (piles, is_linked) in lane.suits(others).into_iter().zip(is_linked_to_earlier) {
        groups += u16::from(!piles.is_zero() & !is_linked);
    }
    groups
}

/// A card whose only match lies to its left can never be covered, as that card only goes further
/// left. So it must be the last card left, and there cannot be two such.
#[inline(always)]
fn has_two_stranded<W: Word>(lane: &Lane<W>, all: W) -> bool {
    let mut second_of_two = W::zero();
    for suit in lane.suits(all) {
        second_of_two = second_of_two | suit.but_first().only_if(suit.but_first().but_first().is_zero());
    }
    !(second_of_two & lane.lonely()).but_first().is_zero()
}

/// If the last card matches only the second, it must cover that as the last move. The third pile,
/// or whatever comes to cover it, can then only leave by covering the second first.
#[inline(always)]
fn needs_second<W: Word>(lane: &Lane<W>, last: W) -> bool {
    let matches = lane.agreeing(lane, last, 0..4) & !lane.lonely() | lane.agreeing(lane, last, 4..6);
    (matches & last.leftwards() == W::pile(1)) & (last > W::pile(2))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::{Lane, fewest_piles, is_hopeless};
    use crate::accordion::solver::classic::plain_best;
    use crate::accordion::solver::groups::Showing;
    use crate::accordion::{DealSize, Table};

    #[test]
    fn a_hopeless_row_misses_its_goal_whatever_that_is() {
        let (mut hopeless, mut hopeless_in_one_group) = (0, 0);
        for number in 0..30_000 {
            let table = Table::numbered(number, DealSize::new(2 + number as usize % 11).unwrap());
            let (lane, len) = (Lane::<u16>::of_cards(table.tops()), table.score() as u16);
            let groups = fewest_piles(&lane, (1 << len) - 1);
            assert_eq!(u32::from(groups), Showing::new(table.tops()).fewest_piles(table.tops()[0].code()));
            for goal in (1..len).filter(|&goal| is_hopeless(&lane, 1 << (len - 1), goal)) {
                assert!(plain_best(table, &mut HashMap::new()) > goal.into(), "{table}");
                hopeless += 1;
                hopeless_in_one_group += u32::from(groups == 1);
            }
        }
        assert!(hopeless > 1000);
        assert!(hopeless_in_one_group > 100);
    }
}
