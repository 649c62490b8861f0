// Sends requests to a session in a web worker. On the static site, this replaces the page's transport.js.
//
// A new session is started from the stored files after a Stop, and when another tab has changed them. So
// all tabs show the same games, as they do with `puz serve`.

/** @import { TransportResponse } from "../src/web/page/types.js" */
/** @import { Job } from "./runner.js" */

import { SITE_URL } from "./database.js";
import { activity, runJob, terminateWorker } from "./runner.js";
import { loadNewerFiles, saveChanges, storage } from "./storage.js";

/** The wait before the service worker is registered, so that its downloads do not delay the first game. */
const SERVICE_WORKER_DELAY_MS = 300;

/** The message for each reason why the worker may exit. */
const EXIT_MESSAGES = {
  stopped: "Stopped.",
  overflowed:
    "Procedures are nested too deeply, so this entry was undone. Does one call itself without end? " +
    "This browser runs out of room before puz's own limit of 1,000 calls.",
  crashed: "That took more memory than the browser allows, so it was stopped.",
  missing: "puz could not be loaded. Reload the page when you are online.",
};

/** The note that the Share dialog shows under a link. A published site's links need none. */
export const SHARE_NOTE = "";

/** The name that tells this site's `localStorage` keys from those of other sites on the same origin. */
export const STORAGE_NAME = `puz ${SITE_URL.pathname}`;

/** The compiled engine. It is held for the life of the page, so a newer version cannot mix with this one. */
const wasmModule = fetch(new URL("engine_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch(() => undefined);

/** The digits of the address's `?seed=`, which makes random choices repeatable. */
const seed = new URLSearchParams(location.search).get("seed")?.match(/^\d{1,19}$/)?.[0];

/** The state of the connection to the worker. */
const state = {
  /** Whether the worker has a session that is up to date with the stored files. */
  hasSession: false,
  /** Whether any worker has answered since the page loaded. */
  hasAnswered: false,
  /** The session's revision, which carries over from one session to the next. */
  revision: 0,
  /** @type {Promise<unknown>} A promise that settles when the last queued task has finished. */
  queue: Promise.resolve(),
};

/** Makes the next request start a new session, whose higher revision tells the page that it is behind. */
function discardSession() {
  state.hasSession = false;
  state.revision += 1;
}

/**
 * Runs `task` after all earlier ones have finished.
 * @template T
 * @param {() => Promise<T>} task
 */
function enqueue(task) {
  const result = state.queue.then(task);
  state.queue = Promise.allSettled([result]);
  return result;
}

/** Registers the service worker that caches the site for use offline. */
async function registerServiceWorker() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // Over plain HTTP, or with storage blocked, the page works only online.
  }
}

/** Loads what other tabs have saved, and discards the session if there was anything. */
async function syncWithOtherTabs() {
  if (await loadNewerFiles()) discardSession();
}

/**
 * Runs a job in the worker, in a new session if need be, and saves the files that it changes.
 * @param {Job} job
 * @returns {Promise<TransportResponse>}
 */
async function runAndSave(job) {
  await syncWithOtherTabs();
  const module = await wasmModule;
  if (!module) return { outcome: "gone", text: EXIT_MESSAGES.missing };

  const start = { module, files: storage.files, seed: seed ? BigInt(seed) : null, revision: state.revision };
  const result = await runJob(state.hasSession ? job : { ...job, start });
  if (typeof result === "string") {
    discardSession();
    // If worker.js loaded before, a newer site has replaced it. Reload, unless that would lose games.
    if (result === "missing" && state.hasAnswered && !storage.warning) location.reload();
    return { outcome: result === "missing" ? "gone" : "refused", text: EXIT_MESSAGES[result] };
  }

  if (!state.hasAnswered) setTimeout(registerServiceWorker, SERVICE_WORKER_DELAY_MS);
  state.hasSession = true;
  state.hasAnswered = true;
  state.revision = result.revision;

  // If another tab saved first, the job runs again in a new session, which refuses it if it is stale.
  if (!(await saveChanges(result.changed))) return runAndSave(job);
  return { outcome: result.isDone ? "done" : "refused", text: result.text };
}

/**
 * Sends a request to the session. "stop" and "pulse" are answered here, as the worker may be busy.
 * @param {string} path
 * @param {string} query
 * @param {string | Blob} [body]
 * @returns {Promise<TransportResponse>}
 */
export async function sendRequest(path, query, body) {
  if (path === "stop") {
    if (activity.isBusy) terminateWorker("stopped");
    return { outcome: "done", text: "" };
  }

  if (path === "pulse") {
    if (!activity.isBusy) void enqueue(syncWithOtherTabs);
    const pulse = { revision: state.revision, ...activity, warning: storage.warning };
    return { outcome: "done", text: JSON.stringify(pulse) };
  }

  return enqueue(async () => {
    const bytes = body === undefined ? undefined : new Uint8Array(await new Blob([body]).arrayBuffer());
    return runAndSave({ path, query, body: bytes });
  });
}
