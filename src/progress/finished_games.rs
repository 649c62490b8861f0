//! Logs the games that a player has finished, and sums the log up as a [`PlayerRecord`].
//!
//! The log is the files `finished-1.jsonl`, `finished-2.jsonl` and so on. Each begins with a line that
//! holds the version, and then has a line for each ending:
//!
//! ```text
//! {"version":1}
//! {"game":"accordion","id":7,"rules":"...","cards":52,"score":9,"won":false,"helped":false}
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::AsText;
use super::files::{DecodeError, ProgressFiles, VersionOnly, decode, encode};
use crate::accordion::Rules;
use crate::dinosaurs::Objective;
use crate::interpreter::{DealResults, PlayerRecord};
use crate::scene::Scene;

const VERSION: u32 = 1;
/// The size at which a file is full, and another is begun. Adding a line rewrites the whole file.
const FULL_FILE_BYTES: usize = 128 << 10;

/// One line of the log. The names of its variants and fields are the file's format.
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

/// Parses one file of the log. A bad line is skipped, and a bad version line skips the whole file.
/// Either way the file is protected from being overwritten.
fn parse_file(files: &mut ProgressFiles, name: &str, bytes: &[u8]) -> Vec<FinishedGame> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    if let Err(error) = decode::<VersionOnly>(lines.next().unwrap_or_default(), VERSION) {
        files.protect(name, error);
        return Vec::new();
    }

    let mut games = Vec::new();
    for line in lines {
        match serde_json::from_slice(line) {
            Ok(game) => games.push(game),
            Err(_) => files.protect(name, DecodeError::Damaged),
        }
    }
    games
}

/// Reads the whole log, with the oldest ending first.
pub(super) fn load_all(files: &mut ProgressFiles) -> Vec<FinishedGame> {
    let mut games = Vec::new();
    for name in (1..).map(file_name) {
        let Some(bytes) = files.read(&name) else { break };
        games.extend(parse_file(files, &name, &bytes));
    }
    games
}

/// Returns the file that new lines go in. That is the last one, or a new one if the last is full,
/// damaged or cut short.
pub(super) fn file_to_append_to(files: &mut ProgressFiles) -> LogFile {
    let last = (1..).map_while(|number| Some((number, files.read(&file_name(number))?))).last();
    let Some((number, bytes)) = last else { return LogFile::empty(1) };

    // The file is parsed only to protect it if it is damaged or from a newer puz.
    let name = file_name(number);
    parse_file(files, &name, &bytes);

    match String::from_utf8(bytes) {
        Ok(text) if !files.is_protected(&name) && text.len() < FULL_FILE_BYTES && text.ends_with('\n') => {
            LogFile { name, text }
        }
        _ => LogFile::empty(number + 1),
    }
}

/// Adds `games` to the end of the log. The caller must hold the folder's lock.
pub(super) fn append(files: &mut ProgressFiles, games: &[FinishedGame]) {
    let LogFile { name, mut text } = file_to_append_to(files);
    text.extend(games.iter().filter_map(|game| Some(serde_json::to_string(game).ok()? + "\n")));
    files.write(&name, text);
}

impl PlayerRecord {
    /// Sums up the log, which must have its oldest ending first.
    pub(super) fn from_log(log: Vec<FinishedGame>) -> PlayerRecord {
        // The best ending of each deal, in the order in which the deals first ended.
        let mut deals: Vec<FinishedDeal> = Vec::new();
        let mut index_by_id = HashMap::new();
        let mut solved = HashMap::new();

        for game in log {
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
