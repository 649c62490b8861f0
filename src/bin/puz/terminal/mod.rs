//! What every front end prints with: the two streams, their styles, errors and JSON.

mod console;
pub(crate) mod diagnostics;
pub(crate) mod json;
mod monitor;
mod printer;
mod style;

pub(crate) use console::Console;
pub(crate) use monitor::{TerminalEngine, progress_bar, terminal_files, terminal_monitor};
pub(crate) use printer::OutcomePrinter;
pub(crate) use style::{Style, is_dumb_terminal};
