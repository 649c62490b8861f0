//! Two puzzles, Accordion solitaire and Dinosaurs: Mystic Islands, and the small language that plays
//! them.
//!
//! In **Accordion**, cards are dealt in a row. A pile may move one or three places to the left, onto a
//! card of the same suit or rank, and the aim is to end with a single pile. In **Dinosaurs**, six tiles
//! must cover a board so that their land forms the islands that an objective asks for.
//!
//! This is the library behind the `puz` command. Use it to run scripts, to build a front end of your own,
//! or to call the rules and solvers directly.
//!
//! # Example
//!
//! Parse a script, run it, and collect what it prints. The move `d3` takes pile `d`, the fourth, three
//! places to the left. The score is the number of piles that are left.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use puz::interpreter::NoFiles;
//! use puz::{Interpreter, Script, Settings, Verdict};
//!
//! let text = "deal HK H7 SQ SK; moves; move d3; score; check score = 3";
//! let script = Script::parse("example.puz", text)?;
//!
//! // The interpreter prints nothing itself. It passes each statement's outcome to a closure.
//! let mut interpreter = Interpreter::new(Settings::default(), NoFiles);
//! let mut printed = Vec::new();
//! let verdict = interpreter.run(&script, |outcome| {
//!     if let Some(output) = outcome.output() {
//!         printed.push(output.to_string());
//!     }
//!     ControlFlow::Continue(())
//! });
//!
//! assert_eq!(printed, ["b1 d1 d3", "3"]);
//! assert_eq!(verdict, Verdict::Passed);
//! # Ok::<(), puz::SyntaxErrors>(())
//! ```
//!
//! A statement that parses but cannot be carried out, such as an illegal move, is *refused*. A refused
//! action changes nothing, and [`Outcome::error`] says why it was refused.
//!
//! # Where to start
//!
//! - To run a whole script, parse it as a [`Script`] and give it to an [`Interpreter`]. You get an
//!   [`Outcome`] for each statement, and a [`Verdict`] at the end.
//! - To build an interactive front end, use an [`Engine`]. It takes text line by line, and adds
//!   completion and previews. [`web`] is one such front end, and [`progress`] remembers a player's games.
//! - To play or solve a game without the language, use [`accordion`] or [`dinosaurs`].
//! - To draw a game, take its [`Scene`], which is either game at one moment, and see [`picture`].
//! - To read decks of cards and books of objectives, use [`formats`].
//! - To parse, inspect or format scripts without running them, use [`lang`].
//!
//! # Files and features
//!
//! The library reaches files only through the [`FileSystem`] that you supply: [`Disk`] is the real one, and
//! [`NoFiles`](interpreter::NoFiles) refuses every file. Nothing but `Disk` touches a file, a clock or a
//! terminal.
//!
//! The default feature, `cli`, builds the `puz` command. Set `default-features = false` to leave out the
//! crates that only the command needs.

#![deny(missing_docs)]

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
