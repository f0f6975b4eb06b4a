import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { importFile } from '../support/import.js';
import { callTool, pause } from '../support/mock_model.js';
import { eventually, startRelay } from '../support/relay.js';

const json = (value) => ({ text: JSON.stringify(value) });
const promptOf = (request) => request.messages.at(-1).content;
const titlesOf = (cards) => cards.map(({ title }) => title);
const OPTIONS = [
  { title: 'SQLite', body: 'One file.' },
  { title: 'Postgres', body: 'A server.' },
];

test('the board', async (t) => {
  const { relay, model } = await startRelay(t);
  const events = await relay.listen();
  const open = async (ideas, kind) => {
    model.requests.length = 0;
    const session = await relay.createSession({ playbook: 'story', topic: 'Harbour' });
    await session.command('add_ideas', { ideas, kind });
    return { session, ids: (await session.get()).ideas.map(({ id }) => id) };
  };
  /** Gives the session once the task has ended, with the task's `error`. */
  const run = async (session, type, fields, meanwhile) => {
    const before = events.ofType('task_ended').length;
    await session.command(type, fields);
    await meanwhile?.();
    const { data } = await eventually(() => events.ofType('task_ended')[before]);
    return { ...(await session.get()), error: data.error?.code };
  };
  const exported = async (session, format) =>
    (await fetch(`${relay.origin}${session.path}/export?format=${format}`, { headers: { authorization: `Bearer ${relay.token}` } })).text();

  await t.test('marks and order reach the JSON, the export and the model', async () => {
    const { session, ids } = await open([{ title: '灯塔', body: '在北岸。' }, { title: '林晚', body: '守灯人。' }]);
    await session.command('mark_idea', { artifact_id: ids[1], pinned: true, kind: 'character', tags: [' Act  one', 'act one', ''], aliases: ['小晚'] });
    await session.command('move_idea', { artifact_id: ids[1] });
    for (const [fields, status] of [[{ kind: 'villain' }, 400], [{ tags: 'one' }, 400], [{ aliases: ['晚'.repeat(34)] }, 413]]) {
      const reply = await relay.request('POST', `${session.path}/commands`, { id: randomUUID(), type: 'mark_idea', artifact_id: ids[1], ...fields });
      assert.equal(reply.status, status);
    }
    const { pinned, kind, tags, aliases, number } = (await session.get()).ideas[1];
    assert.deepEqual({ pinned, kind, tags, aliases, number }, { pinned: true, kind: 'character', tags: ['Act one'], aliases: ['小晚'], number: 1 });
    assert.match(await exported(session, 'markdown'), /1\. 林晚\n\n守灯人。\n\nPinned · Kind: character · Also called: 小晚 · Tags: Act one\n\n### 2\. 灯塔/);

    model.script(callTool('generate_ideas', { brief: '港口', count: 1, kind: 'place' }), json({ ideas: [{ title: '码头', body: '在南岸。' }] }), { text: '好。' });
    await session.say('再来一个地点');
    assert.match(JSON.stringify(model.requests[0]), /kind=\\"character\\" pinned=\\"true\\" aliases=\\"小晚\\" tags=\\"Act one\\"/);
    assert.match(promptOf(model.requests[1]), /one place/);
    assert.equal((await session.get()).ideas[2].kind, 'place');
  });

  await t.test('the model fills a table around what people write, and a choice is recorded', async () => {
    const { session, ids } = await open(OPTIONS, 'option');
    const comparison_id = await session.command('compare_ideas', { artifact_ids: ids, question: 'Which store?' });
    const cells = ({ comparisons }) => comparisons[0].cells.map(({ text, by_model }) => `${by_model ? 'model' : 'person'}: ${text}`).sort();

    model.script({ text: 'Both are good.' });
    assert.equal((await run(session, 'fill_comparison', { comparison_id })).error, 'unreadable_reply');
    model.script({ text: '{"cells": [{"criterion": "Cost", "option": 1, "text": "Free | cheap"}, {"criterion": "Cost", "option": 2, "text": "A ser', ending: 'limit' });
    const cut = await run(session, 'fill_comparison', { comparison_id });
    assert.deepEqual([cut.error, cells(cut)], ['reply_cut_off', ['model: Free | cheap']]);

    const held = pause();
    model.script({ text: [held, JSON.stringify({ cells: [{ criterion: 'cost', option: 'Postgres', text: 'Dear' }, { criterion: 'Fame', option: 1, text: 'Much' }] })] });
    const filled = await run(session, 'fill_comparison', { comparison_id }, async () => {
      await eventually(() => model.requests.length === 3);
      await session.command('edit_comparison', { comparison_id, cells: [{ artifact_id: ids[1], criterion_id: cut.comparisons[0].criteria[0].id, text: 'We have one' }] });
      held.release();
    });
    assert.match(promptOf(model.requests[2]), /One file.*A server.*Option 1, Cost: Free.*Which store/s);
    assert.deepEqual([filled.error, cells(filled)], [undefined, ['model: Free | cheap', 'person: We have one']]);

    await session.command('choose_option', { comparison_id, artifact_id: ids[0], rejections: [{ artifact_id: ids[1], reason: 'Too much to run' }] });
    assert.partialDeepStrictEqual((await session.get()).decisions, [
      { kind: 'chosen', text: 'Which store? → SQLite', card_id: ids[0], comparison_id },
      { kind: 'rejected', text: 'Which store? → Postgres — Too much to run', card_id: ids[1], comparison_id },
    ]);
    assert.match(await exported(session, 'markdown'), /\| Criterion \| SQLite \| Postgres \|\n.*\n\| Cost \| Free \\\| cheap \| We have one \|/);
  });

  const card = (title, kind = 'character', aliases = []) => ({ kind, title, aliases, body: `About ${title}.` });

  await t.test('cards are proposed from each piece of a long text, and wait for the writer', async () => {
    const { session } = await open([{ title: 'Mara', body: 'Grey eyes.' }], 'character');
    const paragraph = `Mara met Tom, the pilot, at the Quay. ${'The tide turned. '.repeat(50)}\n\n`;
    const chapter = await session.addDocument('One', `${paragraph.repeat(60)}Old Ben drowned.\n`);
    model.script(
      { text: `Here:\n\`\`\`json\n${JSON.stringify({ cards: [card('mara'), card('Tom', 'Character', ['he', 'Tommy']), card('Quay', 'location'), card('Tide', 'mood')] })}\n\`\`\`` },
      { text: 'I would rather write a poem.' },
      json({ cards: [card('Tom', 'character', ['the pilot']), card('Old Ben')] }),
    );
    const { proposed_cards, ideas, error } = await run(session, 'propose_cards');
    assert.equal(model.requests.length, 3);
    assert.match(promptOf(model.requests[2]), /Grey eyes.*<already_proposed>\nTom, Quay.*Old Ben drowned/s);
    assert.deepEqual(proposed_cards.map(({ title, kind, aliases }) => [title, kind, aliases]), [['Tom', 'character', ['the pilot']], ['Quay', 'place', []], ['Old Ben', 'character', []]]);
    assert.deepEqual([error, ideas.length], ['too_few', 1]);

    const [tom, quay] = proposed_cards.map(({ id }) => id);
    await Promise.all([1, 2].map(() => session.command('settle_proposals', { proposal_ids: [tom], accept: true })));
    await session.command('settle_proposals', { proposal_ids: [quay], accept: false });
    const after = await session.get();
    assert.deepEqual([titlesOf(after.ideas), titlesOf(after.proposed_cards)], [['Mara', 'Tom'], ['Old Ben']]);
    assert.partialDeepStrictEqual(after.ideas[1], { kind: 'character', aliases: ['the pilot'], sources: [{ artifact_id: chapter.id }] });

    const { relay: other } = await startRelay(t);
    const copy = await (await importFile(other, 'harbour.json', await exported(session, 'json'))).session.get();
    assert.deepEqual([copy.ideas, copy.proposed_cards], [after.ideas, after.proposed_cards]);

    const next = await session.addDocument('Two', 'Mara left the Quay with Ida.\n');
    model.script(json({ cards: [card('quay', 'place'), card('Ida')] }));
    const again = await run(session, 'propose_cards', { artifact_ids: [next.id] });
    assert.match(promptOf(model.requests.at(-1)), /<already_proposed>\nQuay, Tom\n/);
    assert.deepEqual(titlesOf(again.proposed_cards), ['Old Ben', 'Ida']);
  });

  await t.test('a text that is too long for the model is read in shorter pieces, and Stop keeps what was found', async () => {
    const { session } = await open(OPTIONS);
    await session.addDocument('One', `${'林晚走过码头。'.repeat(300)}\n`);
    const begun = JSON.stringify({ cards: [card('码头', 'place'), card('渡船', 'place')] }).slice(0, -12);
    model.script({ status: 400, body: { error: { code: 'context_length_exceeded', message: 'The maximum context length is 2048 tokens.' } } }, json({ cards: [card('林晚')] }), { text: [begun, pause()] });
    const { proposed_cards, error } = await run(session, 'propose_cards', {}, async () => {
      await eventually(() => model.requests.length === 3);
      await session.command('stop_turn');
    });
    assert(promptOf(model.requests[1]).length < promptOf(model.requests[0]).length);
    assert.deepEqual([error, proposed_cards[0].title, titlesOf(proposed_cards).includes('渡船')], ['stopped', '林晚', false]);
  });
});
