//! Runs other statements in a frame of their own.

use crate::interpreter::errors::{Refusal, Stop};
use crate::interpreter::flow::{Halt, Opening};
use crate::interpreter::{Context, commands, values};
use crate::lang::Value;
use crate::lang::tree::{Call, FileName, Statement};

const MOST_NESTED_LOADS: usize = 32;
const MOST_NESTED_CALLS: usize = 100;
/// More stack than the deepest blocks and brackets of one procedure take.
const STACK_PER_FRAME: usize = 256 << 10;

/// `do`, and the value that the procedure returns, if any. The outcome of the statement that calls
/// follows those of the procedure's own.
pub(crate) fn call(call: &Call, context: &mut Context<'_>) -> Result<Option<Value>, Stop> {
    let name = context.value(&call.procedure)?;
    let Some(procedure) = context.state.procedures.get(&**name).cloned() else {
        let known = context.state.procedures.keys().cloned().collect();
        return Err(Refusal::NoSuchProcedure(name.into_owned(), known).at(call.procedure.span()));
    };
    let (parameters, body) = procedure.parameters_and_body();
    if parameters.len() != call.arguments.len() {
        // A query that lacks its brackets is the likelier cause.
        call.arguments.iter().try_for_each(|argument| values::check_names(&argument.value, context))?;
        let (name, parameters) = (name.into_owned(), parameters.into());
        return Err(Refusal::WrongArgumentCount { name, parameters, given: call.arguments.len() }.into());
    }
    if context.scope.calls == MOST_NESTED_CALLS {
        return Err(Refusal::TooManyCalls.into());
    }
    context.reply.steps_before_call.get_or_insert(context.state.journal.steps());
    let mut arguments = Vec::with_capacity(parameters.len());
    let evaluated = parameters.iter().zip(&call.arguments).try_for_each(|(parameter, argument)| {
        let value = values::evaluate(&argument.value, context)?;
        arguments.push((parameter.clone(), value));
        Ok::<(), Stop>(())
    });
    context.state.variables.enter(arguments);
    evaluated.inspect_err(|_| context.state.variables.leave())?;
    match run_frame(body, &mut context.inside(Opening::Do(&name, context.statement), &procedure.script)) {
        Ok(()) => Ok(None),
        Err(Halt::Return) => Ok(context.state.returned.take()),
        Err(halt) => Err(relayed(halt)),
    }
}

/// Runs a `do` that stands for a value.
pub(crate) fn call_for_value(call: &Call, context: &mut Context<'_>) -> Result<Value, Stop> {
    match self::call(call, context)? {
        Some(value) => Ok(value),
        None => Err(Refusal::NoValue(context.value(&call.procedure)?.into_owned()).at(call.procedure.span())),
    }
}

pub(super) fn load(name: &FileName, context: &mut Context<'_>) -> Result<(), Stop> {
    if context.scope.loads == MOST_NESTED_LOADS {
        return Err(Refusal::TooManyLoads.into());
    }
    let script = commands::read_script(name, context)?;
    // A saved game that names no rules counts on the classic ones.
    let callers_rules = std::mem::take(&mut context.state.rules);
    context.state.variables.enter(Vec::new());
    let result =
        run_frame(script.statements(), &mut context.inside(Opening::Load(context.statement), &script));
    context.state.rules = callers_rules;
    result.map_err(relayed)
}

/// Runs statements in the frame that has just been entered, and leaves it.
fn run_frame(statements: &[Statement], context: &mut Context<'_>) -> Result<(), Halt> {
    let result = stacker::maybe_grow(STACK_PER_FRAME, 8 * STACK_PER_FRAME, || context.run_all(statements));
    context.state.variables.leave();
    result
}

fn relayed(halt: Halt) -> Stop {
    match halt {
        Halt::Failed(failure) => Refusal::Relayed(failure).into(),
        halt => Stop::Halt(halt),
    }
}
