//! A deck as words: cards, or ranks and suits in pairs.

use super::{Dealt, DeckError, Placed, spelling};
use crate::accordion::{Card, Rank, Suit};
use crate::formats::sheet::{SheetCell, uncommented};
use crate::lang::lexer::{is_quote, is_separator};
use crate::lang::{Excerpt, Spanned};

fn separates(c: char) -> bool {
    is_separator(c) || is_quote(c) || ";|'‘’()[]{}".contains(c)
}

pub(super) fn has_words(cell: &SheetCell) -> bool {
    cell.words(separates).next().is_some()
}

pub(super) fn names_a_card(text: &str) -> bool {
    let cell = SheetCell { text: uncommented(text).to_owned(), start: 0 };
    let has = |is: fn(&str) -> bool| cell.words(separates).any(|word| is(&word.value));
    has(|word| cards_of(word).is_some())
        || has(|word| spelling::rank(word).is_some()) && has(|word| spelling::suit(word).is_some())
}

/// One card, or several of Unicode's with no space between them.
fn cards_of(word: &str) -> Option<Vec<Card>> {
    spelling::card(word).map(|card| vec![card]).or_else(|| word.chars().map(spelling::character).collect())
}

#[derive(Clone, Copy)]
enum Half {
    Rank(Rank),
    Suit(Suit),
}

pub(super) fn read(cells: impl IntoIterator<Item = SheetCell>, dealt: &mut Dealt<'_>) -> Result<(), Placed> {
    let (first, mut waiting) = (dealt.len(), None::<(Half, Spanned<String>)>);
    let half_a_card =
        |word: Spanned<String>| Err(word.span.holds(DeckError::HalfACard(Excerpt::new(&word.value))));
    for word in cells.into_iter().flat_map(|cell| cell.words(separates).collect::<Vec<_>>()) {
        let half =
            spelling::rank(&word.value).map(Half::Rank).or(spelling::suit(&word.value).map(Half::Suit));
        match (waiting.take(), half) {
            (None, Some(half)) => waiting = Some((half, word)),
            (Some((Half::Rank(rank), start)), Some(Half::Suit(suit)))
            | (Some((Half::Suit(suit), start)), Some(Half::Rank(rank))) => {
                dealt.add(Card::new(suit, rank), start.span.to(word.span))?
            }
            (Some(half), None) if word.value.eq_ignore_ascii_case("of") => waiting = Some(half),
            (Some((_, start)), _) => return half_a_card(start),
            (None, None) => {
                let cards = cards_of(&word.value)
                    .ok_or_else(|| word.span.holds(DeckError::NotACard(Excerpt::new(&word.value))))?;
                cards.into_iter().try_for_each(|card| dealt.add(card, word.span))?;
            }
        }
    }
    waiting.map_or_else(|| dealt.refuse_piles(first), |(_, start)| half_a_card(start))
}
