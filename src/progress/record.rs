//! The finished games: a line of JSON for each ending, under a line with the version.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::AsText;
use super::files::{DecodeError, Nothing, ProgressFiles, decode, encode};
use crate::accordion::Rules;
use crate::dinosaurs::Objective;
use crate::interpreter::{DealResults, PlayerRecord};
use crate::scene::Scene;

const VERSION: u32 = 1;
/// A file is rewritten for each line, so past this size another is begun.
const FULL_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub(super) enum Finished {
    Accordion(FinishedDeal),
    Dinosaurs { objective: AsText<Objective>, helped: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct FinishedDeal {
    /// Of the endings with one id, the best counts.
    id: u64,
    rules: AsText<Rules>,
    cards: u8,
    score: u8,
    won: bool,
    helped: bool,
}

impl FinishedDeal {
    fn merit(&self) -> impl Ord + use<> {
        (self.won, self.won && !self.helped, std::cmp::Reverse(self.score))
    }
}

impl Finished {
    /// A game that was over before it began is none.
    pub(super) fn of(scene: &Scene, id: u64, helped: bool) -> Option<Finished> {
        match scene {
            _ if !scene.has_moves() => None,
            Scene::Accordion(game) if game.table.is_won() || !game.table.can_go_on() => {
                let (cards, score, won) =
                    (game.size().get() as u8, game.table.score() as u8, game.table.is_won());
                Some(Finished::Accordion(FinishedDeal {
                    id,
                    rules: AsText(game.rules()),
                    cards,
                    score,
                    won,
                    helped,
                }))
            }
            Scene::Dinosaurs(game) if game.board.is_solved() => {
                Some(Finished::Dinosaurs { objective: AsText(game.objective?), helped })
            }
            _ => None,
        }
    }
}

fn name(number: u32) -> String {
    format!("finished-{number}.jsonl")
}

/// The endings in a file that can be read.
fn endings_in(files: &mut ProgressFiles, name: &str, bytes: &[u8]) -> Vec<Finished> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    if let Err(why) = decode::<Nothing>(lines.next().unwrap_or_default(), VERSION) {
        files.spare(name, why);
        return Vec::new();
    }
    lines
        .filter_map(|line| {
            serde_json::from_slice(line).map_err(|_| files.spare(name, DecodeError::Damaged)).ok()
        })
        .collect()
}

/// Oldest first.
pub(super) fn endings(files: &mut ProgressFiles) -> Vec<Finished> {
    let read = |number| files.read(&name(number)).map(|bytes| endings_in(files, &name(number), &bytes));
    (1..).map_while(read).flatten().collect()
}

/// The name and the text of the file that takes new lines. After a damaged one, another is begun.
pub(super) fn open_file(files: &mut ProgressFiles) -> (String, String) {
    let last = (1..).map_while(|number| Some((number, files.read(&name(number))?))).last();
    let Some((number, bytes)) = last else { return (name(1), encode(&Nothing {}, VERSION) + "\n") };
    endings_in(files, &name(number), &bytes);
    match String::from_utf8(bytes) {
        Ok(text) if !files.is_spared(&name(number)) && text.len() < FULL_BYTES && text.ends_with('\n') => {
            (name(number), text)
        }
        _ => (name(number + 1), encode(&Nothing {}, VERSION) + "\n"),
    }
}

pub(super) fn append(files: &mut ProgressFiles, endings: &[Finished]) {
    let (name, mut text) = open_file(files);
    text.extend(endings.iter().filter_map(|ending| Some(serde_json::to_string(ending).ok()? + "\n")));
    files.write(&name, text);
}

impl PlayerRecord {
    pub(super) fn of(endings: Vec<Finished>) -> PlayerRecord {
        let (mut deals, mut places, mut solved) =
            (Vec::<FinishedDeal>::new(), HashMap::new(), HashMap::new());
        for ending in endings {
            match ending {
                Finished::Accordion(deal) => {
                    let place = *places.entry(deal.id).or_insert(deals.len());
                    match deals.get_mut(place) {
                        Some(earlier) if deal.merit() > earlier.merit() => *earlier = deal,
                        Some(_) => {}
                        None => deals.push(deal),
                    }
                }
                Finished::Dinosaurs { objective: AsText(objective), .. } if objective.board().is_solved() => {
                }
                Finished::Dinosaurs { objective: AsText(objective), helped } => {
                    *solved.entry(objective).or_default() |= !helped
                }
            }
        }
        PlayerRecord { standings: standings(&deals), solved }
    }
}

fn standings(deals: &[FinishedDeal]) -> Vec<DealResults> {
    let mut standings = BTreeMap::new();
    for &FinishedDeal { rules: AsText(rules), cards, score, won, helped, .. } in deals {
        let new = || DealResults { rules, cards, best: score, ..DealResults::default() };
        let standing = standings.entry((rules.brief(), cards)).or_insert_with(new);
        standing.played += 1;
        standing.won += u64::from(won && !helped);
        standing.won_with_help += u64::from(won && helped);
        standing.best = standing.best.min(score);
        standing.streak = if won && !helped { standing.streak + 1 } else { 0 };
        standing.longest_streak = standing.longest_streak.max(standing.streak);
    }
    standings.into_values().collect()
}
