import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, settlesOn, sourceText, textbox } from '../support/browser.js';
import { hasCopy, stores } from '../support/browser_store.js';
import { savedExport, useConversations } from '../support/conversation.js';
import { addressesIn, fetchPicture, pasted, PICTURE, png } from '../support/pictures.js';
import { backUp } from '../support/restore.js';
import { filesHolding, keepBusy } from '../support/traces.js';

const openConversation = useConversations();
const inDraft = (page, name) => page.getByRole('img', { name: `Picture: ${name}.png` });

/** As after a browser's "Copy image". */
const paste = (field, picture) =>
  field.evaluate((element, { name, data }) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/html', '<img>');
    clipboardData.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name, { type: 'image/png' }));
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  }, picture);

async function pick(page, opener, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, opener).click()]);
  await chooser.setFiles({ name, buffer, mimeType: 'image/png' });
}

test('pictures wait in a draft and in the outbox, offline and through reloads, and are put back after a restore', async (t) => {
  const { relay, model, session, page, log } = await openConversation(t);
  model.otherwise = { text: 'A buoy.' };
  await hasCopy(page, session);
  const restore = await backUp(relay);
  await relay.stop();
  await paste(textbox(page, 'Message'), PICTURE);
  await pick(page, 'Attach files or pictures', 'spare.png', png('spare'));
  await inDraft(page, 'spare').waitFor();
  await settlesOn(() => axeViolations(page), []);
  await button(page, 'Remove spare.png').click();
  await settlesOn(() => stores(page, pasted('spare').data), false);
  await page.reload();
  await inDraft(page, 'buoy').waitFor();
  await button(page, 'Send').click();
  await settlesOn(() => stores(page, 'index/pictures/'), false);
  await page.reload();
  await button(log, 'Picture: buoy.png').waitFor();

  await relay.start();
  await log.getByText('A buoy.').waitFor();
  assert(JSON.stringify(model.requests).includes(PICTURE.data));
  const [address, ...others] = await addressesIn(session);
  assert.deepEqual(others, []);
  const file = JSON.parse(readFileSync(await savedExport(page, relay, 'Stemma JSON')));
  assert.deepEqual(file.pictures.map(({ data }) => data), [PICTURE.data]);
  const word = await savedExport(page, relay, 'Word');
  assert(readFileSync(word).includes('word/media/diagram1.png'));
  const webPage = await savedExport(page, relay, 'Web page', 'Save the page');
  assert(readFileSync(webPage).includes(PICTURE.data));

  await hasCopy(page, session);
  await restore();
  await button(page, 'Put back').click();
  await settlesOn(() => fetchPicture(session, address), PICTURE.data);
});

test('a message that is taken back gives its picture to the box, and then to nobody', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  const finish = await keepBusy(session, model);
  await session.command('send_message', { content: 'Mine', pictures: [PICTURE] });
  await settlesOn(() => stores(page, PICTURE.data), true);
  await button(log, 'Take back and edit').click();
  await log.getByText('Queued').waitFor({ state: 'detached' });
  await inDraft(page, 'buoy').waitFor();
  await button(page, 'Remove buoy.png').click();
  await settlesOn(() => stores(page, PICTURE.data), false);
  await finish();
});

test('a photograph is shrunk and loses its notes, and a model that cannot see it says so', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  const bytes = await page.evaluate(async () => {
    const sheet = new OffscreenCanvas(3000, 60);
    sheet.getContext('2d', { willReadFrequently: true }).fillRect(0, 0, 9, 9);
    return [...new Uint8Array(await (await sheet.convertToBlob({ type: 'image/jpeg' })).arrayBuffer())];
  });
  const notes = Buffer.from('\xff\xd8\xff\xe1\0\x10Exif\0\0LATITUDE', 'latin1');
  await pick(page, 'Attach files or pictures', 'photo.png', Buffer.concat([notes, Buffer.from(bytes.slice(2))]));
  await inDraft(page, 'photo').waitFor();
  await pick(page, 'Attach files or pictures', 'shot.png', png('LATITUDE', 3000, 2, 'eXIf'));
  await inDraft(page, 'shot').waitFor();
  await pick(page, 'Attach files or pictures', 'wide.png', png('wide', 8001, 1));
  await page.getByText('wide.png: A picture can have').first().waitFor();
  model.script({ status: 400, body: { error: { message: 'No images.' } } }, { text: 'Tell me.' });
  await button(page, 'Send').click();
  await log.getByText('This model could not see the picture').first().waitFor();
  const sent = Buffer.from(await fetchPicture(session, (await addressesIn(session))[0]), 'base64');
  const { messages } = await session.get();
  assert.deepEqual([messages[0].parts[1].data.width, sent.includes('LATITUDE')], [2560, false]);
  const shot = Buffer.from(await fetchPicture(session, (await addressesIn(session))[1]), 'base64');
  const noted = png('LATITUDE', 3000, 2, 'eXIf');
  assert.deepEqual(shot, Buffer.concat([noted.subarray(0, noted.indexOf('eXIf') - 4), noted.subarray(noted.indexOf('IDAT') - 4)]));
});

test('a picture that is pasted into a document offline shows at once, and later lies beside its file', async (t) => {
  const { relay, session, page } = await openConversation(t);
  const { path } = await session.addDocument('Buoys', '# Buoys\n\n');
  await page.goto(`${session.address}/document`);
  await button(page, 'Edit').click();
  await textbox(page, 'Markdown').waitFor();
  await relay.stop();
  await paste(textbox(page, 'Markdown'), PICTURE);
  const links = async () => (await sourceText(page)).match(/!\[\w+\]\(pictures\/[-\w]+\.png\)/g)?.length;
  await settlesOn(links, 1);
  await pick(page, 'Add a picture', 'wreck.png', png('wreck'));
  await settlesOn(links, 2);
  await button(page, 'Done').click();
  await page.getByRole('img', { name: 'wreck' }).waitFor();
  await relay.start();
  await settlesOn(() => filesHolding(relay.project, 'Comment\0').length, 2);
  await settlesOn(() => relay.read(path).includes('![wreck](pictures/'), true);
});
