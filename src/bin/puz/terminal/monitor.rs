//! Connects an interpreter to a person at a terminal: real files, Ctrl-C and a progress bar.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use puz::{Engine, Monitor};

use crate::system::{Interrupt, InterruptibleDisk};

/// How long a search runs before its progress bar appears.
const PROGRESS_BAR_DELAY: Duration = Duration::from_millis(500);

/// Creates an ASCII progress bar on stderr, which shows only on a terminal.
///
/// `template` should stay short of the full width, or the `^C` that the terminal echoes wraps the line and
/// strands the bar.
pub(crate) fn progress_bar(len: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len).with_style(style.progress_chars("=> "))
}

/// A monitor that stops a script at Ctrl-C, and shows a bar for a search that takes a while.
pub(crate) struct TerminalMonitor {
    interrupt: Interrupt,
    /// When the current search first reported progress.
    search_started: Option<Instant>,
    bar: Option<ProgressBar>,
}

/// The engine of the prompt and the debugger.
pub(crate) type TerminalEngine = Engine<InterruptibleDisk<TerminalMonitor>, TerminalMonitor>;

/// Returns a monitor that stops a script when `interrupt` is requested.
pub(crate) fn terminal_monitor(interrupt: &Interrupt) -> TerminalMonitor {
    TerminalMonitor { interrupt: interrupt.clone(), search_started: None, bar: None }
}

/// Returns the real file system, whose waits end when `interrupt` is requested.
pub(crate) fn terminal_files(interrupt: &Interrupt) -> InterruptibleDisk<TerminalMonitor> {
    InterruptibleDisk { monitor: terminal_monitor(interrupt), stamps: None }
}

impl Monitor for TerminalMonitor {
    fn is_interrupted(&self) -> bool {
        self.interrupt.is_requested()
    }

    fn search_progressed(&mut self, positions: u64, budget: u64) {
        if self.search_started.get_or_insert_with(Instant::now).elapsed() >= PROGRESS_BAR_DELAY {
            let template = "searching [{bar:24}] {human_pos} positions; Ctrl-C stops";
            self.bar.get_or_insert_with(|| progress_bar(budget, template)).set_position(positions);
        }
    }

    fn search_ended(&mut self) {
        self.search_started = None;
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
