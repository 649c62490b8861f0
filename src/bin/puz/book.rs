//! `puz book`: grades, makes and prints books of Dinosaurs objectives, for the people who design them.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puz::dinosaurs::{Book, BookRequest, Entry, Level};
use puz::formats::parse_book;
use puz::interpreter::Verdict;
use puz::lang::spaced;
use puz::picture::{PageOptions, book_page};
use puz::text::{check_line_lengths, plural};
use serde::Serialize;

use crate::arguments::ArgumentError;
use crate::error::CommandError;
use crate::system::{cannot_read, read_text, with_default_extension};
use crate::terminal::{Console, Style};
use crate::{CommandContext, random_seed};

/// How many objectives `puz book new` makes of each level, unless `--count` is given.
const OBJECTIVES_PER_LEVEL: usize = 20;

/// The bound on a seed that `puz book new` picks by itself, which keeps the seed short enough to type.
const RANDOM_SEED_BOUND: u64 = 1_000_000;

/// The subcommands of `puz book`.
#[derive(clap::Subcommand)]
pub(crate) enum BookCommand {
    /// Show each objective's level, solutions and difficulty; exit 1 if one has no solution
    List {
        /// The book [default: that of --book, or else the built-in one]
        file: Option<PathBuf>,
    },
    /// Generate a book of new puzzles, from easy to hard
    New {
        /// How many objectives [default: 20 for each level]
        #[arg(long, value_name = "N")]
        count: Option<NonZeroUsize>,
        /// Make only this level
        #[arg(long, ignore_case = true, value_parser = level_parser())]
        level: Option<Level>,
    },
    /// Print an HTML page of the objectives, the parts to cut out, and the solutions
    Print {
        /// The book [default: that of --book, or else the built-in one]
        file: Option<PathBuf>,
        /// The page's heading [default: the book's name]
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
        /// Draw the objectives larger, two across
        #[arg(long)]
        large: bool,
        /// Leave the solutions out
        #[arg(long)]
        no_solutions: bool,
    },
}

/// Reads the book at `path`, whose extension `.book` may be left out.
pub(super) fn read(path: &Path) -> Result<Book, CommandError> {
    let (origin, text) = read_text(&with_default_extension(path, "book"))?;
    check_line_lengths(&text.content).map_err(|error| cannot_read(&origin, &error))?;
    parse_book(&origin, &text.content).map_err(|error| CommandError::from(*error))
}

/// Runs a subcommand of `puz book`. One that is given no file uses that of `--book`, or the built-in book.
pub(super) fn run(command: &BookCommand, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let CommandContext { common, console, .. } = context;
    match command {
        BookCommand::New { count, level } => Ok(generate(*count, *level, common.seed, console)),
        BookCommand::List { file } => {
            let book = read_or_built_in(file.as_deref().or(common.book.as_deref()))?;
            Ok(list(&book, common.json, console))
        }
        BookCommand::Print { file, title, large, no_solutions } => {
            let path = file.as_deref().or(common.book.as_deref());
            let book = read_or_built_in(path)?;

            // The page says that it is UTF-8, so the title is not limited to what the locale can show.
            let title = title.clone().unwrap_or_else(|| default_title(path));
            let title = Style::PLAIN.escape(&title);
            let page = book_page(
                &book,
                PageOptions { title: &title, is_large: *large, has_solutions: !no_solutions },
            );

            let page = if common.ascii { with_character_references(&page) } else { page };
            console.write(page.as_bytes());
            Ok(Verdict::Passed)
        }
    }
}

fn read_or_built_in(path: Option<&Path>) -> Result<Cow<'static, Book>, CommandError> {
    match path {
        Some(path) => read(path).map(Cow::Owned),
        None => Ok(Cow::Borrowed(Book::built_in())),
    }
}

/// Returns the heading of the printed page, for the book at `path` or else for the built-in one.
fn default_title(path: Option<&Path>) -> String {
    match path.and_then(Path::file_stem) {
        Some(name) => format!("Dinosaurs: {}", name.to_string_lossy()),
        None => "Dinosaurs: the built-in book".to_owned(),
    }
}

/// Returns `html` in ASCII, with a reference such as `&#233;` for every other character.
fn with_character_references(html: &str) -> String {
    let encode = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    html.chars().map(encode).collect()
}

/// One objective, as `puz book list --json` prints it.
#[derive(Serialize)]
struct GradedObjective {
    number: u32,
    level: &'static str,
    /// The number of solutions.
    solutions: usize,
    /// The difficulty to one decimal place, or `None` if the objective has no solution.
    difficulty: Option<f64>,
    objective: String,
}

/// Solves and grades each objective, and prints it as a row of a table or as JSON. The verdict is a failure
/// if any objective has no solution.
fn list(book: &Book, is_json: bool, console: &mut Console) -> Verdict {
    if !is_json {
        console.line("number  level    solutions  difficulty  objective");
    }

    let mut unsolvable = Vec::new();
    for &Entry { number, level, objective } in book.entries() {
        let solutions = objective.board().solutions().count();
        let difficulty = objective.board().difficulty();
        if solutions == 0 {
            unsolvable.push(number);
        }

        if is_json {
            console.json(&GradedObjective {
                number,
                level: level.name(),
                solutions,
                difficulty: difficulty.map(|difficulty| f64::from(difficulty.tenths()) / 10.0),
                objective: objective.to_string(),
            });
        } else {
            let difficulty = difficulty.map_or("-".to_owned(), |difficulty| difficulty.to_string());
            console.line(&format!("{number:>6}  {level:<7}  {solutions:>9}  {difficulty:>10}  {objective}"));
        }
    }

    if unsolvable.is_empty() {
        return Verdict::Passed;
    }
    let objectives = plural(unsolvable.len(), "objective");
    console.error(format_args!("{objectives} with no solution: {}", spaced(&unsolvable)));
    Verdict::Failed
}

/// Makes a new book and prints it, under a comment with the command that makes the same book again.
fn generate(
    count: Option<NonZeroUsize>,
    level: Option<Level>,
    seed: Option<u64>,
    console: &mut Console,
) -> Verdict {
    let level_count = if level.is_some() { 1 } else { Level::ALL.len() };
    let count = count.map_or(level_count * OBJECTIVES_PER_LEVEL, NonZeroUsize::get);
    let seed = seed.unwrap_or_else(|| random_seed() % RANDOM_SEED_BOUND);

    let request = BookRequest { count, level, seed, first_objective: None };
    match request.generate() {
        Ok(book) => {
            let level_option = level.map_or(String::new(), |level| format!(" --level {level}"));
            console.line(&format!("# puz book new --count {count}{level_option} --seed {seed}"));
            console.write(book.to_string().as_bytes());
            Verdict::Passed
        }
        Err(too_few) => {
            console.error(too_few);
            Verdict::BadInput
        }
    }
}

/// Returns the parser of `--level`, which also gives clap the names to show in help and completions.
fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name))
        .try_map(|name| Level::from_name(&name).ok_or(ArgumentError::UnknownLevel))
}
