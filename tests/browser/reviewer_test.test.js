import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, hasFocus, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { pause, verdict } from '../support/mock_model.js';
import { perfect } from '../support/reviewers.js';

const openConversation = useConversations();

test('Settings tests the reviewer that is typed, with progress and Stop, and says what it found', async (t) => {
  const { model, page } = await openConversation(t);
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  const open = async () => {
    await button(page, 'Settings').click();
    await dialog.getByRole('tab', { name: 'Project' }).click();
  };
  const start = () => button(dialog, 'Test the reviewer').click();
  model.others = ['stern'];
  model.script(verdict(), { text: ['{', pause()] });
  await open();
  await start();
  await dialog.getByText('Reviewing sample 2 of 8…').waitFor();
  await hasFocus(button(dialog, 'Stop'));
  await page.keyboard.press('Escape');
  await open();
  await button(dialog, 'Stop').click();

  model.otherwise = verdict();
  await start();
  await dialog.getByText('Do not rely on reviews by mock: it misses most faults.').waitFor();
  await dialog.getByText("It found 0 of 5 faults, and blocked 0 of 3 sound designs. Stemma's own checks found 2 more.").waitFor();

  await textbox(dialog, 'Reviewer model').fill('stern');
  await dialog.getByText('Do not rely').waitFor({ state: 'detached' });
  model.script({ status: 401 });
  model.otherwise = perfect;
  await start();
  await dialog.getByRole('alert').waitFor();
  await start();
  await dialog.getByText('stern reviewed the samples well.').waitFor();
  assert.equal(model.requests.at(-1).model, 'stern');
});
