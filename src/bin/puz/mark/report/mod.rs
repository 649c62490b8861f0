//! Turns what each submission got right into marks, tables and feedback pages.

pub(super) mod feedback;
pub(super) mod marks;
mod outputs;
pub(super) mod tables;
