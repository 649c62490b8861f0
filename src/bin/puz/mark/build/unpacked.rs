//! A submission's private copy, with its zips opened and its newest files in place.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use puz::GameName;

use super::BuildError;
use super::java::assignment_classes;
use super::sources::{Source, files_under, find_main};
use super::workspace::Workspace;
use crate::mark::error::CannotMarkError;
use crate::mark::intake::resubmissions::{OriginalNames, adopt_newest, is_source_or_zip};
use crate::mark::intake::{Contents, Copier, Submission, is_zip};

/// How many zips deep the search for sources goes.
const MAX_ZIP_DEPTH: usize = 3;
/// The extensions of the archives that cannot be opened.
const OTHER_ARCHIVES: [&str; 8] = ["7z", "bz2", "gz", "jar", "rar", "tar", "tgz", "xz"];

/// A workspace that holds a copy of a submission.
pub(super) struct Unpacked {
    pub(super) workspace: Workspace,
    copier: Copier,
    original_names: OriginalNames,
}

/// Creates an empty workspace of the shape that a submission needs: for one file, or for a folder.
pub(super) fn workspace_for(submission: &Submission, scratch: &Path) -> io::Result<Workspace> {
    let unnamed = OsStr::new("submission");
    match &submission.contents {
        Contents::Path(path) if path.is_dir() => {
            Workspace::for_folder(scratch, path.file_name().unwrap_or(unnamed))
        }
        Contents::Path(path) if !is_zip(path) => {
            Workspace::for_file(scratch, path.file_name().unwrap_or(unnamed))
        }
        _ => Workspace::for_folder(scratch, unnamed),
    }
}

impl Unpacked {
    /// Copies a submission into a new workspace. One that is a single zip is unpacked there.
    pub(super) fn new(
        submission: &Submission,
        copier: Copier,
        scratch: &Path,
    ) -> Result<Unpacked, CannotMarkError> {
        let workspace = workspace_for(submission, scratch)?;
        let copy = workspace.copy.clone();
        let mut unpacked = Unpacked { workspace, copier, original_names: OriginalNames::new() };
        match &submission.contents {
            Contents::Path(path) if is_zip(path) && path.is_file() => unpacked.copier.unpack(path, &copy)?,
            Contents::Path(path) => unpacked.copier.copy_tree(path, &copy)?,
            Contents::Uploads(parts) => {
                unpacked.copier.copy_parts(parts, &copy)?;
                let uploads = files_under(&copy).filter(|path| path.parent() == Some(&copy));
                adopt_newest(uploads, &mut unpacked.original_names)?;
                if let [only] = &files_under(&copy).collect::<Vec<_>>()[..]
                    && is_zip(only)
                {
                    unpacked.copier.unpack_in_place(only)?;
                    unpacked.workspace.copy = only.clone();
                    unpacked.workspace.working_dir = only.clone();
                }
            }
        }
        Ok(unpacked)
    }

    /// Returns the path of the source that has the assignment's methods, and all the sources. Zips are
    /// opened only while there is no such source outside them.
    pub(super) fn find_sources(&mut self, game: GameName) -> Result<(PathBuf, Vec<Source>), BuildError> {
        let copy = self.workspace.copy.clone();
        let mut zip_error = None;
        let mut depth = 0;
        let sources = loop {
            if copy.is_dir() {
                adopt_newest(
                    files_under(&copy).filter(|path| is_source_or_zip(path)),
                    &mut self.original_names,
                )?;
            }
            let sources: Vec<Source> =
                files_under(&copy).filter_map(Source::read).collect::<Result<_, _>>()?;
            if let Some(main) = find_main(&sources, game, &copy)? {
                return Ok((main.path.clone(), sources));
            }

            let zips: Vec<PathBuf> = files_under(&copy).filter(|path| is_zip(path)).collect();
            if zips.is_empty() || depth == MAX_ZIP_DEPTH {
                break sources;
            }
            for zip in zips {
                zip_error = zip_error.or(self.copier.unpack_in_place(&zip).err());
            }
            depth += 1;
        };

        if let Some(error) = zip_error.or_else(|| self.unopened_archive()) {
            return Err(error.into());
        }
        match &sources[..] {
            [only] => Ok((only.path.clone(), sources)),
            // The work may be in a document, or behind a link.
            [] if files_under(&copy).next().is_some() => Err(CannotMarkError::NoSource.into()),
            _ => {
                let class = assignment_classes(game)[0];
                let file = game.name();
                Err(BuildError::Failed(format!(
                    "it has no {class}.java, no {file}.py, and no other file with the methods"
                )))
            }
        }
    }

    fn unopened_archive(&self) -> Option<CannotMarkError> {
        let is_archive = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            is_zip(path) || OTHER_ARCHIVES.iter().any(|other| extension.eq_ignore_ascii_case(other))
        };
        let archive = files_under(&self.workspace.copy).find(is_archive)?;
        Some(CannotMarkError::OtherArchive(self.name_of(&archive)))
    }

    /// Returns the name under which a file of the copy was handed in.
    pub(super) fn name_of(&self, path: &Path) -> String {
        let original = self.original_names.get(path).map_or(path, PathBuf::as_path);
        self.workspace.relative(original).display().to_string()
    }
}
