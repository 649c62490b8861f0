//! The files that marking writes. All are checked before any program runs.

use std::path::{Path, PathBuf};

use puz::{Disk, Existing, FileSystem};

use super::{feedback, tables};
use crate::mark::build::recipe::main_source;
use crate::mark::report::marks::Class;
use crate::mark::{Arguments, MarkError};
use crate::system::{canonical_path, check_output, overwrite_policy};

impl Arguments {
    pub(in crate::mark) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.grades, &self.feedback].into_iter().flatten()
    }

    fn pages(&self) -> Vec<PathBuf> {
        let in_folder = |folder: &PathBuf| {
            feedback::page_names(&self.submissions).iter().map(|name| folder.join(name)).collect()
        };
        self.feedback.as_ref().map(in_folder).unwrap_or_default()
    }

    pub(in crate::mark) fn check_outputs(&self) -> Result<(), MarkError> {
        let mut taken: Vec<&Path> = self.submissions.iter().map(PathBuf::as_path).collect();
        // With the name after an option forgotten, the first submission takes its place.
        for output in self.outputs() {
            let holds_class =
                taken.iter().any(|submission| canonical_path(submission).starts_with(canonical_path(output)));
            if !holds_class && main_source(output, self.game).is_ok() {
                return Err(MarkError::OutputIsWork(output.clone()));
            }
        }
        for table in self.csv.iter().chain(&self.grades) {
            check_output(table, overwrite_policy(self.force), &taken)?;
            taken.push(table);
        }
        match self
            .feedback
            .iter()
            .flat_map(|folder| folder.ancestors())
            .take_while(|folder| !folder.exists() && folder.file_name().is_some())
            .last()
        {
            Some(missing) => Ok(check_output(missing, Existing::Refuse, &taken)?),
            None => Ok(self
                .pages()
                .iter()
                .try_for_each(|page| check_output(page, overwrite_policy(self.force), &[]))?),
        }
    }

    pub(in crate::mark) fn write_outputs(&self, class: &Class<'_>) -> Result<(), MarkError> {
        let write = |path: &Path, contents: &[u8]| {
            Disk.write(path, contents, overwrite_policy(self.force))
                .map_err(|error| MarkError::Write(path.to_owned(), error))
        };
        self.feedback.iter().try_for_each(|folder| {
            std::fs::create_dir_all(folder).map_err(|error| MarkError::Write(folder.clone(), error))
        })?;
        self.grades.iter().try_for_each(|path| write(path, &tables::grades(class)))?;
        self.csv.iter().try_for_each(|path| write(path, &tables::csv(class)))?;
        self.pages()
            .iter()
            .zip(&class.marks)
            .try_for_each(|(path, marks)| write(path, feedback::page(marks, class).as_bytes()))
    }
}
