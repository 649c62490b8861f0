//! The ways in which a deck file may spell a card, beyond those of a script.

use crate::accordion::{Card, Rank, Suit};

/// The names of each rank, from the ace to the king.
const RANK_NAMES: [&[&str]; 13] = [
    &["a", "ace", "one"],
    &["two", "deuce"],
    &["three", "trey"],
    &["four"],
    &["five"],
    &["six"],
    &["seven"],
    &["eight"],
    &["nine"],
    &["t", "0", "ten"],
    &["j", "jack", "knave"],
    &["q", "queen"],
    &["k", "king"],
];

const SUIT_NAMES: [(Suit, &str); 4] =
    [(Suit::Clubs, "club"), (Suit::Diamonds, "diamond"), (Suit::Hearts, "heart"), (Suit::Spades, "spade")];

/// Parses a rank, such as `K`, `king`, `13` or `13.0`. `0` is the ten, and `14` a high ace.
pub(super) fn rank(word: &str) -> Option<Rank> {
    let word = word.strip_suffix(".0").unwrap_or(word);
    let named = RANK_NAMES.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
    match (named, word.parse().ok().filter(|_| !word.starts_with('+'))) {
        (Some(index), _) => Rank::new(index as u8 + 1),
        (None, Some(14)) => Rank::new(1),
        (None, number) => Rank::new(number?),
    }
}

/// Parses a suit, such as `H`, `♥`, `heart` or `Hearts`.
pub(super) fn suit(word: &str) -> Option<Suit> {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let named = SUIT_NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(singular));
    named.map(|&(suit, _)| suit).or_else(|| Suit::from_char(word.parse().ok()?))
}

/// Parses one word that is a whole card: `KH`, `13h`, `0H`, `🂾`, `king_of_hearts`, `K-H` or `HeartsKing`.
pub(super) fn card(word: &str) -> Option<Card> {
    if let Ok(card) = word.parse() {
        return Some(card);
    }
    if word.len() > 32 {
        return None;
    }

    // Try every way to cut the word into a rank and a suit, in either order.
    let word = word.to_lowercase();
    let card_cut_at = |(cut, _)| {
        let (left, right) = word.split_at(cut);
        card_from_parts(left, right).or_else(|| card_from_parts(right, left))
    };
    word.char_indices().skip(1).find_map(card_cut_at).or_else(|| unicode_card(word.parse().ok()?))
}

fn card_from_parts(rank_part: &str, suit_part: &str) -> Option<Card> {
    Some(Card::new(suit(strip_joiners(suit_part))?, rank(strip_joiners(rank_part))?))
}

/// Removes the punctuation and the `of` that may join a rank to a suit: `_of_hearts` gives `hearts`.
fn strip_joiners(part: &str) -> &str {
    let part = part.trim_matches(['_', '-', ' ', ':', '/']);
    part.strip_prefix("of").unwrap_or(part).trim_start_matches(['_', '-', ' '])
}

/// Parses one of Unicode's playing cards. Those have a knight between the jack and the queen, which is not
/// accepted.
pub(super) fn unicode_card(c: char) -> Option<Card> {
    let code = u32::from(c).checked_sub(0x1F0A0)?;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(code as usize / 16)?;
    let rank = match code as u8 % 16 {
        number @ 1..=11 => number,
        number @ 13..=14 => number - 1,
        _ => return None,
    };
    Some(Card::new(suit, Rank::new(rank)?))
}
