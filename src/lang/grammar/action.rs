//! The rules for the arguments of actions that have several forms, and for actions with no command.

use nom::branch::alt;
use nom::combinator::{cut, opt, peek, verify};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{Input, Parser};

use super::argument::{argument, deferred_item};
use super::combinators::{digits, end, expect, forbid, keyword, list, notation, token, unless_ended};
use super::input::{Parsed, Tokens};
use super::notation::joined_placements;
use super::text::file_name;
use crate::accordion::{Card, DealSize, Move, Rules};
use crate::lang::tree::{Action, Deal, Keep, Objective, PileName};
use crate::lang::{Arg, Expected, SyntaxErrorKind, Token};

/// Parses what follows `deal`: nothing, `winnable cards 12`, `7`, `example`, `HK H7 SQ`, `from FILE` or
/// `pysol 7`.
pub(super) fn deal(input: Tokens<'_>) -> Parsed<'_, Deal> {
    let form = alt((
        keyword("example").map(|()| Deal::Example),
        preceded(keyword("from"), cut(file_name)).map(Deal::From),
        preceded(keyword("pysol"), cut((argument, size))).map(|(number, size)| Deal::Pysol { number, size }),
        preceded(peek((deferred_item, end)), argument).map(Deal::NumberOrCards),
        numbered_deal,
        argument.map(Deal::Cards),
    ));
    let random = (opt(keyword("winnable")), size, end)
        .map(|(winnable, size, ())| Deal::Random { is_winnable: winnable.is_some(), size });
    expect(Expected::Deal, alt((form, random))).parse(input)
}

/// Parses a deal's number and size: `7 cards 18`. A variable, or a value in brackets, counts as the
/// number only if `cards` follows it.
fn numbered_deal(input: Tokens<'_>) -> Parsed<'_, Deal> {
    let is_numbered = alt((digits.map(drop), terminated(deferred_item, keyword("cards"))));
    (preceded(peek(is_numbered), argument), size)
        .map(|(number, size)| Deal::Numbered { number, size })
        .parse(input)
}

/// Parses a deal's size, if there is one: `cards 18`.
fn size(input: Tokens<'_>) -> Parsed<'_, Option<Arg<DealSize>>> {
    opt(preceded(keyword("cards"), cut(argument))).parse(input)
}

/// Parses what follows `objective`: nothing, `none`, `shape`, `expert`, `12` or `CONNECTIONS [TILES]`.
pub(super) fn objective(input: Tokens<'_>) -> Parsed<'_, Objective> {
    let form = alt((
        keyword("none").map(|()| Objective::None),
        keyword("shape").map(|()| Objective::Shape),
        argument.map(Objective::Chosen),
    ));
    unless_ended(expect(Expected::Objective, form)).map(|form| form.unwrap_or(Objective::Random)).parse(input)
}

/// Parses what follows `move`: `b1 d3`, `7H on KH` or `random`.
pub(super) fn moves(input: Tokens<'_>) -> Parsed<'_, Action> {
    alt((
        keyword("random").map(|()| Action::MoveRandom),
        pile_on_pile.map(|piles| Action::MoveOnto { piles, is_bare: false }),
        argument.map(Action::Move),
    ))
    .parse(input)
}

/// Parses a move that is named by its two piles: `7H on KH`, `b on a`, `7H -> KH`. The rule is committed
/// once the second word is `on` or an arrow.
fn pile_on_pile(input: Tokens<'_>) -> Parsed<'_, Box<[Arg<PileName>; 2]>> {
    let is_bracketed = input.tokens().first().is_some_and(|first| first.is("("));
    let first_pile = move |input| {
        if is_bracketed { deferred_item(input) } else { token(Expected::Move, |_| Some(())).parse(input) }
    };
    let has_on = peek((first_pile, on));
    match preceded(has_on, cut(separated_pair(argument, on, argument))).parse(input) {
        Ok((rest, piles)) => Ok((rest, Box::new(piles.into()))),
        Err(nom::Err::Error(_)) => Err(input.mismatch(Expected::Move)),
        Err(failure) => Err(failure),
    }
}

/// Parses `on`, or an arrow that means the same.
fn on(input: Tokens<'_>) -> Parsed<'_, ()> {
    const SPELLINGS: [&str; 4] = ["on", ">", "->", "→"];
    token(Expected::Keyword("on"), |word| SPELLINGS.iter().any(|on| word.is(on)).then_some(())).parse(input)
}

/// Parses what follows `keep`, both as `FILE` and as `FILE LEVEL`. The interpreter chooses between the two.
pub(super) fn keep(input: Tokens<'_>) -> Parsed<'_, Keep> {
    let (last, others) = input.take_split(input.input_len().saturating_sub(1));
    let with_level = match (file_name(others), argument(last)) {
        (Ok((_, name)), Ok((_, level))) if !last.tokens().iter().any(Token::is_quoted) => Some((name, level)),
        _ => None,
    };
    file_name.map(|name| Keep { name, with_level: with_level.clone() }).parse(input)
}

/// Parses moves or placements with no command before them: `b1 d3`, `7H on KH`, `b00W e01S`.
///
/// A line that starts with a move but is not all moves may be cards that lack their `deal`, since `H1` is
/// both. That is checked before the line is reported as bad moves.
pub(super) fn bare_action(input: Tokens<'_>) -> Parsed<'_, Action> {
    let is_move = || peek(notation::<Move>(Expected::Move));
    let is_like_placement = token(Expected::Placement, |word| {
        matches!(word.bare()?.as_bytes(), [b'a'..=b'z', b'0'..=b'9', _, ..]).then_some(())
    });
    alt((
        preceded(is_move(), argument).map(Action::BareMove),
        pile_on_pile.map(|piles| Action::MoveOnto { piles, is_bare: true }),
        preceded(reject_stray_cards, preceded(is_move(), cut(argument))).map(Action::BareMove),
        preceded(peek(alt((joined_placements.map(drop), is_like_placement))), cut(argument))
            .map(Action::BarePlace),
    ))
    .parse(input)
}

/// Fails if the tokens are all cards, which then belong to no deal. Consumes nothing.
///
/// Words that are all moves written backwards are let through, as `1d` more often means `d1` than the ace of
/// diamonds.
fn reject_stray_cards(input: Tokens<'_>) -> Parsed<'_, ()> {
    let is_backward_move =
        |word: &str| word.chars().rev().collect::<String>().parse().is_ok_and(|mv| Rules::CLASSIC.allows(mv));
    let are_cards = |_: &_| !input.tokens().iter().all(|word| is_backward_move(&word.text));
    forbid(verify(list::<Card>(Expected::Card).map(drop), are_cards), |()| SyntaxErrorKind::StrayCards)
        .parse(input)
}
