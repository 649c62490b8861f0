//! Runs the binary in a pseudo-terminal, and reads the screen as a person would see it.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};

use rexpect::process::{PtyProcess, WaitStatus};

use crate::sandbox::{TIMEOUT, enable_ctrl_c_in_children, wait_until};

/// A process in a pseudo-terminal, whose screen of 200 rows and 80 columns is emulated.
pub(crate) struct Terminal {
    process: PtyProcess,
    /// The handle that writes to the process's input.
    keyboard: File,
    /// The output that the emulator has not been given yet.
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    /// Starts `command` in a new pseudo-terminal.
    pub(crate) fn open(command: Command) -> Terminal {
        enable_ctrl_c_in_children();
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(1000));
        let keyboard = process.get_file_handle().unwrap();

        // Another thread reads the output, so that a wait for it can time out.
        let mut display = process.get_file_handle().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(len @ 1..) = display.read(&mut buffer) {
                if sender.send(buffer[..len].to_vec()).is_err() {
                    break;
                }
            }
        });

        let [rows, columns] = [200, 80].map(|size| size.try_into().unwrap());
        Terminal { process, keyboard, output, emulator: vt100::Parser::new(rows, columns, 0) }
    }

    /// Sends `keys` as if they were typed.
    pub(crate) fn send_keys(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Feeds output to the screen until `is_ready` accepts it. Panics if the output ends or stalls first.
    #[track_caller]
    pub(crate) fn wait_for_screen(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) -> &mut Terminal {
        while !is_ready(self.emulator.screen()) {
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else {
                panic!("the screen stayed at:\n{}", self.text())
            };
            self.emulator.process(&bytes);
        }
        self
    }

    /// Waits until `text` is somewhere on the screen.
    #[track_caller]
    pub(crate) fn wait_for_text(&mut self, text: &str) -> &mut Terminal {
        self.wait_for_screen(|screen| screen.contents().contains(text))
    }

    /// Waits until the text from the start of the cursor's row up to the cursor is `line`.
    #[track_caller]
    pub(crate) fn wait_for_cursor_line(&mut self, line: &str) -> &mut Terminal {
        self.wait_for_screen(|screen| {
            let (row, column) = screen.cursor_position();
            screen.contents_between(row, 0, row, column) == line
        })
    }

    /// Returns the text on the screen, as of the last wait.
    pub(crate) fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    fn wait_for_exit(&self) -> WaitStatus {
        let mut status = None;
        wait_until(|| {
            status = self.process.status();
            status != Some(WaitStatus::StillAlive)
        });
        status.unwrap()
    }

    /// Kills the process with SIGKILL, which gives it no chance to tidy up.
    pub(crate) fn kill(&mut self) {
        self.process.kill(rexpect::process::Signal::SIGKILL).unwrap();
    }

    /// Waits for the process to end, and asserts that `signal`, such as `SIGINT`, ended it.
    #[track_caller]
    pub(crate) fn dies_of(&mut self, signal: &str) {
        assert!(
            matches!(self.wait_for_exit(), WaitStatus::Signaled(_, found, _) if found.as_str() == signal)
        );
    }

    /// Waits for the process to end, and asserts that it exited with the status `expected`.
    #[track_caller]
    pub(crate) fn exits(&mut self, expected: i32) {
        assert!(matches!(self.wait_for_exit(), WaitStatus::Exited(_, status) if status == expected));
    }
}
