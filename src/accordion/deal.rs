//! The size of a deal, and the deals that puz can lay out by name: numbered ones and the teaching deal.

use std::sync::LazyLock;

use rand_mt::Mt;

use super::{Card, Rank, Suit, Table};

/// The cards of [`Table::example`], from left to right.
const TEACHING_DEAL: &str = "HK H7 SQ S5 D7 CT S4 C3 S6 HQ S9 H8 CQ C1 D8 HT S3 H5 H1 S2 D3 H3 D2 H6 \
    CJ D5 ST D1 H9 DT C9 DQ CK S7 C6 C5 H2 C7 H4 SK DJ SJ D9 C4 C8 C2 S8 DK D6 S1 D4 HJ";

/// The number of cards in a deal, from 1 to 52.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DealSize(u8);

impl DealSize {
    /// The whole deck.
    pub const FULL: DealSize = DealSize(52);

    /// Returns a size of `cards` cards, or `None` unless that is from 1 to 52.
    pub const fn new(cards: usize) -> Option<DealSize> {
        match cards {
            1..=52 => Some(DealSize(cards as u8)),
            _ => None,
        }
    }

    /// Returns the number of cards.
    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

/// Shuffles a deck from its last card down (Fisher-Yates), and lays out `size` cards from that end.
///
/// `random_below(n)` must return a number below `n`. The shuffle is written out here because a library's may
/// change, and a numbered deal must not.
pub(super) fn shuffled_deal(
    ordered_deck: impl Iterator<Item = Card>,
    size: DealSize,
    mut random_below: impl FnMut(usize) -> usize,
) -> Table {
    let mut deck = [Card::FILLER; 52];
    for (slot, card) in deck.iter_mut().zip(ordered_deck) {
        *slot = card;
    }

    for last in (1..52).rev().take(size.get()) {
        deck.swap(last, random_below(last + 1));
    }
    Table::from_distinct(deck.into_iter().rev().take(size.get()))
}

/// Draws a uniformly random number below `bound`.
///
/// The 32-bit range is cut into `bound` equal buckets. A draw that falls beyond the last one is repeated.
#[inline]
fn draw_below(twister: &mut Mt, bound: usize) -> usize {
    let bucket_size = ((1_u64 << 32) / bound as u64) as u32;
    loop {
        let bucket = (twister.next_u32() / bucket_size) as usize;
        if bucket < bound {
            return bucket;
        }
    }
}

impl Table {
    /// Returns the first `size` cards of a numbered deal.
    ///
    /// A deal is the same for ever and on every platform, and equals Solvitaire's `--random` with that
    /// number.
    ///
    /// ```
    /// use puz::accordion::{DealSize, Table};
    ///
    /// assert!(Table::numbered(1, DealSize::FULL).to_string().starts_with("H6 SK CT HQ C1 S2"));
    /// ```
    pub fn numbered(number: u32, size: DealSize) -> Table {
        static ORDERED_DECK: LazyLock<Vec<Card>> = LazyLock::new(|| {
            let suits = [Suit::Clubs, Suit::Hearts, Suit::Spades, Suit::Diamonds];
            Rank::all().flat_map(|rank| suits.map(|suit| Card::new(suit, rank))).collect()
        });
        let mut twister = Mt::new(number);
        shuffled_deal(ORDERED_DECK.iter().copied(), size, |bound| draw_below(&mut twister, bound))
    }

    /// Returns the teaching deal, which `deal example` lays out.
    pub fn example() -> Table {
        Table::from_distinct(TEACHING_DEAL.split(' ').filter_map(|card| card.parse().ok()))
    }
}
