//! Runs `puz serve`, and talks to it as the page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{Running, Sandbox};

/// A running `puz serve`, which is killed when this is dropped.
pub(crate) struct Server {
    _child: Running,
    /// The address and port, such as `127.0.0.1:4000`.
    pub(crate) host: String,
    /// The secret that every path must begin with.
    pub(crate) token: String,
}

/// An HTTP response.
pub(crate) struct Response {
    pub(crate) status: u16,
    /// The status line and the headers.
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Server {
    /// Starts a server in `sandbox`, and waits until it has printed its address.
    pub(crate) fn start(sandbox: &Sandbox, arguments: &[&str]) -> Server {
        let mut command = sandbox.command(&["serve", "--no-open"]);
        let mut child = Running::start(command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));

        // The server's first line is its address: `http://127.0.0.1:PORT/TOKEN/`.
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Server { _child: child, host: host.into(), token: token.trim_end_matches('/').into() }
    }

    /// Sends a request without adding the host or the token, and returns the connection to read the
    /// response from. `method_and_target` is such as `GET /`.
    pub(crate) fn send(&self, method_and_target: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{method_and_target} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    /// Sends a well-formed request for one of the page's paths, without waiting for the response.
    pub(crate) fn begin_request(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> TcpStream {
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.as_ref().len());
        self.send(&format!("{method} /{}/{path}", self.token), &headers, body.as_ref())
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        Response::read_from(self.begin_request("GET", path, ""))
    }

    pub(crate) fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Response {
        Response::read_from(self.begin_request("POST", path, body))
    }

    /// Submits statements from a tab that is up to date, without waiting for the response.
    pub(crate) fn begin_run(&self, statements: &str) -> TcpStream {
        let revision = &self.get("pulse").json()["revision"];
        self.begin_request("POST", &format!("run?revision={revision}"), statements)
    }

    /// Submits statements from a tab that is up to date, and returns the reply.
    pub(crate) fn run(&self, statements: &str) -> Value {
        Response::read_from(self.begin_run(statements)).json()
    }

    /// Posts `body` to `path` from a tab that is up to date, and returns the reply.
    pub(crate) fn change(&self, path: &str, body: &str) -> Value {
        let revision = &self.get("pulse").json()["revision"];
        self.post(&format!("{path}?revision={revision}&designing={}", path == "design"), body).json()
    }

    /// Returns the session's state, as a new tab that is designing would get it.
    pub(crate) fn state(&self) -> Value {
        self.get("state?designing=true").json()
    }

    /// Returns the player's record.
    pub(crate) fn record(&self) -> Value {
        self.get("record").json()
    }

    /// Downloads the text of a book, which is empty if there is no such book.
    pub(crate) fn book(&self, name: &str) -> String {
        let query = serde_urlencoded::to_string([("name", name)]).unwrap();
        serde_json::from_str(&self.get(&format!("download?{query}")).body).unwrap_or_default()
    }

    /// Waits until the server is busy with a request, or until it is idle if `is_busy` is `false`.
    pub(crate) fn wait_until_busy_is(&self, is_busy: bool) {
        for _ in 0..20_000 {
            std::thread::sleep(Duration::from_millis(1));
            if self.get("pulse").json()["isBusy"] == is_busy {
                return;
            }
        }
        panic!("isBusy never became {is_busy}");
    }

    /// Returns the top cards of the Accordion table, with spaces between them.
    pub(crate) fn cards(&self) -> String {
        let state = self.get("state").json();
        let piles = state["game"]["piles"].as_array().unwrap().iter();
        piles.map(|pile| pile["card"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}

impl Response {
    /// Reads a whole response, until the server closes the connection.
    pub(crate) fn read_from(mut stream: TcpStream) -> Response {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let status = head["HTTP/1.1 ".len()..][..3].parse().unwrap();
        Response { status, head: head.into(), body: body.into() }
    }

    /// Asserts that the status is 200, and parses the body.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}
