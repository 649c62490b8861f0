//! The deals of PySolFC, reproduced from the game number in its status bar.
//!
//! PySolFC has two generators. Small numbers, and those that start with `ms`, use Microsoft FreeCell's. The
//! others use Python's `random` module.

use std::fmt;
use std::str::FromStr;

use rand_mt::Mt;

use super::deal::shuffled_deal;
use super::{Card, DealSize, Rank, Suit, Table};

/// The highest game number without the `ms` prefix.
const MAX_NUMBER: u128 = 100_000_000_000_000_000_000;
/// The highest game number with the `ms` prefix.
const MAX_MS_NUMBER: u128 = (1 << 33) - 1;
/// The lowest number that uses Python's generator. Lower ones use Microsoft's, even without `ms`.
const FIRST_PYTHON_NUMBER: u128 = 32_000;

/// A PySolFC game number: 1 to 10²⁰, or `ms1` to `ms8589934591`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PysolNumber {
    /// The number as little-endian bytes. A `u128` would force its alignment, and so padding, on a game.
    number: [u8; 16],
    has_ms_prefix: bool,
}

impl PysolNumber {
    /// Returns the game number, or `None` if it is out of range.
    fn new(number: u128, has_ms_prefix: bool) -> Option<PysolNumber> {
        let max = if has_ms_prefix { MAX_MS_NUMBER } else { MAX_NUMBER };
        (1..=max).contains(&number).then_some(PysolNumber { number: number.to_le_bytes(), has_ms_prefix })
    }

    fn get(self) -> u128 {
        u128::from_le_bytes(self.number)
    }

    /// Returns the following game number, or `None` after the last.
    pub fn next(self) -> Option<PysolNumber> {
        PysolNumber::new(self.get() + 1, self.has_ms_prefix)
    }

    /// Returns the first `size` cards of this game's deal.
    pub fn table(self, size: DealSize) -> Table {
        let number = self.get();
        if self.has_ms_prefix || number < FIRST_PYTHON_NUMBER {
            microsoft_deal(number as u64, size)
        } else {
            python_deal(number, size)
        }
    }
}

/// Deals as PySolFC does with Microsoft FreeCell's generator.
fn microsoft_deal(number: u64, size: DealSize) -> Table {
    let deck = Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Card::new(suit, rank)));
    let mut draw = microsoft_generator(number);
    shuffled_deal(deck, size, |bound| (draw() % bound as u64) as usize)
}

/// Deals as PySolFC does with Python's generator, a Mersenne Twister keyed by the number's 32-bit words.
fn python_deal(number: u128, size: DealSize) -> Table {
    let suits = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
    let deck = suits.into_iter().flat_map(|suit| Rank::all().map(move |rank| Card::new(suit, rank)));

    let key = (0..=number.ilog2() / 32).map(|word| (number >> (32 * word)) as u32);
    let mut twister = Mt::new_with_key(key);
    shuffled_deal(deck, size, |bound| {
        // Python's `random()` makes a 53-bit fraction from two draws.
        let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
        (bits as f64 / (1_u64 << 53) as f64 * bound as f64) as usize
    })
}

/// Returns Microsoft FreeCell's linear congruential generator, seeded with `number`.
///
/// Numbers from 2³¹, and again from 2³², take their output from the state in another way.
fn microsoft_generator(number: u64) -> impl FnMut() -> u64 {
    let mut state = number % (1 << 32);
    move || {
        state = (214_013 * state + 2_531_011) % (1 << 33);
        match number >> 31 {
            0 => state >> 16 & 0x7FFF,
            1 => state >> 16 & 0x7FFF | 0x8000,
            _ => (state >> 16 & 0xFFFF) + 1,
        }
    }
}

impl FromStr for PysolNumber {
    type Err = ();

    fn from_str(text: &str) -> Result<PysolNumber, ()> {
        let has_ms_prefix = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("ms"));
        let digits = if has_ms_prefix { &text[2..] } else { text };

        // Rust's own parser would accept a sign.
        if digits.starts_with('+') {
            return Err(());
        }
        let number = digits.parse().map_err(|_| ())?;
        PysolNumber::new(number, has_ms_prefix).ok_or(())
    }
}

impl fmt::Display for PysolNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.has_ms_prefix { "ms" } else { "" }, self.get())
    }
}
