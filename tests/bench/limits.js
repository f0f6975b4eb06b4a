// Tries each stated limit under a cap on memory and time: at the limit, one past it, and far past it.
// limits/rows.js has the limits. STEMMA_BENCH_ONLY is a regular expression for those to try.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { withCleanUp } from '../support/clean_up.js';
import { startSession } from '../support/relay.js';
import { ROWS } from './limits/rows.js';
import { peakMegabytes } from './scale/process_meters.js';
import { capped } from './scale/running.js';

const ONLY = new RegExp(process.env.STEMMA_BENCH_ONLY ?? '');
const CAP_MEGABYTES = 1000;
const WITHIN_CAP_MS = 300_000;
const REFUSAL_CAP_MS = 20_000;
/** Linux counts each thread's whole stack against the cap, used or not. */
const STACK_MEGABYTES = 8.4;
const PROOF = 'Boats leave at dawn.';

/** What a refusal must leave as it is. The feed has the end of every log. */
async function storedIn(relay) {
  const { profile } = await relay.ok('GET', '/api/relay');
  return { notes: profile.notes, feed: await relay.ok('GET', '/api/changes') };
}

/** What went through may have started a model call, which logs a little before it waits. */
async function storedAtRest(relay) {
  for (;;) {
    const before = await storedIn(relay);
    await sleep(300);
    if (isDeepStrictEqual(await storedIn(relay), before)) return before;
  }
}

async function tryRow(row, t) {
  const { limit, far = 1000 * limit, input = (size) => size, threads = 0 } = row;
  const started = await startSession(t, { config: row.config ?? '[limits]\nchanges_per_minute = 0\nmodel_calls_per_minute = 0' });
  const { relay, session } = started;
  const cap = `--data=${Math.round(CAP_MEGABYTES + threads * STACK_MEGABYTES) * 1e6}`;
  execFileSync('prlimit', ['--pid', String(relay.process.pid), cap]);
  const given = { ...started, t, cap, peaks: [], document: await session.addDocument('Tides', `# Tides\n\n${PROOF}\n`) };
  Object.assign(given, await row.prepare?.(given));

  async function attempt(size, capMs) {
    const made = await input(size, given);
    const before = size > limit && (await storedAtRest(relay));
    const start = performance.now();
    const refusal = await capped(() => row.send(given, made), capMs).catch((error) => assert.fail(`At ${size}: ${error.message}`));
    return { refusal, before, ms: performance.now() - start };
  }

  const within = await attempt(limit, WITHIN_CAP_MS);
  assert(!within.refusal, `At the limit: ${within.refusal}`);
  let refusal_ms = 0;
  for (const size of far ? [limit + 1, far] : [limit + 1]) {
    const { refusal = 'It went through.', before, ms } = await attempt(size, REFUSAL_CAP_MS);
    assert.match(refusal, row.names, `At ${size}: ${refusal}`);
    if (!row.isLogged) assert.deepEqual(await storedIn(relay), before, `At ${size}: the refusal changed what is stored.`);
    if (!row.waits) refusal_ms = Math.max(refusal_ms, ms);
  }
  const memory_mb = Math.max(peakMegabytes(relay.process.pid), ...given.peaks);
  assert(memory_mb <= CAP_MEGABYTES, `It took ${memory_mb} MB.`);
  assert((await session.lineage(given.document)).versions[0].body.includes(PROOF));
  return { within_ms: within.ms, refusal_ms, memory_mb };
}

const line = (name, cells) => name.padEnd(46) + cells.map((cell) => cell.padStart(16)).join('');
console.error(line('', ['at the limit, ms', 'refusal, ms', 'memory, MB']));
const results = [];
for (const [name, row] of Object.entries(ROWS).filter(([each]) => ONLY.test(each))) {
  const figures = await withCleanUp((t) => tryRow(row, t)).catch((error) => ({ failure: error.message.split('\n')[0] }));
  console.error(figures.failure ? `${name.padEnd(46)}FAILED. ${figures.failure}` : line(name, Object.values(figures).map((figure) => figure.toFixed(0))));
  results.push(figures);
}
const worst = (figure) => Math.max(0, ...results.map((figures) => figures[figure] ?? 0));
const failed_limits = results.filter(({ failure }) => failure).length;
console.log(JSON.stringify({ limits_tried: results.length, failed_limits, slowest_refusal_ms: worst('refusal_ms'), highest_memory_mb: worst('memory_mb') }));
