//! The weights by which the general beam ranks positions, and the test that fits them.

use super::FamilyRules;
use crate::accordion::solver::search::Goal;

/// The weight of each feature in a position's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Weights {
    /// The value of each pair of neighbours that could make a move.
    pub(super) near: i32,
    /// The value of each pair further apart that could make a move.
    pub(super) far: i32,
    /// The value of each sweeper that is showing.
    pub(super) sweeper: i32,
    /// The cost of each pile between a sweeper and the right end.
    pub(super) lag: i32,
    /// The cost of each pile between the revenge card and the right end.
    pub(super) revenge_lag: i32,
}

impl Weights {
    /// Returns the weights that were fitted for this kind of game.
    ///
    /// `cargo test --release --lib fitting -- --ignored` finds them again.
    pub(super) fn new(family: &FamilyRules, goal: Goal) -> Weights {
        let goes_right = !family.rules.right.is_empty();
        if family.rules.discards {
            Weights { near: 10, far: 1, sweeper: 4608, lag: 48, revenge_lag: 16 }
        } else if goal.revenge_card.is_some() {
            Weights { near: 1, far: 8, sweeper: 3072, lag: 16, revenge_lag: 432 }
        } else if goes_right {
            Weights { near: 5, far: 1, sweeper: 255, lag: 16, revenge_lag: 16 }
        } else {
            Weights { near: 16, far: 1, sweeper: 1536, lag: 5, revenge_lag: 16 }
        }
    }
}

/// Takes the weights in the order of the fields, so that fitting can vary them by index.
impl From<[i32; 5]> for Weights {
    fn from([near, far, sweeper, lag, revenge_lag]: [i32; 5]) -> Weights {
        Weights { near, far, sweeper, lag, revenge_lag }
    }
}

#[cfg(test)]
mod fitting {
    use std::ops::ControlFlow;

    use super::{FamilyRules, Goal, Weights};
    use crate::accordion::solver::budget::BudgetMeter;
    use crate::accordion::solver::family::beam::beam_with_weights;
    use crate::accordion::solver::search::{BeamConfig, sweeper_ranks};
    use crate::accordion::{DealSize, NamedRules, Rules, Table};

    /// Returns how many positions a narrow beam visits for each win, on whole decks that no benchmark uses.
    fn positions_per_win(rules: Rules, revenge_index: Option<usize>, weights: Weights) -> u64 {
        let family = FamilyRules::new(rules);
        let mut wins = 0;
        let mut on_progress = |_| ControlFlow::Continue(());
        let mut meter = BudgetMeter::new(u64::MAX, &mut on_progress);
        for table in (20_000_000..20_003_000).map(|number| Table::numbered(number, DealSize::FULL)) {
            let cards = table.tops();
            let goal =
                Goal { max_piles: rules.piles.into(), revenge_card: revenge_index.map(|index| cards[index]) };
            let config = BeamConfig { goal, sweeper_rank: sweeper_ranks(cards)[0], max_width: 16 };
            let line = beam_with_weights(cards, &family, config, weights, &mut meter).unwrap();
            wins += u64::from(52 - line.len() as u32 * family.piles_per_move() <= goal.max_piles);
        }
        meter.spent() / wins.max(1)
    }

    /// Finds weights of a low `cost` by hill climbing: scales one weight at a time, up or down, while that
    /// helps. The factor is 3, then 2, then 4/3.
    fn climb(cost: impl Fn(Weights) -> u64) -> Weights {
        let mut best = [16, 16, 512, 16, 16];
        let mut least_cost = cost(best.into());
        for sixths in [18, 12, 8] {
            let mut before = u64::MAX;
            while least_cost < std::mem::replace(&mut before, least_cost) {
                for (index, (times, over)) in
                    (0..5).flat_map(|index| [(index, (sixths, 6)), (index, (6, sixths))])
                {
                    let mut tried = best;
                    tried[index] = (tried[index] * times / over).max(1);
                    let cost = cost(tried.into());
                    if cost < least_cost {
                        (best, least_cost) = (tried, cost);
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
        let found =
            games.map(|(name, revenge)| climb(|weights| positions_per_win(name.rules(), revenge, weights)));
        let in_use = games.map(|(name, revenge)| {
            let revenge_card = revenge.map(|index| Table::example().tops()[index]);
            Weights::new(&FamilyRules::new(name.rules()), Goal { max_piles: 1, revenge_card })
        });
        assert_eq!(found, in_use);
    }
}
