//! A refusal or a failed check, with all that a report may show of it.

use crate::accordion::{Card, Label, MoveError};
use crate::dinosaurs::{Placement, PlacementError, RemovalError};
use crate::lang::tree::Relation;
use crate::lang::{Diagnostic, SyntaxErrors, Value};
use crate::scene::Scene;

#[derive(Clone, Debug)]
pub struct Failure {
    pub diagnostic: Diagnostic,
    /// The game at that moment.
    pub scene: Option<Scene>,
    pub(crate) cause: Option<Cause>,
    pub difference: Option<Difference>,
    /// Whether the comparison stands after a `not`, and so fails because it holds.
    pub is_negated: bool,
    /// The errors of a file that `load` could not parse.
    pub syntax_errors: Option<SyntaxErrors>,
    /// Whether it is about text that cannot be run at all, rather than about a game.
    pub(crate) is_bad_input: bool,
    pub(crate) stage: Stage,
}

/// How far a failure has come on its way from the statement that caused it to the front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Its diagnostic has no place in the script yet.
    New,
    /// It has its place, but happened in a dry run, and so has not been reported.
    Located,
    /// It has been reported, and a `load` or a `do` around it is only passing it on.
    Reported,
}

/// What a refusal is about, for a front end to spell or to mark.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    Move(MoveError),
    /// No move goes from the one pile to the other.
    Apart(Label, Label),
    Removal(RemovalError),
    DeadEnd,
    MissingFile,
    Card(Card),
    Placement(Placement, PlacementError),
}

impl Failure {
    /// Its diagnostic, with cards spelled this way.
    pub fn spelled(&self, spell: &dyn Fn(Card) -> String) -> Diagnostic {
        let message = match self.cause {
            Some(Cause::Move(why)) => why.spelled(spell),
            Some(Cause::Card(card)) => self.diagnostic.message.replacen(&card.to_string(), &spell(card), 1),
            _ => self.diagnostic.message.clone(),
        };
        Diagnostic { message, ..self.diagnostic.clone() }
    }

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

/// What a failed comparison wanted, and what it got.
#[derive(Clone, Debug)]
pub struct Difference {
    pub relation: Relation,
    /// `None` for `?`, and for junk in quotes.
    pub expected: Option<Value>,
    pub actual: Value,
}

/// A word of a value, and whether it is part of the difference.
pub(crate) type MarkedWord = (String, bool);

/// Longer lists are not compared item by item, as the result could not be read.
const MAX_MARKED_ITEMS: usize = 1000;

impl Difference {
    /// Returns the actual value as it prints, cut short only if it is a very long list.
    pub fn actual_text(&self) -> String {
        if self.actual.items().len() > MAX_MARKED_ITEMS {
            self.actual.brief()
        } else {
            self.actual.to_string()
        }
    }

    /// Returns the expected words and the actual words, if there are two values to compare.
    pub fn marked(&self) -> Option<[Vec<MarkedWord>; 2]> {
        let expected = self.expected.as_ref()?;
        let sides = [expected, &self.actual];
        if sides.iter().any(|side| side.items().len() > MAX_MARKED_ITEMS) {
            return Some(sides.map(|side| vec![(side.brief(), false)]));
        }
        let print_alike = expected.to_string() == self.actual.to_string() && self.relation == Relation::Equal;
        let print = if print_alike { Value::written } else { Value::to_string };
        let whole = |side: &Value| vec![(print(side), false)];
        if !sides.iter().all(|side| side.is_list()) {
            return Some(sides.map(whole));
        }

        let [wanted, found] = sides.map(|side| side.items().iter().map(print).collect::<Vec<_>>());
        let [wanted_differs, found_differs] = match self.relation {
            Relation::Has => {
                [wanted.iter().map(|item| !found.contains(item)).collect(), vec![false; found.len()]]
            }
            Relation::Equal if self.actual.is_ordered() => diff_ordered(&wanted, &found),
            _ => [unmatched(&wanted, &found), unmatched(&found, &wanted)],
        };
        let mark = |side: &Value, items: Vec<String>, differs: Vec<bool>| {
            if items.is_empty() { whole(side) } else { items.into_iter().zip(differs).collect() }
        };
        Some([mark(expected, wanted, wanted_differs), mark(&self.actual, found, found_differs)])
    }
}

/// For each item, whether the other list has no partner left for it.
fn unmatched(items: &[String], others: &[String]) -> Vec<bool> {
    let mut partners = others.to_vec();
    let take_partner =
        |item| partners.iter().position(|other| other == item).map(|index| partners.swap_remove(index));
    items.iter().map(take_partner).map(|partner| partner.is_none()).collect()
}

/// For each item of two ordered lists, whether it is outside what they have in common.
fn diff_ordered(wanted: &[String], found: &[String]) -> [Vec<bool>; 2] {
    let mut differing = [vec![true; wanted.len()], vec![true; found.len()]];
    for operation in similar::capture_diff_slices(similar::Algorithm::Myers, wanted, found) {
        if let similar::DiffOp::Equal { old_index, new_index, len } = operation {
            differing[0][old_index..old_index + len].fill(false);
            differing[1][new_index..new_index + len].fill(false);
        }
    }
    differing
}
