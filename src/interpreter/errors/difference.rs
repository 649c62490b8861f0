//! Marks where the two values of a failed comparison differ.

use crate::lang::Value;
use crate::lang::tree::Relation;

/// The two sides of a comparison that failed.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The relation that was expected to hold between `actual` and `expected`.
    pub relation: Relation,
    /// The right side. There is none for `?`, or for quoted text that cannot be read.
    pub expected: Option<Value>,
    /// The left side.
    pub actual: Value,
}

/// A word of a value, and whether it is part of the difference.
pub(crate) type MarkedWord = (String, bool);

/// The length beyond which lists are not compared item by item, as the result could not be read.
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

    /// Returns the expected words and then the actual words, each with whether it differs. Returns `None`
    /// if there is no expected value.
    ///
    /// Only two lists are marked item by item. Any other value is a single word, which is not marked.
    pub fn marked_words(&self) -> Option<[Vec<MarkedWord>; 2]> {
        let expected = self.expected.as_ref()?;
        let sides = [expected, &self.actual];
        if sides.iter().any(|side| side.items().len() > MAX_MARKED_ITEMS) {
            return Some(sides.map(|side| vec![(side.brief(), false)]));
        }

        // Values that differ but print alike are shown as they would be written, with their quotes.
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

/// Returns, for each item, whether `others` has no equal item left to pair it with.
fn unmatched(items: &[String], others: &[String]) -> Vec<bool> {
    let mut partners = others.to_vec();
    let mut is_unmatched = Vec::with_capacity(items.len());
    for item in items {
        let partner = partners.iter().position(|other| other == item);
        if let Some(index) = partner {
            partners.swap_remove(index);
        }
        is_unmatched.push(partner.is_none());
    }
    is_unmatched
}

/// Returns, for each item of two ordered lists, whether it is outside the subsequence that they share.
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
