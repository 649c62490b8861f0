//! Counts the memory of the lists and texts that a script makes, so that a runaway loop is refused.
//!
//! Each of them holds a [`Charge`], which gives its bytes back when the last copy of the value is
//! dropped. A list that many variables share therefore counts once.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

const MAX_TOTAL_BYTES: usize = 64 << 20;

/// The limit that a value would pass.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum SizeError {
    #[error("this text would be longer than the limit of 64 KiB")]
    Text,
    #[error("this list would have more than the limit of 1,000,000 items")]
    List,
    #[error("all values together would be larger than the limit of 64 MiB")]
    Total,
}

/// The bytes that one script's values take at present. Its clones share the count.
#[derive(Clone, Default)]
pub(crate) struct MemoryMeter(Arc<AtomicUsize>);

impl MemoryMeter {
    /// Fails if `bytes` more would pass the limit.
    pub(crate) fn check_room(&self, bytes: usize) -> Result<(), SizeError> {
        if self.0.load(Relaxed) + bytes > MAX_TOTAL_BYTES { Err(SizeError::Total) } else { Ok(()) }
    }

    /// Counts `bytes` until the result is dropped. The caller has already checked for room.
    pub(super) fn charge(&self, bytes: usize) -> Charge {
        let mut charge = Charge { meter: self.clone(), bytes: 0 };
        charge.add(bytes);
        charge
    }
}

/// Some bytes that count on a [`MemoryMeter`] for as long as this lives.
pub(super) struct Charge {
    meter: MemoryMeter,
    bytes: usize,
}

impl Charge {
    pub(super) fn add(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.meter.0.fetch_add(bytes, Relaxed);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.0.fetch_sub(self.bytes, Relaxed);
    }
}
