// Text on the canvas: its direction, diagrams, and a finger's way with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, DRAWN, settlesOn, steady, textbox } from '../support/browser.js';
import { clipboard, inSight, useConversations } from '../support/conversation.js';

const openConversation = useConversations(DRAWN);

const mermaid = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;

/** Where Chromium itself would put the middle of each word, were it to set the paragraph. */
function placesOfWords(paragraph) {
  const twin = paragraph.parentElement.appendChild(Object.assign(paragraph.cloneNode(true), { dir: 'auto' }));
  const places = [...twin.textContent.matchAll(/\p{L}+|\d+/gu)].map(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(twin.firstChild, index);
    range.setEnd(twin.firstChild, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return { word, x: x + width / 2, y: y + height / 2 };
  });
  twin.remove();
  return places;
}

test('Arabic and Hebrew lie where the browser would put them, and diagrams are pictures that fetch nothing', async (t) => {
  const { relay, model, session, page, reply } = await openConversation(t);
  const fetched = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  model.script({ text: 'שלום (Docker Compose) 🌊 42 مرحبا بالعالم!\n\nSay שלום 15 עולם now' });
  await session.say('Go');
  await button(reply, 'Copy reply').waitFor();
  await settlesOn(() => reply.getByRole('paragraph').count(), 2);
  for (const paragraph of await reply.getByRole('paragraph').all()) {
    for (const { word, x, y } of await steady(() => paragraph.evaluate(placesOfWords))) {
      await page.mouse.dblclick(x, y);
      await page.keyboard.press('ControlOrMeta+c');
      await settlesOn(() => clipboard(page), word);
    }
  }
  model.script({ text: '[ب](https://example.com/joined)قلم [ب](https://example.com/alone) قلم' });
  await session.say('Again');
  const widthOf = async (link) => (await reply.locator(`[href$=${link}]`).boundingBox()).width;
  // A letter keeps its narrow, joined form where a link ends.
  await settlesOn(async () => (await widthOf('joined')) < 0.6 * (await widthOf('alone')), true);
  await button(reply, 'Copy reply').waitFor();
  await textbox(page, 'Message').fill('مرحبا');
  await settlesOn(() => textbox(page, 'Message').evaluate((field) => field.matches(':dir(rtl)')), true);

  const isCached = () => page.evaluate(async () => Boolean(await caches.match('/diagram_worker.js')));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await settlesOn(isCached, false);
  assert.deepEqual(fetched.filter((address) => address.includes('diagram')), []);

  const bait = `${relay.origin}/bait`;
  const chart = `%%{init: {"securityLevel": "loose", "imageLabels": true, "themeCSS": "@import url(${bait});"}}%%
flowchart LR
  A[灯塔] --> B["<img src='${bait}' onerror='document.title=1'>"] --> C@{ img: "${bait}" }
  click A "javascript:document.title=1"`;
  model.script({ text: `${mermaid(chart)}\n\n${mermaid('flowchart LR\n  A -->')}` });
  await session.say('Draw it');
  const picture = reply.getByRole('img', { name: /^Diagram: .*灯塔/ });
  await reply.getByText(/This diagram cannot be drawn.*line 2/).waitFor();
  await settlesOn(() => reply.getByRole('code').textContent(), 'flowchart LR\n  A -->');
  await button(reply, 'Copy reply').waitFor();
  await picture.click();
  await settlesOn(async () => (await picture.screenshot()).length > 2000, true); // It is not blank.
  const light = await steady(() => picture.screenshot());

  await page.evaluate(() => {
    window.control = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
    window.control.loseContext();
  });
  await page.getByRole('alert').getByText('stopped drawing').waitFor();
  await page.evaluate(() => window.control.restoreContext());
  await settlesOn(async () => light.equals(await picture.screenshot()), true);

  await button(reply, 'Show source').click();
  await settlesOn(() => reply.getByRole('code').first().textContent(), chart);
  assert.deepEqual(fetched.filter((address) => !address.startsWith('data:') && address.includes('bait')), []);
  await settlesOn(() => page.title(), /Stemma$/);
  await settlesOn(isCached, true);
});

test('on a phone a finger scrolls, selects and copies, and the keyboard leaves the field in sight', async (t) => {
  const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
  const { model, session, page, log, reply } = await openConversation(t, phone);
  const columns = Array.from({ length: 12 }, (_, index) => `Column${index}`);
  const table = `|${columns.join('|')}|\n${'|-'.repeat(12)}|\n${'|x'.repeat(12)}|`;
  model.script({ text: `First.\n\n${'Filler.\n\n'.repeat(18)}${table}\n\nBoats leave at **dawn**` });
  await session.say('Go');
  await button(reply, 'Copy reply').waitFor();

  const cdp = await page.context().newCDPSession(page);
  const finger = (type, x, y) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y }] : [] });
  async function drag(x, y, right, down) {
    await finger('touchStart', x, y);
    for (const share of [0.2, 0.6, 1]) await finger('touchMove', x + right * share, y + down * share);
    // Not an end, which would fling.
    await finger('touchCancel');
  }

  const line = await steady(() => reply.getByText('Boats leave').boundingBox());
  await finger('touchStart', line.x + 20, line.y + 12);
  const bar = page.getByRole('toolbar', { name: 'Selection' });
  await bar.waitFor();
  await finger('touchEnd');
  await drag(line.x + 45, line.y + 30, 250, 0);
  await button(bar, 'Copy').tap();
  await settlesOn(() => clipboard(page), 'Boats leave at **dawn**');

  const header = reply.getByRole('columnheader', { name: 'Column5' });
  const before = await steady(() => header.boundingBox());
  assert(before.x > 390);
  await drag(340, before.y + 10, -300, 0);
  await settlesOn(async () => (await header.boundingBox()).x < before.x - 200, true);
  await drag(200, 150, 0, 450);
  await settlesOn(() => inSight(log, reply.getByText('First.')), true);

  // Safari's keyboard shrinks the visual viewport alone.
  const leaveHeight = (value) => {
    Object.defineProperty(visualViewport, 'height', { value, configurable: true });
    visualViewport.dispatchEvent(new Event('resize'));
  };
  const staysAboveKeyboard = (control) =>
    settlesOn(() => control.boundingBox().then(({ y, height }) => y > 0 && y + height <= 380), true);
  await textbox(page, 'Message').tap();
  await page.evaluate(leaveHeight, 380);
  await staysAboveKeyboard(textbox(page, 'Message'));
  await staysAboveKeyboard(button(page, 'Send'));

  await page.evaluate(leaveHeight, 700);
  await session.command('add_ideas', { ideas: ['One', 'Two', 'Three'].map((title) => ({ title, body: 'A\nB\nC' })) });
  await page.waitForURL(/beside/); // The first ideas change the address.
  await page.goto(`${session.address}/ideas`);
  const low = textbox(page.getByRole('article', { name: 'Idea 3' }), 'Title');
  await low.tap();
  await settlesOn(async () => (await low.boundingBox()).y > 380, true);
  await page.evaluate(leaveHeight, 380);
  await staysAboveKeyboard(low);
});
