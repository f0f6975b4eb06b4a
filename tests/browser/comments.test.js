import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, hasFocus, launchBrowser, openPage, settlesOn, sourceText, steady, textbox } from '../support/browser.js';
import { BODY, startDiscussion } from '../support/comments.js';
import { clipboard, inSight } from '../support/conversation.js';
import { barOf, beginComment, comment, documentOf, gone, markOf, openAs, threadOf } from '../support/margin.js';
import { verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';
import { reviewStory } from '../support/review_story.js';
import { agentOf, join } from '../support/team.js';

const browser = await launchBrowser();
after(() => browser.close());

const phone = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };
const dialog = (page, name) => page.getByRole('dialog', { name });
const sheetOf = (page) => page.getByRole('region', { name: 'The open comment' });

const quay = (name) => `## The ${name} quay

The harbour master keeps the ${name} quay's berths in a paper book, and a skipper who arrives after dark cannot learn which
are free. Each berth there gets a row in \`berths\`, with its depth at low water and the longest hull that it takes.

| Berth | Depth | Longest hull |
|---|---|---|
| ${name}-1 | 4 m | 12 m |
| ${name}-2 | 6 m | 20 m |

- A booking at the ${name} quay names one berth and one night.
- 夜里到港的船，可以先占用${name}码头的泊位，天亮后再付费。

\`\`\`python
def book_${name}(berth, night):
    return holds.take(berth, night)
\`\`\`

`;
const quays = (...names) => names.map(quay).join('');
const DESIGN = `# Berth holds

${quays('north', 'south', 'east', 'west', 'fish', 'coal', 'ferry')}A hold lasts ten minutes.

${quays('timber', 'salt', 'grain', 'pilot', 'tug', 'yacht')}A lapsed hold is dropped without a word.

${quays('old', 'new', 'inner', 'outer', 'dry', 'long')}Payment is effected at the quayside.
`;

test('two people take a design from comments to a handoff, one of them offline for a while', async (t) => {
  await reviewStory(t, browser, {
    body: DESIGN,
    kept: ['lasts ten minutes', 'lasts twenty minutes'],
    undone: ['is dropped without a word', 'is dropped with a text message'],
    suggested: ['Payment is effected at the quayside.', 'Skippers pay at the quay.'],
  });
});

test('threads and findings share the margin, in the page and in the editor, and all is done by keys', async (t) => {
  const { relay, model, people, document, ann, bo, comment: add, edit, thread } = await startDiscussion(t);
  const first = await add(bo, 'ten minutes', { text: 'Too short.' });
  await add(bo, 'A hold', { text: 'What is a hold?' });
  await add(bo, 'Nobody is charged twice.', { text: 'Really?' });
  const agent = await agentOf(people.ann, (await relay.ok('GET', '/api/relay')).profile.id);
  await agent.in(ann).command('reply_comment', { comment_id: first, text: 'The code says ten.' });
  const findings = [
    { severity: 'blocker', description: 'No reason is given.', location: 'Never cross at night.' },
    { severity: 'note', description: 'Nothing on tests.', location: 'Testing' },
  ];
  model.script(verdict(...findings));
  await ann.command('review', { artifact_id: document.id });
  const page = await openAs(t, browser, people.ann, `${ann.address}/document?full`, { viewport: { width: 1280, height: 1000 } });
  const text = documentOf(page);
  await threadOf(page, 'Too short.').getByText(/^Outside agent/).waitFor();
  await button(text.getByRole('group', { name: 'Blocker: No reason' }), 'Fix with AI').waitFor();
  const panel = page.getByRole('region', { name: 'Review findings' });
  await button(panel, 'Review findings').click();
  await panel.getByText('Nothing on tests.').waitFor();
  await settlesOn(() => panel.getByText('No reason is given.').count(), 0);
  await button(panel, 'Review findings').click();

  await text.focus();
  await page.keyboard.press('F8');
  await page.keyboard.press('F8');
  await hasFocus(threadOf(page, 'Too short.'));
  const [mark, active, above, below] = await steady(() =>
    Promise.all([markOf(page, 'Too short.'), ...['Too short.', 'What is', 'Really?'].map((words) => threadOf(page, words))].map((each) => each.boundingBox())),
  );
  assert(Math.abs(active.y - mark.y) < 2 && above.y + above.height <= active.y && active.y + active.height <= below.y);
  await page.keyboard.press('Enter');
  await page.keyboard.type('Ask @');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.type('first');
  await settlesOn(() => axeViolations(page), []);
  await page.keyboard.press('Enter');
  await settlesOn(async () => (await thread(first)).messages.at(-1).text, 'Ask @lead first');
  await page.keyboard.press('Escape');
  await hasFocus(text);

  // In the editor, on text that the relay has not seen yet. The keys that follow the shortcut must not replace it.
  await button(page, 'Edit').click();
  await textbox(page, 'Markdown').press('Control+End');
  await page.keyboard.type('Lights are lit.');
  await page.keyboard.press('Shift+Home');
  await button(page, 'Comment').waitFor();
  await page.keyboard.press('Control+Shift+M');
  await page.keyboard.type('By whom?');
  await page.keyboard.press('Enter');
  await settlesOn(async () => (await ann.get()).comments.at(-1).quote, 'Lights are lit.');
  await threadOf(page, 'By whom?').waitFor();
  await page.keyboard.press('End');
  await page.keyboard.type(' Always.');
  await settlesOn(() => sourceText(page), `${BODY}Lights are lit. Always.`);
  await page.locator('mark', { hasText: 'ten minutes' }).first().click();
  await textbox(threadOf(page, 'Too short.'), 'Reply').waitFor();
  await button(page, 'Done').click();

  await settlesOn(() => relay.read(document.path), /Always/);
  await edit(BODY.replace(' Nobody is charged twice.', ''));
  await gone(markOf(page, 'Really?'));
  await button(threadOf(page, 'What is'), 'Resolve thread').click();
  await button(barOf(page), '3 comments').click();
  const list = dialog(page, 'Comments');
  await threadOf(list, 'Really?').getByText('Nobody is charged twice.').waitFor();
  await threadOf(list, 'Really?').getByText('Its text is no longer there.').waitFor();
  await list.getByRole('radio', { name: 'Resolved (1)' }).click();
  await button(threadOf(list, 'What is'), 'Reopen thread').click();
  await button(threadOf(list, 'Too short.'), 'Show in the text').click();
  await gone(list);
  await button(threadOf(page, 'Too short.'), 'More for this thread').click();
  await page.getByRole('menuitem', { name: 'Copy link' }).click();
  await settlesOn(() => clipboard(page), `${ann.address}?comment=${first}`);

  // A failed batch is tried again with its comments.
  model.script({ status: 402 });
  await button(barOf(page), 'Send 4 comments').click();
  model.otherwise = { text: JSON.stringify({ title: '', body: relay.read(document.path).replace('ten', 'twenty') }) };
  await button(page, 'Retry').click();
  await threadOf(page, 'Too short.').getByRole('insertion').getByText('twenty').waitFor();
  await button(barOf(page), 'Send 3 comments').waitFor();
});

test('on a phone a commenter selects by touch, keeps a draft, and comments on a card; a viewer only reads', async (t) => {
  const { relay, people, ann, comment: add } = await startDiscussion(t);
  const anns = await add(ann, 'at the quay', { text: 'Or by card.', replacement: 'on board' });
  await ann.command('add_ideas', { ideas: [{ title: 'Ferry', body: 'It crosses.' }] });
  const page = await openAs(t, browser, people.bo, `${ann.address}/document`, phone);
  const { x, y } = await steady(() => documentOf(page).getByText('Fees are paid').boundingBox());
  const touch = await page.context().newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 10, y: y + 10 }] });
  await page.waitForTimeout(800);
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await button(page, 'Comment').tap();
  await textbox(sheetOf(page), 'Comment').fill('哪些费用？');
  await page.reload();
  await settlesOn(() => textbox(sheetOf(page), 'Comment').inputValue(), '哪些费用？');
  await button(sheetOf(page), 'Cancel').tap();
  await button(dialog(page, 'Discard the only copy?'), 'Cancel').tap();
  await button(sheetOf(page), 'Comment').tap();
  await settlesOn(async () => (await ann.get()).comments.map(({ quote }) => quote), ['at the quay', 'Fees']);

  await markOf(page, 'Or by card.').tap();
  await sheetOf(page).getByRole('insertion').getByText('board').waitFor();
  await textbox(sheetOf(page), 'Reply').fill('Never mind');
  await button(sheetOf(page), 'Cancel').tap();
  await button(page, 'Discard for good').tap();
  await settlesOn(() => textbox(sheetOf(page), 'Reply').inputValue(), '');
  await settlesOn(() => page.getByRole('button', { name: /^(Apply|Resolve thread|Send|Edit)/ }).count(), 0);
  await button(sheetOf(page), 'Previous comment').tap();
  await button(threadOf(sheetOf(page), '哪些费用？'), 'Resolve thread').waitFor();

  await page.getByRole('tab', { name: 'Ideas' }).tap();
  await button(page, 'Comment').tap();
  await textbox(dialog(page, 'Comments'), 'Comment').fill('Which ferry?');
  await button(dialog(page, 'Comments'), 'Comment').tap();
  await threadOf(page, 'Which ferry?').waitFor();
  const onCard = (await ann.until(({ comments }) => comments.length === 3)).comments.find(({ quote }) => quote === 'Ferry');

  const viewer = await openAs(t, browser, await join(relay, 'vi', 'viewer'), `${ann.address}?comment=${onCard.id}`);
  await hasFocus(threadOf(dialog(viewer, 'Comments'), 'Which ferry?'));
  await viewer.goto(`${ann.address}?comment=${anns}`);
  await hasFocus(threadOf(sheetOf(viewer), 'Or by card.'));
  await settlesOn(() => viewer.getByRole('button', { name: /^(Apply|Resolve thread|Approve|Request changes|Comment)$/ }).count(), 0);
  await settlesOn(() => textbox(viewer, 'Reply').count(), 0);
});

test('an approval is of one text, and an owner overrides a request for changes with a reason', async (t) => {
  const { people, ann, bo, edit, signOff } = await startDiscussion(t);
  const page = await openAs(t, browser, people.lead, `${ann.address}/document`);
  const bar = barOf(page);
  await button(bar, 'Approve').dblclick();
  await button(bar, 'Approved by lead').waitFor();
  await ann.until(({ artifacts }) => artifacts[0].sign_offs.length > 0);
  await edit(`${BODY}\nMore.\n`);
  await button(bar, 'lead approved an earlier text').waitFor();
  await button(bar, 'Approve').click();
  await button(bar, 'Withdraw your approval').click();
  await settlesOn(async () => (await ann.get()).artifacts[0].sign_offs.map((each) => each.verdict), ['approve', 'approve', 'withdraw']);

  await signOff(bo, 'request_changes', 'Not at night.');
  await button(bar, 'Changes requested by bo').click();
  const details = dialog(page, 'Sign-offs');
  await details.getByText('Not at night.').waitFor();
  await button(details, 'Override…').click();
  await textbox(details, 'Why is it set aside?').fill('Bo is at sea.');
  await button(details, 'Override the request').click();
  await details.getByText('Overridden by lead: Bo is at sea.').waitFor();
  await gone(button(bar, 'Changes requested by bo'));
});

test('someone who works alone has no bar until there is a comment, and a link finds a thread far down', async (t) => {
  const { relay } = await startRelay(t);
  const session = await relay.createSession();
  await session.addDocument('Berth holds', DESIGN);
  const page = await openPage(t, browser, relay.address);
  await textbox(page, 'Message').waitFor();
  await page.goto(`${session.address}/document`);
  await beginComment(page, 'Payment is effected');
  await page.keyboard.press('Escape');
  await gone(barOf(page));
  await comment(page, 'Payment is effected', 'Plainer, please.');
  await settlesOn(() => barOf(page).getByRole('button').allTextContents(), ['1 comment', 'Send 1 comment']);

  const [{ id }] = (await session.until(({ comments }) => comments.length === 1)).comments;
  await page.goto('about:blank');
  await page.goto(`${session.address}?comment=${id}`);
  await threadOf(sheetOf(page), 'Plainer').waitFor();
  await settlesOn(() => inSight(documentOf(page), markOf(page, 'Plainer')), true);
});
