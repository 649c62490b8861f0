//! Reads what a person types, with editing, completion and history.

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{
    Behavior, ColorMode, CompletionType, Config, EditMode, Editor, EventHandler, KeyCode, KeyEvent, Modifiers,
};

use super::helper::Helper;
use super::history::HistoryFile;
use super::indent;
use super::plain_input::PlainInput;
use crate::system::Interrupt;
use crate::terminal::{Console, TerminalEngine};

const HISTORY_ENTRIES: usize = 2000;

pub(crate) struct Input {
    editor: Editor<Helper, DefaultHistory>,
    history: HistoryFile,
    plain: Option<PlainInput>,
}

impl Input {
    pub(crate) fn new(console: &Console) -> rustyline::Result<Input> {
        let mut input =
            Input { editor: editor(console)?, history: HistoryFile::find(), plain: PlainInput::if_needed() };
        input.history.load(&mut input.editor);
        Ok(input)
    }

    /// From now on this engine completes, and so do the front end's own `words`.
    pub(crate) fn help_with(
        &mut self,
        engine: TerminalEngine,
        words: &'static [&'static str],
        console: &Console,
    ) {
        self.editor.set_helper(Some(Helper { engine, words, style: console.out_style }));
    }

    pub(super) fn engine(&mut self) -> Option<&mut TerminalEngine> {
        self.editor.helper_mut().map(|helper| &mut helper.engine)
    }

    /// One line, or all the lines of a block. `None` at the end of the input.
    pub(crate) fn read(
        &mut self,
        prompt: &str,
        console: &mut Console,
        interrupt: &Interrupt,
    ) -> rustyline::Result<Option<String>> {
        loop {
            console.flush();
            let typed = interrupt.watched(|| match (&self.plain, self.editor.helper()) {
                (Some(plain), Some(helper)) => plain.read(prompt, &helper.engine, console, interrupt),
                _ => self.editor.readline(prompt),
            });
            match typed {
                Ok(typed) => {
                    self.history.add(&mut self.editor, &typed);
                    console.measure();
                    interrupt.clear();
                    return Ok(Some(typed));
                }
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    console.error("that line is not UTF-8, and is dropped")
                }
                Err(error) => return Err(error),
            }
        }
    }
}

fn editor(console: &Console) -> rustyline::Result<Editor<Helper, DefaultHistory>> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .edit_mode(if std::env::var("PUZ_EDIT_MODE").is_ok_and(|mode| mode.eq_ignore_ascii_case("vi")) {
            EditMode::Vi
        } else {
            EditMode::Emacs
        })
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .completion_prompt_limit(200)
        // Even with no colour, the highlighter must see the line, to keep control characters off the screen.
        .color_mode(ColorMode::Forced)
        .behavior(if console.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm });
    let mut editor = Editor::with_config(config.build())?;
    editor.bind_sequence(
        KeyEvent(KeyCode::Enter, Modifiers::NONE),
        EventHandler::Conditional(Box::new(indent::Enter)),
    );
    Ok(editor)
}
