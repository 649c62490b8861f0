//! Lays a student's Java sources out as `javac` needs them, and works out which of them to compile.
//!
//! Files arrive side by side whatever their package, under the wrong name, or beside old copies and
//! unfinished experiments. Each is copied to the place that its package and public class call for. Only
//! those that the main source refers to, directly or not, are compiled.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::java_outline::JavaOutline;
use super::sources::{Language, Source};
use super::supplied::SuppliedFile;

/// Who wrote a source.
pub(crate) enum Author {
    /// The student did, and this is its path in the copy of the submission.
    Student(PathBuf),
    Teacher,
}

/// A source in the place where it is compiled.
pub(crate) struct StagedSource {
    pub(crate) path: PathBuf,
    pub(crate) author: Author,
    pub(crate) outline: JavaOutline,
}

/// The Java sources of one submission.
pub(crate) struct JavaProject {
    /// The main source, then the student's others from the nearest to it, and last the teacher's.
    pub(crate) sources: Vec<StagedSource>,
}

impl JavaProject {
    /// Copies the sources into `folder`. Of two that belong in one place, the one nearer `main` is taken.
    pub(crate) fn stage(
        mut sources: Vec<Source>,
        main: &Path,
        supplied: &[SuppliedFile],
        folder: &Path,
    ) -> io::Result<JavaProject> {
        // Without its module-info.java, a modular project is an ordinary one.
        sources.retain(|source| {
            source.language == Language::Java
                && (source.path == main || !source.outline.top_level_types.is_empty())
        });
        sources.sort_by_key(|source| (source.path != main, distance(main, &source.path)));

        let mut project = JavaProject { sources: Vec::new() };
        for Source { path, outline, .. } in sources {
            project.add(&fs::read_to_string(&path)?, outline, Author::Student(path), folder)?;
        }
        for file in
            supplied.iter().filter(|file| file.language() == Some(Language::Java) && !file.is_driver())
        {
            let mut text = file.text();
            if JavaOutline::of(&text).package.is_empty() {
                text = in_package(&text, project.package());
            }
            project.add(&text, JavaOutline::of(&text), Author::Teacher, folder)?;
        }
        Ok(project)
    }

    fn add(&mut self, text: &str, outline: JavaOutline, author: Author, folder: &Path) -> io::Result<()> {
        let own_name = match &author {
            Author::Student(path) => path.file_stem().and_then(|stem| stem.to_str()),
            Author::Teacher => None,
        };
        let class = outline
            .public_type
            .as_deref()
            .or(own_name)
            .or(outline.top_level_types.first().map(String::as_str));
        let package_dir: PathBuf = outline.package.split('.').collect();
        let path = folder.join(&package_dir).join(format!("{}.java", class.unwrap_or("Unnamed")));
        if !path.exists() {
            fs::create_dir_all(folder.join(package_dir))?;
            fs::write(&path, text)?;
            self.sources.push(StagedSource { path, author, outline });
        }
        Ok(())
    }

    /// Returns the package of the main source.
    pub(crate) fn package(&self) -> &str {
        self.sources.first().map_or("", |main| &main.outline.package)
    }

    /// Returns the main source and those that declare `classes`, with all that they refer to.
    pub(crate) fn needed_for(&self, classes: &[&str]) -> Vec<&StagedSource> {
        let mut declarers: HashMap<&str, &StagedSource> = HashMap::new();
        // A name is looked for in the main package first, as the compiler would.
        let (near, far): (Vec<_>, Vec<_>) =
            self.sources.iter().partition(|source| source.outline.package == self.package());
        for source in near.into_iter().chain(far).filter(|source| !source.outline.is_test()) {
            for name in &source.outline.top_level_types {
                declarers.entry(name).or_insert(source);
            }
        }

        let mut needed: Vec<&StagedSource> = Vec::new();
        let mut declared: HashSet<&str> = HashSet::new();
        let mut pending: Vec<&str> = classes.to_vec();
        let mut next = self.sources.first();
        while let Some(source) = next {
            needed.push(source);
            declared.extend(source.outline.types.iter().map(String::as_str));
            let mut mentioned: Vec<&str> = source.outline.words.iter().map(String::as_str).collect();
            mentioned.sort_unstable();
            pending.extend(mentioned);

            let mut undeclared = std::iter::from_fn(|| pending.pop()).filter(|name| !declared.contains(name));
            next = undeclared.find_map(|name| declarers.get(name).copied());
        }
        needed
    }
}

/// Returns how many steps up, and then how many down, lead from one file's folder to another file.
fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    (from.components().count() - shared, to.components().count() - shared)
}

/// Puts a source that has no package into one, and keeps its line numbers.
pub(crate) fn in_package(source: &str, package: &str) -> String {
    if package.is_empty() { source.to_owned() } else { format!("package {package}; {source}") }
}
