//! The machine that puz runs on: its files, its threads and its signals.

mod find;
mod interrupt;
mod outputs;
mod parallel;
pub(crate) mod places;
pub(crate) mod progress;
mod records;
mod script_file;
mod watched_disk;

pub(crate) use find::{Helpers, find_scripts};
pub(crate) use interrupt::Interrupt;
pub(crate) use outputs::{check_output, existing, resolved};
pub(crate) use parallel::{in_order, locked};
pub(crate) use records::csv_records;
pub(crate) use script_file::{as_saved, cannot_read, is_stdin, read_script, read_text, rewrite};
pub(crate) use watched_disk::{WatchedDisk, Watcher};
