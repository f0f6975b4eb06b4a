// A coding agent's plan, with the person played in a browser.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, launchBrowser, openPage, settlesOn, sourceText, textbox } from '../support/browser.js';
import { startClaudeCode } from '../support/claude_code.js';
import { clipboard } from '../support/conversation.js';
import { barOf, beginComment, comment, documentOf, gone, threadOf } from '../support/margin.js';
import { verdict } from '../support/mock_model.js';
import { catchOpened, onPlan, PLAN, startHook } from '../support/plans.js';
import { eventually, startRelay } from '../support/relay.js';
import { as } from '../support/team.js';

const browser = await launchBrowser();
after(() => browser.close());

const news = (page, text) => page.getByRole('status').filter({ hasText: text });

test('the real Claude Code plans, is sent back, plans again and is approved with an edit', async (t) => {
  const { relay, model } = await startRelay(t);
  const findings = ['Memory is lost on a restart.', 'No fee is named.'].map((description, index) => ({ severity: 'warning', description, location: ['Holds', 'Fees'][index] }));
  model.script(verdict(...findings));
  model.otherwise = verdict();
  const opened = catchOpened(relay);
  const claude = await startClaudeCode(t, relay, [PLAN, PLAN.replace('ten minutes', 'sixty minutes')]);
  try {
    const page = await openPage(t, browser, await eventually(() => opened()[0]));
    await news(page, 'Claude Code is waiting for your answer').waitFor();
    await settlesOn(() => page.url(), /#\/s\/[\w-]+\/document\/[\w-]+\?full$/);
    await settlesOn(() => textbox(page, 'Message').count(), 0);

    await comment(page, 'A hold lasts', 'Too short.');
    const unwanted = page.getByRole('group').filter({ hasText: 'No fee is named.' }).getByRole('checkbox', { name: 'Send to the agent' });
    await unwanted.click();
    await settlesOn(() => unwanted.isChecked(), false);
    await settlesOn(() => axeViolations(page), []);
    // Neither of these is sent by its own button.
    await threadOf(page, 'Too short.').click();
    await textbox(page, 'Reply').fill('Far too short.');
    await beginComment(page, 'Fees are paid');
    await page.keyboard.insertText('Which quay?');
    await button(page, 'Request changes').click();
    await textbox(page, 'What has to change?').fill('Nearly.');
    await page.keyboard.press('Control+Enter');
    const feedback = await eventually(() => claude.answers[0]);
    assert.match(feedback, /Nearly\.[^]*> A hold lasts ten minutes\.\n\nToo short\.[^]*Memory is lost on a restart\./);
    assert.match(feedback, /Far too short\.[^]*Which quay\?/);
    assert.doesNotMatch(feedback, /No fee/);

    await threadOf(page, 'Too short.').getByText("The agent's change, in version 2").waitFor();
    await button(barOf(page), 'Request changes').waitFor();
    await button(page, 'Keep').first().waitFor();
    await button(page, 'Edit').click();
    const edited = (await sourceText(page)).replace('quay', 'office');
    await textbox(page, 'Markdown').fill(edited);
    await button(page, 'Approve').click();
    const approval = await eventually(() => claude.answers[1]);
    assert(approval.startsWith('User has approved your plan') && approval.endsWith(PLAN.replace('ten', 'sixty').replace('quay', 'office')), approval);
    await news(page, 'Approved. Claude Code goes on').waitFor();
    assert.deepEqual([opened().length, readdirSync(relay.project)], [1, []]);

    await button(page, 'Keep as a feature').click();
    await button(page, 'Yes').click();
    await button(page, 'Standard').click();
    await button(page, 'Copy the prompt').waitFor();
    assert.equal(relay.read('docs/features/001-hold-berths/brainstorm.md'), edited);
  } finally {
    await claude.stop();
  }
});

test('the real Claude Code asks by itself when Stemma has no answer, and the terminal is told why', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const claude = await startClaudeCode(t, relay, [PLAN], ['--data', relay.data, '--no-open', '--timeout', '1']);
  try {
    await settlesOn(claude.screen, /Stemma has no answer for this plan.*Nobody answered in time/);
    await settlesOn(claude.screen, /Would you like to proceed\?/);
    assert.deepEqual(claude.answers, []);
  } finally {
    await claude.stop();
  }
});

test('with no model, the page says that the agent has gone, gives the feedback, and keeps the plan', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const opened = catchOpened(relay);
  const hook = startHook(t, relay, PLAN, { flags: ['--data', relay.data] });
  const page = await openPage(t, browser, await eventually(() => opened()[0]));
  await documentOf(page).getByText('A hold lasts').waitFor();
  await onPlan(await hook.session(), 'add_comment', { quote: 'ten minutes', text: 'Why ten?' });
  hook.child.kill();
  await news(page, 'Claude Code has stopped waiting').waitFor();
  await button(page, 'Copy the feedback').click();
  await settlesOn(() => clipboard(page), /^# Changes are requested[^]*> ten minutes\n\nWhy ten\?/);

  await button(page, 'Approve').click();
  await gone(button(page, 'Request changes'));
  await button(page, 'Keep as a feature').click();
  await button(page, 'Yes').click();
  await button(page, 'Standard').click();
  await button(page, 'Copy the prompt').waitFor();
  assert.equal(relay.read('docs/features/001-hold-berths/brainstorm.md'), PLAN);
});

test('comments that an approval cannot carry are pointed out, and can be copied', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const opened = catchOpened(relay);
  const hook = startHook(t, relay, PLAN, { flags: ['--data', relay.data] });
  const page = await openPage(t, browser, await eventually(() => opened()[0]));
  await onPlan(await hook.session(), 'add_comment', { quote: 'ten minutes', text: 'Why ten?' });
  await news(page, 'It gets the comments only if you request changes').waitFor();
  await button(page, 'Approve').click();
  await settlesOn(async () => (await hook.decision()).updatedInput.plan, PLAN);
  await news(page, 'goes on without the comments').waitFor();
  await button(page, 'Copy the feedback').click();
  await settlesOn(() => clipboard(page), /^# The plan is approved[^]*Why ten\?/);
});

test("an agent's token is made under Account", async (t) => {
  const { relay } = await startRelay(t);
  const page = await openPage(t, browser, relay.address);
  await textbox(page, 'Message').waitFor();
  await page.keyboard.press('Control+,');
  await button(page, 'Account').click();
  await page.getByRole('checkbox', { name: 'For a coding agent in harbour' }).click();
  await textbox(page, 'What the token is for').fill('Laptop');
  await button(page, 'Make a token').click();
  await button(page, 'Copy token').click();
  const agent = as(relay, { token: await eventually(() => clipboard(page)) });
  const { path } = await agent.ok('GET', '/api/agent');
  assert.equal(path, relay.project);
  await page.getByRole('button', { name: /Revoke.*Laptop/ }).waitFor();
});
