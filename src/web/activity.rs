//! What the engine is doing, which can be read, and stopped, while it does it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::interpreter::Monitor;

/// Jobs are numbered from 1, so that a late stop cannot hit the next one.
#[derive(Debug, Default)]
pub struct Activity {
    begun: AtomicU64,
    ended: AtomicU64,
    stopped: AtomicU64,
    pub positions: AtomicU64,
    /// Hears of the positions, where no other thread can read them.
    pub listener: OnceLock<fn(u64)>,
}

/// Stops its job when it is dropped, as it is when the tab that asked is closed.
pub struct Job(Arc<Activity>, u64);

impl Activity {
    pub fn begin(self: &Arc<Self>) -> Job {
        self.positions.store(0, Relaxed);
        Job(self.clone(), self.begun.fetch_add(1, Relaxed) + 1)
    }

    pub fn end(&self) {
        self.ended.store(self.begun.load(Relaxed), Relaxed);
    }

    pub fn is_busy(&self) -> bool {
        self.begun.load(Relaxed) != self.ended.load(Relaxed)
    }

    pub fn stop(&self) {
        self.stopped.fetch_max(self.begun.load(Relaxed), Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) > self.ended.load(Relaxed)
    }
}

impl Monitor for Arc<Activity> {
    fn is_interrupted(&self) -> bool {
        self.is_stopped()
    }

    fn search_progressed(&mut self, positions: u64, _budget: u64) {
        self.positions.store(positions, Relaxed);
        if let Some(listener) = self.listener.get() {
            listener(positions);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.stopped.fetch_max(self.1, Relaxed);
    }
}
