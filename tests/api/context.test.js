// What every kind of model call is given, and the record of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commitHarbour } from '../support/harbour.js';
import { finishedSession } from '../support/memory.js';
import { callTool, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';
import { join } from '../support/team.js';

const config = '[limits]\nchanges_per_minute = 0\nmodel_calls_per_minute = 0';
const json = (value) => ({ text: JSON.stringify(value) });
const TOO_LONG = { status: 400, body: { error: { code: 'context_length_exceeded', message: "This model's maximum context length is 8192 tokens." } } };
const ADR = '# 1. Use zinc\n\n## Status\n\nAccepted\n\n## Decision\n\nHulls are of zinc.\n';

/** Gives them, with their ids. */
async function addCards(session, ...cards) {
  await session.command('add_ideas', { ideas: cards.map(([title, body]) => ({ title, body })) });
  return (await session.get()).ideas.slice(-cards.length);
}

test('every kind of call is given the pinned card, the named card, the locks and the standing decision', async (t) => {
  const { relay, model } = await startRelay(t, { config });
  commitHarbour(relay);
  await finishedSession(relay, 'Book one', ['Nobody flies.']);
  const session = await relay.createSession({ topic: 'Tides' });
  const [pinned, named, hidden, one, other] = await addCards(session,
    ['The sea', 'It is always cold.'], ['林晚秋', 'Her eyes are grey.'], ['Draft', 'A dragon lands.'], ['Ferry', '阿晚 takes the ferry.'], ['Bridge', 'Walk over.']);
  await session.command('mark_idea', { artifact_id: pinned.id, pinned: true });
  await session.command('mark_idea', { artifact_id: named.id, kind: 'character', aliases: ['阿晚'] });
  await session.command('mark_idea', { artifact_id: hidden.id, pinned: true, hidden: true });
  await session.command('lock', { artifact_id: pinned.id, text: 'always cold' });
  await session.command('add_decision', { text: 'It ends at dawn.' });

  const idle = () => session.until(({ tasks, artifacts }) => tasks.length === 0 && artifacts.every(({ gate }) => gate.state !== 'reviewing'));
  /** Runs a command, and looks into every request that it leads to. */
  const drive = async (type, fields, ...replies) => {
    const before = model.requests.length;
    model.script(...replies);
    await (/^(send|write)_/.test(type) ? session.turn(type, fields) : session.command(type, fields));
    const detail = await idle();
    assert(model.requests.length >= before + replies.length, type);
    for (const request of model.requests.slice(before)) {
      const text = request.messages.map(({ content }) => content).join('\n');
      for (const wanted of [/It is always cold/, /Her eyes are grey/, /<locked_passages>\n- In "The sea": always cold/, /Nobody flies\. \(from session "Book one"/, /It ends at dawn/])
        assert.match(text, wanted, `${type} lacks ${wanted}`);
      assert.doesNotMatch(text, /dragon/, type);
    }
    return detail;
  };
  model.otherwise = verdict();
  const card = (body) => json({ title: 'Ferry', body });
  const requirements = '多写阿晚';

  await drive('send_message', { content: `阿晚是谁？${'潮水涨了。'.repeat(300)}` }, callTool('oracle_consult', { problem: 'Who is 阿晚?' }), { text: 'A pilot.' }, { text: 'A pilot.' });
  await drive('send_message', { content: 'Go on.' }, TOO_LONG, { text: 'They spoke of 阿晚.' }, { text: 'Going on.' });
  await drive('generate_ideas', { brief: requirements, count: 1 }, json({ ideas: [{ title: 'Raft', body: 'Build one.' }] }));
  await drive('combine_ideas', { artifact_ids: [one.id, other.id], requirements: 'Use both' }, json({ title: 'Both', body: 'Go out by ferry, and walk back.' }));
  await drive('ai_edit', { artifact_ids: [other.id], requirements }, json({ title: 'Bridge', body: 'She walks over.' }));
  const versions = [];
  for (const body of ['阿晚 misses the ferry.', '阿晚 steers the ferry.']) versions.push(await session.command('edit', { artifact_id: one.id, base: one.head, body }));
  await drive('propose_merge', { artifact_id: one.id, versions }, card('阿晚 misses one ferry, and steers the next.'));
  const comparison_id = await session.command('compare_ideas', { artifact_ids: [one.id, other.id], question: 'How does she cross?' });
  await idle();
  await drive('fill_comparison', { comparison_id }, json({}));
  await drive('expand_idea', { artifact_id: one.id, requirements: 'An outline' }, { text: '# The crossing\n\n阿晚 goes down to the quay.\n' });

  const prose = `阿晚 rows out. ${Array.from({ length: 90 }, (_, i) => `Wave ${i} breaks over the bow.`).join(' ')}`;
  await session.command('add_document', { title: 'Out', body: `# Out\n\n${prose}\n`, doc_type: 'chapter' });
  const chapter = (await session.get()).artifacts.at(-1);
  await drive('write_chapter', { instructions: requirements }, { text: 'She rows into a storm.' }, { text: '# Back\n\n阿晚 comes home by night.\n' });
  await drive('propose_cards', { artifact_ids: [chapter.id] }, json({ cards: [] }));

  const { artifacts } = await drive('write_document', {}, { text: '# Crossings\n\n阿晚 keeps the timetable.\n' });
  const design = artifacts.find(({ title }) => title === 'Crossings');
  const target = { artifact_id: design.id };
  await session.command('edit', { artifact_id: named.id, base: named.head, body: 'Her eyes are grey. She limps.' });
  await drive('update_document', { ...target, requirements: 'Update it' }, json({ title: 'Crossings', body: '# Crossings\n\n阿晚 keeps the timetable, sitting down.\n' }));
  await drive('review', target, verdict());
  await drive('draft_spec', target, json({ requirements: ['It keeps time.'] }));
  assert.equal((await session.post('handoff', { artifact_path: design.path })).status, 200);
  relay.write('berths/fees.py', 'HOLD_FEE = 5\n');
  await drive('check_implementation', target, json({ deviations: [], summary: 'Compared.' }));

  const { calls } = await relay.ok('GET', `${session.path}/calls`);
  assert.deepEqual([...new Set(calls.map(({ kind }) => kind))].sort(), [
    'chapter_summary', 'chat', 'check_implementation', 'combine', 'compare', 'draft_spec', 'edit', 'expand', 'generate', 'oracle',
    'propose_cards', 'propose_merge', 'review', 'summary', 'write_chapter', 'write_document',
  ]);
  for (const { id, kind } of calls) {
    const { items } = await relay.ok('GET', `${session.path}/calls/${id}`);
    for (const label of ['The sea', '林晚秋', 'always cold', 'Nobody flies.']) assert(items.some((item) => item.label === label && item.as === 'whole'), `${kind}: ${label}`);
  }
  assert.equal((await relay.ok('GET', `${session.path}/calls/${design.head}`)).kind, 'write_document');
  assert.deepEqual((await relay.ok('GET', `${session.path}/calls?after=${calls.at(-2).seq}`)).calls, calls.slice(-1));
  assert.equal((await relay.request('GET', `${session.path}/calls/${one.head}`)).status, 404);
});

test("a chat's prefix stays as it was, and its record shows a decision only to those who may read it", async (t) => {
  const { relay, model } = await startRelay(t, { config, files: { 'docs/adr/0001-zinc.md': ADR } });
  const viewer = await join(relay, 'vic', 'viewer');
  const earlier = await finishedSession(relay, 'Book one', ['Nobody flies.']);
  const session = await relay.createSession({ private: false });
  model.otherwise = { text: 'Noted.' };
  await session.say('Hello');
  const reply = await session.say('Go on');
  await addCards(session, ['Mara', 'Grey eyes.']);
  await session.say('And Mara?');
  const [first, second, third] = model.requests.map(({ messages }) => messages);
  assert.deepEqual(second.slice(0, first.length), first);
  assert.deepEqual(third.slice(0, second.length), second);
  assert.equal((await relay.ok('GET', `${session.path}/calls`)).calls.length, 2);

  const labels = async (person) =>
    (await person.ok('GET', `${session.path}/calls/${reply.id}`)).items.filter(({ kind }) => kind === 'standing_decision').map(({ label }) => label).sort();
  assert.deepEqual(await labels(relay), ['Nobody flies.', 'Use zinc: Hulls are of zinc.']);
  assert.deepEqual(await labels(viewer), ['', 'Nobody flies.']);
  assert.doesNotMatch(JSON.stringify(await session.events()), /Hulls|flies/);
  await earlier.command('set_private', { private: true });
  assert.deepEqual(await labels(viewer), ['', '']);
});

test('a model with a smaller context than the relay knew still gets the named card, and the record says what was left out', async (t) => {
  const { relay, model } = await startRelay(t, { config });
  const session = await relay.createSession();
  await addCards(session, ...Array.from({ length: 150 }, (_, i) => [`Rider${i}`, `Secret ${i}. ${'The road ran on. '.repeat(20)}`]));
  const asked = (body) => JSON.stringify(body.messages.slice(1));
  model.otherwise = (_, body) => (asked(body).length > 12_000 ? TOO_LONG : { text: 'Noted.' });
  for (const rider of [149, 140]) {
    const reply = await session.say(`Who is Rider${rider}?`);
    assert.equal(reply.ending, 'complete');
    assert(asked(model.requests.at(-1)).includes(`Secret ${rider}.`));
    const { items, unlisted } = await relay.ok('GET', `${session.path}/calls/${reply.id}`);
    assert.partialDeepStrictEqual(items.find(({ why }) => why === 'named'), { label: `Rider${rider}`, as: 'whole' });
    assert.partialDeepStrictEqual(unlisted, [{ kind: 'card', as: 'left_out' }]);
  }
});
