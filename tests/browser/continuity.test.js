// A chapter's review, and what rests on a card or a decision, in the app.
import { after, before, test } from 'node:test';
import { button, hasFocus, launchBrowser, openPage, settlesOn, textbox } from '../support/browser.js';
import { DEAD_MAN, editCard, ferryStory, replacing, WRONG_EYES } from '../support/ferry.js';
import { finishedSession } from '../support/memory.js';
import { callTool, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const group = (within, name) => within.getByRole('group', { name, exact: true });
const NOTICE = 'What this rests on has changed';

async function open(t, relay, session) {
  const page = await openPage(t, browser, relay.address);
  await textbox(page, 'Message').waitFor();
  await page.goto(session.address);
  return { page, log: page.getByRole('log', { name: 'Conversation' }) };
}

test('a chapter is blocked with both quotes, passes quietly, and follows a change in its card', async (t) => {
  const { relay, model } = await startRelay(t);
  const { session, cards: [ilse] } = await ferryStory(relay);
  const { page, log } = await open(t, relay, session);
  const answer = (reply) => (model.otherwise = (_, body) => (/<(document|requirements)>/.test(JSON.stringify(body.messages)) ? reply : { text: 'Things happen.' }));
  answer(verdict(WRONG_EYES, DEAD_MAN));
  await button(log, 'Review the chapter').click();
  const finding = group(log, 'Bram is dead.');
  await finding.getByText('"Row," said Bram').waitFor();
  await finding.getByText('Bram drowned within sight of the steps.').waitFor();
  await button(finding, 'Chapter 1: The Rope').waitFor();

  answer(verdict());
  await button(log, 'Review again').click();
  await button(log, 'Finish the story…').waitFor();
  await settlesOn(() => page.getByText(/Is it finished|Hand off|into a feature/).count(), 0);

  await editCard(session, ilse, { body: 'The ferrywoman. Her eyes are black.' });
  await log.getByText('A card has changed since the review: Ilse Varga.').waitFor();
  await page.getByRole('tab', { name: /^Ideas/ }).click();
  const behind = group(page, 'Written before this changed');
  await settlesOn(() => behind.getByRole('button').count(), 2);
  await button(behind, 'Chapter 3: The Crossing').click();
  const notice = group(page, NOTICE);
  await button(notice, 'Show the change').click();
  await page.getByRole('dialog', { name: NOTICE }).getByText(/grey.*black/).waitFor();
  await page.keyboard.press('Escape');
  answer(replacing('**brown**', 'black'));
  await button(notice, 'Update').click();
  await notice.waitFor({ state: 'detached' });

  await page.getByRole('tab', { name: /^Ideas/ }).click();
  await button(behind, 'Chapter 1: The Rope').click();
  await button(notice, 'Still right').click();
  await notice.waitFor({ state: 'detached' });
  await session.until(({ artifacts }) => artifacts.every((each) => !each.changed_foundations.some(({ firm }) => firm)));
});

test('what rests on a card shows while the card is being changed', async (t) => {
  const { relay } = await startRelay(t);
  const { session } = await ferryStory(relay);
  const { page } = await open(t, relay, session);
  await page.getByRole('tab', { name: /^Ideas/ }).click();
  const text = textbox(page, 'Text').first();
  await button(page, /^What rests on this/).first().waitFor();
  await text.click();
  await text.fill('The ferrywoman. Her eyes are black.');
  await settlesOn(() => group(page, 'Written before this changed').getByRole('button').count(), 2);
  await hasFocus(text);
});

test('a chapter says that an earlier one has changed since its review', async (t) => {
  const { relay, model } = await startRelay(t);
  const { session, chapters } = await ferryStory(relay);
  const { page, log } = await open(t, relay, session);
  model.otherwise = verdict();
  await button(log, 'Review the chapter').click();
  await button(log, 'Finish the story…').waitFor();
  await button(log, 'View Document').click();
  await page.getByText(/^3 of 3/).waitFor();
  await session.command('edit', { artifact_id: chapters[1].id, base: chapters[1].head, body: '# Chapter 2: The Inn\n\nIt burnt down.\n' });
  await page.getByText('The story before it has changed since the review: Chapter 2: The Inn.').waitFor();
});

test("a design says that the project's decision was superseded, and why", async (t) => {
  const { relay, model } = await startRelay(t);
  const old = await finishedSession(relay, 'Berth holds', ['Holds are kept in SQLite.']);
  const session = await relay.createSession();
  model.script(callTool('write_file', { path: 'docs/plans/holds.md', content: '# Holds\n\nHolds are kept in SQLite.\n' }), { text: 'Written.' }, verdict());
  await session.say('Design holds');
  await session.reviewed();
  await old.command('supersede_decision', { decision_id: (await old.get()).decisions[0].id, reason: 'Two writers.' });
  const { page, log } = await open(t, relay, session);
  await button(log, 'View Document').click();
  await button(group(page, NOTICE), 'Show the change').click();
  await page.getByRole('dialog').getByText(/was superseded\. Reason: Two writers\./).waitFor();
  await page.keyboard.press('Escape');
  await button(page, 'Still right').click();
  await group(page, NOTICE).waitFor({ state: 'detached' });
});
