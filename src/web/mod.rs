//! The browser page, and the session that answers its requests. The session does not care what
//! carries them: `puz serve` uses HTTP, and the static site in `site/` runs it in the browser itself.
//!
//! The page, in `page/`, knows no rules. It draws what the session describes, and turns each gesture
//! into a statement, which one [`Session`] submits to an [`Engine`](crate::Engine).
//!
//! These modules handle requests:
//!
//! - `routes` dispatches each [`Request`] to the `session`, and `assets` serves the page's own files.
//! - `file_system` stands in for the machine's files, and `activity` lets a search be watched and stopped.
//! - `open_file` takes in a file that the player opens, and `link` turns a game into a link and back.
//! - `record_actions` resumes and removes saved games, resets the statistics and imports.
//! - `designer` edits a draft puzzle, apart from the games that are being played.
//!
//! These build the JSON that the page is sent: `game_view`, `designer_view`, `record_view`, `art`,
//! `advice`, `transcript` and `replay`. The names of their serialised fields and variants are the keys
//! that the page reads, and are declared for it in `page/types.js`. `plain_english` words their text
//! for a child.

mod activity;
mod advice;
mod art;
mod assets;
mod designer;
mod designer_view;
mod error;
mod file_system;
mod game_view;
mod link;
mod open_file;
mod plain_english;
mod record_actions;
mod record_view;
mod replay;
mod routes;
mod session;
mod transcript;

pub use activity::Activity;
pub use assets::asset;
pub use error::RequestError;
pub use routes::{Request, Response, max_request_bytes};
pub use session::Session;
pub use transcript::TranscriptEntry;
