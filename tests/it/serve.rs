//! `puz serve` on loopback: its guards, and what the page is sent. tests/browser plays the page.

use serde_json::json;

use crate::sandbox::{FOUR_CARDS, Sandbox};
use crate::server::{Response, Server};

#[test]
fn nothing_runs_without_the_token_or_for_another_host_or_origin() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let Server { host, token, .. } = &server;
    let (own, port) = (format!("Host: {host}"), host.split_once(':').unwrap().1);
    for (path, headers) in [
        ("run".to_owned(), own.clone()),
        (format!("{}/run", &token[1..]), own.clone()),
        (format!("{}/run", "0".repeat(32)), own.clone()),
        (format!("{token}/run"), "Accept: */*".to_owned()),
        (format!("{token}/run"), format!("Host: example.test:{port}")),
        (format!("{token}/run"), format!("Host: 127.0.0.1:{port}.example.test")),
        (format!("{token}/run"), format!("{own}\r\nOrigin: http://127.0.0.1:1")),
        (format!("{token}/run"), format!("{own}\r\nOrigin: http://example.test")),
        (format!("{token}/run"), format!("{own}\r\nOrigin: http://{host}.example.test")),
        (format!("{token}/run"), format!("{own}\r\nOrigin: null")),
    ] {
        let response = Response::read_from(server.send(
            &format!("POST /{path}"),
            &format!("{headers}\r\nContent-Length: 6"),
            b"deal 1",
        ));
        assert_eq!(response.status, 403, "{path} {headers}");
        assert!(!response.body.contains(token));
    }
    assert_eq!(server.get("state").json()["revision"], 0);
    let headers = format!("{own}\r\nOrigin: http://{host}\r\nContent-Length: 6");
    assert_eq!(
        Response::read_from(server.send(&format!("POST /{token}/run"), &headers, b"deal 1")).status,
        200
    );
    let forwarded = "Host: localhost:1\r\nOrigin: http://localhost:1";
    assert_eq!(Response::read_from(server.send(&format!("GET /{token}/state"), forwarded, b"")).status, 200);
    assert_ne!(*token, Server::start(&sandbox, &[]).token);
}

#[test]
fn every_file_of_the_page_is_served_under_a_policy() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page")).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        let response = server.get(name.trim_start_matches("index.html"));
        assert!(response.head.contains("content-security-policy: default-src 'none'"));
        if name != "types.js" {
            assert_eq!(response.body, std::fs::read_to_string(entry.path()).unwrap(), "{name}");
        }
    }
    assert_eq!(server.get("../Cargo.toml").status, 404);
}

#[test]
fn a_large_request_is_refused_before_it_has_come() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let headers = format!("Host: {}\r\nContent-Length: 1048577", server.host);
    let response = Response::read_from(server.send(&format!("POST /{}/run", server.token), &headers, b""));
    assert_eq!((response.status, response.body.contains("1 MiB")), (413, true));
    assert_eq!(server.post("run", b"\xFF").status, 400);
}

#[test]
fn statements_reach_no_file_of_the_machine() {
    let sandbox = Sandbox::new()
        .with_file("own.puz", "deal 1")
        .with_file("own.txt", "HK")
        .with_file("own.book", "1 starter 001120111102112231424233");
    let server = Server::start(&sandbox, &[]);
    let whole = |name| sandbox.path(name).display().to_string();
    for statement in [
        "load own".to_owned(),
        "deal from own.txt".into(),
        "book own".into(),
        format!("load \"{}\"", whole("own.puz")),
    ] {
        assert_eq!(server.run(&statement)["advice"]["refusal"], "file", "{statement}");
    }
    assert_eq!(server.post("complete", "load ow").json()["words"], json!([]));
    assert_eq!(server.get(&format!("download?name={}", whole("own.puz"))).status, 404);

    let reply = server.run(&format!("objective 2; save! own; draw \"{}\"; keep own", whole("board")));
    assert_eq!([&reply["downloads"][0]["name"], &reply["downloads"][1]["name"]], ["own.puz", "board.svg"]);
    assert!(reply["downloads"][0]["text"].as_str().unwrap().starts_with("# Saved by puz"));
    assert_eq!(sandbox.file_names(), ["own.book", "own.puz", "own.txt", "progress"]);
    assert_eq!((sandbox.read("own.puz"), sandbox.read("own.book").lines().count()), ("deal 1".into(), 1));
}

#[test]
fn a_script_runs_first_and_a_busy_port_is_named() {
    let sandbox =
        Sandbox::new().with_file("start.puz", "load cards; table").with_file("cards.puz", FOUR_CARDS);
    let server = Server::start(&sandbox, &["start.puz"]);
    assert_eq!(server.cards(), "HK H7 SQ SK");
    assert_eq!(server.run("load cards")["advice"]["refusal"], "file");
    let port = server.host.split_once(':').unwrap().1;
    sandbox
        .run(&["serve", "--no-open", "--port", port])
        .exits(2)
        .prints("")
        .says(&format!("port {port} is in use"));
    sandbox.run(&["serve", "--no-open", "missing.puz"]).exits(2).prints("");
}

#[test]
fn a_stale_tab_changes_nothing_and_a_restart_loses_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run(&format!("objective 3; keep \"<b>\"; {FOUR_CARDS}; quit"));
    server.run("b1");
    assert_eq!(server.post("run?revision=1", "d3").status, 409);
    drop(server);

    let server = Server::start(&sandbox, &[]);
    assert_eq!(server.cards(), "H7 SQ SK");
    server.change("design", r#"{"name": "<b>"}"#);
    assert!(server.get("print").body.contains("<h1>Dinosaurs: &lt;b&gt;</h1>"));
}

#[test]
fn books_that_are_damaged_or_newer_are_reported_and_not_lost() {
    for (stored, said, name) in
        [("{\"version\":2}", "newer", "books.json"), ("{\"vers", "damaged", "books.json.damaged")]
    {
        let sandbox = Sandbox::new().with_file("progress/books.json", stored);
        let server = Server::start(&sandbox, &[]);
        assert!(server.run("objective 3; keep mine")["state"]["warning"].as_str().unwrap().contains(said));
        assert!(server.get("download?name=mine.book").body.starts_with("\"1 starter"));
        assert_eq!(sandbox.read(&format!("progress/{name}")), stored);
    }
}

#[test]
fn endless_work_ends_when_it_is_stopped_or_its_tab_is_closed() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run("deal 1");
    let endless = server.begin_run("while playing; score; end");
    server.wait_until_busy_is(true);
    assert_eq!(server.post("stop", "").status, 200);
    assert_eq!(Response::read_from(endless).json()["advice"]["text"], "Stopped.");

    let endless = server.begin_run("budget 1000000000000; while playing; wins; end");
    server.wait_until_busy_is(true);
    drop(endless);
    server.wait_until_busy_is(false);
    assert_eq!(server.run("score")["state"]["entries"][0]["lines"][0]["text"], "52");
}

#[test]
fn a_refusal_is_marked_and_a_stock_stays_hidden() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let advice = &server.run("place c00N d11N")["advice"];
    assert_eq!(
        (&advice["refusal"], &advice["marks"]),
        (&json!("dangerous"), &json!([{ "kind": "point", "x": 1, "y": 1 }]))
    );
    let reply = server.run("rules dealt 2; deal HK H7 SQ SK; hint");
    assert_eq!(reply["state"]["game"]["stock"], 2);
    assert!(!reply["state"]["game"].to_string().contains("SQ"));
}

#[test]
fn an_opened_book_never_replaces_another_and_a_script_runs_apart() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run("objective 3; keep mine");
    let book: Vec<u8> =
        "\u{FEFF}7 master 001120111102112231424233\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        server.post("open?name=mine.book", book).json()["statement"],
        "book \"mine-2.book\"; objective 7"
    );
    assert_eq!(server.post("open?name=bad.book", "1 starter 0011").body.matches("line 1").count(), 1);
    assert_eq!(server.post("open?name=deck.txt", "\n").body, "deck.txt cannot be opened: it is empty");

    let opened =
        server.post("open?name=a.puz", "objective 9; keep mine; deal 1; while playing; score; end").json();
    assert_eq!((&opened["replay"]["frames"], &opened["replay"]["isWhole"]), (&json!(5000), &json!(false)));
    assert_eq!(server.get("frame?replay=1&index=2").json()["game"]["title"], "deal 1");
    assert_eq!(server.book("mine.book").lines().count(), 1);
    assert_eq!(server.get("state").json()["begun"], json!(["dinosaurs"]));
}
