// Refusals that keep the relay's memory in bounds. `scripts/bench limits` tries every limit at its full size.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { post } from '../support/import.js';
import { SESSIONS, startRelay, startSession } from '../support/relay.js';
import { join } from '../support/team.js';

const reasonOf = async (response) => (await (await response).json()).entries[0].reason;

test('countless tiny values or lines are refused before they are read, and commas in a text are no values', async (t) => {
  const { relay } = await startRelay(t);
  const { status, body } = await relay.request('POST', SESSIONS, `{"more":[${'0,'.repeat(1e6)}0]}`);
  assert.deepEqual([status, body.error.message], [413, 'A request can hold 1,000,000 values. Send it in parts.']);
  assert.equal((await relay.request('POST', SESSIONS, '['.repeat(2e6))).body.error.code, 'json_too_deep');
  await relay.createSession({ more: `"${','.repeat(1e6)}` });
  assert.match(await reasonOf(post(relay, 'conversations.json', `{"more":[${','.repeat(16e6)}]}`)), /16,000,000 values/);
  assert.match(await reasonOf(post(relay, 'book.md', `# One${'\n'.repeat(1e6 + 1)}Boats.`, '&manuscript=')), /1,000,000 lines/);
});

test('a source file is not shown from the first byte past its limit', async (t) => {
  const { relay, session } = await startSession(t, { files: { 'tides.py': Buffer.alloc(16 * 2 ** 20 + 1, 'height = 1\n') } });
  assert.equal((await relay.request('GET', `${session.path}/code?path=tides.py`)).body.error.code, 'file_too_large');
});

test('a member with too many sockets is told so, and others still get theirs', async (t) => {
  const { relay } = await startRelay(t);
  const mei = await join(relay, 'mei');
  for (let batch = 0; batch < 10; ++batch) await Promise.all(Array.from({ length: 20 }, () => mei.listen()));
  await assert.rejects(mei.listen(), /503/);
  assert.equal((await relay.listen()).answer.type, 'subscribed');
});
