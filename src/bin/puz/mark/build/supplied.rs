//! The teacher's own files, which `--with` supplies to the submissions that lack them.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::UTF_8;

use super::driver;
use super::sources::Language;

/// A file of the teacher's, read once for the whole class.
pub(crate) struct SuppliedFile {
    pub(crate) name: OsString,
    contents: Vec<u8>,
    permissions: Permissions,
}

impl SuppliedFile {
    pub(crate) fn read(path: &Path) -> io::Result<SuppliedFile> {
        Ok(SuppliedFile {
            name: path.file_name().unwrap_or_default().to_owned(),
            contents: fs::read(path)?,
            permissions: path.metadata()?.permissions(),
        })
    }

    pub(crate) fn text(&self) -> String {
        UTF_8.decode(&self.contents).0.into_owned()
    }

    pub(crate) fn language(&self) -> Option<Language> {
        Language::of(Path::new(&self.name))
    }

    /// Returns whether the file replaces the built-in driver of its language.
    pub(crate) fn is_driver(&self) -> bool {
        self.language().is_some_and(|language| self.name.eq_ignore_ascii_case(driver::file_name(language)))
    }

    /// Copies the file into a folder, unless the student has one of that name. Returns whether it did.
    /// A driver is always copied, as students often give that name to a class of their own.
    pub(crate) fn supply_to(&self, folder: &Path) -> io::Result<bool> {
        let target = folder.join(&self.name);
        if self.is_driver() {
            let _ = fs::remove_file(&target);
        }
        let mut file = match File::create_new(target) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
            created => created?,
        };
        file.write_all(&self.contents)?;
        file.set_permissions(self.permissions.clone())?;
        Ok(true)
    }
}
