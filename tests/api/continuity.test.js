// The review of a chapter and of a design's decisions, and what rests on a card or a decision that has changed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contradiction, DEAD_MAN, editCard, ferryStory, replacing, WRONG_EYES } from '../support/ferry.js';
import { finishedSession } from '../support/memory.js';
import { callTool, verdict } from '../support/mock_model.js';
import { Session, startRelay } from '../support/relay.js';
import { join } from '../support/team.js';

const config = '[limits]\nchanges_per_minute = 0\nmodel_calls_per_minute = 0';
const documentOf = async (session, { id }) => (await session.get()).artifacts.find((each) => each.id === id);
const idle = (session) => session.until(({ tasks, artifacts }) => tasks.length === 0 && artifacts.every(({ gate }) => gate.state !== 'reviewing'));
/** For each document, what it tells the person. */
const due = async (session) =>
  (await session.get()).artifacts.map((each) => each.changed_foundations.filter(({ firm }) => firm).map(({ label, change }) => `${label} ${change}`));
const sides = ({ evidence }) => evidence.map(({ origin, verified }) => `${origin?.kind} ${verified}`);

async function start(t) {
  const { relay, model } = await startRelay(t, { config });
  /** Calls for a chapter's summary come in between. */
  const answer = (...replies) => {
    model.otherwise = (_, body) => (/<(document|requirements)>/.test(JSON.stringify(body.messages)) && replies.shift()) || { text: 'Things happen.' };
  };
  const review = async (session, document, ...replies) => {
    answer(...replies);
    await session.command('review', { artifact_id: document.id });
    await idle(session);
    return (await documentOf(session, document)).gate;
  };
  return { relay, model, answer, review, lastCall: () => JSON.stringify(model.requests.at(-1)) };
}

test('a contradiction blocks with both quotes, and one that is made up only warns', async (t) => {
  const { relay, review, lastCall } = await start(t);
  const { session, chapters } = await ferryStory(relay);
  const gate = await review(session, chapters[2], verdict(WRONG_EYES, DEAD_MAN));
  assert.match(lastCall(), /Her eyes are grey.*Bram drowned within sight/s);
  assert.deepEqual([gate.state, gate.story.chapters], ['blocked', 2]);
  assert.deepEqual(gate.issues.map(sides), [['document true', 'card true'], ['document true', 'chapter true']]);
  assert.deepEqual(gate.issues[1].evidence.map(({ path, line }) => [path, line]), [[chapters[2].path, 5], [chapters[0].path, 3]]);

  const invented = await review(session, chapters[2], verdict(
    contradiction('The card is misquoted.', 'her brown eyes', 'Ilse Varga', 'Her eyes are blue.'),
    contradiction('The chapter is misquoted.', 'her green eyes', 'Ilse Varga', 'Her eyes are grey.'),
    contradiction('There is no such card.', 'her brown eyes', 'The Harbour Master', 'Nobody has brown eyes.'),
    contradiction('The chapter is passed off as the card.', 'said Bram from the bow', 'Bram', 'Ilse narrowed her brown eyes'),
  ));
  assert.deepEqual([invented.state, invented.issues.map(({ severity }) => severity)], ['passed', Array(4).fill('warning')]);

  for (const finding of [
    contradiction('One word of each.', 'brown', 'Ilse', 'grey'),
    { ...WRONG_EYES, evidence: [...WRONG_EYES.evidence, { path: 'Bram', quote: 'He has grey eyes too.' }] },
    { severity: 'blocker', description: 'No quote at all.' },
  ]) assert.equal((await review(session, chapters[2], verdict(finding))).state, 'blocked', finding.description);
});

test("the reviewer reads and searches what came before, and neither later chapters nor the project's files", async (t) => {
  const { relay, model, review } = await start(t);
  const { session, chapters } = await ferryStory(relay);
  const tools = [['search_story', { words: 'drowned' }], ['read_story', { name: '青禾' }], ['read_story', { name: 'Chapter 3' }], ['search_story', {}], ['read_file', { path: chapters[2].path }]];
  const gate = await review(session, chapters[1], { tools: tools.map(([name, input]) => ({ name, input })) }, verdict(
    contradiction('From a later chapter.', '青禾关上了客栈的门', 'Chapter 3', 'Ilse narrowed her brown eyes'),
    contradiction('In Chinese.', '青禾关上了客栈的门', '沈青禾', '她的眼睛是琥珀色的'),
  ));
  const results = model.requests.at(-1).messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  assert.match(results.join('|'), /Bram drowned.*\|Card 3: 沈青禾.*\|.*No card or earlier chapter.*\|.*Give `words`.*\|/s);
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1).messages.slice(1)), /narrowed/);
  assert.deepEqual(gate.issues.map(({ severity }) => severity), ['warning', 'blocker']);
});

test('a verdict is due while one of its cards differs', async (t) => {
  const { relay, review, lastCall } = await start(t);
  const { session, cards: [ilse, , qinghe], chapters } = await ferryStory(relay);
  await session.command('add_ideas', { ideas: [{ title: 'The Salt', body: 'No flame burns on the water.' }], kind: 'rule' });
  const state = async () => (await documentOf(session, chapters[2])).gate.state;
  await review(session, chapters[2], verdict());
  assert.match(lastCall(), /No flame burns/);
  await editCard(session, qinghe, { body: '她不在这一章里。' });
  assert.equal(await state(), 'passed');
  await editCard(session, (await session.get()).ideas.at(-1), { body: 'No bell rings on the water.' });
  assert.equal(await state(), 'unreviewed');
  await review(session, chapters[2], verdict());
  await editCard(session, ilse, { body: 'Her eyes are black.' });
  await relay.restart();
  assert.equal(await state(), 'unreviewed');
  assert.match((await session.attempt('decline', { artifact_id: chapters[2].id })).body.error.message, /A card or an earlier chapter has changed/);
  assert.equal((await relay.ok('GET', '/api/brainstorm/sessions?include=documents'))[0].documents.find(({ id }) => id === chapters[2].id).gate, 'unreviewed');
  await session.command('set_head', { artifact_id: ilse.id, version_id: ilse.head });
  assert.equal(await state(), 'passed');
  await session.command('mark_idea', { artifact_id: ilse.id, hidden: true });
  assert.equal(await state(), 'unreviewed');
  assert.equal((await review(session, chapters[2], verdict())).state, 'passed');
});

test('a verdict is due while an earlier chapter differs', async (t) => {
  const { relay, review } = await start(t);
  const { session, chapters } = await ferryStory(relay);
  for (const chapter of chapters) await review(session, chapter, verdict());
  const expect = async (...states) => {
    const [{ documents }] = await relay.ok('GET', '/api/brainstorm/sessions?include=documents');
    assert.deepEqual((await session.get()).artifacts.slice(0, 3).map(({ gate }) => gate.state), states);
    assert.deepEqual(chapters.map(({ id }) => documents.find((each) => each.id === id).gate), states);
  };
  const inn = { artifact_id: chapters[1].id };
  const edited = await session.command('edit', { ...inn, base: chapters[1].head, body: '# Chapter 2: The Inn\n\nIlse went blind.\n' });
  await review(session, chapters[1], verdict());
  await relay.restart();
  await expect('passed', 'passed', 'unreviewed');
  await session.command('place_chapter', { ...inn, number: 3 });
  await expect('passed', 'passed', 'passed');
  await session.command('place_chapter', { ...inn, number: 2 });
  await session.command('set_head', { ...inn, version_id: chapters[1].head });
  await expect('passed', 'passed', 'passed');
  await session.command('set_head', { ...inn, version_id: edited });
  await review(session, chapters[2], verdict());
  await expect('passed', 'passed', 'passed');

  await session.command('add_document', { title: 'Interlude', body: '# Interlude\n\nBram comes back.\n', doc_type: 'chapter' });
  await expect('passed', 'passed', 'passed');
  await session.command('place_chapter', { artifact_id: (await session.get()).artifacts[3].id, number: 3 });
  await expect('passed', 'passed', 'unreviewed');
});

test('the chapters that name a changed card say so, until they are updated or still right', async (t) => {
  const { relay, answer, lastCall } = await start(t);
  const { session, cards: [ilse, , qinghe], chapters } = await ferryStory(relay);
  const target = (index) => ({ artifact_id: chapters[index].id });
  const update = async (...replies) => {
    answer(...replies);
    await session.command('update_document', target(2));
    await idle(session);
  };
  assert.equal((await session.attempt('update_document', target(2))).body.error.code, 'up_to_date');
  await editCard(session, ilse, { body: 'The ferrywoman. Her eyes are black.' });
  await editCard(session, qinghe, { title: '沈红袖' });
  const changed = ['Ilse Varga edited'];
  assert.deepEqual(await due(session), [changed, ['沈红袖 edited'], changed]);

  await session.command('confirm_document', target(0));
  await update({ status: 400 });
  assert.deepEqual(await due(session), [[], ['沈红袖 edited'], changed]);
  await session.command('lock', { ...target(2), text: 'at the fog' });
  await update(...Array(2).fill(replacing('at the fog', 'at the rain')));
  assert.deepEqual((await due(session))[2], changed);
  await update(replacing('**brown**', 'black'));
  assert.match(lastCall(), /Ilse Varga\\" was changed.*grey.*black/s);
  assert.deepEqual((await due(session))[2], []);
  await session.command('set_head', { ...target(2), version_id: chapters[2].head });
  assert.deepEqual((await due(session))[2], changed);

  // What a person confirms is what they saw, though somebody has changed the card since.
  const seen = (await documentOf(session, chapters[2])).changed_foundations.map(({ now }) => now);
  await editCard(session, ilse, { body: 'She is blind.' });
  await session.command('confirm_document', { ...target(2), seen });
  assert.deepEqual(await due(session), [changed, ['沈红袖 edited'], changed]);
  assert.equal((await session.attempt('confirm_document', { ...target(2), seen: [{ id: ilse.id, version_id: qinghe.head }] })).body.error.code, 'invalid_field');
});

test("a design rests on its session's decisions and on the project's, and is reviewed against them", async (t) => {
  const { relay, model, answer, review, lastCall } = await start(t);
  const old = await finishedSession(relay, 'Berth holds', ['Holds are kept in SQLite.', 'Invoices go out on Mondays.']);
  const session = await relay.createSession({ private: false });
  const free = await session.command('add_decision', { text: 'A hold is free.' });
  const content = '# Holds\n\nHolds are kept in Redis, and cost nothing.\n';
  model.script(callTool('record_decision', { kind: 'chosen', text: 'It lasts ten minutes.' }), callTool('write_file', { path: 'docs/plans/holds.md', content }), { text: 'Written.' },
    verdict(contradiction('It was SQLite.', 'Holds are kept in Redis', 'session "Berth holds"', 'Holds are kept in SQLite.')));
  const { id: message_id } = await session.say('Design holds');
  const { artifacts: [design], decisions } = await idle(session);
  assert.deepEqual([design.gate.state, sides(design.gate.issues[0])], ['blocked', ['document true', 'decision true']]);
  assert.match(design.gate.issues[0].evidence[1].path, /^session "Berth holds", \d{4}/);
  const invented = await review(session, design, verdict(
    contradiction('Misquoted.', 'Holds are kept in Redis', 'session "Berth holds"', 'Redis is never to be used.'),
    contradiction('No such session.', 'Holds are kept in Redis', 'session "Caches", 2020-01-01', 'Redis is never to be used.'),
    contradiction('Not in the design.', 'Invoices go out on Fridays', 'Berth holds', 'Invoices go out on Mondays.'),
  ));
  assert.deepEqual([invented.state, invented.issues.length], ['passed', 3]);

  await session.command('supersede_decision', { decision_id: free, reason: 'It costs.' });
  assert.deepEqual([(await documentOf(session, design)).gate.state, await due(session)], ['unreviewed', [['A hold is free. superseded']]]);
  await session.command('reinstate_decision', { decision_id: free });
  assert.equal((await documentOf(session, design)).gate.state, 'passed');
  await session.command('remove_decision', { decision_id: await session.command('add_decision', { text: 'An afterthought.' }) });
  assert.deepEqual(await due(session), [[]]);
  await session.command('remove_decision', { decision_id: free });
  await session.command('edit_decision', { decision_id: decisions[1].id, text: 'It lasts an hour.' });
  for (const { id } of (await old.get()).decisions) await old.command('supersede_decision', { decision_id: id, reason: 'Two writers.' });
  const standing = 'Holds are kept in SQLite. superseded';
  assert.deepEqual((await due(session))[0].sort(), ['A hold is free. removed', standing, 'It lasts ten minutes. edited']);
  const fork = new Session(relay, (await relay.ok('POST', `${session.path}/fork`, { message_id })).id);
  assert((await due(fork))[0].includes(standing));

  await relay.ok('DELETE', old.path);
  assert((await due(session))[0].includes(standing));
  await relay.ok('POST', `/api/trash/${old.id}/restore`, {});
  await old.command('set_private', { private: true });
  assert(!(await due(session))[0].includes(standing));
  await old.command('set_private', { private: false });
  answer(replacing('nothing', 'a pound'));
  await session.command('update_document', { artifact_id: design.id });
  await idle(session);
  for (const told of [/taken back.*A hold is free/, /superseded.*SQLite.*Two writers/, /ten minutes.*an hour/]) assert.match(lastCall(), told);
  assert.deepEqual(await due(session), [[]]);
});

test('a design says that a decision of the project was reworded or removed, unless it was written since', async (t) => {
  const { relay, model, answer, lastCall } = await start(t);
  const old = await finishedSession(relay, 'Berth holds', ['Holds are kept in SQLite.']);
  const [{ id: decision_id }] = (await old.get()).decisions;
  const session = await relay.createSession({ private: false });
  const write = async (name) => {
    model.script(callTool('write_file', { path: `docs/plans/${name}.md`, content: `# ${name}\n\nHolds are kept in SQLite, for nothing.\n` }), { text: 'Written.' }, verdict());
    await session.say('Design how holds are kept');
    return { artifact_id: (await idle(session)).artifacts.at(-1).id };
  };
  const reword = (change) => old.command('edit_decision', { decision_id, ...change });
  const [first, second] = ['Holds are kept in SQLite.', 'Holds are kept in Postgres.'];
  const early = await write('early');
  await old.command('reopen');
  await reword({ text: second });
  const late = await write('late');
  assert.match(JSON.stringify(model.requests.at(-2)), /kept in Postgres/);
  assert.deepEqual(await due(session), [[`${first} edited`], []]);
  await reword({ text: first });
  assert.deepEqual(await due(session), [[], [`${second} edited`]]);

  await session.command('confirm_document', late);
  assert.deepEqual(await due(session), [[], []]);
  await reword({ kind: 'rejected' });
  assert.deepEqual(await due(session), [[`${first} edited`], [`${first} edited`]]);
  answer(replacing('nothing', 'a pound'));
  await session.command('update_document', early);
  await idle(session);
  assert.match(lastCall(), /was changed.*chosen: Holds are kept in SQLite.*rejected: Holds are kept in SQLite/);
  assert.deepEqual(await due(session), [[], [`${first} edited`]]);
  await old.command('remove_decision', { decision_id });
  assert.deepEqual(await due(session), [[`${first} removed`], [`${first} removed`]]);
});

test('a design that rests on a superseded ADR says so, but not to somebody who may not open that file', async (t) => {
  const { relay, model } = await start(t);
  relay.write('docs/adr/0001-json.md', '# 1. Use JSON\n\n## Decision\n\nExports are JSON.\n');
  const viewer = await join(relay, 'vic', 'viewer');
  const session = await relay.createSession({ private: false });
  model.script(callTool('write_file', { path: 'docs/plans/export.md', content: '# Export\n\nExports are JSON.\n' }), { text: 'Written.' }, verdict());
  await session.say('Design the export');
  await session.reviewed();
  relay.write('docs/adr/0001-json.md', '# 1. Use JSON\n\n## Status\n\nDeprecated\n\n## Decision\n\nExports are JSON.\n');
  assert.deepEqual([await due(session), await due(viewer.in(session))], [[['Use JSON: Exports are JSON. superseded']], [[]]]);
});
