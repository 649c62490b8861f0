//! The browser page, and the session that answers it, whatever carries its requests: `puz serve`
//! over HTTP, or `site/` in the browser itself.
//!
//! The page in `page/` knows no rules. It draws what `view` describes, and turns each gesture into
//! a statement, which one [`Session`] submits to an [`Engine`](crate::Engine).
//!
//! - `routes` answers requests, and `assets` holds the page itself.
//! - `library` stands in for the machine's files, and `activity` lets a search be watched and stopped.
//! - `opening` takes in files and `link` addresses. `designer` works apart from the games.
//! - `view`, `art`, `advice`, `transcript`, `replay`, `record` and `workshop` are what the page is
//!   sent, with `words` for a child. Their types are declared for it in `page/types.js`.

mod activity;
mod advice;
mod art;
mod assets;
mod designer;
mod error;
mod library;
mod link;
mod opening;
mod record;
mod replay;
mod routes;
mod session;
mod transcript;
mod view;
mod words;
mod workshop;

pub use activity::Activity;
pub use assets::asset;
pub use error::RequestError;
pub use routes::{Request, Response, most_request_bytes};
pub use session::Session;
pub use transcript::TranscriptEntry;
