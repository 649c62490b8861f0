//! Makes a named test of each script in `scripts/`, and of each example in the manual.
//!
//! `page` reads the examples out of a page, and describes how to write them. `shell` runs the commands.
//! A page that needs Java or Python gives an ignored test: `cargo test --test scripts -- --ignored`.

mod page;
#[cfg(unix)]
mod shell;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::page::{Page, Script};

const PUZ: &str = env!("CARGO_BIN_EXE_puz");

fn main() {
    let mut trials = script_trials();

    let pages = files_under("docs").filter(|path| path.extension().is_some_and(|it| it == "md"));
    for path in pages.chain(["README.md", "CHANGELOG.md"].map(PathBuf::from)) {
        trials.extend(page_trials(&path));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// Returns the files in `folder` and in the folders inside it, in the order of their names.
fn files_under(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

/// Returns a test for each file in `scripts/`. A name that begins with `_` marks a file that other
/// scripts load, which is not a test itself.
fn script_trials() -> Vec<Trial> {
    files_under("scripts")
        .filter(|path| !path.file_name().unwrap().to_string_lossy().starts_with('_'))
        .map(|path| Trial::test(path.display().to_string(), move || run_puz_test(&path)))
        .collect()
}

/// Returns a test for each script on a page, and one for all of the page's commands together.
fn page_trials(path: &Path) -> Vec<Trial> {
    let page = Page::parse(&fs::read_to_string(path).unwrap());
    let mut trials = Vec::new();
    for Script { line, text } in page.scripts {
        trials.push(Trial::test(format!("{}:{line}", path.display()), move || {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("example.puz"), text)?;
            run_puz_test(folder.path())
        }));
    }

    #[cfg(unix)]
    if !page.steps.is_empty() {
        let trial = Trial::test(format!("{} commands", path.display()), move || shell::run(&page.steps));
        trials.push(trial.with_ignored_flag(page.needs_other_tools));
    }
    trials
}

/// Runs `puz test` on `path`, which must pass and print nothing to stderr.
fn run_puz_test(path: &Path) -> Result<(), Failed> {
    let output = Command::new(PUZ).arg("test").arg(path).output()?;
    if output.status.success() && output.stderr.is_empty() {
        return Ok(());
    }
    Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}
