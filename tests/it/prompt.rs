//! The real prompt.

use vt100::Color;

use crate::sandbox::{FOUR_CARDS, Sandbox};
use crate::solver::UNDECIDED;
use crate::terminal::Terminal;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_R: &str = "\x12";
const UP: &str = "\x1b[A";

fn fresh(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::open(sandbox.command(&[]));
    terminal.is_at("puz> ");
    terminal
}

fn with_four_cards(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::open(sandbox.command(&["-i", "-e", FOUR_CARDS]));
    terminal.sees("[K♥]  [7♥]  [Q♠]  [K♠]").is_at("accordion 4> ");
    terminal
}

#[test]
fn both_games_are_played_to_the_end_through_every_kind_of_error() {
    let sandbox = Sandbox::new();
    let mut terminal = fresh(&sandbox);
    assert_eq!(terminal.sees("deal winnable").text().lines().count(), 4);
    terminal
        .types("mvoe\rdeal example\ra1\rcheck solved\rsolve\r")
        .sees("error[syntax]")
        .sees("error[off-table]");
    terminal.sees("error[check-failed]").sees("You won!").is_at("accordion 1> ");
    terminal.types("objective 1\rf20W\r").sees("!!!").is_at("dinosaurs 3/6> ");
    terminal.types("a20W c22E f21E\r").sees("You solved it!").is_at("dinosaurs 6/6> ");
    terminal.types(CTRL_D).exits(0);
}

#[test]
fn tab_completes_words_files_and_only_what_is_legal() {
    let sandbox = Sandbox::new().with("my games/first.puz", "");
    let mut terminal = with_four_cards(&sandbox);
    for (typed, completed) in [
        ("obj\tma\t", "objective master "),
        ("check fails no-ma\t", "check fails no-match "),
        ("load my\t\t", "load \"my games/first.puz\""),
        ("move b\tc\t", "move b1 c1 "),
        ("objective 1; place f\t", "objective 1; place f21E "),
    ] {
        terminal
            .types(typed)
            .is_at(&format!("accordion 4> {completed}"))
            .types(CTRL_C)
            .is_at("accordion 4> ");
    }
    terminal.types("move \t").sees("random  b1      d1      d3");
}

#[test]
fn an_illegal_move_is_marked_and_arguments_are_hinted_before_enter() {
    let sandbox = Sandbox::new();
    let mut terminal = with_four_cards(&sandbox);
    terminal.types("move").sees("move MOVE...").types(" b1 b1").sees("# Q♠ cannot go on 7♥");
    terminal.until(|screen| {
        let (row, column) = screen.cursor_position();
        [5, 2].map(|back| screen.cell(row, column - back).unwrap().fgcolor())
            == [Color::Default, Color::Idx(1)]
    });
}

#[test]
fn a_loop_and_a_paste_span_lines() {
    let sandbox = Sandbox::new();
    let mut terminal = fresh(&sandbox);
    terminal.types("for n in 6..7\recho round $n\rend\r").sees("round 6\nround 7");
    terminal.types("\x1b[200~deal HK H7\r  SQ SK\rd3\x1b[201~\r").sees("Score 3").is_at("accordion 3> ");
    assert_eq!(terminal.text().matches("Accordion, your deal").count(), 2);
}

#[test]
fn history_is_kept_and_searched() {
    let sandbox = Sandbox::new();
    fresh(&sandbox).types("deal 7 cards 9\rquit\r").exits(0);
    fresh(&sandbox)
        .types(UP)
        .is_at("puz> quit")
        .types(CTRL_C)
        .is_at("puz> ")
        .types(CTRL_R)
        .types("cards\r")
        .is_at("accordion 9> ");
}

#[test]
fn an_unwritable_history_is_no_error() {
    let sandbox = Sandbox::new().with("history/in-the-way", "");
    let mut terminal = fresh(&sandbox);
    assert!(!terminal.types("deal 1\r").is_at("accordion 52> ").text().contains("error"));
    terminal.types(CTRL_D).exits(0);
}

#[test]
fn ctrl_c_stops_a_search_but_not_the_prompt() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&["--budget", "99999999999", "-i", "-e", UNDECIDED]));
    terminal.is_at("accordion 35> ").types("solve\r").sees("searching");
    terminal.types(CTRL_C).sees("interrupted").is_at("accordion 35> ");
    terminal.types("undo\r").sees("error[nothing-to-undo]").is_at("accordion 35> ").types(CTRL_D).exits(0);
}

#[test]
fn each_stream_has_colour_only_if_it_is_a_terminal() {
    let sandbox = Sandbox::new();
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "\"$0\" -e 'deal 1; show; a1' > out", crate::sandbox::PUZ])
        .current_dir(sandbox.path(""));
    shell.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    let mut terminal = Terminal::open(shell);
    terminal
        .sees("error[off-table]")
        .until(|screen| screen.cell(0, 0).unwrap().fgcolor() != Color::Default)
        .exits(1);
    assert!(!sandbox.read("out").contains('\x1b'));
}

#[test]
fn at_a_terminal_an_interrupted_run_dies_of_the_signal() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&["-e", "echo begun; for n in 1..999999999999; end"]));
    terminal.sees("begun").types(CTRL_C).sees("interrupted").dies_of("SIGINT");
}

#[test]
fn the_reason_comes_last_and_long_lines_break_between_words() {
    let sandbox = Sandbox::new();
    let mut terminal = fresh(&sandbox);
    let screen =
        terminal.types("objective 1\rf20W\r").sees("error[dangerous]").is_at("dinosaurs 3/6> ").text();
    assert!(screen.rfind("!!!") < screen.rfind("error[dangerous]"));
    let screen = terminal.types("deal example\rd3\r").sees("X3").is_at("accordion 52> ").text();
    assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
}

#[test]
fn a_dumb_terminal_keeps_prompts_out_of_json_and_drops_a_block_on_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.shell_command("TERM=dumb exec \"$0\" --json > out"));
    terminal.is_at("puz> ").types(CTRL_C).until(|screen| screen.contents().matches("puz> ").count() == 2);
    terminal.types("for n in 1..2\r");
    std::thread::sleep(std::time::Duration::from_millis(100));
    terminal
        .types(CTRL_C)
        .until(|screen| screen.contents().matches("puz> ").count() == 3)
        .types("echo hi\rquit\r")
        .exits(0);
    assert!(
        sandbox.read("out").lines().all(|line| line.starts_with('{'))
            && sandbox.read("out").contains("\"value\":\"hi\"")
    );
}

#[test]
fn there_is_no_line_editing_while_stdout_is_a_pipe() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.shell_command("puz | tee log"));
    terminal.sees("puz> ").types(&format!("echo a{UP}b\r")).sees("a\\u{1b}[Ab").types(CTRL_D).exits(0);
}

#[test]
fn a_pasted_control_character_is_not_echoed_even_without_colour() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[]);
    command.env("NO_COLOR", "1");
    Terminal::open(command).is_at("puz> ").types("\x1b[200~echo a\x07b\x1b[201~").sees("a␇b");
}

#[test]
fn history_outlives_a_bad_byte_and_its_folder_is_private() {
    let sandbox = Sandbox::new().with("history", b"#V2\ndeal 7\necho \xE9\n");
    fresh(&sandbox).types("deal 9\rquit\r").exits(0);
    assert!(sandbox.read("history").contains("deal 7\n") && sandbox.read("history").contains("deal 9\n"));
    Terminal::open(sandbox.shell_command("PUZ_HISTORY=new/history puz"))
        .is_at("puz> ")
        .types("quit\r")
        .exits(0);
    sandbox.shell("ls -ld new").shows("drwx------");
}

#[test]
fn a_block_is_indented_as_it_is_typed_and_ctrl_c_stops_its_loop() {
    let sandbox = Sandbox::new();
    let mut terminal = with_four_cards(&sandbox);
    terminal.types("while playing\rif solved\r").is_at("    ").types("end\rend").sees("\n  end").types("\r");
    std::thread::sleep(std::time::Duration::from_millis(300));
    terminal.types(CTRL_C).sees("interrupted").is_at("accordion 4> ").types("b1\r").is_at("accordion 3> ");
}
