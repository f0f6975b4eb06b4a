// What several scenes do.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { button, sendMessage, textbox } from '../../support/browser.js';
import { place, placesIn } from './texts.js';

/** Longer than the pause after which the app works on a whole text. */
const TYPING_PAUSE_MS = 800;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const role = (within, kind, name) => within.getByRole(kind, { name }).first();
export const press = (name) => (page) => button(page, name).first().click();
export const dataOf = (relay) => ['--data', relay.data];
export const projectOf = async (relay) => `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}`;

/** Reads an answer of any size without keeping it. */
export async function drain(relay, path) {
  const response = await fetch(relay.origin + path, { headers: { authorization: `Bearer ${relay.token}` } });
  assert.equal(response.status, 200);
  await response.body.pipeTo(new WritableStream());
}

export async function open(page, address, proof) {
  await page.goto(address);
  await proof.waitFor();
}

export const openDocument = (page, { session }) => open(page, `${session.address}/document`, button(page, 'Edit'));

export const mapOf = (page) => page.getByRole('tree', { name: 'What led to what' });
export const openMap = (page, { session }) => open(page, `${session.address}/map`, mapOf(page));

export async function scroll(page, over) {
  await over.hover();
  for (let step = 0; step < 5; ++step) await page.mouse.wheel(0, 600);
}

export async function type(page) {
  await page.keyboard.type('tide ');
  await sleep(TYPING_PAUSE_MS);
}

export async function find(page, within, words) {
  await within.press('Control+f');
  await page.keyboard.insertText(words);
  await page.keyboard.press('Enter');
  await role(page, 'search', 'Find in').getByRole('status').getByText(/ of /).waitFor();
}

export const copyAll = (page, within) => within.press('Control+a').then(() => page.keyboard.press('Control+c'));

/** From the middle of the first screen to the middle of the last, by a click and a click with Shift. */
export async function copyMost(page, within) {
  const { x, y, width, height } = await within.boundingBox();
  for (const key of ['Home', 'End']) {
    await within.press(key);
    if (key === 'End') await page.keyboard.down('Shift');
    await page.mouse.click(x + width / 3, y + height / 2, { delay: 200 });
  }
  await page.keyboard.up('Shift');
  await page.keyboard.press('Control+c');
  await page.context().grantPermissions(['clipboard-read']);
  const copied = await page.evaluate(async () => (await navigator.clipboard.readText()).length);
  assert(copied > 50_000, `Only ${copied} characters were copied.`);
  await page.keyboard.press('Escape');
  await within.press('Home');
}

export async function pick(page, opener, item) {
  await opener.click();
  await role(page, 'menuitem', item).click();
}

/** Presses the buttons of the Export dialog in turn. */
export async function save(page, opener, ...presses) {
  await button(page, opener).click();
  const saved = page.waitForEvent('download');
  for (const name of presses) await button(page.getByRole('dialog'), name).click();
  await saved;
}

export const saveFromMenu = (page, opener, item) => Promise.all([page.waitForEvent('download'), pick(page, button(page, opener), item)]);

/** Up to where the browser takes over, with its own preview and its own Cancel. */
export async function print(page, opener) {
  await button(page, opener).click();
  const printed = page.evaluate(() => new Promise((resolve) => (globalThis.print = resolve)));
  await button(page, 'Print').click();
  await printed;
  await page.keyboard.press('Shift'); // The printout then goes, or Playwright's search through it would count in the next action.
}

export async function search(page, words) {
  await textbox(page, 'Search').fill(words);
  await role(page, 'region', 'Search results').getByRole('status').getByText(/result|first|Nothing/).waitFor();
}

export async function importInApp(page, file) {
  await press('Import')(page);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), role(page, 'button', 'Choose files').click()]);
  await chooser.setFiles(file);
  await press('Done')(page);
}

export async function send(page, { model }) {
  model.script({ text: 'Ahoy.' });
  await sendMessage(page, 'Hello');
  await page.getByRole('log').getByText('Ahoy.').waitFor();
}

export async function withDocument(relay, body) {
  const session = await relay.createSession();
  const { id, head } = await session.addDocument('Tides', body);
  const document = { id, head, body, places: placesIn(body) };
  /** Rewords these places as `who`, in one version. */
  document.edit = async (who, places) => {
    for (const index of places) document.body = document.body.replace(place(index), `${place(index)} then`);
    document.head = await who.command('edit', { artifact_id: id, base: document.head, body: document.body });
  };
  return { session, document };
}
