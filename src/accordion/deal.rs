//! The deals that have a name: numbered ones and the teaching deal.

use rand_mt::Mt;

use super::{Card, Rank, Suit, Table};

const TEACHING_DEAL: &str = "HK H7 SQ S5 D7 CT S4 C3 S6 HQ S9 H8 CQ C1 D8 HT S3 H5 H1 S2 D3 H3 D2 H6 \
    CJ D5 ST D1 H9 DT C9 DQ CK S7 C6 C5 H2 C7 H4 SK DJ SJ D9 C4 C8 C2 S8 DK D6 S1 D4 HJ";

/// How many cards are dealt: 1 to 52.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DealSize(u8);

impl DealSize {
    /// The whole deck.
    pub const FULL: DealSize = DealSize(52);

    /// This many cards, if that is from 1 to 52.
    pub const fn new(cards: usize) -> Option<DealSize> {
        match cards {
            1..=52 => Some(DealSize(cards as u8)),
            _ => None,
        }
    }

    /// The number of cards.
    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

impl Table {
    /// The first cards of a numbered deal. It is the same for ever and on every platform, and
    /// equals Solvitaire's `--random` with that number.
    ///
    /// ```
    /// use puz::accordion::{DealSize, Table};
    ///
    /// assert!(Table::numbered(1, DealSize::FULL).to_string().starts_with("H6 SK CT HQ C1 S2"));
    /// ```
    pub fn numbered(number: u32, size: DealSize) -> Table {
        let suits = [Suit::Clubs, Suit::Hearts, Suit::Spades, Suit::Diamonds];
        let in_order = Rank::all().flat_map(|rank| suits.map(|suit| Card::new(suit, rank)));
        let mut deck = [Card::FILLER; 52];
        deck.iter_mut().zip(in_order).for_each(|(slot, card)| *slot = card);

        // Spelled out, because a library's shuffle may change between its versions.
        let mut twister = Mt::new(number);
        for i in (1..52).rev().take(size.get()) {
            let bucket = ((1_u64 << 32) / (i as u64 + 1)) as u32;
            let j = loop {
                let drawn = (twister.next_u32() / bucket) as usize;
                if drawn <= i {
                    break drawn;
                }
            };
            deck.swap(i, j);
        }
        Table::of_distinct(deck.into_iter().rev().take(size.get()))
    }

    /// The teaching deal, which `deal example` lays out.
    pub fn example() -> Table {
        Table::of_distinct(TEACHING_DEAL.split(' ').filter_map(|card| card.parse().ok()))
    }
}
