import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { finishedSession } from '../support/memory.js';

const openConversation = useConversations();
const files = {
  'docs/adr/0001-json.md': '# 1. Use JSON\n\n## Status\n\nAccepted\n\n## Context\n\nBoats send data.\n\n## Decision\n\nExports are JSON.\n',
  'docs/features/001-holds/handoff.md': '<!-- Written by Stemma. The next handoff replaces this file. -->\n# Handoff: Holds\n\n## Decisions\n\n- assumed: A hold is free.\n',
};

test("the project's decisions are searched, superseded and written as ADRs", async (t) => {
  const { relay, session, page } = await openConversation(t, { files });
  const old = await finishedSession(relay, 'Berth holds', ['Holds are kept in SQLite.']);
  await session.command('add_decision', { text: 'Use Postgres.' });
  await session.command('set_feature', { feature: '001' });
  await page.getByText('The model starts with the decision that was made for this feature.').waitFor();
  await button(page, 'Show').click();
  const dialog = page.getByRole('dialog', { name: 'Decisions' });
  const card = (name) => dialog.getByRole('group', { name, exact: true });
  await card('A hold is free.').getByText('This feature').waitFor();
  await button(dialog, 'docs/adr/0001-json.md').click();
  await dialog.getByText('Boats send data.').waitFor();
  await button(dialog, 'Back to the list').click();

  await textbox(dialog, 'Search decisions').fill('sqlite');
  await card('A hold is free.').waitFor({ state: 'detached' });
  await button(dialog, 'Supersede…').click();
  await textbox(dialog, 'Why does it no longer hold?').fill('Two writers.');
  await dialog.getByText('Use Postgres.').or(button(dialog, 'Use Postgres.')).first().click();
  await button(dialog, 'Supersede').click();
  await dialog.getByText(/^owner superseded it on .*: Two writers\.$/).waitFor();
  await dialog.getByText('Replaced by: Use Postgres.').waitFor();
  await button(dialog, 'Undo').click();
  await button(dialog, 'Write as ADR').click();
  await button(dialog, 'docs/adr/0002-holds-are-kept-in-sqlite.md').waitFor();
  assert.match(relay.read('docs/adr/0002-holds-are-kept-in-sqlite.md'), /^# 2\. Holds are kept in SQLite\n/);
  await button(dialog, 'Berth holds').click();
  await page.waitForURL(new RegExp(old.id));

  await relay.stop();
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText('Project decisions');
  await page.keyboard.press('Enter');
  await dialog.getByText(/You are offline/).waitFor();
});

test('a reopened session asks for a reason before one of its standing decisions goes', async (t) => {
  const { relay, page } = await openConversation(t);
  const old = await finishedSession(relay, 'Berth holds', ['Holds are kept in SQLite.']);
  await old.command('reopen');
  await old.command('add_decision', { text: 'Use Postgres.' });
  await page.goto(old.address);
  await button(page, 'Decisions').click();
  const dialog = page.getByRole('dialog', { name: 'Decisions' });
  const card = (name) => dialog.getByRole('group', { name, exact: true });
  await button(card('Use Postgres.'), 'Remove').waitFor();
  await button(card('Holds are kept in SQLite.'), 'Supersede…').click();
  await textbox(dialog, 'Why does it no longer hold?').fill('Two writers.');
  await button(dialog, 'Supersede').click();
  await dialog.getByText(/^owner superseded it on .*: Two writers\.$/).waitFor();
});
