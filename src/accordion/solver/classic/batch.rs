//! A batch of positions of one length, and how the next batch is made from it.
//!
//! A batch is a structure of arrays. Each field is a column with an element for each of 128 *slots*, so a
//! loop over the slots compiles to vector instructions. Children are made in separate passes, none of which
//! branches on the cards: a mispredicted branch costs more than all the rest of a position.
//!
//! 1. [`Batch::list_moves`] writes down the moves of the next few live parents.
//! 2. [`Batch::make_moves`] makes move `n` of that list into slot `n` of the children's batch.
//! 3. [`Batch::retain_new`], or the caller with [`Batch::keep`], marks the children that are *live*, which
//!    means worth searching further. The others are not moved, only left out of that list.
//!
//! With two live parents, in slots 0 and 4:
//!
//! ```text
//! the parents' list of moves     the children's batch
//! parent  from  onto
//! 0       b     a            ->  slot 0
//! 0       d     a            ->  slot 1, which has no move
//! 4       c     b            ->  slot 2                       live = [0, 2]
//! ```
//!
//! The list stays in the parents' batch, where [`Batch::origin_of`] reads it to trace a line back.

use std::array::from_fn;

use super::lanes::{Lane, PileMask};
use crate::accordion::solver::row::PackedRow;
use crate::accordion::solver::transposition::TranspositionTable;
use crate::accordion::{Label, Move};

/// The number of slots in a batch.
pub(super) const CAPACITY: usize = 128;
/// The number of moves that listing writes at once, whether there are so many or not. That saves a branch for
/// each move.
const MOVES_PER_WRITE: usize = 3;
/// The number of children that are made together. Only whole runs are made, so no loop has a remainder.
const RUN_LEN: usize = 16;

/// One value for each slot.
type Column<T> = [T; CAPACITY];

/// Up to [`CAPACITY`] positions of one length, and the moves most recently listed from them.
pub(super) struct Batch<W> {
    /// The [`Lane::planes`] of each position.
    planes: [Column<W>; 6],
    /// The [`Lane::ranks`] of each position.
    ranks: [Column<u16>; 4],
    /// The piles that can go 1, and those that can go 3, leaving out any that the search has put to sleep.
    awake: [Column<W>; 2],
    /// The slots of the positions that are worth searching further.
    live: Column<u8>,
    /// The index in `live` of the first position whose moves have not been listed.
    next_live: usize,
    /// The number of elements of `live` in use.
    live_count: usize,
    /// The slot here that each listed move is made from. Move `n` makes slot `n` of the next batch.
    parent: Column<u8>,
    /// The pile that each listed move starts from, as a mask.
    from: Column<W>,
    /// The pile that each listed move covers, as a mask.
    onto: Column<W>,
}

/// Returns `slot` as an index of a column. The remainder changes nothing, but lets the compiler drop the
/// bounds check.
#[inline(always)]
fn in_bounds(slot: impl Into<usize>) -> usize {
    slot.into() % CAPACITY
}

impl<W: PileMask> Batch<W> {
    pub(super) fn empty() -> Self {
        let column = [W::zero(); CAPACITY];
        let slots = [0; CAPACITY];
        Batch {
            planes: [column; 6],
            ranks: [[0; CAPACITY]; 4],
            awake: [column; 2],
            live: slots,
            next_live: 0,
            live_count: 0,
            parent: slots,
            from: column,
            onto: column,
        }
    }

    /// Replaces the contents with these rows of `len` piles, all live and with every move awake.
    pub(super) fn begin(&mut self, lanes: impl IntoIterator<Item = Lane<W>>, len: u32) {
        let all = W::truncated((1 << len) - 1);
        self.clear_live();
        for (slot, lane) in lanes.into_iter().enumerate() {
            self.put(slot, lane, all);
            self.keep(slot);
        }
    }

    /// Marks no position as live.
    #[inline(always)]
    pub(super) fn clear_live(&mut self) {
        self.next_live = 0;
        self.live_count = 0;
    }

    /// Marks the position in `slot` as live.
    #[inline(always)]
    pub(super) fn keep(&mut self, slot: usize) {
        self.live[in_bounds(self.live_count)] = slot as u8;
        self.live_count += 1;
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> Lane<W> {
        Lane {
            planes: from_fn(|plane| self.planes[plane][slot]),
            ranks: from_fn(|suit| self.ranks[suit][slot]),
        }
    }

    /// Stores a position in `slot`, together with the legal moves of its `awake` piles.
    #[inline(always)]
    fn put(&mut self, slot: usize, lane: Lane<W>, awake: W) {
        let awake = [lane.matching::<1>(awake), lane.matching::<3>(awake)];
        self.planes.iter_mut().zip(lane.planes).for_each(|(column, plane)| column[slot] = plane);
        self.ranks.iter_mut().zip(lane.ranks).for_each(|(column, ranks)| column[slot] = ranks);
        self.awake.iter_mut().zip(awake).for_each(|(column, piles)| column[slot] = piles);
    }

    /// Returns the move that made `slot` of the next batch, and the slot here that it was made from.
    pub(super) fn origin_of(&self, slot: usize) -> (Move, usize) {
        let [from, onto] = [self.from, self.onto].map(|column| column[slot].trailing_zeros() as u8);
        (Move::left(Label(from), from - onto), self.parent[slot].into())
    }

    /// Lists the moves of as many of the remaining live positions as are sure to fit, and returns the number
    /// of moves. The rows have `len` piles.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, len: u32) -> usize {
        let mut listed = 0;
        let mut next = self.next_live;
        while next < self.live_count && listed + 2 * len as usize + MOVES_PER_WRITE <= CAPACITY {
            let parent = self.live[in_bounds(next)];
            for (column, distance) in [(0, 1), (1, 3)] {
                let mut piles = self.awake[column][in_bounds(parent)];
                let end = listed + piles.count_ones() as usize;
                loop {
                    for _ in 0..MOVES_PER_WRITE {
                        let from = piles ^ piles.without_first();
                        let slot = in_bounds(listed);
                        self.parent[slot] = parent;
                        self.from[slot] = from;
                        self.onto[slot] = from >> distance;
                        piles = piles ^ from;
                        listed += 1;
                    }
                    if piles.is_zero() {
                        break;
                    }
                }
                // Any surplus entries are empty moves, which the next ones overwrite.
                listed = end;
            }
            next += 1;
        }
        self.next_live = next;
        listed
    }

    /// Makes the first `listed` moves, and stores the results in `children`.
    ///
    /// `awake_piles` is given each child's slot, the child, and the pile that was landed on. It returns the
    /// piles that may move next. Because only whole runs are made, it is also called on some slots from
    /// `listed` up, which hold rubbish.
    #[inline(always)]
    pub(super) fn make_moves<C: PileMask>(
        &self,
        listed: usize,
        children: &mut Batch<C>,
        mut awake_piles: impl FnMut(usize, &Lane<C>, C) -> C,
    ) {
        for start in (0..listed.div_ceil(RUN_LEN).min(CAPACITY / RUN_LEN)).map(|run| run * RUN_LEN) {
            // Fetching the parents cannot be done as vectors, so it is kept out of the loop that can.
            let mut planes = [[W::zero(); RUN_LEN]; 6];
            let mut ranks = [[0; RUN_LEN]; 4];
            for lane in 0..RUN_LEN {
                let parent = in_bounds(self.parent[start + lane]);
                planes.iter_mut().zip(&self.planes).for_each(|(run, column)| run[lane] = column[parent]);
                ranks.iter_mut().zip(&self.ranks).for_each(|(run, column)| run[lane] = column[parent]);
            }

            for lane in 0..RUN_LEN {
                let parent = Lane {
                    planes: from_fn(|plane| planes[plane][lane]),
                    ranks: from_fn(|suit| ranks[suit][lane]),
                };
                let slot = start + lane;
                let onto = self.onto[slot];
                let child = parent.after(self.from[slot], onto).truncated();
                children.put(slot, child, awake_piles(slot, &child, C::truncated(onto.as_())));
            }
        }
    }

    /// Returns the whole row in `slot` as a key for a transposition table: one plane to each of six words, or
    /// three 16-bit planes to each of two.
    ///
    /// The two-word layout is not [`PackedRow`]'s own, so a key is good only for hashing and comparing.
    #[inline(always)]
    fn key<const WORDS: usize>(&self, slot: u8) -> PackedRow<WORDS> {
        let mut key = PackedRow([0; WORDS]);
        for (index, plane) in self.get(in_bounds(slot)).planes.into_iter().enumerate() {
            key.0[index % WORDS] |= plane.as_() << (index / WORDS * 16);
        }
        key
    }

    /// Marks as live those of the first `child_count` positions that have an awake move and are not in
    /// `seen`, and adds them to `seen`. Returns how many there are.
    #[inline(always)]
    pub(super) fn retain_new<const WORDS: usize>(
        &mut self,
        child_count: usize,
        seen: &mut TranspositionTable,
    ) -> usize {
        // Both filters write every slot to `live`, and advance past it only if it passes. That needs no
        // branch.
        let mut with_move = 0;
        for slot in 0..child_count.min(CAPACITY) {
            self.live[in_bounds(with_move)] = slot as u8;
            with_move += usize::from(!(self.awake[0][slot] | self.awake[1][slot]).is_zero());
        }

        // A loop that only reads waits for all of its rows' memory at once, and not for each in turn.
        if WORDS > 2 {
            let prefetch = |ends, &slot: &u8| ends ^ seen.prefetch(self.key::<WORDS>(slot));
            std::hint::black_box(self.live[..with_move.min(CAPACITY)].iter().fold(0, prefetch));
        }

        let mut new = 0;
        for index in 0..with_move.min(CAPACITY) {
            let slot = self.live[index];
            let key = self.key::<WORDS>(slot);
            self.live[in_bounds(new)] = slot;
            new += usize::from(seen.insert_if_new(key));
        }
        self.next_live = 0;
        self.live_count = new;
        new
    }
}
