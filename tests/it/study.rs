//! Surveys over sizes, own deals, scripts and measures, and the queries that count wins.

use serde_json::Value;

use crate::sandbox::{Sandbox, eval};

const PLAY: &str = "while playing; move random; end";

#[test]
fn wins_and_winning_agree_with_a_script_that_tries_everything() {
    for rules in ["classic", "relaxed", "bayan", "left 1 2 right 1 discard", "skidoo piles 2", "revenge c"] {
        eval(&format!(
            "rules {rules}
            def agree
              let total = 0
              for m in moves
                move $m
                let total = $total + wins
                let after = solvable
                undo
                if $after = yes; check winning has $m; else; check not winning has $m; end
              end
              check wins = $total
            end
            for n in 1..60; deal $n cards 8; if playing; do agree; move random; if playing; do agree; end; end; end"
        ))
        .exits(0);
    }
    eval("deal HK H7; wins; b1; wins; deal HK S7; wins; winning").prints("1\n1\n0\nnone\n");
    eval("budget 5; deal 1; wins; winning").prints("unknown\nunknown\n").says("budget ran out");
}

#[test]
fn a_last_card_that_matches_only_the_second_is_soon_known_to_lose() {
    eval("budget 100000; deal C3 D5 C5 S5 H7 C8 S3 S8 H2 ST C6 CQ C4 CJ C7 S4 CT H5 S7 HK SK S2 HT S6 CK H4 C2 D1; solvable").prints("no\n");
}

#[test]
fn rows_go_by_size_and_are_the_same_on_any_threads_and_in_any_range() {
    let survey = |range, jobs, seed| {
        let arguments = [
            "survey",
            range,
            "--cards",
            "11..12",
            "-e",
            PLAY,
            "--measure",
            "score",
            "-o",
            "-",
            "-j",
            jobs,
            "--seed",
            seed,
        ];
        Sandbox::new().run(&arguments).exits(0).says("score: mean").stdout.clone()
    };
    let whole = survey("1..300", "1", "0");
    assert!(
        whole.starts_with("deal,cards,score,source\n1,11,")
            && whole.lines().nth(301).unwrap().starts_with("1,12,")
    );
    assert_eq!(whole, survey("1..300", "5", "0"));
    assert!(survey("200..210", "2", "0").lines().all(|row| whole.lines().any(|other| other == row)));
    let scores =
        |csv: &str| csv.lines().map(|row| row.split(',').nth(2).unwrap().to_owned()).collect::<Vec<_>>();
    assert_ne!(scores(&whole), scores(&survey("1..300", "1", "1")));
}

#[test]
fn own_deals_are_numbered_by_line_and_a_bad_one_is_named() {
    let sandbox =
        Sandbox::new().with("mine.txt", "HK H7\r\n\r\nKH 7H QS KS\r\n").with("bad.txt", "HK\nHK HK\n");
    let run = sandbox.run(&[
        "survey",
        "--deals",
        "mine.txt",
        "--measure",
        "best",
        "--measure",
        "2 * count moves",
        "-o",
        "-",
    ]);
    run.exits(0).shows("deal,cards,best,2 * count moves,source\n1,2,1,2,s").shows("\n3,4,2,6,s");
    sandbox.run(&["survey", "--deals", "bad.txt"]).exits(2).says("bad.txt:2");
}

#[test]
fn a_script_that_fails_names_the_first_such_deal_and_none_writes_a_file() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["survey", "1..500", "--cards", "18", "-e", "check solvable = yes"])
        .exits(1)
        .says("at deal 3 of 18 cards");
    sandbox.run(&["survey", "1..5", "-e", "save game"]).exits(1).says("writes no files");
    sandbox.run(&["survey", "1..5", "--measure", "scroe"]).exits(2).says("`score`");
    sandbox.run(&["survey", "1..5", "--measure", "$n"]).exits(2).says("$n");
    assert!(sandbox.names().is_empty());
}

#[test]
fn resume_decides_unknown_rows_again_and_refuses_another_source() {
    let sandbox = Sandbox::new().with("s.puz", "load helper").with("helper.puz", "echo 1");
    let survey = |more: &[&str]| {
        sandbox.run(
            &[
                &[
                    "survey",
                    "1..9",
                    "--cards",
                    "16..17",
                    "--script",
                    "s.puz",
                    "--measure",
                    "best + 1",
                    "-o",
                    "a.csv",
                    "--resume",
                ],
                more,
            ]
            .concat(),
        )
    };
    survey(&["--budget", "3"]).exits(0).shows("unknown");
    survey(&[]).exits(0).never_mentions("unknown");
    survey(&["--seed", "1"]).exits(2).says("another survey");
    survey(&["--measure", "score"]).exits(2).says("another survey");
    std::fs::write(sandbox.path("helper.puz"), "move random").unwrap();
    survey(&[]).exits(2).says("another survey");
}

#[test]
fn merged_parts_give_the_whole_surveys_file_summary_and_chart() {
    let sandbox = Sandbox::new();
    let survey = |range, name: &str| {
        let (csv, svg) = (format!("{name}.csv"), format!("{name}.svg"));
        let measures =
            ["-e", "let t = \"=<b>&\"", "--measure", "best", "--measure", "solvable", "--measure", "$t"];
        sandbox
            .run(
                &[
                    &["survey", range, "--cards", "8..10", "-o", &csv, "--plot", &svg, "--json"],
                    &measures[..],
                ]
                .concat(),
            )
            .exits(0)
            .stdout
            .clone()
    };
    let (whole, ..) = (survey("1..90", "whole"), survey("1..50", "a"), survey("41..90", "b"));
    sandbox
        .run(&["survey", "--merge", "b.csv", "a.csv", "-o", "m.csv", "--plot", "m.svg", "--json"])
        .prints(&whole)
        .says("overlap");
    assert_eq!(
        [sandbox.read("m.csv"), sandbox.read("m.svg")],
        [sandbox.read("whole.csv"), sandbox.read("whole.svg")]
    );
    assert!(sandbox.read("m.csv").contains(",'=<b>&,"));
    assert!(
        roxmltree::Document::parse(&sandbox.read("m.svg"))
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("mean best"))
    );
    let summary: Value = serde_json::from_str(&whole).unwrap();
    let measures = &summary["sizes"][2]["measures"];
    assert_eq!(
        (&summary["sizes"][2]["cards"], &measures["best"]["counts"]["1"]),
        (&10.into(), &measures["solvable"]["counts"]["yes"])
    );
}
