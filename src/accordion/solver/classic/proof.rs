//! The exhaustive search for the classic moves, which proves that a goal cannot be reached.
//!
//! The search is depth first, but on a [batch](super::batch) of positions at a time. It keeps one batch for
//! each length of row. A step takes some live positions from the shortest batch in use, and fills the next
//! shorter batch with their children. When a batch has no move left, the search backs up to the longer one.
//! All of its state is in the batches, so it can pause after any step.
//!
//! Three things keep the search small:
//!
//! - A position that [cannot reach the goal](super::bounds) is dropped.
//! - So is one that has been in a batch before.
//! - A move that starts left of the last move's landing pile is *asleep*, and is not tried. The two moves
//!   touch different parts of the row, so the other order leads to the same position, and that order is
//!   tried.
//!
//! As an example of the last, `H2 H3 S4 S5` has two moves, and either order of them gives `H3 S5`:
//!
//! ```text
//! b1 gives H3 S4 S5, landing on a    c1 starts right of a, so it is awake
//! d1 gives H2 H3 S5, landing on c    b1 starts left of c, so it is asleep
//! ```

use super::batch::Batch;
use super::bounds::is_hopeless;
use super::lanes::{Lane, PileMask};
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};
use crate::accordion::solver::search::ProofOutcome;
use crate::accordion::solver::transposition::TranspositionTable;
use crate::accordion::{Card, Line};

/// The number of new rows that count as one insertion towards the growth of a transposition table.
///
/// A row seldom comes again long after it was first seen, so a table that stays in the cache pays better than
/// one that forgets nothing.
const ROWS_PER_INSERT: usize = 12;
/// The most piles in a *short* row, whose planes fit 16 bits. Nine tenths of a proof's rows are short.
const MAX_SHORT_PILES: usize = u16::BITS as usize;

/// The batches whose planes are of type `W`, and the rows that they have held, in `WORDS` words each.
#[derive(Default)]
struct Batches<W, const WORDS: usize> {
    /// A batch for each length, shortest first.
    by_len: Vec<Batch<W>>,
    seen: TranspositionTable,
}

/// An exhaustive search that can pause. It is kept from one search to the next, to save allocating its memory
/// again.
#[derive(Default)]
pub(crate) struct Prover {
    /// The batches of short rows, indexed by length.
    short: Batches<u16, 2>,
    /// The batches of longer rows, indexed by [`long_index`].
    long: Batches<u64, 6>,
    /// The length of the row that the proof started from.
    start_len: usize,
    /// The length of the rows in the batch that the next step takes its parents from.
    len: usize,
}

/// Returns the index, among the batches of long rows, of the one for `len` piles.
fn long_index(len: usize) -> usize {
    len - MAX_SHORT_PILES - 1
}

impl<W: PileMask, const WORDS: usize> Batches<W, WORDS> {
    /// Makes sure that there are at least `lengths` batches, and forgets the rows seen.
    fn reset(&mut self, lengths: usize, table_bytes: usize) {
        self.by_len.reserve_exact(lengths.saturating_sub(self.by_len.len()));
        self.by_len.resize_with(lengths.max(self.by_len.len()), Batch::empty);
        self.seen.reset::<WORDS>(table_bytes);
    }
}

impl Prover {
    /// Starts a new proof from `cards`, which will use at most `memory_bytes`.
    pub(crate) fn begin(&mut self, cards: &[Card], memory_bytes: usize) {
        self.start_len = cards.len();
        self.len = cards.len();

        // The two transposition tables share whatever the batches leave.
        let long_lengths = self.len.saturating_sub(MAX_SHORT_PILES);
        let batch_bytes =
            (MAX_SHORT_PILES + 1) * size_of::<Batch<u16>>() + long_lengths * size_of::<Batch<u64>>();
        let table_bytes = memory_bytes.saturating_sub(batch_bytes) / 2;

        self.short.reset(MAX_SHORT_PILES + 1, table_bytes);
        if self.len <= MAX_SHORT_PILES {
            self.short.by_len[self.len].begin([Lane::from_cards(cards)], self.len as u32);
        } else {
            self.long.reset(long_lengths, table_bytes);
            self.long.by_len[long_index(self.len)].begin([Lane::from_cards(cards)], self.len as u32);
        }
    }

    /// Frees the transposition tables, if they have grown.
    pub(crate) fn release(&mut self) {
        self.short.seen.release();
        self.long.seen.release();
    }

    /// Continues to look for a line that leaves `goal` piles, and pauses once the meter passes `pause_at`.
    #[inline(always)]
    pub(crate) fn resume(
        &mut self,
        goal: u32,
        meter: &mut BudgetMeter<'_>,
        pause_at: u64,
    ) -> Result<ProofOutcome, Cutoff> {
        while self.len <= self.start_len {
            if meter.spent() > pause_at {
                return Ok(ProofOutcome::Paused);
            }

            // Parents and children are both short, or straddle the limit, or are both long.
            let Prover { short, long, len, .. } = self;
            let len = *len;
            let step = ProofStep { len: len as u32, goal };
            let progress = if len <= MAX_SHORT_PILES {
                let (shorter, rest) = short.by_len.split_at_mut(len);
                step.run::<_, _, 2>(&mut rest[0], &mut shorter[len - 1], &mut short.seen, meter)
            } else if len == MAX_SHORT_PILES + 1 {
                step.run::<_, _, 2>(
                    &mut long.by_len[0],
                    &mut short.by_len[MAX_SHORT_PILES],
                    &mut short.seen,
                    meter,
                )
            } else {
                let (shorter, rest) = long.by_len.split_at_mut(long_index(len));
                step.run::<_, _, 6>(&mut rest[0], &mut shorter[long_index(len - 1)], &mut long.seen, meter)
            };
            match progress? {
                ProofProgress::Exhausted => self.len += 1,
                ProofProgress::Descended => self.len -= 1,
                ProofProgress::ReachedGoal => return Ok(ProofOutcome::Reached(self.line())),
            }
        }
        Ok(ProofOutcome::Impossible)
    }

    /// Returns the line that ends with the current batch's first listed move.
    ///
    /// A batch is refilled only when everything that came of it is done, so every ancestor is still there.
    fn line(&self) -> Line {
        let backwards = (self.len..=self.start_len).scan(0, |slot, len| {
            let (mv, parent) = match len {
                ..=MAX_SHORT_PILES => self.short.by_len[len].origin_of(*slot),
                _ => self.long.by_len[long_index(len)].origin_of(*slot),
            };
            *slot = parent;
            Some(mv)
        });
        line_from_reversed(backwards)
    }
}

/// One step of the proof, from rows of `len` piles to their children.
struct ProofStep {
    len: u32,
    /// The number of piles to reach.
    goal: u32,
}

/// The result of a [`ProofStep`].
enum ProofProgress {
    /// The parents have no move left to try.
    Exhausted,
    /// The next shorter batch has been filled with children.
    Descended,
    /// The parents are one move from the goal, so every listed move reaches it.
    ReachedGoal,
}

impl ProofStep {
    /// Makes the next moves of `parents`, and leaves the children that are worth searching live in
    /// `children`.
    #[inline(always)]
    fn run<W: PileMask, C: PileMask, const WORDS: usize>(
        self,
        parents: &mut Batch<W>,
        children: &mut Batch<C>,
        seen: &mut TranspositionTable,
        meter: &mut BudgetMeter<'_>,
    ) -> Result<ProofProgress, Cutoff> {
        let move_count = parents.list_moves(self.len);
        meter.spend(move_count as u32)?;
        if move_count == 0 {
            return Ok(ProofProgress::Exhausted);
        }
        if self.len - 1 == self.goal {
            return Ok(ProofProgress::ReachedGoal);
        }

        let last = C::pile(self.len - 2);
        parents.make_moves(
            move_count,
            children,
            #[inline(always)]
            |_, child, onto| {
                // A hopeless child gets no awake pile, and so is dropped with those that have no move.
                let awake = (last | last.piles_to_left()) & !onto.piles_to_left();
                awake.only_if(!is_hopeless(child, last, self.goal as u16))
            },
        );

        let new_rows = children.retain_new::<WORDS>(move_count, seen);
        seen.record_inserts::<WORDS>(new_rows.div_ceil(ROWS_PER_INSERT));
        Ok(ProofProgress::Descended)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::ops::ControlFlow;

    use super::{BudgetMeter, Card, ProofOutcome, Prover};
    use crate::accordion::solver::classic::brute_force_best;
    use crate::accordion::{DealSize, Table};

    /// Returns whether the proof alone reaches `goal`, with no beam to find the wins for it. It is made to
    /// pause often and to forget much.
    fn reaches(prover: &mut Prover, cards: &[Card], goal: usize) -> bool {
        let mut on_progress = |_| ControlFlow::Continue(());
        let mut meter = BudgetMeter::new(u64::MAX, &mut on_progress);
        prover.begin(cards, 600_000);
        loop {
            let pause_at = meter.spent() + 1000;
            match prover.resume(goal as u32, &mut meter, pause_at).unwrap() {
                ProofOutcome::Reached(line) => {
                    let end = line.iter().try_fold(Table::new(cards).unwrap(), |table, &mv| table.apply(mv));
                    return end.unwrap().score() == goal;
                }
                ProofOutcome::Impossible => return false,
                ProofOutcome::Paused => {}
            }
        }
    }

    #[test]
    fn the_proof_alone_agrees_with_trying_everything_for_every_goal() {
        let mut prover = Prover::default();
        let sizes = (0..1500)
            .map(|number| (number, 4 + number as usize % 13))
            .chain((0..6).map(|number| (number, 23)));
        for table in sizes.map(|(number, size)| Table::numbered(number, DealSize::new(size).unwrap())) {
            let best = brute_force_best(table, &mut HashMap::new());
            for goal in 1..table.score() {
                assert_eq!(reaches(&mut prover, table.tops(), goal), goal >= best, "{table} to {goal}");
            }
        }
    }
}
