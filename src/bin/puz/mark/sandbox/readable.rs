//! Lists the paths that a confined program may read: the system, its language, and what the teacher allows.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The parts of the system that every program may read.
const SYSTEM_PATHS: [&str; 16] = [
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

/// The prefixes of the names in `/etc` that languages need. The rest of that folder may hold secrets.
const ETC_PREFIXES: [&str; 17] = [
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

/// The entries of an installation's root, such as `/opt/jdk`, that running it needs.
const INSTALLATION_PARTS: [&str; 8] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"];

/// A Python program that prints where Python and the user's own packages are, a path to a line.
const PRINT_PYTHON_PATHS: &str = "import site, sys; print(sys.executable, site.getuserbase(), \
    site.getusersitepackages(), sys.prefix, sys.base_prefix, sep='\\n')";

/// The places where some programs are installed, which may be in the teacher's home.
#[derive(Default)]
pub(super) struct Installations {
    /// The files and folders that running the programs needs.
    pub(super) paths: Vec<PathBuf>,
    /// The folders of the real programs behind a version manager's launchers, such as pyenv's or
    /// rustup's. They go first on the `PATH`, because a launcher would need the teacher's home.
    bin_dirs: Vec<PathBuf>,
    /// The folder under which `pip install --user` puts packages.
    python_user_base: Option<PathBuf>,
}

impl Installations {
    /// Finds the installation of each name that is a program on the `PATH`.
    pub(super) fn of(names: &[&str]) -> Installations {
        let mut installations = Installations::default();
        for program in names.iter().filter_map(|name| which::which(name).ok()) {
            if !installations.paths.contains(&program) {
                installations.add(program);
            }
        }
        installations
    }

    /// Returns the environment variables that lead to these installations.
    pub(super) fn environment(&self) -> Vec<(&'static str, OsString)> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        // A relative entry would now mean the student's folder.
        let absolute = env::split_paths(&inherited).filter(|folder| folder.is_absolute());
        let path = env::join_paths(self.bin_dirs.iter().cloned().chain(absolute)).unwrap_or(inherited);

        let mut variables = vec![("PATH", path)];
        variables.extend(self.python_user_base.clone().map(|base| ("PYTHONUSERBASE", base.into())));
        variables
    }

    fn add(&mut self, program: PathBuf) {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("python") || name.starts_with("pypy") {
            self.add_python(&program);
        } else if name == "rustc" || name == "cargo" {
            for root in printed_paths(&program.with_file_name("rustc"), &["--print", "sysroot"]) {
                self.bin_dirs.push(root.join("bin"));
                self.add_root(&root);
            }
        }

        let target = program.canonicalize().unwrap_or_else(|_| program.clone());
        let folder = target.parent().unwrap_or(&target);
        match (folder.file_name().and_then(OsStr::to_str), folder.parent()) {
            (Some("bin"), Some(root)) => self.add_root(root),
            // pyenv and asdf keep their launchers in `shims`, beside the versions that those start.
            (Some("shims"), Some(version_manager)) => self.paths.push(version_manager.to_owned()),
            _ => {}
        }
        self.paths.push(program);
    }

    fn add_python(&mut self, python: &Path) {
        let printed = printed_paths(python, &["-I", "-c", PRINT_PYTHON_PATHS]);
        if let [executable, user_base, user_packages, roots @ ..] = &printed[..] {
            self.bin_dirs.extend(executable.parent().map(Path::to_owned));
            self.python_user_base = Some(user_base.clone());
            self.paths.push(user_packages.clone());
            for root in roots {
                self.add_root(root);
            }
        }
    }

    /// Adds an installation by its root, unless that is the teacher's home, as it is for `~/bin/tool`.
    fn add_root(&mut self, root: &Path) {
        if Some(root) != env::home_dir().as_deref() {
            self.paths.extend(INSTALLATION_PARTS.map(|part| root.join(part)));
        }
    }
}

/// Runs a program, and returns the lines of its output that are absolute paths.
fn printed_paths(program: &Path, arguments: &[&str]) -> Vec<PathBuf> {
    let Ok(output) = Command::new(program).args(arguments).stdin(Stdio::null()).output() else {
        return Vec::new();
    };
    let stdout = String::from_utf8_lossy(&output.stdout);
    stdout.lines().map(PathBuf::from).filter(|path| path.is_absolute()).collect()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Returns the paths of the system that every program may read.
pub(super) fn system() -> impl Iterator<Item = PathBuf> {
    let is_needed = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ETC_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    };
    SYSTEM_PATHS.map(PathBuf::from).into_iter().chain(children(Path::new("/etc")).filter(is_needed))
}

/// Returns paths that together cover `paths`, except for whatever lies in `hidden`.
///
/// Landlock can grant a folder, but cannot take a part of it back. So a folder that holds something
/// hidden is replaced by its children: `/course` without `/course/2026/ada` becomes `/course/notes`,
/// `/course/2026/data`, and so on.
pub(super) fn excluding(paths: impl IntoIterator<Item = PathBuf>, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut pending: Vec<PathBuf> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut granted = Vec::new();
    while let Some(path) = pending.pop() {
        if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            granted.push(path);
        } else if !hidden.contains(&path) {
            pending.extend(children(&path).filter(|child| !child.is_symlink()));
        }
    }
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}
