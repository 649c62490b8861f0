//! The top cards as six bit-planes, so that one word operation looks at every pile.
//!
//! Planes 0 to 3 hold the rank and planes 4 and 5 the suit, one bit a pile. A short row packs
//! several planes into a word, which makes every operation on it cheaper. No card has the code 0,
//! so two rows are equal exactly when their words are.

use crate::accordion::{Card, Label, Move};

/// A set of piles: bit 0 is the leftmost.
pub(super) type Piles = u64;

/// A row of up to [`PackedRow::CAPACITY`] piles. `WORDS` is 2, 3 or 6.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PackedRow<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> PackedRow<WORDS> {
    const PLANES_PER_WORD: usize = 6 / WORDS;
    pub(super) const CAPACITY: u32 = 64 / Self::PLANES_PER_WORD as u32;
    pub(super) const EMPTY: Self = PackedRow([0; WORDS]);
    /// The leftmost pile's bit in each plane of a word.
    const FIRST: u64 = match WORDS {
        2 => 1 | 1 << 21 | 1 << 42,
        3 => 1 | 1 << 32,
        _ => 1,
    };

    pub(super) fn new(cards: &[Card]) -> Self {
        Self::from_planes(|plane| {
            let bits = cards.iter().rev().map(|card| u64::from(card.code() >> plane & 1));
            bits.fold(0, |piles, bit| piles << 1 | bit)
        })
    }

    #[inline(always)]
    fn from_planes(plane: impl Fn(usize) -> Piles) -> Self {
        let mut words = [0; WORDS];
        for index in 0..6 {
            words[index / Self::PLANES_PER_WORD] |= plane(index) << Self::offset(index);
        }
        PackedRow(words)
    }

    /// The same cards, packed another way. They must fit.
    #[inline(always)]
    pub(super) fn repacked<const OTHER: usize>(self) -> PackedRow<OTHER> {
        if WORDS == OTHER {
            return PackedRow(std::array::from_fn(|word| self.0[word]));
        }
        let fits = u64::MAX >> (64 - Self::CAPACITY.min(PackedRow::<OTHER>::CAPACITY));
        PackedRow::from_planes(|index| self.plane(index) & fits)
    }

    #[inline(always)]
    fn offset(plane: usize) -> u32 {
        (plane % Self::PLANES_PER_WORD) as u32 * Self::CAPACITY
    }

    /// One plane in the low bits. Other planes may follow it in the high bits.
    #[inline(always)]
    fn plane(self, index: usize) -> Piles {
        self.0[index / Self::PLANES_PER_WORD] >> Self::offset(index)
    }

    /// The piles whose card differs from the one `distance` to the left: in suit, in rank and in
    /// colour. Bits outside the row, and those of its first `distance` piles, mean nothing.
    #[inline(always)]
    pub(super) fn differences(mut self, distance: u32) -> [Piles; 3] {
        for word in &mut self.0 {
            *word ^= *word << distance;
        }
        let other_rank = match self.0[..] {
            [first, second, _] => (first | second) | (first | second) >> 32,
            _ => self.plane(0) | self.plane(1) | self.plane(2) | self.plane(3),
        };
        // Of the suits' codes, 1 and 2 are red.
        [self.plane(4) | self.plane(5), other_rank, self.plane(4) ^ self.plane(5)]
    }

    /// The piles whose card has the suit or the rank of the one `distance` to the left.
    #[inline(always)]
    pub(super) fn matching(self, distance: u32, len: u32) -> Piles {
        let [other_suit, other_rank, _] = self.differences(distance);
        !(other_suit & other_rank) & below(len) & !below(distance)
    }

    /// The pile that shows this card.
    #[inline(always)]
    pub(super) fn showing(self, code: u8, len: u32) -> Piles {
        let has = |bit: usize| self.plane(bit) ^ u64::from(code >> bit & 1).wrapping_sub(1);
        self.of_rank(code, len) & has(4) & has(5)
    }

    /// The row with one pile's card also on another.
    #[inline(always)]
    pub(super) fn copied(mut self, from: u32, onto: u32) -> Self {
        for word in &mut self.0 {
            *word = *word & !(Self::FIRST << onto) | (*word >> from & Self::FIRST) << onto;
        }
        self
    }

    /// The row closed up over one pile.
    ///
    /// ```text
    /// plane      a b c d e
    /// staying    a b . . .
    /// sliding    . . d e .    the plane shifted by one
    /// ```
    #[inline(always)]
    pub(super) fn without(mut self, pile: u32) -> Self {
        let staying = (Self::FIRST << pile) - Self::FIRST;
        let sliding = !staying & !(Self::FIRST << (Self::CAPACITY - 1));
        for word in &mut self.0 {
            *word = *word & staying | *word >> 1 & sliding;
        }
        self
    }

    /// The piles that show a card of this rank.
    #[inline(always)]
    pub(super) fn of_rank(self, rank: u8, len: u32) -> Piles {
        let mut piles = below(len);
        for bit in 0..4 {
            piles &= self.plane(bit) ^ u64::from(rank >> bit & 1).wrapping_sub(1);
        }
        piles
    }

    /// The code of one pile's card.
    #[inline(always)]
    pub(super) fn code_at(self, pile: u32) -> u8 {
        let mut spread = 0;
        for (index, word) in self.0.into_iter().enumerate() {
            spread |= (word >> pile & Self::FIRST) << (index * Self::PLANES_PER_WORD);
        }
        // The product lines the planes' bits up, and no two of them meet to make a carry.
        let code = match WORDS {
            2 => spread.wrapping_mul(1 | 1 << 20 | 1 << 40) >> 40,
            3 => spread | spread >> 31,
            _ => spread,
        };
        code as u8 & 63
    }

    /// The row after a stride, which is not checked.
    #[inline(always)]
    pub(super) fn after(mut self, stride: Stride) -> Self {
        let covered = Self::FIRST << stride.onto();
        for word in &mut self.0 {
            *word ^= (*word ^ *word >> stride.distance()) & covered;
        }
        self.without(stride.from())
    }

    /// Notes the row in a beam's table of fingerprints, whose length is a power of two, and says
    /// whether it was not there.
    #[inline(always)]
    pub(super) fn is_new_to(self, seen: &mut [u32]) -> bool {
        let hash = self.hash();
        let (slot, fingerprint) = ((hash >> 40) as usize & (seen.len() - 1), (hash >> 8) as u32 | 1);
        std::mem::replace(&mut seen[slot], fingerprint) != fingerprint
    }

    /// A hash whose high bits are the best mixed.
    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        let mut hash: u64 = 0;
        for word in self.0 {
            hash = (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        hash
    }
}

/// The piles left of this one.
#[inline(always)]
pub(super) const fn below(pile: u32) -> Piles {
    (1 << pile) - 1
}

/// A classic move in one byte: its pile, doubled, plus one if it jumps.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride(pub(super) u8);

impl Stride {
    #[inline(always)]
    pub(super) fn new(from: u32, jumps: bool) -> Stride {
        Stride((from * 2) as u8 | u8::from(jumps))
    }

    #[inline(always)]
    pub(super) fn from(self) -> u32 {
        u32::from(self.0 >> 1 & 63)
    }

    #[inline(always)]
    pub(super) fn distance(self) -> u32 {
        u32::from(self.0 & 1) * 2 + 1
    }

    #[inline(always)]
    pub(super) fn onto(self) -> u32 {
        self.from().wrapping_sub(self.distance()) & 63
    }

    pub(super) fn as_move(self) -> Move {
        Move::left(Label(self.0 >> 1), self.distance() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::{PackedRow, Stride};
    use crate::accordion::{DealSize, Table};

    fn follows_the_rules<const WORDS: usize>() {
        let fullest = DealSize::new(52.min(PackedRow::<WORDS>::CAPACITY as usize)).unwrap();
        for table in (0..200).map(|number| Table::numbered(number, fullest)) {
            let (row, len) = (PackedRow::<WORDS>::new(table.tops()), table.score() as u32);
            assert!(PackedRow::<6>::new(table.tops()).repacked() == row);
            assert!((0..).zip(table.tops()).all(|(pile, card)| row.code_at(pile) == card.code()));
            let mut movable = [0, 0];
            for mv in table.moves() {
                let (from, jumps) = (mv.from.index() as u32, mv.distance() == 3);
                movable[usize::from(jumps)] |= 1 << from;
                assert!(
                    row.after(Stride::new(from, jumps)) == PackedRow::new(table.apply(mv).unwrap().tops())
                );
            }
            assert_eq!([row.matching(1, len), row.matching(3, len)], movable);
        }
    }

    #[test]
    fn each_packing_follows_the_rules_when_it_is_full() {
        follows_the_rules::<2>();
        follows_the_rules::<3>();
        follows_the_rules::<6>();
    }
}
