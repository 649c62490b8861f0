// Runs the session apart from the page, which a long search therefore never freezes.

/** @import { Start, Job } from "./runner.js" */

import init, { Session } from "./engine.js";

const REPORT_MS = 200;
/** @type {Session | undefined} */
let session;
let reportedAt = 0;

/** @param {number} positions */
function reportPositions(positions) {
  if (performance.now() - reportedAt < REPORT_MS) return;
  reportedAt = performance.now();
  postMessage({ positions });
}

/** @param {Start} start */
async function begin({ module, files, seed, revision }) {
  await init({ module_or_path: module });
  const [random, randomSeed] = crypto.getRandomValues(new BigUint64Array(2));
  session?.free();
  session = new Session(JSON.stringify(files), seed ?? randomSeed, random, revision);
}

Object.assign(globalThis, { reportPositions });
/** @param {MessageEvent<Job>} event */
onmessage = async ({ data: { start, path, query, body } }) => {
  try {
    if (start) await begin(start);
    postMessage({ result: session?.answer(path, query, body) });
  } catch (error) {
    postMessage({ crash: `${error}` });
  }
};
