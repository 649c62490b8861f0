//! The exhaustive search for any rules.
//!
//! The search is depth first, on a stack of its own. It skips a child that the bounds of [`FamilyRules`] rule
//! out, or that is a known *dead end*: a position whose moves have all been tried in vain.
//!
//! A pause throws the stack away, and keeps only the dead ends. The next call starts again from the first
//! row, and they lead it quickly back to where it was.

use super::{FamilyRules, Position, RawMove, revenge_pile};
use crate::accordion::Card;
use crate::accordion::solver::budget::{BudgetMeter, Cutoff};
use crate::accordion::solver::search::{Goal, ProofOutcome};
use crate::accordion::solver::transposition::TranspositionTable;

/// One position on the path from the first row to the current one.
struct Frame<const WORDS: usize> {
    position: Position<WORDS>,
    len: u32,
    /// The move that led here.
    mv: RawMove,
    /// The index at which this position's moves begin in the stack of untried moves.
    first_untried: usize,
}

/// Looks for a line that reaches the goal, and pauses once the meter passes `pause_at`.
///
/// `dead_ends` must hold only positions that cannot reach this goal.
#[inline(always)]
pub(crate) fn proof<const WORDS: usize>(
    cards: &[Card],
    family: &FamilyRules,
    goal: Goal,
    dead_ends: &mut TranspositionTable,
    meter: &mut BudgetMeter<'_>,
    pause_at: u64,
) -> Result<ProofOutcome, Cutoff> {
    let mut frames = Vec::<Frame<WORDS>>::with_capacity(cards.len());
    let mut untried = Vec::new();
    // The position to enter next, with its length and the move that leads to it.
    let mut next = Some((Position::new(cards), cards.len() as u32, RawMove::default()));
    loop {
        if let Some((position, len, mv)) = next.take() {
            let first_untried = untried.len();
            let revenge = revenge_pile(position.row, len, goal);
            frames.push(Frame { position, len, mv, first_untried });
            if len <= goal.max_piles {
                return Ok(ProofOutcome::Reached(
                    frames[1..].iter().filter_map(|frame| frame.mv.as_move()).collect(),
                ));
            }
            if revenge == 0 || !family.is_walled_in(revenge, len, goal) {
                family.for_each_move(position.row, len, revenge, |mv| untried.push(mv));
            }
            meter.spend((untried.len() - first_untried) as u32)?;
        }

        // Try the deepest position's next move, or back out of it if it has none left.
        let Some(frame) = frames.last() else { return Ok(ProofOutcome::Impossible) };
        if untried.len() > frame.first_untried
            && let Some(mv) = untried.pop()
        {
            let child = family.after(frame.position, mv);
            let len = frame.len - family.piles_per_move();
            let is_open = len <= goal.max_piles
                || family.min_piles(child.showing, len) <= goal.max_piles && !dead_ends.contains(child.row);
            next = is_open.then_some((child, len, mv));
        } else {
            dead_ends.insert(frame.position.row);
            frames.pop();
            if meter.spent() > pause_at && !frames.is_empty() {
                return Ok(ProofOutcome::Paused);
            }
        }
    }
}
