//! The quick search: it keeps only the most promising positions of each length. It finds nearly
//! every win, and proves nothing when it fails.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::promise::{Outlook, Weights};
use crate::accordion::solver::groups::Showing;
use crate::accordion::solver::meter::{Cutoff, Meter};
use crate::accordion::solver::row::{Row, Stride};
use crate::accordion::solver::search::Attempt;
use crate::accordion::{Card, Shift};

type Line = crate::accordion::Line<Shift>;

/// Longer rows nearly always form one group, so they are not tested for it.
const GROUPS_MATTER_BELOW: u32 = 20;

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    row: Row<WORDS>,
    showing: Showing,
}

impl<const WORDS: usize> Node<WORDS> {
    #[inline(always)]
    fn after(self, stride: Stride) -> Self {
        Node { row: self.row.after(stride), showing: self.showing.without(self.row.code_at(stride.onto())) }
    }

    #[inline(always)]
    fn repacked<const OTHER: usize>(self) -> Node<OTHER> {
        Node { row: self.row.repacked(), showing: self.showing }
    }
}

/// A stride from a kept position. The better the parent, the greater its link, which breaks ties the
/// same way everywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link(u32);

impl Link {
    fn new(parent: usize, stride: Stride) -> Link {
        Link(!(parent as u32) << 8 | u32::from(stride.0))
    }

    fn parent(self) -> usize {
        (!self.0 >> 8) as usize
    }

    fn stride(self) -> Stride {
        Stride(self.0 as u8)
    }
}

/// A link under its worth, in one word so that comparing two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(i64);

impl Candidate {
    const WORST: Candidate = Candidate(i64::MIN);

    fn new(worth: i32, link: Link) -> Candidate {
        Candidate(i64::from(worth) << 32 | i64::from(link.0))
    }

    fn link(self) -> Link {
        Link(self.0 as u32)
    }
}

pub(super) struct Beam {
    attempt: Attempt,
    len: u32,
    /// The best candidates of the next layer, the worst of them on top.
    shortlist: BinaryHeap<Reverse<Candidate>>,
    /// Fingerprints of the candidates. A collision only costs the beam a position.
    seen: Vec<u32>,
    /// How every kept position was reached, layer after layer.
    trail: Vec<Link>,
    layer_starts: Vec<usize>,
}

#[inline(always)]
pub(crate) fn search(cards: &[Card], attempt: Attempt, meter: &mut Meter<'_>) -> Result<Line, Cutoff> {
    Beam::search(cards, attempt, meter)
}

impl Beam {
    /// The longest line that the attempt finds. It stops on reaching the goal.
    #[inline(always)]
    pub(super) fn search(cards: &[Card], attempt: Attempt, meter: &mut Meter<'_>) -> Result<Line, Cutoff> {
        let len = cards.len() as u32;
        let mut beam = Beam {
            attempt,
            len,
            shortlist: BinaryHeap::with_capacity(attempt.ending_width),
            seen: Vec::with_capacity(Beam::slots(attempt.ending_width)),
            trail: Vec::with_capacity((2..=len).map(|len| attempt.width(len)).sum()),
            layer_starts: Vec::with_capacity(cards.len()),
        };
        let root = Node::<6> { row: Row::new(cards), showing: Showing::new(cards) };
        let layer = beam.descend(vec![root], Row::<3>::CAPACITY, meter)?;
        let layer = layer.into_iter().map(Node::repacked::<3>).collect();
        let layer = beam.descend(layer, Row::<2>::CAPACITY, meter)?;
        let layer = layer.into_iter().map(Node::repacked::<2>).collect();
        beam.descend(layer, 1, meter)?;
        Ok(beam.longest_line())
    }

    fn slots(width: usize) -> usize {
        (width * 8).next_power_of_two()
    }

    /// Goes from layer to layer until `until` piles are left, or the goal, or no position.
    #[inline(always)]
    fn descend<const WORDS: usize>(
        &mut self,
        mut layer: Vec<Node<WORDS>>,
        until: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Node<WORDS>>, Cutoff> {
        let mut next = Vec::new();
        while self.len > until.max(self.attempt.goal.piles) && !layer.is_empty() {
            self.shortlist_children(&layer, meter)?;
            let mut best_first = std::mem::take(&mut self.shortlist).into_vec();
            best_first.sort_unstable();
            if !best_first.is_empty() {
                self.layer_starts.push(self.trail.len());
            }
            next.clear();
            next.reserve_exact(best_first.len());
            for Reverse(candidate) in best_first.drain(..) {
                let link = candidate.link();
                self.trail.push(link);
                next.push(layer[link.parent()].after(link.stride()));
            }
            self.shortlist = best_first.into();
            std::mem::swap(&mut layer, &mut next);
            self.len -= 1;
        }
        Ok(layer)
    }

    #[inline(always)]
    fn shortlist_children<const WORDS: usize>(
        &mut self,
        layer: &[Node<WORDS>],
        meter: &mut Meter<'_>,
    ) -> Result<(), Cutoff> {
        let (len, width) = (self.len, self.attempt.width(self.len));
        let weights = Weights::with_piles_left(len - 1);
        let reaches_goal = len - 1 == self.attempt.goal.piles;
        self.seen.clear();
        self.seen.resize(Beam::slots(width), 0);
        let mut to_beat = Candidate::WORST;
        for (parent, node) in layer.iter().enumerate() {
            let outlook = Outlook::new(node.row, len, self.attempt.sweeper_rank, weights);
            meter.spend(outlook.movable(false).count_ones() + outlook.movable(true).count_ones())?;
            for jumps in [true, false] {
                let mut movable = outlook.movable(jumps);
                while movable != 0 {
                    let from = movable.ilog2();
                    movable ^= 1 << from;
                    let (worth, has_move) = outlook.judge(from, jumps);
                    let stride = Stride::new(from, jumps);
                    let candidate = Candidate::new(worth, Link::new(parent, stride));
                    if (candidate > to_beat) & (has_move | reaches_goal) && self.admits(node, stride) {
                        to_beat = self.keep(candidate, width);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the position after the stride is new, and could reach the goal.
    #[inline(always)]
    fn admits<const WORDS: usize>(&mut self, parent: &Node<WORDS>, stride: Stride) -> bool {
        if self.seen.len() == Beam::slots(1) && self.len > GROUPS_MATTER_BELOW {
            // With one place to fill, a repeat does no harm.
            return true;
        }
        let child = parent.after(stride);
        let hash = child.row.hash();
        let slot = (hash >> 40) as usize & (self.seen.len() - 1);
        let fingerprint = (hash >> 8) as u32 | 1;
        let is_new = std::mem::replace(&mut self.seen[slot], fingerprint) != fingerprint;
        is_new
            & (self.len > GROUPS_MATTER_BELOW
                || child.showing.fewest_piles(child.row.code_at(0)) <= self.attempt.goal.piles)
    }

    /// Puts a candidate on the shortlist, and gives the one that the next must beat.
    #[inline(always)]
    fn keep(&mut self, candidate: Candidate, width: usize) -> Candidate {
        if self.shortlist.len() < width {
            self.shortlist.push(Reverse(candidate));
        } else if let Some(mut worst) = self.shortlist.peek_mut() {
            *worst = Reverse(candidate);
        }
        match self.shortlist.peek() {
            Some(worst) if self.shortlist.len() == width => worst.0,
            _ => Candidate::WORST,
        }
    }

    fn longest_line(&self) -> Line {
        let mut index = 0;
        let backwards = self.layer_starts.iter().rev().map(|start| {
            let link = self.trail[start + index];
            index = link.parent();
            link.stride().shift()
        });
        backwards.collect::<Line>().iter().rev().copied().collect()
    }
}
