// A browser tab whose main thread is timed by its own CPU clock.
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { labelOf } from './content.js';
import { stampOpening } from './probes.js';

const PATIENCE_MS = 300_000;

/** In milliseconds: the main thread's CPU time, that of the tab's whole process, and the time of day. */
function clocksIn(metrics) {
  const read = (name) => metrics.find((metric) => metric.name === name).value * 1000;
  return { thread: read('ThreadTime'), process: read('ProcessTime'), wall: read('Timestamp') };
}

const between = (from, to) => Object.fromEntries(Object.keys(from).map((clock) => [clock, to[clock] - from[clock]]));

/** A new tab, which gets a process of its own. */
export async function newTab(context) {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const stamps = new EventEmitter();
  devtools.on('Performance.metrics', ({ title, metrics }) => stamps.emit(title, clocksIn(metrics)));
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const clocks = async () => clocksIn((await devtools.send('Performance.getMetrics')).metrics);
  return {
    page,
    devtools,
    clocks,
    stamp: async (title) => (await once(stamps, title, { signal: AbortSignal.timeout(PATIENCE_MS) }))[0],
    /** Gives the clocks once the main thread has done next to nothing for a while. */
    async rest(quietMs = 700) {
      for (let before = await clocks(); ; ) {
        await sleep(quietMs);
        const now = await clocks();
        if (now.thread - before.thread < quietMs / 150) return before; // A blinking caret costs less.
        before = now;
      }
    },
  };
}

/** Opens a session in a new tab, and waits until that is at rest. */
export async function openTab(context, { address, count }, ...probes) {
  const tab = await newTab(context);
  for (const probe of probes) await tab.page.addInitScript(probe);
  await tab.page.addInitScript(stampOpening, labelOf(count));
  const [start, shown] = await Promise.all([tab.stamp('start'), tab.stamp('shown'), tab.page.goto(address, { waitUntil: 'commit' })]);
  const untilRest = between(start, await tab.rest());
  return { ...tab, untilShown: between(start, shown), untilRest };
}
