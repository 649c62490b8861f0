//! Shares a budget between ever wider beams and the proof.

use std::cmp::Reverse;

use super::beam::{self, Attempt, Beam};
use super::dead_ends::DeadEnds;
use super::meter::{Cutoff, Meter};
use super::proof::{self, Proof};
use super::row::Row;
use crate::accordion::{Card, Line};

const FIRST_WIDTH: usize = 8;
const SWEEPER_RANKS_TRIED: usize = 8;
const WIDEST_BEAM: usize = 1 << 17;

/// One search of one position.
pub(super) struct Search<'a> {
    pub(super) cards: &'a [Card],
    pub(super) meter: Meter<'a>,
    pub(super) dead_ends: &'a mut DeadEnds,
    pub(super) memory_bytes: usize,
    /// The longest line found so far.
    pub(super) line: Line,
}

impl Search<'_> {
    /// Whether some line leaves `goal` piles. If so, `self.line` is one.
    #[inline(always)]
    pub(super) fn reaches(&mut self, goal: u32) -> Result<bool, Cutoff> {
        let ranks = sweeper_ranks(self.cards);
        let widest = (self.memory_bytes / 4 / beam::BYTES_PER_WIDTH).min(WIDEST_BEAM);
        let mut ending_width = FIRST_WIDTH;
        let mut proof_begun = false;
        for round in 0.. {
            let before = self.meter.spent();
            let attempt = Attempt { goal, sweeper_rank: ranks[round % SWEEPER_RANKS_TRIED], ending_width };
            let line = Beam::search(self.cards, attempt, &mut self.meter)?;
            if line.len() > self.line.len() {
                self.line = line;
            }
            if self.cards.len() - line.len() == goal as usize {
                return Ok(true);
            }
            ending_width = (ending_width + ending_width.div_ceil(3)).min(widest);

            let beams_are_spent = ending_width == widest && round >= 64;
            let allowance = match proof_share(self.cards.len(), round, self.meter.spent() - before) {
                _ if beams_are_spent => u64::MAX,
                0 => continue,
                share => share,
            };
            let pause_at = self.meter.spent().saturating_add(allowance);
            let afresh = !std::mem::replace(&mut proof_begun, true);
            let proof = match self.cards.len() as u32 {
                len if len <= Row::<2>::CAPACITY => self.prove::<2>(goal, afresh, pause_at),
                len if len <= Row::<3>::CAPACITY => self.prove::<3>(goal, afresh, pause_at),
                _ => self.prove::<6>(goal, afresh, pause_at),
            };
            match proof? {
                Proof::Reached(line) => {
                    self.line = line;
                    return Ok(true);
                }
                Proof::Impossible => return Ok(false),
                Proof::Paused => {}
            }
        }
        Err(Cutoff::OutOfBudget)
    }

    #[inline(always)]
    fn prove<const WORDS: usize>(&mut self, goal: u32, afresh: bool, pause_at: u64) -> Result<Proof, Cutoff> {
        if afresh {
            self.dead_ends.reset::<WORDS>(self.memory_bytes / 4 * 3);
        }
        proof::search::<WORDS>(self.cards, goal, self.dead_ends, &mut self.meter, pause_at)
    }
}

/// How many positions the proof gets after a beam that visited `beam_cost`. Short rows are often
/// lost and quick to exhaust; long ones are neither.
fn proof_share(piles: usize, round: usize, beam_cost: u64) -> u64 {
    match piles {
        ..=21 => beam_cost * 200,
        22..=32 if round >= 2 => beam_cost * 4,
        33..=42 if round >= 16 => beam_cost,
        _ if round >= 24 => beam_cost,
        _ => 0,
    }
}

/// The ranks, best sweepers first: those with the most cards, lying furthest right.
fn sweeper_ranks(cards: &[Card]) -> [u8; 13] {
    let mut worth = [0; 14];
    for (lag, card) in cards.iter().rev().enumerate() {
        worth[usize::from(card.rank().number())] += 128 - lag;
    }
    let mut ranks = std::array::from_fn(|index| index as u8 + 1);
    ranks.sort_by_key(|&rank| Reverse(worth[usize::from(rank)]));
    ranks
}
