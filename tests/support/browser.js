// Chromium for the browser tests.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { chromium } from 'playwright-core';

/** Generous, since it only ever delays a failure. */
const PATIENCE_MS = 60_000;

function findChromium() {
  // The headless shell has no browser window to set up, and starts in a third of the time.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, 'The browser tests need Chromium. Put it on PATH, or set CHROMIUM to its path.');
  return found;
}

/** For whatever looks at pixels. Without a GPU, compositing costs half as much in software as through SwiftShader. */
export const DRAWN = ['--disable-gpu-compositing'];
/** The page works as it does with a GPU. Its commands are then dropped, not emulated at a few frames a second. */
export const AS_WITH_GPU = ['--disable-gl-drawing-for-tests'];

/** By default the canvas stays blank, which saves a fifth of a test's time. */
const launchOptions = (graphics = [...DRAWN, ...AS_WITH_GPU]) => ({
  executablePath: findChromium(),
  args: [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-background-networking',
    ...graphics,
  ],
});
const pageOptions = {
  viewport: { width: 1280, height: 800 },
  reducedMotion: 'reduce',
  permissions: ['clipboard-read', 'clipboard-write'],
};

/** Close it in the file's `after` hook. `options` are those of Playwright's `launch`. */
export const launchBrowser = (options = {}, graphics = undefined) => chromium.launch({ ...launchOptions(graphics), ...options });

/** Starts a browser of its own on the profile in `folder`. Close it with `page.context().close()`. */
export async function openProfile(t, folder, address, graphics) {
  return visit(t, await chromium.launchPersistentContext(folder, { ...launchOptions(graphics), ...pageOptions }), address);
}

/**
 * Opens `address` in a fresh profile that closes with test `t`. An uncaught error or a breach of the content
 * security policy fails the test. `options` are those of Playwright's `newContext`.
 */
export async function openPage(t, browser, address, options = {}) {
  return visit(t, await browser.newContext({ ...pageOptions, ...options }), address);
}

async function visit(t, context, address) {
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error().stack));
  context.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const textbox = (within, name) => within.getByRole('textbox', { name, exact: true });
/** The whole text of the source editor, which is no form field and so has no `inputValue`. */
export const sourceText = (within) => textbox(within, 'Markdown').evaluate((editor) => editor.value);

export async function sendMessage(page, text) {
  await textbox(page, 'Message').fill(text);
  await button(page, 'Send').click();
}

/** Waits until `read` gives `expected`, or a text that matches it. */
export async function settlesOn(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return (expected instanceof RegExp ? assert.match : assert.deepEqual)(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

/** What `read` gives once that has stopped changing: a place or a picture, to compare a later one with. */
export async function steady(read) {
  const readings = [];
  await settlesOn(async () => {
    readings.unshift(await read());
    return readings.length >= 3 && readings.slice(1, 3).every((earlier) => isDeepStrictEqual(earlier, readings[0]));
  }, true);
  return readings[0];
}

export const hasFocus = (locator) => settlesOn(() => locator.evaluate((element) => element.matches(':focus')), true);
