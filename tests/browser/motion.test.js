// Frames that draw only what moves, and leave the mirror behind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, DRAWN, settlesOn, steady, textbox } from '../support/browser.js';
import { clipboard, inSight, useConversations } from '../support/conversation.js';
import { chatgpt } from '../support/exports.js';
import { importFile } from '../support/import.js';
import { pause } from '../support/mock_model.js';
import { eventually } from '../support/relay.js';

const openConversation = useConversations(DRAWN);

/** Opens a session that holds `texts`, as questions and replies in turn. */
async function openImported(t, texts) {
  const opened = await openConversation(t);
  const { session } = await importFile(opened.relay, 'conversations.json', [chatgpt('long', 'Long', texts)]);
  await opened.page.goto(session.address);
  return opened;
}

/** Runs in the page. A WebGL canvas can be read only in the frame that drew it. */
async function scrollAndLook(scroller, steps) {
  const page = scroller.ownerDocument;
  for (const step of steps) {
    scroller.scrollBy(0, step);
    await new Promise((resolve) => page.defaultView.addEventListener('scroll', resolve, { capture: true, once: true }));
    await new Promise(requestAnimationFrame);
  }
  return page.querySelector('canvas').toDataURL();
}

test('a list that scrolls fast looks as it does at rest, and its mirror then catches up', async (t) => {
  const texts = Array.from({ length: 60 }, (_, index) => `Line ${index + 1}\n\n- **ferry** and \`tide\`\n- 灯塔`);
  const { page, log } = await openImported(t, texts);
  await log.getByText('Line 60').waitFor();
  await textbox(page, 'Message').blur();

  const moving = await log.evaluate(scrollAndLook, [...Array(7).fill(-300), -290]);
  await eventually(() => inSight(log, log.getByRole('article')));
  // Single steps are whole frames.
  await page.keyboard.press('Shift');
  await log.evaluate(scrollAndLook, [-50]);
  await page.keyboard.press('Shift');
  const atRest = await log.evaluate(scrollAndLook, [50]);
  assert(atRest === moving, 'The pictures differ.');
});

test('a click straight after scrolling lands on what is under the mouse', async (t) => {
  const texts = Array.from({ length: 60 }, (_, index) => `Line ${100 + index}`);
  const { page, log } = await openImported(t, texts);
  await log.getByText('Line 159').waitFor();
  const [above, last] = await steady(() => Promise.all([-2, -1].map((index) => button(log, 'Copy reply').nth(index).boundingBox())));
  await page.mouse.move(above.x + 5, above.y + 5);
  // The page's timers stand still, so only the press can make the mirror catch up.
  await page.evaluate(() => (window.setTimeout = () => 1));
  await log.evaluate(scrollAndLook, Array(10).fill(above.y - last.y));
  await settlesOn(() => inSight(log, log.getByRole('article')), false);
  await page.mouse.down();
  await page.mouse.up();
  await settlesOn(() => clipboard(page), 'Line 137');
});

test('among 2,000 messages in Chinese, a long paste is whole and a streaming reply leaves the reader in place', async (t) => {
  const han = (from, count) => String.fromCodePoint(...Array.from({ length: count }, (_, at) => 0x4e00 + ((from + at) % 20_000)));
  const texts = Array.from({ length: 2000 }, (_, index) => han(index * 150, 600));
  const { model, page, log } = await openImported(t, texts);
  await log.getByText(texts.at(-1)).waitFor();
  await page.evaluate(() => {
    const { texImage2D } = WebGL2RenderingContext.prototype;
    window.largestTexture = 0;
    WebGL2RenderingContext.prototype.texImage2D = function (...values) {
      window.largestTexture = Math.max(window.largestTexture, values[3] * values[4]);
      texImage2D.apply(this, values);
    };
  });

  const pasted = '潮声𠮷🌊，'.repeat(10_000);
  const steps = Array.from({ length: 20 }, pause);
  model.otherwise = (_, body) =>
    JSON.stringify(body.messages.at(-1)).includes(pasted)
      ? { text: ['Begun.', ...steps.flatMap((step, index) => [step, `\n\n${han(index * 50, 50)}`])] }
      : { text: 'A summary.' };
  await textbox(page, 'Message').focus();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), pasted);
  await page.keyboard.press('ControlOrMeta+v');
  await page.keyboard.press('Enter');
  await log.getByText('Begun.').waitFor();

  await log.press('Home');
  await log.getByText(texts[0]).waitFor();
  await log.evaluate(async (scroller) => {
    for (const step of [...Array(15).fill(1000), -200]) {
      scroller.scrollBy(0, step);
      await new Promise(requestAnimationFrame);
    }
  });
  await eventually(() => inSight(log, log.getByRole('article')));
  await page.keyboard.press('Shift');
  const places = () => log.getByRole('article').evaluateAll((all) => all.map((each) => [each.textContent, each.getBoundingClientRect().top]));
  const before = await steady(places);
  for (const step of steps) {
    step.release();
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await page.locator('#announcer').getByText('Begun.').waitFor({ state: 'attached' });
  await settlesOn(places, before);
  const largest = await page.evaluate(() => window.largestTexture);
  assert(largest > 0 && largest <= 2048 * 2048, `The atlas had ${largest} pixels.`);
});
