//! The queries that take cards, moves and lists apart.
//!
//! `Value::Unknown` is the answer of a search that ran out of budget.

use super::arithmetic::require_number;
use super::expression::{evaluate, reject_uncalled};
use crate::accordion::{Card, Move};
use crate::interpreter::Context;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::lang::tree::Expression;
use crate::lang::{Expected, Number, Spanned, SyntaxError, Value};

/// Evaluates the operand of `suit` or `rank`.
pub(crate) fn card(operand: &Spanned<Expression>, context: &mut Context<'_>) -> Result<Card, StatementError> {
    let value = evaluate(&operand.value, context)?;
    value.as_card().ok_or_else(|| SyntaxError::unexpected(&value, Expected::Card, operand.span).into())
}

/// Evaluates the operand of `distance`, `source` or `target`.
pub(crate) fn a_move(
    operand: &Spanned<Expression>,
    context: &mut Context<'_>,
) -> Result<Move, StatementError> {
    let value = evaluate(&operand.value, context)?;
    match value.items() {
        [Value::Move(mv)] => Ok(*mv),
        [Value::Text(text)] if let Ok(mv) = text.parse() => Ok(mv),
        _ if value == Value::Unknown => Err(Refusal::Undecided.at(operand.span)),
        _ => Err(SyntaxError::unexpected(&value, Expected::Move, operand.span).into()),
    }
}

/// Evaluates a list that is to be counted or taken apart. A lone procedure's name is refused, as it lacks
/// its `do`.
fn list_operand(list: &Spanned<Expression>, context: &mut Context<'_>) -> Result<Value, StatementError> {
    let value = evaluate(&list.value, context)?;
    if matches!(&list.value, Expression::Words(phrase) if phrase.0.len() == 1) {
        reject_uncalled(&value, list.span, context)?;
    }
    Ok(value)
}

/// Answers `count LIST`.
pub(crate) fn count(list: &Spanned<Expression>, context: &mut Context<'_>) -> Result<Value, StatementError> {
    Ok(match list_operand(list, context)? {
        Value::Unknown => Value::Unknown,
        list => list.items().len().into(),
    })
}

/// Answers `first LIST` or `last LIST`, according to which item `pick` takes. An empty list gives itself.
pub(crate) fn end_item(
    list: &Spanned<Expression>,
    pick: fn(&[Value]) -> Option<&Value>,
    context: &mut Context<'_>,
) -> Result<Value, StatementError> {
    let list = list_operand(list, context)?;
    Ok(pick(list.items()).unwrap_or(&list).clone())
}

/// Answers `item N LIST`.
pub(crate) fn item(
    index: &Spanned<Expression>,
    list: &Spanned<Expression>,
    context: &mut Context<'_>,
) -> Result<Value, StatementError> {
    let position = evaluate(&index.value, context)?;
    let list = list_operand(list, context)?;
    if position == Value::Unknown || list == Value::Unknown {
        return Ok(Value::Unknown);
    }
    let position = position
        .as_number()
        .ok_or_else(|| SyntaxError::unexpected(&position, Expected::Number, index.span))?
        .get();
    let found = usize::try_from(position - 1).ok().and_then(|offset| list.items().get(offset));
    found.cloned().ok_or_else(|| Refusal::NoSuchItem(position, list.items().len()).at(index.span))
}

/// Combines the numbers of a list, and returns `None` if it is empty.
fn fold_numbers(
    list: &Spanned<Expression>,
    combine: fn(i128, i128) -> i128,
    context: &mut Context<'_>,
) -> Result<Option<i128>, StatementError> {
    let mut result = None;
    for item in evaluate(&list.value, context)?.items() {
        let number = require_number(item, list.span)?.get();
        result = Some(result.map_or(number, |so_far| combine(so_far, number)));
    }
    Ok(result)
}

/// Answers `min LIST` or `max LIST`, by which of two numbers `choose` takes.
pub(crate) fn extreme(
    list: &Spanned<Expression>,
    choose: fn(i128, i128) -> i128,
    context: &mut Context<'_>,
) -> Result<Value, StatementError> {
    Ok(fold_numbers(list, choose, context)?.and_then(Number::new).ok_or(Refusal::NoMinOrMax)?.into())
}

/// Answers `sum LIST`.
pub(crate) fn total(list: &Spanned<Expression>, context: &mut Context<'_>) -> Result<Value, StatementError> {
    let total = fold_numbers(list, |so_far, number| so_far + number, context)?.unwrap_or(0);
    Ok(Number::new(total).ok_or(Refusal::Overflow)?.into())
}
