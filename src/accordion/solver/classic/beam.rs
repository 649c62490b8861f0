//! The quick search: it keeps only the most promising positions of each length. It finds nearly
//! every win, and proves nothing when it fails. The last layers are the [`endgame`]'s.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::endgame::{self, Endgame};
use super::heuristic::{Outlook, Weights};
use super::lanes::Lane;
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{Cutoff, Meter};
use crate::accordion::solver::row::{PackedRow, Stride};
use crate::accordion::solver::search::Attempt;
use crate::accordion::{Card, Line};

/// The longest line that the attempt finds. It stops on reaching the goal.
#[inline(always)]
pub(crate) fn search(
    cards: &[Card],
    attempt: Attempt,
    ending: &mut Endgame,
    meter: &mut Meter<'_>,
) -> Result<Line, Cutoff> {
    let mut beam = Beam::new(cards.len() as u32, attempt);
    let layer = beam.descend(vec![PackedRow::<6>::new(cards)], PackedRow::<3>::CAPACITY, meter)?;
    let layer = layer.into_iter().map(PackedRow::repacked::<3>).collect();
    let layer = beam.descend(layer, endgame::LONGEST, meter)?;
    let (mut last_kept, mut rest) = (0, Line::new());
    if beam.len <= endgame::LONGEST {
        // A wide beam is finished in parts, the best first.
        for (part, rows) in layer.chunks(endgame::MAX_STARTS).enumerate() {
            let lanes = rows.iter().map(|&row| Lane::new(row, beam.len));
            let (place, line) = ending.search(lanes, beam.len, attempt, meter)?;
            if line.len() > rest.len() {
                (last_kept, rest) = (part * endgame::MAX_STARTS + place, line);
            }
            if beam.len - line.len() as u32 <= attempt.goal.piles {
                break;
            }
        }
    }
    Ok(beam.line_to(last_kept).iter().chain(rest.iter()).copied().collect())
}

/// A stride from a kept position. The better the parent, the greater its link, which breaks ties the
/// same way everywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ParentLink(u32);

impl ParentLink {
    fn new(parent: usize, stride: Stride) -> ParentLink {
        ParentLink(!(parent as u32) << 8 | u32::from(stride.0))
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

    fn new(worth: i32, link: ParentLink) -> Candidate {
        Candidate(i64::from(worth) << 32 | i64::from(link.0))
    }

    fn link(self) -> ParentLink {
        ParentLink(self.0 as u32)
    }
}

struct Beam {
    attempt: Attempt,
    len: u32,
    /// The best candidates of the next layer, the worst of them on top.
    shortlist: BinaryHeap<Reverse<Candidate>>,
    /// Fingerprints of the candidates. A collision only costs the beam a position.
    seen: Vec<u32>,
    /// How every kept position was reached, layer after layer.
    trail: Vec<ParentLink>,
    layer_starts: Vec<usize>,
}

impl Beam {
    fn new(len: u32, attempt: Attempt) -> Beam {
        let widest = attempt.width(endgame::LONGEST + 1);
        Beam {
            attempt,
            len,
            shortlist: BinaryHeap::with_capacity(widest),
            seen: Vec::with_capacity(Beam::slots(widest)),
            trail: Vec::with_capacity((endgame::LONGEST + 1..=len).map(|len| attempt.width(len)).sum()),
            layer_starts: Vec::with_capacity(len as usize),
        }
    }

    fn slots(width: usize) -> usize {
        (width * 8).next_power_of_two()
    }

    /// Goes from layer to layer until `until` piles are left, or the goal, or no position.
    #[inline(always)]
    fn descend<const WORDS: usize>(
        &mut self,
        mut layer: Vec<PackedRow<WORDS>>,
        until: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<PackedRow<WORDS>>, Cutoff> {
        let mut next = Vec::new();
        while self.len > until.max(self.attempt.goal.piles) && !layer.is_empty() {
            let start = self.trail.len();
            match (&layer[..], self.attempt.width(self.len)) {
                (&[row], 1) => self.keep_best_child(row, meter)?,
                (_, width) => self.keep_best_children(&layer, width, meter)?,
            }
            let kept = &self.trail[start..];
            if !kept.is_empty() {
                self.layer_starts.push(start);
            }
            next.clear();
            next.reserve_exact(kept.len());
            for link in kept {
                next.push(layer[link.parent()].after(link.stride()));
            }
            std::mem::swap(&mut layer, &mut next);
            self.len -= 1;
        }
        Ok(layer)
    }

    /// Hands over each move of a row. One that leads to a dead end is the worst of candidates.
    #[inline(always)]
    fn judge_moves<const WORDS: usize>(
        (attempt, len): (Attempt, u32),
        (parent, row): (usize, PackedRow<WORDS>),
        meter: &mut Meter<'_>,
        mut each: impl FnMut(Candidate),
    ) -> Result<(), Cutoff> {
        let outlook = Outlook::new(row, len, attempt.sweeper_rank, Weights::with_piles_left(len - 1));
        meter.spend(outlook.movable(false).count_ones() + outlook.movable(true).count_ones())?;
        let reaches_goal = len - 1 == attempt.goal.piles;
        for jumps in [true, false] {
            let mut movable = outlook.movable(jumps);
            while movable != 0 {
                let from = movable.trailing_zeros();
                movable &= movable - 1;
                let (worth, has_move) = outlook.judge(from, jumps);
                let candidate = Candidate::new(worth, ParentLink::new(parent, Stride::new(from, jumps)));
                each(if has_move | reaches_goal { candidate } else { Candidate::WORST });
            }
        }
        Ok(())
    }

    /// Most layers have room for one, and then need no shortlist and no branch.
    #[inline(always)]
    fn keep_best_child<const WORDS: usize>(
        &mut self,
        row: PackedRow<WORDS>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Cutoff> {
        let mut best = Candidate::WORST;
        Beam::judge_moves(
            (self.attempt, self.len),
            (0, row),
            meter,
            #[inline(always)]
            |candidate| best = Candidate(best.0.max(candidate.0)),
        )?;
        if best != Candidate::WORST {
            self.trail.push(best.link());
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_best_children<const WORDS: usize>(
        &mut self,
        layer: &[PackedRow<WORDS>],
        width: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Cutoff> {
        self.seen.clear();
        self.seen.resize(Beam::slots(width), 0);
        let mut to_beat = Candidate::WORST;
        for (parent, &row) in layer.iter().enumerate() {
            Beam::judge_moves(
                (self.attempt, self.len),
                (parent, row),
                meter,
                #[inline(always)]
                |candidate| {
                    if candidate > to_beat && row.after(candidate.link().stride()).is_new_to(&mut self.seen) {
                        to_beat = self.shortlist(candidate, width);
                    }
                },
            )?;
        }
        let mut best_first = std::mem::take(&mut self.shortlist).into_vec();
        best_first.sort_unstable();
        self.trail.extend(best_first.drain(..).map(|Reverse(candidate)| candidate.link()));
        self.shortlist = best_first.into();
        Ok(())
    }

    /// Gives the candidate that the next must beat.
    #[inline(always)]
    fn shortlist(&mut self, candidate: Candidate, width: usize) -> Candidate {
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

    /// The line to a position of the last layer.
    fn line_to(&self, mut index: usize) -> Line {
        let backwards = self.layer_starts.iter().rev().map(|start| {
            let link = self.trail[start + index];
            index = link.parent();
            link.stride().as_move()
        });
        line_from_reversed(backwards)
    }
}
