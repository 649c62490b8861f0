//! Plays thousands of random gestures on two devices, and checks the page's session against a simple model.
//!
//! In the model, no saved position changes except by a move in that game, by its removal, or by the import
//! of a further position of it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::page::Page;

const SEEDS: u64 = 3;
const STEPS_PER_SEED: usize = 700;
const CHOICES: [&str; 6] =
    ["deal 3 cards 9", "deal C2 C3 C4 C5 C6", "deal AS 2S 2H", "objective 1", "objective 21", "objective 41"];

/// The statement that starts a game, and then one for each of its moves.
type Position = Vec<String>;

/// What the model knows of a saved game.
#[derive(Clone, Debug, PartialEq)]
struct Saved {
    position: Position,
    /// Whether the game is won, lost or in progress, in the export's words.
    stage: String,
    time: u64,
}

/// The saved games, by their ids.
type SavedGames = BTreeMap<u64, Saved>;

/// A page, and what the model expects of it.
struct Device {
    page: Page,
    saved: SavedGames,
    /// The id of the game on show, once it has been saved.
    id: Option<u64>,
    /// The positions that Undo and Redo move through, and the index of the one on show.
    history: Vec<Position>,
    index: usize,
}

fn saved_games(export: &str) -> SavedGames {
    let export: Value = serde_json::from_str(export).unwrap();
    let saved = |game: &Value| Saved {
        position: serde_json::from_value(game["statements"].clone()).unwrap(),
        stage: game["stage"].as_str().unwrap().to_owned(),
        time: game["time"].as_u64().unwrap(),
    };
    let with_moves = export["games"].as_array().unwrap().iter().filter(|game| game["stage"] != "untouched");
    with_moves.map(|game| (game["id"].as_u64().unwrap(), saved(game))).collect()
}

/// Returns the position on show, which is read from its link.
fn position_on_show(page: &mut Page) -> Position {
    let fields: BTreeMap<String, String> = serde_urlencoded::from_str(&page.link()).unwrap();
    fields["game"].split('_').map(str::to_owned).collect()
}

impl Device {
    fn new() -> Device {
        let mut device =
            Device { page: Page::new(), saved: SavedGames::new(), id: None, history: vec![], index: 0 };
        device.choose(CHOICES[0], false);
        device
    }

    fn position(&self) -> Position {
        self.history[self.index].clone()
    }

    /// Expects a game to have been laid out, with each of its moves to undo.
    fn lay_out(&mut self, id: Option<u64>, position: &Position) {
        self.id = id;
        self.history = (1..=position.len()).map(|length| position[..length].to_vec()).collect();
        self.index = position.len() - 1;
    }

    /// Chooses a game, which must continue the latest one in progress that has the same start.
    fn choose(&mut self, statement: &str, is_by_link: bool) {
        let mut stranger = Page::new();
        stranger.play(&[statement]);
        let start = position_on_show(&mut stranger);
        if is_by_link {
            self.page.post("link", &stranger.link());
        } else {
            self.page.play(&[statement]);
        }

        let same =
            self.saved.iter().filter(|(_, game)| game.stage == "in-progress" && game.position[0] == start[0]);
        match same.max_by_key(|(_, game)| game.time).map(|(&id, game)| (id, game.position.clone())) {
            Some((id, position)) => self.lay_out(Some(id), &position),
            None => self.lay_out(None, &start),
        }
    }

    /// Makes a gesture that may add a step to the game on show.
    fn step(&mut self, gesture: &str) {
        self.page.post("gesture", gesture);
        let position = position_on_show(&mut self.page);
        assert_eq!(position[0], self.position()[0]);
        if position != self.position() {
            self.history.truncate(self.index + 1);
            self.history.push(position);
            self.index += 1;
            self.accept_move();
        }
    }

    /// Presses Undo or Redo, which must be refused unless the history has a position at `index`.
    fn travel(&mut self, gesture: &str, index: Option<usize>) {
        let index = index.filter(|&index| index < self.history.len());
        let reply = self.page.post("gesture", gesture);
        assert_eq!(reply["advice"]["refusal"].is_string(), index.is_none());
        if let Some(index) = index {
            self.index = index;
            self.accept_move();
        }
    }

    /// Expects the game on show to have been saved at its new position, or dropped if that is its start.
    fn accept_move(&mut self) {
        let actual = saved_games(&self.page.export());
        self.id = self.id.or(actual.keys().copied().find(|id| !self.saved.contains_key(id)));
        let id = self.id.unwrap();
        if self.position().len() == 1 {
            self.saved.remove(&id);
        } else {
            self.saved.insert(id, Saved { position: self.position(), ..actual[&id].clone() });
        }
    }

    /// Resumes or removes one of the listed games, if there are any.
    fn change_listed_game(&mut self, action: &str, random: &mut fastrand::Rng) {
        let record = self.page.get("record");
        let Some(listed) = pick(record["left"].as_array().unwrap(), random) else { return };
        let id: u64 = listed["id"].as_str().unwrap().parse().unwrap();
        self.page.change_game(action, &json!(id.to_string()));
        if action == "remove" {
            self.saved.remove(&id);
        } else {
            self.lay_out(Some(id), &self.saved[&id].position.clone());
        }
    }

    /// Imports a file, of whose games only the further positions may arrive.
    fn import(&mut self, export: &str) {
        self.page.import(export);
        let distance = |game: &Saved| (game.stage == "won", game.position.len(), game.time);
        for (id, game) in saved_games(export) {
            if self.saved.get(&id).is_none_or(|own| distance(&game) > distance(own)) {
                if self.id == Some(id) && game.position != self.position() {
                    self.lay_out(Some(id), &game.position);
                }
                self.saved.insert(id, game);
            }
        }
    }

    fn check(&mut self, context: &str) {
        assert_eq!(saved_games(&self.page.export()), self.saved, "{context}");
        assert_eq!(position_on_show(&mut self.page), self.position(), "{context}");

        let state = self.page.get("state");
        let can_travel = [self.index > 0, self.index + 1 < self.history.len()];
        assert_eq!([&state["canUndo"], &state["canRedo"]], can_travel, "{context}");
        assert_eq!(state["warning"], Value::Null, "{context}");
    }
}

/// Picks one of `items` at random, if there are any. A seed picks the same on 32-bit and 64-bit machines.
fn pick<'a, T>(items: &'a [T], random: &mut fastrand::Rng) -> Option<&'a T> {
    items.get(random.u32(..items.len().max(1) as u32) as usize)
}

/// Does one random thing on `device`. An export is added to `exports`, and an import is one of those.
fn act(device: &mut Device, exports: &mut Vec<String>, random: &mut fastrand::Rng) {
    let is_deal = device.position()[0].starts_with("deal");
    match random.u32(..100) {
        0..34 => device.step(if is_deal { "move random" } else { "place random" }),
        34..39 => device
            .step(pick(&["solve 1", "hint", "remove a"][..if is_deal { 2 } else { 3 }], random).unwrap()),
        39..42 => device.step("restart"),
        42..54 => device.travel("undo", device.index.checked_sub(1)),
        54..60 => device.travel("redo", Some(device.index + 1)),
        60..76 => device.choose(pick(&CHOICES, random).unwrap(), random.bool()),
        76..81 => device.change_listed_game("resume", random),
        81..83 => device.change_listed_game("remove", random),
        83..88 => {
            device.page.reload();
            device.lay_out(device.id, &device.position());
        }
        // A second tab that has not seen the last change.
        88..90 => assert!(device.page.request("gesture", "revision=999999", Some(b"restart")).is_err()),
        90..95 => exports.push(device.page.export()),
        _ => {
            if let Some(export) = pick(exports, random) {
                device.import(export);
            }
        }
    }
}

#[test]
fn no_saved_position_changes_except_by_a_move_in_that_game() {
    for seed in 0..SEEDS {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut devices = [Device::new(), Device::new()];
        let mut exports = Vec::new();
        for step in 0..STEPS_PER_SEED {
            let device = &mut devices[usize::from(random.bool())];
            act(device, &mut exports, &mut random);
            device.check(&format!("seed {seed}, step {step}"));
        }

        let records = [(); 2].map(|()| {
            let mut page = Page::new();
            exports.sort_by_cached_key(|_| random.u32(..));
            exports.iter().for_each(|export| drop(page.import(export)));
            page.get("record")
        });
        assert_eq!(records[0], records[1], "seed {seed}");
    }
}
