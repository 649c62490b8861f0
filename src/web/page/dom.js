// Helpers for elements, text and files. Only puz's own drawings are ever inserted as markup.

/**
 * Returns the element with this id. Throws if it is missing, or is not of `type`.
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
 * Creates an element with these DOM properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Creates a button that does not submit a form.
 * @param {Partial<HTMLButtonElement>} properties
 * @param {(Node | string)[]} children
 */
export function createButton(properties, ...children) {
  return createElement("button", { type: "button", ...properties }, ...children);
}

/**
 * Creates an SVG element, which screen readers skip.
 * @param {string} viewBox
 * @param {string} markup puz's own SVG, never the player's text
 */
export function createSvg(viewBox, markup) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.ariaHidden = "true";
  svg.innerHTML = markup;
  return svg;
}

/**
 * Creates the picture of a whole Dinosaurs board.
 * @param {string} markup
 */
export const createBoardSvg = (markup) => createSvg("-2 -2 404 304", markup);

/**
 * Creates the picture of a card's face.
 * @param {string} markup
 */
export const createCardSvg = (markup) => createSvg("0 0 58 82", markup);

/**
 * Splits a message into nodes, with whatever stands between backticks in a `<code>` element.
 * @param {string} text
 */
export function formatMessage(text) {
  return text.split("`").map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
}

/**
 * Returns `text` with its first letter in upper case.
 * @param {string} text
 */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Returns a count with its noun, such as "1 pile" or "1,200 positions".
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Has a screen reader speak `text`, which is not shown.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Returns a `blob:` URL whose content is `text`.
 * @param {string} text
 * @param {string} mimeType
 */
export function createBlobUrl(text, mimeType) {
  return URL.createObjectURL(new Blob([text], { type: mimeType }));
}

/**
 * Saves a file through the browser's downloads.
 * @param {{ name: string, text: string }} file
 */
export function download({ name, text }) {
  createElement("a", { href: createBlobUrl(text, "application/octet-stream"), download: name }).click();
}

/**
 * Makes a button open a hidden file input, and passes the chosen file to `onFile`.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => Promise<unknown>} onFile
 */
export function bindFilePicker(buttonId, inputId, onFile) {
  const input = byId(inputId, HTMLInputElement);
  byId(buttonId).onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (file) await onFile(file);
    // Without this, choosing the same file again would fire no event.
    input.value = "";
  };
}

/** This tab's settings, which survive a reload unless the browser blocks storage. */
export const tabStorage = {
  /**
   * Returns a setting, or null if there is none.
   * @param {string} name
   */
  get(name) {
    try {
      return sessionStorage.getItem(name);
    } catch {
      return null;
    }
  },

  /**
   * Stores a setting, if that is allowed.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    try {
      sessionStorage.setItem(name, value);
    } catch {
      // The player's progress is not stored here, so none of it is lost.
    }
  },
};
