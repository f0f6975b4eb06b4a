import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, settlesOn, steady, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';

const openConversation = useConversations();

const card = (page, number) => page.getByRole('article', { name: `Idea ${number}`, exact: true });
const checkbox = (within, name) => within.getByRole('checkbox', { name, exact: true });
const pick = (page, name) => page.getByRole('menuitem', { name, exact: true }).click();
const answer = (content) => ({ text: JSON.stringify(content) });
const shows = (page, titles) =>
  settlesOn(() => textbox(page.getByRole('region', { name: 'Ideas' }), 'Title').evaluateAll((fields) => fields.map(({ value }) => value)), titles);

async function openBoard(t, titles) {
  const opened = await openConversation(t);
  await opened.session.command('add_ideas', { ideas: titles.map((title) => ({ title, body: `About ${title}.` })) });
  await card(opened.page, 1).waitFor();
  return { ...opened, ids: (await opened.session.get()).ideas.map(({ id }) => id) };
}

test('cards are marked, moved, grouped and filtered', async (t) => {
  const { page, session, ids } = await openBoard(t, ['Mara', 'Quay', 'Storm']);
  await button(card(page, 1), 'More').click();
  await pick(page, 'Kind, tags and aliases…');
  await button(page, 'Kind: Idea').click();
  await pick(page, 'Character');
  await textbox(page, 'Tags').fill('north，North');
  await textbox(page, 'Aliases').fill('the keeper');
  await button(page, 'Save').click();
  await button(card(page, 2), 'More').click();
  await pick(page, 'Pin');
  const { ideas } = await session.until(({ ideas }) => ideas[1].pinned);
  assert.partialDeepStrictEqual(ideas[0], { kind: 'character', tags: ['north'], aliases: ['the keeper'] });

  await checkbox(card(page, 1), 'Select').focus();
  await page.keyboard.press('Alt+ArrowDown');
  await shows(page, ['Quay', 'Mara', 'Storm']);
  await page.keyboard.press('Alt+ArrowDown');
  await shows(page, ['Quay', 'Storm', 'Mara']);
  const [from, to] = await steady(() => Promise.all([2, 1].map((number) => card(page, number).boundingBox())));
  await page.mouse.move(from.x + 8, from.y + 24);
  await page.mouse.down();
  await page.mouse.move(to.x + 8, to.y + 16, { steps: 5 });
  await page.mouse.up();
  await shows(page, ['Storm', 'Quay', 'Mara']);
  await session.until(({ ideas }) => ideas[2].number === 1);
  await session.command('move_idea', { artifact_id: ids[0], after: ids[2] });
  await shows(page, ['Storm', 'Mara', 'Quay']);

  await button(page, 'Filter and group').click();
  await textbox(page, 'Find cards').fill('keeper');
  await shows(page, ['Mara']);
  await checkbox(page, 'Pinned').click();
  await button(page, 'Clear the filter').click();
  await button(page, 'Group').click();
  await pick(page, 'By kind');
  await shows(page, ['Storm', 'Quay', 'Mara']);
  await page.getByRole('heading', { name: 'Characters' }).waitFor();
  await checkbox(page, 'Bible').click();
  await shows(page, ['Mara']);
});

test('options are compared with the model, and one is chosen', async (t) => {
  const { page, session, model } = await openBoard(t, ['SQLite', 'Postgres', 'Files']);
  for (const number of [1, 2]) await checkbox(card(page, number), 'Select').click();
  await button(page, 'Compare').click();
  await textbox(page, 'Question').fill('Which store?');
  await textbox(page, 'Add a criterion').fill('Cost');
  await page.keyboard.press('Enter');
  await textbox(page, 'Cost: SQLite').fill('Nothing');
  model.script(answer({ cells: [1, 2].map((option) => ({ criterion: 'Cost', option, text: 'A server' })) }));
  await button(page, 'Fill in with AI').click();
  const row = () => Promise.all(['SQLite', 'Postgres'].map((name) => textbox(page, `Cost: ${name}`).inputValue()));
  await settlesOn(row, ['Nothing', 'A server']);

  await button(page, 'Choose SQLite').click();
  await textbox(page, 'Why not “Postgres”?').fill('Too much to run');
  await button(page, 'Choose').click();
  const { decisions } = await session.until(({ decisions }) => decisions.length === 2);
  assert.deepEqual(decisions.map(({ text }) => text), ['Which store? → SQLite', 'Which store? → Postgres — Too much to run']);

  await page.reload();
  await card(page, 2).getByText('Rejected').waitFor();
  await button(page, 'Comparisons').click();
  await pick(page, 'Which store?');
  await button(page, 'Add a card').click();
  await pick(page, 'Files');
  await button(page, 'Choose Files').click();
  await settlesOn(() => textbox(page, 'Why not “Postgres”?').inputValue(), 'Too much to run');
  await button(page, 'Choose').click();
  await button(page, 'Take back Files').click();
  await session.until(({ decisions }) => decisions.length === 0);
});

test('the model proposes cards from a chapter, and the writer accepts some', async (t) => {
  const { page, relay, model } = await openConversation(t);
  const session = await relay.createSession({ playbook: 'story' });
  await session.addDocument('One', 'Mara walked to the Quay.\n');
  await page.goto(`${session.address}/document`);
  model.script({ text: 'What a fine chapter.' }, answer({ cards: ['Mara', 'Quay'].map((title) => ({ kind: 'character', title, body: 'Is there.' })) }));
  await button(page, 'Propose cards from this text').click();
  await button(page, 'Retry').click();
  await page.getByText('The model proposes 2 cards.').first().waitFor();
  await button(page, 'Look through').click();
  await button(page.getByRole('group', { name: 'Quay' }), 'Dismiss').click();
  await page.getByRole('group', { name: 'Quay' }).waitFor({ state: 'detached' });
  await button(page, 'Accept all').click();
  await shows(page, ['Mara']);
  await page.getByRole('heading', { name: 'Found in the text' }).waitFor();
});
