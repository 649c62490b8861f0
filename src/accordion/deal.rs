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

/// The start of a deck that is shuffled from its last card down, and laid out backwards. `pick`
/// chooses one of so many cards. It is spelled out, as a library's shuffle may change.
#[inline]
pub(super) fn shuffled(
    in_order: impl Iterator<Item = Card>,
    size: DealSize,
    mut pick: impl FnMut(usize) -> usize,
) -> Table {
    let mut deck = [Card::FILLER; 52];
    deck.iter_mut().zip(in_order).for_each(|(slot, card)| *slot = card);
    for last in (1..52).rev().take(size.get()) {
        deck.swap(last, pick(last + 1));
    }
    Table::of_distinct(deck.into_iter().rev().take(size.get()))
}

/// The draws of MT19937. A deal nearly always needs only the first 52, and those depend on 449 of
/// its 624 words, so they are worked out directly: seeding it whole would be most of a deal's cost.
fn draws(seed: u32) -> impl Iterator<Item = u32> {
    const FIRST: usize = 52;
    const FAR: usize = 397;
    let mut state = [seed; FAR + FIRST];
    for index in 1..state.len() {
        state[index] = (state[index - 1] ^ state[index - 1] >> 30)
            .wrapping_mul(1_812_433_253)
            .wrapping_add(index as u32);
    }
    let first = (0..FIRST).map(move |index| {
        let joined = state[index] & 0x8000_0000 | state[index + 1] & 0x7FFF_FFFF;
        let mut drawn = state[index + FAR] ^ joined >> 1 ^ ((joined & 1) * 0x9908_B0DF);
        drawn ^= drawn >> 11;
        drawn ^= drawn << 7 & 0x9D2C_5680;
        drawn ^= drawn << 15 & 0xEFC6_0000;
        drawn ^ drawn >> 18
    });
    let all = move || {
        let mut twister = Box::new(Mt::new(seed));
        std::iter::repeat_with(move || twister.next_u32()).skip(FIRST)
    };
    first.chain(std::iter::once_with(all).flatten())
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
        let mut draws = draws(number);
        shuffled(in_order, size, |cards| {
            let bucket = ((1_u64 << 32) / cards as u64) as u32;
            draws.by_ref().map(|drawn| (drawn / bucket) as usize).find(|&drawn| drawn < cards).unwrap_or(0)
        })
    }

    /// The teaching deal, which `deal example` lays out.
    pub fn example() -> Table {
        Table::of_distinct(TEACHING_DEAL.split(' ').filter_map(|card| card.parse().ok()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_draws_are_those_of_the_whole_twister() {
        for seed in [0, 1, 5489, u32::MAX] {
            let mut twister = rand_mt::Mt::new(seed);
            assert!(super::draws(seed).take(100).all(|drawn| drawn == twister.next_u32()));
        }
    }
}
