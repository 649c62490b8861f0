//! `puz serve`.

mod guard;
mod server;

use crate::error::CommandError;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use clap::Args;
use puz::engine::Engine;
use puz::interpreter::Verdict;
use puz::web::{Session, TranscriptEntry};

use super::{CommandContext, random_seed};
use crate::serve::server::Server;
use crate::system::{progress, read_script};
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};

#[derive(Args)]
pub(super) struct Arguments {
    /// Run this script first, and begin from the games that it leaves
    file: Option<PathBuf>,
    /// Listen on this port of 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the page's address without opening a browser
    #[arg(long)]
    no_open: bool,
}

#[derive(Debug, thiserror::Error)]
enum ServeError {
    #[error("port {0} is in use; choose another, or leave --port out to take a free one")]
    PortInUse(u16),
    #[error("cannot serve on 127.0.0.1: {0}")]
    Io(io::Error),
}

pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let script = arguments.file.as_deref().map(read_script).transpose()?;
    let mut engine = Engine::new(context.settings(random_seed)?, terminal_files(&context.interrupt))
        .with_monitor(terminal_monitor(&context.interrupt));
    let CommandContext { console, interrupt, .. } = context;
    let port = arguments.port.unwrap_or(0);
    let server = match Server::bind(port) {
        Ok(server) => server,
        Err(error) => {
            console.error(if error.kind() == ErrorKind::AddrInUse {
                ServeError::PortInUse(port)
            } else {
                ServeError::Io(error)
            });
            return Ok(Verdict::BadInput);
        }
    };

    // What the script prints goes to the transcript, as stdout begins with the address.
    let opening = script.map(|script| {
        let (mut entry, mut printer) = (
            TranscriptEntry::new(&format!("# {}", script.origin().name)),
            OutcomePrinter::new(console, false),
        );
        interrupt.watched(|| {
            engine.run(&script, |outcome| {
                entry.hear(outcome);
                printer.print_remarks(outcome)
            })
        });
        printer.sum_up_repeats();
        entry
    });
    if interrupt.is_requested() {
        return Ok(Verdict::Interrupted);
    }

    let session = Session::new(engine, progress::open(), opening);

    console.line(&server.address());
    console.flush();
    console.remark("Play at that address. Ctrl-C stops the server.");
    if !arguments.no_open && open::that_detached(server.address()).is_err() {
        console.note("no browser could be started, so open the address yourself");
    }
    if let Err(error) = server.serve(session) {
        console.error(ServeError::Io(error));
    }
    Ok(Verdict::Failed)
}
