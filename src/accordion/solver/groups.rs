//! A lower bound on the score, from which cards could ever share a pile.
//!
//! A move joins two cards that match. So cards that no chain of matches links can never meet, wherever they
//! lie. Each set of linked cards is a *group* (a connected component), and leaves at least one pile.
//!
//! For example, `H2 H7 S7 C9 C4` has two groups. The hearts match each other and the sevens link them to the
//! spade, but neither club matches any of those. No line leaves fewer than two piles.

use crate::accordion::Card;

/// A set of cards, with a bit for each [`Card::code`]. Each suit has 16 bits, indexed by rank.
#[derive(Clone, Copy, Default)]
pub(super) struct CardSet(u64);

/// The lowest bit of each suit's 16.
const EACH_SUIT: u64 = 0x0001_0001_0001_0001;

/// The number of groups, for each way in which the four suits can be linked.
///
/// The cards of one suit all match, so only links between suits matter. Bit `4 * step + suit` of the index
/// says that `suit` shares a rank with the suit `step` after it, wrapping round. With a step of 0, it says
/// that the suit is present at all. Ten bits cover the four suits and their six pairs.
static GROUP_COUNTS: [u8; 1 << 10] = {
    let mut table = [0; 1 << 10];
    let mut links = 0;
    while links < table.len() {
        table[links] = count_groups(links);
        links += 1;
    }
    table
};

/// Computes one entry of [`GROUP_COUNTS`]. Each suit starts as a group, and each link merges two.
const fn count_groups(links: usize) -> u8 {
    let mut groups = (links % 16).count_ones() as u8;
    let mut group_of = [0, 1, 2, 3];
    let mut bit = 4;
    while bit < 10 {
        let (kept, merged) = (group_of[bit % 4], group_of[(bit + bit / 4) % 4]);
        if links >> bit & 1 == 1 && kept != merged {
            groups = groups.saturating_sub(1);
            let mut suit = 0;
            while suit < 4 {
                if group_of[suit] == merged {
                    group_of[suit] = kept;
                }
                suit += 1;
            }
        }
        bit += 1;
    }
    groups
}

/// The set of cards that share a suit or a rank with each card, by its code.
static MATCHES: [u64; 64] = {
    let mut table = [0; 64];
    let mut code = 0;
    while code < 64 {
        table[code] = 0xFFFF << (code / 16 * 16) | EACH_SUIT << (code % 16);
        code += 1;
    }
    table
};

impl CardSet {
    pub(super) fn new(cards: &[Card]) -> CardSet {
        CardSet(cards.iter().fold(0, |set, card| set | 1 << card.code()))
    }

    /// Returns the set without the card that has this code.
    #[inline(always)]
    pub(super) fn without(self, code: u8) -> CardSet {
        CardSet(self.0 & !(1 << code))
    }

    /// Returns a lower bound on the piles that classic moves can leave. `leftmost` is the code of the row's
    /// first card.
    ///
    /// That card never moves, and is gone once it is covered, so it can join a group but cannot link two. In
    /// `HK H7 SK`, both other cards match the king of hearts but not each other, and two piles must stay.
    #[inline(always)]
    pub(super) fn min_piles(self, leftmost: u8) -> u32 {
        let others = self.without(leftmost);
        others.group_count() + u32::from(others.0 & MATCHES[usize::from(leftmost % 64)] == 0)
    }

    /// Calls `visit` with each group, as a set of codes. `neighbours` has the set of cards that each code
    /// matches, so this flood fill works under any rules.
    #[inline(always)]
    pub(super) fn for_each_group(self, neighbours: &[u64; 64], mut visit: impl FnMut(u64)) {
        let mut rest = self.0;
        while rest != 0 {
            let before = rest;
            let mut frontier = rest & rest.wrapping_neg();
            rest ^= frontier;
            while frontier != 0 && rest != 0 {
                let reached = rest & neighbours[frontier.trailing_zeros() as usize % 64];
                rest ^= reached;
                frontier = frontier & (frontier - 1) | reached;
            }
            visit(before ^ rest);
        }
    }

    /// Returns the number of groups when cards match by suit or rank, without a loop or a branch.
    #[inline(always)]
    pub(super) fn group_count(self) -> u32 {
        // A suit's top bit is free, and the sum carries into it if any rank is shared.
        let shares = |step: u32| {
            let shared = self.0 & self.0.rotate_right(16 * step);
            (shared + 0x7FFF * EACH_SUIT) & (0x8000 * EACH_SUIT)
        };
        let spread = shares(0) >> 15 | shares(1) >> 11 | shares(2) >> 7;

        // The product gathers the four suits' bits side by side, as an index of `GROUP_COUNTS`.
        let links = spread.wrapping_mul(1 << 48 | 1 << 33 | 1 << 18 | 1 << 3) >> 48;
        u32::from(GROUP_COUNTS[links as usize % GROUP_COUNTS.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::CardSet;
    use crate::accordion::{Card, DealSize, Table};

    fn groups_by_flooding(cards: &[Card]) -> u32 {
        let mut rest = cards.to_vec();
        let mut groups = 0;
        while let Some(first) = rest.pop() {
            let mut frontier = vec![first];
            while let Some(card) = frontier.pop() {
                frontier.extend(rest.extract_if(.., |other| other.matches(card)));
            }
            groups += 1;
        }
        groups
    }

    #[test]
    fn groups_are_those_that_flooding_finds() {
        for number in 0..5000 {
            let size = DealSize::new(number as usize % 20 + 1).unwrap();
            let table = Table::numbered(number, size);
            assert_eq!(CardSet::new(table.tops()).group_count(), groups_by_flooding(table.tops()), "{table}");
        }
    }
}
