//! `puz serve`: the browser page, and the server that runs its statements.
//!
//! The page in `page/` knows no rules. It draws what `view` describes, and turns each gesture into
//! a statement, which one `Session` submits to an [`Engine`](crate::Engine).
//!
//! - `guard` refuses what does not come from the page, `routes` answers the rest, and `assets`
//!   holds the page itself.
//! - `shelf` stands in for the machine's files, and `activity` lets a search be watched and stopped.
//! - `view`, `art`, `advice`, `transcript`, `reel` and `library` are what the page is sent. Their
//!   types are declared for it in `page/types.js`.

mod activity;
mod advice;
mod art;
mod assets;
mod error;
mod guard;
mod library;
mod reel;
mod routes;
mod session;
mod shelf;
mod transcript;
mod view;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use guard::Guard;
pub(crate) use session::Session;
pub(crate) use transcript::Entry;

/// The most that one request may carry, an opened file included.
const MOST_REQUEST_BYTES: usize = 1 << 20;
/// What the main thread has, on which the interpreter's limits are tested.
const STACK_BYTES: usize = 8 << 20;

/// A port that is held, on which nothing is answered yet.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Port 0 is any free one.
    pub(crate) fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Server { guard: Guard::new(listener.local_addr()?.port())?, listener })
    }

    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the program ends.
    pub(crate) fn serve(self, session: Session) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        runtime.block_on(async {
            axum::serve(
                tokio::net::TcpListener::from_std(self.listener)?,
                routes::router(session, self.guard),
            )
            .await
        })
    }
}
