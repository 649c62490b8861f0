//! Reads a deck that is written as words: whole cards, or ranks and suits in pairs.

use super::{DealBuilder, DeckError, SpannedDeckError, spelling};
use crate::accordion::{Card, Rank, Suit};
use crate::formats::sheet::{SheetCell, strip_comment};
use crate::lang::lexer::{is_quote, is_separator};
use crate::lang::{Excerpt, Spanned};

fn is_word_separator(c: char) -> bool {
    is_separator(c) || is_quote(c) || ";|'‘’()[]{}".contains(c)
}

pub(super) fn has_words(cell: &SheetCell) -> bool {
    cell.words(is_word_separator).next().is_some()
}

/// Returns whether text, outside its comment, has a whole card, or both a rank and a suit. This tells a line
/// of data from a title or a header.
pub(super) fn mentions_card(text: &str) -> bool {
    let cell = SheetCell { text: strip_comment(text).to_owned(), start: 0 };
    let words = || cell.words(is_word_separator);
    if words().any(|word| parse_cards(&word.value).is_some()) {
        return true;
    }
    words().any(|word| spelling::rank(&word.value).is_some())
        && words().any(|word| spelling::suit(&word.value).is_some())
}

/// Parses a word as one card, or as several of Unicode's playing cards with no space between them.
fn parse_cards(word: &str) -> Option<Vec<Card>> {
    spelling::card(word).map(|card| vec![card]).or_else(|| word.chars().map(spelling::unicode_card).collect())
}

/// A word that gives only one part of a card, such as `king` in `king of hearts`.
#[derive(Clone, Copy)]
enum HalfCard {
    Rank(Rank),
    Suit(Suit),
}

impl HalfCard {
    fn parse(word: &str) -> Option<HalfCard> {
        spelling::rank(word).map(HalfCard::Rank).or(spelling::suit(word).map(HalfCard::Suit))
    }
}

/// Adds the cards that the cells name to `deal`. A rank and its suit may be in different cells.
pub(super) fn read(
    cells: impl IntoIterator<Item = SheetCell>,
    deal: &mut DealBuilder<'_>,
) -> Result<(), SpannedDeckError> {
    let first_index = deal.len();
    let half_card_error =
        |word: Spanned<String>| word.span.wrap(DeckError::HalfACard(Excerpt::new(&word.value)));

    // A rank or a suit whose other half has yet to come, and the word that gave it.
    let mut pending: Option<(HalfCard, Spanned<String>)> = None;
    for cell in cells {
        for word in cell.words(is_word_separator) {
            match (pending.take(), HalfCard::parse(&word.value)) {
                (None, Some(half)) => pending = Some((half, word)),
                (Some((HalfCard::Rank(rank), start)), Some(HalfCard::Suit(suit)))
                | (Some((HalfCard::Suit(suit), start)), Some(HalfCard::Rank(rank))) => {
                    deal.add(Card::new(suit, rank), start.span.through(word.span))?;
                }
                (Some(half), None) if word.value.eq_ignore_ascii_case("of") => pending = Some(half),
                (Some((_, start)), _) => return Err(half_card_error(start)),
                (None, None) => {
                    let cards = parse_cards(&word.value)
                        .ok_or_else(|| word.span.wrap(DeckError::NotACard(Excerpt::new(&word.value))))?;
                    for card in cards {
                        deal.add(card, word.span)?;
                    }
                }
            }
        }
    }

    match pending {
        Some((_, start)) => Err(half_card_error(start)),
        None => deal.reject_piles(first_index),
    }
}
