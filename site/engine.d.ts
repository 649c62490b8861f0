// The types of engine.js, the JavaScript bindings that bind.rs generates for lib.rs.

/** Instantiates the WebAssembly module. This must finish before a `Session` is created. */
export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** The engine, with the player's progress held in memory. */
export class Session {
  /**
   * Starts a session.
   * @param files the progress files, as a JSON object of texts by name
   * @param seed the seed of the engine's random choices
   * @param random a random number for the progress store, which does not depend on `seed`
   * @param revision the revision to count on from
   */
  constructor(files: string, seed: bigint, random: bigint, revision: number);

  /** Answers a request, which is a POST if it has a body. Returns the JSON of runner.js's `JobResult`. */
  answer(path: string, query: string, body?: Uint8Array): string;

  /** Frees the session's WebAssembly memory. */
  free(): void;
}
