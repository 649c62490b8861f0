//! Turns what the interpreter reports into pictures and plain text, for the front ends to show.
//!
//! This module has no items of its own. It adds `draw` methods and `Display` to the interpreter's
//! types, such as [`Output`](crate::Output), using the drawing of games in [`picture`](crate::picture).

mod outcome;
mod stats;
