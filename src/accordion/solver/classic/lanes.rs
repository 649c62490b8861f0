//! A position in the form that a [batch](super::batch) holds it, and a move on it.
//!
//! A [`Lane`] is one position's share of a vector register. It has the same bit-planes as a [`PackedRow`],
//! but nothing that runs for each move branches, looks in a table or shifts by a variable. So a loop over
//! positions compiles to vector instructions, for 16 short rows at a time.
//!
//! To that end a pile is always a mask with one bit set, and never an index. With bit 0 written first:
//!
//! ```text
//! pile                   0 0 1 0 0
//! pile - 1               1 1 0 0 0    the piles to its left
//! plane & pile != 0                   that pile's bit of a plane
//! ```
//!
//! A rank that shows only once can never match again, so a lane writes it as 15. `H2 S2 H9` and `H2 S2 HK`
//! are then both `H2 S2 H15`, and a proof searches only one of them.

use std::array::from_fn;
use std::ops::Range;

use num_traits::{AsPrimitive, PrimInt, WrappingSub};

use crate::accordion::Card;
use crate::accordion::solver::row::PackedRow;

/// The planes of a [`Lane`] that hold the rank.
pub(super) const RANK_PLANES: Range<usize> = 0..4;
/// The planes of a [`Lane`] that hold the suit.
pub(super) const SUIT_PLANES: Range<usize> = 4..6;

/// A set of piles, in a word that is as narrow as the row allows. Bit 0 is the leftmost.
pub(super) trait PileMask: PrimInt + WrappingSub + Default + AsPrimitive<u64> {
    /// Converts a 64-bit set of piles, dropping any that do not fit.
    fn truncated(piles: u64) -> Self;

    /// Returns the set that has only the pile at `index`.
    #[inline(always)]
    fn pile(index: u32) -> Self {
        Self::truncated(1 << index)
    }

    /// Returns whether the two sets have a member in common.
    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        self & other != Self::zero()
    }

    /// Returns this set if `condition` holds, and otherwise the empty set. It compiles to a select, not a
    /// branch.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::zero() }
    }

    /// Returns the set without its leftmost pile.
    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    /// Returns the piles to the left of this one. The set must have exactly one pile.
    #[inline(always)]
    fn piles_to_left(self) -> Self {
        self.wrapping_sub(&Self::one())
    }
}

impl PileMask for u16 {
    #[inline(always)]
    fn truncated(piles: u64) -> u16 {
        piles as u16
    }
}

impl PileMask for u64 {
    #[inline(always)]
    fn truncated(piles: u64) -> u64 {
        piles
    }
}

/// One position, as bit-planes of type `W`.
#[derive(Clone, Copy)]
pub(super) struct Lane<W> {
    /// The bit-planes, as in a [`PackedRow`]: four of rank, then two of suit. A rank that shows only once is
    /// written as 15.
    pub(super) planes: [W; 6],
    /// The set of ranks that show in each suit, leaving out the leftmost card. The bounds use it to see which
    /// suits are linked.
    ///
    /// A rank that has been written as 15 may linger here after its card is covered. It is then in one suit
    /// only, and so links nothing.
    pub(super) ranks: [u16; 4],
}

impl<W: PileMask> Lane<W> {
    /// Converts a packed row of `len` piles.
    #[inline(always)]
    pub(super) fn new<const WORDS: usize>(row: PackedRow<WORDS>, len: u32) -> Self {
        let mut planes = row.repacked::<6>().0;
        for rank in 1..=13 {
            let piles = row.piles_of_rank(rank, len);
            planes[..4].iter_mut().for_each(|plane| *plane |= piles.only_if(piles.without_first() == 0));
        }

        let mut ranks = [0; 4];
        for pile in 1..len {
            let code = row.code_at(pile);
            ranks[usize::from(code / 16)] |= 1 << (code % 16);
        }
        Lane { planes: planes.map(W::truncated), ranks }
    }

    pub(super) fn from_cards(cards: &[Card]) -> Self {
        Lane::new(PackedRow::<6>::new(cards), cards.len() as u32)
    }

    /// Returns the same position with planes of another type, which the row must fit.
    #[inline(always)]
    pub(super) fn truncated<Narrow: PileMask>(self) -> Lane<Narrow> {
        Lane { planes: from_fn(|plane| Narrow::truncated(self.planes[plane].as_())), ranks: self.ranks }
    }

    /// Returns the position after pile `from` moves onto pile `onto`. The move is not checked.
    ///
    /// ```text
    /// a b c d e f    e jumps onto b
    /// a e c d e f    it lands
    /// a e c d f      and the piles on its right close up
    /// ```
    #[inline(always)]
    pub(super) fn after(self, from: W, onto: W) -> Self {
        let mut next = self;
        let staying = from.piles_to_left();
        for plane in &mut next.planes {
            let landed = *plane & !onto | onto.only_if(plane.intersects(from));
            *plane = landed & staying | landed >> 1 & !staying;
        }

        // If just one card of the covered rank is left, its rank becomes 15.
        let covered_rank = next.equal_to(&self, onto, RANK_PLANES);
        for plane in &mut next.planes[..4] {
            *plane = *plane | covered_rank.only_if(covered_rank.without_first().is_zero());
        }

        // One card leaves `ranks`: the covered one, or else the moved one if it has become the leftmost.
        let gone = if onto.is_one() { from } else { onto };
        // Build that card's bit, `1 << rank`, from shifts by constants.
        let mut rank = 1;
        for bit in 0..4 {
            rank = if self.planes[bit].intersects(gone) { rank << (1 << bit) } else { rank };
        }
        for (ranks, piles) in next.ranks.iter_mut().zip(self.suits(gone)) {
            *ranks &= !rank.only_if(!piles.is_zero());
        }
        next
    }

    /// Returns the piles that have the same bits, in these `planes`, as `pile` has in `row`. Bits beyond the
    /// end of the row may be set.
    #[inline(always)]
    pub(super) fn equal_to(&self, row: &Self, pile: W, planes: Range<usize>) -> W {
        let mut equal = W::max_value();
        for plane in planes {
            equal =
                equal & (self.planes[plane] ^ W::max_value().only_if(!row.planes[plane].intersects(pile)));
        }
        equal
    }

    /// Returns the piles that show a card of this rank, or none if only one does.
    #[inline(always)]
    pub(super) fn piles_of_rank(&self, rank: u8) -> W {
        let mut piles = W::max_value();
        for bit in 0..4 {
            piles = piles & (self.planes[bit] ^ W::max_value().only_if(rank >> bit & 1 == 0));
        }
        piles
    }

    /// Returns the piles whose rank shows nowhere else.
    #[inline(always)]
    pub(super) fn piles_with_unique_rank(&self) -> W {
        self.planes[0] & self.planes[1] & self.planes[2] & self.planes[3]
    }

    /// Splits `piles` into a set for each suit.
    #[inline(always)]
    pub(super) fn suits(&self, piles: W) -> [W; 4] {
        let [.., low, high] = self.planes;
        [!low & !high & piles, low & !high & piles, !low & high & piles, low & high & piles]
    }

    /// Returns those of `piles` that match the pile `DISTANCE` to their left.
    #[inline(always)]
    pub(super) fn matching<const DISTANCE: usize>(&self, piles: W) -> W {
        let differs = |plane: usize| self.planes[plane] ^ self.planes[plane] << DISTANCE;
        // Two unique ranks are both written as 15, but do not match.
        let other_rank = differs(0) | differs(1) | differs(2) | differs(3) | self.piles_with_unique_rank();
        !(other_rank & (differs(4) | differs(5))) & piles & W::max_value() << DISTANCE
    }
}

impl Lane<u16> {
    /// Returns a hash of the row, whose high bits are the best mixed.
    #[inline(always)]
    pub(super) fn hash(&self) -> u16 {
        self.planes.iter().fold(0, |hash: u16, plane| (hash.swap_bytes() ^ plane).wrapping_mul(0x9E37))
    }
}
