//! The Accordion statements that search: `solve`, `hint`, `solvable` and `best`.

use std::ops::ControlFlow;

use super::Context;
use crate::accordion::{Analysis, Game, Interrupted, Line, Solvable};
use crate::interpreter::errors::Stop;
use crate::interpreter::note::Note;
use crate::interpreter::state::Change;
use crate::lang::{Data, Suggestion, spaced};

#[derive(Clone, Copy)]
enum Question {
    Solvable,
    Best,
}

fn search(game: &Game, question: Question, context: &mut Context<'_>) -> Result<Analysis, Interrupted> {
    let (host, limits) = (&mut *context.host, context.state.limits);
    let watch = |positions| {
        host.search_progressed(positions, limits.budget);
        if host.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let analysis = match question {
        Question::Solvable => context.solver.solvable(&game.table, limits, watch),
        Question::Best => context.solver.best(&game.table, limits, watch),
    };
    context.host.search_ended();
    analysis
}

/// Searches the game as it is now, and remembers a win.
fn search_now(question: Question, context: &mut Context<'_>) -> Result<(Game, Analysis), Stop> {
    let game = *context.state.games.need_accordion()?;
    let analysis = search(&game, question, context)?;
    if analysis.solvable() == Solvable::Yes {
        context.state.known_win = Some(game.after(analysis.line()).into());
    }
    Ok((game, analysis))
}

pub(super) fn solvable(context: &mut Context<'_>) -> Result<Data, Stop> {
    let (_, analysis) = search_now(Question::Solvable, context)?;
    if analysis.solvable() == Solvable::Unknown {
        context.reply.notes.push(Note::OutOfBudget(analysis));
    }
    Ok(analysis.solvable().into())
}

pub(super) fn best(context: &mut Context<'_>) -> Result<Data, Stop> {
    let (_, analysis) = search_now(Question::Best, context)?;
    if analysis.best().is_none() {
        context.reply.notes.push(Note::OutOfBudget(analysis));
    }
    Ok(analysis.best().map_or(Data::Unknown, Data::count))
}

/// The best line that is known. A win found earlier is not lost to a search that now runs out of
/// budget, so following hints always wins a game once one hint has.
fn best_line(context: &mut Context<'_>) -> Result<(Game, Analysis, Line), Stop> {
    let (game, analysis) = search_now(Question::Best, context)?;
    let known = context.state.known_win.as_ref().and_then(|won| won.moves_since(&game));
    if known.is_none() && analysis.best().is_none() {
        context.reply.notes.push(Note::OutOfBudget(analysis));
    }
    Ok((game, analysis, known.unwrap_or(analysis.line()).iter().copied().collect()))
}

pub(super) fn solve(most: usize, context: &mut Context<'_>) -> Result<Change, Stop> {
    let (game, analysis, line) = best_line(context)?;
    let end = game.after(&line);
    if !end.table.is_won() {
        context
            .reply
            .notes
            .push(Note::NotWon { score: end.table.score(), is_best: analysis.best().is_some() });
    }
    let line = &line[..line.len().min(most)];
    if !line.is_empty() {
        context.chose(format!("move {}", spaced(line)));
    }
    Ok(Change::of_table(&game, game.after(line)))
}

pub(super) fn hint(context: &mut Context<'_>) -> Result<Data, Stop> {
    let (game, analysis, line) = best_line(context)?;
    if analysis.solvable() == Solvable::No {
        let note = blame(&game, context)?;
        context.reply.notes.push(note);
    }
    Ok(Data::Hint(line.first().map(|&mv| Suggestion::Move(mv))))
}

/// Finds the move that lost a lost game. What is lost stays lost, so halving finds it.
fn blame(game: &Game, context: &mut Context<'_>) -> Result<Note, Interrupted> {
    // The game is lost after `lost` moves, and not known to be after fewer than `open`.
    let (mut open, mut lost) = (0, game.line.len());
    let mut was_surely_winnable = false;
    while open < lost {
        let middle = open + (lost - open) / 2;
        match search(&game.rewound(middle), Question::Solvable, context)?.solvable() {
            Solvable::No => lost = middle,
            verdict => (open, was_surely_winnable) = (middle + 1, verdict == Solvable::Yes),
        }
    }
    let Some(before) = lost.checked_sub(1) else { return Ok(Note::LostFromTheStart) };
    let undos = context.state.games.undos_back_to(before).unwrap_or_default();
    Ok(Note::LostBy { mv: game.line[before], number: lost, undos, was_surely_winnable })
}
