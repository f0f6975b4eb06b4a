// The editor's side of the bridge, with the test in the app's place.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ChangeSet } from '@codemirror/state';
import { KnownText } from '../../web/editor/offsets.js';
import { settlesOn, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';

const openConversation = useConversations();

test('splices and offsets agree with the bytes through random edits', () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const words = (count) => Array.from({ length: count }, () => ['a', 'é', '潮', '😀', '😁', '\n'][below(6)]).join('');
  let bytes = Buffer.from(words(9000));
  const known = new KnownText({ text: bytes.toString(), size: bytes.length });
  for (let round = 0; round < 300; ++round) {
    const characters = [...bytes.toString()];
    const index = below(characters.length);
    const [before, removed] = [characters.slice(0, index).join(''), characters.slice(index, index + below(40)).join('')];
    assert.equal(known.toUnit(Buffer.byteLength(before)), before.length);
    assert.equal(known.toByte(before.length), Buffer.byteLength(before));
    // A browser may report the change from one emoji to another as a change of its second half.
    const change = removed.startsWith('😀')
      ? { from: before.length + 1, to: before.length + 2, insert: '😁'[1] }
      : { from: before.length, to: before.length + removed.length, insert: words(1 + below(40)) };
    const changes = ChangeSet.of(change, known.doc.length);
    const { keepStart, keepEnd, middle } = known.advance(changes, changes.apply(known.doc));
    bytes = Buffer.concat([bytes.subarray(0, keepStart), Buffer.from(middle), bytes.subarray(bytes.length - keepEnd)]);
    assert.equal(bytes.toString(), known.doc.toString());
  }
});

test('the app hears of marks, clicks and pictures, and can reveal and replace a passage', async (t) => {
  const { page } = await openConversation(t);
  const lead = '潮😀\n'.repeat(500);
  const place = { begin: Buffer.byteLength(lead), end: Buffer.byteLength(`${lead}涨潮`) };
  const app = await page.evaluateHandle(async (text) => {
    const { SourceEditor } = await import('/editor.js');
    const host = document.body.appendChild(document.createElement('div'));
    host.style.cssText = 'position:fixed;inset:0';
    const heard = {};
    const stub = { drawNow: (events) => Object.assign(heard, events), requestFrame() {}, unscaled: (point) => point, mono: '' };
    const size = new TextEncoder().encode(text).length;
    return { heard, editor: new SourceEditor(host, { name: 'Text', caret: 0, phrases: {}, text, size }, stub) };
  }, `${lead}涨潮 at noon`);
  const carryOut = (requests) => app.evaluate(({ editor }, given) => editor.carryOut(given), requests);
  const inSight = () => app.evaluate(({ editor }) => editor.report().marks.map(({ key, begin, end }) => ({ key, begin, end })));
  const heard = () => app.evaluate((own) => own.heard);

  await carryOut({ settings: { inset: 8, activeMark: 'c1', pictureBytes: 9 }, marks: [{ key: 'c1', look: 'comment', title: 'Why?', ...place }] });
  await settlesOn(inSight, []);
  await carryOut({ reveal: place });
  await settlesOn(inSight, [{ key: 'c1', ...place }]);
  await settlesOn(() => page.locator('.active').allTextContents(), ['涨潮']);
  await page.getByTitle('Why?').click();
  await settlesOn(heard, { clickedMark: 'c1' });
  await settlesOn(() => app.evaluate(({ editor }) => editor.report().caretMark), 'c1');

  await carryOut({ replace: { begin: 0, end: 3, text: 'Tide' } });
  await settlesOn(() => app.evaluate(({ editor }) => editor.takeTyped()), { keepStart: 0, keepEnd: place.end + 5, middle: 'Tide' });
  await settlesOn(inSight, []); // The view has followed the caret.
  const moved = { begin: place.begin + 1, end: place.end + 1 };
  await carryOut({ reveal: moved });
  await settlesOn(inSight, [{ key: 'c1', ...moved }]);

  await textbox(page, 'Text').evaluate((editor) => {
    const clipboardData = new DataTransfer();
    for (const bytes of ['png', 'far too large']) clipboardData.items.add(new File([bytes], 'a.png', { type: 'image/png' }));
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await settlesOn(async () => (await heard()).pictures?.map(({ base64 }) => base64), [btoa('png'), '']);
});
