//! The cards that a file has given so far, and whether they make one deal.

use super::{DeckError, Placed};
use crate::accordion::{Card, DealError, Table};
use crate::formats::sheet::uncommented;
use crate::lang::lexer::is_quote;
use crate::lang::{Span, Spanned};

/// A few cards past a whole deck are enough to tell what is wrong.
const MAX_CARDS: usize = 60;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) struct Dealt<'a> {
    text: &'a str,
    cards: Vec<Spanned<Card>>,
}

/// How firmly two cards are kept apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Space,
    Quote,
    Bar,
}

impl<'a> Dealt<'a> {
    /// The deal that `read` finds in a part of the text.
    pub(super) fn read(
        text: &'a str,
        part: Span,
        read: impl FnOnce(&mut Dealt<'a>) -> Result<(), Placed>,
    ) -> Result<Table, Placed> {
        let mut dealt = Dealt { text, cards: Vec::new() };
        let result = read(&mut dealt);
        match table_of(&dealt.cards) {
            Err(DealError::DuplicateCard { card, index }) => {
                let error =
                    if dealt.is_several_deals() { DeckError::TwiceInSeveralDeals } else { DeckError::Twice };
                Err(dealt.cards[index].span.holds(error(card)))
            }
            table => result.and(table.map_err(|error| part.holds(DeckError::Deal(error)))),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cards.len()
    }

    pub(super) fn add(&mut self, card: Card, span: Span) -> Result<(), Placed> {
        self.cards.push(span.holds(card));
        if self.len() > MAX_CARDS { Err(span.holds(DeckError::SeveralDeals)) } else { Ok(()) }
    }

    fn between(&self, one: &Spanned<Card>, next: &Spanned<Card>) -> &'a str {
        one.span.end().to(Span::new(next.span.range().start..next.span.range().start)).of(self.text)
    }

    /// Whether there are too many cards for one slip, or rows of them with no card twice in a row.
    fn is_several_deals(&self) -> bool {
        let mut rows = self.cards.chunk_by(|one, next| !self.between(one, next).contains(LINE_ENDS));
        let is_in_rows = rows.all(|row| row.len() > 1 && table_of(row).is_ok());
        let is_repeat =
            |&index: &usize| self.cards[..index].iter().any(|card| card.value == self.cards[index].value);
        let repeats = (0..self.len()).filter(is_repeat).count();
        repeats > 3 || is_in_rows && (repeats > 1 || self.len() != 52)
    }

    /// Refuses cards from this one on that are written in groups, as in `KH 9H | 7H`.
    pub(super) fn refuse_piles(&self, first: usize) -> Result<(), Placed> {
        let mut usual = None;
        for [one, next] in self.cards[first..].array_windows() {
            let gap = self.gap(one, next);
            if gap.is_some() && usual.is_some() && gap != usual {
                return Err(next.span.holds(DeckError::Piles));
            }
            usual = gap;
        }
        Ok(())
    }

    /// `None` at the end of a line, unless one bracket closes there and another opens.
    fn gap(&self, one: &Spanned<Card>, next: &Spanned<Card>) -> Option<Gap> {
        let between = self.between(one, next);
        if let (Some((end, _)), Some((_, start))) =
            (between.split_once(LINE_ENDS), between.rsplit_once(LINE_ENDS))
        {
            let is_bracketed = uncommented(end).contains([']', ')', '}']) && start.contains(['[', '(', '{']);
            return is_bracketed.then_some(Gap::Bar);
        }
        let (before, after) = self.text.split_at_checked(one.span.range().end)?;
        let quotes = |part: Option<&str>| part.unwrap_or_default().matches(is_quote).count();
        let opened = quotes(before.rsplit(LINE_ENDS).next());
        let is_beside_quotes =
            opened % 2 == 0 && opened + quotes(after.split(LINE_ENDS).next().map(uncommented)) > 0;
        Some(match () {
            () if between.contains([';', '|', '[', ']', '(', ')', '{', '}']) => Gap::Bar,
            () if is_beside_quotes || between.contains(|c| is_quote(c) || "'‘’".contains(c)) => {
                Gap::Quote
            }
            () => Gap::Space,
        })
    }
}

fn table_of(cards: &[Spanned<Card>]) -> Result<Table, DealError> {
    Table::new(&cards.iter().map(|card| card.value).collect::<Vec<_>>())
}
