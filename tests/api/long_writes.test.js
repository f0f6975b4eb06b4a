// A long session is written and erased in many transactions. It must still be all or nothing, and an extension of one
// must be whole after each.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { chatgpt } from '../support/exports.js';
import { contentsOf, importFile } from '../support/import.js';
import { pause } from '../support/mock_model.js';
import { addPicture, fetchPicture, pasted, PICTURE, png } from '../support/pictures.js';
import { eventually, Session, SESSIONS, startRelay, startSession } from '../support/relay.js';
import { filesHolding, textAt } from '../support/traces.js';

const SECRET = 'smugglers';
const TEXTS = Array.from({ length: 800 }, (_, index) => `The ${SECRET} land at ${index}.`);
const importTalk = (relay) => importFile(relay, 'conversations.json', [chatgpt('long', 'A long talk', TEXTS)]);
const exportOf = (session) => textAt(session.relay, `${session.path}/export?format=json`);
const FOREVER = 'SELECT count(*) FROM events a, events b, events c, events d';

function query(relay, sql) {
  using database = new DatabaseSync(join(relay.data, 'stemma.db'), { timeout: 5000 });
  return database.prepare(sql).all();
}
const hiddenIn = (relay) => query(relay, 'SELECT DISTINCT session_id AS id FROM events WHERE session_id NOT IN (SELECT id FROM brainstorm_sessions)');
const interfere = (relay, moment, statement) => query(relay, `CREATE TRIGGER meddle BEFORE ${moment} BEGIN ${statement}; END`);

async function assertUnseen(relay, id) {
  for (const route of ['', '/events', '/export?format=json']) assert.equal((await relay.request('GET', `${SESSIONS}/${id}${route}`)).status, 404);
  assert.deepEqual([await relay.ok('GET', SESSIONS), await relay.ok('GET', '/api/trash')], [[], []]);
}

async function killAndRestart(relay) {
  await relay.stop('SIGKILL');
  query(relay, 'DROP TRIGGER meddle');
  await relay.start();
  assert.deepEqual(query(relay, 'PRAGMA foreign_key_check'), []);
}

test('an import is unseen until its last step, and leaves nothing if that fails or the relay dies', async (t) => {
  const { relay } = await startRelay(t, { config: '[snapshots]\nkeep = 0' });
  interfere(relay, 'INSERT ON brainstorm_sessions', "SELECT RAISE(ABORT, 'no room')");
  assert.deepEqual((await importTalk(relay)).outcomes, ['skipped']);
  assert.deepEqual(hiddenIn(relay), []);

  query(relay, 'DROP TRIGGER meddle');
  interfere(relay, 'INSERT ON brainstorm_sessions', FOREVER);
  const cut = assert.rejects(importTalk(relay));
  const { id } = await eventually(() => hiddenIn(relay)[0]);
  await assertUnseen(relay, id);
  assert.deepEqual((await relay.ok('GET', '/api/changes')).changes, []);
  await killAndRestart(relay);
  await cut;
  await eventually(() => filesHolding(relay.data, SECRET).length === 0);

  const { outcomes, session } = await importTalk(relay);
  assert.deepEqual([outcomes, await contentsOf(session)], [['imported'], TEXTS]);
});

test('a long extension keeps what came in if it fails or the relay dies, and the next import adds the rest', async (t) => {
  const { relay, model } = await startRelay(t);
  const { session } = await importFile(relay, 'conversations.json', [chatgpt('long', 'A long talk', TEXTS.slice(0, 3))]);
  interfere(relay, 'INSERT ON events WHEN NEW.seq = 700', "SELECT RAISE(ABORT, 'no room')");
  assert.deepEqual((await importTalk(relay)).outcomes, ['skipped']);
  assert.deepEqual(await contentsOf(session), TEXTS.slice(0, 336));

  query(relay, 'DROP TRIGGER meddle');
  interfere(relay, 'INSERT ON events WHEN NEW.seq = 1100', FOREVER);
  const cut = assert.rejects(importTalk(relay));
  await eventually(() => query(relay, 'SELECT 1 FROM events WHERE seq = 1000').length > 0);
  await killAndRestart(relay);
  await cut;
  assert.deepEqual(await contentsOf(session), TEXTS.slice(0, 670));

  const { outcomes, messages } = await importTalk(relay);
  assert.deepEqual([outcomes, messages, await contentsOf(session), model.requests.length], [['extended'], 130, TEXTS, 0]);
});

test("a file's verdicts and paths have no power in an extension that broke off", async (t) => {
  const [{ session: original }, { relay }] = await Promise.all([startSession(t), startRelay(t)]);
  const { session } = await importFile(relay, 'session.json', await exportOf(original));
  const document = await original.addDocument();
  await original.command('skip_review', { artifact_id: document.id });
  for (let batch = 0; batch < 3; ++batch) await original.command('add_ideas', { ideas: TEXTS.slice(0, 300).map((body) => ({ title: 'Boat', body })) });
  const file = await exportOf(original);
  relay.write(document.path, 'Somebody else wrote this.\n');

  interfere(relay, 'INSERT ON events WHEN NEW.seq = 800', "SELECT RAISE(ABORT, 'no room')");
  assert.deepEqual((await importFile(relay, 'session.json', file)).outcomes, ['skipped']);
  await killAndRestart(relay);
  const { artifacts, ideas } = await session.get();
  assert.deepEqual([artifacts[0].gate.state, ideas.length, relay.read(document.path)], ['unreviewed', 600, 'Somebody else wrote this.\n']);
  assert.notEqual(artifacts[0].path, document.path);

  assert.deepEqual((await importFile(relay, 'session.json', file)).outcomes, ['extended']);
  assert.equal(await exportOf(session), file);
});

test("a long extension's new document takes the project's file that holds its last version", async (t) => {
  const [{ session: original }, { relay }] = await Promise.all([startSession(t), startRelay(t)]);
  const { session } = await importFile(relay, 'session.json', await exportOf(original));
  const document = await original.addDocument();
  for (let batch = 0; batch < 2; ++batch) await original.command('add_ideas', { ideas: TEXTS.slice(0, 300).map((body) => ({ title: 'Boat', body })) });
  const body = '# Tide tables\n\nBoats leave at dusk.\n';
  await original.command('edit', { artifact_id: document.id, base: document.head, body });
  relay.write(document.path, body);

  assert.deepEqual((await importFile(relay, 'session.json', await exportOf(original))).outcomes, ['extended']);
  assert.equal((await session.get()).artifacts[0].path, document.path);
});

test('a log of several pages is compared whole, what it took back stays erased, and the model is given all of it', async (t) => {
  const { relay, model } = await startRelay(t);
  const { session } = await importTalk(relay);
  const held = pause();
  model.script({ text: [held, 'Ahoy.'] });
  await session.command('send_message', { content: 'Hello' });
  await eventually(() => model.requests.length === 1);
  assert.deepEqual(model.requests[0].messages.slice(1, -1), TEXTS.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content })));

  const message_id = await session.command('send_message', { content: 'A password' });
  const file = await exportOf(session);
  await session.command('withdraw_message', { message_id });
  held.release();
  assert.deepEqual((await importFile(relay, 'session.json', file)).outcomes, ['unchanged']);
  const copy = await importFile(relay, 'session.json', file.replace(TEXTS.at(-1), 'Another end.'));
  assert.deepEqual([copy.outcomes, (await contentsOf(copy.session))[TEXTS.length - 1]], [['copied'], 'Another end.']);
  assert.deepEqual(filesHolding(relay.data, 'A password'), []);
});

test('an erased session is gone at once, and its text goes though the relay dies, from a snapshot of that moment too', async (t) => {
  const { relay } = await startRelay(t);
  const { session } = await importTalk(relay);
  await relay.ok('DELETE', session.path);
  interfere(relay, 'DELETE ON events WHEN NOT EXISTS (SELECT 1 FROM events WHERE seq = 100)', FOREVER);
  const cut = assert.rejects(relay.request('DELETE', `/api/trash/${session.id}`));
  await eventually(() => hiddenIn(relay)[0]);
  await assertUnseen(relay, session.id);
  const snapshot = join(relay.folder, 'backup.db');
  assert.equal((await relay.run(['backup', snapshot, '--data', relay.data])).status, 0);
  {
    using copy = new DatabaseSync(snapshot);
    copy.exec('DROP TRIGGER meddle');
    copy.prepare('VACUUM INTO ?').run(join(relay.data, 'snapshots', 'stemma-2020-01-01.db'));
  }
  assert(filesHolding(relay.data, SECRET).includes('snapshots/stemma-2020-01-01.db'));
  await killAndRestart(relay);
  await cut;
  await eventually(() => filesHolding(relay.data, SECRET).length === 0);
});

test("a long fork has all that its origin has, and leaves the origin's handoff alone", async (t) => {
  const { relay, model, session } = await startSession(t);
  const address = await addPicture(session);
  await session.command('add_decision', { text: 'Use a siren' });
  const document = await session.addDocument();
  await session.command('skip_review', { artifact_id: document.id });
  await session.command('handoff', { artifact_path: document.path });
  await session.command('reopen');
  for (let batch = 0; batch < 2; ++batch) await session.command('add_ideas', { ideas: TEXTS.slice(0, 300).map((body) => ({ title: 'Boat', body })) });
  model.script({ text: 'Ahoy.' });
  const reply = await session.say('Hello');
  const handoffs = await relay.ok('GET', '/api/workflows');

  const fork = new Session(relay, (await relay.ok('POST', `${session.path}/fork`, { id: randomUUID(), message_id: reply.id })).id);
  const [original, copied] = [await session.get(), await fork.get()];
  assert.deepEqual([copied.messages.map(({ parts }) => parts), copied.decisions, copied.ideas.length], [original.messages.map(({ parts }) => parts), original.decisions, 600]);
  assert.equal(await fetchPicture(fork, address), PICTURE.data);

  const file = JSON.parse(await textAt(relay, `${session.path}/export?format=json`));
  const id = randomUUID();
  for (const event of file.events) event.session_id = id;
  assert.deepEqual((await importFile(relay, 'session.json', file)).outcomes, ['imported']);
  assert.deepEqual(await relay.ok('GET', '/api/workflows'), handoffs);
});

test('a fork whose origin is deleted meanwhile says so, and leaves nothing', async (t) => {
  const { relay } = await startRelay(t);
  const { session } = await importTalk(relay);
  const message_id = (await session.get()).messages.at(-1).id;
  const loseOrigin = `INSERT INTO trash VALUES ('${session.id}', '${new Date().toISOString()}'); DELETE FROM events WHERE session_id = '${session.id}'`;
  interfere(relay, 'INSERT ON events WHEN NEW.seq = 1', loseOrigin);
  assert.equal((await session.post('fork', { message_id })).body.error.code, 'session_deleted');
  assert.deepEqual([await relay.ok('GET', SESSIONS), hiddenIn(relay)], [[], []]);
});

test('an export is cut off, and does not just lack its pictures, if the session is erased meanwhile', async (t) => {
  const { relay, session } = await startSession(t);
  // More than the sockets' buffers hold, so that the export waits for its reader.
  for (let i = 0; i < 8; ++i) await addPicture(session, pasted('chart', png(String(i).repeat(2_000_000), 1, 1, 'stEm')));
  const headers = { authorization: `Bearer ${relay.token}`, connection: 'close', 'accept-encoding': 'identity' };
  const response = await fetch(`${relay.origin}${session.path}/export?format=json`, { headers });
  const body = response.body.getReader();
  await body.read();
  await relay.ok('DELETE', session.path);
  await relay.ok('DELETE', `/api/trash/${session.id}`);
  await assert.rejects(async () => {
    while (!(await body.read()).done);
  });
});
