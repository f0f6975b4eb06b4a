import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { BODY, refusal, startDiscussion } from '../support/comments.js';
import { importFile } from '../support/import.js';
import { Session } from '../support/relay.js';
import { textAt } from '../support/traces.js';

/** Skips the review of the session's last document, and says Yes to it. */
async function handOff(session) {
  const { id, path } = (await session.get()).artifacts.at(-1);
  await session.command('skip_review', { artifact_id: id });
  return session.post('handoff', { artifact_path: path });
}

test('a request for changes closes the gate on every route, until an owner overrides it', async (t) => {
  const { relay, model, people, document, ann, bo, lead, signOff, edit } = await startDiscussion(t);
  model.otherwise = { text: 'Noted.' };
  const message_id = (await ann.say('Hello')).id;
  const fork = async () => new Session(people.ann, (await people.ann.ok('POST', `${ann.path}/fork`, { message_id })).id);
  const earlyFork = await fork();
  const earlier = JSON.parse(await textAt(people.ann, `${ann.path}/export?format=json`));
  await signOff(bo, 'request_changes', 'Fees are wrong.');
  const text = `${BODY}\nMore.\n`;
  await edit(text);
  await relay.restart();

  const closed = async (session) => assert.equal(await refusal(handOff(session)), 'changes_requested');
  await closed(ann);
  assert.equal((await ann.get()).session.status, 'active');
  assert.equal(await refusal(ann.attempt('decline', { artifact_id: document.id })), 'changes_requested');
  assert.equal(await refusal(ann.post('handoff/preview', { artifact_path: document.path })), 'changes_requested');
  await signOff(ann, 'withdraw');
  await signOff(lead, 'approve');
  await closed(earlyFork);
  const lateFork = await fork();
  await lateFork.command('edit', { artifact_id: document.id, base: document.head, body: '# Quite another text\n' });
  await closed(lateFork);
  await closed((await importFile(people.ann, 'earlier.json', JSON.stringify({ ...earlier, events: earlier.events.map((event) => ({ ...event, session_id: document.head })) }))).session);

  // A file that goes on from the session's log cannot speak for anyone in it.
  const forged = JSON.parse(await textAt(people.ann, `${ann.path}/export?format=json`));
  const request = forged.events.find(({ data }) => data.verdict === 'request_changes');
  forged.events.push({ ...request, id: randomUUID(), seq: forged.events.length + 1, data: { ...request.data, verdict: 'approve' } });
  const copy = (await importFile(people.ann, 'forged.json', JSON.stringify(forged))).session;
  assert.notEqual(copy.id, ann.id);
  await closed(copy);

  await people.ann.ok('DELETE', ann.path);
  assert.equal(await refusal(people.ann.request('DELETE', `/api/trash/${ann.id}`)), 'changes_requested');
  const reopened = await people.ann.createSession();
  relay.write(document.path, '# Changed on disk\n');
  await reopened.command('open_document', { path: document.path });
  await closed(reopened);
  relay.write(document.path, text);
  await people.ann.ok('POST', `/api/trash/${ann.id}/restore`);
  await ann.command('set_private', { private: true });
  await closed(ann);
  await ann.command('set_private', { private: false });
  await ann.addDocument('Berths', text);
  await closed(ann);

  await relay.ok('DELETE', '/api/users/bo');
  await closed(ann);
  const override = { artifact_id: document.id, requester: 'bo', reason: 'Bo has left.' };
  assert.equal(await refusal(ann.attempt('override_request', override)), 'project_owner_only');
  assert.equal(await refusal(lead.attempt('override_request', { ...override, reason: ' ' })), 'blank_text');
  await lead.command('override_request', override);
  const { feature_path } = await people.ann.ok('POST', `${ann.path}/handoff`, { artifact_path: document.path });
  assert.match(relay.read(`${feature_path}/handoff.md`), /- bo requested changes to version 1: Fees are wrong\.\n {2}- Overridden by lead: Bo has left\./);
});

test('a required approval is somebody else\'s, of the very text, and the record tells the story', async (t) => {
  const { relay, people, document, ann, bo, comment, signOff, settings, at } = await startDiscussion(t);
  await settings({ required_approvals: 1 });
  const asked = async () => (await ann.get()).artifacts[0].review_requests.map(({ reviewer }) => reviewer);
  assert.equal(await refusal(ann.attempt('request_review', { artifact_id: document.id, reviewers: ['nobody'] })), 'not_a_reviewer');
  await ann.command('request_review', { artifact_id: document.id, reviewers: ['BO', 'lead'] });
  assert.deepEqual(await asked(), ['bo', 'lead']);
  await signOff(ann, 'approve');
  assert.equal(await refusal(handOff(ann)), 'approvals_needed');

  await signOff(bo, 'approve');
  assert.deepEqual([await asked(), (await ann.get()).artifacts[0].approvals], [['lead'], 1]);
  const file = await textAt(people.ann, `${ann.path}/export?format=json`);
  assert.equal(await refusal(handOff((await importFile(people.lead, 'berths.json', file)).session)), 'approvals_needed');

  await comment(bo, 'at the quay', { text: '# Cards\ntoo?' });
  await ann.command('apply_comment', { comment_id: await comment(bo, 'ten', { replacement: 'fifteen', text: '' }) });
  assert.equal(await refusal(handOff(ann)), 'approvals_needed');
  assert.equal(await refusal(bo.attempt('sign_off', { ...(await at()), version_id: document.head, verdict: 'approve' })), 'stale_version');
  await signOff(bo, 'request_changes', 'Wait.');
  await signOff(bo, 'approve');
  const { feature_path } = (await handOff(ann)).body;
  const record = relay.read(`${feature_path}/handoff.md`);
  const told = `## Sign-off

Approvals required: 1.

- ann approved version 1 (not the reviewed text).
- bo approved version 1 (replaced below).
- bo requested changes to version 2 (replaced below): Wait.
- bo approved version 2, the reviewed text.
- lead was asked for a review, and had not answered.

## Comments

1 still open, 1 resolved or applied.

### Still open

- bo, on “at the quay”: \\# Cards too?

### Resolved or applied

- bo, on “ten”: Suggested: fifteen
  - Applied by ann.
`;
  assert(record.includes(told), record);

  await ann.command('reopen');
  await signOff(bo, 'request_changes');
  assert.equal(await refusal(handOff(ann)), 'changes_requested');
  await signOff(bo, 'withdraw');
  assert.equal(await refusal(handOff(ann)), 'approvals_needed');
  assert.match(JSON.stringify(await relay.ok('GET', '/api/audit')), /"account":"bo","action":"sign_off"[^}]*"detail":"request_changes"/);
});
