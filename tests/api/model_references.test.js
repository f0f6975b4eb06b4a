// The model hears of its wrong references, and a second answer can only mend.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FILES } from '../support/berths.js';
import { callTool, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';

const design = (name) => `# Refunds\n\nTo cancel, \`${name}()\` pays the skipper back.\n\nWe add \`expire_waiting_list()\` for the queue.\n\n## Testing\n\nCancel twice.\n`;
const [WRONG, RIGHT] = [design('refund_bert'), design('refund_berth')];

async function bodyOf(session) {
  const [document] = (await session.get()).artifacts;
  return (await session.lineage(document)).versions.find(({ id }) => id === document.head).body;
}

test('wrong references', async (t) => {
  const { relay, model } = await startRelay(t, { files: FILES, config: '[limits]\nmodel_calls_per_minute = 0' });
  const isReview = (request) => JSON.stringify(request).includes('severity');
  /** Gives the model's calls during `work`, apart from reviews. */
  async function callsDuring(replies, work) {
    const start = model.requests.length;
    model.otherwise = (_, request) => (isReview(request) ? verdict() : (replies.shift() ?? { status: 400 }));
    await work();
    return model.requests.slice(start).filter((request) => !isReview(request));
  }
  const lastSaid = (request) => request.messages.at(-1).content;

  await t.test("are in a tool's result, once", async () => {
    const session = await relay.createSession();
    const path = 'docs/plans/refunds.md';
    const replies = [
      callTool('write_file', { path, content: WRONG }),
      callTool('edit_file', { path, old: 'twice', new: 'thrice' }),
      callTool('edit_section', { path, heading: 'Testing', content: 'Call `hold_nigt()`.\n\n```\nrefund_berts()\n```' }),
      { text: 'Done.' },
    ];
    const [, first, second, third] = (await callsDuring(replies, () => session.say('Write it'))).map(lastSaid);
    assert.match(first, /^Saved as.*do not match.*`refund_bert\(\)`.*`refund_berth`.*keep those.*`expire_waiting_list\(\)`/s);
    assert.equal(second, `Saved ${path}.`);
    assert.match(third, /Did you mean `hold_night`/);
    assert.doesNotMatch(third, /refund_bert|expire/);
  });

  await t.test('are not looked for in a story', async () => {
    const session = await relay.createSession({ playbook: 'story' });
    const replies = [callTool('write_file', { path: 'docs/plans/tale.md', content: WRONG }), { text: 'Done.' }];
    assert.doesNotMatch(lastSaid((await callsDuring(replies, () => session.say('Write it')))[1]), /refund/);
  });

  const seconds = {
    'mends them': [{ text: RIGHT }, RIGHT],
    'mends them, and drops the rest': [{ text: RIGHT.replace(/\nWe add.*queue\.\n/, '\nSomething else.\n').replace('Cancel twice.', '') }, RIGHT],
    'deletes the sentence': [{ text: WRONG.replace(/To cancel.*\n\n/, '') }, WRONG],
    'invents another name': [{ text: design('pay_everything_back') }, WRONG],
    refuses: [{ text: 'I cannot help with that.' }, WRONG],
    fails: [{ status: 400 }, WRONG],
  };
  for (const [name, [second, expected]] of Object.entries(seconds)) {
    await t.test(`Write the document asks once more, and the model ${name}`, async () => {
      const session = await relay.createSession();
      await callsDuring([{ text: 'Go on.' }], () => session.say('Design refunds'));
      const calls = await callsDuring([{ text: WRONG }, second], () => session.turn('write_document'));
      assert.equal(calls.length, 2);
      assert.match(lastSaid(calls[1]), /do not match it:\n- `refund_bert\(\)`[^\n]*\n\n/);
      assert.equal((await bodyOf(session)).trim(), expected.trim());
      assert.equal((await session.lineage((await session.get()).artifacts[0])).versions.length, 1);
    });
  }

  const before = WRONG.replace('`refund_bert()`', 'the office');
  const whole = (body) => ({ text: JSON.stringify({ title: '', body }) });
  const replacing = (name) => ({ text: JSON.stringify({ title: '', body: '', edits: [{ old: 'the office', new: `\`${name}()\`` }] }) });
  const edits = {
    'of the whole text is mended': [[whole(WRONG), whole(RIGHT)], RIGHT],
    'by replacement is mended': [[replacing('refund_bert'), replacing('refund_berth')], RIGHT],
    'of a selection is mended': [[whole('`refund_bert()`'), whole('`refund_berth()`')], RIGHT, { selection: 'the office' }],
    'stands when the second call fails': [[whole(WRONG), { status: 402 }], WRONG],
    'that adds only a new name takes one call': [[replacing('pay_everything_back')], design('pay_everything_back')],
    'that leaves an old mistake takes one call': [[whole(WRONG.replace('twice', '`book()`'))], WRONG.replace('twice', '`book()`'), {}, WRONG],
  };
  for (const [name, [replies, expected, fields, text = before]] of Object.entries(edits)) {
    await t.test(`an AI edit ${name}`, async () => {
      const session = await relay.createSession();
      const { id } = await session.addDocument('Refunds', text);
      const calls = await callsDuring([...replies], async () => {
        await session.command('ai_edit', { artifact_ids: [id], requirements: 'Name the function', ...fields });
        await session.until(({ tasks }) => tasks.length === 0);
      });
      assert.equal(calls.length, replies.length);
      assert.equal((await bodyOf(session)).trim(), expected.trim());
    });
  }
});
