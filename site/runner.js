// Manages the web worker that runs the session: starts it, gives it one job at a time, and terminates it.

/** @import { FileChanges, Files } from "./storage.js" */

/**
 * What a new session starts from. A null `seed` asks for a random one.
 * @typedef {{ module: WebAssembly.Module, files: Files, seed: bigint | null, revision: number }} SessionStart
 */

/**
 * One request for the worker. If it has a `start`, the worker begins a new session first.
 * @typedef {{ start?: SessionStart, path: string, query: string, body?: Uint8Array }} Job
 */

/**
 * The session's response to a job, with its revision afterwards and the files that the job changed.
 * @typedef {{ isDone: boolean, text: string, revision: number, changed: FileChanges }} JobResult
 */

/**
 * The reason why a worker has gone, and its session with it. "overflowed" means that the browser's stack
 * ran out, and "missing" that the worker could not be loaded.
 * @typedef {"stopped" | "overflowed" | "crashed" | "missing"} ExitReason
 */

/** The state of the worker. */
const state = {
  /** @type {Worker | undefined} The worker, which is undefined from its termination until the next job. */
  worker: startWorker(),
  /** @type {((outcome: JobResult | ExitReason) => void) | undefined} The resolver of the latest job. */
  resolveJob: undefined,
};

/** Whether a job is running, and how many positions its search has visited. */
export const activity = { isBusy: false, positions: 0 };

/** Starts a worker, which has no session until its first job. */
function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => terminateWorker("missing");
  worker.onmessage = ({ data: { positions, result, exitReason } }) => {
    if (result) state.resolveJob?.(JSON.parse(result));
    else if (exitReason) terminateWorker(exitReason);
    else activity.positions = positions;
  };
  return worker;
}

/**
 * Terminates the worker, and ends its job with `reason`. There is no other way to stop a search: a flag in
 * shared memory would need special headers from the host.
 * @param {ExitReason} reason
 */
export function terminateWorker(reason) {
  state.worker?.terminate();
  state.worker = undefined;
  state.resolveJob?.(reason);
}

/**
 * Runs a job, in a new worker if the last has gone. The caller must wait for one job before giving another.
 * @param {Job} job
 * @returns {Promise<JobResult | ExitReason>}
 */
export async function runJob(job) {
  activity.isBusy = true;
  activity.positions = 0;

  /** @type {JobResult | ExitReason} */
  const outcome = await new Promise((resolve) => {
    state.resolveJob = resolve;
    state.worker ??= startWorker();
    state.worker.postMessage(job);
  });

  activity.isBusy = false;
  return outcome;
}
