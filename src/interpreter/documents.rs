//! What `save`, `record` and `draw` write.

use super::Interpreter;
use super::refusal::Refusal;
use crate::lang::{self, Data, Document, GameName, Origin, Status};
use crate::picture::Scene;

impl Interpreter<'_> {
    pub(super) fn compose(&self, document: Document) -> Result<String, Refusal> {
        let script = match document {
            Document::Drawing => return Ok(self.state.games.need_scene(None)?.svg()),
            Document::SavedGame => self.saved_games()?,
            Document::Recording => {
                format!("# Recorded by puz. `puz test` runs it.\n{}", self.journal.script()?)
            }
        };
        Ok(lang::format(&Origin::named(""), &script).unwrap_or(script))
    }

    /// The current game comes last, which makes it current again.
    fn saved_games(&self) -> Result<String, Refusal> {
        let games = &self.state.games;
        let current = games.need_current()?;
        let mut order = GameName::ALL;
        order.sort_by_key(|&game| game == current);
        let (mut lines, mut checks) =
            (vec!["# Saved by puz. `load` carries on from here.".to_owned()], Vec::new());
        for scene in order.into_iter().filter_map(|game| games.scene(Some(game))) {
            lines.push(format!("\n# {}", scene.title()));
            let status = match scene {
                Scene::Accordion(game) => {
                    lines.push(game.deal_statement());
                    lines.extend(game.line.iter().map(|mv| format!("move {mv}")));
                    checks.push(format!("check table = {}", game.table));
                    Status::of_table(&game.table)
                }
                Scene::Dinosaurs(game, _) => {
                    lines.push(game.objective_statement());
                    lines.extend(game.played().iter().map(|placement| format!("place {placement}")));
                    checks.push(format!("check tiles = {}", Data::Tiles(game.board.tiles().collect())));
                    Status::of_board(&game.board)
                }
            };
            if matches!(scene, Scene::Accordion(_)) == (current == GameName::Accordion) {
                checks.push(format!("check {status}"));
            }
        }
        Ok(format!("{}\n\n{}\n", lines.join("\n"), checks.join("\n")))
    }
}
