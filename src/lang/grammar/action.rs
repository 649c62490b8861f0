//! The arguments of the actions that have several forms.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, peek, verify};
use nom::sequence::{preceded, terminated};

use super::argument::{argument, late_word};
use super::input::{Parsed, Tokens};
use super::text::file_name;
use super::values::joined_placements;
use super::words::{digits, end, expect, forbid, keyword, list, notation, token, unless_ended};
use crate::accordion::{Card, DealSize, Move, Shift};
use crate::lang::tree::{Action, Deal, Objective};
use crate::lang::{Arg, SyntaxErrorKind, Wanted};

/// `deal`, `deal 7`, `deal example`, `deal HK H7 SQ`, `deal from FILE`
pub(super) fn deal(input: Tokens<'_>) -> Parsed<'_, Deal> {
    let form = alt((
        keyword("example").map(|()| Deal::Example),
        preceded(keyword("from"), cut(file_name)).map(Deal::From),
        preceded(keyword("pysol"), cut((argument, size))).map(|(number, size)| Deal::Pysol { number, size }),
        preceded(peek((late_word, end)), argument).map(Deal::Either),
        numbered_deal,
        argument.map(Deal::Cards),
    ));
    unless_ended(expect(Wanted::Deal, form)).map(|deal| deal.unwrap_or(Deal::Random)).parse(input)
}

/// `deal 7`, `deal 7 cards 18`
fn numbered_deal(input: Tokens<'_>) -> Parsed<'_, Deal> {
    let is_numbered = alt((digits.map(drop), terminated(late_word, keyword("cards"))));
    (preceded(peek(is_numbered), argument), size)
        .map(|(number, size)| Deal::Numbered { number, size })
        .parse(input)
}

/// `[cards N]`
fn size(input: Tokens<'_>) -> Parsed<'_, Option<Arg<DealSize>>> {
    opt(preceded(keyword("cards"), cut(argument))).parse(input)
}

/// `objective`, `objective none`, `objective expert`, `objective 12`, `objective CONNECTIONS [TILES]`
pub(super) fn objective(input: Tokens<'_>) -> Parsed<'_, Objective> {
    let form = alt((keyword("none").map(|()| Objective::None), argument.map(Objective::Chosen)));
    unless_ended(expect(Wanted::Objective, form)).map(|form| form.unwrap_or(Objective::Random)).parse(input)
}

/// `b1 d3`, `b00W e01S`: moves or placements with no command before them.
pub(super) fn bare_action(input: Tokens<'_>) -> Parsed<'_, Action> {
    let is_move = || peek(notation::<Shift>(Wanted::Move));
    let is_like_placement = token(Wanted::Placement, |word| {
        matches!(word.bare()?.as_bytes(), [b'a'..=b'z', b'0'..=b'9', _, ..]).then_some(())
    });
    alt((
        preceded(is_move(), argument).map(Action::BareMove),
        preceded(no_stray_cards, preceded(is_move(), cut(argument))).map(Action::BareMove),
        preceded(peek(alt((joined_placements.map(drop), is_like_placement))), cut(argument))
            .map(Action::Place),
    ))
    .parse(input)
}

/// A lone `1d` is more often a move written backwards than the ace of diamonds.
fn no_stray_cards(input: Tokens<'_>) -> Parsed<'_, ()> {
    let is_backward_move = |word: &str| word.chars().rev().collect::<String>().parse::<Move>().is_ok();
    let are_cards = |_: &_| !input.words().iter().all(|word| is_backward_move(&word.text));
    forbid(verify(list::<Card>(Wanted::Card).map(drop), are_cards), |()| SyntaxErrorKind::StrayCards)
        .parse(input)
}
