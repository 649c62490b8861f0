//! The general searches, which play any rules of the Accordion family.
//!
//! This file has what they share: [`FamilyRules`] lists and makes moves on a [`Position`], and has the
//! bounds. Each bound says which rules it holds for.
//!
//! - [`mod@beam`] looks for a win, and ranks positions by the [`weights`].
//! - [`mod@proof`] searches exhaustively.
//! - [`count`] counts the winning lines.
//! - [`stretches`] splits a row into parts that can be solved alone.

mod beam;
mod count;
mod proof;
mod stretches;
mod weights;

pub(super) use beam::beam;
pub(super) use count::count_wins;
pub(super) use proof::proof;
pub(super) use stretches::Stretch;

use super::groups::CardSet;
use super::row::{PackedRow, PileSet, piles_left_of};
use super::search::Goal;
use crate::accordion::{Card, Label, Match, Move, Rules};

/// A game's rules, with the masks and tables that a search needs worked out in advance.
///
/// The beam and the proof are always given rules under which some pile can go left, because a game that goes
/// only right is mirrored first.
pub(super) struct FamilyRules {
    rules: Rules,
    /// Each distance that a pile may go, shortest first.
    distances: Vec<AllowedDistance>,
    /// A mask for each way to match: all ones if the rules have that way, and otherwise zero.
    suit: PileSet,
    rank: PileSet,
    red_black: PileSet,
    any: PileSet,
    /// The set of cards that each card matches, by its code.
    neighbours: [u64; 64],
}

/// A distance that a pile may go, and in which directions.
#[derive(Clone, Copy)]
struct AllowedDistance {
    distance: u32,
    goes_left: bool,
    goes_right: bool,
}

/// A row, together with the set of its cards, which the bound on groups needs.
#[derive(Clone, Copy)]
struct Position<const WORDS: usize> {
    row: PackedRow<WORDS>,
    showing: CardSet,
}

impl<const WORDS: usize> Position<WORDS> {
    fn new(cards: &[Card]) -> Self {
        Position { row: PackedRow::new(cards), showing: CardSet::new(cards) }
    }
}

/// A move, as the indices of its two piles.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct RawMove {
    from: u8,
    onto: u8,
}

impl RawMove {
    /// Converts to the public form of a move. Returns `None` only if the indices make no move.
    fn as_move(self) -> Option<Move> {
        Move::between(Label::new(self.from.into())?, Label::new(self.onto.into())?)
    }
}

impl FamilyRules {
    pub(super) fn new(rules: Rules) -> FamilyRules {
        let distances = (1..=9_u8)
            .map(|distance| AllowedDistance {
                distance: distance.into(),
                goes_left: rules.left.contains(distance),
                goes_right: rules.right.contains(distance),
            })
            .filter(|allowed| allowed.goes_left || allowed.goes_right)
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
        FamilyRules { rules, distances, suit, rank, red_black, any, neighbours }
    }

    /// Returns how many piles each move takes off the row: 1, or 2 with `discard`.
    fn piles_per_move(&self) -> u32 {
        1 + u32::from(self.rules.discards)
    }

    /// Returns the piles whose card matches the one `distance` to the left.
    #[inline(always)]
    fn matching<const WORDS: usize>(&self, row: PackedRow<WORDS>, distance: u32, len: u32) -> PileSet {
        let differences = row.differences(distance);
        (!differences.suit & self.suit
            | !differences.rank & self.rank
            | differences.colour & self.red_black
            | self.any)
            & piles_left_of(len)
            & !piles_left_of(distance)
    }

    /// Calls `visit` with each legal move that does not cover a pile in the set `revenge`.
    #[inline(always)]
    fn for_each_move<const WORDS: usize>(
        &self,
        row: PackedRow<WORDS>,
        len: u32,
        revenge: PileSet,
        mut visit: impl FnMut(RawMove),
    ) {
        for &AllowedDistance { distance, goes_left, goes_right } in &self.distances {
            let mut pairs = self.matching(row, distance, len);
            while pairs != 0 {
                let right = pairs.trailing_zeros() as u8;
                let left = right - distance as u8;
                pairs &= pairs - 1;
                if goes_left && revenge >> left & 1 == 0 {
                    visit(RawMove { from: right, onto: left });
                }
                // Where both piles leave, the two directions come to the same.
                if goes_right && revenge >> right & 1 == 0 && !(goes_left && self.rules.discards) {
                    visit(RawMove { from: left, onto: right });
                }
            }
        }
    }

    /// Returns the position after a move, which is not checked.
    #[inline(always)]
    fn after<const WORDS: usize>(&self, position: Position<WORDS>, mv: RawMove) -> Position<WORDS> {
        let (from, onto) = (u32::from(mv.from), u32::from(mv.onto));
        let showing = position.showing.without(position.row.code_at(onto));
        if self.rules.discards {
            Position {
                row: position.row.without(from.max(onto)).without(from.min(onto)),
                showing: showing.without(position.row.code_at(from)),
            }
        } else {
            Position { row: position.row.with_card_copied(from, onto).without(from), showing }
        }
    }

    /// Returns a lower bound on the piles that a row of `len` with these cards can leave. It holds under any
    /// rules, and is the higher of two:
    ///
    /// - A move joins two cards that match, so cards that no chain of matches links never meet. Each such
    ///   group leaves a pile, or with `discard`, each group of an odd size.
    /// - The last move needs a row that is longer than its distance. Under `left 2 3`, no move is left once
    ///   the row has two piles.
    ///
    /// With `discard`, piles leave in pairs, so the bound is then rounded up to the parity of `len`.
    #[inline(always)]
    pub(super) fn min_piles(&self, showing: CardSet, len: u32) -> u32 {
        let shortest_row =
            self.distances.first().map_or(len, |shortest| shortest.distance + 1 - self.piles_per_move());

        let mut piles = 0;
        if self.rules.has_classic_matching() && !self.rules.discards {
            piles = showing.group_count();
        } else {
            showing.for_each_group(&self.neighbours, |group| {
                piles += if self.rules.discards { group.count_ones() % 2 } else { 1 }
            });
        }

        let fewest = piles.max(shortest_row.min(len));
        fewest + u32::from(self.rules.discards && (len - fewest) % 2 == 1)
    }

    /// Returns whether the revenge card, on the pile `revenge`, traps the piles to its right for good.
    ///
    /// This bound holds for a goal of one pile, where piles go only left. The card may not be covered, so the
    /// last pile beyond it must jump over it from next to it. The card never gets further right, so if too
    /// few piles lie to its left for that jump to land, two piles stay.
    ///
    /// With the classic moves and `revenge HK`, `S2 HK S5` is lost: the five would have to go 3, and has only
    /// two piles to its left.
    #[inline(always)]
    fn is_walled_in(&self, revenge: PileSet, len: u32, goal: Goal) -> bool {
        let index = revenge.trailing_zeros();
        let shortest_jump =
            self.distances.iter().map(|allowed| allowed.distance).find(|&distance| distance > 1);
        let is_stuck = index + 1 < len && shortest_jump.is_none_or(|jump| index + 1 < jump);
        goal.max_piles == 1 && self.rules.right.is_empty() && is_stuck
    }

    /// Returns the groups of cards that chains of matches link, each as a set of codes.
    pub(super) fn groups(&self, cards: &[Card]) -> Vec<u64> {
        let mut groups = Vec::new();
        CardSet::new(cards).for_each_group(&self.neighbours, |group| groups.push(group));
        groups
    }

    /// Returns whether the place of the revenge card in `cards` already rules out `goal`.
    pub(super) fn is_out_of_reach(&self, cards: &[Card], goal: Goal) -> bool {
        let len = cards.len() as u32;
        let revenge = revenge_pile(PackedRow::<6>::new(cards), len, goal);
        self.is_walled_in(revenge, len, goal)
    }
}

/// Returns the pile that shows the goal's revenge card, as a set. It is empty if the goal has no such card,
/// or the card is not showing.
#[inline(always)]
fn revenge_pile<const WORDS: usize>(row: PackedRow<WORDS>, len: u32, goal: Goal) -> PileSet {
    goal.revenge_card.map_or(0, |card| row.pile_showing(card.code(), len))
}
