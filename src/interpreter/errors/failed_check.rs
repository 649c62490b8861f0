//! Says why a check fails.

use super::{Difference, Failure, Refusal, StatementError};
use crate::interpreter::Context;
use crate::interpreter::commands::describe_game;
use crate::interpreter::values::{Sides, Truth};
use crate::lang::tree::{Comparison, Expression, Fails, Relation};
use crate::lang::{Code, Diagnostic, Excerpt, Span, Spanned, Status, Term, Value};

/// The number of parts of a failed `or` whose reasons are listed.
const MAX_PARTS_SHOWN: usize = 10;

/// The part of a condition that settled it, and what was found there.
pub(crate) enum FailedCheck<'a> {
    /// A test of the game's status, such as `check solved`.
    Status { expected: Spanned<Status>, actual: Status },
    /// The span of a condition after `not`, and the reason why it holds.
    Negated(Span, Box<FailedCheck<'a>>),
    /// The parts of an `or`, none of which holds. An `and` that holds has an empty list.
    Parts(Vec<FailedCheck<'a>>),
    /// A comparison, and the values of its sides.
    Comparison(&'a Comparison, Sides),
    /// An expression that stands alone as a condition, and its result.
    Answer(Span, Truth),
    /// A `fails` condition, and the refusal that its statement met, if any.
    Fails(&'a Fails, Option<Box<Refusal>>),
}

impl FailedCheck<'_> {
    /// Returns the error for a `check` that has failed for this reason.
    pub(crate) fn explain(self, context: &Context<'_>) -> StatementError {
        let Spanned { value, span } = self.into_failure(context);
        StatementError::CheckFailed(Box::new(value), span)
    }

    /// Returns the refusal for an `if` or a `while` whose condition is neither true nor false.
    pub(crate) fn into_refusal(self) -> StatementError {
        match self {
            FailedCheck::Comparison(comparison, Sides { right: Err(junk), .. }) => {
                Refusal::Malformed(junk).at(comparison.right.span)
            }
            FailedCheck::Comparison(Comparison { left, right, .. }, sides) => {
                Refusal::Undecided.at(if sides.left == Value::Unknown { left.span } else { right.span })
            }
            FailedCheck::Answer(span, _) => Refusal::Undecided.at(span),
            _ => Refusal::Undecided.into(),
        }
    }

    /// Returns the failure to show, with the span of the text at fault.
    fn into_failure(self, context: &Context<'_>) -> Spanned<Failure> {
        let games = &context.state.games;
        let script = context.scope.script;
        let failure = |message: String, help: Option<String>| Failure {
            scene: games.scene(None),
            ..Failure::new(Diagnostic::new(Code::CheckFailed, message).with_help(help))
        };

        match self {
            FailedCheck::Status { expected: Spanned { value: expected, span }, actual } => {
                let difference = Difference {
                    relation: Relation::Equal,
                    expected: Some(Term::Status(expected).into()),
                    actual: Term::Status(actual).into(),
                };
                let message = format!("the game is {actual}, not {expected}");
                let failure = failure(message, describe_game(games).ok());
                span.wrap(Failure { difference: Some(difference), ..failure })
            }
            FailedCheck::Negated(span, evidence) => {
                let difference = evidence.into_failure(context).value.difference;
                let message = format!("`{}` holds, and should not", span.slice(script.text()));
                span.wrap(Failure { difference, is_negated: true, ..failure(message, None) })
            }
            FailedCheck::Answer(span, truth) => {
                let answer = if truth == Truth::Undecided { "unknown" } else { "no" };
                span.wrap(failure(format!("`{}` is {answer}", span.slice(script.text())), None))
            }
            FailedCheck::Parts(parts) => {
                context.statement.span.wrap(failure(describe_or(parts, context), None))
            }
            FailedCheck::Fails(fails, refusal) => {
                fails.span.wrap(failure(describe_fails(fails, refusal.as_deref(), context), None))
            }
            FailedCheck::Comparison(comparison, sides) => {
                let (message, help) = describe_comparison(comparison, &sides, script.text());
                let Comparison { left, relation, right } = comparison;
                let game = if let Expression::Query(query) = &left.value { query.game() } else { None };
                let expected = sides.right.ok().filter(|_| !matches!(right.value, Expression::Blank));
                let difference = Some(Difference { relation: *relation, expected, actual: sides.left });
                right.span.wrap(Failure { scene: games.scene(game), difference, ..failure(message, help) })
            }
        }
    }
}

/// Returns the message for an `or` of which no part holds.
fn describe_or(parts: Vec<FailedCheck<'_>>, context: &Context<'_>) -> String {
    let failures: Vec<_> =
        parts.into_iter().take(MAX_PARTS_SHOWN).map(|part| part.into_failure(context).value).collect();
    let reasons: Vec<&str> = failures.iter().map(|failure| failure.diagnostic.message()).collect();
    format!("no part of this `or` holds: {}", reasons.join("; "))
}

/// Returns the message for a `fails` whose statement succeeded, or was refused with the wrong code.
fn describe_fails(fails: &Fails, refusal: Option<&Refusal>, context: &Context<'_>) -> String {
    let tried = context.scope.script.text_with_values(fails.span, context.variables());
    match (refusal, fails.code) {
        (Some(refusal), Some(expected)) => {
            format!("`{tried}` is refused with {}, not {expected}: {refusal}", refusal.code())
        }
        _ => format!("`{tried}` was expected to be refused, but it succeeds"),
    }
}

/// Returns the message for a comparison that failed, and any advice to show under it.
fn describe_comparison(comparison: &Comparison, sides: &Sides, source: &str) -> (String, Option<String>) {
    let found = format!("`{}` is {}", comparison.left.span.slice(source), sides.left.brief());
    let expected = match &sides.right {
        Ok(expected) => expected,
        Err(junk) => return (format!("the value in quotes cannot be read: {}", junk.kind), junk.help()),
    };

    let Comparison { left, right, .. } = comparison;
    let is_written = right.value.is_constant();
    let undecided =
        [(sides.left == Value::Unknown, left.span), (*expected == Value::Unknown && !is_written, right.span)];
    if let Some((_, span)) = undecided.into_iter().find(|&(is_unknown, _)| is_unknown)
        && !(is_written && expected.is_unknown())
    {
        let message = format!(
            "`{}` is unknown, as a search ran out of budget, so this cannot be decided",
            span.slice(source)
        );
        return (
            message,
            Some("let searches go further with `budget N`, or check for `= unknown`".to_owned()),
        );
    }

    // Two values may differ although they print alike, as the text "x y" and the words "x" "y" do.
    if comparison.relation == Relation::Equal && sides.left.brief() == expected.brief() {
        let [actual, wanted] = [&sides.left, expected].map(|value| Excerpt::new(&value.written()));
        if actual != wanted {
            return (format!("`{}` is {actual}, not {wanted}", comparison.left.span.slice(source)), None);
        }
    }

    let link = match comparison.relation {
        _ if matches!(comparison.right.value, Expression::Blank) => {
            let help = "`puz test --update` fills it in".to_owned();
            return (format!("{found}, and no value is given to compare it with"), Some(help));
        }
        Relation::NotEqual => {
            return (format!("{found}, which it should not be"), None);
        }
        Relation::Has if expected.is_empty() => {
            return (format!("{found}, and the answer names no item"), None);
        }
        Relation::Equal => "not",
        Relation::Less => "not less than",
        Relation::LessOrEqual => "not at most",
        Relation::Greater => "not more than",
        Relation::GreaterOrEqual => "not at least",
        Relation::Has => "which does not hold all of",
    };
    (format!("{found}, {link} {}", expected.brief()), None)
}
