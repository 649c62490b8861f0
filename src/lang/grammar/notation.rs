//! The values that statements take.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, peek, verify};
use nom::multi::{many_m_n, many1};
use nom::sequence::{delimited, preceded};

use super::argument::{Argument, deferred_list, deferred_word, list_from_items, read_as_words};
use super::combinators::{
    all, digits, expect, keyword, list, named, notation, number, spanned, token, unless_ended,
};
use super::input::{Parsed, Rule, Tokens};
use crate::accordion::{Card, DealSize, Label, Move, PysolNumber};
use crate::dinosaurs::{Level, Placement, Tile};
use crate::lang::errors::Limit;
use crate::lang::tree::{
    Coordinates, Guide, HelpWord, Items, NumberOrCards, ObjectiveChoice, OwnObjective, PileName, Topic,
};
use crate::lang::{Code, Expected, GameName, Name, Span, Spanned, SyntaxError, Token, Value};

/// Returns the number that is the only item, if one is.
fn only_number(items: &[Spanned<Value>]) -> Option<i128> {
    if let [Spanned { value: Value::Number(number), .. }] = items { Some(number.get()) } else { None }
}

/// A count of steps or positions.
impl Argument for u64 {
    fn rule(input: Tokens<'_>) -> Parsed<'_, u64> {
        number(Limit::Word, Some).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items).and_then(|number| number.try_into().ok()).map_or_else(|| read_as_words(items), Ok)
    }
}

/// A deal's number.
impl Argument for u32 {
    fn rule(input: Tokens<'_>) -> Parsed<'_, u32> {
        number(Limit::DealNumber, |number| number.try_into().ok()).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items).and_then(|number| number.try_into().ok()).map_or_else(|| read_as_words(items), Ok)
    }
}

impl Argument for DealSize {
    fn rule(input: Tokens<'_>) -> Parsed<'_, DealSize> {
        number(Limit::DealSize, |cards| DealSize::new(cards.try_into().ok()?)).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items)
            .and_then(|number| DealSize::new(number.try_into().ok()?))
            .map_or_else(|| read_as_words(items), Ok)
    }
}

impl Argument for PysolNumber {
    fn rule(input: Tokens<'_>) -> Parsed<'_, PysolNumber> {
        notation(Expected::Pysol).parse(input)
    }
}

impl Argument for Label {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Label> {
        notation(Expected::Label).parse(input)
    }
}

/// `7H`, `b`
impl Argument for PileName {
    fn rule(input: Tokens<'_>) -> Parsed<'_, PileName> {
        alt((
            notation(Expected::CardOrLabel).map(PileName::Card),
            notation(Expected::CardOrLabel).map(PileName::Label),
        ))
        .parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Card(card), .. }] => Ok(PileName::Card(*card)),
            [Spanned { value: mv @ Value::Move(_), span }] => {
                Err(SyntaxError::unexpected(mv, Expected::CardOrLabel, *span))
            }
            _ => read_as_words(items),
        }
    }
}

impl Argument for Tile {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Tile> {
        notation(Expected::AnyTile).parse(input)
    }
}

impl Argument for GameName {
    fn rule(input: Tokens<'_>) -> Parsed<'_, GameName> {
        named(Expected::Game, &GameName::ALL, GameName::name).parse(input)
    }
}

/// `accordion`, `move`, `no-match`, `greedy`
impl Argument for HelpWord {
    fn rule(input: Tokens<'_>) -> Parsed<'_, HelpWord> {
        let command = token(Expected::Topic, |word| word.command());
        let guide = named(Expected::Topic, Guide::ALL, Guide::name);
        let code = named(Expected::Topic, Code::ALL, Code::name);
        let topic = alt((
            GameName::rule.map(Topic::Game),
            command.map(Topic::Command),
            code.map(Topic::Code),
            guide.map(Topic::Guide),
        ));
        let word = alt((topic.map(Some), Name::rule.map(|_| None)));
        expect(Expected::Topic, word)
            .map(|topic| HelpWord { name: (*input.tokens()[0].text).into(), topic })
            .parse(input)
    }
}

/// `HK 7h Q♠`
impl Argument for Items<Card> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        list(Expected::Card).parse(input)
    }

    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Card, |input| notation::<Card>(Expected::Card).parse(input)).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        list_from_items(items, Expected::Card, |item| {
            if let Value::Card(card) = item { Some([*card]) } else { None }
        })
    }
}

/// `7`, `HK H7`
impl Argument for NumberOrCards {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        expect(
            Expected::Deal,
            alt((u32::rule.map(NumberOrCards::Number), Items::rule.map(NumberOrCards::Cards))),
        )
        .parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Number(_), .. }] => u32::from_items(items).map(NumberOrCards::Number),
            _ if items.iter().all(|item| matches!(item.value, Value::Text(_))) => read_as_words(items),
            _ => Items::from_items(items).map(NumberOrCards::Cards),
        }
    }
}

/// `b1 d3`
impl Argument for Items<Move> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        list(Expected::Move).parse(input)
    }

    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Move, |input| notation::<Move>(Expected::Move).parse(input)).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        list_from_items(
            items,
            Expected::Move,
            |item| if let Value::Move(mv) = item { Some([*mv]) } else { None },
        )
    }
}

type Joined<T> = Vec<Spanned<T>>;

/// The values of one word, each of which is `width` characters long.
fn split<T: FromStr>(word: &Token<'_>, width: usize) -> Option<Joined<T>> {
    let text = word.bare().filter(|text| !text.is_empty())?;
    let piece =
        |start| Some(word.span_of(start..start + width).holds(text.get(start..start + width)?.parse().ok()?));
    (0..text.len()).step_by(width).map(piece).collect()
}

pub(super) fn joined_placements(input: Tokens<'_>) -> Parsed<'_, Joined<Placement>> {
    token(Expected::Placement, |word| split(word, 4)).parse(input)
}

fn joined_tiles(input: Tokens<'_>) -> Parsed<'_, Joined<Tile>> {
    token(Expected::Tile, |word| split(word, 1)).parse(input)
}

/// `b00W`
impl Argument for Placement {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        token(Expected::Placement, |word| word.bare()?.parse().ok()).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Placement(placement), .. }] => Ok(*placement),
            _ => read_as_words(items),
        }
    }
}

/// `b00W e01S`, `b00We01S`
impl Argument for Items<Placement> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        all(Expected::Placement, joined_placements).map(Vec::into_boxed_slice).parse(input)
    }

    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Placement, joined_placements).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        list_from_items(items, Expected::Placement, |item| match item {
            Value::Placement(placement) => Some(vec![*placement]),
            Value::Solution(solution) => Some(solution.placements().into()),
            _ => None,
        })
    }
}

/// `b e`, `be`
impl Argument for Items<Tile> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        all(Expected::Tile, joined_tiles).map(Vec::into_boxed_slice).parse(input)
    }

    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Tile, joined_tiles).parse(input)
    }
}

/// The rule, with or without brackets around it.
fn perhaps_bracketed<'a, T>(rule: fn(Tokens<'a>) -> Parsed<'a, T>) -> impl Rule<'a, T> {
    let closing = expect(Expected::ClosingBracket, keyword(")"));
    let opening = token(Expected::Point, |word| word.is("(").then_some(()));
    alt((delimited(opening, rule, cut(closing)), rule))
}

/// `2 0`, `(2,0)`, `20`
impl Argument for Coordinates {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Coordinates> {
        fn bare(input: Tokens<'_>) -> Parsed<'_, Coordinates> {
            let place = || number(Limit::Word, |number| u32::try_from(number).ok());
            let apart = preceded(peek((digits, digits)), (place(), place())).map(|(x, y)| Coordinates(x, y));
            let joined = token(Expected::Point, |word| match *word.bare()?.as_bytes() {
                [x @ b'0'..=b'9', y @ b'0'..=b'9'] => Some(Coordinates((x - b'0').into(), (y - b'0').into())),
                _ => None,
            });
            alt((apart, joined)).parse(input)
        }
        perhaps_bracketed(bare).parse(input).map_err(|error| match error {
            nom::Err::Error(_) => input.lacks(Expected::Point),
            failure => failure,
        })
    }

    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        perhaps_bracketed(|input| {
            many_m_n(1, 2, alt((deferred_word, digits.map(drop)))).map(drop).parse(input)
        })
        .parse(input)
    }
}

/// `00112011`, `0011 2011`
pub(super) fn digit_words(input: Tokens<'_>) -> Parsed<'_, Vec<Spanned<String>>> {
    many1(digits.map(|token| token.span.holds(token.text.to_string()))).parse(input)
}

/// Words of digits, cut into fours whatever their own lengths. The last may be short.
pub(crate) fn fours(words: &[Spanned<String>]) -> Vec<Spanned<String>> {
    let mut fours: Vec<Spanned<String>> = Vec::new();
    for word in words {
        for (at, digit) in word.value.char_indices() {
            let start = word.span.range().start + at;
            let is_as_written = word.span.range().len() == word.value.len();
            let span = if is_as_written { Span::new(start..start + 1) } else { word.span };
            match fours.last_mut().filter(|four| four.value.len() < 4) {
                Some(four) => *four = four.span.to(span).holds(format!("{}{digit}", four.value)),
                None => fours.push(span.holds(digit.into())),
            }
        }
    }
    fours
}

/// `CONNECTIONS [TILES]`
fn own_objective(input: Tokens<'_>) -> Parsed<'_, OwnObjective> {
    (expect(Expected::Objective, digit_words), unless_ended(Items::rule))
        .map(|(digits, tiles)| OwnObjective { digits, tiles: tiles.unwrap_or_default() })
        .parse(input)
}

impl Argument for Level {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Level> {
        named(Expected::Level, &Level::ALL, Level::name).parse(input)
    }
}

/// `expert`, `12`, `CONNECTIONS [TILES]`
impl Argument for ObjectiveChoice {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        let short = verify(digits, |word: &Token<'_>| !word.text.starts_with('0') && word.text.len() <= 9);
        let in_book = preceded(peek((short, not(digits))), u32::rule);
        alt((
            Level::rule.map(ObjectiveChoice::Level),
            in_book.map(ObjectiveChoice::Number),
            own_objective.map(ObjectiveChoice::Own),
        ))
        .parse(input)
    }

    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Placement, |input| {
            alt((digits.map(drop), joined_placements.map(drop))).parse(input)
        })
        .parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items)
            .and_then(|number| book_number(number).map(ObjectiveChoice::Number))
            .map_or_else(|| read_as_words(items), Ok)
    }
}

/// `objective` would read any other number as connections.
fn book_number(number: impl TryInto<u32>) -> Option<u32> {
    number.try_into().ok().filter(|number| (1..=999_999_999).contains(number))
}

/// `NUMBER LEVEL CONNECTIONS [TILES]`: a line of a book.
pub(crate) fn book_entry(input: Tokens<'_>) -> Parsed<'_, (Spanned<u32>, Level, Spanned<OwnObjective>)> {
    (spanned(number(Limit::BookNumber, book_number)), Level::rule, spanned(own_objective)).parse(input)
}
