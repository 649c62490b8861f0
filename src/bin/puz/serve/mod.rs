//! `puz serve`: plays both games in the browser.
//!
//! The library's `web` module holds the page and the session behind it. This file starts that session,
//! `server` carries its requests over HTTP, and `guard` turns away those that do not come from the page.

mod guard;
mod server;

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use clap::Args;
use puz::engine::Engine;
use puz::interpreter::{Outcome, Verdict};
use puz::lang::Script;
use puz::web::{Session, TranscriptEntry};
use server::Server;

use crate::error::CommandError;
use crate::system::{Interrupt, progress, read_script};
use crate::terminal::{Console, OutcomePrinter, TerminalEngine, terminal_files, terminal_monitor};
use crate::{CommandContext, random_seed};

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

/// Why the server cannot start, or cannot go on.
#[derive(Debug, thiserror::Error)]
enum ServeError {
    #[error("port {0} is in use; choose another, or leave --port out to take a free one")]
    PortInUse(u16),
    #[error("cannot serve on 127.0.0.1: {0}")]
    Io(io::Error),
}

/// Serves the page until Ctrl-C ends the program. It returns only if something goes wrong, or if the opening
/// script is interrupted.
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

    let opening = script.map(|script| run_opening_script(&script, &mut engine, console, interrupt));
    if interrupt.is_requested() {
        return Ok(Verdict::Interrupted);
    }

    let session = Session::new(engine, progress::open(), opening);

    console.line(&server.url());
    console.flush();
    console.remark("Play at that address. Ctrl-C stops the server.");
    if !arguments.no_open && open::that_detached(server.url()).is_err() {
        console.note("no browser could be started, so open the address yourself");
    }

    if let Err(error) = server.serve(session) {
        console.error(ServeError::Io(error));
    }
    Ok(Verdict::Failed)
}

/// Runs the script that the session begins from, and returns the first entry of the page's transcript.
///
/// The script's output goes only to that entry, since stdout must begin with the URL. Its notes and errors
/// also go to stderr.
fn run_opening_script(
    script: &Script,
    engine: &mut TerminalEngine,
    console: &mut Console,
    interrupt: &Interrupt,
) -> TranscriptEntry {
    let mut entry = TranscriptEntry::new(&format!("# {}", script.origin().name));
    let mut printer = OutcomePrinter::for_people(console);
    let sink = |outcome: &Outcome<'_>| {
        entry.add_outcome(outcome);
        printer.print_remarks(outcome)
    };

    interrupt.catch_during(|| engine.run(script, sink));
    printer.summarise_repeats();
    entry
}
