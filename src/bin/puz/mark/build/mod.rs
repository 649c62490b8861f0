//! Turns a submission into a program that can be asked questions.
//!
//! [`Builder`] copies the submission into a [`workspace`]. With `--run`, it then follows the teacher's
//! own [`command`]s. Otherwise it finds the [`sources`], compiles any [`java`], and adds a [`driver`].
//! Before the first submission in each language, it runs a [`self_test`].

pub(super) mod command;
pub(super) mod driver;
pub(super) mod java;
mod java_outline;
pub(super) mod java_project;
mod self_test;
pub(super) mod sources;
pub(super) mod supplied;
mod unpacked;
pub(super) mod workspace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use command::CommandLine;
use java::{ClassFile, Jdk};
use java_project::{Author, JavaProject};
use puz::GameName;
use sources::{Language, Source, files_under};
use supplied::SuppliedFile;
use unpacked::Unpacked;
use workspace::Workspace;

use super::error::{CannotMarkError, SetupError};
use super::intake::{Copier, Submission};
use super::lab_rules::JUnit;
use super::process::{InterruptedError, Launcher};

/// The command that starts Python.
pub(super) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Why a submission has no program to ask.
#[derive(Debug, thiserror::Error)]
pub(super) enum BuildError {
    /// The student's work does not build, and this is what the compiler printed.
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    CannotMark(#[from] CannotMarkError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Interrupted(#[from] InterruptedError),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> BuildError {
        BuildError::CannotMark(error.into())
    }
}

/// The teacher's own way to build and run each submission.
pub(super) struct Commands {
    pub(super) build: Option<CommandLine>,
    pub(super) run: CommandLine,
}

/// A submission that is ready to be asked.
pub(super) struct Program {
    pub(super) workspace: Workspace,
    /// The program that answers questions, and its arguments.
    pub(super) command: Vec<OsString>,
    /// What the lab's other rules are judged from, if puz has compiled the program as Java.
    pub(super) java: Option<JavaProgram>,
}

/// The sources and classes of a Java submission.
pub(super) struct JavaProgram {
    pub(super) project: JavaProject,
    /// The program's classes, without the tests and the driver.
    pub(super) classes: Vec<ClassFile>,
}

/// What was found in a submission, as far as its build got.
#[derive(Default)]
pub(crate) struct Findings {
    pub(super) language: Option<Language>,
    /// The files that make up the program, named for the student.
    pub(super) files: Vec<String>,
}

/// A builder of every submission in a class.
pub(super) struct Builder<'a> {
    pub(super) game: GameName,
    pub(super) launcher: &'a Launcher<'a>,
    /// The folder in which the workspaces are made.
    pub(super) scratch: &'a Path,
    /// The teacher's commands. Without them, each submission's language decides.
    pub(super) commands: Option<Commands>,
    pub(super) supplied: Vec<SuppliedFile>,
    pub(super) junit: Option<JUnit>,
    pub(super) self_tests: SelfTests,
}

/// The outcome of each language's self-test, once a submission has needed it.
#[derive(Default)]
pub(super) struct SelfTests {
    /// The classes of the compiled driver.
    java: OnceLock<Result<Vec<ClassFile>, SetupError>>,
    python: OnceLock<Result<(), SetupError>>,
}

impl Builder<'_> {
    /// Copies and builds a submission, and notes in `findings` what it was built from.
    pub(super) fn build(
        &self,
        submission: &Submission,
        findings: &mut Findings,
    ) -> Result<Program, BuildError> {
        let is_built = self.commands.as_ref().is_none_or(|commands| commands.build.is_some());
        let copier = if is_built { Copier::for_building() } else { Copier::new() };
        let mut unpacked = Unpacked::new(submission, copier, self.scratch)?;
        if let Some(commands) = &self.commands {
            findings.files =
                files_under(&unpacked.workspace.copy).map(|path| unpacked.name_of(&path)).collect();
            return self.build_with(commands, unpacked.workspace);
        }

        let (main, sources) = unpacked.find_sources(self.game)?;
        findings.language = Language::of(&main);
        if findings.language == Some(Language::Java) {
            self.build_java(unpacked, &main, sources, findings)
        } else {
            findings.files.push(unpacked.name_of(&main));
            self.build_python(unpacked.workspace, main)
        }
    }

    /// Builds an empty file or folder in the place of a submission, with the teacher's commands.
    pub(super) fn build_blank(
        &self,
        submission: &Submission,
        commands: &Commands,
    ) -> Result<Program, BuildError> {
        let workspace = unpacked::workspace_for(submission, self.scratch)?;
        if !workspace.copy.exists() {
            fs::write(&workspace.copy, "")?;
        }
        self.build_with(commands, workspace)
    }

    /// Returns the teacher's replacement for a language's driver, if there is one.
    pub(super) fn edited_driver(&self, language: Language) -> Option<&SuppliedFile> {
        self.supplied.iter().find(|file| file.is_driver() && file.language() == Some(language))
    }

    fn build_with(&self, commands: &Commands, workspace: Workspace) -> Result<Program, BuildError> {
        for file in &self.supplied {
            file.supply_to(&workspace.working_dir)?;
        }
        if let Some(build) = &commands.build {
            self.launcher.build(&build.words_for(&workspace.copy), &workspace)?;
        }
        Ok(Program { command: commands.run.words_for(&workspace.copy), workspace, java: None })
    }

    fn build_python(&self, mut workspace: Workspace, main: PathBuf) -> Result<Program, BuildError> {
        self.self_tests.python.get_or_init(|| self_test::python(self.launcher, self.scratch)).clone()?;
        workspace.working_dir = main.parent().unwrap_or(&workspace.working_dir).to_owned();
        for file in self.supplied.iter().filter(|file| !file.is_driver()) {
            file.supply_to(&workspace.working_dir)?;
        }

        let driver = workspace.root().join(driver::file_name(Language::Python));
        let edited = self.edited_driver(Language::Python).map(SuppliedFile::text);
        fs::write(&driver, edited.unwrap_or_else(|| driver::built_in(Language::Python)))?;
        Ok(Program { workspace, command: vec![PYTHON.into(), driver.into(), main.into()], java: None })
    }

    fn build_java(
        &self,
        mut unpacked: Unpacked,
        main: &Path,
        sources: Vec<Source>,
        findings: &mut Findings,
    ) -> Result<Program, BuildError> {
        let self_test = self.self_tests.java.get_or_init(|| self_test::java(self.launcher, self.scratch));
        let built_in_driver = self_test.as_ref().map_err(Clone::clone)?;

        let project = JavaProject::stage(sources, main, &self.supplied, &unpacked.workspace.source_dir())?;
        let needed = project.needed_for(java::assignment_classes(self.game));
        for source in &needed {
            findings.files.push(match &source.author {
                Author::Student(path) => unpacked.name_of(path),
                Author::Teacher => {
                    format!("your teacher's {}", source.path.file_name().unwrap_or_default().display())
                }
            });
        }

        let (working_dir, package_root) = java::data_dirs(main, &project, &unpacked.workspace.copy);
        for file in self.supplied.iter().filter(|file| file.language().is_none()) {
            file.supply_to(&working_dir)?;
        }
        unpacked.workspace.working_dir = working_dir;

        let libraries = self.junit.iter().flat_map(JUnit::class_path).cloned().collect();
        let mut jdk = Jdk { launcher: self.launcher, workspace: &unpacked.workspace, libraries };
        let classes = java::compile_program(&jdk, &needed, self.game)?;
        let driver_class = match self.edited_driver(Language::Java) {
            Some(edited) => jdk.compile_edited_driver(&edited.text(), project.package())?,
            None => {
                jdk.install(built_in_driver)?;
                format!("{}.Driver", java::HELPER_PACKAGE)
            }
        };

        // Only now, or the compiler could take a stale class from the copy.
        jdk.libraries.push(package_root);
        let command = jdk.command(&driver_class, classes.iter().map(|class| &*class.name))?;
        Ok(Program { workspace: unpacked.workspace, command, java: Some(JavaProgram { project, classes }) })
    }
}
