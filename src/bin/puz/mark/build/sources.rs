//! Finds the Java and Python sources in a submission, and the one that has the assignment's methods.

use std::path::{Path, PathBuf};
use std::{fs, io};

use puz::GameName;
use walkdir::WalkDir;

use super::java_outline::JavaOutline;
use crate::mark::error::CannotMarkError;
use crate::mark::intake::is_hidden;
use crate::mark::task::Task;

/// A language that puz can mark without being told how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
pub(crate) enum Language {
    Java,
    Python,
}

impl Language {
    /// Returns the language that a file's extension stands for.
    pub(crate) fn of(path: &Path) -> Option<Language> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "java" => Some(Language::Java),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

/// A source file of a submission.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    /// What the file declares. For Python, only its `methods` are filled in.
    pub(crate) outline: JavaOutline,
}

/// Returns the ordinary files at a path or under it, by name, without hidden ones.
pub(crate) fn files_under(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_visible).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

impl Source {
    /// Reads a file, or returns `None` if it is neither Java nor Python.
    pub(crate) fn read(path: PathBuf) -> Option<io::Result<Source>> {
        let language = Language::of(&path)?;
        let outline = |text: String| match language {
            Language::Java => JavaOutline::of(&text),
            Language::Python => {
                JavaOutline { methods: python_functions(&text).collect(), ..JavaOutline::default() }
            }
        };
        Some(fs::read_to_string(&path).map(outline).map(|outline| Source { path, language, outline }))
    }

    /// Returns how strongly the file seems to be the one to mark. A file of 0 is marked only if it is alone.
    fn likelihood(&self, game: GameName) -> usize {
        let is_named = self.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(game.name()));
        let declares = |task: &Task| {
            self.outline.methods.iter().any(|name| name.replace('_', "").eq_ignore_ascii_case(task.method()))
        };
        let methods =
            Task::all_of(game).filter(|task| !task.is_java_only_by_default()).filter(declares).count();
        match (is_named, methods) {
            (true, 1..) => usize::MAX,
            (true, 0) => 1,
            (false, 1..) if !self.outline.is_test() => 1 + methods,
            (false, _) => 0,
        }
    }
}

fn python_functions(text: &str) -> impl Iterator<Item = String> {
    text.lines()
        .filter_map(|line| Some(line.trim_start().strip_prefix("def ")?.split_once('(')?.0.trim().to_owned()))
}

/// Returns the source that has the assignment's methods, if any seems to.
///
/// A file that is named after the game is preferred, and then the one nearest the top. Two that are
/// equally likely and differ are an error, whose paths are relative to `root`.
pub(crate) fn find_main<'a>(
    sources: &'a [Source],
    game: GameName,
    root: &Path,
) -> Result<Option<&'a Source>, CannotMarkError> {
    let rank =
        |source: &Source| (source.likelihood(game), std::cmp::Reverse(source.path.components().count()));
    let Some(best_rank) = sources.iter().map(rank).max().filter(|(likelihood, _)| *likelihood > 0) else {
        return Ok(None);
    };

    let mut best = sources.iter().filter(|source| rank(source) == best_rank);
    let Some(first) = best.next() else { return Ok(None) };
    let contents = fs::read(&first.path)?;
    let relative = |source: &Source| source.path.strip_prefix(root).unwrap_or(&source.path).to_owned();
    match best.find(|other| fs::read(&other.path).is_ok_and(|other| other != contents)) {
        Some(other) => Err(CannotMarkError::Ambiguous(relative(first), relative(other))),
        None => Ok(Some(first)),
    }
}
