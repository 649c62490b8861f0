//! Turns what each submission got right into marks, and shows them.
//!
//! [`marks`] holds the results and weighs them. The teacher sees a [`summary`] on the screen, and gets
//! [`tables`] or a filled-in [`gradebook`]. Each student gets a page of [`feedback`], with an
//! [`explanation`] of each failed task. [`outputs`] checks and writes the files.

mod explanation;
pub(super) mod feedback;
pub(super) mod gradebook;
pub(super) mod marks;
mod outputs;
pub(super) mod summary;
pub(super) mod tables;
