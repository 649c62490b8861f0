//! Runs the real binary in a temporary folder, and makes assertions about what it printed.
//!
//! A typical test chains a [`Sandbox`], a run and the run's assertions:
//!
//! ```text
//! Sandbox::new().with_file("game.puz", "deal HK H7; score").run(&["game.puz"]).exits(0).prints("2\n");
//! ```

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// The path of the binary under test.
pub(crate) const PUZ: &str = env!("CARGO_BIN_EXE_puz");
/// A statement that deals a small game, in which `b1` is a legal move.
pub(crate) const FOUR_CARDS: &str = "deal HK H7 SQ SK";

/// The environment variables that would make puz's behaviour depend on who runs the tests.
const CLEARED_VARIABLES: [&str; 8] =
    ["PUZ_EDIT_MODE", "CLICOLOR", "NO_COLOR", "CLICOLOR_FORCE", "COLUMNS", "LC_ALL", "LC_CTYPE", "LANG"];

/// A temporary folder for puz to run in, which also holds its history and progress. The folder is deleted
/// when this is dropped.
pub(crate) struct Sandbox(TempDir);

/// The exit status and the output of a process that has ended.
#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    /// The exit status, or `None` if a signal ended the process.
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs `puz -e STATEMENTS` in an empty sandbox.
pub(crate) fn eval(statements: &str) -> Run {
    Sandbox::new().run(&["-e", statements])
}

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    /// Adds a file, and any folders that it needs.
    pub(crate) fn with_file(self, name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Returns the absolute path of `name` in the sandbox.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Returns the text of a file in the sandbox.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the sorted names of the files and folders at the top of the sandbox.
    pub(crate) fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Returns a command that runs `program` in the sandbox, without the user's own settings.
    fn isolated_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for variable in CLEARED_VARIABLES {
            command.env_remove(variable);
        }
        command
            .current_dir(&self.0)
            .env("TERM", "xterm")
            .env("PUZ_HISTORY", self.path("history"))
            .env("PUZ_PROGRESS", self.path("progress"));
        command
    }

    /// Returns a command that runs puz in the sandbox, for a test to adjust and start.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.isolated_command(PUZ);
        command.args(arguments);
        command
    }

    /// Runs puz to its end, with an empty stdin.
    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs puz to its end, with `stdin` piped to it.
    pub(crate) fn pipe(&self, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        Run::capture(&mut self.command(arguments), stdin.as_ref())
    }

    /// Runs a line of shell, in which `puz` is the binary.
    #[cfg(unix)]
    pub(crate) fn shell(&self, line: &str) -> Run {
        Run::capture(&mut self.shell_command(line), b"")
    }

    /// Returns a command that runs a line of shell, in which `puz` is the binary.
    #[cfg(unix)]
    pub(crate) fn shell_command(&self, line: &str) -> Command {
        let mut shell = self.isolated_command("sh");
        shell.arg("-c").arg(format!("puz() {{ \"$0\" \"$@\"; }}; {line}")).arg(PUZ);
        shell
    }
}

/// The limit on every wait. Only a broken test reaches it.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(90);

/// Polls `is_done`, less and less often, until it returns `true`. Panics at the timeout.
#[track_caller]
pub(crate) fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < TIMEOUT, "it never happened");
        std::thread::sleep(Duration::from_micros(200).max(start.elapsed() / 16));
    }
}

/// Makes sure that child processes do not ignore SIGINT.
///
/// After `cargo test &` the signal is ignored, and children would inherit that. They do not inherit a
/// handler, so this installs one that takes the default action.
pub(crate) fn enable_ctrl_c_in_children() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let always = Arc::new(AtomicBool::new(true));
        let _ = signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always);
    });
}

/// A child process that is killed when this is dropped, or at the timeout if that comes first.
#[derive(derive_more::Deref, derive_more::DerefMut)]
pub(crate) struct Running {
    #[deref]
    #[deref_mut]
    child: std::process::Child,
    /// The channel that the watchdog thread waits on. Dropping it ends that thread.
    _watchdog: Sender<()>,
}

fn send_signal(name: &str, pid: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).status().unwrap().success());
}

/// Reads a pipe to its end on another thread, so that a child never blocks on one pipe while the test
/// waits on the other. A missing pipe reads as empty.
fn read_in_background(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let text = pipe.map_or(String::new(), |pipe| std::io::read_to_string(pipe).unwrap());
        sender.send(text)
    });
    receiver
}

impl Running {
    /// Spawns `command`, with a watchdog.
    pub(crate) fn start(command: &mut Command) -> Running {
        enable_ctrl_c_in_children();
        let child = command.spawn().unwrap();
        let pid = child.id();

        // The watchdog kills a child that runs too long, which ends any blocked read of its output.
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            if receiver.recv_timeout(TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                send_signal("KILL", pid);
            }
        });
        Running { child, _watchdog: sender }
    }

    /// Sends the process a signal, which is named as `kill` names it, such as `INT`.
    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        send_signal(name, self.id());
    }

    /// Waits for the process to end, and collects whichever of its outputs are still piped.
    #[track_caller]
    pub(crate) fn finish(mut self) -> Run {
        let pipes = [read_in_background(self.stdout.take()), read_in_background(self.stderr.take())];
        let [stdout, stderr] = pipes.map(|pipe| pipe.recv_timeout(TIMEOUT).unwrap());
        wait_until(|| self.try_wait().unwrap().is_some());
        Run { status: self.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.kill();
        let _ = self.wait();
    }
}

impl Run {
    /// Runs `command` to its end with `stdin` piped to it, and captures its output.
    pub(crate) fn capture(command: &mut Command, stdin: &[u8]) -> Run {
        let mut running =
            Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));

        let mut pipe = running.stdin.take().unwrap();
        let input = stdin.to_vec();
        // The program may rightly end without reading all of its input.
        std::thread::spawn(move || pipe.write_all(&input).ok());
        running.finish()
    }

    /// Asserts that the process exited with `status`.
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Run {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout is exactly `stdout`.
    #[track_caller]
    pub(crate) fn prints(&self, stdout: &str) -> &Run {
        assert_eq!(self.stdout, stdout, "\n{}", self.stderr);
        self
    }

    /// Asserts that stdout contains `part`.
    #[track_caller]
    pub(crate) fn shows(&self, part: &str) -> &Run {
        assert!(self.stdout.contains(part), "no {part:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stderr contains `part`.
    #[track_caller]
    pub(crate) fn says(&self, part: &str) -> &Run {
        assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        self
    }

    /// Asserts that neither stdout nor stderr contains `part`.
    #[track_caller]
    pub(crate) fn never_mentions(&self, part: &str) -> &Run {
        assert!(
            !self.stdout.contains(part) && !self.stderr.contains(part),
            "{part:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
