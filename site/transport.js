// Carries requests to a session in a worker. It takes the place of the page's own transport.js.
//
// The session is begun again from the stored files after a Stop, and when another tab has changed
// them. So all tabs show the same games, as they do with `puz serve`.

/** @import { Answer } from "../src/web/page/types.js" */
/** @import { Job } from "./runner.js" */

import { activity, end, work } from "./runner.js";
import { refresh, store, stored } from "./storage.js";

const QUIET_MS = 300;
const ENDINGS = {
  stopped: "Stopped.",
  crashed: "That took more memory than the browser allows, so it was stopped.",
  missing: "puz could not be loaded. Reload the page when you are online.",
};

export const linkRemark = "";

/** Held for the life of the page, so that a new version of the site cannot mix with this one. */
const module = fetch(new URL("engine_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch(() => undefined);
const seed = new URLSearchParams(location.search).get("seed")?.match(/^\d{1,19}$/)?.[0];
let hasSession = false;
let hasAnswered = false;
let revision = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** The next request begins a session, whose revision tells the page that it is behind. */
function dropSession() {
  hasSession = false;
  revision += 1;
}

/**
 * @template T
 * @param {() => Promise<T>} task
 */
function inOrder(task) {
  const done = queue.then(task);
  queue = Promise.allSettled([done]);
  return done;
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // Over plain HTTP, or with storage blocked, the page works only online.
  }
}

async function noticeOtherTabs() {
  if (await refresh()) dropSession();
}

/**
 * @param {Job} job
 * @returns {Promise<Answer>}
 */
async function answer(job) {
  await noticeOtherTabs();
  const compiled = await module;
  if (!compiled) return { outcome: "gone", text: ENDINGS.missing };
  const start = { module: compiled, files: stored.files, seed: seed ? BigInt(seed) : null, revision };
  const result = await work(hasSession ? job : { ...job, start });
  if (typeof result === "string") {
    dropSession();
    // The worker's own file has gone with an older version of the site.
    if (result === "missing" && hasAnswered && !stored.warning) location.reload();
    return { outcome: result === "missing" ? "gone" : "refused", text: ENDINGS[result] };
  }
  // Its downloads should not hold up the first game.
  if (!hasAnswered) setTimeout(keepForOffline, QUIET_MS);
  [hasSession, hasAnswered, revision] = [true, true, result.revision];
  // If another tab came first, the new session refuses what is stale.
  if (!(await store(result.changed))) return answer(job);
  return { outcome: result.isDone ? "done" : "refused", text: result.text };
}

/**
 * @param {string} path
 * @param {string} query
 * @param {string | Blob} [body]
 * @returns {Promise<Answer>}
 */
export async function carry(path, query, body) {
  if (path === "stop") {
    if (activity.isBusy) end("stopped");
    return { outcome: "done", text: "" };
  }
  if (path === "pulse") {
    if (!activity.isBusy) void inOrder(noticeOtherTabs);
    return { outcome: "done", text: JSON.stringify({ revision, ...activity, warning: stored.warning }) };
  }
  const bytes = async () =>
    body === undefined ? undefined : new Uint8Array(await new Blob([body]).arrayBuffer());
  return inOrder(async () => answer({ path, query, body: await bytes() }));
}
