//! Checks the files that marking will write before any program runs, and writes them afterwards.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use puz::{Disk, Existing, FileSystem};

use super::marks::ClassResults;
use super::{feedback, tables};
use crate::mark::build::sources::{Language, files_under};
use crate::mark::intake::{Submission, is_zip};
use crate::mark::{Arguments, MarkError};
use crate::system::{canonical_path, check_output, overwrite_policy};

/// The longest name of a feedback page, before any number and its extension.
const MAX_PAGE_NAME_BYTES: usize = 200;

impl Arguments {
    /// Returns the files and the folder that the options ask to have written.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.grades, &self.feedback].into_iter().flatten()
    }

    /// Returns an error if any output could not be written, or would replace something that is needed.
    pub(crate) fn check_outputs(&self, submissions: &[Submission]) -> Result<(), MarkError> {
        // If the name after an option is forgotten, the first submission takes its place.
        for output in self.outputs() {
            let output_path = canonical_path(output);
            let holds_class = self
                .submissions
                .iter()
                .any(|submission| canonical_path(submission).starts_with(&output_path));
            let is_work = is_zip(output) || files_under(output).any(|path| Language::of(&path).is_some());
            if is_work && !holds_class {
                return Err(MarkError::OutputIsWork(output.clone()));
            }
        }

        let inputs = self.submissions.iter().chain(&self.gradebook).chain(&self.with);
        let mut in_use: Vec<&Path> = inputs.map(PathBuf::as_path).collect();
        for table in self.csv.iter().chain(&self.grades) {
            check_output(table, overwrite_policy(self.force), &in_use)?;
            in_use.push(table);
        }

        let folders = self.feedback.iter().flat_map(|folder| folder.ancestors());
        if let Some(first_to_create) =
            folders.take_while(|folder| !folder.exists() && folder.file_name().is_some()).last()
        {
            return Ok(check_output(first_to_create, Existing::Refuse, &in_use)?);
        }
        for page in self.page_paths(submissions.iter().map(|submission| &*submission.label)) {
            check_output(&page, overwrite_policy(self.force), &[])?;
        }
        Ok(())
    }

    /// Writes every output. A filled-in `gradebook` takes the place of the usual table of grades.
    pub(crate) fn write_outputs(
        &self,
        class: &ClassResults<'_>,
        gradebook: Option<&[u8]>,
    ) -> Result<(), MarkError> {
        let write = |path: &Path, contents: &[u8]| {
            Disk.write(path, contents, overwrite_policy(self.force))
                .map_err(|error| MarkError::Write(path.to_owned(), error))
        };
        if let Some(folder) = &self.feedback {
            std::fs::create_dir_all(folder).map_err(|error| MarkError::Write(folder.clone(), error))?;
        }
        if let Some(path) = &self.grades {
            write(path, gradebook.unwrap_or(&tables::grades(class)))?;
        }
        if let Some(path) = &self.csv {
            write(path, &tables::task_rows(class))?;
        }
        let pages = self.page_paths(class.submissions.iter().map(|result| &*result.label));
        for (path, result) in pages.iter().zip(&class.submissions) {
            write(path, feedback::page(result, class).as_bytes())?;
        }
        Ok(())
    }

    /// Returns the path of each submission's feedback page, or none without `--feedback`. No two are alike.
    fn page_paths<'a>(&self, labels: impl Iterator<Item = &'a str> + Clone) -> Vec<PathBuf> {
        let Some(folder) = &self.feedback else { return Vec::new() };
        let last_part =
            |label: &'a str| Path::new(label).file_name().and_then(|name| name.to_str()).unwrap_or(label);
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for label in labels.clone() {
            *uses.entry(last_part(label)).or_default() += 1;
        }

        let mut taken = HashSet::new();
        let mut paths = Vec::new();
        for label in labels {
            // With `ada/lab` and `bob/lab`, only the whole path tells the students apart.
            let stem = safe_stem(if uses[last_part(label)] == 1 { last_part(label) } else { label });
            let mut names =
                std::iter::once(format!("{stem}.txt")).chain((2..).map(|copy| format!("{stem}-{copy}.txt")));
            paths.extend(names.find(|name| taken.insert(name.to_lowercase())).map(|name| folder.join(name)));
        }
        paths
    }
}

/// Turns a label into a file's name that is not hidden, and cannot lead out of its folder.
fn safe_stem(label: &str) -> String {
    let safe = label.chars().map(|c| if c.is_alphanumeric() || "._-".contains(c) { c } else { '_' });
    let stem: String = safe.skip_while(|c| !c.is_alphanumeric()).collect();
    if stem.is_empty() {
        return "submission".to_owned();
    }
    stem[stem.ceil_char_boundary(stem.len().saturating_sub(MAX_PAGE_NAME_BYTES))..].to_owned()
}
