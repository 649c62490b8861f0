//! The exhaustive search for any rules: depth first, with the family's bounds and lost positions
//! remembered.

use super::{Family, Hop, Node, kept_pile};
use crate::accordion::Card;
use crate::accordion::solver::budget::{Cutoff, Meter};
use crate::accordion::solver::search::{Goal, Proof};
use crate::accordion::solver::transposition::DeadEnds;

struct Frame<const WORDS: usize> {
    node: Node<WORDS>,
    len: u32,
    /// The move that led here.
    hop: Hop,
    /// Where its moves begin in the stack of untried ones.
    first_untried: usize,
}

/// Looks for a line that reaches the goal, until the meter reads `pause_at`.
#[inline(always)]
pub(crate) fn proof<const WORDS: usize>(
    cards: &[Card],
    family: &Family,
    goal: Goal,
    dead_ends: &mut DeadEnds,
    meter: &mut Meter<'_>,
    pause_at: u64,
) -> Result<Proof, Cutoff> {
    let (mut frames, mut untried) = (Vec::<Frame<WORDS>>::with_capacity(cards.len()), Vec::new());
    let mut next = Some((Node::new(cards), cards.len() as u32, Hop::default()));
    loop {
        if let Some((node, len, hop)) = next.take() {
            let (first_untried, kept) = (untried.len(), kept_pile(node.row, len, goal));
            frames.push(Frame { node, len, hop, first_untried });
            if len <= goal.piles {
                return Ok(Proof::Reached(
                    frames[1..].iter().filter_map(|frame| frame.hop.as_move()).collect(),
                ));
            }
            if kept == 0 || !family.is_walled_in(kept, len, goal) {
                family.each_hop(node.row, len, kept, |hop| untried.push(hop));
            }
            meter.spend((untried.len() - first_untried) as u32)?;
        }
        let Some(frame) = frames.last() else { return Ok(Proof::Impossible) };
        if untried.len() > frame.first_untried
            && let Some(hop) = untried.pop()
        {
            let (child, len) = (family.after(frame.node, hop), frame.len - family.piles_per_move());
            let is_open = len <= goal.piles
                || family.fewest_piles(child.showing, len) <= goal.piles && !dead_ends.contains(child.row);
            next = is_open.then_some((child, len, hop));
        } else {
            dead_ends.insert(frame.node.row);
            frames.pop();
            if meter.spent() > pause_at && !frames.is_empty() {
                return Ok(Proof::Paused);
            }
        }
    }
}
