import { test } from 'node:test';
import { button, sendMessage } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { finishedSession } from '../support/memory.js';

const openConversation = useConversations();
const TITLE = 'What the model was given';

test('a reply and the palette show what a call was given, and what was left out', async (t) => {
  const { relay, model, session, page } = await openConversation(t, { config: '[limits]\nmodel_context_tokens = 5000' });
  await finishedSession(relay, 'Book one', ['Nobody flies.']);
  const ideas = Array.from({ length: 40 }, (_, i) => ({ title: `Rider${i}`, body: 'The road ran on. '.repeat(20) }));
  await session.command('add_ideas', { ideas });
  model.script({ text: 'A scout.' }, { text: JSON.stringify({ ideas: [{ title: 'Raft', body: 'Build one.' }] }) });
  await sendMessage(page, 'Who is Rider39?');
  await button(page, TITLE).click();
  const dialog = page.getByRole('dialog', { name: TITLE });
  await dialog.getByText('Nobody flies. · Book one').waitFor();
  await dialog.getByRole('group', { name: 'Cards' }).first().getByText('Rider39').waitFor();
  const leftOut = dialog.getByRole('group', { name: 'Left out' });
  await leftOut.getByRole('button', { name: /^Show all \d+$/ }).click();
  await leftOut.getByText(/^\d+ more$/).waitFor();
  await button(dialog, 'Close').click();

  await session.command('generate_ideas', { brief: 'Boats', count: 1 });
  await session.until(({ ideas }) => ideas.length === 41);
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText(TITLE);
  await page.keyboard.press('Enter');
  await dialog.getByText(/^Generating ideas · /).waitFor();
  await button(dialog, 'Earlier call').click();
  await dialog.getByText(/^A reply · /).waitFor();
});
