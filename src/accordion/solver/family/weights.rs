//! What the beam takes each feature of a position to be worth, and the program that fits that.

use super::Family;
use crate::accordion::solver::search::Goal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Weights {
    /// A pair of neighbours that match, and a pair further apart.
    pub(super) near: i32,
    pub(super) far: i32,
    pub(super) sweeper: i32,
    /// The cost of each pile between the right end and a sweeper, or the card that must be kept.
    pub(super) lag: i32,
    pub(super) kept_lag: i32,
}

impl Weights {
    /// `cargo test --release --lib fitting -- --ignored` finds these again.
    pub(super) fn new(family: &Family, goal: Goal) -> Weights {
        let goes_right = !family.rules.right.is_empty();
        Weights::from(match (goal.keeps.is_some(), goes_right) {
            _ if family.rules.discards => [10, 1, 4608, 48, 16],
            (true, _) => [1, 8, 3072, 16, 432],
            (false, true) => [5, 1, 255, 16, 16],
            (false, false) => [16, 1, 1536, 5, 16],
        })
    }
}

impl From<[i32; 5]> for Weights {
    fn from([near, far, sweeper, lag, kept_lag]: [i32; 5]) -> Weights {
        Weights { near, far, sweeper, lag, kept_lag }
    }
}

#[cfg(test)]
mod fitting {
    use std::ops::ControlFlow;

    use super::{Family, Goal, Weights};
    use crate::accordion::solver::budget::Meter;
    use crate::accordion::solver::family::beam::weighed_beam;
    use crate::accordion::solver::search::{Attempt, sweeper_ranks};
    use crate::accordion::{DealSize, NamedRules, Rules, Table};

    /// Of a narrow beam, on whole decks that no benchmark uses.
    fn positions_per_win(rules: Rules, kept_place: Option<usize>, weights: Weights) -> u64 {
        let (family, mut on_progress, mut wins) = (Family::new(rules), |_| ControlFlow::Continue(()), 0);
        let mut meter = Meter::new(u64::MAX, &mut on_progress);
        for table in (20_000_000..20_003_000).map(|number| Table::numbered(number, DealSize::FULL)) {
            let cards = table.tops();
            let goal = Goal { piles: rules.piles.into(), keeps: kept_place.map(|place| cards[place]) };
            let attempt = Attempt { goal, sweeper_rank: sweeper_ranks(cards)[0], ending_width: 16 };
            let line = weighed_beam(cards, &family, attempt, weights, &mut meter).unwrap();
            wins += u64::from(52 - line.len() as u32 * family.piles_per_move() <= goal.piles);
        }
        meter.spent() / wins.max(1)
    }

    /// Scales one weight at a time while that helps, in ever smaller steps.
    fn climb(cost: impl Fn(Weights) -> u64) -> Weights {
        let mut best = [16, 16, 512, 16, 16];
        let mut least = cost(best.into());
        for sixths in [18, 12, 8] {
            let mut before = u64::MAX;
            while least < std::mem::replace(&mut before, least) {
                for (index, (times, over)) in
                    (0..5).flat_map(|index| [(index, (sixths, 6)), (index, (6, sixths))])
                {
                    let mut tried = best;
                    tried[index] = (tried[index] * times / over).max(1);
                    let cost = cost(tried.into());
                    if cost < least {
                        (best, least) = (tried, cost);
                    }
                }
            }
        }
        best.into()
    }

    #[test]
    #[ignore = "takes minutes"]
    fn the_weights_are_those_that_climbing_finds() {
        use NamedRules::{Bayan, Classic, Relaxed, Skidoo};

        let games = [(Bayan, None), (Classic, Some(25)), (Relaxed, None), (Skidoo, None)];
        let found = games.map(|(name, kept)| climb(|weights| positions_per_win(name.rules(), kept, weights)));
        let in_use = games.map(|(name, kept)| {
            let keeps = kept.map(|place| Table::example().tops()[place]);
            Weights::new(&Family::new(name.rules()), Goal { piles: 1, keeps })
        });
        assert_eq!(found, in_use);
    }
}
