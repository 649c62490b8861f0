//! The page's own files, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

macro_rules! embedded {
    ($($name:literal)*) => { &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*] };
}

const FILES: [(&str, &[(&str, &str)]); 3] = [
    ("image/svg+xml", embedded!("icon.svg")),
    ("text/css; charset=utf-8", embedded!("page.css" "games.css")),
    (
        "text/javascript; charset=utf-8",
        embedded!(
            "accordion.js" "board.js" "dealing.js" "design.js" "dinosaurs.js" "dom.js" "drag.js" "main.js"
            "message.js" "record.js" "reel.js" "rules.js" "server.js" "session.js" "toolbar.js" "transcript.js"
        ),
    ),
];

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new().route("/", get(Html(include_str!("page/index.html"))));
    for (kind, files) in FILES {
        for &(path, text) in files {
            router = router.route(path, get(([(CONTENT_TYPE, kind)], text)));
        }
    }
    router
}
