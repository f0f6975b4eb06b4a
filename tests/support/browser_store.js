// What a page has in IndexedDB.
/* global indexedDB */
import { eventually } from './relay.js';

/** The keys and values in all of the page's stores. */
const storedEntries = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const entries = {};
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      const table = database.transaction('entries').objectStore('entries');
      const [keys, values] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
      keys.forEach((key, index) => (entries[key] = values[index]));
      database.close();
    }
    return entries;
  });

export const storedKeys = async (page) => Object.keys(await storedEntries(page));
export const stores = async (page, text) => JSON.stringify(await storedEntries(page)).includes(text);

/** Waits until the page has all that it needs to show the session without the relay. */
export async function hasCopy(page, session) {
  const { id } = (await session.events()).at(-1);
  await eventually(async () => Object.entries(await storedEntries(page)).some(([key, value]) => key.startsWith('log/') && value.includes(id)));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}
