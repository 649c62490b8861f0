//! Why a request is not carried out. The page shows each message as it is.

use crate::web::Response;
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error(
        "This page is served only as 127.0.0.1 or localhost, as in the address that `puz serve` printed."
    )]
    Foreign,
    #[error("This address is not the one that `puz serve` printed. Each run of it prints a new one.")]
    WrongToken,
    #[error("That is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(usize),
    #[error("There is no such thing here.")]
    NotFound,
    #[error("That request is not one that the page makes.")]
    Malformed,
    #[error("The game has moved on in another tab, so that was not done. This is how it stands now.")]
    Stale,
    #[error("This script is not open any more. Open it again.")]
    OtherReplay,
    #[error("puz is still working on the last thing. Wait for it, or stop it.")]
    Busy,
    #[error("{name} cannot be opened: {reason}")]
    Unreadable { name: String, reason: String },
    #[error("That cannot be opened: {0}")]
    Faulty(String),
    #[error("This link is damaged, or only part of it was copied. Ask for it again.")]
    DamagedLink,
    #[error("This link was made by a newer puz than this one.")]
    NewerLink,
}

impl From<RequestError> for Response {
    fn from(rejection: RequestError) -> Response {
        let status = match rejection {
            RequestError::Foreign | RequestError::WrongToken => 403,
            RequestError::TooLarge(_) => 413,
            RequestError::NotFound => 404,
            RequestError::Stale | RequestError::OtherReplay | RequestError::Busy => 409,
            RequestError::Unreadable { .. }
            | RequestError::Faulty(_)
            | RequestError::DamagedLink
            | RequestError::NewerLink => 422,
            RequestError::Malformed => 400,
        };
        Response { status, ..Response::ok("text/plain; charset=utf-8", rejection.to_string()) }
    }
}
