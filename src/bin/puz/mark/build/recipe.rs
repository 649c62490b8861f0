//! How a submission is built and run: as the teacher says, or by its language with puz's own driver.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use puz::GameName;
use walkdir::{DirEntry, WalkDir};

use crate::mark::build::command::CommandLine;
use crate::mark::build::workspace::Workspace;

/// Enough for an archive in an archive, and then `src` and a package.
const MAX_FOLDERS_DOWN: usize = 10;
/// The line of the Java driver that a lab with another `Card` must change.
pub(in crate::mark) const MAKING_A_CARD: &str = "new Card(text)";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(in crate::mark) enum Language {
    Java,
    Python,
}

impl Language {
    pub(in crate::mark) fn driver(self, game: GameName) -> &'static str {
        match (self, game) {
            (Language::Java, GameName::Accordion) => include_str!("../drivers/AccordionDriver.java"),
            (Language::Java, GameName::Dinosaurs) => include_str!("../drivers/Driver.java"),
            (Language::Python, _) => include_str!("../drivers/driver.py"),
        }
    }

    pub(in crate::mark) fn programs(self) -> &'static [&'static str] {
        match self {
            Language::Java => &["javac", "java"],
            Language::Python => &["python3"],
        }
    }

    fn of(path: &Path) -> Option<Language> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "java" => Some(Language::Java),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(in crate::mark) struct Recipe {
    pub(in crate::mark) build: Option<CommandLine>,
    pub(in crate::mark) run: CommandLine,
}

#[derive(Debug, thiserror::Error)]
pub(in crate::mark) enum NoSource {
    #[error("it has no {}.java and no {}.py; an archive must be unpacked first", class_of(*.0), .0.name())]
    Missing(GameName),
    #[error("it has both {} and {}, and only one can be marked", .0.display(), .1.display())]
    Several(PathBuf, PathBuf),
}

fn class_of(game: GameName) -> &'static str {
    match game {
        GameName::Accordion => "Accordion",
        GameName::Dinosaurs => "Dinosaurs",
    }
}

/// The file that has the assignment's methods: the one named after the game, or else the only one.
pub(in crate::mark) fn main_source(
    submission: &Path,
    game: GameName,
) -> Result<(Language, PathBuf), NoSource> {
    // Hidden folders, and those that macOS and Python add.
    let is_own = |entry: &DirEntry| {
        entry.depth() == 0 || !matches!(entry.file_name().as_encoded_bytes(), [b'.', ..] | [b'_', b'_', ..])
    };
    let walk = WalkDir::new(submission)
        .max_depth(MAX_FOLDERS_DOWN)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_own);
    let files = walk
        .flatten()
        .filter(|entry| entry.file_type().is_file() || entry.depth() == 0 && entry.path().is_file());
    let mut sources: Vec<(Language, PathBuf)> =
        files.filter_map(|entry| Some((Language::of(entry.path())?, entry.into_path()))).collect();
    if sources.len() > 1 {
        sources
            .retain(|(_, path)| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(game.name())));
    }
    let depth = |source: &(Language, PathBuf)| source.1.components().count();
    let first = sources.iter().min_by_key(|source| depth(source)).ok_or(NoSource::Missing(game))?;
    let inner = |path: &Path| path.strip_prefix(submission).unwrap_or(path).to_owned();
    match sources
        .iter()
        .find(|other| depth(other) == depth(first) && fs::read(&other.1).ok() != fs::read(&first.1).ok())
    {
        Some((_, other)) => Err(NoSource::Several(inner(&first.1), inner(other))),
        None => Ok(first.clone()),
    }
}

impl Recipe {
    /// Writes the driver into the workspace, and moves that to the folder of the student's own files.
    pub(in crate::mark) fn by_language(game: GameName, workspace: &mut Workspace) -> io::Result<Recipe> {
        let (language, main) = main_source(&workspace.copy, game).map_err(io::Error::other)?;
        workspace.folder = main.parent().unwrap_or(&workspace.folder).to_owned();
        match language {
            Language::Java => java(game, &main, workspace),
            Language::Python => {
                let driver = workspace.root().join("driver.py");
                fs::write(&driver, language.driver(game))?;
                Ok(Recipe { build: None, run: CommandLine::new(["python3", &text(&driver), &text(&main)]) })
            }
        }
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into()
}

/// The driver joins the student's package, whatever that is. Only what it needs is compiled, so
/// that a test or a window that lacks its library does no harm.
fn java(game: GameName, main: &Path, workspace: &mut Workspace) -> io::Result<Recipe> {
    let source = fs::read_to_string(main)?;
    let declared =
        source.lines().find_map(|line| Some(line.trim().strip_prefix("package ")?.split_once(';')?.0.trim()));
    let package = declared
        .filter(|name| name.chars().all(|c| c.is_alphanumeric() || "._".contains(c)))
        .unwrap_or_default();
    let packages: PathBuf = package.split('.').collect();

    // Its neighbours are laid out by package, in case they were handed in side by side.
    let laid_out = workspace.root().join("src");
    let is_in_place = workspace.folder.ends_with(&packages);
    let sources = workspace
        .folder
        .ancestors()
        .nth(packages.components().count())
        .filter(|_| is_in_place)
        .unwrap_or(&laid_out)
        .to_owned();
    let folder = laid_out.join(&packages);
    fs::create_dir_all(&folder)?;
    for entry in workspace
        .folder
        .read_dir()?
        .flatten()
        .filter(|entry| !is_in_place && entry.file_type().is_ok_and(|kind| kind.is_file()))
    {
        fs::copy(entry.path(), folder.join(entry.file_name()))?;
    }
    let proper_name = format!("{}.java", class_of(game));
    let main = if main.file_name() == Some(OsStr::new(&proper_name)) {
        main.to_owned()
    } else {
        fs::write(folder.join(&proper_name), &source)?;
        folder.join(&proper_name)
    };

    let lines = Language::Java.driver(game).lines().filter(|line| !line.starts_with("import comp1110"));
    let (heading, prefix) = if package.is_empty() {
        Default::default()
    } else {
        (format!("package {package};"), format!("{package}."))
    };
    let driver = folder.join("PuzDriver.java");
    fs::write(
        &driver,
        lines.fold(heading, |driver, line| driver + "\n" + &line.replace("Driver", "PuzDriver")),
    )?;

    // Data files lie beside `src`, or else among the sources.
    if is_in_place && sources.starts_with(&workspace.copy) {
        let above_src = sources.ancestors().find(|folder| folder.ends_with("src")).and_then(Path::parent);
        workspace.folder =
            above_src.filter(|folder| folder.starts_with(&workspace.copy)).unwrap_or(&sources).to_owned();
    }
    let (classes, sources) = (workspace.root().join("classes"), text(&sources));
    let class_path = std::env::join_paths([&classes, Path::new(&sources)]).map_err(io::Error::other)?;
    let (classes, quickly) = (text(&classes), "-XX:TieredStopAtLevel=1");
    let build = [
        "javac",
        &format!("-J{quickly}"),
        "-nowarn",
        "-proc:none",
        "-d",
        &classes,
        "-cp",
        &classes,
        "-sourcepath",
        &sources,
        &text(&main),
        &text(&driver),
    ];
    let run = [
        "java",
        "-XX:-OmitStackTraceInFastThrow",
        "-cp",
        &class_path.to_string_lossy(),
        &format!("{prefix}PuzDriver"),
    ];
    Ok(Recipe { build: Some(CommandLine::new(build)), run: CommandLine::new(run) })
}
