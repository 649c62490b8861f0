//! Keeps a student's program to its own copy of its files.
//!
//! Every program runs under a `guard`. That has it `confine`d: by Landlock to what is `readable`, and
//! by a seccomp `filter` from whatever the Landlock of Linux 5.13 leaves open.

#[cfg(target_os = "linux")]
mod confine;
#[cfg(target_os = "linux")]
mod guard;
mod readable;
#[cfg(target_os = "linux")]
mod syscalls;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[cfg(target_os = "linux")]
pub(crate) use guard::stand_guard;
use readable::Installations;

use super::MarkError;
use crate::mark::build::command::CommandLine;
use crate::mark::build::workspace::Workspace;

/// The first argument of a guard.
const GUARD: &str = "--stand-guard";
#[cfg(target_os = "linux")]
const MAX_MEMORY: u64 = 2 << 30;
#[cfg(target_os = "linux")]
const MAX_FILE_BYTES: u64 = 64 << 20;

pub(super) struct Sandbox {
    /// `None` with `--no-sandbox`.
    readable: Option<Vec<PathBuf>>,
    path: OsString,
    /// Not every system lets a user have mounts of their own.
    has_private_memory: bool,
}

impl Sandbox {
    /// Of the commands' programs, the files that they name and the `allowed` paths, all but the `hidden`.
    pub(super) fn new(
        commands: &[CommandLine],
        allowed: &[PathBuf],
        hidden: &[PathBuf],
        is_wanted: bool,
    ) -> Sandbox {
        let mut installations = Installations::default();
        // A teacher's own script may start either language.
        let names = commands.iter().flat_map(|command| command.names()).chain(["python3", "java"]);
        names.for_each(|name| installations.add(name));
        let usual = env::var_os("PATH").unwrap_or_default();
        let folders = installations
            .programs
            .iter()
            .cloned()
            .chain(env::split_paths(&usual).filter(|folder| folder.is_absolute()));
        let path = env::join_paths(folders).unwrap_or(usual);

        let private: Vec<PathBuf> =
            hidden.iter().cloned().chain(env::current_dir()).chain(env::home_dir()).collect();
        let unnamed = readable::without(readable::system().chain(installations.readable), &private);
        let named = commands.iter().flat_map(|command| command.files()).chain(allowed).cloned();
        let readable = is_wanted.then(|| [unnamed, readable::without(named, hidden)].concat());
        Sandbox { readable, path, has_private_memory: false }
    }

    /// Finds out what this machine can do, by starting a shell in the sandbox.
    pub(super) fn try_out(&mut self, workspace: &Workspace) -> Result<(), MarkError> {
        if self.readable.is_none() {
            return Ok(());
        } else if !cfg!(target_os = "linux") {
            return Err(MarkError::NoSandbox("it needs Linux".to_owned()));
        }
        let mut why = String::new();
        // A private /dev/shm would hide a workspace that lies in the shared one.
        for has_private_memory in [!workspace.root().starts_with("/dev/shm"), false] {
            self.has_private_memory = has_private_memory;
            match self
                .command(&["/bin/sh", "-c", ":"].map(OsString::from), workspace)
                .stdin(Stdio::null())
                .output()
            {
                Ok(output) if output.status.success() => return Ok(()),
                Ok(output) => why = String::from_utf8_lossy(&output.stderr).trim().to_owned(),
                Err(error) => why = error.to_string(),
            }
        }
        Err(MarkError::NoSandbox(why))
    }

    pub(super) fn command(&self, words: &[OsString], workspace: &Workspace) -> Command {
        let mut command = match words {
            [program, arguments @ ..] if !cfg!(target_os = "linux") => {
                let mut command = Command::new(program);
                command.args(arguments);
                #[cfg(unix)]
                std::os::unix::process::CommandExt::process_group(&mut command, 0);
                command
            }
            _ => self.guarded(words, workspace.root()),
        };
        let temporary = workspace.temporary();
        if self.readable.is_some() {
            command.env_clear().env("HOME", &temporary);
        }
        // Java takes neither its memory nor its folder from the usual places.
        let java = format!(
            "-Xmx1g -XX:-UsePerfData -Dfile.encoding=UTF-8 \"-Djava.io.tmpdir={}\"",
            temporary.display()
        );
        command
            .env("PATH", &self.path)
            .env("LC_ALL", "C.UTF-8")
            .env("TMPDIR", &temporary)
            .env("JAVA_TOOL_OPTIONS", java);
        command.current_dir(&workspace.folder);
        command
    }

    fn guarded(&self, words: &[OsString], own: &Path) -> Command {
        let mut guard = Command::new("/proc/self/exe");
        guard.args([GUARD, "--parent", &std::process::id().to_string()]);
        if let Some(readable) = &self.readable {
            guard.arg("--own").arg(own).args(self.has_private_memory.then_some("--private-memory"));
            readable.iter().for_each(|path| _ = guard.arg("--read").arg(path));
        }
        guard.arg("--").args(words);
        guard
    }
}
