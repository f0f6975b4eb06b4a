import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, hasFocus, sendMessage, settlesOn } from '../support/browser.js';
import { clipboard, inSight, useConversations } from '../support/conversation.js';
import { pause } from '../support/mock_model.js';

const openConversation = useConversations();

const CODE = `const 灯塔 = "${'wide '.repeat(40)}";\nreturn 1;`;
const SAMPLE = `## Options

Read [the guide](https://example.com/guide), not [this](javascript:alert(1)). ![A chart](https://example.com/c.png)

她低声说**「别开门」**然后熄了灯

- one
  - [x] two

| State | Cost |
|---|--:|
| \`draft|final\` | 3 |

\`\`\`js
${CODE}
\`\`\``;

test('a reply has the roles of its blocks, fetches nothing, and is copied by its buttons', async (t) => {
  const { relay, model, session, page, reply } = await openConversation(t);
  const strangers = [];
  await page.route(
    ({ origin }) => origin !== relay.origin,
    (route) => route.abort().then(() => strangers.push(route.request().url())),
  );
  model.script({ text: SAMPLE });
  await session.say('Go');

  await reply.getByRole('heading', { name: 'Options', level: 2 }).waitFor();
  await reply.getByText('她低声说「别开门」然后熄了灯', { exact: true }).waitFor();
  await settlesOn(() => reply.getByRole('listitem').allTextContents(), ['one', 'two']);
  await settlesOn(() => reply.getByRole('columnheader').allTextContents(), ['State', 'Cost']);
  await settlesOn(() => reply.getByRole('cell').allTextContents(), ['draft|final', '3']);
  await settlesOn(() => reply.getByRole('link').allTextContents(), ['the guide', 'A chart']);
  await settlesOn(() => reply.getByRole('code').textContent(), CODE);

  await reply.getByRole('link', { name: 'A chart' }).focus();
  await page.keyboard.press('Tab');
  await hasFocus(button(reply, 'Copy code'));
  await page.keyboard.press('Enter');
  await settlesOn(() => clipboard(page), CODE);
  await button(reply, 'Copy reply').click();
  await settlesOn(() => clipboard(page), SAMPLE);
  assert.deepEqual(strangers, []);

  // Named characters are the browser's, and must read as they do in the relay's exports.
  model.script({ text: 'A&amp;B &semi; &quot; &nvlt; &Afr; &not; &notit; &ampere; &AMP; &Amp; &nothing; [&copy;](https://example.com/?a&lt;b)' });
  await session.say('Again');
  await reply.getByText('A&B ; " <⃒ 𝔄 ¬ &notit; &ampere; & &Amp; &nothing;').waitFor();
  await settlesOn(() => reply.getByRole('link', { name: '©' }).getAttribute('href'), 'https://example.com/?a<b');
});

test('a selection crosses messages, outlasts streaming and re-wrapping, and is copied on the first press', async (t) => {
  const { model, page, log, reply } = await openConversation(t);
  const rest = pause();
  const sentence = 'Boats leave at **dawn**, and come back with the evening tide.';
  model.script({ text: [`${sentence}\n\nThe`, rest, ' end.'] });
  await sendMessage(page, '甲\n乙 🌊');
  const first = reply.getByRole('paragraph').first();
  await first.waitFor();
  const copies = (text) => page.keyboard.press('ControlOrMeta+c').then(() => settlesOn(() => clipboard(page), text));

  await first.dblclick({ position: { x: 10, y: 10 } });
  await copies('Boats');
  await first.click({ position: { x: 10, y: 10 }, clickCount: 3 });
  await copies(sentence);

  await log.getByText('甲').hover({ position: { x: 1, y: 5 } });
  await page.mouse.down();
  await first.hover({ position: { x: 650, y: 10 } });
  await page.mouse.up();
  rest.release();
  await page.setViewportSize({ width: 390, height: 800 });
  await button(reply, 'Copy reply').waitFor();
  await copies(`甲\n乙 🌊\n\n${sentence}`);
});

test('a long document is mirrored only near the viewport, and can be selected whole', async (t) => {
  const { session, page } = await openConversation(t);
  const lines = Array.from({ length: 1000 }, (_, index) => `Line ${index + 1}.`).join('\n\n');
  await session.addDocument('Tide tables', lines);
  await button(page, 'View Document').click();
  const pane = page.getByRole('article', { name: 'Document' });
  await pane.getByText('Line 1.').click();

  await page.keyboard.press('End');
  await settlesOn(() => inSight(pane, pane.getByText('Line 1000.')), true);
  await settlesOn(async () => (await pane.getByRole('paragraph').count()) < 100, true);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await settlesOn(() => clipboard(page), lines);
});
