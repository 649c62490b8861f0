//! Values that may be joined into one word, or spread over several.

use std::fmt::{self, Display};
use std::str::FromStr;

use nom::bytes::complete::take_while_m_n;
use nom::combinator::{all_consuming, map_res};
use nom::multi::{fold_many1, many1};
use nom::{IResult, Parser};
use smallvec::SmallVec;

use super::words::is_digits;
use super::{Parse, Words};
use crate::dinosaurs::{Connection, Placement, Tile};
use crate::lang::Coordinates;
use crate::lang::mistake::{Excerpt, Limit, Mistake, Wanted};

/// One word of values that are each `WIDTH` characters long.
struct Joined<T, const WIDTH: usize>(SmallVec<[T; 6]>);

fn piece<const WIDTH: usize>(input: &str) -> IResult<&str, &str, ()> {
    take_while_m_n(1, WIDTH, |_| true)(input)
}

impl<T: FromStr, const WIDTH: usize> FromStr for Joined<T, WIDTH> {
    type Err = nom::Err<()>;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let push = |mut values: SmallVec<_>, value| {
            values.push(value);
            values
        };
        let values = fold_many1(map_res(piece::<WIDTH>, str::parse), SmallVec::new, push);
        let (_, values) = all_consuming(values).parse(word)?;
        Ok(Joined(values))
    }
}

impl<T: Display, const WIDTH: usize> Display for Joined<T, WIDTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|value| value.fmt(f))
    }
}

pub(super) fn is_placements(word: &str) -> bool {
    word.parse::<Joined<Placement, 4>>().is_ok()
}

pub(super) fn placements(words: &mut Words<'_>) -> Parse<Vec<Placement>> {
    joined_or_apart::<_, 4>(words, Wanted::Placement)
}

pub(super) fn tiles(words: &mut Words<'_>) -> Parse<Vec<Tile>> {
    joined_or_apart::<_, 1>(words, Wanted::Tile)
}

/// One value or more, up to the statement's end.
fn joined_or_apart<T: FromStr + Display, const WIDTH: usize>(
    words: &mut Words<'_>,
    wanted: Wanted,
) -> Parse<Vec<T>> {
    let mut values = Vec::with_capacity(words.rest().len());
    while values.is_empty() || !words.is_done() {
        values.extend(words.value::<Joined<T, WIDTH>>(wanted)?.0);
    }
    Ok(values)
}

/// The words of digits that come next, run together.
pub(super) fn digits(words: &mut Words<'_>) -> String {
    let mut digits = String::new();
    while let Some(word) = words.peek_digits() {
        digits += word;
        words.take(1, word);
    }
    digits
}

pub(super) fn connections(words: &mut Words<'_>) -> Parse<Vec<Connection>> {
    let start = words.next_span();
    let mut rest = digits(words);
    rest += words.peek().unwrap_or_default();
    let (_, pieces) = many1(piece::<4>).parse(&rest).map_err(|_| words.wanted(Wanted::Value))?;
    let connection = |four: &str| {
        let span = if words.is_done() { words.span_since(start) } else { words.next_span() };
        let bad = |why| crate::lang::SyntaxError::new(Mistake::Connection(Excerpt::new(four), why), span);
        four.parse().map_err(bad)
    };
    pieces.into_iter().map(connection).collect()
}

/// `2 0`, `(2,0)` or `20`.
pub(super) fn coordinates(words: &mut Words<'_>) -> Parse<Coordinates> {
    let is_bracketed = words.peek() == Some("(");
    let inside = &words.rest()[usize::from(is_bracketed)..];
    let mut numbers = inside.iter().take(2).take_while(|word| !word.is_quoted && is_digits(&word.text));
    let (x, y, count) = match (numbers.next(), numbers.next()) {
        (Some(x), Some(y)) => (&*x.text, &*y.text, 2),
        (Some(both), None) if both.text.len() == 2 => (&both.text[..1], &both.text[1..], 1),
        _ => return Err(words.wanted(Wanted::Point)),
    };
    if is_bracketed && !inside.get(count).is_some_and(|word| word.is(")")) {
        words.take(count + 1, "");
        return Err(words.wanted(Wanted::ClosingBracket));
    }
    let number = |digits: &str| {
        digits.parse().map_err(|_| words.error(Mistake::OutOfRange(Excerpt::new(digits), Limit::Word)))
    };
    let (x, y) = (number(x)?, number(y)?);
    words.take(count + 2 * usize::from(is_bracketed), format_args!("{x} {y}"));
    Ok(Coordinates(x, y))
}
