//! Benchmarks how soon the language server answers.

#[path = "../tests/it/lsp_client.rs"]
mod lsp_client;

use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_client::Client;
use serde_json::json;

use crate::measure::{PUZ, quantile, report};
use crate::scripts::MIXED;

/// Times the server's diagnostics and completions on a script of 1,000 lines.
pub(crate) fn answers() {
    let folder = tempfile::tempdir().unwrap();
    let mut server =
        Command::new(PUZ).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut client = Client::start(&mut server, &folder.path().join("long.puz"));
    let script = format!("deal HK H7 SQ SK\n{}", MIXED.repeat(250));

    report_latency("from an edit of 1,000 lines to the failed check on the last", || {
        client.edit(&format!("{script}check score = 9"), 1);
    });
    report_latency("completing a move on the last", || {
        assert_ne!(client.request_at("completion", [997, 5], json!({})), json!([]));
    });

    server.kill().unwrap();
    server.wait().unwrap();
}

/// Makes `request` 100 times, and prints its median and worst time.
fn report_latency(label: &str, mut request: impl FnMut()) {
    let mut times_ms = Vec::new();
    for _ in 0..100 {
        let start = Instant::now();
        request();
        times_ms.push(start.elapsed().as_secs_f64() * 1e3);
    }

    let [median, worst] = [0.5, 1.0].map(|fraction| quantile(times_ms.iter().copied(), fraction));
    report(label, format_args!("median {median:.1} ms, worst {worst:.1} ms"));
}
