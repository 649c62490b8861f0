//! Runs `do` and `load`, each of which runs other statements in a frame of their own.

use super::{Frame, Halt, ScopeKind};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::{Context, commands, values};
use crate::lang::Value;
use crate::lang::tree::{Call, Definition, FileName, Statement};

const MAX_LOAD_DEPTH: u32 = 32;
const MAX_CALL_DEPTH: u32 = 1000;
/// The native stack that must be free before a frame is entered, or else more is allocated. It is more
/// than the deepest blocks and brackets of one procedure take.
const STACK_RED_ZONE: usize = 256 << 10;

/// Runs a `do`, and leaves any value that the procedure returns in the state's `returned`. The outcome of
/// the statement that calls follows those of the procedure's own.
pub(crate) fn call(call: &Call, context: &mut Context<'_>) -> Result<(), StatementError> {
    if let Some(phrase) = call.procedure.phrase() {
        values::compute_arguments([Some(phrase)], context)?;
    }
    let name = context.value(&call.procedure)?;
    let Some(procedure) = context.state.procedures.get(&**name).cloned() else {
        let known = context.state.procedures.keys().cloned().collect();
        return Err(Refusal::NoSuchProcedure(name.into_owned(), known).at(call.procedure.span()));
    };
    let Some((definition, body)) = procedure.definition.as_definition() else { return Ok(()) };
    if definition.parameters.len() != call.arguments.len() {
        return Err(wrong_argument_count(call, definition, context));
    }
    if context.scope.calls == MAX_CALL_DEPTH {
        return Err(Refusal::TooManyCalls.into());
    }
    context.report.steps_before_call.get_or_insert(context.state.journal.steps());

    // The arguments are pushed where the new frame will begin, as its parameters are its first slots.
    let frame = Frame { base: context.stack.len(), layout: definition.layout.get() };
    for argument in &call.arguments {
        if let Some(number) = values::small_number(&argument.value, context.variables()) {
            context.stack.push(Some(Value::Number(number.into())));
            continue;
        }
        match values::evaluate(&argument.value, context) {
            Ok(value) => context.stack.push(Some(value)),
            Err(error) => {
                context.stack.truncate(frame.base);
                return Err(error);
            }
        }
    }
    let kind = ScopeKind::Do(&definition.name.value, context.statement);
    run_frame(body, &mut context.inside(kind, &procedure.script, frame))
}

/// Returns the error for a call that has too many arguments or too few.
fn wrong_argument_count(call: &Call, definition: &Definition, context: &Context<'_>) -> StatementError {
    // A query that lacks its brackets is the likelier cause.
    let bad_name =
        call.arguments.iter().find_map(|argument| values::check_names(&argument.value, context).err());
    bad_name.unwrap_or_else(|| {
        let name = definition.name.value.clone();
        let parameters = definition.parameters.iter().map(|parameter| parameter.name().clone()).collect();
        Refusal::WrongArgumentCount { name, parameters, given: call.arguments.len() }.into()
    })
}

/// Runs a `do` inside an expression, and refuses it if the procedure returns no value.
pub(crate) fn call_for_value(call: &Call, context: &mut Context<'_>) -> Result<Value, StatementError> {
    self::call(call, context)?;
    match context.state.returned.take() {
        Some(value) => Ok(value),
        None => Err(Refusal::NoValue(context.value(&call.procedure)?.into_owned()).at(call.procedure.span())),
    }
}

/// Runs a script file. It starts under the classic rules, and the caller's are restored afterwards.
pub(super) fn load(name: &FileName, context: &mut Context<'_>) -> Result<(), StatementError> {
    if context.scope.loads == MAX_LOAD_DEPTH {
        return Err(Refusal::TooManyLoads.into());
    }
    let script = commands::read_script(name, context)?;
    // A saved game that names no rules counts on the classic ones.
    let callers_rules = std::mem::take(&mut context.state.rules);
    let frame = Frame { base: context.stack.len(), layout: script.layout_at(0) };
    let result = run_frame(
        script.statements(),
        &mut context.inside(ScopeKind::Load(context.statement), &script, frame),
    );
    context.state.rules = callers_rules;
    result
}

/// Runs statements in the context's new frame, and then pops the frame. A refusal among them becomes a
/// refusal of the `do` or the `load`.
fn run_frame<'a>(statements: &'a [Statement], context: &mut Context<'a>) -> Result<(), StatementError> {
    let frame = context.scope.frame;
    if let Err(error) = context.state.memory.check_room(frame.end() * size_of::<Value>()) {
        context.stack.truncate(frame.base);
        return Err(error.into());
    }
    context.stack.resize(frame.end(), None);
    let result = stacker::maybe_grow(STACK_RED_ZONE, 8 * STACK_RED_ZONE, || context.run_all(statements));
    context.stack.truncate(frame.base);
    match result {
        Ok(()) | Err(Halt::Return) => Ok(()),
        Err(Halt::Failed(failure)) => Err(Refusal::Propagated(failure).into()),
        Err(halt) => Err(StatementError::Halt(halt)),
    }
}
