//! Short reasons why a game cannot be won. Each holds under any rules.

use std::ops::ControlFlow;

use super::Limits;
use super::budget::Meter;
use super::family::Family;
use crate::accordion::{Card, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The card that `revenge` needs is not there.
    NoNeededCard,
    /// No chain of matches links these cards to the others, and so each such group leaves a pile.
    Apart(Vec<Card>),
    /// No move can ever start or end on these cards, which lie side by side.
    Frozen(Vec<Card>),
    /// No pile can ever cross between the two cards of each pair.
    Walls(Vec<[Card; 2]>),
}

impl Obstacle {
    /// The cards that it is about.
    pub fn cards(&self) -> &[Card] {
        match self {
            Obstacle::NoNeededCard => &[],
            Obstacle::Apart(cards) | Obstacle::Frozen(cards) => cards,
            Obstacle::Walls(pairs) => pairs.as_flattened(),
        }
    }
}

impl Table {
    /// One that by itself leaves more piles than a win may have. A stock is taken as laid out.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.has_lost_its_card() {
            return Some(Obstacle::NoNeededCard);
        }
        let (cards, rules) = (self.tops_with_stock(), self.rules());
        let (family, piles) = (Family::new(rules), usize::from(rules.piles));
        // Where cards leave in pairs, only an odd number of them must leave one behind.
        let leaves_a_pile = |size: usize| !rules.discards || size % 2 == 1;

        let mut groups = family.groups(cards);
        let has_several = groups.len() > 1;
        groups.retain(|group| leaves_a_pile(group.count_ones() as usize));
        if has_several && groups.len() > piles {
            groups.sort_by_key(|group| group.count_ones());
            let smallest = groups[..piles.max(1)].iter().fold(0, |all, group| all | group);
            return Some(Obstacle::Apart(
                cards.iter().copied().filter(|card| smallest >> card.code() & 1 == 1).collect(),
            ));
        }

        let mut on_progress = |_| ControlFlow::Continue(());
        let stretches = family
            .stretches(cards, &mut Meter::new(u64::MAX, &mut on_progress), Limits::default().memory_bytes())
            .ok()??;
        let runs = stretches
            .chunk_by(|one, next| one.piles.len() == 1 && next.piles.len() == 1)
            .filter(|run| run[0].piles.len() == 1);
        let frozen =
            runs.max_by_key(|run| run.len()).map_or(&[][..], |run| &cards[run[0].piles.start..][..run.len()]);
        let others_leave =
            usize::from(cards.len() > frozen.len() && leaves_a_pile(cards.len() - frozen.len()));
        if !frozen.is_empty() && frozen.len() + others_leave > piles {
            return Some(Obstacle::Frozen(frozen.into()));
        }
        let walls: Vec<[Card; 2]> = stretches
            .iter()
            .skip(1)
            .map(|stretch| [cards[stretch.piles.start - 1], cards[stretch.piles.start]])
            .collect();
        let left = stretches.iter().filter(|stretch| leaves_a_pile(stretch.piles.len())).count();
        (left > piles && !walls.is_empty()).then_some(Obstacle::Walls(walls))
    }
}
