//! The deals that have a name: numbered ones and the teaching deal.

use std::array::from_fn;
use std::cell::RefCell;
use std::sync::LazyLock;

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

/// A deal nearly always needs only this many draws.
const FIRST_DRAWS: usize = 52;
/// Seeding is one long chain of multiplications, so eight seeds cost about as much as three.
const SEEDED_TOGETHER: usize = 8;

type FirstDraws = [[u32; SEEDED_TOGETHER]; FIRST_DRAWS];

/// The first draws of MT19937 for each seed from `lowest`. They depend on 449 of its 624 words.
fn first_draws(lowest: u32) -> FirstDraws {
    const FAR: usize = 397;
    let mut states = [from_fn::<_, SEEDED_TOGETHER, _>(|lane| lowest + lane as u32); FAR + FIRST_DRAWS];
    for index in 1..states.len() {
        states[index] = states[index - 1]
            .map(|word| (word ^ word >> 30).wrapping_mul(1_812_433_253).wrapping_add(index as u32));
    }
    from_fn(|index| {
        from_fn(|lane| {
            let joined = states[index][lane] & 0x8000_0000 | states[index + 1][lane] & 0x7FFF_FFFF;
            let mut drawn = states[index + FAR][lane] ^ joined >> 1 ^ ((joined & 1) * 0x9908_B0DF);
            drawn ^= drawn >> 11;
            drawn ^= drawn << 7 & 0x9D2C_5680;
            drawn ^= drawn << 15 & 0xEFC6_0000;
            drawn ^ drawn >> 18
        })
    })
}

/// The draws of MT19937. Seeding it would be most of a deal's cost, and loops and surveys ask for
/// one seed after another, so the first draws of its neighbours are kept.
fn draws(seed: u32) -> impl Iterator<Item = u32> {
    thread_local!(static LATEST: RefCell<Option<(u32, FirstDraws)>> = const { RefCell::new(None) });
    let lane = seed as usize % SEEDED_TOGETHER;
    let lowest = seed - lane as u32;
    let first: [u32; FIRST_DRAWS] = LATEST.with_borrow_mut(|latest| {
        latest.take_if(|(kept, _)| *kept != lowest);
        let (_, draws) = latest.get_or_insert_with(|| (lowest, first_draws(lowest)));
        from_fn(|index| draws[index][lane])
    });
    let all = move || {
        let mut twister = Box::new(Mt::new(seed));
        std::iter::repeat_with(move || twister.next_u32()).skip(FIRST_DRAWS)
    };
    first.into_iter().chain(std::iter::once_with(all).flatten())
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
        static IN_ORDER: LazyLock<Vec<Card>> = LazyLock::new(|| {
            let suits = [Suit::Clubs, Suit::Hearts, Suit::Spades, Suit::Diamonds];
            Rank::all().flat_map(|rank| suits.map(|suit| Card::new(suit, rank))).collect()
        });
        let mut draws = draws(number);
        shuffled(IN_ORDER.iter().copied(), size, |cards| {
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
        for seed in [0, 1, 7, 8, 5489, 2, u32::MAX] {
            let mut twister = rand_mt::Mt::new(seed);
            assert!(super::draws(seed).take(100).all(|drawn| drawn == twister.next_u32()));
        }
    }
}
