//! The Accordion statements that need a search: `solvable`, `best`, `winning`, `wins`, `reachable`,
//! `hint` and `solve`.
//!
//! Each search may visit only as many positions as the *budget* allows. Running out is not an error: the
//! answer is `unknown`, or the best line found so far, with a note that says so.

use std::ops::ControlFlow;

use super::{Context, accordion, review};
use crate::accordion::{Analysis, Game, InterruptedError, Limits, Question, Solvable, Solver, Step, Table};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::note::Note;
use crate::interpreter::state::Change;
use crate::lang::{GameName, Kind, ListStyle, Suggestion, Term, Value};

/// Searches `table`, visiting no more positions than the budget or `max_positions`, whichever is less.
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

/// Calls `search` with the solver, its limits, and a callback that reports progress to the monitor and
/// breaks if the monitor interrupts.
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

/// Returns the game that a query is about, and marks it as helped if it has any steps. Before the first
/// move, a query only helps to choose a deal. After it, the answer judges the player's moves.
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

/// Answers `solvable`: whether the game can still be won.
pub(super) fn solvable(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let (_, analysis) = search_current_game(Question::Solvable, context)?;
    if analysis.solvable == Solvable::Unknown {
        context.report.notes.push(Note::OutOfBudget(analysis));
    }
    Ok(analysis.solvable.into())
}

/// Answers `best`: the lowest score that can be reached.
pub(super) fn best(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let (_, analysis) = search_current_game(Question::Best, context)?;
    if analysis.best().is_none() {
        context.report.notes.push(Note::OutOfBudget(analysis));
    }
    Ok(analysis.best().map_or(Value::Unknown, Value::from))
}

/// Answers `winning`: the legal moves after which the game can be won. Each gets the whole budget.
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

/// Answers `wins`: the number of winning lines.
pub(super) fn wins(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let table = game_for_query(context)?.table;
    let wins =
        run_monitored(u64::MAX, context, |solver, limits, watch| solver.count_wins(&table, limits, watch))?;
    match wins {
        Ok(count) => Ok(Value::from(count)),
        Err(why) => {
            context.report.notes.push(Note::Uncounted(why));
            Ok(Value::Unknown)
        }
    }
}

/// Counts the rows of cards that can be reached from `table`. Returns `None` if the limits do not allow
/// it.
pub(super) fn count_rows(
    table: &Table,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Option<u64>, InterruptedError> {
    Ok(run_monitored(max_positions, context, |_, limits, watch| table.reachable(limits, watch))?
        .map(|reachable| reachable.rows))
}

/// Answers `reachable`: the number of rows that can be reached.
pub(super) fn reachable(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let table = context.state.games.require_accordion()?.table;
    let rows = count_rows(&table, u64::MAX, context)?;
    if rows.is_none() {
        context.report.notes.push(Note::TooManyRows);
    }
    Ok(rows.map_or(Value::Unknown, Value::from))
}

/// The best known way to play on from a position.
pub(super) struct BestLine {
    /// The game that was searched.
    pub(super) game: Game,
    /// The result of the latest search, which may know less than `line` shows.
    pub(super) analysis: Analysis,
    /// The steps to take from `game`.
    pub(super) line: Vec<Step>,
}

/// Searches for the best way to finish the game, which counts as help. A win found earlier is not lost to a
/// search that now runs out of budget, so following hints always wins a game once one hint has.
pub(super) fn best_line(context: &mut Context<'_>) -> Result<BestLine, StatementError> {
    context.mark_helped(GameName::Accordion);
    let (game, analysis) = search_current_game(Question::Finish, context)?;
    let known = context.state.known_win.as_ref().and_then(|won| won.steps_since(&game));
    if known.is_none() && (analysis.best().is_none() || analysis.solvable == Solvable::Unknown) {
        context.report.notes.push(Note::OutOfBudget(analysis));
    }
    let line = known.map_or_else(|| analysis.steps(game.table), Vec::from);
    Ok(BestLine { game, analysis, line })
}

/// Plans up to `max_steps` steps of the best known line, with a note if that line does not win.
pub(super) fn solve(max_steps: usize, context: &mut Context<'_>) -> Result<Change, StatementError> {
    let BestLine { game, analysis, line } = best_line(context)?;
    let end = game.after(&line).table;
    if !end.is_won() {
        let is_best = analysis.best().is_some() && analysis.solvable == Solvable::No;
        context.report.notes.push(Note::NotWon { score: end.score(), is_best });
    }
    Ok(accordion::take_chosen_steps(&game, &line[..line.len().min(max_steps)], context))
}

/// Answers `hint` with the first step of the best known line. Notes name its two cards, and say how a
/// lost game was lost.
pub(super) fn hint(context: &mut Context<'_>) -> Result<Value, StatementError> {
    let BestLine { game, analysis, line } = best_line(context)?;
    if analysis.solvable == Solvable::No {
        let note = review::loss_note(&game, u64::MAX, context)?;
        context.report.notes.push(note);
    }

    let Some(&step) = line.first() else { return Ok(Term::Hint(None).into()) };
    if let Some(landing) = game.after(&[step]).last_move() {
        context.report.notes.insert(0, Note::Onto(landing.card, landing.onto));
    }
    Ok(Term::Hint(Some(step.as_move().map_or(Suggestion::Flip, Suggestion::Move))).into())
}
