// What a project remembers: the decisions of its finished sessions, and its ADRs.
import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { callTool, verdict } from '../support/mock_model.js';
import { Session, startRelay } from '../support/relay.js';
import { finish, finishedSession } from '../support/memory.js';
import { startOnReleased } from '../support/released.js';
import { agentOf, join } from '../support/team.js';

const config = '[limits]\nchanges_per_minute = 0';
const adr = (title, status, decision) => `# ${title}\n\nDate: 2024-05-01\n\n## Status\n\n${status}\n\n## Decision\n\n${decision}\n`;

async function startProject(t, options) {
  const { relay, model } = await startRelay(t, { config, ...options });
  const { profile } = await relay.ok('GET', '/api/relay');
  const route = `/api/profiles/${profile.id}/decisions`;
  const list = (person = relay, query = '') => person.ok('GET', route + query);
  return {
    relay, model, profile, list,
    texts: async (...args) => (await list(...args)).map(({ text }) => text),
    act: (person, { id }, what, body = {}) => person.request('POST', `${route}/${id}/${what}`, body),
    /** What the model finds when it searches from this session. */
    async searched(session, query = '') {
      model.script(callTool('search_decisions', { query }), { text: 'Found.' });
      await session.say('What is decided?');
      return model.requests.at(-1).messages.at(-1).content;
    },
  };
}

test("a second session's chat and reviewer get the first one's decision, with its source", async (t) => {
  const { relay, model, list, act } = await startProject(t);
  await finishedSession(relay, 'Berth holds', ['Holds are kept in SQLite.']);
  const given = /chosen: Holds are kept in SQLite\. \(from session \\"Berth holds\\", \d{4}-\d\d-\d\d\)/;
  const ask = async () => {
    const session = await relay.createSession();
    model.script({ text: 'Noted.' }, verdict());
    await session.say('Keep holds in Redis');
    await session.command('review', { artifact_id: (await session.addDocument('Holds', '# Holds\n\nThey are kept in Redis.\n')).id });
    await session.reviewed();
    return model.requests.slice(-2).map((request) => given.test(JSON.stringify(request)));
  };
  assert.deepEqual(await ask(), [true, true]);
  await act(relay, (await list())[0], 'supersede', { reason: 'Too slow.' });
  assert.deepEqual(await ask(), [false, false]);
});

test('decisions stand once their session is finished, and once for all forks', async (t) => {
  const { relay, model, profile, list, texts, act } = await startProject(t);
  const example = new Session(relay, (await relay.ok('POST', `/api/profiles/${profile.id}/example`, {})).id);
  await finish(example);
  const first = await relay.createSession();
  await first.command('add_decision', { text: '泊位保留十分钟。' });
  model.script({ text: 'Noted.' });
  const { id: message_id } = await first.say('Hello');
  assert.deepEqual(await texts(), []);
  await finish(first);
  const fork = new Session(relay, (await relay.ok('POST', `${first.path}/fork`, { message_id })).id);
  await fork.command('add_decision', { text: 'Fees are waived.' });
  await finish(fork);
  const sources = async () => (await list()).map(({ session_id }) => session_id);
  assert.deepEqual(await sources(), [fork.id, first.id]);
  assert.deepEqual(await texts(relay, `?query=${encodeURIComponent('泊位')}`), ['泊位保留十分钟。']);

  const [, shared] = await list();
  await fork.command('supersede_decision', { decision_id: shared.id, reason: 'Too short.' });
  assert.equal((await list())[1].superseded_by.reason, 'Too short.');
  await act(relay, shared, 'reinstate');
  assert.deepEqual((await list())[1], shared);

  // What a fork drops still stands for its origin.
  await fork.command('reopen');
  await fork.command('remove_decision', { decision_id: shared.id });
  assert.deepEqual((await list())[1], shared);
  await relay.ok('DELETE', fork.path);
  assert.deepEqual((await list())[1], shared);
});

test('no decision that stands goes without a trace', async (t) => {
  const { relay, list, act, searched } = await startProject(t);
  const ann = await join(relay, 'ann');
  const old = await finishedSession(relay, 'Old', ['Use SQLite.', 'Holds are free.', 'Boats leave at noon.']);
  const [sqlite, free, noon] = await list();
  const marks = async () => (await list()).map(({ text, superseded_by: mark }) => (mark ? `${text} ${mark.author}: ${mark.reason}` : text));
  await old.command('reopen');
  await old.command('remove_decision', { decision_id: await old.command('add_decision', { text: 'A passing thought.' }) });
  await old.command('add_decision', { text: 'Not yet finished.' });
  assert.deepEqual(await list(), [sqlite, free, noon]);

  await ann.in(old).command('edit_decision', { decision_id: noon.id, text: 'Boats leave at one.' });
  await ann.in(old).command('remove_decision', { decision_id: free.id });
  const traces = ['Boats leave at noon. ann: It was reworded in its session.', 'Holds are free. ann: It was removed from its session.'];
  const expected = ['Boats leave at one.', ...traces, 'Use SQLite.'].sort();
  assert.deepEqual((await marks()).sort(), expected);
  assert.equal((await act(relay, free, 'reinstate')).status, 404);

  await ann.ok('DELETE', old.path);
  assert.deepEqual((await marks()).sort(), [...traces, ...['Boats leave at one.', 'Use SQLite.'].map((text) => `${text} ann: Its session was moved to the trash.`)].sort());
  assert.doesNotMatch(await searched(await relay.createSession()), /SQLite|Boats|free/);
  await relay.ok('POST', `/api/trash/${old.id}/restore`, {});
  assert.deepEqual((await marks()).sort(), expected);

  // A person's own reason outlasts the removal.
  await act(ann, sqlite, 'supersede', { reason: 'Two writers.' });
  await old.command('remove_decision', { decision_id: sqlite.id });
  assert.equal((await act(relay, sqlite, 'reinstate')).status, 404);
  assert((await marks()).includes('Use SQLite. ann: Two writers.'));
  await relay.ok('DELETE', old.path);
  await relay.ok('DELETE', `/api/trash/${old.id}`);
  assert.deepEqual(await list(), []);
});

test('a person supersedes a decision with a reason, and nothing private shows', async (t) => {
  const { relay, profile, list, act, searched } = await startProject(t);
  const [ann, viewer] = [await join(relay, 'ann'), await join(relay, 'vic', 'viewer')];
  const old = await finishedSession(relay, 'Old', ['Use SQLite.']);
  const [decision] = await list();
  const later = await ann.createSession({ private: true });
  const successor = { successor_id: await later.command('add_decision', { text: 'Use Postgres.' }), successor_session_id: later.id };
  const refusal = async (person, body) => (await act(person, decision, 'supersede', body)).body.error.code;

  assert.equal(await refusal(ann, { reason: ' \n' }), 'reason_needed');
  assert.equal(await refusal(viewer, { reason: 'No.' }), 'read_only');
  assert.equal(await refusal(await agentOf(ann, profile.id), { reason: 'No.' }), 'not_for_agents');
  assert.equal(await refusal(ann, { reason: 'Itself.', successor_id: decision.id, successor_session_id: old.id }), 'successor_unfit');
  for (const person of [ann, relay]) assert.equal(await refusal(person, { reason: 'Private.', ...successor }), 'successor_unfit');
  assert.match(await searched(later, 'sqlite'), /Use SQLite/);

  await later.command('set_private', { private: false });
  assert.equal((await act(ann, decision, 'supersede', { reason: 'Two writers.', ...successor })).status, 204);
  assert.equal(await refusal(relay, { reason: 'Again.' }), 'decision_superseded');
  assert.partialDeepStrictEqual(await list(viewer), [{ superseded_by: { author: 'ann', reason: 'Two writers.', ...successor }, successor_text: 'Use Postgres.' }]);
  assert.partialDeepStrictEqual((await old.events()).at(-1), { event_type: 'brainstorm_decision_superseded', data: successor });
  assert.doesNotMatch(await searched(later, 'sqlite'), /Use SQLite/);

  await later.command('set_private', { private: true });
  assert.doesNotMatch(JSON.stringify(await list(viewer)), new RegExp(`Postgres|${later.id}`));
  await act(relay, decision, 'reinstate');
  assert.deepEqual(await list(), [decision]);
  assert.match(JSON.stringify(await relay.ok('GET', `/api/profiles/${profile.id}/audit`)), /reinstate_decision.*supersede_decision/);
});

test("a repository's ADRs count, and a decision is written as the next one", async (t) => {
  const files = {
    '.adr-dir': 'notes/arch\r\n',
    '.gitignore': '0003-*\n',
    'notes/arch/0001-csv.md': adr('1. Use CSV', 'Superseded by [2. Use JSON](0002-json.md)', 'Exports are CSV.'),
    'notes/arch/0002-json.md': adr('2. Use JSON', 'Accepted', 'Exports are JSON.'),
    'notes/arch/0003-ignored.md': adr('3. Ignored', 'Accepted', 'Nobody reads this.'),
    'Docs/Decisions/0001-later.md': adr('Later', 'Proposed', 'Perhaps.'),
  };
  const { relay, list, texts, act, searched } = await startProject(t, { files });
  relay.git('init', '--quiet');
  const [json, csv, ...others] = await list();
  assert.deepEqual([json.text, json.path, csv.superseded_by.successor_id, others], ['Use JSON: Exports are JSON.', 'notes/arch/0002-json.md', json.id, []]);
  assert.deepEqual(await list(await join(relay, 'vic', 'viewer')), []);
  const session = await relay.createSession({ private: false });
  assert.match(await searched(session, 'exporting'), /^- chosen: Use JSON: Exports are JSON\. \(from notes\/arch\/0002-json\.md, 2024-05-01\)\n\[1 of/);

  assert.equal((await act(relay, csv, 'reinstate')).status, 409);
  await act(relay, json, 'supersede', { reason: 'Too large.' });
  assert.equal((await list())[0].superseded_by.author, 'owner');
  await act(relay, json, 'reinstate');
  relay.write('Docs/Decisions/0001-later.md', Buffer.from(adr('Later', 'Accepted by René.', 'Now.'), 'latin1'));
  assert.deepEqual(await texts(), ['Later: Now.', json.text, csv.text]);

  await finishedSession(relay, 'Holds', ['# Holds are kept in `SQLite`.', { kind: 'rejected', text: 'Redis' }]);
  const [decision] = await list();
  const answers = await Promise.all([1, 2].map(() => act(relay, decision, 'adr')));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 409]);
  const path = 'notes/arch/0004-holds-are-kept-in-sqlite.md';
  assert.match(relay.read(path), /^# 4\. .*## Status\n\nAccepted\n.*## Rejected Options\n\n- Redis\n/s);
  assert.deepEqual((await list()).filter(({ text }) => text.includes('SQLite')), [{ ...decision, path }]);

  await finishedSession(relay, 'Secret', ['Nobody knows.'], { private: true });
  assert.equal((await act(relay, (await list())[0], 'adr')).body.error.code, 'decision_private');
});

test('no ADR is written outside the project or into hidden folders', async (t) => {
  const { relay, list, act } = await startProject(t, { files: { '.adr-dir': '.git/hooks' } });
  relay.git('init', '--quiet');
  await finishedSession(relay, 'Holds', ['Use SQLite.']);
  const [decision] = await list();
  assert.equal((await act(relay, decision, 'adr')).body.error.code, 'path_not_allowed');
  relay.write('.adr-dir', '../elsewhere');
  symlinkSync(relay.home, joinPath(relay.project, 'docs/adr'));
  assert.equal((await act(relay, decision, 'adr')).body.error.code, 'outside_project');
  assert(!existsSync(joinPath(relay.home, '0001-use-sqlite.md')));
});

test("a session on a feature has the decisions of its handoff record, once", async (t) => {
  const { relay, list, texts, searched } = await startProject(t);
  const first = await relay.createSession({ topic: 'Holds' });
  await first.command('add_decision', { text: '> Holds last <!-- ten --> minutes.' });
  const document = await first.addDocument();
  await first.command('skip_review', { artifact_id: document.id });
  const { feature_path } = await relay.ok('POST', `${first.path}/handoff`, { artifact_path: document.path });
  const expected = ['> Holds last <!-- ten --> minutes.'];
  assert.deepEqual(await texts(relay, `?feature=${feature_path}`), expected);
  await relay.ok('DELETE', first.path);
  const standing = (await list(relay, `?feature=${feature_path}`)).map(({ text, superseded_by }) => !superseded_by && text);
  assert.deepEqual(standing, expected);
  assert.match(await searched(await relay.createSession({ feature: feature_path })), /minutes\. \(from docs\/features\/.*\/handoff\.md\)/);
});

test('the decisions in a released database stand', async (t) => {
  const { relay } = await startOnReleased(t, 'format_1');
  const { profile } = await relay.ok('GET', '/api/relay');
  const decisions = await relay.ok('GET', `/api/profiles/${profile.id}/decisions`);
  const { decisions: own } = await new Session(relay, decisions[0].session_id).get();
  assert.deepEqual(decisions.map(({ id, text, date }) => [id, text, date]), own.map(({ id, text }) => [id, text, '2027-01-02']));
});
