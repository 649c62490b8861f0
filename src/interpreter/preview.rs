//! Tries text that is still being typed on a copy of the games.

use std::ops::ControlFlow;

use super::errors::StatementError;
use super::{Context, Failure, Games, Interpreter, NoFiles, commands};
use crate::lang::tree::{Action, StatementKind};
use crate::lang::{Script, Span};

/// The predicted result of a script that has not been submitted.
pub(crate) enum Preview {
    /// Nothing would be refused, and the script would leave these games.
    Games(Games),
    /// An action would be refused. The span is the text at fault.
    Refused(Span, Box<Failure>),
    /// The result cannot be predicted, as it depends on chance, a file, a search or a block.
    Unknown,
}

impl<F, M> Interpreter<F, M> {
    /// Predicts what `script` would do, by running its actions on a copy of the state.
    pub(crate) fn preview(&self, script: &Script) -> Preview {
        let mut copy = Interpreter::from_state(self.state.clone(), self.settings.clone(), NoFiles);
        let early_end = copy.with_context(script, &mut |_| ControlFlow::Continue(()), |context, _| {
            context.at_top_level(script, 0, |context| preview_statements(script, context))
        });
        early_end.unwrap_or(Preview::Games(copy.state.games))
    }
}

/// Tries each statement in turn, until one of them settles the preview.
fn preview_statements(script: &Script, context: &mut Context<'_>) -> Option<Preview> {
    script.statements().iter().find_map(|statement| preview_statement(&mut context.at(statement)))
}

/// Tries the context's statement, and returns the preview if it is refused or cannot be predicted.
/// A statement that changes no game is passed over.
fn preview_statement(context: &mut Context<'_>) -> Option<Preview> {
    match &context.statement.kind {
        kind if kind.has_call() => Some(Preview::Unknown),
        StatementKind::Action(Action::Write(..))
        | StatementKind::Value(_)
        | StatementKind::Print(_)
        | StatementKind::Check(_)
        | StatementKind::Comment { .. } => None,
        StatementKind::Action(action) if context.statement.kind.traits().can_be_previewed => {
            match commands::run_action(action, context).err()? {
                StatementError::Refused(refusal, culprit) => Some(Preview::Refused(
                    culprit.unwrap_or(context.statement.span),
                    refusal.into_failure(&context.state.games),
                )),
                _ => Some(Preview::Unknown),
            }
        }
        _ => Some(Preview::Unknown),
    }
}
