// What a review read and quoted, and the check of an implementation, in the app.
import { after, before, test } from 'node:test';
import { button, launchBrowser, openPage, settlesOn, textbox } from '../support/browser.js';
import { clipboard } from '../support/conversation.js';
import { BOOKING, judged, reply, startHarbour } from '../support/harbour.js';
import { callTool, pause } from '../support/mock_model.js';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const group = (within, name) => within.getByRole('group', { name, exact: true });

async function open(t, body) {
  const harbour = await startHarbour(t, body);
  const page = await openPage(t, browser, harbour.relay.address);
  await textbox(page, 'Message').waitFor();
  await page.goto(harbour.session.address);
  return { ...harbour, page, log: page.getByRole('log', { name: 'Conversation' }) };
}

test('a review is watched and stopped, and the next says what it checked and which quotes are real', async (t) => {
  const { relay, session, model, commit, page, log } = await open(t);
  const step = group(log, 'Next step');
  model.script(callTool('read_file', { path: 'berths/tariff.py' }), { text: [' ', pause()] });
  await button(log, 'Hand off to Implementation').click();
  await step.getByText('Reading berths/tariff.py').waitFor();
  await page.reload();
  await step.getByText(/Files read: .*berths\/tariff\.py/).waitFor();
  await button(step, 'Stop the review').click();
  await step.getByText('The review was stopped.').waitFor();

  const evidence = [{ path: 'berths/booking.py', quote: 'HOLD_MINUTES = 10' }, { path: 'berths/kiosk.py', quote: 'wait(minutes=10)' }];
  model.script(reply({
    references: judged({ 'lock_night()': 'wrong', 'release_hold()': 'new', 'requests.post()': 'external' }),
    issues: [{ severity: 'warning', description: 'A hold is ten minutes.', location: 'Design', evidence }],
  }));
  await button(step, 'Review again').click();
  await log.getByText(`Reviewed against ${commit.slice(0, 7)}: 4 references, 1 wrong, 2 not in today's code`).waitFor();
  const finding = group(step, 'A hold is ten minutes.');
  await finding.getByText('berths/booking.py:1').waitFor();
  await settlesOn(() => finding.getByText('Unverified').count(), 1);
  await button(finding, 'berths/booking.py:1').click();
  await page.getByRole('group', { name: 'Lines of berths/booking.py' }).waitFor();

  const chinese = await openPage(t, browser, relay.address, { locale: 'zh-CN' });
  await textbox(chinese, '消息').waitFor();
  await chinese.goto(`${session.address}/document?full`);
  await chinese.getByText('项目里没有 lock_night()。是不是指 hold_night？').waitFor();
  await button(chinese, '编辑').click();
  // Only the name is marked, and not its paragraph.
  await settlesOn(() => chinese.locator('mark.finding').allTextContents(), ['lock_night()', 'Design']);
});

test('the Yes notices the code, and deviations are settled on the document and in Workflows', async (t) => {
  const { relay, model, session, review, handOff, page, log } = await open(t, '# Berth holds\n\n`book()` calls `hold_night()`. A hold lasts fifteen minutes.\n');
  await review(reply());
  for (const [code, warning] of [
    [BOOKING.replace('Taken(berth)', 'Taken(night)'), 'The code has changed since the review: book().'],
    [BOOKING.replaceAll('hold_night', 'keep'), 'the code has lost hold_night().'],
  ]) {
    relay.write('berths/booking.py', code);
    await button(log, 'Yes').click();
    await page.getByRole('dialog').getByText(warning).waitFor();
    await page.keyboard.press('Escape');
  }
  relay.write('berths/booking.py', BOOKING);
  await review(reply());
  await handOff();

  relay.write('berths/booking.py', BOOKING.replace('10', '20'));
  const deviation = (description, quote) => ({ description, quote: 'A hold lasts fifteen minutes.', evidence: [{ path: 'berths/booking.py', quote }] });
  const found = { text: JSON.stringify({ deviations: [deviation('Twenty minutes.', 'HOLD_MINUTES = 20'), deviation('No expiry.', 'return Hold(night')], summary: 'Two.' }) };
  model.script(found, found);
  await button(log, 'View Document').click();
  await button(page, 'Check the implementation').click();
  await button(group(page, 'Twenty minutes.'), 'Accept as a decision…').click();
  await button(page, 'Add the decision').click();
  await session.until(({ decisions }) => decisions[0]?.text === 'Twenty minutes.');

  await button(page, 'Workflows').click();
  const list = page.getByRole('region', { name: 'Workflows' });
  await button(group(list, 'No expiry.'), 'Dismiss this deviation').click();
  await button(list, /^Settled deviations/).click();
  await group(list, 'No expiry.').getByText('Dismissed, nothing to change').waitFor();
  await button(list, 'Take back').click();
  await button(group(list, 'No expiry.'), 'Note for the implementer…').click();
  await textbox(list, 'What should change? (optional)').fill('Let holds expire.');
  await page.keyboard.press('Enter');
  await button(list, 'Copy the notes').click();
  await settlesOn(() => clipboard(page), /No expiry\..*Let holds expire\..*berths\/booking\.py:9/s);
  await button(list, 'Check the implementation').click();
  await settlesOn(() => model.requests.length, 4);
});
