//! Exact arithmetic on whole numbers.
//!
//! The `unknown` of a search that ran out of budget is no number, and is refused as `Undecided`.

use super::evaluate;
use crate::interpreter::Context;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::lang::tree::{Expression, Operator};
use crate::lang::{Number, Span, Spanned, Value, Variables};

/// Returns the value of an expression that is only small numbers, variables and operators, which most
/// are. It has no effects, so on `None` the caller simply evaluates the expression in full, and that
/// also explains any error.
pub(crate) fn small_number(expression: &Expression, variables: Variables<'_>) -> Option<i64> {
    match expression {
        Expression::Number(number) => number.as_i64(),
        Expression::Variable(variable) => match variables.get(variable)? {
            Value::Number(number) => number.as_i64(),
            _ => None,
        },
        Expression::Bracketed(inner) => small_number(&inner.value, variables),
        Expression::Arithmetic(first, others) => {
            others.iter().try_fold(small_number(&first.value, variables)?, |left, (operator, next)| {
                let right = small_number(&next.value, variables)?;
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_div(right),
                    Operator::Remainder => left.checked_rem(right),
                }
            })
        }
        _ => None,
    }
}

/// Applies a chain of operators of one precedence, from left to right.
pub(super) fn calculate(
    first: &Spanned<Expression>,
    others: &[(Operator, Spanned<Expression>)],
    context: &mut Context<'_>,
) -> Result<Number, StatementError> {
    let mut result = operand(first, context)?;
    for (operator, next) in others {
        let right = operand(next, context)?;
        result = apply(*operator, result.get(), right.get())
            .map_err(|refusal| refusal.at(first.span.through(next.span)))?;
    }
    Ok(result)
}

/// Evaluates one operand of an operator, which must be a number.
fn operand(operand: &Spanned<Expression>, context: &mut Context<'_>) -> Result<Number, StatementError> {
    if let Some(number) = small_number(&operand.value, context.variables()) {
        return Ok(number.into());
    }
    match evaluate(&operand.value, context)? {
        Value::Number(number) => Ok(number),
        other => require_number(&other, operand.span),
    }
}

/// Returns the number that a value is or spells, or else refuses the expression at `span`.
pub(super) fn require_number(value: &Value, span: Span) -> Result<Number, StatementError> {
    let is_digits =
        |word: &str| word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit());
    let refusal = match (value.as_number(), value.items()) {
        (Some(number), _) => return Ok(number),
        _ if value.is_unknown() => Refusal::Undecided,
        (None, [Value::Text(word)]) if is_digits(word) => Refusal::Overflow,
        _ => Refusal::NotANumber(value.brief()),
    };
    Err(refusal.at(span))
}

/// Applies one operator, and refuses a division by zero or a result that is out of range.
fn apply(operator: Operator, left: i128, right: i128) -> Result<Number, Refusal> {
    // Both operands fit in 65 bits, so only a product can overflow an `i128`.
    let result = match operator {
        Operator::Divide | Operator::Remainder if right == 0 => return Err(Refusal::DivisionByZero),
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left.saturating_mul(right),
        Operator::Divide => left / right,
        Operator::Remainder => left % right,
    };
    match Number::new(result) {
        Some(number) => Ok(number),
        None => Err(Refusal::Overflow),
    }
}
