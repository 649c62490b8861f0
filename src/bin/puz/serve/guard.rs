//! Lets through only what comes from the page, and tells the browser what the page may do.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use puz::web::{RequestError, most_request_bytes};
use subtle::ConstantTimeEq;

/// A book to print has its styles in it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) struct Guard {
    port: u16,
    /// The first part of every path.
    pub(super) token: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> io::Result<Guard> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Guard { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    fn check(&self, request: &Request) -> Result<(), RequestError> {
        let values =
            |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        let mut hosts = values(header::HOST).chain(request.uri().authority().map(|host| host.as_str()));
        let host = hosts.next().filter(|host| is_loopback(host)).ok_or(RequestError::Foreign)?;
        let mut parts = request.uri().path().splitn(3, '/').skip(1);
        let (token, most_bytes) =
            (parts.next().unwrap_or_default(), most_request_bytes(parts.next().unwrap_or_default()));
        if hosts.any(|other| other != host)
            || values(header::ORIGIN).any(|origin| origin.strip_prefix("http://") != Some(host))
        {
            Err(RequestError::Foreign)
        } else if bool::from(token.as_bytes().ct_ne(self.token.as_bytes())) {
            Err(RequestError::WrongToken)
        } else if values(header::CONTENT_LENGTH)
            .any(|length| !length.parse().is_ok_and(|length: usize| length <= most_bytes))
        {
            Err(RequestError::TooLarge(most_bytes))
        } else {
            Ok(())
        }
    }
}

/// Its port may be any, as `ssh -L` can forward ours to another.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost" | "[::1]")
}

pub(super) async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(&request) {
        Ok(()) => next.run(request).await,
        Err(rejection) => super::server::over_http(rejection.into()),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
