// Opens this site's IndexedDB database, and on the first visit copies into it the player's earlier progress.
//
// A browser has one set of databases for a whole origin, which may hold several copies of the site, so the
// name includes the site's path. The store "files" maps the name of each progress file to its text, and the
// store "stamp" holds the one number that storage.js counts its writes with.

/** @import { Files } from "./storage.js" */

/** The address of the site's index, which is one folder above its scripts. */
export const SITE_URL = new URL("..", import.meta.url);

export const STORE_NAMES = ["files", "stamp"];
export const STAMP_KEY = 0;

const DATABASE_VERSION = 1;
/** The database of earlier releases, which all the sites of an origin shared. It has the same stores. */
const SHARED_DATABASE_NAME = "puz";
/** The cache in which offline.js stores a moved site's old path, under its new address. */
const MOVES_CACHE_NAME = "puz moves";

/**
 * Returns the name of the database of the site at `path`.
 * @param {string} path
 */
const databaseNameOf = (path) => `puz ${path}`;

/**
 * Returns a promise of an IndexedDB request's result.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads every file in a store.
 * @param {IDBObjectStore} store
 * @returns {Promise<Files>}
 */
export async function readFiles(store) {
  const [names, texts] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  return Object.fromEntries(names.map((name, index) => [name, texts[index]]));
}

/**
 * Opens a database without creating it.
 * @param {string} name
 * @param {number} [version] the latest version to accept; by default, any
 * @returns {Promise<IDBDatabase | undefined>} undefined if there is no such database
 */
async function openExisting(name, version) {
  const request = indexedDB.open(name, version);
  let isMissing = false;
  request.onupgradeneeded = () => {
    isMissing = true;
    request.transaction?.abort();
  };

  try {
    return await resultOf(request);
  } catch (error) {
    if (isMissing) return undefined;
    throw error;
  }
}

/**
 * Reads the files in another database. It is left as it is, because another site may still need it.
 * @param {string} name
 * @returns {Promise<Files | undefined>} undefined if there is no such database, or it is not puz's
 */
async function readOtherDatabase(name) {
  const database = await openExisting(name);
  try {
    if (!database || !STORE_NAMES.every((store) => database.objectStoreNames.contains(store)))
      return undefined;
    return await readFiles(database.transaction("files").objectStore("files"));
  } finally {
    database?.close();
  }
}

/** Returns the path on this origin that the site has moved from, or undefined if none is known. */
async function findFormerPath() {
  try {
    const move = await caches.match(SITE_URL, { cacheName: MOVES_CACHE_NAME });
    return await move?.text();
  } catch {
    // Over plain HTTP there are no caches.
    return undefined;
  }
}

/** Reads the progress that a new database starts with: from before a move, or from an earlier release. */
async function readEarlierProgress() {
  const formerPath = await findFormerPath();
  const filesBeforeMove = formerPath ? await readOtherDatabase(databaseNameOf(formerPath)) : undefined;
  return filesBeforeMove ?? (await readOtherDatabase(SHARED_DATABASE_NAME)) ?? {};
}

/**
 * Creates a database and fills it in one transaction, so that it never exists with only some of its files.
 * If another tab has just created it, that one is opened unchanged.
 * @param {string} name
 * @param {Files} files
 */
function createDatabase(name, files) {
  const request = indexedDB.open(name, DATABASE_VERSION);
  request.onupgradeneeded = () => {
    const [fileStore, stampStore] = STORE_NAMES.map((store) => request.result.createObjectStore(store));
    for (const [fileName, text] of Object.entries(files)) fileStore.put(text, fileName);
    if (Object.keys(files).length > 0) stampStore.put(1, STAMP_KEY);
  };
  return resultOf(request);
}

/** Opens this site's database, which is created on the first visit. */
export async function openDatabase() {
  const name = databaseNameOf(SITE_URL.pathname);
  return (await openExisting(name, DATABASE_VERSION)) ?? createDatabase(name, await readEarlierProgress());
}
