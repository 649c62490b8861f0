//! The page's requests and responses, and the dispatch from each path to the code that answers it.

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::art::Art;
use super::designer_view::printable_book;
use super::record_view::RecordView;
use super::replay::Replay;
use super::session::Tab;
use super::{RequestError, Session, link};
use crate::engine::Submission;

/// A request from the page, whether or not it came over HTTP.
pub struct Request<'a> {
    /// Whether the method is POST rather than GET.
    pub is_post: bool,
    /// The path below the page's own folder, such as `run`.
    pub path: &'a str,
    /// The URL-encoded query, without its `?`.
    pub query: &'a str,
    /// The body, which is empty for a GET.
    pub body: &'a [u8],
}

impl Request<'_> {
    fn body_as_text(&self) -> Result<&str, RequestError> {
        str::from_utf8(self.body).map_err(|_| RequestError::Malformed)
    }
}

/// The answer to a [`Request`].
pub struct Response {
    /// The HTTP status code.
    pub status: u16,
    /// The media type of the body, such as `application/json`.
    pub content_type: &'static str,
    /// The body. For an error, it is a message that the page shows as it is.
    pub body: Vec<u8>,
}

impl Response {
    /// Creates a response with status 200.
    pub(super) fn ok(content_type: &'static str, body: impl Into<Vec<u8>>) -> Response {
        Response { status: 200, content_type, body: body.into() }
    }

    /// Creates a response with status 200, whose body is `value` as JSON.
    pub fn json(value: &impl Serialize) -> Response {
        // The page's types have only strings for keys, so they always serialise.
        Response::ok("application/json", serde_json::to_vec(value).unwrap_or_default())
    }
}

/// Returns the size limit on the body of a request for `path`, which also limits an opened file. Only
/// `import`, which carries all of a player's progress, may pass 1 MiB.
pub fn max_request_bytes(path: &str) -> usize {
    if path == "import" { 32 << 20 } else { 1 << 20 }
}

/// The parameters that a request's query may have. Each route reads only those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    /// The revision that the tab is showing.
    revision: u64,
    /// Whether the tab is showing the designer.
    designing: bool,
    /// The name of the file to open, import or download.
    name: String,
    /// The id of the replay that the tab is showing.
    replay: u64,
    /// The index of a frame in that replay.
    index: usize,
}

impl Session {
    /// Carries out a request. A [`RequestError`] becomes a response with an error status.
    pub fn answer(&mut self, request: &Request<'_>) -> Response {
        let response = self.route(request).unwrap_or_else(Response::from);
        self.save_workspace();
        response
    }

    fn route(&mut self, request: &Request<'_>) -> Result<Response, RequestError> {
        let query: Query = serde_urlencoded::from_str(request.query).map_err(|_| RequestError::Malformed)?;
        let tab = Tab { revision: query.revision, is_designing: query.designing };
        if !request.is_post {
            return self.route_get(request.path, &query, tab);
        }

        Ok(match request.path {
            "complete" => Response::json(&self.complete(request.body_as_text()?)),
            "open" => Response::json(&self.open_file(&query.name, request.body)?),
            "record" => {
                let action = serde_json::from_slice(request.body).map_err(|_| RequestError::Malformed)?;
                let advice = self.change_record(action);
                Response::json(&self.finish_change(advice, tab))
            }
            _ if tab.revision != self.revision => return Err(RequestError::Stale),
            _ => {
                let advice = self.route_change(request, &query)?;
                Response::json(&self.finish_change(advice, tab))
            }
        })
    }

    fn route_get(&mut self, path: &str, query: &Query, tab: Tab) -> Result<Response, RequestError> {
        Ok(match path {
            "art" => Response::json(&Art::build()),
            "state" => Response::json(&self.view(tab)),
            "record" => Response::json(&RecordView::new(&self.engine, &self.files.progress)),
            "frame" => {
                let frame = self.requested_replay(query)?.frame(query.index).ok_or(RequestError::NotFound)?;
                Response::json(&frame)
            }
            "links" => {
                // One link opens the game at its start, and the other as it stands.
                let scene = self.engine.games().scene(None).ok_or(RequestError::NotFound)?;
                Response::json(&[scene.restarted(), scene].map(|scene| link::encode(&scene)))
            }
            "download" => Response::json(&self.files.get(&query.name).ok_or(RequestError::NotFound)?),
            "print" => Response::json(&printable_book(&self.designer)),
            "export" => Response::json(&self.files.progress.export()),
            _ => return Err(RequestError::NotFound),
        })
    }

    /// Carries out a request that changes the session. Only a tab that is up to date may make one.
    fn route_change(&mut self, request: &Request<'_>, query: &Query) -> Result<Option<Advice>, RequestError> {
        Ok(match request.path {
            "run" => self.submit(Submission::Typed, request.body_as_text()?),
            "gesture" => self.submit(Submission::Gesture, request.body_as_text()?),
            "design" => {
                let edit = serde_json::from_slice(request.body).map_err(|_| RequestError::Malformed)?;
                self.edit_design(edit)
            }
            "link" => {
                let scene = link::decode(request.body_as_text()?)?;
                self.open_link(&scene)
            }
            "play-from" => {
                let scene = self.requested_replay(query)?.scene(query.index).ok_or(RequestError::NotFound)?;
                self.load_scene("from-script.puz", &scene)
            }
            "import" => Some(self.import(&query.name, request.body)?),
            _ => return Err(RequestError::NotFound),
        })
    }

    /// Returns the replay that `query` names. Only the script that was opened last is kept.
    fn requested_replay(&self, query: &Query) -> Result<&Replay, RequestError> {
        self.replay.as_ref().filter(|replay| replay.id == query.replay).ok_or(RequestError::ReplayClosed)
    }
}
