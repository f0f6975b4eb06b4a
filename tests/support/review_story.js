// Two people take a design from its first comment to its handoff.
import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { button, settlesOn, textbox } from './browser.js';
import { barOf, beginComment, comment, documentOf, gone, goTo, markOf, openAs, threadOf } from './margin.js';
import { verdict } from './mock_model.js';
import { startRelay } from './relay.js';
import { join } from './team.js';

/**
 * `kept`, `undone` and `suggested` are words from three blocks of `body`, in that order, each with what it is to become.
 * A suggestion is made for the whole block, so its words must be all of one.
 */
export async function reviewStory(t, browser, { body, kept, undone, suggested }) {
  const { relay, model } = await startRelay(t);
  const people = { ann: await join(relay, 'ann'), bo: await join(relay, 'bo', 'commenter') };
  const { profile } = await relay.ok('GET', '/api/relay');
  await relay.ok('PUT', `/api/profiles/${profile.id}/settings`, { required_approvals: 1 });
  const session = await people.ann.createSession({ topic: 'A design' });
  const { path } = await session.addDocument('Design', body);
  const address = `${session.address}/document?full`;
  const [ann, bo] = [await openAs(t, browser, people.ann, address), await openAs(t, browser, people.bo, address)];

  await button(barOf(ann), '0 of 1 required approvals').click();
  await ann.getByRole('checkbox', { name: 'bo' }).click();
  await ann.keyboard.press('Escape');
  await button(barOf(bo), 'ann asks for your review').waitFor();
  await comment(bo, kept[0], 'Is this enough?');

  await bo.context().setOffline(true);
  await comment(bo, undone[0], 'Say why.');
  await threadOf(bo, 'Say why.').getByText('Waiting to be sent').waitFor();
  await beginComment(bo, suggested[0]);
  await button(bo, 'Suggest a replacement').click();
  await textbox(bo, 'Replace with').fill(suggested[1]);
  await textbox(bo, 'Comment').fill('Plainer.');
  await button(bo, 'Suggest').click();
  await button(barOf(bo), 'Request changes').click();
  await textbox(bo, 'What has to change?').fill('See my comments.');
  await button(barOf(bo), 'Request changes').click();
  await button(barOf(bo), 'Changes requested by bo').waitFor();

  // Meanwhile the text moves on under the comments that are still in bo's browser.
  await button(ann, 'Edit').click();
  await textbox(ann, 'Markdown').press('Control+Home');
  await ann.keyboard.press('End');
  await ann.keyboard.insertText('\n\nA line from ann.');
  await button(ann, 'Done').click();
  await settlesOn(() => relay.read(path), /A line from ann/);
  await bo.context().setOffline(false);
  await button(barOf(ann), 'Changes requested by bo').waitFor();

  await goTo(ann, suggested[0]);
  await button(threadOf(ann, 'Plainer.'), 'Apply').click();
  await settlesOn(() => relay.read(path).includes(suggested[1]), true);
  const applied = relay.read(path);
  model.script({ text: JSON.stringify({ title: '', body: applied.replace(...kept).replace(...undone) }) });
  await button(barOf(ann), 'Send 2 comments').click();
  await button(ann, 'Keep all').waitFor();
  assert.equal(model.requests.length, 1);
  await goTo(ann, kept[1]);
  await threadOf(ann, 'Is this enough?').getByText("The model's change").waitFor();
  await threadOf(ann, 'Is this enough?').getByRole('insertion').first().waitFor();
  await ann.getByText(/^Change 1 of 2/).waitFor();
  await button(ann, 'Keep').first().click();
  await ann.getByText(/^Change 1 of 1/).waitFor();
  await button(ann, 'Undo').first().click();
  await settlesOn(() => relay.read(path), applied.replace(...kept));

  await goTo(ann, kept[1]);
  await button(threadOf(ann, 'Is this enough?'), 'Resolve thread').click();
  await gone(markOf(ann, 'Is this enough?'));
  await goTo(ann, undone[0]);
  await markOf(ann, 'Say why.').click();
  await gone(threadOf(ann, 'Say why.').getByText("The model's change"));
  await textbox(ann, 'Reply').pressSequentially('It can wait, @b');
  await button(ann, 'bo').click();
  await button(ann, 'Reply').click();

  model.script(verdict());
  await documentOf(ann).press('Home');
  await button(ann, 'Have it reviewed').click();
  const step = ann.getByRole('group', { name: 'Next step' });
  await step.getByText('bo has requested changes: “See my comments.”').waitFor();
  await step.getByText('This text has 0 of the 1 approvals').waitFor();
  await settlesOn(() => button(step, 'Yes').isDisabled(), true);

  await goTo(bo, undone[0]);
  await threadOf(bo, 'Say why.').getByText('@bo').waitFor();
  await button(barOf(bo), 'Approve').click();
  await button(barOf(ann), 'Approved by bo').waitFor();
  await button(step, 'Yes').click();
  await ann.getByRole('dialog').getByText('1 comment is still open.').waitFor();
  await button(ann.getByRole('dialog'), 'Standard').click();
  await button(ann, 'Done').waitFor();

  const record = relay.read(globSync('docs/features/*/handoff.md', { cwd: relay.project })[0]);
  for (const line of [
    /bo requested changes to version 1 \(replaced below\): See my comments\.\n- bo approved version 5, the reviewed text/,
    /1 still open, 2 resolved or applied/,
    /Still open\n\n- bo, on .*: Say why\.\n\n/,
    /Is this enough\?\n {2}- The model changed this in version 4\.\n {2}- Resolved by ann\./,
    /Plainer\.\n {2}- Applied by ann\./,
  ]) {
    assert.match(record, line);
  }
  return record;
}
