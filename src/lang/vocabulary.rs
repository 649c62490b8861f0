//! The words that may be used as values without quotes.
//!
//! Any other name is rejected, as otherwise a misspelt query such as `scroe` would silently become text.

use super::{Code, Expected};
use crate::accordion::{Card, Label};

/// The words that `solvable`, `hint` and `island` answer with.
const ANSWERS: [&str; 12] =
    ["yes", "no", "unknown", "none", "move", "flip", "place", "remove", "red", "green", "empty", "water"];

/// Returns every word that the language knows as a value: answers, levels, games, rules, statuses and codes.
pub(crate) fn known_words() -> impl Iterator<Item = &'static str> {
    let kinds = [
        Expected::Level,
        Expected::Game,
        Expected::NamedRules,
        Expected::RuleWord,
        Expected::Match,
        Expected::Status,
    ];
    let codes = Code::ALL.iter().map(|code| code.name());
    ANSWERS.into_iter().chain(kinds.into_iter().flat_map(Expected::vocabulary)).chain(codes)
}

/// Returns whether a word consists of letters, perhaps with `-` and `_`.
pub(crate) fn looks_like_name(word: &str) -> bool {
    word.contains(char::is_alphabetic) && word.chars().all(|c| c.is_alphabetic() || "-_".contains(c))
}

/// Returns whether a word looks like a name, but is not a pile's label, a card or one of the [`known_words`].
pub(crate) fn is_unknown_name(word: &str) -> bool {
    looks_like_name(word)
        && word.parse::<Label>().is_err()
        && word.parse::<Card>().is_err()
        && !known_words().any(|known| known.eq_ignore_ascii_case(word))
}
