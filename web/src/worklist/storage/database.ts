// The browser's store of decisions: one salt, and a value under each hashed name. The core owns the
// form of both names and values.

import type { StoredDecision } from "#core";

const DATABASE = "radsift-reviews";
const VERSION = 1;
const STORE = "reviews";
/** No decision has this name, since theirs all hold a slash. */
const SALT = "salt";

let connection: Promise<IDBDatabase> | undefined;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/** Runs `work` as one transaction, and settles once it is on the disk. */
async function transact<T>(work: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(STORE, "readwrite", { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [answer] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
    return answer;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

/** The stored salt. If there is none it is `offered`, so that two tabs always end up with the same one. */
async function settleSalt(store: IDBObjectStore, offered: string): Promise<string> {
  const salt: string | undefined = await result(store.get(SALT));
  if (salt === undefined) store.put(offered, SALT);
  return salt ?? offered;
}

export function readAll(offeredSalt: string): Promise<{ salt: string; decisions: StoredDecision[] }> {
  return transact(async (store) => {
    const salt = await settleSalt(store, offeredSalt);
    const [names, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    const entries = names.map((name, at) => ({ name: String(name), value: String(values[at]) }));
    return { salt, decisions: entries.filter(({ name }) => name !== SALT) };
  });
}

export function read(names: string[]): Promise<StoredDecision[]> {
  return transact((store) =>
    Promise.all(names.map(async (name) => ({ name, value: (await result(store.get(name))) ?? null }))),
  );
}

export function write(salt: string, decisions: StoredDecision[]): Promise<void> {
  return transact(async (store) => {
    if ((await settleSalt(store, salt)) !== salt) throw new Error("the store has another salt");
    for (const { name, value } of decisions) {
      if (value) store.put(value, name);
      else store.delete(name);
    }
  });
}

export function clear(): Promise<void> {
  return transact((store) => result(store.clear()));
}
