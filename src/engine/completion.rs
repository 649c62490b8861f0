//! Completion: the grammar says what may come next, and the games say which of it is legal.

use std::collections::BTreeSet;
use std::path::{Path, is_separator};

use super::Engine;
use crate::accordion::Move;
use crate::interpreter::{FileSystem, Games, Monitor, Preview, expand_tilde};
use crate::lang::{Command, Expected, GameName, Keyword, Token, TokenKind, tokens, what_may_follow};
use crate::scene::Scene;
use crate::text::SourceLine;

/// What the last word of a text could become.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    start: usize,
    words: Vec<String>,
}

impl Completions {
    /// The byte at which that word starts.
    pub fn start(&self) -> usize {
        self.start
    }

    /// What may take its place. A word that is finished ends in a space.
    pub fn words(&self) -> &[String] {
        &self.words
    }
}

impl<F: FileSystem, M: Monitor> Engine<F, M> {
    /// Completes the text before a cursor.
    pub fn complete(&self, text: &str) -> Completions {
        let offset = text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let (mut words, mut start): (Vec<Token<'_>>, _) = (Vec::new(), text.len());
        for token in tokens(&text[offset..], offset) {
            match token.kind {
                TokenKind::Semicolon => words.clear(),
                TokenKind::Comment => return Completions { start, words: Vec::new() },
                _ if token.span.range().end == text.len() => start = token.span.range().start,
                _ => words.push(token),
            }
        }
        let typed = &text[start..];
        let expectations = what_may_follow(&words, SourceLine { text: &text[offset..], number: 1, offset });
        if let Some((before, _)) = typed.rsplit_once('$').filter(|_| !typed.starts_with('"')) {
            let variables = self.state().globals.keys().map(|name| name.to_string());
            let names: BTreeSet<String> = variables.chain(named_in(&text[..start], false)).collect();
            let offers =
                names.iter().flat_map(|name| [format!("{before}${name} "), format!("{before}${{{name}}}")]);
            let is_braced = typed[before.len()..].starts_with("${");
            let words = offers
                .filter(|offer| offer.starts_with(typed) && offer.ends_with('}') == is_braced)
                .collect();
            return Completions { start, words };
        }
        if expectations.contains(&Expected::FileName) {
            return Completions { start, words: self.file_names(typed) };
        }
        // The earlier words of this statement count if they already make one, as in `move b1 `.
        let statement_start = words.first().map_or(start, |first| first.span.range().start);
        let games = match self.dry_run(&text[..start]).or_else(|| self.dry_run(&text[..statement_start])) {
            Some(Preview::Games(games)) => games,
            None if self.depth_after(&text[..statement_start]) > 0 => self.games().clone(),
            _ => Games::default(),
        };
        let procedures =
            self.state().procedures.keys().map(|name| name.to_string()).chain(named_in(&text[..start], true));
        let is_wanted =
            |name: &String| expectations.contains(&Expected::Procedure) && name.starts_with(typed);
        let procedures: BTreeSet<String> = procedures.filter(is_wanted).map(|name| name + " ").collect();
        let mut offers = Vec::from_iter(procedures);
        for offer in expectations
            .iter()
            .flat_map(|&expected| offers_for(expected, &expectations, &games))
            .map(|offer| offer + " ")
        {
            if matches_prefix(&offer, typed) && !offers.contains(&offer) {
                offers.push(offer);
            }
        }
        Completions { start, words: offers }
    }

    /// The language has no backslash escapes, so a name that needs it is put in quotes.
    fn file_names(&self, typed: &str) -> Vec<String> {
        let name = typed.trim_matches('"');
        let (folder, prefix) = name.split_at(name.rfind(is_separator).map_or(0, |slash| slash + 1));
        let home = expand_tilde(folder, &self.interpreter.files).filter(|_| typed.starts_with('~'));
        let offer = |name: String| {
            let is_hidden = name.starts_with('.') && prefix.is_empty();
            if !name.starts_with(prefix) || is_hidden || name.contains(char::is_control) {
                return None;
            }
            // A `~` in quotes is only text, so there the home folder is written out.
            let (tilde, folder) = folder.split_at(if home.is_some() { 2 } else { 0 });
            let path = format!("{folder}{name}");
            if !typed.starts_with('"')
                && !path.contains(['#', ';', '$', '"', ' ', ',', '(', ')', '=', '<', '>'])
            {
                return Some(format!("{tilde}{path}"));
            }
            let start = self
                .interpreter
                .files
                .home()
                .filter(|_| home.is_some())
                .map(|home| home.join(""))
                .unwrap_or_default();
            let quote = if path.ends_with('/') { "" } else { "\"" };
            Some(format!("\"{}{quote}", format!("{}{path}", start.display()).replace('"', "\"\"")))
        };
        let place = home.as_deref().unwrap_or(Path::new(if folder.is_empty() { "." } else { folder }));
        let mut names: Vec<String> =
            self.interpreter.files.names_in(place).into_iter().filter_map(offer).collect();
        names.sort();
        names
    }
}

/// The procedures, or else the variables, that a text names before it has run.
fn named_in(text: &str, wants_procedures: bool) -> Vec<String> {
    let mut names = Vec::new();
    for statement in text.split(['\n', ';']) {
        let words: Vec<&str> = statement
            .split(|c: char| c.is_whitespace() || c == '=')
            .filter(|word| !word.is_empty())
            .collect();
        match (
            words.first().and_then(|first| Command::named(first)).map(|command| command.keyword),
            &words[..],
        ) {
            (Some(Keyword::Def), [_, name, ..]) if wants_procedures => names.push(*name),
            (Some(Keyword::Def), [_, _, parameters @ ..]) if !wants_procedures => names.extend(parameters),
            (Some(Keyword::Let | Keyword::For), [_, name, ..]) if !wants_procedures => names.push(*name),
            _ => {}
        }
    }
    names.into_iter().map(str::to_owned).collect()
}

/// Case matters only in a move's label.
fn matches_prefix(offer: &str, typed: &str) -> bool {
    match offer.trim_end().parse::<Move>() {
        Ok(_) => offer.starts_with(typed),
        Err(_) => offer.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed)),
    }
}

fn offers_for(expected: Expected, expectations: &[Expected], games: &Games) -> Vec<String> {
    // Where either game's moves may stand, only the current game's are offered.
    let is_either = expectations.contains(&Expected::Move) && expectations.contains(&Expected::Placement);
    let legal = |game: GameName| {
        let scene = games.scene(Some(game)).or((game == GameName::Dinosaurs).then(Scene::free_board));
        scene
            .filter(|_| !is_either || games.current() == Some(game))
            .map(|scene| scene.moves())
            .unwrap_or_default()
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
