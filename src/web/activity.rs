//! Lets another thread watch and stop the request that the session is working on.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::interpreter::Monitor;

/// The status of a session's work, which can be used while the session itself is busy.
///
/// Each request is a job, and one job runs at a time. Jobs are numbered from 1, and a stop names its
/// job, so a stop that arrives late cannot interrupt the next one.
#[derive(Debug, Default)]
pub struct Activity {
    /// The number of the latest job to begin.
    last_begun: AtomicU64,
    /// The number of the latest job to end.
    last_ended: AtomicU64,
    /// The number of the latest job that was asked to stop.
    last_stopped: AtomicU64,
    /// The number of positions that the latest job's search has visited.
    pub positions: AtomicU64,
    /// A function that is called with each new count of positions. The static site needs it, as no
    /// other thread can read `positions` there.
    pub listener: OnceLock<fn(u64)>,
}

/// A guard that stops its job when it is dropped, as happens when the tab that asked is closed.
pub struct JobGuard {
    activity: Arc<Activity>,
    job_number: u64,
}

impl Activity {
    /// Starts a job, and returns a guard that stops the job when it is dropped.
    pub fn begin(self: &Arc<Self>) -> JobGuard {
        self.positions.store(0, Relaxed);
        JobGuard { activity: self.clone(), job_number: self.last_begun.fetch_add(1, Relaxed) + 1 }
    }

    /// Marks the current job as finished.
    pub fn end(&self) {
        self.last_ended.store(self.last_begun.load(Relaxed), Relaxed);
    }

    /// Returns whether a job has begun and not yet ended.
    pub fn is_busy(&self) -> bool {
        self.last_begun.load(Relaxed) != self.last_ended.load(Relaxed)
    }

    /// Asks the current job to stop. Does nothing if no job is running.
    pub fn stop(&self) {
        self.last_stopped.fetch_max(self.last_begun.load(Relaxed), Relaxed);
    }

    /// Returns whether the job that is running has been asked to stop.
    pub(crate) fn is_stopped(&self) -> bool {
        self.last_stopped.load(Relaxed) > self.last_ended.load(Relaxed)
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

impl Drop for JobGuard {
    fn drop(&mut self) {
        self.activity.last_stopped.fetch_max(self.job_number, Relaxed);
    }
}
