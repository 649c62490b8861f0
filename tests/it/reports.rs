//! The reports that programs read.

use crate::sandbox::{Run, Sandbox};

const NAME: &str = "<a> & \"b\" \\# SKIP ]]> é";

fn report(format: &str) -> Run {
    let quoted = NAME.replace('"', "\"\"");
    let script = format!(
        "deal HK H7\ntest good; check playing\ntest \"{quoted}\"; echo ok 9\u{1}\u{FFFF}; check moves = none\n\
         test later; skip not today\ntest known; todo one day; check solved"
    );
    let run = Sandbox::new()
        .with_file("a.puz", script)
        .with_file("b.puz", "mvoe")
        .run(&["test", "a.puz", "b.puz", "--format", format]);
    run.exits(2).says("error[syntax]");
    run
}

#[test]
fn tap() {
    let tap = report("tap").stdout;
    let expected = [
        "TAP version 13",
        "ok 1 - a.puz: good",
        r#"not ok 2 - a.puz: <a> & "b" \\\# SKIP ]]> é"#,
        "ok 3 - a.puz: later # SKIP not today",
        "not ok 4 - a.puz: known # TODO one day",
        "not ok 5 - b.puz: b.puz",
        "1..5",
    ];
    assert_eq!(tap.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>(), expected);
}

#[test]
fn junit() {
    let xml = report("junit").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases
        .map(|case| {
            (
                case.attribute("name").unwrap(),
                case.first_element_child().map_or("", |child| child.tag_name().name()),
            )
        })
        .collect();
    assert_eq!(
        cases,
        [("good", ""), (NAME, "failure"), ("later", "skipped"), ("known", "skipped"), ("b.puz", "error")]
    );
}

#[test]
fn json() {
    let report: serde_json::Value = serde_json::from_str(&report("json").stdout).unwrap();
    let statuses: Vec<_> =
        report["cases"].as_array().unwrap().iter().map(|case| case["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["passed", "failed", "skipped", "todo", "error"]);
    let failed = &report["cases"][1];
    assert_eq!(failed["name"], NAME);
    assert_eq!(failed["output"][0], "ok 9\u{1}\u{FFFF}");
    assert_eq!(failed["errors"][0]["actual"], serde_json::json!(["b1"]));
    assert_eq!(report["summary"]["failed"], 1);
}

#[test]
fn junit_has_distinct_names_and_only_what_jenkins_allows() {
    let xml = Sandbox::new()
        .with_file("a.puz", "test \"a\tb\"\ntest \"a\tb\"")
        .run(&["test", ".", "--format", "junit"])
        .stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> = document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    assert_eq!(
        cases.iter().map(|case| case.attribute("name").unwrap()).collect::<Vec<_>>(),
        ["a\tb", "a\tb (line 2)"]
    );
    assert!(
        cases.iter().all(|case| case.has_attribute("time"))
            && !document.root_element().has_attribute("skipped")
    );
}
