//! Takes submissions as they arrive: files, folders, zips, or a whole class's download.
//!
//! [`find_submissions`] turns the paths on the command line into one [`Submission`] for each student,
//! using the names that Canvas and Moodle give ([`lms`]). Nothing is unpacked until a submission is
//! marked. [`Copier`] then copies it into its workspace, and [`resubmissions`] picks the newest of
//! each file.

mod copier;
pub(super) mod lms;
pub(super) mod resubmissions;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(super) use copier::{Copier, is_zip};
use lms::{Student, Upload};
use zip::ZipArchive;

use super::MarkError;

/// The most entries that a class's download may have.
const MAX_DOWNLOAD_ENTRIES: usize = 200_000;

/// One student's work.
pub(crate) struct Submission {
    /// What the results call it: its path, or the student's name and ID in a download.
    pub(super) label: String,
    /// Who handed it in, if it came from Canvas or Moodle.
    pub(super) student: Option<Student>,
    pub(super) contents: Contents,
}

/// Where a submission's files are.
pub(super) enum Contents {
    /// A file, a folder or a student's own zip.
    Path(PathBuf),
    /// The parts of a download that belong to one student.
    Uploads(Vec<Part>),
}

/// One file or folder of a download.
pub(super) struct Part {
    /// Its path within the submission, without the prefix that names the student.
    path: PathBuf,
    /// Canvas's number for the upload. A later upload has a higher one.
    file_id: u64,
    source: PartSource,
}

enum PartSource {
    Disk(PathBuf),
    /// The entry that has this index in a zipped download, which the whole class shares.
    ZipEntry(Arc<Mutex<ZipArchive<File>>>, usize),
}

/// What was found at the paths on the command line.
#[derive(Default)]
pub(super) struct Intake {
    pub(super) submissions: Vec<Submission>,
    /// The names of the entries of a download that belong to no student.
    pub(super) strays: Vec<String>,
    /// The index in `submissions` of each student's.
    by_student: HashMap<(lms::System, String), usize>,
}

/// Returns the submissions that some paths stand for, in the order of the paths and then by name.
pub(super) fn find_submissions(paths: &[PathBuf]) -> Result<Intake, MarkError> {
    let mut intake = Intake::default();
    for path in paths {
        let entries = list(path)?;
        if let Some(upload) = upload_at(path) {
            intake.add(upload, PartSource::Disk(path.clone()));
        } else if is_download(&entries) {
            intake.add_download(path, entries)?;
        } else {
            let label = path.display().to_string();
            intake.submissions.push(Submission {
                label,
                student: None,
                contents: Contents::Path(path.clone()),
            });
        }
    }
    Ok(intake)
}

impl Intake {
    fn add_download(&mut self, path: &Path, mut entries: Vec<Entry>) -> Result<(), MarkError> {
        if entries.len() > MAX_DOWNLOAD_ENTRIES {
            return Err(MarkError::DownloadTooLarge(path.to_owned()));
        }
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        for entry in entries {
            match entry.upload {
                Some(upload) => self.add(upload, entry.source),
                None => self.strays.push(entry.name),
            }
        }
        Ok(())
    }

    /// Adds an upload to its student's submission, which it starts if it is the first.
    fn add(&mut self, upload: Upload, source: PartSource) {
        let Upload { student, path, file_id } = upload;
        let index =
            *self.by_student.entry((student.system, student.id.clone())).or_insert(self.submissions.len());
        if index == self.submissions.len() {
            let label = format!("{}_{}", student.name, student.id);
            let contents = Contents::Uploads(Vec::new());
            self.submissions.push(Submission { label, student: Some(student.clone()), contents });
        }

        if let Submission { student: Some(known), contents: Contents::Uploads(parts), .. } =
            &mut self.submissions[index]
        {
            known.is_late = known.is_late.max(student.is_late);
            parts.push(Part { path, file_id, source });
        }
    }
}

/// A child of a folder, or a file in a zip.
struct Entry {
    name: String,
    /// What its name says, if it has the form of a download's.
    upload: Option<Upload>,
    source: PartSource,
}

fn upload_at(path: &Path) -> Option<Upload> {
    let name = path.file_name()?.to_string_lossy();
    if path.is_dir() { lms::parse_folder_name(&name) } else { lms::parse_file_name(&name) }
}

/// Lists a folder or a zip, without hidden files. Any other file has no entries, and nor has a zip that
/// cannot be read, which is reported when it is marked.
fn list(path: &Path) -> Result<Vec<Entry>, MarkError> {
    let cannot_read = |error| MarkError::Read(path.to_owned(), error);
    let mut entries = Vec::new();
    if !path.is_file() {
        for child in path.read_dir().map_err(cannot_read)? {
            let child = child.map_err(cannot_read)?;
            let name = child.file_name().to_string_lossy().into_owned();
            entries.push(Entry {
                name,
                upload: upload_at(&child.path()),
                source: PartSource::Disk(child.path()),
            });
        }
    } else {
        let file = File::open(path).map_err(cannot_read)?;
        if let Some(Ok(archive)) = is_zip(path).then(|| ZipArchive::new(file)) {
            entries = list_zip(archive);
        }
    }
    entries.retain(|entry| !entry.name.split('/').any(is_hidden));
    Ok(entries)
}

fn list_zip(archive: ZipArchive<File>) -> Vec<Entry> {
    let names = copier::entry_names(&archive);
    let archive = Arc::new(Mutex::new(archive));
    let files = names.into_iter().enumerate().filter(|(_, name)| !name.ends_with('/'));
    let to_entry = |(index, name): (usize, String)| Entry {
        upload: lms::parse_entry_name(&name),
        name,
        source: PartSource::ZipEntry(archive.clone(), index),
    };
    files.map(to_entry).collect()
}

/// Returns whether a name is one that a tool makes and a person does not see, such as `.git` or `__MACOSX`.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." && name != ".." || ["__MACOSX", "__pycache__"].contains(&name)
}

/// Returns whether entries are a class's download, and not one student's work that happens to have a
/// file such as `case_1_2_input.txt`.
fn is_download(entries: &[Entry]) -> bool {
    let (uploads, others): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| entry.upload.is_some());
    let is_students_own = |entry: &&Entry| {
        let name = entry.name.rsplit('/').next().unwrap_or_default().to_lowercase();
        ["src", "accordion.java", "accordion.py", "dinosaurs.java", "dinosaurs.py"].contains(&&*name)
    };
    !uploads.is_empty() && uploads.len() >= others.len() && !others.iter().any(is_students_own)
}
