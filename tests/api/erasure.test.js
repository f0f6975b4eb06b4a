// A message that is taken back, a session that is erased, and a message whose sender has left.
import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { contentsOf, importFile } from '../support/import.js';
import { eventually, Session, startRelay, startSession } from '../support/relay.js';
import { readReleased, startOnReleased } from '../support/released.js';
import { join } from '../support/team.js';
import { filesHolding, keepBusy, textAt } from '../support/traces.js';

const SECRET = 'smugglers';
const MESSAGE = { content: `The ${SECRET} land at dusk.`, attachments: [{ name: `${SECRET}.txt`, text: `${SECRET} `.repeat(2000) }] };
const exportOf = (session) => textAt(session.relay, `${session.path}/export?format=json`);
const untilGone = (relay, text) => eventually(() => filesHolding(relay.data, text).length === 0, `no file to hold "${text}"`);

/** Restarts the relay so that today's snapshot is of this moment. Gives its path. */
async function snapshotNow(relay) {
  const folder = joinPath(relay.data, 'snapshots');
  await relay.stop();
  rmSync(folder, { recursive: true, force: true });
  await relay.start();
  await eventually(async () => /^stemma_snapshot_timestamp_seconds [1-9]/m.test(await textAt(relay, '/metrics')));
  return joinPath(folder, readdirSync(folder)[0]);
}

test('a message that is taken back keeps its event, and its text is in no file once the relay has answered', async (t) => {
  const { relay, model, session } = await startSession(t, { config: '[snapshots]\nkeep = 0' });
  const stop = await keepBusy(session, model);
  const id = await session.command('send_message', MESSAGE);
  const before = (await session.events()).at(-1);
  await session.command('withdraw_message', { message_id: id });
  assert.deepEqual(filesHolding(relay.data, SECRET), []);
  assert.deepEqual((await session.events())[before.seq - 1], { ...before, data: { ...before.data, content: '', attachments: [] } });

  // Of many sizes and in a mixed order, so that the database moves its rows about.
  const ids = [];
  for (let i = 0; i < 60; i++) ids.push(await session.command('send_message', { content: `${SECRET} `.repeat(1 + ((i * 37) % 150)) }));
  for (let i = 0; i < 60; i++) await session.command('withdraw_message', { message_id: ids[(i * 7) % 60] });
  assert.deepEqual(filesHolding(relay.data, SECRET), []);
  await stop();
});

test('a backup that is being read holds the erasure up only until it ends', async (t) => {
  const { relay, model, session } = await startSession(t, { config: '[snapshots]\nkeep = 0' });
  await keepBusy(session, model);
  const message_id = await session.command('send_message', MESSAGE);
  const reader = new DatabaseSync(joinPath(relay.data, 'stemma.db'), { readOnly: true });
  reader.exec('BEGIN; SELECT count(*) FROM events');
  await session.command('withdraw_message', { message_id });
  reader.close();
  await untilGone(relay, SECRET);
});

test('a topic that was made of the message goes with it', async (t) => {
  const { relay, model, session } = await startSession(t);
  model.otherwise = { text: 'Noted.' };
  await session.say(MESSAGE.content);
  const [{ id: message_id }] = (await session.get()).messages;
  const forkOf = async () => new Session(relay, (await relay.ok('POST', `${session.path}/fork`, { message_id })).id);
  const [fork, named] = [await forkOf(), await forkOf()];
  await named.command('rename_session', { topic: 'Dusk' });
  for (const each of [fork, named]) {
    await each.command('withdraw_message', { message_id });
    assert.doesNotMatch(JSON.stringify([await each.get(), await each.events()]), new RegExp(SECRET));
  }
  assert.equal((await named.get()).session.topic, 'Dusk');
  await fork.say('Tides');
  assert.equal((await fork.get()).session.topic, 'Tides');
  assert.equal((await contentsOf(session))[0], MESSAGE.content);
});

test('what is erased leaves the snapshots too, and neither a restore nor an earlier export brings a message back', async (t) => {
  const { relay, model, session } = await startSession(t);
  const doomed = await relay.createSession({ topic: 'wreckers' });
  const stop = await keepBusy(session, model);
  const message_id = await session.command('send_message', MESSAGE);
  await stop();
  const [earlier, backup] = [await exportOf(session), joinPath(relay.folder, 'backup.db')];
  await relay.run(['backup', backup, '--data', relay.data]);
  const snapshot = await snapshotNow(relay);
  for (const text of [SECRET, 'wreckers']) assert.equal(filesHolding(joinPath(relay.data, 'snapshots'), text).length, 1);

  await session.command('withdraw_message', { message_id });
  await relay.ok('DELETE', doomed.path);
  await relay.ok('DELETE', `/api/trash/${doomed.id}`);
  for (const text of [SECRET, 'wreckers']) await untilGone(relay, text);

  assert.deepEqual((await importFile(relay, 'earlier.json', earlier)).outcomes, ['unchanged']);
  const diverged = await importFile(relay, 'other.json', earlier.replaceAll('Thinking', 'Musing'));
  assert.deepEqual([diverged.outcomes, await contentsOf(diverged.session)], [['copied'], ['Begin', 'Musing']]);

  for (const file of [backup, snapshot]) {
    await relay.stop();
    assert.equal((await relay.run(['restore', file, '--data', relay.data])).status, 0);
    await relay.start();
    assert.deepEqual(await contentsOf(session), ['Begin', 'Thinking']);
    assert.deepEqual(filesHolding(relay.data, SECRET), []);
  }
  model.script({ text: 'Noted.' });
  await session.say('Go on');
  assert.doesNotMatch(JSON.stringify(model.requests), new RegExp(SECRET));
});

test('a message that came back with the import of an erased session stays when another is taken back', async (t) => {
  const { relay, model, session } = await startSession(t);
  let finish = await keepBusy(session, model);
  const message_id = await session.command('send_message', { content: 'First' });
  const file = await exportOf(session);
  await session.command('withdraw_message', { message_id });
  await finish();
  await relay.ok('DELETE', session.path);
  await relay.ok('DELETE', `/api/trash/${session.id}`);
  await importFile(relay, 'session.json', file);

  finish = await keepBusy(session, model);
  const before = await contentsOf(session);
  await session.command('withdraw_message', { message_id: await session.command('send_message', MESSAGE) });
  assert.deepEqual([await contentsOf(session), before.includes('First')], [before, true]);
  await finish();
});

test('a message that an earlier release kept after it was taken back is erased, in its database and in its export', async (t) => {
  const file = readReleased('format_1', 'session.json');
  assert.match(file, /Taken back/);
  const { relay: upgraded } = await startOnReleased(t, 'format_1');
  const { relay } = await startRelay(t);
  assert.deepEqual((await importFile(relay, 'session.json', file)).outcomes, ['imported']);
  for (const { data } of [upgraded, relay]) assert.deepEqual(filesHolding(data, 'Taken back'), []);
});

test('a held message is never sent once its sender can no longer write, even if they come back', async (t) => {
  const { relay, model } = await startRelay(t);
  const members = `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}/members`;
  model.otherwise = { text: 'Noted.' };
  const offline = async (...args) => {
    await relay.stop();
    assert.equal((await relay.run(['user', ...args, '--data', relay.data])).status, 0);
    await relay.start();
  };
  const ways = {
    removed: (name) => relay.ok('DELETE', `${members}/${name}`),
    demoted: (name) => relay.ok('PUT', `${members}/${name}`, { role: 'viewer' }),
    closed: (name) => relay.ok('DELETE', `/api/users/${name}`),
    revoked: (name) => offline('revoke', name),
    excluded: (_, session) => session.command('set_private', { private: true }),
  };
  for (const [name, leave] of Object.entries(ways)) {
    const [member, session] = [await join(relay, name), await relay.createSession()];
    const stop = await keepBusy(session, model);
    const message_id = await member.in(session).command('send_message', MESSAGE);
    await session.command('send_message', { content: 'Mine' });
    await stop();
    await leave(name, session);
    if (name !== 'closed') await relay.ok('PUT', `${members}/${name}`, { role: 'editor' });
    await session.say('Next');
    assert.deepEqual(await contentsOf(session), ['Begin', 'Thinking', 'Mine', 'Next', 'Noted.'], name);
    if (name !== 'demoted') continue;
    assert.match(await exportOf(member.in(session)), new RegExp(SECRET), 'its text is kept for its sender');
    await member.in(session).command('withdraw_message', { message_id });
    assert.doesNotMatch(await exportOf(session), new RegExp(SECRET));
    assert.equal((await relay.request('POST', `${session.path}/fork`, { message_id: (await session.get()).messages.at(-1).id })).status, 201);
  }
  assert.doesNotMatch(JSON.stringify(model.requests), new RegExp(SECRET));
});
