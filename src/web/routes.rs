//! Each address of the page, and what answers it.

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::replay::Replay;
use super::session::Tab;
use super::{RequestError, Session, art, link, record, workshop};
use crate::engine::Submission;
use crate::text;

pub struct Request<'a> {
    pub is_post: bool,
    /// Below the page's own folder, such as `run`.
    pub path: &'a str,
    pub query: &'a str,
    pub body: &'a [u8],
}

impl Request<'_> {
    fn text(&self) -> Result<&str, RequestError> {
        str::from_utf8(self.body).map_err(|_| RequestError::Malformed)
    }
}

pub struct Response {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub(super) fn ok(content_type: &'static str, body: impl Into<Vec<u8>>) -> Response {
        Response { status: 200, content_type, body: body.into() }
    }

    pub fn json(value: &impl Serialize) -> Response {
        // These types have only strings for keys, so they always serialise.
        Response::ok("application/json", serde_json::to_vec(value).unwrap_or_default())
    }
}

/// The most that a request may carry, an opened file included.
pub fn most_request_bytes(path: &str) -> usize {
    if path == "import" { 32 << 20 } else { 1 << 20 }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    /// The revision that the tab is showing.
    revision: u64,
    designing: bool,
    name: String,
    replay: u64,
    index: usize,
}

impl Session {
    pub fn answer(&mut self, request: &Request<'_>) -> Response {
        self.route(request).unwrap_or_else(Response::from)
    }

    fn route(&mut self, request: &Request<'_>) -> Result<Response, RequestError> {
        let query: Query = serde_urlencoded::from_str(request.query).map_err(|_| RequestError::Malformed)?;
        let tab = Tab { revision: query.revision, is_designing: query.designing };
        Ok(match (request.is_post, request.path) {
            (false, "art") => Response::json(&art::art()),
            (false, "state") => Response::json(&self.state(tab)),
            (false, "record") => Response::json(&record::record(&self.engine, &self.library.progress)),
            (false, "frame") => {
                Response::json(&self.open_replay(&query)?.frame(query.index).ok_or(RequestError::NotFound)?)
            }
            (false, "links") => {
                let scene = self.engine.games().scene(None).ok_or(RequestError::NotFound)?;
                Response::json(&[scene.restarted(), scene].map(|scene| link::write(&scene)))
            }
            (false, "download") => {
                Response::json(&self.library.get(&query.name).ok_or(RequestError::NotFound)?)
            }
            (false, "print") => Response::json(&workshop::printed(&self.designer)),
            (false, "export") => Response::json(&self.library.progress.export()),
            (true, "complete") => Response::json(&self.complete(request.text()?)),
            (true, "open") => Response::json(&self.open(&query.name, request.body)?),
            (true, _) if tab.revision != self.revision => return Err(RequestError::Stale),
            (true, _) => {
                let advice = self.change(request, &query)?;
                Response::json(&self.reply(advice, tab))
            }
            (false, _) => return Err(RequestError::NotFound),
        })
    }

    /// What only a tab that shows things as they are may do.
    fn change(&mut self, request: &Request<'_>, query: &Query) -> Result<Option<Advice>, RequestError> {
        Ok(match request.path {
            "run" => self.submit(Submission::Statements, request.text()?),
            "gesture" => self.submit(Submission::Gesture, request.text()?),
            "design" => {
                self.design(serde_json::from_slice(request.body).map_err(|_| RequestError::Malformed)?)
            }
            "link" => self.load("from-link.puz", &link::read(request.text()?)?),
            "play-from" => self.load(
                "from-script.puz",
                &self.open_replay(query)?.scene(query.index).ok_or(RequestError::NotFound)?,
            ),
            "import" => {
                let unreadable =
                    |reason: String| RequestError::Unreadable { name: query.name.clone(), reason };
                let text = text::read(request.body).map_err(|error| unreadable(error.to_string()))?.content;
                self.library.progress.import(&text).map_err(|error| unreadable(error.to_string()))?;
                self.designer.draft = self.library.progress.draft();
                Some(Advice::saying("Its games and books are added to yours."))
            }
            _ => return Err(RequestError::NotFound),
        })
    }

    fn open_replay(&self, query: &Query) -> Result<&Replay, RequestError> {
        self.replay.as_ref().filter(|open| open.id == query.replay).ok_or(RequestError::OtherReplay)
    }
}
