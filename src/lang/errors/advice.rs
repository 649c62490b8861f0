//! Recognises what people often type that is not a statement, and says exactly what to type instead.

use crate::accordion::{Card, Label, Move};
use crate::dinosaurs::{Placement, Tile};
use crate::lang::Command;
use crate::lang::lexer::is_name;

/// Returns advice for the words of a statement that did not parse, if they are a known mistake. `reset` gives
/// advice to type `restart`, and `put a 2 0 west` to type `a20W`.
pub(crate) fn advice(words: &[&str]) -> Option<String> {
    let first = words.first()?.to_lowercase();
    let rest = &words[1..];
    let arguments = if matches!(&*first, "move" | "place" | "put" | "mv" | "play") { rest } else { words };
    let tile = rest.iter().find_map(|word| word.parse::<Tile>().ok()).unwrap_or(Tile::A);

    let meant = match &*first {
        "?" | "h" | "commands" | "man" if rest.is_empty() => "help".to_owned(),
        "new" | "start" | "begin" | "shuffle" => {
            return Some("type `deal winnable cards 12` for cards, or `next` for a puzzle".to_owned());
        }
        "clear" | "cls" => {
            return Some("Ctrl-L clears the screen, and `restart` clears the board".to_owned());
        }
        "rotate" | "turn" | "spin" | "flip"
            if first != "flip" || rest.iter().any(|word| word.parse::<Tile>().is_ok()) =>
        {
            return Some(format!(
                "`show {tile}` shows its turns; the last letter picks one as you place it, as in `{tile}20E`"
            ));
        }
        "take" | "delete" | "lift" | "pick" | "rm" | "unplace" => format!("remove {tile}"),
        "reset" | "again" | "retry" => "restart".to_owned(),
        "back" | "u" | "oops" if rest.is_empty() => "undo".to_owned(),
        "q" | ":q" | "bye" | "stop" | "leave" if rest.is_empty() => "quit".to_owned(),
        "print" | "say" if !rest.is_empty() => format!("echo {}", rest.join(" ")),
        "board" | "look" | "ls" | "print" | "display" => "show".to_owned(),
        "edit" => return Some("change a script in your own editor, and `load FILE` runs it".to_owned()),
        "list" => {
            return Some(
                "`moves` lists the legal moves, `vars` the variables, and `help` the commands".to_owned(),
            );
        }
        "read" | "open" | "run" | "import" | "include" => "load FILE".to_owned(),
        "set" | "var" => "let NAME = VALUE".to_owned(),
        "function" | "func" | "fn" | "proc" => "def NAME".to_owned(),
        "call" => "do NAME".to_owned(),
        "elif" | "elsif" | "elseif" => "else if CONDITION".to_owned(),
        "endif" | "fi" | "done" | "endfor" => "end".to_owned(),
        _ if rest.first() == Some(&"=") && is_name(words[0]) && Command::named(&first).is_none() => {
            format!("let {} = VALUE", words[0])
        }
        "level" | "puzzle" | "challenge" => format!("objective {}", rest.first().unwrap_or(&"1")),
        "accordion" | "cards" | "solitaire" => "deal winnable cards 12".to_owned(),
        "dinosaurs" | "dino" | "dinos" => "objective 1".to_owned(),
        _ => join_spaced_notation(arguments)
            .filter(|_| arguments.len() > 1 || matches!(&*first, "put" | "mv"))
            .or_else(|| move_between_piles(arguments))?,
    };
    Some(format!("type `{meant}`"))
}

/// Returns the placement or the move that the words spell when joined: `a 2 0 W`, `a at (2,0) west`, `b 1`.
fn join_spaced_notation(words: &[&str]) -> Option<String> {
    let letters = |word: &&str| match &*word.to_lowercase() {
        "(" | ")" | "at" | "facing" | "tile" | "left" => String::new(),
        "right" => "+".to_owned(),
        direction @ ("north" | "east" | "south" | "west") => direction[..1].to_owned(),
        _ => (*word).to_owned(),
    };
    let joined: String = words.iter().map(letters).collect();

    match joined.parse::<Placement>() {
        Ok(placement) => Some(placement.to_string()),
        Err(_) => joined.parse::<Move>().ok().map(|mv| mv.to_string()),
    }
}

/// Returns the `move` statement for words that name two piles without `on`: `7H KH`, `b to a`.
fn move_between_piles(words: &[&str]) -> Option<String> {
    let is_link = |word: &str| ["to", "onto", "over"].iter().any(|link| link.eq_ignore_ascii_case(word));
    let is_pile = |word: &str| word.parse::<Card>().is_ok() || word.parse::<Label>().is_ok();
    match *words {
        [one, other] | [one, _, other]
            if is_pile(one) && is_pile(other) && (words.len() == 2 || is_link(words[1])) =>
        {
            Some(format!("move {one} on {other}"))
        }
        _ => None,
    }
}
