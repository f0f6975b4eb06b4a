import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { startMcp } from '../support/mcp.js';
import { verdict } from '../support/mock_model.js';
import { catchOpened, onPlan, PLAN, stopDetached } from '../support/plans.js';
import { eventually, Session, startRelay } from '../support/relay.js';
import { agentOf, join } from '../support/team.js';

const TOOLS = ['check_document', 'get_design', 'get_feedback', 'list_designs', 'reply_to_comment', 'report_deviation', 'search_decisions', 'submit_plan', 'why'];
const files = { 'booking.py': 'def book(berth):\n    return 15\n', '.env': '`hunter2()`\n' };
const DESIGN = '# Berth holds\n\nA hold lasts ten minutes.\n';
const DECISIONS = [
  { kind: 'chosen', text: 'Holds are kept in SQLite, because a restart must not free a berth.' },
  { kind: 'rejected', text: 'Redis: the Café has no second server.' },
  { kind: 'assumed', text: '泊位保留十分钟，逾期释放。' },
];

async function handOff(person, title, body, decisions, fields) {
  const session = await person.createSession(fields);
  const document = await session.addDocument(title, body);
  for (const decision of decisions) await session.command('add_decision', decision);
  await session.command('skip_review', { artifact_id: document.id });
  return { session, document, ...(await person.ok('POST', `${session.path}/handoff`, { artifact_path: document.path })) };
}

for (const where of ['local', 'hosted']) {
  test(`the SDK's client lists and calls every tool, with a ${where} relay`, async (t) => {
    const { relay, model } = await startRelay(t, { files });
    model.otherwise = verdict();
    const { profile } = await relay.ok('GET', '/api/relay');
    const person = where === 'hosted' ? await join(relay, 'ann') : relay;
    const hosted = where === 'hosted' && { flags: ['--relay', relay.origin, '--no-open'], env: { STEMMA_TOKEN: (await agentOf(person, profile.id)).token } };
    const { client, call, called, refusal } = await startMcp(t, relay, { name: 'opencode', ...hosted });
    const { session, document, feature_path, workflow_id } = await handOff(person, 'Berth holds', DESIGN, DECISIONS);
    const secret = await handOff(person, 'Smugglers', '# Smugglers\n\nAt night.\n', [{ text: 'Smugglers hold berths.' }], { private: true });
    await (await person.createSession()).command('add_decision', { text: 'Holds are still being discussed.' });

    const { tools } = await client.listTools();
    assert.deepEqual(tools.map(({ name }) => name).sort(), TOOLS);
    assert.deepEqual(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name), ['submit_plan', 'reply_to_comment', 'report_deviation']);

    const { designs } = await call('list_designs');
    assert.deepEqual(designs.map(({ id, title }) => [id, title]), [[workflow_id, 'Berth holds']]);
    for (const id of [workflow_id, session.id, document.path, `${feature_path}/brainstorm.md`]) {
      const { text, decisions } = await call('get_design', { id });
      assert.deepEqual({ text, decisions }, { text: DESIGN, decisions: DECISIONS });
    }
    for (const id of [secret.workflow_id, secret.session.id, secret.feature_path, '']) assert.match(await refusal('get_design', { id }), /list_designs/);
    assert.match(await refusal('get_design', {}), /`id` is missing/);

    const search = async (query) => (await call('search_decisions', { query })).decisions.map(({ kind }) => kind);
    const expected = { '': ['chosen', 'rejected', 'assumed'], 'ＳＱＬｉｔｅ  HOLD': ['chosen'], cafe: ['rejected'], '泊位\u3000释放': ['assumed'], smugglers: [], '%&=': [] };
    for (const [query, kinds] of Object.entries(expected)) assert.deepEqual(await search(query), kinds, query);
    const [own] = await person.ok('GET', `/api/profiles/${profile.id}/decisions?query=smugglers`);
    assert.equal(own.session_id, secret.session.id);

    const { references } = await call('check_document', { text: 'Call `book()` in `booking.py`, then `lock_night()`.' });
    assert.deepEqual(references.map(({ status }) => status), ['found', 'found', 'absent']);
    assert.equal((await call('check_document', { path: joinPath(relay.project, document.path) })).path, document.path);
    for (const path of ['.env', '../config.toml', 'nothing.md', '']) assert.doesNotMatch(await refusal('check_document', { path }), /hunter2/);

    const report = { id: workflow_id, description: 'A hold lasts fifteen minutes.', quote: 'ten minutes', evidence: [{ path: 'booking.py', quote: 'return 15' }] };
    await call('report_deviation', report);
    await call('report_deviation', { id: workflow_id, description: 'Holds are in memory.' });
    await refusal('report_deviation', { ...report, id: secret.workflow_id });
    const [longer, inMemory] = (await session.get()).artifacts[0].implementation.deviations;
    assert.deepEqual([longer.state, longer.design.verified, longer.evidence[0].verified], ['open', true, true]);
    assert.match(JSON.stringify(longer.reporter), /\(OpenCode\)/);
    await session.command('settle_deviation', { artifact_id: document.id, deviation_id: longer.id, state: 'accepted' });
    await session.command('settle_deviation', { artifact_id: document.id, deviation_id: inMemory.id, state: 'noted', text: 'Use the database.' });
    const settled = await call('get_design', { id: workflow_id });
    assert.deepEqual(settled.decisions.at(-1), { kind: 'chosen', text: report.description, made_since_handoff: true });
    assert.match(settled.implementer_notes, /Use the database/);

    const { session_id, thread } = await call('submit_plan', { text: PLAN });
    const plan = new Session(person, session_id);
    const comment_id = await onPlan(plan, 'add_comment', { quote: 'ten minutes', text: 'Why ten?' });
    const pending = await call('get_feedback', { session_id });
    assert.deepEqual([pending.status, pending.comments[0].id], ['pending', comment_id]);
    await call('reply_to_comment', { session_id, comment_id, text: 'The design says so.' });
    assert.equal((await plan.get()).comments[0].messages[1].author_kind, 'agent');
    for (const id of [secret.session.id, '../../relay']) {
      await refusal('reply_to_comment', { session_id: id, comment_id, text: 'Hello' });
      await refusal('get_feedback', { session_id: id, wait_seconds: 30 });
    }

    let beats = 0;
    const waiting = call('get_feedback', { session_id, wait_seconds: 600 }, { onprogress: () => beats++ });
    await eventually(() => beats > 0);
    await client.ping();
    await relay.restart('SIGKILL');
    await onPlan(plan, 'sign_off', { verdict: 'request_changes' });
    assert.equal((await waiting).status, 'changes_requested');
    assert.match((await waiting).feedback, /Why ten\?/);

    const revised = PLAN.replace('Hold berths', 'Keep berths');
    assert.equal((await call('submit_plan', { text: revised, thread })).session_id, session_id);
    assert.equal((await call('submit_plan', { text: PLAN })).round, 3, 'a model that forgets the thread');
    assert.notEqual((await call('submit_plan', { text: '# Fees\n\nAt the quay.\n' })).session_id, session_id);
    await onPlan(plan, 'sign_off', { verdict: 'approve' });
    const approved = await call('get_feedback', { session_id });
    assert.deepEqual([approved.status, approved.text], ['approved', PLAN]);

    assert.deepEqual((await call('why', { name: 'sails.py' })).designs, []);
    assert.deepEqual([...called].sort(), TOOLS);
    assert.match(await refusal('sign_off', { verdict: 'approve' }), /no such tool/);
  });
}

test('a relay is started only when a tool needs one, and again when it has gone', async (t) => {
  const { relay } = await startRelay(t, { files, driver: null });
  const opened = catchOpened(relay);
  const data = joinPath(relay.folder, 'other data');
  mkdirSync(data);
  writeFileSync(joinPath(data, 'config.toml'), 'port = 0');
  const { client, call } = await startMcp(t, relay, { flags: ['--data', data] });
  await client.listTools();
  await call('check_document', { text: '`book()`' });
  assert(!existsSync(joinPath(data, 'stemma.db')));
  try {
    const [{ session_id }] = await Promise.all([call('submit_plan', { text: PLAN }), call('list_designs')]);
    await eventually(() => opened()[0]?.includes(session_id));
    await stopDetached(data);
    assert.equal((await call('get_feedback', { session_id })).status, 'pending');
  } finally {
    await stopDetached(data);
  }
  assert.deepEqual(relay.git('init', '-q') + relay.git('ls-files', '--others'), '.env\nbooking.py');
});

test('it prints nothing but answers, whatever it is sent, and ends with its input', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const { session_id } = await (await startMcp(t, relay)).call('submit_plan', { text: PLAN });
  const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const wait = (id) => request(id, 'tools/call', { name: 'get_feedback', arguments: { session_id, wait_seconds: 600 } });
  const lines = [`\uFEFF${request(0, 'initialize', { protocolVersion: '2024-11-05' })}`, '', '{', '[]', request(1, 'resources/list'), wait(2), request(undefined, 'notifications/cancelled', { requestId: 2 }), wait('last')];
  const { status, stdout } = spawnSync(relay.binary, ['mcp', '--data', relay.data], { cwd: relay.project, env: relay.env, input: lines.join('\r\n'), encoding: 'utf8' });
  const answers = stdout.trimEnd().split('\n').map((line) => JSON.parse(line));
  assert.equal(status, 0);
  assert.deepEqual(answers.map(({ id, error }) => [id, error?.code]), [[0, undefined], [null, -32700], [null, -32600], [1, -32601], ['last', undefined]]);
  assert.equal(answers[0].result.protocolVersion, '2024-11-05');
});
