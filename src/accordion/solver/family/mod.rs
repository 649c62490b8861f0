//! The searches for every rule of the family. Each bound says which rules it holds for.

mod beam;
mod count;
mod proof;
mod stretches;
mod weights;

pub(super) use beam::beam;
pub(super) use count::count_wins;
pub(super) use proof::proof;

use super::groups::Showing;
use super::row::{PackedRow, Piles, below};
use super::search::Goal;
use crate::accordion::{Card, Label, Match, Move, Rules};

/// Rules in the form that a search wants. Some pile can go left under them.
pub(super) struct Family {
    rules: Rules,
    /// Each distance in use, and whether a pile may go that far to the left and to the right.
    distances: Vec<(u32, [bool; 2])>,
    /// For each way to match, all ones if it counts.
    suit: Piles,
    rank: Piles,
    red_black: Piles,
    any: Piles,
    /// For each card's code, the cards that it matches.
    neighbours: [u64; 64],
}

/// A row, and the set of its cards.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    row: PackedRow<WORDS>,
    showing: Showing,
}

impl<const WORDS: usize> Node<WORDS> {
    fn new(cards: &[Card]) -> Self {
        Node { row: PackedRow::new(cards), showing: Showing::new(cards) }
    }
}

/// A move, as the places of its two piles.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hop {
    from: u8,
    onto: u8,
}

impl Hop {
    fn as_move(self) -> Option<Move> {
        Move::between(Label::new(self.from.into())?, Label::new(self.onto.into())?)
    }
}

impl Family {
    pub(super) fn new(rules: Rules) -> Family {
        let ways = |distance: u8| [rules.left, rules.right].map(|distances| distances.contains(distance));
        let distances = (1..=9)
            .map(|distance| (distance.into(), ways(distance)))
            .filter(|(_, ways)| ways.contains(&true))
            .collect();
        let [suit, rank, red_black, any] =
            Match::ALL.map(|way| if rules.matches_by(way) { u64::MAX } else { 0 });
        // The red suits are the middle two.
        let other_colour = |code: usize| {
            if matches!(code / 16, 1 | 2) { 0xFFFF_0000_0000_FFFF } else { 0x0000_FFFF_FFFF_0000 }
        };
        let neighbours = std::array::from_fn(|code| {
            0xFFFF << (code / 16 * 16) & suit
                | 0x0001_0001_0001_0001 << (code % 16) & rank
                | other_colour(code) & red_black
                | any
        });
        Family { rules, distances, suit, rank, red_black, any, neighbours }
    }

    fn piles_per_move(&self) -> u32 {
        1 + u32::from(self.rules.discards)
    }

    /// The piles whose card matches the one `distance` to the left.
    #[inline(always)]
    fn matching<const WORDS: usize>(&self, row: PackedRow<WORDS>, distance: u32, len: u32) -> Piles {
        let [other_suit, other_rank, other_colour] = row.differences(distance);
        (!other_suit & self.suit | !other_rank & self.rank | other_colour & self.red_black | self.any)
            & below(len)
            & !below(distance)
    }

    /// Hands over each legal move that does not cover `kept`, which is a set of piles.
    #[inline(always)]
    fn each_hop<const WORDS: usize>(
        &self,
        row: PackedRow<WORDS>,
        len: u32,
        kept: Piles,
        mut each: impl FnMut(Hop),
    ) {
        for &(distance, [goes_left, goes_right]) in &self.distances {
            let mut pairs = self.matching(row, distance, len);
            while pairs != 0 {
                let right = pairs.trailing_zeros() as u8;
                let left = right - distance as u8;
                pairs &= pairs - 1;
                if goes_left && kept >> left & 1 == 0 {
                    each(Hop { from: right, onto: left });
                }
                // Where both piles leave, the two directions come to the same.
                if goes_right && kept >> right & 1 == 0 && !(goes_left && self.rules.discards) {
                    each(Hop { from: left, onto: right });
                }
            }
        }
    }

    #[inline(always)]
    fn after<const WORDS: usize>(&self, node: Node<WORDS>, hop: Hop) -> Node<WORDS> {
        let (from, onto) = (u32::from(hop.from), u32::from(hop.onto));
        let showing = node.showing.without(node.row.code_at(onto));
        if self.rules.discards {
            Node {
                row: node.row.without(from.max(onto)).without(from.min(onto)),
                showing: showing.without(node.row.code_at(from)),
            }
        } else {
            Node { row: node.row.copied(from, onto).without(from), showing }
        }
    }

    /// No line of play leaves fewer piles than this, under any rules.
    ///
    /// A move joins two cards that match, so cards that no chain of matches links never meet: each
    /// such group leaves a pile, or with `discard`, each group of an odd size. And the last move needs
    /// a row longer than its distance.
    #[inline(always)]
    pub(super) fn fewest_piles(&self, showing: Showing, len: u32) -> u32 {
        let shortest_row =
            self.distances.first().map_or(len, |&(distance, _)| distance + 1 - self.piles_per_move());
        let mut piles = 0;
        if self.rules.has_classic_matching() && !self.rules.discards {
            piles = showing.groups();
        } else {
            showing.each_group(&self.neighbours, |group| {
                piles += if self.rules.discards { group.count_ones() % 2 } else { 1 }
            });
        }
        let fewest = piles.max(shortest_row.min(len));
        fewest + u32::from(self.rules.discards && (len - fewest) % 2 == 1)
    }

    /// Whether the card that must be kept, at the pile `kept`, walls others in for good. This holds
    /// where piles go only left: that card never gets further right, and the last pile beyond it must
    /// jump it from next to it. So if too few piles lie to its left, two piles stay.
    #[inline(always)]
    fn is_walled_in(&self, kept: Piles, len: u32, goal: Goal) -> bool {
        let (place, jump) = (
            kept.trailing_zeros(),
            self.distances.iter().map(|&(distance, _)| distance).find(|&distance| distance > 1),
        );
        let is_stuck = place + 1 < len && jump.is_none_or(|jump| place + 1 < jump);
        goal.piles == 1 && self.rules.right.is_empty() && is_stuck
    }

    /// The sets of codes that no chain of matches links.
    pub(super) fn groups(&self, cards: &[Card]) -> Vec<u64> {
        let mut groups = Vec::new();
        Showing::new(cards).each_group(&self.neighbours, |group| groups.push(group));
        groups
    }

    pub(super) fn is_out_of_reach(&self, cards: &[Card], goal: Goal) -> bool {
        self.is_walled_in(
            kept_pile(PackedRow::<6>::new(cards), cards.len() as u32, goal),
            cards.len() as u32,
            goal,
        )
    }
}

/// The pile that shows the card that must be kept, if there is one.
#[inline(always)]
fn kept_pile<const WORDS: usize>(row: PackedRow<WORDS>, len: u32, goal: Goal) -> Piles {
    goal.keeps.map_or(0, |card| row.showing(card.code(), len))
}
