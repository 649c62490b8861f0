// The Dinosaurs screen, which is also the designer's board.
//
// The player picks a tile up from the tray or the board, turns it, and puts it down. Holding and turning
// happen only here: the session hears nothing until a tile is placed or taken off the board.

/** @import { DragHandlers } from "./drag.js" */
/** @import { Cell, DinosaursView, PointView } from "./types.js" */

import {
  COLUMNS,
  ROWS,
  covers,
  createTileSvg,
  describeTile,
  formatPlacement,
  ghostMarkup,
  highlightMarkup,
  missingBridgeMarkup,
  orientationArt,
  sketchMarkup,
  snapToGrid,
} from "./board.js";
import { announce, byId, createBoardSvg, createButton } from "./dom.js";
import { enableDragging, isKeyboardClick } from "./drag.js";
import { enableArrowKeys, isGameKey, keyName } from "./keys.js";
import { art } from "./requests.js";
import { app, editDesign, onChange, runGesture, updateApp } from "./session.js";

/** The least time between two turns by the wheel. A touchpad sends a stream of events for one flick. */
const WHEEL_THROTTLE_MS = 160;
/** The tiles' letters. */
const TILES = Object.keys(art.tiles);

const screen = byId("dinosaurs");
const grid = byId("cells");
/** The picture of the tile that follows the pointer during a drag. */
const dragImage = byId("carried");
const cellButtons = art.cells.map((_, index) => createButton({ tabIndex: index === 0 ? 0 : -1 }));
const traySlots = TILES.map((tile) => createButton({ className: "slot", id: `tile-${tile}` }));

/** The state of this screen that the session does not know. */
const state = {
  /** The way that each tile faces while it is in the tray or in the hand. */
  orientations: Object.fromEntries(TILES.map((tile) => [tile, "E"])),
  /** @type {string | null} The tile in the hand. The session may still have it on the board. */
  heldTile: null,
  /** @type {PointView | null} The point of the board at which the held tile is aimed. */
  aim: null,
  isDragging: false,
  /** The time of the last turn by the wheel. */
  lastWheelTime: -WHEEL_THROTTLE_MS,
  /** The mode and the `app.viewCount` that were last rendered. The hand is emptied when they change. */
  viewKey: "",
  /** The advice that was last rendered, so that a hint turns its tile only once. */
  lastAdvice: app.advice,
};

/** Returns the game on show if it is Dinosaurs, and otherwise null. */
const currentGame = () => (app.game?.name === "dinosaurs" ? app.game : null);

/**
 * Returns where a tile lies, or undefined if it is not on the board.
 * @param {string | null} tile
 */
const placementOf = (tile) => currentGame()?.tiles.find((placement) => placement.tile === tile);

/**
 * Returns a tile with the orientation that it has in the tray or in the hand.
 * @param {string} tile
 */
const withOrientation = (tile) => ({ tile, way: state.orientations[tile] });

/**
 * Returns the cell whose button is `target`, if there is one.
 * @param {EventTarget | null} target
 */
const cellOf = (target) => art.cells.find((_, index) => cellButtons[index] === target);

/**
 * Returns the centre of a cell.
 * @param {Cell} cell
 */
const centreOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/**
 * Returns the tile that is on a cell or in a slot of the tray, if there is one.
 * @param {EventTarget | null} target
 */
function tileOf(target) {
  const cell = cellOf(target);
  if (cell) return currentGame()?.tiles.find((placement) => covers(placement, cell))?.tile;
  return TILES.find((tile, index) => traySlots[index] === target && !placementOf(tile));
}

/**
 * Returns the pointer's position in cells, or null if it is off the board.
 * @param {MouseEvent} event
 */
function boardPointOf({ clientX, clientY }) {
  const box = grid.getBoundingClientRect();
  const x = ((clientX - box.x) / box.width) * COLUMNS;
  const y = ((clientY - box.y) / box.height) * ROWS;
  return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS ? { x, y } : null;
}

/** Returns where the held tile would go if it were put down now, or null if it is not over the board. */
function aimedPlacement() {
  const game = currentGame();
  const { heldTile, aim } = state;
  return game && heldTile && aim ? snapToGrid(withOrientation(heldTile), aim, game) : null;
}

/**
 * Takes a tile into the hand, and returns whether it could. A fixed tile cannot be picked up, nor can any
 * while bridges are being drawn.
 * @param {string | null | undefined} tile
 */
function pickUp(tile) {
  if (!tile || app.designer?.sketch) return false;

  const placement = placementOf(tile);
  if (placement?.isFixed) {
    const text = "This tile is part of the puzzle, and stays.";
    updateApp({ advice: { text, marks: [{ kind: "tile", tile }] } });
    return false;
  }

  if (state.heldTile !== tile) {
    state.heldTile = tile;
    state.aim = null;
    if (placement) {
      const { width, height } = orientationArt(placement);
      state.orientations[tile] = placement.way;
      state.aim = { x: placement.x + width / 2, y: placement.y + height / 2 };
    }
    announce(`Holding ${describeTile(withOrientation(tile))}.`);
  }

  // A refusal is out of date now, but a hint stays on show.
  updateApp(app.advice?.refusal ? { advice: null } : {});
  return true;
}

/** Empties the hand, which leaves its tile where it was. */
function releaseTile() {
  state.heldTile = null;
  state.aim = null;
  render();
}

/**
 * Picks a tile up and turns it.
 * @param {number} quarterTurns 1 for clockwise, or -1 for anticlockwise
 * @param {string} [tile] by default the held tile, or else the first in the tray
 */
function turnTile(quarterTurns, tile = state.heldTile ?? TILES.find((other) => !placementOf(other))) {
  if (!tile || !pickUp(tile)) return;

  const { turns } = art.tiles[tile];
  const index = turns.indexOf(orientationArt(withOrientation(tile)));
  state.orientations[tile] = turns[(index + quarterTurns + turns.length) % turns.length].way;
  announce(describeTile(withOrientation(tile)));
  render();
}

/** Places the held tile where it is aimed. If that is refused, the tile stays in the hand, over that spot. */
async function putDown() {
  const placement = aimedPlacement();
  if (!placement) return;

  const text = formatPlacement(placement);
  const oldPlacement = placementOf(state.heldTile);
  if (oldPlacement && formatPlacement(oldPlacement) === text) return releaseTile();

  const { aim } = state;
  const statement = `${oldPlacement ? "place!" : "place"} ${text}`;
  const isPlaced = await (app.designer ? editDesign({ place: text }) : runGesture(statement));
  if (isPlaced) return announce(`Tile ${placement.tile} is placed.`);

  // Even a refusal is a reply, which has emptied the hand.
  state.heldTile = placement.tile;
  state.aim = aim;
  render();
}

/** Returns whether the held tile still faces as it does on the board, or was just refused a turn there. */
function isHeldInPlace() {
  const placement = placementOf(state.heldTile);
  if (!placement) return false;
  if (app.advice?.refusal) return state.aim !== null && covers(placement, state.aim);
  return state.orientations[placement.tile] === placement.way;
}

/**
 * Turns the held tile where it lies. It is then picked up again, so that the next tap turns it further.
 * @param {PointView | null} pointer
 */
async function turnInPlace(pointer) {
  const tile = state.heldTile;
  turnTile(1);
  state.aim = pointer;
  await putDown();
  if (!state.heldTile && !app.game?.isOver) pickUp(tile);
}

/**
 * Takes a tile off the board, or empties the hand if the tile is not on the board.
 * @param {string | null} [tile] by default the held tile
 */
function takeBack(tile = state.heldTile) {
  if (!tile || !placementOf(tile)) releaseTile();
  else if (app.designer) editDesign({ remove: tile });
  else runGesture(`remove ${tile}`);
}

/**
 * Handles a click or a tap on a cell or on a slot of the tray.
 * @param {EventTarget | null} target
 * @param {MouseEvent} event
 */
function handleClick(target, event) {
  const cell = cellOf(target);
  const tile = tileOf(target);
  const isOnHeldTile = tile === state.heldTile;
  const isKeyboard = isKeyboardClick(event);

  if (cell && app.designer?.sketch) {
    editDesign({ bridge: cell.connection });
  } else if (cell && isOnHeldTile && !isKeyboard && isHeldInPlace()) {
    turnInPlace(boardPointOf(event));
  } else if (cell && state.heldTile) {
    state.aim = (isKeyboard ? null : boardPointOf(event)) ?? centreOf(cell);
    putDown();
  } else if (isOnHeldTile) {
    turnTile(1);
  } else if (tile) {
    const isPickedUp = pickUp(tile);
    if (isPickedUp && isKeyboard && !cell) focusBoard();
  } else if (traySlots.some((slot) => slot === target)) {
    takeBack();
  }
}

/** Aims the held tile at the focused cell. If no cell has the focus, the first free one gets it. */
function focusBoard() {
  const focused = cellButtons.find((button) => button === document.activeElement);
  const button = focused ?? cellButtons.find((other) => !tileOf(other)) ?? cellButtons[0];
  button.focus();
  aimAtCell(button);
}

/**
 * Aims the held tile at the cell whose button is `target`, and announces where it would go.
 * @param {EventTarget | null} target
 */
function aimAtCell(target) {
  const cell = cellOf(target);
  if (!cell || !state.heldTile) return;

  state.aim = centreOf(cell);
  renderHand();
  const placement = aimedPlacement();
  if (placement) announce(`Enter places it with its corner at ${placement.x}, ${placement.y}.`);
}

/**
 * Starts dragging the pressed tile, or the held tile if the press was on an empty cell.
 * @param {PointerEvent} press
 * @returns {DragHandlers | undefined}
 */
function startDrag(press) {
  const tile = tileOf(press.target) ?? (cellOf(press.target) ? state.heldTile : null);
  if (!pickUp(tile)) return undefined;

  state.isDragging = true;
  const endDrag = () => {
    state.isDragging = false;
    renderHand();
  };
  return {
    move(event) {
      dragImage.style.translate = `${event.clientX}px ${event.clientY}px`;
      state.aim = boardPointOf(event);
      renderHand();
    },
    drop(event) {
      state.aim = boardPointOf(event);
      endDrag();
      if (state.aim) putDown();
      else if (placementOf(state.heldTile)) takeBack();
    },
    cancel: endDrag,
  };
}

/**
 * Handles the shortcuts: a tile's letter picks it up, R turns, Escape lets go and Delete takes back.
 * @param {KeyboardEvent} event
 */
function handleKeyDown(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!currentGame() || app.mode === "replay" || !isGameKey(event) || hasModifier) return;

  const key = keyName(event);
  const tile = state.heldTile ?? tileOf(event.target);
  if (key === "r") turnTile(event.shiftKey ? -1 : 1, tile);
  else if (key === "escape") releaseTile();
  else if (key === "delete" || key === "backspace") takeBack(tile);
  else if (TILES.includes(key) && pickUp(key)) focusBoard();
}

/**
 * Makes the held tile's ghost follow a pointer that hovers over the board.
 * @param {PointerEvent} event
 */
function handleHover(event) {
  const pointer = boardPointOf(event);
  if (!state.heldTile || state.isDragging || !pointer) return;

  // The ghost of a refused placement stays put for as long as the pointer is on it.
  const placement = aimedPlacement();
  if (app.advice?.refusal && placement && covers(placement, pointer)) return;

  state.aim = pointer;
  renderHand();
}

/**
 * Turns the held tile, or else the one under the pointer, on a right click.
 * @param {MouseEvent} event
 */
function handleContextMenu(event) {
  const tile = state.heldTile ?? tileOf(event.target);
  if (!tile) return;

  event.preventDefault();
  turnTile(1, tile);
}

/**
 * Turns the held tile, or else the one under the pointer, with the wheel. With Ctrl, the wheel still zooms.
 * @param {WheelEvent} event
 */
function handleWheel(event) {
  const tile = state.heldTile ?? tileOf(event.target);
  if (!tile || event.ctrlKey || event.deltaY === 0 || placementOf(tile)?.isFixed) return;

  event.preventDefault();
  if (event.timeStamp - state.lastWheelTime < WHEEL_THROTTLE_MS) return;
  state.lastWheelTime = event.timeStamp;
  turnTile(Math.sign(event.deltaY), tile);
}

/** Renders the held tile: its ghost on the board, and its picture under the pointer during a drag. */
function renderHand() {
  const { heldTile, isDragging } = state;
  const placement = aimedPlacement();
  byId("ghost", SVGGElement).innerHTML = placement ? ghostMarkup(placement) : "";
  dragImage.replaceChildren(...(isDragging && heldTile ? [createTileSvg(withOrientation(heldTile))] : []));
  // The picture shrinks over the board, so that it does not hide the ghost.
  dragImage.style.width = `${grid.clientWidth / (placement ? COLUMNS * 1.5 : COLUMNS / 1.5)}px`;
}

/**
 * Describes what is on a cell, for a screen reader.
 * @param {Cell} cell
 * @param {DinosaursView} game
 */
function describeCell(cell, game) {
  const sketch = app.designer?.sketch;
  const placement = sketch ? undefined : game.tiles.find((other) => covers(other, cell));
  if (placement) return `${placement.isFixed ? "fixed " : ""}${describeTile(placement)}`;
  return (sketch ?? game.goal).includes(cell.connection) ? "a bridge" : "no bridge";
}

/**
 * Renders the advice's highlights, and the picture to make. A highlighted cell that no tile covers is marked
 * on the picture too, and a bridge that a refused tile lacks there is drawn over that tile.
 * @param {DinosaursView} game
 */
function renderHighlights(game) {
  const marks = app.advice?.marks ?? [];
  const otherTiles = game.tiles.filter(({ tile }) => tile !== state.heldTile);
  const openCells = art.cells
    .filter(({ x, y }) => marks.some((mark) => mark.kind === "cell" && mark.x === x && mark.y === y))
    .filter((cell) => !otherTiles.some((placement) => covers(placement, cell)));

  const missing = openCells.filter(({ connection }) => app.advice?.refusal && game.goal.includes(connection));
  const onBoard = [...marks.map((mark) => highlightMarkup(mark, game)), ...missing.map(missingBridgeMarkup)];
  byId("marks", SVGGElement).innerHTML = onBoard.join("");

  const onGoal = openCells.map(({ x, y }) => highlightMarkup({ kind: "cell", x, y }, game));
  byId("goal").replaceChildren(...(game.goalArt ? [createBoardSvg(game.goalArt + onGoal.join(""))] : []));
}

/**
 * Renders the board with its tiles and highlights, and the picture to make.
 * @param {DinosaursView} game
 */
function renderBoard(game) {
  const { designer, advice } = app;
  const sketch = designer?.sketch;
  const tiles = game.tiles.map(
    (placement) => `<g class="${placement.tile === state.heldTile ? "lifted" : ""}">${placement.art}</g>`,
  );
  byId("land", SVGGElement).innerHTML = sketch
    ? sketchMarkup(sketch, designer.starting)
    : (designer ?? game).floorArt + tiles.join("");

  renderHighlights(game);
  byId("goal").hidden = !game.goalArt;
  screen.classList.toggle("sketching", Boolean(sketch));
  screen.classList.toggle("refused", Boolean(advice?.refusal));

  for (const [index, cell] of art.cells.entries()) {
    cellButtons[index].ariaLabel = `Cell ${cell.x}, ${cell.y}: ${describeCell(cell, game)}`;
  }
}

/** Renders the tray, in which a slot is empty while its tile is on the board and not held. */
function renderTray() {
  const marks = app.advice?.marks ?? [];
  for (const [index, tile] of TILES.entries()) {
    const placement = placementOf(tile);
    const isHeld = tile === state.heldTile;
    const isEmpty = placement !== undefined && !isHeld;
    const isHinted = marks.some((mark) => "tile" in mark && mark.tile === tile);

    const slot = traySlots[index];
    slot.replaceChildren(...(isEmpty ? [] : [createTileSvg(withOrientation(tile))]));
    slot.dataset.way = state.orientations[tile];
    slot.ariaLabel = isEmpty ? `tile ${tile} is on the board` : describeTile(withOrientation(tile));
    slot.ariaPressed = `${isHeld}`;
    slot.hidden = Boolean(placement?.isFixed);
    slot.tabIndex = isEmpty ? -1 : 0;
    slot.classList.toggle("hinted", isHinted && !isEmpty);
  }
}

/** Renders the screen, or hides it if the game on show is not Dinosaurs. */
function render() {
  const game = currentGame();
  screen.hidden = !game;
  if (!game) return;

  renderBoard(game);
  renderHand();
  renderTray();
  byId("take-back").ariaDisabled = `${!state.heldTile}`;
}

grid.append(...cellButtons);
byId("tray").append(...traySlots);

enableArrowKeys(grid, () => COLUMNS);
enableDragging(screen, startDrag, handleClick);
// This listener runs after that of `enableArrowKeys`, so the focus has already moved.
grid.addEventListener("keydown", (event) => {
  if (event.key.startsWith("Arrow")) aimAtCell(document.activeElement);
});
grid.addEventListener("pointermove", handleHover);
screen.addEventListener("contextmenu", handleContextMenu);
screen.addEventListener("wheel", handleWheel, { passive: false });
document.addEventListener("keydown", handleKeyDown);
byId("turn").onclick = () => turnTile(1);
byId("take-back").onclick = () => takeBack();

onChange(() => {
  const viewKey = `${app.mode} ${app.viewCount}`;
  if (viewKey !== state.viewKey || app.mode === "replay") {
    state.heldTile = null;
    state.aim = null;
  }
  state.viewKey = viewKey;

  // A new hint turns its tile the way that it goes.
  if (app.advice !== state.lastAdvice) {
    for (const mark of app.advice?.marks ?? []) {
      if (mark.kind === "placement") state.orientations[mark.tile] = mark.way;
    }
  }
  state.lastAdvice = app.advice;

  render();
});
