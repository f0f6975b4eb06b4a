import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { button, hasFocus, settlesOn, textbox } from '../support/browser.js';
import { savedExport, useConversations } from '../support/conversation.js';
import { mappedDesign } from '../support/mapped_design.js';

const openConversation = useConversations();
const box = (page, name) => page.getByRole('tree', { name: 'What led to what' }).getByRole('treeitem', { name });
const selection = (page) => page.getByRole('region', { name: 'Selected on the map' });

test('the map tells a design, leads to its parts, and picks up a rejected option in a fork', async (t) => {
  const { relay, model, session, page, log } = await openConversation(t);
  const document = await mappedDesign(session, model);
  await session.post('handoff', { artifact_path: document.path });
  await page.goto(`${session.address}/ideas`);
  await page.getByRole('tab', { name: 'Map' }).click();
  await box(page, /^Handoff: Berth holds/).waitFor();

  await box(page, /^Decision: Holds are rows/).click();
  await box(page, /^Option taken: SQLite.*led to the selection/).waitFor();
  await box(page, /^Document: Berth holds.*rests on the selection/).waitFor();
  await page.keyboard.press('ArrowLeft');
  await hasFocus(box(page, /^Option taken: SQLite/));

  await button(page, 'Search and filter').click();
  await textbox(page, 'Search the map').fill('version 2 berth');
  await textbox(page, 'Search the map').press('Enter');
  await button(selection(page), 'Open').click();
  await page.getByRole('region', { name: 'Selected version' }).getByText('It lasts ten minutes.').waitFor();

  await page.getByRole('tab', { name: 'Map' }).click();
  await button(page, 'Replay').click();
  await button(page, 'Next step').click();
  await settlesOn(() => box(page, /./).count(), 2);
  await button(page, 'End the replay').click();
  await button(page, 'More for the map').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name: 'Export as SVG' }).click()]);
  await settlesOn(async () => readFileSync(await download.path(), 'utf8'), /<text [^>]*>Rejected option<\/text>/);
  const exported = await savedExport(page, relay, 'Web page', 'Save the page');

  await box(page, /^Rejected option: Redis/).click();
  await button(selection(page), 'Pick up in a fork').click();
  await page.getByRole('heading', { name: 'Berth holds (fork)' }).waitFor();
  await settlesOn(() => textbox(page, 'Message').inputValue(), 'Redis, with an expiry');
  await button(log, 'In memory only').waitFor();

  await button(page, 'Show the side pane').click();
  await page.getByRole('tab', { name: 'Map' }).click();
  await page.getByRole('radio', { name: 'Project' }).click();
  await box(page, /^Session: Berth holds,/).click();
  await box(page, /^Session: Berth holds \(fork\).*rests on the selection/).waitFor();
  await button(selection(page), 'Open').click();
  await page.waitForURL(`${session.address}/map`);

  await page.goto(pathToFileURL(exported).href);
  await page.getByRole('tab', { name: 'Map' }).click();
  await box(page, /^Rejected option: Redis/).click();
  await button(selection(page), 'Open').waitFor();
  await settlesOn(() => page.getByRole('button', { name: /fork/ }).or(box(page, /Auction|Holds are rows/)).count(), 0);

  // On a phone the two options stand one above the other, so that their labels have room.
  await page.setViewportSize({ width: 390, height: 1400 });
  const widths = () => Promise.all([/^Option taken/, /^Rejected option: Redis/].map(async (name) => (await box(page, name).boundingBox()).width > 250));
  await settlesOn(widths, [true, true]);
});
