//! Writes a file so that a failure leaves it either as it was or completely written.
//!
//! The new contents go to a temporary file, the draft, which is then renamed over the target. Where a rename
//! would lose the target's hard links, owner or permissions, the draft is copied into the target instead.
//! Only then can a kill, or a failing disk, leave the target partly overwritten.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::lang::Existing;

/// The longest chain of symbolic links that is followed, which is the same as in Linux.
const MAX_SYMLINK_DEPTH: usize = 40;

/// Writes a whole file through an [`AtomicFile`].
pub(crate) fn write(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let draft = AtomicFile::create(path, existing)?;
    draft.file().write_all(contents)?;
    draft.commit()
}

/// A hidden temporary file that takes the place of its target when it is committed. If it is dropped first,
/// it is removed and the target is untouched.
pub struct AtomicFile {
    file: NamedTempFile,
    target: PathBuf,
    existing: Existing,
    /// Whether a rename would lose the target's hard links, or change who may use it.
    must_be_copied: bool,
}

impl AtomicFile {
    /// Creates the temporary file beside `path`, or beside the file that `path` links to. Fails if the target
    /// is not an ordinary file that may be written, or if it exists and `existing` forbids that.
    pub fn create(path: &Path, existing: Existing) -> io::Result<AtomicFile> {
        let target = follow_links(path)?;
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            _ if existing == Existing::Refuse && path.symlink_metadata().is_ok() => {
                return Err(ErrorKind::AlreadyExists.into());
            }
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            // Renaming would get round a file's being read-only.
            Some(_) => {
                File::options().write(true).open(&target)?;
            }
            None => {}
        }

        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        // Nobody else may open it before it has the old file's permissions.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if old.is_some() { 0o600 } else { 0o666 });
        // Creating it ourselves gives errors without its name in them.
        let file = tempfile::Builder::new()
            .prefix(".puz-")
            .suffix(".tmp")
            .make_in(folder_of(&target), |path| options.open(path))?;
        let must_be_copied = old.is_some_and(|old| copy_metadata(file.as_file(), &target, &old).is_err());
        Ok(AtomicFile { file, target, existing, must_be_copied })
    }

    /// Returns the temporary file, to which the new contents are written.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Flushes the new contents to disk, and puts them in the target's place.
    pub fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        if self.must_be_copied {
            return copy_over(self.file(), &File::options().write(true).open(&self.target)?);
        }

        match self.existing {
            Existing::Replace => self.file.persist(self.target)?,
            Existing::Refuse => self.file.persist_noclobber(self.target)?,
        };
        Ok(())
    }
}

/// Returns the path that `path` leads to through symbolic links, even if no file is there yet. A write
/// changes that file, not the link.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINK_DEPTH {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(link);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Returns the folder that holds `path`, which is `.` for a bare file name.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."))
}

/// Gives a draft the old file's owner, group, extended attributes, ACL and mode. Fails if that is not
/// allowed, or if the old file has other hard links.
#[cfg(target_os = "linux")]
fn copy_metadata(draft: &File, path: &Path, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    if old.nlink() > 1 {
        return Err(ErrorKind::TooManyLinks.into());
    }
    fchown(draft, Some(old.uid()), Some(old.gid()))?;
    // An ACL is an attribute too, and the draft may have inherited one from its folder.
    for name in draft.list_xattr()?.chain(xattr::list(path)?) {
        match xattr::get(path, &name)? {
            value if value == draft.get_xattr(&name)? => {}
            Some(value) => draft.set_xattr(&name, &value)?,
            None => draft.remove_xattr(&name)?,
        }
    }
    draft.set_permissions(old.permissions())
}

/// Always fails, because only Linux lets an ACL be copied as an attribute. The old file therefore stays, and
/// the new text is copied into it.
#[cfg(not(target_os = "linux"))]
fn copy_metadata(_: &File, _: &Path, _: &Metadata) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// Overwrites `target` in place with the contents of `draft`.
///
/// The part that makes the file longer goes first, so that a full disk is met while the old text is whole. If
/// the process is killed during the rest, the draft is still there.
fn copy_over(mut draft: &File, mut target: &File) -> io::Result<()> {
    let old_len = target.metadata()?.len();
    let new_len = draft.metadata()?.len();

    draft.seek(SeekFrom::Start(old_len))?;
    target.seek(SeekFrom::Start(old_len))?;
    if let Err(error) = io::copy(&mut draft, &mut target).and_then(|_| target.sync_all()) {
        target.set_len(old_len)?;
        return Err(error);
    }

    draft.rewind()?;
    target.rewind()?;
    io::copy(&mut draft.take(old_len), &mut target)?;
    target.set_len(new_len)?;
    target.sync_all()
}
