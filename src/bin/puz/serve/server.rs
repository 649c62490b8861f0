//! Carries the page's requests over HTTP to the one session that answers them.
//!
//! The session does one thing at a time, on a worker thread. Meanwhile the server still answers `pulse`,
//! which reports how the work is going, and `stop`, which interrupts it.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect};
use axum::{Router, middleware};
use puz::web::{Activity, Request, RequestError, Response, Session, asset, max_request_bytes};
use serde_json::json;
use tokio::sync::Mutex;

use super::guard::{self, Guard};

/// How long a request waits for the one before it, before it is told that the session is busy.
const BUSY_TIMEOUT: Duration = Duration::from_millis(500);

/// The size of a worker's stack. It equals the main thread's, on which the interpreter's limits are tested.
const STACK_BYTES: usize = 8 << 20;

/// A server that holds its port, but answers nothing until [`Server::serve`] is called.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Binds a port of 127.0.0.1. Port 0 means any free one.
    pub(crate) fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Server { guard: Guard::new(listener.local_addr()?.port())?, listener })
    }

    /// Returns the page's URL, with its secret token.
    pub(crate) fn url(&self) -> String {
        self.guard.url()
    }

    /// Serves until the program ends.
    pub(crate) fn serve(self, session: Session) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router(session, self.guard)).await
        })
    }
}

/// The state that all requests share.
struct SharedState {
    session: Arc<Mutex<Session>>,
    /// The progress of the work under way, and the means to stop it.
    activity: Arc<Activity>,
    /// A copy of the session's revision, which can be read while the session is busy.
    revision: AtomicU64,
}

/// Returns a router that sends every request through the guard, and then to [`handle`].
fn router(session: Session, guard: Guard) -> Router {
    let activity = session.activity();
    let revision = session.revision.into();
    let shared = SharedState { session: Arc::new(session.into()), activity, revision };

    Router::new()
        .fallback(handle)
        .layer(DefaultBodyLimit::max(max_request_bytes("import")))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(Arc::new(shared))
}

/// Converts one of the library's responses to axum's.
pub(super) fn into_http(response: Response) -> axum::response::Response {
    let status = StatusCode::from_u16(response.status).unwrap_or_default();
    (status, [(header::CONTENT_TYPE, response.content_type)], response.body).into_response()
}

/// Answers a request that the guard has admitted.
async fn handle(
    State(shared): State<Arc<SharedState>>,
    method: Method,
    uri: Uri,
    body: Bytes,
) -> axum::response::Response {
    // The path is `/TOKEN/ROUTE`. A bare `/TOKEN` needs its slash, or the page's relative links would break.
    let Some(path) = uri.path().splitn(3, '/').nth(2) else {
        return Redirect::temporary(&format!("{}/", uri.path())).into_response();
    };

    let activity = &shared.activity;
    let is_post = method == Method::POST;
    into_http(match path {
        "pulse" if !is_post => Response::json(&json!({
            "revision": shared.revision.load(Relaxed),
            "isBusy": activity.is_busy(),
            "positions": activity.positions.load(Relaxed),
        })),
        "stop" if is_post => {
            activity.stop();
            Response::json(&())
        }
        _ if !is_post && let Some(asset) = asset(path) => asset,
        _ if body.len() > max_request_bytes(path) => RequestError::TooLarge(max_request_bytes(path)).into(),
        _ => {
            let path = path.to_owned();
            let query = uri.query().unwrap_or_default().to_owned();
            let work = move |session: &mut Session| {
                session.answer(&Request { is_post, path: &path, query: &query, body: &body })
            };
            with_session(shared.clone(), work).await.unwrap_or_else(|| RequestError::Busy.into())
        }
    })
}

/// Works on the session in another thread, so that the server can still be told to stop it. Returns `None`
/// if the session stays busy for [`BUSY_TIMEOUT`], or if the work panics.
async fn with_session(
    shared: Arc<SharedState>,
    work: impl FnOnce(&mut Session) -> Response + Send + 'static,
) -> Option<Response> {
    let mut session = tokio::time::timeout(BUSY_TIMEOUT, shared.session.clone().lock_owned()).await.ok()?;
    // If the page hangs up, this future is dropped, and the guard then stops the work.
    let _stop_on_drop = shared.activity.begin();
    let worker = tokio::task::spawn_blocking(move || {
        let response = work(&mut session);
        shared.revision.store(session.revision, Relaxed);
        shared.activity.end();
        response
    });
    worker.await.ok()
}
