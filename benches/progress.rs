//! Benchmarks what a player's saved games cost a move in the page, with the progress on the disk.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

use crate::measure::{PUZ, median, median_of_rounds, report, report_ratio};

const SAVED_GAMES: u32 = 2000;
/// The number of moves that are timed in each round, each with an undo.
const MOVES_PER_ROUND: usize = 25;

/// A running `puz serve` with a progress folder of its own. It is killed when this is dropped.
struct Server {
    child: Child,
    host: String,
    token: String,
    /// The number of changes that have been asked for, which is the session's revision.
    revision: u64,
    _progress: TempDir,
}

impl Server {
    /// Starts a server, leaves `count` deals with a move in each, and deals one more.
    fn with_saved_games(count: u32) -> Server {
        let progress = tempfile::tempdir().unwrap();
        let mut command = Command::new(PUZ);
        command.args(["serve", "--no-open"]).env("PUZ_PROGRESS", progress.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();

        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.trim_start_matches("http://").split_once('/').unwrap();
        let mut server =
            Server { child, host: host.into(), token: token.into(), revision: 0, _progress: progress };
        for number in 1..=count {
            server.gesture(&format!("deal {number}; move random"));
        }
        server.gesture("deal C2 C3 C4 C5");
        server
    }

    /// Sends a request, which must succeed, and returns the seconds that it took.
    fn request(&self, method: &str, path: &str, body: &str) -> f64 {
        let Server { host, token, .. } = self;
        let head = format!("{method} /{token}{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close");
        let request = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());

        let start = Instant::now();
        let mut stream = TcpStream::connect(host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(response.starts_with("HTTP/1.1 200"), "{response}");
        start.elapsed().as_secs_f64()
    }

    fn gesture(&mut self, statements: &str) -> f64 {
        self.revision += 1;
        self.request("POST", &format!("gesture?revision={}", self.revision - 1), statements)
    }

    /// Returns the median seconds that a move takes.
    fn time_move(&mut self) -> f64 {
        median((0..MOVES_PER_ROUND).map(|_| {
            let seconds = self.gesture("b1");
            self.gesture("undo");
            seconds
        }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reports the time of a move with many saved games against one with none, and the time to list them.
pub(crate) fn saved_games() {
    let mut empty = Server::with_saved_games(0);
    let mut full = Server::with_saved_games(SAVED_GAMES);
    report_ratio("a move with 2,000 saved games, against none", |_| full.time_move() / empty.time_move());

    let move_ms = 1000.0 * median_of_rounds(|_| full.time_move());
    report("a move with 2,000 saved games", format_args!("{move_ms:.1} ms"));
    let list_ms = 1000.0 * median_of_rounds(|_| full.request("GET", "record", ""));
    report("listing them", format_args!("{list_ms:.0} ms"));
}
