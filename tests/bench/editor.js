// What a long document costs over a short one, in the main thread's CPU time. Each figure is a ratio within one run.
import assert from 'node:assert/strict';
import { button, DRAWN, launchBrowser, sourceText, textbox } from '../support/browser.js';
import { withCleanUp } from '../support/clean_up.js';
import { startRelay } from '../support/relay.js';
import { newTab } from './ui/tab.js';

const LONG_BYTES = Number(process.env.BENCH_BYTES ?? 2e6);
/** Enough to fill the window, so that both sides show as much. */
const SHORT_BYTES = 20e3;
const LINE_BYTES = Number(process.env.BENCH_LINE_BYTES ?? 200e3);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const COMMENTS = Number(process.env.BENCH_COMMENTS ?? 1000);
const BYTES_PER_COMMENT = 500;
const SCROLL = { frames: 60, pixels: 100 };
const KEYS = 'the tide turns at noon and again at dusk, and the boats go out. ';

/** @param {(index: number) => string} piece */
function textOf(bytes, piece) {
  const pieces = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1))) pieces.push(piece(pieces.length));
  return pieces.join('');
}
const sentence = (index) => `Boat ${index} leaves on the **morning** tide, and is back by \`dusk\`. 潮水退了。`;
const prose = (bytes) => textOf(bytes, (index) => `## Day ${index}\n\n${sentence(index).repeat(3)}\n\n- Nets\n- Ropes\n\n`);
const oneLine = (bytes) => textOf(bytes, sentence);

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The CPU time from the start of `act` until two frames after it. */
async function cost(tab, act) {
  const before = await tab.clocks();
  await act();
  await tab.page.evaluate(() => new Promise((done) => globalThis.requestAnimationFrame(() => globalThis.requestAnimationFrame(done))));
  return (await tab.clocks()).thread - before.thread;
}

/** Gives `measure` a tab at rest on a new document. `prepare` may first add to its session. */
async function onDocument({ relay, context }, body, measure, prepare = async () => {}, query = '') {
  const session = await relay.createSession();
  await prepare(session, await session.addDocument('Tides', body));
  const tab = await newTab(context);
  await tab.page.goto(`${session.address}/document${query}`);
  await button(tab.page, 'Edit').waitFor();
  await tab.rest();
  const figures = await measure(tab);
  await tab.page.close();
  return figures;
}

/** The mean, so that a single slow keystroke counts. */
async function keystroke(tab) {
  await tab.rest(1000);
  let sum = 0;
  for (const key of KEYS) sum += await cost(tab, () => tab.page.keyboard.press(key));
  assert((await sourceText(tab.page)).includes(KEYS));
  return sum / KEYS.length;
}

async function openAndType(tab) {
  const { page } = tab;
  const open = [];
  for (let round = 0; round < ROUNDS; ++round) {
    if (round > 0) await button(page, 'Done').click();
    await tab.rest();
    const { x, y } = await button(page, 'Edit').boundingBox();
    open.push(await cost(tab, () => page.mouse.click(x + 8, y + 8)));
    await textbox(page, 'Markdown').waitFor();
  }
  const key = await keystroke(tab);
  await page.keyboard.press('Control+End');
  return { open: median(open), key, keyAtEnd: await keystroke(tab) };
}

async function editing(bench) {
  const short = await onDocument(bench, prose(SHORT_BYTES), openAndType);
  const long = await onDocument(bench, prose(LONG_BYTES), openAndType);
  return {
    editor_open_ms: long.open,
    editor_open_ratio: long.open / short.open,
    editor_key_ms: long.key,
    editor_key_ratio: long.key / short.key,
    editor_end_key_ratio: long.keyAtEnd / short.keyAtEnd,
  };
}

async function editingOneLine(bench) {
  const short = await onDocument(bench, prose(SHORT_BYTES), openAndType);
  const line = await onDocument(bench, oneLine(LINE_BYTES), openAndType);
  return { editor_line_open_ratio: line.open / short.open, editor_line_key_ratio: line.key / short.key };
}

async function scrollAndType(tab) {
  const text = tab.page.getByRole('article', { name: 'Document' });
  const frames = [];
  for (let round = 0; round < ROUNDS; ++round) {
    // Each step follows the app's answer to the last, so that no frame serves two steps.
    const scroll = async (element, { frames: count, pixels }) => {
      for (let frame = 0; frame < count; ++frame) {
        element.scrollBy(0, pixels);
        await new Promise((done) => element.addEventListener('scroll', done, { once: true }));
        await new Promise(globalThis.requestAnimationFrame);
      }
    };
    frames.push((await cost(tab, () => text.evaluate(scroll, SCROLL))) / SCROLL.frames);
    await tab.rest();
  }
  const threads = await text.getByRole('group', { name: 'Comment by' }).count();
  return { threads, frame: median(frames), ...(await openAndType(tab)) };
}

async function commenting(bench) {
  const body = prose(COMMENTS * BYTES_PER_COMMENT);
  const addComments = async (session, { id, head }) => {
    const days = body.match(/^## /gm).length;
    for (let index = 0; index < COMMENTS; ++index) {
      const quote = `Boat ${Math.floor((index * days) / COMMENTS)} leaves`;
      const start = Buffer.byteLength(body.slice(0, body.indexOf(quote)));
      await session.command('add_comment', { artifact_id: id, version_id: head, quote, start, text: 'Is this still true in winter?' });
    }
  };
  const without = await onDocument(bench, body, scrollAndType, undefined, '?full');
  const many = await onDocument(bench, body, scrollAndType, addComments, '?full');
  assert(many.threads > 0 && without.threads === 0);
  return { comments_scroll_ms: many.frame, comments_scroll_ratio: many.frame / without.frame, comments_key_ratio: many.key / without.key };
}

/** Each gives an object of figures. */
const MEASURES = [editing, commenting, editingOneLine];

await withCleanUp(async (t) => {
  const { relay } = await startRelay(t);
  const browser = await launchBrowser({}, DRAWN);
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });
  context.setDefaultTimeout(300_000);
  const first = await context.newPage();
  await first.goto(relay.address);
  await textbox(first, 'Message').waitFor();
  await first.close();
  for (const measure of MEASURES) console.log(JSON.stringify(await measure({ relay, context })));
});
