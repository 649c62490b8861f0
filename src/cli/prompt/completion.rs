//! What Tab offers.

use std::path::is_separator;

use super::Helper;
use crate::dinosaurs::{Board, Level};
use crate::interpreter::{Forecast, Games};
use crate::lang::{COMMANDS, Code, Command, GameName, Group, Keyword, Relation, Status, Token, Word, tokens};

/// Where the word before the cursor starts, and what it could become.
pub(super) fn complete(text: &str, helper: &Helper) -> (usize, Vec<String>) {
    let line_start = text.rfind('\n').map_or(0, |end| end + 1);
    let (mut words, mut start): (Vec<Word<'_>>, _) = (Vec::new(), text.len());
    for token in tokens(&text[line_start..], line_start) {
        match token {
            Token::Word(word) if word.span.range().end == text.len() => start = word.span.range().start,
            Token::Word(word) => words.push(word),
            Token::Semicolon(_) => words.clear(),
            Token::Unclosed(span) => start = span.range().start,
            Token::Comment(_) => return (start, Vec::new()),
        }
    }
    let typed = &text[start..];
    // The earlier words of this statement count if they already make one, as in `move b1 `.
    let statement_start = words.first().map_or(start, |first| first.span.range().start);
    let games = match helper.forecast(&text[..start]).or_else(|| helper.forecast(&text[..statement_start])) {
        Some(Forecast::Games(games)) => games,
        _ => Games::default(),
    };
    let words: Vec<&str> = words.iter().map(|word| &*word.text).collect();
    let Some(offers) = offers(&words, &games) else { return (start, file_names(typed)) };
    // Case matters only in a move's label.
    let is_move = |offer: &str| offer.parse::<crate::accordion::Move>().is_ok();
    let fits = |offer: &String| match is_move(offer) {
        true => offer.starts_with(typed),
        false => offer.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed)),
    };
    (start, offers.into_iter().filter(fits).map(|offer| offer + " ").collect())
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn commands(is_wanted: impl Fn(&Command) -> bool) -> Vec<String> {
    owned(COMMANDS.iter().filter(|command| is_wanted(command)).map(|command| command.name))
}

fn codes() -> Vec<String> {
    owned(Code::ALL.iter().map(|code| code.name()))
}

fn legal(game: Option<GameName>, games: &Games) -> Vec<String> {
    match (game, games.accordion()) {
        (Some(GameName::Accordion), Some(game)) => game.table.moves().map(|mv| mv.to_string()).collect(),
        (Some(GameName::Dinosaurs), _) => {
            board(games).moves().map(|placement| placement.to_string()).collect()
        }
        _ => Vec::new(),
    }
}

fn board(games: &Games) -> Board {
    games.dinosaurs().map_or_else(Board::free, |game| game.board)
}

/// The words that may follow these; `None` where a file's name does.
fn offers(words: &[&str], games: &Games) -> Option<Vec<String>> {
    let Some((first, rest)) = words.split_first() else {
        return Some([legal(games.current(), games), commands(|_| true)].concat());
    };
    let Some(command) = Command::named(first) else { return Some(legal(games.current(), games)) };
    Some(match (command.keyword, rest) {
        (Keyword::Load | Keyword::Save | Keyword::Record | Keyword::Draw | Keyword::Book, _) => return None,
        (Keyword::Deal, [from, ..]) if from.eq_ignore_ascii_case("from") => return None,
        (Keyword::Deal, []) => owned(["example", "from"]),
        (Keyword::Deal, [number]) if number.parse::<u32>().is_ok() => owned(["cards"]),
        (Keyword::Move | Keyword::Play, _) => legal(Some(GameName::Accordion), games),
        (Keyword::Place, _) => legal(Some(GameName::Dinosaurs), games),
        (Keyword::Remove, _) => games
            .dinosaurs()
            .into_iter()
            .flat_map(|game| game.played())
            .map(|placed| placed.tile().to_string())
            .collect(),
        (Keyword::Objective, []) => owned(Level::ALL.map(Level::name).into_iter().chain(["none"])),
        (Keyword::Game, []) => owned(GameName::ALL.map(GameName::name)),
        (Keyword::Show, []) => owned(["pieces"]),
        (Keyword::Help, []) => {
            [commands(|_| true), owned(GameName::ALL.map(GameName::name)), codes()].concat()
        }
        (Keyword::Count, []) => commands(Command::is_query),
        (Keyword::For, [_]) => owned(["in"]),
        (Keyword::Check, _) => return check_offers(rest, games),
        _ => Vec::new(),
    })
}

fn check_offers(words: &[&str], games: &Games) -> Option<Vec<String>> {
    let can_fail = || commands(|command| command.group != Group::Tests);
    let signs = Relation::ALL.map(Relation::sign);
    Some(match words {
        [] => [owned(Status::ALL.map(Status::name)), owned(["fails"]), commands(Command::is_query)].concat(),
        [fails, rest @ ..] if fails.eq_ignore_ascii_case("fails") => match rest {
            [] => [codes(), can_fail()].concat(),
            [code] if Code::from_name(code).is_some() => can_fail(),
            [code, statement @ ..] if Code::from_name(code).is_some() => return offers(statement, games),
            statement => return offers(statement, games),
        },
        [count] if count.eq_ignore_ascii_case("count") => commands(Command::is_query),
        [query, ..] if Command::named(query).is_some() && !words.iter().any(|word| signs.contains(word)) => {
            owned(signs)
        }
        _ => Vec::new(),
    })
}

/// The language has no backslash escapes, so a name that needs it is put in quotes.
fn file_names(typed: &str) -> Vec<String> {
    let name = typed.trim_matches('"');
    let (folder, prefix) = name.split_at(name.rfind(is_separator).map_or(0, |slash| slash + 1));
    let entries =
        std::fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let offer = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && prefix.is_empty();
        if !name.starts_with(prefix) || is_hidden || name.contains(char::is_control) {
            return None;
        }
        let path = format!("{folder}{name}");
        let is_quoted =
            typed.starts_with('"') || path.contains(['#', ';', '$', '"', ' ', ',', '(', ')', '=', '<', '>']);
        let quote = if is_quoted { "\"" } else { "" };
        Some(format!(
            "{quote}{}{}",
            path.replace('"', "\"\""),
            if entry.path().is_dir() { "/" } else { quote }
        ))
    };
    let mut names: Vec<String> = entries.filter_map(offer).collect();
    names.sort();
    names
}
