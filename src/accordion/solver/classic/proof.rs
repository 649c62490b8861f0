//! The exhaustive search, and the only source of `no`.
//!
//! It keeps a queue for each length of row, and always serves the shortest, a batch at a time. A
//! batch goes through a few passes that do not branch on the cards, because a mispredicted branch
//! costs more than all the rest of a position. Three things keep the search small:
//!
//! - A position that [cannot reach the goal](super::bound) is dropped.
//! - So is one that has been queued before, or one that [plays the same](Node::key).
//! - A move that starts left of the last move's landing pile is asleep. The two touch different
//!   stretches of the row, so the other order leads to the same position, and that order is tried.

use super::bound::is_hopeless;
use crate::accordion::solver::dead_ends::DeadEnds;
use crate::accordion::solver::groups::Showing;
use crate::accordion::solver::meter::{Cutoff, Meter};
use crate::accordion::solver::row::{Piles, Row, Stride, below};
use crate::accordion::solver::search::Proof;
use crate::accordion::{Card, Line, Shift};

/// Parents join a batch until it has this many moves, or one more might overfill a queue.
const BATCH: u8 = 64;
const QUEUE_LEN: u8 = 128;
/// A row seldom comes again long after, so a table that stays in the cache pays better than one
/// that forgets nothing. It grows as if this many rows were one.
const ROWS_PER_INSERT: usize = 12;
/// Rows of up to this many piles are packed tightly.
const SHORT: u32 = Row::<2>::CAPACITY;

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    row: Row<WORDS>,
    showing: Showing,
    /// The piles whose rank shows nowhere else.
    lonely: Piles,
    /// The piles that can go 1 and are awake, and those that can go 3.
    awake: [Piles; 2],
    link: Link,
}

/// A move, from a node of the queue before.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u8,
    stride: Stride,
}

impl<const WORDS: usize> Node<WORDS> {
    fn root(cards: &[Card]) -> Self {
        let (row, len) = (Row::new(cards), cards.len() as u32);
        let lonely = row.lonely(len);
        Node {
            row,
            showing: Showing::new(cards),
            lonely,
            awake: [row.matching(1, len), row.matching(3, len)],
            link: Link::default(),
        }
    }

    /// The node of `len` piles after a move.
    #[inline(always)]
    fn child<const CHILD: usize>(&self, link: Link, covered: u8, len: u32) -> Node<CHILD> {
        let (row, stride) = (self.row.after(link.stride), link.stride);
        let row = row.repacked::<CHILD>();
        let same_rank = row.of_rank(covered, len);
        let left_alone = if same_rank & same_rank.wrapping_sub(1) == 0 { same_rank } else { 0 };
        let awake = !below(stride.onto());
        Node {
            row,
            showing: self.showing.without(covered),
            lonely: stride.moved(self.lonely) | left_alone,
            awake: [row.matching(1, len) & awake, row.matching(3, len) & awake],
            link,
        }
    }

    /// A rank that shows once will never match again, so which one it is makes no difference.
    #[inline(always)]
    fn key(&self) -> Row<WORDS> {
        self.row.without_ranks(self.lonely)
    }
}

/// The children of one batch.
struct Queue<const WORDS: usize> {
    nodes: [Node<WORDS>; QUEUE_LEN as usize],
    next: u8,
    end: u8,
}

/// The remainder changes nothing, but spares each index its check.
#[inline(always)]
fn slot(place: u8) -> usize {
    usize::from(place % QUEUE_LEN)
}

/// Where the queue of a row that is not short is, among those of its packing.
fn long_index(len: usize) -> usize {
    len - SHORT as usize - 1
}

/// The queues for rows of one packing, and the rows that they have held.
#[derive(Default)]
struct Queues<const WORDS: usize> {
    by_len: Vec<Queue<WORDS>>,
    seen: DeadEnds,
}

/// A proof that can pause. It is kept from one search to the next, for its memory's sake.
#[derive(Default)]
pub(crate) struct Prover {
    short: Queues<2>,
    long: Queues<6>,
    /// The lengths of the first row, and of those being served.
    start: u32,
    len: u32,
}

impl<const WORDS: usize> Queues<WORDS> {
    /// Puts the cards in the queue at `index`.
    fn begin(&mut self, cards: &[Card], index: usize, most_bytes: usize) {
        let (root, missing) = (Node::root(cards), (index + 1).saturating_sub(self.by_len.len()));
        self.by_len.reserve_exact(missing);
        self.by_len.extend((0..missing).map(|_| Queue { nodes: [root; _], next: 0, end: 0 }));
        let queue = &mut self.by_len[index];
        (queue.nodes[0], queue.next, queue.end) = (root, 0, 1);
        self.seen.reset::<WORDS>(most_bytes);
    }
}

impl Prover {
    pub(crate) fn begin(&mut self, cards: &[Card], memory_bytes: usize) {
        let (short, long) = cards.split_at(cards.len().min(SHORT as usize));
        let long_queues = long.len().max(self.long.by_len.len());
        let queue_bytes = (SHORT as usize + 1) * size_of::<Queue<2>>() + long_queues * size_of::<Queue<6>>();
        let table_bytes = memory_bytes.saturating_sub(queue_bytes) / 2;
        (self.start, self.len) = (cards.len() as u32, cards.len() as u32);
        self.short.begin(short, short.len(), table_bytes);
        if !long.is_empty() {
            self.long.begin(cards, long_index(cards.len()), table_bytes);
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
            let (len, Prover { short, long, .. }) = (self.len as usize, &mut *self);
            let served = if len <= SHORT as usize {
                let (shorter, rest) = short.by_len.split_at_mut(len);
                rest[0].serve(len as u32, goal, &mut shorter[len - 1], &mut short.seen, meter)
            } else if len == SHORT as usize + 1 {
                long.by_len[0].serve(len as u32, goal, &mut short.by_len[len - 1], &mut short.seen, meter)
            } else {
                let (shorter, rest) = long.by_len.split_at_mut(long_index(len));
                rest[0].serve(len as u32, goal, &mut shorter[long_index(len - 1)], &mut long.seen, meter)
            };
            match served? {
                Served::Nothing => self.len += 1,
                Served::Batch => self.len -= 1,
                Served::Goal(last) => return Ok(Proof::Reached(self.line_to(last))),
            }
        }
        Ok(Proof::Impossible)
    }

    /// A queue is refilled only when all that came of it is done, so every ancestor is still there.
    fn line_to(&self, mut link: Link) -> Line<Shift> {
        let backwards = (self.len..=self.start).map(|len| {
            let (queue, place) = (len as usize, usize::from(link.parent));
            let earlier = if len <= SHORT {
                self.short.by_len[queue].nodes[place].link
            } else {
                self.long.by_len[long_index(queue)].nodes[place].link
            };
            std::mem::replace(&mut link, earlier).stride.shift()
        });
        backwards.collect::<Line<Shift>>().iter().rev().copied().collect()
    }
}

enum Served {
    Nothing,
    Batch,
    Goal(Link),
}

impl<const WORDS: usize> Queue<WORDS> {
    /// Fills `children` from the next batch. Each pass writes every item, and counts only those
    /// that it keeps, so that the next one lands on top of a dropped one.
    #[inline(always)]
    fn serve<const CHILD: usize>(
        &mut self,
        len: u32,
        goal: u32,
        children: &mut Queue<CHILD>,
        seen: &mut DeadEnds,
        meter: &mut Meter<'_>,
    ) -> Result<Served, Cutoff> {
        if self.next == self.end {
            return Ok(Served::Nothing);
        }
        let mut links = [Link::default(); 256];
        let listed = self.list_moves(len, &mut links);
        meter.spend(listed.into())?;
        if len - 1 == goal && listed > 0 {
            return Ok(Served::Goal(links[0]));
        }

        let (mut hopeful, mut kept) = ([(Link::default(), 0); 256], 0_u8);
        for &link in &links[..listed.into()] {
            let parent = &self.nodes[slot(link.parent)];
            let covered = parent.row.code_at(link.stride.onto());
            let first = parent.row.code_at(if link.stride.onto() == 0 { link.stride.from() } else { 0 });
            hopeful[usize::from(kept)] = (link, covered);
            kept += u8::from(parent.showing.without(covered).fewest_piles(first) <= goal);
        }

        let mut built = 0_u8;
        for &(link, covered) in &hopeful[..kept.into()] {
            let child = self.nodes[slot(link.parent)].child::<CHILD>(link, covered, len - 1);
            children.nodes[slot(built)] = child;
            let has_move = child.awake[0] | child.awake[1] != 0;
            built += u8::from(has_move & !is_hopeless(child.row, child.showing, child.lonely, len - 1, goal));
        }

        // This pass is alone so that many of its misses of the cache can be waited for at once.
        let mut is_new = [false; 256];
        for (is_new, child) in is_new.iter_mut().zip(&children.nodes[..built.into()]) {
            *is_new = seen.is_new(child.key());
        }

        (children.next, children.end) = (0, 0);
        for place in 0..built {
            children.nodes[slot(children.end)] = children.nodes[slot(place)];
            children.end += u8::from(is_new[usize::from(place)]);
        }
        seen.make_room::<CHILD>(usize::from(children.end).div_ceil(ROWS_PER_INSERT));
        Ok(Served::Batch)
    }

    /// Takes the next parents, and gives how many moves they have.
    #[inline(always)]
    fn list_moves(&mut self, len: u32, links: &mut [Link; 256]) -> u8 {
        let (mut listed, batch) = (0, BATCH.min(QUEUE_LEN - 2 * len as u8));
        while self.next < self.end && listed < batch {
            for (mut piles, jumps) in self.nodes[slot(self.next)].awake.into_iter().zip([false, true]) {
                let end = listed + piles.count_ones() as u8;
                // Four at a time, whether there are four or not: most nodes then take one turn.
                loop {
                    for _ in 0..4 {
                        links[usize::from(listed)] =
                            Link { parent: self.next, stride: Stride::new(piles.trailing_zeros(), jumps) };
                        (piles, listed) = (piles & piles.wrapping_sub(1), listed + 1);
                    }
                    if piles == 0 {
                        break;
                    }
                }
                listed = end;
            }
            self.next += 1;
        }
        listed
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::ops::ControlFlow;

    use super::{Card, Meter, Proof, Prover};
    use crate::accordion::solver::classic::plain_best;
    use crate::accordion::{DealSize, Position, Rules, Table};

    /// Pauses often and forgets much, and has no beam to find the wins for it.
    fn reaches(prover: &mut Prover, cards: &[Card], goal: usize) -> bool {
        let mut watch = |_| ControlFlow::Continue(());
        let mut meter = Meter::new(u64::MAX, &mut watch);
        prover.begin(cards, 600_000);
        loop {
            let pause_at = meter.spent() + 1000;
            match prover.resume(goal as u32, &mut meter, pause_at).unwrap() {
                Proof::Reached(line) => {
                    let mut position = Position::new(Table::new(cards).unwrap(), Rules::CLASSIC);
                    line.iter().for_each(|&shift| position.make(shift).unwrap());
                    return position.score() == goal;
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
