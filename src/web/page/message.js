// The line under the game: what to do, what went wrong, or how it ended.

/** @import { Game } from "./types.js" */

import { button, byId, capitalised, make, prose } from "./dom.js";
import { playUnsolved } from "./record.js";
import { now, onChange, run } from "./session.js";

const CONFETTI = 40;
const message = byId("message");
const text = byId("message-text");
const actions = byId("message-actions");
let celebrated = "";

/** @param {Game} game */
function instruction(game) {
  if (now.mode === "replay") return "";
  if (now.sketch) return `Tap the cells that have a bridge. It takes six, and you have ${now.sketch.size}.`;
  if (game.name === "accordion") return "Pick a card, and then one of those that light up.";
  if (!game.goalArt) return "Lay the six tiles as you like, and keep red and green apart.";
  return "Cover the picture with the tiles, and keep red and green apart.";
}

/** @param {Game} game */
async function next(game) {
  if (await run("next")) return;
  await (game.name === "dinosaurs" ? playUnsolved() : run(`deal winnable cards ${game.size}`));
}

/** @param {Game} game */
function buttons(game) {
  const { advice, mode } = now;
  const followUp = advice?.followUp;
  if (followUp)
    return [button(followUp.startsWith("undo") ? "Go back to it" : "Do it", () => run(followUp), "primary")];
  if (mode !== "play" || !game.ending) return [];
  if (game.name === "dinosaurs" && !game.isWon) return [button("Hint", () => run("hint"), "primary")];
  const onward = button(game.name === "dinosaurs" ? "Next puzzle" : "Next deal", () => next(game), "primary");
  return game.isWon ? [onward] : [button("Review", () => run("review")), onward];
}

function celebrate() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = make("i", { onanimationend: () => piece.remove() });
    piece.style.setProperty("--across", `${(index + Math.random()) / CONFETTI}`);
    piece.style.setProperty("--chance", `${Math.random()}`);
    return piece;
  });
  byId("confetti").replaceChildren(...pieces);
}

onChange(() => {
  const { game, advice, mode } = now;
  const ending = now.sketch ? null : game?.ending;
  const said = [advice?.refusal ? null : ending, advice && capitalised(advice.text)]
    .filter(Boolean)
    .join(" ");
  const shown = said || (game ? instruction(game) : "");
  if (text.dataset.text !== shown || advice) text.replaceChildren(...prose(shown));
  text.dataset.text = shown;
  message.dataset.tone = advice?.refusal ? "refused" : ending && game?.isWon ? "won" : said ? "advised" : "";

  const hadFocus = actions.contains(document.activeElement);
  actions.replaceChildren(...(game ? buttons(game) : []));
  const won = game?.isWon && mode === "play" ? game.title : "";
  const isNewWin = won !== "" && won !== celebrated;
  if (isNewWin) celebrate();
  if (!won) byId("confetti").replaceChildren();
  celebrated = won;
  if (hadFocus || (isNewWin && !byId("side").contains(document.activeElement))) {
    const first =
      actions.querySelector("button") ?? document.querySelector("#stage > :not([hidden]) [tabindex='0']");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
});
