//! Tries text that is still being typed on a copy of the games.

use std::ops::ControlFlow;

use super::errors::StatementError;
use super::{Games, NoFiles, commands};
use crate::interpreter::{Context, Failure, Interpreter};
use crate::lang::tree::{Action, StatementKind};
use crate::lang::{Script, Span};

pub(crate) enum Preview {
    /// The games as the script leaves them.
    Games(Games),
    /// The culprit of a refusal, and what would be shown of it.
    Refused(Span, Box<Failure>),
    /// It depends on chance, a file, a search or a block.
    Unknown,
}

impl<F, M> Interpreter<F, M> {
    pub(crate) fn preview(&self, script: &Script) -> Preview {
        let mut copy = Interpreter::from_state(self.state.clone(), self.settings.clone(), NoFiles);
        let stopped = copy.with_context(script, &mut |_| ControlFlow::Continue(()), |context, _| {
            context.at_top_level(script, 0, |context| {
                script.statements().iter().find_map(|statement| preview_statement(&mut context.at(statement)))
            })
        });
        stopped.unwrap_or(Preview::Games(copy.state.games))
    }
}

/// `None` if the next statement can be tried.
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
