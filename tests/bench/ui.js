// The app beside its peer, a React page, in one browser and on one content. docs/benchmarks.md gives the method.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AS_WITH_GPU, openProfile, sendMessage, textbox } from '../support/browser.js';
import { withCleanUp } from '../support/clean_up.js';
import { eventually, listenOn } from '../support/relay.js';
import { startPeer, startStemma } from './ui/apps.js';
import { startBarePage } from './ui/bare_page.js';
import { conversation, sections } from './ui/content.js';
import { countFrames, scrollUp, textInSight } from './ui/probes.js';
import { newTab, openTab } from './ui/tab.js';

const ONLY = new RegExp(process.env.STEMMA_BENCH_ONLY ?? '');
const SAMPLES = 7;
const OPENINGS = 15;
const CHUNK_LENGTH = 40;
/** Longer than a frame, so that no frame serves two chunks. */
const CHUNK_PAUSE_MS = 25;
const SLOW_PAUSE_MS = 500;
/** Enough that each sample holds several of the frames in which the mirror catches up. */
const SLOW_LENGTH = 2_500;
const SCROLL = { frames: 30, pixels: 200 };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const print = (figures) => console.log(JSON.stringify(figures));

/** Medians of what `sample` gives for each subject. They take turns, so that all meet the same noise. */
async function inTurn(subjects, sample, rounds = SAMPLES) {
  const samples = subjects.map(() => []);
  for (let round = 0; round < rounds; ++round) {
    for (const [index, subject] of subjects.entries()) samples[index].push(await sample(subject, round));
  }
  return samples.map((own) => Object.fromEntries(Object.keys(own[0]).map((name) => [name, median(own.map((each) => each[name]))])));
}

function printBeside(name, ours, theirs) {
  print({ [`${name}_ms`]: ours, [`peer_${name}_ms`]: theirs, [`${name}_ratio`]: ours / theirs });
}

const printFloor = (name, bare, theirs) => print({ [`bare_${name}_ms`]: bare, [`bare_${name}_ratio`]: bare / theirs });

async function withBareTab(context, bare, use) {
  const tab = await newTab(context);
  await tab.page.goto(bare.address);
  await tab.rest();
  return use(tab).finally(() => tab.page.close());
}

async function withTab(context, session, use, ...probes) {
  const tab = await openTab(context, session, ...probes);
  const result = await use(tab);
  await tab.page.close();
  return result;
}

/** Gives the app a session of 2,000 messages and one of 20,000, both in the browser's store and opened before. */
async function addSessions(context, app) {
  const sessions = [];
  for (const count of [2_000, 20_000]) sessions.push({ app, count, address: await app.addSession(`${count}`, conversation(count)) });
  const home = await newTab(context);
  await home.page.goto(app.home);
  await textbox(home.page, 'Message').waitFor();
  await home.rest(3000);
  await home.page.close();
  for (const session of sessions) session.firstMs = await withTab(context, session, ({ untilShown }) => untilShown.thread);
  return sessions;
}

async function measureOpening(context, sessions) {
  const [ours, theirs, long, theirsLong] = await inTurn(sessions, (session) =>
    withTab(context, session, ({ untilShown, untilRest }) => ({ ...untilShown, rest: untilRest.thread })),
    OPENINGS,
  );
  printBeside('open', ours.thread, theirs.thread);
  printBeside('open_20k', long.thread, theirsLong.thread);
  print({ open_growth_10x: long.thread / ours.thread });
  printBeside('open_all_threads', ours.process, theirs.process);
  printBeside('open_clock', ours.wall, theirs.wall);
  printBeside('rest', ours.rest, theirs.rest);
  printBeside('rest_20k', long.rest, theirsLong.rest);
}

/** Chromium stores compiled WebAssembly only once a tab has been open for some minutes, as a person's would be. */
async function stayUntilCodeIsKept(context, session) {
  const opensFromKeptCode = async () => {
    await context.browser().startTracing(undefined, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
    await withTab(context, session, () => {});
    return (await context.browser().stopTracing()).includes('v8.wasm.moduleCacheHit');
  };
  await withTab(context, session, async () => {
    for (let minutes = 0; !(await opensFromKeptCode()); ++minutes) {
      assert(minutes < 40, 'Chromium has not kept the code.');
      await sleep(60_000);
    }
  });
}

async function measureReopening(context, sessions) {
  await stayUntilCodeIsKept(context, sessions[0]);
  const [ours, theirs] = await inTurn(sessions, (session) => withTab(context, session, ({ untilShown }) => untilShown), OPENINGS);
  printBeside('reopen', ours.thread, theirs.thread);
  printBeside('reopen_all_threads', ours.process, theirs.process);
}

/** Gives the cost of a frame. */
async function scroll(tab) {
  const [{ frame }] = await inTurn([tab], async () => {
    const before = await tab.clocks();
    await tab.page.evaluate(scrollUp, SCROLL);
    return { frame: ((await tab.clocks()).thread - before.thread) / SCROLL.frames };
  });
  return frame;
}

async function measureScrolling(context, sessions, bare) {
  const sampleTab = async (tab) => {
    const frame = await scroll(tab);
    await tab.rest();
    const [, number] = /Message (\d+):/.exec(await tab.page.evaluate(textInSight));
    assert(sessions[0].count - number > (SAMPLES * SCROLL.frames * SCROLL.pixels) / 400, `It only got to message ${number}.`);
    return { frame };
  };
  const [ours, theirs] = await inTurn(sessions, (session) => withTab(context, session, sampleTab), 3);
  printBeside('scroll', ours.frame, theirs.frame);
  printFloor('scroll', await withBareTab(context, bare, scroll), theirs.frame);
}

/** Streams `text` to each `{ tab, reply }`. They take turns chunk by chunk. Gives what a chunk costs each. */
async function stream(readers, text, pauseMs = CHUNK_PAUSE_MS) {
  const chunks = text.match(new RegExp(`.{1,${CHUNK_LENGTH}}`, 'gs'));
  const readClocks = () => Promise.all(readers.map(async ({ tab }) => (await tab.clocks()).thread));
  const [costs] = await inTurn([readers], async (_, round) => {
    const batch = chunks.slice(...[round, round + 1].map((edge) => Math.round((edge * chunks.length) / SAMPLES)));
    const before = await readClocks();
    for (const chunk of batch) {
      for (const { reply } of readers) {
        reply.write(chunk);
        await sleep(pauseMs / readers.length);
      }
    }
    return (await readClocks()).map((after, index) => (after - before[index]) / batch.length);
  });
  return Object.values(costs);
}

async function startReply({ tab, app }) {
  const [reply] = await Promise.all([app.nextReply(), sendMessage(tab.page, 'Write the design.')]);
  await textbox(tab.page, 'Message').blur(); // A caret blinks by the clock.
  reply.write('Here it is.\n\n');
  await tab.rest();
  return { tab, reply };
}

async function finishReply({ tab, reply }) {
  reply.write('That is all.');
  await eventually(async () => (await tab.page.evaluate(textInSight)).includes('That is all.'), 'the end of the reply');
  reply.end();
  await tab.rest();
}

/** A reply of 100 KB that starts and ends with the same 12 KB, after one that has warmed the compilers up. */
async function measureStreaming(context, sessions, bare) {
  const opened = [];
  for (const session of sessions) opened.push({ app: session.app, tab: await openTab(context, session) });

  const warming = await Promise.all(opened.map(startReply));
  await stream(warming, sections(4_000, 1));
  const slow = await stream(warming, sections(SLOW_LENGTH, 4), SLOW_PAUSE_MS);
  await Promise.all(warming.map(finishReply));

  const edge = sections(12_000, 2);
  const readers = await Promise.all(opened.map(startReply));
  const start = await stream(readers, edge);
  for (const { tab, reply } of readers) {
    reply.write(sections(100_000 - 2 * edge.length, 3));
    await tab.rest();
  }
  const end = await stream(readers, edge);
  await Promise.all(readers.map(finishReply));
  for (const { tab } of opened) await tab.page.close();

  printBeside('chunk', ...start);
  printFloor('chunk', ...(await withBareTab(context, bare, (tab) => stream([{ tab, reply: bare }], edge))), start[1]);
  printBeside('slow_chunk', ...slow);
  const slowFloor = await withBareTab(context, bare, (tab) => stream([{ tab, reply: bare }], sections(1_000, 4), SLOW_PAUSE_MS));
  printFloor('slow_chunk', ...slowFloor, slow[1]);
  print({ chunk_growth: end[0] / start[0], peer_chunk_growth: end[1] / start[1] });
}

async function idleFrames({ page }) {
  const count = () => page.evaluate(() => globalThis.frameCount);
  const before = await count();
  assert(before > 0);
  await sleep(5000);
  return (await count()) - before;
}

/** The memory that is the tab's process's own, as Linux counts it: heaps, the WebAssembly's memory, and compiled code. */
async function memoryMb(context, tab) {
  await tab.page.evaluate(scrollUp, { ...SCROLL, frames: 100 });
  await tab.rest();
  const browser = await context.browser().newBrowserCDPSession();
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const { process } = await tab.clocks();
  const distance = ({ cpuTime }) => Math.abs(cpuTime * 1000 - process);
  const [{ id }] = processInfo.filter(({ type }) => type === 'renderer').sort((a, b) => distance(a) - distance(b));
  return (/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1] * 1024) / 1e6;
}

/** What a new profile fetches of the site, in KB on the wire: until the app can be used, and in all. */
async function download(run, context, app) {
  const { origin, host, hash } = new URL(app.home);
  const bytes = { app: 0, all: 0 };
  let isStarted = false;
  const meter = createServer((request, response) => {
    const headers = { ...request.headers, host, origin };
    isStarted ||= request.url === '/service_worker.js';
    const isForOffline = isStarted;
    const forwarded = forward(origin + request.url, { method: request.method, headers }, (answer) => {
      answer.on('data', ({ length }) => {
        bytes.all += length;
        if (!isForOffline) bytes.app += length;
      });
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(forwarded.on('error', () => response.destroy()));
  });
  const page = await context.newPage();
  await page.goto(`http://127.0.0.1:${await listenOn(run, meter)}/${hash}`);
  await textbox(page, 'Message').waitFor();
  if (app.name === 'stemma') await page.evaluate('navigator.serviceWorker.ready');
  await page.close();
  return { app: bytes.app / 1000, all: bytes.all / 1000 };
}

await withCleanUp(async (run) => {
  const apps = [await startStemma(run), await startPeer(run)];
  const bare = await startBarePage(run);
  const profile = mkdtempSync(join(tmpdir(), 'stemma-bench-'));
  run.after(() => rmSync(profile, { recursive: true }));
  const context = (await openProfile(run, profile, 'about:blank', AS_WITH_GPU)).context();

  const [ours, theirs] = [await download(run, context, apps[0]), await download(run, context, apps[1])];
  print({ download_kb: ours.app, download_offline_kb: ours.all, peer_download_kb: theirs.app });

  const [[ourShort, ourLong], [theirShort, theirLong]] = [await addSessions(context, apps[0]), await addSessions(context, apps[1])];
  print({ first_open_ms: ourShort.firstMs, first_open_20k_ms: ourLong.firstMs });
  const [short, long] = [[ourShort, theirShort], [ourLong, theirLong]];

  const memoryOf = (session) => withTab(context, session, (tab) => memoryMb(context, tab));
  const parts = {
    open: () => measureOpening(context, [...short, ...long]),
    reopen: () => measureReopening(context, short),
    scroll: () => measureScrolling(context, short, bare),
    idle: async () => print({ idle_frames: await withTab(context, short[0], idleFrames, countFrames) }),
    memory: async () => print({ memory_20k_mb: await memoryOf(long[0]), peer_memory_20k_mb: await memoryOf(long[1]) }),
    chunk: () => measureStreaming(context, short, bare),
  };
  for (const [name, measure] of Object.entries(parts)) if (ONLY.test(name)) await measure();
});
