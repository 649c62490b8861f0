// Sends requests to `puz serve` over HTTP. The static site replaces this file with site/transport.js.

/** @import { TransportResponse } from "./types.js" */

/** The time limit of a poll. Other requests have none, as a search may take any time. */
const POLL_TIMEOUT_MS = 2500;

/** @type {TransportResponse} */
const SERVER_STOPPED = {
  outcome: "gone",
  text: "puz is not running any more. Start `puz serve` again, and use the address that it prints.",
};

/** @type {TransportResponse} */
const SERVER_TIMED_OUT = {
  outcome: "gone",
  text: "puz is not answering. If it was suspended, `fg` in its terminal wakes it.",
};

/** The note that the Share dialog shows under a link. */
export const SHARE_NOTE =
  "These links work only on this computer, while this `puz serve` runs. What follows the # also works after the address of any published puz.";

/** The start of the page's `localStorage` keys. */
export const STORAGE_NAME = "puz serve";

/**
 * Sends a POST if there is a body, and otherwise a GET. A failure is returned, not thrown.
 * @param {string} path
 * @param {string} query
 * @param {string | Blob} [body]
 * @returns {Promise<TransportResponse>}
 */
export async function sendRequest(path, query, body) {
  const signal = path === "pulse" ? AbortSignal.timeout(POLL_TIMEOUT_MS) : null;
  const options = body === undefined ? { signal } : { method: "POST", body };
  try {
    const response = await fetch(`${path}?${query}`, options);
    // A later `puz serve` on the same port does not accept this page's token.
    if (response.status === 403) return SERVER_STOPPED;
    return { outcome: response.ok ? "done" : "refused", text: await response.text() };
  } catch {
    return signal?.aborted ? SERVER_TIMED_OUT : SERVER_STOPPED;
  }
}
