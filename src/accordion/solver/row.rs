//! A row of top cards as six bit-planes, so that one word operation looks at every pile.
//!
//! A [card's code](Card::code) has six bits: four of rank, then two of suit. *Plane* `n` collects bit `n` of
//! every card in the row, with the leftmost pile in bit 0. So each card is a column of this picture, and each
//! plane a line:
//!
//! ```text
//!                   HK H7 SQ SK
//! plane 0 (rank 1)   1  1  0  1      K = 13, Q = 12
//! plane 1 (rank 2)   0  1  0  0
//! plane 2 (rank 4)   1  1  1  1
//! plane 3 (rank 8)   1  0  1  1
//! plane 4 (suit 1)   0  0  1  1      H = 2, S = 3
//! plane 5 (suit 2)   1  1  1  1
//! ```
//!
//! XORing a plane with a shifted copy of itself compares every pile with the one that far to its left. For a
//! distance of 1:
//!
//! ```text
//! rank differs       .  1  1  1      in any of planes 0 to 3
//! suit differs       .  0  1  0      in plane 4 or 5
//! can move           .  1  0  1      unless both differ: b1 and d1
//! ```
//!
//! A short row packs several planes into a word, which makes every operation on it cheaper:
//!
//! | words | planes in each | most piles |
//! |---|---|---|
//! | 6 | 1 | 64 |
//! | 3 | 2 | 32 |
//! | 2 | 3 | 21 |
//!
//! No card has the code 0, and unused columns are zero, so two rows are equal exactly when their words are. A
//! row does not store its length: the searches know it, and pass it as `len`.

use crate::accordion::{Card, Label, Move};

/// A set of piles, one bit each. Bit 0 is the leftmost.
pub(super) type PileSet = u64;

/// The top cards of up to [`PackedRow::CAPACITY`] piles, as bit-planes. `WORDS` is 2, 3 or 6.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PackedRow<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> PackedRow<WORDS> {
    const PLANES_PER_WORD: usize = 6 / WORDS;
    /// The most piles that fit, which is the number of bits in each plane.
    pub(super) const CAPACITY: u32 = 64 / Self::PLANES_PER_WORD as u32;
    pub(super) const EMPTY: Self = PackedRow([0; WORDS]);
    /// The leftmost pile's bit in each plane of a word. Shifted left by `n`, it selects pile `n`.
    const FIRST_PILE: u64 = match WORDS {
        2 => 1 | 1 << 21 | 1 << 42,
        3 => 1 | 1 << 32,
        _ => 1,
    };

    /// Packs these top cards, which must fit.
    pub(super) fn new(cards: &[Card]) -> Self {
        Self::from_planes(|plane| {
            let bits = cards.iter().rev().map(|card| u64::from(card.code() >> plane & 1));
            bits.fold(0, |piles, bit| piles << 1 | bit)
        })
    }

    /// Packs the six planes that `plane` returns for the indices 0 to 5.
    #[inline(always)]
    fn from_planes(plane: impl Fn(usize) -> PileSet) -> Self {
        let mut words = [0; WORDS];
        for index in 0..6 {
            words[index / Self::PLANES_PER_WORD] |= plane(index) << Self::offset(index);
        }
        PackedRow(words)
    }

    /// Returns the same cards packed into `OTHER` words, which they must fit.
    #[inline(always)]
    pub(super) fn repacked<const OTHER: usize>(self) -> PackedRow<OTHER> {
        if WORDS == OTHER {
            return PackedRow(std::array::from_fn(|word| self.0[word]));
        }
        let fits = u64::MAX >> (64 - Self::CAPACITY.min(PackedRow::<OTHER>::CAPACITY));
        PackedRow::from_planes(|index| self.plane(index) & fits)
    }

    /// Returns the bit of its word at which a plane starts.
    #[inline(always)]
    fn offset(plane: usize) -> u32 {
        (plane % Self::PLANES_PER_WORD) as u32 * Self::CAPACITY
    }

    /// Returns one plane in the low bits. Other planes may follow it in the high bits.
    #[inline(always)]
    fn plane(self, index: usize) -> PileSet {
        self.0[index / Self::PLANES_PER_WORD] >> Self::offset(index)
    }

    /// Compares each pile's card with the one `distance` to its left.
    ///
    /// In the result, bits outside the row, and those of its first `distance` piles, mean nothing.
    #[inline(always)]
    pub(super) fn differences(mut self, distance: u32) -> Differences {
        for word in &mut self.0 {
            *word ^= *word << distance;
        }
        let rank = match self.0[..] {
            // With two planes to a word, the first two words hold just the rank.
            [first, second, _] => (first | second) | (first | second) >> 32,
            _ => self.plane(0) | self.plane(1) | self.plane(2) | self.plane(3),
        };
        // The red suits are 1 and 2, so a card's colour is the XOR of its two suit bits.
        Differences { suit: self.plane(4) | self.plane(5), rank, colour: self.plane(4) ^ self.plane(5) }
    }

    /// Returns the piles whose card has the suit or the rank of the one `distance` to the left.
    #[inline(always)]
    pub(super) fn matching(self, distance: u32, len: u32) -> PileSet {
        let differences = self.differences(distance);
        !(differences.suit & differences.rank) & piles_left_of(len) & !piles_left_of(distance)
    }

    /// Returns the pile that shows the card with this code, as a set, which is empty if none does.
    #[inline(always)]
    pub(super) fn pile_showing(self, code: u8, len: u32) -> PileSet {
        let has = |bit: usize| self.plane(bit) ^ u64::from(code >> bit & 1).wrapping_sub(1);
        self.piles_of_rank(code, len) & has(4) & has(5)
    }

    /// Returns the row with the card of pile `from` also showing on pile `onto`.
    #[inline(always)]
    pub(super) fn with_card_copied(mut self, from: u32, onto: u32) -> Self {
        for word in &mut self.0 {
            *word = *word & !(Self::FIRST_PILE << onto) | (*word >> from & Self::FIRST_PILE) << onto;
        }
        self
    }

    /// Returns the row with one pile removed and the gap closed. To remove `c`:
    ///
    /// ```text
    /// plane      a b c d e
    /// staying    a b . . .
    /// sliding    . . d e .    the plane shifted by one
    /// ```
    #[inline(always)]
    pub(super) fn without(mut self, pile: u32) -> Self {
        let staying = (Self::FIRST_PILE << pile) - Self::FIRST_PILE;
        let sliding = !staying & !(Self::FIRST_PILE << (Self::CAPACITY - 1));
        for word in &mut self.0 {
            *word = *word & staying | *word >> 1 & sliding;
        }
        self
    }

    /// Returns the piles that show a card of this rank. Only the low four bits of `rank` are read.
    #[inline(always)]
    pub(super) fn piles_of_rank(self, rank: u8, len: u32) -> PileSet {
        let mut piles = piles_left_of(len);
        for bit in 0..4 {
            // The mask is all ones where the rank's bit is 0, and so inverts that plane.
            piles &= self.plane(bit) ^ u64::from(rank >> bit & 1).wrapping_sub(1);
        }
        piles
    }

    /// Returns the code of one pile's card, by gathering its bit from each plane.
    #[inline(always)]
    pub(super) fn code_at(self, pile: u32) -> u8 {
        let mut spread = 0;
        for (index, word) in self.0.into_iter().enumerate() {
            spread |= (word >> pile & Self::FIRST_PILE) << (index * Self::PLANES_PER_WORD);
        }
        // The product lines the planes' bits up, and no two of them meet to make a carry.
        let code = match WORDS {
            2 => spread.wrapping_mul(1 | 1 << 20 | 1 << 40) >> 40,
            3 => spread | spread >> 31,
            _ => spread,
        };
        code as u8 & 63
    }

    /// Returns the row after a classic move, which is not checked.
    #[inline(always)]
    pub(super) fn after(mut self, mv: PackedMove) -> Self {
        let covered = Self::FIRST_PILE << mv.onto();
        for word in &mut self.0 {
            *word ^= (*word ^ *word >> mv.distance()) & covered;
        }
        self.without(mv.from())
    }

    /// Records the row in a beam's table of fingerprints, and returns whether it was absent.
    ///
    /// The length of `seen` must be a power of two. A fingerprint is never 0, which marks an empty slot. Two
    /// rows can share one, so a proof must not rely on this.
    #[inline(always)]
    pub(super) fn insert_fingerprint(self, seen: &mut [u32]) -> bool {
        let hash = self.hash();
        let slot = (hash >> 40) as usize & (seen.len() - 1);
        let fingerprint = (hash >> 8) as u32 | 1;
        std::mem::replace(&mut seen[slot], fingerprint) != fingerprint
    }

    /// Returns a hash of the row, whose high bits are the best mixed.
    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        let mut hash: u64 = 0;
        for word in self.0 {
            hash = (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        hash
    }
}

/// The piles whose card differs from another pile's, in each respect. See [`PackedRow::differences`].
pub(super) struct Differences {
    pub(super) suit: PileSet,
    pub(super) rank: PileSet,
    pub(super) colour: PileSet,
}

/// Returns the set of piles to the left of `pile`. Given a row's length, that is the whole row.
#[inline(always)]
pub(super) const fn piles_left_of(pile: u32) -> PileSet {
    (1 << pile) - 1
}

/// Returns the sum, over up to four `piles` in a row of `len`, of the number of piles to the right of each.
#[inline(always)]
pub(super) fn total_lag(mut piles: PileSet, len: u32) -> i32 {
    let mut lag = 0;
    for _ in 0..4 {
        // Once the set is empty, the last pile stands in and adds nothing, which saves a branch.
        lag += len - 1 - (piles | 1 << (len - 1)).trailing_zeros();
        piles &= piles.wrapping_sub(1);
    }
    lag as i32
}

/// A classic move in one byte: twice the index of its pile, plus one for a jump.
///
/// A *jump* goes 3 piles to the left, and a *short move* goes 1.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedMove(pub(super) u8);

impl PackedMove {
    #[inline(always)]
    pub(super) fn new(from: u32, is_jump: bool) -> PackedMove {
        PackedMove((from * 2) as u8 | u8::from(is_jump))
    }

    /// Returns the index of the pile that moves.
    #[inline(always)]
    pub(super) fn from(self) -> u32 {
        u32::from(self.0 >> 1 & 63)
    }

    /// Returns 3 for a jump, and 1 for a short move.
    #[inline(always)]
    pub(super) fn distance(self) -> u32 {
        u32::from(self.0 & 1) * 2 + 1
    }

    /// Returns the index of the pile that is covered.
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
    use super::{PackedMove, PackedRow};
    use crate::accordion::{DealSize, Table};

    fn follows_the_rules<const WORDS: usize>() {
        let fullest = DealSize::new(52.min(PackedRow::<WORDS>::CAPACITY as usize)).unwrap();
        for table in (0..200).map(|number| Table::numbered(number, fullest)) {
            let row = PackedRow::<WORDS>::new(table.tops());
            let len = table.score() as u32;
            assert!(PackedRow::<6>::new(table.tops()).repacked() == row);
            assert!((0..).zip(table.tops()).all(|(pile, card)| row.code_at(pile) == card.code()));
            let mut movable = [0, 0];
            for mv in table.moves() {
                let from = mv.from.index() as u32;
                let is_jump = mv.distance() == 3;
                movable[usize::from(is_jump)] |= 1 << from;
                assert!(
                    row.after(PackedMove::new(from, is_jump))
                        == PackedRow::new(table.apply(mv).unwrap().tops())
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
