// The web worker that runs the session, so that a long search never freezes the page.
//
// runner.js posts one job at a time. The worker posts `{ positions }` during a search, and then either
// `{ result }` or `{ exitReason }`.

/** @import { ExitReason, Job, SessionStart } from "./runner.js" */

import init, { Session } from "./engine.js";

/** The least time between two reports of a search's progress. */
const REPORT_INTERVAL_MS = 200;

/** The state of the worker. */
const state = {
  /** @type {Session | undefined} The session, which the first job starts. */
  session: undefined,
  lastReportTime: 0,
};

/**
 * Tells the page how many positions a search has visited. lib.rs calls this as a global, by its name.
 * @param {number} positions
 */
function reportPositions(positions) {
  if (performance.now() - state.lastReportTime < REPORT_INTERVAL_MS) return;
  state.lastReportTime = performance.now();
  postMessage({ positions });
}

/**
 * Starts a session in place of any earlier one.
 * @param {SessionStart} start
 */
async function startSession({ module, files, seed, revision }) {
  await init({ module_or_path: module });
  const [random, randomSeed] = crypto.getRandomValues(new BigUint64Array(2));
  state.session?.free();
  state.session = new Session(JSON.stringify(files), seed ?? randomSeed, random, revision);
}

/**
 * Returns the reason why an exception has ended the session.
 *
 * WebAssembly's calls use the browser's own stack, whose size a page cannot set. In a worker it may run out
 * before the language's limit on nested calls is reached.
 * @param {unknown} error
 * @returns {ExitReason}
 */
function exitReasonOf(error) {
  // There is no standard error for this. Firefox has the second wording, and other browsers the first.
  return /call stack size|too much recursion/.test(`${error}`) ? "overflowed" : "crashed";
}

/**
 * Runs one job, and posts its result.
 * @param {MessageEvent<Job>} event
 */
async function handleJob({ data: { start, path, query, body } }) {
  try {
    if (start) await startSession(start);
    postMessage({ result: state.session?.answer(path, query, body) });
  } catch (error) {
    postMessage({ exitReason: exitReasonOf(error) });
  }
}

Object.assign(globalThis, { reportPositions });
onmessage = handleJob;
