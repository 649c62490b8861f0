//! Files as people save them.

use crate::sandbox::Sandbox;

/// The text in every encoding and with every line end, with and without a last one.
pub(crate) fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        for text in [text, text.trim_end()].map(|text| text.replace('\n', line_end)) {
            let marked = format!("\u{FEFF}{text}");
            files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());

            files.extend([marked.into_bytes(), text.into_bytes()]);
        }
    }
    files
}

#[test]
fn scripts_read_the_same_from_a_file_and_from_a_pipe() {
    for bytes in as_saved("#!/usr/bin/env puz\ndeal\u{A0}HK H7\n  SQ SK\n\nd3\ntable\necho “café; ok”\n")
    {
        let sandbox = Sandbox::new().with_file("a.PUZ", &bytes);
        for arguments in [&["a.PUZ"][..], &[]] {
            sandbox.pipe(arguments, &bytes).exits(0).prints("SK H7 SQ\ncafé; ok\n");
        }
    }
}

#[test]
fn decks_and_books_read_the_same_however_saved() {
    let books = as_saved("# é\n5\u{A0}starter 001120111102112231424233 b00W\n");
    for (deck, book) in as_saved("# é\n[“KH”; '7h'],\n(QS)\u{A0}{ks} # end\n").iter().zip(books) {
        let sandbox = Sandbox::new().with_file("deck", deck).with_file("book", book);
        sandbox
            .run(&["-e", "deal from deck; table; book book; objective 5; tiles"])
            .prints("HK H7 SQ SK\nb00W\n");
    }
}

#[test]
fn decks_may_be_json_or_hold_invisible_characters() {
    for deck in [
        r#"{"accordion": ["KH", ["7H"]], "other": 1}"#,
        "{“accordion”:\u{A0}[“KH”, “7H”]}",
        "K♥\u{FE0F} \u{200B} 7\u{200B}♡",
        "{KH, 7H} # note: two",
        "# mine\r{\"accordion\": [\"KH\", \"7H\"]} # end",
    ] {
        Sandbox::new().with_file("deck", deck).run(&["-e", "deal from deck; table"]).prints("HK H7\n");
    }
}

#[test]
fn a_faulty_deck_names_the_word_and_its_line() {
    for (deck, said) in [
        ("HK\r\nH7 joker", "error[file]: line 2 of deck: `joker` is not a card"),
        ("HK\n\nKH", "error[duplicate-card]: line 3"),
        ("# empty", "at least one card"),
        ("{\"accordion\":\n[\"KH\", \"1X\"]}", "line 2 of deck: `1X`"),
        (r#"{"accordion": [["KH", "7H"]]}"#, "piles of several cards"),
        (r#"{"tableau": []}"#, "no list of cards"),
        (r#"{"accordion": ["KH""#, "JSON is damaged"),
    ] {
        Sandbox::new().with_file("deck", deck).run(&["-e", "deal from deck"]).exits(1).says(said);
    }
}

#[test]
fn what_is_not_a_script_gets_one_line_of_its_own() {
    let sandbox = Sandbox::new()
        .with_file("folder/x", "")
        .with_file("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .with_file("crossword", b"\xAB\xCDACROSS&DOWN\0\x01")
        .with_file("unmarked", b"d\0e\0a\0l\0");
    for (name, why) in [
        ("folder", "a folder"),
        ("missing", "no such file"),
        ("picture", "binary"),
        ("crossword", "Across Lite"),
        ("unmarked", "save it as UTF-8"),
    ] {
        assert_eq!(sandbox.run(&[name]).exits(2).says(why).stderr.lines().count(), 1);
        sandbox.run(&["-e", &format!("deal from {name}")]).exits(1).says(why);
    }
}

#[test]
fn decks_are_read_as_they_are_really_written() {
    for deck in [
        "K,Hearts\n7,Hearts\nQ,Spades\nK,Spades",
        "suit;face;points\nhearts;king;13\nhearts;seven;7\nspades;queen;12\nspades;king;13",
        ",Rank,Suit,note\n0,13,H,\"top, left\"\n1,7,H,\n2,12,S,\n3,13,S,",
        "\"suit\" \"face\"\n\"1\" \"hearts\" \"king\"\n\"2\" \"hearts\" \"7\"\n\"3\" \"spades\" \
         \"Q\"\n\"4\" \"spades\" \"K\"",
        "Card\nKing of Hearts\n7 of hearts\nQueen of Spades\nking of spades",
        "position\tcard\n1\tKH\n2\t7H\n3\tQS\n4\tKS",
        "sep=;\nMonday's game;\nsuit;rank\nH;K\nH;7\nS;Q\nS;K",
        "king_of_hearts, 7-H, ♠ Q, SpadesKing",
        "🂾🂷 🂭 🂮",
        "// mine\n{\"accordion\": [\"13H\", \"7H\", /* two */ \"12S\", \"13s\",]}  // numbers",
        r#"[{"suit":"hearts","value":"K"},{"suit":"hearts","value":7},{"suit":"S","rank":12},{"suit":"S","rank":"king"}]"#,
    ] {
        for saved in as_saved(deck).into_iter().filter(|_| deck.is_ascii()).take(5).chain([deck.into()]) {
            Sandbox::new()
                .with_file("deck", saved)
                .run(&["-e", "deal from deck; table"])
                .prints("HK H7 SQ SK\n");
        }
    }
    Sandbox::new().with_file("deck", "0H 7H S0").run(&["-e", "deal from deck; table"]).prints("HT H7 ST\n");
    Sandbox::new().run(&["-e", "deal H0"]).exits(2);
}

#[test]
fn an_ambiguous_deck_is_told_its_cause() {
    let refusal = |deck: &[u8]| Sandbox::new().with_file("deck", deck).run(&["-e", "deal from deck"]);
    refusal(b"KH 7H QS KS\n\n2C 7H KH 9D").exits(1).says("H7 is dealt twice").says("several deals");
    refusal(b"n,rank,suit\n#N/A,K,H\n2,7,H").exits(1).says("may be a comment");
    refusal(b"KH 7H QS 7H").exits(1).says("dealt twice").never_mentions("several");

    refusal(b"HK H7\nsuit,rank\nS,Q").exits(1).says("`suit` is not a card");
    refusal(b"King of Hearts\nQueen\nJack of Clubs")
        .exits(1)
        .says("line 2")
        .says("only one of a rank and a suit");
}

#[test]
fn a_deck_or_a_book_run_as_a_script_gets_one_error() {
    let sandbox = Sandbox::new()
        .with_file("deck", "KH\n7H\nQS\nKS\n")
        .with_file("my.book", "1 starter 001120111102112231424233");
    for (name, fix) in [("deck", "`deal from deck`"), ("my.book", "`book my.book`")] {
        assert_eq!(sandbox.run(&[name]).exits(2).says(fix).stderr.matches("error[").count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn names_are_taken_as_people_type_them() {
    let sandbox = Sandbox::new().with_file("home/x", "").with_file("~/game.puz", "echo literal");
    sandbox.run(&["-e", "deal HK H7; save monday; deal 1; load monday; score"]).exits(0).prints("2\n");
    sandbox.run(&["-i", "monday"]).exits(0);
    let at_home =
        "HOME=$PWD/home puz -e 'deal HK; save ~/game; deal 1; load ~/game.puz; score; load \"~/game\"'";
    sandbox.shell(at_home).exits(0).prints("1\nliteral\n");
    assert!(sandbox.path("home/game.puz").is_file());
}

#[test]
fn stray_bytes_do_no_harm_in_a_comment_or_an_ignored_column() {
    let script = ["deal K♥ 7♥ # caf".as_bytes(), b"\xE9\ntable\n"].concat();
    let sandbox =
        Sandbox::new().with_file("a.puz", &script).with_file("deck", b"card,note\nKH,\xCA\xEE\n7H,");
    for arguments in [&["a.puz"][..], &[]] {
        sandbox.pipe(arguments, &script).exits(0).prints("HK H7\n");
    }
    sandbox.run(&["-e", "deal from deck; table"]).exits(0).prints("HK H7\n");
    sandbox.pipe(&["-"], "echo \u{FFFD}").exits(0).prints("\u{FFFD}\n");
}

#[test]
fn stray_bytes_anywhere_else_are_an_error_and_are_never_rewritten() {
    let cyrillic = b"deal HK\necho \"\xCF\xF0\xE8\"\n";
    let commented = b"DEAL HK # \xCF\xF0\xE8\ncheck score = 2\n";
    let sandbox = Sandbox::new()
        .with_file("a.puz", cyrillic)
        .with_file("b.puz", commented)
        .with_file("deck", b"KH\n7\xA9");
    sandbox.run(&["a.puz"]).exits(2).says("line 2").says("save the file as UTF-8");
    sandbox.pipe(&[], cyrillic).exits(2).says("save the file as UTF-8");
    sandbox.run(&["-e", "deal from deck"]).exits(1).says("line 2").says("save the file as UTF-8");
    for arguments in [&["fmt", "b.puz"][..], &["test", "--update", "b.puz"]] {
        sandbox.run(arguments).exits(1).says("save the file as UTF-8");
        assert_eq!(std::fs::read(sandbox.path("b.puz")).unwrap(), commented);
    }
}

#[test]
fn json_nested_without_end_is_refused() {
    let deck = format!("{{\"accordion\": {}", "[".repeat(60_000));
    Sandbox::new().with_file("deck", deck).run(&["-e", "deal from deck"]).exits(1).says("JSON is damaged");
}

#[test]
fn piles_of_several_cards_are_refused_however_they_are_grouped() {
    let dealt = |deck: &str| Sandbox::new().with_file("deck", deck).run(&["-e", "deal from deck; table"]);
    for piles in [
        "2C 9H | 7H",
        "2C; 9H 7H",
        "2C, 9H 7H",
        "3D 2C,9H,7H 8S",
        "2C 9H\t7H",
        "[[2C, 9H], [7H]]",
        "[\"2C\", \"9H\"],\n[\"7H\"]",
        "\"2C 9H\",\"7H\"",
        "{\"cards\": [\"2C 9H\", \"7H\"]}",
    ] {
        dealt(piles).exits(1).says("piles of several cards").says("line ");
    }
    for singles in [
        "2C | 9H | 7H",
        "2C,9H,\"7H\"",
        "[[2C], [9H],\n[7H]]",
        "(2,C) (9,H) (7,H)",
        "2C; 9H\n7H",
        "2C, 9H,7H,",
        "2 C, 9 H, 7 H",
        "2,C 9,H  7,H",
        "2C\t9H \t7H",
    ] {
        dealt(singles).prints("C2 H9 H7\n");
    }
}

#[test]
fn a_json_deck_is_a_list_or_a_string_alone_or_under_a_name() {
    for cards in [r#""2C 9H 7H""#, r#"["2C", "9H", "7H"]"#, r#"["2\u2663", "9H", "7H"]"#] {
        for json in [
            "@",
            r#"{"accordion": @}"#,
            r#"{"Cards": @, "deal": 4}"#,
            r#"{"cards": 3, "deal": {"cards": @}}"#,
        ] {
            let sandbox = Sandbox::new().with_file("a.json", json.replace('@', cards));
            sandbox.run(&["-e", "deal from a.json; table"]).prints("C2 H9 H7\n");
            if json != "@" || cards.starts_with('[') {
                assert_eq!(
                    sandbox
                        .run(&["a.json"])
                        .exits(2)
                        .says("`deal from a.json`")
                        .stderr
                        .matches("error[")
                        .count(),
                    1
                );
            }
        }
    }
}

#[test]
fn a_list_of_deals_is_read_from_its_cards_column() {
    let surveyed = |deals: &str| {
        Sandbox::new().with_file("d.csv", deals).run(&[
            "survey",
            "--deals",
            "d.csv",
            "--measure",
            "table",
            "-o",
            "-",
        ])
    };
    for (deals, lines) in [
        ("2C 9H\n,,\n7H KS", [1, 3]),
        ("name,cards\na,2C 9H\n,\nb,\"7H, KS\"", [2, 4]),
        ("Our deals;\n;\nCards;note\n2C 9H;\"two\nlines\"\n7H KS;KH was lost", [4, 6]),
        ("id,cards,\nc1,2C,9H\nc2,7H,KS", [2, 3]),
        ("Card 1\tCard 2\tnote\n2C\t9H\t\n7H\tKS\tx", [2, 3]),
        ("| deal | cards |\n|---|---|\n| 1 | 2C 9H |\n| 2 | 7H KS |", [3, 4]),
        ("\"cards\"\n\"1\" \"2C 9H\"\n\"2\" \"7H KS\"", [2, 3]),
    ] {
        surveyed(deals)
            .exits(0)
            .shows(&format!("\n{},2,C2 H9,", lines[0]))
            .shows(&format!("\n{},2,H7 SK,", lines[1]));
    }
    for (deals, said) in [
        ("name,cards\na,2C\nb,", "line 3 of d.csv: a deal needs at least one card"),
        ("2C 9H\n7H 7H", "line 2 of d.csv: H7 is dealt twice"),
        ("name,cards\na,\"2C\nb,3C", "line 2 of d.csv: a quote"),
        ("cards,Cards\n2C,3C", "line 1 of d.csv: two columns"),
        ("cards,name\n2C,3C,a", "line 2 of d.csv: `3C` is in the wrong column"),
        ("Monday deals\n2C 3C", "line 2 of d.csv: `2C` is in the wrong column"),
        ("name,cards\n#1,2C 3C", "line 2 of d.csv: this row may be a comment"),
    ] {
        surveyed(deals).exits(2).says(said);
    }
}

#[test]
fn a_book_may_come_from_a_spreadsheet_and_be_added_to() {
    for book in [
        "Number,Level,Connections,Tiles\n7.0,Starter,\"@\",\"b00We01S\"\n,,,\n",
        "My puzzles\nnote;tiles;level;connections;#\n\"a;b\";b00W e01S;starter;=\"@\";7",
        "7\tSTARTER\t'@\tb00We01S",
        "number level solutions objective\n7 starter 1 @ b00We01S",
    ] {
        let sandbox = Sandbox::new().with_file("b.csv", book.replace('@', "001120111102112231424233"));
        let script = "objective 30; keep b.csv; objective 2; keep b.csv; let t = tiles; book b.csv; objective 9; check tiles = $t; objective 7; tiles";
        sandbox.run(&["-e", script]).exits(0).prints("b00We01S\n");
    }
    for (book, said) in [
        ("number,level,connections\n1,starter,1120111102112231424233", "spreadsheet"),
        ("number,level,connections\n1,starter,1.12011E+21", "spreadsheet"),
        ("number,level,connections,first\n1,starter,00112011,b00W", "no column is called `tiles`"),
    ] {
        Sandbox::new()
            .with_file("b.csv", book)
            .run(&["book", "list", "b.csv"])
            .exits(2)
            .says("line 2")
            .says(said);
    }
}

#[test]
fn connections_are_kept_in_fours_so_that_a_spreadsheet_takes_them_for_text() {
    for header in ["number,level,connections,tiles\n", "connections;level;number\n"] {
        let sandbox = Sandbox::new().with_file("b.csv", header);
        let script = "objective 12; let g = goal; let t = tiles; keep b.csv
            book b.csv; objective 1; check goal = $g and tiles = $t";
        sandbox.run(&["-e", script]).exits(0);

        let book = sandbox.read("b.csv");
        let is_four_digits = |word: &&str| word.len() == 4 && word.parse::<u32>().is_ok();
        assert_eq!(book.split([' ', ',', ';', '\n']).filter(is_four_digits).count(), 6, "{book}");
    }
}

#[test]
fn an_arrow_puts_one_card_on_another() {
    for written in ["move KS>KH", "move KS -> KH", "KS->KH", "move d → a"] {
        crate::sandbox::eval(&format!("deal KH 7H QS KS; {written}; table")).prints("SK H7 SQ\n");
    }
    crate::sandbox::eval("deal KH 7H QS KS; play KS>KH; score").prints("4\n").says("skipped");
}
