import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callTool, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';

const blocker = (description, more) => ({ severity: 'blocker', description, location: 'Goals', ...more });
const lastPrompt = (model) => model.requests.at(-1).messages.at(-1).content;
const gateOf = async (session) => (await session.get()).artifacts[0].gate;

async function blockedDocument(t, ...issues) {
  const { relay, model } = await startRelay(t, { files: { 'src/tide.py': '' } });
  const session = await relay.createSession();
  const document = await session.addDocument('Tides', '# Tides\n\nChange `src/tide.py` and src/moon.py. Boats wait.\n');
  const target = { artifact_id: document.id };
  const review = async (...replies) => {
    model.script(...replies);
    await session.command('review', target);
    return (await session.reviewed()).gate;
  };
  await review(verdict(...issues));
  return { relay, model, session, document, target, review };
}

test('"ready" and "skip" alone do what the buttons do; in a sentence, or from the model, nothing', async (t) => {
  const { relay, model, session, document } = await blockedDocument(t, blocker('No goals.'));
  model.script({ text: 'skip verification' });
  await session.say('Please do not skip verification');
  assert.equal((await gateOf(session)).state, 'blocked');

  model.script({ status: 401 });
  await session.post('message', { content: ' READY. ' });
  assert.partialDeepStrictEqual((await session.reviewed()).gate, { state: 'blocked', issues: [blocker('No goals.')] });
  assert.equal(model.requests.length, 3);

  relay.write(document.path, '# Tides\n\nFixed.\n');
  await session.post('message', { content: '跳过验证。' });
  assert.equal((await gateOf(session)).state, 'skipped');
  assert.equal((await session.get()).messages.length, 2);
  model.script({ text: 'Skip what?' });
  assert.equal((await session.say('skip')).content, 'Skip what?');
});

test('the reviewer hears of missing paths and, the second time, of its findings and the difference', async (t) => {
  const { relay, model, document, review } = await blockedDocument(t, blocker('No goals.'), blocker('No options.'));
  assert.match(lastPrompt(model), /<doubtful_references>\n- `src\/moon\.py` is not in the project\.[^\n]*\n<\/doubtful_references>/);

  relay.write(document.path, relay.read(document.path).replace('Boats wait.', 'The goal is no wreck.'));
  const gate = await review(verdict(blocker('Still only one option.', { earlier: 2 }), blocker('No rationale.', { earlier: 0 })));
  assert.match(lastPrompt(model), /1\. blocker \(Goals\): No goals.*<removed>\nBoats wait\..*<added>\nThe goal is no wreck\./s);
  assert.deepEqual(gate.fixed.map(({ description }) => description), ['No goals.']);
  assert.deepEqual(gate.issues.map(({ remains }) => remains), [true, false, true]);
  assert.partialDeepStrictEqual(gate.issues[2], { severity: 'warning', source: 'code', reference: 'src/moon.py' });
});

test('a blocker is dismissed with a reason, which stands in the next review', async (t) => {
  const { session, target, review } = await blockedDocument(t, blocker('No goals.'), blocker('No options.'));
  const dismiss = (issue, reason) => session.attempt('dismiss_blocker', { ...target, issue, reason });
  assert.deepEqual([(await dismiss(0, ' ')).status, (await dismiss(2, 'Fine')).status], [400, 409]);
  await dismiss(1, 'There is only one way.');
  assert.equal((await gateOf(session)).state, 'blocked');
  const gate = await review(verdict(blocker('No options.')));
  assert.partialDeepStrictEqual(gate, { state: 'passed', issues: [{ dismissal: 'There is only one way.' }] });
});

test('decisions reach the model and the reviewer, and changing one closes the gate', async (t) => {
  const { model, session, review } = await blockedDocument(t, blocker('No goals.'));
  model.script(callTool('record_decision', { kind: 'rejected', text: 'A second\ndatabase' }), { text: 'Noted.' });
  const reply = await session.say('No second database');
  const [decision] = (await session.get()).decisions;
  assert.partialDeepStrictEqual(decision, { kind: 'rejected', text: 'A second database', message_id: reply.id });
  assert.equal((await review({ status: 401 })).state, 'blocked');

  assert.equal((await review(verdict())).state, 'passed');
  assert.match(lastPrompt(model), /- rejected: A second database.*is a blocker/s);
  await session.command('edit_decision', { decision_id: decision.id, kind: 'chosen' });
  assert.equal((await gateOf(session)).state, 'unreviewed');

  const decision_id = await session.command('add_decision', { kind: 'assumed', text: 'One harbour' });
  model.script({ text: 'Yes.' });
  await session.say('Seen them?');
  assert.match(lastPrompt(model), /- chosen: A second database\n- assumed: One harbour/);
  await session.command('remove_decision', { decision_id });
  assert.equal((await session.get()).decisions.length, 1);
});

test('a profile names its reviewer and its document folders', async (t) => {
  const { relay, model, session, review } = await blockedDocument(t);
  const route = `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}/settings`;
  for (const document_folders of [[], ['../out'], ['.git'], ['.']]) {
    assert((await relay.request('PUT', route, { document_folders })).status >= 400, String(document_folders));
  }
  model.others = ['stern'];
  await relay.ok('PUT', route, { reviewer_model: 'stern' });
  const settings = await relay.ok('PUT', route, { document_folders: ['./notes/'] });
  assert.partialDeepStrictEqual(settings, { reviewer_model: 'stern', document_folders: ['notes'] });

  await review(verdict());
  assert.equal(model.requests.at(-1).model, 'stern');
  assert.match((await session.addDocument('Moon')).path, /^notes\/plans\//);
  model.script(callTool('write_file', { path: 'docs/x.md', content: '# X\n' }), { text: 'Oh.' });
  assert.match((await session.say('Write')).parts[1].errorText, /Write it in notes\//);
  assert.equal(model.requests.at(-1).model, 'mock');
});

test('chosen ideas become the document', async (t) => {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession({ playbook: 'brainstorm' });
  await session.command('add_ideas', { ideas: ['Tables', 'Buoys', 'Pilots'].map((title) => ({ title, body: '' })) });
  const idea_ids = (await session.get()).ideas.slice(1).map(({ id }) => id);
  model.script({ text: '# Safe passage\n' }, verdict());
  await session.turn('write_document', { idea_ids });
  assert.deepEqual((await session.reviewed()).sources.map(({ artifact_id }) => artifact_id), idea_ids);
  assert.deepEqual(JSON.stringify(model.requests[0]).match(/Tables|Buoys|Pilots/g), ['Buoys', 'Pilots']);
});
