//! The file system on which the language server runs scripts.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use puz::{Disk, Existing, FileSystem};

use super::document::OpenDocuments;
use crate::system::{FileStamps, canonical_path};

/// The disk as the editor sees it: an open document hides the saved file. Nothing can be written.
pub(super) struct EditorFiles<'a> {
    pub(super) documents: &'a OpenDocuments,
    /// The script's folder, from which completion lists file names.
    pub(super) folder: PathBuf,
    /// The record of the files that the run depends on, if one is kept.
    pub(super) stamps: Option<&'a FileStamps>,
}

impl EditorFiles<'_> {
    fn note_dependency(&self, path: &Path) {
        if let Some(stamps) = self.stamps {
            stamps.note_read(path);
        }
    }
}

impl FileSystem for EditorFiles<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.note_dependency(path);
        match self.documents.by_path(path) {
            Some(document) => Ok(Box::new(Cursor::new(document.text().to_owned()))),
            // A pipe or a device may never answer, and /dev/stdin is the connection to the editor.
            None if path.exists() && !path.is_file() && !path.is_dir() => {
                Err(io::Error::other("an editor's trial reads only ordinary files"))
            }
            None => Disk.open(path),
        }
    }

    fn write(&mut self, _: &Path, _: &[u8], _: Existing) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Checks whether a real run could write to `path`. Unlike the disk's check, this makes no temporary
    /// file, which the editor would notice.
    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        self.note_dependency(path);
        let path = canonical_path(path);
        if existing == Existing::Refuse && path.exists() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if !path.parent().is_some_and(Path::is_dir) {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(())
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        Disk.names_in(&self.folder.join(folder))
    }
}
