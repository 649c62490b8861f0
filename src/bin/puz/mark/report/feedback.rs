//! The page that a student gets: for each failed task one small question, and why its answer is so.

use std::collections::HashSet;
use std::path::PathBuf;

use puz::Scene;
use puz::accordion::{Deal, Game, Move, Table};
use puz::dinosaurs::{Board, Fault, Placement, Terrain};
use puz::picture::{DrawOptions, Picture, question_board};
use puz::text::{escape_chars, is_unsafe_char};

use crate::mark::examiner::Mistake;
use crate::mark::questions::answer::{Item, after_word, has_stray_blanks, placements, valid_move};
use crate::mark::questions::question::{About, Question, connections, joined};
use crate::mark::report::marks::{Class, Mark, Marks};

const MAX_SHOWN: usize = 400;

/// The name of each student's page. No two names are alike, and none leads out of the folder.
pub(in crate::mark) fn page_names(submissions: &[PathBuf]) -> Vec<String> {
    let (mut taken, mut pages) = (HashSet::new(), Vec::new());
    for submission in submissions {
        let last = submission.file_name();
        let is_shared = submissions.iter().filter(|other| other.file_name() == last).count() > 1;
        let name = last.filter(|_| !is_shared).unwrap_or(submission.as_os_str()).to_string_lossy();
        let safe = name.chars().map(|c| if c.is_alphanumeric() || "._-".contains(c) { c } else { '_' });
        let stem: String = safe.skip_while(|c| !c.is_alphanumeric()).collect();
        let stem = if stem.is_empty() {
            "submission"
        } else {
            &stem[stem.ceil_char_boundary(stem.len().saturating_sub(200))..]
        };
        let mut names =
            (1..).map(|copy| if copy == 1 { format!("{stem}.txt") } else { format!("{stem}-{copy}.txt") });
        pages.extend(names.find(|name| taken.insert(name.to_lowercase())));
    }
    pages
}

pub(in crate::mark) fn page(marks: &Marks, class: &Class<'_>) -> String {
    let (passed, asked) = marks.total();
    let heading = format!("{}: a mark of {} out of {}", marks.name(), class.mark(marks), class.out_of());
    let terms = format!(
        "{passed} of {asked} answers are right. A task earns its marks when all of its answers are. The seed is {}.",
        class.seed
    );
    let body = match marks.tasks.first().and_then(|mark| mark.example.as_ref()) {
        Some((item, mistake @ Mistake::NoBuild(_))) => format!("\n{}", reason(item, mistake)),
        _ => marks.tasks.iter().map(|mark| section(mark, class)).collect(),
    };
    let lines = [&*heading, &terms].into_iter().chain(body.lines());
    lines.map(|line| escape_chars(&line.replace('\t', "    "), is_unsafe_char).into_owned() + "\n").collect()
}

fn section(mark: &Mark, class: &Class<'_>) -> String {
    let heading = format!(
        "\n{}: {} of {} right, {} of {} marks\n",
        mark.task.method(),
        mark.passed,
        mark.asked,
        class.earned(mark),
        class.weight(mark.task)
    );
    let Some((item, mistake)) = &mark.example else { return heading };
    let quoted = |answer: &str| {
        if answer.trim() == answer && !answer.is_empty() {
            answer.to_owned()
        } else {
            format!("\"{answer}\"")
        }
    };
    let (setup, asking) = statements(&item.question);
    let unasked = if mark.unasked > 0 {
        format!("\nThe last {} questions were not asked after that.", mark.unasked)
    } else {
        String::new()
    };
    let body = format!(
        "\nthe question:      {}\n\n{}\n\n\
         your answer:       {}\n\
         the right answer:  {}\n\n{}{unasked}\n\n\
         Try it in puz:     {setup}; {asking}",
        item.example(),
        picture(&item.question),
        given(mistake).map_or(format!("(none: your program {mistake})"), |answer| quoted(&answer)),
        quoted(&item.answer),
        reason(item, mistake),
    );
    heading + &body.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect::<String>()
}

/// The statements that lay a question out, and those that answer it.
fn statements(question: &Question) -> (String, String) {
    match question {
        Question::Moves(table) => (format!("deal {table}"), "moves".to_owned()),
        Question::Play(table, words) => {
            let moves = turns(*table, words).filter_map(|(table, word)| valid_move(&table, word));
            (format!("deal {table}"), moves.map(|mv| format!("move {mv}; ")).collect::<String>() + "table")
        }
        Question::Dinosaurs(board, about) => {
            let tiles = board
                .tiles()
                .next()
                .map_or(String::new(), |_| format!("; place {}", joined(board.tiles(), " ")));
            let asking = match about {
                About::Placement(_, placement) => format!("faults {placement}"),
                About::Island(point) => format!("island {} {}", point.x(), point.y()),
                About::Candidates(cell) => {
                    format!("candidates at {} {}", cell.corner().x(), cell.corner().y())
                }
                About::Solutions => "solutions".to_owned(),
            };
            (format!("objective {}{tiles}", connections(board)), asking)
        }
    }
}

/// The board, and the tile that the question is about.
fn picture(question: &Question) -> Picture {
    let look = DrawOptions::default();
    match question {
        Question::Moves(table) | Question::Play(table, _) => {
            Scene::Accordion(Game::new(Deal::Cards, *table, table.rules())).draw(look)
        }
        Question::Dinosaurs(board, About::Placement(_, placement)) => {
            question_board(board, Some(*placement), look)
        }
        Question::Dinosaurs(board, _) => question_board(board, None, look),
    }
}

/// Each word, with the row that it meets.
fn turns(start: Table, words: &[String]) -> impl Iterator<Item = (Table, &str)> {
    words
        .iter()
        .scan(start, |table, word| Some((std::mem::replace(table, after_word(*table, word)), word.as_str())))
}

/// The line that the program gave, cut short if it is long.
pub(in crate::mark) fn given(mistake: &Mistake) -> Option<String> {
    let (Mistake::Wrong(line) | Mistake::Exception(line) | Mistake::Chatter(line)) = mistake else {
        return None;
    };
    Some(line.chars().take(MAX_SHOWN).chain(line.chars().nth(MAX_SHOWN).map(|_| '…')).collect())
}

pub(in crate::mark) fn reason(item: &Item, mistake: &Mistake) -> String {
    match mistake {
        Mistake::Wrong(given) if item.meaning(given).is_none() => {
            format!("That is not in the form of an answer. {}", explain(item, &item.answer))
        }
        Mistake::Wrong(given) => explain(item, given),
        Mistake::Exception(_) => format!("Your program threw an exception. {}", explain(item, &item.answer)),
        Mistake::Chatter(line) => {
            let extra = if line.trim().is_empty() {
                "an empty line".to_owned()
            } else {
                format!("\"{}\"", given(mistake).unwrap_or_default())
            };
            format!(
                "Your program printed an extra line before its answer: {extra}. Print only answers, and send anything else to stderr."
            )
        }
        Mistake::Flood => "Your program flooded its output, and was stopped.".to_owned(),
        Mistake::Timeout => {
            "Your program gave no answer in time. Look for an endless loop, or output that is not flushed."
                .to_owned()
        }
        Mistake::Crash(Some(status), stderr) => {
            format!("Your program ended with {status} before it answered.\n{stderr}")
        }
        Mistake::Crash(None, stderr) => {
            format!("Your program closed its output before it answered.\n{stderr}")
        }
        Mistake::NoStart(why) => format!("Your program could not be started: {why}"),
        Mistake::NoBuild(output) => format!("Your program did not build.\n{output}"),
    }
}

/// Why the answer is what it is, in the game's terms.
fn explain(item: &Item, given: &str) -> String {
    let [given_items, right] = [given, &item.answer].map(|answer| item.meaning(answer).unwrap_or_default());
    let extra = given_items.iter().find(|one| !right.contains(one));
    let missing = right.iter().find(|one| !given_items.contains(one));
    match (&item.question, extra.or(missing)) {
        (Question::Play(_, words), _) if words.is_empty() => "With no moves, every card stays.".to_owned(),
        (Question::Play(table, words), _) => {
            joined(turns(*table, words).map(|(table, word)| about_move(&table, word)), "\n")
        }
        (Question::Dinosaurs(board, About::Placement(rule, placement)), _) => {
            let mut objections =
                board.placement_errors(*placement).filter(|&objection| Fault::from(objection) == rule.fault);
            objections.next().map_or_else(
                || format!("{placement} {}.", kept(rule.fault)),
                |why| format!("{placement} breaks this rule: {why}."),
            )
        }
        (Question::Dinosaurs(board, About::Island(point)), _) => match board.terrain_at(*point) {
            Terrain::Water => format!("{point} is water, as its x + y is odd."),
            Terrain::Empty => format!("{point} is an island that no dinosaur can walk to."),
            colour => format!("A {colour} dinosaur can walk to {point}."),
        },
        (Question::Moves(table), Some(word)) => about_move(table, word),
        (Question::Moves(_), None) if has_stray_blanks(given) => {
            "Put one blank between moves, and none at either end.".to_owned()
        }
        (Question::Dinosaurs(board, about), Some(word)) => about_tiles(board, about, word, extra.is_some()),
        (_, None) if given_items.len() > right.len() => "Each must be listed only once.".to_owned(),
        (_, None) => {
            "The answer lists every one that is legal, and is an empty line if there is none.".to_owned()
        }
    }
}

fn kept(fault: Fault) -> &'static str {
    match fault {
        Fault::TileInUse => "uses a tile that is free",
        Fault::OffBoard => "has both of its cells on the board",
        Fault::Overlap => "covers only cells that are free",
        Fault::LandOnWater => "has its land on the board's land, and its water on water",
        Fault::Dangerous => "brings its dinosaur to no island of the other colour",
        Fault::AgainstObjective => "makes just the connections that the objective has in its two cells",
    }
}

fn about_move(table: &Table, word: &str) -> String {
    match word.parse::<Move>().ok().filter(|mv| mv.to_string() == word).map(|mv| (mv, table.apply(mv))) {
        Some((mv, Ok(after))) => {
            let covered = table.tops().iter().filter(|card| !after.tops().contains(card));
            format!(
                "{word} is valid: {} goes on {}, as they share a suit or a rank.",
                joined(table.top(mv.from), ""),
                joined(covered, "")
            )
        }
        Some((_, Err(why))) => format!("{word} is not valid: {why}."),
        None => format!("{word} is not a move, which is a pile's label and then 1 or 3."),
    }
}

fn about_tiles(board: &Board, about: &About, word: &str, is_extra: bool) -> String {
    let tiles: Vec<Placement> = placements(word).unwrap_or_default();
    match (tiles.iter().try_fold(*board, |board, &tile| board.place(tile).map_err(|why| (tile, why))), about)
    {
        _ if !is_extra => format!("{word} is missing, and it breaks no rule."),
        (Err((tile, why)), _) => format!("{word} does not belong. {tile} is not legal: {why}."),
        (Ok(_), About::Candidates(cell)) => {
            format!("{word} is not a new placement with its top-left corner at {cell}.")
        }
        (Ok(_), _) => format!("{word} is not a solution, which names each of the six tiles once."),
    }
}
