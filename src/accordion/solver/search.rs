//! Shares a budget between ever wider beams and the proof, under any rules.

use std::cmp::Reverse;

use super::budget::{Cutoff, Meter};
use super::classic;
use super::family::{self, Family};
use super::groups::Showing;
use super::row::PackedRow;
use super::transposition::DeadEnds;
use crate::accordion::{Card, Line, Move, Rules, Table};

const FIRST_WIDTH: usize = 8;
const SWEEPER_RANKS_TRIED: usize = 8;
/// A long row that this many beams have failed at is more likely lost than hard to win.
const HARD_ROUND: usize = 20;
const WIDEST_BEAM: usize = 1 << 17;
/// An upper bound on the memory that each unit of a beam's width takes.
const BYTES_PER_WIDTH: usize = 640;

/// What a line must reach.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// This many piles, or fewer.
    pub(super) piles: u32,
    /// A card that must still be showing.
    pub(super) keeps: Option<Card>,
}

/// One beam's try at a position.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) goal: Goal,
    pub(super) sweeper_rank: u8,
    pub(super) ending_width: usize,
}

impl Attempt {
    pub(super) fn width(&self, len: u32) -> usize {
        // Mistakes are cheap while the row is long, so width is saved for the ending.
        match len {
            20.. => (self.ending_width / 16).max(1),
            14..=19 => (self.ending_width / 4).max(1),
            _ => self.ending_width,
        }
    }
}

/// How far a proof has come.
pub(super) enum Proof {
    Reached(Line),
    Impossible,
    /// The allowance ran out. The dead ends found so far let the next call carry on.
    Paused,
}

/// The memory that one search leaves for the next.
#[derive(Default)]
pub(super) struct Tables {
    ending: classic::endgame::Endgame,
    classic: classic::proof::Prover,
    family: DeadEnds,
}

impl Tables {
    /// Gives back the memory of a hard search.
    pub(super) fn release(&mut self) {
        self.classic.release();
        self.family.release();
    }
}

/// One search of one position.
pub(super) struct Search<'a> {
    cards: Vec<Card>,
    rules: Rules,
    /// A game whose piles go only right is searched from the other side, where they go left.
    is_mirrored: bool,
    has_move: bool,
    pub(super) meter: Meter<'a>,
    pub(super) tables: &'a mut Tables,
    memory_bytes: usize,
    /// The line that reached the last goal, or else the longest so far.
    line: Line,
    /// What the row's stretches leave between them, once they have been looked for.
    fewest_in_stretches: Option<u32>,
}

impl<'a> Search<'a> {
    /// A move stays legal when cards are added on the right, so the stock is taken as laid out.
    pub(super) fn new(table: &Table, meter: Meter<'a>, tables: &'a mut Tables, memory_bytes: usize) -> Self {
        let (mut cards, mut rules) = (table.tops_with_stock().to_vec(), table.rules());
        let is_mirrored = rules.left.is_empty();
        if is_mirrored {
            cards.reverse();
            std::mem::swap(&mut rules.left, &mut rules.right);
        }
        Search {
            cards,
            rules,
            is_mirrored,
            has_move: table.can_go_on(),
            meter,
            tables,
            memory_bytes,
            line: Line::new(),
            fewest_in_stretches: None,
        }
    }

    fn piles_per_move(&self) -> usize {
        1 + usize::from(self.rules.discards)
    }

    /// The lowest score above this one that the number of cards allows.
    pub(super) fn next_score(&self, score: u32) -> u32 {
        score + 1 + u32::from(self.rules.discards && (self.cards.len() as u32 + score).is_multiple_of(2))
    }

    /// No line leaves fewer piles.
    pub(super) fn fewest_piles(&self) -> u32 {
        let (showing, len) = (Showing::new(&self.cards), self.cards.len() as u32);
        match self.cards.first() {
            Some(first) if self.has_move && self.rules.has_classic_moves() => {
                showing.fewest_piles(first.code())
            }
            Some(_) if self.has_move => Family::new(self.rules).fewest_piles(showing, len),
            _ => len,
        }
    }

    pub(super) fn line(&self) -> Line {
        let lens = (0..).map(|moves| self.cards.len() - moves * self.piles_per_move());
        self.line
            .iter()
            .zip(lens)
            .map(|(&mv, len)| if self.is_mirrored { mv.mirrored(len) } else { mv })
            .collect()
    }

    /// That of the best line so far.
    pub(super) fn score(&self) -> u32 {
        self.score_after(&self.line)
    }

    fn score_after(&self, line: &[Move]) -> u32 {
        (self.cards.len() - line.len() * self.piles_per_move()) as u32
    }

    /// Whether some line reaches the goal. If so, [`Search::line`] is one.
    #[inline(always)]
    pub(super) fn reaches(&mut self, goal: Goal) -> Result<bool, Cutoff> {
        if self.score() <= goal.piles {
            return Ok(true);
        }
        let family =
            (!self.rules.has_classic_moves() || goal.keeps.is_some()).then(|| Family::new(self.rules));
        if family.as_ref().is_some_and(|family| family.is_out_of_reach(&self.cards, goal))
            || self.fewest_in_stretches > Some(goal.piles)
        {
            return Ok(false);
        }
        let ranks = sweeper_ranks(&self.cards);
        let widest = (self.memory_bytes / 4 / BYTES_PER_WIDTH).min(WIDEST_BEAM);
        let (mut ending_width, mut proof_begun) = (FIRST_WIDTH, false);
        for round in 0.. {
            let before = self.meter.spent();
            let attempt = Attempt { goal, sweeper_rank: ranks[round % SWEEPER_RANKS_TRIED], ending_width };
            let line = match &family {
                Some(family) => family::beam(&self.cards, family, attempt, &mut self.meter)?,
                None => {
                    classic::beam::search(&self.cards, attempt, &mut self.tables.ending, &mut self.meter)?
                }
            };
            if line.len() > self.line.len() {
                self.line = line;
            }
            if self.score_after(&line) <= goal.piles {
                return Ok(true);
            }
            ending_width = (ending_width + ending_width.div_ceil(3)).min(widest);

            let beams_are_spent = ending_width == widest && round >= 64;
            let allowance = match proof_share(self.cards.len(), round, self.meter.spent() - before + 1) {
                _ if beams_are_spent => u64::MAX,
                0 => continue,
                share => share,
            };
            if round >= HARD_ROUND && self.fewest_in_stretches()? > goal.piles {
                return Ok(false);
            }
            let pause_at = self.meter.spent().saturating_add(allowance);
            let afresh = !std::mem::replace(&mut proof_begun, true);
            let proof = match (&family, self.cards.len() as u32) {
                (None, _) => self.prove_classic(goal, afresh, pause_at),
                (Some(family), len) if len <= PackedRow::<2>::CAPACITY => {
                    self.prove::<2>(family, goal, afresh, pause_at)
                }
                (Some(family), len) if len <= PackedRow::<3>::CAPACITY => {
                    self.prove::<3>(family, goal, afresh, pause_at)
                }
                (Some(family), _) => self.prove::<6>(family, goal, afresh, pause_at),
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

    fn fewest_in_stretches(&mut self) -> Result<u32, Cutoff> {
        if self.fewest_in_stretches.is_none() {
            let stretches =
                Family::new(self.rules).stretches(&self.cards, &mut self.meter, self.memory_bytes / 4)?;
            self.fewest_in_stretches =
                Some(stretches.iter().flatten().map(|stretch| stretch.fewest_piles()).sum());
        }
        Ok(self.fewest_in_stretches.unwrap_or(0))
    }

    #[inline(always)]
    fn prove_classic(&mut self, goal: Goal, afresh: bool, pause_at: u64) -> Result<Proof, Cutoff> {
        if afresh {
            self.tables.release();
            self.tables.classic.begin(&self.cards, self.memory_bytes / 4 * 3);
        }
        self.tables.classic.resume(goal.piles, &mut self.meter, pause_at)
    }

    #[inline(always)]
    fn prove<const WORDS: usize>(
        &mut self,
        family: &Family,
        goal: Goal,
        afresh: bool,
        pause_at: u64,
    ) -> Result<Proof, Cutoff> {
        if afresh {
            self.tables.release();
            self.tables.family.reset::<WORDS>(self.memory_bytes / 4 * 3);
        }
        family::proof::<WORDS>(&self.cards, family, goal, &mut self.tables.family, &mut self.meter, pause_at)
    }
}

/// How many positions the proof gets after a beam that visited `beam_cost`. Short rows are often
/// lost and quick to exhaust; long ones are neither.
fn proof_share(piles: usize, round: usize, beam_cost: u64) -> u64 {
    match piles {
        ..=21 => beam_cost * 200,
        22..=32 if round >= 3 => beam_cost * 10,
        33.. if round >= HARD_ROUND => beam_cost * 20,
        33..=42 if round >= 16 => beam_cost,
        _ => 0,
    }
}

/// The ranks, best sweepers first: those with the most cards, lying furthest right.
pub(super) fn sweeper_ranks(cards: &[Card]) -> [u8; 13] {
    let mut worth = [0; 14];
    for (lag, card) in cards.iter().rev().enumerate() {
        worth[usize::from(card.rank().number())] += 128 - lag;
    }
    let mut ranks = std::array::from_fn(|index| index as u8 + 1);
    ranks.sort_by_key(|&rank| Reverse(worth[usize::from(rank)]));
    ranks
}
