// The files of the player's progress, in IndexedDB. A stamp counts the changes that have been
// stored, so that a tab never stores over those of another.

/**
 * @typedef {Record<string, string>} Files
 * @typedef {Record<string, string | null>} Changes
 */

const ADVICE = "You can play on, and Export under Statistics saves your games as a file.";
const BLOCKED = `This browser does not let puz keep anything, so your games will be gone when you leave. ${ADVICE}`;
const FULL = `This browser's storage is full, so your latest games are not being kept. ${ADVICE}`;

export const stored = {
  /** @type {Files} As this tab has them, whether or not they could be stored. */
  files: {},
  /** @type {string | undefined} */
  warning: undefined,
};
/** @type {Changes} Those that could not be stored, which are tried again with the next. */
let unsaved = {};
let stamp = 0;
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("puz", 1);
  request.onupgradeneeded = () =>
    ["files", "stamp"].forEach((name) => request.result.createObjectStore(name));
  const opened = await resultOf(request);
  // A browser may close it, as when its data is cleared.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * Works in one transaction, and is given the stamp that is stored.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, stamps: IDBObjectStore, latest: number) => Promise<T> | T} work
 * @returns {Promise<T | undefined>} nothing if storage fails
 */
async function transact(mode, work) {
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    const begun = (transaction = (await (database ??= connect())).transaction(["files", "stamp"], mode));
    /** @type {Promise<DOMException | null>} */
    const failure = new Promise((resolve) => {
      begun.oncomplete = () => resolve(null);
      begun.onabort = () => resolve(begun.error ?? new DOMException());
    });
    const stamps = begun.objectStore("stamp");
    const result = await work(begun.objectStore("files"), stamps, (await resultOf(stamps.get(0))) ?? 0);
    transaction = undefined;
    const error = await failure;
    if (error) throw error;
    return result;
  } catch (error) {
    database = undefined;
    if (transaction && !transaction.error) transaction.abort();
    stored.warning = error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : BLOCKED;
    return undefined;
  }
}

/** Takes in what other tabs have stored, and says whether there was any. */
export async function refresh() {
  const found = await transact("readonly", async (files, _, latest) => {
    if (latest <= stamp) return undefined;
    const [names, texts] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
    return { latest, files: Object.fromEntries(names.map((name, index) => [name, texts[index]])) };
  });
  if (found) [stamp, stored.files, unsaved] = [found.latest, found.files, {}];
  return found !== undefined;
}

/**
 * @param {Changes} changes
 * @returns {Promise<boolean>} false, with nothing changed, if another tab has stored something first
 */
export async function store(changes) {
  if (Object.keys(changes).length === 0) return true;
  const next = await transact("readwrite", (files, stamps, latest) => {
    if (latest > stamp) return "behind";
    // If the storage has been cleared meanwhile, all of it goes in again.
    for (const [name, text] of Object.entries({
      ...(latest < stamp ? stored.files : {}),
      ...unsaved,
      ...changes,
    })) {
      if (text === null) files.delete(name);
      else files.put(text, name);
    }
    stamps.put(stamp + 1, 0);
    return stamp + 1;
  });
  if (next === "behind") return false;
  if (next === undefined) Object.assign(unsaved, changes);
  else [stamp, unsaved, stored.warning] = [next, {}, undefined];
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) delete stored.files[name];
    else stored.files[name] = text;
  }
  return true;
}
