use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use proptest::prelude::*;
use puz::accordion::{Analysis, Card, DealSize, Limits, Obstacle, Question, Solvable, Solver, Table};

use crate::generated::{game, seeded_config};
use crate::sandbox::{FOUR_CARDS, Sandbox, eval};

/// Its first four cards make it too hard for the default budget.
pub(crate) const UNDECIDED: &str = "deal DK C2 HK D2 S8 S4 C5 S9 C4 C6 H6 H8 S6 CQ SQ CJ HJ C9 H5 H7 S5 HQ \
    H4 S3 H9 C7 S7 H3 SJ C3 ST CT C8 HT D1";

fn best(solver: &mut Solver, table: &Table, budget: u64) -> Analysis {
    let limits = Limits { budget, ..Limits::default() };
    solver.search(table, Question::Best, limits, &mut |_| ControlFlow::Continue(())).unwrap()
}

fn best_by_trying_everything(table: Table, known: &mut HashMap<Vec<Card>, usize>) -> usize {
    if let Some(&score) = known.get(table.tops()) {
        return score;
    }
    let scores = table.moves().map(|mv| best_by_trying_everything(table.apply(mv).unwrap(), known));
    let score = scores.min().unwrap_or(table.score());
    known.insert(table.tops().to_vec(), score);
    score
}

proptest! {
    #![proptest_config(seeded_config(400))]

    #[test]
    fn best_agrees_with_a_plain_exhaustive_search((_, table) in game(1..=16, 2)) {
        let analysis = best(&mut Solver::new(), &table, u64::MAX);
        prop_assert_eq!(analysis.best(), Some(best_by_trying_everything(table, &mut HashMap::new())));
        let end = analysis.line.iter().fold(table, |table, &mv| table.apply(mv).unwrap());
        prop_assert_eq!(Some(end.score()), analysis.best());
    }

    #[test]
    fn the_bounds_hold_whatever_the_budget((_, table) in game(8..=14, 0), budget in 0..300_u64) {
        let analysis = best(&mut Solver::new(), &table, budget);
        let truth = best_by_trying_everything(table, &mut HashMap::new());
        prop_assert!((analysis.lower_bound..=analysis.upper_bound).contains(&truth));
        prop_assert!(analysis.positions <= budget);
    }

    #[test]
    fn neither_the_cpu_nor_earlier_searches_change_an_answer((deal, table) in game(10..=52, 30)) {
        let mut used = Solver::portable();
        best(&mut used, &deal, 5000);
        prop_assert_eq!(best(&mut used, &table, 20_000), best(&mut Solver::new(), &table, 20_000));
    }
}

#[test]
fn a_search_stops_when_its_watcher_breaks() {
    let table: Table = UNDECIDED["deal ".len()..].parse().unwrap();
    assert!(
        Solver::new()
            .search(&table, Question::Solvable, Limits::default(), &mut |_| ControlFlow::Break(()))
            .is_err()
    );
}

#[test]
fn following_hints_wins() {
    for number in 1..=10 {
        let mut table = Table::numbered(number, DealSize::FULL);
        while !table.is_won() {
            let analysis = best(&mut Solver::new(), &table, Limits::default().budget);
            assert_eq!(analysis.solvable, Solvable::Yes);
            table = table.apply(analysis.line[0]).unwrap();
        }
    }
}

#[test]
fn a_win_once_found_outlives_the_budget() {
    let first = eval("deal 3; hint").stdout;
    eval(&format!("deal 3; hint; {first} budget 1; solve; check solved")).exits(0);
}

#[test]
fn hint_names_the_move_that_lost_and_the_undos_back() {
    let lost = "deal S1 S2 S3 S4 H4 D4; b1; e1 b1; c1; hint";
    eval(&format!("{lost}; undo 1; check solvable = yes")).exits(0).says("lost by c1, move 4; `undo 1`");
    eval("deal C5 C2 H2 H9 H8; c1; c1 c1; hint").prints("none\n").says("lost by c1, move 1; `undo 2`");
    eval(&format!("{FOUR_CARDS}; b1; hint")).says("could not be won from the start");
}

#[test]
fn unknown_comes_with_its_bounds() {
    let run = Sandbox::new().run(&["--budget", "10", "-e", "deal 2; solvable; best; solve"]);
    run.exits(0).shows("unknown\nunknown\nmove ").says("at least 1 and at most").says("no win was found");
}

/// Each move that any line makes, as the card that moves and the card that it covers.
fn every_landing(table: Table, seen: &mut HashSet<Vec<Card>>, landings: &mut HashSet<[Card; 2]>) {
    for mv in table.moves().filter(|_| !seen.contains(table.tops())).collect::<Vec<_>>() {
        landings.insert([mv.from, mv.target().unwrap()].map(|pile| table.top(pile).unwrap()));
        every_landing(table.apply(mv).unwrap(), seen, landings);
    }
    seen.insert(table.tops().to_vec());
}

#[test]
fn every_obstacle_is_true_and_loses_the_game() {
    let mut kinds = HashSet::new();
    for words in ["classic", "relaxed", "skidoo", "bayan", "left 1 2 piles 3 match suit", "revenge HK"] {
        for deal in 0..400 {
            let table = Table::numbered(deal, DealSize::new(4 + deal as usize % 8).unwrap())
                .under(puz::lang::parse_rules(words).unwrap());
            let (mut seen, mut landings) = (HashSet::new(), HashSet::new());
            every_landing(table, &mut seen, &mut landings);
            let reachable =
                table.reachable(Limits::default(), &mut |_| ControlFlow::Continue(())).unwrap().unwrap();
            assert_eq!(reachable.rows, seen.len() as u64);
            let Some(obstacle) = table.obstacle() else { continue };
            let holds = |&[card, onto]: &[Card; 2]| match &obstacle {
                Obstacle::NoRevengeCard => true,
                Obstacle::Disconnected(cards) => cards.contains(&card) == cards.contains(&onto),
                Obstacle::Frozen(cards) => !cards.contains(&card) && !cards.contains(&onto),
                Obstacle::Walls(walls) => walls.iter().all(|&[left, _]| {
                    (table.label_of(card) <= table.label_of(left))
                        == (table.label_of(onto) <= table.label_of(left))
                }),
            };
            assert!(!reachable.has_win && landings.iter().all(holds), "{words}, deal {deal}: {obstacle:?}");
            kinds.insert(std::mem::discriminant(&obstacle));
        }
    }
    assert_eq!(kinds.len(), 4);
}
