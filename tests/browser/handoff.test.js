import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, settlesOn, textbox } from '../support/browser.js';
import { clipboard, useConversations } from '../support/conversation.js';
import { drafted } from '../support/spec.js';

const openConversation = useConversations();

test('a failed target, a draft read first, the result to copy and download, and the Workflows screen', async (t) => {
  const { relay, model, session, page } = await openConversation(t, { config: '[[targets]]\nname = "broken"\ncommand = ["false"]\n' });
  const document = await session.addDocument('雨夜客栈');
  await session.command('skip_review', { artifact_id: document.id });
  await button(page, 'Yes').click();

  const dialog = page.getByRole('dialog');
  await dialog.getByText('The review was skipped. The handoff will say so.').waitFor();
  await settlesOn(() => textbox(dialog, 'Issue description').inputValue(), 'Boats leave at dawn.');
  await dialog.getByText('Creates docs/features/001-雨夜客栈').waitFor();
  await textbox(dialog, 'Issue title').fill('Inn');
  await dialog.getByText('Creates docs/features/001-inn').waitFor();

  await dialog.getByRole('radio', { name: 'broken' }).click();
  await button(dialog, 'Standard').click();
  await dialog.getByText('false ended with status 1').waitFor();

  await dialog.getByRole('radio', { name: 'OpenSpec' }).click();
  await settlesOn(() => button(dialog, 'Full').isDisabled(), true);
  model.script(drafted());
  await button(dialog, 'Draft the specification').click();
  await dialog.getByRole('region', { name: 'Preview' }).getByText('The harbour MUST warn').waitFor();
  await button(dialog, 'Full').click();

  await button(dialog, 'Copy the command').click();
  const [workflow] = await relay.ok('GET', '/api/workflows');
  await settlesOn(() => clipboard(page), workflow.command);
  for (const [name, start] of [['OpenCode', 'opencode --prompt'], ['Codex', 'codex'], ['Claude Code', 'claude']]) {
    await dialog.getByRole('radio', { name }).click();
    await dialog.getByText(`${start} '${workflow.prompt}'`, { exact: true }).waitFor();
    await button(dialog, 'Copy the command').click();
    await settlesOn(() => clipboard(page), `${start} '${workflow.prompt}'`);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), button(dialog, 'Download').click()]);
  execFileSync('tar', ['-xf', await download.path(), '-C', relay.home]);
  assert.equal(workflow.files.length, 7);
  for (const { path } of workflow.files) assert.equal(readFileSync(join(relay.home, path), 'utf8'), relay.read(path));
  await button(dialog, 'Done').click();

  await button(page, 'Workflows').click();
  await page.reload();
  const cards = page.getByRole('region', { name: 'Workflows' }).getByRole('group', { name: 'Inn' });
  await cards.first().getByText('openspec/changes/tide-warnings').waitFor();
  await cards.last().getByText('Failed', { exact: true }).waitFor();
  await button(cards.first(), 'Open the session').click();
  await button(page, 'Start a coding agent').click();
  await dialog.getByText(workflow.prompt, { exact: true }).waitFor();
});
