// Work that goes through a whole conversation is done in slices.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { button, settlesOn, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { chatgpt } from '../support/exports.js';
import { importFile } from '../support/import.js';

const openConversation = useConversations();
const COUNT = 300;

/** Time races until `calm`, so each slice takes one step and the work outlasts whatever the test does meanwhile. */
const race = (page) =>
  page.evaluate(() => {
    const now = performance.now.bind(performance);
    window.clock = { ahead: 0, leap: 20 };
    performance.now = () => now() + (window.clock.ahead += window.clock.leap);
  });
const calm = (page) => page.evaluate(() => (window.clock.leap = 0));

async function openLongTalk(t) {
  const opened = await openConversation(t);
  const { relay, page, log } = opened;
  const texts = Array.from({ length: COUNT }, (_, index) => `Message ${index} of the harbour.`);
  const { session: talk } = await importFile(relay, 'conversations.json', [chatgpt('long', 'A long talk', texts)]);
  await page.goto(talk.address);
  await log.getByText(texts.at(-1)).waitFor();
  await race(page);
  return { ...opened, talk };
}

test('a long export shows its progress, can be cancelled, and is of the session as it was', async (t) => {
  const { relay, model, session, talk, page } = await openLongTalk(t);
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  const dialog = page.getByRole('dialog', { name: 'Export' });
  const start = async (format) => {
    await button(page, 'Export').click();
    await button(dialog, format).click();
    await dialog.getByRole('progressbar').waitFor();
  };
  await start('Stemma JSON');
  await button(dialog, 'Cancel').click();
  await dialog.waitFor({ state: 'detached' });

  const before = await (await page.request.get(`${relay.origin}${talk.path}/export?format=markdown`)).text();
  await start('Markdown');
  model.script({ text: 'Too late.' });
  await talk.say('And then?');
  await page.goto(session.address);
  await settlesOn(() => downloads.length, 0);
  await calm(page);
  await settlesOn(() => downloads.map((each) => each.suggestedFilename()), ['a-long-talk.md']);
  const path = await downloads[0].path();
  assert.equal(readFileSync(path, 'utf8'), before);
});

test('find and search answer before they have read everything, and take in what comes meanwhile', async (t) => {
  const { model, session, talk, page, log } = await openLongTalk(t);
  const tally = page.getByRole('search', { name: 'Find in the conversation' }).getByRole('status');
  await log.press('Control+f');
  await page.keyboard.insertText('harbour');
  await log.getByRole('mark').first().waitFor();
  await settlesOn(() => tally.textContent(), '');
  model.script({ text: 'Another harbour.' });
  await talk.say('And then?');
  const results = page.getByRole('region', { name: 'Search results' });
  await textbox(page, 'Search').fill('"Message 7 of"');
  await results.getByRole('progressbar').waitFor();
  await calm(page);
  await settlesOn(async () => (await tally.textContent()).split(' of ')[1], String(COUNT + 1));
  await settlesOn(() => results.getByRole('status').textContent(), '1 result');

  // A new page has no index. The session is left while it is being read, and its stored log takes over.
  await page.reload();
  await log.getByText('Another harbour.').waitFor();
  await race(page);
  await textbox(page, 'Search').fill('"another harbour"');
  await results.getByRole('progressbar').waitFor();
  await page.goto(session.address);
  await calm(page);
  await settlesOn(() => results.getByRole('status').textContent(), '1 result');
});
