//! A table under any rules, with its stock.

use super::{Card, Label, Revenge, Rules, Shift, Step, Table};

/// It stands beside [`Table`], which is the classic game and cannot change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// The stock is its last piles.
    table: Table,
    stock: u8,
    pub(crate) rules: Rules,
    /// The card that `revenge` needs, if the deal has it.
    needed: Option<Card>,
}

/// Why the rules forbid a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum IllegalShift {
    #[error("{0} is not a move here: a pile goes {ways}", ways = ways(*.1))]
    Distance(Shift, Rules),
    #[error("there is no pile {0}")]
    NoSuchPile(Label),
    #[error("pile {} has no pile {} to its {}", .0.from, .0.distance(), if .0.goes_right() { "right" } else { "left" })]
    OffTable(Shift),
    #[error("{}", no_match(card.to_string(), onto.to_string(), *rules))]
    NoMatch { card: Card, onto: Card, rules: Rules },
}

impl IllegalShift {
    /// Its message, with its cards spelled this way.
    pub(crate) fn spelled(&self, spell: impl Fn(Card) -> String) -> String {
        match *self {
            IllegalShift::NoMatch { card, onto, rules } => no_match(spell(card), spell(onto), rules),
            _ => self.to_string(),
        }
    }
}

/// Such as `1 or 3 to the left`.
pub(crate) fn ways(rules: Rules) -> String {
    let way = |(distances, direction): (super::Distances, &str)| {
        let distances: Vec<String> = distances.iter().map(|distance| distance.to_string()).collect();
        (!distances.is_empty()).then(|| format!("{} to the {direction}", distances.join(" or ")))
    };
    [(rules.left, "left"), (rules.right, "right")]
        .into_iter()
        .filter_map(way)
        .collect::<Vec<_>>()
        .join(", or ")
}

fn no_match(card: String, onto: String, rules: Rules) -> String {
    let ways: Vec<&str> = rules.ways_to_match().map(|way| way.name()).collect();
    match rules.matches_as_classic() {
        true => format!("{card} cannot go on {onto}: they share neither suit nor rank"),
        false => format!("{card} cannot go on {onto}: they do not match by {}", ways.join(" or ")),
    }
}

impl Position {
    pub(crate) fn new(deal: Table, rules: Rules) -> Position {
        let needed = rules.revenge.and_then(|revenge| match revenge {
            Revenge::Card(card) => deal.tops().contains(&card).then_some(card),
            Revenge::DealtTo(label) => deal.top(label),
        });
        Position { table: deal, stock: (deal.score() as u8).saturating_sub(rules.dealt), rules, needed }
    }

    /// The top cards that lie out, left to right.
    #[inline]
    pub(crate) fn tops(&self) -> &[Card] {
        &self.table.tops()[..self.score() - self.stock()]
    }

    /// The row as it would be with the whole stock laid out. No player may be shown it.
    pub(super) fn whole_row(&self) -> &[Card] {
        self.table.tops()
    }

    pub(crate) fn top(&self, label: Label) -> Option<Card> {
        self.tops().get(label.index()).copied()
    }

    pub(crate) fn label_of(&self, card: Card) -> Option<Label> {
        Label::new(self.tops().iter().position(|&top| top == card)?)
    }

    /// The cards of one pile, top first; none if there is no such pile.
    pub(crate) fn pile(&self, label: Label) -> impl Iterator<Item = Card> + '_ {
        self.table.pile(label).take(if self.top(label).is_some() { 52 } else { 0 })
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = Label> + use<> {
        (0..self.tops().len() as u8).map(Label)
    }

    pub(crate) fn stock(&self) -> usize {
        self.stock.into()
    }

    /// The piles and the stock together.
    pub(crate) fn score(&self) -> usize {
        self.table.score()
    }

    pub(crate) fn needed(&self) -> Option<Card> {
        self.needed
    }

    pub(crate) fn is_in_stock(&self, card: Card) -> bool {
        self.whole_row()[self.tops().len()..].contains(&card)
    }

    /// Whether the card that a win needs is covered, or was never dealt.
    pub(crate) fn has_lost_its_card(&self) -> bool {
        self.rules.revenge.is_some() && !self.needed.is_some_and(|card| self.whole_row().contains(&card))
    }

    #[inline]
    pub(crate) fn is_won(&self) -> bool {
        self.score() <= self.rules.piles.into() && self.stock == 0 && !self.has_lost_its_card()
    }

    /// Whether a move or a flip is left.
    #[inline]
    pub(crate) fn can_go_on(&self) -> bool {
        self.stock > 0 || self.moves().next().is_some()
    }

    /// The legal moves: by position, then left before right, then by distance.
    #[inline]
    pub(crate) fn moves(&self) -> impl Iterator<Item = Shift> + '_ {
        // Each way is one bit, in order, which makes the search for the first move a tight loop.
        let (tops, rules) = (self.tops(), self.rules);
        let all_ways = rules
            .left
            .iter()
            .chain(rules.right.iter().map(|distance| distance + 16))
            .fold(0_u32, |set, way| set | 1 << way);
        let (mut from, mut ways) = (0, all_ways);
        std::iter::from_fn(move || {
            loop {
                if ways == 0 {
                    (from, ways) = (from + 1, all_ways);
                }
                let (card, way) = (*tops.get(from)?, ways.trailing_zeros() as usize);
                ways &= ways - 1;
                let onto = if way < 16 { from.wrapping_sub(way) } else { from + way - 16 };
                if tops.get(onto).is_some_and(|&onto| rules.matches(card, onto)) {
                    let new = if way < 16 { Shift::left } else { Shift::right };
                    return Some(new(Label(from as u8), way as u8 % 16));
                }
            }
        })
    }

    /// A refused move changes nothing.
    #[inline]
    pub(crate) fn make(&mut self, shift: Shift) -> Result<(), IllegalShift> {
        if !self.rules.allows(shift) {
            return Err(IllegalShift::Distance(shift, self.rules));
        }
        let card = self.top(shift.from).ok_or(IllegalShift::NoSuchPile(shift.from))?;
        let (target, onto) = shift
            .target()
            .and_then(|target| Some((target, self.top(target)?)))
            .ok_or(IllegalShift::OffTable(shift))?;
        if !self.rules.matches(card, onto) {
            return Err(IllegalShift::NoMatch { card, onto, rules: self.rules });
        }
        if self.rules.discards {
            self.table.close_up(shift.from.max(target));
            self.table.close_up(shift.from.min(target));
        } else {
            self.table.stack(shift.from, target);
        }
        Ok(())
    }

    /// Says whether the step was legal, and so was made.
    pub(crate) fn take(&mut self, step: Step) -> bool {
        match step {
            Step::Move(shift) => self.make(shift).is_ok(),
            Step::Flip => self.stock.checked_sub(1).map(|rest| self.stock = rest).is_some(),
        }
    }
}
