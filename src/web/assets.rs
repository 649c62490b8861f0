//! Serves the page's HTML, styles and scripts, which are embedded in the binary.

use super::Response;
use super::art::Art;

/// Expands to a slice that holds the name and the text of each of these files in `page/`.
macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// Each content type, with the name and the text of the files that have it.
const FILES_BY_CONTENT_TYPE: [(&str, &[(&str, &str)]); 4] = [
    ("text/html; charset=utf-8", embedded!("index.html")),
    ("image/svg+xml", embedded!("icon.svg")),
    ("text/css; charset=utf-8", embedded!("page.css" "panels.css" "games.css" "layout.css")),
    (
        "text/javascript; charset=utf-8",
        embedded!(
            "accordion.js" "board.js" "dealing.js" "design.js" "dinosaurs.js" "dom.js" "double_click.js"
            "drag.js" "keys.js" "main.js" "message.js" "record.js" "replay.js" "requests.js" "rules.js"
            "session.js" "share.js" "toolbar.js" "transcript.js" "transport.js"
        ),
    ),
];

/// Returns the response for a path that is the same in every session: one of the page's files, or the
/// drawings at `art`. The empty path is `index.html`. Returns `None` for any other path.
pub fn asset(path: &str) -> Option<Response> {
    // The art needs no session, so a new tab can start while the session is busy.
    if path == "art" {
        return Some(Response::json(&Art::build()));
    }

    let name = if path.is_empty() { "index.html" } else { path };
    for (content_type, files) in FILES_BY_CONTENT_TYPE {
        if let Some(&(_, text)) = files.iter().find(|(file, _)| *file == name) {
            return Some(Response::ok(content_type, text));
        }
    }
    None
}
