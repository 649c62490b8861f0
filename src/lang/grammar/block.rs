//! The first lines of blocks.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::u64 as whole_number;
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Input, Parser};

use super::input::{Parsed, Tokens};
use super::words::{keyword, spanned, token};
use crate::lang::phrase::{self, variable};
use crate::lang::tree::{Bound, Head, Sequence};
use crate::lang::{Excerpt, Name, SyntaxErrorKind, Wanted};

pub(super) fn name(input: Tokens<'_>) -> Parsed<'_, Name> {
    token(Wanted::Name, |word| Some(all_consuming(phrase::name).parse(word.bare()?).ok()?.1.into()))
        .parse(input)
}

/// `for NAME in FROM..TO`
pub(super) fn for_head(input: Tokens<'_>) -> Parsed<'_, Head> {
    separated_pair(name, keyword("in"), spanned(range))
        .map(|(variable, over)| Head::For { variable, over })
        .parse(input)
}

fn bound(input: &str) -> IResult<&str, Bound, ()> {
    alt((
        whole_number.map(|number| Bound::Number(number.into())),
        variable.map(|name| Bound::Variable(name.into())),
    ))
    .parse(input)
}

/// `1..80`, `$first .. $last`
fn range(input: Tokens<'_>) -> Parsed<'_, Sequence> {
    if input.is_empty() {
        return Err(input.lacks(Wanted::Range));
    }
    let words: Vec<&str> = input.words().iter().map(|word| word.bare().unwrap_or(word.raw)).collect();
    let joined = words.join(" ").replace(" ..", "..").replace(".. ", "..");
    match all_consuming(separated_pair(bound, tag(".."), bound)).parse(&joined) {
        Ok((_, (Bound::Number(from), Bound::Number(to)))) if from > to => {
            Err(input.are(SyntaxErrorKind::BackwardRange(from, to)))
        }
        Ok((_, (from, to))) => Ok((input.take_from(words.len()), Sequence::Range(from, to))),
        Err(_) => {
            Err(input.are(SyntaxErrorKind::Not(Wanted::Range, Excerpt::new(input.written(input.span())))))
        }
    }
}
