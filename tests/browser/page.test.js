// A document as it is read: its contents, links, tasks, formulas and pictures.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { button, hasFocus, settlesOn } from '../support/browser.js';
import { clipboard, inSight, savedExport, useConversations } from '../support/conversation.js';
import { zipEntry } from '../support/zip.js';

const openConversation = useConversations();

const FILLER = 'Boats leave at dawn.\n\n'.repeat(40);
const files = {
  'docs/map.png': readFileSync(join(import.meta.dirname, '../../web/icon-192.png')),
  'docs/plans/chart.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40" onload="fetch(\'/bait\')"><image href="/bait"/><rect width="80" height="40"/></svg>',
};

async function openDocument(t, body, options) {
  const opened = await openConversation(t, { files, ...options });
  const document = await opened.session.addDocument('Tides', body(opened.relay));
  await opened.page.goto(`${opened.session.address}/document/${document.id}?full`);
  return { ...opened, path: document.path, text: opened.page.getByRole('article', { name: 'Document', exact: true }) };
}

test('contents, links and footnotes lead through a document, and a task is ticked from the keyboard', async (t) => {
  const body = `# Tides\n\n[To the risks](#风险-1)[^a]\n\n- [ ] Order gauges\n\n## Plan\n\n${FILLER}## 风险 1\n\n${FILLER}[^a]: A note.\n`;
  const { relay, path, page, text } = await openDocument(t, () => body);
  const contents = page.getByRole('navigation', { name: 'Contents' });
  const current = () => contents.locator('[aria-current]').getAttribute('aria-label');
  const sees = (locator) => settlesOn(() => inSight(text, locator), true);
  const risks = text.getByRole('heading', { name: '风险 1' });

  const task = text.getByRole('checkbox', { name: 'Order gauges' });
  await task.press('Space');
  await settlesOn(() => relay.read(path), body.replace('[ ]', '[x]'));
  await settlesOn(() => task.isChecked(), true);
  await hasFocus(task);

  await text.getByRole('link', { name: '[1]' }).click();
  await sees(text.getByText('A note.'));
  await button(text, 'Back to where note 1 is cited').click();
  await text.getByRole('link', { name: 'To the risks' }).click();
  await sees(risks);
  await settlesOn(current, '风险 1');
  await button(text, 'Copy link to “风险 1”').click();
  const address = await clipboard(page);
  await button(contents, 'Plan').click();
  await sees(text.getByRole('heading', { name: 'Plan' }));
  await text.press('End');
  await settlesOn(current, '风险 1');

  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto('about:blank');
  await page.goto(address);
  await sees(risks);
  await button(page, 'Contents').click();
  await button(page.getByRole('dialog'), 'Tides').click();
  await sees(task);
});

test('formulas and pictures are shown offline, in print, in Word and in the web page', async (t) => {
  const body = ({ origin }) =>
    `# Tides\n\nIt costs $5 and $10, or $\\mathbb{R}^2$, not $\\nosuch{x}$.\n\n![Map](../map.png) ![Chart](chart.svg) ![Gone](gone.png) ![Far](${origin}/bait)\n`;
  const { relay, page, text } = await openDocument(t, body);
  const fetched = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  const NAMES = ['$\\mathbb{R}^2$', 'Map', 'Chart'];
  async function showsAll() {
    for (const name of NAMES) await text.getByRole('img', { name, exact: true }).waitFor();
    await text.getByRole('img', { name: /^gone.png cannot be shown/ }).waitFor();
    await text.getByText('It costs $5 and $10, or').waitFor();
    await text.getByText('not $\\nosuch{x}$.').waitFor();
  }
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.reload();
  await showsAll();

  await page.keyboard.press('Control+j');
  const word = readFileSync(await savedExport(page, relay, 'Word'));
  assert.deepEqual([...zipEntry(word, 'word/document.xml').matchAll(/descr="(.*?)"/g)].map(([, name]) => name), NAMES);
  assert.match(zipEntry(word, 'word/media/diagram2.png'), /^.PNG[^]{1000}/);
  await page.evaluate(() => {
    window.print = () => (window.printed = [...document.querySelectorAll('#printout img')].map((image) => image.naturalWidth && image.alt));
  });
  await button(page, 'Export').click();
  await button(page, 'Print').click();
  await settlesOn(() => page.evaluate(() => window.printed), NAMES);
  const exported = await savedExport(page, relay, 'Web page', 'Save the page');

  await relay.stop();
  await page.reload();
  await showsAll();
  await page.goto(pathToFileURL(exported).href);
  await page.getByRole('tab', { name: 'Document' }).click();
  await showsAll();
  assert.deepEqual(fetched.filter((address) => address.endsWith('/bait')), []);
});
