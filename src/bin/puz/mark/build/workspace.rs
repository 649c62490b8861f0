//! A submission's private copy, which is built and run in its place.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::UTF_8;
use tempfile::TempDir;
use walkdir::WalkDir;

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 50_000;

/// It is deleted when it is dropped.
pub(in crate::mark) struct Workspace {
    root: TempDir,
    /// What `{}` stands for.
    pub(in crate::mark) copy: PathBuf,
    /// Where its commands run.
    pub(in crate::mark) folder: PathBuf,
}

impl Workspace {
    /// With an empty file or folder in the place of the submission.
    pub(in crate::mark) fn blank(parent: &Path, submission: &Path) -> io::Result<Workspace> {
        let root = TempDir::with_prefix_in("", parent)?;
        let work = root.path().join("work");
        let copy = work.join(submission.file_name().unwrap_or(OsStr::new("submission")));
        let workspace =
            Workspace { folder: if submission.is_dir() { copy.clone() } else { work }, root, copy };
        fs::create_dir_all(&workspace.folder).and(fs::create_dir(workspace.temporary()))?;
        if !submission.is_dir() {
            fs::write(&workspace.copy, "")?;
        }
        Ok(workspace)
    }

    /// Copies the submission in. If it `is_built`, classes that are left from an older source stay out.
    pub(in crate::mark) fn fill(&self, submission: &Path, is_built: bool) -> io::Result<()> {
        let mut bytes = 0;
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || ![".git", "__pycache__"].iter().any(|name| entry.file_name() == *name)
        };
        for (count, entry) in WalkDir::new(submission).into_iter().filter_entry(is_wanted).enumerate() {
            let entry = entry?;
            let inner = entry.path().strip_prefix(submission).map_err(io::Error::other)?;
            let (from, is_root) = (entry.path(), entry.depth() == 0);
            let to = if is_root { self.copy.clone() } else { self.copy.join(inner) };
            let found = if is_root { from.metadata()? } else { from.symlink_metadata()? };
            bytes += found.len();
            if bytes > MAX_BYTES || count > MAX_FILES {
                return Err(io::Error::other("it has more than 256 MiB, or 50,000 files"));
            }
            match from.extension().and_then(OsStr::to_str) {
                _ if found.is_dir() => fs::create_dir_all(to)?,
                // A link stays one, so that it reaches no more than the program itself can.
                #[cfg(unix)]
                _ if found.is_symlink() => std::os::unix::fs::symlink(from.read_link()?, to)?,
                _ if !found.is_file() => {}
                Some("class") if is_built && from.with_extension("java").exists() => {}
                Some("java" | "py") => copy_source(from, &to)?,
                _ => drop(fs::copy(from, to)?),
            }
        }
        Ok(())
    }

    pub(in crate::mark) fn root(&self) -> &Path {
        self.root.path()
    }

    pub(in crate::mark) fn temporary(&self) -> PathBuf {
        self.root().join("tmp")
    }

    /// What a program has printed, with its files named as the student knows them.
    pub(in crate::mark) fn tidy(&self, printed: &str) -> String {
        let lines: Vec<&str> =
            printed.lines().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS")).collect();
        let folders = [self.root().join("work/"), self.root().join("")];
        folders.iter().fold(lines.join("\n"), |text, folder| text.replace(&*folder.to_string_lossy(), ""))
    }
}

/// Copies a source file as UTF-8. Compilers refuse an accent that another editor saved, even in a comment,
/// and that is no mistake of the student's. Each such byte becomes `_`, which may also stand in a name.
fn copy_source(from: &Path, to: &Path) -> io::Result<()> {
    fs::write(to, UTF_8.decode(&fs::read(from)?).0.replace(char::REPLACEMENT_CHARACTER, "_"))?;
    fs::set_permissions(to, from.metadata()?.permissions())
}
