//! Tab completion: the grammar says what may come next, and the games say which of it is legal.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};

use super::Engine;
use crate::accordion::Move;
use crate::interpreter::{FileSystem, Games, Monitor, Preview, expand_tilde};
use crate::lang::{Command, Expected, GameName, Keyword, Token, TokenKind, tokens, what_may_follow};
use crate::scene::Scene;
use crate::text::SourceLine;

/// The words that could replace the unfinished word at the end of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    start: usize,
    words: Vec<String>,
}

impl Completions {
    /// Returns the byte offset at which the unfinished word starts.
    pub fn start(&self) -> usize {
        self.start
    }

    /// Returns the possible replacements. One that needs nothing more typed usually ends in a space.
    pub fn words(&self) -> &[String] {
        &self.words
    }
}

/// The characters that a file name can contain only in quotes.
const NEEDS_QUOTES: [char; 11] = ['#', ';', '$', '"', ' ', ',', '(', ')', '=', '<', '>'];

impl<F: FileSystem, M: Monitor> Engine<F, M> {
    /// Returns the completions for the last word of `text`, which is the input up to the cursor.
    pub fn complete(&self, text: &str) -> Completions {
        // Split the last statement into its finished words and the one that is being typed.
        let offset = text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let mut finished: Vec<Token<'_>> = Vec::new();
        let mut start = text.len();
        for token in tokens(&text[offset..], offset) {
            match token.kind {
                TokenKind::Semicolon => finished.clear(),
                TokenKind::Comment => return Completions { start, words: Vec::new() },
                _ if token.span.range().end == text.len() => start = token.span.range().start,
                _ => finished.push(token),
            }
        }
        let (earlier, typed) = text.split_at(start);
        let expectations =
            what_may_follow(&finished, SourceLine { text: &text[offset..], number: 1, offset });

        if let Some((before_dollar, _)) = typed.rsplit_once('$')
            && !typed.starts_with('"')
        {
            return Completions { start, words: self.variable_offers(earlier, typed, before_dollar) };
        }
        if expectations.contains(&Expected::FileName) {
            return Completions { start, words: self.file_offers(typed) };
        }

        let statement_start = finished.first().map_or(start, |first| first.span.range().start);
        let games = self.games_after(earlier, statement_start);
        let mut offers = Vec::new();
        if expectations.contains(&Expected::Procedure) {
            offers = self.procedure_offers(earlier, typed);
        }
        for word in expectations.iter().flat_map(|&expected| offers_for(expected, &expectations, &games)) {
            let offer = word + " ";
            if matches_prefix(&offer, typed) && !offers.contains(&offer) {
                offers.push(offer);
            }
        }
        Completions { start, words: offers }
    }

    /// Returns the games as `earlier` would leave them, or no games if that cannot be told.
    /// `statement_start` is where its last, unfinished statement begins.
    fn games_after(&self, earlier: &str, statement_start: usize) -> Games {
        // The earlier words of this statement count if they already make one, as in `move b1 `.
        let whole_statements = &earlier[..statement_start];
        match self.dry_run(earlier).or_else(|| self.dry_run(whole_statements)) {
            Some(Preview::Games(games)) => games,
            None if self.depth_after(whole_statements) > 0 => self.games().clone(),
            _ => Games::default(),
        }
    }

    /// Completes the variable at the end of `typed`, in braces if the user has opened one.
    fn variable_offers(&self, earlier: &str, typed: &str, before_dollar: &str) -> Vec<String> {
        let globals = self.state().globals.keys().map(|name| name.to_string());
        let names: BTreeSet<String> = globals.chain(declared_names(earlier, NameKind::Variable)).collect();

        let is_braced = typed[before_dollar.len()..].starts_with("${");
        names
            .iter()
            .flat_map(|name| [format!("{before_dollar}${name} "), format!("{before_dollar}${{{name}}}")])
            .filter(|offer| offer.starts_with(typed) && offer.ends_with('}') == is_braced)
            .collect()
    }

    /// Completes the name of a procedure that has been defined, or that `earlier` defines.
    fn procedure_offers(&self, earlier: &str, typed: &str) -> Vec<String> {
        let defined = self.state().procedures.keys().map(|name| name.to_string());
        let names = defined.chain(declared_names(earlier, NameKind::Procedure));
        let offers: BTreeSet<String> =
            names.filter(|name| name.starts_with(typed)).map(|name| name + " ").collect();
        Vec::from_iter(offers)
    }

    /// Completes a file name. The language has no backslash escapes, so a name with a special character
    /// is put in quotes.
    fn file_offers(&self, typed: &str) -> Vec<String> {
        let files = &self.interpreter.files;
        let name = typed.trim_matches('"');
        let (folder, prefix) = name.split_at(name.rfind(is_separator).map_or(0, |slash| slash + 1));
        let expanded = expand_tilde(folder, files).filter(|_| typed.starts_with('~'));

        let offer = |name: String| {
            let is_hidden = name.starts_with('.') && prefix.is_empty();
            if !name.starts_with(prefix) || is_hidden || name.contains(char::is_control) {
                return None;
            }

            let (tilde, folder) = folder.split_at(if expanded.is_some() { "~/".len() } else { 0 });
            let path = format!("{folder}{name}");
            if !typed.starts_with('"') && !path.contains(NEEDS_QUOTES) {
                return Some(format!("{tilde}{path}"));
            }

            // A `~` in quotes is only text, so there the home folder is written out.
            let home = match files.home() {
                Some(home) if expanded.is_some() => home.join(""),
                _ => PathBuf::new(),
            };
            let escaped = format!("{}{path}", home.display()).replace('"', "\"\"");
            let closing_quote = if path.ends_with('/') { "" } else { "\"" };
            Some(format!("\"{escaped}{closing_quote}"))
        };

        let listed = expanded.as_deref().unwrap_or(Path::new(if folder.is_empty() { "." } else { folder }));
        let mut offers: Vec<String> = files.names_in(listed).into_iter().filter_map(offer).collect();
        offers.sort();
        offers
    }
}

/// The two kinds of name that a script can declare.
#[derive(Clone, Copy)]
enum NameKind {
    Procedure,
    Variable,
}

/// Returns the names that `def`, `let` and `for` declare in `text`, which has not run and need not parse.
fn declared_names(text: &str, kind: NameKind) -> Vec<String> {
    let mut names = Vec::new();
    for statement in text.split(['\n', ';']) {
        let words: Vec<&str> = statement
            .split(|c: char| c.is_whitespace() || c == '=')
            .filter(|word| !word.is_empty())
            .collect();
        let keyword = words.first().and_then(|first| Command::named(first)).map(|command| command.keyword);
        match (kind, keyword, &words[..]) {
            (NameKind::Procedure, Some(Keyword::Def), [_, name, ..]) => names.push(*name),
            (NameKind::Variable, Some(Keyword::Def), [_, _, parameters @ ..]) => names.extend(parameters),
            (NameKind::Variable, Some(Keyword::Let | Keyword::For), [_, name, ..]) => names.push(*name),
            _ => {}
        }
    }
    names.into_iter().map(str::to_owned).collect()
}

/// Returns whether `offer` starts with `typed`. Case matters only in a move, whose label depends on it.
fn matches_prefix(offer: &str, typed: &str) -> bool {
    match offer.trim_end().parse::<Move>() {
        Ok(_) => offer.starts_with(typed),
        Err(_) => offer.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed)),
    }
}

/// Returns the words that may stand for `expected`, which is one of the grammar's `expectations`.
fn offers_for(expected: Expected, expectations: &[Expected], games: &Games) -> Vec<String> {
    // Where either game's moves may stand, only the current game's are offered.
    let is_either = expectations.contains(&Expected::Move) && expectations.contains(&Expected::Placement);
    let legal = |game: GameName| {
        // A tile can be placed before any game has begun, on a free board.
        let scene = games.scene(Some(game)).or((game == GameName::Dinosaurs).then(Scene::free_board));
        match scene {
            Some(scene) if !is_either || games.current() == Some(game) => scene.moves(),
            _ => Vec::new(),
        }
    };
    match expected {
        Expected::Move => legal(GameName::Accordion),
        Expected::Placement => legal(GameName::Dinosaurs),
        Expected::Tile => games
            .dinosaurs()
            .iter()
            .flat_map(|game| game.played())
            .map(|placed| placed.tile().to_string())
            .collect(),
        _ => expected.vocabulary().into_iter().map(str::to_owned).collect(),
    }
}
