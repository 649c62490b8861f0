//! Marks Java and Python with the built-in drivers.
//!
//! These tests need a JDK, Python, and Debian's JUnit 4 and 5, so they run only when they are asked for:
//! `cargo test --test it -- --ignored marking_languages`.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::marking_downloads::zip_of;
use crate::sandbox::{Run, Sandbox};

const ACCORDION: &str = include_str!("../../src/bin/puz/mark/self_test/Accordion.java");
const CARD: &str = include_str!("../../src/bin/puz/mark/starter/Card.java");
const PYTHON: &str = include_str!("../../src/bin/puz/mark/self_test/accordion.py");
const DINOSAURS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/class/java/src");
const JUNIT_4: &str = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar";
const JUNIT_5: &str = "/usr/share/java/junit-jupiter-engine.jar:/usr/share/java/junit-platform-launcher.jar";

/// Returns a folder with some submissions, each of which is an Accordion.java and a Card.java.
fn class_of(labs: &[(&str, &str, &str)]) -> Sandbox {
    labs.iter().fold(Sandbox::new(), |class, (name, accordion, card)| {
        class
            .with_file(&format!("class/{name}/Accordion.java"), accordion)
            .with_file(&format!("class/{name}/Card.java"), card)
    })
}

/// Marks everything in the folder `class`, and returns the results by each submission's name.
fn mark(class: &Sandbox, game: &str, options: &str) -> Value {
    let run =
        class.shell(&format!("puz mark {game} --json --seed 1 --count 30 --timeout 30 {options} class/*"));
    let results: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let by_name = |result: &Value| {
        (result["submission"].as_str().unwrap()["class/".len()..].to_owned(), result.clone())
    };
    Value::Object(results["submissions"].as_array().unwrap().iter().map(by_name).collect())
}

#[track_caller]
fn assert_marks(results: &Value, expected: Value) {
    for (name, mark) in expected.as_object().unwrap() {
        assert_eq!(results[name]["submission"], format!("class/{name}"));
        assert_eq!(results[name]["mark"].as_f64(), mark.as_f64(), "{name}: {:#}", results[name]);
    }
}

#[track_caller]
fn assert_mentions(result: &Value, text: &str) {
    assert!(result.to_string().contains(text), "no {text:?} in {result:#}");
}

/// Returns a Card that has these members, and takes its rank and suit from the fields `r` and `s`.
fn card_with(members: &str) -> String {
    format!(
        "class Card {{ int r, s; {members} int getRank() {{ return r; }} int getSuit() {{ return s; }} }}"
    )
}

#[test]
#[ignore = "needs Java"]
fn the_usual_cards_are_constructed_and_any_other_needs_a_look() {
    let copies = ACCORDION.replace("= row[from];", "= new Card(row[from].getRank(), row[from].getSuit());");
    let swapped =
        CARD.replace("Rank rank, Suit suit", "Suit suit, Rank rank").replace("DEUCE,", "JOKER, TWO,");
    let numbers =
        card_with("Card(int a, int b) { if (a < 2 || a > 14 || b > 3) throw new Error(); r = a; s = b; }");
    let factory =
        card_with("static Card of(char a, char b) { Card c = new Card(); c.r = a; c.s = b; return c; }");
    let rank_first =
        card_with("Card(String t) { r = \"A23456789TJQK\".indexOf(t.charAt(0)); s = t.charAt(1); }");
    let index = card_with("Card(int n) { r = n / 4; s = n % 4; }");
    let class = class_of(&[
        ("copies", &copies, CARD),
        ("swapped", ACCORDION, &swapped),
        ("numbers", ACCORDION, &numbers),
        ("factory", ACCORDION, &factory),
        ("rank-first", ACCORDION, &rank_first),
        ("index", ACCORDION, &index),
    ]);
    let results = mark(&class, "accordion", "");
    assert_marks(
        &results,
        json!({"copies": 2, "swapped": 2, "numbers": 2, "factory": 2, "rank-first": 2, "index": null}),
    );
    assert_mentions(&results["index"], "cannot construct its Card");
}

#[test]
#[ignore = "needs Java"]
fn each_task_stands_alone_and_says_what_it_wanted() {
    let class = class_of(&[
        ("part-one", &ACCORDION.replace("play(", "unfinished("), CARD),
        (
            "returns-int",
            &ACCORDION.replace("Card[] play", "int play").replace("Arrays.copyOf(row, length)", "0"),
            CARD,
        ),
        (
            "whole-array",
            &ACCORDION.replace("StringBuilder moves", "tableLength = table.length; StringBuilder moves"),
            CARD,
        ),
        ("throws", &ACCORDION.replace("length--;", "length = 1 / (from - from);"), CARD),
        ("broken", &ACCORDION.replace("length--;", "length--"), CARD),
    ]);
    let results = mark(&class, "accordion", "");
    assert_marks(
        &results,
        json!({"part-one": 1, "returns-int": 1, "whole-array": 1, "throws": 1, "broken": 0}),
    );
    assert_mentions(&results["part-one"], "needs a method `Card[] play(Card[] table, String moveSequence)`");
    assert_mentions(&results["returns-int"], "It has `int play(Card[], String)`");
    assert_mentions(&results["whole-array"], "only the first tableLength entries");
    assert_mentions(&results["throws"], "by zero, at Accordion.java:");
    assert_mentions(&results["broken"], "\\nAccordion.java:");
    assert!(!results.to_string().contains("Driver"));
}

#[test]
#[ignore = "needs Java"]
fn sources_are_found_however_they_are_handed_in() {
    let wrong = ACCORDION.replace("distance <= 3", "distance < 3");
    let packaged = |source: &str| format!("package cpe.lab;\n{source}");
    let inner =
        zip_of(&[("lab/src/Accordion.java", ACCORDION.as_bytes()), ("lab/src/Card.java", CARD.as_bytes())]);
    let class = class_of(&[
        ("resubmitted", &wrong, CARD),
        ("module", ACCORDION, CARD),
        ("flat-package", &packaged(ACCORDION), &packaged(CARD)),
        ("twins/a", ACCORDION, CARD),
        ("twins/b", &wrong, CARD),
    ])
    .with_file("class/resubmitted/Accordion-1.java", ACCORDION)
    .with_file("class/module/module-info.java", "module lab {}")
    .with_file("class/module/Driver.java", "class Driver { unfinished")
    .with_file(
        "class/solitaire/lab 3.java",
        ACCORDION.replace("class Accordion", "class Solitaire") + &CARD.replace("public class", "class"),
    )
    .with_file("class/nested/work.zip", zip_of(&[("again.zip", &inner)]))
    .with_file("class/rar/work.rar", "Rar!")
    .with_file("class/no-card/Accordion.java", packaged(ACCORDION))
    .with_file("Card.java", CARD);

    let results = mark(&class, "accordion", "");
    assert_marks(
        &results,
        json!({"resubmitted": 2, "module": 2, "flat-package": 2, "solitaire": 2, "nested": 2}),
    );
    assert_marks(&results, json!({"twins": null, "rar": null, "no-card": null}));
    assert_eq!(results["resubmitted"]["files"], json!(["Accordion-1.java", "Card.java"]));
    class
        .shell("puz mark accordion --timeout 30 --with Card.java class/no-card")
        .exits(0)
        .shows("your teacher's Card.java");
}

#[test]
#[ignore = "needs Java"]
fn an_edited_driver_keeps_the_search_for_sources_and_is_blamed_if_it_is_broken() {
    let card = card_with("Card(int n) { r = n / 4; s = n % 4; }");
    let class = Sandbox::new()
        .with_file("class/ada/src/lab/Accordion.java", format!("package lab; {ACCORDION}"))
        .with_file("class/ada/src/lab/Card.java", format!("package lab; {card}"));
    let driver = class.run(&["mark", "accordion", "--driver", "java"]).stdout;
    let own = "new Card(4 * \"123456789TJQK\".indexOf(text.charAt(1)) + \"CDHS\".indexOf(text.charAt(0)))";
    let class =
        class.with_file("Driver.java", driver.replace("DriverCardFactory.of(cardClass).make(text)", own));
    assert_marks(&mark(&class, "accordion", "--with Driver.java"), json!({"ada": 2}));

    let class = class.with_file("Driver.java", "class Driver {");
    class.shell("puz mark accordion --with Driver.java --grades g class/*").exits(2).says("edited driver");
    assert!(!class.path("g").exists());
}

#[test]
#[ignore = "needs Java"]
fn a_compiler_that_does_not_work_marks_nobody() {
    let class = class_of(&[("ada", ACCORDION, CARD)])
        .with_file("jdk/bin/javac", "#!/bin/sh\necho too old >&2; exit 1");
    std::fs::set_permissions(class.path("jdk/bin/javac"), PermissionsExt::from_mode(0o755)).unwrap();
    class
        .shell("PATH=$PWD/jdk/bin:$PATH; puz mark accordion --grades g class/*")
        .exits(2)
        .says("too old")
        .says("JDK 8");
    assert!(!class.path("g").exists());
}

#[test]
#[ignore = "needs Java and JUnit"]
fn the_labs_other_rules_are_judged_from_classes_and_tests() {
    let test = |package: &str, body: &str| {
        format!(
            "public class LabTest {{ java.util.List<Card> cards; @org.junit.{package}Test public void test() {{ \
             new Accordion().findValidMoves(new Card[0], 0); {body} }} }}"
        )
    };
    let play = "new Accordion().play(new Card[0], \"\");";
    let mentions = ACCORDION
        .replace("public class", "import java.util.List; // ArrayList\npublic class")
        .replace("int length = row", "String kind = \"java/util/List\"; int length = row");
    let uses = ACCORDION.replace("table.clone()", "Arrays.asList(table).toArray(new Card[0])");
    let class = class_of(&[
        ("four", &mentions, CARD),
        ("five", &uses, CARD),
        ("fails", ACCORDION, CARD),
        ("half", ACCORDION, CARD),
        ("none", ACCORDION, CARD),
    ])
    .with_file("class/four/LabTest-2.java", test("", play))
    .with_file("class/five/LabTest.java", test("jupiter.api.", play))
    .with_file("class/fails/LabTest.java", test("", &format!("{play} throw new Error(\"on purpose\");")))
    .with_file("class/half/LabTest.java", test("", &format!("/* {play} */")));

    let results = mark(
        &class,
        "accordion",
        &format!("--junit {JUNIT_4}:{JUNIT_5} --weight no-lists=10 --weight junit=100"),
    );
    assert_marks(&results, json!({"four": 112, "five": 102, "fails": 12, "half": 12, "none": 12}));
    assert_mentions(&results["fails"], "on purpose");
    assert_mentions(&results["half"], "No test calls play");

    class
        .shell("puz mark accordion --timeout 30 class/five")
        .exits(0)
        .shows("uses java.util.List")
        .shows("junit: not checked");
    class
        .shell(&format!("puz mark accordion --timeout 30 --junit {JUNIT_4} class/five"))
        .exits(0)
        .shows("need JUnit 5");
}

/// Returns a folder with the right Dinosaurs program as `class/right`, and as `class/stubs` with the
/// course's stubs for the four tasks that are outside the class Dinosaurs.
fn dinosaurs_class() -> Sandbox {
    let class = Sandbox::new();
    let stubs = r#"s/return name().charAt(0)/return 'N'/; s/return Orientation.values.*/return Orientation.NORTH;/
        s/return new Location(placement.*/return new Location(0, 0);/; s/int number = .*/int number = 1;/"#;
    class
        .shell(&format!("mkdir class; cp -r {DINOSAURS} class/right; cp -r class/right class/stubs; sed -i \"{stubs}\" class/stubs/*/*/*"))
        .exits(0);
    class
}

#[test]
#[ignore = "needs Java"]
fn dinosaurs_in_java_has_all_twelve_tasks() {
    let class = dinosaurs_class();
    assert_marks(&mark(&class, "dinosaurs", ""), json!({"right": 12, "stubs": 8}));
    class
        .shell("puz mark dinosaurs --task 8 --timeout 30 class/stubs")
        .exits(1)
        .shows("Task 8, newObjective: 0 of 4");
}

#[test]
#[ignore = "needs Java and JUnit"]
fn the_handouts_tests_fail_the_skeleton_and_pass_a_right_program() {
    let junit = |class: &Sandbox, folder: &str, sources: &str, test: &str| -> Run {
        class.shell(&format!(
            "javac -Xlint:all,-path -Werror -d out -cp {JUNIT_4} -sourcepath {sources} {folder}/*.java && \
             java -cp out:{JUNIT_4} org.junit.runner.JUnitCore {test}; status=$?; rm -r out; exit $status"
        ))
    };
    let class = dinosaurs_class();
    class.shell("puz mark accordion --starter lab && puz mark dinosaurs --starter tests").exits(0);
    class.shell("puz mark accordion --starter lab").exits(2).says("--force");

    junit(&class, "lab", "lab", "AccordionTest").exits(1).shows("Tests run: 2,  Failures: 2");
    class.shell("puz mark accordion --timeout 30 lab").exits(1).shows("0 of 2");
    let class = class.with_file("lab/Accordion.java", ACCORDION);
    junit(&class, "lab", "lab", "AccordionTest").exits(0).shows("OK (2 tests)");
    junit(&class, "tests", "class/stubs", "comp1110.ass1.DinosaursTest").exits(1).shows("Failures: 4");
    junit(&class, "tests", "class/right", "comp1110.ass1.DinosaursTest").exits(0).shows("OK (12 tests)");
}

#[test]
#[ignore = "needs Python"]
fn python_may_use_the_keyboard_threads_processes_and_the_users_packages() {
    let busy = "import concurrent.futures, multiprocessing, time, mine\n\
        assert open('own.txt').read() == 'data'\n\
        with concurrent.futures.ThreadPoolExecutor(300) as threads: list(threads.map(time.sleep, [0.3] * 300))\n\
        with multiprocessing.Pool(2) as pool: print('♥', pool.map(abs, [-1]))\n";
    let class = Sandbox::new()
        .with_file("class/no-guard.py", format!("{PYTHON}\nprint(input('Cards? '))"))
        .with_file("class/stops-early.py", PYTHON.replace("def play", "input()\ndef play"))
        .with_file("class/whole-list.py", PYTHON.replace("range(length)", "range(len(table))"))
        .with_file("class/throws.py", PYTHON.replace("return table", "return 1 / 0"))
        .with_file("class/needs-card.py", PYTHON.replace("table[pile],", "table[pile].rank,"))
        .with_file("class/needs-package.py", format!("{PYTHON}\nimport not_installed"))
        .with_file("class/busy/accordion-2.py", format!("{PYTHON}{busy}"))
        .with_file("class/busy/own.txt", "data");
    let user_site = "export PYTHONUSERBASE=$PWD/user; site=$(python3 -m site --user-site); mkdir -p $site; touch $site/mine.py";
    class.shell(&format!("{user_site}; puz mark accordion --timeout 30 class/busy")).exits(0);

    let results = mark(&class, "accordion", "");
    assert_marks(
        &results,
        json!({
            "no-guard.py": 2, "stops-early.py": 1, "whole-list.py": 1, "throws.py": 1,
            "needs-card.py": null, "needs-package.py": null,
        }),
    );
    assert_mentions(&results["stops-early.py"], "__main__");
    assert_mentions(&results["throws.py"], "by zero, at throws.py:");
}
