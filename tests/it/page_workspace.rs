//! On the static site, variables, procedures and opened files outlast the session that had them.

use crate::page::Page;

#[test]
fn variables_of_every_kind_come_back_as_they_were() {
    let mut page = Page::new();
    let values = [
        "-7",
        "007",
        "last (1 x)",
        "\"two  words\"",
        "\"\"",
        "none",
        "1 a \"b c\"",
        "table",
        "first table",
        "moves",
        "played",
        "hint",
        "rules",
        "status",
        "solvable",
        "suit (first table)",
        "unknown",
    ];
    let puzzle_values =
        ["tiles", "goal", "solutions", "first solutions", "hint", "island 1 1", "faults a00N", "moves"];
    page.play(&["deal C2 C3 C4 C5 C6; b1"]);
    for (number, value) in values.iter().enumerate() {
        page.post("run", &format!("let a{number}x = {value}"));
    }
    page.play(&["objective 1"]);
    for (number, value) in puzzle_values.iter().enumerate() {
        page.post("run", &format!("let d{number}x = {value}"));
    }
    page.post("run", "solve; let done = hint");

    let listed = page.output_of("vars");
    assert_eq!(listed.lines().count(), values.len() + puzzle_values.len() + 1, "{listed}");
    let stored = page.folder.files()["definitions.json"].clone();
    assert_eq!(page.reload().output_of("vars"), listed);
    assert_eq!(page.folder.files()["definitions.json"], stored);
}

#[test]
fn procedures_and_opened_files_come_back_but_a_tests_names_do_not() {
    let mut page = Page::new();
    page.post(
        "run",
        "# Doubles a number.\ndef zed n\n  return $n * 2\nend\ndef also n\n  return do zed $n\nend",
    );
    page.request("open", "name=deck.txt", Some(b"HK H7 SQ")).unwrap();
    page.post("run", "test a");
    page.post("run", "let scratch = 1");

    page.reload();
    assert_eq!(page.output_of("vars"), "def also n\ndef zed n");
    assert_eq!(page.output_of("do also 21; help zed"), "42\ndef zed n\nDoubles a number.");
    assert_eq!(page.output_of("deal from deck.txt; table"), "HK H7 SQ");
}

#[test]
fn a_download_says_what_it_lacks() {
    let mut page = Page::new();
    page.post("run", "deal HK H7; for n in 1..6000; b1; undo; end");
    let reply = page.play(&["save! transcript"]);
    assert!(reply["advice"]["text"].as_str().unwrap().contains("only the games"));

    let reply = page.reload().play(&["table; record! transcript"]);
    assert!(reply["advice"]["text"].as_str().unwrap().contains("the last reload"));
    assert_eq!(reply["downloads"][0]["name"], "transcript.puz");
}
