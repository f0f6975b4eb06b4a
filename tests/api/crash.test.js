// `kill -9` under write load. STEMMA_KILL_ROUNDS sets how often.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, startRelay } from '../support/relay.js';
import { Writer } from '../support/write_load.js';

const ROUNDS = Number(process.env.STEMMA_KILL_ROUNDS ?? 3);
const WRITERS = 3;

async function killUnderLoad(relay, round) {
  const writers = await Promise.all(Array.from({ length: WRITERS }, () => Writer.start(relay)));
  const listener = await relay.listen();
  const load = Promise.all(writers.map((writer) => writer.writeUntilFailure()));
  await eventually(() => writers.every(({ acknowledged }) => acknowledged.length >= 3));
  await sleep((round * 37) % 100);
  await relay.stop('SIGKILL');
  assert.deepEqual((await load).filter(Boolean), [], 'nothing was refused');
  await relay.start();

  for (const writer of writers) {
    // It may or may not have been stored. Either way, sending it again must leave it there once.
    assert((await writer.write()).status < 300);
    const log = await writer.assertNothingLost();
    const broadcast = listener.events().filter(({ session_id, seq }) => session_id === writer.session.id && seq);
    for (const event of broadcast) assert.deepEqual(log[event.seq - 1], event);
    await writer.assertFileHoldsHead();
  }
  return writers;
}

test(`${ROUNDS} rounds of kill -9 lose nothing that was acknowledged or broadcast`, async (t) => {
  const { relay, model } = await startRelay(t);
  model.otherwise = { text: ['Noted', '.'] };
  const writers = [];
  for (let round = 0; round < ROUNDS; ++round) writers.push(...(await killUnderLoad(relay, round)));

  for (const writer of writers.slice(0, -WRITERS)) await writer.assertNothingLost();
  using database = new DatabaseSync(join(relay.data, 'stemma.db'), { readOnly: true, timeout: 5000 });
  assert.equal(database.prepare('PRAGMA integrity_check').get().integrity_check, 'ok');
  t.diagnostic(`${writers.flatMap(({ acknowledged }) => acknowledged).length} commands were acknowledged`);
});
