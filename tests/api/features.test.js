import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callTool, pause } from '../support/mock_model.js';
import { eventually, Session, startRelay } from '../support/relay.js';
import { drafted } from '../support/spec.js';

const FIRST = '# Tides\n\nBoats leave at dawn.\n';
const SECOND = '# Tides\n\nBoats leave at noon.\n';
const FEATURE = 'docs/features/001-tides';
const BRAINSTORM = `${FEATURE}/brainstorm.md`;
const newest = async (session) => (await session.get()).artifacts.at(-1);

/** Skips the review, and gives the answer of the handoff or its preview. */
async function yes(session, document, fields, route = 'handoff') {
  await session.command('skip_review', { artifact_id: document.id });
  return (await session.post(route, { artifact_path: document.path, ...fields })).body;
}

async function edit(session, body) {
  const { id, head } = await newest(session);
  await session.command('edit', { artifact_id: id, base: head, body });
}

async function handedOff(t, fields) {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession();
  const document = await session.addDocument('Tides', FIRST);
  const { feature_path } = await yes(session, document, fields);
  return { relay, model, session, document, feature_path };
}

const WAYS_IN = {
  'the active feature': (relay) => relay.createSession({ feature: '001' }),
  async 'its file'(relay) {
    const session = await relay.createSession();
    await session.command('open_document', { path: BRAINSTORM });
    return session;
  },
};

for (const [way, enter] of Object.entries(WAYS_IN)) {
  test(`a handed-off feature, reached as ${way}, changes only on a Yes`, async (t) => {
    const { relay, model } = await handedOff(t);
    const session = await enter(relay);
    const document = await newest(session);
    await session.command('skip_review', { artifact_id: document.id });
    model.script(callTool('write_file', { path: BRAINSTORM, content: SECOND }), callTool('read_file', { path: BRAINSTORM }), { text: 'Done.' });
    const reply = await session.say('Later');
    assert.match(model.requests[2].messages.at(-1).content, /noon/);
    await session.command('skip_review', { artifact_id: document.id });
    await session.command('decline', { artifact_id: document.id });
    await relay.restart();
    assert.equal(relay.read(BRAINSTORM), FIRST);

    const fork = new Session(relay, (await session.post('fork', { message_id: reply.id })).body.id);
    assert.equal((await yes(fork, await newest(fork))).feature_path, 'docs/features/002-tides');
    assert.equal(relay.read(BRAINSTORM), FIRST);

    await session.command('reopen');
    relay.write(BRAINSTORM, `${FIRST}\nBring oars.\n`);
    assert.equal((await yes(session, document)).feature_path, FEATURE);
    assert.equal(relay.read(BRAINSTORM), `${SECOND}\nBring oars.\n`);
    await session.command('reopen');
    await edit(session, FIRST);
    assert.equal(relay.read(BRAINSTORM), `${SECOND}\nBring oars.\n`);
  });
}

test('a feature without a record is written in place until its first handoff', async (t) => {
  const { relay } = await startRelay(t, { files: { [BRAINSTORM]: FIRST } });
  const session = await relay.createSession({ feature: '001' });
  await edit(session, SECOND);
  assert.equal(relay.read(BRAINSTORM), SECOND);
  await yes(session, await newest(session));
  await edit(session, FIRST);
  assert.equal(relay.read(BRAINSTORM), SECOND);
});

test("another document makes a new feature, unless the person chooses to update the first one's", async (t) => {
  const { relay, session, document } = await handedOff(t);
  await session.command('reopen');
  const ferry = await session.addDocument('Ferry', '# Ferry\n');
  assert.partialDeepStrictEqual(await yes(session, ferry, {}, 'handoff/preview'), { updates: false, other_feature_path: FEATURE });
  assert.equal((await yes(session, ferry)).feature_path, 'docs/features/002-ferry');
  assert.equal(relay.read(BRAINSTORM), FIRST);

  await session.command('reopen');
  assert.partialDeepStrictEqual(await yes(session, document, {}, 'handoff/preview'), { feature_path: FEATURE, updates: true, other_feature_path: '' });
  const third = await session.addDocument('Boats', '# Boats\n');
  assert.equal((await yes(session, third, { update_feature: true })).feature_path, 'docs/features/002-ferry');
  assert.equal(relay.read('docs/features/002-ferry/brainstorm.md'), '# Boats\n');
  await session.command('reopen');
  assert.equal((await yes(session, ferry)).feature_path, 'docs/features/003-ferry');
  assert.deepEqual((await relay.ok('GET', '/api/workflows')).map(({ updates }) => updates), [false, true, false, false]);
});

test('an update keeps the issue that was typed, from any session, and follows the document where none was', async (t) => {
  const issue = { title: '[TIDE-7] Warn <!-- boats', description: 'For March.\n\n> Ask Mara.' };
  const { relay, session, document, feature_path } = await handedOff(t, { issue });
  const issueOf = async ({ workflow_id }) => (await relay.ok('GET', `/api/workflows/${workflow_id}`)).issue;
  await session.command('reopen');
  await edit(session, SECOND);
  assert.deepEqual(await issueOf(await yes(session, document)), issue);
  const later = await relay.createSession({ feature: feature_path });
  assert.deepEqual((await yes(later, await newest(later), {}, 'handoff/preview')).kept_issue, issue);

  await yes(later, await newest(later), { issue: { title: 'Tides' } });
  await later.command('reopen');
  await edit(later, '# Currents\n');
  assert.deepEqual(await issueOf(await yes(later, await newest(later))), { title: 'Currents', description: '' });
});

test('a draft does not outlive a change of decisions, even one made while it is written', async (t) => {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession();
  const document = await session.addDocument();
  const draft = (reply) => (model.script(reply), session.command('draft_spec', { artifact_id: document.id }));
  const finished = async () => (await session.until(({ tasks }) => tasks.length === 0)).spec_draft;
  await draft(drafted());
  const { id } = await finished();
  await session.command('add_decision', { text: 'No sirens' });
  assert.equal((await yes(session, document, { target: 'spec-kit', draft_id: id })).error.code, 'draft_needed');

  const held = pause();
  await draft({ text: [held, drafted().text] });
  await eventually(() => model.requests.length === 2);
  await session.command('add_decision', { text: 'No flags' });
  held.release();
  assert.equal(await finished(), null);

  const [sirens] = (await session.get()).decisions;
  for (const [type, fields] of [['supersede_decision', { reason: 'Too quiet.' }], ['reinstate_decision']]) {
    await draft(drafted());
    assert.ok(await finished());
    await session.command(type, { decision_id: sirens.id, ...fields });
    assert.equal(await finished(), null, type);
  }
  assert.doesNotMatch(model.requests[3].messages.at(-1).content, /No sirens/);
  await draft(drafted());
  assert.equal((await yes(session, document, { target: 'spec-kit', draft_id: (await finished()).id })).status, 'created');
  assert.match(model.requests[4].messages.at(-1).content, /No sirens[^]*No flags/);
});
