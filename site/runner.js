// Starts the worker, gives it one job at a time, and ends it.

/** @import { Changes, Files } from "./storage.js" */

/**
 * @typedef {{ module: WebAssembly.Module, files: Files, seed: bigint | null, revision: number }} Start
 * @typedef {{ start?: Start, path: string, query: string, body?: Uint8Array }} Job With a start, it begins a new session.
 * @typedef {{ isDone: boolean, text: string, revision: number, changed: Changes }} Result
 * @typedef {"stopped" | "crashed" | "missing"} Ending Why a worker is gone, and its session with it.
 */

/** @type {Worker | undefined} */
let worker = launch();
/** @type {((outcome: Result | Ending) => void) | undefined} */
let settle;

export const activity = { isBusy: false, positions: 0 };

function launch() {
  const launched = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  launched.onerror = () => end("missing");
  launched.onmessage = ({ data: { positions, result, crash } }) => {
    if (result) settle?.(JSON.parse(result));
    else if (crash) end("crashed");
    else activity.positions = positions;
  };
  return launched;
}

/**
 * With no shared memory, which would take special headers, this is the one way to stop its work.
 * @param {Ending} ending
 */
export function end(ending) {
  worker?.terminate();
  worker = undefined;
  settle?.(ending);
}

/**
 * @param {Job} job
 * @returns {Promise<Result | Ending>}
 */
export async function work(job) {
  Object.assign(activity, { isBusy: true, positions: 0 });
  /** @type {Result | Ending} */
  const outcome = await new Promise((resolve) => {
    settle = resolve;
    (worker ??= launch()).postMessage(job);
  });
  activity.isBusy = false;
  return outcome;
}
