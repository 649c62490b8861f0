//! The Accordion statements that search.

use std::ops::ControlFlow;

use super::{Context, accordion, review};
use crate::accordion::{Analysis, Game, InterruptedError, Limits, Question, Solvable, Solver, Step, Table};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::note::Note;
use crate::interpreter::state::Change;
use crate::lang::{GameName, Kind, ListStyle, Suggestion, Term, Value};

/// A search that may spend no more than `most` of the budget.
pub(super) fn search_within(
    table: &Table,
    question: Question,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Analysis, InterruptedError> {
    run_monitored(max_positions, context, |solver, limits, watch| {
        solver.search(table, question, limits, watch)
    })
}

/// Runs a search that the monitor hears of, and may stop.
fn run_monitored<T>(
    max_positions: u64,
    context: &mut Context<'_>,
    search: impl FnOnce(&mut Solver, Limits, &mut dyn FnMut(u64) -> ControlFlow<()>) -> T,
) -> T {
    let limits = Limits { budget: context.state.limits.budget.min(max_positions), ..context.state.limits };
    let monitor = &mut *context.monitor;
    let mut watch = |positions| {
        monitor.search_progressed(positions, limits.budget);
        if monitor.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let found = search(context.solver, limits, &mut watch);
    context.monitor.search_ended();
    found
}

/// Before the first move a question only chooses a deal. After it, the answer judges the moves.
fn game_for_query(context: &mut Context<'_>) -> Result<Game, Refusal> {
    let game = *context.state.games.require_accordion()?;
    if !game.line.is_empty() {
        context.mark_helped(GameName::Accordion);
    }
    Ok(game)
}

/// Searches the game as it is now, and remembers a win.
fn search_current_game(
    question: Question,
    context: &mut Context<'_>,
) -> Result<(Game, Analysis), StatementError> {
    let game = game_for_query(context)?;
    let analysis = search_within(&game.table, question, u64::MAX, context)?;
    // The line to the lowest score may go on past a win.
    if analysis.solvable == Solvable::Yes && (question != Question::Best || game.rules().piles == 1) {
        context.state.known_win = Some(game.after(&analysis.steps(game.table)).into());
    }
    Ok((game, analysis))
}

pub(super) fn solvable(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let (_, analysis) = search_current_game(Question::Solvable, context)?;
    if analysis.solvable == Solvable::Unknown {
        context.report.notes.push(Note::OutOfBudget(analysis));
    }
    Ok(analysis.solvable.into())
}

pub(super) fn best(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let (_, analysis) = search_current_game(Question::Best, context)?;
    if analysis.best().is_none() {
        context.report.notes.push(Note::OutOfBudget(analysis));
    }
    Ok(analysis.best().map_or(Value::Unknown, Value::from))
}

pub(super) fn winning(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let table = context.state.games.require_accordion()?.table;
    context.mark_helped(GameName::Accordion);
    let mut winning = Vec::new();
    for mv in table.moves() {
        let after = table.apply(mv).unwrap_or(table);
        match search_within(&after, Question::Solvable, u64::MAX, context)?.solvable {
            Solvable::Yes => winning.push(mv),
            Solvable::No => {}
            Solvable::Unknown => {
                context.report.notes.push(Note::UndecidedAfter(mv));
                return Ok(Value::Unknown);
            }
        }
    }
    context.list(Kind::Move, ListStyle::Spaced, winning)
}

pub(super) fn wins(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let table = game_for_query(context)?.table;
    let wins =
        run_monitored(u64::MAX, context, |solver, limits, watch| solver.count_wins(&table, limits, watch))?;
    Ok(wins.map(Value::from).unwrap_or_else(|why| {
        context.report.notes.push(Note::Uncounted(why));
        Value::Unknown
    }))
}

pub(super) fn count_rows(
    table: &Table,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Option<u64>, InterruptedError> {
    Ok(run_monitored(max_positions, context, |_, limits, watch| table.reachable(limits, watch))?
        .map(|reachable| reachable.rows))
}

pub(super) fn reachable(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let table = context.state.games.require_accordion()?.table;
    let rows = count_rows(&table, u64::MAX, context)?;
    context.report.notes.extend(rows.is_none().then_some(Note::TooManyRows));
    Ok(rows.map_or(Value::Unknown, Value::from))
}

/// The best line that is known. A win found earlier is not lost to a search that now runs out of
/// budget, so following hints always wins a game once one hint has.
pub(super) fn best_line(context: &mut Context<'_>) -> Result<(Game, Analysis, Vec<Step>), StatementError> {
    context.mark_helped(GameName::Accordion);
    let (game, analysis) = search_current_game(Question::Finish, context)?;
    let known = context.state.known_win.as_ref().and_then(|won| won.steps_since(&game));
    if known.is_none() && (analysis.best().is_none() || analysis.solvable == Solvable::Unknown) {
        context.report.notes.push(Note::OutOfBudget(analysis));
    }
    Ok((game, analysis, known.map_or_else(|| analysis.steps(game.table), Vec::from)))
}

pub(super) fn solve(max_steps: usize, context: &mut Context<'_>) -> Result<Change, StatementError> {
    let (game, analysis, line) = best_line(context)?;
    let end = game.after(&line).table;
    if !end.is_won() {
        let is_best = analysis.best().is_some() && analysis.solvable == Solvable::No;
        context.report.notes.push(Note::NotWon { score: end.score(), is_best });
    }
    Ok(accordion::take_chosen_steps(&game, &line[..line.len().min(max_steps)], context))
}

pub(super) fn hint(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let (game, analysis, line) = best_line(context)?;
    if analysis.solvable == Solvable::No {
        let note = review::loss_note(&game, u64::MAX, context)?;
        context.report.notes.push(note);
    }

    if let Some(landing) = game.after(&line[..line.len().min(1)]).last_move().filter(|_| !line.is_empty()) {
        context.report.notes.insert(0, Note::Onto(landing.card, landing.onto));
    }
    Ok(Term::Hint(line.first().map(|step| step.as_move().map_or(Suggestion::Flip, Suggestion::Move))).into())
}
