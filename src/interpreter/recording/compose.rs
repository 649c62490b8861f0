//! Chooses the lines of a recording, so that it holds what the test is about and stands alone.
//!
//! A test may rely on what came before it, such as a game that was already on the table. So a
//! [`Recording`] has several drafts, from the one with the least history to the one with all of it. The
//! first that replays in full is written.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::replay::{Replayed, replay};
use crate::accordion::Rules;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::flow::Halt;
use crate::interpreter::state::{CaseStart, JournalEntry, State};
use crate::interpreter::{Context, Games, Settings, commands};
use crate::lang::{GameName, Kind, List, ListStyle, Script, Value, quoted, spaced, tokens};
use crate::scene::Scene;

/// The material for one recorded test.
pub(crate) struct Recording {
    /// The name after `test`, if this is a test case.
    pub(crate) name: Option<String>,
    /// The search budget at the start.
    budget: u64,
    /// The ways to write the test, with the shortest first. Each ends with the checks of the final state.
    drafts: Vec<Vec<JournalEntry>>,
    /// The checks of the game that is not current. They are written if the chosen draft has that game.
    other_checks: Vec<String>,
}

/// Returns the recording of a case that has just ended at a prompt, given its last state.
pub(crate) fn end_case(state: &State) -> Option<Arc<Recording>> {
    let budget = state.journal.case.as_ref()?.before.limits.budget;
    Recording::of(state, budget).ok().map(Arc::new)
}

/// Returns the checks that describe both games: each one's position, and then the current one's status.
pub(crate) fn final_checks(games: &Games) -> Vec<String> {
    let position = |scene: Scene| match scene {
        Scene::Accordion(game) => format!("check table = {}", spaced(game.table.tops())),
        Scene::Dinosaurs(game) => {
            let tiles = game.board.tiles().map(Value::Placement).collect();
            format!(
                "check tiles = {}",
                Value::List(List::written(Some(Kind::Placement), ListStyle::Joined, tiles))
            )
        }
    };
    let status = commands::status(games).ok().map(|status| format!("check {status}"));
    games.on_table().into_iter().map(|(scene, _)| position(scene)).chain(status).collect()
}

impl Recording {
    /// Returns what `record` would write now.
    pub(crate) fn current(context: &Context<'_>) -> Result<Arc<Recording>, Refusal> {
        match &context.state.journal.ended_case {
            Some(ended) if context.state.journal.case.is_none() => Ok(ended.clone()),
            _ => Recording::of(context.state, context.settings.limits.budget).map(Arc::new),
        }
    }

    fn of(state: &State, first_budget: u64) -> Result<Recording, Refusal> {
        let journal = &state.journal;
        let entries = journal.entries().ok_or(Refusal::RecordingTooLong)?;
        let mut drafts = match &journal.case {
            Some(case) => drafts_of_case(case, entries, state),
            None if journal.is_interactive => drafts_of_play(entries),
            None => vec![entries.to_vec()],
        };

        let mut other_checks = final_checks(&state.games);
        let current_checks = other_checks.split_off(other_checks.len().saturating_sub(2));
        for draft in &mut drafts {
            draft.extend(current_checks.iter().cloned().map(JournalEntry::Check));
        }
        let budget = journal.case.as_ref().map_or(first_budget, |case| case.before.limits.budget);
        Ok(Recording {
            name: journal.case.as_ref().map(|case| case.name.clone()),
            budget,
            drafts,
            other_checks,
        })
    }

    /// Returns the text of a file that holds just this test. A line that would not pass there is left
    /// out: it may owe its answer to `--memory`, or to an earlier search.
    pub(crate) fn as_file(&self, context: &mut Context<'_>) -> Result<String, StatementError> {
        let replayed = context.dry_run(|trial| {
            *trial.state = State::new(&Settings::default());
            self.best_draft(trial)
        })?;
        Ok(format!("# Recorded by puz. `puz test` runs it.\n{}", self.text_of(&replayed)))
    }

    /// Returns the text of this test as one more case of a suite, whose setup will run before it.
    pub(crate) fn as_case_of(
        &self,
        suite: &Script,
        path: &Path,
        context: &mut Context<'_>,
    ) -> Result<String, StatementError> {
        let setup = &suite.statements()[..suite.cases().first().map_or(0, |case| case.body.start)];
        let does_not_fit = |line: &str| Refusal::CaseDoesNotFit(path.to_owned(), line.to_owned()).into();
        let replayed = context.dry_run(|trial| {
            *trial.state = State::new(&Settings::default());
            for statement in setup {
                match trial.at_top_level(suite, 0, |trial| trial.run_all(std::slice::from_ref(statement))) {
                    Ok(()) if trial.state.case.todo.is_none() => {}
                    Err(Halt::Interrupted) => return Err(StatementError::Halt(Halt::Interrupted)),
                    _ => return Err(does_not_fit(statement.span.slice(suite.text()))),
                }
            }
            self.best_draft(trial)
        })?;
        match &replayed.first_lost_action {
            Some(line) => Err(does_not_fit(line)),
            None => Ok(self.text_of(&replayed)),
        }
    }

    /// Replays the drafts from the state of `trial`, and returns the first of those that lose fewest lines.
    fn best_draft(&self, trial: &mut Context<'_>) -> Result<Replayed, StatementError> {
        // Every draft counts on the usual settings, which a suite's setup may have changed.
        let resets = [
            (trial.state.limits.budget != self.budget).then(|| format!("budget {}", self.budget)),
            (trial.state.rules != Rules::CLASSIC).then(|| "rules classic".to_owned()),
            trial.state.book.is_some().then(|| "book built-in".to_owned()),
        ];
        let resets: Vec<JournalEntry> = resets.into_iter().flatten().map(JournalEntry::Setting).collect();
        let other_checks: Vec<JournalEntry> =
            self.other_checks.iter().cloned().map(JournalEntry::Check).collect();

        let mut best: Option<Replayed> = None;
        for draft in &self.drafts {
            let replayed = trial.dry_run(|trial| {
                let mut replayed = replay(&[&resets, &draft[..]].concat(), trial)?;
                replayed.lines.extend(replay(&other_checks, trial)?.lines);
                Ok::<_, StatementError>(replayed)
            })?;
            if replayed.lost == 0 {
                return Ok(replayed);
            }
            best = best.filter(|best| best.lost <= replayed.lost).or(Some(replayed));
        }
        Ok(best.unwrap_or_default())
    }

    fn text_of(&self, replayed: &Replayed) -> String {
        let heading = self.name.iter().map(|name| format!("test {}", quoted(name)));
        let mut lines: Vec<String> = heading.chain(replayed.lines.iter().cloned()).collect();

        // The player may have just made some of the final checks.
        let checks_start =
            lines.iter().rposition(|line| !line.starts_with("check ")).map_or(0, |index| index + 1);
        let mut checks = lines.split_off(checks_start);
        let final_checks = checks.split_off(checks.len().saturating_sub(2 + self.other_checks.len()));
        let mut seen: HashSet<String> = checks.iter().cloned().collect();
        checks.extend(final_checks.into_iter().filter(|check| seen.insert(check.clone())));
        lines.iter().chain(&checks).flat_map(|line| [line, "\n"]).collect()
    }
}

/// Returns the drafts of a test case: by itself, after the current game as it stood at the `test`, after
/// both games, and after every action that came before.
fn drafts_of_case(case: &CaseStart, entries: &[JournalEntry], state: &State) -> Vec<Vec<JournalEntry>> {
    let rebuilt = |scene: &Scene| {
        let mut lines = scene.statements();
        lines.extend((lines[0].starts_with("rules ")).then(|| "rules classic".to_owned()));
        lines.into_iter().map(JournalEntry::Action).collect::<Vec<_>>()
    };
    let scenes: Vec<Scene> = case.before.games.on_table().into_iter().map(|(scene, _)| scene).collect();
    let current = scenes.iter().filter(|scene| Some(scene.game()) == state.games.current());

    let mut histories =
        vec![Vec::new(), current.flat_map(rebuilt).collect(), scenes.iter().flat_map(rebuilt).collect()];
    if let Some(earlier) = case.before.journal.entries() {
        let is_played = |entry: &&JournalEntry| {
            matches!(entry, JournalEntry::Start(..) | JournalEntry::Action(_) | JournalEntry::Setting(_))
        };
        let mut played: Vec<JournalEntry> = earlier.iter().filter(is_played).cloned().collect();
        played.push(JournalEntry::Setting("rules classic".to_owned()));
        histories.push(played);
    }

    let definitions = definitions_for(entries, &case.before);
    histories.into_iter().map(|history| [&history[..], &definitions, entries].concat()).collect()
}

/// Returns the `def` of each procedure of `state` that the entries name, or that those procedures do.
fn definitions_for(entries: &[JournalEntry], state: &State) -> Vec<JournalEntry> {
    let mut unread: Vec<String> = entries.iter().flat_map(JournalEntry::texts).cloned().collect();
    let mut needed = BTreeSet::new();
    while let Some(text) = unread.pop() {
        for word in text.lines().flat_map(|line| tokens(line, 0)) {
            if let Some((name, procedure)) = state.procedures.get_key_value(&*word.text)
                && needed.insert(name)
            {
                unread.push(procedure.text());
            }
        }
    }
    needed.into_iter().map(|name| JournalEntry::Setting(state.procedures[name].text())).collect()
}

/// Returns the drafts of what a person has played outside any test. Slips are left out, unless nothing was
/// played after them. The first draft also leaves out each game that another replaced before the first check.
fn drafts_of_play(entries: &[JournalEntry]) -> Vec<Vec<JournalEntry>> {
    let is_played = |entry: &JournalEntry| matches!(entry, JournalEntry::Start(..) | JournalEntry::Action(_));
    let last_played = entries.iter().rposition(is_played).unwrap_or(0);
    let is_slip = |index: usize| index < last_played && matches!(entries[index], JournalEntry::Refusal(_));

    let is_check = |entry: &JournalEntry| matches!(entry, JournalEntry::Check(_) | JournalEntry::Failing(_));
    let unchecked = &entries[..entries.iter().position(is_check).unwrap_or(entries.len())];
    let last_start_of = |game| {
        unchecked
            .iter()
            .rposition(|entry| matches!(entry, JournalEntry::Start(Some(begun), _) if *begun == game))
    };
    let first_kept = GameName::ALL.into_iter().filter_map(last_start_of).min().unwrap_or(0);

    let draft_from = |start: usize| {
        let is_kept = |&index: &usize| {
            !is_slip(index) && (index >= start || matches!(entries[index], JournalEntry::Setting(_)))
        };
        (0..entries.len()).filter(is_kept).map(|index| entries[index].clone()).collect()
    };
    vec![draft_from(first_kept), draft_from(0)]
}
