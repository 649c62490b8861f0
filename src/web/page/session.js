// The state that all screens share, and the requests that change it. The session, which is the Rust side,
// owns the games; this module holds the latest view of them, and polls for changes that other tabs make.

/** @import { Advice, DesignerView, Edit, GameView, Pulse, Reply, SessionView } from "./types.js" */
/** @import { Query } from "./requests.js" */

import { byId, download, formatMessage, plural } from "./dom.js";
import { RequestError, request } from "./requests.js";

/** @typedef {"run" | "gesture" | "design" | "link" | "play-from" | "import"} ChangePath */

const POLL_INTERVAL_MS = 700;
/** How long a request may take before the Stop button appears. */
const STOP_BUTTON_DELAY_MS = 400;
/** How long a request may take before new changes are refused, rather than queued behind it. */
const MAX_QUEUE_WAIT_MS = 2000;
/** The start of the session's refusal of a change from a tab that is behind: `RequestError::Stale`. */
const STALE_MESSAGE = "The game has moved on";

/** The state that every screen renders. Other modules change it only through `updateApp`. */
export const app = {
  /** @type {SessionView} The session's state, as of its latest reply. */
  session: {
    revision: 0,
    game: null,
    ending: null,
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
  /**
   * A number that goes up with each reply to this tab's changes, and whenever something else alters what it
   * shows. A screen then lets go of the piece in the hand.
   */
  viewCount: 0,
};

/** The state of this tab's requests. */
const requests = {
  /** @type {Promise<unknown>} A promise that settles when the last queued task has finished. */
  queue: Promise.resolve(),
  /** The number of tasks that are queued or running. */
  pendingCount: 0,
  /** The time at which the running task reached the front of the queue. */
  startedAt: 0,
  /** The number of changes that are queued or running, and whose result the player must see first. */
  unansweredCount: 0,
  /** The number of presses of Stop. A task is cancelled if there is one while it waits in the queue. */
  stopCount: 0,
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

/** Returns the part of the session that this tab shows, as text to compare. */
function describeView() {
  const { game, workshop, isInTest } = app.session;
  return JSON.stringify([app.mode, app.mode === "design" ? workshop : [game, isInTest]]);
}

/**
 * Applies `changes` to `app`, derives its other fields, and renders every screen. The advice lasts only for
 * as long as the view that it is about.
 * @param {Partial<typeof app>} changes
 */
export function updateApp(changes = {}) {
  const oldView = describeView();
  Object.assign(app, changes);
  if (describeView() !== oldView) {
    app.viewCount += 1;
    app.advice = changes.advice ?? null;
  }

  if (app.mode === "play") app.advice ??= app.session.ending;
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
 * @returns {Promise<T | undefined>} undefined after a `RequestError`, which is shown to the player, or if
 *   Stop is pressed before the task begins
 */
export function enqueue(task) {
  if (requests.pendingCount === 0) requests.startedAt = performance.now();
  requests.pendingCount += 1;
  const slowTimer = setTimeout(poll, STOP_BUTTON_DELAY_MS);

  const { stopCount } = requests;
  const runUnlessStopped = () => (requests.stopCount === stopCount ? task() : undefined);
  const result = requests.queue.then(runUnlessStopped).catch((error) => {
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
  updateApp({ session, mode });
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
 * Sends a change at once, shows the reply, and downloads any files that come with it. If another tab has
 * changed only what this one does not show, the change is sent again.
 * @param {ChangePath} path
 * @param {string | Blob} body
 * @param {Query} query
 * @returns {Promise<Reply>}
 */
async function requestChange(path, body, query) {
  const designing = path === "design";
  const { viewCount, session } = app;
  try {
    /** @type {Reply} */
    const reply = await request(path, { ...query, revision: session.revision, designing }, body);
    const mode = designing ? "design" : "play";
    updateApp({ session: reply.state, advice: reply.advice, mode, viewCount: viewCount + 1 });
    reply.downloads.forEach(download);
    return reply;
  } catch (error) {
    await refreshSession();
    const isStale = error instanceof RequestError && error.message.startsWith(STALE_MESSAGE);
    const hasCaughtUp = app.session.revision !== session.revision && app.viewCount === viewCount;
    if (isStale && hasCaughtUp) return requestChange(path, body, query);
    throw error;
  }
}

/** Returns how long the running task has taken, in milliseconds, or 0 if there is none. */
const timeBusy = () => (requests.pendingCount > 0 ? performance.now() - requests.startedAt : 0);

/** Tells the player why a change was not sent. */
function showBusy() {
  const text = "This is still being worked on. Wait for it, or stop it.";
  updateApp({ advice: { text, refusal: "request" } });
}

/**
 * Queues a task that changes the session, unless the queue has been held up for long.
 * @param {() => Promise<Reply | undefined>} task
 */
async function enqueueChange(task) {
  app.gestureCount += 1;
  if (timeBusy() <= MAX_QUEUE_WAIT_MS) return enqueue(task);
  showBusy();
  return undefined;
}

/**
 * Queues a task that changes the session. Presses are ignored until it has finished.
 * @param {() => Promise<Reply | undefined>} task
 */
function enqueueExclusive(task) {
  requests.unansweredCount += 1;
  return enqueueChange(task).finally(() => (requests.unansweredCount -= 1));
}

/**
 * Asks the session for a change that means the same whatever is on show, such as typed statements or a link.
 * @param {ChangePath} path
 * @param {string | Blob} body
 * @param {Query} query
 * @returns {Promise<Reply | undefined>} undefined if the session did not accept the request
 */
export const sendChange = (path, body, query = {}) =>
  enqueueExclusive(() => requestChange(path, body, query));

/**
 * Asks the session for the change that a press stands for. A press is meant for what the player could see,
 * so it is ignored if an earlier change is unanswered, or if another tab's move arrives ahead of it.
 * @param {"gesture" | "design"} path
 * @param {string} body
 */
async function sendPress(path, body) {
  if (requests.unansweredCount > 0) {
    app.gestureCount += 1;
    if (timeBusy() > STOP_BUTTON_DELAY_MS) showBusy();
    return undefined;
  }

  const { mode, viewCount } = app;
  return enqueueExclusive(async () => {
    const isOvertaken = mode === "play" && app.viewCount !== viewCount;
    return isOvertaken ? undefined : requestChange(path, body, {});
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
export const runGesture = (statements) => sendPress("gesture", statements).then(isSuccess);

/**
 * Makes one edit in the designer, and resolves to whether it was made.
 * @param {Edit} edit
 */
export async function editDesign(edit) {
  const body = JSON.stringify(edit);
  // Letters of a name and taps on bridges come quickly, and none depends on the answer to the last.
  const canQueue = typeof edit === "object" && ("name" in edit || "bridge" in edit);
  const reply = canQueue ? enqueueChange(() => requestChange("design", body, {})) : sendPress("design", body);
  return isSuccess(await reply);
}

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
byId("stop").onclick = () => {
  requests.stopCount += 1;
  request("stop", {}, "").catch(poll);
};
