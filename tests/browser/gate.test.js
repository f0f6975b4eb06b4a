import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, sendMessage, settlesOn, textbox } from '../support/browser.js';
import { inSight, useConversations } from '../support/conversation.js';
import { callTool, verdict } from '../support/mock_model.js';

const openConversation = useConversations();
const group = (within, name) => within.getByRole('group', { name, exact: true });
const dialog = (page, name) => page.getByRole('dialog', { name });
const lastPrompt = (model) => model.requests.at(-1).messages.at(-1).content;

const PATH = 'notes/tides.md';
const filler = Array.from({ length: 40 }, (_, index) => `Boat ${index} waits.\n\n`).join('');
const DRAFT = `# Tides\n\n${filler}## Goals\n\nTo be decided.\n\n${filler}`;
const FIXED = DRAFT.replace('To be decided.', 'No wrecks.');
const goals = { severity: 'blocker', description: 'Nothing says what success is.', location: 'Under “goals”' };
const options = { severity: 'blocker', description: 'Only one option.', location: 'Options' };
const length = { severity: 'note', description: 'It is long.', location: 'Tides' };
const rewrite = { text: JSON.stringify({ title: 'Tides', body: FIXED }) };

test('findings are visited, fixed, undone, dismissed and skipped', async (t) => {
  const { relay, model, session, page, log } = await openConversation(t, { files: { [PATH]: DRAFT, 'README.md': '' } });
  const text = page.getByRole('article', { name: 'Document' });
  const panel = page.getByRole('region', { name: 'Review findings' });
  const step = group(log, 'Next step');
  await button(page, 'Open a markdown file').click();
  await textbox(page, 'Find a file, or type its path').fill('gone.md');
  await page.keyboard.press('Enter');
  await dialog(page, 'Open a markdown file').getByText('The project has no gone.md').waitFor();
  await textbox(page, 'Find a file, or type its path').fill('TIDES');
  await button(page, PATH).click();

  model.script(verdict(options, goals), rewrite, rewrite);
  await button(log, 'Hand off to Implementation').click();
  // Beside their document, they are listed only there.
  await step.getByText('2 blockers, shown with the document.').waitFor();
  await settlesOn(() => step.getByText(goals.description).count(), 0);
  await button(panel, /^Review findings/).click();
  await step.getByText(goals.description).waitFor();
  await page.getByRole('tab', { name: /^Ideas/ }).click();
  await button(step, goals.location).click();
  await settlesOn(() => inSight(text, text.getByText('To be decided.')), true);
  const comesAfterText = (region) => Boolean(region.ownerDocument.querySelector('[aria-label=Document][role=article]').compareDocumentPosition(region) & 4);
  // Tab goes from the text to its findings.
  await settlesOn(() => panel.evaluate(comesAfterText), true);
  await button(panel, 'Options').click();
  await page.getByText('The text has no “Options”.').waitFor();

  await button(step, 'Fix blockers with AI').click();
  await button(panel, 'Compare').click();
  assert.match(lastPrompt(model), /Only one option.*Nothing says/);
  await dialog(page, 'What the AI changed').getByRole('insertion').getByText('wrecks').waitFor();
  await page.keyboard.press('Escape');
  await button(panel, 'Undo').click();
  await settlesOn(() => relay.read(PATH), DRAFT);
  await button(group(panel, goals.description), 'Fix with AI').click();
  await button(panel, 'Undo').waitFor();
  assert.doesNotMatch(lastPrompt(model).match(/<requirements>.*/s)[0], /Only one option/);

  model.script(verdict(options, length));
  await sendMessage(page, 'Ready');
  await panel.getByText('1 fixed, 1 remaining, 1 new').waitFor();
  await group(panel, goals.description).getByText('Fixed').waitFor();
  await group(panel, options.description).getByText('Remains').waitFor();
  await button(panel, 'Dismiss…').click();
  await textbox(panel, 'Why does this not apply?').fill('只有一条路');
  await page.keyboard.press('Enter');
  await step.getByText('Reason: 只有一条路').waitFor();
  await button(step, 'Yes').waitFor();

  // The skip is for the text on screen, which the relay has not seen when the button is pressed.
  await button(page, 'Edit').click();
  await textbox(page, 'Markdown').press('ControlOrMeta+a');
  await page.keyboard.insertText('# Tides\n\nShort.\n');
  await button(step, 'Yes').waitFor({ state: 'detached' });
  await button(step, 'Skip verification').click();
  await step.getByText('The review was skipped').waitFor();
  await button(step, 'No').click();
  await step.getByText(`Brainstorm saved to ${PATH}.`).waitFor();
  await settlesOn(() => relay.read(PATH), '# Tides\n\nShort.\n');
  await settlesOn(async () => (await session.get()).messages, []);
});

test('decisions are kept by both, and chosen ideas become the document', async (t) => {
  const { model, session, page, log } = await openConversation(t, { config: '[limits]\ndecision_bytes = 40' });
  const list = dialog(page, 'Decisions');
  const field = textbox(list, 'What was decided?');
  model.script(callTool('record_decision', { kind: 'chosen', text: 'Sirens' }), { text: 'Noted.' });
  await session.say('Use sirens');
  await button(page, 'Decisions').click();
  await button(list, 'Add a decision').click();
  await field.fill('One harbour, '.repeat(4));
  await list.getByRole('radio', { name: 'Assumed' }).click();
  await button(list, 'Save').click();
  await list.getByRole('alert').waitFor();
  await settlesOn(() => field.inputValue(), 'One harbour, '.repeat(4));
  await field.fill('One harbour');
  await button(list, 'Save').click();
  await button(group(list, 'Sirens'), 'Edit').click();
  await field.fill('Loud sirens');
  await list.getByRole('radio', { name: 'Rejected' }).click();
  await button(list, 'Save').click();
  await group(list, 'One harbour').getByText('Assumed').waitFor();
  await button(group(list, 'One harbour'), 'Remove').click();
  await group(list, 'One harbour').waitFor({ state: 'detached' });
  await button(list, 'Go to its message').click();
  await log.locator('[aria-current]').getByText('Noted.').waitFor();

  await session.command('add_ideas', { ideas: ['Tables', 'Buoys'].map((title) => ({ title, body: '' })) });
  model.script({ text: '# Safe passage\n' }, verdict());
  await page.getByRole('checkbox', { name: 'Select' }).last().click();
  await button(page, 'Make these the document').click();
  await button(log, 'Yes').waitFor();
  assert.deepEqual(JSON.stringify(model.requests.at(-2)).match(/Tables|Buoys|rejected: Loud sirens|One harbour/g), ['rejected: Loud sirens', 'Buoys']);
});

test("a session in the active feature follows its file, and the project's settings are saved", async (t) => {
  const path = 'docs/features/007-ferry/brainstorm.md';
  const at = (time) => `# Ferry\n\nIt sails at ${time}.\n`;
  const files = { [path]: at('dawn'), 'docs/features/007-ferry/.meta.json': '{"status": "active"}' };
  const { relay, model, session, page, log } = await openConversation(t, { files });
  const git = (...args) => execFileSync('git', args, { cwd: relay.project, stdio: 'pipe' });
  const pane = page.getByRole('tabpanel', { name: 'Document' });
  git('init', '--initial-branch=main');
  await button(page, 'Work in the active feature, 007-ferry').click();
  await button(log, 'View Document').click();

  relay.write(path, at('noon'));
  await log.getByText('Changed in another editor').waitFor();
  await button(page, 'Keep all').click();
  await pane.getByText('It sails at noon.').waitFor();
  rmSync(join(relay.project, path));
  await button(group(log, 'The file was moved or deleted'), 'Restore').click();
  await button(pane, 'Restore').waitFor({ state: 'detached' });
  await settlesOn(() => relay.read(path), at('noon'));

  const [{ id, head }] = (await session.get()).artifacts;
  await session.command('edit', { artifact_id: id, base: head, body: at('dusk') });
  relay.write(path, at('noon'));
  await button(group(pane, 'A save in another editor undid the last change'), 'Compare').click();
  await page.getByRole('deletion').getByText('dusk').waitFor();
  await page.keyboard.press('Escape');
  await button(pane, 'Keep this text').click();
  await settlesOn(() => relay.read(path), at('dusk'));

  git('symbolic-ref', 'HEAD', 'refs/heads/later');
  relay.write(path, at('night'));
  await button(group(pane, 'The file changed when the project switched git branches'), "Use the file's text").click();
  await button(pane, 'Keep all').click();
  await pane.getByText('It sails at night.').waitFor();

  model.others = ['stern'];
  await button(page, 'Settings').click();
  await page.getByRole('tab', { name: 'Project' }).click();
  await textbox(page, 'Document folders').fill('../out');
  await textbox(page, 'Reviewer model').fill('stern');
  await button(page, 'Save').click();
  await dialog(page, 'Settings').getByRole('alert').waitFor();
  await textbox(page, 'Document folders').fill('notes/\n\n docs');
  await button(page, 'Save').click();
  await dialog(page, 'Settings').waitFor({ state: 'detached' });
  const { settings } = (await relay.ok('GET', '/api/relay')).profile;
  assert.partialDeepStrictEqual(settings, { document_folders: ['notes', 'docs'], reviewer_model: 'stern' });
});

test('a review begins beside the document or from the palette, and Yes warns of an edit that is left out', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  model.otherwise = verdict();
  const { id, head } = await session.addDocument('Tides', '# Tides\n\nBoats leave at dawn.\n');
  const edit = (base, when) => session.command('edit', { artifact_id: id, base, body: `# Tides\n\nBoats leave at ${when}.\n` });
  await button(log, 'View Document').click();
  const noon = await edit(head, 'noon');
  await edit(head, 'dusk');
  await button(page, 'Resolve').waitFor();
  await button(page, 'Have it reviewed').click();
  await log.getByText('An edit conflicts with this text').waitFor();
  await button(log, 'Yes').click();
  await textbox(page, 'Issue description').fill('Mine.');

  await edit(noon, 'one');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText('hand off');
  await page.keyboard.press('Enter');
  await button(log, 'Yes').click();
  await settlesOn(() => textbox(page, 'Issue description').inputValue(), 'Mine.');
});

test('blockers are listed in the conversation while a thread has the place of their list', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  const { id, head } = await session.addDocument();
  const comment = await session.command('add_comment', { artifact_id: id, version_id: head, quote: 'dawn', text: 'Why?' });
  model.script(verdict(options));
  await button(log, 'Hand off to Implementation').click();
  await session.reviewed();
  await page.goto(`${session.address}/document/${id}?comment=${comment}`);
  await group(page, 'Comment by owner: Why?').waitFor();
  await log.getByText(options.description).waitFor();
});
