//! A lower bound on the score: cards that no chain of suits and ranks links can never share a pile.

use crate::accordion::Card;

/// The cards that are showing, one bit for each code: 16 bits of ranks for each suit.
#[derive(Clone, Copy, Default)]
pub(super) struct Showing(u64);

const EACH_SUIT: u64 = 0x0001_0001_0001_0001;

/// How many groups the cards form. Bit `4 * step + suit` of the index says that `suit` shares a
/// rank with the suit `step` after it; with a step of 0, that the suit is there at all.
static GROUPS: [u8; 1 << 10] = {
    let mut table = [0; 1 << 10];
    let mut links = 0;
    while links < table.len() {
        table[links] = count_groups(links);
        links += 1;
    }
    table
};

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

/// For each card's code, the cards that it matches.
static MATCHES: [u64; 64] = {
    let mut table = [0; 64];
    let mut code = 0;
    while code < 64 {
        table[code] = 0xFFFF << (code / 16 * 16) | EACH_SUIT << (code % 16);
        code += 1;
    }
    table
};

impl Showing {
    pub(super) fn new(cards: &[Card]) -> Showing {
        Showing(cards.iter().fold(0, |set, card| set | 1 << card.code()))
    }

    #[inline(always)]
    pub(super) fn without(self, code: u8) -> Showing {
        Showing(self.0 & !(1 << code))
    }

    /// No line of classic moves leaves fewer piles than this. The leftmost card never moves, so it can join
    /// a group but cannot link two.
    #[inline(always)]
    pub(super) fn fewest_piles(self, leftmost: u8) -> u32 {
        let others = self.without(leftmost);
        others.groups() + u32::from(others.0 & MATCHES[usize::from(leftmost % 64)] == 0)
    }

    /// Hands over each group, as a set of codes. `neighbours` has the cards that each code matches.
    #[inline(always)]
    pub(super) fn each_group(self, neighbours: &[u64; 64], mut each: impl FnMut(u64)) {
        let mut rest = self.0;
        while rest != 0 {
            let (all, mut frontier) = (rest, rest & rest.wrapping_neg());
            rest ^= frontier;
            while frontier != 0 && rest != 0 {
                let reached = rest & neighbours[frontier.trailing_zeros() as usize % 64];
                (rest, frontier) = (rest ^ reached, frontier & (frontier - 1) | reached);
            }
            each(all ^ rest);
        }
    }

    /// How many groups there are by suit or rank.
    #[inline(always)]
    pub(super) fn groups(self) -> u32 {
        // A suit's top bit is free, and the sum carries into it if any rank is shared.
        let shares = |step: u32| {
            let shared = self.0 & self.0.rotate_right(16 * step);
            (shared + 0x7FFF * EACH_SUIT) & (0x8000 * EACH_SUIT)
        };
        let spread = shares(0) >> 15 | shares(1) >> 11 | shares(2) >> 7;
        let links = spread.wrapping_mul(1 << 48 | 1 << 33 | 1 << 18 | 1 << 3) >> 48;
        u32::from(GROUPS[links as usize % GROUPS.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::Showing;
    use crate::accordion::{Card, DealSize, Table};

    fn groups_by_flooding(cards: &[Card]) -> u32 {
        let (mut rest, mut groups) = (cards.to_vec(), 0);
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
            assert_eq!(Showing::new(table.tops()).groups(), groups_by_flooding(table.tops()), "{table}");
        }
    }
}
