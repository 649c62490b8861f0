//! The row of piles, and the rule that moves them.

use std::fmt;
use std::str::FromStr;

use tinyvec::ArrayVec;

use super::{Card, Label, Move};
use crate::accordion::{MoveError, Revenge, Rules, Step};

/// A row of up to 52 piles, each with the cards that it covers. It plays the classic game unless it
/// is put [`under`](Table::under) other rules.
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
    /// How many of the last piles are still to be flipped.
    stock: u8,
    rules: Rules,
    /// The card that `revenge` needs, if the deal has it.
    needed: Option<Card>,
}

/// Why some cards do not make a table.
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
        /// How many of the given cards come before its second appearance.
        index: usize,
    },
    /// A word of the text is not a card.
    #[error("`{0}` is not a card")]
    NotACard(String),
}

/// One direction and distance of the rules, and a bit for each pile that can move so.
#[derive(Default)]
struct Way {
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
        needed: None,
    };

    /// Lays these cards out from left to right, each a pile of one.
    pub fn new(cards: &[Card]) -> Result<Table, DealError> {
        if cards.is_empty() { Err(DealError::NoCards) } else { Table::EMPTY.extended(cards) }
    }

    /// Lays out cards that are known to differ.
    pub(super) fn of_distinct(cards: impl Iterator<Item = Card>) -> Table {
        let mut table = Table::EMPTY;
        cards.for_each(|card| table.push(card));
        table
    }

    /// The same game with only these cards, each a pile of one.
    pub(super) fn with_row(&self, cards: impl Iterator<Item = Card>) -> Table {
        Table { rules: self.rules, needed: self.needed, ..Table::of_distinct(cards) }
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

    /// The same deal under these rules.
    pub fn under(self, rules: Rules) -> Table {
        let needed = rules.revenge.and_then(|revenge| match revenge {
            Revenge::Card(card) => self.whole_row().contains(&card).then_some(card),
            Revenge::DealtTo(label) => self.whole_row().get(label.index()).copied(),
        });
        Table { stock: self.piles.saturating_sub(rules.dealt), rules, needed, ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The piles and the stock together.
    pub fn score(&self) -> usize {
        self.piles.into()
    }

    /// The row as it would be with the whole stock laid out. No player may be shown it.
    pub(super) fn whole_row(&self) -> &[Card] {
        &self.tops[..self.score()]
    }

    /// The top cards that lie out, left to right.
    pub fn tops(&self) -> &[Card] {
        &self.tops[..self.score() - self.stock()]
    }

    pub fn top(&self, label: Label) -> Option<Card> {
        self.tops().get(label.index()).copied()
    }

    pub fn label_of(&self, card: Card) -> Option<Label> {
        Label::new(self.tops().iter().position(|&top| top == card)?)
    }

    pub fn labels(&self) -> impl Iterator<Item = Label> + use<> {
        (0..self.tops().len() as u8).map(Label)
    }

    pub fn stock(&self) -> usize {
        self.stock.into()
    }

    pub fn needed(&self) -> Option<Card> {
        self.needed
    }

    pub fn is_in_stock(&self, card: Card) -> bool {
        self.whole_row()[self.tops().len()..].contains(&card)
    }

    /// Whether the card that a win needs is covered, or was never dealt.
    pub fn has_lost_its_card(&self) -> bool {
        self.rules.revenge.is_some() && !self.needed.is_some_and(|card| self.whole_row().contains(&card))
    }
    pub fn is_won(&self) -> bool {
        self.score() <= self.rules.piles.into() && self.stock == 0 && !self.has_lost_its_card()
    }

    /// Whether a move or a flip is left.
    pub fn can_go_on(&self) -> bool {
        self.stock > 0 || self.moves().next().is_some()
    }

    /// The legal moves: by position, then left before right, then by distance.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let mut ways = self.ways();
        std::iter::from_fn(move || {
            let way =
                ways.iter_mut().min_by_key(|way| way.piles.trailing_zeros()).filter(|way| way.piles != 0)?;
            let from = Label(way.piles.trailing_zeros() as u8);
            way.piles &= way.piles - 1;
            Some(if way.goes_right {
                Move::right(from, way.distance)
            } else {
                Move::left(from, way.distance)
            })
        })
    }

    /// Returns how many legal moves there are, without listing them.
    pub(crate) fn move_count(&self) -> usize {
        self.ways().iter().map(|way| way.piles.count_ones() as usize).sum()
    }

    /// Returns the piles that can go each way that the rules allow. Finding them takes no branch on the
    /// cards, which a processor could not predict.
    fn ways(&self) -> ArrayVec<[Way; 18]> {
        let mut ways = ArrayVec::new();
        for distance in self.rules.left.iter() {
            ways.push(Way { piles: self.matching_pairs(distance) << distance, distance, goes_right: false });
        }
        for distance in self.rules.right.iter() {
            ways.push(Way { piles: self.matching_pairs(distance), distance, goes_right: true });
        }
        ways
    }

    /// Returns a mask whose bit `i` is set if pile `i` matches the pile that lies `distance` to its right.
    fn matching_pairs(&self, distance: u8) -> u64 {
        let tops = self.tops();
        let pairs = tops.iter().zip(tops.get(usize::from(distance)..).unwrap_or_default());
        if self.rules.matches_as_classic() {
            pairs.rfold(0, |mask, (&one, &other)| mask << 1 | u64::from(one.matches(other)))
        } else {
            pairs.rfold(0, |mask, (&one, &other)| mask << 1 | u64::from(self.rules.matches(one, other)))
        }
    }

    /// The table after a move, or why the rules forbid it.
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
            self.close_up(mv.from.max(target));
            self.close_up(mv.from.min(target));
        } else {
            self.stack(mv.from, target);
        }
        Ok(self)
    }

    /// The table after a move or a flip, if that is legal.
    pub fn after(self, step: Step) -> Option<Table> {
        match step {
            Step::Move(mv) => self.apply(mv).ok(),
            Step::Flip => Some(Table { stock: self.stock.checked_sub(1)?, ..self }),
        }
    }

    /// The table with its whole stock laid out.
    pub fn laid_out(self) -> Table {
        Table { stock: 0, ..self }
    }

    /// The cards of one pile, top first; none if there is no such pile.
    pub fn pile(&self, label: Label) -> impl Iterator<Item = Card> + '_ {
        std::iter::successors(self.top(label), |card| self.beneath[card.index()])
    }

    /// Puts one pile on another, whatever the rules say.
    fn stack(&mut self, from: Label, onto: Label) {
        let top = self.tops[from.index()];
        let bottom = self.pile(from).last().unwrap_or(top);
        self.beneath[bottom.index()] = Some(std::mem::replace(&mut self.tops[onto.index()], top));
        self.close_up(from);
    }

    /// Takes a pile out of the row.
    fn close_up(&mut self, gone: Label) {
        self.tops.copy_within(gone.index() + 1.., gone.index());
        self.tops[51] = Card::FILLER;
        self.piles -= 1;
    }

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
