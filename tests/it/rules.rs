//! The Accordion family, against a plain search that shares no code with the solver.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::subsequence;
use puz::accordion::{Card, DealSize, Table};

use crate::generated::seeded_config;
use crate::sandbox::{Sandbox, eval};

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    left: Vec<usize>,
    right: Vec<usize>,
    matches: Vec<&'static str>,
    piles: usize,
    /// The place of the card that must be left showing.
    revenge: Option<usize>,
    discards: bool,
    dealt: usize,
}

/// What trying everything finds from one row.
#[derive(Clone, Copy)]
pub(crate) struct Truth {
    pub(crate) best: usize,
    pub(crate) wins: u64,
}

impl Rules {
    pub(crate) fn words(&self) -> String {
        let distances = |direction: &str, set: &[usize]| {
            set.iter()
                .fold(if set.is_empty() { "" } else { direction }.to_owned(), |text, n| format!("{text} {n}"))
        };
        let revenge =
            self.revenge.map_or(String::new(), |place| format!("revenge {}", char::from(b'a' + place as u8)));
        let (left, right, discard) = (
            distances("left", &self.left),
            distances("right", &self.right),
            if self.discards { "discard" } else { "" },
        );
        format!(
            "{left} {right} match {} piles {} {revenge} {discard} dealt {}",
            self.matches.join(" "),
            self.piles,
            self.dealt
        )
    }

    fn children(&self, row: &[Card]) -> Vec<Vec<Card>> {
        let mut children = Vec::new();
        for (from, onto) in (0..row.len()).flat_map(|from| (0..row.len()).map(move |onto| (from, onto))) {
            let (one, other) = (row[from], row[onto]);
            let holds = |way: &&str| match *way {
                "suit" => one.suit() == other.suit(),
                "rank" => one.rank() == other.rank(),
                _ => *way == "any" || one.suit().is_red() != other.suit().is_red(),
            };
            if if onto < from { &self.left } else { &self.right }.contains(&from.abs_diff(onto))
                && self.matches.iter().any(holds)
            {
                let stays = row.iter().filter(|&&card| card != one && !(self.discards && card == other));
                children.push(stays.map(|&card| if card == other { one } else { card }).collect());
            }
        }
        children
    }

    pub(crate) fn truth(&self, deal: &[Card], row: &[Card], known: &mut HashMap<Vec<Card>, Truth>) -> Truth {
        if let Some(&truth) = known.get(row) {
            return truth;
        }
        let below: Vec<Truth> =
            self.children(row).iter().map(|child| self.truth(deal, child, known)).collect();
        let is_won = row.len() <= self.piles
            && self.revenge.is_none_or(|place| deal.get(place).is_some_and(|card| row.contains(card)));
        let best = below.iter().map(|truth| truth.best).min().unwrap_or(row.len());
        let truth = Truth { best, wins: if is_won { 1 } else { below.iter().map(|truth| truth.wins).sum() } };
        known.insert(row.into(), truth);
        truth
    }
}

pub(crate) fn rules() -> impl Strategy<Value = Rules> {
    let distances =
        || prop_oneof![Just(vec![1, 3]), Just(vec![]), subsequence(vec![1, 2, 3, 4, 5, 9], 1..=3)];
    let matches = prop_oneof![2 => Just(vec!["suit", "rank"]), 1 => subsequence(vec!["suit", "rank", "red-black", "any"], 1..=2)];
    let end = prop_oneof![
        (1..=3_usize, prop::option::of(0..11_usize)).prop_map(|(piles, revenge)| (piles, revenge, false)),
        Just((1, None, false)),
        (0..=2_usize).prop_map(|piles| (piles, None, true)),
    ];
    (distances(), prop_oneof![Just(vec![]), distances()], matches, end, prop_oneof![Just(52), 1..6_usize])
        .prop_map(|(left, right, matches, (piles, revenge, discards), dealt)| {
            let left = if left.is_empty() && right.is_empty() { vec![1, 3] } else { left };
            Rules { left, right, matches, piles, revenge, discards, dealt }
        })
}

proptest! {
    #![proptest_config(seeded_config(40))]

    #[test]
    fn the_solver_agrees_with_trying_everything_under_any_rules(games in prop::collection::vec((rules(), any::<u32>(), 1..=11_usize), 25)) {
        let mut script = String::new();
        for (rules, number, cards) in games {
            let deal = Table::numbered(number, DealSize::new(cards).unwrap());
            let Truth { best, wins } = rules.truth(deal.tops(), deal.tops(), &mut HashMap::new());
            let (solvable, end) = if wins > 0 { ("yes", "solved".to_owned()) } else { ("no", format!("stuck and score = {best}")) };
            script += &format!("rules {}; deal {deal}; check solvable = {solvable}; check best = {best}; solve; check {end}\n", rules.words());
        }
        eval(&script).exits(0);
    }
}

#[test]
fn saves_and_recordings_carry_the_rules_and_the_stock() {
    let sandbox = Sandbox::new();
    let play = "rules bayan; rules relaxed dealt 2; deal 3 cards 9; solve; undo; flip 2; table; stock; save game; record it";
    let played = sandbox.run(&["-e", play]);
    let loaded = sandbox.run(&["-e", "load game; table; stock; check rules = relaxed dealt 2"]);
    assert!(played.exits(0).stdout.ends_with(&loaded.exits(0).stdout));
    assert!(
        sandbox.read("it.puz").contains("\nrules relaxed dealt 2\ndeal 3 cards 9\n")
            && sandbox.read("it.puz").contains("\ncheck stock = 5\n")
    );
    sandbox.run(&["test", "it.puz"]).exits(0);
}

#[test]
fn no_picture_shows_a_card_of_the_stock() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&[
        "--ascii",
        "-e",
        "rules relaxed dealt 2 revenge c; deal H2 H3 CQ; show; check; draw it",
    ]);
    run.shows("Stock: 1 card").shows("Rules: relaxed").shows("+1").never_mentions("Q");
    assert!(sandbox.read("it.svg").contains("dealt to c") && !sandbox.read("it.svg").contains(">Q"));
    eval("rules revenge HK; deal H2 H3; show").shows("cannot be won");
}

#[test]
fn stray_cards_that_read_as_moves_get_their_fix() {
    eval("deal HK\nH7 S2").exits(1).says("error[malformed]").says("put `deal` before them");
}

#[test]
fn a_survey_has_its_rules_and_is_not_mixed_with_others() {
    let sandbox = Sandbox::new();
    let survey = |rules: &str| {
        sandbox.run(&["survey", "1..9", "--cards", "8", "--rules", rules, "--output", "a.csv", "--resume"])
    };
    survey("skidoo").exits(0);
    assert!(
        sandbox.read("a.csv").lines().skip(1).all(|row| row.ends_with(",left 2 3 match suit rank piles 2"))
    );
    survey("left 3 2 piles 2").exits(0);
    survey("bayan").exits(2).says("a different survey");
    survey("left 0").exits(2).says("1 to 9");
}
