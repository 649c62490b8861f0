// The Accordion screen: lays out the row of piles, and turns clicks and drags into `move` statements.

/** @import { DragHandlers } from "./drag.js" */
/** @import { AccordionView, Pile } from "./types.js" */

import { announce, byId, createButton, createCardSvg, createElement, plural, tabStorage } from "./dom.js";
import { enableDragging } from "./drag.js";
import { enableArrowKeys, isGameKey } from "./keys.js";
import { art } from "./requests.js";
import { app, onChange, runGesture, updateApp } from "./session.js";

/** The space that a pile takes, with the dot under it and the gaps, in card widths. */
const PILE_SPACING = { x: 1.16, y: 1.7 };
const MAX_CARD_WIDTH_PX = 104;
/** The share of their best width to which the cards may shrink before the columns are chosen again. */
const REFLOW_THRESHOLD = 0.7;
const SLIDE_DURATION_MS = 260;

const screen = byId("accordion");
const row = byId("row");
const watchedRank = byId("watch", HTMLSelectElement);
const stockButton = createButton({ className: "pile stock", onclick: () => runGesture("flip") });

/** The state of this screen that the session does not know. */
const state = {
  /** @type {Map<string, HTMLButtonElement>} Each pile's button by top card, so that it can slide along. */
  pileButtons: new Map(),
  /** @type {string | null} The top card of the pile that the player has chosen to move. */
  selectedCard: null,
  columnCount: 1,
  /** The deal's size and the row's width that `columnCount` was chosen for. */
  layoutKey: "",
  /** The value of `app.viewCount` when the screen was last rendered. */
  viewCount: 0,
};

/** Returns the game on show if it is Accordion, and otherwise null. */
const currentGame = () => (app.game?.name === "accordion" ? app.game : null);

/** Returns the selected pile, if there is one. */
const selectedPile = () => currentGame()?.piles.find(({ card }) => card === state.selectedCard);

/**
 * Returns the pile whose button is `target`, if there is one.
 * @param {EventTarget | null} target
 */
const pileOf = (target) => currentGame()?.piles.find((pile) => state.pileButtons.get(pile.card) === target);

/**
 * Selects a pile and announces where it can go, or clears the selection.
 * @param {Pile | undefined} pile
 */
function selectPile(pile) {
  const piles = currentGame()?.piles ?? [];
  state.selectedCard = pile?.card ?? null;
  render();
  if (!pile) return;

  const targets = pile.moves.map(({ onto }) => art.cards[piles[onto].card].name);
  announce(targets.length ? `It can go on the ${targets.join(", or the ")}.` : "It cannot move.");
}

/**
 * Moves a pile, and resolves to whether it moved. An illegal move is sent too, as its refusal says why.
 * @param {Pile} from
 * @param {Pile} onto
 */
function movePile(from, onto) {
  const legalMove = from.moves.find((move) => currentGame()?.piles[move.onto] === onto);
  return runGesture(legalMove?.statement ?? `move ${from.label} on ${onto.label}`);
}

/**
 * Selects the clicked pile, or moves the selected pile onto it.
 * @param {EventTarget | null} target
 */
async function handleClick(target) {
  const clicked = pileOf(target);
  const selected = selectedPile();
  // After the last move, the message about how the game ended must stay.
  if (!clicked || clicked === selected || currentGame()?.isOver) return selectPile(undefined);

  const canClickedMove = clicked.moves.length > 0;
  if (!selected) {
    selectPile(clicked);
    const { name } = art.cards[clicked.card];
    if (!canClickedMove) updateApp({ advice: { text: `The ${name} cannot move now.` } });
  } else if (selected.moves.length === 0 && canClickedMove) {
    updateApp({ advice: null });
    selectPile(clicked);
  } else {
    const hasMoved = await movePile(selected, clicked);
    // The player may only have changed their mind about which card to move.
    if (!hasMoved && canClickedMove) selectPile(clicked);
  }
}

/**
 * Starts dragging the pressed pile, if the press was on one.
 * @param {PointerEvent} press
 * @returns {DragHandlers | undefined}
 */
function startDrag(press) {
  const from = pileOf(press.target);
  const button = from && state.pileButtons.get(from.card);
  if (!from || !button || currentGame()?.isOver) return undefined;

  selectPile(from);
  button.classList.add("dragged");
  const endDrag = () => {
    button.classList.remove("dragged");
    button.style.transform = "";
  };
  return {
    move({ clientX, clientY }) {
      button.style.transform = `translate(${clientX - press.clientX}px, ${clientY - press.clientY}px)`;
    },
    async drop({ clientX, clientY }) {
      const onto = document
        .elementsFromPoint(clientX, clientY)
        .map(pileOf)
        .find((pile) => pile && pile.card !== from.card);
      if (onto) await movePile(from, onto);
      endDrag();
    },
    cancel: endDrag,
  };
}

/**
 * Sizes the cards as large as lets the whole deal fit. They keep that size as the row gets shorter.
 * @param {number} dealSize
 * @returns {(index: number) => string} a function that gives the CSS `translate` of each place in the row
 */
function layOutRow(dealSize) {
  const { clientWidth, clientHeight } = row;

  /**
   * Returns the width of the largest cards that fit in this many columns.
   * @param {number} columns
   */
  function cardWidthFor(columns) {
    const rows = Math.ceil(dealSize / columns);
    const widthThatFitsAcross = clientWidth / columns / PILE_SPACING.x;
    const widthThatFitsDown = clientHeight / rows / PILE_SPACING.y;
    return Math.min(widthThatFitsAcross, widthThatFitsDown, MAX_CARD_WIDTH_PX);
  }

  // The candidates count down, so a tie goes to the one with more columns.
  const candidates = Array.from({ length: dealSize }, (_, index) => dealSize - index);
  const best = candidates.reduce((one, other) => (cardWidthFor(other) > cardWidthFor(one) ? other : one));

  // A small change of height, as when the message takes one more line, must not send cards to other rows.
  const layoutKey = `${dealSize} ${clientWidth}`;
  const isTooSmall = cardWidthFor(state.columnCount) < REFLOW_THRESHOLD * cardWidthFor(best);
  if (layoutKey !== state.layoutKey || isTooSmall) state.columnCount = best;
  state.layoutKey = layoutKey;

  const { columnCount } = state;
  const cardWidth = cardWidthFor(columnCount);
  screen.style.setProperty("--card", `${cardWidth}px`);

  // The grid is centred. Its last column has no gap after it.
  const left = (clientWidth - (columnCount * PILE_SPACING.x - (PILE_SPACING.x - 1)) * cardWidth) / 2;
  const top = (clientHeight - Math.ceil(dealSize / columnCount) * PILE_SPACING.y * cardWidth) / 2;
  return (index) => {
    const x = left + (index % columnCount) * PILE_SPACING.x * cardWidth;
    const y = top + Math.floor(index / columnCount) * PILE_SPACING.y * cardWidth;
    return `${x}px ${y}px`;
  };
}

/**
 * Returns a pile's button, which is created when its top card is first seen.
 * @param {Pile} pile
 */
function buttonFor({ card }) {
  const existing = state.pileButtons.get(card);
  if (existing) return existing;

  const face = createCardSvg(art.cards[card].art);
  const button = createButton({ className: "pile", tabIndex: -1 }, face, createElement("span"));
  button.dataset.card = card;
  state.pileButtons.set(card, button);
  return button;
}

/**
 * Removes the buttons of cards that are no longer on top. After a single move, the covered card stays in
 * sight until the other has landed on it.
 * @param {AccordionView} game
 */
function removeCoveredCards(game) {
  const covered = [...state.pileButtons].filter(([card]) => game.piles.every((pile) => pile.card !== card));
  const delay = game.landed === null || covered.length > 1 ? 0 : SLIDE_DURATION_MS;
  for (const [card, button] of covered) {
    state.pileButtons.delete(card);
    byId("covered").append(button);
    setTimeout(() => button.remove(), delay);
  }
}

/**
 * Sets each pile's label, its CSS classes and its description for a screen reader.
 * @param {AccordionView} game
 */
function renderPiles(game) {
  const cardMarks = (app.advice?.marks ?? []).filter((mark) => mark.kind === "card");
  const targetIndices = selectedPile()?.moves.map(({ onto }) => onto) ?? [];

  for (const [index, pile] of game.piles.entries()) {
    const { name, rank } = art.cards[pile.card];
    const marks = cardMarks.filter(({ card }) => card === pile.card);
    // Each of these is both a CSS class and a word that a screen reader speaks.
    const flags = Object.entries({
      movable: pile.moves.length > 0,
      target: targetIndices.includes(index),
      hinted: marks.some(({ isWrong }) => !isWrong),
      wrong: marks.some(({ isWrong }) => isWrong),
      goal: pile.card === game.needed,
      watched: `${rank}` === watchedRank.value,
    });

    const button = buttonFor(pile);
    for (const [flag, isSet] of flags) button.classList.toggle(flag, isSet);
    button.classList.toggle("deep", pile.cards > 1);
    button.classList.toggle("landed", game.landed === index);

    const spokenFlags = flags.filter(([, isSet]) => isSet).map(([flag]) => flag);
    button.lastElementChild?.replaceChildren(pile.label);
    button.ariaPressed = `${pile.card === state.selectedCard}`;
    button.ariaLabel = [`${name} at ${pile.label}`, ...spokenFlags].join(", ");
  }
}

/**
 * Shows how many cards the stock has, and whether a hint points at it.
 * @param {AccordionView} game
 */
function renderStock(game) {
  const isHinted = (app.advice?.marks ?? []).some(({ kind }) => kind === "stock");
  stockButton.textContent = `${game.stock}`;
  stockButton.ariaLabel = `Turn the next card: ${plural(game.stock, "card")} in the stock`;
  stockButton.classList.toggle("hinted", isHinted);
}

/**
 * Puts the buttons in the row in this order, and slides each to its place.
 * @param {HTMLButtonElement[]} buttons
 * @param {(index: number) => string} positionOf
 */
function arrangeButtons(buttons, positionOf) {
  for (const [index, button] of buttons.entries()) {
    // A new button starts at its place, and so does not slide.
    button.style.translate ||= positionOf(index);
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
  }

  // This forces a layout, without which an element that has just moved in the document does not slide.
  row.getBoundingClientRect();
  for (const [index, button] of buttons.entries()) button.style.translate = positionOf(index);
}

/** Renders the screen, or hides it if the game on show is not Accordion. */
function render() {
  const game = currentGame();
  screen.hidden = !game;
  if (!game) return;

  const focusedIndex = [...row.children].findIndex((child) => child === document.activeElement);
  byId("aim").textContent = game.goal;
  const positionOf = layOutRow(game.size);
  removeCoveredCards(game);

  const buttons = game.piles.map(buttonFor);
  if (game.stock > 0) buttons.push(stockButton);
  else stockButton.remove();
  arrangeButtons(buttons, positionOf);
  renderPiles(game);
  renderStock(game);

  // The row is one tab stop. If the focused button lost the focus, it goes to where the move landed.
  const tabStop =
    buttons.find((button) => button === document.activeElement) ??
    buttons[game.landed ?? Math.min(focusedIndex, buttons.length - 1)] ??
    buttons[0];
  for (const button of buttons) button.tabIndex = button === tabStop ? 0 : -1;
  if (focusedIndex >= 0) tabStop?.focus({ preventScroll: true });
}

watchedRank.append(
  ...art.ranks.map((name, index) => createElement("option", { value: `${index + 1}` }, name)),
);
watchedRank.value = tabStorage.get("watch") ?? "";
watchedRank.onchange = () => {
  tabStorage.set("watch", watchedRank.value);
  render();
};

enableDragging(row, startDrag, handleClick);
enableArrowKeys(row, () => state.columnCount);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && isGameKey(event)) selectPile(undefined);
});
new ResizeObserver(render).observe(row);

onChange(() => {
  const isNewView = state.viewCount !== app.viewCount;
  if (isNewView) state.selectedCard = null;
  state.viewCount = app.viewCount;
  render();

  const game = currentGame();
  if (isNewView && game) announce(`${plural(game.piles.length, "pile")}.`);
});
