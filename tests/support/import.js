// Importing into a test's relay.
import assert from 'node:assert/strict';
import { Session } from './relay.js';
import { bytesOf } from './zip.js';

export const post = (relay, name, content, query = '') =>
  fetch(`${relay.origin}/api/import?name=${encodeURIComponent(name)}${query}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${relay.token}`, connection: 'close' },
    body: bytesOf(content),
  });

/** Gives the report, with each entry's `outcome` in `outcomes` and the first entry's `session`. */
export async function importFile(relay, name, content) {
  const response = await post(relay, name, content);
  const report = await response.json();
  assert.equal(response.status, 200, JSON.stringify(report));
  const outcomes = report.entries.map(({ outcome }) => outcome);
  return { ...report, outcomes, session: new Session(relay, report.entries[0].session_id) };
}

export const contentsOf = async (session) => (await session.get()).messages.map(({ content }) => content);
