import { after, test } from 'node:test';
import { button, DRAWN, hasFocus, launchBrowser, openPage, settlesOn, steady, textbox } from '../support/browser.js';
import { startRelay } from '../support/relay.js';

const browser = await launchBrowser({}, DRAWN);
after(() => browser.close());

/** An empty session on screen, with focus in its message field. */
async function openSession(t) {
  const { relay, model } = await startRelay(t);
  model.otherwise = { text: 'Noted.' };
  const session = await relay.createSession();
  const page = await openPage(t, browser, relay.address);
  await page.getByRole('link', { name: 'Untitled' }).click();
  await page.getByRole('log').waitFor({ state: 'attached' });
  const field = textbox(page, 'Message');
  await hasFocus(field);
  const cdp = await page.context().newCDPSession(page);
  const compose = (text) => cdp.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  const sent = async () => (await session.get()).messages.filter(({ role }) => role === 'user').map(({ content }) => content);
  return { page, field, cdp, session, compose, sent };
}

const imeEnter = (cdp) => cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });

test('the Enter that confirms a composition sends nothing, in either order of events', async (t) => {
  const { page, field, cdp, compose, sent } = await openSession(t);
  await compose('dengta');
  await imeEnter(cdp);
  await cdp.send('Input.insertText', { text: '灯塔' });
  await settlesOn(() => field.inputValue(), '灯塔');

  // Safari ends the composition first.
  await compose('shouren');
  await cdp.send('Input.insertText', { text: '守人' });
  await imeEnter(cdp);
  await settlesOn(() => field.inputValue(), '灯塔守人');

  await page.keyboard.press('Enter');
  await settlesOn(sent, ['灯塔守人']);
});

test('a composition outlasts Backspace and a reply that arrives meanwhile', async (t) => {
  const { page, field, cdp, session, compose } = await openSession(t);
  await field.fill('第三章');
  await compose('haian');
  await session.say('From another tab');
  await page.getByRole('log').getByText('Noted.').waitFor();
  for (const left of ['haia', 'hai']) {
    await cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Backspace', windowsVirtualKeyCode: 229 });
    await compose(left);
  }
  await settlesOn(() => field.inputValue(), '第三章hai');
  await cdp.send('Input.insertText', { text: '海' });
  await settlesOn(() => field.inputValue(), '第三章海');
});

test('a paste arrives once and whole, grows the field, and can be undone', async (t) => {
  const { page, field, sent } = await openSession(t);
  const paste = async (text) => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press('ControlOrMeta+v');
  };
  const oneLine = (await steady(() => field.boundingBox())).height;
  await paste('甲\r\n乙 🌊');
  await settlesOn(() => field.inputValue(), '甲\n乙 🌊');
  await settlesOn(async () => (await field.boundingBox()).height, 2 * oneLine);
  await page.keyboard.press('ControlOrMeta+z');
  await settlesOn(() => field.inputValue(), '');

  const long = '潮声𠮷🌊，'.repeat(10_000);
  await paste(long);
  await page.keyboard.press('Enter');
  await settlesOn(sent, [long]);
});

test('an idle page draws nothing', async (t) => {
  const { page, field } = await openSession(t);
  await page.evaluate(() => {
    const { drawElements } = WebGL2RenderingContext.prototype;
    window.draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...values) {
      ++window.draws;
      drawElements.apply(this, values);
    };
  });
  await field.fill('awake');
  await settlesOn(async () => (await page.evaluate(() => window.draws)) > 0, true);
  const drawsInThirtyFrames = async () => {
    window.draws = 0;
    for (let frame = 0; frame < 30; ++frame) await new Promise(requestAnimationFrame);
    return window.draws;
  };
  await settlesOn(() => page.evaluate(drawsInThirtyFrames), 0);
});

test('a change of pixel ratio keeps every size, and a click on the edge of Send lands', async (t) => {
  const { page, field, cdp, sent } = await openSession(t);
  const box = await steady(() => button(page, 'Send').boundingBox());
  const canvasPixels = () => page.locator('canvas').evaluate(({ width, height }) => [width, height]);
  const expected = [];
  for (const ratio of [1.5, 2, 1]) {
    // Chromium's emulation may change the ratio without any event, so this also resizes, as a zoom does.
    for (const height of [700, 800]) {
      const metrics = { width: 1280, height, deviceScaleFactor: ratio, mobile: false };
      await cdp.send('Emulation.setDeviceMetricsOverride', metrics);
      await settlesOn(canvasPixels, [1280 * ratio, height * ratio]);
    }
    await settlesOn(() => button(page, 'Send').boundingBox(), box);
    expected.push(`At ${ratio}`);
    await field.fill(expected.at(-1));
    await page.mouse.click(box.x + box.width - 1, box.y + box.height / 2);
    await settlesOn(sent, expected);
  }
});

test('a button lights up under the mouse, and the edge of the side pane follows a drag', async (t) => {
  const { page } = await openSession(t);
  const opener = button(page, 'Show the side pane');
  const clip = await steady(() => opener.boundingBox());
  const plain = await steady(() => page.screenshot({ clip }));
  const isLit = async () => !plain.equals(await page.screenshot({ clip }));
  await opener.hover();
  await settlesOn(isLit, true);
  await page.mouse.move(clip.x - 50, clip.y + 200);
  await settlesOn(isLit, false);

  await opener.click();
  const edge = async () => Math.round((await page.getByRole('complementary').boundingBox()).x);
  const before = await steady(edge);
  await page.mouse.move(before + 3, 400);
  await page.mouse.down();
  await page.mouse.move(before - 57, 420, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(before - 100, 420);
  await settlesOn(edge, before - 60);
});

test('a lost WebGL context comes back with the same picture', async (t) => {
  const { page, field } = await openSession(t);
  await field.fill('A draft');
  const picture = () => page.getByRole('navigation').screenshot();
  const before = await steady(picture);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    await Promise.all([next('webglcontextlost'), control.loseContext()]);
    await Promise.all([next('webglcontextrestored'), control.restoreContext()]);
  });
  await settlesOn(async () => before.equals(await picture()), true);
  await settlesOn(() => field.inputValue(), 'A draft');
});

test('letters that were kept in a file that has been cut short are drawn again', async (t) => {
  const { page } = await openSession(t);
  const picture = () => button(page, 'Settings').screenshot();
  const before = await steady(picture);
  await settlesOn(() => page.evaluate(async () => Boolean(await caches.match('glyphs'))), true);
  await page.goto(new URL('/favicon.svg', page.url()).href); // Where nothing saves it anew.
  await page.evaluate(async () => {
    const cache = await caches.open('glyphs');
    const file = await (await cache.match('glyphs')).arrayBuffer();
    await cache.put('glyphs', new Response(file.slice(0, 4 + new Uint32Array(file, 0, 1)[0])));
  });
  await page.goBack();
  await settlesOn(async () => before.equals(await picture()), true);
});

test('a browser without WebGL is told so', async (t) => {
  const { relay } = await startRelay(t);
  const page = await openPage(t, browser, 'about:blank');
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(relay.address);
  await page.getByRole('alert').getByText('Turn on graphics acceleration').waitFor();
});
