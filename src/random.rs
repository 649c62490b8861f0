//! Random choices that are the same on every machine. `fastrand` draws a `usize` in one way on 32-bit
//! machines and in another on 64-bit ones, so `clippy.toml` forbids its methods that do.

use std::ops::{Bound, RangeBounds};

/// A random number generator whose choices do not depend on the width of `usize`.
pub trait PortableRng {
    /// Returns a random index in `range`, which must not be empty.
    fn index(&mut self, range: impl RangeBounds<usize>) -> usize;

    /// Returns one of the choices at random, or `None` if there are none.
    fn choose<T>(&mut self, choices: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> Option<T> {
        let mut choices = choices.into_iter();
        let len = choices.len();
        if len == 0 {
            return None;
        }
        choices.nth(self.index(..len))
    }

    /// Shuffles `items`, by the Fisher-Yates method.
    fn shuffle_portably<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(..=last));
        }
    }
}

impl PortableRng for fastrand::Rng {
    fn index(&mut self, range: impl RangeBounds<usize>) -> usize {
        let widen = |bound: Bound<&usize>| bound.map(|&number| number as u64);
        self.u64((widen(range.start_bound()), widen(range.end_bound()))) as usize
    }
}
