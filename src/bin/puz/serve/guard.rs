//! Lets through only the requests that come from puz's own page, and tells the browser what that page may do.
//!
//! Any web site or local program can send requests to 127.0.0.1. A request is therefore admitted only if its
//! `Host` is a loopback name, any `Origin` matches that host, and its path begins with a secret token.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use puz::web::{RequestError, max_request_bytes};
use subtle::ConstantTimeEq;

/// The policy that keeps the page to its own server. Inline styles are allowed because a book to print has
/// its styles in it.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

/// The headers that every response gets.
const SECURITY_HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The server's port and secret token, against which requests are checked.
pub(super) struct Guard {
    port: u16,
    /// The random secret that is the first segment of every path.
    token: String,
}

impl Guard {
    /// Creates a guard with a fresh token of 128 bits.
    pub(super) fn new(port: u16) -> io::Result<Guard> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Guard { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// Returns the page's URL, with the token in it.
    pub(super) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Checks a request's host and origin, then its token, and then its declared length.
    fn check(&self, request: &Request) -> Result<(), RequestError> {
        let mut hosts =
            header_values(request, header::HOST).chain(request.uri().authority().map(|host| host.as_str()));
        let host = hosts.next().filter(|host| is_loopback(host)).ok_or(RequestError::ForeignOrigin)?;
        let mut origins = header_values(request, header::ORIGIN);
        if hosts.any(|other| other != host)
            || origins.any(|origin| origin.strip_prefix("http://") != Some(host))
        {
            return Err(RequestError::ForeignOrigin);
        }

        // The path is `/TOKEN/ROUTE`. The token is compared in constant time, so that timing reveals nothing.
        let mut segments = request.uri().path().splitn(3, '/').skip(1);
        let token = segments.next().unwrap_or_default();
        if bool::from(token.as_bytes().ct_ne(self.token.as_bytes())) {
            return Err(RequestError::WrongToken);
        }

        let max_bytes = max_request_bytes(segments.next().unwrap_or_default());
        let fits = |length: &str| length.parse().is_ok_and(|length: usize| length <= max_bytes);
        if !header_values(request, header::CONTENT_LENGTH).all(fits) {
            return Err(RequestError::TooLarge(max_bytes));
        }
        Ok(())
    }
}

/// Returns each value of a header. One that is not visible ASCII is given as empty, and so passes no check.
fn header_values(request: &Request, name: HeaderName) -> impl Iterator<Item = &str> {
    request.headers().get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default())
}

/// Returns whether a `Host` names this machine. Any port will do, as `ssh -L` can forward ours to another.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost" | "[::1]")
}

/// Passes a request on if the guard admits it, and adds the security headers to whatever is answered.
pub(super) async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(&request) {
        Ok(()) => next.run(request).await,
        Err(error) => super::server::into_http(error.into()),
    };
    for (name, value) in SECURITY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
