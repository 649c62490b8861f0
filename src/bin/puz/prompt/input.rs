//! Reads what a person types, with editing, completion and history.

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{
    Behavior, ColorMode, CompletionType, Config, EditMode, Editor, EventHandler, KeyCode, KeyEvent, Modifiers,
};

use super::helper::EditorHelper;
use super::history::HistoryFile;
use super::indent;
use super::plain_input::PlainInput;
use crate::system::Interrupt;
use crate::terminal::{Console, TerminalEngine};

const MAX_HISTORY_ENTRIES: usize = 2000;

/// A reader of statements from a terminal. It holds the engine while a line is typed, to complete and hint.
pub(crate) struct LineEditor {
    editor: Editor<EditorHelper, DefaultHistory>,
    history: HistoryFile,
    /// The reader that takes over where line editing cannot work.
    plain: Option<PlainInput>,
}

impl LineEditor {
    /// Creates an editor with the saved history, and as yet no engine.
    pub(crate) fn new(console: &Console) -> rustyline::Result<LineEditor> {
        let mut editor = new_rustyline_editor(console)?;
        let history = HistoryFile::locate();
        let plain = PlainInput::if_needed();
        history.load(&mut editor);
        Ok(LineEditor { editor, history, plain })
    }

    /// Sets the engine that completes and hints. The front end's `extra_commands` are completed too.
    pub(crate) fn set_engine(
        &mut self,
        engine: TerminalEngine,
        extra_commands: &'static [&'static str],
        console: &Console,
    ) {
        self.editor.set_helper(Some(EditorHelper { engine, extra_commands, style: console.out_style }));
    }

    /// Returns the engine, once [`LineEditor::set_engine`] has given one.
    pub(super) fn engine(&mut self) -> Option<&mut TerminalEngine> {
        self.editor.helper_mut().map(|helper| &mut helper.engine)
    }

    /// Reads one line, or all the lines of a block. Returns `None` at the end of the input. Ctrl-C drops what
    /// has been typed, and prompts again.
    pub(crate) fn read(
        &mut self,
        prompt: &str,
        console: &mut Console,
        interrupt: &Interrupt,
    ) -> rustyline::Result<Option<String>> {
        loop {
            console.flush();
            let typed = interrupt.catch_during(|| match (&self.plain, self.editor.helper()) {
                (Some(plain), Some(helper)) => plain.read(prompt, &helper.engine, console, interrupt),
                _ => self.editor.readline(prompt),
            });
            match typed {
                Ok(typed) => {
                    self.history.add(&mut self.editor, &typed);
                    console.update_width();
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

fn new_rustyline_editor(console: &Console) -> rustyline::Result<Editor<EditorHelper, DefaultHistory>> {
    let wants_vi = std::env::var("PUZ_EDIT_MODE").is_ok_and(|mode| mode.eq_ignore_ascii_case("vi"));
    let config = Config::builder()
        .max_history_size(MAX_HISTORY_ENTRIES)?
        .edit_mode(if wants_vi { EditMode::Vi } else { EditMode::Emacs })
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .completion_prompt_limit(200)
        // Even with no colour, the highlighter must see the line, to keep control characters off the screen.
        .color_mode(ColorMode::Forced)
        .behavior(if console.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm });

    let mut editor = Editor::with_config(config.build())?;
    editor.bind_sequence(
        KeyEvent(KeyCode::Enter, Modifiers::NONE),
        EventHandler::Conditional(Box::new(indent::EnterHandler)),
    );
    Ok(editor)
}
