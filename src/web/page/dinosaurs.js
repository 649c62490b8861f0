// Picking a tile up, turning it and putting it down.

/** @import { At, Board, Cell } from "./types.js" */

import {
  COLUMNS,
  ROWS,
  covers,
  described,
  ghost,
  looseTile,
  marking,
  sketched,
  snap,
  turnOf,
  written,
} from "./board.js";
import { announce, boardDrawing, byId, make } from "./dom.js";
import { draggable } from "./drag.js";
import { arrowKeys, isForGame, keyOf } from "./keys.js";
import { art } from "./requests.js";
import { change, edit, now, onChange, run } from "./session.js";

/** A touchpad sends a stream of wheel events for one flick. */
const WHEEL_REST_MS = 160;
const TILES = Object.keys(art.tiles);

const area = byId("dinosaurs");
const grid = byId("cells");
const carried = byId("carried");
const cells = art.cells.map((_, index) => make("button", { type: "button", tabIndex: index ? -1 : 0 }));
const slots = TILES.map((tile) => make("button", { type: "button", className: "slot", id: `tile-${tile}` }));
/** Which way each tile faces in the tray, or in the hand. */
const ways = Object.fromEntries(TILES.map((tile) => [tile, "E"]));
/** @type {string | null} */
let held = null;
/** @type {At | null} Where on the board the held tile is pointed, in cells. */
let aim = null;
let isDragging = false;
let lastWheel = -WHEEL_REST_MS;
let shown = "";
let advised = now.advice;

const board = () => (now.game?.name === "dinosaurs" ? now.game : null);
/** @param {string | null} tile */
const lying = (tile) => board()?.tiles.find((laid) => laid.tile === tile);
/** @param {string} tile */
const facing = (tile) => ({ tile, way: ways[tile] });
/** @param {EventTarget | null} target */
const cellOf = (target) => art.cells.find((_, index) => cells[index] === target);
/** @param {Cell} cell */
const middleOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** @param {EventTarget | null} target a slot of the tray, or a cell */
function tileOf(target) {
  const cell = cellOf(target);
  if (cell) return board()?.tiles.find((laid) => covers(laid, cell))?.tile;
  return TILES.find((tile, index) => slots[index] === target && !lying(tile));
}

/** @param {MouseEvent} event */
function pointed({ clientX, clientY }) {
  const box = grid.getBoundingClientRect();
  const [x, y] = [((clientX - box.x) / box.width) * COLUMNS, ((clientY - box.y) / box.height) * ROWS];
  return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS ? { x, y } : null;
}

function aimed() {
  const game = board();
  return game && held && aim ? snap(facing(held), aim, game) : null;
}

/** @param {string | undefined} tile */
function pickUp(tile) {
  if (!tile || now.workshop?.sketch) return false;
  const laid = lying(tile);
  if (laid?.isFixed) {
    change({
      advice: { text: "This tile is part of the puzzle, and stays.", marks: [{ kind: "tile", tile }] },
    });
    return false;
  }
  if (held !== tile) {
    if (laid) ways[tile] = laid.way;
    aim = laid ? { x: laid.x + turnOf(laid).width / 2, y: laid.y + turnOf(laid).height / 2 } : null;
    held = tile;
    announce(`Holding ${described(facing(tile))}.`);
  }
  change(now.advice?.refusal ? { advice: null } : {});
  return true;
}

function letGo() {
  held = aim = null;
  paint();
}

/** @param {number} quarters clockwise */
function turn(quarters, tile = held ?? TILES.find((tile) => !lying(tile))) {
  if (!tile || !pickUp(tile)) return;
  const { turns } = art.tiles[tile];
  ways[tile] = turns[(turns.indexOf(turnOf(facing(tile))) + quarters + turns.length) % turns.length].way;
  announce(described(facing(tile)));
  paint();
}

/** After a refusal the tile stays in the hand, over the place that it was refused. */
async function putDown() {
  const [placement, from, pointer] = [aimed(), lying(held), aim];
  if (!placement) return;
  if (from && written(from) === written(placement)) return letGo();
  const text = written(placement);
  const isPlaced = await (now.workshop ? edit({ place: text }) : run(`${from ? "place!" : "place"} ${text}`));
  if (isPlaced) return announce(`Tile ${placement.tile} is placed.`);
  [held, aim] = [placement.tile, pointer];
  paint();
}

/** Whether the held tile is still as it lies, or was refused a turn there. */
function isInPlace() {
  const laid = lying(held);
  if (!laid) return false;
  return now.advice?.refusal ? aim !== null && covers(laid, aim) : ways[laid.tile] === laid.way;
}

/**
 * It stays in the hand, so that the next tap turns it again.
 * @param {At | null} pointer
 */
async function turnInPlace(pointer) {
  const tile = held;
  turn(1);
  aim = pointer;
  await putDown();
  if (!held && tile && !now.game?.isOver) pickUp(tile);
}

/** @param {string | null | undefined} tile */
function takeBack(tile = held) {
  if (tile && lying(tile)) void (now.workshop ? edit({ remove: tile }) : run(`remove ${tile}`));
  else letGo();
}

/**
 * @param {EventTarget | null} target
 * @param {MouseEvent} event
 */
function click(target, event) {
  const [cell, tile] = [cellOf(target), tileOf(target)];
  const isKey = event.detail === 0;
  if (cell && now.workshop?.sketch) edit({ bridge: cell.connection });
  else if (cell && tile && tile === held && !isKey && isInPlace()) turnInPlace(pointed(event));
  else if (cell && held) {
    aim = (isKey ? null : pointed(event)) ?? middleOf(cell);
    putDown();
  } else if (tile && tile === held) turn(1);
  else if (tile) pickUp(tile) && isKey && !cell && goToBoard();
  else if (slots.some((slot) => slot === target)) takeBack();
}

function goToBoard() {
  const free = cells.find((cell) => !tileOf(cell)) ?? cells[0];
  const cell = cells.find((cell) => cell === document.activeElement) ?? free;
  cell.focus();
  aimAt(cell);
}

/** @param {EventTarget | null} target */
function aimAt(target) {
  const cell = cellOf(target);
  if (!cell || !held) return;
  aim = middleOf(cell);
  paintHand();
  const placement = aimed();
  if (placement) announce(`Enter places it with its corner at ${placement.x}, ${placement.y}.`);
}

/** @param {PointerEvent} press */
function lift(press) {
  if (!pickUp(tileOf(press.target) ?? (cellOf(press.target) && held) ?? undefined)) return undefined;
  isDragging = true;
  const cancel = () => {
    isDragging = false;
    paintHand();
  };
  return {
    cancel,
    /** @param {PointerEvent} event */
    move(event) {
      carried.style.translate = `${event.clientX}px ${event.clientY}px`;
      aim = pointed(event);
      paintHand();
    },
    /** @param {PointerEvent} event */
    drop(event) {
      aim = pointed(event);
      cancel();
      if (aim) putDown();
      else if (lying(held)) takeBack();
    },
  };
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (
    !board() ||
    now.mode === "replay" ||
    !isForGame(event) ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  const key = keyOf(event);
  if (key === "r") turn(event.shiftKey ? -1 : 1, held ?? tileOf(event.target));
  else if (key === "escape") letGo();
  else if (key === "delete" || key === "backspace") takeBack(held ?? tileOf(event.target));
  else if (TILES.includes(key) && pickUp(key)) goToBoard();
}

function paintHand() {
  const placement = aimed();
  byId("ghost", SVGGElement).innerHTML = placement ? ghost(placement) : "";
  carried.replaceChildren(...(isDragging && held ? [looseTile(facing(held))] : []));
  carried.style.width = `${grid.clientWidth / (placement ? COLUMNS * 1.5 : COLUMNS / 1.5)}px`;
}

/** @param {Board} game */
function paintBoard(game) {
  const { workshop, advice } = now;
  const sketch = workshop?.sketch;
  const tiles = game.tiles.map(({ tile, art }) => `<g class="${tile === held ? "lifted" : ""}">${art}</g>`);
  byId("land", SVGGElement).innerHTML = sketch
    ? sketched(sketch, workshop.starting)
    : game.floorArt + tiles.join("");
  byId("marks", SVGGElement).innerHTML = (advice?.marks ?? []).map((mark) => marking(mark, game)).join("");
  byId("goal").replaceChildren(...(game.goalArt ? [boardDrawing(game.goalArt)] : []));
  byId("goal").hidden = !game.goalArt;
  area.classList.toggle("sketching", Boolean(sketch));
  area.classList.toggle("refused", Boolean(advice?.refusal));
  art.cells.forEach((cell, index) => {
    const laid = sketch ? undefined : game.tiles.find((laid) => covers(laid, cell));
    const isBridged = sketch?.includes(cell.connection) ?? game.goal.includes(cell.connection);
    const content = laid
      ? `${laid.isFixed ? "fixed " : ""}${described(laid)}`
      : isBridged
        ? "a bridge"
        : "no bridge";
    cells[index].ariaLabel = `Cell ${cell.x}, ${cell.y}: ${content}`;
  });
}

function paint() {
  const game = board();
  area.hidden = !game;
  if (!game) return;
  paintBoard(game);
  paintHand();
  TILES.forEach((tile, index) => {
    const slot = slots[index];
    const isAway = lying(tile) !== undefined && tile !== held;
    slot.replaceChildren(...(isAway ? [] : [looseTile(facing(tile))]));
    slot.ariaLabel = isAway ? `tile ${tile} is on the board` : described(facing(tile));
    slot.ariaPressed = `${tile === held}`;
    slot.hidden = Boolean(lying(tile)?.isFixed);
    slot.tabIndex = isAway ? -1 : 0;
    slot.classList.toggle(
      "hinted",
      !isAway && Boolean(now.advice?.marks?.some((mark) => "tile" in mark && mark.tile === tile)),
    );
  });
  byId("take-back").ariaDisabled = `${!held}`;
}

grid.append(...cells);
byId("tray").append(...slots);
arrowKeys(grid, () => COLUMNS);
draggable(area, lift, click);
grid.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && aimAt(document.activeElement));
grid.addEventListener("pointermove", (event) => {
  // The ghost stays over a refusal for as long as the pointer is on it.
  const placement = aimed();
  const pointer = pointed(event);
  if (!held || isDragging || !pointer || (now.advice?.refusal && placement && covers(placement, pointer)))
    return;
  aim = pointer;
  paintHand();
});
area.addEventListener("contextmenu", (event) => {
  const tile = held ?? tileOf(event.target);
  if (!tile) return;
  event.preventDefault();
  turn(1, tile);
});
area.addEventListener(
  "wheel",
  (event) => {
    const tile = held ?? tileOf(event.target);
    if (!tile || event.ctrlKey || event.deltaY === 0 || lying(tile)?.isFixed) return;
    event.preventDefault();
    if (event.timeStamp - lastWheel < WHEEL_REST_MS) return;
    lastWheel = event.timeStamp;
    turn(Math.sign(event.deltaY), tile);
  },
  { passive: false },
);
document.addEventListener("keydown", press);
byId("turn").onclick = () => turn(1);
byId("take-back").onclick = () => takeBack();
onChange(() => {
  const showing = `${now.mode} ${now.state.revision}`;
  if (showing !== shown || now.mode === "replay") held = aim = null;
  shown = showing;
  // A hinted tile is turned the way that it goes.
  for (const mark of now.advice === advised ? [] : (now.advice?.marks ?? []))
    if (mark.kind === "placement") ways[mark.tile] = mark.way;
  advised = now.advice;
  paint();
});
