//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::interpreter::Verdict;

/// Ctrl-C ends the program at once, except during work that watches for it and winds up by itself.
#[derive(Clone)]
pub(super) struct Interrupt {
    pub(super) is_requested: Arc<AtomicBool>,
    ends_program: Arc<AtomicBool>,
}

impl Interrupt {
    pub(super) fn install() -> Interrupt {
        let interrupt =
            Interrupt { is_requested: Arc::default(), ends_program: Arc::new(AtomicBool::new(true)) };
        // Without a handler Ctrl-C still ends the program, so a failure here needs no report.
        let status = Verdict::Interrupted.exit_status().into();
        let _ = flag::register_conditional_shutdown(SIGINT, status, interrupt.ends_program.clone());
        let _ = flag::register(SIGINT, interrupt.is_requested.clone());
        // Passing a limit on file size then fails the write, which is reported, instead of killing.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        interrupt
    }

    pub(super) fn is_requested(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed)
    }

    pub(super) fn clear(&self) {
        self.is_requested.store(false, Ordering::Relaxed);
    }

    /// Does work that watches for Ctrl-C.
    pub(super) fn watched<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_ending(false, work)
    }

    /// Does what may block for ever, and so cannot watch.
    pub(super) fn unwatched<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_ending(true, work)
    }

    fn with_ending<T>(&self, ends_program: bool, work: impl FnOnce() -> T) -> T {
        let before = self.ends_program.swap(ends_program, Ordering::Relaxed);
        let result = work();
        self.ends_program.store(before, Ordering::Relaxed);
        result
    }
}
