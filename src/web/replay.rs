//! Runs a script apart from the player's games, and keeps it as frames for the page to step through.

use std::ops::ControlFlow;

use serde::Serialize;

use super::file_system::PageFileSystem;
use super::game_view::GameView;
use super::transcript::TranscriptEntry;
use crate::engine::{Engine, MoveSplitter};
use crate::interpreter::{Monitor, Verdict};
use crate::lang::Script;
use crate::scene::Scene;

/// The number of frames at which a script is stopped.
const MAX_FRAMES: usize = 5000;

/// One moment of a replay: a statement, or one move of a statement that makes several.
struct ReplayFrame {
    /// The statement's line, or `None` if it is in another file that the script loads.
    line: Option<u32>,
    /// The statement and what it printed, or the caption of a single move.
    entry: TranscriptEntry,
    /// The current game afterwards, if one has begun.
    scene: Option<Scene>,
}

/// The frames of a script that has been run.
pub(super) struct Replay {
    /// A number that tells this replay from earlier ones, which other tabs may still be showing.
    pub(super) id: u64,
    frames: Vec<ReplayFrame>,
    /// The index of the first frame that shows an error.
    first_failure: Option<usize>,
    /// Whether the script ended without being interrupted or reaching [`MAX_FRAMES`].
    is_complete: bool,
}

/// What the page is told of a [`Replay`] when it is opened. The frames are fetched one at a time.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ReplaySummary {
    id: u64,
    #[serde(rename = "frames")]
    frame_count: usize,
    first_failure: Option<usize>,
    #[serde(rename = "isWhole")]
    is_complete: bool,
}

/// A [`ReplayFrame`] as the page is sent it.
#[derive(Serialize)]
pub(super) struct FrameView {
    line: Option<u32>,
    entry: TranscriptEntry,
    game: Option<GameView>,
}

impl Replay {
    /// Runs `script` on `engine`, and records a frame for each statement or single move.
    pub(super) fn run(id: u64, script: &Script, mut engine: Engine<PageFileSystem, impl Monitor>) -> Replay {
        let mut frames = Vec::new();
        let mut first_failure = None;
        let mut splitter = MoveSplitter::default();

        let verdict = engine.run(script, |outcome| {
            let line = (outcome.file() == &*script.origin().name).then(|| outcome.line());
            let mut entry = TranscriptEntry::new(&outcome.statement());
            entry.add_outcome(outcome);

            if first_failure.is_none() && outcome.error().is_some() {
                first_failure = Some(frames.len());
            }

            let steps = splitter.split(outcome);
            if steps.is_empty() {
                frames.push(ReplayFrame { line, entry: entry.clone(), scene: outcome.games().scene(None) });
            }
            for (caption, scene) in steps {
                let entry = match caption {
                    Some(caption) => TranscriptEntry::new(&caption),
                    None => entry.clone(),
                };
                frames.push(ReplayFrame { line, entry, scene: Some(scene) });
            }

            if frames.len() < MAX_FRAMES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });

        let is_complete = frames.len() < MAX_FRAMES && verdict != Verdict::Interrupted;
        Replay { id, frames, first_failure, is_complete }
    }

    pub(super) fn summary(&self) -> ReplaySummary {
        ReplaySummary {
            id: self.id,
            frame_count: self.frames.len(),
            first_failure: self.first_failure,
            is_complete: self.is_complete,
        }
    }

    /// Returns the frame at `index`, or `None` if that is past the end.
    pub(super) fn frame(&self, index: usize) -> Option<FrameView> {
        let ReplayFrame { line, entry, scene } = self.frames.get(index)?;
        Some(FrameView { line: *line, entry: entry.clone(), game: scene.as_ref().map(GameView::from) })
    }

    /// Returns the game in the frame at `index`, if there is such a frame and it has a game.
    pub(super) fn scene(&self, index: usize) -> Option<Scene> {
        self.frames.get(index)?.scene
    }
}
