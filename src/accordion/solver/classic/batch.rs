//! The positions of one length that a search is working on, and how the next are made of them.
//!
//! Each field is a column, and each step is a pass of its own that does not branch on the cards:
//! a mispredicted branch costs more than all the rest of a position.

use std::array::from_fn;

use super::lanes::{Lane, Word};
use crate::accordion::solver::row::PackedRow;
use crate::accordion::solver::transposition::DeadEnds;
use crate::accordion::{Label, Move};

pub(super) const CAPACITY: usize = 128;
/// Listing writes this many moves at once, whether there are so many or not.
const LISTED_AT_ONCE: usize = 3;
/// Positions are made in runs of this many, so that no loop has a remainder.
const RUN: usize = 16;

type Column<T> = [T; CAPACITY];

pub(super) struct Batch<W> {
    planes: [Column<W>; 6],
    ranks: [Column<u16>; 4],
    /// The piles that can go 1 and are awake, and those that can go 3.
    awake: [Column<W>; 2],
    /// The places of the positions that are worth going on from. Those before `next` have been.
    live: Column<u8>,
    next: usize,
    end: usize,
    /// The moves from this batch that made the next shorter one, place by place.
    parent: Column<u8>,
    from: Column<W>,
    onto: Column<W>,
}

/// The remainder changes nothing, but spares each index its check.
#[inline(always)]
fn slot(place: impl Into<usize>) -> usize {
    place.into() % CAPACITY
}

impl<W: Word> Batch<W> {
    pub(super) fn empty() -> Self {
        let (column, places) = ([W::zero(); CAPACITY], [0; CAPACITY]);
        let (planes, ranks, awake) = ([column; 6], [[0; CAPACITY]; 4], [column; 2]);
        Batch {
            planes,
            ranks,
            awake,
            live: places,
            next: 0,
            end: 0,
            parent: places,
            from: column,
            onto: column,
        }
    }

    /// Holds these positions, with every move awake.
    pub(super) fn begin(&mut self, lanes: impl IntoIterator<Item = Lane<W>>, len: u32) {
        let all = W::narrowed((1 << len) - 1);
        self.forget();
        for (place, lane) in lanes.into_iter().enumerate() {
            self.put(place, lane, all);
            self.keep(place);
        }
    }

    #[inline(always)]
    pub(super) fn forget(&mut self) {
        (self.next, self.end) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, place: usize) {
        self.live[slot(self.end)] = place as u8;
        self.end += 1;
    }

    #[inline(always)]
    fn get(&self, place: usize) -> Lane<W> {
        Lane {
            planes: from_fn(|plane| self.planes[plane][place]),
            ranks: from_fn(|suit| self.ranks[suit][place]),
        }
    }

    #[inline(always)]
    fn put(&mut self, place: usize, lane: Lane<W>, awake: W) {
        let awake = [lane.matching::<1>(awake), lane.matching::<3>(awake)];
        self.planes.iter_mut().zip(lane.planes).for_each(|(column, plane)| column[place] = plane);
        self.ranks.iter_mut().zip(lane.ranks).for_each(|(column, ranks)| column[place] = ranks);
        self.awake.iter_mut().zip(awake).for_each(|(column, piles)| column[place] = piles);
    }

    /// The move that made a place of the next batch, and the place here that it was made from.
    pub(super) fn move_to(&self, place: usize) -> (Move, usize) {
        let [from, onto] = [self.from, self.onto].map(|column| column[place].trailing_zeros() as u8);
        (Move::left(Label(from), from - onto), self.parent[place].into())
    }

    /// Lists the moves of as many live positions as fit, and gives how many moves those are.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, len: u32) -> usize {
        let (mut listed, mut next) = (0, self.next);
        while next < self.end && listed + 2 * len as usize + LISTED_AT_ONCE <= CAPACITY {
            let parent = self.live[slot(next)];
            for (column, distance) in [(0, 1), (1, 3)] {
                let mut piles = self.awake[column][slot(parent)];
                let end = listed + piles.count_ones() as usize;
                loop {
                    for _ in 0..LISTED_AT_ONCE {
                        let (from, place) = (piles ^ piles.but_first(), slot(listed));
                        (self.parent[place], self.from[place], self.onto[place]) =
                            (parent, from, from >> distance);
                        (piles, listed) = (piles ^ from, listed + 1);
                    }
                    if piles.is_zero() {
                        break;
                    }
                }
                listed = end;
            }
            next += 1;
        }
        self.next = next;
        listed
    }

    /// Makes the listed moves. `awake` is given each child's place, the child and the pile that was
    /// landed on, and says which piles may move next. It is also given some lanes of rubbish.
    #[inline(always)]
    pub(super) fn make_moves<C: Word>(
        &self,
        listed: usize,
        children: &mut Batch<C>,
        mut awake: impl FnMut(usize, &Lane<C>, C) -> C,
    ) {
        for start in (0..listed.div_ceil(RUN).min(CAPACITY / RUN)).map(|run| run * RUN) {
            // Fetching the parents cannot be done as vectors, so it is kept out of the loop that can.
            let (mut planes, mut ranks) = ([[W::zero(); RUN]; 6], [[0; RUN]; 4]);
            for lane in 0..RUN {
                let parent = slot(self.parent[start + lane]);
                planes.iter_mut().zip(&self.planes).for_each(|(run, column)| run[lane] = column[parent]);
                ranks.iter_mut().zip(&self.ranks).for_each(|(run, column)| run[lane] = column[parent]);
            }
            for lane in 0..RUN {
                let parent = Lane {
                    planes: from_fn(|plane| planes[plane][lane]),
                    ranks: from_fn(|suit| ranks[suit][lane]),
                };
                let (place, onto) = (start + lane, self.onto[start + lane]);
                let child = parent.after(self.from[place], onto).narrowed();
                children.put(place, child, awake(place, &child, C::narrowed(onto.as_())));
            }
        }
    }

    /// The whole row: a plane to each word, or three short planes.
    #[inline(always)]
    fn key<const WORDS: usize>(&self, place: u8) -> PackedRow<WORDS> {
        let mut key = PackedRow([0; WORDS]);
        for (index, plane) in self.get(slot(place)).planes.into_iter().enumerate() {
            key.0[index % WORDS] |= plane.as_() << (index / WORDS * 16);
        }
        key
    }

    /// Of the first `made` positions, keeps those that have a move and are new. Gives how many.
    #[inline(always)]
    pub(super) fn sift<const WORDS: usize>(&mut self, made: usize, seen: &mut DeadEnds) -> usize {
        let mut moving = 0;
        for place in 0..made.min(CAPACITY) {
            self.live[slot(moving)] = place as u8;
            moving += usize::from(!(self.awake[0][place] | self.awake[1][place]).is_zero());
        }
        // A loop that only reads waits for all of its rows' memory at once, and not for each in turn.
        if WORDS > 2 {
            let fetch = |ends, &place: &u8| ends ^ seen.fetch(self.key::<WORDS>(place));
            std::hint::black_box(self.live[..moving.min(CAPACITY)].iter().fold(0, fetch));
        }
        let mut new = 0;
        for index in 0..moving.min(CAPACITY) {
            let place = self.live[index];
            let key = self.key::<WORDS>(place);
            self.live[slot(new)] = place;
            new += usize::from(seen.is_new(key));
        }
        (self.next, self.end) = (0, new);
        new
    }
}
