//! Runs the lines of a recording as `puz test` will, to learn which behave as they did the first time.

use crate::interpreter::Context;
use crate::interpreter::errors::StatementError;
use crate::interpreter::flow::Halt;
use crate::interpreter::state::JournalEntry;
use crate::lang::{Code, Origin, Script};

/// The outcome of replaying some entries.
#[derive(Default)]
pub(super) struct Replayed {
    /// The lines to write.
    pub(super) lines: Vec<String>,
    /// The number of entries that behaved differently.
    pub(super) lost: usize,
    /// The first action that was refused this time.
    pub(super) first_lost_action: Option<String>,
}

/// Runs the entries in `trial`. A line that no longer passes is left out, but a failed check never is.
pub(super) fn replay(entries: &[JournalEntry], trial: &mut Context<'_>) -> Result<Replayed, StatementError> {
    let last_failure = entries.iter().rposition(|entry| matches!(entry, JournalEntry::Failing(_)));
    let mut replayed = Replayed::default();
    for (index, entry) in entries.iter().enumerate() {
        match entry {
            JournalEntry::Todo(line) => {
                replayed.lines.extend((last_failure > Some(index)).then(|| line.clone()))
            }
            JournalEntry::Failing(lines) => replayed.add_failed_check(lines, trial)?,
            JournalEntry::Check(line) | JournalEntry::Refusal(line) => {
                replayed.add_if_it_passes(line, trial)?;
            }
            JournalEntry::Start(_, line) | JournalEntry::Action(line) | JournalEntry::Setting(line) => {
                if !replayed.add_if_it_passes(line, trial)? {
                    replayed.first_lost_action.get_or_insert_with(|| line.clone());
                }
            }
        }
    }
    Ok(replayed)
}

impl Replayed {
    fn add_if_it_passes(&mut self, line: &str, trial: &mut Context<'_>) -> Result<bool, StatementError> {
        let passes = try_line(line, trial)? == TrialResult::Passes;
        if passes {
            self.lines.push(line.to_owned());
        } else {
            self.lost += 1;
        }
        Ok(passes)
    }

    /// Adds the first of `lines` whose check fails again, or failing that the last one that parses.
    fn add_failed_check(&mut self, lines: &[String], trial: &mut Context<'_>) -> Result<(), StatementError> {
        let mut last_that_parses = None;
        for line in lines {
            match try_line(line, trial)? {
                TrialResult::Fails => {
                    self.lines.push(line.clone());
                    return Ok(());
                }
                TrialResult::Passes | TrialResult::Refused => last_that_parses = Some(line),
                TrialResult::DoesNotParse => {}
            }
        }
        self.lost += 1;
        self.lines.extend(last_that_parses.cloned());
        Ok(())
    }
}

/// The result of replaying one line of a recording.
#[derive(PartialEq, Eq)]
enum TrialResult {
    Passes,
    Fails,
    Refused,
    DoesNotParse,
}

/// Runs one line in `trial`. The only error is an interruption.
fn try_line(line: &str, trial: &mut Context<'_>) -> Result<TrialResult, StatementError> {
    let Ok(script) = Script::new(Origin::named(""), line.to_owned()) else {
        return Ok(TrialResult::DoesNotParse);
    };
    let known_win = trial.state.known_win.clone();
    let tried = match trial.at_top_level(&script, 0, |trial| trial.run_all(script.statements())) {
        Err(Halt::Interrupted) => return Err(StatementError::Halt(Halt::Interrupted)),
        Err(Halt::Failed(failure)) if failure.diagnostic.code == Code::CheckFailed => TrialResult::Fails,
        Err(_) => TrialResult::Refused,
        Ok(()) => return Ok(TrialResult::Passes),
    };

    // The line may be left out, so later lines must not rely on a win that its search found.
    trial.state.known_win = known_win;
    Ok(tried)
}
