//! Properties of the language, through the library.

use std::ops::ControlFlow;

use proptest::prelude::*;
use puz::{Code, Disk, Interpreter, Script, Settings};

use crate::generated::{script, seeded_config, statement};

const BOTH_GAMES: &str = "deal 3 cards 9; objective 9";
const LOOK: &str = "table; pile a; pile b; tiles; goal; moves";

fn interpreter() -> Interpreter<Disk> {
    let mut settings = Settings { keep_going: true, ..Settings::default() };
    settings.limits.budget = 5000;
    Interpreter::new(settings, Disk)
}

/// What was printed, and the code of each error.
fn run(interpreter: &mut Interpreter<Disk>, text: &str) -> (Vec<String>, Vec<Code>) {
    let (mut printed, mut codes) = (Vec::new(), Vec::new());
    interpreter.run(&Script::parse("test.puz", text).unwrap(), |outcome| {
        printed.extend(outcome.output().map(ToString::to_string));
        codes.extend(outcome.error().map(|error| error.code()));
        ControlFlow::Continue(())
    });
    (printed, codes)
}

fn after(statements: &[String]) -> Interpreter<Disk> {
    let mut interpreter = interpreter();
    run(&mut interpreter, &format!("{BOTH_GAMES}\n{}", statements.join("\n")));
    interpreter
}

fn single_statement() -> impl Strategy<Value = String> {
    statement().prop_filter("a loop is several statements", |statement| !statement.starts_with("for"))
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 10_000, ..seeded_config(200) })]

    #[test]
    fn a_refused_statement_changes_nothing(before in prop::collection::vec(statement(), 0..8), last in single_statement()) {
        let (mut tried, mut untouched) = (after(&before), after(&before));
        prop_assume!(run(&mut tried, &last).1.iter().any(|&code| code != Code::CheckFailed));
        let probe = format!("{LOOK}; redo; {LOOK}; undo; undo; {LOOK}");
        prop_assert_eq!(run(&mut tried, &probe), run(&mut untouched, &probe));
    }

    #[test]
    fn undo_restores_the_state_and_redo_the_change(before in prop::collection::vec(statement(), 0..8), last in single_statement()) {
        let mut interpreter = after(&before);
        let look = |interpreter: &mut Interpreter<Disk>| run(interpreter, LOOK.trim_end_matches("; moves"));
        let old = look(&mut interpreter);
        run(&mut interpreter, &last);
        let new = look(&mut interpreter);
        prop_assume!(new != old && !last.to_lowercase().contains("do"));
        run(&mut interpreter, "undo");
        prop_assert_eq!(look(&mut interpreter), old);
        run(&mut interpreter, "redo");
        prop_assert_eq!(look(&mut interpreter), new);
    }

    #[test]
    fn the_parser_never_panics(script in script(), junk in "\\PC{0,4}|[\"“$#;()=!?.\u{200B}\r\t0-9]{1,4}", at in any::<prop::sample::Index>()) {
        let mut text = script;
        text.insert_str(text.floor_char_boundary(at.index(text.len() + 1)), &junk);
        if let Err(errors) = Script::parse("test.puz", text) {
            prop_assert!(errors.diagnostics().iter().all(|error| error.code() == Code::Syntax && error.location().is_some()));
        }
    }
}
