// Saved games, in the browser's own database. Each site on a host has one to itself.

const NAME = `coloma ${new URL("../../../", import.meta.url).pathname}`;
const SAVES = "saves";

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {IDBDatabase | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function opened(mode) {
  if (!database) {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SAVES, { keyPath: "name" });
    database = await done(request);
  }
  return database.transaction(SAVES, mode).objectStore(SAVES);
}

/** The one that was last written comes last.
 * @returns {Promise<[name: string, text: string][]>} */
export async function readSaves() {
  /** @type {{name: string, text: string, time: number}[]} */
  const saves = await done((await opened("readonly")).getAll());
  return saves.sort((a, b) => a.time - b.time).map(({ name, text }) => [name, text]);
}

/** @param {Record<string, string | null>} changes Null deletes a save. */
export async function writeSaves(changes) {
  if (!Object.keys(changes).length) return;
  const store = await opened("readwrite");
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) store.delete(name);
    else store.put({ name, text, time: Date.now() });
  }
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
