//! The row of piles, and the rule that moves them.

use std::fmt;
use std::str::FromStr;

use super::{Card, Distance, Label, Move};

/// A row of 1 to 52 piles, each with the cards that it covers.
///
/// ```
/// use puz::accordion::Table;
///
/// let table: Table = "HK H7 SQ SK".parse()?;
/// let after = table.apply("d3".parse()?)?;
/// assert_eq!(after.to_string(), "SK H7 SQ");
/// assert_eq!(after.moves().count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table {
    tops: [Card; 52],
    piles: u8,
    /// For each card, the one right under it.
    beneath: [Option<Card>; 52],
}

/// Why some cards do not make a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// There is no card at all.
    #[error("a deal needs at least one card")]
    NoCards,
    /// A card comes twice.
    #[error("{card} is dealt twice")]
    DuplicateCard {
        /// The card.
        card: Card,
        /// How many of the given cards come before its second appearance.
        index: usize,
    },
    /// A word of the text is not a card.
    #[error("`{0}` is not a card")]
    NotACard(String),
}

/// Why the rules forbid a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The row is too short to have this label.
    #[error("there is no pile {0}")]
    NoSuchPile(Label),
    /// Nothing lies that far to the left.
    #[error("pile {} has no pile {} to its left", .0.from, .0.distance.places())]
    OffTable(Move),
    /// The two top cards have nothing in common.
    #[error("{card} cannot go on {onto}: they share neither suit nor rank")]
    NoMatch {
        /// The card that would move.
        card: Card,
        /// The card that it would cover.
        onto: Card,
    },
}

impl Table {
    const EMPTY: Table = Table { tops: [Card::FILLER; 52], piles: 0, beneath: [None; 52] };

    /// Lays these cards out from left to right, each a pile of one.
    pub fn new(cards: &[Card]) -> Result<Table, DealError> {
        Table::EMPTY.extended(cards)?.unless_empty()
    }

    /// Lays out cards that are known to differ.
    pub(super) fn of_distinct(cards: impl Iterator<Item = Card>) -> Table {
        let mut table = Table::EMPTY;
        cards.for_each(|card| table.push(card));
        table
    }

    /// The table with more cards dealt at its right end.
    pub(crate) fn extended(mut self, cards: &[Card]) -> Result<Table, DealError> {
        let in_piles = self.labels().flat_map(|label| self.pile(label));
        let mut dealt = in_piles.fold(0_u64, |set, card| set | 1 << card.index());
        for (index, &card) in cards.iter().enumerate() {
            if dealt >> card.index() & 1 == 1 {
                return Err(DealError::DuplicateCard { card, index });
            }
            dealt |= 1 << card.index();
            self.push(card);
        }
        Ok(self)
    }

    /// The top cards, left to right.
    pub fn tops(&self) -> &[Card] {
        &self.tops[..self.score()]
    }

    /// The top card of one pile.
    pub fn top(&self, label: Label) -> Option<Card> {
        self.tops().get(label.index()).copied()
    }

    /// The cards of one pile, top first; none if there is no such pile.
    pub fn pile(&self, label: Label) -> impl Iterator<Item = Card> + '_ {
        std::iter::successors(self.top(label), |card| self.beneath[card.index()])
    }

    /// The labels in use, left to right.
    pub fn labels(&self) -> impl Iterator<Item = Label> + use<> {
        (0..self.piles).map(Label)
    }

    /// The number of piles.
    pub fn score(&self) -> usize {
        usize::from(self.piles)
    }

    /// Whether one pile is left.
    pub fn is_won(&self) -> bool {
        self.piles == 1
    }

    /// The legal moves, by position, `1` before `3`.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.labels()
            .flat_map(|from| Distance::ALL.map(|distance| Move { from, distance }))
            .filter(|&mv| self.landing(mv).is_ok())
    }

    /// The table after `mv`, or why the rules forbid it.
    pub fn apply(mut self, mv: Move) -> Result<Table, IllegalMove> {
        self.stack(mv.from, self.landing(mv)?);
        Ok(self)
    }

    /// Puts one pile on another, whatever the rules say.
    #[inline]
    pub(super) fn stack(&mut self, from: Label, onto: Label) {
        let top = self.tops[from.index()];
        let bottom = self.pile(from).last().unwrap_or(top);
        self.beneath[bottom.index()] = Some(std::mem::replace(&mut self.tops[onto.index()], top));
        self.close_up(from);
    }

    /// Takes a pile out of the row.
    #[inline]
    pub(super) fn close_up(&mut self, gone: Label) {
        self.tops.copy_within(gone.index() + 1.., gone.index());
        self.tops[51] = Card::FILLER;
        self.piles -= 1;
    }

    /// The pile that a legal move covers.
    fn landing(&self, mv: Move) -> Result<Label, IllegalMove> {
        let card = self.top(mv.from).ok_or(IllegalMove::NoSuchPile(mv.from))?;
        let target = mv.target().ok_or(IllegalMove::OffTable(mv))?;
        let onto = self.tops[target.index()];
        if !card.matches(onto) {
            return Err(IllegalMove::NoMatch { card, onto });
        }
        Ok(target)
    }

    fn push(&mut self, card: Card) {
        self.tops[self.score()] = card;
        self.piles += 1;
    }

    fn unless_empty(self) -> Result<Table, DealError> {
        if self.piles == 0 { Err(DealError::NoCards) } else { Ok(self) }
    }
}

impl FromStr for Table {
    type Err = DealError;

    /// Reads cards that are separated by white space or commas.
    fn from_str(text: &str) -> Result<Table, DealError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let mut table = Table::EMPTY;
        for word in words.filter(|word| !word.is_empty()) {
            let card = word.parse().map_err(|_| DealError::NotACard(word.to_owned()))?;
            if table.tops().contains(&card) {
                return Err(DealError::DuplicateCard { card, index: table.score() });
            }
            table.push(card);
        }
        table.unless_empty()
    }
}

impl fmt::Display for Table {
    /// Prints the top cards with a space between them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, card) in self.tops().iter().enumerate() {
            write!(f, "{}{card}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piles = self.labels().map(|label| self.pile(label).collect::<Vec<_>>());
        f.debug_list().entries(piles).finish()
    }
}
