// What is on show, and the one way to change it: running statements.

/** @import { Advice, Game, Pulse, Reply, State } from "./types.js" */

import { byId, plural, prose } from "./dom.js";
import { ServerError, ask, download } from "./server.js";

const PULSE_MS = 700;
/** Work that takes longer than this gets a Stop button. */
const QUIET_MS = 400;
/** Behind work that has taken longer than this, a gesture is refused rather than made later. */
const PATIENCE_MS = 2000;

export const now = {
  /** @type {State} */
  state: { revision: 0, game: null, begun: [], canUndo: false, canRedo: false, entries: [], warning: null },
  /** @type {Game | null} The player's game, or a frame of an opened script. */
  game: null,
  /** @type {Advice | null} */
  advice: null,
  /** @type {"play" | "design" | "replay"} */
  mode: "play",
  /** @type {Set<string> | null} The bridges that a designer is drawing. */
  sketch: null,
};

/** @type {(() => void)[]} */
const painters = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let waitingSince = 0;
let isLoaded = false;

/** @param {() => void} painter called whenever anything in `now` has changed */
export function onChange(painter) {
  painters.push(painter);
}

/** @param {Partial<typeof now>} changes */
export function change(changes = {}) {
  Object.assign(now, changes);
  if (now.mode !== "replay") now.game = now.state.game;
  if (now.mode === "design" && now.game?.name !== "dinosaurs") now.mode = "play";
  if (now.mode !== "design") now.sketch = null;
  for (const paint of painters) paint();
}

/** @param {string | null} text */
function warn(text) {
  const warning = byId("warning");
  if (warning.dataset.text === (text ?? "")) return;
  warning.dataset.text = text ?? "";
  warning.hidden = !text;
  warning.replaceChildren(...prose(text ?? ""));
}

/** @param {Pulse | null} pulse */
function showWork(pulse) {
  byId("working").hidden = !pulse?.isBusy;
  byId("work").textContent = pulse?.positions
    ? `Searching: ${plural(pulse.positions, "position")}`
    : "Working";
}

/**
 * Takes requests in the order of the gestures, and shows why one fails.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T | undefined>}
 */
export function inTurn(request) {
  if (waiting === 0) waitingSince = performance.now();
  waiting += 1;
  const slow = setTimeout(beat, QUIET_MS);
  const done = queue.then(request).catch((error) => {
    if (!(error instanceof ServerError)) throw error;
    if (error.isGone) warn(error.message);
    else change({ advice: { text: error.message, refusal: "request" } });
    return undefined;
  });
  queue = Promise.allSettled([done]).then(() => {
    clearTimeout(slow);
    waiting -= 1;
    waitingSince = performance.now();
    showWork(null);
  });
  return done;
}

async function catchUp() {
  /** @type {State} */
  const state = await ask("state", { revision: now.state.revision });
  isLoaded = true;
  change({ state, advice: null });
}

/** Resolves once the state has come, which it does not while another tab's search runs. */
export async function load() {
  while (!isLoaded)
    await inTurn(catchUp).then(() => new Promise((go) => setTimeout(go, isLoaded ? 0 : PULSE_MS)));
}

/**
 * @param {string} statements
 * @returns {Promise<boolean>} whether they ran without a refusal
 */
export async function run(statements) {
  if (waiting > 0 && performance.now() - waitingSince > PATIENCE_MS) {
    change({
      advice: { text: "This is still being worked on. Wait for it, or stop it.", refusal: "request" },
    });
    return false;
  }
  const reply = await inTurn(async () => {
    try {
      /** @type {Reply} */
      const reply = await ask("run", { revision: now.state.revision }, statements);
      change({ state: reply.state, advice: reply.advice, mode: now.mode === "replay" ? "play" : now.mode });
      reply.downloads.forEach(download);
      return reply;
    } catch (error) {
      await catchUp();
      throw error;
    }
  });
  return reply !== undefined && !reply.advice?.refusal;
}

/** Notices a long search, another tab's moves, and a server that has stopped. */
async function beat() {
  if (document.hidden) return;
  try {
    /** @type {Pulse} */
    const pulse = await ask("pulse");
    warn(now.state.warning);
    showWork(pulse);
    if (!pulse.isBusy && waiting === 0 && pulse.revision > now.state.revision) await inTurn(catchUp);
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    warn(error.message);
  }
}

setInterval(beat, PULSE_MS);
document.addEventListener("visibilitychange", beat);
byId("stop").onclick = () => ask("stop", {}, "").catch(beat);
