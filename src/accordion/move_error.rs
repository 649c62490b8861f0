//! The error for a move that the rules forbid, and its messages.

use super::{Card, Label, Move, Rules};

/// The reason why the rules forbid a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The rules let no pile go that far in that direction.
    #[error("{0} is not a move here: a pile goes {ways}", ways = .1.describe_distances())]
    Distance(Move, Rules),
    /// The row has no pile with the label that the move starts from.
    #[error("there is no pile {0}")]
    NoSuchPile(Label),
    /// The move would land beyond an end of the row.
    #[error("pile {} has no pile {} to its {}", .0.from, .0.distance(), if .0.goes_right() { "right" } else { "left" })]
    OffTable(Move),
    /// The two top cards do not match.
    #[error("{}", no_match_message(card.to_string(), onto.to_string(), *rules))]
    NoMatch {
        /// The top card of the pile that would move.
        card: Card,
        /// The card that would be covered.
        onto: Card,
        /// The rules, which say what counts as a match.
        rules: Rules,
    },
}

impl MoveError {
    /// Returns the error's message, with each card written by `spell`.
    pub fn spelled(&self, spell: impl Fn(Card) -> String) -> String {
        match *self {
            MoveError::NoMatch { card, onto, rules } => no_match_message(spell(card), spell(onto), rules),
            _ => self.to_string(),
        }
    }
}

fn no_match_message(card: String, onto: String, rules: Rules) -> String {
    if rules.has_classic_matching() {
        return format!("{card} cannot go on {onto}: they share neither suit nor rank");
    }
    let ways: Vec<&str> = rules.ways_to_match().map(|way| way.name()).collect();
    format!("{card} cannot go on {onto}: they do not match by {}", ways.join(" or "))
}
