// The limits that a person meets in the app. The tab's process is capped as the relay is.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AS_WITH_GPU, button, launchBrowser, openPage, textbox } from '../../support/browser.js';
import { pause } from '../../support/mock_model.js';
import { png } from '../../support/pictures.js';
import { press, role, times } from '../scale/actions.js';
import { peakMegabytes } from '../scale/process_meters.js';
import { fileOf, MiB, prose } from './sending.js';

const TAB_THREADS = 30;

/** Opens a new session in a browser of its own, so that no attempt finds what an earlier one has left. */
async function openApp(given, tab) {
  await given.browser?.close();
  const browser = (given.browser = await launchBrowser({}, AS_WITH_GPU));
  given.t.after(() => browser.close());
  given.model.otherwise = { text: [pause()] };
  given.shown = await given.relay.createSession();
  if (tab === 'document') await given.shown.addDocument('Boats', 'Boats.');
  const page = (given.page = await openPage(given.t, browser, given.relay.address));
  page.setDefaultTimeout(0);
  await textbox(page, 'Message').waitFor();
  await page.goto(`${given.shown.address}${tab ? `/${tab}` : ''}`);
  await page.getByRole('log').waitFor();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  given.tabs = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  for (const pid of given.tabs) execFileSync('prlimit', ['--pid', String(pid), given.cap]);
}

/**
 * A row whose `act(page, input, given)` gives a locator, or a promise, for the sign that it went through.
 * `refusal(page)` is where a refusal shows, and `tab` is the pane to open.
 */
function inApp({ tab, input, act, refusal = (page) => page.getByRole('alert'), ...row }) {
  return {
    ...row,
    threads: TAB_THREADS,
    input: (size, given) => openApp(given, tab).then(() => input(size, given)),
    async send(given, made) {
      const { page } = given;
      const message = refusal(page).first();
      await Promise.race([message.waitFor(), act(page, made, given)]);
      for (const pid of given.tabs) given.peaks.push(peakMegabytes(pid));
      return (await message.isVisible()) ? message.textContent() : undefined;
    },
  };
}

async function choose(page, opener, paths) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), role(page, 'button', opener).click()]);
  await chooser.setFiles(paths);
}

const attach = (page, paths) => choose(page, 'Attach files or pictures', paths).then(() => role(page, 'button', 'Remove ').waitFor());

/** Another tab fills the clipboard, so that it counts neither in the time nor in the memory. */
const copied = (make) => async (size, { t, browser, relay }) => {
  const other = await openPage(t, browser, `${relay.origin}/api/relay`);
  await other.evaluate((text) => navigator.clipboard.writeText(text), make(size));
  await other.close();
};

function filesOf({ relay }, count, extension, make) {
  const paths = times(count, (index) => join(relay.home, `${index}.${extension}`));
  paths.forEach((path, index) => writeFileSync(path, make(index)));
  return paths;
}

const oneFile = (name, start, filled = 0) => (bytes, { relay }) => fileOf(join(relay.home, name), start, bytes, filled);

export const APP = {
  'in the app: an attached file': inApp({ limit: MiB, names: /the 1 MB that/, input: oneFile('log.txt', 'Tide', 16 * MiB), act: attach }),
  'in the app: files in a message': inApp({
    limit: 20, far: 5000, names: /20 files/, act: attach,
    input: (count, given) => filesOf(given, count, 'txt', () => prose(49_000)),
  }),
  'in the app: pictures in a message': inApp({
    limit: 10, far: 2000, names: /10 pictures/, act: attach,
    input: (count, given) => filesOf(given, count, 'png', (index) => png(`${index}`.padEnd(100_000), 30, 20)),
  }),
  'in the app: a picture that is made smaller': inApp({ limit: 64e6, far: 2e9, names: /picture can have/, input: oneFile('buoy.png', png('buoy', 4000, 3000)), act: attach }),
  "in the app: a picture's width": inApp({
    limit: 8000, names: /8,000/, act: attach,
    input: (width, given) => filesOf(given, 1, 'png', () => png('buoy', width, 1)),
  }),
  'in the app: a pasted message': inApp({
    limit: MiB, far: 50 * MiB, names: /limits.message_bytes|larger than 4/, input: copied(prose),
    isLogged: true, // A session's first message has the project's overview logged, even if it is then refused.
    async act(page) {
      await textbox(page, 'Message').press('Control+v');
      await press('Send')(page);
      await button(page, 'Stop').waitFor();
    },
  }),
  'in the app: a pasted document': inApp({
    limit: 4 * MiB, far: 50 * MiB, names: /larger than 4/, tab: 'document', input: copied(prose),
    async act(page, _, { relay, shown }) {
      await press('Edit')(page);
      await textbox(page, 'Markdown').press('Control+a');
      const { socket, next } = await relay.listen({ type: 'subscribe', session_id: shown.id });
      page.on('close', () => socket.close());
      await page.keyboard.press('Control+v');
      await press('Done')(page);
      await next('version_added');
    },
  }),
  'in the app: ideas in a paste': inApp({
    limit: 500, far: 50_000, names: /500/, tab: 'ideas',
    input: copied((count) => times(count, (index) => `- Boat ${index}: It floats.`).join('\n')),
    async act(page) {
      await press('Paste a list')(page);
      await textbox(page, 'List').press('Control+v');
      await press('Add')(page);
      await role(page, 'article', 'Idea').waitFor();
    },
  }),
  'in the app: an imported file': inApp({
    limit: MiB, far: 5000 * MiB, names: /limits.import_bytes/, config: `[limits]\nimport_bytes = ${MiB}`,
    input: oneFile('notes.md', '# Tides\n', 16 * MiB),
    refusal: (page) => page.getByRole('dialog').getByText('limits.'),
    async act(page, path) {
      await press('Import')(page);
      await choose(page, 'Choose files', path);
      await button(page, 'Done').waitFor();
    },
  }),
  "in the app: a diagram's characters": inApp({
    limit: 50_000, far: 1e6, names: /50,?000/, isLogged: true,
    input: (length) => `~~~mermaid\n${'flowchart LR\nA-->B\n%%'.padEnd(length, 'x')}\n~~~`,
    refusal: (page) => page.getByText(/^This diagram /),
    async act(page, text, { model, shown }) {
      model.script({ text });
      await shown.say('Draw it');
      await role(page, 'img', 'Diagram').waitFor();
    },
  }),
};
