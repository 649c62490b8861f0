//! Carries the page's requests over HTTP.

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
use puz::web::{Activity, Request, RequestError, Response, Session, asset, most_request_bytes};
use serde_json::json;
use tokio::sync::Mutex;

use super::guard::{self, Guard};

/// How long a request waits for the one before it.
const PATIENCE: Duration = Duration::from_millis(500);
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
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router(session, self.guard)).await
        })
    }
}

struct Shared {
    session: Arc<Mutex<Session>>,
    activity: Arc<Activity>,
    /// The session's, which can be read while that is busy.
    revision: AtomicU64,
}

fn router(session: Session, guard: Guard) -> Router {
    let (activity, revision) = (session.activity(), session.revision.into());
    Router::new()
        .fallback(serve)
        .layer(DefaultBodyLimit::max(most_request_bytes("import")))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(Arc::new(Shared { session: Arc::new(session.into()), activity, revision }))
}

pub(super) fn over_http(response: Response) -> axum::response::Response {
    let status = StatusCode::from_u16(response.status).unwrap_or_default();
    (status, [(header::CONTENT_TYPE, response.content_type)], response.body).into_response()
}

async fn serve(
    State(shared): State<Arc<Shared>>,
    method: Method,
    uri: Uri,
    body: Bytes,
) -> axum::response::Response {
    let Some(path) = uri.path().splitn(3, '/').nth(2) else {
        return Redirect::temporary(&format!("{}/", uri.path())).into_response();
    };
    let activity = &shared.activity;
    over_http(match (method == Method::POST, path) {
        (false, "pulse") => Response::json(&json!({
            "revision": shared.revision.load(Relaxed),
            "isBusy": activity.is_busy(),
            "positions": activity.positions.load(Relaxed),
        })),
        (true, "stop") => {
            activity.stop();
            Response::json(&())
        }
        (false, _) if let Some(asset) = asset(path) => asset,
        (_, _) if body.len() > most_request_bytes(path) => {
            RequestError::TooLarge(most_request_bytes(path)).into()
        }
        (is_post, _) => {
            let (path, query) = (path.to_owned(), uri.query().unwrap_or_default().to_owned());
            let work = move |session: &mut Session| {
                session.answer(&Request { is_post, path: &path, query: &query, body: &body })
            };
            with_session(shared.clone(), work).await.unwrap_or_else(|| RequestError::Busy.into())
        }
    })
}

/// Works on the session in another thread, so that the server can still be told to stop it.
async fn with_session(
    shared: Arc<Shared>,
    work: impl FnOnce(&mut Session) -> Response + Send + 'static,
) -> Option<Response> {
    let mut session = tokio::time::timeout(PATIENCE, shared.session.clone().lock_owned()).await.ok()?;
    let _job = shared.activity.begin();
    let working = tokio::task::spawn_blocking(move || {
        let response = work(&mut session);
        shared.revision.store(session.revision, Relaxed);
        shared.activity.end();
        response
    });
    working.await.ok()
}
