//! Why a request is not carried out. The page shows each message as it is.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

#[derive(Debug, thiserror::Error)]
pub(super) enum Rejection {
    #[error("This page is served only to the address that `puz serve` printed.")]
    Foreign,
    #[error("This address is not the one that `puz serve` printed. Each run of it prints a new one.")]
    WrongToken,
    #[error("That is larger than the limit of 1 MiB a request.")]
    TooLarge,
    #[error("There is no such thing here.")]
    NotFound,
    #[error("The game has moved on in another tab, so that was not done. This is how it stands now.")]
    Stale,
    #[error("Another file has been opened since. Open this one again.")]
    OtherReel,
    #[error("puz is still working on the last thing. Wait for it, or stop it.")]
    Busy,
    #[error("{name} cannot be opened: {reason}")]
    Unreadable { name: String, reason: String },
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let status = match self {
            Rejection::Foreign | Rejection::WrongToken => StatusCode::FORBIDDEN,
            Rejection::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Rejection::NotFound => StatusCode::NOT_FOUND,
            Rejection::Stale | Rejection::OtherReel | Rejection::Busy => StatusCode::CONFLICT,
            Rejection::Unreadable { .. } => StatusCode::UNPROCESSABLE_ENTITY,
        };
        (status, self.to_string()).into_response()
    }
}
