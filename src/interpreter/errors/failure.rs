//! A refusal or a failed check, with all that a report may show of it.

use super::Difference;
use crate::accordion::{Card, Label, MoveError};
use crate::dinosaurs::{Placement, PlacementError, RemovalError};
use crate::lang::{Diagnostic, SyntaxErrors};
use crate::scene::Scene;

/// A refusal or a failed check, with everything that a front end may show of it.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The code, the message, the location and the likely fix.
    pub diagnostic: Diagnostic,
    /// The game at the moment of the failure.
    pub scene: Option<Scene>,
    /// The subject of a refusal, if a front end can make use of it.
    pub(crate) cause: Option<Cause>,
    /// The expected and actual values, if a comparison failed.
    pub difference: Option<Difference>,
    /// Whether the comparison stands after a `not`, and so fails because it holds.
    pub is_negated: bool,
    /// The errors of a file that `load` could not parse.
    pub syntax_errors: Option<SyntaxErrors>,
    /// Whether the failure is about text that cannot be run at all, rather than about a game.
    pub(crate) is_bad_input: bool,
    pub(crate) stage: Stage,
}

/// The point that a failure has reached on its way from the statement that caused it to the front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The diagnostic has no location in the script yet.
    New,
    /// The diagnostic has its location. The failure is about to be reported, or happened in a dry run.
    Located,
    /// The failure has been reported, and a `load` or a `do` around it is only passing it on.
    Reported,
}

/// The subject of a refusal, for a front end to reword or to highlight.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// An illegal Accordion move.
    Move(MoveError),
    /// Two piles such that no move goes from the first to the second.
    NoMoveBetween(Label, Label),
    /// A tile that cannot be removed.
    Removal(RemovalError),
    /// A board that cannot be finished.
    DeadEnd,
    MissingFile,
    /// A card that is dealt twice, or is not showing.
    Card(Card),
    /// A placement that does not fit, and the reason.
    Placement(Placement, PlacementError),
}

impl Failure {
    /// Returns the diagnostic, using `spell` to write each card in its message.
    pub fn spelled(&self, spell: &dyn Fn(Card) -> String) -> Diagnostic {
        let message = match self.cause {
            Some(Cause::Move(why)) => why.spelled(spell),
            Some(Cause::Card(card)) => self.diagnostic.message.replacen(&card.to_string(), &spell(card), 1),
            _ => self.diagnostic.message.clone(),
        };
        Diagnostic { message, ..self.diagnostic.clone() }
    }

    /// Creates a failure that has nothing to show but its diagnostic.
    pub fn new(diagnostic: Diagnostic) -> Failure {
        Failure {
            diagnostic,
            scene: None,
            cause: None,
            difference: None,
            is_negated: false,
            syntax_errors: None,
            is_bad_input: false,
            stage: Stage::New,
        }
    }
}
