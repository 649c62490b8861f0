//! One statement, from its first word to its last.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, u64 as number};
use nom::combinator::all_consuming;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::action::{deal, file_name, objective};
use super::check::check;
use super::values::{is_placements, placements, tiles};
use super::words::Dollars;
use super::{Parse, Words, query};
use crate::accordion::{Card, Move};
use crate::lang::mistake::{Mistake, Wanted};
use crate::lang::{
    Action, Bound, Code, Command, Document, Existing, GameName, Keyword, Kind, Loop, SyntaxError, Tell, Topic,
};

pub(super) fn statement(words: &mut Words<'_>) -> Parse<Kind> {
    let first = words.peek().unwrap_or_default();
    let Some(command) = Command::named(first) else { return bare_action(words, Wanted::Command) };
    let (existing, bang) =
        if first.ends_with('!') { (Existing::Replace, "!") } else { (Existing::Refuse, "") };
    words.take(1, format_args!("{}{bang}", command.name));
    let kind = arguments(command.keyword, existing, words).and_then(|kind| words.finish().map(|()| kind));
    kind.map_err(|error| SyntaxError { command: error.command.or(Some(command)), ..error })
}

/// A statement of only moves, or of only placements.
pub(super) fn bare_action(words: &mut Words<'_>, otherwise: Wanted) -> Parse<Kind> {
    let all = |test: fn(&str) -> bool| !words.is_done() && words.rest().iter().all(|word| test(&word.text));
    let is_move = |word: &str| word.parse::<Move>().is_ok();
    // A lone `1d` is more often a move written backwards than the ace of diamonds.
    let is_backward_move = |word: &str| word.chars().rev().collect::<String>().parse::<Move>().is_ok();
    if !all(is_move) && all(|word| word.parse::<Card>().is_ok()) && !all(is_backward_move) {
        return Err(SyntaxError::new(Mistake::StrayCards, words.rest_span()));
    }
    match words.peek() {
        Some(first) if is_move(first) => Ok(Kind::Action(Action::Move(words.values(Wanted::Move)?.into()))),
        Some(first) if is_placements(first) => Ok(Kind::Action(Action::Place(placements(words)?.into()))),
        Some(first) if looks_like_placement(first) => Err(words.wanted(Wanted::Placement)),
        _ => Err(words.wanted(otherwise)),
    }
}

fn looks_like_placement(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', _, ..])
}

fn arguments(keyword: Keyword, existing: Existing, words: &mut Words<'_>) -> Parse<Kind> {
    let steps = |words: &mut Words<'_>| if words.is_done() { Ok(1) } else { words.number() };
    Ok(Kind::Action(match keyword {
        Keyword::Deal => deal(words)?,
        Keyword::Move => Action::Move(words.values(Wanted::Move)?.into()),
        Keyword::Play => Action::Play(words.text(Dollars::Anything)?),
        Keyword::Objective => objective(words)?,
        Keyword::Place => Action::Place(placements(words)?.into()),
        Keyword::Remove => Action::Remove(tiles(words)?.into()),
        Keyword::Book => Action::Book(file_name(words)?),
        Keyword::Solve => Action::Solve,
        Keyword::Undo => Action::Undo(steps(words)?),
        Keyword::Redo => Action::Redo(steps(words)?),
        Keyword::Restart => Action::Restart,
        Keyword::Game => Action::Game(
            words.one_of(GameName::ALL, GameName::name).ok_or_else(|| words.wanted(Wanted::Game))?,
        ),
        Keyword::Budget => Action::Budget(words.number()?),
        Keyword::Save => Action::Write(Document::SavedGame, existing, file_name(words)?),
        Keyword::Record => Action::Write(Document::Recording, existing, file_name(words)?),
        Keyword::Draw => Action::Write(Document::Drawing, existing, file_name(words)?),
        _ => return not_an_action(keyword, words),
    }))
}

fn not_an_action(keyword: Keyword, words: &mut Words<'_>) -> Parse<Kind> {
    Ok(match keyword {
        Keyword::Check => Kind::Check(Box::new(check(words)?)),
        Keyword::Show if words.keyword("pieces") => Kind::Tell(Tell::ShowPieces),
        Keyword::Show => Kind::Tell(Tell::Show),
        Keyword::Echo => Kind::Tell(Tell::Echo(words.text(Dollars::Variables)?)),
        Keyword::Help => Kind::Tell(Tell::Help(topic(words)?)),
        Keyword::Load => Kind::Load(file_name(words)?),
        Keyword::Quit | Keyword::Exit => Kind::Quit,
        Keyword::Test if words.is_done() => return Err(words.wanted(Wanted::Name)),
        Keyword::Test => Kind::Test(words.text(Dollars::Refused)?),
        Keyword::Skip => Kind::Skip(words.text(Dollars::Refused)?),
        Keyword::Todo => Kind::Todo(words.text(Dollars::Refused)?),
        Keyword::For => Kind::For(Box::new(loop_head(words)?)),
        Keyword::End => Kind::End,
        _ => Kind::Query(query::arguments(keyword, words)?),
    })
}

fn topic(words: &mut Words<'_>) -> Parse<Topic> {
    if words.is_done() {
        return Ok(Topic::Overview);
    }
    if let Some(game) = words.one_of(GameName::ALL, GameName::name) {
        return Ok(Topic::Rules(game));
    }
    let word = words.peek().unwrap_or_default();
    let topic = Command::named(word).map(Topic::Command).or(Code::from_name(word).map(Topic::Code));
    let topic = topic.ok_or_else(|| words.wanted(Wanted::Topic))?;
    words.take(1, word.to_ascii_lowercase());
    Ok(topic)
}

fn name(input: &str) -> IResult<&str, &str, ()> {
    take_while1(|c: char| c.is_alphanumeric() || c == '_')(input)
}

fn bound(input: &str) -> IResult<&str, Bound, ()> {
    let variable = preceded(char('$'), name).map(|name: &str| Bound::Variable(name.into()));
    alt((number.map(Bound::Number), variable)).parse(input)
}

fn loop_head(words: &mut Words<'_>) -> Parse<Loop> {
    let is_name =
        |word: &&str| all_consuming(name).parse(word).is_ok() && !word.starts_with(char::is_numeric);
    let variable = words.peek().filter(is_name).ok_or_else(|| words.wanted(Wanted::Name))?;
    words.take(1, variable);
    if !words.keyword("in") {
        return Err(words.wanted(Wanted::In));
    }
    let range_span = words.rest_span();
    let spaced: Vec<&str> =
        words.rest().iter().map(|word| if word.is_quoted { word.raw } else { &word.text }).collect();
    let range = spaced.join(" ").replace(" ..", "..").replace(".. ", "..");
    let (_, (from, to)) = all_consuming(separated_pair(bound, tag(".."), bound))
        .parse(&range)
        .map_err(|_| words.wanted_in_all(Wanted::Range))?;
    if let (&Bound::Number(from), &Bound::Number(to)) = (&from, &to)
        && from > to
    {
        return Err(SyntaxError::new(Mistake::BackwardRange(from, to), range_span));
    }
    words.take(spaced.len(), &range);
    Ok(Loop { variable: variable.into(), range: from..=to, range_span, body_len: 0 })
}
