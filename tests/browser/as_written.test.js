// What was written is what is shown: on screen, in print, in Word and in a web page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { button, DRAWN, settlesOn, textbox } from '../support/browser.js';
import { savedExport, useConversations } from '../support/conversation.js';
import { zipEntry } from '../support/zip.js';

const openConversation = useConversations(DRAWN);

const LINES = ['工期3~5天，票价100~200元', '\\(x_{i} + y\\) and 2*3*4[^1]', '\\[\na\n=\nb\n\\]', '[^1]: 见附录'];
const CARD = '2*3*4 = **24**';
const mermaid = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;
const BROKEN = 'flowchart LR\n  A -->';

test('formulas, footnotes, cards and diagrams reach print, Word and the web page whole', async (t) => {
  const { relay, model, session, page, reply } = await openConversation(t);
  model.script({ text: LINES.join('\n\n') });
  await session.say('Go');
  await settlesOn(() => reply.getByRole('paragraph').allTextContents(), LINES);
  await session.command('add_ideas', { ideas: [{ title: 'Sum', body: CARD }] });
  // Its tab is never opened, so the export has to draw the diagram itself.
  await session.addDocument('Tides', `# Tides\n\n${mermaid('flowchart LR\n  Gauge --> 灯塔')}\n\n${mermaid(BROKEN)}\n`);
  await button(page, 'View Document').waitFor();

  const word = readFileSync(await savedExport(page, relay, 'Word'));
  const xml = zipEntry(word, 'word/document.xml');
  const text = await page.evaluate((source) => new DOMParser().parseFromString(source, 'text/xml').documentElement.textContent, xml);
  for (const each of [...LINES, CARD, BROKEN]) assert(text.includes(each.replaceAll('\n', '')), each);
  assert.match(xml, /descr="Gauge 灯塔".*r:embed="diagram1"/);
  assert.match(zipEntry(word, 'word/_rels/document.xml.rels'), /Id="diagram1"[^>]*Target="media\/diagram1.png"/);
  assert.match(zipEntry(word, 'word/media/diagram1.png'), /^.PNG[^]{1000}/);

  await page.evaluate(() => (window.print = () => (window.printed = document.querySelector('#printout img').naturalWidth > 0)));
  await button(page, 'Export').click();
  await button(page, 'Print').click();
  await settlesOn(() => page.evaluate(() => window.printed), true);
  const printed = await page.locator('#printout').textContent();
  for (const each of [...LINES, CARD, BROKEN]) assert(printed.includes(each), each);

  await page.goto(pathToFileURL(await savedExport(page, relay, 'Web page', 'Save the page')).href);
  await settlesOn(() => reply.getByRole('paragraph').allTextContents(), LINES);
  await page.getByRole('tab', { name: 'Ideas' }).click();
  await button(page, 'History').click();
  await page.getByRole('region', { name: 'Selected version' }).getByText(CARD).waitFor();
  await page.getByRole('tab', { name: 'Document' }).click();
  const picture = page.getByRole('img', { name: 'Diagram: Gauge 灯塔' });
  await settlesOn(async () => (await picture.screenshot()).length > 1500, true);
  await page.getByRole('code').getByText('A -->').waitFor();
});

test('a pasted list loses no word, and says what it leaves out', async (t) => {
  const { session, page } = await openConversation(t);
  await button(page, 'Show the side pane').click();
  await button(page, 'Paste a list').click();
  await textbox(page, 'List').fill('点子\n1. 点灯\n2. 写信');
  await page.getByText('Left out, as a heading: 点子').waitFor();
  await textbox(page, 'List').fill('他住在海边。\n他每天做三件事：\n1. 点灯\n2. 写信');
  await page.getByText('3 ideas').waitFor();
  await button(page, 'Add').click();
  const texts = async () => (await session.get()).ideas.map(({ title, body }) => title + body);
  await settlesOn(texts, ['他住在海边。\n他每天做三件事：', '点灯', '写信']);
});

test('on a phone the selected version can have the whole pane', async (t) => {
  const { session, page } = await openConversation(t, { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });
  await session.command('add_ideas', { ideas: [{ title: 'Sum', body: CARD }] });
  await page.waitForURL(/beside/); // The first ideas change the address.
  await page.goto(`${session.address}/ideas`);
  await button(page, 'History').tap();
  const panel = page.getByRole('region', { name: 'Selected version' });
  await button(page, 'Hide the graph').tap();
  await settlesOn(async () => (await panel.boundingBox()).height > 500, true);
  await button(page, 'Show the graph').tap();
  await page.getByRole('treeitem', { name: /^Version 1/, selected: true }).waitFor();
});
