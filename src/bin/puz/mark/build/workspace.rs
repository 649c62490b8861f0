//! The private folder in which one submission is built and run.
//!
//! ```text
//! ROOT/work/NAME   the copy of the submission
//! ROOT/tmp         the program's temporary folder and home
//! ROOT/...         what puz adds, such as a driver and compiled classes
//! ```

use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub(crate) const MAX_SUBMISSION_BYTES: u64 = 256 << 20;
pub(crate) const MAX_SUBMISSION_FILES: usize = 50_000;

/// A submission's private folder, which is deleted when this is dropped.
pub(crate) struct Workspace {
    root: TempDir,
    /// The copy of the submission, a file or a folder. `{}` in a command stands for it.
    pub(crate) copy: PathBuf,
    /// The folder in which commands run.
    pub(crate) working_dir: PathBuf,
}

impl Workspace {
    /// Creates a workspace in `parent`, for a submission that is one file and is not yet copied.
    pub(crate) fn for_file(parent: &Path, name: &OsStr) -> io::Result<Workspace> {
        let root = TempDir::with_prefix_in("", parent)?;
        let working_dir = root.path().join("work");
        let workspace = Workspace { copy: working_dir.join(name), working_dir, root };
        fs::create_dir(&workspace.working_dir)?;
        fs::create_dir(workspace.temp_dir())?;
        Ok(workspace)
    }

    /// Creates a workspace in `parent`, with an empty folder for the submission.
    pub(crate) fn for_folder(parent: &Path, name: &OsStr) -> io::Result<Workspace> {
        let mut workspace = Workspace::for_file(parent, name)?;
        fs::create_dir(&workspace.copy)?;
        workspace.working_dir = workspace.copy.clone();
        Ok(workspace)
    }

    pub(crate) fn root(&self) -> &Path {
        self.root.path()
    }

    pub(crate) fn temp_dir(&self) -> PathBuf {
        self.root().join("tmp")
    }

    /// Returns the folder in which Java sources are laid out by package, to be compiled.
    pub(crate) fn source_dir(&self) -> PathBuf {
        self.root().join("src")
    }

    /// Returns the path of a file of the copy as the student knows it.
    pub(crate) fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        let inner = path.strip_prefix(&self.copy).ok().filter(|inner| inner.file_name().is_some());
        inner.unwrap_or(Path::new(path.file_name().unwrap_or_default()))
    }

    /// Takes the workspace's own paths, and Java's notice of puz's options, out of a program's output.
    pub(crate) fn tidy(&self, output: &str) -> String {
        let lines = output.lines().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
        let mut text = lines.collect::<Vec<_>>().join("\n");
        for folder in [self.root().join("work"), self.source_dir(), self.root().to_owned()] {
            text = text.replace(&*folder.join("").to_string_lossy(), "");
        }
        text
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // A folder that its owner may not list or change could not be deleted.
        for _ in walk_unlocking(self.root()) {}
    }
}

/// Returns the metadata of everything in a folder, following no link. It gives the owner full access to
/// each folder on the way, as a program could otherwise hide files in one of mode 0300.
pub(crate) fn walk_unlocking(root: &Path) -> impl Iterator<Item = Metadata> + use<> {
    let mut folders = vec![root.to_owned()];
    let mut listing: Option<fs::ReadDir> = None;
    std::iter::from_fn(move || {
        loop {
            let Some(entry) = listing.as_mut().and_then(Iterator::next) else {
                let folder = folders.pop()?;
                let _ = unlock(&folder);
                listing = folder.read_dir().ok();
                continue;
            };
            if let Ok((path, Ok(metadata))) = entry.map(|entry| (entry.path(), entry.metadata())) {
                folders.extend(metadata.is_dir().then_some(path));
                return Some(metadata);
            }
        }
    })
}

/// Adds read, write and search permission for a folder's owner. It works through a descriptor, so that a
/// running program cannot put a link in the folder's place meanwhile.
#[cfg(target_os = "linux")]
fn unlock(folder: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};

    let flags = libc::O_PATH | libc::O_DIRECTORY | libc::O_NOFOLLOW;
    let handle = fs::File::options().read(true).custom_flags(flags).open(folder)?;
    let mode = handle.metadata()?.permissions().mode();
    if mode & 0o700 != 0o700 {
        let path = format!("/proc/self/fd/{}", handle.as_raw_fd());
        fs::set_permissions(path, fs::Permissions::from_mode(mode | 0o700))?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn unlock(_folder: &Path) -> io::Result<()> {
    Ok(())
}
