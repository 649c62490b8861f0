//! Proptest strategies that generate games and scripts for the property tests.
//!
//! A string that is used as a strategy is a regular expression, and generates text that matches it.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use puz::accordion::{DealSize, Move, Table};
use puz::dinosaurs::{Board, Book, Placement};

/// Returns a configuration that runs `cases` cases from a fixed seed, so that every run tests the same
/// ones.
pub(crate) fn seeded_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(52),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Generates an Accordion deal whose size is in `cards`, paired with the table after up to `max_moves`
/// legal moves from it.
pub(crate) fn game(cards: RangeInclusive<usize>, max_moves: usize) -> impl Strategy<Value = (Table, Table)> {
    let choices = prop::collection::vec(any::<Index>(), 0..=max_moves);
    (any::<u32>(), cards, choices).prop_map(|(number, cards, choices)| {
        let deal = Table::numbered(number, DealSize::new(cards).unwrap());
        (deal, choices.iter().fold(deal, play_chosen_move))
    })
}

/// Plays the legal move that `choice` picks, if there is any.
fn play_chosen_move(table: Table, choice: &Index) -> Table {
    let moves: Vec<Move> = table.moves().collect();
    if moves.is_empty() { table } else { table.apply(*choice.get(&moves)).unwrap() }
}

/// Generates a Dinosaurs board: an empty one or a built-in objective, after up to five legal placements.
pub(crate) fn board() -> impl Strategy<Value = Board> {
    let objectives: Vec<Board> = Book::built_in().entries().map(|entry| entry.objective.board()).collect();
    let start = prop_oneof![Just(Board::free()), select(objectives)];
    let choices = prop::collection::vec(any::<Index>(), 0..6);
    (start, choices).prop_map(|(start, choices)| choices.iter().fold(start, place_chosen_tile))
}

/// Makes the legal placement that `choice` picks, if there is any.
fn place_chosen_tile(board: Board, choice: &Index) -> Board {
    let placements: Vec<Placement> = board.moves().collect();
    if placements.is_empty() { board } else { board.place(*choice.get(&placements)).unwrap() }
}

/// Generates a statement that parses. Many of them are refused when they run.
pub(crate) fn statement() -> impl Strategy<Value = String> {
    let pattern = |pattern: &'static str| pattern.boxed();
    prop_oneof![
        pattern("(deal|DEAL) [1-9] cards [4-9]|deal|deal( ([CDHS][2-5]|[2-5][c♥])){2,6}"),
        pattern("(move |MOVE\t|play )?[a-f][13](,? [a-f][13])?"),
        pattern("objective( [1-9]| none| Master| 99)?"),
        pattern("(place )?[a-fA-F][0-3][0-2][NESWnesw]|remove [a-f]"),
        pattern("solve|Undo|undo 2|redo|restart|game (accordion|dinosaurs)|budget 50"),
        pattern("table|moves|score|pile [a-d]|tiles|shape|hint|best|status|count moves|island \\([0-5],1\\)"),
        pattern(
            "check( solved| playing| score ?[<>]?= ?[2-5]| moves has b1| table = \"ah junk\"| fails move c1)?"
        ),
        pattern("echo [a-z ,]{0,5}( \"[a-z#;$ ]{0,4}\")?"),
        pattern("for n in [1-3]\\.\\.3; (deal \\$n cards 5|undo \\$n|echo \\$n, ok); end"),
    ]
}

/// Generates an untidy program with variables, procedures and nested blocks. It parses, and it always ends,
/// because every `while` loop ends with a `break`.
pub(crate) fn program() -> impl Strategy<Value = String> {
    let arithmetic = "(\\$[ab]|[0-9]|Score|count  moves|DO g \\$b|do g \\( ?score\\)|\
        Max \\$a 3|rank  first table|\\( ?\\$a - 2 ?\\))( [-+*/%] (\\$b|[1-3]|\\(1 \\+ score\\))){0,2}";
    let simple_condition = prop_oneof![
        (arithmetic, "=|!=|<|>=", arithmetic).prop_map(|(left, sign, right)| format!("{left} {sign}{right}")),
        "(NOT )?(playing|Solved|moves has B1|Solvable|do h|\\$w = Ah \"c d\")"
    ];
    let condition = (prop::collection::vec(simple_condition, 1..3), " AND | or ")
        .prop_map(|(parts, operator)| parts.join(&operator))
        .boxed();

    let leaf = prop_oneof![
        statement(),
        ("[ab]", arithmetic).prop_map(|(name, arithmetic)| format!("LET {name}={arithmetic}")),
        "let w = (Ah \"c d\"|FIRST moves|x\\$\\{a\\}y|none)|echo \\$w-\\$a|Do  f \\$w|do g 1|\
         \\$a \\+ 1|Played|vars|move Random|solve 1",
        condition.clone().prop_map(|condition| format!("check {condition}")),
    ];

    let block = leaf.prop_recursive(3, 12, 3, move |inner| {
        let body = prop::collection::vec(inner, 0..3).prop_map(|statements| statements.join("\n")).boxed();
        prop_oneof![
            (condition.clone(), body.clone(), condition.clone(), body.clone()).prop_map(
                |(one, yes, other, no)| format!("If {one} # why\n{yes}\nELSE  IF {other};{no}\nelse\nend")
            ),
            (condition.clone(), body.clone())
                .prop_map(|(condition, body)| format!("while {condition}\n{body}\nBreak;end")),
            body.prop_map(|body| format!("for w in LAST table\n{body}\nContinue;end # over")),
        ]
    });

    // The first lines define the procedures and variables that the patterns above use.
    prop::collection::vec(block, 1..6).prop_map(|blocks| {
        format!(
            "DEF f x;echo $x;return;end\ndef g n;play b1;RETURN $n + 1;end;def h;return YES;end\n\
             deal 5 cards 9;let a=1;let b=2;let w=Z\n{}",
            blocks.join("\n")
        )
    })
}

/// Generates an untidy script that parses: statements with assorted separators and comments between them,
/// and sometimes a deal that spans several lines.
pub(crate) fn script() -> impl Strategy<Value = String> {
    let long_deal = (any::<u32>(), 20..=52_usize).prop_map(|(number, cards)| {
        let cards = Table::numbered(number, DealSize::new(cards).unwrap()).to_string().to_lowercase();
        format!("\ndeal {} # long\n  # on\n\t{}\nbudget 500\n", &cards[..8], &cards[9..])
    });
    let separator = select(vec!["\n", "\r\n", "; ", ";;", " # note; \"\n", "\n\n\n   ", "\n# alone\n"]);
    let separated = (statement(), separator).prop_map(|(statement, separator)| statement + separator);
    let piece = prop_oneof![12 => separated, 1 => long_deal];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}
