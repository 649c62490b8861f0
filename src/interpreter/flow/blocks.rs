//! Runs `for`, `while`, `if` and `def` blocks. Their own lines are reported only if they are refused.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::conditions::holds;
use super::{Halt, ScopeKind};
use crate::interpreter::state::{JournalEntry, Procedure};
use crate::interpreter::values::LoopItems;
use crate::interpreter::{Context, values};
use crate::lang::tree::{Block, BlockHead, Branch, Condition, Sequence, Statement, StatementKind};
use crate::lang::{Number, Spanned, Variable};

/// Runs a block, which must be the context's statement. Running a `def` only defines its procedure.
pub(super) fn run<'a>(block: &'a Block, context: &mut Context<'a>) -> Result<(), Halt> {
    match &block.head {
        BlockHead::For { variable, over } => run_for(variable, over, &block.body, context),
        BlockHead::While(condition) => run_while(condition, &block.body, context),
        BlockHead::If(condition) => {
            let body = choose_branch(condition, block, context)?;
            context.run_all(body)
        }
        BlockHead::Def(definition) => {
            let procedure =
                Procedure { script: context.scope.script.clone(), definition: context.statement.clone() };
            if !context.is_dry_run && context.scope.loads == 0 {
                context.state.journal.push(JournalEntry::Setting(procedure.text()));
            }
            Arc::make_mut(&mut context.state.procedures)
                .insert(definition.name.value.clone(), Arc::new(procedure));
            Ok(())
        }
    }
}

/// Returns the body of the first branch of an `if` whose condition holds. The body is empty if none
/// holds, or if a condition is refused and the script keeps going.
fn choose_branch<'b>(
    first: &Condition,
    block: &'b Block,
    context: &mut Context<'_>,
) -> Result<&'b [Statement], Halt> {
    match holds(first, context) {
        Ok(true) => return Ok(&block.body),
        Ok(false) => {}
        Err(error) => {
            context.report_error(error)?;
            return Ok(&[]);
        }
    }

    for Branch { condition, span, line, body } in &block.branches {
        let Some(condition) = condition else { return Ok(body) };
        // A stand-in statement makes a refusal point at this branch's line, rather than at the `if`.
        let statement = Statement { kind: StatementKind::Check(None), span: *span, line: *line };
        let context = &mut context.at(&statement);
        match holds(condition, context) {
            Ok(true) => return Ok(body),
            Ok(false) => {}
            Err(error) => {
                context.report_error(error)?;
                return Ok(&[]);
            }
        }
    }
    Ok(&[])
}

/// Runs a loop's body once, and returns whether the loop goes on.
fn run_iteration(
    variable: Option<&Variable>,
    body: &[Statement],
    context: &mut Context<'_>,
) -> Result<ControlFlow<()>, Halt> {
    let first_line = context.statement;
    let mut inside = context.inside(ScopeKind::Loop(variable), context.scope.script, context.scope.frame);
    match inside.run_all(body) {
        Err(Halt::Break) => return Ok(ControlFlow::Break(())),
        Ok(()) | Err(Halt::Continue) => {}
        Err(halt) => return Err(halt),
    }

    // Checking at the loop's first line lets even a loop with an empty body be interrupted.
    inside.statement = first_line;
    inside.checkpoint().map(ControlFlow::Continue)
}

fn run_while(condition: &Condition, body: &[Statement], context: &mut Context<'_>) -> Result<(), Halt> {
    loop {
        context.report.notes.clear();
        match holds(condition, context) {
            Ok(true) if run_iteration(None, body, context)?.is_continue() => {}
            Ok(_) => return Ok(()),
            Err(error) => return context.report_error(error),
        }
    }
}

/// Runs a `for` loop, and unsets its variable afterwards.
fn run_for(
    variable: &Variable,
    over: &Spanned<Sequence>,
    body: &[Statement],
    context: &mut Context<'_>,
) -> Result<(), Halt> {
    let result = match values::loop_items(over, context) {
        Ok(LoopItems::Range(numbers)) => {
            run_for_items(variable, numbers.filter_map(Number::new), Context::set_number, body, context)
        }
        Ok(LoopItems::List(list)) => {
            run_for_items(variable, list.items().iter().cloned().map(Some), Context::set, body, context)
        }
        Err(error) => return context.report_error(error),
    };
    context.set(variable, None);
    result
}

/// Runs `body` once for each item, which `set` stores in the variable. This is generic so that a range
/// can update its counter in place.
fn run_for_items<'a, Item>(
    variable: &Variable,
    items: impl Iterator<Item = Item>,
    set: impl Fn(&mut Context<'a>, &Variable, Item),
    body: &[Statement],
    context: &mut Context<'a>,
) -> Result<(), Halt> {
    for item in items {
        set(context, variable, item);
        if run_iteration(Some(variable), body, context)?.is_break() {
            break;
        }
    }
    Ok(())
}
