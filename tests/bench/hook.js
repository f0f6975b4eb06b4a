// From the start of Claude Code's hook until its plan is painted, beside opening the same session by its address.
import { spawn } from 'node:child_process';
import { watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DRAWN, launchBrowser } from '../support/browser.js';
import { withCleanUp } from '../support/clean_up.js';
import { catchOpened, hookInput, onPlan, startHook, stopDetached } from '../support/plans.js';
import { startRelay } from '../support/relay.js';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 9);
const PLANNOTATOR = process.env.STEMMA_BENCH_PLANNOTATOR;
const FIRST_WORDS = 'A hold lasts ten minutes.';
const step = (index) => `## Step ${index}\n\nChange \`book()\` in \`berths/booking.py\`, so that berth ${index} is held.\n\n- Add a test.\n- Run it.\n`;
const PLAN = `# Hold berths\n\n${FIRST_WORDS}\n\n${Array.from({ length: 40 }, (_, index) => step(index)).join('\n')}`;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs in the page. */
function notePaint(words) {
  globalThis.painted = new Promise((done) => {
    const changes = new globalThis.MutationObserver(() => {
      if (!globalThis.document.body?.textContent.includes(words)) return;
      changes.disconnect();
      globalThis.requestAnimationFrame(() => done(Date.now()));
    });
    changes.observe(globalThis.document, { subtree: true, childList: true });
  });
}

/** The time from the call of `getAddress` until a new tab has painted the plan at the address that it gives. */
async function timeUntilPainted(context, getAddress) {
  const page = await context.newPage();
  await page.addInitScript(notePaint, FIRST_WORDS);
  const start = Date.now();
  await page.goto(await getAddress(), { waitUntil: 'commit' });
  const taken = (await page.evaluate(() => globalThis.painted)) - start;
  await page.close();
  return taken;
}

await withCleanUp(async (t) => {
  const { relay } = await startRelay(t, { driver: null, files: { 'berths/booking.py': 'def book():\n    pass\n' } });
  const opened = catchOpened(relay);
  const browser = await launchBrowser({}, DRAWN);
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });

  let hook;
  const openedBy = (start) => () =>
    new Promise((done) => {
      const before = opened().length;
      const watcher = watch(relay.folder, () => opened().length > before && (watcher.close(), done(opened().at(-1))));
      start();
    });
  const throughHook = (thread) => openedBy(() => (hook = startHook(t, relay, PLAN, { thread, flags: ['--data', relay.data] })));

  async function timePlannotator() {
    let peer;
    const taken = await timeUntilPainted(context, openedBy(() => (peer = spawn(PLANNOTATOR, { env: relay.env, cwd: relay.project })).stdin.end(hookInput(relay, PLAN))));
    peer.kill('SIGKILL');
    return taken;
  }

  const times = { running: [], address: [], starting: [], peer: [] };
  // The first round fills the browser's cache, and is not counted.
  for (let round = 0; round <= ROUNDS; ++round) {
    const running = await timeUntilPainted(context, throughHook(`running ${round}`));
    const address = await timeUntilPainted(context, hook.address);
    await onPlan(await hook.session(), 'sign_off', { verdict: 'approve' });
    if (round > 0) times.running.push(running), times.address.push(address);
    if (round > 0 && PLANNOTATOR) times.peer.push(await timePlannotator());
  }

  // On the same port, so that the browser's cache still serves.
  await relay.stop();
  writeFileSync(join(relay.data, 'config.toml'), `port = ${relay.port}`);
  for (let round = 0; round < ROUNDS; ++round) {
    times.starting.push(await timeUntilPainted(context, throughHook(`starting ${round}`)));
    hook.child.kill();
    await stopDetached(relay.data);
  }

  const [running, address, starting] = [times.running, times.address, times.starting].map(median);
  console.log(JSON.stringify({ hook_ms: running, hook_cold_ms: starting, address_ms: address, hook_ratio: running / address, hook_cold_ratio: starting / address }));
  if (PLANNOTATOR) console.log(JSON.stringify({ plannotator_ms: median(times.peer), plannotator_ratio: running / median(times.peer) }));
});
