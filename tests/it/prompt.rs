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
    terminal.wait_for_cursor_line("puz> ");
    terminal
}

fn with_four_cards(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::open(sandbox.command(&["-i", "-e", FOUR_CARDS]));
    terminal.wait_for_text("[K♥]  [7♥]  [Q♠]  [K♠]").wait_for_cursor_line("accordion 4> ");
    terminal
}

#[test]
fn both_games_are_played_to_the_end_through_every_kind_of_error() {
    let sandbox = Sandbox::new();
    let mut terminal = fresh(&sandbox);
    assert_eq!(terminal.wait_for_text("deal winnable").text().lines().count(), 4);
    terminal
        .send_keys("mvoe\rdeal example\ra1\rcheck solved\rsolve\r")
        .wait_for_text("error[syntax]")
        .wait_for_text("error[off-table]");
    terminal
        .wait_for_text("error[check-failed]")
        .wait_for_text("You won!")
        .wait_for_cursor_line("accordion 1> ");
    terminal.send_keys("objective 1\rf20W\r").wait_for_text("!!!").wait_for_cursor_line("dinosaurs 3/6> ");
    terminal
        .send_keys("a20W c22E f21E\r")
        .wait_for_text("You solved it!")
        .wait_for_cursor_line("dinosaurs 6/6> ");
    terminal.send_keys(CTRL_D).exits(0);
}

#[test]
fn tab_completes_words_files_and_only_what_is_legal() {
    let sandbox = Sandbox::new().with_file("my games/first.puz", "");
    let mut terminal = with_four_cards(&sandbox);
    for (typed, completed) in [
        ("obj\tma\t", "objective master "),
        ("check fails no-ma\t", "check fails no-match "),
        ("load my\t\t", "load \"my games/first.puz\""),
        ("move b\tc\t", "move b1 c1 "),
        ("objective 1; place f\t", "objective 1; place f21E "),
    ] {
        terminal
            .send_keys(typed)
            .wait_for_cursor_line(&format!("accordion 4> {completed}"))
            .send_keys(CTRL_C)
            .wait_for_cursor_line("accordion 4> ");
    }
    terminal.send_keys("move \t").wait_for_text("random  b1      d1      d3");
}

#[test]
fn an_illegal_move_is_marked_and_arguments_are_hinted_before_enter() {
    let sandbox = Sandbox::new();
    let mut terminal = with_four_cards(&sandbox);
    terminal
        .send_keys("move")
        .wait_for_text("move MOVE...")
        .send_keys(" b1 b1")
        .wait_for_text("# Q♠ cannot go on 7♥");
    terminal.wait_for_screen(|screen| {
        let (row, column) = screen.cursor_position();
        [5, 2].map(|back| screen.cell(row, column - back).unwrap().fgcolor())
            == [Color::Default, Color::Idx(1)]
    });
}

#[test]
fn a_loop_and_a_paste_span_lines() {
    let sandbox = Sandbox::new();
    let mut terminal = fresh(&sandbox);
    terminal.send_keys("for n in 6..7\recho round $n\rend\r").wait_for_text("round 6\nround 7");
    terminal
        .send_keys("\x1b[200~deal HK H7\r  SQ SK\rd3\x1b[201~\r")
        .wait_for_text("Score 3")
        .wait_for_cursor_line("accordion 3> ");
    assert_eq!(terminal.text().matches("Accordion, your deal").count(), 2);
}

#[test]
fn history_is_kept_and_searched() {
    let sandbox = Sandbox::new();
    fresh(&sandbox).send_keys("deal 7 cards 9\rquit\r").exits(0);
    fresh(&sandbox)
        .send_keys(UP)
        .wait_for_cursor_line("puz> quit")
        .send_keys(CTRL_C)
        .wait_for_cursor_line("puz> ")
        .send_keys(CTRL_R)
        .send_keys("cards\r")
        .wait_for_cursor_line("accordion 9> ");
}

#[test]
fn an_unwritable_history_is_no_error() {
    let sandbox = Sandbox::new().with_file("history/in-the-way", "");
    let mut terminal = fresh(&sandbox);
    assert!(!terminal.send_keys("deal 1\r").wait_for_cursor_line("accordion 52> ").text().contains("error"));
    terminal.send_keys(CTRL_D).exits(0);
}

#[test]
fn ctrl_c_stops_a_search_but_not_the_prompt() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&["--budget", "99999999999", "-i", "-e", UNDECIDED]));
    terminal.wait_for_cursor_line("accordion 35> ").send_keys("solve\r").wait_for_text("searching");
    terminal.send_keys(CTRL_C).wait_for_text("interrupted").wait_for_cursor_line("accordion 35> ");
    terminal
        .send_keys("undo\r")
        .wait_for_text("error[nothing-to-undo]")
        .wait_for_cursor_line("accordion 35> ")
        .send_keys(CTRL_D)
        .exits(0);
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
        .wait_for_text("error[off-table]")
        .wait_for_screen(|screen| screen.cell(0, 0).unwrap().fgcolor() != Color::Default)
        .exits(1);
    assert!(!sandbox.read("out").contains('\x1b'));
}

#[test]
fn at_a_terminal_an_interrupted_run_dies_of_the_signal() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&["-e", "echo begun; for n in 1..999999999999; end"]));
    terminal.wait_for_text("begun").send_keys(CTRL_C).wait_for_text("interrupted").dies_of("SIGINT");
}

#[test]
fn the_reason_comes_last_and_long_lines_break_between_words() {
    let sandbox = Sandbox::new();
    let mut terminal = fresh(&sandbox);
    let screen = terminal
        .send_keys("objective 1\rf20W\r")
        .wait_for_text("error[dangerous]")
        .wait_for_cursor_line("dinosaurs 3/6> ")
        .text();
    assert!(screen.rfind("!!!") < screen.rfind("error[dangerous]"));
    let screen = terminal
        .send_keys("deal example\rd3\r")
        .wait_for_text("X3")
        .wait_for_cursor_line("accordion 52> ")
        .text();
    assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
}

#[test]
fn a_dumb_terminal_keeps_prompts_out_of_json_and_drops_a_block_on_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.shell_command("TERM=dumb exec \"$0\" --json > out"));
    terminal
        .wait_for_cursor_line("puz> ")
        .send_keys(CTRL_C)
        .wait_for_screen(|screen| screen.contents().matches("puz> ").count() == 2);
    terminal.send_keys("for n in 1..2\r");
    std::thread::sleep(std::time::Duration::from_millis(100));
    terminal
        .send_keys(CTRL_C)
        .wait_for_screen(|screen| screen.contents().matches("puz> ").count() == 3)
        .send_keys("echo hi\rquit\r")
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
    terminal
        .wait_for_text("puz> ")
        .send_keys(&format!("echo a{UP}b\r"))
        .wait_for_text("a\\u{1b}[Ab")
        .send_keys(CTRL_D)
        .exits(0);
}

#[test]
fn a_pasted_control_character_is_not_echoed_even_without_colour() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[]);
    command.env("NO_COLOR", "1");
    Terminal::open(command)
        .wait_for_cursor_line("puz> ")
        .send_keys("\x1b[200~echo a\x07b\x1b[201~")
        .wait_for_text("a␇b");
}

#[test]
fn history_outlives_a_bad_byte_and_its_folder_is_private() {
    let sandbox = Sandbox::new().with_file("history", b"#V2\ndeal 7\necho \xE9\n");
    fresh(&sandbox).send_keys("deal 9\rquit\r").exits(0);
    assert!(sandbox.read("history").contains("deal 7\n") && sandbox.read("history").contains("deal 9\n"));
    Terminal::open(sandbox.shell_command("PUZ_HISTORY=new/history puz"))
        .wait_for_cursor_line("puz> ")
        .send_keys("quit\r")
        .exits(0);
    sandbox.shell("ls -ld new").shows("drwx------");
}

#[test]
fn a_block_is_indented_as_it_is_typed_and_ctrl_c_stops_its_loop() {
    let sandbox = Sandbox::new();
    let mut terminal = with_four_cards(&sandbox);
    terminal
        .send_keys("while playing\rif solved\r")
        .wait_for_cursor_line("    ")
        .send_keys("end\rend")
        .wait_for_text("\n  end")
        .send_keys("\r");
    std::thread::sleep(std::time::Duration::from_millis(300));
    terminal
        .send_keys(CTRL_C)
        .wait_for_text("interrupted")
        .wait_for_cursor_line("accordion 4> ")
        .send_keys("b1\r")
        .wait_for_cursor_line("accordion 3> ");
}
