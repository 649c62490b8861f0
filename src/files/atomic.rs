//! Writes a file so that, whatever happens, it is either as it was or whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::lang::Existing;

pub(crate) fn write(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let mut draft = Draft::begin(path, existing)?;
    draft.file.as_file_mut().write_all(contents)?;
    draft.file.as_file().sync_all()?;
    let published = match existing {
        Existing::Replace => draft.file.persist(draft.target),
        Existing::Refuse => draft.file.persist_noclobber(draft.target),
    };
    published.map(drop).map_err(|failure| failure.error)
}

/// A hidden file beside its target, which is removed unless it is published.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn begin(path: &Path, existing: Existing) -> io::Result<Draft> {
        // The file that a link points to is replaced, not the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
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
        let folder = target.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        // Creating it ourselves gives it the usual permissions, and errors without its name in them.
        let file = tempfile::Builder::new()
            .prefix(".puz-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Draft { file, target })
    }
}
