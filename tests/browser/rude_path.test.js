// The main job with a model that misbehaves. STEMMA_RELAY_URL and STEMMA_PROJECT point it at a relay that is running
// on a real repository, and has no model yet.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { button, launchBrowser, openPage, sendMessage, settlesOn, sourceText, textbox } from '../support/browser.js';
import { callTool, startMockModel, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';
import { rudeness } from '../support/rude_model.js';

const browser = await launchBrowser();
after(() => browser.close());

const goal = 'Warn each caller an hour ahead.';
const draft = `---
status: draft
---

# Expiry warnings

## Problem

Tokens expire without a word, as \`README.md\` admits.[^1] 工期3~5天。

## Goals

To be decided.

## Design

| step | cost |
|---|---|
| check | 2*3*4 ms |

\`\`\`python
warn(caller)
\`\`\`

[^1]: Seen twice in May.
`;
const blocker = { severity: 'blocker', description: 'Nothing says what success is.', location: 'Goals' };

async function startProject(t, model) {
  const { STEMMA_RELAY_URL: address, STEMMA_PROJECT: project } = process.env;
  return address ? { address, project } : (await startRelay(t, { driver: null, model, files: { 'README.md': '# Tokens\n' } })).relay;
}

test('a design passes a blocked review and its fix, and the folder holds the text that was on screen', async (t) => {
  const model = await startMockModel(t);
  const { address, project } = await startProject(t, model);
  const page = await openPage(t, browser, address);
  const log = page.getByRole('log', { name: 'Conversation' });
  const step = log.getByRole('group', { name: 'Next step' });
  await page.getByRole('radio', { name: 'OpenAI-compatible server' }).click();
  await textbox(page, 'Server address').fill(model.baseUrl);
  await textbox(page, 'Model').fill('mock');
  await button(page, 'Check and continue').click();
  await button(page, 'New session').click();

  model.rudeness = rudeness(1, { habits: ['chatters', 'elides', 'isCutShort', 'omits', 'fences'] });
  model.script(
    callTool('read_file', { path: 'README.md' }),
    callTool('write_file', { path: 'docs/plans/expiry-warnings.md', content: draft }),
    { text: 'It is written.' },
    verdict(blocker),
  );
  await sendMessage(page, 'Warn callers before a token expires. Write it now.');
  await step.getByText(blocker.description).waitFor();

  // The first fix is elided and then cut short, so nothing changes. The second leaves something out, and is fenced.
  const fixed = draft.replace('To be decided.', goal);
  model.otherwise = { text: JSON.stringify({ title: '', body: fixed }) };
  await button(step, 'Fix blockers with AI').click();
  const document = page.getByRole('tabpanel', { name: 'Document' });
  await document.getByText("The model's answer broke off").waitFor();
  await button(step, 'Fix blockers with AI').click();
  await document.getByText(goal).waitFor();

  model.script(verdict());
  await button(step, 'Review again').click();
  await step.getByRole('heading', { name: 'Turn this into a feature?' }).waitFor();
  await button(document, 'Edit').click();
  await settlesOn(() => sourceText(document), fixed);
  await button(step, 'Yes').click();
  await button(page.getByRole('dialog'), 'Standard').click();
  await button(page.getByRole('dialog'), 'Done').click();
  const features = join(project, 'docs/features');
  assert.equal(readFileSync(join(features, readdirSync(features).at(-1), 'brainstorm.md'), 'utf8'), fixed);
});
