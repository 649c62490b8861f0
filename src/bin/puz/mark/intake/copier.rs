//! Copies a submission into its workspace, and opens its zips, within limits of size and count.
//!
//! This code runs with the teacher's rights on names that a student chose. So it writes only to new
//! files, in folders that it has made itself, and takes no links from a zip.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use encoding_rs::UTF_8;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Part, PartSource};
use crate::mark::build::workspace::{MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES};
use crate::mark::error::CannotMarkError;
use crate::system::locked;

/// A copier of one submission, which counts all that it writes against that submission's limits.
pub(crate) struct Copier {
    bytes_left: u64,
    files_left: usize,
    /// Whether a class file that lies beside its source is left out, as it may be from an older version.
    skips_stale_classes: bool,
}

impl Copier {
    /// Creates a copier for a submission that is run as it is.
    pub(crate) fn new() -> Copier {
        Copier {
            bytes_left: MAX_SUBMISSION_BYTES,
            files_left: MAX_SUBMISSION_FILES,
            skips_stale_classes: false,
        }
    }

    /// Creates a copier for a submission that is built first.
    pub(crate) fn for_building() -> Copier {
        Copier { skips_stale_classes: true, ..Copier::new() }
    }

    /// Copies a student's parts of a download into `folder`. Of two that have one name, the later upload
    /// is taken.
    pub(crate) fn copy_parts(&mut self, parts: &[Part], folder: &Path) -> Result<(), CannotMarkError> {
        let mut parts: Vec<&Part> = parts.iter().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.file_id));
        for part in parts {
            let target = folder.join(&part.path);
            if target.ancestors().take_while(|path| *path != folder).any(Path::is_symlink) || target.is_file()
            {
                continue;
            }
            match &part.source {
                PartSource::Disk(path) => self.copy_tree(path, &target)?,
                PartSource::ZipEntry(archive, index) => {
                    self.extract_entry(&mut locked(archive), *index, &target)?
                }
            }
        }
        Ok(())
    }

    /// Copies a file, or a folder with all that is in it but version control and Python's caches.
    pub(crate) fn copy_tree(&mut self, root: &Path, target_root: &Path) -> Result<(), CannotMarkError> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || ![".git", "__pycache__"].iter().any(|name| entry.file_name() == *name)
        };
        let mut entries = WalkDir::new(root).into_iter().filter_entry(is_wanted);
        while let Some(entry) = entries.next() {
            let entry = entry.map_err(io::Error::from)?;
            let source = entry.path();
            let (target, metadata) = match source.strip_prefix(root) {
                Ok(inner) if entry.depth() > 0 => (target_root.join(inner), source.symlink_metadata()?),
                _ => (target_root.to_owned(), source.metadata()?),
            };
            self.reserve(1, metadata.len())?;

            // An earlier part of the same download may have left a link here.
            if target.is_symlink() {
                if metadata.is_dir() {
                    entries.skip_current_dir();
                }
            } else if metadata.is_dir() {
                fs::create_dir_all(target)?;
            } else if metadata.is_symlink() {
                // A link stays a link, so that it reaches no more than the program itself can.
                #[cfg(unix)]
                std::os::unix::fs::symlink(source.read_link()?, target)?;
            } else if metadata.is_file() && !target.exists() && !self.is_stale_class(source) {
                write_new(File::open(source)?.take(metadata.len()), &target)?
                    .set_permissions(metadata.permissions())?;
            }
        }
        Ok(())
    }

    fn is_stale_class(&self, path: &Path) -> bool {
        self.skips_stale_classes
            && path.extension() == Some(OsStr::new("class"))
            && path.with_extension("java").exists()
    }

    /// Replaces a zip with a folder of the same name that holds its contents. If the zip cannot be
    /// opened, nothing is left of it.
    pub(crate) fn unpack_in_place(&mut self, zip: &Path) -> Result<(), CannotMarkError> {
        let packed = zip.with_extension("zip-packed");
        fs::rename(zip, &packed)?;
        fs::create_dir(zip)?;
        let unpacked = self.unpack(&packed, zip);
        fs::remove_file(packed)?;
        if unpacked.is_err() {
            fs::remove_dir_all(zip)?;
        }
        unpacked
    }

    /// Unpacks a zip into an empty folder. If all of it lies in one folder other than `src`, that folder's
    /// contents go at the top.
    pub(crate) fn unpack(&mut self, zip: &Path, folder: &Path) -> Result<(), CannotMarkError> {
        let mut archive = ZipArchive::new(File::open(zip)?)?;
        // The sizes that the zip declares are checked first, so that a huge one is refused at once.
        let mut declared_bytes = 0u64;
        for index in 0..archive.len().min(self.files_left) {
            declared_bytes = declared_bytes.saturating_add(archive.by_index_raw(index)?.size());
        }
        if archive.len() > self.files_left || declared_bytes > self.bytes_left {
            return Err(CannotMarkError::TooLarge);
        }

        let mut files = Vec::new();
        for (index, name) in entry_names(&archive).iter().enumerate() {
            let path = safe_path(name).ok_or_else(|| CannotMarkError::EscapingEntry(name.clone()))?;
            if !name.ends_with('/') && !name.split('/').any(|part| ["__MACOSX", ".git"].contains(&part)) {
                files.push((index, path));
            }
        }
        let wrapper = common_folder(files.iter().map(|(_, path)| path.as_path())).unwrap_or_default();
        for (index, path) in &files {
            self.extract_entry(
                &mut archive,
                *index,
                &folder.join(path.strip_prefix(&wrapper).unwrap_or(path)),
            )?;
        }
        Ok(())
    }

    fn extract_entry(
        &mut self,
        archive: &mut ZipArchive<impl Read + Seek>,
        index: usize,
        target: &Path,
    ) -> Result<(), CannotMarkError> {
        let entry = archive.by_index(index)?;
        let size = entry.size();
        let new_folders = target.ancestors().skip(1).take_while(|folder| !folder.exists()).count();
        self.reserve(1 + new_folders, size)?;
        if entry.is_symlink() || target.exists() {
            return Ok(());
        }

        fs::create_dir_all(target.parent().unwrap_or(target))?;
        #[cfg(unix)]
        let mode = entry.unix_mode().unwrap_or(0) & 0o100 | 0o600;
        // Asking for one byte more makes the reader verify the checksum, and shows a size that was false.
        let mut contents = entry.take(size + 1);
        let _file = write_new(&mut contents, target)?;
        if contents.limit() == 0 {
            return Err(CannotMarkError::Archive("an entry is larger than it says".to_owned()));
        }
        #[cfg(unix)]
        _file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        Ok(())
    }

    fn reserve(&mut self, files: usize, bytes: u64) -> Result<(), CannotMarkError> {
        self.files_left = self.files_left.checked_sub(files).ok_or(CannotMarkError::TooLarge)?;
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(CannotMarkError::TooLarge)?;
        Ok(())
    }
}

/// Writes a file that does not exist yet, and returns it.
///
/// Java and Python sources are written as UTF-8. Compilers refuse an accent that another editor saved,
/// even in a comment, and that is no mistake of the student's. Each such byte becomes `_`, which may
/// also stand in a name.
fn write_new(mut contents: impl Read, target: &Path) -> io::Result<File> {
    let mut file = File::create_new(target)?;
    if has_extension(target, "java") || has_extension(target, "py") {
        let mut bytes = Vec::new();
        contents.read_to_end(&mut bytes)?;
        file.write_all(UTF_8.decode(&bytes).0.replace(char::REPLACEMENT_CHARACTER, "_").as_bytes())?;
    } else {
        io::copy(&mut contents, &mut file)?;
    }
    Ok(file)
}

/// Returns the folder at the top that holds all of `paths`, if there is one and it is not `src`.
fn common_folder<'a>(mut paths: impl Iterator<Item = &'a Path>) -> Option<PathBuf> {
    let top_folder = |path: &'a Path| path.parent()?.components().next();
    let first = top_folder(paths.next()?)?;
    (first.as_os_str() != "src" && paths.all(|path| top_folder(path) == Some(first)))
        .then(|| first.as_os_str().into())
}

/// Returns the name of each entry of a zip, with `/` where Windows has written `\`.
pub(super) fn entry_names(archive: &ZipArchive<impl Read + Seek>) -> Vec<String> {
    archive.file_names().map(|name| name.map(|name| name.replace('\\', "/")).unwrap_or_default()).collect()
}

/// Returns a name from a zip as a relative path, or `None` if it would lead out of its folder.
pub(super) fn safe_path(name: &str) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for component in Path::new(name).components() {
        match component {
            Component::Normal(part) => path.push(part),
            Component::CurDir | Component::RootDir => {}
            Component::ParentDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}
