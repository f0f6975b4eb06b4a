import { test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, hasFocus, settlesOn, sourceText, steady, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { eventually } from '../support/relay.js';

const openConversation = useConversations();

async function openDocument(t, body, options) {
  const opened = await openConversation(t, options);
  const { session, page } = opened;
  const { id } = await session.addDocument('Tides', body);
  await page.goto(`${session.address}/document`);
  await button(page, 'Edit').waitFor();
  const head = async () => {
    const [document] = (await session.get()).artifacts;
    return (await session.lineage(document)).versions.find((version) => version.id === document.head);
  };
  const source = textbox(page, 'Markdown');
  return {
    ...opened,
    id,
    source,
    shows: (text) => settlesOn(() => sourceText(page), text),
    isSaved: (text) => settlesOn(async () => (await head()).body, text),
    async edit() {
      await button(page, 'Edit').click();
      await hasFocus(source);
    },
    async editElsewhere(change) {
      const now = await head();
      await session.command('edit', { artifact_id: id, base: now.id, body: change(now.body) });
    },
  };
}

async function find(page, text) {
  await page.keyboard.press('Control+f');
  await textbox(page, 'Find').pressSequentially(text);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
}

test('lists continue, text is replaced, and CRLF and emoji come through whole', async (t) => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const { relay, session, page, source, edit, shows, isSaved } = await openDocument(t, crlf('# Tides 😀\n\n潮 boats and boats.\n\n1. one'));
  await edit();
  await page.keyboard.type('\ntwo\n\nEnd.');
  await find(page, '😀');
  await page.keyboard.insertText('😁');
  await button(page, 'Find and replace').click();
  await textbox(page, 'Find').fill('');
  await textbox(page, 'Find').pressSequentially('boats');
  await textbox(page, 'Replace with').pressSequentially('船');
  await settlesOn(() => axeViolations(page), []);
  await button(page, 'Replace all').click();
  await button(page, 'Close the search').click();
  const text = '# Tides 😁\n\n潮 船 and 船.\n\n1. one\n2. two\n\nEnd.';
  await shows(text);
  await page.keyboard.press('Tab');
  await isSaved(text);

  const [{ path }] = (await session.get()).artifacts;
  await settlesOn(() => relay.read(path), text);
  relay.write(path, crlf(`${text}\n\nFrom 💾.\n`));
  await shows(`${text}\n\nFrom 💾.\n`);
  await source.press('Control+End');
  await page.evaluate(() => navigator.clipboard.writeText('Pasted\r\nlines'));
  await page.keyboard.press('Control+v');
  await button(page, 'Done').click();
  await settlesOn(() => relay.read(path), crlf(`${text}\n\nFrom 💾.\nPasted\nlines`));
});

test('another’s edit arrives around the caret and outlives Undo, and a lock follows the typing', async (t) => {
  const body = Array.from({ length: 400 }, (_, index) => `第${index}段 says something.\n`).join('\n');
  const { page, source, edit, shows, isSaved, editElsewhere } = await openDocument(t, body);
  await edit();
  await find(page, '第200段 says');
  await button(page, 'Lock selection').click();
  const lock = source.getByTitle('Locked against AI edits');
  await settlesOn(() => lock.allTextContents(), ['第200段 says']);
  await source.focus();
  await page.keyboard.press('Home');
  await page.keyboard.insertText('Mine ');
  // Within the editor, which a notice above it may push down.
  const lockTop = async () => Math.round((await lock.boundingBox()).y - (await page.locator('.cm-editor').boundingBox()).y);
  const top = await steady(lockTop);

  const theirs = (text) => `${'前言😀。\n\n'.repeat(20)}${text}\nThe end.\n`;
  await editElsewhere(theirs);
  await shows(theirs(body.replace('第200段', 'Mine 第200段')));
  await settlesOn(() => lock.allTextContents(), ['第200段 says']);
  await settlesOn(lockTop, top);
  await page.keyboard.insertText('too ');
  await shows(theirs(body.replace('第200段', 'Mine too 第200段')));
  for (let presses = 0; presses < 4; ++presses) await page.keyboard.press('Control+z');
  await shows(theirs(body));

  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Escape');
  await hasFocus(source);
  await isSaved(theirs(body));
});

test('an edit that conflicts leaves the typed words on screen, and both are kept', async (t) => {
  const { page, session, edit, shows, editElsewhere } = await openDocument(t, '# Tides\n\nBoats leave at dawn');
  await edit();
  await find(page, 'dawn');
  await page.keyboard.type('noon');
  await editElsewhere((now) => now.replace('dawn', 'dusk'));
  await page.getByText('Changed while you were typing.').waitFor();
  await page.keyboard.type('!');
  await shows('# Tides\n\nBoats leave at noon!');
  await button(page, 'Done').click();
  await button(page, 'Resolve').waitFor();
  const endings = async () => (await session.lineage((await session.get()).artifacts[0])).versions.map(({ body }) => body.split(' ').at(-1));
  await settlesOn(endings, ['dawn', 'dusk', 'noon!']);
});

test('a composition is neither stored nor written into, and what it yields outlives a reload', async (t) => {
  const { page, session, edit, shows, isSaved, editElsewhere } = await openDocument(t, '# Tides\n\nFirst.\n\nLast: ');
  const ime = await page.context().newCDPSession(page);
  const compose = (text) => ime.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await edit();
  await compose('chao');
  await editElsewhere((now) => now.replace('First.', 'First of all.'));
  await session.command('rename_session', { topic: 'Seen' });
  await settlesOn(() => page.title(), /Seen/);
  await compose("chao'shui");
  await shows("# Tides\n\nFirst.\n\nLast: chao'shui");
  await ime.send('Input.insertText', { text: '潮水' });
  await shows('# Tides\n\nFirst of all.\n\nLast: 潮水');
  await page.keyboard.type('!');
  await compose('tui');
  await page.reload();
  await isSaved('# Tides\n\nFirst of all.\n\nLast: 潮水!');

  await edit();
  await page.keyboard.press('Control+a');
  await compose('hai');
  await ime.send('Input.insertText', { text: '海' });
  await shows('海');
  await compose('上');
  await button(page, 'Done').click();
  await isSaved('海上');
});

test('a long document is edited offline by someone who never pressed Edit before, and filled by a script', async (t) => {
  const body = 'Boats leave at dawn. 潮水退了。\n\n'.repeat(3000);
  const { relay, page, source, edit, shows, isSaved } = await openDocument(t, body);
  await eventually(() => page.evaluate(async () => Boolean(await caches.match('/editor.js'))));
  await relay.stop();
  await page.reload();
  await edit();
  await page.keyboard.type('Offline. ');
  await page.reload();
  await edit();
  await shows(`Offline. ${body}`);
  await relay.start();
  await isSaved(`Offline. ${body}`);

  // Only the lines in sight are in the page, so `fill` is for short texts.
  await source.press('Control+A');
  await page.keyboard.insertText('# Short\n\n- one\n- two\n');
  await shows('# Short\n\n- one\n- two\n');
  await source.fill('One line');
  await button(page, 'New session').click();
  await isSaved('One line');
});

test('a plain field takes the place of an editor that cannot be fetched', async (t) => {
  const { page, session } = await openConversation(t);
  await page.context().route('**/editor.js*', (route) => route.abort());
  await session.addDocument();
  await page.goto(`${session.address}/document`);
  await button(page, 'Edit').click();
  await textbox(page, 'Markdown').fill('# Plain\n');
  await button(page, 'Done').click();
  await page.context().unroute('**/editor.js*');
  await button(page, 'Edit').click();
  await page.locator('.cm-editor').waitFor();
  await settlesOn(() => sourceText(page), '# Plain\n');
});

test('the document takes the whole window, also after a reload, and one key brings the conversation back', async (t) => {
  const { page, log, edit, shows } = await openDocument(t, '# Tides\n');
  await button(page, 'Give the document the whole window').click();
  await log.waitFor({ state: 'detached' });
  await settlesOn(() => page.url(), /\/document\?full$/);
  await page.reload();
  await settlesOn(async () => (await page.getByRole('tabpanel').boundingBox()).width, 1280);
  await edit();
  await settlesOn(() => axeViolations(page), []);
  await page.keyboard.type('Kept.');
  await page.keyboard.press('Control+j');
  await hasFocus(textbox(page, 'Message'));
  await shows('# Tides\nKept.');
  await page.keyboard.press('Control+j');
  await button(page, 'Show the conversation').click();
  await log.waitFor();
});
