//! What a confined program may read: the system, its language, and what the teacher names.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::mark::build::command::find_program;

const SYSTEM: [&str; 16] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/etc/ssl/certs",
];
/// How the names begin of what languages need in /etc. The rest of it has secrets.
const SETTINGS: [&str; 17] = [
    "ld.so",
    "ld-musl",
    "java",
    "python",
    "perl",
    "ruby",
    "php",
    "mono",
    "locale",
    "localtime",
    "timezone",
    "passwd",
    "group",
    "nsswitch",
    "os-release",
    "mime.types",
    "crypto-policies",
];
/// What stands beside a language's `bin`.
const INSTALLED: [&str; 8] = ["bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"];

/// The languages that some commands use.
#[derive(Default)]
pub(super) struct Installations {
    pub(super) readable: Vec<PathBuf>,
    /// Folders that go first on the PATH, as a version manager's launcher needs the teacher's home.
    pub(super) programs: Vec<PathBuf>,
}

impl Installations {
    /// Takes in the program that a word names, if it does.
    pub(super) fn add(&mut self, name: &str) {
        let Some(found) = find_program(name).filter(|found| !self.readable.contains(found)) else { return };
        let base = found.file_name().unwrap_or_default().to_string_lossy();
        if base.starts_with("python") || base.starts_with("pypy") {
            let lines = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
            if let [program, prefixes @ ..] = &printed_paths(&found, &["-I", "-c", lines])[..] {
                self.programs.extend(program.parent().map(Path::to_owned));
                prefixes.iter().for_each(|prefix| self.add_prefix(prefix));
            }
        } else if base == "rustc" || base == "cargo" {
            for root in printed_paths(&found.with_file_name("rustc"), &["--print", "sysroot"]) {
                self.programs.push(root.join("bin"));
                self.add_prefix(&root);
            }
        }
        let real = found.canonicalize().unwrap_or_else(|_| found.clone());
        let folder = real.parent().unwrap_or(&real);
        match (folder.file_name().and_then(OsStr::to_str), folder.parent()) {
            (Some("bin"), Some(prefix)) => self.add_prefix(prefix),
            (Some("shims"), Some(manager)) => self.readable.push(manager.to_owned()),
            _ => {}
        }
        self.readable.push(found);
    }

    fn add_prefix(&mut self, prefix: &Path) {
        if Some(prefix) != std::env::home_dir().as_deref() {
            self.readable.extend(INSTALLED.map(|part| prefix.join(part)));
        }
    }
}

fn printed_paths(program: &Path, arguments: &[&str]) -> Vec<PathBuf> {
    let output =
        Command::new(program).args(arguments).stdin(Stdio::null()).output().map(|output| output.stdout);
    String::from_utf8_lossy(&output.unwrap_or_default())
        .lines()
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .collect()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

pub(super) fn system() -> impl Iterator<Item = PathBuf> {
    let is_setting = |path: &PathBuf| {
        SETTINGS.iter().any(|start| path.to_string_lossy().starts_with(&format!("/etc/{start}")))
    };
    SYSTEM.map(PathBuf::from).into_iter().chain(children(Path::new("/etc")).filter(is_setting))
}

/// Paths that together hold all of these but the hidden ones. Landlock can only grant.
pub(super) fn without(paths: impl IntoIterator<Item = PathBuf>, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting: Vec<PathBuf> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut granted = Vec::new();
    while let Some(path) = waiting.pop() {
        if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            granted.push(path);
        } else if !hidden.contains(&path) {
            waiting.extend(children(&path).filter(|child| !child.is_symlink()));
        }
    }
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}
