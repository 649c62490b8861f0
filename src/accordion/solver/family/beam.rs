//! The beam search for any rules. It finds most wins quickly, and proves nothing when it fails.
//!
//! Positions fall into *layers* by length. From each layer the beam keeps only the few different children of
//! the lowest [cost](Beam::cost), and they are the next layer. How many is the beam's *width*. Unlike the
//! classic beam, this one has to make each move in order to evaluate it.

use super::weights::Weights;
use super::{AllowedDistance, FamilyRules, Position, RawMove, revenge_pile};
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};
use crate::accordion::solver::row::{PackedRow, total_lag};
use crate::accordion::solver::search::BeamConfig;
use crate::accordion::{Card, Line};

/// The longest row that the bound on groups is tried on. Longer rows nearly always form one group.
const MAX_PILES_FOR_GROUP_BOUND: u32 = 20;

/// A move, and the index in its layer of the position that it is made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BeamNode {
    parent: u32,
    mv: RawMove,
}

/// The state of one beam search, apart from the positions of its current layer.
struct Beam<'a> {
    family: &'a FamilyRules,
    config: BeamConfig,
    weights: Weights,
    /// The number of piles in each row of the current layer.
    len: u32,
    /// The candidates for the next layer, each after its cost.
    candidates: Vec<(i32, BeamNode)>,
    /// Fingerprints of the candidates. A collision only costs the beam a position.
    seen: Vec<u32>,
    /// The move to every kept position, layer by layer, for tracing the line back.
    trail: Vec<Vec<BeamNode>>,
}

/// Runs one beam, and returns the longest line that it finds. It stops on reaching the goal.
#[inline(always)]
pub(crate) fn beam(
    cards: &[Card],
    family: &FamilyRules,
    config: BeamConfig,
    meter: &mut BudgetMeter<'_>,
) -> Result<Line, Cutoff> {
    beam_with_weights(cards, family, config, Weights::new(family, config.goal), meter)
}

/// Runs one beam as [`beam`] does, but with the given weights, so that they can be fitted.
#[inline(always)]
pub(super) fn beam_with_weights(
    cards: &[Card],
    family: &FamilyRules,
    config: BeamConfig,
    weights: Weights,
    meter: &mut BudgetMeter<'_>,
) -> Result<Line, Cutoff> {
    let len = cards.len() as u32;
    let mut beam =
        Beam { family, config, weights, len, candidates: Vec::new(), seen: Vec::new(), trail: Vec::new() };

    // Rows are repacked into two words as soon as they fit.
    let layer = beam.descend(vec![Position::<6>::new(cards)], PackedRow::<2>::CAPACITY, meter)?;
    let repack =
        |position: Position<6>| Position::<2> { row: position.row.repacked(), showing: position.showing };
    beam.descend(layer.into_iter().map(repack).collect(), 0, meter)?;

    // Trace back from the best position of the last layer.
    let mut index = 0;
    let backwards = beam.trail.iter().rev().filter_map(|nodes| {
        let node = nodes[index];
        index = node.parent as usize;
        node.mv.as_move()
    });
    Ok(line_from_reversed(backwards))
}

impl Beam<'_> {
    /// Advances layer by layer, and returns the last. Stops when at most `until_len` piles are left, when the
    /// goal is reached, or when a layer is empty.
    #[inline(always)]
    fn descend<const WORDS: usize>(
        &mut self,
        mut layer: Vec<Position<WORDS>>,
        until_len: u32,
        meter: &mut BudgetMeter<'_>,
    ) -> Result<Vec<Position<WORDS>>, Cutoff> {
        while self.len > until_len.max(self.config.goal.max_piles) && !layer.is_empty() {
            let width = self.config.width(self.len);
            self.seen.clear();
            self.seen.resize((width * 16).next_power_of_two(), 0);

            // Candidates pile up to twice the width, and are then cut back.
            let mut threshold = i32::MAX;
            for (parent, &position) in (0..).zip(&layer) {
                meter.spend(self.consider_children(parent, position, threshold))?;
                if self.candidates.len() >= 2 * width {
                    threshold = self.keep_best(width);
                }
            }

            self.keep_best(width);
            self.candidates.sort_unstable();
            let nodes: Vec<BeamNode> = self.candidates.drain(..).map(|(_, node)| node).collect();
            layer =
                nodes.iter().map(|node| self.family.after(layer[node.parent as usize], node.mv)).collect();
            if !nodes.is_empty() {
                self.trail.push(nodes);
            }
            self.len = self.len.saturating_sub(self.family.piles_per_move());
        }
        Ok(layer)
    }

    /// Cuts the candidates down to the best `width`, and returns the cost that a new one must now beat.
    fn keep_best(&mut self, width: usize) -> i32 {
        if self.candidates.len() <= width {
            return i32::MAX;
        }
        let (cost, _) = *self.candidates.select_nth_unstable(width).1;
        self.candidates.truncate(width);
        cost
    }

    /// Adds to the candidates each child of `position` that is new, costs less than `threshold` and may still
    /// reach the goal. Returns the number of children looked at.
    #[inline(always)]
    fn consider_children<const WORDS: usize>(
        &mut self,
        parent: u32,
        position: Position<WORDS>,
        threshold: i32,
    ) -> u32 {
        let family = self.family;
        let goal = self.config.goal;
        let mut children = 0;
        let len = self.len.saturating_sub(family.piles_per_move());
        family.for_each_move(
            position.row,
            self.len,
            revenge_pile(position.row, self.len, goal),
            #[inline(always)]
            |mv| {
                children += 1;
                let child = family.after(position, mv);
                let cost = if len <= goal.max_piles { Some(i32::MIN) } else { self.cost(child.row, len) };
                if let Some(cost) = cost.filter(|&cost| cost < threshold)
                    && (len > MAX_PILES_FOR_GROUP_BOUND
                        || family.min_piles(child.showing, len) <= goal.max_piles)
                    && child.row.insert_fingerprint(&mut self.seen)
                {
                    self.candidates.push((cost, BeamNode { parent, mv }));
                }
            },
        );
        children
    }

    /// Returns the cost of a row, where lower is better, or `None` if it has no move or its revenge card
    /// rules out the goal.
    ///
    /// Each matching pair and each sweeper (a card of the configured rank) lowers the cost. Each pile to the
    /// right of a sweeper, or of the revenge card, raises it. With kings as sweepers and the classic moves,
    /// `HK H7 SQ SK` costs `3 * lag - 2 * near - far - 2 * sweeper`.
    #[inline(always)]
    fn cost<const WORDS: usize>(&self, row: PackedRow<WORDS>, len: u32) -> Option<i32> {
        let Weights { near, far, sweeper, lag, revenge_lag } = self.weights;
        let mut mobility = 0;
        for &AllowedDistance { distance, .. } in &self.family.distances {
            mobility += self.family.matching(row, distance, len).count_ones() as i32
                * if distance == 1 { near } else { far };
        }

        let revenge = revenge_pile(row, len, self.config.goal);
        let sweepers = row.piles_of_rank(self.config.sweeper_rank, len);
        if mobility == 0 || revenge != 0 && self.family.is_walled_in(revenge, len, self.config.goal) {
            return None;
        }

        let beyond_revenge = (len - 1).saturating_sub(revenge.trailing_zeros()) as i32;
        let penalty = total_lag(sweepers, len) * lag + beyond_revenge * revenge_lag;
        Some(penalty - mobility - sweepers.count_ones() as i32 * sweeper)
    }
}
