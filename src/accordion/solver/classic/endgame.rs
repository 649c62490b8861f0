//! The beam's last layers, where each plane of a row fits 16 bits and a [batch](super::batch) of rows is
//! cheap.
//!
//! Unlike the [beam](super::beam) before it, the endgame makes every move before it evaluates it. That also
//! lets it drop the children that the [bounds](super::bounds) rule out, which are many in a short row.

use super::batch::{Batch, CAPACITY};
use super::bounds::is_hopeless;
use super::heuristic::Weights;
use super::lanes::{Lane, PileMask};
use crate::accordion::Line;
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};
use crate::accordion::solver::search::BeamConfig;

/// The most piles that a row can have in the endgame.
pub(super) const MAX_PILES: u32 = u16::BITS;
/// The most positions kept in a layer: about as many as a batch has room for the children of.
const MAX_WIDTH: usize = 24;
/// The most rows that one search may start from.
pub(super) const MAX_STARTS: usize = MAX_WIDTH / 4;

/// A child's sort key: 16 bits of its value, above 9 of its row's hash, above 7 of its slot in the batch.
///
/// Equal rows have keys that differ only in the slot, so picking keys in descending order while ignoring the
/// slot both ranks the children and skips duplicates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedChild(u32);

impl RankedChild {
    /// The key of a child that is not worth keeping.
    const NONE: RankedChild = RankedChild(0);
    const SLOTS: u32 = CAPACITY as u32;

    #[inline(always)]
    fn new(value: u16, hash: u16, slot: usize) -> RankedChild {
        RankedChild(u32::from(value) << 16 | u32::from(hash & !(Self::SLOTS as u16 - 1)) | slot as u32)
    }

    fn slot(self) -> usize {
        (self.0 % Self::SLOTS) as usize
    }

    /// Returns the best of `ranked` that is worse than this child and not the same row, or
    /// [`RankedChild::NONE`].
    ///
    /// The length of `ranked` must be a multiple of 8. Keeping eight maxima side by side lets the loop
    /// compile to vector instructions.
    #[inline(always)]
    fn next_best(self, ranked: &[RankedChild]) -> RankedChild {
        let limit = self.0 & !(Self::SLOTS - 1);
        let (chunks, _) = ranked.as_chunks::<8>();
        let mut best = [0; 8];
        for chunk in chunks {
            for lane in 0..8 {
                best[lane] = best[lane].max(if chunk[lane].0 < limit { chunk[lane].0 } else { 0 });
            }
        }
        RankedChild(best.into_iter().fold(0, u32::max))
    }
}

/// The endgame's memory: a batch for each length of row. It is kept from one search to the next, to save
/// allocating it again.
#[derive(Default)]
pub(crate) struct Endgame {
    by_len: Vec<Batch<u16>>,
}

impl Endgame {
    /// Runs the beam on from `rows`, which have `start_len` piles each. Finds the longest line that it can,
    /// and returns the index of the row that the line starts from, and the line.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        rows: impl IntoIterator<Item = Lane<u16>>,
        start_len: u32,
        config: BeamConfig,
        meter: &mut BudgetMeter<'_>,
    ) -> Result<(usize, Line), Cutoff> {
        self.by_len.reserve_exact(MAX_PILES as usize + 1 - self.by_len.len());
        self.by_len.resize_with(MAX_PILES as usize + 1, Batch::empty);
        self.by_len[start_len as usize].begin(rows, start_len);

        let mut len = start_len;
        while len > config.goal.max_piles {
            let (shorter, rest) = self.by_len.split_at_mut(len as usize);
            let move_count = rest[0].list_moves(len);
            meter.spend(move_count as u32)?;
            if move_count == 0 {
                break;
            }
            len -= 1;
            keep_best_children(&rest[0], move_count, &mut shorter[len as usize], len, config);
        }

        // Every move of the last layer that had one gives as long a line, so trace back from the first.
        let mut slot = 0;
        let backwards = self.by_len[len as usize + 1..=start_len as usize].iter().map(|batch| {
            let (mv, parent) = batch.origin_of(slot);
            slot = parent;
            mv
        });
        let line = line_from_reversed(backwards);
        Ok((slot, line))
    }
}

/// Makes the `move_count` moves that `parents` has listed, and marks the best different `children` as live.
/// The children have `len` piles.
#[inline(always)]
fn keep_best_children(
    parents: &Batch<u16>,
    move_count: usize,
    children: &mut Batch<u16>,
    len: u32,
    config: BeamConfig,
) {
    let last = u16::pile(len - 1);
    let weights = Weights::with_piles_left(len);
    let all = last | last.piles_to_left();

    let mut ranked = [RankedChild::NONE; CAPACITY];
    parents.make_moves(
        move_count,
        children,
        #[inline(always)]
        |slot, child, _| {
            let (value, has_move) = weights.evaluate_lane(child, len, config.sweeper_rank);
            let is_live =
                has_move & !is_hopeless(child, last, config.goal.max_piles as u16) & (slot < move_count);
            ranked[slot] =
                if is_live { RankedChild::new(value, child.hash(), slot) } else { RankedChild::NONE };
            // Unlike the proof, the beam puts no move to sleep.
            all
        },
    );

    children.clear_live();
    let mut picked = RankedChild(u32::MAX);
    for _ in 0..config.width(len + 1).min(MAX_WIDTH) {
        picked = picked.next_best(&ranked[..move_count.next_multiple_of(8)]);
        if picked == RankedChild::NONE {
            break;
        }
        children.keep(picked.slot());
    }
}
