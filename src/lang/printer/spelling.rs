//! The canonical spelling of single words, and the quoting of text.

use crate::accordion::{Card, Move};
use crate::dinosaurs::Placement;
use crate::lang::Kind;

/// The way to normalise a word's letter case, which depends on what the word is expected to be.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// Cards in their canonical form, and any other word in lower case.
    Cards,
    /// Placements in their canonical form, moves as they are, and any other word in lower case.
    Notation,
    /// The same as `Cards`, except that a single letter, such as a pile's label, keeps its case.
    Rules,
    /// Every word as it is.
    AsWritten,
}

impl Spelling {
    /// Returns the spelling for words that are compared with this kind of value.
    pub(super) fn compared_with(kind: Option<Kind>) -> Spelling {
        match kind {
            Some(Kind::Card) => Spelling::Cards,
            Some(Kind::Rules | Kind::Suit) => Spelling::Rules,
            Some(_) => Spelling::Notation,
            None => Spelling::AsWritten,
        }
    }

    /// Returns `word` in this spelling.
    pub(super) fn apply(self, word: &str) -> String {
        let placement = |start| Some(word.get(start..start + 4)?.parse::<Placement>().ok()?.to_string());
        let respelled = match self {
            Spelling::Rules if word.len() == 1 => Some(word.to_owned()),
            Spelling::Cards | Spelling::Rules => word.parse::<Card>().ok().map(|card| card.to_string()),
            Spelling::Notation if word.parse::<Move>().is_err() => {
                (0..word.len()).step_by(4).map(placement).collect()
            }
            Spelling::Notation | Spelling::AsWritten => Some(word.to_owned()),
        };
        respelled.unwrap_or_else(|| word.to_ascii_lowercase())
    }
}

/// Returns `text` as a script must write it to read it back the same, which is in quotes unless it is plain
/// words.
pub(crate) fn quoted_if_needed(text: &str) -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:/".contains(c))
    };
    if text.split(' ').all(is_plain) { text.to_owned() } else { quoted(text) }
}

/// Returns `text` in double quotes, with each quote in it doubled.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
