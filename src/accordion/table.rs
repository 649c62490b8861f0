//! One position of a game: the row of piles, its legal moves, and what a move does to it.

use std::fmt;
use std::str::FromStr;

use tinyvec::ArrayVec;

use super::{Card, Label, Move, MoveError, Revenge, Rules, Step};

/// A row of up to 52 piles, each with the cards that it covers.
///
/// A table plays the classic game unless it is put [`under`](Table::under) other rules. It is `Copy`, and a
/// move gives a new table.
///
/// ```
/// use puz::accordion::Table;
///
/// let table: Table = "HK H7 SQ SK".parse()?;
/// let moves: Vec<String> = table.moves().map(|mv| mv.to_string()).collect();
/// assert_eq!(moves, ["b1", "d1", "d3"]);
///
/// // The fourth pile goes three places to the left, onto the other king.
/// let after = table.apply("d3".parse()?)?;
/// assert_eq!(after.to_string(), "SK H7 SQ");
/// assert_eq!(after.score(), 3);
/// assert_eq!(after.moves().count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table {
    /// The top card of each pile, from left to right, then the stock, then [`Card::FILLER`]s.
    tops: [Card; 52],
    /// The number of `tops` in use, including the stock.
    piles: u8,
    /// The card directly under each card, by [`Card::index`]. This makes each pile a linked list.
    beneath: [Option<Card>; 52],
    /// The number of cards, at the end of those in use, that are still to be flipped.
    stock: u8,
    rules: Rules,
    /// The card that the `revenge` rule needs showing, if the deal has it.
    revenge_card: Option<Card>,
}

/// The reason why some cards do not make a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    /// There is no card at all.
    #[error("a deal needs at least one card")]
    NoCards,
    /// A card comes twice.
    #[error("{card} is dealt twice")]
    DuplicateCard {
        /// The card.
        card: Card,
        /// The number of the given cards that come before its second appearance.
        index: usize,
    },
    /// A word of the text is not a card.
    #[error("`{0}` is not a card")]
    NotACard(String),
}

/// The piles that have a legal move of one distance in one direction.
#[derive(Default)]
struct MovablePiles {
    /// A bit for each such pile. Bit 0 is the leftmost.
    piles: u64,
    distance: u8,
    goes_right: bool,
}

impl Table {
    const EMPTY: Table = Table {
        tops: [Card::FILLER; 52],
        piles: 0,
        beneath: [None; 52],
        stock: 0,
        rules: Rules::CLASSIC,
        revenge_card: None,
    };

    /// Lays these cards out from left to right, each as a pile of one. Fails if there is no card, or if one
    /// comes twice.
    pub fn new(cards: &[Card]) -> Result<Table, DealError> {
        if cards.is_empty() { Err(DealError::NoCards) } else { Table::EMPTY.extended(cards) }
    }

    /// Lays out cards that are known to differ, without checking them.
    pub(super) fn from_distinct(cards: impl Iterator<Item = Card>) -> Table {
        let mut table = Table::EMPTY;
        cards.for_each(|card| table.push(card));
        table
    }

    /// Returns a table with the same rules and revenge card, but only these cards, each as a pile of one.
    pub(super) fn with_row(&self, cards: impl Iterator<Item = Card>) -> Table {
        Table { rules: self.rules, revenge_card: self.revenge_card, ..Table::from_distinct(cards) }
    }

    /// Returns the table with more cards dealt at its right end. Fails if one of them is already in a pile.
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

    /// Returns the same cards under `rules`.
    ///
    /// This is meant for a fresh deal: it sets aside the stock and picks out the revenge card from the row as
    /// it is.
    pub fn under(self, rules: Rules) -> Table {
        let revenge_card = rules.revenge.and_then(|revenge| match revenge {
            Revenge::Card(card) => self.tops_with_stock().contains(&card).then_some(card),
            Revenge::DealtTo(label) => self.tops_with_stock().get(label.index()).copied(),
        });
        Table { stock: self.piles.saturating_sub(rules.dealt), rules, revenge_card, ..self }
    }

    /// Returns the rules that the table is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the score: the number of piles, plus the cards in the stock. Lower is better.
    pub fn score(&self) -> usize {
        self.piles.into()
    }

    /// Returns the top cards as they would be with the whole stock laid out. No player may be shown them.
    pub(super) fn tops_with_stock(&self) -> &[Card] {
        &self.tops[..self.score()]
    }

    /// Returns the top card of each pile, from left to right. The stock is left out.
    pub fn tops(&self) -> &[Card] {
        &self.tops[..self.score() - self.stock()]
    }

    /// Returns the top card of a pile, or `None` if there is no such pile.
    pub fn top(&self, label: Label) -> Option<Card> {
        self.tops().get(label.index()).copied()
    }

    /// Returns the pile that shows `card`, or `None` if the card is not showing.
    pub fn label_of(&self, card: Card) -> Option<Label> {
        Label::new(self.tops().iter().position(|&top| top == card)?)
    }

    /// Returns the label of each pile, from left to right.
    pub fn labels(&self) -> impl Iterator<Item = Label> + use<> {
        (0..self.tops().len() as u8).map(Label)
    }

    /// Returns how many cards are still to be flipped.
    pub fn stock(&self) -> usize {
        self.stock.into()
    }

    /// Returns the card that the `revenge` rule needs showing, or `None` if there is no such rule or the deal
    /// lacks the card.
    pub(crate) fn revenge_card(&self) -> Option<Card> {
        self.revenge_card
    }

    /// Returns whether `card` is still to be flipped.
    pub(crate) fn is_in_stock(&self, card: Card) -> bool {
        self.tops_with_stock()[self.tops().len()..].contains(&card)
    }

    /// Returns whether the card that the `revenge` rule needs is covered, or was never dealt.
    pub(crate) fn has_lost_revenge_card(&self) -> bool {
        self.rules.revenge.is_some()
            && !self.revenge_card.is_some_and(|card| self.tops_with_stock().contains(&card))
    }

    /// Returns whether the game is won: few enough piles are left, the stock is empty, and any revenge card
    /// is showing. Moves may still be possible.
    pub fn is_won(&self) -> bool {
        self.score() <= self.rules.piles.into() && self.stock == 0 && !self.has_lost_revenge_card()
    }

    /// Returns whether a move or a flip is left.
    pub(crate) fn has_legal_step(&self) -> bool {
        self.stock > 0 || self.moves().next().is_some()
    }

    /// Returns the legal moves, ordered by pile, then left before right, then by distance.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let mut movable = self.movable();
        std::iter::from_fn(move || {
            // Take the leftmost pile that any set still holds. A tie goes to the earliest set.
            let set = movable
                .iter_mut()
                .min_by_key(|set| set.piles.trailing_zeros())
                .filter(|set| set.piles != 0)?;
            let from = Label(set.piles.trailing_zeros() as u8);
            set.piles &= set.piles - 1;
            Some(if set.goes_right {
                Move::right(from, set.distance)
            } else {
                Move::left(from, set.distance)
            })
        })
    }

    /// Returns how many legal moves there are, without listing them.
    pub(crate) fn move_count(&self) -> usize {
        self.movable().iter().map(|set| set.piles.count_ones() as usize).sum()
    }

    /// Returns the piles that can move, for each direction and distance that the rules allow. Finding them
    /// takes no branch on the cards, which a processor could not predict.
    fn movable(&self) -> ArrayVec<[MovablePiles; 18]> {
        let mut movable = ArrayVec::new();
        for distance in self.rules.left.iter() {
            movable.push(MovablePiles {
                piles: self.matching_pairs(distance) << distance,
                distance,
                goes_right: false,
            });
        }
        for distance in self.rules.right.iter() {
            movable.push(MovablePiles { piles: self.matching_pairs(distance), distance, goes_right: true });
        }
        movable
    }

    /// Returns a mask whose bit `i` is set if pile `i` matches the pile that lies `distance` to its right.
    fn matching_pairs(&self, distance: u8) -> u64 {
        let tops = self.tops();
        let pairs = tops.iter().zip(tops.get(usize::from(distance)..).unwrap_or_default());
        if self.rules.has_classic_matching() {
            pairs.rfold(0, |mask, (&one, &other)| mask << 1 | u64::from(one.matches(other)))
        } else {
            pairs.rfold(0, |mask, (&one, &other)| mask << 1 | u64::from(self.rules.matches(one, other)))
        }
    }

    /// Returns the table after a move, or the reason why the rules forbid the move.
    pub fn apply(mut self, mv: Move) -> Result<Table, MoveError> {
        if !self.rules.allows(mv) {
            return Err(MoveError::Distance(mv, self.rules));
        }
        let card = self.top(mv.from).ok_or(MoveError::NoSuchPile(mv.from))?;
        let target = mv.target().ok_or(MoveError::OffTable(mv))?;
        let onto = self.top(target).ok_or(MoveError::OffTable(mv))?;
        if !self.rules.matches(card, onto) {
            return Err(MoveError::NoMatch { card, onto, rules: self.rules });
        }

        if self.rules.discards {
            // The right-hand pile goes first, so that the other keeps its label.
            self.remove_pile(mv.from.max(target));
            self.remove_pile(mv.from.min(target));
        } else {
            self.stack(mv.from, target);
        }
        Ok(self)
    }

    /// Returns the table after a move or a flip, or `None` if that is illegal.
    pub fn after(self, step: Step) -> Option<Table> {
        match step {
            Step::Move(mv) => self.apply(mv).ok(),
            Step::Flip => Some(Table { stock: self.stock.checked_sub(1)?, ..self }),
        }
    }

    /// Returns the table with its whole stock laid out.
    pub(crate) fn with_stock_flipped(self) -> Table {
        Table { stock: 0, ..self }
    }

    /// Returns the cards of one pile, top first. There are none if there is no such pile.
    pub fn pile(&self, label: Label) -> impl Iterator<Item = Card> + '_ {
        std::iter::successors(self.top(label), |card| self.beneath[card.index()])
    }

    /// Puts one pile on another, whatever the rules say.
    fn stack(&mut self, from: Label, onto: Label) {
        let top = self.tops[from.index()];
        let bottom = self.pile(from).last().unwrap_or(top);
        let covered = std::mem::replace(&mut self.tops[onto.index()], top);
        self.beneath[bottom.index()] = Some(covered);
        self.remove_pile(from);
    }

    /// Takes a pile out of the row, and closes the gap.
    fn remove_pile(&mut self, label: Label) {
        self.tops.copy_within(label.index() + 1.., label.index());
        self.tops[51] = Card::FILLER;
        self.piles -= 1;
    }

    /// Adds a pile of one card at the right end.
    fn push(&mut self, card: Card) {
        self.tops[self.score()] = card;
        self.piles += 1;
    }
}

impl FromStr for Table {
    type Err = DealError;

    /// Reads cards that are separated by white space or commas.
    fn from_str(text: &str) -> Result<Table, DealError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let cards = words.map(|word| word.parse().map_err(|_| DealError::NotACard(word.to_owned())));
        Table::new(&cards.collect::<Result<Vec<_>, _>>()?)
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
