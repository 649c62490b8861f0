// The toolbar that both games and the designer share: Undo, Redo, Hint, Solve and the rest.

import { byId } from "./dom.js";
import { isGameKey, keyName } from "./keys.js";
import { app, editDesign, onChange, runGesture } from "./session.js";

/** The pause between the moves of a solution that is being played. */
const PLAYBACK_INTERVAL_MS = 750;

const toolbar = byId("toolbar");
/** The Solve button, which is shown as pressed while a solution is being played. */
const solveButton = byId("solve");

/** The state of the toolbar. */
const state = {
  /** The number of presses of Solve. A playback ends when it finds that there has been a later press. */
  playbackId: 0,
};

/** Makes the solution's next move, and resolves to whether there was one. */
async function stepSolution() {
  const gameBefore = JSON.stringify(app.game);
  const hasRun = await runGesture("solve 1");
  return hasRun && JSON.stringify(app.game) !== gameBefore;
}

/** Starts or pauses playing the solution. It also stops when the player does anything else, in any tab. */
async function togglePlayback() {
  state.playbackId += 1;
  const { playbackId } = state;
  solveButton.ariaPressed = `${solveButton.ariaPressed !== "true"}`;

  while (playbackId === state.playbackId && solveButton.ariaPressed === "true") {
    // The step itself counts as one gesture.
    const expectedGestureCount = app.gestureCount + 1;
    const hasMoved = await stepSolution();
    if (!hasMoved || app.game?.isOver) break;

    const { viewCount } = app;
    await new Promise((resolve) => setTimeout(resolve, PLAYBACK_INTERVAL_MS));
    const isInterrupted = app.gestureCount !== expectedGestureCount || app.viewCount !== viewCount;
    if (isInterrupted || app.mode !== "play" || document.querySelector("dialog[open]")) break;
  }

  if (playbackId === state.playbackId) solveButton.ariaPressed = "false";
}

/**
 * Handles Ctrl+Z for Undo, and Ctrl+Y or Ctrl+Shift+Z for Redo. Command does the same as Ctrl.
 * @param {KeyboardEvent} event
 */
function handleKeyDown(event) {
  const key = keyName(event);
  const isShortcut = (event.ctrlKey || event.metaKey) && (key === "y" || key === "z");
  if (!isShortcut || !isGameKey(event) || toolbar.hidden) return;

  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
}

for (const button of toolbar.querySelectorAll("button")) {
  const { statement } = button.dataset;
  if (statement) button.onclick = () => runGesture(statement);
}
// Each of these words is a button's id, a statement and an edit.
for (const action of /** @type {const} */ (["undo", "redo"])) {
  byId(action).onclick = () => {
    if (byId(action).ariaDisabled === "true") return;
    if (app.designer) editDesign(action);
    else runGesture(action);
  };
}
byId("clear").onclick = () => editDesign("clear");
byId("step").onclick = stepSolution;
solveButton.onclick = togglePlayback;
document.addEventListener("keydown", handleKeyDown);

onChange(() => {
  const { canUndo, canRedo } = app.designer ?? app.session;
  toolbar.hidden = app.mode === "replay";
  // `disabled` is not used, as a button that has it loses the keyboard's focus.
  byId("undo").ariaDisabled = `${!canUndo}`;
  byId("redo").ariaDisabled = `${!canRedo}`;
});
