// A browser on a new session of its own relay.
import { join } from 'node:path';
import { after, before } from 'node:test';
import { button, launchBrowser, openPage, textbox } from './browser.js';
import { startRelay } from './relay.js';

/** Call once, at the top of a test file. Gives the function with which each test opens its conversation. */
export function useConversations(graphics) {
  let browser;
  before(async () => (browser = await launchBrowser({}, graphics)));
  after(() => browser.close());

  return async (t, { files, config, ...pageOptions } = {}) => {
    const { relay, model } = await startRelay(t, { files, config });
    const session = await relay.createSession();
    const page = await openPage(t, browser, relay.address, pageOptions);
    await textbox(page, 'Message').waitFor();
    await page.goto(session.address);
    const log = page.getByRole('log', { name: 'Conversation' });
    await log.waitFor();
    const reply = log.getByRole('article', { name: 'Reply' }).last();
    return { relay, model, session, page, log, reply };
  };
}

/** Exports the session by these buttons of the dialog. Gives the file's path. */
export async function savedExport(page, relay, ...presses) {
  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  for (const name of presses) await button(page.getByRole('dialog'), name).click();
  const path = join(relay.home, (await download).suggestedFilename());
  await (await download).saveAs(path);
  return path;
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Whether any of `inner` can be seen in the scroller `outer`. */
export async function inSight(outer, inner) {
  const [frame, boxes] = await Promise.all([
    outer.boundingBox(),
    inner.evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON())),
  ]);
  return boxes.some(({ top, bottom }) => bottom > frame.y && top < frame.y + frame.height);
}
