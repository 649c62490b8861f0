//! The machine that puz runs on: its files, its threads and its signals.

mod csv_writer;
mod file_stamps;
mod find;
mod interrupt;
mod interruptible_disk;
mod output_check;
mod overlay;
mod parallel;
pub(crate) mod progress;
mod script_file;
pub(crate) mod state_paths;

pub(crate) use csv_writer::csv_records;
pub(crate) use file_stamps::FileStamps;
pub(crate) use find::{Helpers, find_scripts};
pub(crate) use interrupt::Interrupt;
pub(crate) use interruptible_disk::InterruptibleDisk;
pub(crate) use output_check::{check_output, existing, resolved};
pub(crate) use overlay::{Overlay, WrittenFiles};
pub(crate) use parallel::{in_order, locked};
pub(crate) use script_file::{as_saved, cannot_read, is_stdin, read_script, read_text, rewrite};
