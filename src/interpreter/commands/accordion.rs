//! Plans the Accordion actions that deal cards and make moves. `solve` is in `accordion_search`.

use std::sync::Arc;

use super::accordion_search::search_within;
use super::{Context, read_files};
use crate::accordion::{
    self, Card, DealError, DealSize, Game, Move, MoveError, Question, Rules, Solvable, Step, Table,
};
use crate::interpreter::errors::{Refusal, StatementError, WinnableDealError};
use crate::interpreter::note::Note;
use crate::interpreter::state::Change;
use crate::lang::tree::{Deal, NumberOrCards, PileName};
use crate::lang::{Arg, GameName, Part, Spanned, TextArg, Variables, WordKind, is_separator, print_onto};
use crate::random::PortableRng;

/// The highest number of a random deal, which keeps the numbers short enough to remember.
const MAX_RANDOM_DEAL: u32 = 999_999;
/// The number of deals that are tried before giving up on finding a winnable one.
const MAX_DEALS_TRIED: usize = 20_000;
/// The positions that finding a winnable deal may visit in all, however large the budget is.
const MAX_POSITIONS_FOR_A_WINNABLE_DEAL: u64 = 40_000_000;

/// The way in which moves were written, which decides the advice if they look like cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveSyntax {
    /// After the word `move`.
    Command,
    /// On their own, as in `b1 c1`.
    Bare,
}

/// Plans any form of `deal`. A random deal prints the statement that would deal it again.
pub(super) fn deal(deal: &Deal, context: &mut Context<'_>) -> Result<Change, StatementError> {
    let rules = context.state.rules;
    let size = |size: &Option<Arg<DealSize>>| context.value_or(size.as_ref(), DealSize::FULL);
    let game = match deal {
        Deal::Random { is_winnable, size: cards } => {
            let size = size(cards)?;
            let game = if *is_winnable {
                find_winnable_deal(size, rules, std::iter::empty(), context)?
            } else {
                random_deal(size, rules, context)
            };
            context.print_choice(game.deal_statement());
            return Ok(Change::Deal { game: game.into(), is_winnable: *is_winnable });
        }
        Deal::Numbered { number, size: cards } => {
            Game::numbered(*context.value(number)?, size(cards)?, rules)
        }
        Deal::Pysol { number, size: cards } => {
            let number = *context.value(number)?;
            Game::new(accordion::Deal::Pysol(number), number.table(size(cards)?), rules)
        }
        Deal::Example => Game::new(accordion::Deal::Example, Table::example(), rules),
        Deal::Cards(cards) => game_from_cards(None, &context.value(cards)?, rules)?,
        Deal::From(name) => Game::new(accordion::Deal::Cards, read_files::read_deck(name, context)?, rules),
        Deal::NumberOrCards(either) => match &*context.value(either)? {
            NumberOrCards::Number(number) => Game::numbered(*number, DealSize::FULL, rules),
            NumberOrCards::Cards(cards) => game_from_cards(None, cards, rules)?,
        },
    };
    Ok(Change::Deal { game: game.into(), is_winnable: false })
}

fn random_deal(size: DealSize, rules: Rules, context: &mut Context<'_>) -> Game {
    Game::numbered(context.state.random.u32(1..=MAX_RANDOM_DEAL), size, rules)
}

/// Returns the first of `deals` that is proved winnable. Random deals are tried once those run out.
pub(super) fn find_winnable_deal(
    size: DealSize,
    rules: Rules,
    mut deals: impl Iterator<Item = Game>,
    context: &mut Context<'_>,
) -> Result<Game, StatementError> {
    if rules.discards && rules.piles == 0 && size.get() % 2 == 1 {
        return Err(Refusal::NoWinnableDeal(WinnableDealError::OddCards(size.get())).into());
    }
    let mut positions_left = context.state.limits.budget.min(MAX_POSITIONS_FOR_A_WINNABLE_DEAL);
    let mut why = WinnableDealError::AllLost { deals: MAX_DEALS_TRIED, cards: size.get() };
    for _ in 0..MAX_DEALS_TRIED {
        let game = deals.next().unwrap_or_else(|| random_deal(size, rules, context));
        // A deal that is slow to decide is passed over, as another will do as well.
        let analysis = search_within(&game.table, Question::Solvable, positions_left.div_ceil(20), context)?;
        match analysis.solvable {
            Solvable::Yes => return Ok(game),
            Solvable::No => {}
            Solvable::Unknown => why = WinnableDealError::OutOfBudget,
        }
        positions_left -= analysis.positions;
    }
    Err(Refusal::NoWinnableDeal(why).into())
}

/// Returns a new game of the `written` cards, laid out after any in `so_far`.
fn game_from_cards(
    so_far: Option<Table>,
    written: &[Spanned<Card>],
    rules: Rules,
) -> Result<Game, StatementError> {
    let cards: Vec<Card> = written.iter().map(|card| card.value).collect();
    match so_far.map_or_else(|| Table::new(&cards), |table| table.extended(&cards)) {
        Ok(table) => Ok(Game::new(accordion::Deal::Cards, table, rules)),
        Err(DealError::DuplicateCard { card, index }) => {
            Err(Refusal::DuplicateCard(card).at(written[index].span))
        }
        // The grammar lets no deal through that has no cards.
        Err(DealError::NoCards | DealError::NotACard(_)) => Err(Refusal::NoDealToContinue.into()),
    }
}

/// Plans an indented line of cards, which adds them to the deal just above it.
pub(super) fn deal_more(cards: &[Spanned<Card>], context: &Context<'_>) -> Result<Change, StatementError> {
    let state = &*context.state;
    let open = state.games.accordion().filter(|_| state.is_deal_open).ok_or(Refusal::NoDealToContinue)?;
    Ok(Change::ExtendDeal(game_from_cards(Some(open.start), cards, open.rules())?.into()))
}

/// Plans a series of moves as one undo step. If any of them is illegal, none is made.
pub(super) fn make_moves(
    moves: &[Spanned<Move>],
    syntax: MoveSyntax,
    context: &Context<'_>,
) -> Result<Change, StatementError> {
    // Distances are checked first, even with no game, as such "moves" are often cards, like `h7`.
    let rules = context.state.rules_in_force();
    if let Some(disallowed) = moves.iter().find(|mv| !rules.allows(mv.value)) {
        let as_cards: Option<Vec<Card>> = moves.iter().map(|mv| mv.value.to_string().parse().ok()).collect();
        let refusal = Refusal::Distance {
            why: MoveError::Distance(disallowed.value, rules),
            cards: as_cards.unwrap_or_default(),
            is_bare: syntax == MoveSyntax::Bare,
        };
        return Err(refusal.at(disallowed.span));
    }

    let mut shared = Arc::new(*context.state.games.require_accordion()?);
    let game = Arc::make_mut(&mut shared);
    for mv in moves {
        game.play(mv.value).map_err(|why| Refusal::Move { why, game: Box::new(*game) }.at(mv.span))?;
    }
    Ok(Change::Accordion(shared))
}

/// Plans `move A on B`, where each pile is named by its label or its top card.
pub(super) fn move_onto(
    [from, onto]: &[Arg<PileName>; 2],
    context: &Context<'_>,
) -> Result<Change, StatementError> {
    let table = &context.state.games.require_accordion()?.table;
    let label = |pile: &Arg<PileName>| match *context.value(pile)? {
        PileName::Card(card) => table.label_of(card).ok_or_else(|| Refusal::NotShowing(card).at(pile.span())),
        PileName::Label(label) => {
            table.top(label).map(|_| label).ok_or_else(|| Refusal::NoSuchPile(label).at(pile.span()))
        }
    };

    let span = from.span().through(onto.span());
    let from = label(from)?;
    let onto = label(onto)?;
    match Move::between(from, onto).filter(|&mv| table.rules().allows(mv)) {
        Some(mv) => make_moves(&[span.wrap(mv)], MoveSyntax::Command, context),
        None => Err(Refusal::NoMoveBetween(from, onto, table.rules()).at(span)),
    }
}

/// Plans laying out `cards` cards from the stock, or as many as are left.
pub(super) fn flip(cards: u64, context: &Context<'_>) -> Result<Change, Refusal> {
    let game = context.state.games.require_accordion()?;
    match game.table.stock() {
        0 => Err(Refusal::NoStock),
        stock => Ok(Change::of_table(game, game.after(&vec![Step::Flip; cards.min(stock as u64) as usize]))),
    }
}

/// Plans steps that have been chosen for the player, and prints them as statements.
pub(super) fn take_chosen_steps(game: &Game, steps: &[Step], context: &mut Context<'_>) -> Change {
    let statements = Step::statements(steps);
    if statements.is_empty() {
        return Change::MakeCurrent(GameName::Accordion);
    }
    context.print_choice(statements.join("; "));
    Change::AccordionSteps(game.after(steps).into(), statements.len())
}

/// Plans a random legal move, or a flip if there is none.
pub(super) fn move_at_random(context: &mut Context<'_>) -> Result<Change, StatementError> {
    let game = *context.state.games.require_accordion()?;
    let mv = context.state.random.choose(game.table.moves().collect::<Vec<_>>());
    let step = mv.map(Step::Move).or((game.table.stock() > 0).then_some(Step::Flip));
    Ok(take_chosen_steps(&game, &[step.ok_or(Refusal::NoMove)?], context))
}

/// Plans `play`, which makes each legal move among its words, and skips the other words with a note.
pub(super) fn play(words: &TextArg, context: &mut Context<'_>) -> Result<Change, StatementError> {
    let before = context.state.games.require_accordion()?;
    let text = expand_set_variables(words, context.variables())?;
    let mut game = *before;
    let notes = &mut context.report.notes;
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        match word.parse() {
            Ok(mv) => notes.extend(game.play(mv).err().map(|why| Note::SkippedMove(mv, why))),
            Err(_) => notes.push(Note::NotAMove(word.to_owned())),
        }
    }
    Ok(Change::of_table(before, game))
}

/// Returns the text of `play`, with values in place of its variables. A variable with no value stays as
/// it is written, and so is skipped like any other word that is not a move.
fn expand_set_variables(words: &TextArg, variables: Variables<'_>) -> Result<String, StatementError> {
    let deferred = match words {
        Arg::Written(words) => return Ok(words.value.to_string()),
        Arg::Deferred(deferred) => deferred,
    };
    let mut text = String::new();
    for word in &deferred.value.0 {
        let WordKind::Template(parts) = &word.kind else { continue };
        for part in parts {
            match part {
                Part::Text(written) => text += written,
                Part::Variable(variable) => match variables.get(variable) {
                    Some(value) if value.is_empty() => {}
                    Some(value) => print_onto(&mut text, value)?,
                    None => text.extend(["$", variable.name()]),
                },
            }
        }
    }
    Ok(text)
}
