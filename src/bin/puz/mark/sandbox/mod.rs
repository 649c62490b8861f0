//! Runs a student's program so that it can harm neither the teacher nor a classmate.
//!
//! The sandbox needs no root and no other program. It has four layers, each of which covers what the
//! one before it leaves open:
//!
//! 1. **A private copy and a clean environment**, set up here. The program starts in a workspace of
//!    its own, with none of the teacher's environment variables.
//! 2. **Landlock** ([`confine`]) lets it write only in that workspace, and read only that and the
//!    paths that [`readable`] lists.
//! 3. **Seccomp filters** (also [`confine`]) refuse the system calls that Landlock does not cover on
//!    every kernel since Linux 5.13: sockets, signals, tracing and changes to a file's metadata.
//! 4. **A guard process** ([`guard`]) is the program's parent. It stops the program when it passes the
//!    [`limits`] on memory, threads or disk, and kills whatever it leaves running.
//!
//! For example, `cat ../../ada/Accordion.java` fails at layer 2, `kill -9 -1` at layer 3, and a loop
//! that writes one small file after another at layer 4.
//!
//! With `--no-sandbox`, only the private copy and the guard's cleaning up remain.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confine;
#[cfg(target_os = "linux")]
mod guard;
#[cfg(target_os = "linux")]
mod limits;
mod readable;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[cfg(target_os = "linux")]
pub(crate) use guard::run_if_guard;
use readable::Installations;

use super::MarkError;
use super::build::workspace::Workspace;

/// The first argument with which puz starts a copy of itself as a guard.
const GUARD_FLAG: &str = "--stand-guard";

/// Whether the system calls of this system and processor are known to the seccomp filters.
const IS_SUPPORTED: bool =
    cfg!(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")));

/// What the teacher lets the programs use.
pub(super) struct Policy<'a> {
    /// The names of programs whose installations may be read. Other words are passed over.
    pub(super) programs: Vec<&'a str>,
    /// Further files and folders that may be read.
    pub(super) allowed: Vec<PathBuf>,
    /// Paths that may not be read even inside an allowed folder: the submissions and the results.
    pub(super) hidden: Vec<PathBuf>,
    /// False with `--no-sandbox`.
    pub(super) is_enforced: bool,
}

/// A factory of commands that run under one [`Policy`].
pub(super) struct Sandbox {
    /// The paths that a program may read, or `None` if it is not confined.
    readable: Option<Vec<PathBuf>>,
    /// The variables by which a program finds its language, such as `PATH`.
    environment: Vec<(&'static str, OsString)>,
    /// Whether each program gets a `/dev/shm` of its own. Not every system lets a user mount one.
    has_private_shm: bool,
}

impl Sandbox {
    /// Prepares a sandbox, and starts a shell in `trial` to find out whether this machine can enforce it.
    pub(super) fn new(policy: Policy<'_>, trial: &Workspace) -> Result<Sandbox, MarkError> {
        let installations = Installations::of(&policy.programs);
        let environment = installations.environment();

        // The teacher's own folders are readable only if they are named, even when they lie under /usr.
        let mut private = policy.hidden.clone();
        private.extend(env::current_dir().into_iter().chain(env::home_dir()));
        let mut paths = readable::excluding(readable::system().chain(installations.paths), &private);
        paths.extend(readable::excluding(policy.allowed, &policy.hidden));

        let mut sandbox =
            Sandbox { readable: policy.is_enforced.then_some(paths), environment, has_private_shm: false };
        if policy.is_enforced {
            sandbox.probe(trial)?;
        }
        Ok(sandbox)
    }

    /// Tries the sandbox with a private `/dev/shm` and then without, and keeps the first that works.
    fn probe(&mut self, trial: &Workspace) -> Result<(), MarkError> {
        if !IS_SUPPORTED {
            return Err(MarkError::NoSandbox("it needs Linux on x86-64 or ARM64".to_owned()));
        }
        let do_nothing = ["/bin/sh", "-c", ":"].map(OsString::from);
        let mut cause = String::new();
        // A private /dev/shm would hide a workspace that lies in the shared one.
        for has_private_shm in [!trial.root().starts_with("/dev/shm"), false] {
            self.has_private_shm = has_private_shm;
            match self.command(&do_nothing, trial).stdin(Stdio::null()).output() {
                Ok(output) if output.status.success() => return Ok(()),
                Ok(output) => cause = String::from_utf8_lossy(&output.stderr).trim().to_owned(),
                Err(error) => cause = error.to_string(),
            }
        }
        Err(MarkError::NoSandbox(cause))
    }

    /// Returns a command that runs the program and arguments `words` in a workspace.
    pub(super) fn command(&self, words: &[OsString], workspace: &Workspace) -> Command {
        let mut command = match words {
            [program, arguments @ ..] if !cfg!(target_os = "linux") => unguarded(program, arguments),
            _ => self.guarded(words, workspace.root()),
        };
        let temp_dir = workspace.temp_dir();
        if self.readable.is_some() {
            command.env_clear().env("HOME", &temp_dir);
        }
        // Java takes neither its memory limit nor its temporary folder from the usual places.
        let java_options = format!(
            "-Xmx1g -XX:-UsePerfData -Dfile.encoding=UTF-8 \"-Djava.io.tmpdir={}\"",
            temp_dir.display()
        );
        command
            .envs(self.environment.iter().cloned())
            .env("LC_ALL", "C.UTF-8")
            // On Windows, Python would otherwise fail to print a suit's symbol.
            .env("PYTHONUTF8", "1")
            .env("TMPDIR", &temp_dir)
            .env("JAVA_TOOL_OPTIONS", java_options)
            .current_dir(&workspace.working_dir);
        command
    }

    /// Returns a command that starts a guard, which in turn starts `words`.
    fn guarded(&self, words: &[OsString], writable: &Path) -> Command {
        let mut guard = Command::new("/proc/self/exe");
        guard.args([GUARD_FLAG, "--parent", &std::process::id().to_string()]);
        if let Some(readable) = &self.readable {
            guard.arg("--writable").arg(writable);
            guard.args(self.has_private_shm.then_some("--private-shm"));
            for path in readable {
                guard.arg("--readable").arg(path);
            }
        }
        guard.arg("--").args(words);
        guard
    }
}

/// Returns a plain command, in a process group of its own where there are such, so that its children
/// can be killed with it.
fn unguarded(program: &OsString, arguments: &[OsString]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}
