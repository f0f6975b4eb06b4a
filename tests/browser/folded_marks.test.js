// Nothing that a person approves is out of their reach, and what they point at stays what they pointed at.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, launchBrowser, settlesOn, sourceText, steady, textbox } from '../support/browser.js';
import { BODY, startDiscussion } from '../support/comments.js';
import { barOf, documentOf, gone, markOf, openAs, threadOf } from '../support/margin.js';
import { join } from '../support/team.js';
import { textAt } from '../support/traces.js';

const browser = await launchBrowser();
after(() => browser.close());

const tall = { viewport: { width: 1280, height: 1000 } };

test('hidden comments and closed details keep no change or thread from the reader', async (t) => {
  const { relay, people, document, ann, bo, comment, edit } = await startDiscussion(t);
  const body = '# Berths\n\n<!-- Run the tests. -->\n\n<details>\n<summary>Why</summary>\n\nTides turn.\n\n</details>\n\n1. [ ] Order gauges\n';
  await edit(body);
  await join(relay, 'vi', 'viewer');
  const page = await openAs(t, browser, people.lead, `${ann.address}/document?full`, tall);
  const text = documentOf(page);
  await button(text, 'Hidden comment').click();
  await text.getByText('<!-- Run the tests. -->').waitFor();
  await button(text, 'Hidden comment').click();
  await gone(text.getByText('Run the tests.'));
  await text.getByRole('checkbox', { name: 'Order gauges' }).click();
  await settlesOn(() => relay.read(document.path), body.replace('[ ]', '[x]'));

  await comment(bo, 'Tides turn.', { text: 'When?' });
  await threadOf(page, 'When?').waitFor();
  await markOf(page, 'When?').click();
  await text.getByText('Tides turn.').waitFor();

  await edit(relay.read(document.path).replace('Run', 'Skip'));
  await text.getByText('<!-- Run Skip the tests. -->').waitFor();
  await button(text, 'ann: “Run” became “Skip”').waitFor();
  await settlesOn(() => axeViolations(page), []);

  await button(barOf(page), 'Ask for a review').click();
  await page.getByRole('checkbox', { name: 'bo' }).waitFor();
  await settlesOn(() => page.getByRole('checkbox', { name: 'vi', exact: true }).count(), 0);
});

test("a selection and a half-written comment stay on their words through a teammate's edits", async (t) => {
  const { people, ann, edit } = await startDiscussion(t);
  const page = await openAs(t, browser, people.lead, `${ann.address}/document?full`, tall);
  const text = documentOf(page);
  const { x, y } = await steady(() => text.getByText('Fees are paid').boundingBox());
  await page.mouse.click(x + 6, y + 10, { clickCount: 3 });
  await button(page, 'Comment').waitFor();
  await edit(BODY.replace('## Holds', 'One.\n\nTwo.\n\n## Holds'));
  await text.getByText('Two.').waitFor();
  await button(page, 'Comment').click();
  await textbox(page, 'Comment').pressSequentially('Which ');
  await edit(BODY.replace('## Holds', 'Three.\n\n## Holds'));
  await text.getByText('Three.').waitFor();
  await page.keyboard.type('quayside?');
  await page.keyboard.press('Enter');
  const said = async () => (await ann.get()).comments.map(({ quote, messages, detached }) => [quote, messages[0].text, detached]);
  await settlesOn(said, [['Fees are paid at the quay. Nobody is charged twice.', 'Which quayside?', false]]);

  await page.goto(`${ann.address}/ideas`);
  await textbox(page, 'Search').fill('quayside');
  await page.getByRole('region', { name: 'Search results' }).getByRole('link').first().click();
  await textbox(threadOf(page, 'Which quayside?'), 'Reply').waitFor();
  const exported = await textAt(people.ann, `${ann.path}/export?format=html`);
  assert(exported.includes('Nobody is charged') && !exported.includes('Which quayside'));
});

test('a suggestion that is applied offline, and typed after, merges with a teammate\'s edit', async (t) => {
  const { relay, people, document, ann, bo, comment, edit, thread } = await startDiscussion(t);
  const id = await comment(bo, 'ten', { text: 'Longer.', replacement: 'twenty' });
  const page = await openAs(t, browser, people.lead, `${ann.address}/document?full`, tall);
  await button(page, 'Edit').click();
  await textbox(page, 'Markdown').waitFor();
  await page.context().setOffline(true);
  await button(threadOf(page, 'Longer.'), 'Apply').click();
  await settlesOn(() => sourceText(page), BODY.replace('ten', 'twenty'));
  await textbox(page, 'Markdown').press('Control+End');
  await page.keyboard.type('Lights are lit.');
  await button(page, 'Done').click();
  await edit(BODY.replace('at the quay', 'on board'));
  await page.context().setOffline(false);
  await settlesOn(() => relay.read(document.path).trim(), `${BODY.replace('ten', 'twenty').replace('at the quay', 'on board')}Lights are lit.`);
  await settlesOn(async () => (await thread(id)).state, 'resolved');
});
