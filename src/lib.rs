//! Two puzzles, Accordion solitaire and Dinosaurs: Mystic Islands, and the small language that
//! plays them.
//!
//! - [`accordion`] and [`dinosaurs`] hold each game's rules and solver.
//! - A [`Script`] is parsed text, and an [`Interpreter`] runs it, handing over an [`Outcome`] for
//!   each statement.
//! - [`testing`] runs scripts as test cases.

pub mod accordion;
mod cli;
pub mod dinosaurs;
mod files;
mod interpreter;
mod lang;
mod parallel;
mod picture;
pub mod testing;
mod text;

#[cfg(fuzzing)]
pub use cli::fuzzing;
#[doc(hidden)]
pub use cli::main;
pub use files::Disk;
pub use interpreter::{Host, Interpreter, Outcome, Output, Settings, Verdict};
pub use lang::{Code, Diagnostic, Existing, Location, Script, SyntaxErrors, Value};
pub use picture::Picture;
