//! Decides whether one goal can be reached, by sharing the budget between ever wider beams and the proof.
//!
//! The search goes in rounds. Each runs one beam, a third wider than the last and with another [sweeper
//! rank](sweeper_ranks). If the beam fails, the proof continues for a number of positions that depends on the
//! beam's cost and the row's length: see [`proof_share`]. So a row of 15 piles goes almost at once to the
//! proof, while a whole deck gets some twenty beams before the proof has a turn.
//!
//! Before the proof runs in those late rounds, the row is split into [stretches](FamilyRules::stretches),
//! which settles most lost decks at once.
//!
//! The beam, or the stretches, may use a quarter of the memory limit, and the proof has the rest.

use std::cmp::Reverse;

use super::budget::{BudgetMeter, Cutoff};
use super::classic;
use super::family::{self, FamilyRules};
use super::groups::CardSet;
use super::row::PackedRow;
use super::transposition::TranspositionTable;
use crate::accordion::{Card, Line, Move, Rules, Table};

/// The [`BeamConfig::max_width`] of the first round.
const INITIAL_BEAM_WIDTH: usize = 8;
/// The number of the best sweeper ranks that the rounds cycle through.
const SWEEPER_RANKS_TRIED: usize = 8;
/// The round from which a long row counts as hard. After so many failed beams, it is more likely lost than
/// hard to win.
const HARD_ROUND: usize = 20;
/// The round from which the proof takes all the rest of the budget, once the beam can get no wider.
const LAST_BEAM_ROUND: usize = 64;
const MAX_BEAM_WIDTH: usize = 1 << 17;
/// An upper bound on the memory that each unit of a beam's width takes.
const BYTES_PER_WIDTH: usize = 640;

/// The condition that the end of a line must meet.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The most piles that may be left.
    pub(super) max_piles: u32,
    /// A card that must still be showing.
    pub(super) revenge_card: Option<Card>,
}

impl Goal {
    /// Returns the goal of winning under the table's rules.
    pub(super) fn win(table: &Table) -> Goal {
        Goal { max_piles: table.rules().piles.into(), revenge_card: table.revenge_card() }
    }
}

/// The settings of one run of a beam.
#[derive(Clone, Copy)]
pub(super) struct BeamConfig {
    pub(super) goal: Goal,
    /// The rank whose cards the beam tries to keep near the right end. See [`sweeper_ranks`].
    pub(super) sweeper_rank: u8,
    /// The number of positions kept in each layer once the row is short.
    pub(super) max_width: usize,
}

impl BeamConfig {
    /// Returns how many children to keep from a layer of rows that have `len` piles.
    pub(super) fn width(&self, len: u32) -> usize {
        // Mistakes are cheap while the row is long, so width is saved for the ending.
        match len {
            20.. => (self.max_width / 16).max(1),
            14..=19 => (self.max_width / 4).max(1),
            _ => self.max_width,
        }
    }
}

/// The result of one turn of a proof.
pub(super) enum ProofOutcome {
    /// This line reaches the goal.
    Reached(Line),
    /// No line reaches the goal.
    Impossible,
    /// The turn's allowance ran out. What the proof has stored lets the next turn carry on.
    Paused,
}

/// The way that a turn of a proof begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ProofStart {
    /// The goal is new, so whatever the proof has stored is forgotten.
    Fresh,
    /// The proof carries on from its pause.
    Resumed,
}

/// The buffers that a solver keeps from one search to the next, to save allocating them again.
#[derive(Default)]
pub(super) struct SearchMemory {
    endgame: classic::endgame::Endgame,
    classic: classic::proof::Prover,
    /// The lost positions that the general proof has found.
    family: TranspositionTable,
}

impl SearchMemory {
    /// Frees the transposition tables, if a hard search has made them grow.
    pub(super) fn release(&mut self) {
        self.classic.release();
        self.family.release();
    }
}

/// The state of the search of one position, which may be given several goals in turn.
pub(super) struct Search<'a> {
    /// The top cards and the stock, reversed if `is_mirrored` is set.
    cards: Vec<Card>,
    rules: Rules,
    /// Whether the row and the rules are reversed. A game whose piles go only right is searched from the
    /// other side, where they go left.
    is_mirrored: bool,
    /// Whether the position has a move or a flip.
    has_move: bool,
    pub(super) meter: BudgetMeter<'a>,
    pub(super) memory: &'a mut SearchMemory,
    /// The memory limit.
    memory_bytes: usize,
    /// The line that reached the last goal, or else the longest so far.
    line: Line,
    /// The cached result of [`Search::stretch_bound()`].
    stretch_bound: Option<u32>,
}

impl<'a> Search<'a> {
    /// Prepares to search `table`. A move stays legal when cards are added on the right, so the stock is
    /// taken as laid out.
    pub(super) fn new(
        table: &Table,
        meter: BudgetMeter<'a>,
        memory: &'a mut SearchMemory,
        memory_bytes: usize,
    ) -> Self {
        let mut cards = table.tops_with_stock().to_vec();
        let mut rules = table.rules();
        let is_mirrored = rules.left.is_empty();
        if is_mirrored {
            cards.reverse();
            std::mem::swap(&mut rules.left, &mut rules.right);
        }
        Search {
            cards,
            rules,
            is_mirrored,
            has_move: table.has_legal_step(),
            meter,
            memory,
            memory_bytes,
            line: Line::new(),
            stretch_bound: None,
        }
    }

    /// Returns how many piles each move takes off the row: 1, or 2 with `discard`.
    fn piles_per_move(&self) -> usize {
        1 + usize::from(self.rules.discards)
    }

    /// Returns the lowest score above `score` that the number of cards allows. With `discard`, piles leave in
    /// pairs, so every other score is impossible.
    pub(super) fn next_score(&self, score: u32) -> u32 {
        score + 1 + u32::from(self.rules.discards && (self.cards.len() as u32 + score).is_multiple_of(2))
    }

    /// Returns a lower bound on the score of every line, without searching.
    pub(super) fn min_piles(&self) -> u32 {
        let showing = CardSet::new(&self.cards);
        let len = self.cards.len() as u32;
        match self.cards.first() {
            Some(first) if self.has_move && self.rules.has_classic_moves() => showing.min_piles(first.code()),
            Some(_) if self.has_move => FamilyRules::new(self.rules).min_piles(showing, len),
            _ => len,
        }
    }

    /// Returns the best line so far, as moves on the original, unmirrored row.
    pub(super) fn line(&self) -> Line {
        let lens = (0..).map(|moves| self.cards.len() - moves * self.piles_per_move());
        self.line
            .iter()
            .zip(lens)
            .map(|(&mv, len)| if self.is_mirrored { mv.mirrored(len) } else { mv })
            .collect()
    }

    /// Returns the score of the best line so far.
    pub(super) fn score(&self) -> u32 {
        self.score_after(&self.line)
    }

    fn score_after(&self, line: &[Move]) -> u32 {
        (self.cards.len() - line.len() * self.piles_per_move()) as u32
    }

    /// Returns whether some line reaches `goal`. If so, [`Search::line()`] returns such a line.
    #[inline(always)]
    pub(super) fn reaches(&mut self, goal: Goal) -> Result<bool, Cutoff> {
        if self.score() <= goal.max_piles {
            return Ok(true);
        }

        // The tuned searches know only the classic moves, and cannot protect a revenge card.
        let needs_family = !self.rules.has_classic_moves() || goal.revenge_card.is_some();
        let family = needs_family.then(|| FamilyRules::new(self.rules));
        if family.as_ref().is_some_and(|family| family.is_out_of_reach(&self.cards, goal))
            || self.stretch_bound > Some(goal.max_piles)
        {
            return Ok(false);
        }

        let ranks = sweeper_ranks(&self.cards);
        let width_limit = (self.memory_bytes / 4 / BYTES_PER_WIDTH).min(MAX_BEAM_WIDTH);
        let mut max_width = INITIAL_BEAM_WIDTH;
        let mut proof_start = ProofStart::Fresh;
        for round in 0.. {
            let spent_before = self.meter.spent();
            let config = BeamConfig { goal, sweeper_rank: ranks[round % SWEEPER_RANKS_TRIED], max_width };
            if self.run_beam(family.as_ref(), config)? {
                return Ok(true);
            }
            max_width = (max_width + max_width.div_ceil(3)).min(width_limit);

            let allowance = if max_width == width_limit && round >= LAST_BEAM_ROUND {
                u64::MAX
            } else {
                proof_share(self.cards.len(), round, self.meter.spent() - spent_before + 1)
            };
            if allowance == 0 {
                continue;
            }
            if round >= HARD_ROUND && self.stretch_bound()? > goal.max_piles {
                return Ok(false);
            }

            let pause_at = self.meter.spent().saturating_add(allowance);
            match self.run_proof(family.as_ref(), goal, proof_start, pause_at)? {
                ProofOutcome::Reached(line) => {
                    self.line = line;
                    return Ok(true);
                }
                ProofOutcome::Impossible => return Ok(false),
                ProofOutcome::Paused => proof_start = ProofStart::Resumed,
            }
        }
        Err(Cutoff::OutOfBudget)
    }

    /// Runs one beam, keeps its line if that is the longest so far, and returns whether it reached the goal.
    /// Without `family`, the beam is the classic one.
    #[inline(always)]
    fn run_beam(&mut self, family: Option<&FamilyRules>, config: BeamConfig) -> Result<bool, Cutoff> {
        let line = match family {
            Some(family) => family::beam(&self.cards, family, config, &mut self.meter)?,
            None => classic::beam::search(&self.cards, config, &mut self.memory.endgame, &mut self.meter)?,
        };
        if line.len() > self.line.len() {
            self.line = line;
        }
        Ok(self.score_after(&line) <= config.goal.max_piles)
    }

    /// Runs a proof until the meter passes `pause_at`: the classic one without `family`, and otherwise the
    /// general one, on the tightest packing that the row fits.
    #[inline(always)]
    fn run_proof(
        &mut self,
        family: Option<&FamilyRules>,
        goal: Goal,
        start: ProofStart,
        pause_at: u64,
    ) -> Result<ProofOutcome, Cutoff> {
        let Some(family) = family else { return self.prove_classic(goal, start, pause_at) };
        let len = self.cards.len() as u32;
        if len <= PackedRow::<2>::CAPACITY {
            self.prove_family::<2>(family, goal, start, pause_at)
        } else if len <= PackedRow::<3>::CAPACITY {
            self.prove_family::<3>(family, goal, start, pause_at)
        } else {
            self.prove_family::<6>(family, goal, start, pause_at)
        }
    }

    /// Returns the fewest piles that the row's stretches can leave between them, or 0 if one is too large to
    /// play out. The work is done only once.
    fn stretch_bound(&mut self) -> Result<u32, Cutoff> {
        if self.stretch_bound.is_none() {
            let stretches = FamilyRules::new(self.rules).stretches(
                &self.cards,
                &mut self.meter,
                self.memory_bytes / 4,
            )?;
            self.stretch_bound = Some(stretches.iter().flatten().map(|stretch| stretch.min_piles()).sum());
        }
        Ok(self.stretch_bound.unwrap_or(0))
    }

    #[inline(always)]
    fn prove_classic(
        &mut self,
        goal: Goal,
        start: ProofStart,
        pause_at: u64,
    ) -> Result<ProofOutcome, Cutoff> {
        if start == ProofStart::Fresh {
            self.memory.release();
            self.memory.classic.begin(&self.cards, self.memory_bytes / 4 * 3);
        }
        self.memory.classic.resume(goal.max_piles, &mut self.meter, pause_at)
    }

    #[inline(always)]
    fn prove_family<const WORDS: usize>(
        &mut self,
        family: &FamilyRules,
        goal: Goal,
        start: ProofStart,
        pause_at: u64,
    ) -> Result<ProofOutcome, Cutoff> {
        if start == ProofStart::Fresh {
            self.memory.release();
            self.memory.family.reset::<WORDS>(self.memory_bytes / 4 * 3);
        }
        family::proof::<WORDS>(&self.cards, family, goal, &mut self.memory.family, &mut self.meter, pause_at)
    }
}

/// Returns how many positions the proof gets after a beam that visited `beam_cost`. Short rows are often lost
/// and quick to exhaust; long ones are neither.
fn proof_share(piles: usize, round: usize, beam_cost: u64) -> u64 {
    match piles {
        ..=21 => beam_cost * 200,
        22..=32 if round >= 3 => beam_cost * 10,
        33.. if round >= HARD_ROUND => beam_cost * 20,
        33..=42 if round >= 16 => beam_cost,
        _ => 0,
    }
}

/// Returns the ranks in order of how well they would sweep: those with the most cards, lying furthest right,
/// come first.
///
/// The *sweepers* are the cards of one rank that a beam tries to keep uncovered near the right end. Between
/// them they match every suit, so late in the game they can move left over whatever remains.
pub(super) fn sweeper_ranks(cards: &[Card]) -> [u8; 13] {
    let mut value = [0; 14];
    for (piles_to_right, card) in cards.iter().rev().enumerate() {
        value[usize::from(card.rank().number())] += 128 - piles_to_right;
    }
    let mut ranks = std::array::from_fn(|index| index as u8 + 1);
    ranks.sort_by_key(|&rank| Reverse(value[usize::from(rank)]));
    ranks
}
