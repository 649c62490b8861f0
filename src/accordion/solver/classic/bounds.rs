//! Quick tests that a row cannot come down to a number of piles under the classic moves.
//!
//! Each test is sound but not complete: a row that it rules out is certainly lost, and one that passes may
//! still be. None of them branches, so they run on a whole [batch](super::batch) at once. That is why they
//! join conditions with `&` and `|`.

use super::lanes::{Lane, PileMask, RANK_PLANES, SUIT_PLANES};

/// Returns whether a bound shows that the row cannot come down to `goal` piles. `last` is the row's rightmost
/// pile.
#[inline(always)]
pub(super) fn is_hopeless<W: PileMask>(lane: &Lane<W>, last: W, goal: u16) -> bool {
    let all = last | last.piles_to_left();
    (min_piles(lane, all) > goal)
        | (goal == 1) & (has_two_stranded(lane, all) | last_matches_only_second(lane, last))
}

/// Returns a lower bound on the piles left, by counting groups. `all` is the set of the row's piles.
///
/// Cards that no chain of suits and ranks links can never share a pile, so each group of linked cards leaves
/// one. The leftmost card never moves, so it can join a group but cannot link two. The groups are therefore
/// counted without it, and it adds one only if it matches nothing.
///
/// In `HK H7 SK`, the last two cards match only the first, so they are two groups. Whichever covers the king
/// of hearts leaves the other with no match.
#[inline(always)]
fn min_piles<W: PileMask>(lane: &Lane<W>, all: W) -> u16 {
    let first = W::one();
    let others = all.without_first();

    // The cards of a suit all match, so only the links between the four suits, `a` to `d`, matter. Two suits
    // are linked if they share a rank, or if both are linked to a later suit.
    let [a, b, c, d] = lane.ranks;
    let (ad, bd, cd) = (a.intersects(d), b.intersects(d), c.intersects(d));
    let (ac, bc) = (a.intersects(c) | ad & cd, b.intersects(c) | bd & cd);
    let ab = a.intersects(b) | ad & bd | ac & bc;

    // A group is counted at its first suit.
    let is_linked_to_earlier = [false, ab, ac | bc, ad | bd | cd];
    let is_first_isolated = lane.piles_with_unique_rank().intersects(first)
        & !lane.equal_to(lane, first, SUIT_PLANES).intersects(others);
    let mut groups = u16::from(is_first_isolated);
    for (piles, is_linked) in lane.suits(others).into_iter().zip(is_linked_to_earlier) {
        groups += u16::from(!piles.is_zero() & !is_linked);
    }
    groups
}

/// Returns whether two cards are stranded, which rules out a single pile.
///
/// A card is *stranded* if its rank shows nowhere else, and the only other card of its suit lies to its left.
/// Nothing can ever cover it, because that one match only goes further left. So it must be the last card
/// showing, and there cannot be two such.
///
/// In `C2 H2 S2 H5 S9`, the five matches only `H2` and the nine only `S2`. Both are stranded, though the row
/// is one group.
#[inline(always)]
fn has_two_stranded<W: PileMask>(lane: &Lane<W>, all: W) -> bool {
    // Collect the right-hand card of each suit that has exactly two.
    let mut second_of_two = W::zero();
    for suit in lane.suits(all) {
        second_of_two =
            second_of_two | suit.without_first().only_if(suit.without_first().without_first().is_zero());
    }
    !(second_of_two & lane.piles_with_unique_rank()).without_first().is_zero()
}

/// Returns whether the last card of four or more matches only the second, which rules out a single pile.
///
/// Nothing can cover the last card, so it must cover the second, and as it then matches nothing, that must be
/// the final move. But the third pile, or whatever comes to cover it, can only leave by covering the second
/// card first.
///
/// In `S2 H2 C2 H9`, the nine needs `H2` to stay showing, and `C2` has nowhere else to go.
#[inline(always)]
fn last_matches_only_second<W: PileMask>(lane: &Lane<W>, last: W) -> bool {
    let matches = lane.equal_to(lane, last, RANK_PLANES) & !lane.piles_with_unique_rank()
        | lane.equal_to(lane, last, SUIT_PLANES);
    (matches & last.piles_to_left() == W::pile(1)) & (last > W::pile(2))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::{Lane, is_hopeless, min_piles};
    use crate::accordion::solver::classic::brute_force_best;
    use crate::accordion::solver::groups::CardSet;
    use crate::accordion::{DealSize, Table};

    #[test]
    fn a_hopeless_row_misses_its_goal_whatever_that_is() {
        let (mut hopeless, mut hopeless_in_one_group) = (0, 0);
        for number in 0..30_000 {
            let table = Table::numbered(number, DealSize::new(2 + number as usize % 11).unwrap());
            let lane = Lane::<u16>::from_cards(table.tops());
            let len = table.score() as u16;
            let groups = min_piles(&lane, (1 << len) - 1);
            assert_eq!(u32::from(groups), CardSet::new(table.tops()).min_piles(table.tops()[0].code()));
            for goal in (1..len).filter(|&goal| is_hopeless(&lane, 1 << (len - 1), goal)) {
                assert!(brute_force_best(table, &mut HashMap::new()) > goal.into(), "{table}");
                hopeless += 1;
                hopeless_in_one_group += u32::from(groups == 1);
            }
        }
        assert!(hopeless > 1000);
        assert!(hopeless_in_one_group > 100);
    }
}
