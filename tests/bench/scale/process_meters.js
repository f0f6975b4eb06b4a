// The relay and the command line, by what Linux says of their processes.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { join } from '../../support/team.js';

const MS_PER_TICK = 10;
const PROBE_GAP_MS = 50;

/** Its own and that of the children that have ended. */
function cpuOf(pid) {
  const [user, system, childUser, childSystem] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15).map(Number);
  return { own: (user + system) * MS_PER_TICK, children: (childUser + childSystem) * MS_PER_TICK };
}

export const peakMegabytes = (pid) => (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024) / 1e6;

/** The longest that `request` takes by the clock, sent again and again until `signal` says to stop. */
async function longestWait(request, signal) {
  let longest = 0;
  do {
    const start = performance.now();
    await request();
    longest = Math.max(longest, performance.now() - start);
    await sleep(PROBE_GAP_MS);
  } while (!signal.aborted);
  return longest;
}

/** Gives a function that measures a request, while a second person reads one small session and renames another. */
export async function relayMeter(relay) {
  const mei = await join(relay, 'mei');
  const [read, renamed] = [mei.in(await mei.createSession()), mei.in(await mei.createSession())];
  const { pid } = relay.process;
  let renames = 0;
  return async (act, cap) => {
    writeFileSync(`/proc/${pid}/clear_refs`, '5'); // The peak starts afresh.
    const [memory, cpu] = [peakMegabytes(pid), cpuOf(pid)];
    const done = new AbortController();
    const stop = AbortSignal.any([done.signal, cap]);
    const [, read_wait_ms, write_wait_ms] = await Promise.all([
      act().finally(() => done.abort()),
      longestWait(read.get, stop),
      longestWait(() => renamed.command('rename_session', { topic: `Tide ${++renames}` }), stop),
    ]);
    const { own, children } = cpuOf(pid);
    return { cpu_ms: own + children - cpu.own - cpu.children, memory_mb: peakMegabytes(pid) - memory, read_wait_ms, write_wait_ms };
  };
}

/** Runs `stemma ARGS` in the relay's project. */
export async function timeCommand(relay, args, signal) {
  const before = cpuOf(process.pid).children;
  const child = spawn(relay.binary, args, { env: relay.env, cwd: relay.project, stdio: ['ignore', 'ignore', 'pipe'], signal });
  let memory_mb = 0;
  const watch = setInterval(() => (memory_mb = Math.max(memory_mb, peakMegabytes(child.pid))), 5);
  child.on('exit', () => clearInterval(watch));
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  assert.equal(status, 0, stderr);
  return { cpu_ms: cpuOf(process.pid).children - before, memory_mb };
}
