//! The positions that a proof need not search again.
//!
//! Whole rows are stored, so a hash collision can only make the proof forget, never mislead it.

use super::row::PackedRow;

/// Most searches are small, and must not wait for more than this to be cleared.
const FIRST_WORDS: usize = 1 << 13;

#[derive(Default)]
pub(super) struct DeadEnds {
    words: Vec<u64>,
    slot_bits: u32,
    most_bytes: usize,
    inserts_until_growth: usize,
}

impl DeadEnds {
    /// Forgets everything, and from now on holds rows of this width in at most `most_bytes`.
    pub(super) fn reset<const WORDS: usize>(&mut self, most_bytes: usize) {
        self.release();
        self.words.clear();
        self.most_bytes = most_bytes;
        self.slot_bits = (FIRST_WORDS / WORDS).ilog2();
        self.words.reserve_exact(WORDS << self.slot_bits);
        self.words.resize(WORDS << self.slot_bits, 0);
        self.inserts_until_growth = 1 << self.slot_bits;
    }

    /// Gives back the memory of a hard search.
    pub(super) fn release(&mut self) {
        if self.words.capacity() > FIRST_WORDS {
            self.words = Vec::new();
        }
    }

    #[inline(always)]
    fn slot<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> &mut [u64] {
        let start = (row.hash() >> (64 - self.slot_bits)) as usize * WORDS;
        &mut self.words[start..start + WORDS]
    }

    #[inline(always)]
    pub(super) fn contains<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> bool {
        let pairs = self.slot(row).iter().zip(row.0);
        pairs.fold(0, |difference, (stored, word)| difference | stored ^ word) == 0
    }

    #[inline(always)]
    pub(super) fn insert<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) {
        self.slot(row).copy_from_slice(&row.0);
        self.make_room::<WORDS>(1);
    }

    /// Reads both ends of the row's slot, which brings it into the cache.
    #[inline(always)]
    pub(super) fn fetch<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> u64 {
        let slot = self.slot(row);
        slot[0] ^ slot[WORDS - 1]
    }

    /// Stores the row, and says whether it was not there. [`DeadEnds::make_room`] must follow.
    #[inline(always)]
    pub(super) fn is_new<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> bool {
        let pairs = self.slot(row).iter_mut().zip(row.0);
        pairs.fold(0, |difference, (stored, word)| difference | std::mem::replace(stored, word) ^ word) != 0
    }

    /// Grows, if this many new rows make that due.
    #[inline(always)]
    pub(super) fn make_room<const WORDS: usize>(&mut self, new_rows: usize) {
        self.inserts_until_growth = self.inserts_until_growth.saturating_sub(new_rows);
        if self.inserts_until_growth == 0 {
            self.grow::<WORDS>();
        }
    }

    #[cold]
    fn grow<const WORDS: usize>(&mut self) {
        let len = self.words.len();
        // While it moves, the allocator may hold the old table as well as the doubled one.
        let fits = len.saturating_mul(3 * size_of::<u64>()) <= self.most_bytes;
        if !fits || self.words.try_reserve_exact(len).is_err() {
            self.inserts_until_growth = usize::MAX;
            return;
        }
        self.words.resize(2 * len, 0);
        self.slot_bits += 1;
        self.inserts_until_growth = 1 << (self.slot_bits - 2);
        // A row's new slot is never left of its old one, so right to left overwrites nothing.
        for start in (0..len).step_by(WORDS).rev() {
            let row: PackedRow<WORDS> =
                PackedRow(std::array::from_fn(|i| std::mem::take(&mut self.words[start + i])));
            if row != PackedRow::EMPTY {
                self.slot(row).copy_from_slice(&row.0);
            }
        }
    }
}
