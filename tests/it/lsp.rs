//! Tests of `puz lsp`, through a client that plays the editor.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::lsp_client::Client;
use crate::sandbox::{Running, Sandbox};

/// Starts a server, and a client that has `my script.puz` open.
fn start_server(sandbox: &Sandbox) -> (Client, Running) {
    let mut server = Running::start(sandbox.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()));
    (Client::start(&mut server, &sandbox.path("my script.puz")), server)
}

/// Starts a server, and a client that announces no capability and has `uri` open.
fn start_plain_client(sandbox: &Sandbox, uri: String) -> (Client, Running) {
    let mut server = Running::start(sandbox.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()));
    (Client::start_with(&mut server, uri, &json!({})), server)
}

/// Returns a range's first line, its start column and its end column, all counted from 0.
fn line_and_columns(range: &Value) -> [u64; 3] {
    [&range["start"]["line"], &range["start"]["character"], &range["end"]["character"]]
        .map(|number| number.as_u64().unwrap())
}

/// Returns the last segment of the URI of each file that a workspace edit changes.
fn edited_files(edit: &Value) -> Vec<&str> {
    edit["changes"].as_object().unwrap().keys().map(|uri| uri.rsplit('/').next().unwrap()).collect()
}

/// Returns the line and columns of each change in a workspace edit.
fn edited_ranges(edit: &Value) -> Vec<[u64; 3]> {
    let by_file = edit["changes"].as_object().unwrap().values();
    let changes = by_file.flat_map(|changes| changes.as_array().unwrap());
    changes.map(|change| line_and_columns(&change["range"])).collect()
}

#[track_caller]
fn assert_contains(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in {text}");
}

#[test]
fn every_syntax_error_is_placed_in_utf16_and_then_what_a_run_meets() {
    let sandbox = Sandbox::new().with_file("lib.puz", "def jump\nmove z1\nend");
    let (mut client, server) = start_server(&sandbox);
    assert_eq!(line_and_columns(&client.edit("deal K♥\r\necho 🂾♥; mvoe b1\r\n", 1)[0]["range"]), [1, 10, 14]);
    client.edit(&"mvoe\n".repeat(30), 30);

    let script = "load lib; deal HK H7; save game; load game\n\
        test a; while yes; end\n\
        test b\n\
        check score = 3\n\
        do jump";
    let found = client.edit(script, 2);
    assert_eq!(
        [line_and_columns(&found[0]["range"]), line_and_columns(&found[1]["range"])],
        [[3, 14, 15], [4, 0, 7]]
    );
    assert_eq!(sandbox.file_names(), ["lib.puz"]);

    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    server.finish().exits(0);
}

#[test]
fn quick_fixes_respell_and_accept() {
    let sandbox = Sandbox::new();
    let (mut client, _server) = start_server(&sandbox);
    for (text, fixed) in [
        ("mvoe b1", "move"),
        ("let most = 1; $msot", "$most"),
        ("deal 1; let a = scroe", "score"),
        ("deal HK H7; check moves = ?", "b1"),
    ] {
        client.edit(text, 1);
        let actions = client.request_at("codeAction", [0, 0], json!({"context": {"diagnostics": []}}));
        assert_eq!(actions[0]["edit"]["changes"][&client.uri][0]["newText"], fixed);
    }
}

#[test]
fn hover_and_completion_know_the_game_on_their_line() {
    let sandbox = Sandbox::new();
    let (mut client, _server) = start_server(&sandbox);
    let lines = [
        "# Jumps.",
        "def jump; move d3; end",
        "deal HK H7 SQ SK",
        "if count moves > 1",
        "  move ",
        "end",
        "do jump",
        "while yes; end",
        "score",
        "do ",
    ];
    client.edit(&lines.join("\n"), 2);

    let mut hover = |at| client.request_at("hover", at, json!({}))["contents"]["value"].to_string();
    assert_contains(&hover([2, 6]), "4 piles");
    assert_contains(&hover([3, 10]), "moves = b1 d1 d3");
    assert_contains(&hover([1, 11]), "♠K");

    let on_call = hover([6, 4]);
    assert_contains(&on_call, "3 piles");
    assert_contains(&on_call, "Jumps.");

    // No run gets past the endless loop, so there is help but no board.
    let on_unreached = hover([8, 1]);
    assert_contains(&on_unreached, "The number of piles");
    assert!(!on_unreached.contains("♠K"));

    let mut labels = |at| {
        client
            .request_at("completion", at, json!({}))
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].to_string())
            .collect::<String>()
    };
    assert_contains(&labels([4, 7]), r#""b1""d1""d3""#);
    assert_eq!(labels([9, 3]), r#""jump""#);
}

#[test]
fn names_are_followed_across_load_and_within_their_scope() {
    let sandbox = Sandbox::new()
        .with_file("lib.puz", "def jump n\n$n\nend")
        .with_file("other.puz", "load lib\nlet s = jump")
        .with_file("own.puz", "def jump; end; do jump");
    let (mut client, _server) = start_server(&sandbox);
    client.edit("load lib\nlet n = 1\ndo jump $n\nfor n in 1..$n; echo a${n}b; end\ntest \"a case\"", 0);

    let definition = client.request_at("definition", [2, 4], json!({}));
    assert!(definition["uri"].as_str().unwrap().ends_with("/lib.puz"));
    assert_eq!(line_and_columns(&definition["range"]), [0, 4, 8]);

    let mut rename = |at, name: &str| client.request_at("rename", at, json!({"newName": name}));
    assert_eq!(edited_files(&rename([2, 4], "hop")), ["lib.puz", "my%20script.puz", "other.puz"]);
    assert_eq!(edited_ranges(&rename([2, 8], "m")), [[1, 4, 5], [2, 9, 10], [3, 13, 14]]);
    assert_eq!(edited_ranges(&rename([3, 4], "m")), [[3, 4, 5], [3, 24, 25]]);
    assert_eq!(rename([2, 8], "a-b"), "`a-b` is not a valid name");

    let references =
        client.request_at("references", [2, 4], json!({"context": {"includeDeclaration": false}}));
    assert_eq!(references.as_array().unwrap().len(), 2);

    assert_eq!(client.request_at("documentSymbol", [0, 0], json!({}))[0]["name"], "a case");

    let formatted =
        client.request_at("formatting", [0, 0], json!({"options": {"tabSize": 2, "insertSpaces": true}}));
    assert!(formatted[0]["newText"].as_str().unwrap().contains("\n  echo a${n}b\nend\n"));
}

#[test]
fn a_document_is_checked_again_when_a_file_that_it_needs_changes_on_disk() {
    let sandbox = Sandbox::new();
    let (mut client, _server) = start_server(&sandbox);
    client.edit("test a; load later\ntest b; deal from cards; check score = 2", 2);

    std::fs::write(sandbox.path("later.puz"), "deal 1").unwrap();
    client.wait_for_diagnostics(1);
    std::fs::write(sandbox.path("cards.txt"), "HK H7").unwrap();
    client.wait_for_diagnostics(0);
    std::fs::remove_file(sandbox.path("later.puz")).unwrap();
    client.wait_for_diagnostics(1);
}

#[cfg(unix)]
#[test]
fn a_uri_may_have_brackets_or_a_host() {
    let sandbox = Sandbox::new().with_file("week[2]/lib.puz", "deal HK H7");
    let path = sandbox.path("week[2]/a.puz").display().to_string();
    let encoded = path.replace('[', "%5B").replace(']', "%5D");
    for uri in [format!("file://{path}"), format!("file://{encoded}"), format!("file://lab{path}")] {
        let (mut client, _server) = start_plain_client(&sandbox, uri);
        assert_eq!(client.edit("load lib; check score = 3", 1)[0]["code"], "check-failed");
    }

    // Nothing can be said of the files in a folder that cannot be reached.
    let (mut client, _server) = start_plain_client(&sandbox, "file://lab/no-such-share/a.puz".to_owned());
    assert_eq!(client.edit("test a; load lib\ntest b; check 1 = 2", 1)[0]["code"], "check-failed");
}

#[test]
fn answers_take_only_the_forms_that_the_editor_knows_and_asks_for() {
    let sandbox = Sandbox::new();
    let answers = |client: &mut Client, only: Value| {
        client.edit("test one\nscroe\nscore", 1);
        [
            client.request_at("hover", [2, 1], json!({}))["contents"].take(),
            client.request_at("documentSymbol", [0, 0], json!({}))[0].take(),
            client.request_at("codeAction", [1, 0], json!({"context": {"diagnostics": [], "only": only}})),
        ]
    };

    let (mut client, _server) = start_plain_client(&sandbox, "untitled:1".to_owned());
    let [hover, symbol, actions] = answers(&mut client, Value::Null);
    assert!(hover["kind"] == "plaintext" && !hover["value"].to_string().contains("```"), "{hover}");
    assert_eq!((&symbol["location"]["uri"], actions), (&json!("untitled:1"), json!([])));

    let (mut client, _server) = start_server(&sandbox);
    let [hover, symbol, actions] = answers(&mut client, json!(["refactor", "quickfix"]));
    assert!(hover["kind"] == "markdown" && symbol["selectionRange"].is_object());
    assert_eq!(actions[0]["kind"], "quickfix");
    assert_eq!(answers(&mut client, json!(["source.fixAll"]))[2], json!([]));
}

#[test]
fn a_request_after_shutdown_is_refused_and_the_exit_is_still_orderly() {
    let sandbox = Sandbox::new();
    let (mut client, server) = start_server(&sandbox);
    client.request("shutdown", Value::Null);
    assert_eq!(client.request_at("hover", [0, 0], json!({})), "the server has been shut down");
    client.notify("exit", Value::Null);
    server.finish().exits(0);

    let (mut client, server) = start_server(&sandbox);
    client.notify("exit", Value::Null);
    server.finish().exits(1);
}

#[cfg(target_os = "linux")]
#[test]
fn references_in_a_long_script_take_about_the_memory_of_parsing_it() {
    let sandbox = Sandbox::new();
    let (mut client, server) = start_server(&sandbox);
    let peak_kib = || -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse().unwrap()
    };
    client.edit(&format!("let n = 1\n{}mvoe", "echo $n\n".repeat(10_000)), 1);
    let after_parsing = peak_kib();

    let found = client.request_at("references", [0, 4], json!({"context": {"includeDeclaration": true}}));
    assert_eq!(found.as_array().unwrap().len(), 10_001);
    assert!(peak_kib() < 2 * after_parsing, "{} KiB after {after_parsing}", peak_kib());
}
