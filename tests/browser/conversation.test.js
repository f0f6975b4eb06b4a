import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { button, hasFocus, sendMessage, settlesOn, steady, textbox } from '../support/browser.js';
import { inSight, useConversations } from '../support/conversation.js';
import { callTool, pause, verdict } from '../support/mock_model.js';
import { eventually } from '../support/relay.js';

const openConversation = useConversations();

const count = (from, to, spell) => Array.from({ length: to - from + 1 }, (_, index) => spell(from + index));
const paragraphs = (reply) => reply.getByRole('paragraph').allTextContents();

test('the log follows a reply until it is scrolled up, holds still, and jumps back', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  const rest = pause();
  const line = (number) => `Line ${number}.\n\n`;
  model.script({ text: [...count(1, 60, line), rest, ...count(61, 120, line)] });
  await sendMessage(page, 'Count');
  await settlesOn(() => inSight(log, log.getByText('Line 60.')), true);
  await settlesOn(() => button(page, 'Jump to latest').count(), 0);

  const top = async () => Math.round((await log.getByText('Line 45.').boundingBox()).y);
  const held = (await steady(top)) + 200;
  await log.hover();
  await page.mouse.wheel(0, -200);
  await settlesOn(top, held);
  rest.release();
  await session.until(({ messages }) => messages.length === 2);
  await button(log, 'Copy reply').waitFor();
  await settlesOn(top, held);

  await button(page, 'Jump to latest').click();
  await settlesOn(() => inSight(log, log.getByText('Line 120.')), true);
  await button(page, 'Jump to latest').waitFor({ state: 'detached' });
});

test('no frame shows half a character of a reply that comes byte by byte', async (t) => {
  const { model, page, log, reply } = await openConversation(t);
  await log.evaluate((element) => {
    globalThis.frameTexts = [];
    const observer = new globalThis.MutationObserver(() => globalThis.frameTexts.push(element.textContent));
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });
  model.script(async (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const content of '潮声𠮷🌊') {
      const [head, tail] = `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`.split(content);
      for (const piece of [head, ...[...Buffer.from(content)].map((byte) => Buffer.of(byte)), tail]) {
        response.write(piece);
        await sleep(10);
      }
    }
    response.end('data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n');
  });
  await sendMessage(page, 'Go');
  await button(reply, 'Copy reply').waitFor();
  await settlesOn(() => paragraphs(reply), ['潮声𠮷🌊']);
  await settlesOn(() => page.evaluate(() => globalThis.frameTexts.filter((text) => text.includes('\uFFFD'))), []);
});

test('a reload in mid-reply shows the text so far and carries on', async (t) => {
  const { model, page, reply } = await openConversation(t);
  const rest = pause();
  const numbers = (from, to) => count(from, to, (number) => ` ${number}`);
  model.script({ text: [...numbers(1, 80), rest, ...numbers(81, 200)] });
  await sendMessage(page, 'Count');
  await reply.getByText('79 80').waitFor();
  await page.reload();
  await settlesOn(() => paragraphs(reply), [numbers(1, 80).join('').trim()]);
  rest.release();
  await button(reply, 'Copy reply').waitFor();
  await settlesOn(() => paragraphs(reply), [numbers(1, 200).join('').trim()]);
});

test('Stop keeps the partial reply, whose open fence ends with it, and Retry goes on', async (t) => {
  const { model, page, log, reply } = await openConversation(t);
  model.script({ text: ['```cpp\nint n', pause()] }, { text: '# Whole' });
  await sendMessage(page, 'Go');
  await reply.getByText('int n').waitFor();
  await button(page, 'Stop').click();
  await reply.getByText('Stopped').waitFor();
  await button(reply, 'Retry').click();
  await reply.getByRole('heading', { name: 'Whole' }).waitFor();
  await settlesOn(() => log.getByRole('code').textContent(), 'int n');
  await settlesOn(() => button(log, 'Retry').count(), 0);
});

test('reasoning and tool calls open, and an option answers the question', async (t) => {
  const { model, page, log } = await openConversation(t, { files: { 'tides.md': 'High water at six.' } });
  model.script(
    { reasoning: 'Look first.', ...callTool('read_file', { path: 'tides.md' }) },
    callTool('ask_question', { question: 'When do we sail?', options: ['Dawn', 'Dusk'] }),
    { text: 'Dusk it is.' },
  );
  await sendMessage(page, 'Plan a trip');
  await button(log, 'Dusk').click();
  await log.getByText('Dusk it is.').waitFor();
  await settlesOn(() => log.getByRole('article', { name: 'You' }).allTextContents(), ['Plan a trip', 'Dusk']);
  await settlesOn(() => button(log, 'Dawn').isDisabled(), true);
  await hasFocus(textbox(page, 'Message'));

  await settlesOn(() => log.getByText('Look first.').count(), 0);
  await button(log, 'Reasoning').click();
  await log.getByText('Look first.').waitFor();
  await button(log, 'read_file').click();
  await log.getByText('path: tides.md').waitFor();
  await log.getByText('High water at six.').waitFor();
});

test('an unreadable review can be retried, a blocker skipped, and a No reopened', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  const blocker = { severity: 'blocker', description: 'No rollback step', location: 'Rollout' };
  model.script({ text: '看起来不错' }, { text: '看起来不错' }, verdict(blocker));
  const { path } = await session.addDocument();
  await button(page, 'Hand off to Implementation').click();
  await log.getByText('This text was not reviewed.').waitFor();
  await log.getByText('看起来不错').waitFor();

  await button(log, 'Retry').click();
  await log.getByText('No rollback step').waitFor();
  await log.getByText('Rollout').waitFor();
  await settlesOn(() => button(log, 'Yes').count(), 0);
  await button(log, 'Skip verification').click();
  await button(log, 'No').click();
  await log.getByText(`Brainstorm saved to ${path}.`).waitFor();
  await button(log, 'Reopen').click();
  await log.getByRole('heading', { name: 'Turn this into a feature?' }).waitFor();
});

test('documents do not push a later reply out of sight', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  for (const title of ['Tides', 'Boats', 'Maps', 'Nets']) await session.addDocument(title);
  model.script({ text: 'Still here.' });
  await sendMessage(page, 'And now?');
  await button(log, 'Copy reply').waitFor();
  await settlesOn(() => inSight(log, log.getByText('Still here.')), true);
});

test('a model without tools writes the document by button, and No saves it', async (t) => {
  const { relay, model, session, page, log } = await openConversation(t);
  model.script({ text: 'Use tables.' }, { status: 402 }, { text: '' }, { text: '# Tide tables\n\nOne for each port.' }, verdict());
  await sendMessage(page, 'Predict the tides');
  await button(log, 'Copy reply').waitFor();
  await sendMessage(page, 'And the currents?');
  await log.getByRole('alert').waitFor();
  await button(page, 'Write the document').click();
  await log.getByRole('alert').getByText('The document could not be written.').waitFor();
  await button(log, 'Retry').click();
  await log.getByText('could not be written').waitFor({ state: 'detached' });
  await log.getByText('This reply failed.').waitFor();
  await button(log, 'No').click();
  const { artifacts } = await session.until((detail) => detail.session.status === 'completed');
  await log.getByText(`Brainstorm saved to ${artifacts[0].path}.`).waitFor();
  await settlesOn(() => relay.read(artifacts[0].path), '# Tide tables\n\nOne for each port.\n');
  await settlesOn(() => relay.ok('GET', '/api/workflows'), []);
});

test('a relay killed in mid-reply leaves the partial text, marked, and Retry goes on', async (t) => {
  const { relay, model, page, log, reply } = await openConversation(t);
  const numbers = (from, to) => count(from, to, (number) => ` ${number}`);
  model.script({ text: [...numbers(1, 80), pause()] }, { text: numbers(81, 200) });
  await sendMessage(page, 'Count');
  await reply.getByText('79 80').waitFor();
  await relay.checkpointed('79 80');
  await relay.stop('SIGKILL');
  await reply.getByText('The rest will come once you are back online.').waitFor();
  await relay.start();
  await reply.getByRole('status').getByText('Interrupted').waitFor();
  await settlesOn(() => paragraphs(log), ['Count', numbers(1, 80).join('').trim()]);
  await button(reply, 'Retry').click();
  await reply.getByText('199 200').waitFor();
  await settlesOn(async () => (await paragraphs(log)).slice(1).join(' '), numbers(1, 200).join('').trim());
});

test('a refused message keeps its text, and a finished reply is announced once', async (t) => {
  const { model, page, log } = await openConversation(t, { config: '[limits]\nmessage_bytes = 12' });
  await sendMessage(page, '这句话实在太长了');
  await log.getByRole('alert').getByText('message_bytes').waitFor();
  await settlesOn(() => log.getByRole('article', { name: 'You' }).textContent(), '这句话实在太长了');

  await page.locator('[aria-live=polite]').evaluate((region) => {
    globalThis.heard = [];
    const hear = ({ addedNodes }) => addedNodes.forEach((node) => globalThis.heard.push(node.textContent));
    new MutationObserver((changes) => changes.forEach(hear)).observe(region, { childList: true });
  });
  model.script({ text: ['High ', 'water ', 'at six.'] });
  await sendMessage(page, 'When?');
  await button(log, 'Copy reply').waitFor();
  await button(log, 'Discard').click();
  await button(page, 'Discard for good').click();
  await log.getByRole('alert').waitFor({ state: 'detached' });
  await settlesOn(() => page.evaluate(() => globalThis.heard), ['Reply finished. High water at six.']);
});

test('a paste that no text could hold is refused before a field takes it', async (t) => {
  const { page } = await openConversation(t, { config: '[limits]\nmessage_bytes = 9\nidea_bytes = 9\ndocument_bytes = 12' });
  const paste = (text) => page.evaluate((copied) => navigator.clipboard.writeText(copied), text).then(() => textbox(page, 'Message').press('Control+v'));
  await paste('潮水退了。');
  await page.getByRole('alert').getByText('Nothing was pasted').waitFor();
  await paste('潮水退了');
  await settlesOn(() => textbox(page, 'Message').inputValue(), '潮水退了');
});

test('only a message of their own brings a reader to the end', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  model.script({ text: 'Line.\n\n'.repeat(60) }, { text: 'Theirs.' }, { text: 'Yours.' });
  await session.say('First');
  await log.getByText('Line.').last().waitFor();
  await log.press('Home');
  await session.say('From elsewhere');
  await page.locator('#announcer').getByText('Theirs.').waitFor({ state: 'attached' });
  await settlesOn(() => log.evaluate(({ scrollTop }) => scrollTop), 0);
  await sendMessage(page, 'From here');
  await eventually(() => inSight(log, log.getByText('Yours.')));
});

test('Stop also ends a task, and a message that it held back can be edited and sent', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  model.script({ text: ['{"ideas": [', pause()] }, { text: ['Half', pause()] }, { text: 'Whole.' }, { text: 'Next.' });
  await session.command('generate_ideas', { brief: 'Boats' });
  await eventually(() => model.requests.length === 1);
  const stop = button(page.getByRole('main'), 'Stop');
  await stop.click();
  await stop.waitFor({ state: 'detached' });

  await sendMessage(page, 'One');
  await log.getByText('Half').waitFor();
  await textbox(page, 'Message').fill('Two');
  await page.keyboard.press('Enter');
  await log.getByText('Queued').waitFor();
  await textbox(page, 'Message').fill('and more');
  await button(log, 'Take back and edit').click();
  await log.getByText('Queued').waitFor({ state: 'detached' });
  await settlesOn(() => textbox(page, 'Message').inputValue(), 'Two\n\nand more');
  await page.keyboard.press('Enter');
  await log.getByText('Queued').waitFor();
  await stop.click();
  await button(log, 'Finish the reply, then send').click();
  await log.getByText('Next.').waitFor();
  assert.match(model.requests.at(-1).messages.at(-1).content, /Two\n\nand more/);
  await settlesOn(async () => (await session.get()).messages.filter(({ role }) => role === 'user').length, 2);
});
