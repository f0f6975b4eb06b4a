// The browser's side of client/platform/store.hpp: one IndexedDB database for each account, shared by its tabs.
import { Database, resultOf, TABLE } from './database.js';
import { WriteBatcher } from './write_batcher.js';

/** @typedef {[key: string, value: string][]} Entries */

const LOCAL_PREFIX = 'stemma/';

/** @param {string} prefix */
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** Such a value is stored after the name of the build that wrote it, and no other build sees it. @param {string} key */
const isForOneBuild = (key) => key.endsWith('/snapshot');

/** @param {Entries} stored @returns {Entries} */
function forThisBuild(stored) {
  const readable = stored.filter(([key, value]) => !isForOneBuild(key) || value.startsWith(BUILD_NAME));
  return readable.map(([key, value]) => [key, isForOneBuild(key) ? value.slice(BUILD_NAME.length) : value]);
}

/** @param {IDBDatabase} database @param {IDBKeyRange} range @returns {Promise<Entries>} */
async function read(database, range) {
  // No `commit` here: Chromium would end the transaction before it has fetched a value of over 64 KB.
  const table = database.transaction(TABLE).objectStore(TABLE);
  const [keys, values] = await Promise.all([resultOf(table.getAllKeys(range)), resultOf(table.getAll(range))]);
  return forThisBuild(keys.map((key, index) => [String(key), values[index]]));
}

/** @param {IDBDatabase} database @param {Entries} writes @returns {Promise<void>} */
function write(database, writes) {
  const transaction = database.transaction(TABLE, 'readwrite');
  const table = transaction.objectStore(TABLE);
  for (const [key, value] of writes) {
    if (value) table.put(isForOneBuild(key) ? BUILD_NAME + value : value, key);
    else table.delete(key.endsWith('/') ? startingWith(key) : key);
  }
  // Left to itself it would wait for this page's next turn, which a closing page never has.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {{key: string, value: string}} entry */
function writeLocalStorage({ key, value }) {
  try {
    if (value) localStorage.setItem(LOCAL_PREFIX + key, value);
    else localStorage.removeItem(LOCAL_PREFIX + key);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} folder */
function readLocalStorage(folder) {
  const prefix = LOCAL_PREFIX + folder;
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]));
  } catch {
    return {};
  }
}

/** Settles once the app has been given the answer to the last read that it waits for. */
let lastRead = Promise.resolve();

/** Waits also for the reads that an answer leads to. */
export async function pendingReads() {
  for (let awaited; awaited !== lastRead; ) await (awaited = lastRead);
}

/** The signed-in account's. @type {Database} */
let database;

/** For what only this side of the bridge keeps. Empty if there is none. @param {string} key */
export async function readKept(key) {
  const entries = await database?.read((open) => read(open, IDBKeyRange.only(key))).catch(() => null);
  return entries?.[0]?.[1] ?? '';
}

/** @param {string} key @param {string} value */
export function writeKept(key, value) {
  if (!key.endsWith('/')) database?.write((open) => write(open, [[key, value]]));
}

/** @param {Notify} notify @param {Promise<unknown>} shown A read that can wait for a frame waits for this too. */
export function storeBridge(notify, shown) {
  /** @type {BroadcastChannel | undefined} */
  let otherTabs;
  let lastWrite = Promise.resolve();
  let releaseLock = () => {};
  let sentEntries = new Uint8Array();
  const batcher = new WriteBatcher((writes) => {
    const channel = otherTabs;
    return database.write(async (open) => {
      await write(open, writes);
      if (channel === otherTabs) channel?.postMessage(writes);
    });
  });

  /**
   * Keys and values hold no NUL, so they cross as one text, whose size the listener is given.
   * @param {number} listener @param {Entries} entries
   */
  function sendEntries(listener, entries) {
    sentEntries = new TextEncoder().encode(entries.flat().join('\0'));
    notify(listener, sentEntries.length);
    sentEntries = new Uint8Array();
  }

  /** @param {string} name @param {string} prefix @param {number} changes */
  async function open(name, prefix, changes) {
    batcher.flush();
    otherTabs?.close();
    database?.close();
    // It is deleted when another tab signs out.
    database = new Database(name, { onDeleted: () => location.reload(), onEmptied: () => notify(changes) });
    await database.open();
    otherTabs = new BroadcastChannel(name);
    /** @type {Entries} */
    const meanwhile = [];
    otherTabs.onmessage = ({ data }) => meanwhile.push(...data);
    const entries = await database.read((open) => read(open, startingWith(prefix)));
    otherTabs.onmessage = ({ data }) => sendEntries(changes, data);
    void shown.then(() => navigator.storage?.persist());
    return [...entries, ...meanwhile];
  }

  return {
    writeLocalStorage,
    readLocalStorage,
    sentEntries: () => sentEntries,
    /** @param {{listener: number, changes: number, account: string, prefix: string}} request */
    openStore({ listener, changes, account, prefix }) {
      const opened = open(LOCAL_PREFIX + account, prefix, changes).catch(() => null);
      lastRead = opened.then((entries) => (entries ? sendEntries(listener, entries) : notify(listener)));
    },
    /** @param {{listener: number, prefix: string, first: string, last: string, afterFrame: boolean}} request */
    readStore({ listener, prefix, first, last, afterFrame }) {
      const start = async () => {
        batcher.flush();
        const found = database.read((open) => read(open, first ? IDBKeyRange.bound(first, last) : startingWith(prefix)));
        sendEntries(listener, (await found.catch(() => null)) ?? []);
      };
      if (afterFrame) void shown.then(() => requestAnimationFrame(start));
      else lastRead = start();
    },
    /** @param {{listener: number, writes: Entries}} request */
    writeStore({ listener, writes }) {
      lastWrite = batcher.add(writes).then((done) => notify(listener, done));
    },
    /** @param {string} account */
    eraseStore(account) {
      batcher.flush();
      for (const key of Object.keys(readLocalStorage(account))) writeLocalStorage({ key: account + key, value: '' });
      if (!database?.wasOpened) return location.reload();
      database.close();
      indexedDB.deleteDatabase(database.name).onsuccess = () => location.reload();
    },

    /** @param {number} listener */
    acquireSendLock(listener) {
      // A page on plain HTTP has no locks. The relay's receipts then keep a command from counting twice.
      if (!navigator.locks) return queueMicrotask(() => notify(listener));
      const lock = navigator.locks.request(database.name, async () => {
        const released = new Promise((resolve) => (releaseLock = () => resolve(null)));
        // A round trip to the store lets the last holder's news arrive first.
        await database.read((open) => read(open, startingWith('-'))).catch(() => null);
        notify(listener);
        await released;
      });
      lock.catch(() => notify(listener)); // Nor has one whose storage is blocked.
    },
    releaseSendLock: () => void lastWrite.then(releaseLock),
  };
}
