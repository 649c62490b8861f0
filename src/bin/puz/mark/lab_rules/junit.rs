//! Compiles and runs a student's own JUnit tests.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::class_file::ConstantPool;
use crate::mark::build::java::{ClassFile, HELPER_PACKAGE, Jdk};
use crate::mark::build::java_project::{Author, StagedSource};
use crate::mark::build::workspace::Workspace;
use crate::mark::build::{BuildError, JavaProgram};
use crate::mark::error::{CannotMarkError, SetupError};
use crate::mark::process::Launcher;
use crate::mark::task::Task;

/// The time for all of one student's tests.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A major version of JUnit. The two have no class in common.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Four = 4,
    Five = 5,
}

impl Version {
    fn used_by(source: &StagedSource) -> Version {
        if source.outline.words.contains("jupiter") { Version::Five } else { Version::Four }
    }

    /// Returns the name and the source of the class that runs this version's tests.
    fn runner(self) -> (&'static str, &'static str) {
        match self {
            Version::Four => ("JUnit4Runner", include_str!("JUnit4Runner.java")),
            Version::Five => ("JUnit5Runner", include_str!("JUnit5Runner.java")),
        }
    }
}

/// The teacher's copy of JUnit.
pub(crate) struct JUnit {
    class_path: Vec<PathBuf>,
    /// A compiled runner for each version that the class path has.
    runners: Vec<(Version, Vec<ClassFile>)>,
}

impl JUnit {
    /// Finds out which versions of JUnit work with a class path, by running each with no tests.
    pub(crate) fn new(
        class_path: Vec<PathBuf>,
        launcher: &Launcher<'_>,
        scratch: &Path,
    ) -> Result<JUnit, SetupError> {
        if which::which("javac").is_err() {
            return Err(SetupError::NoProgram("javac".to_owned()));
        }
        let try_version = |version: Version| -> Result<_, BuildError> {
            let workspace = Workspace::for_folder(scratch, OsStr::new("junit"))?;
            let jdk = Jdk { launcher, workspace: &workspace, libraries: class_path.clone() };
            let (class, source) = version.runner();
            jdk.compile([&jdk.write_source(HELPER_PACKAGE, class, source)?])?;
            let classes = jdk.classes()?;
            launcher.build(&runner_command(&jdk, version, &[])?, &workspace)?;
            Ok((version, classes))
        };

        let runners: Vec<_> = [Version::Four, Version::Five].into_iter().flat_map(try_version).collect();
        if runners.is_empty() {
            return Err(SetupError::NoJUnit);
        }
        Ok(JUnit { class_path, runners })
    }

    pub(crate) fn class_path(&self) -> &[PathBuf] {
        &self.class_path
    }

    /// Checks that a student's tests call both of the lab's methods, and pass. If not, the error is a
    /// [`BuildError::Failed`] that says why. No program may have run in the workspace yet.
    pub(crate) fn check(
        &self,
        program: &JavaProgram,
        launcher: &Launcher<'_>,
        workspace: &Workspace,
    ) -> Result<(), BuildError> {
        let is_own_test =
            |source: &&StagedSource| matches!(source.author, Author::Student(_)) && source.outline.is_test();
        let tests: Vec<&StagedSource> = program.project.sources.iter().filter(is_own_test).collect();
        if tests.is_empty() {
            return Err(BuildError::Failed("No JUnit test was handed in.".to_owned()));
        }

        let jdk = Jdk { launcher, workspace, libraries: self.class_path.clone() };
        let test_classes = self.compile(&tests, &jdk)?;
        let mut passed = 0;
        for (version, classes) in &test_classes {
            passed += run(&jdk, *version, classes)?;
        }
        if passed == 0 {
            return Err(BuildError::Failed("JUnit found no test to run. Mark each with @Test.".to_owned()));
        }

        for task in [Task::Moves, Task::Play] {
            let mut classes = test_classes.iter().flat_map(|(_, classes)| classes);
            if !classes.any(|class| ConstantPool::parse(&class.bytes).calls(task.method())) {
                return Err(BuildError::Failed(format!("No test calls {}.", task.method())));
            }
        }

        Ok(())
    }

    /// Compiles the tests and adds their runners. Returns the tests' classes for each version that is used.
    fn compile(
        &self,
        tests: &[&StagedSource],
        jdk: &Jdk<'_>,
    ) -> Result<Vec<(Version, Vec<ClassFile>)>, BuildError> {
        let mut compiled = Vec::new();
        for version in [Version::Four, Version::Five] {
            let sources: Vec<_> = tests.iter().filter(|source| Version::used_by(source) == version).collect();
            if sources.is_empty() {
                continue;
            }
            let runner = self.runners.iter().find(|(available, _)| *available == version);
            let (_, runner) = runner.ok_or(CannotMarkError::JUnitVersion(version as u8))?;
            match jdk.compile(sources.iter().map(|source| &source.path)) {
                Err(BuildError::Failed(output)) => {
                    return Err(BuildError::Failed(format!("The tests do not compile.\n{output}")));
                }
                compiled => compiled?,
            }
            jdk.install(runner)?;

            let mut classes = jdk.classes()?;
            let names: Vec<&String> =
                sources.iter().flat_map(|source| &source.outline.top_level_types).collect();
            classes.retain(|class| names.iter().any(|name| *name == class.top_level_name()));
            compiled.push((version, classes));
        }
        Ok(compiled)
    }
}

/// Runs those of `classes` that have tests, and returns how many tests passed, if none failed.
fn run(jdk: &Jdk<'_>, version: Version, classes: &[ClassFile]) -> Result<usize, BuildError> {
    // JUnit 4 counts a class with no tests as a failure. JUnit 5 passes over it, and finds nested ones.
    let is_runnable = |class: &&ClassFile| match version {
        Version::Four => ConstantPool::parse(&class.bytes)
            .class_names()
            .any(|name| ["org/junit/Test", "junit/framework/TestCase"].contains(&name)),
        Version::Five => !class.name.contains('$'),
    };
    let names: Vec<&str> = classes.iter().filter(is_runnable).map(|class| &*class.name).collect();
    let verdict = jdk.launcher.first_line(&runner_command(jdk, version, &names)?, jdk.workspace, TIMEOUT)?;

    let sentence = match verdict.as_deref().and_then(|line| line.split_once(' ')) {
        Some(("passed", count)) => return Ok(count.parse().unwrap_or(0)),
        Some(("failed", why)) => format!("A test failed: {why}"),
        _ => format!("The tests ended the program, or did not finish in {} seconds.", TIMEOUT.as_secs()),
    };
    Err(BuildError::Failed(sentence))
}

fn runner_command(jdk: &Jdk<'_>, version: Version, classes: &[&str]) -> std::io::Result<Vec<OsString>> {
    jdk.command(&format!("{HELPER_PACKAGE}.{}", version.runner().0), classes.iter().copied())
}
