//! The grammar of one statement, as nom parsers over its tokens. The `parser` splits lines and nests blocks.
//!
//! `statement` is the entry point. It picks a rule by the command's name, from `action`, `block`,
//! `condition`, `expression`, `query`, `rules` or `text`. `notation` parses arguments such as cards and
//! placements, `argument` defers those that hold variables, and `literal` parses the right side of a
//! comparison. All are built from `combinators` and `input`, which explains errors and completion.
//!
//! The whole language, in EBNF:
//!
//! ```text
//! script     = { statement ( ";" | line end ) } ;
//! statement  = action | print | value alone | check | case | program | "load" FILE | "quit" | "exit" ;
//!
//! action     = "deal" deal | [ "move" ] ( MOVE { MOVE } | pile on pile ) | "move" "random"
//!            | "flip" [ N ] | "play" TEXT | "rules" rules | "objective" [ objective ]
//!            | [ "place" [ "!" ] ] PLACEMENT { PLACEMENT } | "place" "random" | "remove" TILE { TILE }
//!            | "book" FILE | "keep" FILE [ LEVEL ] | ( "solve" | "undo" | "redo" ) [ N ]
//!            | "restart" | "next" [ "winnable" ] | "resume" [ N ] | "game" GAME | "budget" N
//!            | ( "save" | "record" | "draw" ) [ "!" ] FILE ;
//! deal       = [ "winnable" ] [ size ] | [ "pysol" ] N [ size ] | "example" | "from" FILE
//!            | CARD { CARD } { indented line of CARD { CARD } } ;
//! size       = "cards" N ;
//! on         = "on" | ">" | "->" | "→" ;
//! pile       = CARD | LABEL ;
//! rules      = [ NAMED GAME ] { ( "left" | "right" ) N { N } | "match" WAY { WAY } | "piles" N
//!            | "revenge" pile | "discard" | "dealt" N } ;
//! objective  = "none" | "shape" | LEVEL | N | DIGITS { DIGITS } { PLACEMENT } ;
//! print      = "show" [ "pieces" | TILE ] | "nudge" | "review" | "stats" | "vars" | "echo" TEXT
//!            | "help" [ WORD ] ;
//!
//! check      = "check" [ condition | sum "=" "?" ] ;
//! case       = ( "test" | "skip" | "todo" ) TEXT ;
//! program    = "let" NAME "=" value | "break" | "continue" | "return" [ value ]
//!            | "if" condition script { "else" "if" condition script } [ "else" script ] "end"
//!            | "while" condition script "end"
//!            | "for" NAME "in" ( bound ".." bound | value ) script "end"
//!            | "def" NAME { NAME } script "end" ;
//! bound      = N | VARIABLE | "(" value ")" ;
//!
//! condition  = conjunction { "or" conjunction } ;
//! conjunction = negation { "and" negation } ;
//! negation   = { "not" } ( STATUS | "fails" [ CODE ] statement | sum [ relation value ] | "yes" | "no" ) ;
//! relation   = "=" | "!=" | "<" | "<=" | ">" | ">=" | "has" ;
//!
//! value alone = sum | QUOTED TEXT ;
//! value      = sum | item { item } ;
//! item       = WORD | "(" value ")" ;
//! sum        = product { ( "+" | "-" ) product } ;
//! product    = operand { ( "*" | "/" | "%" ) operand } ;
//! operand    = query | call | VARIABLE | N | "(" value ")" ;
//! call       = "do" NAME { item } ;
//! query      = QUERY | "pile" LABEL | "island" point | "candidates" [ "at" ] point | "faults" PLACEMENT
//!            | ( "count" | "first" | "last" ) list
//!            | ( "suit" | "rank" | "distance" | "source" | "target" ) part
//!            | "item" part parts | ( "min" | "max" | "sum" ) parts ;
//! part       = query | call | item ;
//! parts      = part { QUERY | item } ;
//! list       = part | WORD { item } ;
//! point      = N N | DIGITS | "(" point ")" ;
//! ```
//!
//! A word that holds a variable may stand for any word in capitals but `NAME`, `QUERY`, `STATUS` and
//! `CODE`. So may a quoted text or `"(" value ")"`, except in `TEXT` and `FILE`. Its value is parsed by the
//! same rule when the statement runs.

mod action;
mod argument;
mod block;
mod combinators;
mod condition;
mod expression;
mod input;
mod literal;
mod notation;
pub(super) mod query;
mod rules;
mod statement;
mod text;
mod unspaced_operator;

pub(crate) use argument::{Argument, bind, parse_words};
pub(crate) use block::is_procedure_name;
pub(crate) use condition::condition;
pub(crate) use expression::value;
pub(crate) use input::{Parsed, TokenList, Tokens};
pub(crate) use literal::{parse_as, without_list_marks};
pub(crate) use notation::{book_entry, group_in_fours};
pub use rules::parse_rules;
pub(crate) use statement::{Clause, clause, deal_continuation, what_may_follow};
