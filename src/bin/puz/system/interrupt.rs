//! Handles Ctrl-C, and the other signals that ask the program to end.
//!
//! Ctrl-C ends the program at once, except inside `Interrupt::catch_during`. There it only sets a flag, which
//! the work polls so that it can wind up by itself.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use puz::interpreter::Verdict;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// A handle on the program's signal handlers. Clones share their state.
#[derive(Clone)]
pub(crate) struct Interrupt {
    /// Whether a signal has been caught since the last [`Interrupt::clear`].
    pub(crate) is_requested: Arc<AtomicBool>,
    /// Whether a signal ends the program, instead of only setting `is_requested`.
    exits_at_once: Arc<AtomicBool>,
    /// The number of the signal that was caught, if that was not Ctrl-C. Otherwise it is 0.
    other_signal: Arc<AtomicUsize>,
}

/// Returns whether any of the three standard streams is a terminal.
fn has_terminal() -> bool {
    io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal()
}

/// Returns whether whoever started the program, such as a shell script's `&`, set a signal to be ignored.
/// Only Linux tells this without `unsafe`.
#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign >> (signal - 1) & 1 == 1)
}

#[cfg(not(target_os = "linux"))]
fn is_ignored(_signal: i32) -> bool {
    false
}

impl Interrupt {
    /// Installs the handlers, unless Ctrl-C is being ignored. Call it once.
    pub(crate) fn install() -> Interrupt {
        let interrupt = Interrupt {
            is_requested: Arc::default(),
            exits_at_once: Arc::new(AtomicBool::new(true)),
            other_signal: Arc::default(),
        };

        // Without a handler Ctrl-C still ends the program, so a failure here needs no report.
        if !is_ignored(SIGINT) {
            let exits_at_once = interrupt.exits_at_once.clone();
            let _ = if has_terminal() {
                flag::register_conditional_default(SIGINT, exits_at_once)
            } else {
                let status = Verdict::Interrupted.exit_status().into();
                flag::register_conditional_shutdown(SIGINT, status, exits_at_once)
            };
            let _ = flag::register(SIGINT, interrupt.is_requested.clone());
        }

        // With this handler, passing a limit on file size fails the write, which is reported, instead of
        // killing the program.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        interrupt
    }

    /// Treats TERM, HUP and QUIT like Ctrl-C from now on, so that work can wind up for them too.
    pub(crate) fn catch_termination_signals(&self) {
        #[cfg(unix)]
        for signal in
            [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT]
                .into_iter()
                .filter(|&signal| !is_ignored(signal))
        {
            let _ = flag::register_conditional_default(signal, self.exits_at_once.clone());
            let _ = flag::register_usize(signal, self.other_signal.clone(), signal as usize);
            let _ = flag::register(signal, self.is_requested.clone());
        }
    }

    /// Ends the program by the signal that was caught, since a shell leaves its loop only if the program dies
    /// of the signal. Returns if there was none, or if it was Ctrl-C and there is no terminal.
    pub(crate) fn reraise(&self) {
        if let signal @ 1.. = self.other_signal.load(Ordering::Relaxed) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        } else if self.is_requested() && has_terminal() {
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
    }

    /// Returns whether a signal has asked the work to stop.
    pub(crate) fn is_requested(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed)
    }

    /// Forgets the request to stop, so that more work can run.
    pub(crate) fn clear(&self) {
        self.is_requested.store(false, Ordering::Relaxed);
    }

    /// Runs work that polls [`Interrupt::is_requested`]. Meanwhile Ctrl-C only sets that flag.
    pub(crate) fn catch_during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_exit_mode(false, work)
    }

    /// Runs work that may block for ever, and so cannot poll. Meanwhile Ctrl-C ends the program at once.
    pub(crate) fn exit_during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_exit_mode(true, work)
    }

    fn with_exit_mode<T>(&self, exits_at_once: bool, work: impl FnOnce() -> T) -> T {
        let before = self.exits_at_once.swap(exits_at_once, Ordering::Relaxed);
        let result = work();
        self.exits_at_once.store(before, Ordering::Relaxed);
        result
    }
}
