//! The Accordion statements that search: `solve`, `hint`, `solvable` and `best`.

use std::ops::ControlFlow;

use super::games::Change;
use super::note::Note;
use super::outcome::Report;
use super::run::Trouble;
use super::{Interpreter, Output};
use crate::accordion::{Analysis, Game, Interrupted, Line, Solvable};
use crate::lang::{Data, Suggestion, spaced};

#[derive(Clone, Copy)]
enum Question {
    Solvable,
    Best,
}

impl Interpreter<'_> {
    fn search(&mut self, game: &Game, question: Question) -> Result<Analysis, Interrupted> {
        let (host, limits) = (&mut self.host, self.state.limits);
        let watch = |positions| {
            host.search_progressed(positions, limits.budget);
            if host.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let analysis = match question {
            Question::Solvable => self.solver.solvable(&game.table, limits, watch),
            Question::Best => self.solver.best(&game.table, limits, watch),
        };
        self.host.search_ended();
        analysis
    }

    /// Searches the game as it is now, and remembers a win.
    fn search_now(&mut self, question: Question) -> Result<(Game, Analysis), Trouble> {
        let game = *self.state.games.need_accordion()?;
        let analysis = self.search(&game, question)?;
        if analysis.solvable() == Solvable::Yes {
            self.state.known_win = Some(game.after(analysis.line()));
        }
        Ok((game, analysis))
    }

    pub(super) fn table_is_solvable(&mut self, report: &mut Report) -> Result<Data, Trouble> {
        let (_, analysis) = self.search_now(Question::Solvable)?;
        if analysis.solvable() == Solvable::Unknown {
            report.notes.push(Note::OutOfBudget(analysis));
        }
        Ok(analysis.solvable().into())
    }

    pub(super) fn best_score(&mut self, report: &mut Report) -> Result<Data, Trouble> {
        let (_, analysis) = self.search_now(Question::Best)?;
        if analysis.best().is_none() {
            report.notes.push(Note::OutOfBudget(analysis));
        }
        Ok(analysis.best().map_or(Data::Unknown, |score| Data::Number(score as u64)))
    }

    /// The best line that is known. A win found earlier is not lost to a search that now runs out
    /// of budget, so following hints always wins a game once one hint has.
    fn best_line(&mut self, report: &mut Report) -> Result<(Game, Analysis, Line), Trouble> {
        let (game, analysis) = self.search_now(Question::Best)?;
        let known = self.state.known_win.as_ref().and_then(|won| won.moves_since(&game));
        if known.is_none() && analysis.best().is_none() {
            report.notes.push(Note::OutOfBudget(analysis));
        }
        Ok((game, analysis, known.unwrap_or(analysis.line()).iter().copied().collect()))
    }

    pub(super) fn solve_table(&mut self, report: &mut Report) -> Result<Change, Trouble> {
        let (game, analysis, line) = self.best_line(report)?;
        let end = game.after(&line);
        if !end.table.is_won() {
            report.notes.push(Note::NotWon { score: end.table.score(), is_best: analysis.best().is_some() });
        }
        report.output = (!line.is_empty()).then(|| Output::Text(format!("move {}", spaced(&line))));
        Ok(Change::of_table(&game, end))
    }

    pub(super) fn table_hint(&mut self, report: &mut Report) -> Result<Data, Trouble> {
        let (game, analysis, line) = self.best_line(report)?;
        if analysis.solvable() == Solvable::No {
            report.notes.push(self.blame(&game)?);
        }
        Ok(Data::Hint(line.first().map(|&mv| Suggestion::Move(mv))))
    }

    /// Finds the move that lost a lost game. What is lost stays lost, so halving finds it.
    fn blame(&mut self, game: &Game) -> Result<Note, Interrupted> {
        // The game is lost after `lost` moves, and not known to be after fewer than `open`.
        let (mut open, mut lost) = (0, game.line.len());
        let mut was_surely_winnable = false;
        while open < lost {
            let middle = open + (lost - open) / 2;
            match self.search(&game.rewound(middle), Question::Solvable)?.solvable() {
                Solvable::No => lost = middle,
                verdict => (open, was_surely_winnable) = (middle + 1, verdict == Solvable::Yes),
            }
        }
        let Some(before) = lost.checked_sub(1) else { return Ok(Note::LostFromTheStart) };
        let undos = self.state.games.undos_back_to(before).unwrap_or_default();
        Ok(Note::LostBy { mv: game.line[before], number: lost, undos, was_surely_winnable })
    }
}
