//! Runs the real binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) const PUZ: &str = env!("CARGO_BIN_EXE_puz");
pub(crate) const FOUR_CARDS: &str = "deal HK H7 SQ SK";

pub(crate) struct Sandbox(TempDir);

#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// `puz -e STATEMENTS`.
pub(crate) fn eval(statements: &str) -> Run {
    Sandbox::new().run(&["-e", statements])
}

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for setting in [
            "PUZ_EDIT_MODE",
            "CLICOLOR",
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "COLUMNS",
            "LC_ALL",
            "LC_CTYPE",
            "LANG",
        ] {
            command.env_remove(setting);
        }
        command
            .current_dir(&self.0)
            .env("TERM", "xterm")
            .env("PUZ_HISTORY", self.path("history"))
            .env("PUZ_PROGRESS", self.path("progress"));
        command
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(PUZ);
        command.args(arguments);
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub(crate) fn pipe(&self, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), stdin.as_ref())
    }

    /// Runs a line of shell, in which `puz` is the binary.
    #[cfg(unix)]
    pub(crate) fn shell(&self, line: &str) -> Run {
        Run::of(&mut self.shell_command(line), b"")
    }

    #[cfg(unix)]
    pub(crate) fn shell_command(&self, line: &str) -> Command {
        let mut shell = self.program("sh");
        shell.arg("-c").arg(format!("puz() {{ \"$0\" \"$@\"; }}; {line}")).arg(PUZ);
        shell
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command, stdin: &[u8]) -> Run {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly end without reading it all.
            scope.spawn(move || input.write_all(stdin).ok());
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Run {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// All of stdout.
    #[track_caller]
    pub(crate) fn prints(&self, stdout: &str) -> &Run {
        assert_eq!(self.stdout, stdout, "\n{}", self.stderr);
        self
    }

    /// A part of stdout.
    #[track_caller]
    pub(crate) fn shows(&self, part: &str) -> &Run {
        assert!(self.stdout.contains(part), "no {part:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// A part of stderr.
    #[track_caller]
    pub(crate) fn says(&self, part: &str) -> &Run {
        assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        self
    }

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
