// The designer's panel, where the player chooses a draft's starting tiles and collects puzzles in a book.
// The draft's board is drawn by dinosaurs.js.

/** @import { BookView, DesignerView, PlacementView, Thumbnail, Tiling } from "./types.js" */

import { createTileSvg, formatPlacement } from "./board.js";
import { byId, createBlobUrl, createBoardSvg, createButton, createElement, download, plural } from "./dom.js";
import { request } from "./requests.js";
import { app, editDesign, enqueue, onChange, runGesture, sendChange } from "./session.js";

const bookNameField = byId("book-name", HTMLInputElement);

/**
 * Returns whether `placements` has the same tile in the same place and orientation as `wanted`.
 * @param {PlacementView[]} placements
 * @param {PlacementView} wanted
 */
const hasPlacement = (placements, wanted) =>
  placements.map(formatPlacement).includes(formatPlacement(wanted));

/**
 * Replaces the draft's starting tiles.
 * @param {PlacementView[]} placements
 */
const setStartingTiles = (placements) => editDesign({ start: placements.map(formatPlacement) });

/**
 * Creates a toggle for each tile of a solution, and a button that chooses the fewest that force it.
 * @param {Tiling} tiling
 * @param {PlacementView[]} starting the present starting tiles
 */
function createStartingTileButtons({ placements, clues }, starting) {
  const toggles = placements.map((placement) => {
    const isStarting = hasPlacement(starting, placement);
    const afterToggle = placements.filter((other) =>
      other === placement ? !isStarting : hasPlacement(starting, other),
    );
    const properties = {
      id: `start-${placement.tile}`,
      ariaPressed: `${isStarting}`,
      ariaLabel: `Start with tile ${placement.tile}`,
      onclick: () => setStartingTiles(afterToggle),
    };
    return createButton(properties, createTileSvg(placement));
  });

  const onclick = () => setStartingTiles(clues);
  return [...toggles, createButton({ id: "fewest", onclick }, "Fewest for one solution")];
}

/**
 * Renders the draft: its solutions, its starting tiles, its picture and the verdict on it.
 * @param {DesignerView} designer
 */
function renderDraft({ tilings, starting, verdict, art }) {
  const laid = tilings.find(({ isLaid }) => isLaid);

  byId("design-result").hidden = !art;
  byId("verdict").textContent = verdict;
  byId("design-card").replaceChildren(...(art ? [createBoardSvg(art)] : []));
  byId("reveal").hidden = !art && !laid;
  byId("reveal").textContent = laid ? "Hide the solution" : "Show a solution";
  byId("starting-help").hidden = !art || Boolean(laid);
  byId("design-known").hidden = !laid;
  byId("starting").replaceChildren(...(laid ? createStartingTileButtons(laid, starting) : []));

  const tilingButtons = tilings.map((tiling, index) => {
    const properties = {
      id: `tiling-${index}`,
      ariaPressed: `${tiling.isLaid}`,
      ariaLabel: `Solution ${index + 1}`,
      onclick: () => editDesign({ solution: index }),
    };
    return createButton(properties, createBoardSvg(tiling.art));
  });
  byId("tilings").replaceChildren(...tilingButtons);
}

/**
 * Creates the picture of a puzzle in the book, with its Change and Remove buttons.
 * @param {Thumbnail} thumbnail
 */
function createThumbnail({ number, level, art }) {
  const changeButton = createButton(
    { ariaLabel: `Change puzzle ${number}`, onclick: () => editDesign({ correct: number }) },
    "Change",
  );
  const removeButton = createButton(
    { ariaLabel: `Remove puzzle ${number}`, onclick: () => editDesign({ discard: number }) },
    "Remove",
  );
  const buttons = createElement("div", { className: "buttons" }, changeButton, removeButton);
  const caption = createElement("figcaption", {}, `${number} ${level}`);
  return createElement("figure", {}, createBoardSvg(art), buttons, caption);
}

/**
 * Renders the book's name, unless it is being typed, and one page of its puzzles.
 * @param {BookView} book
 */
function renderBook({ title, count, page, pages, entries }) {
  if (document.activeElement !== bookNameField) bookNameField.value = title;
  byId("book-kept").hidden = count === 0;
  byId("book-count").textContent = plural(count, "puzzle");
  byId("book-entries").replaceChildren(...entries.map(createThumbnail));
  byId("book-earlier").hidden = page === 0;
  byId("book-later").hidden = page === pages - 1;
}

/**
 * Renders the whole panel.
 * @param {DesignerView} designer
 */
function render(designer) {
  const { sketch, corrects, book, books } = designer;
  const isPuzzle = Boolean(designer.art);
  const focusedId = document.activeElement?.id;

  byId("lay").ariaPressed = `${!sketch}`;
  byId("sketch").ariaPressed = `${Boolean(sketch)}`;
  byId("design-play").ariaDisabled = `${!isPuzzle}`;
  byId("keep").ariaDisabled = `${!isPuzzle}`;
  byId("keep").textContent = corrects === null ? "Keep" : "Keep as new";
  byId("replace").ariaDisabled = `${!isPuzzle}`;
  byId("replace").hidden = corrects === null;
  byId("replace").textContent = `Replace puzzle ${corrects}`;
  byId("book-print").ariaDisabled = `${!isPuzzle && book.count === 0}`;
  byId("book-names").replaceChildren(...books.map((value) => createElement("option", { value })));
  renderDraft(designer);
  renderBook(book);

  // If the focused button has been replaced, its successor gets the focus.
  if (focusedId && document.activeElement === document.body) document.getElementById(focusedId)?.focus();
}

/**
 * Makes a button act on the book. It waits for queued requests, as a name just typed may change the book.
 * @param {string} id
 * @param {(book: BookView) => unknown} action
 */
function bindBookButton(id, action) {
  byId(id).onclick = async () => {
    const book = await enqueue(async () => app.designer?.book);
    if (book && byId(id).ariaDisabled !== "true") action(book);
  };
}

/** Plays the draft: by its number if the book has it, so that Next goes on through the book. */
async function playDraft() {
  const designer = await enqueue(async () => app.designer);
  if (designer?.play) runGesture(designer.play);
  else if (designer?.link) sendChange("link", designer.link);
}

byId("lay").onclick = () => editDesign({ draw: false });
byId("sketch").onclick = () => editDesign({ draw: true });
byId("design-play").onclick = playDraft;
byId("reveal").onclick = () => editDesign({ reveal: app.designer?.tilings.length === 0 });
byId("keep").onclick = () => editDesign("keep");
byId("replace").onclick = () => editDesign("replace");
bookNameField.oninput = () => editDesign({ name: bookNameField.value.normalize() });

bindBookButton("book-earlier", ({ page }) => editDesign({ page: page - 1 }));
bindBookButton("book-later", ({ page }) => editDesign({ page: page + 1 }));
bindBookButton("book-play", ({ play }) => runGesture(play));
bindBookButton("book-remove", ({ count }) => {
  if (confirm(`Remove this book, with its ${plural(count, "puzzle")}?`)) editDesign("discardBook");
});
bindBookButton("book-download", ({ name }) =>
  enqueue(async () => download({ name, text: await request("download", { name }) })),
);
bindBookButton("book-print", () =>
  enqueue(async () => window.open(createBlobUrl(await request("print"), "text/html"))),
);

onChange(() => {
  byId("design").hidden = !app.designer;
  byId("design-controls").hidden = !app.designer;
  if (app.designer) render(app.designer);
});
