import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { button, sendMessage } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { chatgpt } from '../support/exports.js';
import { bytesOf, zip } from '../support/zip.js';

const openConversation = useConversations();

async function pick(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()]);
  await chooser.setFiles(Object.entries(files).map(([name, content]) => ({ name, mimeType: 'application/octet-stream', buffer: bytesOf(content) })));
}

test('files are picked, stopped, reported, opened and carried on', async (t) => {
  const { model, page, log } = await openConversation(t, { config: '[limits]\nimport_bytes = 100000\n' });
  const dialog = page.getByRole('dialog', { name: 'Import' });
  const files = {
    '导出.zip': zip({ 'a.png': randomBytes(200_000), 'conversations.json': [chatgpt('a', '雨夜客栈', ['Who knocks?', 'A stranger.']), { title: 'Null', mapping: null }] }),
    'huge.json': ' '.repeat(100_001),
    'notes.md': '# Tides\n',
  };
  await button(page, 'Import').click();

  await page.route('**/api/import?*', () => {}, { times: 1 });
  await pick(page, 'Choose files', files);
  await dialog.getByText('导出.zip (1 of 3)').waitFor();
  await button(dialog, 'Stop importing').click();
  await dialog.getByText('import the file again to get the rest').waitFor();

  await pick(page, 'Import more', files);
  await dialog.getByText('Imported 2 sessions with 2 messages, 1 document. Could not be read: 2.').waitFor();
  await dialog.getByText('limits.import_bytes').waitFor();
  await dialog.getByText('Pictures and other files left out: 1 (a.png).').waitFor();
  await dialog.getByText('Its messages are missing').waitFor();

  await button(dialog, 'Open 雨夜客栈').click();
  await log.getByText('A stranger.').waitFor();
  await page.getByRole('link', { name: 'Tides' }).waitFor();
  model.script({ text: 'She lets him in.' });
  await sendMessage(page, 'And then?');
  await log.getByText('She lets him in.').waitFor();
});
