// Keeps the files of the player's progress in IndexedDB.
//
// Beside the files is a stamp, which every write increases. A tab that finds a higher stamp than its own is
// behind, and must reload the files before it writes, so that it never overwrites another tab's changes.

import { STAMP_KEY, STORE_NAMES, openDatabase, readFiles, resultOf } from "./database.js";

/** @typedef {Record<string, string>} Files The text of each file, by name. */
/** @typedef {Record<string, string | null>} FileChanges Each changed file's text, or null if deleted. */

const EXPORT_ADVICE = "You can play on, and Export under Statistics saves your games as a file.";
const BLOCKED_WARNING = `This browser does not let puz keep anything, so your games will be gone when you leave. ${EXPORT_ADVICE}`;
const FULL_WARNING = `This browser's storage is full, so your latest games are not being kept. ${EXPORT_ADVICE}`;

/** This tab's view of the storage. Only this module changes it. */
export const storage = {
  /** @type {Files} The files as this tab has them, whether or not they could be saved. */
  files: {},
  /** @type {FileChanges} The changes that could not be saved, which are tried again with the next. */
  unsavedChanges: {},
  /** The stamp that this tab last read or wrote. */
  stamp: 0,
  /** @type {string | undefined} A message for the player, from a failure until the next successful save. */
  warning: undefined,
  /** @type {Promise<IDBDatabase> | undefined} The connection, which is opened when it is needed. */
  database: undefined,
};

/**
 * Waits for a transaction to end, and returns its error, or null if it was committed.
 * @param {IDBTransaction} transaction
 * @returns {Promise<DOMException | null>}
 */
function errorOf(transaction) {
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new DOMException());
  });
}

/** Opens the database, and arranges to open it again if the connection is lost. */
async function connect() {
  const database = await openDatabase();

  // The browser may close the connection, as when the site's data is cleared.
  const disconnect = () => {
    database.close();
    storage.database = undefined;
  };
  database.onclose = disconnect;
  database.onversionchange = disconnect;
  return database;
}

/**
 * Runs `action` in one transaction, and returns its result.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, stamps: IDBObjectStore, storedStamp: number) => Promise<T> | T} action
 * @returns {Promise<T | undefined>} undefined if storage fails, which also sets `storage.warning`
 */
async function withTransaction(mode, action) {
  /** @type {IDBTransaction | undefined} The transaction, for as long as a failure must abort it. */
  let transaction;
  try {
    storage.database ??= connect();
    transaction = (await storage.database).transaction(STORE_NAMES, mode);
    const pendingError = errorOf(transaction);

    const files = transaction.objectStore("files");
    const stamps = transaction.objectStore("stamp");
    const storedStamp = (await resultOf(stamps.get(STAMP_KEY))) ?? 0;
    const result = await action(files, stamps, storedStamp);
    transaction = undefined;

    const error = await pendingError;
    if (error) throw error;
    return result;
  } catch (error) {
    storage.database = undefined;
    if (transaction && !transaction.error) transaction.abort();

    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    storage.warning = isFull ? FULL_WARNING : BLOCKED_WARNING;
    return undefined;
  }
}

/** Loads the stored files if they are newer than this tab's, and resolves to whether they were. */
export async function loadNewerFiles() {
  const newer = await withTransaction("readonly", async (files, _, storedStamp) => {
    if (storedStamp <= storage.stamp) return undefined;
    return { stamp: storedStamp, files: await readFiles(files) };
  });
  if (!newer) return false;

  storage.stamp = newer.stamp;
  storage.files = newer.files;
  storage.unsavedChanges = {};
  return true;
}

/**
 * Saves changes and applies them to `storage.files`. If storage fails, they are kept for the next save.
 * @param {FileChanges} changes
 * @returns {Promise<boolean>} false, with nothing changed, if another tab has saved something first
 */
export async function saveChanges(changes) {
  if (Object.keys(changes).length === 0) return true;

  const newStamp = await withTransaction("readwrite", (files, stamps, storedStamp) => {
    if (storedStamp > storage.stamp) return "behind";

    // A lower stamp means that the storage has been cleared, so every file is written again.
    const lostFiles = storedStamp < storage.stamp ? storage.files : {};
    for (const [name, text] of Object.entries({ ...lostFiles, ...storage.unsavedChanges, ...changes })) {
      if (text === null) files.delete(name);
      else files.put(text, name);
    }
    stamps.put(storage.stamp + 1, STAMP_KEY);
    return storage.stamp + 1;
  });
  if (newStamp === "behind") return false;

  if (newStamp === undefined) {
    Object.assign(storage.unsavedChanges, changes);
  } else {
    storage.stamp = newStamp;
    storage.unsavedChanges = {};
    storage.warning = undefined;
  }

  for (const [name, text] of Object.entries(changes)) {
    if (text === null) delete storage.files[name];
    else storage.files[name] = text;
  }
  return true;
}
