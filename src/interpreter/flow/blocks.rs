//! Runs blocks.

use super::scope::Opening;
use super::{Halt, Runner, Scope};
use crate::interpreter::outcome::Reply;
use crate::interpreter::values;
use crate::lang::tree::{Block, Head, Statement};
use crate::lang::{Data, Name};

pub(super) fn run(
    runner: &mut Runner<'_>,
    scope: &Scope<'_>,
    statement: &Statement,
    block: &Block,
) -> Result<(), Halt> {
    match &block.head {
        Head::For { variable, over } => {
            match values::sequence(over, &mut runner.context(scope, &mut Reply::default())) {
                Ok(items) => for_each(runner, scope, variable, items, &block.body),
                Err(stop) => runner.report(scope, statement, &Reply::default(), Err(stop)),
            }
        }
    }
}

fn for_each(
    runner: &mut Runner<'_>,
    scope: &Scope<'_>,
    variable: &Name,
    mut items: impl Iterator<Item = Data>,
    body: &[Statement],
) -> Result<(), Halt> {
    let inside = scope.inner(Opening::Loop, scope.script);
    runner.state.variables.begin_loop(variable);
    let result = items.try_for_each(|item| {
        runner.heed_interrupt()?;
        runner.state.variables.turn_loop(item);
        runner.run_all(&inside, body)
    });
    runner.state.variables.end_loop();
    result
}
