//! A script that has been run apart from the player's games, kept as frames to step through.

use std::ops::ControlFlow;

use serde::Serialize;

use super::library::PageFileSystem;
use super::transcript::TranscriptEntry;
use super::view::GameView;
use crate::engine::{Engine, MoveSplitter};
use crate::interpreter::{Monitor, Verdict};
use crate::lang::Script;
use crate::scene::Scene;

const MAX_FRAMES: usize = 5000;

struct ReplayStep {
    /// `None` for a statement of another file, which this one loads.
    line: Option<u32>,
    entry: TranscriptEntry,
    scene: Option<Scene>,
}

pub(super) struct Replay {
    /// Tells it from a file that was opened before it.
    pub(super) id: u64,
    frames: Vec<ReplayStep>,
    /// The first frame that shows an error.
    first_failure: Option<usize>,
    is_whole: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    id: u64,
    frames: usize,
    first_failure: Option<usize>,
    is_whole: bool,
}

#[derive(Serialize)]
pub(super) struct FrameView {
    line: Option<u32>,
    entry: TranscriptEntry,
    game: Option<GameView>,
}

impl Replay {
    pub(super) fn run(id: u64, script: &Script, mut engine: Engine<PageFileSystem, impl Monitor>) -> Replay {
        let (mut frames, mut first_failure, mut steps) = (Vec::new(), None, MoveSplitter::default());
        let verdict = engine.run(script, |outcome| {
            let line = (outcome.file() == &*script.origin().name).then(|| outcome.line());
            let mut entry = TranscriptEntry::new(&outcome.statement());
            entry.hear(outcome);
            first_failure = first_failure.or(outcome.error().map(|_| frames.len()));
            let steps = steps.of(outcome);
            if steps.is_empty() {
                frames.push(ReplayStep { line, entry: entry.clone(), scene: outcome.games().scene(None) });
            }
            for (caption, scene) in steps {
                frames.push(ReplayStep {
                    line,
                    entry: caption.map_or(entry.clone(), |caption| TranscriptEntry::new(&caption)),
                    scene: Some(scene),
                });
            }
            if frames.len() < MAX_FRAMES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Replay {
            id,
            is_whole: frames.len() < MAX_FRAMES && verdict != Verdict::Interrupted,
            frames,
            first_failure,
        }
    }

    pub(super) fn summary(&self) -> Summary {
        Summary {
            id: self.id,
            frames: self.frames.len(),
            first_failure: self.first_failure,
            is_whole: self.is_whole,
        }
    }

    pub(super) fn frame(&self, index: usize) -> Option<FrameView> {
        let ReplayStep { line, entry, scene } = self.frames.get(index)?;
        Some(FrameView { line: *line, entry: entry.clone(), game: scene.as_ref().map(GameView::from) })
    }

    pub(super) fn scene(&self, index: usize) -> Option<Scene> {
        self.frames.get(index)?.scene
    }
}
