// The Rules dialog. Its text is in index.html, where data attributes name the pictures that are drawn here.

import { tileMarkup } from "./board.js";
import { byId, createBoardSvg, createCardSvg, createSvg } from "./dom.js";
import { art } from "./requests.js";
import { app } from "./session.js";

const dialog = byId("rules", HTMLDialogElement);

/**
 * Parses a placement such as "b00W".
 * @param {string} text
 */
const parsePlacement = ([tile, x, y, way]) => ({ tile, way, x: Number(x), y: Number(y) });

for (const placeholder of dialog.querySelectorAll("span")) {
  const { card, tiles, example } = placeholder.dataset;
  if (card) placeholder.append(createCardSvg(art.cards[card].art));
  if (example) placeholder.append(createBoardSvg(art.example[Number(example)]));
  if (tiles) {
    const markup = tiles.split(" ").map((text) => tileMarkup(parsePlacement(text)));
    placeholder.append(createSvg("-2 -2 204 204", markup.join("")));
  }
}

byId("show-rules").onclick = () => {
  // The CSS puts this game's section first.
  dialog.dataset.first = app.game?.name;
  dialog.showModal();
};
