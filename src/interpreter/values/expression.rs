//! The values of expressions, texts and ranges.

use std::borrow::Cow;

use crate::interpreter::commands::{self, Context};
use crate::interpreter::errors::Stop;
use crate::lang::tree::{Bound, Expression, Sequence};
use crate::lang::{Arg, Data, Spanned, SyntaxError, SyntaxErrorKind, Text, Variables, look_up};

pub(crate) fn text<'t>(text: &'t Text, variables: &dyn Variables) -> Result<Cow<'t, str>, Stop> {
    Ok(match text {
        Arg::Written(written) => Cow::Borrowed(&*written.value),
        Arg::Late(late) => {
            late.value.0.iter().map(|word| word.printed(variables)).collect::<Result<String, _>>()?.into()
        }
    })
}

pub(crate) fn evaluate(expression: &Expression, context: &mut Context<'_>) -> Result<Data, Stop> {
    let variables = &context.state.variables;
    Ok(match expression {
        Expression::Query(query) => commands::answer(query, context)?,
        Expression::Literal(value) => value.clone(),
        Expression::Words(phrase) | Expression::Quoted(phrase) => match phrase.as_variable() {
            Some(name) => look_up(name, variables)?.clone(),
            None => Data::of_words(phrase.expanded(variables)?.into_iter().map(|word| word.value).collect()),
        },
        Expression::Blank => Data::EMPTY,
    })
}

/// What a `for` goes through.
pub(crate) fn sequence(
    over: &Spanned<Sequence>,
    context: &mut Context<'_>,
) -> Result<Box<dyn Iterator<Item = Data>>, Stop> {
    match &over.value {
        Sequence::Range(from, to) => {
            let end = |bound: &Bound| match bound {
                Bound::Number(number) => Ok::<_, Stop>(*number),
                Bound::Variable(name) => {
                    Ok(look_up(&over.span.holds(name.clone()), &context.state.variables)?
                        .number()
                        .unwrap_or_default())
                }
            };
            let (from, to) = (end(from)?, end(to)?);
            if from > to {
                return Err(
                    Box::new(SyntaxError::new(SyntaxErrorKind::BackwardRange(from, to), over.span)).into()
                );
            }
            Ok(Box::new((from..=to).map(Data::Number)))
        }
    }
}
