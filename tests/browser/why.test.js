import { rmSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, launchBrowser, openPage, settlesOn, steady, textbox } from '../support/browser.js';
import { documentOf, gone, openAs } from '../support/margin.js';
import { startRelay } from '../support/relay.js';
import { join } from '../support/team.js';
import { designWithReasons, FILES } from '../support/why.js';

const browser = await launchBrowser();
after(() => browser.close());

const WHY = 'Why is this here?';
const answerOf = (page) => page.getByRole('dialog', { name: WHY });
const partOf = (page, name) => answerOf(page).getByRole('group', { name, exact: true });
const says = (page, name, pattern) => settlesOn(() => partOf(page, name).textContent(), pattern);
const startOf = async (page, words) => {
  const { x, y } = await steady(() => documentOf(page).getByText(words).first().boundingBox());
  return { x: x + 10, y: y + 10 };
};

async function ask(page, words) {
  const { x, y } = await startOf(page, words);
  await page.mouse.dblclick(x, y);
  await button(page, WHY).click();
}

test('Why is this here?', async (t) => {
  const { relay, model } = await startRelay(t, { files: FILES });
  const [ada, viewer] = [await join(relay, 'ada'), await join(relay, 'viewer', 'viewer')];
  const { session } = await designWithReasons(ada, model);
  const page = await openAs(t, browser, ada, `${session.address}/document`);

  await t.test('with the mouse, and on to the code and what names it', async () => {
    await ask(page, 'Holds live in');
    await answerOf(page).getByText('Holds live in SQLite, beside src/booking.py.').waitFor();
    await says(page, 'Who and when', /Written by AI · mock.*Version 1/);
    await says(page, 'Decided in that turn', /Where do holds live\?.*In SQLiteOption taken · ada.*In RedisOption not taken.*Redis: one more server to run\.Rejected/);
    await settlesOn(() => axeViolations(page), []);
    await button(partOf(page, 'The model had read'), 'src/booking.py').click();
    await page.getByText('def book(berth):').waitFor();
    await button(page, 'Why is this code here?').click();
    await page.getByRole('button', { name: /^Holds are rows that booking\.py writes/ }).waitFor();
    await page.getByRole('button', { name: /^Berth holds docs\/plans/ }).click();
    await gone(page.getByRole('dialog'));
  });

  await t.test('a file that has gone since is not said to be there', async (t) => {
    rmSync(`${relay.project}/src/booking.py`);
    const page = await openAs(t, browser, ada, `${session.address}/document`);
    await ask(page, 'Holds live in');
    await button(partOf(page, 'The model had read'), 'src/booking.py').click();
    await page.getByText('The project has no such file.').waitFor();
    await gone(page.getByText('src/booking.py is in the project.'));
  });

  await t.test('on a phone, as a viewer, with a finger', async (t) => {
    const phone = await openAs(t, browser, viewer, `${session.address}/document`, { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true });
    const touch = await phone.context().newCDPSession(phone);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [await startOf(phone, 'The harbour master')] });
    await phone.waitForTimeout(800);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await button(phone, WHY).tap();
    await says(phone, 'Asked for by', /It does not say who is told\.Finding on version 1/);
    await button(answerOf(phone), 'Close').tap();
    await phone.getByRole('tab', { name: 'Ideas' }).tap();
    await button(phone, WHY).tap();
    await button(answerOf(phone), 'Holds must lapse.').tap();
    await says(phone, 'Who and when', /Written by hand · ada/);
  });

  await t.test('in an exported page', async (t) => {
    const file = `${relay.folder}/page.html`;
    writeFileSync(file, await (await page.request.get(`${relay.origin}${session.path}/export?format=html`)).body());
    const exported = await openPage(t, browser, `file://${file}`);
    await ask(exported, 'Each lapse');
    await says(exported, 'It replaced', /Nothing is logged\./);
    await says(exported, 'Asked for by', /Not recorded/);
    await partOf(exported, 'Who and when').getByRole('button').click();
    await exported.getByRole('region', { name: 'Selected version' }).getByText('Version 4').first().waitFor();
  });

  await t.test('offline, from the keyboard, on what has just been typed', async () => {
    await relay.stop();
    await page.getByRole('tab', { name: 'Ideas' }).click();
    await textbox(page.getByRole('article', { name: 'Idea 1' }), 'Text').fill('Skippers forget. Holds lapse at noon.');
    await page.keyboard.press('Control+Shift+H');
    await says(page, 'It replaced', /Holds must lapse\./);
    await page.keyboard.press('Escape');

    await page.getByRole('tab', { name: 'Document' }).click();
    await documentOf(page).focus();
    for (const key of ['Shift+ArrowDown', 'ArrowDown', 'ArrowDown', 'Control+Shift+H']) await page.keyboard.press(key);
    await partOf(page, 'Asked for by').getByRole('button', { name: /^Say how long\. Comment · ada/ }).press('Enter');
    await page.getByRole('group', { name: /Say how long/ }).first().waitFor();
  });
});

test('the example says how to ask, and its made-up code leads to the reply that read it', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const page = await openPage(t, browser, relay.address);
  await button(page, 'Explore an example').click();
  await page.getByText('Select a word in the document to ask why.').first().waitFor();
  await page.getByRole('tab', { name: 'Document' }).click();
  await ask(page, 'The library sends');
  await partOf(page, 'The model had read').getByRole('button', { name: /^example\/loans\.py/ }).click();
  await page.getByRole('log').getByText('Today a reader hears nothing').waitFor();
});
