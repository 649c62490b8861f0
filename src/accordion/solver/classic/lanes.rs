//! A position as a [batch](super::batch) holds it, and a move on it.
//!
//! Nothing here branches, looks in a table or shifts by a variable, and a pile is always a mask.
//! So a loop over positions compiles to vector instructions, for 16 short rows at a time.

use std::array::from_fn;

use num_traits::{AsPrimitive, PrimInt, WrappingSub};

use crate::accordion::Card;
use crate::accordion::solver::row::PackedRow;

/// A set of piles, in a word that is as narrow as the row allows. Bit 0 is the leftmost.
pub(super) trait Word: PrimInt + WrappingSub + Default + AsPrimitive<u64> {
    fn narrowed(piles: u64) -> Self;

    #[inline(always)]
    fn pile(index: u32) -> Self {
        Self::narrowed(1 << index)
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self & other != Self::zero()
    }

    #[inline(always)]
    fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::zero() }
    }

    #[inline(always)]
    fn but_first(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    /// The piles left of this one.
    #[inline(always)]
    fn leftwards(self) -> Self {
        self.wrapping_sub(&Self::one())
    }
}

impl Word for u16 {
    #[inline(always)]
    fn narrowed(piles: u64) -> u16 {
        piles as u16
    }
}

impl Word for u64 {
    #[inline(always)]
    fn narrowed(piles: u64) -> u64 {
        piles
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lane<W> {
    /// As in a [`PackedRow`]: four of rank, then two of suit. A rank that shows once will never match
    /// again, so it is written as 15, and rows that differ only in such ranks are equal.
    pub(super) planes: [W; 6],
    /// For each suit, the ranks that show, but for the leftmost card's. Ranks that have been
    /// written as 15 may linger here, in one suit only.
    pub(super) ranks: [u16; 4],
}

impl<W: Word> Lane<W> {
    #[inline(always)]
    pub(super) fn new<const WORDS: usize>(row: PackedRow<WORDS>, len: u32) -> Self {
        let (mut planes, mut ranks) = (row.repacked::<6>().0, [0; 4]);
        for rank in 1..=13 {
            let piles = row.of_rank(rank, len);
            planes[..4].iter_mut().for_each(|plane| *plane |= piles.only_if(piles.but_first() == 0));
        }
        for pile in 1..len {
            let code = row.code_at(pile);
            ranks[usize::from(code / 16)] |= 1 << (code % 16);
        }
        Lane { planes: planes.map(W::narrowed), ranks }
    }

    pub(super) fn of_cards(cards: &[Card]) -> Self {
        Lane::new(PackedRow::<6>::new(cards), cards.len() as u32)
    }

    #[inline(always)]
    pub(super) fn narrowed<Narrow: Word>(self) -> Lane<Narrow> {
        Lane { planes: from_fn(|plane| Narrow::narrowed(self.planes[plane].as_())), ranks: self.ranks }
    }

    /// The position after a move, which is not checked.
    ///
    /// ```text
    /// a b c d e f    e jumps onto b
    /// a e c d e f    it lands
    /// a e c d f      and the piles on its right close up
    /// ```
    #[inline(always)]
    pub(super) fn after(self, from: W, onto: W) -> Self {
        let (mut next, staying) = (self, from.leftwards());
        for plane in &mut next.planes {
            let landed = *plane & !onto | onto.only_if(plane.meets(from));
            *plane = landed & staying | landed >> 1 & !staying;
        }
        let same_rank = next.agreeing(&self, onto, 0..4);
        for plane in &mut next.planes[..4] {
            *plane = *plane | same_rank.only_if(same_rank.but_first().is_zero());
        }

        let gone = if onto.is_one() { from } else { onto };
        let mut rank = 1;
        for bit in 0..4 {
            rank = if self.planes[bit].meets(gone) { rank << (1 << bit) } else { rank };
        }
        for (ranks, piles) in next.ranks.iter_mut().zip(self.suits(gone)) {
            *ranks &= !rank.only_if(!piles.is_zero());
        }
        next
    }

    /// The piles that agree, in these planes, with one pile of a row.
    #[inline(always)]
    pub(super) fn agreeing(&self, row: &Self, pile: W, planes: std::ops::Range<usize>) -> W {
        let mut agreeing = W::max_value();
        for plane in planes {
            agreeing =
                agreeing & (self.planes[plane] ^ W::max_value().only_if(!row.planes[plane].meets(pile)));
        }
        agreeing
    }

    /// The piles that show a card of this rank, unless there is only one.
    #[inline(always)]
    pub(super) fn of_rank(&self, rank: u8) -> W {
        let mut piles = W::max_value();
        for bit in 0..4 {
            piles = piles & (self.planes[bit] ^ W::max_value().only_if(rank >> bit & 1 == 0));
        }
        piles
    }

    /// The piles whose rank shows nowhere else.
    #[inline(always)]
    pub(super) fn lonely(&self) -> W {
        self.planes[0] & self.planes[1] & self.planes[2] & self.planes[3]
    }

    /// These piles, sorted by suit.
    #[inline(always)]
    pub(super) fn suits(&self, piles: W) -> [W; 4] {
        let [.., low, high] = self.planes;
        [!low & !high & piles, low & !high & piles, !low & high & piles, low & high & piles]
    }

    /// Those of the piles that match the one `DISTANCE` to their left.
    #[inline(always)]
    pub(super) fn matching<const DISTANCE: usize>(&self, piles: W) -> W {
        let differs = |plane: usize| self.planes[plane] ^ self.planes[plane] << DISTANCE;
        let other_rank = differs(0) | differs(1) | differs(2) | differs(3) | self.lonely();
        !(other_rank & (differs(4) | differs(5))) & piles & W::max_value() << DISTANCE
    }
}

impl Lane<u16> {
    /// A hash whose high bits are the best mixed.
    #[inline(always)]
    pub(super) fn hash(&self) -> u16 {
        self.planes.iter().fold(0, |hash: u16, plane| (hash.swap_bytes() ^ plane).wrapping_mul(0x9E37))
    }
}
