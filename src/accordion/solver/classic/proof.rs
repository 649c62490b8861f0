//! The exhaustive search, and the only source of `no`.
//!
//! It keeps a [batch](super::batch) of positions for each length of row, and always goes on from
//! the shortest. Three things keep the search small:
//!
//! - A position that [cannot reach the goal](super::bounds) is dropped.
//! - So is one that has been in a batch before.
//! - A move that starts left of the last move's landing pile is asleep. The two touch different
//!   stretches of the row, so the other order leads to the same position, and that order is tried.

use super::batch::Batch;
use super::bounds::is_hopeless;
use super::lanes::{Lane, Word};
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{Cutoff, Meter};
use crate::accordion::solver::search::Proof;
use crate::accordion::solver::transposition::DeadEnds;
use crate::accordion::{Card, Line};

/// A row seldom comes again long after, so a table that stays in the cache pays better than one
/// that forgets nothing. It grows as if this many rows were one.
const ROWS_PER_INSERT: usize = 12;
/// Nine tenths of a proof's rows are no longer than this.
const SHORT: usize = u16::BITS as usize;

/// The batches of one width, from the shortest, and the rows that they have held in `WORDS` words.
#[derive(Default)]
struct Batches<W, const WORDS: usize> {
    by_len: Vec<Batch<W>>,
    seen: DeadEnds,
}

/// A proof that can pause. It is kept from one search to the next, for its memory's sake.
#[derive(Default)]
pub(crate) struct Prover {
    short: Batches<u16, 2>,
    long: Batches<u64, 6>,
    /// The lengths of the first row, and of those being gone on from.
    start: usize,
    len: usize,
}

fn long_index(len: usize) -> usize {
    len - SHORT - 1
}

impl<W: Word, const WORDS: usize> Batches<W, WORDS> {
    fn reset(&mut self, lengths: usize, table_bytes: usize) {
        self.by_len.reserve_exact(lengths.saturating_sub(self.by_len.len()));
        self.by_len.resize_with(lengths.max(self.by_len.len()), Batch::empty);
        self.seen.reset::<WORDS>(table_bytes);
    }
}

impl Prover {
    pub(crate) fn begin(&mut self, cards: &[Card], memory_bytes: usize) {
        (self.start, self.len) = (cards.len(), cards.len());
        let long_lengths = self.len.saturating_sub(SHORT);
        let batch_bytes = (SHORT + 1) * size_of::<Batch<u16>>() + long_lengths * size_of::<Batch<u64>>();
        let table_bytes = memory_bytes.saturating_sub(batch_bytes) / 2;
        self.short.reset(SHORT + 1, table_bytes);
        if self.len <= SHORT {
            self.short.by_len[self.len].begin([Lane::of_cards(cards)], self.len as u32);
        } else {
            self.long.reset(long_lengths, table_bytes);
            self.long.by_len[long_index(self.len)].begin([Lane::of_cards(cards)], self.len as u32);
        }
    }

    pub(crate) fn release(&mut self) {
        self.short.seen.release();
        self.long.seen.release();
    }

    /// Looks for a line that leaves `goal` piles, until the meter reads `pause_at`.
    #[inline(always)]
    pub(crate) fn resume(
        &mut self,
        goal: u32,
        meter: &mut Meter<'_>,
        pause_at: u64,
    ) -> Result<Proof, Cutoff> {
        while self.len <= self.start {
            if meter.spent() > pause_at {
                return Ok(Proof::Paused);
            }
            let Prover { short, long, len, .. } = self;
            let (len, step) = (*len, ProofStep { len: *len as u32, goal });
            let progress = if len <= SHORT {
                let (shorter, rest) = short.by_len.split_at_mut(len);
                step.take::<_, _, 2>(&mut rest[0], &mut shorter[len - 1], &mut short.seen, meter)
            } else if len == SHORT + 1 {
                step.take::<_, _, 2>(&mut long.by_len[0], &mut short.by_len[SHORT], &mut short.seen, meter)
            } else {
                let (shorter, rest) = long.by_len.split_at_mut(long_index(len));
                step.take::<_, _, 6>(&mut rest[0], &mut shorter[long_index(len - 1)], &mut long.seen, meter)
            };
            match progress? {
                ProofProgress::Exhausted => self.len += 1,
                ProofProgress::Deeper => self.len -= 1,
                ProofProgress::Goal => return Ok(Proof::Reached(self.line())),
            }
        }
        Ok(Proof::Impossible)
    }

    /// A batch is refilled only when all that came of it is done, so every ancestor is still there.
    fn line(&self) -> Line {
        let backwards = (self.len..=self.start).scan(0, |place, len| {
            let (shift, parent) = match len {
                ..=SHORT => self.short.by_len[len].move_to(*place),
                _ => self.long.by_len[long_index(len)].move_to(*place),
            };
            *place = parent;
            Some(shift)
        });
        line_from_reversed(backwards)
    }
}

/// From rows of `len` piles to the next shorter.
struct ProofStep {
    len: u32,
    goal: u32,
}

enum ProofProgress {
    Exhausted,
    Deeper,
    /// Every listed move reaches it.
    Goal,
}

impl ProofStep {
    #[inline(always)]
    fn take<W: Word, C: Word, const WORDS: usize>(
        self,
        parents: &mut Batch<W>,
        children: &mut Batch<C>,
        seen: &mut DeadEnds,
        meter: &mut Meter<'_>,
    ) -> Result<ProofProgress, Cutoff> {
        let listed = parents.list_moves(self.len);
        meter.spend(listed as u32)?;
        if listed == 0 {
            return Ok(ProofProgress::Exhausted);
        } else if self.len - 1 == self.goal {
            return Ok(ProofProgress::Goal);
        }
        let last = C::pile(self.len - 2);
        parents.make_moves(
            listed,
            children,
            #[inline(always)]
            |_, child, onto| {
                ((last | last.leftwards()) & !onto.leftwards()).only_if(!is_hopeless(
                    child,
                    last,
                    self.goal as u16,
                ))
            },
        );
        let new = children.sift::<WORDS>(listed, seen);
        seen.make_room::<WORDS>(new.div_ceil(ROWS_PER_INSERT));
        Ok(ProofProgress::Deeper)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::ops::ControlFlow;

    use super::{Card, Meter, Proof, Prover};
    use crate::accordion::solver::classic::plain_best;
    use crate::accordion::{DealSize, Table};

    /// Pauses often and forgets much, and has no beam to find the wins for it.
    fn reaches(prover: &mut Prover, cards: &[Card], goal: usize) -> bool {
        let mut on_progress = |_| ControlFlow::Continue(());
        let mut meter = Meter::new(u64::MAX, &mut on_progress);
        prover.begin(cards, 600_000);
        loop {
            let pause_at = meter.spent() + 1000;
            match prover.resume(goal as u32, &mut meter, pause_at).unwrap() {
                Proof::Reached(line) => {
                    let end = line.iter().try_fold(Table::new(cards).unwrap(), |table, &mv| table.apply(mv));
                    return end.unwrap().score() == goal;
                }
                Proof::Impossible => return false,
                Proof::Paused => {}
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
            let best = plain_best(table, &mut HashMap::new());
            for goal in 1..table.score() {
                assert_eq!(reaches(&mut prover, table.tops(), goal), goal >= best, "{table} to {goal}");
            }
        }
    }
}
