// Makes requests to the session over the transport, and loads the drawings that every screen needs.

/** @import { Art } from "./types.js" */

import { sendRequest } from "./transport.js";

/** @typedef {Record<string, string | number | boolean>} Query A request's query parameters. */

/** A failed request, with a message for the player. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {{ isUnreachable?: boolean }} options whether the session could not be reached at all
   */
  constructor(message, { isUnreachable = false } = {}) {
    super(message);
    this.isUnreachable = isUnreachable;
  }
}

/**
 * Sends a request at once, and returns its parsed JSON. Throws a `RequestError` if it fails.
 * @template T
 * @param {string} path
 * @param {Query} query
 * @param {string | Blob} [body]
 * @returns {Promise<T>}
 */
export async function request(path, query = {}, body) {
  if (body !== undefined) {
    // The size is checked here too, as a browser cannot read the refusal of a request it is still sending.
    const maxBytes = path === "import" ? art.mostImportBytes : art.mostRequestBytes;
    if (new Blob([body]).size > maxBytes) {
      throw new RequestError(`That is larger than the limit of ${maxBytes / 2 ** 20} MiB.`);
    }
  }

  const parameters = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, `${value}`]));
  const { outcome, text } = await sendRequest(path, `${parameters}`, body);
  if (outcome !== "done") throw new RequestError(text, { isUnreachable: outcome === "gone" });
  return JSON.parse(text || "null");
}

/** @type {Art} The drawings, names and limits. No module that imports this one runs until they arrive. */
export const art = await request("art").catch((error) => {
  document.querySelector("#title")?.replaceChildren(error.message);
  throw error;
});
