//! The beam search for the classic moves. It finds nearly every win quickly, and proves nothing when it
//! fails.
//!
//! Every move shortens the row by one pile, so positions fall into *layers* by length. From each layer the
//! beam evaluates every move with the [heuristic](super::heuristic), and keeps only the best few different
//! children as the next layer. How many is the beam's *width*. With a width of 2:
//!
//! ```text
//! layer of 30 piles    A                  B
//! their moves' values  A1=90 A2=70 A3=40  B1=90 B2=80     B1 makes the same row as A1
//! layer of 29 piles    A1                 B2
//! ```
//!
//! A child with no move is dropped, unless it reaches the goal. Only the current layer's rows are stored. For
//! the earlier ones, a [`ParentLink`] to each position is enough to trace the line back.
//!
//! Rows are repacked into fewer words as they shrink, and the last layers are left to the [`endgame`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::endgame::{self, Endgame};
use super::heuristic::{MoveEvaluator, Weights};
use super::lanes::Lane;
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};
use crate::accordion::solver::row::{PackedMove, PackedRow};
use crate::accordion::solver::search::BeamConfig;
use crate::accordion::{Card, Line};

/// Runs one beam, and returns the longest line that it finds. It stops on reaching the goal.
#[inline(always)]
pub(crate) fn search(
    cards: &[Card],
    config: BeamConfig,
    endgame: &mut Endgame,
    meter: &mut BudgetMeter<'_>,
) -> Result<Line, Cutoff> {
    let mut beam = Beam::new(cards.len() as u32, config);
    let layer = beam.descend(vec![PackedRow::<6>::new(cards)], PackedRow::<3>::CAPACITY, meter)?;
    let layer = layer.into_iter().map(PackedRow::repacked::<3>).collect();
    let layer = beam.descend(layer, endgame::MAX_PILES, meter)?;

    // The longest ending found, and the index in `layer` of the row that it starts from.
    let mut ending = Line::new();
    let mut ending_start = 0;
    if beam.len <= endgame::MAX_PILES {
        // A wide layer is finished in chunks, the best first.
        for (chunk, rows) in layer.chunks(endgame::MAX_STARTS).enumerate() {
            let lanes = rows.iter().map(|&row| Lane::new(row, beam.len));
            let (index, line) = endgame.search(lanes, beam.len, config, meter)?;
            if line.len() > ending.len() {
                ending_start = chunk * endgame::MAX_STARTS + index;
                ending = line;
            }
            if beam.len - line.len() as u32 <= config.goal.max_piles {
                break;
            }
        }
    }
    Ok(beam.line_to(ending_start).iter().chain(ending.iter()).copied().collect())
}

/// A move, and the index in its layer of the position that it is made from.
///
/// The index is stored inverted, above the move. Layers are sorted best first, so a better parent has a
/// greater link, which breaks ties the same way on every machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ParentLink(u32);

impl ParentLink {
    fn new(parent: usize, mv: PackedMove) -> ParentLink {
        ParentLink(!(parent as u32) << 8 | u32::from(mv.0))
    }

    fn parent(self) -> usize {
        (!self.0 >> 8) as usize
    }

    fn mv(self) -> PackedMove {
        PackedMove(self.0 as u8)
    }
}

/// A child that may join the next layer: its value above its [`ParentLink`], in one word so that comparing
/// two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(i64);

impl Candidate {
    /// A candidate that every other beats. It also stands for a child that is not worth keeping.
    const WORST: Candidate = Candidate(i64::MIN);

    fn new(value: i32, link: ParentLink) -> Candidate {
        Candidate(i64::from(value) << 32 | i64::from(link.0))
    }

    fn link(self) -> ParentLink {
        ParentLink(self.0 as u32)
    }
}

/// The state of one beam search, apart from the rows of its current layer.
struct Beam {
    config: BeamConfig,
    /// The number of piles in each row of the current layer.
    len: u32,
    /// The best candidates of the next layer, the worst of them on top.
    shortlist: BinaryHeap<Reverse<Candidate>>,
    /// Fingerprints of the candidates. A collision only costs the beam a position.
    seen: Vec<u32>,
    /// The link to every kept position, layer after layer.
    trail: Vec<ParentLink>,
    /// The index in `trail` at which each layer starts.
    layer_starts: Vec<usize>,
}

impl Beam {
    fn new(len: u32, config: BeamConfig) -> Beam {
        let widest_layer = config.width(endgame::MAX_PILES + 1);
        Beam {
            config,
            len,
            shortlist: BinaryHeap::with_capacity(widest_layer),
            seen: Vec::with_capacity(Beam::fingerprint_slots(widest_layer)),
            trail: Vec::with_capacity((endgame::MAX_PILES + 1..=len).map(|len| config.width(len)).sum()),
            layer_starts: Vec::with_capacity(len as usize),
        }
    }

    /// Returns the size of the table of fingerprints for a layer of this width.
    fn fingerprint_slots(width: usize) -> usize {
        (width * 8).next_power_of_two()
    }

    /// Advances layer by layer, and returns the last. Stops when `until_len` piles are left, when the goal is
    /// reached, or when a layer is empty.
    #[inline(always)]
    fn descend<const WORDS: usize>(
        &mut self,
        mut layer: Vec<PackedRow<WORDS>>,
        until_len: u32,
        meter: &mut BudgetMeter<'_>,
    ) -> Result<Vec<PackedRow<WORDS>>, Cutoff> {
        let mut next = Vec::new();
        while self.len > until_len.max(self.config.goal.max_piles) && !layer.is_empty() {
            let start = self.trail.len();
            match (&layer[..], self.config.width(self.len)) {
                (&[row], 1) => self.keep_best_child(row, meter)?,
                (_, width) => self.keep_best_children(&layer, width, meter)?,
            }

            // Only now are the kept moves made.
            let kept = &self.trail[start..];
            if !kept.is_empty() {
                self.layer_starts.push(start);
            }
            next.clear();
            next.reserve_exact(kept.len());
            for link in kept {
                next.push(layer[link.parent()].after(link.mv()));
            }
            std::mem::swap(&mut layer, &mut next);
            self.len -= 1;
        }
        Ok(layer)
    }

    /// Calls `visit` with a candidate for each move of `row`, which has `len` piles and the index `parent` in
    /// its layer. A move that leads to a dead end gives [`Candidate::WORST`].
    #[inline(always)]
    fn evaluate_moves<const WORDS: usize>(
        config: BeamConfig,
        len: u32,
        parent: usize,
        row: PackedRow<WORDS>,
        meter: &mut BudgetMeter<'_>,
        mut visit: impl FnMut(Candidate),
    ) -> Result<(), Cutoff> {
        let evaluator = MoveEvaluator::new(row, len, config.sweeper_rank, Weights::with_piles_left(len - 1));
        meter.spend(evaluator.move_count())?;

        let reaches_goal = len - 1 == config.goal.max_piles;
        for is_jump in [true, false] {
            let mut movable = evaluator.movable(is_jump);
            while movable != 0 {
                let from = movable.trailing_zeros();
                movable &= movable - 1;
                let (value, has_move) = evaluator.evaluate(from, is_jump);
                let candidate =
                    Candidate::new(value, ParentLink::new(parent, PackedMove::new(from, is_jump)));
                visit(if has_move | reaches_goal { candidate } else { Candidate::WORST });
            }
        }
        Ok(())
    }

    /// Adds the best move of a lone row to the trail. Most layers have a width of one, and then need no
    /// shortlist and no branch.
    #[inline(always)]
    fn keep_best_child<const WORDS: usize>(
        &mut self,
        row: PackedRow<WORDS>,
        meter: &mut BudgetMeter<'_>,
    ) -> Result<(), Cutoff> {
        let mut best = Candidate::WORST;
        Beam::evaluate_moves(
            self.config,
            self.len,
            0,
            row,
            meter,
            #[inline(always)]
            |candidate| best = Candidate(best.0.max(candidate.0)),
        )?;
        if best != Candidate::WORST {
            self.trail.push(best.link());
        }
        Ok(())
    }

    /// Adds the moves to the `width` best different children of `layer` to the trail, best first.
    #[inline(always)]
    fn keep_best_children<const WORDS: usize>(
        &mut self,
        layer: &[PackedRow<WORDS>],
        width: usize,
        meter: &mut BudgetMeter<'_>,
    ) -> Result<(), Cutoff> {
        self.seen.clear();
        self.seen.resize(Beam::fingerprint_slots(width), 0);
        let mut threshold = Candidate::WORST;
        for (parent, &row) in layer.iter().enumerate() {
            Beam::evaluate_moves(
                self.config,
                self.len,
                parent,
                row,
                meter,
                #[inline(always)]
                |candidate| {
                    if candidate > threshold
                        && row.after(candidate.link().mv()).insert_fingerprint(&mut self.seen)
                    {
                        threshold = self.add_to_shortlist(candidate, width);
                    }
                },
            )?;
        }

        // The heap's buffer is borrowed for sorting, and handed back empty.
        let mut best_first = std::mem::take(&mut self.shortlist).into_vec();
        best_first.sort_unstable();
        self.trail.extend(best_first.drain(..).map(|Reverse(candidate)| candidate.link()));
        self.shortlist = best_first.into();
        Ok(())
    }

    /// Adds `candidate` to the shortlist, in place of the worst if the list is full. Returns the candidate
    /// that the next one must beat.
    #[inline(always)]
    fn add_to_shortlist(&mut self, candidate: Candidate, width: usize) -> Candidate {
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

    /// Returns the line that leads to the position at `index` in the last layer.
    fn line_to(&self, mut index: usize) -> Line {
        let backwards = self.layer_starts.iter().rev().map(|start| {
            let link = self.trail[start + index];
            index = link.parent();
            link.mv().as_move()
        });
        line_from_reversed(backwards)
    }
}
