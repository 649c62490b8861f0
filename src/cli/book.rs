//! `puz book`, for designers.

use std::num::NonZeroUsize;
use std::path::Path;

use super::arguments::BookCommand;
use super::console::Console;
use super::{Context, random_seed};
use crate::dinosaurs::{Book, Level, Recipe};
use crate::files::{cannot_read, read_text};
use crate::interpreter::Verdict;
use crate::lang::{SyntaxErrors, parse_book, spaced};
use crate::picture::book_page;
use crate::text::check_lines;
use crate::text::plural;

const OBJECTIVES_PER_LEVEL: usize = 20;

pub(super) fn read(path: &Path) -> Result<Book, SyntaxErrors> {
    let (origin, text) = read_text(path)?;
    check_lines(&text.content).map_err(|error| cannot_read(&origin, &error))?;
    parse_book(&origin, &text.content).map_err(|error| SyntaxErrors::from(*error))
}

pub(super) fn run(command: &BookCommand, context: &mut Context) -> Result<Verdict, SyntaxErrors> {
    let console = &mut context.console;
    match command {
        BookCommand::New { count, level } => Ok(new(*count, *level, context.common.seed, console)),
        BookCommand::List { file } | BookCommand::Print { file } => {
            let path = file.as_deref().or(context.common.book.as_deref());
            let loaded = path.map(read).transpose()?;
            let book = loaded.as_ref().unwrap_or_else(|| Book::built_in());
            if matches!(command, BookCommand::List { .. }) {
                return Ok(list(book, console));
            }
            let name = path
                .and_then(Path::file_stem)
                .map_or("the built-in book".into(), |stem| stem.to_string_lossy());
            console.write(book_page(book, &console.out_style.clean(&name)).as_bytes());
            Ok(Verdict::Passed)
        }
    }
}

fn list(book: &Book, console: &mut Console) -> Verdict {
    let mut unsolvable = Vec::new();
    console.line("number  level    solutions  difficulty  objective");
    for entry in book.entries() {
        let board = entry.objective.board();
        let solutions = board.solutions().count();
        if solutions == 0 {
            unsolvable.push(entry.number);
        }
        let difficulty = board.difficulty().map_or("-".to_owned(), |difficulty| difficulty.to_string());
        console.line(&format!(
            "{:>6}  {:<7}  {solutions:>9}  {difficulty:>10}  {}",
            entry.number, entry.level, entry.objective
        ));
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
    match (Recipe { count, level, seed, opening: None }).generate() {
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
