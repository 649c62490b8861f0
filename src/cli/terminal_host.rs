//! The interpreter's host for a person at a terminal: real files, Ctrl-C and a progress bar.

use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::Interrupt;
use crate::files::Disk;
use crate::interpreter::Host;
use crate::lang::Existing;

const QUIET_TIME: Duration = Duration::from_millis(500);

/// A bar in ASCII on stderr, which shows only on a terminal. A template should stay short of the
/// full width, or the `^C` that the terminal echoes wraps the line and strands the bar.
pub(super) fn progress_bar(len: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len).with_style(style.progress_chars("=> "))
}

pub(super) struct TerminalHost {
    interrupt: Interrupt,
    search_began: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl TerminalHost {
    pub(super) fn new(interrupt: &Interrupt) -> TerminalHost {
        TerminalHost { interrupt: interrupt.clone(), search_began: None, bar: None }
    }
}

impl Host for TerminalHost {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        // Opening a named pipe waits for its writer.
        self.interrupt.unwatched(|| Disk.open(path))
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        Disk.write(path, contents, existing)
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        Disk.check_write(path, existing)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.is_requested()
    }

    fn search_progressed(&mut self, positions: u64, budget: u64) {
        if self.search_began.get_or_insert_with(Instant::now).elapsed() >= QUIET_TIME {
            let template = "searching [{bar:24}] {human_pos} positions; Ctrl-C stops";
            self.bar.get_or_insert_with(|| progress_bar(budget, template)).set_position(positions);
        }
    }

    fn search_ended(&mut self) {
        self.search_began = None;
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }
}
