//! Evaluates expressions, texts and ranges.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::arithmetic::{calculate, small_number};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::{Context, commands, flow};
use crate::lang::tree::{Bound, Expression, Let, Sequence};
use crate::lang::{
    Arg, Expected, List, Phrase, Span, Spanned, SyntaxError, SyntaxErrorKind, TextArg, Value, Variable,
    Variables, Word, WordKind, look_up,
};

/// Returns a text argument with the printed values of its variables in it.
pub(crate) fn text<'t>(text: &'t TextArg, variables: Variables<'_>) -> Result<Cow<'t, str>, StatementError> {
    Ok(match text {
        Arg::Written(written) => Cow::Borrowed(&*written.value),
        Arg::Deferred(deferred) => {
            deferred.value.0.iter().map(|word| word.printed(variables)).collect::<Result<String, _>>()?.into()
        }
    })
}

/// Works out the values in brackets among some arguments, and leaves them in the statement's report, where
/// [`Context::value`] finds them.
pub(crate) fn compute_arguments<'p>(
    arguments: impl IntoIterator<Item = Option<&'p Phrase>>,
    context: &mut Context<'_>,
) -> Result<(), StatementError> {
    for (expression, span) in arguments.into_iter().flatten().flat_map(Phrase::bracketed) {
        let value = evaluate(expression, context)?;
        if value == Value::Unknown {
            return Err(Refusal::Undecided.at(span));
        } else if value.is_empty() && !matches!(value, Value::Text(_)) {
            return Err(Refusal::EmptyArgument.at(span));
        }
        // The condition of a `while` is worked out many times in one statement.
        context.report.computed.retain(|earlier| earlier.span != span);
        context.report.computed.push(span.wrap(value));
    }
    Ok(())
}

/// Returns the value of an expression, running any queries and calls in it.
pub(crate) fn evaluate(expression: &Expression, context: &mut Context<'_>) -> Result<Value, StatementError> {
    match expression {
        Expression::Number(number) => Ok(Value::Number(*number)),
        Expression::Variable(name) => Ok(look_up(name, context.variables())?.clone()),
        Expression::Literal(literal) => Ok(literal.value.clone()),
        Expression::Query(query) => commands::answer(query, context),
        Expression::Call(call) => flow::call_for_value(call, context),
        Expression::Arithmetic(..) if let Some(number) = small_number(expression, context.variables()) => {
            Ok(Value::Number(number.into()))
        }
        Expression::Arithmetic(first, others) => calculate(first, others, context).map(Value::Number),
        Expression::Bracketed(inner) => evaluate(&inner.value, context),
        Expression::List(parts) => concatenate(parts, part_value, context),
        Expression::Words(phrase) | Expression::Quoted(phrase) => concatenate(&phrase.0, word_value, context),
        Expression::Blank => Ok(List::none().into()),
    }
}

fn part_value(part: &Spanned<Expression>, context: &mut Context<'_>) -> Result<Value, StatementError> {
    evaluate(&part.value, context)
}

/// Returns the value of one word of a phrase, unless it is a mistaken name.
fn word_value(word: &Word, context: &mut Context<'_>) -> Result<Value, StatementError> {
    check_name(word, context)?;
    Ok(word.value(context.variables(), &context.state.memory)?)
}

/// Makes one list of the items of several parts. A single part is simply its own value.
fn concatenate<Part>(
    parts: &[Part],
    value_of: fn(&Part, &mut Context<'_>) -> Result<Value, StatementError>,
    context: &mut Context<'_>,
) -> Result<Value, StatementError> {
    let Some((first, others)) = parts.split_first() else { return Ok(List::none().into()) };
    let mut list = value_of(first, context)?;
    for part in others {
        let tail = value_of(part, context)?;
        list.check_append(&tail, &context.state.memory)?;
        list.append(&tail, &context.state.memory);
    }
    Ok(list)
}

/// Evaluates what `let list = $list MORE...` appends, so that the list can grow in place. Returns `None`
/// for any other assignment.
pub(crate) fn appended_tail(
    assignment: &Let,
    context: &mut Context<'_>,
) -> Result<Option<Value>, StatementError> {
    let is_target = |name: &Variable| {
        name.slot() == assignment.variable.slot() && context.variables().get(name).is_some()
    };
    match &assignment.value.value {
        Expression::Words(phrase)
            if let [Word { kind: WordKind::Variable(first), .. }, others @ ..] = &*phrase.0
                && is_target(first) =>
        {
            concatenate(others, word_value, context).map(Some)
        }
        Expression::List(parts)
            if let [first, others @ ..] = &**parts
                && first.value.as_variable().is_some_and(is_target) =>
        {
            concatenate(others, part_value, context).map(Some)
        }
        _ => Ok(None),
    }
}

/// Refuses the bare words of an expression that cannot be meant as text.
pub(crate) fn check_names(expression: &Expression, context: &Context<'_>) -> Result<(), StatementError> {
    let (Expression::Words(phrase) | Expression::Quoted(phrase)) = expression else { return Ok(()) };
    phrase.0.iter().try_for_each(|word| check_name(word, context))
}

/// Refuses a bare word that is a variable's name, or that neither the language nor a procedure has.
fn check_name(word: &Word, context: &Context<'_>) -> Result<(), StatementError> {
    let WordKind::Bare(bare) = &word.kind else { return Ok(()) };
    let name = bare.namesake.name();
    let procedures = &context.state.procedures;
    if context.variables().get(&bare.namesake).is_some() {
        Err(Refusal::MissingDollar(name.clone()).at(word.span))
    } else if bare.is_unknown_name && !procedures.contains_key(name) {
        Err(Refusal::UnknownName { name: name.clone(), procedures: procedures.keys().cloned().collect() }
            .at(word.span))
    } else {
        Ok(())
    }
}

/// Refuses a value that has a procedure's name among its items, where a `do` was surely meant.
pub(super) fn reject_uncalled(
    value: &Value,
    span: Span,
    context: &Context<'_>,
) -> Result<(), StatementError> {
    for item in value.items().iter().take_while(|_| value.kind().is_none()) {
        if let Value::Text(word) = item
            && word.is_bare_word()
            && let Some((name, _)) = context.state.procedures.get_key_value(&**word)
        {
            return Err(Refusal::MissingDo(name.clone()).at(span));
        }
    }
    Ok(())
}

/// The items that a `for` loop goes through.
pub(crate) enum LoopItems {
    Range(RangeInclusive<i128>),
    List(Value),
}

/// Evaluates the range or the list of a `for` loop. A range that ends one below its start is empty, and
/// one that ends any lower is refused.
pub(crate) fn loop_items(
    over: &Spanned<Sequence>,
    context: &mut Context<'_>,
) -> Result<LoopItems, StatementError> {
    let (from, to) = match &over.value {
        Sequence::Range(from, to) => (from, to),
        Sequence::Items(list) => {
            return match evaluate(list, context)? {
                Value::Unknown => Err(Refusal::Undecided.at(over.span)),
                list => Ok(LoopItems::List(list)),
            };
        }
    };
    let mut bound_value = |bound: &Bound| {
        let value = match bound {
            Bound::Number(number) => return Ok(*number),
            Bound::Variable(name) => look_up(name, context.variables())?.clone(),
            Bound::Computed(expression) => evaluate(expression, context)?,
        };
        match value.as_number() {
            Some(number) => Ok(number.get()),
            None if value == Value::Unknown => Err(Refusal::Undecided.at(over.span)),
            None => Err(SyntaxError::unexpected(&value, Expected::Number, over.span).into()),
        }
    };
    match (bound_value(from)?, bound_value(to)?) {
        (from, to) if from > to + 1 => {
            Err(Box::new(SyntaxError::new(SyntaxErrorKind::BackwardRange(from, to), over.span)).into())
        }
        (from, to) => Ok(LoopItems::Range(from..=to)),
    }
}
