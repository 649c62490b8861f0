//! Everything that the front ends print with.
//!
//! A `console` owns stdout and stderr, and has a `style` for each, which colours, wraps and escapes text.
//! `diagnostics` and `json` turn errors and outcomes into text, and `printer` chooses between them as a
//! script runs. `monitor` gives an interpreter Ctrl-C and a progress bar.

mod console;
pub(crate) mod diagnostics;
pub(crate) mod json;
mod monitor;
mod printer;
mod style;

pub(crate) use console::Console;
pub(crate) use monitor::{TerminalEngine, progress_bar, terminal_files, terminal_monitor};
pub(crate) use printer::OutcomePrinter;
pub(crate) use style::{Charset, Style, is_dumb_terminal};
