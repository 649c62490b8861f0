//! Designing in the page, and the advice that a child is given there.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::server::Server;

const BRIDGES: [&str; 6] = ["0011", "2011", "1102", "1122", "3142", "4233"];

fn edit(server: &Server, edit: Value) -> Value {
    server.change("design", &edit.to_string())
}

fn draw(server: &Server) {
    edit(server, json!({ "draw": true }));
    for bridge in BRIDGES {
        edit(server, json!({ "bridge": bridge }));
    }
}

#[test]
fn a_drawing_is_apart_from_the_game_and_outlasts_a_restart() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let game = server.run("objective 2; place random")["state"]["game"].clone();
    assert_eq!(server.state()["workshop"]["tilings"], json!([]));
    edit(&server, json!({ "place": "a20S" }));
    assert_eq!(edit(&server, json!({ "place": "a21S" }))["state"]["workshop"]["board"]["tiles"][0]["y"], 0);
    draw(&server);
    edit(&server, json!("undo"));
    drop(server);

    let server = Server::start(&sandbox, &[]);
    assert_eq!(
        (&server.state()["game"], &server.state()["workshop"]["sketch"]),
        (&game, &json!(BRIDGES[..5]))
    );
    assert_eq!(
        edit(&server, json!({ "draw": false }))["state"]["workshop"]["board"]["tiles"][0]["tile"],
        "a"
    );
}

#[test]
fn designing_is_help_only_if_it_shows_the_shape_that_is_being_played() {
    for (designed, is_unaided) in [(2, true), (1, false)] {
        let sandbox = Sandbox::new();
        let server = Server::start(&sandbox, &[]);
        server.run(&format!("objective {designed}; keep mine; objective 1"));
        assert_ne!(edit(&server, json!({ "correct": 1 }))["state"]["workshop"]["tilings"], json!([]));
        server.run("a20W c22E f21E");
        assert_eq!(server.record()["ticks"][0]["isUnaided"], is_unaided);
    }
}

#[test]
fn a_book_is_the_same_whatever_the_case_of_its_extension() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run("objective 5; keep zoo.BOOK; objective 6; keep zoo; objective 7; keep zoo.Book");
    server.run("keep built-in.BOOK");
    server.run("book zoo.BOOK");
    assert_eq!(edit(&server, json!({ "name": "zoo" }))["state"]["workshop"]["books"], json!(["zoo"]));
    let record = server.record();
    assert_eq!((&record["book"], &record["ticks"][2]["number"]), (&json!("zoo"), &json!(3)));
}

#[test]
fn stored_books_that_differ_only_in_that_case_both_open() {
    let shape = "001120111102112231424233";
    let books = json!({ "zoo.BOOK": format!("7 master {shape}"), "zoo.book": format!("9 master {shape}") });
    let sandbox =
        Sandbox::new().with_file("progress/books.json", json!({ "version": 1, "books": books }).to_string());
    let server = Server::start(&sandbox, &[]);
    server.run("objective 5; keep zoo.BOOK");
    for (title, numbers) in [("zoo", vec![9, 10]), ("zoo-2", vec![7])] {
        server.run(&format!("book {title}"));
        let ticks = server.record()["ticks"].as_array().unwrap().clone();
        assert_eq!(ticks.iter().map(|tick| tick["number"].clone()).collect::<Vec<_>>(), numbers);
    }
}

#[test]
fn entries_and_books_can_be_replaced_and_removed_and_that_undone() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let book =
        "# from page 3\r\n7 master 001120111102112231424233 # ours\r\n9 junior 001120112031403122132233\r\n";
    server.post("open?name=old.book", book).json();
    edit(&server, json!({ "name": "old" }));
    edit(&server, json!({ "correct": 7 }));
    assert!(
        edit(&server, json!("keep"))["advice"]["text"].as_str().unwrap().contains("already, as number 7")
    );
    edit(&server, json!({ "start": ["a20W", "b00W", "c22E", "d11N", "e01S", "f21E"] }));
    assert_eq!(edit(&server, json!("replace"))["advice"]["text"], "This is not a puzzle yet.");
    edit(&server, json!({ "start": ["b00W", "d11N", "e01S"] }));
    assert_eq!(server.get("print").body.matches("class=\\\"objective").count(), 2);
    edit(&server, json!("replace"));
    edit(&server, json!({ "discard": 9 }));
    assert_eq!(
        server.book("old.book"),
        "# from page 3\r\n7 starter 001120111102112231424233 b00Wd11Ne01S\r\n"
    );

    server.run("book old");
    edit(&server, json!("discardBook"));
    assert_eq!((server.book("old.book"), &server.record()["book"]), (String::new(), &json!("built-in")));
    assert_eq!(server.get("print").body.matches("class=\\\"objective").count(), 1);
    (0..3).for_each(|_| drop(edit(&server, json!("undo"))));
    assert_eq!(server.book("old.book"), book);
}

#[test]
fn a_book_is_named_as_typed() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    draw(&server);
    for name in ["Tom's book", "मेरी किताब", "🦖", "🦕", "AC/DC", "a \"b\" $c; #d", "v1.2", "..", "~", "👨‍👩‍👧"]
    {
        edit(&server, json!({ "name": name }));
        let book = edit(&server, json!("keep"))["state"]["workshop"]["book"].clone();
        let played = server.change("gesture", book["play"].as_str().unwrap());
        assert_eq!(book["count"], 1, "{name}");
        assert!(
            played["state"]["game"]["title"].as_str().unwrap().ends_with(&format!(" of {name}")),
            "{name}"
        );
    }
    edit(&server, json!({ "name": "I ❤\u{FE0F} it" }));
    let book = edit(&server, json!("keep"))["state"]["workshop"]["book"].clone();
    assert_eq!(server.change("gesture", book["play"].as_str().unwrap())["advice"], Value::Null);
}

#[test]
fn the_way_back_from_a_lost_game_ends_where_its_saving_move_is_legal() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let offer = server.run("deal S5 AS 2S 2H; move b1 c1; hint")["advice"]["offer"].clone();
    server.change("gesture", offer["statement"].as_str().unwrap());
    assert_eq!(server.cards(), "S1 S2 H2");
    assert_eq!(
        offer["then"]["text"],
        "Do not put the two of hearts on the two of spades. Put the two of spades on the ace of spades."
    );
    server.change("gesture", offer["then"]["offer"]["statement"].as_str().unwrap());
    assert_eq!(server.cards(), "S2 H2");
}

#[test]
fn advice_has_no_notation_in_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    for rules in ["classic", "bayan", "skidoo dealt 1", "relaxed revenge c", ""] {
        for number in 1..6 {
            let game = match rules {
                "" => format!("objective {}", 15 * number),
                _ => format!("rules {rules}; deal {number} cards 12"),
            };
            server.run(&game);
            let at_random = if rules.is_empty() { "place random" } else { "move random" };
            for statement in ["nudge", "hint", "review", "solve 1"].repeat(3) {
                let reply = server.run(statement);
                let said = format!("{} {}", reply["advice"]["text"], reply["state"]["game"]["task"]);
                let is_mixed =
                    |word: &str| word.contains(char::is_alphabetic) && word.contains(char::is_numeric);
                assert!(
                    !said.contains(['`', '(', '♥', '♠', '♦', '♣']) && !said.split(' ').any(is_mixed),
                    "{game}: {said}"
                );
                server.run(at_random);
            }
        }
    }
}
