// Times what a person can do, at a usual size and at ten times that, and prints the worst first.
// scale/scenes.js has the actions. STEMMA_BENCH_ONLY is a regular expression for those to run, and STEMMA_BENCH_SIZES=1
// leaves out the larger size. STEMMA_BENCH_PROFILES names a folder for a profile of each action in the app.
import { AS_WITH_GPU, launchBrowser } from '../support/browser.js';
import { withCleanUp } from '../support/clean_up.js';
import { startRelay } from '../support/relay.js';
import { AppMeter } from './scale/app_meter.js';
import { relayMeter, timeCommand } from './scale/process_meters.js';
import { figuresOf, tableOf } from './scale/report.js';
import { capped } from './scale/running.js';
import { SCENES } from './scale/scenes.js';

const ONLY = new RegExp(process.env.STEMMA_BENCH_ONLY ?? '');
const SIZES = (process.env.STEMMA_BENCH_SIZES ?? '1,10').split(',').map(Number);
const PROFILES = process.env.STEMMA_BENCH_PROFILES;
const CAP_MS = Number(process.env.STEMMA_BENCH_CAP_SECONDS ?? 120) * 1000;

/** By the action's full name, and then by size: its figures, or `{ failure }`. */
const results = new Map();

async function runScene(scene, size, browser, t) {
  const nameOf = (through, action) => `${scene.name}, ${through}: ${action}`;
  const wanted = (through, actions = {}) => Object.entries(actions).filter(([action]) => ONLY.test(nameOf(through, action)));
  const flows = (scene.app ?? []).filter((flow) => wanted('app', flow).length > 0);
  const [requests, commands] = [wanted('API', scene.api), wanted('command', scene.commands)];
  if (flows.length + requests.length + commands.length === 0) return;

  /** Gives whether it went through. */
  async function record(name, measure) {
    const figures = await capped(measure, CAP_MS).catch((error) => ({ failure: error.message.split('\n')[0] }));
    if (ONLY.test(name) || figures.failure) results.set(name, { ...results.get(name), [size]: figures });
    return !figures.failure;
  }

  console.error(`${scene.name}, size ${size}`);
  const { relay, model } = await startRelay(t, { config: '[limits]\nchanges_per_minute = 0' });
  const given = { relay, model, size, ...(await scene.seed(relay, size)) };

  const app = new AppMeter(browser, relay);
  for (const flow of flows) {
    const page = await app.newPage();
    const steps = Object.entries(flow);
    const last = steps.findLastIndex(([action]) => ONLY.test(nameOf('app', action)));
    for (const [action, act] of steps.slice(0, last + 1)) {
      const [name, step] = [nameOf('app', action), () => act(page, given)];
      if (await record(name, () => (PROFILES ? app.profile(PROFILES, `${name} ${size}`, step) : app.measure(step)))) continue;
      await app.close();
      break;
    }
  }
  await app.close();

  const measure = requests.length > 0 && (await relayMeter(relay));
  for (const [action, request] of requests) {
    const { around = (_, run) => run(), act = request } = request;
    await record(nameOf('API', action), (signal) => around(given, () => measure(() => act(given), signal)));
  }
  for (const [action, args] of commands) await record(nameOf('command', action), (signal) => timeCommand(relay, args(given), signal));
}

// As in ui.js, Chromium composites as it would with a GPU, and drops the draw calls.
const browser = await launchBrowser({}, AS_WITH_GPU);
try {
  for (const scene of SCENES) {
    for (const size of SIZES) await withCleanUp((t) => runScene(scene, size, browser, t));
  }
} finally {
  await browser.close();
  console.error(tableOf(results));
}
console.log(JSON.stringify(figuresOf(results, CAP_MS)));
