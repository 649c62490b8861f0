//! Rows that cannot come down to one pile, although their cards form one group.

use crate::accordion::solver::groups::Showing;
use crate::accordion::solver::row::{Piles, Row};

/// `lonely` has the piles whose rank shows nowhere else.
#[inline(always)]
pub(super) fn is_hopeless<const WORDS: usize>(
    row: Row<WORDS>,
    showing: Showing,
    lonely: Piles,
    len: u32,
    goal: u32,
) -> bool {
    // A card whose only match lies to its left can never be covered, as that card only goes
    // further left. So it must be the last card left, and there cannot be two such.
    let stranded = row.suits(len).into_iter().fold(0, |stranded, suit| {
        let but_first = suit & suit.wrapping_sub(1);
        stranded | if but_first & but_first.wrapping_sub(1) == 0 { but_first & lonely } else { 0 }
    });
    // If the last card matches only the second, it must cover that as the last move. The third
    // pile, or whatever comes to cover it, can then only leave by covering the second first.
    let needs_second = showing.only_match(row.code_at(len - 1), row.code_at(1));
    (goal == 1) & ((stranded & stranded.wrapping_sub(1) != 0) | needs_second & (len > 3))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::{Row, Showing, is_hopeless};
    use crate::accordion::solver::classic::plain_best;
    use crate::accordion::{DealSize, Table};

    #[test]
    fn a_hopeless_row_misses_its_goal_whatever_that_is() {
        let mut hopeless = 0;
        for number in 0..30_000 {
            let table = Table::numbered(number, DealSize::new(2 + number as usize % 11).unwrap());
            let (row, len) = (Row::<2>::new(table.tops()), table.score() as u32);
            for goal in (1..len)
                .filter(|&goal| is_hopeless(row, Showing::new(table.tops()), row.lonely(len), len, goal))
            {
                assert!(plain_best(table, &mut HashMap::new()) > goal as usize, "{table}");
                hopeless += 1;
            }
        }
        assert!(hopeless > 1000);
    }
}
