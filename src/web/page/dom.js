// Makes and finds elements. Text always goes in as text; only puz's own drawings go in as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {string} className
 */
export function button(text, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, text);
}

/**
 * @param {string} viewBox
 * @param {string} markup puz's own SVG
 */
export function drawing(viewBox, markup) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.ariaHidden = "true";
  svg.innerHTML = markup;
  return svg;
}

/** @param {string} markup of a whole Dinosaurs board */
export const boardDrawing = (markup) => drawing("-2 -2 404 304", markup);

/** @param {string} markup of a card's face */
export const cardDrawing = (markup) => drawing("0 0 58 82", markup);

/**
 * A message of puz's, with what it quotes set as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Says something to a screen reader only.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Whether a key is meant for the game, and not for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isForGame(event) {
  return !(event.target instanceof Element && event.target.closest("input, textarea, select, dialog"));
}

/**
 * Makes a grid of buttons one stop for Tab, inside which the arrow keys move.
 * @param {HTMLElement} grid
 * @param {() => number} columns
 */
export function arrowKeys(grid, columns) {
  const items = () => [...grid.querySelectorAll("button")];
  grid.addEventListener("focusin", ({ target }) => {
    for (const item of items()) item.tabIndex = item === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    const all = items();
    const at = all.findIndex((item) => item === event.target);
    /** @type {Record<string, number | undefined>} */
    const goes = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns(),
      ArrowDown: at + columns(),
      Home: 0,
      End: all.length - 1,
    };
    const to = goes[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    all[to]?.focus();
  });
}
