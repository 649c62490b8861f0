use proptest::prelude::*;

use crate::generated::{program, script, seeded_config};
use crate::sandbox::Sandbox;

fn formatted(script: &str) -> String {
    Sandbox::new().pipe(&["fmt", "-"], script).exits(0).stdout.clone()
}

/// Every value and error code, in order. A wrapped deal is more statements, which print nothing.
fn meaning(script: &str) -> Vec<String> {
    let run = Sandbox::new().pipe(
        &["--json", "--keep-going", "--seed", "1", "--budget", "2000", "-"],
        format!("{script}\n\ntable; tiles"),
    );
    let objects = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    objects
        .map(|object| format!("{} {}", object["value"], object["error"]["code"]))
        .filter(|said| said != "null null")
        .collect()
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn formatting_twice_changes_nothing_and_once_keeps_the_meaning(script in prop_oneof![script(), program()]) {
        let once = formatted(&script);
        prop_assert_eq!(&formatted(&once), &once);
        prop_assert_eq!(meaning(&once), meaning(&script));
        prop_assert_eq!(once.matches('#').count(), script.matches('#').count());
    }
}

#[test]
fn the_canonical_form() {
    let careless = "\n\n#!top\n  DEAL ah,10♠ # two\n    kc\n\n\n\nFOR n IN 1 .. 2;Check Score<=$n;  PLACE A20w\n#in\nEND\nCHECK FAILS malformed MOVE  1D";
    let canonical = "#!top\ndeal H1 ST  # two\n     CK\n\nfor n in 1..2\n  check score <= $n\n  place a20W\n  #in\nend\ncheck fails malformed move 1D\n";
    assert_eq!(formatted(careless), canonical);
}

#[test]
fn a_long_deal_is_wrapped() {
    let cards = puz::accordion::Table::example().to_string();
    let wrapped = formatted(&format!("deal {cards}"));
    assert_eq!(wrapped.lines().map(str::len).collect::<Vec<_>>(), [43; 4]);
}

#[test]
fn check_shows_the_difference_and_changes_nothing() {
    let sandbox = Sandbox::new().with_file("a.puz", "DEAL 1\r\n");
    sandbox.run(&["fmt", "--check", "."]).exits(1).shows("-DEAL 1\r\n+deal 1\r\n");
    assert_eq!(sandbox.read("a.puz"), "DEAL 1\r\n");
    sandbox.run(&["fmt", "."]).exits(0);
    assert_eq!(sandbox.read("a.puz"), "deal 1\r\n");
    sandbox.run(&["fmt", "--check", "."]).exits(0).prints("");
}

#[test]
fn a_file_with_errors_is_left_alone() {
    let sandbox = Sandbox::new().with_file("a.puz", "DEAL 1; mvoe b1").with_file("b.puz", "DEAL 1");
    sandbox.run(&["fmt", "a.puz", "b.puz"]).exits(2).says("a.puz:1:9");
    assert_eq!([sandbox.read("a.puz"), sandbox.read("b.puz")], ["DEAL 1; mvoe b1", "deal 1\n"]);
}
