//! Marks a built-in correct program before any student's, so that a missing or outdated JDK or Python is
//! reported as such, and gives nobody a 0.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::time::Duration;

use super::java::{ClassFile, HELPER_PACKAGE, Jdk};
use super::sources::Language;
use super::workspace::Workspace;
use super::{BuildError, PYTHON, driver};
use crate::mark::error::SetupError;
use crate::mark::examiner::Examiner;
use crate::mark::process::Launcher;
use crate::mark::questions::QuestionSet;
use crate::mark::task::Task;

/// The time for each of the correct program's answers, however short the students' `--timeout` is.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Checks that Java can be marked, and returns the compiled driver, which then serves the whole class.
pub(super) fn java(launcher: &Launcher<'_>, scratch: &Path) -> Result<Vec<ClassFile>, SetupError> {
    require(&["javac", "java"])?;
    let attempt = || {
        let workspace = Workspace::for_folder(scratch, OsStr::new("self-test"))?;
        let jdk = Jdk { launcher, workspace: &workspace, libraries: Vec::new() };
        jdk.compile(&[
            jdk.write_source(HELPER_PACKAGE, "Driver", &driver::built_in(Language::Java))?,
            jdk.write_source("", "Accordion", include_str!("../self_test/Accordion.java"))?,
            jdk.write_source("", "Card", include_str!("../starter/Card.java"))?,
        ])?;
        let mut classes = jdk.classes()?;
        classes.retain(|class| class.name.starts_with(HELPER_PACKAGE));

        let command = jdk.command("puz.Driver", ["Accordion"].into_iter())?;
        ask_questions(launcher, &command, &workspace)?;
        Ok(classes)
    };
    attempt().map_err(|error: BuildError| SetupError::SelfTest(Language::Java, error.to_string()))
}

/// Checks that Python can be marked.
pub(super) fn python(launcher: &Launcher<'_>, scratch: &Path) -> Result<(), SetupError> {
    require(&[PYTHON])?;
    let attempt = || {
        let workspace = Workspace::for_folder(scratch, OsStr::new("self-test"))?;
        let driver = workspace.root().join(driver::file_name(Language::Python));
        fs::write(&driver, driver::built_in(Language::Python))?;
        fs::write(workspace.copy.join("accordion.py"), include_str!("../self_test/accordion.py"))?;
        ask_questions(launcher, &[PYTHON.into(), driver.into(), workspace.copy.clone().into()], &workspace)
    };
    attempt().map_err(|error| SetupError::SelfTest(Language::Python, error.to_string()))
}

fn require(programs: &[&str]) -> Result<(), SetupError> {
    match programs.iter().find(|program| which::which(program).is_err()) {
        Some(missing) => Err(SetupError::NoProgram(missing.to_string())),
        None => Ok(()),
    }
}

/// Asks the correct program one question for each of the lab's methods. The same driver serves Dinosaurs.
fn ask_questions(
    launcher: &Launcher<'_>,
    command: &[OsString],
    workspace: &Workspace,
) -> Result<(), BuildError> {
    let mut examiner = Examiner::new(launcher, command, workspace, TIMEOUT);
    examiner.stop_pipelining();
    for case in [Task::Moves, Task::Play].into_iter().flat_map(|task| QuestionSet::new(task, 1, 0).cases) {
        if let Some(mistake) = examiner.ask(&case, &[])? {
            return Err(BuildError::Failed(format!("{mistake}\n{}", mistake.detail())));
        }
    }
    Ok(())
}
