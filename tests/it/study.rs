//! Surveys over sizes, own deals, scripts and measures, and the queries that count wins.

use serde_json::Value;

use crate::sandbox::{Run, Sandbox, eval};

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
    let sandbox = Sandbox::new()
        .with_file("mine.txt", "HK H7\r\n\r\nKH 7H QS KS\r\n")
        .with_file("bad.txt", "HK\nHK HK\n");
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
    assert!(sandbox.file_names().is_empty());
}

#[test]
fn resume_decides_unknown_rows_again_and_refuses_another_source() {
    let sandbox = Sandbox::new().with_file("s.puz", "load helper").with_file("helper.puz", "echo 1");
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
    survey(&["--seed", "1"]).exits(2).says("a different survey");
    survey(&["--measure", "score"]).exits(2).says("a different survey");
    std::fs::write(sandbox.path("helper.puz"), "move random").unwrap();
    survey(&[]).exits(2).says("a different survey");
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

fn survey(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.shell(&format!("puz survey {line}"))
}

#[test]
fn a_script_that_would_be_ignored_or_cut_short_ends_the_survey() {
    let sandbox = Sandbox::new();
    survey(&sandbox, "1..9 --cards 9 -e 'rules relaxed'").exits(2).says("--rules 'relaxed'").prints("");
    survey(&sandbox, "1..9 --cards 9 -e 'rules relaxed; let t = table; deal $t'").exits(0);
    survey(&sandbox, "1..9 --cards 9 -e 'todo x; check score = 9'").exits(1).says("at deal 1 ");
    survey(&sandbox, "1..9 -e 'def f; quit; end' --measure 'do f'").exits(1).says("at deal 1 ");
}

#[test]
fn unknown_deals_widen_an_interval_and_are_counted_beside_a_mean() {
    let sandbox = Sandbox::new();
    let summary = |more: &str| {
        serde_json::from_str::<Value>(&survey(&sandbox, &format!("1..300 --cards 16 --json {more}")).stdout)
            .unwrap()
    };
    let rate = |more| summary(more)["sizes"][0]["measures"]["solvable"]["percent"]["yes"].clone();
    let (truth, hurried) = (rate("")["value"].as_f64(), rate("--budget 300"));
    assert!(
        hurried["value"].as_f64() < truth
            && hurried["low"].as_f64() < truth
            && truth < hurried["high"].as_f64(),
        "{hurried}"
    );

    let means = summary("--measure wins --budget 2000 --plot a.svg");
    let (wins, version) = (&means["sizes"][0]["measures"]["wins"], env!("CARGO_PKG_VERSION"));
    assert!(
        wins["left_out"] == wins["counts"]["unknown"]
            && wins["interval"][0].as_f64() >= Some(0.0)
            && means["version"] == version
    );
    assert!(
        sandbox.read("a.svg").contains(&format!("leaves out {} deals", wins["left_out"]))
            && sandbox.read("a.svg").contains(version)
    );
    survey(&sandbox, "1..300 --cards 16 --measure wins --budget 2000")
        .shows(&format!("leaving out {} deals", wins["left_out"]));
}

#[test]
fn rows_that_were_made_under_anything_else_are_never_mixed() {
    let sandbox = Sandbox::new()
        .with_file("lab/a.puz", "let s = \"helper\"; load $s")
        .with_file("lab/b.puz", "deal from deck");
    for (options, file, before, after) in [
        ("--script lab/a.puz", "lab/helper.puz", "move random", "solve 1"),
        ("--script lab/b.puz", "lab/deck.txt", "HK H7", "HK S7"),
    ] {
        let run = |line: &str| survey(&sandbox, &format!("{options} --measure score {line}"));
        std::fs::write(sandbox.path(file), before).unwrap();
        run("1..3 -o a.csv --force").exits(0);
        run("1..5 -o a.csv --resume").exits(0);
        std::fs::write(sandbox.path(file), after).unwrap();
        run("1..9 -o a.csv --resume").exits(2).says("a different survey");
        run("6..9 -o b.csv --force").exits(0);
        survey(&sandbox, "--merge a.csv b.csv").exits(2).says("a different survey");
    }
    for searching in ["-e solve --measure score", "-e 'if solvable = yes; end' --cards 1", "--measure hint"] {
        survey(&sandbox, &format!("1..2 --budget 50 {searching} -o c.csv --force"));
        survey(&sandbox, &format!("1..2 {searching} -o c.csv --resume")).says("budget");
    }
}

#[test]
fn merging_leaves_puzs_own_values_as_they_are_and_guards_formulas() {
    let sandbox = Sandbox::new();
    for text in ["0011", "1 234", "1e3", "4.0", "1e+05", "1,234", " a ", "-x", "say \"\"hi\"\""] {
        sandbox
            .run(&[
                "survey",
                "1..2",
                "-e",
                &format!("let t = \"{text}\""),
                "--measure",
                "$t",
                "-o",
                "a.csv",
                "--force",
            ])
            .exits(0)
            .never_mentions("mean");
        survey(&sandbox, "--merge a.csv -o -").prints(&sandbox.read("a.csv"));
    }
    let merged = |rows: &str| survey(&Sandbox::new().with_file("a.csv", rows), "--merge a.csv -o -");
    merged("deal,cards,status\n1,3,@cmd\n").shows(",'@cmd\n");
    merged("deal,cards,score - 9,$n\n1,9,-6.0,1e+05\n2,9,\"1,000\",2.0\n")
        .shows("1,9,-6,100000\n2,9,1000,2\n");
    merged("deal,cards,score\n1,52,47\n2,52,4").says("mean 47.0").says("cut short");
    merged("deal;cards;score\r\n1;52;47\r\n2;52;4").says("mean 25.5").never_mentions("cut short");
}

#[test]
fn merging_sorts_any_number_of_rows_and_names_what_each_size_lacks() {
    let rows = |deals: &mut dyn Iterator<Item = u32>| {
        deals.fold("deal,cards,score\n".to_owned(), |rows, deal| rows + &format!("{deal},9,{}\n", deal % 9))
    };
    let sandbox =
        Sandbox::new().with_file("mixed.csv", rows(&mut (0..10_000).map(|deal| deal * 7919 % 10_000)));
    survey(&sandbox, "--merge mixed.csv -o -").prints(&rows(&mut (0..10_000))).never_mentions("gap");
    survey(
        &sandbox,
        "1..5 --cards 4..6 -o a.csv; puz survey 6..9 --cards 4 -o b.csv; puz survey --merge a.csv b.csv",
    )
    .shows("gap: deals 6..9 of 5 cards are in no file\ngap: deals 6..9 of 6 cards");
}

#[test]
fn several_rules_make_one_table_one_file_and_one_chart() {
    let sandbox = Sandbox::new();
    let line = |deals| format!("{deals} --cards 7..8 --rules classic --rules skidoo");
    let whole = survey(&sandbox, &format!("{} -o all.csv --plot a.svg --title 'A & B'", line("1..1000")));
    let alone = survey(&sandbox, "1..1000 --cards 8 --rules skidoo");
    assert!(
        whole
            .exits(0)
            .stdout
            .lines()
            .nth(4)
            .unwrap()
            .ends_with(alone.stdout.trim().rsplit("win rate ").next().unwrap())
    );
    assert!(
        ["A &amp; B", ">skidoo<", ">classic<", "1,000 deals of each size"]
            .iter()
            .all(|words| sandbox.read("a.svg").contains(words))
    );
    let all = sandbox.read("all.csv");
    std::fs::write(sandbox.path("cut.csv"), &all[..all.len() - 30_000]).unwrap();
    survey(&sandbox, "--merge cut.csv").exits(0).shows("of 8 cards under skidoo are in no file");
    survey(&sandbox, &format!("{} -o cut.csv --resume", line("1..1000"))).prints(&whole.stdout);
    survey(&sandbox, "--merge cut.csv all.csv -o -").prints(&all);
    survey(&sandbox, "1..2 --rules bayan -o other.csv; puz survey --merge all.csv other.csv")
        .exits(2)
        .says("a different survey");
}

#[test]
fn verify_counts_the_rows_of_each_loss() {
    let sandbox = Sandbox::new();
    let run = survey(&sandbox, "1..2 --cards 12 --verify -o a.csv");
    run.exits(0).shows("lost     2").shows("verified 2 of the losses by plain search; 0 too large");
    let counts: String = sandbox
        .read("a.csv")
        .lines()
        .skip(1)
        .map(|row| row.rsplit(',').next().unwrap().to_owned() + "\n")
        .collect();
    eval("for n in 1..2; deal $n cards 12; reachable; end").prints(&counts);
    survey(&sandbox, "--merge a.csv").prints(&run.stdout);
}

#[test]
fn review_says_why_a_deal_was_never_winnable() {
    eval("deal HK H7 S2 HQ; review").shows("S2 can never meet").shows("*♠2*");
    eval("deal 88 cards 10; review")
        .shows("No move can ever reach the cards from H9 to HK.")
        .shows("*♥K* [♠8]");
    eval("deal 114 cards 10; review").shows("No pile can ever cross the gap between S2 and DJ.");
    eval("deal HK H7 SQ SK; review").shows("It has 5 positions, and none of them is a win.");
}

#[test]
fn a_seed_makes_the_same_choices_on_every_machine() {
    let sandbox = Sandbox::new();
    let choices = "deal; move random; move random; objective; place random";
    sandbox
        .run(&["--seed", "5", "-e", choices])
        .prints("deal 636216\nmove o1\nmove D3\nobjective 70\nplace f01N\n");
    sandbox.run(&["book", "new", "--seed", "5", "--count", "2"]).shows("2 junior 001120114031112202134233");
    sandbox
        .run(&["mark", "accordion", "--list", "--count", "3", "--task", "play", "--seed", "5"])
        .shows(r"D3 H4 D8 S3\td3 b13 b01 11");
}

#[test]
fn a_verified_loss_stays_whole_when_a_later_attempt_leaves_the_deal_unknown() {
    let header = "deal,cards,solvable,positions,moves,reachable\n";
    let lost = format!("{header}1,52,no,777,,unknown\n");
    let sandbox =
        Sandbox::new().with_file("a.csv", &lost).with_file("b.csv", format!("{header}1,52,unknown,5,,\n"));
    for files in ["a.csv b.csv", "b.csv a.csv"] {
        survey(&sandbox, &format!("--merge {files} -o -")).prints(&lost).says("1 too large");
    }
    survey(&sandbox, "1 --verify --budget 1 --resume -o a.csv").exits(0).shows("1 too large");
    assert_eq!(sandbox.read("a.csv"), lost);
}

#[test]
fn the_old_file_and_chart_survive_a_mistake_in_the_script() {
    let sandbox = Sandbox::new().with_file("deals", "HK H7\n".repeat(200) + "HK S7\n");
    let forced =
        |more: &str| survey(&sandbox, &format!("--deals deals -o a.csv --plot a.svg --force {more}"));
    forced("").exits(0);
    let old = [sandbox.read("a.csv"), sandbox.read("a.svg")];

    // `b1` is refused only on the last deal.
    for mistake in ["-e 'do missing'", "-e b1", "-e 'rules bayan'", "--measure 'pile z'"] {
        assert_ne!(forced(mistake).status, Some(0));
        assert_eq!([sandbox.read("a.csv"), sandbox.read("a.svg")], old, "{mistake}");
    }
    survey(&sandbox, "1..3 -o new.csv -e 'do missing'").exits(1);
    assert_eq!(sandbox.file_names(), ["a.csv", "a.svg", "deals"]);

    survey(&sandbox, "7 --cards 2 --measure score -o a.csv --force").exits(0);
    assert_eq!(sandbox.read("a.csv"), "deal,cards,score\n7,2,2\n");
}

#[test]
fn any_condition_is_a_measure() {
    let sandbox = Sandbox::new().with_file("deals", "HK H7\nHK S7\nHK H7 H2\n");
    let options = "--deals deals -e 'let most = 2; play b1' -o a.csv --measure solved \
        --measure 'not stuck and score <= $most' --measure 'fails move b1'";
    let run = survey(&sandbox, options);
    run.exits(0).shows("solved:\n  no   1   50.0000%");
    let csv = sandbox.read("a.csv");
    for row in ["\n1,2,yes,yes,yes,", "\n2,2,no,no,yes,", "\n3,3,no,yes,no,"] {
        assert!(csv.contains(row), "{csv}");
    }
    survey(&sandbox, "--merge a.csv").prints(&run.stdout);
    survey(&sandbox, &format!("{options} --resume")).prints(&run.stdout);

    survey(&sandbox, "1 --budget 1 --measure 'solvable = no' -o -").exits(0).shows("\n1,52,unknown\n");
    survey(&sandbox, "1 --measure 'score < $typo'").exits(2).says("`$typo`");
    survey(&sandbox, "1 --measure scroe").exits(2).says("did you mean `score`");
    survey(&sandbox, "1 --measure 'not sure'").exits(2);
}

#[test]
fn a_mean_shows_only_what_is_known() {
    let summary = |values: &[&str], options: &str| {
        let rows: String = (1..).zip(values).map(|(deal, value)| format!("{deal},9,{value}\n")).collect();
        survey(
            &Sandbox::new().with_file("a.csv", format!("deal,cards,$n\n{rows}")),
            &format!("--merge a.csv {options}"),
        )
    };
    summary(&["-7"], "").shows("mean -7.0000 (one value, so no interval)");
    summary(&["-7"], "--json").shows(r#""interval":null"#);
    summary(&["-1", "0"], "").shows("mean -0.5000 (95% interval -1.4800 to 0.4800)");

    let close = ["9007199254740993001", "9007199254740993003"];
    summary(&close, "")
        .shows("mean 9007199254740993002.0000")
        .shows("interval 9007199254740993000.0400 to 9007199254740993003.9600");
    summary(&close, "--json").shows(r#""mean":9007199254740993002"#);
    summary(&["1", "2000000000000000000"], "")
        .shows("mean 1000000000000000000.5000 (95% interval -9.5996e17 to 2.95996e18)");
}

#[test]
fn a_syntax_error_in_a_loaded_file_is_shown_at_its_line() {
    let sandbox = Sandbox::new().with_file("bad.puz", "def bad\n  move first moves\nend\n");
    survey(&sandbox, "1..2 --cards 12 -e 'load bad' --measure score").exits(1).says("bad.puz:2:");
}
