//! Two puzzles, Accordion solitaire and Dinosaurs: Mystic Islands, and the small language that
//! plays them.
//!
//! - [`accordion`] and [`dinosaurs`] hold each game's rules and solver.
//! - A [`Script`] is parsed text, and an [`Interpreter`] runs it, handing over an [`Outcome`] for
//!   each statement. [`picture`] draws those.
//! - An [`Engine`] does the same for a front end, line by line, with completion and previews.
//!
//! Nothing here touches a file, a clock or a terminal, except [`Disk`], the real [`FileSystem`].
//! The default feature, `cli`, is the `puz` command. Without it, none of its crates is built.

pub mod accordion;
pub mod dinosaurs;
pub mod disk;
pub mod engine;
pub mod formats;
pub mod interpreter;
pub mod lang;
pub mod picture;
pub mod progress;
pub mod random;
mod render;
mod scene;
pub mod text;
pub mod web;

pub use disk::Disk;
pub use engine::Engine;
pub use interpreter::{FileSystem, Interpreter, Monitor, Outcome, Output, Settings, Verdict};
pub use lang::{Code, Diagnostic, Existing, GameName, Script, SyntaxErrors, Value};
pub use scene::Scene;
