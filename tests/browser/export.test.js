import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { button, settlesOn, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { zipEntry } from '../support/zip.js';

const openConversation = useConversations();
const HOSTILE = '</script><!--<script>document.title = "run"</script><img src="x.png">';

/** Gives the path of the saved file. */
async function save(page, relay, opener, format, ticks = []) {
  await button(page, opener).click();
  const dialog = page.getByRole('dialog');
  if (format === 'Web page') await button(dialog, format).click();
  for (const name of ticks) await dialog.getByRole('checkbox', { name }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(dialog, format === 'Web page' ? 'Save the page' : format).click()]);
  const path = join(relay.home, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('a web page opens from disk, read-only, with its explorer and without a request', async (t) => {
  const { relay, model, session, page, log } = await openConversation(t);
  await session.command('rename_session', { topic: 'Tides' });
  model.script({ text: '```js\nlet tide = 1;\n```' });
  await session.say(HOSTILE);
  await session.command('add_ideas', { ideas: [{ title: '复仇公主', body: '她带着一把刀。' }] });
  const [idea] = (await session.get()).ideas;
  await session.command('edit', { artifact_id: idea.id, base: idea.head, body: '她带着一瓶毒药。' });
  await settlesOn(() => textbox(page.getByRole('article', { name: 'Idea 1' }), 'Text').inputValue(), '她带着一瓶毒药。');

  const fromRelay = await (await page.request.get(`${relay.origin}${session.path}/export?format=html`)).body();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await relay.stop();
  const path = await save(page, relay, 'Export', 'Web page');
  assert(readFileSync(path).equals(fromRelay));

  const address = pathToFileURL(path).href;
  await page.goto('about:blank');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('websocket', (socket) => requests.push(socket.url()));
  await page.goto(address);
  await log.getByText(HOSTILE).waitFor();
  await page.getByText('她带着一瓶毒药。').waitFor();
  await settlesOn(() => page.title(), 'Tides · Stemma');
  await settlesOn(() => page.getByRole('textbox').count(), 0);

  await button(page, 'History').click();
  await page.getByRole('treeitem', { name: /^Version 1\b/ }).click();
  const panel = page.getByRole('region', { name: 'Selected version' });
  await panel.getByText('她带着一把刀。').waitFor();
  await settlesOn(() => panel.getByRole('button').allTextContents(), ['Compare with current']);
  assert.deepEqual(requests, [address]);

  await button(page, 'Export history').click();
  const [history] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name: 'Export as JSON' }).click()]);
  const saved = await history.path();
  assert.equal(JSON.parse(readFileSync(saved)).versions.length, 2);
});

test('a web page holds more than words, ideas and documents only where that is ticked', async (t) => {
  const { relay, model, session, page, log } = await openConversation(t, { files: { 'billing.py': 'RATE = 42' } });
  model.script({ reasoning: 'Musing.', tools: [{ name: 'read_file', input: { path: 'billing.py' } }] }, { text: 'It is read.' });
  await session.say('Read it');
  await log.getByText('It is read.').waitFor();
  const heldIn = (path) => ['It is read.', 'Musing.', 'RATE = 42'].filter((text) => readFileSync(path).includes(text));
  const ticked = heldIn(await save(page, relay, 'Export', 'Web page', ["The model's reasoning"]));
  assert.deepEqual(ticked, ['It is read.', 'Musing.']);
  const again = heldIn(await save(page, relay, 'Export', 'Web page'));
  assert.deepEqual(again, ['It is read.']);
});

test('Word, markdown, JSON and print need no relay', async (t) => {
  const { relay, session, page } = await openConversation(t);
  const shown = HOSTILE.replace('<img src="x.png">', 'x.png'); // A picture that the project lacks is its name.
  const body = `# Tide tables\n\n- 灯塔\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n${HOSTILE}\n`;
  await session.addDocument('Tide tables', body);
  await button(page, 'View Document').click();
  const json = await (await page.request.get(`${relay.origin}${session.path}/export?format=json`)).text();
  await relay.stop();

  const saved = [await save(page, relay, 'Export', 'Stemma JSON'), await save(page, relay, 'Export the document', 'Markdown')];
  assert.deepEqual(saved.map((path) => readFileSync(path, 'utf8')), [json, body]);
  const word = await save(page, relay, 'Export the document', 'Word');
  assert.match(word, /tide-tables\.docx$/);
  const xml = zipEntry(readFileSync(word), 'word/document.xml');
  const text = await page.evaluate((source) => new DOMParser().parseFromString(source, 'text/xml').documentElement.textContent, xml);
  assert.equal(text, `Tide tables灯塔ab12${shown}`);

  await page.evaluate(() => addEventListener('beforeprint', () => (window.printed = document.title)));
  await button(page, 'Export the document').click();
  await button(page, 'Print').click();
  await settlesOn(() => page.evaluate(() => window.printed), 'Tide tables');
  // Chromium ignores a second call so soon.
  await page.evaluate(() => Object.assign(window, { printed: '', print: () => (window.printed = document.title) }));
  await page.keyboard.press('Control+p');
  await settlesOn(() => page.evaluate(() => window.printed), 'Tide tables');
  await page.emulateMedia({ media: 'print' });
  await settlesOn(() => page.getByRole('cell').allTextContents(), ['1', '2']);
  await settlesOn(() => page.getByRole('paragraph').last().textContent(), shown);
  await settlesOn(() => page.getByRole('button').count(), 0);
});

test('an export goes on in a hidden tab', async (t) => {
  const { relay, session, page } = await openConversation(t);
  const body = 'Boats leave at **dawn**.\n\n'.repeat(8000);
  await session.addDocument('Tides', `${body}The end.`);
  await button(page, 'View Document').waitFor();
  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  // Playwright keeps every tab in sight, so this does what a browser does to a hidden one.
  await button(page.getByRole('dialog'), 'Word').evaluate((word) => {
    globalThis.requestAnimationFrame = () => 0;
    word.click();
    Object.defineProperty(globalThis.document, 'hidden', { value: true });
    globalThis.document.dispatchEvent(new Event('visibilitychange'));
  });
  const path = join(relay.home, 'tides.docx');
  await (await download).saveAs(path);
  assert.match(String(zipEntry(readFileSync(path), 'word/document.xml')), /The end\./);
});
