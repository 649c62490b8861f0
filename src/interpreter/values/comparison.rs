//! Compares two values.

use rustc_hash::FxHashMap;

use super::coercion::{coerce, is_same_item};
use super::expression::{evaluate, reject_uncalled};
use crate::interpreter::Context;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::lang::tree::{Comparison, Expression, Relation};
use crate::lang::{Kind, Spanned, SyntaxError, Term, Value};

/// The result of a condition, in three-valued logic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Truth {
    Yes,
    No,
    /// The condition met an `unknown`, or had nothing to compare. `not` leaves this as it is.
    Undecided,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Truth {
        if holds { Truth::Yes } else { Truth::No }
    }
}

/// The two values of a comparison.
pub(crate) struct Sides {
    pub(crate) left: Value,
    /// The right side, or an error if it is quoted text that cannot be read as the left side's kind.
    pub(crate) right: Result<Value, Box<SyntaxError>>,
}

/// Evaluates both sides of a comparison, and judges it.
pub(crate) fn compare(
    comparison: &Comparison,
    context: &mut Context<'_>,
) -> Result<(Truth, Sides), StatementError> {
    let left = evaluate(&comparison.left.value, context)?;
    let right = evaluate(&comparison.right.value, context)?;
    if let (Value::Number(one), Value::Number(other)) = (&left, &right) {
        let holds = comparison.relation.holds_for(one.get().cmp(&other.get()));
        return Ok((holds.into(), Sides { left, right: Ok(right) }));
    }
    if is_number_or_answer(&right) {
        reject_uncalled(&left, comparison.left.span, context)?;
    }
    if is_number_or_answer(&left) {
        reject_uncalled(&right, comparison.right.span, context)?;
    }
    compare_values(comparison, left, right)
}

/// Returns whether a value is what a procedure returns, and what no name can sensibly be compared with.
fn is_number_or_answer(value: &Value) -> bool {
    matches!(value.kind(), Some(Kind::Number | Kind::Answer)) || value.is_word("yes") || value.is_word("no")
}

/// Judges a comparison whose sides have been evaluated, after reading any plain text on one side as the
/// other side's kind.
fn compare_values(
    comparison: &Comparison,
    mut left: Value,
    mut right: Value,
) -> Result<(Truth, Sides), StatementError> {
    let Comparison { left: left_side, relation, right: right_side } = comparison;
    if matches!(right_side.value, Expression::Blank) {
        return Ok((Truth::Undecided, Sides { left, right: Ok(right) }));
    }

    // Only an `unknown` that the script wrote asks whether the left side is one. Two that came from
    // searches are not known to be equal.
    let asks_if_unknown = right.is_word("unknown")
        || right == Value::Unknown && matches!(right_side.value, Expression::Literal(_));
    if asks_if_unknown && relation.is_equality() {
        let holds = left.is_unknown() == (*relation == Relation::Equal);
        return Ok((holds.into(), Sides { left, right: Ok(Value::Unknown) }));
    }

    match coerce(&right, &left, left_side.value.kind(), *relation) {
        Some(Ok(read)) => right = read,
        Some(Err(junk)) if matches!(right_side.value, Expression::Quoted(_)) => {
            return Ok((Truth::Undecided, Sides { left, right: Err(junk) }));
        }
        Some(Err(error)) => return Err(Refusal::Malformed(error).at(right_side.span)),
        None if let Some(read) = coerce(&left, &right, right_side.value.kind(), Relation::Equal) => {
            left = read.map_err(|error| Refusal::Malformed(error).at(left_side.span))?;
        }
        None => {}
    }

    let truth = match (left.as_number(), right.as_number(), relation) {
        _ if left.is_unknown() || right == Value::Unknown => Truth::Undecided,
        (_, _, Relation::Has) => has_all(&left, &right).into(),
        _ if right.is_unknown() => Truth::Undecided,
        (Some(one), Some(other), _) => relation.holds_for(one.get().cmp(&other.get())).into(),
        (_, _, Relation::Equal) => is_equal(&left, &right).into(),
        (_, _, Relation::NotEqual) => (!is_equal(&left, &right)).into(),
        (None, _, _) => return Err(Refusal::Unordered(left.brief()).at(left_side.span)),
        (_, None, _) => return Err(Refusal::Unordered(right.brief()).at(right_side.span)),
    };
    Ok((truth, Sides { left, right: Ok(right) }))
}

/// Returns whether two values have the same items: in order if either must be, and otherwise each as
/// many times.
fn is_equal(left: &Value, right: &Value) -> bool {
    let (left_items, right_items) = (left.items(), right.items());
    if left_items.len() != right_items.len() {
        return false;
    }
    if left.is_ordered() || right.is_ordered() {
        return left_items.iter().zip(right_items).all(|(one, other)| is_same_item(one, other));
    }
    left_items == right_items || tally(left_items) == tally(right_items)
}

/// Counts how many times each item occurs.
fn tally(items: &[Value]) -> FxHashMap<&Value, usize> {
    let mut counts = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// Returns whether `list` contains every item of `wanted`. An empty `wanted` gives `false`, so that a
/// blank answer cannot pass a `has` check.
fn has_all(list: &Value, wanted: &Value) -> bool {
    let contains = |item: &Value| list.items().iter().any(|own| is_same_item(own, item));
    match wanted.items() {
        [] => false,
        [only] => contains(only),
        several => {
            let exact = tally(list.items());
            several.iter().all(|item| exact.contains_key(item) || contains(item))
        }
    }
}

/// Evaluates an expression that stands alone as a condition. Its value must be `yes`, `no` or `unknown`.
pub(crate) fn truth_of(
    answer: &Spanned<Expression>,
    context: &mut Context<'_>,
) -> Result<Truth, StatementError> {
    match evaluate(&answer.value, context)? {
        Value::Term(Term::Answer(answer)) => Ok(answer.into()),
        value if value.is_word("yes") => Ok(Truth::Yes),
        value if value.is_word("no") => Ok(Truth::No),
        value if value.is_unknown() => Ok(Truth::Undecided),
        value => Err(Refusal::NotACondition(value.brief()).at(answer.span)),
    }
}
