// The row of cards.

/** @import { Pile, Table } from "./types.js" */

import { announce, byId, cardDrawing, make, plural, tabMemory } from "./dom.js";
import { draggable } from "./drag.js";
import { arrowKeys, isForGame } from "./keys.js";
import { art } from "./requests.js";
import { change, now, onChange, run } from "./session.js";

/** The room that a pile takes with its dot, in widths of a card. */
const PITCH = { x: 1.16, y: 1.7 };
const WIDEST_CARD = 104;
const SLIDE_MS = 260;

const felt = byId("accordion");
const row = byId("row");
const watch = byId("watch", HTMLSelectElement);
const stock = make("button", { type: "button", className: "pile stock", onclick: () => run("flip") });
/** @type {Map<string, HTMLButtonElement>} By top card, so that each slides to its new place. */
const buttons = new Map();
/** @type {string | null} */
let picked = null;
let columns = 1;
/** The deal's size and the width that the columns were chosen for. */
let fitted = "";
let revision = 0;

const table = () => (now.game?.name === "accordion" ? now.game : null);

/** @param {EventTarget | null} target */
const pileOf = (target) => table()?.piles.find((pile) => buttons.get(pile.card) === target);

/** @param {Pile | undefined} pile */
function pick(pile) {
  const piles = table()?.piles ?? [];
  picked = pile?.card ?? null;
  paint();
  if (!pile) return;
  const targets = pile.moves.map(({ onto }) => art.cards[piles[onto].card].name);
  announce(targets.length ? `It can go on the ${targets.join(", or the ")}.` : "It cannot move.");
}

/**
 * A move that is not legal is tried too, as its refusal says why.
 * @param {Pile} from
 * @param {Pile} onto
 */
function move(from, onto) {
  const legal = from.moves.find((move) => table()?.piles[move.onto] === onto);
  return run(legal?.statement ?? `move ${from.label} on ${onto.label}`);
}

/** @param {EventTarget | null} target */
async function click(target) {
  const pile = pileOf(target);
  const from = table()?.piles.find(({ card }) => card === picked);
  if (!pile || pile === from) return pick(undefined);
  if (!from) {
    pick(pile);
    if (!pile.moves.length) change({ advice: { text: `The ${art.cards[pile.card].name} cannot move now.` } });
  } else if (!from.moves.length && pile.moves.length) {
    change({ advice: null });
    pick(pile);
  } else if (!(await move(from, pile)) && pile.moves.length) {
    // The player may only have changed their mind about which card to move.
    pick(pile);
  }
}

/** @param {PointerEvent} press */
function lift(press) {
  const from = pileOf(press.target);
  const card = from && buttons.get(from.card);
  if (!from || !card) return undefined;
  pick(from);
  card.classList.add("dragged");
  const cancel = () => {
    card.classList.remove("dragged");
    card.style.transform = "";
  };
  return {
    cancel,
    /** @param {PointerEvent} event */
    move({ clientX, clientY }) {
      card.style.transform = `translate(${clientX - press.clientX}px, ${clientY - press.clientY}px)`;
    },
    /** @param {PointerEvent} event */
    async drop({ clientX, clientY }) {
      const onto = document
        .elementsFromPoint(clientX, clientY)
        .map(pileOf)
        .find((pile) => pile && pile.card !== from.card);
      if (onto) await move(from, onto);
      cancel();
    },
  };
}

/**
 * The largest cards at which the whole deal fits. They keep that size as the row shrinks.
 * @param {number} places
 */
function fit(places) {
  const { clientWidth: across, clientHeight: down } = row;
  /** @param {number} count */
  const widthWith = (count) =>
    Math.min(across / count / PITCH.x, down / Math.ceil(places / count) / PITCH.y, WIDEST_CARD);
  const best = Array.from({ length: places }, (_, index) => places - index).reduce((one, other) =>
    widthWith(other) > widthWith(one) ? other : one,
  );
  // A message that takes one more line must not send the cards to other rows.
  if (fitted !== `${places} ${across}` || widthWith(columns) < 0.7 * widthWith(best)) columns = best;
  fitted = `${places} ${across}`;
  const width = widthWith(columns);
  felt.style.setProperty("--card", `${width}px`);
  const left = (across - (columns * PITCH.x - (PITCH.x - 1)) * width) / 2;
  const top = (down - Math.ceil(places / columns) * PITCH.y * width) / 2;
  /** @param {number} index */
  return (index) =>
    `${left + (index % columns) * PITCH.x * width}px ${top + Math.floor(index / columns) * PITCH.y * width}px`;
}

/** @param {Pile} pile */
function buttonOf({ card }) {
  const button =
    buttons.get(card) ??
    make(
      "button",
      { type: "button", className: "pile", tabIndex: -1 },
      cardDrawing(art.cards[card].art),
      make("span"),
    );
  button.dataset.card = card;
  buttons.set(card, button);
  return button;
}

/**
 * A covered card stays in sight until the other has landed on it.
 * @param {Table} game
 */
function clearCovered(game) {
  const gone = [...buttons].filter(([card]) => game.piles.every((pile) => pile.card !== card));
  for (const [card, button] of gone) {
    buttons.delete(card);
    byId("covered").append(button);
    setTimeout(() => button.remove(), game.landed === null || gone.length > 1 ? 0 : SLIDE_MS);
  }
}

/** @param {Table} game */
function describe(game) {
  const marks = now.advice?.marks ?? [];
  /**
   * @param {Pile} pile
   * @param {boolean} isWrong
   */
  const isMarked = ({ card }, isWrong) =>
    marks.some((mark) => mark.kind === "card" && mark.card === card && mark.isWrong === isWrong);
  const targets = game.piles.find(({ card }) => card === picked)?.moves.map(({ onto }) => onto) ?? [];
  game.piles.forEach((pile, index) => {
    const button = buttonOf(pile);
    const { name, rank } = art.cards[pile.card];
    const states = {
      movable: pile.moves.length > 0,
      target: targets.includes(index),
      hinted: isMarked(pile, false),
      wrong: isMarked(pile, true),
      goal: pile.card === game.needed,
      watched: `${rank}` === watch.value,
    };
    for (const [state, holds] of Object.entries({
      ...states,
      deep: pile.cards > 1,
      landed: game.landed === index,
    })) {
      button.classList.toggle(state, holds);
    }
    button.lastElementChild?.replaceChildren(pile.label);
    button.ariaPressed = `${pile.card === picked}`;
    button.ariaLabel = [
      `${name} at ${pile.label}`,
      ...Object.entries(states).flatMap(([state, holds]) => (holds ? state : [])),
    ].join(", ");
  });
  stock.textContent = `${game.stock}`;
  stock.ariaLabel = `Turn the next card: ${plural(game.stock, "card")} in the stock`;
  stock.classList.toggle(
    "hinted",
    marks.some(({ kind }) => kind === "stock"),
  );
}

function paint() {
  const game = table();
  felt.hidden = !game;
  if (!game) return;
  const focused = [...row.children].indexOf(document.activeElement ?? felt);
  byId("aim").textContent = game.goal;
  const place = fit(game.size);
  clearCovered(game);
  if (game.stock === 0) stock.remove();
  const all = [...game.piles.map(buttonOf), ...(game.stock > 0 ? [stock] : [])];
  all.forEach((button, index) => {
    button.style.translate ||= place(index);
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
  });
  // An element that has just been moved in the document slides only once it has been laid out.
  row.getBoundingClientRect();
  all.forEach((button, index) => (button.style.translate = place(index)));
  describe(game);

  const stop =
    all.find((button) => button === document.activeElement) ??
    all[game.landed ?? Math.min(focused, all.length - 1)] ??
    all[0];
  for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  if (focused >= 0) stop?.focus({ preventScroll: true });
}

watch.append(...art.ranks.map((name, index) => make("option", { value: `${index + 1}` }, name)));
watch.value = tabMemory.get("watch") ?? "";
watch.onchange = () => {
  tabMemory.set("watch", watch.value);
  paint();
};
draggable(row, lift, click);
arrowKeys(row, () => columns);
document.addEventListener(
  "keydown",
  (event) => event.key === "Escape" && isForGame(event) && pick(undefined),
);
new ResizeObserver(paint).observe(row);
onChange(() => {
  const hasChanged = revision !== now.state.revision;
  const game = table();
  if (hasChanged) picked = null;
  revision = now.state.revision;
  paint();
  if (hasChanged && game) announce(`${plural(game.piles.length, "pile")}.`);
});
