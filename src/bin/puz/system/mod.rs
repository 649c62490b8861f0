//! The machine that puz runs on: its files, its threads and its signals.
//!
//! - `paths`, `find`, `script_file` and `output_check` deal with the files that a command line names.
//! - `interruptible_disk` and `overlay` are file systems for an interpreter, and `file_stamps` notices when
//!   the files that it used have changed.
//! - `state_paths` says where the prompt's history and a player's `progress` are kept.
//! - `interrupt` handles Ctrl-C, `parallel` spreads work over threads, and `csv_writer` encodes rows.

mod csv_writer;
mod file_stamps;
mod find;
mod interrupt;
mod interruptible_disk;
mod output_check;
mod overlay;
mod parallel;
mod paths;
pub(crate) mod progress;
mod script_file;
pub(crate) mod state_paths;

pub(crate) use csv_writer::encode_csv;
pub(crate) use file_stamps::FileStamps;
pub(crate) use find::{Helpers, find_scripts};
pub(crate) use interrupt::Interrupt;
pub(crate) use interruptible_disk::InterruptibleDisk;
pub(crate) use output_check::{check_output, overwrite_policy};
pub(crate) use overlay::{Overlay, WrittenFiles};
pub(crate) use parallel::{locked, run_in_parallel};
pub(crate) use paths::{canonical_path, is_stdin, with_default_extension};
pub(crate) use script_file::{cannot_read, read_script, read_text, rewrite};
