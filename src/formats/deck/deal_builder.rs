//! Collects the cards that a file gives, and checks that they make one deal.

use super::{DeckError, SpannedDeckError};
use crate::accordion::{Card, DealError, Table};
use crate::formats::sheet::strip_comment;
use crate::lang::lexer::is_quote;
use crate::lang::{Span, Spanned};

/// The number of cards after which reading stops. A few past a whole deck are enough to tell what is wrong.
const MAX_CARDS: usize = 60;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The cards that have been read so far, each with its place in the file.
pub(super) struct DealBuilder<'a> {
    /// The whole file, to which the spans refer.
    text: &'a str,
    cards: Vec<Spanned<Card>>,
}

/// The kind of separator between two cards. A mixture of kinds suggests that the cards are grouped into
/// piles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// Only spaces.
    Space,
    /// A comma or a tab, which parts a spreadsheet's cells.
    Cell,
    /// A quote, or any gap outside the quotes of a line that has some.
    Quote,
    /// A bar, a semicolon or a bracket.
    Group,
}

impl<'a> DealBuilder<'a> {
    /// Returns the deal whose cards `read` finds in `part` of the text. A repeated card is reported in
    /// preference to an error from `read`, as it comes earlier in the file.
    pub(super) fn build(
        text: &'a str,
        part: Span,
        read: impl FnOnce(&mut DealBuilder<'a>) -> Result<(), SpannedDeckError>,
    ) -> Result<Table, SpannedDeckError> {
        let mut deal = DealBuilder { text, cards: Vec::new() };
        let read_result = read(&mut deal);

        let table = table_of(&deal.cards);
        if let Err(DealError::DuplicateCard { card, index }) = table {
            let error = if deal.is_several_deals() {
                DeckError::DuplicateInSeveralDeals(card)
            } else {
                DeckError::Duplicate(card)
            };
            return Err(deal.cards[index].span.wrap(error));
        }

        read_result?;
        table.map_err(|error| part.wrap(DeckError::Deal(error)))
    }

    pub(super) fn len(&self) -> usize {
        self.cards.len()
    }

    /// Adds a card, and fails if there are now more than [`MAX_CARDS`].
    pub(super) fn add(&mut self, card: Card, span: Span) -> Result<(), SpannedDeckError> {
        self.cards.push(span.wrap(card));
        if self.len() > MAX_CARDS { Err(span.wrap(DeckError::SeveralDeals)) } else { Ok(()) }
    }

    fn text_between(&self, one: &Spanned<Card>, next: &Spanned<Card>) -> &'a str {
        Span::new(one.span.range().end..next.span.range().start).slice(self.text)
    }

    /// Guesses whether cards repeat because the file holds several deals, rather than through a typing
    /// mistake.
    ///
    /// The signs are more than three repeats, or lines that are each a valid deal. A deck of 52 in rows, with
    /// just one repeat, still counts as a mistake.
    fn is_several_deals(&self) -> bool {
        let mut rows = self.cards.chunk_by(|one, next| !self.text_between(one, next).contains(LINE_ENDS));
        let is_in_rows = rows.all(|row| row.len() > 1 && table_of(row).is_ok());

        let is_repeat =
            |&index: &usize| self.cards[..index].iter().any(|card| card.value == self.cards[index].value);
        let repeats = (0..self.len()).filter(is_repeat).count();

        repeats > 3 || is_in_rows && (repeats > 1 || self.len() != 52)
    }

    /// Fails if the cards from index `first` on are written in groups, as in `KH 9H | 7H` or `KH 9H, 7H`.
    pub(super) fn reject_piles(&self, first: usize) -> Result<(), SpannedDeckError> {
        let mut previous_gap = None;
        for [one, next] in self.cards[first..].array_windows() {
            let gap = self.gap(one, next);
            if gap.is_some() && previous_gap.is_some() && gap != previous_gap {
                return Err(next.span.wrap(DeckError::Piles));
            }
            previous_gap = gap;
        }
        Ok(())
    }

    /// Returns the kind of separator between two cards. A line end gives `None`, unless one bracket closes
    /// there and another opens.
    fn gap(&self, one: &Spanned<Card>, next: &Spanned<Card>) -> Option<Gap> {
        let between = self.text_between(one, next);
        if let (Some((end, _)), Some((_, start))) =
            (between.split_once(LINE_ENDS), between.rsplit_once(LINE_ENDS))
        {
            let is_bracketed =
                strip_comment(end).contains([']', ')', '}']) && start.contains(['[', '(', '{']);
            return is_bracketed.then_some(Gap::Group);
        }

        let (before, after) = self.text.split_at_checked(one.span.range().end)?;
        let count_quotes = |part: Option<&str>| part.unwrap_or_default().matches(is_quote).count();
        let quotes_before = count_quotes(before.rsplit(LINE_ENDS).next());
        let quotes_after = count_quotes(after.split(LINE_ENDS).next().map(strip_comment));
        // In `KH 9H "7H"`, the space after `KH` parts two cards as firmly as the quote does.
        let is_outside_quotes = quotes_before % 2 == 0 && quotes_before + quotes_after > 0;

        if between.contains([';', '|', '[', ']', '(', ')', '{', '}']) {
            Some(Gap::Group)
        } else if is_outside_quotes || between.contains(|c| is_quote(c) || "'‘’".contains(c)) {
            Some(Gap::Quote)
        } else if between.contains([',', '\t']) {
            Some(Gap::Cell)
        } else {
            Some(Gap::Space)
        }
    }
}

fn table_of(cards: &[Spanned<Card>]) -> Result<Table, DealError> {
    Table::new(&cards.iter().map(|card| card.value).collect::<Vec<_>>())
}
