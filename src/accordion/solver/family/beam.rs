//! The beam for any rules. It makes each move to judge it, where the classic one need not.

use super::weights::Weights;
use super::{Family, Hop, Node, kept_pile};
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{Cutoff, Meter};
use crate::accordion::solver::row::{PackedRow, Piles};
use crate::accordion::solver::search::Attempt;
use crate::accordion::{Card, Line};

/// Longer rows nearly always form one group, so they are not tested for it.
const GROUPS_MATTER_BELOW: u32 = 20;

/// How many piles lie to the right of these, all told.
#[inline(always)]
fn lag(mut piles: Piles, len: u32) -> i32 {
    let mut lag = 0;
    for _ in 0..4 {
        lag += len - 1 - (piles | 1 << (len - 1)).trailing_zeros();
        piles &= piles.wrapping_sub(1);
    }
    lag as i32
}

/// A move from a kept position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BeamNode {
    parent: u32,
    hop: Hop,
}

struct Beam<'a> {
    family: &'a Family,
    attempt: Attempt,
    weights: Weights,
    len: u32,
    /// The candidates for the next layer, each under its cost.
    candidates: Vec<(i32, BeamNode)>,
    /// Fingerprints of the candidates. A collision only costs the beam a position.
    seen: Vec<u32>,
    /// How every kept position was reached, layer after layer.
    trail: Vec<Vec<BeamNode>>,
}

/// The longest line that the attempt finds. It stops on reaching the goal.
#[inline(always)]
pub(crate) fn beam(
    cards: &[Card],
    family: &Family,
    attempt: Attempt,
    meter: &mut Meter<'_>,
) -> Result<Line, Cutoff> {
    weighed_beam(cards, family, attempt, Weights::new(family, attempt.goal), meter)
}

#[inline(always)]
pub(super) fn weighed_beam(
    cards: &[Card],
    family: &Family,
    attempt: Attempt,
    weights: Weights,
    meter: &mut Meter<'_>,
) -> Result<Line, Cutoff> {
    let len = cards.len() as u32;
    let mut beam =
        Beam { family, attempt, weights, len, candidates: Vec::new(), seen: Vec::new(), trail: Vec::new() };
    let layer = beam.descend(vec![Node::<6>::new(cards)], PackedRow::<2>::CAPACITY, meter)?;
    beam.descend(
        layer.into_iter().map(|node| Node::<2> { row: node.row.repacked(), showing: node.showing }).collect(),
        0,
        meter,
    )?;
    let mut index = 0;
    let backwards = beam.trail.iter().rev().filter_map(|links| {
        let link = links[index];
        index = link.parent as usize;
        link.hop.as_move()
    });
    Ok(line_from_reversed(backwards))
}

impl Beam<'_> {
    /// Goes from layer to layer until `until` piles are left, or the goal, or no position.
    #[inline(always)]
    fn descend<const WORDS: usize>(
        &mut self,
        mut layer: Vec<Node<WORDS>>,
        until: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Node<WORDS>>, Cutoff> {
        while self.len > until.max(self.attempt.goal.piles) && !layer.is_empty() {
            let width = self.attempt.width(self.len);
            self.seen.clear();
            self.seen.resize((width * 16).next_power_of_two(), 0);
            let mut to_beat = i32::MAX;
            for (parent, &node) in (0..).zip(&layer) {
                meter.spend(self.consider_children(parent, node, to_beat))?;
                if self.candidates.len() >= 2 * width {
                    to_beat = self.keep_best(width);
                }
            }
            self.keep_best(width);
            self.candidates.sort_unstable();
            let links: Vec<BeamNode> = self.candidates.drain(..).map(|(_, link)| link).collect();
            layer =
                links.iter().map(|link| self.family.after(layer[link.parent as usize], link.hop)).collect();
            self.trail.extend((!links.is_empty()).then_some(links));
            self.len = self.len.saturating_sub(self.family.piles_per_move());
        }
        Ok(layer)
    }

    /// Gives the cost that a candidate must now beat.
    fn keep_best(&mut self, width: usize) -> i32 {
        if self.candidates.len() <= width {
            return i32::MAX;
        }
        let (cost, _) = *self.candidates.select_nth_unstable(width).1;
        self.candidates.truncate(width);
        cost
    }

    /// Gives how many there are.
    #[inline(always)]
    fn consider_children<const WORDS: usize>(&mut self, parent: u32, node: Node<WORDS>, to_beat: i32) -> u32 {
        let (family, goal, mut children) = (self.family, self.attempt.goal, 0);
        let len = self.len.saturating_sub(family.piles_per_move());
        family.each_hop(
            node.row,
            self.len,
            kept_pile(node.row, self.len, goal),
            #[inline(always)]
            |hop| {
                children += 1;
                let child = family.after(node, hop);
                let cost = if len <= goal.piles { Some(i32::MIN) } else { self.cost(child.row, len) };
                if let Some(cost) = cost.filter(|&cost| cost < to_beat)
                    && (len > GROUPS_MATTER_BELOW || family.fewest_piles(child.showing, len) <= goal.piles)
                    && child.row.is_new_to(&mut self.seen)
                {
                    self.candidates.push((cost, BeamNode { parent, hop }));
                }
            },
        );
        children
    }

    /// `None` if no move is left, or the goal is out of reach.
    #[inline(always)]
    fn cost<const WORDS: usize>(&self, row: PackedRow<WORDS>, len: u32) -> Option<i32> {
        let Weights { near, far, sweeper, lag: sweeper_lag, kept_lag } = self.weights;
        let mut worth = 0;
        for &(distance, _) in &self.family.distances {
            worth += self.family.matching(row, distance, len).count_ones() as i32
                * if distance == 1 { near } else { far };
        }
        let (kept, sweepers) =
            (kept_pile(row, len, self.attempt.goal), row.of_rank(self.attempt.sweeper_rank, len));
        if worth == 0 || kept != 0 && self.family.is_walled_in(kept, len, self.attempt.goal) {
            return None;
        }
        let beyond_kept = (len - 1).saturating_sub(kept.trailing_zeros()) as i32;
        Some(
            lag(sweepers, len) * sweeper_lag + beyond_kept * kept_lag
                - worth
                - sweepers.count_ones() as i32 * sweeper,
        )
    }
}
