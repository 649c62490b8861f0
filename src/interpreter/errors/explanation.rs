//! Explains a refusal: its likely fix, and the game to show with it.

use super::{Failure, Refusal};
use crate::accordion;
use crate::dinosaurs::{Hint, PlacementError};
use crate::interpreter::{Cause, Games};
use crate::lang::vocabulary::known_words;
use crate::lang::{Command, Diagnostic, Expected, GameName, STRAY_CARDS_HELP, closest, spaced};
use crate::scene::Scene;
use crate::text::ReadError;

impl Refusal {
    /// Returns the text that most likely belongs in place of a mistaken name.
    fn suggestion(&self) -> Option<String> {
        let (name, mut known, procedures) = match self {
            Refusal::MissingDollar(name) => return Some(format!("${name}")),
            Refusal::UnknownName { name, procedures, .. } => {
                (name, Expected::Query.vocabulary().into_iter().chain(known_words()).collect(), procedures)
            }
            Refusal::NoSuchTopic(name, procedures) => (name, Expected::Topic.vocabulary(), procedures),
            Refusal::NoSuchProcedure(name, procedures) => (name, Vec::<&str>::new(), procedures),
            _ => return None,
        };
        known.extend(procedures.iter().map(|name| &**name));
        let meant = closest(name, known)?;
        match Command::named(name).and_then(|query| query.usages().next()) {
            // It is spelled right, but as an argument or in a list it needs brackets.
            Some(usage) if meant.eq_ignore_ascii_case(name) => Some(format!("({usage})")),
            _ => Some(meant.to_owned()),
        }
    }

    /// Returns advice on fixing the statement. `meant` is the result of [`Refusal::suggestion`].
    fn help(&self, meant: Option<&str>, games: &Games) -> Option<String> {
        let guess = meant.map(|meant| format!("did you mean `{meant}`?"));
        match self {
            Refusal::UnknownName { name, .. } => {
                let opening = guess.map_or("text".to_owned(), |guess| guess + " Text");
                Some(format!("{opening} stands in quotes: \"{name}\""))
            }
            Refusal::MissingDollar(name) => {
                Some(format!("did you mean `${name}`? Text stands in quotes: \"{name}\""))
            }
            Refusal::MissingDo(name) => Some(format!("write `do {name}` to call it")),
            _ if guess.is_some() => guess,
            Refusal::WrongArgumentCount { name, parameters, .. } => {
                let usage = format!("do {name} {}", parameters.join(" ").to_uppercase());
                Some(format!("write `{}`", usage.trim_end()))
            }
            Refusal::Malformed(error) => error.help(),
            _ => self.game_help(games).or_else(|| self.fixed_help().map(str::to_owned)),
        }
    }

    /// Returns advice that depends on the state of a game or the book, such as a list of the legal moves.
    fn game_help(&self, games: &Games) -> Option<String> {
        match self {
            Refusal::Move { game, .. } => Some(describe_legal_moves(game, games)),
            Refusal::NoSuchPile(_) => {
                Some(format!("the last pile is {}", games.accordion()?.table.labels().last()?))
            }
            Refusal::Placement { why: PlacementError::TileInUse(placed), game, .. } => {
                let tile = placed.tile();
                (!game.board.is_fixed(tile))
                    .then(|| format!("take it off first with `remove {tile}`, or move it with `place!`"))
            }
            Refusal::Placement { placement, .. } => {
                Some(format!("`show {}` shows its four turns", placement.tile()))
            }
            Refusal::NoSuchObjective(_, numbers) => {
                numbers.map(|(first, last)| format!("its first is {first} and its last is {last}"))
            }
            Refusal::NoSolution => Some(match games.dinosaurs()?.board.hint() {
                Some(Hint::Remove(tiles)) => {
                    format!("`remove {}` leads out of this dead end", spaced(&tiles))
                }
                _ => "this objective has no solution at all".to_owned(),
            }),
            Refusal::Distance { cards, is_bare, .. }
                if cards.len() == 2 || (*is_bare && !cards.is_empty()) =>
            {
                let onto = (cards.len() == 2)
                    .then(|| format!("for a move, type `move {} on {}`", cards[0], cards[1]));
                let stray = is_bare.then(|| format!("if these are cards to deal, {STRAY_CARDS_HELP}"));
                Some(onto.into_iter().chain(stray).collect::<Vec<_>>().join("; "))
            }
            Refusal::Distance { .. } | Refusal::NoMoveBetween(..) => {
                games.accordion().map(|game| describe_legal_moves(game, games))
            }
            _ => None,
        }
    }

    /// Returns advice that is the same for every refusal of its kind.
    fn fixed_help(&self) -> Option<&'static str> {
        Some(match self {
            Refusal::NoGame(Some(GameName::Accordion)) => "begin one with `deal` or `deal example`",
            Refusal::NoGame(Some(GameName::Dinosaurs)) => "begin one with `objective 1`",
            Refusal::NoGame(None) => "begin one with `deal` or `objective 1`",
            Refusal::DuplicateCard(_) => "each card may be dealt once; `A` and `1` are both the ace",
            Refusal::FileExists(_) => {
                "use another name, or put `!` after the command to replace the whole file, as in `save!`"
            }
            Refusal::CaseExists(..) => "delete that test from the file, or record this one in another file",
            Refusal::CaseDoesNotFit(..) => {
                "look at the lines above the file's first `test`, or record in another file"
            }
            Refusal::Write(..) => "nothing was changed: any file of that name is as it was",
            Refusal::WrongExtension(..) => "a name with no extension gets the right one",
            Refusal::TooManyLoads => "does a file load itself?",
            Refusal::NoObjective => "fill the board, and `objective shape` makes one of it",
            Refusal::NoNextDeal => "`next winnable` deals another",
            Refusal::TooManyCalls => "does a procedure call itself without end?",
            Refusal::Undecided => "test for `= unknown` first, or let searches go further with `budget N`",
            Refusal::NoSuchProcedure(..) => "its `def`, or the `load` of its file, must run first",
            Refusal::NoSuchTopic(..) => "`help` lists the commands, and `vars` the procedures",
            Refusal::NoValue(_) => "the procedure must reach a `return VALUE`",
            Refusal::NotACondition(_) => "compare it with something, as in `$n > 0`",
            Refusal::NoSuchItem(..) => "items are counted from 1",
            Refusal::SetupTooLong => "a script in a file may have any number of them",
            Refusal::RecordingTooLong => "`save` still writes the games as they are now",
            _ => return None,
        })
    }

    /// Converts this refusal into everything that can be shown of it. The diagnostic has no location yet,
    /// unless the error is in another file or has been passed on.
    pub(crate) fn into_failure(self, games: &Games) -> Box<Failure> {
        let meant = self.suggestion();
        let help = self.help(meant.as_deref(), games);
        let mut failure = Failure::new(Diagnostic::new(self.code(), &self).with_help(help));
        failure.scene = games.scene(None);
        failure.diagnostic.replacement = meant;

        match self {
            Refusal::Move { why, game } => {
                failure.scene = Some(Scene::Accordion(*game));
                failure.cause = Some(Cause::Move(why));
            }
            Refusal::Placement { placement, why, game } => {
                failure.scene = Some(Scene::Dinosaurs(*game));
                failure.cause = Some(Cause::Placement(placement, why));
            }
            Refusal::DuplicateCard(card) | Refusal::NotShowing(card) => {
                failure.cause = Some(Cause::Card(card))
            }
            Refusal::NoMoveBetween(from, onto, _) => failure.cause = Some(Cause::NoMoveBetween(from, onto)),
            Refusal::Removal(why) => failure.cause = Some(Cause::Removal(why)),
            Refusal::NoSolution => failure.cause = Some(Cause::DeadEnd),
            Refusal::Read(_, ReadError::Missing) => failure.cause = Some(Cause::MissingFile),
            Refusal::Read(_, error) => failure.is_bad_input = error.is_over_limit(),
            Refusal::InFile(diagnostic) => failure.diagnostic = *diagnostic,
            Refusal::Unparsable(_, errors) => {
                failure.syntax_errors = Some(errors);
                failure.is_bad_input = true;
            }
            Refusal::Propagated(inner) => return inner,
            _ => {}
        }
        Box::new(failure)
    }
}

/// Lists the legal moves of `game`. If the refused statement had already made some moves, so that `game`
/// is ahead of the one in `games`, those are named first.
fn describe_legal_moves(game: &accordion::Game, games: &Games) -> String {
    let made = games.accordion().and_then(|before| game.steps_since(before)).unwrap_or_default();
    let when = if made.is_empty() { String::new() } else { format!("after {}, ", spaced(made)) };
    match game.table.moves().collect::<Vec<_>>().as_slice() {
        [] if game.table.stock() > 0 => format!("{when}no move is legal until `flip` lays out a card"),
        [] => format!("{when}no move is left"),
        [only] => format!("{when}the only legal move is {only}"),
        moves => format!("{when}the legal moves are {}", spaced(moves)),
    }
}
