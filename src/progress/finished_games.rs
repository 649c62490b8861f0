//! Logs the games that a player has finished, and sums the log up as a [`PlayerRecord`].
//!
//! The log is the files `finished-1.jsonl`, `finished-2.jsonl` and so on. Each begins with a line that
//! holds the version, and then has a line for each ending:
//!
//! ```text
//! {"version":2}
//! {"time":1790000000000,"game":"accordion","id":7,"rules":"...","cards":52,"score":9,"won":false,...}
//! ```
//!
//! The record depends on the endings' times and not on the order of the lines, so logs can be merged.
//! Version 1 has no times.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::AsText;
use super::files::{DecodeError, ProgressFiles, VersionOnly, decode, encode, version_of};
use crate::accordion::Rules;
use crate::dinosaurs::Objective;
use crate::interpreter::{DealResults, PlayerRecord};
use crate::scene::Scene;

const VERSION: u32 = 2;
/// The size at which a file is full, and another is begun. Adding a line rewrites the whole file.
const FULL_FILE_BYTES: usize = 128 << 10;

/// One line of the log. Its field names are the file's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Ending {
    /// The time at which the game ended, or 0 for a line of version 1 until [`date_by_order`] has run.
    #[serde(default)]
    pub(super) time: u64,
    #[serde(flatten)]
    pub(super) game: FinishedGame,
}

/// The result of a game. The names of its variants and fields are the file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub(super) enum FinishedGame {
    /// A deal that was won, or in which no move was left.
    Accordion(FinishedDeal),
    /// A puzzle that was solved.
    Dinosaurs { objective: AsText<Objective>, helped: bool },
}

/// One ending of an Accordion deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct FinishedDeal {
    /// The game's stored id. Undo lets a game end several times, and only its best ending counts.
    id: u64,
    rules: AsText<Rules>,
    /// The number of cards that were dealt.
    cards: u8,
    /// The number of piles that were left.
    score: u8,
    won: bool,
    helped: bool,
}

impl FinishedDeal {
    /// Returns a key that is greater for a better ending: a win first, then a win without help, then
    /// fewer piles.
    fn merit(&self) -> impl Ord + use<> {
        (self.won, self.won && !self.helped, Reverse(self.score))
    }
}

impl FinishedGame {
    /// Returns the game's stored id if it is a deal that was won.
    pub(super) fn won_deal(&self) -> Option<u64> {
        match self {
            FinishedGame::Accordion(deal) if deal.won => Some(deal.id),
            _ => None,
        }
    }

    /// Returns the line to log for `scene`, or `None` if the game has not ended. A game that was over
    /// before any move was made does not count, and nor does a board with no objective.
    pub(super) fn from_scene(scene: &Scene, id: u64, helped: bool) -> Option<FinishedGame> {
        if !scene.has_played_moves() {
            return None;
        }
        match scene {
            Scene::Accordion(game) if game.table.is_won() || !game.table.has_legal_step() => {
                Some(FinishedGame::Accordion(FinishedDeal {
                    id,
                    rules: AsText(game.rules()),
                    cards: game.size().get() as u8,
                    score: game.table.score() as u8,
                    won: game.table.is_won(),
                    helped,
                }))
            }
            Scene::Dinosaurs(game) if game.board.is_solved() => {
                Some(FinishedGame::Dinosaurs { objective: AsText(game.objective?), helped })
            }
            _ => None,
        }
    }
}

/// One file of the log.
pub(super) struct LogFile {
    name: String,
    text: String,
}

impl LogFile {
    /// Returns a file that holds only its version line.
    fn empty(number: u32) -> LogFile {
        LogFile { name: file_name(number), text: encode(&VersionOnly {}, VERSION) + "\n" }
    }
}

fn file_name(number: u32) -> String {
    format!("finished-{number}.jsonl")
}

/// Returns the lines for `endings`.
fn lines_of(endings: &[Ending]) -> impl Iterator<Item = String> {
    endings.iter().filter_map(|ending| Some(serde_json::to_string(ending).ok()? + "\n"))
}

/// Parses one file of the log. A damaged file is set aside, and its good lines take its place.
fn parse_file(files: &mut ProgressFiles, number: u32, bytes: &[u8]) -> Vec<Ending> {
    let LogFile { name, mut text } = LogFile::empty(number);
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let header = decode::<VersionOnly>(lines.next().unwrap_or_default(), VERSION);
    if let Err(error @ DecodeError::NewerVersion) = header {
        files.reject(&name, bytes, error);
        return Vec::new();
    }

    let parsed: Vec<Option<Ending>> = lines.map(|line| serde_json::from_slice(line).ok()).collect();
    let endings: Vec<Ending> = parsed.iter().flatten().copied().collect();
    if header.is_err() || endings.len() < parsed.len() {
        let _lock = files.lock();
        files.reject(&name, bytes, DecodeError::Damaged);
        if files.read(&name).is_none() {
            text.extend(lines_of(&endings));
            files.write(&name, text);
        }
    }
    endings
}

/// Gives each ending that has no time its place in `log` instead. That keeps such endings in order, and
/// before all others.
pub(super) fn date_by_order(log: &mut [Ending]) {
    for (place, ending) in (1..).zip(log.iter_mut().filter(|ending| ending.time == 0)) {
        ending.time = place;
    }
}

/// Reads the whole log, in the order in which it was written.
pub(super) fn load_all(files: &mut ProgressFiles) -> Vec<Ending> {
    let mut log = Vec::new();
    for number in 1.. {
        let Some(bytes) = files.read(&file_name(number)) else { break };
        log.extend(parse_file(files, number, &bytes));
    }
    date_by_order(&mut log);
    log
}

/// Returns how many files the log has.
fn count_files(files: &mut ProgressFiles) -> u32 {
    (1..).take_while(|&number| files.read(&file_name(number)).is_some()).last().unwrap_or(0)
}

/// Returns the file that new lines go in. That is the last one, or a new one if the last is full, is of
/// another version, or cannot be mended.
pub(super) fn file_to_append_to(files: &mut ProgressFiles) -> LogFile {
    let number = count_files(files);
    let name = file_name(number);
    let Some(bytes) = files.read(&name) else { return LogFile::empty(number + 1) };

    // The file is parsed only to find out whether it is damaged or from a newer puz.
    parse_file(files, number, &bytes);

    let text = files.read(&name).and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
    let version = text.lines().next().and_then(|header| version_of(header.as_bytes()));
    let has_room = text.len() < FULL_FILE_BYTES && text.ends_with('\n');
    if version == Some(VERSION) && has_room && !files.is_protected(&name) {
        LogFile { name, text }
    } else {
        LogFile::empty(number + 1)
    }
}

/// Adds `endings` to the end of the log. The caller must hold the folder's lock.
pub(super) fn append(files: &mut ProgressFiles, endings: &[Ending]) {
    if !endings.is_empty() {
        let LogFile { name, mut text } = file_to_append_to(files);
        text.extend(lines_of(endings));
        files.write(&name, text);
    }
}

/// Deletes the whole log. The last file goes first, so that an interruption leaves no gap.
pub(super) fn clear(files: &mut ProgressFiles) {
    let _lock = files.lock();
    for number in (1..=count_files(files)).rev() {
        files.remove(&file_name(number));
    }
}

impl PlayerRecord {
    /// Sums up the log, whose lines may be in any order.
    pub(super) fn from_log(mut log: Vec<Ending>) -> PlayerRecord {
        log.sort_by_key(|ending| match ending.game {
            FinishedGame::Accordion(deal) => (ending.time, deal.id),
            FinishedGame::Dinosaurs { .. } => (ending.time, 0),
        });

        // The best ending of each deal, in the order in which the deals first ended.
        let mut deals: Vec<FinishedDeal> = Vec::new();
        let mut index_by_id = HashMap::new();
        let mut solved = HashMap::new();

        for Ending { game, .. } in log {
            match game {
                FinishedGame::Accordion(deal) => {
                    let index = *index_by_id.entry(deal.id).or_insert(deals.len());
                    match deals.get_mut(index) {
                        Some(earlier) if deal.merit() > earlier.merit() => *earlier = deal,
                        Some(_) => {}
                        None => deals.push(deal),
                    }
                }
                FinishedGame::Dinosaurs { objective: AsText(objective), helped } => {
                    // An objective that begins with every tile in place is no puzzle.
                    if !objective.board().is_solved() {
                        let is_unaided: &mut bool = solved.entry(objective).or_default();
                        *is_unaided |= !helped;
                    }
                }
            }
        }
        PlayerRecord { deal_results: tally_deals(&deals), solved }
    }
}

/// Returns the totals for each combination of rules and deal size. Streaks follow the order of `deals`.
fn tally_deals(deals: &[FinishedDeal]) -> Vec<DealResults> {
    let mut tallies = BTreeMap::new();
    for &FinishedDeal { rules: AsText(rules), cards, score, won, helped, .. } in deals {
        let no_results = || DealResults { rules, cards, best: score, ..DealResults::default() };
        let results = tallies.entry((rules.brief(), cards)).or_insert_with(no_results);

        let is_unaided_win = won && !helped;
        results.played += 1;
        results.won += u64::from(is_unaided_win);
        results.won_with_help += u64::from(won && helped);
        results.best = results.best.min(score);
        results.streak = if is_unaided_win { results.streak + 1 } else { 0 };
        results.longest_streak = results.longest_streak.max(results.streak);
    }
    tallies.into_values().collect()
}
