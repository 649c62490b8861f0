//! Values as text: as a script prints them, as it would write them, and cut short for a message.

use std::fmt::{self, Display, Write};

use super::{ListStyle, Value};
use crate::lang::vocabulary::is_unknown_name;
use crate::lang::{Command, quoted};

/// How many characters of a value a message shows.
const MAX_BRIEF_CHARS: usize = 40;

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Text(text) => f.write_str(text),
            Value::Card(card) => card.fmt(f),
            Value::Move(mv) => mv.fmt(f),
            Value::Placement(placement) => placement.fmt(f),
            Value::Solution(solution) => solution.fmt(f),
            Value::Term(term) => term.fmt(f),
            Value::Unknown => f.write_str("unknown"),
            Value::List(list) if list.style() == ListStyle::Joined => Separated(list.items(), "").fmt(f),
            Value::List(list) => spaced(list.items()).fmt(f),
        }
    }
}

/// Items with a separator between them, or `none`.
struct Separated<'a, T>(&'a [T], &'static str);

impl<T: Display> Display for Separated<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Separated(items, separator) = self;
        let Some((first, others)) = items.split_first() else { return f.write_str("none") };
        first.fmt(f)?;
        others.iter().try_for_each(|item| write!(f, "{separator}{item}"))
    }
}

/// Displays the items with a space between them, or `none` if there are none.
pub fn spaced<T: Display>(items: &[T]) -> impl Display {
    Separated(items, " ")
}

/// Appends to a string, and fails once that is longer than `max_bytes`.
struct Limited<'a> {
    text: &'a mut String,
    max_bytes: usize,
}

impl Write for Limited<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.text.push_str(piece);
        if self.text.len() > self.max_bytes { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Value {
    /// Prints the value onto `text`, and gives up soon after that passes `max_bytes`. Returns whether
    /// all of it fitted.
    pub(crate) fn print_within(&self, text: &mut String, max_bytes: usize) -> bool {
        write!(Limited { text, max_bytes }, "{self}").is_ok()
    }

    /// Returns the printed value, cut short at a word if it would swamp a message.
    pub fn brief(&self) -> String {
        let mut text = String::new();
        self.print_within(&mut text, 4 * MAX_BRIEF_CHARS);
        match text.char_indices().nth(MAX_BRIEF_CHARS).map(|(cut, _)| &text[..cut]) {
            Some(start) => format!("{} ...", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
            None => text,
        }
    }

    /// Returns the value as a script must write it in order to mean it, with quotes where needed.
    pub fn written(&self) -> String {
        self.written_among(|_| false)
    }

    /// Does what [`Value::written`] does, and also quotes each word that is the name of a variable.
    pub(crate) fn written_among(&self, is_variable: impl Fn(&str) -> bool) -> String {
        let is_plain = |word: &str| {
            word.chars().all(|c| c.is_ascii_alphanumeric())
                && !word.is_empty()
                && !word.eq_ignore_ascii_case("none")
                && !is_unknown_name(word)
                && !Command::named(word).is_some_and(Command::is_query)
        };
        let write_item = |item: &Value, is_alone: bool| {
            let printed = item.to_string();
            let needs_quotes = match item {
                Value::Text(_) => !is_plain(&printed),
                // A hint or a set of rules is several words, and must stay one item of its list.
                _ => !is_alone && printed.contains(' '),
            };
            if needs_quotes || is_variable(&printed) { quoted(&printed) } else { printed }
        };
        match self {
            Value::List(list) if list.style() == ListStyle::Joined => self.to_string(),
            Value::List(list) => {
                spaced(&list.items().iter().map(|item| write_item(item, false)).collect::<Vec<_>>())
                    .to_string()
            }
            scalar => write_item(scalar, true),
        }
    }
}
