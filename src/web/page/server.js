// Requests to `puz serve`.

/** @import { Art } from "./types.js" */

import { make } from "./dom.js";

const STOPPED =
  "puz is not running any more. Your games are kept: start `puz serve` again, and use the address that it prints.";

export class ServerError extends Error {
  /**
   * @param {string} message
   * @param {boolean} isGone whether the server that sent this page has stopped
   */
  constructor(message, isGone) {
    super(message);
    this.isGone = isGone;
  }
}

/** @typedef {Record<string, string | number>} Query */

/**
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query) {
  return `${path}?${new URLSearchParams(Object.entries(query).map(([name, value]) => [name, `${value}`]))}`;
}

/**
 * With a body, it is a POST.
 * @template T
 * @param {string} path
 * @param {Query} query
 * @param {string | Blob} [body]
 * @returns {Promise<T>}
 */
export async function ask(path, query = {}, body) {
  // A browser cannot read the refusal of a request that it is still sending.
  if (body !== undefined && new Blob([body]).size > art.mostRequestBytes) {
    throw new ServerError(`That is larger than the limit of ${art.mostRequestBytes / 2 ** 20} MiB.`, false);
  }
  let response, text;
  try {
    response = await fetch(address(path, query), body === undefined ? {} : { method: "POST", body });
    text = await response.text();
  } catch {
    throw new ServerError(STOPPED, true);
  }
  if (response.status === 403) throw new ServerError(STOPPED, true);
  if (!response.ok) throw new ServerError(text, false);
  return JSON.parse(text || "null");
}

/** @param {string} name of a file that a statement has written */
export function download(name) {
  make("a", { href: address("download", { name }), download: name }).click();
}

/** @type {Art} */
export const art = await ask("art");
