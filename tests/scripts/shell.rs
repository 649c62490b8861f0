//! Runs a page's commands in bash, and compares what they print with what the page shows.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use libtest_mimic::Failed;
use rexpect::process::PtyProcess;

use crate::PUZ;
use crate::page::{Exchange, Step};

/// How long a session may stay silent before it is taken to have hung.
const TIMEOUT: Duration = Duration::from_secs(120);

/// The key that ends the input.
const CTRL_D: u8 = 4;

/// Carries out `steps` in order, in a new folder.
pub(crate) fn run(steps: &[Step]) -> Result<(), Failed> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    for step in steps {
        match step {
            Step::File { name, text } => write_file(&folder.join(name), text)?,
            Step::SetUp(code) => set_up(code, folder)?,
            Step::Command(exchange) => check_exchange(exchange, folder)?,
        }
    }
    Ok(())
}

fn write_file(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap())?;
    fs::write(path, text)
}

/// Runs a page's hidden shell code, in which `$CHECKOUT` is the project's folder.
fn set_up(code: &str, folder: &Path) -> Result<(), Failed> {
    let mut shell = bash(&format!("set -e\n{code}"), folder);
    let output = shell.env("CHECKOUT", env!("CARGO_MANIFEST_DIR")).output()?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("the set-up failed:\n{}", String::from_utf8_lossy(&output.stdout)).into())
}

/// Runs one command, in a terminal if the page types at its prompt, and checks what it prints.
fn check_exchange(Exchange { line, command, expected }: &Exchange, folder: &Path) -> Result<(), Failed> {
    let typed: Vec<&str> = expected.iter().filter_map(|line| text_after_prompt(line)).collect();
    let mut shell = bash(command, folder);
    let printed =
        if typed.is_empty() { String::from_utf8(shell.output()?.stdout)? } else { converse(shell, &typed)? };

    let expected: Vec<&str> = expected.iter().map(String::as_str).collect();
    let printed_lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
    if output_matches(&expected, &printed_lines) {
        return Ok(());
    }
    Err(format!("on line {line}, `{command}` printed:\n{printed}").into())
}

/// Returns a shell that runs `code` in `folder`, with stderr joined to stdout. Its environment is bare: the
/// binary under test comes first on the `PATH`, and keeps the player's progress in `folder`.
fn bash(code: &str, folder: &Path) -> Command {
    let search_path =
        format!("{}:{}", Path::new(PUZ).parent().unwrap().display(), env::var("PATH").unwrap_or_default());
    let mut shell = Command::new("bash");
    shell.arg("-c").arg(format!("exec 2>&1\n{code}")).current_dir(folder);
    shell.env_clear().env("PATH", search_path);
    shell.env("PUZ_PROGRESS", folder.join(".progress")).env("PUZ_HISTORY", "");
    shell
}

/// Returns what follows the prompt, if `line` begins with one such as `puz> ` or `test accordion 4> `.
fn text_after_prompt(line: &str) -> Option<&str> {
    let (prompt, text) = line.split_once("> ")?;
    let words: Vec<&str> = prompt.strip_prefix("test ").unwrap_or(prompt).split(' ').collect();
    matches!(words[..], ["puz" | "debug"] | ["accordion" | "dinosaurs", _]).then_some(text)
}

/// Starts `shell` in a pseudo-terminal, types each line at a prompt, and returns what a person would have
/// seen before the last prompt. The terminal is a dumb one, so the text has no colours or cursor movements.
fn converse(mut shell: Command, typed: &[&str]) -> Result<String, Failed> {
    shell.env("TERM", "dumb");
    let mut process = PtyProcess::new(shell)?;
    process.set_kill_timeout(Some(1000));
    let mut keyboard = process.get_file_handle()?;
    let display = read_in_background(process.get_file_handle()?);

    let mut screen = String::new();
    for line in typed {
        screen += &read_to_prompt(&display)?;
        // The terminal does not echo what is typed.
        screen.extend([line, "\n"]);
        writeln!(keyboard, "{line}")?;
    }
    screen += &read_to_prompt(&display)?;

    // A session that has not ended by itself is left as a person would leave it.
    let last_line_start = screen.rfind('\n').map_or(0, |index| index + 1);
    if screen.split_off(last_line_start).ends_with("> ") {
        keyboard.write_all(&[CTRL_D])?;
        read_to_prompt(&display)?;
    }
    Ok(screen)
}

/// Reads `display` on another thread, so that a wait for its output can time out.
fn read_in_background(mut display: File) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(len @ 1..) = display.read(&mut buffer) {
            if sender.send(buffer[..len].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Returns the output up to and including the next prompt, or else up to the end of the session.
fn read_to_prompt(display: &Receiver<Vec<u8>>) -> Result<String, Failed> {
    let mut bytes = Vec::new();
    loop {
        let text = String::from_utf8_lossy(&bytes).replace('\r', "");
        if text.rsplit('\n').next().and_then(text_after_prompt) == Some("") {
            return Ok(text);
        }
        match display.recv_timeout(TIMEOUT) {
            Ok(more) => bytes.extend(more),
            Err(RecvTimeoutError::Disconnected) => return Ok(text),
            Err(RecvTimeoutError::Timeout) => return Err(format!("no prompt came after:\n{text}").into()),
        }
    }
}

/// Returns whether the printed lines are the expected ones, where `...` stands for any number of lines.
fn output_matches(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => {
            (0..=printed.len()).any(|skipped| output_matches(rest, &printed[skipped..]))
        }
        ([wanted, expected @ ..], [line, printed @ ..]) => {
            wanted == line && output_matches(expected, printed)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}
