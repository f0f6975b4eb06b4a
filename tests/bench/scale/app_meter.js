// The app's main thread, by the CPU time of each task in Chromium's trace.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newTab } from '../ui/tab.js';
import { peakMegabytes } from './process_meters.js';

/** A tab is at rest once it has done next to nothing for this many polls, which outlast the mirror's lag. */
const REST = { polls: 4, pollMs: 100, mostCpuMs: 6 };

async function untilRest(tab) {
  const readings = [(await tab.clocks()).thread];
  while (readings.length <= REST.polls || readings.at(-1) - readings.at(-1 - REST.polls) > REST.mostCpuMs) {
    await sleep(REST.pollMs);
    readings.push((await tab.clocks()).thread);
  }
}

/** One browser profile, with one tab at a time. */
export class AppMeter {
  #browser;
  #relay;
  #context;
  #tab;
  #devtools;

  constructor(browser, relay) {
    this.#browser = browser;
    this.#relay = relay;
  }

  /** A blank tab that is signed in. The first has nothing in its store. */
  async newPage() {
    await this.#tab?.page.close();
    if (!this.#context) {
      this.#context = await this.#browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });
      this.#context.setDefaultTimeout(0);
      await this.#context.request.post(`${this.#relay.origin}/api/sign-in`, { data: { token: this.#relay.token } });
    }
    this.#tab = await newTab(this.#context);
    this.#devtools = await this.#browser.newBrowserCDPSession();
    return this.#tab.page;
  }

  /** From the start of `act` until the tab is at rest. */
  async measure(act) {
    const [tab, devtools] = [this.#tab, this.#devtools];
    const threads = new Map();
    const mainThreads = new Set();
    const take = ({ value }) => {
      for (const { name, pid, tid, dur = 0, tdur = 0, args } of value) {
        const key = `${pid} ${tid}`;
        if (name === 'thread_name' && args.name === 'CrRendererMain') mainThreads.add(key);
        if (name !== 'RunTask') continue;
        const { longest, sum } = threads.get(key) ?? { longest: 0, sum: 0 };
        // In a virtual machine the thread's clock can leap, and charge 30 ms to a task that was over in one.
        threads.set(key, { pid, longest: Math.max(longest, Math.min(tdur, dur) / 1000), sum: sum + tdur / 1000 });
      }
    };
    devtools.on('Tracing.dataCollected', take);
    await devtools.send('Tracing.start', { traceConfig: { includedCategories: ['disabled-by-default-devtools.timeline'] } });
    await act();
    await untilRest(tab);
    const completed = new Promise((resolve) => devtools.once('Tracing.tracingComplete', resolve));
    await devtools.send('Tracing.end');
    await completed;
    devtools.off('Tracing.dataCollected', take);
    const main = [...mainThreads].map((key) => threads.get(key)).filter(Boolean);
    if (main.length === 0) throw new Error('the trace has no task');
    const { pid, longest, sum } = main.reduce((one, other) => (other.sum > one.sum ? other : one));
    return { task_ms: longest, cpu_ms: sum, memory_mb: peakMegabytes(pid) };
  }

  /** Like `measure`, and writes the main thread's profile to a file in `folder`. */
  async profile(folder, name, act) {
    const { devtools } = this.#tab;
    await devtools.send('Profiler.enable');
    await devtools.send('Profiler.start');
    const figures = await this.measure(act);
    const { profile } = await devtools.send('Profiler.stop');
    writeFileSync(join(folder, `${name.replace(/\W+/g, '_')}.cpuprofile`), JSON.stringify(profile));
    return figures;
  }

  /** Also ends a tab that is frozen. */
  async close() {
    await this.#context?.close();
    await this.#devtools?.detach();
    this.#context = this.#tab = this.#devtools = undefined;
  }
}
