//! The arguments of `deal` and `objective`, and file names.

use super::values::{digits, placements};
use super::words::Dollars;
use super::{Parse, Words};
use crate::accordion::{Card, DealSize};
use crate::dinosaurs::Level;
use crate::lang::mistake::{Limit, Mistake, Wanted};
use crate::lang::{Action, OwnObjective, SyntaxError};

pub(super) fn deal(words: &mut Words<'_>) -> Parse<Action> {
    if words.is_done() {
        Ok(Action::DealRandom)
    } else if words.keyword("example") {
        Ok(Action::DealExample)
    } else if words.keyword("from") {
        file_name(words).map(Action::DealFrom)
    } else if words.peek_digits().is_some() {
        let number = words.number_within(Limit::DealNumber, |number| number.try_into().ok())?;
        let size = match words.keyword("cards") {
            true => words.number_within(Limit::DealSize, |cards| DealSize::new(cards.try_into().ok()?))?,
            false => DealSize::FULL,
        };
        Ok(Action::DealNumbered(number, size))
    } else if words.peek().is_some_and(|word| word.parse::<Card>().is_ok()) {
        Ok(Action::DealCards(words.values(Wanted::Card)?.into()))
    } else {
        Err(words.wanted(Wanted::Deal))
    }
}

pub(super) fn objective(words: &mut Words<'_>) -> Parse<Action> {
    if words.is_done() {
        return Ok(Action::ObjectiveRandom(None));
    }
    if words.keyword("none") {
        return Ok(Action::ObjectiveNone);
    }
    if let Some(level) = words.one_of(Level::ALL, Level::name) {
        return Ok(Action::ObjectiveRandom(Some(level)));
    }
    let first = words.peek_digits().ok_or_else(|| words.wanted(Wanted::Objective))?;
    let has_more_digits = words.rest().get(1).is_some_and(|next| super::words::is_digits(&next.text));
    if first.starts_with('0') || first.len() > 9 || has_more_digits {
        return Ok(Action::ObjectiveOwn(Box::new(own_objective(words)?)));
    }
    words.number_within(Limit::Word, |number| number.try_into().ok()).map(Action::ObjectiveNumbered)
}

/// `CONNECTIONS [TILES]`, up to the statement's end.
pub(in crate::lang) fn own_objective(words: &mut Words<'_>) -> Parse<OwnObjective> {
    let digits = digits(words);
    if digits.is_empty() {
        return Err(words.wanted(Wanted::Objective));
    }
    let tiles = if words.is_done() { Vec::new() } else { placements(words)? };
    Ok(OwnObjective { digits, tiles })
}

pub(super) fn file_name(words: &mut Words<'_>) -> Parse<Box<str>> {
    let span = words.rest_span();
    match words.text(Dollars::Refused)? {
        name if name.is_empty() => Err(SyntaxError::new(Mistake::Missing(Wanted::FileName), span)),
        name => Ok(name),
    }
}
