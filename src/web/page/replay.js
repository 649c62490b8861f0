// Opens a chosen or dropped file. A book or a deck is played. A script is replayed: the session runs it
// apart from the player's own games, and this screen steps through the frames that result.

/** @import { FrameView, OpenedFile, ReplaySummary } from "./types.js" */

import { bindFilePicker, byId, createElement } from "./dom.js";
import { request } from "./requests.js";
import { app, enqueue, onChange, runGesture, sendChange, updateApp } from "./session.js";
import { createEntryElement } from "./transcript.js";

/** The number of the script's lines that are shown on either side of the current one. */
const CONTEXT_LINES = 200;

/** The slider, whose value is the index of the current frame. */
const frameSlider = byId("frame", HTMLInputElement);

/** The state of this screen. */
const state = {
  /** @type {{ replay: ReplaySummary, lines: string[] } | undefined} The script that was opened last. */
  script: undefined,
};

/**
 * Shows the script's source, with the current line highlighted and scrolled to the middle.
 * @param {string[]} lines
 * @param {number} lineNumber counted from 1
 */
function renderSource(lines, lineNumber) {
  const firstNumber = Math.max(1, lineNumber - CONTEXT_LINES);
  const shownLines = lines.slice(firstNumber - 1, lineNumber + CONTEXT_LINES);
  const items = shownLines.map((line) => createElement("li", {}, line));

  const list = byId("source", HTMLOListElement);
  list.start = firstNumber;
  list.replaceChildren(...items);

  const currentItem = items[lineNumber - firstNumber];
  currentItem.ariaCurrent = "step";
  list.scrollTop = currentItem.offsetTop - list.clientHeight / 2;
}

/**
 * Fetches a frame and shows it.
 * @param {number} wantedIndex an index, which the slider clamps to its range
 */
async function showFrame(wantedIndex) {
  if (!state.script) return;
  const { replay, lines } = state.script;
  frameSlider.value = `${wantedIndex}`;
  const index = frameSlider.valueAsNumber;

  // The frame is skipped if the slider has moved on while the request was queued.
  /** @type {FrameView | undefined} */
  const frame = await enqueue(async () =>
    index === frameSlider.valueAsNumber ? request("frame", { replay: replay.id, index }) : undefined,
  );
  if (!frame) return;

  byId("frame-shown").textContent = `${index + 1} of ${replay.frames}${replay.isWhole ? "" : ", cut short"}`;
  byId("frame-entry").replaceChildren(createEntryElement(frame.entry));
  byId("play-here").hidden = !frame.game;
  if (frame.line) renderSource(lines, frame.line);

  // The message is the frame's error, or else its statement, set as code.
  const error = frame.entry.lines.find(({ tone }) => tone === "error");
  const advice = error
    ? { text: error.text, refusal: "script" }
    : { text: `\`${frame.entry.typed.replaceAll("`", "'")}\`` };
  updateApp({ mode: "replay", game: frame.game, advice });
}

/**
 * Sends a file to the session, and then plays or replays it.
 * @param {File} file
 */
async function openFile(file) {
  /** @type {OpenedFile | undefined} */
  const opened = await enqueue(() => request("open", { name: file.name }, file));
  if (opened?.kind === "data") await runGesture(opened.statement);
  if (opened?.kind !== "script") return;

  const { frames, firstFailure } = opened.replay;
  if (frames === 0) return updateApp({ advice: { text: "That script has nothing to step through." } });

  state.script = opened;
  frameSlider.max = `${frames - 1}`;
  byId("source-name").textContent = file.name;
  byId("to-failure").hidden = firstFailure === null;
  await showFrame(0);
  byId("frame-next").focus();
}

bindFilePicker("open", "file", openFile);
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  openFile(file);
});

frameSlider.oninput = () => showFrame(frameSlider.valueAsNumber);
byId("frame-back").onclick = () => showFrame(frameSlider.valueAsNumber - 1);
byId("frame-next").onclick = () => showFrame(frameSlider.valueAsNumber + 1);
byId("to-failure").onclick = () => showFrame(state.script?.replay.firstFailure ?? 0);
byId("play-here").onclick = () =>
  sendChange("play-from", "", { replay: state.script?.replay.id ?? 0, index: frameSlider.valueAsNumber });
byId("close-replay").onclick = () => updateApp({ mode: "play", advice: null });

// A frame cannot be played on, so these events are stopped before they reach the game.
for (const type of ["click", "pointerdown", "contextmenu", "wheel"]) {
  byId("stage").addEventListener(type, (event) => app.mode === "replay" && event.stopPropagation(), {
    capture: true,
    passive: true,
  });
}

onChange(() => {
  const isReplaying = app.mode === "replay";
  byId("replay").hidden = !isReplaying;
  byId("script").hidden = !isReplaying;
  byId("stage").classList.toggle("watching", isReplaying);
});
