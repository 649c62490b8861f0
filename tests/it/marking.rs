//! Marks a class, each of whose programs has one typical bug.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox, eval};

/// The command that runs tests/class/student.rs, whose bug is named by the submission's text.
static STUDENT: LazyLock<String> = LazyLock::new(|| format!("'{}' {{}}", *STUDENT_PROGRAM));
pub(crate) static STUDENT_PROGRAM: LazyLock<String> = LazyLock::new(|| compiled("student"));

/// Compiles a program of tests/class, and returns its path.
pub(crate) fn compiled(name: &str) -> String {
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let source = format!("{}/tests/class/{name}.rs", env!("CARGO_MANIFEST_DIR"));
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", &source, "-o", &program])
            .status()
            .unwrap()
            .success()
    );
    program
}

/// Returns a folder with a right submission, and one for each bug.
fn class_of<'a>(bugs: impl IntoIterator<Item = &'a str>) -> Sandbox {
    bugs.into_iter().fold(Sandbox::new().with_file("right", ""), |class, bug| class.with_file(bug, bug))
}

fn mark(class: &Sandbox, arguments: &[&str]) -> Run {
    class.run(&[&["mark", "accordion", "--seed", "0", "--run", &STUDENT], arguments].concat())
}

/// Checks that each bug costs marks in its own task and no other, and returns each one's example.
fn catches(game: &str, options: &[&str], bugs: &[(&str, &str)]) -> Vec<Value> {
    let names = bugs.iter().map(|&(bug, _)| bug);
    let arguments: Vec<&str> = ["mark", game, "--seed", "0", "--json", "--run", &STUDENT, "right"]
        .into_iter()
        .chain(names.clone())
        .chain(options.iter().copied())
        .collect();
    let results: Value = serde_json::from_str(&class_of(names).run(&arguments).exits(1).stdout).unwrap();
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
    assert_eq!(problems, ["printed an extra line", "timed out", "flooded its output"]);
    let sandbox = class_of(["broken"]);
    let build = "sh -c 'test ! -s $0 || { echo no semicolon; exit 1; }' {}";
    sandbox
        .run(&["mark", "accordion", "--build", build, "--run", &STUDENT, "broken", "right"])
        .exits(1)
        .shows("broken: did not build: no semicolon")
        .shows("1 of 2 with full");

    sandbox.run(&["mark", "accordion", "--task", "island", "--run", "cat", "x"]).exits(2).says("moves, play");
}

#[test]
fn feedback_explains_with_a_line_that_runs_and_names_stay_text() {
    let sandbox = Sandbox::new().with_file("=cmd\x1b[31m", "misses-d3").with_file("in/.up", "misses-d3");
    mark(&sandbox, &["--csv", "marks.csv", "--feedback", "out", "=cmd\x1b[31m", "in/../in/.up"])
        .exits(1)
        .never_mentions("\x1b");
    assert!(sandbox.read("marks.csv").starts_with("submission,task,passed,asked,example\n'=cmd"));
    let page = sandbox.read("out/up.txt");
    assert!(
        page.contains("your answer:")
            && page.contains("findValidMoves: ")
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
            .run(&["mark", game, "--list", "--seed", "0"])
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

#[test]
fn a_task_earns_its_weight_only_when_every_answer_is_right() {
    let class = class_of(["misses-d3"]).with_file("Zoë", "");
    let options = ["--weight", "moves=0.1", "--weight", "play=0.2", "--grades", "g.csv", "Zoë", "misses-d3"];
    mark(&class, &options).exits(1).shows("0.3 of 0.3").shows("0.2 of 0.3");
    assert_eq!(
        class.read("g.csv"),
        "\u{FEFF}submission,mark,out_of,seed,moves,play,name,id,late\nZoë,0.3,0.3,0,0.1,0.2,,,\nmisses-d3,0.2,0.3,0,0,0.2,,,\n"
    );
    mark(&class, &options).exits(2).says("--force");
    mark(&class, &[&options[..], &["--force"]].concat()).exits(1);
}

#[test]
fn a_drawn_seed_differs_each_time_and_repeats_its_run() {
    let class = class_of(["misses-d3"]);
    let run = |more: &[&str]| {
        class.run(&[&["mark", "accordion", "--json", "--run", &STUDENT, "misses-d3"], more].concat()).stdout
    };
    let (first, second) = (run(&[]), run(&[]));
    let seed = serde_json::from_str::<Value>(&first).unwrap()["seed"].to_string();
    assert!(first != second && first == run(&["--seed", &seed]));
}

#[test]
fn a_slip_of_the_teachers_marks_nobody_and_touches_nothing() {
    let class = class_of(["misses-d3"])
        .with_file("last.csv", "marks")
        .with_file("ada/accordion.py", "work")
        .with_file("bob/accordion.py", "work");
    let before = class.file_names();
    for (slip, said) in [
        (&["--run", "pyhton3 {}"][..], "`pyhton3` was not found"),
        (&["--run", "sh drivr.sh {}"], "check --run and --build"),
        (&["--run", "cat", "--build", "cat {} missing"], "check --run and --build"),
        (&["--run", "cat"], "has `{}` for the submission"),
        (&["--run", &STUDENT, "absent"], "cannot read absent"),
        (&["--run", &STUDENT, "--grades", "nowhere/g.csv"], "cannot write"),
        (&["--run", &STUDENT, "--grades", "right"], "also uses it"),
        (&["--run", &STUDENT, "--grades", "ada/accordion.py"], "student's work"),
        (&["--run", &STUDENT, "--feedback", "ada", "bob"], "student's work"),
        (&["--run", &STUDENT, "--weight", "island=2"], "no task"),
        (&["--run", &STUDENT, "--with", "absent"], "cannot read absent"),
        (&["--run", &STUDENT, "--book", "absent"], "does not use --book"),
        (&["--weight", "junit=1"], "--junit"),
    ] {
        class
            .run(&[&["mark", "accordion", "--force", "--csv", "last.csv"], slip, &["right"]].concat())
            .exits(2)
            .says(said);
        assert_eq!(
            (class.file_names(), class.read("last.csv"), class.read("ada/accordion.py")),
            (before.clone(), "marks".into(), "work".into())
        );
    }
    let mut command = class.command(&["mark", "accordion", "ada"]);
    Run::capture(command.env("PATH", ""), b"").exits(2).says("`python3` was not found");
}

#[test]
fn feedback_names_an_extra_line_what_was_not_asked_and_draws_the_tile() {
    let class = class_of(["greets", "hangs", "forgets-tile-d"]);
    mark(&class, &["--timeout", "0.3", "--feedback", "out", "greets", "hangs"])
        .exits(1)
        .shows("questions were not asked");
    assert!(class.read("out/greets.txt").contains("an extra line before its answer: an empty line"));
    assert!(
        !class.read("out/hangs.txt").lines().any(|line| line.starts_with("play:") && line.contains("of 200"))
    );
    class
        .run(&[
            "mark",
            "dinosaurs",
            "--task",
            "dangerous",
            "--run",
            &STUDENT,
            "--feedback",
            "out",
            "forgets-tile-d",
        ])
        .exits(1);
    let page = class.read("out/forgets-tile-d.txt");
    assert!(page.contains("isPlacementDangerous: ") && page.contains("* marks where"), "{page}");
}

#[test]
fn violates_is_never_asked_about_a_dangerous_placement() {
    let list = Sandbox::new().run(&["mark", "dinosaurs", "--list", "--task", "11", "--seed", "0"]).stdout;
    let mut script = String::new();
    for line in list.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let fields: Vec<&str> = row["question"].as_str().unwrap().split('\t').collect();
        let ["violates", connections, tiles, placement] = fields[..] else { panic!("{line}") };
        script += &format!("objective {connections} {tiles}; check not faults {placement} has dangerous\n");
    }
    assert_eq!(script.lines().count(), 200);
    Sandbox::new().pipe(&["-"], script).exits(0);
}

#[test]
fn a_teachers_file_is_supplied_only_to_those_who_lack_it() {
    let class = Sandbox::new().with_file("bug", "misses-d3").with_file("own/bug", "").with_file("none/x", "");
    let run = format!("'{}' {{}}/bug", *STUDENT_PROGRAM);
    class
        .run(&["mark", "accordion", "--run", &run, "--with", "bug", "own", "none"])
        .exits(1)
        .shows("none: wrong answer")
        .shows("1 of 2 with full marks");
    assert!(!class.path("none/bug").exists());
}

#[test]
fn a_failure_that_is_the_machines_leaves_the_mark_blank() {
    let class = Sandbox::new()
        .with_file("full", "echo '!OSError: No space left on device'")
        .with_file("renames", "echo '!OSError: Invalid cross-device link'")
        .with_file("throws", "echo '!OSError: my own fault'");
    class
        .run(&[
            "mark",
            "accordion",
            "--count",
            "2",
            "--seed",
            "0",
            "--run",
            "sh {}",
            "--grades",
            "g",
            "full",
            "renames",
            "throws",
        ])
        .exits(1)
        .shows("full needs a look: the temporary folder's disk is full")
        .shows("2 left blank");
    assert!(class.read("g").ends_with("full,,2,0,,,,,\nrenames,,2,0,,,,,\nthrows,0,2,0,0,0,,,\n"));
}

#[test]
fn one_submissions_feedback_is_shown_on_the_screen() {
    let class = class_of(["misses-d3"]);
    mark(&class, &["misses-d3"]).shows("Files marked: misses-d3").shows("d3 is valid");
    mark(&class, &["misses-d3", "right"]).never_mentions("d3 is valid");
}
