//! Compiles and starts Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use puz::GameName;

use super::BuildError;
use super::java_outline::JavaOutline;
use super::java_project::{JavaProject, StagedSource, in_package};
use super::sources::files_under;
use super::workspace::Workspace;
use crate::mark::error::CannotMarkError;
use crate::mark::process::Launcher;

/// The package of the classes that puz adds to a program, so that none has the name of a student's.
pub(crate) const HELPER_PACKAGE: &str = "puz";
/// The name that a teacher's driver gets. It joins the student's package, which may have a `Driver`.
const EDITED_DRIVER: &str = "PuzDriver";

/// A compiled class.
#[derive(Clone)]
pub(crate) struct ClassFile {
    /// The binary name, such as `comp1110.ass1.Tile` or `Card$Rank`.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl ClassFile {
    /// Returns the simple name of the top-level class that this is, or is nested in.
    pub(crate) fn top_level_name(&self) -> &str {
        let simple_name = self.name.rsplit('.').next().unwrap_or_default();
        simple_name.split('$').next().unwrap_or_default()
    }
}

/// `javac` and `java`, as they are run in one workspace.
pub(crate) struct Jdk<'a> {
    pub(crate) launcher: &'a Launcher<'a>,
    pub(crate) workspace: &'a Workspace,
    /// The entries of the class path besides the workspace's own classes.
    pub(crate) libraries: Vec<PathBuf>,
}

impl Jdk<'_> {
    fn class_dir(&self) -> PathBuf {
        self.workspace.root().join("classes")
    }

    fn class_path(&self) -> io::Result<OsString> {
        env::join_paths([&self.class_dir()].into_iter().chain(&self.libraries)).map_err(io::Error::other)
    }

    /// Compiles some sources, and any others in the workspace's source folder that they need.
    pub(crate) fn compile<'a>(
        &self,
        sources: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), BuildError> {
        fs::create_dir_all(self.class_dir())?;
        // The first two make the compiler start sooner, and the third does the same for the program.
        let options = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -XDstringConcat=inline \
                       -encoding UTF-8 -nowarn -proc:none -Xprefer:newer -Xmaxerrs 10";
        let mut words: Vec<OsString> =
            ["javac"].into_iter().chain(options.split(' ')).map(OsString::from).collect();
        words.extend(["-d".into(), self.class_dir().into(), "-cp".into(), self.class_path()?]);
        words.extend(["-sourcepath".into(), self.workspace.source_dir().into()]);
        words.extend(sources.into_iter().map(OsString::from));
        self.launcher.build(&words, self.workspace)
    }

    /// Returns the words of a command that runs a class's `main` method.
    pub(crate) fn command<'a>(
        &self,
        class: &'a str,
        arguments: impl Iterator<Item = &'a str>,
    ) -> io::Result<Vec<OsString>> {
        // The first option keeps the line number of an exception that is thrown many times.
        let options = ["java", "-XX:-OmitStackTraceInFastThrow", "-XX:+UseSerialGC", "-cp"];
        let mut words = Vec::from(options.map(OsString::from));
        words.push(self.class_path()?);
        words.extend([class].into_iter().chain(arguments).map(OsString::from));
        Ok(words)
    }

    /// Reads every class that has been compiled. No program may have run yet, or it could have put
    /// anything in their place.
    pub(crate) fn classes(&self) -> io::Result<Vec<ClassFile>> {
        let folder = self.class_dir();
        let read = |path: PathBuf| {
            let inner = path.strip_prefix(&folder).unwrap_or(&path).with_extension("");
            let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
            Ok(ClassFile { name: parts.join("."), bytes: fs::read(&path)? })
        };
        files_under(&folder).map(read).collect()
    }

    /// Adds classes that were compiled in another workspace.
    pub(crate) fn install(&self, classes: &[ClassFile]) -> io::Result<()> {
        for class in classes {
            let path = self.class_dir().join(class.name.replace('.', "/") + ".class");
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, &class.bytes)?;
        }
        Ok(())
    }

    /// Writes a source that has no package of its own into one, and returns its path.
    pub(crate) fn write_source(&self, package: &str, class: &str, source: &str) -> io::Result<PathBuf> {
        let folder = self.workspace.source_dir().join(package.replace('.', "/"));
        let path = folder.join(format!("{class}.java"));
        fs::create_dir_all(folder)?;
        fs::write(&path, in_package(source, package))?;
        Ok(path)
    }

    /// Compiles a teacher's driver in the student's package, and returns the name of its main class.
    /// The student's own sources have compiled by now, so an error here is not theirs.
    pub(crate) fn compile_edited_driver(&self, source: &str, package: &str) -> Result<String, BuildError> {
        let own_package = format!("package {};", JavaOutline::of(source).package);
        let source = source.replacen(&own_package, "", 1).replace("Driver", EDITED_DRIVER);
        match self.compile([&self.write_source(package, EDITED_DRIVER, &source)?]) {
            Ok(()) if package.is_empty() => Ok(EDITED_DRIVER.to_owned()),
            Ok(()) => Ok(format!("{package}.{EDITED_DRIVER}")),
            Err(BuildError::Failed(output)) => {
                Err(CannotMarkError::EditedDriver(output.replace(EDITED_DRIVER, "Driver")).into())
            }
            Err(other) => Err(other),
        }
    }
}

/// Returns the classes in which an assignment's methods belong, with the main one first.
pub(crate) fn assignment_classes(game: GameName) -> &'static [&'static str] {
    match game {
        GameName::Accordion => &["Accordion"],
        GameName::Dinosaurs => &["Dinosaurs", "Tile", "Orientation", "Objective", "Location"],
    }
}

/// Compiles a student's program, and returns its classes with the likeliest to have the methods first.
pub(crate) fn compile_program(
    jdk: &Jdk<'_>,
    sources: &[&StagedSource],
    game: GameName,
) -> Result<Vec<ClassFile>, BuildError> {
    let uses_card = sources.iter().any(|source| source.outline.words.contains("Card"));
    let has_card = sources.iter().any(|source| source.outline.types.contains("Card"));
    match jdk.compile(sources.iter().map(|source| &source.path)) {
        // The lab's Card comes from an earlier lab, so the student may not have been asked to hand it in.
        Err(BuildError::Failed(_)) if uses_card && !has_card => return Err(CannotMarkError::NoCard.into()),
        compiled => compiled?,
    }

    let main_types = sources.first().map_or(&[][..], |main| &main.outline.top_level_types);
    let mut classes = jdk.classes()?;
    classes.sort_by_key(|class| {
        let name = class.top_level_name();
        let is_in_main_source = main_types.iter().any(|main| main == name);
        (!is_in_main_source, !assignment_classes(game).contains(&name), class.name.contains('$'))
    });
    Ok(classes)
}

/// Returns the folders in which a program expects its data files, given its main source in the copy:
/// the one that it runs in, and the root of its packages, from which it loads resources.
pub(crate) fn data_dirs(main: &Path, project: &JavaProject, copy: &Path) -> (PathBuf, PathBuf) {
    let folder = main.parent().unwrap_or(main);
    let package_dir: PathBuf = project.package().split('.').collect();
    let above_packages = folder.ancestors().nth(package_dir.components().count());
    let package_root = above_packages
        .filter(|root| folder.ends_with(&package_dir) && root.starts_with(copy))
        .unwrap_or(folder);

    let above_src = package_root.ancestors().find(|folder| folder.ends_with("src")).and_then(Path::parent);
    let working_dir = above_src.filter(|folder| folder.starts_with(copy)).unwrap_or(package_root);
    (working_dir.to_owned(), package_root.to_owned())
}
