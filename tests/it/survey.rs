use std::process::Stdio;

use crate::files_in::as_saved;
use crate::sandbox::{Run, Running, Sandbox, eval, wait_until};

fn survey(sandbox: &Sandbox, deals: &str, flags: &[&str]) -> Run {
    sandbox.run(&[&["survey", deals, "--cards", "12"], flags].concat())
}

fn csv(deals: &str) -> String {
    let sandbox = Sandbox::new();
    survey(&sandbox, deals, &["--output", "out.csv", "--jobs", "1"]).exits(0);
    sandbox.read("out.csv")
}

#[test]
fn rows_come_in_order_and_are_true_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let run = survey(&sandbox, "1..500", &["--output", "out.csv", "--jobs", "5"]);
    let rows = sandbox.read("out.csv");
    assert_eq!(rows, csv("1..500"));
    let mut script = String::new();
    for (row, number) in rows.strip_prefix("deal,cards,solvable,positions,moves\n").unwrap().lines().zip(1..)
    {
        let [deal, "12", verdict, _, moves] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert_eq!(deal, number.to_string());
        let end = if verdict == "yes" {
            format!("move {moves}; check solved")
        } else {
            "check best > 1".to_owned()
        };
        script += &format!("deal {deal} cards 12; {end}\n");
    }
    eval(&script).exits(0);
    run.shows(&format!("won      {}\n", rows.matches("yes").count())).shows("Wilson");
}

#[test]
fn the_last_deals_and_small_budgets_are_surveyed() {
    Sandbox::new().run(&["survey", "4294967290..4294967295", "--budget", "1"]).exits(0).shows("unknown  6");
    Sandbox::new().run(&["survey", "5..1"]).exits(2);
}

#[test]
fn resume_carries_on_from_any_byte() {
    let whole = csv("1..12");
    let summary = survey(&Sandbox::new(), "1..12", &[]).stdout;
    for len in (0..whole.len()).step_by(7).chain([whole.len() - 1, whole.len()]) {
        let sandbox = Sandbox::new().with_file("out.csv", &whole[..len]);
        survey(&sandbox, "1..12", &["--output", "out.csv", "--resume"]).exits(0).prints(&summary);
        assert_eq!(sandbox.read("out.csv"), whole);
    }
}

#[test]
fn another_file_is_never_touched() {
    for (old, said) in [
        ("notes".to_owned(), "not a survey file"),
        (csv("2..5"), "deal 2"),
        (csv("1..20"), "deal 10"),
        (csv("1..1").replace(",12,no", ",13,no"), "13 cards"),
    ] {
        let sandbox = Sandbox::new().with_file("out.csv", &old);
        survey(&sandbox, "1..9", &["--output", "out.csv"]).exits(1).says("error[file-exists]");
        survey(&sandbox, "1..9", &["--output", "out.csv", "--resume"]).exits(2).says(said);
        assert_eq!(sandbox.read("out.csv"), old);
    }
}

#[cfg(unix)]
#[test]
fn no_row_is_lost_or_doubled_by_ctrl_c_a_kill_or_a_full_disk() {
    let sandbox = Sandbox::new();
    let endless = ["survey", "1..50000000", "--cards", "12", "--output", "out.csv", "--resume"];
    sandbox.shell(&format!("ulimit -f 20; puz {}", endless.join(" "))).exits(1).says("--resume");
    assert!(sandbox.read("out.csv").ends_with('\n'));
    for (signal, status) in [("KILL", None), ("INT", Some(130))] {
        let len = || sandbox.path("out.csv").metadata().unwrap().len();
        let before = len();
        let child = Running::start(sandbox.command(&endless).stdout(Stdio::null()).stderr(Stdio::null()));
        wait_until(|| len() > before);
        child.signal(signal);
        assert_eq!(child.finish().status, status);
    }
    let rows = sandbox.read("out.csv");
    assert_eq!(rows, csv(&format!("1..{}", rows.lines().count() - 1)));
}

#[test]
fn merge_counts_each_deal_once_and_names_overlaps_and_gaps() {
    let sandbox = Sandbox::new()
        .with_file("a.csv", csv("1..30"))
        .with_file("b.csv", csv("21..40"))
        .with_file("c.csv", csv("46..50"));
    let whole = survey(&sandbox, "1..40", &[]).stdout;
    sandbox
        .run(&["survey", "--merge", "b.csv", "a.csv"])
        .shows(&whole)
        .shows("overlap: deals 21..30 are in b.csv and again in a.csv");
    sandbox
        .run(&["survey", "--merge", "c.csv", "a.csv"])
        .exits(0)
        .shows("35 deals")
        .shows("gap: deals 31..45");
}

#[test]
fn merge_reads_files_that_a_spreadsheet_has_saved() {
    let (rows, summary) = (csv("1..20"), survey(&Sandbox::new(), "1..20", &[]).stdout);
    let quoted = format!("Survey;;\n\"{}\n", rows.trim_end().replace(',', "\";\"").replace('\n', "\"\n\""));
    for saved in as_saved(&rows.replace(",12,", ".0,12.0,")).into_iter().chain([format!(
        "{}\"\n;;;;\n",
        quoted.trim_end()
    )
    .into_bytes()])
    {
        Sandbox::new()
            .with_file("a.csv", saved)
            .run(&["survey", "--merge", "a.csv"])
            .exits(0)
            .prints(&summary);
    }
    let torn = Sandbox::new().with_file("a.csv", format!("{rows}21,12,yes,40,b1 c"));
    torn.run(&["survey", "--merge", "a.csv"]).exits(0).prints(&summary).says("cut short");
    Sandbox::new()
        .with_file("a.csv", format!("{rows}21,12,maybe,40,\n"))
        .run(&["survey", "--merge", "a.csv"])
        .exits(2)
        .says("line 22");
}

#[test]
fn merge_reads_notes_joined_files_and_what_r_writes() {
    let (rows, summary) = (csv("99999..100002"), survey(&Sandbox::new(), "99999..100002", &[]).stdout);
    let each_row = |rewrite: &dyn Fn(usize, &str) -> String| {
        rows.lines().enumerate().map(|(n, row)| rewrite(n, row) + "\n").collect::<String>()
    };
    for saved in [
        each_row(&|n, row| {
            format!("{},{row}", if n == 0 { "note" } else { "\"hard, \"\"really\"\"\ntwo lines\"" })
        }),
        format!("\u{FEFF}{}\u{FEFF}{}", csv("99999..100000").trim_end(), csv("100001..100002")),
        each_row(&|n, row| {
            format!(
                "{}\"{}\"",
                if n == 0 { String::new() } else { format!("\"{n}\" ") },
                row.replace(',', "\" \"")
            )
        }),
        rows.replace("\n100000,", "\n1e+05,").replace("\n100001,", "\n\"100,001\","),
    ] {
        Sandbox::new()
            .with_file("a.csv", saved)
            .run(&["survey", "--merge", "a.csv"])
            .exits(0)
            .prints(&summary);
    }
}

#[test]
fn undecided_deals_are_decided_later() {
    let sandbox = Sandbox::new().with_file("whole.csv", csv("1..30"));
    survey(&sandbox, "1..20", &["--budget", "5", "--output", "out.csv"])
        .exits(0)
        .never_mentions("unknown  0");
    sandbox.run(&["survey", "--merge", "out.csv", "whole.csv"]).exits(0).shows("unknown  0");
    survey(&sandbox, "1..30", &["--output", "out.csv", "--resume"]).exits(0).shows("unknown  0");
    let verdicts =
        |rows: String| rows.lines().map(|row| row.split(',').nth(2).unwrap().to_owned()).collect::<Vec<_>>();
    assert_eq!(verdicts(sandbox.read("out.csv")), verdicts(csv("1..30")));

    let lie = csv("1..1").replace(",no,", ",yes,").trim_end().to_owned() + &"b1 ".repeat(11) + "\n";
    sandbox
        .with_file("lie.csv", lie)
        .run(&["survey", "--merge", "whole.csv", "lie.csv"])
        .exits(2)
        .says("`yes` here, but `no`");
}

#[test]
fn resume_drops_only_a_torn_row() {
    let noted = format!("{}checked by Ada", csv("1..3"));
    let sandbox =
        Sandbox::new().with_file("out.csv", &noted).with_file("typed.csv", csv("1..0001") + "2,12,no,0,");
    survey(&sandbox, "1..9", &["--output", "out.csv", "--resume"]).exits(2).says("line 5");
    assert_eq!(sandbox.read("out.csv"), noted);
    survey(&sandbox, "1..3", &["--output", "typed.csv", "--resume"]).exits(0);
    assert!(sandbox.read("typed.csv").contains("\n2,12,no,0,\n3,12,"));
}

#[test]
fn the_rows_may_go_to_stdout_and_the_summary_may_be_json() {
    let sandbox = Sandbox::new();
    survey(&sandbox, "1..9", &["--output", "-"]).exits(0).prints(&csv("1..9")).says("win rate");
    assert!(sandbox.file_names().is_empty());
    let summary: serde_json::Value =
        serde_json::from_str(&survey(&sandbox, "1..9", &["--json"]).stdout).unwrap();
    assert_eq!(
        summary["sizes"][0]["measures"]["solvable"]["counts"]["no"],
        csv("1..9").matches(",no,").count()
    );
}
