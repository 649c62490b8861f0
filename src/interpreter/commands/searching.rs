//! The Accordion statements that search.

use std::ops::ControlFlow;

use super::{Context, accordion, teaching};
use crate::accordion::Limits;
use crate::accordion::Solver;
use crate::accordion::{Finding, Game, Interrupted, Position, Question, Solvable, Step};
use crate::interpreter::errors::Stop;
use crate::interpreter::note::Note;
use crate::interpreter::state::Change;
use crate::lang::{Data, Suggestion};
use crate::picture::Scene;

/// A search that may spend no more than `most` of the budget.
pub(super) fn search_within(
    position: &Position,
    question: Question,
    most: u64,
    context: &mut Context<'_>,
) -> Result<Finding, Interrupted> {
    watched(most, context, |solver, limits, watch| solver.search(position, question, limits, watch))
}

/// Runs a search that the host hears of, and may stop.
fn watched<T>(
    most: u64,
    context: &mut Context<'_>,
    search: impl FnOnce(&mut Solver, Limits, &mut dyn FnMut(u64) -> ControlFlow<()>) -> T,
) -> T {
    let limits = Limits { budget: context.state.limits.budget.min(most), ..context.state.limits };
    let host = &mut *context.host;
    let mut watch = |positions| {
        host.search_progressed(positions, limits.budget);
        if host.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let found = search(context.solver, limits, &mut watch);
    context.host.search_ended();
    found
}

/// Searches the game as it is now, and remembers a win.
fn search_now(question: Question, context: &mut Context<'_>) -> Result<(Game, Finding), Stop> {
    let game = *context.state.games.need_accordion()?;
    let finding = search_within(&game.position, question, u64::MAX, context)?;
    // The line to the lowest score may go on past a win.
    if finding.solvable == Solvable::Yes && (question != Question::Best || game.rules().piles == 1) {
        context.state.known_win = Some(game.after(&finding.steps(game.position)).into());
    }
    Ok((game, finding))
}

pub(super) fn solvable(context: &mut Context<'_>) -> Result<Data, Stop> {
    let (_, finding) = search_now(Question::Solvable, context)?;
    if finding.solvable == Solvable::Unknown {
        context.reply.notes.push(Note::OutOfBudget(finding));
    }
    Ok(finding.solvable.into())
}

pub(super) fn best(context: &mut Context<'_>) -> Result<Data, Stop> {
    let (_, finding) = search_now(Question::Best, context)?;
    if finding.best().is_none() {
        context.reply.notes.push(Note::OutOfBudget(finding));
    }
    Ok(finding.best().map_or(Data::Unknown, Data::count))
}

pub(super) fn winning(context: &mut Context<'_>) -> Result<Data, Stop> {
    let position = context.state.games.need_accordion()?.position;
    context.reply.has_helped = true;
    let mut winning = Vec::new();
    for shift in position.moves() {
        let mut after = position;
        after.take(Step::Move(shift));
        match search_within(&after, Question::Solvable, u64::MAX, context)?.solvable {
            Solvable::Yes => winning.push(shift),
            Solvable::No => {}
            Solvable::Unknown => {
                context.reply.notes.push(Note::UndecidedAfter(shift));
                return Ok(Data::Unknown);
            }
        }
    }
    Ok(Data::Moves(winning.into()))
}

pub(super) fn wins(context: &mut Context<'_>) -> Result<Data, Stop> {
    let position = context.state.games.need_accordion()?.position;
    let wins =
        watched(u64::MAX, context, |solver, limits, watch| solver.count_wins(&position, limits, watch))?;
    Ok(wins.map(|wins| Data::Number(wins.into())).unwrap_or_else(|why| {
        context.reply.notes.push(Note::Uncounted(why));
        Data::Unknown
    }))
}

/// The best line that is known. A win found earlier is not lost to a search that now runs out of
/// budget, so following hints always wins a game once one hint has.
pub(super) fn best_line(context: &mut Context<'_>) -> Result<(Game, Finding, Vec<Step>), Stop> {
    let (game, finding) = search_now(Question::Finish, context)?;
    let known = context.state.known_win.as_ref().and_then(|won| won.steps_since(&game));
    if known.is_none() && (finding.best().is_none() || finding.solvable == Solvable::Unknown) {
        context.reply.notes.push(Note::OutOfBudget(finding));
    }
    Ok((game, finding, known.map_or_else(|| finding.steps(game.position), Vec::from)))
}

pub(super) fn solve(most: usize, context: &mut Context<'_>) -> Result<Change, Stop> {
    let (game, finding, line) = best_line(context)?;
    let end = game.after(&line).position;
    if !end.is_won() {
        let is_best = finding.best().is_some() && finding.solvable == Solvable::No;
        context.reply.notes.push(Note::NotWon { score: end.score(), is_best });
    }
    Ok(accordion::take_chosen(&game, &line[..line.len().min(most)], context))
}

pub(super) fn hint(context: &mut Context<'_>) -> Result<Data, Stop> {
    let (game, finding, line) = best_line(context)?;
    if finding.solvable == Solvable::No {
        let note = teaching::blame(&game, u64::MAX, context)?.note(&context.state.games);
        context.reply.notes.push(note);
    }
    let look = context.settings.look;
    context.reply.has_helped = true;
    if let Some(landing) = game.after(&line[..line.len().min(1)]).last_move().filter(|_| !line.is_empty()) {
        context.reply.notes.insert(0, Note::Onto(landing.card, landing.onto, look));
        if look.is_for_player {
            context.reply.extras().illustration =
                Some(Scene::Accordion(game).draw_with(Some(landing.shift), None, look));
        }
    }
    Ok(Data::Hint(line.first().map(|step| step.shift().map_or(Suggestion::Flip, Suggestion::Move))))
}
