//! Turns a submission into a program that can be started.

pub(super) mod command;
pub(super) mod recipe;
pub(super) mod workspace;
