import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WriteBatcher } from '../../web/write_batcher.js';

test('a flood of events is stored in few writes and in order, and a draft never waits', async () => {
  const started = [];
  const batcher = new WriteBatcher(async (entries) => Boolean(started.push(entries)));
  const events = Array.from({ length: 1200 }, (_, seq) => [`log/a/${seq}`, '{}']);
  const [draft, erasure, last] = [['index/draft/a', 'Tide'], ['log/a/', ''], ['log/b/1', '{}']];

  const done = events.map((entry) => batcher.add([entry]));
  for (const urgent of [draft, erasure]) {
    done.push(batcher.add([urgent]));
    assert.equal(started.at(-1).at(-1), urgent);
  }
  done.push(batcher.add([last]));
  const results = await Promise.all(done);

  assert(results.every(Boolean) && started.length < 20);
  assert.deepEqual(started.flat(), [...events, draft, erasure, last]);
});
