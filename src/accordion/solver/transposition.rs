//! A transposition table: the positions that a proof need not search again.
//!
//! The table is direct-mapped. A row's hash picks one slot, and storing the row evicts whatever was there.
//! Whole rows are stored, so a collision can only make the proof repeat work, and never mislead it.

use super::row::PackedRow;

/// The size that a table starts at. Most searches are small, and must not wait for more to be cleared.
const INITIAL_WORDS: usize = 1 << 13;

/// A lossy set of rows, which grows up to a memory limit.
///
/// Every call must use the `WORDS` that the last [`TranspositionTable::reset`] did.
#[derive(Default)]
pub(super) struct TranspositionTable {
    /// The slots, of `WORDS` words each. An empty slot is all zeros.
    words: Vec<u64>,
    /// The base-2 logarithm of the number of slots.
    slot_bits: u32,
    max_bytes: usize,
    inserts_until_growth: usize,
}

impl TranspositionTable {
    /// Forgets every row. From now on the table holds rows of `WORDS` words, in at most `max_bytes`.
    pub(super) fn reset<const WORDS: usize>(&mut self, max_bytes: usize) {
        self.release();
        self.words.clear();
        self.max_bytes = max_bytes;
        self.slot_bits = (INITIAL_WORDS / WORDS).ilog2();
        self.words.reserve_exact(WORDS << self.slot_bits);
        self.words.resize(WORDS << self.slot_bits, 0);
        self.inserts_until_growth = 1 << self.slot_bits;
    }

    /// Frees the table if it has grown. It must then be reset before it is used.
    pub(super) fn release(&mut self) {
        if self.words.capacity() > INITIAL_WORDS {
            self.words = Vec::new();
        }
    }

    /// Returns the one slot that `row` can be stored in, which the top bits of its hash choose.
    #[inline(always)]
    fn slot<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> &mut [u64] {
        let start = (row.hash() >> (64 - self.slot_bits)) as usize * WORDS;
        &mut self.words[start..start + WORDS]
    }

    /// Returns whether `row` is stored. The comparison does not branch.
    #[inline(always)]
    pub(super) fn contains<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> bool {
        let pairs = self.slot(row).iter().zip(row.0);
        pairs.fold(0, |difference, (stored, word)| difference | stored ^ word) == 0
    }

    /// Stores `row`, and grows the table if that is due.
    #[inline(always)]
    pub(super) fn insert<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) {
        self.slot(row).copy_from_slice(&row.0);
        self.record_inserts::<WORDS>(1);
    }

    /// Reads both ends of the row's slot, which brings the slot into the cache. The result means nothing, but
    /// the caller must use it, or the reads are optimised away.
    #[inline(always)]
    pub(super) fn prefetch<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> u64 {
        let slot = self.slot(row);
        slot[0] ^ slot[WORDS - 1]
    }

    /// Stores `row`, and returns whether it was absent. The caller must follow a run of these with
    /// [`TranspositionTable::record_inserts`], or the table never grows.
    #[inline(always)]
    pub(super) fn insert_if_new<const WORDS: usize>(&mut self, row: PackedRow<WORDS>) -> bool {
        let pairs = self.slot(row).iter_mut().zip(row.0);
        pairs.fold(0, |difference, (stored, word)| difference | std::mem::replace(stored, word) ^ word) != 0
    }

    /// Counts `new_rows` insertions, and grows the table if they make that due.
    #[inline(always)]
    pub(super) fn record_inserts<const WORDS: usize>(&mut self, new_rows: usize) {
        self.inserts_until_growth = self.inserts_until_growth.saturating_sub(new_rows);
        if self.inserts_until_growth == 0 {
            self.grow::<WORDS>();
        }
    }

    /// Doubles the table in place. If there is not the memory for that, the table stops growing.
    #[cold]
    fn grow<const WORDS: usize>(&mut self) {
        let len = self.words.len();
        // While it reallocates, the allocator may hold the old table as well as the doubled one.
        let fits = len.saturating_mul(3 * size_of::<u64>()) <= self.max_bytes;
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
