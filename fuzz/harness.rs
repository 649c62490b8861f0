//! Runs a script against files that exist only in memory.

use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;

use puz::{Existing, FileSystem, Interpreter, Script, Settings};

/// Every file that it opens holds the same bytes: the last ones written.
struct OneFile {
    bytes: Vec<u8>,
}

impl FileSystem for OneFile {
    fn open(&mut self, _: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.bytes.clone())))
    }

    fn write(&mut self, path: &Path, contents: &[u8], _: Existing) -> io::Result<()> {
        if path.extension().is_some_and(|extension| extension == "puz") {
            Script::parse(path, String::from_utf8_lossy(contents)).expect("what puz writes, it can read");
        }
        self.bytes = contents.to_vec();
        Ok(())
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Ok(())
    }
}

pub fn run(script: &str, file: &[u8]) {
    let Ok(script) = Script::parse("fuzz.puz", script) else { return };
    let mut settings = Settings::default();
    settings.keep_going = true;
    settings.limits.budget = 2000;
    // This ends loops and loads that would run for ever.
let statements_left = std::cell::Cell::new(300_u32);
let must_stop = || statements_left.replace(statements_left.get().saturating_sub(1)) == 0;
    Interpreter::new(settings, OneFile { bytes: file.to_vec() }).with_monitor(must_stop).run(&script, |outcome| {
        let _ = (
            outcome.statement(),
            outcome.output().map(ToString::to_string),
            outcome.notes().iter().map(ToString::to_string).count(),
        );
        let _ = outcome.own_failure().map(|failure| failure.draw(Default::default()));
        ControlFlow::Continue(())
    });
}

/// Reads bytes as a pipe and as a file, and formats them.
pub fn read_and_format(bytes: &[u8]) {
    let (mut lines, engine) =
        (puz::text::LineReader::new(bytes), puz::Engine::new(Settings::default(), puz::interpreter::NoFiles));
    while let Ok(Some(line)) = lines.next_line() {
        engine.complete(&line);
    }
    let Ok(text) = puz::text::read(bytes) else { return };
    assert!(text.rewritten(&text.content).map_or(true, |same| same == bytes));
    let format = |text: &str| puz::lang::format(&Default::default(), text);
    if let Ok(once) = format(&text.content) {
        assert_eq!(format(&once).as_ref(), Ok(&once));
    }
}
