//! Why the rules forbid a move.

use super::{Card, Label, Move, Rules};

/// Why the rules forbid a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{0} is not a move here: a pile goes {ways}", ways = .1.ways())]
    Distance(Move, Rules),
    #[error("there is no pile {0}")]
    NoSuchPile(Label),
    #[error("pile {} has no pile {} to its {}", .0.from, .0.distance(), if .0.goes_right() { "right" } else { "left" })]
    OffTable(Move),
    #[error("{}", no_match(card.to_string(), onto.to_string(), *rules))]
    NoMatch { card: Card, onto: Card, rules: Rules },
}

impl MoveError {
    /// Its message, with its cards spelled this way.
    pub fn spelled(&self, spell: impl Fn(Card) -> String) -> String {
        match *self {
            MoveError::NoMatch { card, onto, rules } => no_match(spell(card), spell(onto), rules),
            _ => self.to_string(),
        }
    }
}

fn no_match(card: String, onto: String, rules: Rules) -> String {
    let ways: Vec<&str> = rules.ways_to_match().map(|way| way.name()).collect();
    match rules.matches_as_classic() {
        true => format!("{card} cannot go on {onto}: they share neither suit nor rank"),
        false => format!("{card} cannot go on {onto}: they do not match by {}", ways.join(" or ")),
    }
}
