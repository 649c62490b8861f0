//! Integration tests of the library's public items and of the real binary, built as one program.
//!
//! Six modules are helpers, and each of the others tests one topic:
//!
//! - `sandbox` runs the binary in a temporary folder.
//! - `terminal` runs it in a pseudo-terminal.
//! - `server` talks to `puz serve`, and `lsp_client` to `puz lsp`.
//! - `page` runs the page's session in this process, with its progress in memory.
//! - `generated` makes the inputs of the property tests.

mod accordion;
mod boards;
mod books;
mod command_line;
#[cfg(target_os = "linux")]
mod confinement;
mod debugging;
mod designing;
mod dinosaurs;
mod errors;
mod files_in;
mod files_out;
mod formatting;
mod generated;
mod interpreter;
mod layers;
mod limits;
mod lsp;
mod lsp_client;
mod manual;
#[cfg(target_os = "linux")]
mod marking;
#[cfg(target_os = "linux")]
mod marking_downloads;
#[cfg(target_os = "linux")]
mod marking_languages;
mod page;
mod page_games;
mod page_model;
mod page_record;
mod page_workspace;
#[cfg(unix)]
mod player;
mod programs;
#[cfg(unix)]
mod prompt;
mod record;
mod recording;
mod reports;
mod rules;
mod sandbox;
mod serve;
mod server;
mod solver;
mod study;
mod survey;
#[cfg(unix)]
mod terminal;
mod test_runner;
mod tree;
mod updating;
mod values;
