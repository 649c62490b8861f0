//! Playing cards and the ways people write them.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

/// One of the four suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Suit {
    /// ♣, written `C`.
    Clubs,
    /// ♦, written `D`.
    Diamonds,
    /// ♥, written `H`.
    Hearts,
    /// ♠, written `S`.
    Spades,
}

impl Suit {
    /// Every suit, in alphabetical order.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// Returns the letter that a card of this suit is printed with.
    pub const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    /// Returns the suit's filled symbol, such as `♣`.
    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// Returns whether the suit is diamonds or hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }

    /// Returns the suit's name in lower case, such as `clubs`.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Parses a suit from its letter, in either case, or from its filled or hollow symbol.
    pub(crate) fn from_char(text: char) -> Option<Suit> {
        match text.to_ascii_uppercase() {
            'C' | '♣' | '♧' => Some(Suit::Clubs),
            'D' | '♦' | '♢' => Some(Suit::Diamonds),
            'H' | '♥' | '♡' | '❤' => Some(Suit::Hearts),
            'S' | '♠' | '♤' => Some(Suit::Spades),
            _ => None,
        }
    }
}

/// A rank, from the ace (1) to the king (13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u8);

/// The name of each rank, ace first.
const RANK_NAMES: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

impl Rank {
    /// The character that each rank is printed with, ace first.
    const LETTERS: &[u8; 13] = b"123456789TJQK";

    /// Returns the rank's name in lower case, such as `queen`.
    pub(crate) fn name(self) -> &'static str {
        RANK_NAMES[usize::from(self.0) - 1]
    }

    /// Returns the plural of the rank's name, such as `queens` or `sixes`.
    pub(crate) fn plural_name(self) -> String {
        format!("{}{}", self.name(), if self.name().ends_with('x') { "es" } else { "s" })
    }

    /// Returns the rank with this number, or `None` unless the number is from 1 to 13.
    pub const fn new(number: u8) -> Option<Rank> {
        match number {
            1..=13 => Some(Rank(number)),
            _ => None,
        }
    }

    /// Returns every rank, ace first.
    pub fn all() -> impl Iterator<Item = Rank> {
        (1..=13).map(Rank)
    }

    /// Returns the rank's number: 1 for the ace, up to 13 for the king.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Returns the character that a card of this rank is printed with. The ace is `1` and the ten is `T`.
    pub const fn letter(self) -> char {
        Rank::LETTERS[self.0 as usize - 1] as char
    }

    /// Returns the rank as a card's face shows it, which is `A` for the ace and `10` for the ten.
    pub(crate) fn face_text(self) -> String {
        match self.0 {
            1 => "A".to_owned(),
            10 => "10".to_owned(),
            _ => self.letter().to_string(),
        }
    }

    /// Parses a rank in either case. The ace may be `A` or `1`, and the ten `10` or `T`.
    fn from_text(text: &str) -> Option<Rank> {
        match text.as_bytes() {
            b"10" => Some(Rank(10)),
            b"A" | b"a" => Some(Rank(1)),
            [digit @ b'1'..=b'9'] => Some(Rank(digit - b'0')),
            [letter] => (10..=13).map(Rank).find(|rank| rank.letter() as u8 == letter.to_ascii_uppercase()),
            _ => None,
        }
    }
}

/// One of the 52 cards. It is read in any common notation and printed suit first.
///
/// ```
/// use puz::accordion::Card;
///
/// let ten: Card = "10♥".parse()?;
/// assert_eq!(ten.to_string(), "HT");
/// assert!(ten.matches("ah".parse()?));
/// # Ok::<(), puz::accordion::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(NonZeroU8);

impl Card {
    /// An arbitrary card, which fills the unused elements of fixed-size arrays.
    pub(super) const FILLER: Card = Card::new(Suit::Clubs, Rank(1));

    /// Returns the card of this suit and rank.
    pub const fn new(suit: Suit, rank: Rank) -> Card {
        Card(NonZeroU8::MIN.saturating_add(suit as u8 * 16 + rank.0 - 1))
    }

    /// Returns the card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.code() as usize / 16 % 4]
    }

    /// Returns the card's rank.
    pub const fn rank(self) -> Rank {
        Rank(self.code() % 16)
    }

    /// Returns whether the two cards share a suit or a rank.
    pub fn matches(self, other: Card) -> bool {
        let differing = self.code() ^ other.code();
        (differing < 16) | differing.is_multiple_of(16)
    }

    /// Returns the card as people write it: `10♥`, or `10H` if `ascii` is set.
    pub(crate) fn face_text(self, ascii: bool) -> String {
        format!(
            "{}{}",
            self.rank().face_text(),
            if ascii { self.suit().letter() } else { self.suit().symbol() }
        )
    }

    /// Returns the card's six-bit code, `16 * suit + rank`, which is never zero.
    pub(super) const fn code(self) -> u8 {
        self.0.get()
    }

    /// Returns the card with this code, or `None` for zero. Any other value must come from [`Card::code`].
    pub(super) fn from_code(code: u8) -> Option<Card> {
        NonZeroU8::new(code).map(Card)
    }

    /// Returns a number below 52 that no other card has, for indexing an array.
    pub(super) const fn index(self) -> usize {
        self.suit() as usize * 13 + self.rank().0 as usize - 1
    }
}

/// The error for text that is not a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a card is a suit (C, D, H or S) and a rank (A, 2 to 10, J, Q or K), such as HK or 10S")]
pub struct ParseCardError;

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        let from_parts =
            |suit: Option<char>, rank: &str| Some(Card::new(Suit::from_char(suit?)?, Rank::from_text(rank)?));
        let suit_first = || {
            let mut chars = text.chars();
            from_parts(chars.next(), chars.as_str())
        };
        let rank_first = || {
            let mut chars = text.chars();
            from_parts(chars.next_back(), chars.as_str())
        };
        suit_first().or_else(rank_first).ok_or(ParseCardError)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.suit().letter(), self.rank().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::{Card, Rank, Suit};

    #[test]
    fn every_card_is_read_in_every_notation() {
        for (suit, hollow) in Suit::ALL.into_iter().zip(['♧', '♢', '♡', '♤']) {
            for rank in Rank::all() {
                let other_name = match rank.number() {
                    1 => "a".to_owned(),
                    10 => "10".to_owned(),
                    _ => rank.letter().to_ascii_lowercase().to_string(),
                };
                for s in [suit.letter(), suit.letter().to_ascii_lowercase(), suit.symbol(), hollow] {
                    for r in [&rank.letter().to_string(), &other_name] {
                        assert_eq!(format!("{s}{r}").parse(), Ok(Card::new(suit, rank)));
                        assert_eq!(format!("{r}{s}").parse(), Ok(Card::new(suit, rank)));
                    }
                }
            }
        }
    }

    #[test]
    fn near_misses_are_not_cards() {
        for text in ["", "H", "H0", "H11", "HH", "KK", "01H", "H K", "♥", "é♥"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
