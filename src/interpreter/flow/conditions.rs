//! Evaluates the conditions of `check`, `if` and `while`.
//!
//! A condition has three possible results, as a search may run out of budget. An undecided condition
//! fails a `check`, and is refused in an `if` or a `while`.

use crate::interpreter::errors::{FailedCheck, StatementError};
use crate::interpreter::values::{self, Truth};
use crate::interpreter::{Context, commands};
use crate::lang::Code;
use crate::lang::tree::{Comparison, Condition, Fails, StatementKind};

/// The result of a condition, with the part of it that settled the result.
struct Judgement<'a> {
    truth: Truth,
    /// The grounds for the result. They are kept even if it is true, as a `not` may make it a failure.
    evidence: FailedCheck<'a>,
}

/// Runs a `check`, which fails unless its condition is known to be true.
pub(super) fn check(condition: &Condition, context: &mut Context<'_>) -> Result<(), StatementError> {
    context.state.case.assertions += 1;
    let Judgement { truth, evidence } = judge(condition, context)?;
    if truth != Truth::Yes {
        return Err(evidence.explain(context));
    }
    // A check that passes is silent, whatever its queries have remarked.
    context.report.notes.clear();
    Ok(())
}

/// Returns whether the condition of an `if` or a `while` is true, and refuses one that is undecided.
pub(crate) fn holds(condition: &Condition, context: &mut Context<'_>) -> Result<bool, StatementError> {
    // Most conditions compare two small numbers, which needs no evidence to be gathered.
    if let Condition::Compare(Comparison { left, relation, right }) = condition
        && let Some(left) = values::small_number(&left.value, context.variables())
        && let Some(right) = values::small_number(&right.value, context.variables())
    {
        return Ok(relation.holds_for(left.cmp(&right)));
    }
    match judge(condition, context)? {
        Judgement { truth: Truth::Undecided, evidence } => Err(evidence.into_refusal()),
        Judgement { truth, .. } => Ok(truth == Truth::Yes),
    }
}

/// Evaluates a condition. `and` and `or` stop at the first part that settles them or is undecided.
fn judge<'a>(condition: &'a Condition, context: &mut Context<'_>) -> Result<Judgement<'a>, StatementError> {
    Ok(match condition {
        Condition::Not { times, inner } => match judge(&inner.value, context)? {
            Judgement { truth: Truth::Yes, evidence } if times % 2 == 1 => {
                Judgement { truth: Truth::No, evidence: FailedCheck::Negated(inner.span, Box::new(evidence)) }
            }
            Judgement { truth: Truth::No, evidence } if times % 2 == 1 => {
                Judgement { truth: Truth::Yes, evidence }
            }
            same => same,
        },
        Condition::All(parts) | Condition::Any(parts) => {
            // `and` goes on while its parts are true, and `or` while they are false.
            let neutral = Truth::from(matches!(condition, Condition::All(_)));
            let mut false_parts = Vec::new();
            for part in parts {
                let judgement = judge(part, context)?;
                if judgement.truth != neutral {
                    return Ok(judgement);
                }
                if judgement.truth == Truth::No {
                    false_parts.push(judgement.evidence);
                }
            }
            Judgement { truth: neutral, evidence: FailedCheck::Parts(false_parts) }
        }
        &Condition::Status(expected) => {
            let actual = commands::status(&context.state.games)?;
            Judgement {
                truth: (actual == expected.value).into(),
                evidence: FailedCheck::Status { expected, actual },
            }
        }
        Condition::Compare(comparison) => {
            let (truth, sides) = values::compare(comparison, context)?;
            Judgement { truth, evidence: FailedCheck::Comparison(comparison, sides) }
        }
        Condition::Answer(answer) => {
            let truth = values::truth_of(answer, context)?;
            Judgement { truth, evidence: FailedCheck::Answer(answer.span, truth) }
        }
        Condition::Fails(fails) => judge_fails(fails, context)?,
    })
}

/// Tries the statement after `fails`. Two things that go wrong in it are the script's own mistakes,
/// and are passed on rather than accepted: a check that fails, and a name that means nothing.
fn judge_fails<'a>(fails: &'a Fails, context: &mut Context<'_>) -> Result<Judgement<'a>, StatementError> {
    let Some(statement) = &fails.statement else {
        return Ok(Judgement { truth: Truth::Yes, evidence: FailedCheck::Fails(fails, None) });
    };
    let result = context.dry_run(|context| match statement {
        // Only planning an action spares a copy of the game's history.
        StatementKind::Action(action) => commands::check_action(action, context),
        _ => context.execute(statement),
    });
    let refusal = match result {
        Err(StatementError::Refused(refusal, _)) if refusal.code() == Code::CheckFailed => {
            return Err(StatementError::CheckFailed(refusal.into_failure(&context.state.games), fails.span));
        }
        Err(StatementError::Refused(refusal, culprit))
            if refusal.code() == Code::UnknownName && fails.code.is_none() =>
        {
            return Err(StatementError::Refused(refusal, culprit));
        }
        Err(StatementError::Refused(refusal, _)) => Some(refusal),
        Err(StatementError::Halt(halt)) if halt.ends_every_case() => return Err(StatementError::Halt(halt)),
        Ok(()) | Err(StatementError::Halt(_) | StatementError::CheckFailed(..)) => None,
    };
    let is_expected =
        refusal.as_ref().is_some_and(|refusal| fails.code.is_none_or(|code| refusal.code() == code));
    Ok(Judgement { truth: is_expected.into(), evidence: FailedCheck::Fails(fails, refusal) })
}
