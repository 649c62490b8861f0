//! Runs other statements in a frame of their own.

use super::scope::Opening;
use super::{Halt, Runner, Scope};
use crate::interpreter::commands;
use crate::interpreter::errors::{Refusal, Stop};
use crate::interpreter::outcome::Reply;
use crate::lang::tree::{FileName, Statement};

const MOST_NESTED_LOADS: usize = 32;

#[inline(never)]
pub(super) fn load(
    runner: &mut Runner<'_>,
    scope: &Scope<'_>,
    statement: &Statement,
    name: &FileName,
) -> Result<(), Stop> {
    if scope.loads() == MOST_NESTED_LOADS {
        return Err(Refusal::TooManyLoads.into());
    }
    let script = commands::read_script(name, &mut runner.context(scope, &mut Reply::default()))?;
    runner.state.variables.enter();
    let result = runner.run_all(&scope.inner(Opening::Load(statement), &script), script.statements());
    runner.state.variables.leave();
    relay(result)
}

fn relay(result: Result<(), Halt>) -> Result<(), Stop> {
    result.map_err(|halt| match halt {
        Halt::Refused(failure) => Refusal::Relayed(failure).into(),
        halt => Stop::Halt(halt),
    })
}
