//! Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use puz::interpreter::Verdict;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// Ctrl-C ends the program at once, except during work that watches for it and winds up by itself.
#[derive(Clone)]
pub(crate) struct Interrupt {
    pub(crate) is_requested: Arc<AtomicBool>,
    ends_program: Arc<AtomicBool>,
    /// The signal that asked, if that was not Ctrl-C.
    other_signal: Arc<AtomicUsize>,
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal()
}

/// Whether whoever started the program, such as a script's `&`, meant it not to hear a signal. Only
/// Linux tells this without `unsafe`.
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
    pub(crate) fn install() -> Interrupt {
        let interrupt = Interrupt {
            is_requested: Arc::default(),
            ends_program: Arc::new(AtomicBool::new(true)),
            other_signal: Arc::default(),
        };
        // Without a handler Ctrl-C still ends the program, so a failure here needs no report.
        if !is_ignored(SIGINT) {
            let (status, ends_program) =
                (Verdict::Interrupted.exit_status().into(), interrupt.ends_program.clone());
            let _ = match has_terminal() {
                true => flag::register_conditional_default(SIGINT, ends_program),
                false => flag::register_conditional_shutdown(SIGINT, status, ends_program),
            };
            let _ = flag::register(SIGINT, interrupt.is_requested.clone());
        }
        // Passing a limit on file size then fails the write, which is reported, instead of killing.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        interrupt
    }

    /// From now on, watched work also winds up for TERM, HUP and QUIT.
    pub(crate) fn also_when_told_to_end(&self) {
        #[cfg(unix)]
        for signal in
            [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT]
                .into_iter()
                .filter(|&signal| !is_ignored(signal))
        {
            let _ = flag::register_conditional_default(signal, self.ends_program.clone());
            let _ = flag::register_usize(signal, self.other_signal.clone(), signal as usize);
            let _ = flag::register(signal, self.is_requested.clone());
        }
    }

    /// A shell leaves its loop only if the program dies of the signal, rather than exiting.
    pub(crate) fn pass_on(&self) {
        if let signal @ 1.. = self.other_signal.load(Ordering::Relaxed) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        } else if self.is_requested() && has_terminal() {
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed)
    }

    pub(crate) fn clear(&self) {
        self.is_requested.store(false, Ordering::Relaxed);
    }

    /// Does work that watches for Ctrl-C.
    pub(crate) fn watched<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_ending(false, work)
    }

    /// Does what may block for ever, and so cannot watch.
    pub(crate) fn unwatched<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_ending(true, work)
    }

    fn with_ending<T>(&self, ends_program: bool, work: impl FnOnce() -> T) -> T {
        let before = self.ends_program.swap(ends_program, Ordering::Relaxed);
        let result = work();
        self.ends_program.store(before, Ordering::Relaxed);
        result
    }
}
