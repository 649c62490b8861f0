//! The machine that puz runs on: its files, its threads and its signals.

mod file_stamps;
mod find;
mod interrupt;
mod interruptible_disk;
mod outputs;
mod overlay;
mod parallel;
pub(crate) mod places;
pub(crate) mod progress;
mod records;
mod script_file;

pub(crate) use file_stamps::FileStamps;
pub(crate) use find::{Helpers, find_scripts};
pub(crate) use interrupt::Interrupt;
pub(crate) use interruptible_disk::InterruptibleDisk;
pub(crate) use outputs::{check_output, existing, resolved};
pub(crate) use overlay::{Overlay, WrittenFiles};
pub(crate) use parallel::{in_order, locked};
pub(crate) use records::csv_records;
pub(crate) use script_file::{as_saved, cannot_read, is_stdin, read_script, read_text, rewrite};
