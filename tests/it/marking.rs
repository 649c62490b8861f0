//! Marks a class, each of whose programs has one typical bug.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::sandbox::{Sandbox, eval};

/// The command that runs tests/class/student.rs with a bug.
static STUDENT: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/student", env!("CARGO_TARGET_TMPDIR"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/class/student.rs");
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", source, "-o", &program])
            .status()
            .unwrap()
            .success()
    );
    format!("'{program}' {{}}")
});

/// Each bug must cost marks in its own task and no other. Gives each one's example.
fn catches(game: &str, options: &[&str], bugs: &[(&str, &str)]) -> Vec<Value> {
    let names = bugs.iter().map(|&(bug, _)| bug);
    let arguments: Vec<&str> = ["mark", game, "--json", "--run", &STUDENT, "right"]
        .into_iter()
        .chain(names)
        .chain(options.iter().copied())
        .collect();
    let results: Value = serde_json::from_str(&Sandbox::new().run(&arguments).exits(1).stdout).unwrap();
    let failed = |index: usize| {
        let tasks = results["submissions"][index]["tasks"].as_array().unwrap();
        tasks.iter().filter(|task| task["passed"] != task["asked"]).collect::<Vec<_>>()
    };
    assert!(failed(0).is_empty(), "{:?}", failed(0));
    let example = |(index, &(bug, task))| {
        assert_eq!(failed(index).iter().map(|failed| &failed["task"]).collect::<Vec<_>>(), [task], "{bug}");
        failed(index)[0]["example"].clone()
    };
    (1..).zip(bugs).map(example).collect()
}

#[test]
fn each_accordion_bug_is_caught_and_cut_down() {
    // With the fewest cards that show it, and a little slack where cutting cannot reach them.
    let bugs = [
        ("misses-last-pile", "moves", 2),
        ("labels-run-past-z", "moves", 27),
        ("misses-d3", "moves", 4),
        ("one-move-a-pile", "moves", 4),
        ("crashes-on-one-card", "moves", 1),
        ("trailing-blank", "moves", 2),
        ("ignores-case", "play", 4),
        ("allows-two", "play", 3),
        ("takes-long-words", "play", 4),
        ("throws-on-short-words", "play", 1),
        ("checks-the-first-row", "play", 6),
        ("stops-at-junk", "play", 4),
    ];
    for (example, (bug, _, most_cards)) in
        catches("accordion", &[], &bugs.map(|(bug, task, _)| (bug, task))).iter().zip(bugs)
    {
        let cards = example["question"].as_str().unwrap().split(" / ").nth(1).unwrap();
        assert!(cards.split(' ').count() <= most_cards, "{bug}: {example}");
    }
}

#[test]
fn each_dinosaurs_bug_is_caught() {
    let examples = catches(
        "dinosaurs",
        &[],
        &[
            ("forgets-tile-d", "dangerous"),
            ("right-edge", "on-board"),
            ("bottom-edge", "on-board"),
            ("first-cell-only", "overlap"),
            ("e-turned-west", "consistent"),
            ("allows-missing-bridges", "violates"),
            ("last-tile-wins", "island"),
            ("reuses-tiles", "candidates"),
            ("first-solution-only", "solutions"),
            ("ignores-starting-tiles", "solutions"),
        ],
    );
    let tiles = examples[0]["question"].as_str().unwrap().split(" / ").nth(2).unwrap();
    assert!(tiles.len() == 4 && tiles.starts_with('d'), "{tiles}");
}

#[test]
fn a_program_that_misbehaves_costs_only_its_own_marks_and_says_why() {
    let examples = catches(
        "accordion",
        &["--timeout", "0.5"],
        &[("debugs", "play"), ("hangs", "play"), ("floods", "play")],
    );
    let problems: Vec<&Value> = examples.iter().map(|example| &example["problem"]).collect();
    assert_eq!(problems, ["printed more than its answer", "timed out", "flooded its output"]);
    let sandbox = Sandbox::new();
    let build = "sh -c 'test $0 = right || { echo no semicolon; exit 1; }' {}";
    sandbox
        .run(&["mark", "accordion", "--build", build, "--run", &STUDENT, "broken", "right"])
        .exits(1)
        .shows("broken: did not build: no semicolon")
        .shows("1 of 2 with full");
    sandbox.run(&["mark", "accordion", "--run", "./{}", "absent"]).exits(1).shows("could not be started");
    sandbox.run(&["mark", "accordion", "--task", "island", "--run", "cat", "x"]).exits(2).says("moves, play");
}

#[test]
fn the_children_of_a_program_are_stopped_with_it() {
    let sandbox = Sandbox::new();
    // `cat` ends only when every holder of descriptor 3 has.
    let line = "puz mark accordion --count 2 --run \"sh -c 'sleep 1000 & exit 3'\" x 3>&1 | cat";
    sandbox.shell(line).shows("crashed");
}

#[test]
fn feedback_explains_with_a_line_that_runs_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let run = STUDENT.replace("{}", "misses-d3");
    sandbox
        .run(&[
            "mark",
            "accordion",
            "--run",
            &run,
            "--csv",
            "marks.csv",
            "--feedback",
            "out",
            "=cmd\x1b[31m",
            "../up",
        ])
        .exits(1)
        .never_mentions("\x1b");
    assert!(sandbox.read("marks.csv").starts_with("submission,task,passed,asked,example\n'=cmd"));
    let page = sandbox.read("out/up.txt");
    assert!(
        page.contains("your answer:")
            && page.contains("d3 is valid")
            && page.contains("Accordion, your deal: 4 piles"),
        "{page}"
    );
    let line = page.lines().find_map(|line| line.trim().strip_prefix("Try it in puz:")).unwrap();
    eval(line).exits(0).shows("d3");
}

#[test]
fn true_and_false_are_equally_common_and_the_extreme_sizes_are_asked() {
    let list = |game| -> Vec<Value> {
        Sandbox::new()
            .run(&["mark", game, "--list"])
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let dinosaurs = list("dinosaurs");
    for task in ["on-board", "overlap", "consistent", "dangerous", "violates"] {
        assert_eq!(
            dinosaurs.iter().filter(|item| item["task"] == task && item["answer"] == "true").count(),
            100,
            "{task}"
        );
    }
    let size =
        |item: &Value| item["question"].as_str().unwrap().split('\t').nth(1).unwrap().split(' ').count();
    let sizes: Vec<usize> = list("accordion").iter().map(size).collect();
    assert!(
        [1..=4, 52..=52]
            .iter()
            .all(|wanted| sizes.iter().filter(|&size| wanted.contains(size)).count() >= 40)
    );
}

#[test]
fn faults_are_judged_one_by_one() {
    eval("objective 1; faults b00W; faults b22W; faults a00S; faults c32N; check faults a00S has dangerous; candidates at 3 0")
        .prints("none\ntile-in-use against-objective\noverlap dangerous against-objective\noff-board land-on-water\nc30S\n");
}
