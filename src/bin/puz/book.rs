//! `puz book`, for designers.

use crate::error::CommandError;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puz::dinosaurs::{Book, BookRequest, Entry, Level};
use puz::formats::parse_book;
use puz::interpreter::Verdict;
use puz::lang::spaced;
use puz::picture::{PageOptions, book_page};
use puz::text::{check_lines, plural};
use serde::Serialize;

use super::{CommandContext, random_seed};
use crate::Console;
use crate::arguments::ArgumentError;
use crate::system::{as_saved, cannot_read, read_text};
use crate::terminal::Style;

#[derive(clap::Subcommand)]
pub(crate) enum BookCommand {
    /// Show each objective's level, solutions and difficulty; exit 1 if one has no solution
    List {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
    },
    /// Print a fresh graded book
    New {
        /// How many objectives [default: 20 for each level]
        #[arg(long, value_name = "N")]
        count: Option<NonZeroUsize>,
        /// Make only this level
        #[arg(long, ignore_case = true, value_parser = level())]
        level: Option<Level>,
    },
    /// Print an HTML page of the objectives, the parts to cut out, and the solutions
    Print {
        /// The book [default: the built-in one]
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

const OBJECTIVES_PER_LEVEL: usize = 20;

pub(super) fn read(path: &Path) -> Result<Book, CommandError> {
    let (origin, text) = read_text(&as_saved(path, "book"))?;
    check_lines(&text.content).map_err(|error| cannot_read(&origin, &error))?;
    parse_book(&origin, &text.content).map_err(|error| CommandError::from(*error))
}

pub(super) fn run(command: &BookCommand, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let console = &mut context.console;
    match command {
        BookCommand::New { count, level } => Ok(new(*count, *level, context.common.seed, console)),
        BookCommand::List { file } | BookCommand::Print { file, .. } => {
            let path = file.as_deref().or(context.common.book.as_deref());
            let loaded = path.map(read).transpose()?;
            let book = loaded.as_ref().unwrap_or_else(|| Book::built_in());
            let BookCommand::Print { title, large, no_solutions, .. } = command else {
                return Ok(list(book, context.common.json, console));
            };
            let name = path
                .and_then(Path::file_stem)
                .map_or("the built-in book".into(), |stem| stem.to_string_lossy());
            // The page says that it is UTF-8, whatever the locale is.
            let title = title.clone().unwrap_or_else(|| format!("Dinosaurs: {name}"));
            let page = book_page(
                book,
                PageOptions {
                    title: &Style::UNLIMITED.clean(&title),
                    is_large: *large,
                    has_solutions: !no_solutions,
                },
            );
            let in_ascii =
                |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
            console.write(
                if context.common.ascii { page.chars().map(in_ascii).collect() } else { page }.as_bytes(),
            );
            Ok(Verdict::Passed)
        }
    }
}

/// One objective of `book list`.
#[derive(Serialize)]
struct Graded {
    number: u32,
    level: &'static str,
    solutions: usize,
    difficulty: Option<f64>,
    objective: String,
}

fn list(book: &Book, is_json: bool, console: &mut Console) -> Verdict {
    let mut unsolvable = Vec::new();
    if !is_json {
        console.line("number  level    solutions  difficulty  objective");
    }
    for &Entry { number, level, objective } in book.entries() {
        let (solutions, difficulty) = (objective.board().solutions().count(), objective.board().difficulty());
        unsolvable.extend((solutions == 0).then_some(number));
        if is_json {
            let difficulty = difficulty.map(|difficulty| f64::from(difficulty.tenths()) / 10.0);
            console.json(&Graded {
                number,
                level: level.name(),
                solutions,
                difficulty,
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
    console.error(format_args!(
        "{} with no solution: {}",
        plural(unsolvable.len(), "objective"),
        spaced(&unsolvable)
    ));
    Verdict::Failed
}

fn new(
    count: Option<NonZeroUsize>,
    level: Option<Level>,
    seed: Option<u64>,
    console: &mut Console,
) -> Verdict {
    let levels = if level.is_some() { 1 } else { Level::ALL.len() };
    let count = count.map_or(levels * OBJECTIVES_PER_LEVEL, NonZeroUsize::get);
    let seed = seed.unwrap_or_else(|| random_seed() % 1_000_000);
    match (BookRequest { count, level, seed, opening: None }).generate() {
        Ok(book) => {
            let only = level.map_or(String::new(), |level| format!(" --level {level}"));
            console.line(&format!("# puz book new --count {count}{only} --seed {seed}"));
            console.write(book.to_string().as_bytes());
            Verdict::Passed
        }
        Err(too_few) => {
            console.error(too_few);
            Verdict::BadInput
        }
    }
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name))
        .try_map(|name| Level::from_name(&name).ok_or(ArgumentError::Level))
}
