// The state that all screens share, and the requests that change it. The session, which is the Rust side,
// owns the games; this module holds the latest view of them, and polls for changes that other tabs make.

/** @import { Advice, DesignerView, Edit, GameView, Pulse, Reply, SessionView } from "./types.js" */
/** @import { Query } from "./requests.js" */

import { byId, download, formatMessage, plural } from "./dom.js";
import { RequestError, request } from "./requests.js";

const POLL_INTERVAL_MS = 700;
/** How long a request may take before the Stop button appears. */
const STOP_BUTTON_DELAY_MS = 400;
/** How long a request may take before new changes are refused, rather than queued behind it. */
const MAX_QUEUE_WAIT_MS = 2000;

/** The state that every screen renders. Other modules change it only through `updateApp`. */
export const app = {
  /** @type {SessionView} The session's state, as of its latest reply. */
  session: {
    revision: 0,
    game: null,
    workshop: null,
    begun: [],
    rules: "classic",
    cards: null,
    canUndo: false,
    canRedo: false,
    canRecord: true,
    isInTest: false,
    isKept: false,
    entries: [],
    warning: null,
  },
  /** @type {GameView | null} The game on show: the player's, the designer's board, or a replay's frame. */
  game: null,
  /** @type {DesignerView | null} The designer, which is null outside design mode. */
  designer: null,
  /** @type {Advice | null} The message under the game, and what it highlights. */
  advice: null,
  /** @type {"play" | "design" | "replay"} */
  mode: "play",
  /** The number of changes that this tab has asked for. */
  gestureCount: 0,
};

/** The state of this tab's requests. */
const requests = {
  /** @type {Promise<unknown>} A promise that settles when the last queued task has finished. */
  queue: Promise.resolve(),
  /** The number of tasks that are queued or running. */
  pendingCount: 0,
  /** The time at which the running task reached the front of the queue. */
  startedAt: 0,
  isPolling: false,
};

/** @type {(() => void)[]} */
const listeners = [];

/**
 * Registers a function to call after every `updateApp`.
 * @param {() => void} listener
 */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * Applies `changes` to `app`, derives its `designer` and `game`, and renders every screen.
 * @param {Partial<typeof app>} changes
 */
export function updateApp(changes = {}) {
  Object.assign(app, changes);
  app.designer = app.mode === "design" ? app.session.workshop : null;
  if (app.mode !== "replay") app.game = app.designer?.board ?? app.session.game;
  for (const listener of listeners) listener();
}

/**
 * Shows `text` in the warning banner, or hides the banner if there is none.
 * @param {string | null} text
 */
function showWarning(text) {
  const banner = byId("warning");
  // The banner is an alert, which a screen reader would repeat at every poll if it were rewritten.
  if (banner.dataset.text === (text ?? "")) return;

  banner.dataset.text = text ?? "";
  banner.hidden = !text;
  banner.replaceChildren(...formatMessage(text ?? ""));
}

/**
 * Warns that the session cannot be reached, and says whether the games were saved.
 * @param {RequestError} error
 */
function showOutage({ message }) {
  showWarning(`${message} Your games ${app.session.isKept ? "are kept" : "have not been kept"}.`);
}

/**
 * Shows the search's progress and the Stop button if the session is busy, and otherwise hides them.
 * @param {Pulse | null} pulse
 */
function showProgress(pulse) {
  byId("working").hidden = !pulse?.isBusy;
  byId("work").textContent = pulse?.positions
    ? `Searching: ${plural(pulse.positions, "position")}`
    : "Working";
}

/**
 * Runs `task` after all earlier ones, so that requests keep the order of the player's gestures.
 * @template T
 * @param {() => Promise<T>} task
 * @returns {Promise<T | undefined>} undefined after a `RequestError`, which is shown to the player
 */
export function enqueue(task) {
  if (requests.pendingCount === 0) requests.startedAt = performance.now();
  requests.pendingCount += 1;
  const slowTimer = setTimeout(poll, STOP_BUTTON_DELAY_MS);

  const result = requests.queue.then(task).catch((error) => {
    if (!(error instanceof RequestError)) throw error;
    if (error.isUnreachable) showOutage(error);
    else updateApp({ advice: { text: error.message, refusal: "request" } });
    return undefined;
  });

  requests.queue = Promise.allSettled([result]).then(() => {
    clearTimeout(slowTimer);
    requests.pendingCount -= 1;
    requests.startedAt = performance.now();
    showProgress(null);
  });
  return result;
}

/**
 * Fetches the session's state and shows it in `mode`. Returns true, which `enqueue` does not on failure.
 * @param {typeof app.mode} mode
 */
async function refreshSession(mode = app.mode) {
  /** @type {SessionView} */
  const session = await request("state", { revision: app.session.revision, designing: mode === "design" });
  updateApp({ session, mode, advice: null });
  return true;
}

/**
 * Switches to `mode`. Retries until the state arrives, which it does not while another tab's search runs.
 * @param {"play" | "design"} mode
 */
export async function enterMode(mode) {
  app.gestureCount += 1;
  while (!(await enqueue(() => refreshSession(mode)))) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
}

/**
 * Asks the session for a change, shows the reply, and downloads any files that come with it.
 * @param {"run" | "gesture" | "design" | "link" | "play-from" | "import"} path
 * @param {string | Blob} body
 * @param {Query} query
 * @returns {Promise<Reply | undefined>} undefined if the session did not accept the request
 */
export async function sendChange(path, body, query = {}) {
  app.gestureCount += 1;
  if (requests.pendingCount > 0 && performance.now() - requests.startedAt > MAX_QUEUE_WAIT_MS) {
    const text = "This is still being worked on. Wait for it, or stop it.";
    updateApp({ advice: { text, refusal: "request" } });
    return undefined;
  }

  const designing = path === "design";
  return enqueue(async () => {
    try {
      /** @type {Reply} */
      const reply = await request(path, { ...query, revision: app.session.revision, designing }, body);
      updateApp({ session: reply.state, advice: reply.advice, mode: designing ? "design" : "play" });
      reply.downloads.forEach(download);
      return reply;
    } catch (error) {
      // The request may have failed because another tab has changed the game.
      await refreshSession();
      throw error;
    }
  });
}

/**
 * Returns whether a change was made, and not refused.
 * @param {Reply | undefined} reply
 */
const isSuccess = (reply) => reply !== undefined && !reply.advice?.refusal;

/**
 * Runs the statements of one gesture, wholly or not at all, and resolves to whether they ran.
 * @param {string} statements
 */
export const runGesture = (statements) => sendChange("gesture", statements).then(isSuccess);

/**
 * Makes one edit in the designer, and resolves to whether it was made.
 * @param {Edit} edit
 */
export const editDesign = (edit) => sendChange("design", JSON.stringify(edit)).then(isSuccess);

/** Checks for a long search, for another tab's moves, and for a session that has gone. */
async function poll() {
  if (document.hidden || requests.isPolling) return;

  requests.isPolling = true;
  try {
    /** @type {Pulse} */
    const pulse = await request("pulse");
    showWarning(pulse.warning ?? app.session.warning);
    showProgress(pulse);

    const isIdle = !pulse.isBusy && requests.pendingCount === 0;
    if (isIdle && pulse.revision > app.session.revision) enqueue(() => refreshSession());
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    showOutage(error);
  } finally {
    requests.isPolling = false;
  }
}

setInterval(poll, POLL_INTERVAL_MS);
document.addEventListener("visibilitychange", poll);
byId("stop").onclick = () => request("stop", {}, "").catch(poll);
