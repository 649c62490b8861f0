// The buttons that both games have.

import { byId, isForGame } from "./dom.js";
import { now, onChange, run } from "./session.js";

const STEP_MS = 750;
const toolbar = byId("toolbar");
const solve = byId("solve");
/** Counts the showings of a solution, so that one that was paused does not go on. */
let showing = 0;

/** Makes the solution's next move. A dead end gets the hint that leads out of it. */
async function step() {
  const before = JSON.stringify(now.game);
  if (await run("solve 1")) return JSON.stringify(now.game) !== before;
  if (now.advice?.refusal === "no-solution") await run("hint");
  return false;
}

async function showSolution() {
  const mine = ++showing;
  solve.ariaPressed = `${solve.ariaPressed !== "true"}`;
  if (solve.ariaPressed === "false") return;
  while ((await step()) && !now.game?.ending) {
    const { revision } = now.state;
    await new Promise((go) => setTimeout(go, STEP_MS));
    if (mine !== showing || revision !== now.state.revision || now.mode === "replay") break;
  }
  if (mine === showing) solve.ariaPressed = "false";
}

for (const button of toolbar.querySelectorAll("button")) {
  const { statement } = button.dataset;
  if (statement) button.onclick = () => button.ariaDisabled !== "true" && run(statement);
}
byId("step").onclick = step;
solve.onclick = showSolution;

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !isForGame(event) || toolbar.hidden || !["y", "z"].includes(key))
    return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});

onChange(() => {
  toolbar.hidden = now.mode === "replay";
  // Not `disabled`, which would take the keyboard's place away.
  byId("undo").ariaDisabled = `${!now.state.canUndo}`;
  byId("redo").ariaDisabled = `${!now.state.canRedo}`;
});
