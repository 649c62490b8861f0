//! Writes a file so that, whatever happens, it is either as it was or whole.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::lang::Existing;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) fn write(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let draft = AtomicFile::begin(path, existing)?;
    draft.file().write_all(contents)?;
    draft.publish()
}

/// A hidden file beside its target, which is removed unless it is published.
pub struct AtomicFile {
    file: NamedTempFile,
    target: PathBuf,
    existing: Existing,
    /// Whether renaming it would lose the target's other names, or change who may use it.
    must_be_copied: bool,
}

impl AtomicFile {
    pub fn begin(path: &Path, existing: Existing) -> io::Result<AtomicFile> {
        let target = behind_links(path)?;
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            _ if existing == Existing::Refuse && path.symlink_metadata().is_ok() => {
                return Err(ErrorKind::AlreadyExists.into());
            }
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            // Renaming would get round a file's being read-only.
            Some(_) => drop(File::options().write(true).open(&target)?),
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
        let must_be_copied = old.is_some_and(|old| take_identity(file.as_file(), &target, &old).is_err());
        Ok(AtomicFile { file, target, existing, must_be_copied })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn publish(self) -> io::Result<()> {
        self.file().sync_all()?;
        let published = match self.existing {
            _ if self.must_be_copied => {
                return copy_over(self.file(), &File::options().write(true).open(&self.target)?);
            }
            Existing::Replace => self.file.persist(self.target),
            Existing::Refuse => self.file.persist_noclobber(self.target),
        };
        published.map(drop).map_err(|failure| failure.error)
    }
}

/// The file that a link points to is written, not the link, even if that file is not there yet.
pub(super) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(link);
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."))
}

/// Gives a draft the old file's owner, group, extended attributes, ACL and mode.
#[cfg(target_os = "linux")]
fn take_identity(draft: &File, path: &Path, old: &Metadata) -> io::Result<()> {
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

/// Elsewhere an ACL cannot be copied that way, so the old file stays and takes the new text.
#[cfg(not(target_os = "linux"))]
fn take_identity(_: &File, _: &Path, _: &Metadata) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// The part that makes the file longer goes first, so that a full disk is met while the old text is
/// whole. After a kill during the rest, the draft is still there.
fn copy_over(mut draft: &File, mut target: &File) -> io::Result<()> {
    let (old_len, new_len) = (target.metadata()?.len(), draft.metadata()?.len());
    draft.seek(SeekFrom::Start(old_len))?;
    target.seek(SeekFrom::Start(old_len))?;
    if let Err(error) = io::copy(&mut draft, &mut target).and_then(|_| target.sync_all()) {
        return target.set_len(old_len).and(Err(error));
    }
    draft.rewind()?;
    target.rewind()?;
    io::copy(&mut draft.take(old_len), &mut target)?;
    target.set_len(new_len)?;
    target.sync_all()
}
