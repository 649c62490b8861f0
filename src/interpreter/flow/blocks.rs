//! Runs blocks. Their own lines are reported only if they are refused.

use std::sync::Arc;

use super::conditions::holds;
use crate::interpreter::flow::{Halt, Opening};
use crate::interpreter::state::{Procedure, Recorded};
use crate::interpreter::values::LoopItems;
use crate::interpreter::{Context, values};
use crate::lang::Value;
use crate::lang::tree::{Block, Branch, Condition, Head, Sequence, Statement, StatementKind};
use crate::lang::{Name, Number, Spanned};

pub(super) fn run(block: &Arc<Block>, context: &mut Context<'_>) -> Result<(), Halt> {
    match &block.head {
        Head::For { variable, over } => for_each(variable, over, &block.body, context),
        Head::While(condition) => repeat(condition, &block.body, context),
        Head::If(condition) => {
            let body = choose(condition, block, context)?;
            context.run_all(body)
        }
        Head::Def { name, .. } => {
            let procedure =
                Procedure { script: context.scope.script.clone(), definition: context.statement.clone() };
            if !context.is_dry_run && context.scope.loads == 0 {
                context.state.journal.push(Recorded::Passing(procedure.text()));
            }
            Arc::make_mut(&mut context.state.procedures).insert(name.clone(), Arc::new(procedure));
            Ok(())
        }
    }
}

/// The statements of the first branch that holds. There are none after a refusal.
fn choose<'b>(
    first: &Condition,
    block: &'b Block,
    context: &mut Context<'_>,
) -> Result<&'b [Statement], Halt> {
    match holds(first, context) {
        Ok(true) => return Ok(&block.body),
        Ok(false) => {}
        Err(stop) => return context.report(stop).and(Ok(&[])),
    }
    for Branch { condition, span, line, body } in &block.branches {
        let Some(condition) = condition else { return Ok(body) };
        let statement = Statement { kind: StatementKind::Check(None), span: *span, line: *line };
        let context = &mut context.at(&statement);
        match holds(condition, context) {
            Ok(true) => return Ok(body),
            Ok(false) => {}
            Err(stop) => return context.report(stop).and(Ok(&[])),
        }
    }
    Ok(&[])
}

/// Runs a loop's statements once, and says whether it goes on.
fn turn(body: &[Statement], context: &mut Context<'_>) -> Result<bool, Halt> {
    match context.inside(Opening::Loop, context.scope.script).run_all(body) {
        Err(Halt::Break) => Ok(false),
        Ok(()) | Err(Halt::Continue) => context.checkpoint().map(|()| true),
        Err(halt) => Err(halt),
    }
}

fn repeat(condition: &Condition, body: &[Statement], context: &mut Context<'_>) -> Result<(), Halt> {
    loop {
        context.reply.notes.clear();
        match holds(condition, context) {
            Ok(true) if turn(body, context)? => {}
            Ok(_) => return Ok(()),
            Err(stop) => return context.report(stop),
        }
    }
}

fn for_each(
    variable: &Name,
    over: &Spanned<Sequence>,
    body: &[Statement],
    context: &mut Context<'_>,
) -> Result<(), Halt> {
    let turns = match values::loop_items(over, context) {
        Ok(turns) => turns,
        Err(stop) => return context.report(stop),
    };
    context.state.variables.begin_loop(variable);
    let take_turn = |item| {
        context.state.variables.set(variable, item);
        Some(turn(body, context)).filter(|turn| !matches!(turn, Ok(true)))
    };
    let last = match turns {
        LoopItems::Range(numbers) => numbers.filter_map(Number::new).map(Value::Number).find_map(take_turn),
        LoopItems::List(list) => list.items().iter().cloned().find_map(take_turn),
    };
    context.state.variables.end_loop();
    last.transpose().map(drop)
}
