// The geometry and SVG markup of the Dinosaurs board. Positions are in cells; a cell is 100 SVG units wide.

/** @import { Cell, DinosaursView, Mark, OrientedTile, PlacementView, PointView } from "./types.js" */

import { createSvg } from "./dom.js";
import { art } from "./requests.js";

export const COLUMNS = Math.max(...art.cells.map(({ x }) => x)) + 1;
export const ROWS = art.cells.length / COLUMNS;

/**
 * Returns the drawing and shape of a tile in its orientation.
 * @param {OrientedTile} orientedTile
 */
export function orientationArt({ tile, way }) {
  const { turns } = art.tiles[tile];
  return turns.find((turn) => turn.way === way) ?? turns[0];
}

/**
 * Returns a placement as statements write it, such as "b00W".
 * @param {PlacementView} placement
 */
export const formatPlacement = ({ tile, x, y, way }) => `${tile}${x}${y}${way}`;

/**
 * Returns whether a placed tile covers a point.
 * @param {PlacementView} placement
 * @param {PointView} point a cell, or any point inside one
 */
export function covers(placement, { x, y }) {
  const { width, height } = orientationArt(placement);
  return x >= placement.x && x < placement.x + width && y >= placement.y && y < placement.y + height;
}

/**
 * Returns the placement that the player most likely means. A tile is two cells long, so it can cover the
 * cell under the pointer in two ways. This prefers the one that is clear of other tiles, then the one that
 * an empty board accepts, then the one whose centre is nearer.
 * @param {OrientedTile} orientedTile
 * @param {PointView} pointer
 * @param {DinosaursView} game
 * @returns {PlacementView}
 */
export function snapToGrid(orientedTile, pointer, game) {
  const { width, height, fits } = orientationArt(orientedTile);
  const otherTiles = game.tiles.filter(({ tile }) => tile !== orientedTile.tile);
  const occupiedCells = art.cells.filter((cell) => otherTiles.some((other) => covers(other, cell)));

  /**
   * Scores a candidate; lower is better. A distance is under 2, so each term outweighs those after it.
   * @param {PlacementView} placement
   */
  function penalty(placement) {
    const overlaps = occupiedCells.some((cell) => covers(placement, cell));
    const fitsEmptyBoard = fits.some(({ x, y }) => x === placement.x && y === placement.y);
    const distance = Math.hypot(placement.x + width / 2 - pointer.x, placement.y + height / 2 - pointer.y);
    return (overlaps ? 4 : 0) + (fitsEmptyBoard ? 0 : 2) + distance;
  }

  return art.cells
    .map(({ x, y }) => ({ ...orientedTile, x, y }))
    .filter(({ x, y }) => x + width <= COLUMNS && y + height <= ROWS)
    .filter((placement) => covers(placement, pointer))
    .reduce((best, placement) => (penalty(placement) < penalty(best) ? placement : best));
}

/**
 * Returns the markup of a rectangle just inside a placed tile's edge.
 * @param {PlacementView} placement
 * @param {string} className
 */
function outlineMarkup(placement, className) {
  const { width, height } = orientationArt(placement);
  const position = `x="${100 * placement.x + 3}" y="${100 * placement.y + 3}"`;
  const size = `width="${100 * width - 6}" height="${100 * height - 6}"`;
  return `<rect class="${className}" ${position} ${size} rx="6"/>`;
}

/**
 * Returns the markup of a tile at its place on the board.
 * @param {PlacementView} placement
 * @param {string} className
 */
export function tileMarkup(placement, className = "") {
  const transform = `translate(${100 * placement.x} ${100 * placement.y})`;
  return `<g class="${className}" transform="${transform}">${orientationArt(placement).art}</g>`;
}

/**
 * Returns the markup of the ghost: the preview of where the held tile would go.
 * @param {PlacementView} placement
 */
export function ghostMarkup(placement) {
  return tileMarkup(placement, "ghost") + outlineMarkup(placement, "ghost-edge");
}

/**
 * Returns the markup that highlights `mark`, or "" for a mark that belongs to Accordion.
 * @param {Mark} mark
 * @param {DinosaursView} game
 */
export function highlightMarkup(mark, game) {
  switch (mark.kind) {
    case "cell": {
      const position = `x="${100 * mark.x + 6}" y="${100 * mark.y + 6}"`;
      return `<rect class="mark" ${position} width="88" height="88" rx="10"/>`;
    }
    case "point":
      return `<circle class="mark" cx="${100 * mark.x}" cy="${100 * mark.y}" r="44"/>`;
    case "placement":
      return tileMarkup(mark, "suggested") + outlineMarkup(mark, "mark");
    case "tile":
      return game.tiles
        .filter(({ tile }) => tile === mark.tile)
        .map((placement) => outlineMarkup(placement, "mark"))
        .join("");
    default:
      return "";
  }
}

/**
 * Creates the picture of a tile off the board. It is centred in a square, so that it turns on the spot.
 * @param {OrientedTile} orientedTile
 */
export function createTileSvg(orientedTile) {
  const { width, height, art: markup } = orientationArt(orientedTile);
  return createSvg(`${50 * width - 102} ${50 * height - 102} 204 204`, markup);
}

/**
 * Returns the markup of a line along the bridge that can cross a cell.
 * @param {Cell} cell
 * @param {string} className
 * @param {number} inset the share of its length by which the line stops short of each end
 */
function bridgeMarkup({ ends: [from, to] }, className, inset = 0) {
  /** @param {number} share */
  const pointAt = (share) =>
    `${100 * (from.x + share * (to.x - from.x))} ${100 * (from.y + share * (to.y - from.y))}`;
  return `<path class="${className}" d="M${pointAt(inset)}L${pointAt(1 - inset)}"/>`;
}

/**
 * Returns the markup of a bridge that a refused tile lacks, to be drawn over that tile.
 * @param {Cell} cell
 */
export const missingBridgeMarkup = (cell) =>
  bridgeMarkup(cell, "bridge missing", 0.22) + bridgeMarkup(cell, "bridge", 0.22);

/**
 * Returns the markup of the designer's board while bridges are being drawn.
 * @param {string[]} bridges the connections that have been drawn
 * @param {PlacementView[]} startingTiles
 */
export function sketchMarkup(bridges, startingTiles) {
  const lines = art.cells.map((cell) =>
    bridgeMarkup(cell, bridges.includes(cell.connection) ? "bridge" : "no-bridge"),
  );
  const tiles = startingTiles.map((placement) => tileMarkup(placement));
  return [art.bareFloor, ...lines, ...tiles].join("");
}

/**
 * Describes a tile in words, for a screen reader.
 * @param {OrientedTile} orientedTile
 */
export function describeTile(orientedTile) {
  const { tile, way } = orientedTile;
  const direction = { N: "north", E: "east", S: "south", W: "west" }[way];

  const { width, height, bridges } = orientationArt(orientedTile);
  const halves = width > height ? ["left", "right"] : ["upper", "lower"];
  const bridgedHalves = bridges.map(({ x, y }) => halves[x + y]).join(" and ");
  const bridgeText = bridgedHalves ? `bridge in its ${bridgedHalves} half` : "no bridge";

  return `tile ${tile}, ${art.tiles[tile].dinosaur}, facing ${direction}, ${bridgeText}`;
}
