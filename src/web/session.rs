//! The one engine that every tab plays on.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;

use super::Activity;
use super::advice::Advice;
use super::designer::{Designer, Edit};
use super::library::{PageFile, PageFileSystem};
use super::replay::Replay;
use super::transcript::{Tone, Transcript, TranscriptEntry, spell};
use super::view::GameView;
use super::workshop::DesignerView;
use crate::engine::{Engine, Submission};
use crate::interpreter::{Direction, FileSystem, Identity, Monitor, Note, StopReason};
use crate::lang::GameName;
use crate::progress::Progress;
use crate::scene::Scene;

pub struct Session {
    pub(super) engine: Engine<PageFileSystem, Arc<Activity>>,
    pub(super) activity: Arc<Activity>,
    pub(super) library: PageFileSystem,
    pub(super) designer: Designer,
    pub(super) replay: Option<Replay>,
    transcript: Transcript,
    /// Counts the changes, so that a tab can tell that it is behind.
    pub revision: u64,
    /// Why something is not remembered. It stands until the session ends.
    warning: Option<String>,
}

/// What a tab is showing.
#[derive(Clone, Copy)]
pub(super) struct Tab {
    pub(super) revision: u64,
    pub(super) is_designing: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SessionView {
    revision: u64,
    game: Option<GameView>,
    /// Only for a tab that is designing.
    workshop: Option<DesignerView>,
    begun: Vec<GameName>,
    /// The rules of the next deal, in the language's words, and the size of the last.
    rules: String,
    cards: Option<usize>,
    can_undo: bool,
    can_redo: bool,
    can_record: bool,
    is_in_test: bool,
    is_kept: bool,
    entries: Vec<TranscriptEntry>,
    warning: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Reply {
    state: SessionView,
    advice: Option<Advice>,
    downloads: Vec<PageFile>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Completion {
    /// The text before the word that is being completed.
    before: String,
    words: Vec<String>,
    objection: Option<String>,
    open_blocks: usize,
}

impl Session {
    /// `opening` is what the engine has run already. Without it, the player's games are laid out again.
    pub fn new(
        mut engine: Engine<impl FileSystem, impl Monitor>,
        progress: Arc<Progress>,
        opening: Option<TranscriptEntry>,
    ) -> Session {
        engine.remember_in(progress.clone());
        if opening.is_none() {
            engine.restore_table();
        }
        let (designer, library) = (Designer::new(progress.clone()), PageFileSystem::new(progress));
        let activity = Arc::<Activity>::default();
        let engine = engine.with_files(library.clone()).with_monitor(activity.clone());
        let mut transcript = Transcript::default();
        let revision = u64::from(opening.is_some());
        opening.into_iter().for_each(|entry| transcript.push(entry, revision));
        Session { engine, activity, library, designer, replay: None, transcript, revision, warning: None }
    }

    pub fn activity(&self) -> Arc<Activity> {
        self.activity.clone()
    }

    /// With the entries that the tab has not had.
    pub(super) fn state(&mut self, tab: Tab) -> SessionView {
        let workshop = tab.is_designing.then(|| DesignerView::of(&self.designer));
        // The solutions of a draft are also those of any puzzle that has its shape.
        if tab.is_designing
            && let Some(shown) = self.designer.draft.bare_objective()
        {
            self.engine.reveal(shown.goal());
        }
        let progress = &self.library.progress;
        self.warning = progress.take_trouble().map(|trouble| trouble.to_string()).or(self.warning.take());
        let games = self.engine.games();
        let can_go = |direction| games.current().is_some_and(|game| games.steps(game, direction) > 0);
        let view =
            |(scene, identity): (Scene, &Identity)| GameView::from(&scene).titled(identity.title(&scene));
        SessionView {
            revision: self.revision,
            game: games.on_table().pop().map(view),
            workshop,
            begun: games.on_table().iter().map(|(scene, _)| scene.game()).collect(),
            rules: self.engine.next_rules().brief(),
            cards: games.accordion().map(|game| game.size().get()),
            can_undo: can_go(Direction::Back),
            can_redo: can_go(Direction::Forward),
            can_record: self.engine.can_record(),
            is_in_test: self.engine.is_in_test(),
            is_kept: progress.is_kept(),
            entries: self.transcript.since(tab.revision),
            warning: self.warning.clone(),
        }
    }

    /// Answers a tab that has changed something.
    pub(super) fn reply(&mut self, advice: Option<Advice>, tab: Tab) -> Reply {
        self.revision += 1;
        Reply { state: self.state(tab), advice, downloads: self.library.take_written() }
    }

    /// The book in use follows what the designer does to it.
    pub(super) fn design(&mut self, edit: Edit) -> Option<Advice> {
        let advice = self.designer.edit(edit);
        self.engine.reload_book();
        advice
    }

    pub(super) fn submit(&mut self, submission: Submission, typed: &str) -> Option<Advice> {
        let (mut entry, mut advice, mut has_changed) = (TranscriptEntry::new(typed), None, false);
        let ending = self.engine.submit_as(submission, typed, &mut |outcome| {
            entry.hear(outcome);
            has_changed |= outcome.has_changed_scene();
            if !outcome.is_nested() || outcome.error().is_some() {
                advice = Advice::of(outcome);
            }
            ControlFlow::Continue(())
        });
        if has_changed && let Some(note) = self.engine.remark_on_ending() {
            entry.say(Tone::Note, || note.to_string());
            // The page has its own buttons for what follows a win.
            if matches!(note, Note::LostBy(_) | Note::LostFromTheStart) {
                advice = advice.or(Some(Advice::of_note(&note)));
            }
        }
        match self.engine.close_blocks().and(ending) {
            Ok(None) => {}
            Ok(Some(StopReason::Interrupted)) => {
                entry.say(Tone::Error, || "stopped".to_owned());
                advice = Some(Advice::saying("Stopped.").refusing("stopped"));
            }
            Ok(Some(StopReason::Over)) => {
                self.engine.finish(|_| ControlFlow::Continue(()));
                advice = Some(Advice::saying("To leave, close this tab."));
            }
            Err(errors) => {
                entry.hear_errors(&errors);
                advice = errors.diagnostics().first().map(Advice::of_error);
            }
        }
        self.transcript.push(entry, self.revision + 1);
        advice
    }

    /// Lays out a game from elsewhere. It is loaded as a file, so its moves are not the player's.
    pub(super) fn load(&mut self, name: &str, scene: &Scene) -> Option<Advice> {
        let mut statements = scene.statements();
        if let Scene::Dinosaurs(game) = scene
            && let Some(entry) =
                self.engine.book().entries().find(|entry| Some(entry.objective) == game.objective)
        {
            statements[0] = format!("objective {}", entry.number);
        }
        self.library.put(PageFile { name: name.to_owned(), text: statements.join("\n") });
        self.submit(Submission::Gesture, &format!("load {name}"))
    }

    pub(super) fn complete(&self, typed: &str) -> Completion {
        let completions = self.engine.complete(typed);
        Completion {
            before: typed[..completions.start()].to_owned(),
            words: completions.words().to_vec(),
            objection: self.engine.preview(typed).map(|objection| objection.reason(&spell)),
            open_blocks: self.engine.depth_after(typed),
        }
    }
}
