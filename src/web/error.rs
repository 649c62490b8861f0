//! The errors that the page's requests can meet, and their HTTP statuses.

use super::Response;

/// The reason why a request is not carried out. The page shows each message as it is.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    /// The request names a host other than this machine, or comes from another site.
    #[error(
        "This page is served only as 127.0.0.1 or localhost, as in the address that `puz serve` printed."
    )]
    ForeignOrigin,
    /// The address lacks the secret token of this run of the server.
    #[error("This address is not the one that `puz serve` printed. Each run of it prints a new one.")]
    WrongToken,
    /// The body is larger than this many bytes.
    #[error("That is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(usize),
    /// The path is unknown, or the file, frame or game that it asks for does not exist.
    #[error("There is no such thing here.")]
    NotFound,
    /// The query or the body cannot be parsed.
    #[error("That request is not one that the page makes.")]
    Malformed,
    /// The tab asked for a change while showing an old revision of the session.
    #[error("The game has moved on in another tab, so that was not done. This is how it stands now.")]
    Stale,
    /// The tab asked about a replay that the session no longer has.
    #[error("This script is not open any more. Open it again.")]
    ReplayClosed,
    /// The session is still working on an earlier request.
    #[error("puz is still working on the last thing. Wait for it, or stop it.")]
    Busy,
    /// A file that was opened or imported cannot be used.
    #[error("{name} cannot be opened: {reason}")]
    Unreadable {
        /// The file's name.
        name: String,
        /// What is wrong with the file.
        reason: String,
    },
    /// A deck or a book has a mistake in it. The description names the file and the line.
    #[error("That cannot be opened: {0}")]
    InvalidData(String),
    /// A link to a game fails its checksum, or does not describe a game.
    #[error("This link is damaged, or only part of it was copied. Ask for it again.")]
    DamagedLink,
    /// A link to a game has a later format than this puz knows.
    #[error("This link was made by a newer puz than this one.")]
    NewerLink,
}

impl From<RequestError> for Response {
    fn from(error: RequestError) -> Response {
        let status = match error {
            RequestError::ForeignOrigin | RequestError::WrongToken => 403,
            RequestError::TooLarge(_) => 413,
            RequestError::NotFound => 404,
            RequestError::Stale | RequestError::ReplayClosed | RequestError::Busy => 409,
            RequestError::Unreadable { .. }
            | RequestError::InvalidData(_)
            | RequestError::DamagedLink
            | RequestError::NewerLink => 422,
            RequestError::Malformed => 400,
        };
        Response { status, ..Response::ok("text/plain; charset=utf-8", error.to_string()) }
    }
}
