//! The session behind the page: the one engine that every tab plays on, and the state that tabs are sent.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;

use super::Activity;
use super::advice::Advice;
use super::designer::{Designer, Edit};
use super::designer_view::DesignerView;
use super::file_system::{PageFile, PageFileSystem};
use super::game_view::GameView;
use super::replay::Replay;
use super::transcript::{Tone, Transcript, TranscriptEntry, spell_card};
use crate::dinosaurs::Objective;
use crate::engine::{Engine, Submission};
use crate::interpreter::{Direction, FileSystem, Identity, Monitor, Note, StopReason};
use crate::lang::{GameName, Status};
use crate::progress::Progress;
use crate::scene::Scene;

/// The name of the file that the transcript's Download button writes.
const TRANSCRIPT_FILE_NAME: &str = "transcript.puz";

/// The games, designer and transcript that all the page's tabs share. [`Session::answer`] handles the
/// tabs' requests.
pub struct Session {
    pub(super) engine: Engine<PageFileSystem, Arc<Activity>>,
    pub(super) activity: Arc<Activity>,
    /// A handle on the same files that the engine has.
    pub(super) files: PageFileSystem,
    pub(super) designer: Designer,
    /// The script that was opened last.
    pub(super) replay: Option<Replay>,
    transcript: Transcript,
    /// A count of the changes so far, by which a tab can tell that it is behind.
    pub revision: u64,
    /// The reason why some progress is not remembered. Once set, it is shown until the session ends.
    warning: Option<String>,
    /// The last loss that was explained. Finding the losing move takes a search, which is made only once.
    explained_loss: Option<ExplainedLoss>,
    /// Whether variables, procedures and opened files are stored with the player's progress.
    keeps_workspace: bool,
    /// Whether something has been typed, and so may have been defined, since the workspace was stored.
    has_typed: bool,
}

/// The explanation of a deal that has no move left.
struct ExplainedLoss {
    /// The position, and the number of steps that can be undone in it, on which the way back depends.
    position: (Scene, usize),
    advice: Advice,
}

/// What the tab that sent a request is showing.
#[derive(Clone, Copy)]
pub(super) struct Tab {
    /// The session's revision when the tab last heard from it.
    pub(super) revision: u64,
    pub(super) is_designing: bool,
}

/// Everything that a tab needs in order to draw itself.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SessionView {
    revision: u64,
    /// The current game, if one has begun.
    game: Option<GameView>,
    /// The message that names the move which lost the current deal, for as long as it has no move left.
    /// The page shows it whenever it has no other.
    ending: Option<Advice>,
    /// The designer, which is sent only to a tab that is designing.
    #[serde(rename = "workshop")]
    designer: Option<DesignerView>,
    /// The kinds of game that are on the table.
    begun: Vec<GameName>,
    /// The rules of the next deal, in the language's words.
    rules: String,
    /// The number of cards in the last deal.
    cards: Option<usize>,
    can_undo: bool,
    can_redo: bool,
    /// Whether `record` can still write everything that has run.
    can_record: bool,
    /// Whether the player's games are put aside for a test that is being typed.
    is_in_test: bool,
    /// Whether the player's progress would outlast a restart.
    #[serde(rename = "isKept")]
    is_persisted: bool,
    /// The entries of the transcript that the tab does not have yet.
    entries: Vec<TranscriptEntry>,
    /// The reason why some progress is not remembered.
    warning: Option<String>,
}

/// The response to a request that changes the session.
#[derive(Serialize)]
pub(super) struct Reply {
    state: SessionView,
    advice: Option<Advice>,
    /// The files that statements have written, for the browser to download.
    downloads: Vec<PageFile>,
}

/// The help that the page shows for a half-typed statement.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Completion {
    /// The text before the word that is being completed.
    before: String,
    /// The words that could come after `before`.
    words: Vec<String>,
    /// The reason why the statement would be refused as it stands.
    objection: Option<String>,
    /// The number of blocks that are still waiting for their `end`.
    open_blocks: usize,
}

impl Session {
    /// Creates a session that plays on `engine`, and remembers its games in `progress`. From here on, the
    /// engine can reach only the page's own files.
    ///
    /// `startup_entry` is the transcript of a script that the engine has already run. Without one, the
    /// games that the player last had on the table are laid out again.
    pub fn new(
        mut engine: Engine<impl FileSystem, impl Monitor>,
        progress: Arc<Progress>,
        startup_entry: Option<TranscriptEntry>,
    ) -> Session {
        engine.attach_progress(progress.clone());
        let mut transcript = Transcript::default();
        let revision = u64::from(startup_entry.is_some());
        match startup_entry {
            Some(entry) => transcript.push(entry, revision),
            None => engine.restore_table(),
        }

        let designer = Designer::new(progress.clone());
        let files = PageFileSystem::new(progress);
        let activity = Arc::<Activity>::default();
        let engine = engine.with_files(files.clone()).with_monitor(activity.clone());
        Session {
            engine,
            activity,
            files,
            designer,
            replay: None,
            transcript,
            revision,
            warning: None,
            explained_loss: None,
            keeps_workspace: false,
            has_typed: false,
        }
    }

    /// Takes up the variables, procedures and opened files of the last session, and stores them with the
    /// player's progress from now on. The static site needs this, as its sessions may end at any moment.
    pub fn keep_workspace(&mut self) {
        self.keeps_workspace = true;
        self.engine.restore_definitions();
        self.files.restore();
    }

    /// Stores whatever may have changed among the variables, procedures and opened files, if they are kept.
    pub(super) fn save_workspace(&mut self) {
        if self.keeps_workspace {
            self.files.save();
            if std::mem::take(&mut self.has_typed) {
                self.engine.save_definitions();
            }
        }
    }

    /// Returns a handle with which another thread can watch and stop the session's work.
    pub fn activity(&self) -> Arc<Activity> {
        self.activity.clone()
    }

    /// Returns the bare objective whose solution the designer is showing, if it is showing one.
    fn solution_on_show(&self) -> Option<Objective> {
        self.designer.shown_solution_shape().and(self.designer.draft.bare_objective())
    }

    /// Returns the note on a game that has just ended, and keeps the explanation of a loss.
    fn game_over_note(&mut self) -> Option<Note> {
        let note = self.engine.game_over_note()?;
        let position = self.lost_position();
        self.explained_loss =
            position.map(|position| ExplainedLoss { position, advice: Advice::from_note(&note) });
        Some(note)
    }

    /// Returns the current game and its number of steps to undo, if it is a deal that has no move left.
    fn lost_position(&self) -> Option<(Scene, usize)> {
        let games = self.engine.games();
        let scene = games.scene(None)?;
        let is_lost = scene.game() == GameName::Accordion && scene.status() == Status::Stuck;
        is_lost.then(|| (scene, games.steps_within_game(scene.game(), Direction::Back)))
    }

    /// Returns the message that says how the current deal was lost, if it has no move left.
    fn explain_loss(&mut self) -> Option<Advice> {
        let position = self.lost_position()?;
        if self.explained_loss.as_ref().is_none_or(|loss| loss.position != position) {
            self.game_over_note()?;
        }
        self.explained_loss.as_ref().map(|loss| loss.advice.clone())
    }

    /// Returns the state for `tab` to draw. A solution or a losing move that it shows counts as help.
    pub(super) fn view(&mut self, tab: Tab) -> SessionView {
        let designer = tab.is_designing.then(|| DesignerView::new(&self.designer));
        if tab.is_designing
            && let Some(shown) = self.solution_on_show()
        {
            self.engine.mark_solution_shown(shown);
        }
        let ending = self.explain_loss();

        let progress = &self.files.progress;
        if let Some(error) = progress.take_error() {
            self.warning = Some(error.to_string());
        }

        let games = self.engine.games();
        let can_go =
            |direction| games.current().is_some_and(|game| games.steps_within_game(game, direction) > 0);
        let game_view =
            |(scene, identity): (Scene, &Identity)| GameView::from(&scene).with_title(identity.title(&scene));
        SessionView {
            revision: self.revision,
            game: games.on_table().pop().map(game_view),
            ending,
            designer,
            begun: games.on_table().iter().map(|(scene, _)| scene.game()).collect(),
            rules: self.engine.next_rules().brief(),
            cards: games.accordion().map(|game| game.size().get()),
            can_undo: can_go(Direction::Back),
            can_redo: can_go(Direction::Forward),
            can_record: self.engine.can_record(),
            is_in_test: self.engine.is_in_test(),
            is_persisted: progress.is_persisted(),
            entries: self.transcript.since(tab.revision),
            warning: self.warning.clone(),
        }
    }

    /// Advances the revision after a change, and returns the reply for the tab that made it.
    pub(super) fn finish_change(&mut self, advice: Option<Advice>, tab: Tab) -> Reply {
        self.revision += 1;
        Reply { state: self.view(tab), advice, downloads: self.files.take_downloads() }
    }

    /// Passes an edit to the designer. The engine then reloads its book, which the edit may have changed.
    pub(super) fn edit_design(&mut self, edit: Edit) -> Option<Advice> {
        let advice = self.designer.edit(edit);
        self.engine.reload_book();
        advice
    }

    /// Runs statements, adds them to the transcript, and returns the message to show under the game.
    pub(super) fn submit(&mut self, submission: Submission, typed: &str) -> Option<Advice> {
        let mut entry = TranscriptEntry::new(typed);
        let mut advice = None;
        let mut has_changed_scene = false;
        self.has_typed |= submission == Submission::Typed;
        let result = self.engine.submit_as(submission, typed, &mut |outcome| {
            entry.add_outcome(outcome);
            has_changed_scene |= outcome.has_changed_scene();
            if !outcome.is_nested() || outcome.error().is_some() {
                advice = Advice::from_outcome(outcome);
            }
            ControlFlow::Continue(())
        });

        if has_changed_scene && let Some(note) = self.game_over_note() {
            entry.add_line(Tone::Note, || note.to_string());
            // Only a loss gets a message. The page has its own buttons for what follows a win.
            if matches!(note, Note::LostBy(_) | Note::LostFromTheStart) {
                advice = advice.or(Some(Advice::from_note(&note)));
            }
        }

        // Unlike the prompt, the page submits a block whole, so one that is left open is an error.
        let blocks_closed = self.engine.close_blocks();
        match (blocks_closed, result) {
            (Err(errors), _) | (Ok(()), Err(errors)) => {
                entry.add_syntax_errors(&errors);
                advice = errors.diagnostics().first().map(Advice::from_error);
            }
            (Ok(()), Ok(Some(StopReason::Interrupted))) => {
                entry.add_line(Tone::Error, || "stopped".to_owned());
                advice = Some(Advice::new("Stopped.").with_refusal("stopped"));
            }
            (Ok(()), Ok(Some(StopReason::Finished))) => {
                self.engine.finish(|_| ControlFlow::Continue(()));
                advice = Some(Advice::new("To leave, close this tab."));
            }
            (Ok(()), Ok(None)) => {}
        }

        if submission == Submission::Gesture && self.files.is_downloading(TRANSCRIPT_FILE_NAME) {
            advice = advice.or(self.describe_partial_transcript());
        }

        // The entry belongs to the revision that `finish_change` is about to begin.
        self.transcript.push(entry, self.revision + 1);
        advice
    }

    /// Returns a message that says what a downloaded transcript lacks, if it may lack anything.
    fn describe_partial_transcript(&self) -> Option<Advice> {
        if !self.engine.can_record() {
            Some(Advice::new(
                "Too much has run to write it all down, so the file has only the games as they stand.",
            ))
        } else if self.keeps_workspace {
            Some(Advice::new("The file begins at the last reload, Stop or move in another tab."))
        } else {
            None
        }
    }

    /// Opens the game of a link. If the player has a game that has passed through its position, that game
    /// is continued instead.
    pub(super) fn open_link(&mut self, scene: &Scene) -> Option<Advice> {
        let saved = self.engine.game_in_progress(scene).filter(|_| scene.has_played_moves());
        let id = saved.map(|game| self.files.progress.stored_id(game.identity.id));
        match id.and_then(|id| self.engine.statement_to_resume(id)) {
            Some(statement) => self.submit(Submission::Gesture, &statement),
            None => self.load_scene("from-link.puz", scene),
        }
    }

    /// Lays out a game from a link or a replay. The game is loaded from a file called `file_name`, so
    /// that its moves do not count as the player's.
    pub(super) fn load_scene(&mut self, file_name: &str, scene: &Scene) -> Option<Advice> {
        let mut statements = scene.statements();

        // A puzzle that is in the current book is started by its number, which gives it its title and level.
        if let Scene::Dinosaurs(game) = scene
            && let Some(entry) =
                self.engine.book().entries().find(|entry| Some(entry.objective) == game.objective)
        {
            statements[0] = format!("objective {}", entry.number);
        }

        self.files.insert(PageFile { name: file_name.to_owned(), text: statements.join("\n") });
        self.submit(Submission::Gesture, &format!("load {file_name}"))
    }

    /// Returns the completions of half-typed text, and what would be wrong with submitting it now.
    pub(super) fn complete(&self, typed: &str) -> Completion {
        let completions = self.engine.complete(typed);
        Completion {
            before: typed[..completions.start()].to_owned(),
            words: completions.words().to_vec(),
            objection: self.engine.preview(typed).map(|refusal| refusal.reason(&spell_card)),
            open_blocks: self.engine.depth_after(typed),
        }
    }
}
