//! The `record` statement, which turns what has run into a test that needs no seed and no other file.
//!
//! Recording has two stages.
//!
//! 1. After each statement, [`entries`] adds a line to the journal. The line is explicit: variables are
//!    replaced by their values, a random choice by what was chosen, and every result becomes a check.
//!    Blocks, calls and loads leave only the statements that ran inside them, and statements that only
//!    show something leave nothing.
//! 2. When `record` runs, [`compose`] chooses the lines that the test needs, and adds checks of the final
//!    state. [`replay`] runs them in a dry run, as `puz test` will, and keeps those that behave as they
//!    did the first time.
//!
//! For example, with `--keep-going`:
//!
//! ```text
//! what ran             what is recorded
//! deal HK H7 SQ SK     deal HK H7 SQ SK
//! moves                check moves = b1 d1 d3
//! move c1              check fails no-match move c1
//! let m = d3           (nothing)
//! move $m              move d3
//! check score = 1      check score = 1
//! record bug           check table = SK H7 SQ
//!                      check stuck
//! ```
//!
//! `check score = 1` failed, as the score is 3. It is recorded so that it fails again, because a recording
//! of a bug must stay red until the bug is fixed.

mod compose;
mod entries;
mod replay;

pub(crate) use compose::{Recording, end_case, final_checks};
pub(super) use entries::ExecutedStatement;
