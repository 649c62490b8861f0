//! How single words and texts are written.

use crate::accordion::{Card, Move};
use crate::dinosaurs::Placement;
use crate::lang::Kind;
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Cards,
    /// Placements in their own case, moves as they are, and any other word in lower case.
    Notation,
    /// As cards, but a label keeps its case.
    Rules,
    AsWritten,
}

impl Spelling {
    /// That of words that are compared with this kind of value.
    pub(super) fn beside(kind: Option<Kind>) -> Spelling {
        match kind {
            Some(Kind::Card) => Spelling::Cards,
            Some(Kind::Rules | Kind::Suit) => Spelling::Rules,
            Some(_) => Spelling::Notation,
            None => Spelling::AsWritten,
        }
    }

    pub(super) fn of(self, word: &str) -> String {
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

/// Text as it must be written to be read back the same.
pub(crate) fn quoted_if_need_be(text: &str) -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:/".contains(c))
    };
    if text.split(' ').all(is_plain) { text.to_owned() } else { quoted(text) }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
