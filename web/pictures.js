// Gets a document's pictures from the relay, and keeps them for when it cannot be reached.
import { toBase64 } from './exported.js';
import { readKept, writeKept } from './store.js';

const TIMEOUT_MS = 30_000;

/**
 * @param {string} session @param {string} name A document's id, a slash, and the address as the document writes it.
 * @returns {Promise<string>} a `data:` address, or nothing
 */
export async function pictureAt(session, name) {
  const key = `picture/${session}/${name}`; // `store_key::pictures`
  const slash = name.indexOf('/');
  const query = new URLSearchParams({ document: name.slice(0, slash), address: name.slice(slash + 1) });
  const kept = await readKept(key);
  try {
    const route = `/api/brainstorm/sessions/${encodeURIComponent(session)}/picture?${query}`;
    const response = await fetch(route, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status >= 500) return kept;
    const address = response.ok ? `data:${response.headers.get('content-type')};base64,${await toBase64(await response.blob())}` : '';
    if (address !== kept) writeKept(key, address);
    return address;
  } catch {
    return kept;
  }
}
