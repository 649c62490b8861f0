//! The beam's last layers, where a row fits 16 bits and a [batch](super::batch) of them is cheap.

use super::batch::{Batch, CAPACITY};
use super::bounds::is_hopeless;
use super::heuristic::Weights;
use super::lanes::{Lane, Word};
use crate::accordion::Line;
use crate::accordion::moves::line_from_reversed;
use crate::accordion::solver::budget::{Cutoff, Meter};
use crate::accordion::solver::search::Attempt;

pub(super) const LONGEST: u32 = u16::BITS;
/// About as many positions as a batch has room for the children of.
const WIDEST: usize = 24;
/// How many rows one search may start from.
pub(super) const MAX_STARTS: usize = WIDEST / 4;

/// A child's worth, over a hash of its row, over its place. Equal rows differ only in the place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EndgameScore(u32);

impl EndgameScore {
    const NONE: EndgameScore = EndgameScore(0);
    const PLACES: u32 = CAPACITY as u32;

    #[inline(always)]
    fn new(worth: u16, hash: u16, place: usize) -> EndgameScore {
        EndgameScore(u32::from(worth) << 16 | u32::from(hash & !(Self::PLACES as u16 - 1)) | place as u32)
    }

    fn place(self) -> usize {
        (self.0 % Self::PLACES) as usize
    }

    /// The best of those that are worse than this one, and not the same row.
    #[inline(always)]
    fn next_of(self, standings: &[EndgameScore]) -> EndgameScore {
        let limit = self.0 & !(Self::PLACES - 1);
        let (eights, _) = standings.as_chunks::<8>();
        let mut best = [0; 8];
        for eight in eights {
            for lane in 0..8 {
                best[lane] = best[lane].max(if eight[lane].0 < limit { eight[lane].0 } else { 0 });
            }
        }
        EndgameScore(best.into_iter().fold(0, u32::max))
    }
}

/// A batch for each length. It is kept from one search to the next, for its memory's sake.
#[derive(Default)]
pub(crate) struct Endgame {
    by_len: Vec<Batch<u16>>,
}

impl Endgame {
    /// The longest line that is found from these rows of `start` piles, and which row it is from.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        rows: impl IntoIterator<Item = Lane<u16>>,
        start: u32,
        attempt: Attempt,
        meter: &mut Meter<'_>,
    ) -> Result<(usize, Line), Cutoff> {
        self.by_len.reserve_exact(LONGEST as usize + 1 - self.by_len.len());
        self.by_len.resize_with(LONGEST as usize + 1, Batch::empty);
        self.by_len[start as usize].begin(rows, start);
        let mut len = start;
        while len > attempt.goal.piles {
            let (shorter, rest) = self.by_len.split_at_mut(len as usize);
            let listed = rest[0].list_moves(len);
            meter.spend(listed as u32)?;
            if listed == 0 {
                break;
            }
            len -= 1;
            keep_best_children(&rest[0], listed, &mut shorter[len as usize], len, attempt);
        }
        let mut place = 0;
        let backwards = self.by_len[len as usize + 1..=start as usize].iter().map(|batch| {
            let shift;
            (shift, place) = batch.move_to(place);
            shift
        });
        let line = line_from_reversed(backwards);
        Ok((place, line))
    }
}

#[inline(always)]
fn keep_best_children(
    parents: &Batch<u16>,
    listed: usize,
    children: &mut Batch<u16>,
    len: u32,
    attempt: Attempt,
) {
    let (last, weights) = (u16::pile(len - 1), Weights::with_piles_left(len));
    let all = last | last.leftwards();
    let mut standings = [EndgameScore::NONE; CAPACITY];
    parents.make_moves(
        listed,
        children,
        #[inline(always)]
        |place, child, _| {
            let (worth, has_move) = weights.judge_short(child, len, attempt.sweeper_rank);
            let is_live = has_move & !is_hopeless(child, last, attempt.goal.piles as u16) & (place < listed);
            standings[place] =
                if is_live { EndgameScore::new(worth, child.hash(), place) } else { EndgameScore::NONE };
            all
        },
    );
    children.forget();
    let mut standing = EndgameScore(u32::MAX);
    for _ in 0..attempt.width(len + 1).min(WIDEST) {
        standing = standing.next_of(&standings[..listed.next_multiple_of(8)]);
        if standing == EndgameScore::NONE {
            break;
        }
        children.keep(standing.place());
    }
}
