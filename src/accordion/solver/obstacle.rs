//! Short reasons why a game cannot be won, for explaining a loss to a player. Each holds under any rules.

use std::ops::ControlFlow;

use super::Limits;
use super::budget::BudgetMeter;
use super::family::{FamilyRules, Stretch};
use crate::accordion::{Card, Rules, Table};

/// A feature of a row that by itself makes a win impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The card that `revenge` needs is covered, or was never dealt.
    NoRevengeCard,
    /// Cards that no chain of matches links to the others. Each such group leaves a pile.
    Disconnected(Vec<Card>),
    /// Cards that lie side by side, and that no move can ever start or end on.
    Frozen(Vec<Card>),
    /// Pairs of neighbouring cards. No pile can ever cross the gap between the two cards of a pair.
    Walls(Vec<[Card; 2]>),
}

impl Obstacle {
    /// Returns the cards that the obstacle involves.
    pub fn cards(&self) -> &[Card] {
        match self {
            Obstacle::NoRevengeCard => &[],
            Obstacle::Disconnected(cards) | Obstacle::Frozen(cards) => cards,
            Obstacle::Walls(pairs) => pairs.as_flattened(),
        }
    }
}

impl Table {
    /// Returns an obstacle that by itself rules out a win. Any stock is taken as laid out.
    ///
    /// A game can be lost for no such simple reason, so `None` does not mean that it can be won.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.has_lost_revenge_card() {
            return Some(Obstacle::NoRevengeCard);
        }

        let cards = self.tops_with_stock();
        let rules = self.rules();
        let family = FamilyRules::new(rules);
        if let Some(obstacle) = find_disconnected(cards, family.groups(cards), rules) {
            return Some(obstacle);
        }

        let mut on_progress = |_| ControlFlow::Continue(());
        let mut meter = BudgetMeter::new(u64::MAX, &mut on_progress);
        let stretches = family.stretches(cards, &mut meter, Limits::default().memory_bytes()).ok()??;
        find_frozen(cards, &stretches, rules).or_else(|| find_walls(cards, &stretches, rules))
    }
}

/// Returns whether `size` cards that can meet no others must leave a pile. With `discard`, cards leave in
/// pairs, so only an odd number must.
fn leaves_a_pile(size: usize, rules: Rules) -> bool {
    !rules.discards || size % 2 == 1
}

/// Returns the cards of the smallest groups, if `groups` must leave more piles than a win may have.
fn find_disconnected(cards: &[Card], mut groups: Vec<u64>, rules: Rules) -> Option<Obstacle> {
    let max_piles = usize::from(rules.piles);
    let has_several = groups.len() > 1;
    groups.retain(|group| leaves_a_pile(group.count_ones() as usize, rules));
    if !has_several || groups.len() <= max_piles {
        return None;
    }

    groups.sort_by_key(|group| group.count_ones());
    let smallest = groups[..max_piles.max(1)].iter().fold(0, |all, group| all | group);
    Some(Obstacle::Disconnected(
        cards.iter().copied().filter(|card| smallest >> card.code() & 1 == 1).collect(),
    ))
}

/// Returns the longest run of one-card stretches, if it and the rest of the row leave too many piles.
fn find_frozen(cards: &[Card], stretches: &[Stretch], rules: Rules) -> Option<Obstacle> {
    let is_single = |stretch: &Stretch| stretch.piles.len() == 1;
    let runs = stretches.chunk_by(|one, next| is_single(one) && is_single(next));
    let longest = runs.filter(|run| is_single(&run[0])).max_by_key(|run| run.len())?;
    let frozen = &cards[longest[0].piles.start..][..longest.len()];

    let others = cards.len() - frozen.len();
    let min_piles = frozen.len() + usize::from(others > 0 && leaves_a_pile(others, rules));
    (min_piles > usize::from(rules.piles)).then(|| Obstacle::Frozen(frozen.into()))
}

/// Returns the boundaries between the stretches, if too many stretches must each leave a pile.
fn find_walls(cards: &[Card], stretches: &[Stretch], rules: Rules) -> Option<Obstacle> {
    let wall_before = |stretch: &Stretch| [cards[stretch.piles.start - 1], cards[stretch.piles.start]];
    let walls: Vec<[Card; 2]> = stretches.iter().skip(1).map(wall_before).collect();
    let min_piles = stretches.iter().filter(|stretch| leaves_a_pile(stretch.piles.len(), rules)).count();
    (min_piles > usize::from(rules.piles) && !walls.is_empty()).then_some(Obstacle::Walls(walls))
}
