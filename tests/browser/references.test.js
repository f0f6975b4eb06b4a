// References in a document: opening their code, mending them, and following them from a handoff.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOLDS, openHolds } from '../support/berths.js';
import { button, hasFocus, settlesOn, sourceText, textbox } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';

const openConversation = useConversations();

async function openDesign(t) {
  const opened = await openConversation(t);
  const { relay, session, page } = opened;
  const holds = await openHolds(relay, session);
  await page.goto(`${session.address}/document`);
  await button(page, '1 wrong reference').waitFor();
  return {
    ...opened,
    ...holds,
    code: page.getByRole('region', { name: 'Code', exact: true }),
    mark: (start) => page.getByRole('article', { name: 'Document' }).getByRole('button', { name: new RegExp(`^${RegExp.escape(start)}`) }),
    comeBack: () => page.evaluate(() => globalThis.dispatchEvent(new Event('focus'))),
  };
}

test('a reference opens its code, and one that is gone shows its old text and is mended', async (t) => {
  const { relay, page, code, mark, rename, comeBack } = await openDesign(t);
  await mark('book() is at berths/booking.py:6').press('Enter');
  await settlesOn(() => code.getByRole('mark').first().textContent(), '6 def book(berth, night):');
  await page.keyboard.press('Escape');
  await hasFocus(mark('book()'));

  await mark('refund_berth()').click();
  await button(code, 'berths/fees/rates.py:1').click();
  await code.getByText('return 1').waitFor();
  await mark('berths/ is').click();
  await button(code, 'fees/').click();
  await button(code, 'rates.py').click();
  await code.getByText('return 1').waitFor();
  await button(code, 'Back to the folder').click();
  await button(code, 'rates.py').waitFor();

  const commit = rename().slice(0, 7);
  await comeBack();
  await mark('book() has changed').click();
  await settlesOn(() => code.getByRole('deletion').first().textContent(), /hold_night\(berth, night\)/);
  await settlesOn(() => code.getByRole('insertion').first().textContent(), /^7 +keep_night/);
  await mark(`hold_night() was renamed to keep_night in ${commit} (Say keep)`).click();
  await settlesOn(() => code.getByRole('mark').first().textContent(), '11 def hold_night(berth, night):');
  await button(code, 'Use keep_night()').click();
  await button(page, '1 wrong reference').click();
  await button(page, 'Use refund_berth()').click();
  await settlesOn(() => relay.read('docs/holds.md'), HOLDS.replace('hold_night', 'keep_night').replace('bert(', 'berth('));
  await button(page, '1 wrong reference').waitFor({ state: 'detached' });
});

test('a wrong name is marked as it is typed, and offline the marks follow the text', async (t) => {
  const { relay, page, mark, comeBack } = await openDesign(t);
  await button(page, 'Edit').click();
  const source = textbox(page, 'Markdown');
  await hasFocus(source);
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('\n先 `hold_nigt()` first.');
  await source.getByTitle('hold_nigt() is not in the project. Did you mean hold_night?').waitFor();
  await source.getByTitle(/^expire_waiting_list.*still to be built/).waitFor();
  await button(page, 'Use hold_night()').click();
  await settlesOn(() => sourceText(page), `${HOLDS}\n先 \`hold_night()\` first.`);
  await hasFocus(source);

  await relay.stop();
  await page.keyboard.press('Control+Home');
  await page.keyboard.insertText('Written offline, about `unheard_of()`.\n\n');
  await button(page, 'Done').click();
  await comeBack();
  await page.getByText('Written offline').waitFor();
  await mark('refund_bert() is not in the project').click();
  await button(page, 'Use refund_berth()').click();
  await button(page, 'Edit').click();
  await settlesOn(() => sourceText(page), /^Written offline.*To cancel, `refund_berth\(\)` pays/s);
  const alerts = await page.getByRole('alert').count();
  assert.equal(alerts, 0);
});

test('Workflows counts what is built, and leads to it', async (t) => {
  const { page, code, repository, handOff, rename, comeBack } = await openDesign(t);
  await handOff();
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText('Workflows');
  await page.keyboard.press('Enter');
  await button(page, '0 of 3 built').waitFor();
  rename();
  repository.write({ 'berths/queue.py': 'def expire_waiting_list():\n    pass\n' });
  await comeBack();
  await button(page, '1 gone').click();
  await button(page, 'hold_night(): gone').waitFor();
  await button(page, '2 of 3 built').click();
  await button(page, 'expire_waiting_list(): built').click();
  await code.getByText('1 def expire_waiting_list():').waitFor();
  await page.getByRole('article', { name: 'Document' }).waitFor();
});
