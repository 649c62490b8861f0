//! The connection to the editor: JSON-RPC messages on stdin and stdout, each after a header with its length.
//!
//! A message is written straight from the value that it describes. An answer may list 100,000 places, and a
//! tree of JSON values for those would take twenty times the memory of the script.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message, RequestId};
use lsp_types::notification::Notification;
use serde::Serialize;
use serde_json::json;

const JSON_RPC_VERSION: &str = "2.0";

/// Returns the editor's messages as they arrive. They end when stdin does, or holds something else.
pub(super) fn incoming_messages() -> Receiver<Message> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(message)) = Message::read(&mut stdin)
            && sender.send(message).is_ok()
        {}
    });
    receiver
}

/// Answers a request with its result.
pub(super) fn send_result(id: &RequestId, result: &impl Serialize) {
    #[derive(Serialize)]
    struct Response<'a, R> {
        jsonrpc: &'a str,
        id: &'a RequestId,
        result: &'a R,
    }
    send(&Response { jsonrpc: JSON_RPC_VERSION, id, result });
}

/// Answers a request with an error.
pub(super) fn send_error(id: &RequestId, code: ErrorCode, message: &str) {
    send(&json!({"jsonrpc": JSON_RPC_VERSION, "id": id, "error": {"code": code as i32, "message": message}}));
}

/// Sends a notification of method `N`.
pub(super) fn send_notification<N: Notification>(params: &N::Params) {
    send(&json!({"jsonrpc": JSON_RPC_VERSION, "method": N::METHOD, "params": params}));
}

/// Writes one whole message, from any thread. It is serialised twice, the first time only for its length.
fn send(message: &impl Serialize) {
    let write = || {
        let mut length = ByteCounter(0);
        serde_json::to_writer(&mut length, message)?;

        let mut stdout = BufWriter::new(io::stdout().lock());
        write!(stdout, "Content-Length: {}\r\n\r\n", length.0)?;
        serde_json::to_writer(&mut stdout, message)?;
        stdout.flush()
    };
    // If the editor has gone, the end of stdin stops the server.
    let _ = write();
}

/// A writer that only counts its bytes.
struct ByteCounter(usize);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
