// Gets the pictures of documents and messages from the relay, and keeps them for when it cannot be reached.
import { toBase64 } from './exported.js';
import { readKept, writeKept } from './store.js';

const TIMEOUT_MS = 30_000;

/**
 * @param {string} session @param {string} name A document's id, a slash, and the address as the document writes it.
 * @returns {Promise<string>} a `data:` address, or nothing
 */
export async function pictureAt(session, name) {
  // A pasted picture is named after its bytes, so it never changes. The app keeps it here before the relay has it.
  const pastedKey = `pasted/${session}/${name.slice(name.lastIndexOf('/') + 1)}`; // `store_key::pasted`
  const pasted = await readKept(pastedKey);
  if (pasted) return pasted;
  const key = `picture/${session}/${name}`; // `store_key::pictures`
  const slash = name.indexOf('/');
  const query = new URLSearchParams({ document: name.slice(0, slash), address: name.slice(slash + 1) });
  const kept = await readKept(key);
  try {
    const route = `/api/brainstorm/sessions/${encodeURIComponent(session)}/picture?${query}`;
    const response = await fetch(route, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status >= 500) return kept;
    const address = response.ok ? `data:${response.headers.get('content-type')};base64,${await toBase64(await response.blob())}` : '';
    const isPasted = response.headers.get('content-disposition')?.includes('filename=');
    if (address !== kept) writeKept(isPasted ? pastedKey : key, address);
    return address;
  } catch {
    return kept;
  }
}
