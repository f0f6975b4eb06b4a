// Running a relay: its log, its metrics, its stopping, its backups and its disk.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { pause } from '../support/mock_model.js';
import { SESSIONS, eventually, startRelay, startSession } from '../support/relay.js';
import { join as invite } from '../support/team.js';
import { filesHolding } from '../support/traces.js';
import { Writer } from '../support/write_load.js';

const logOf = (relay) => relay.stderr.split('\n').slice(0, -1).map((line) => JSON.parse(line));

async function metricsOf({ origin, token }) {
  const response = await fetch(`${origin}/metrics`, { headers: { authorization: `Bearer ${token}`, connection: 'close' } });
  assert.match(response.headers.get('content-type'), /^text\/plain; version=0\.0\.4/);
  const samples = (await response.text()).split('\n').filter((line) => line && !/^# (HELP|TYPE) \w+ ./.test(line));
  for (const sample of samples) assert.match(sample, /^\w+(\{\w+="[^"\\]*"(,\w+="[^"\\]*")*\})? [\d.e+-]+$/);
  return Object.fromEntries(samples.map((sample) => sample.split(' ')).map(([name, value]) => [name, Number(value)]));
}

test('the log and the metrics tell what happened, and nothing that was said', async (t) => {
  const { relay, model, session } = await startSession(t, { config: 'api_key = "sk-hush-0123456789abcdef"' });
  await relay.listen();
  model.script({ text: 'Hush now.', usage: [7, 3] }, { status: 401, body: { error: { message: 'sk-hush-0123456789abcdef' } } });
  await session.say('Hush, harbour.');
  await session.say('Hush again.');
  await relay.request('GET', `${SESSIONS}?status=hush`);
  await relay.request('POST', `${session.path}/commands`, '{"hush');
  await relay.request('GET', '/api/hush');
  assert.equal((await relay.request('GET', '/metrics', undefined, { authorization: 'Bearer hush' })).status, 401);

  const metrics = await metricsOf(relay);
  assert.doesNotMatch(JSON.stringify(metrics), /hush/i);
  assert.equal(metrics[`stemma_requests_total{method="POST",route="${SESSIONS}/:id/commands",status="400"}`], 1);
  assert.equal(metrics['stemma_replies_total{ending="failed"}'], 1);
  assert.equal(metrics['stemma_model_tokens_total{kind="input"}'], 7);
  assert.deepEqual([metrics.stemma_sockets, metrics.stemma_loaded_sessions], [1, 1]);
  assert(metrics.stemma_request_duration_seconds_count > 6 && metrics.stemma_database_bytes > 0);

  await eventually(() => logOf(relay).some(({ route, status }) => route === '/metrics' && status === 200));
  assert.doesNotMatch(relay.stderr, /hush/i);
  assert(!relay.stderr.includes(relay.token));
  const { time, ms, ...line } = logOf(relay).find(({ route }) => route?.endsWith('/commands'));
  assert(Date.parse(time) > 0 && ms > 0);
  const request = { method: 'POST', route: `${SESSIONS}/:id/commands`, status: 200, account: 'owner', peer: '127.0.0.1' };
  assert.deepEqual(line, { level: 'info', message: 'request', ...request });
  assert.equal(logOf(relay).find(({ message }) => message === 'reply failed').session_id, session.id);
});

/** Signals a relay whose model has said "So far" and waits. */
async function signalDuringReply(t, signal, config) {
  const { relay, model, session } = await startSession(t, { config });
  const [rest, listener] = [pause(), await relay.listen()];
  model.script({ text: ['So far', rest, ', so good.'] });
  await session.command('send_message', { content: 'Hello' });
  await listener.next('text');
  relay.process.kill(signal);
  const draining = () => eventually(async () => (await relay.request('GET', '/healthz')).body.status === 'draining');
  async function replyAfterRestart() {
    assert.deepEqual(await relay.exited, [0, null]);
    await relay.start();
    const { content, ending } = (await session.get()).messages.at(-1);
    return [content, ending];
  }
  return { relay, session, rest, listener, draining, replyAfterRestart };
}

const FOREVER = 'drain_seconds = 3600';

test('SIGTERM refuses new work and lets a reply end', async (t) => {
  const { relay, session, rest, listener, draining, replyAfterRestart } = await signalDuringReply(t, 'SIGTERM', FOREVER);
  await draining();
  assert.equal((await relay.request('GET', '/healthz')).status, 503);
  for (const { status, headers, body } of [
    await session.attempt('send_message', { content: 'More' }),
    await relay.request('POST', SESSIONS, {}),
    await relay.request('POST', '/api/import?name=a.md', '# A'),
  ]) {
    assert.deepEqual([status, body.error.code], [503, 'draining']);
    assert(headers.get('retry-after') > 0);
  }
  assert.equal((await session.get()).messages.length, 1);
  rest.release();
  await listener.next('message_complete');
  assert.deepEqual(await replyAfterRestart(), ['So far, so good.', 'complete']);
});

test('Stop works during a drain', async (t) => {
  const { session, draining, replyAfterRestart } = await signalDuringReply(t, 'SIGTERM', FOREVER);
  await draining();
  await session.command('stop_turn');
  assert.deepEqual(await replyAfterRestart(), ['So far', 'stopped']);
});

test('a second signal, the end of drain_seconds and Ctrl+C each keep the text so far', async (t) => {
  const twice = await signalDuringReply(t, 'SIGTERM', FOREVER);
  await twice.draining();
  twice.relay.process.kill('SIGTERM');
  for (const each of [twice, await signalDuringReply(t, 'SIGTERM', 'drain_seconds = 1'), await signalDuringReply(t, 'SIGINT', FOREVER)])
    assert.deepEqual(await each.replyAfterRestart(), ['So far', 'interrupted']);
});

test('a backup taken under write load restores, and the database that it replaces is kept', async (t) => {
  const { relay, model } = await startRelay(t);
  model.otherwise = { text: 'Noted.' };
  const run = (command, file) => relay.run([command, file, '--data', relay.data]);
  const file = join(relay.folder, '备份 1.db');
  const writer = await Writer.start(relay);
  for (let i = 0; i < 3; ++i) await writer.write();

  const backup = run('backup', file);
  let isDone = false;
  backup.then(() => (isDone = true));
  while (!isDone) await writer.write();
  assert.equal((await backup).status, 0, (await backup).stderr);
  assert.equal(statSync(file).mode & 0o777, 0o600);
  assert.match((await run('backup', file)).stderr, /exists/);
  assert.match((await run('restore', file)).stderr, /Stop it/);
  for (let i = 0; i < 3; ++i) await writer.write();
  const [later, text] = [await relay.createSession(), relay.read(writer.document.path)];
  await relay.stop('SIGKILL'); // Which leaves the last writes in the write-ahead log.

  const [whole, bad] = [readFileSync(file), join(relay.folder, 'bad.db')];
  const changed = (sql) => {
    writeFileSync(bad, whole);
    new DatabaseSync(bad).exec(sql);
    return readFileSync(bad);
  };
  const damaged = [Buffer.alloc(0), Buffer.from('Not a database.'.repeat(99)), whole.subarray(0, -8192), Buffer.from(whole).fill(7, 8192, 12288)];
  for (const bytes of [...damaged, changed('PRAGMA user_version = 999'), changed('DROP TABLE events')]) {
    writeFileSync(bad, bytes);
    const { status, stderr } = await run('restore', bad);
    assert.equal(status, 1);
    assert.match(stderr, /cannot be restored: .+ Nothing was changed/);
  }

  const restored = await run('restore', file);
  await relay.start();
  assert.equal((await relay.request('GET', later.path)).status, 404);
  await Object.assign(new Writer(), writer, { acknowledged: writer.acknowledged.slice(0, 3) }).assertNothingLost();
  await writer.session.command('add_decision', { text: 'Carry on' });
  const { versions } = await writer.session.lineage(writer.document);
  assert(versions.some(({ body }) => body === text), 'a file that is newer than the backup is taken in');

  await relay.stop();
  assert.equal((await run('restore', /replaced is (.+)\.\n/.exec(restored.stdout)[1])).status, 0);
  await relay.start();
  await later.get();
  await writer.assertNothingLost();
});

test("a backup shows no key, and gives a new machine all settings back with the owner's token", async (t) => {
  const { relay, model } = await startRelay(t, { driver: null });
  await relay.ok('PUT', '/api/model', { driver: 'openai', base_url: model.baseUrl, model: 'mock', api_key: 'sk-secret-chosen' });
  const config = 'api_key = "sk-secret-written" # was sk-secret-old\n[limits]\ntool_rounds = 7\n[[targets]]\nname = "ci"\ncommand = ["send", "sk-secret-argument"]\n[[webhooks]]\nurl = "https://hooks.invalid/sk-secret-hook"\n';
  writeFileSync(join(relay.data, 'config.toml'), config);
  const [file, data] = [join(relay.folder, 'backup.db'), join(relay.folder, 'new machine')];
  assert.equal((await relay.run(['backup', file, '--data', relay.data])).status, 0);
  for (const secret of ['sk-secret', relay.token]) assert(!readFileSync(file).includes(secret));

  const textOf = (folder, name) => readFileSync(join(folder, name), 'utf8');
  const restore = async (token) => {
    relay.env.STEMMA_TOKEN = token;
    return (await relay.run(['restore', file, '--data', data])).stdout;
  };
  assert.match(await restore('a-guess'), /sealed with the owner's token/);
  assert.match(textOf(data, 'config.toml') + textOf(data, 'model.json'), /tool_rounds = 7[^]*"mock"/);
  assert.deepEqual(filesHolding(data, 'sk-secret'), []);

  assert.doesNotMatch(await restore(relay.token), /sealed/);
  for (const name of ['token', 'model.json', 'config.toml']) assert.equal(textOf(data, name), textOf(relay.data, name));
  writeFileSync(join(data, 'config.toml'), '# Changed since');
  await restore(relay.token);
  assert.equal(textOf(data, 'config.toml'), '# Changed since');
});

test('a restore gives back no access that was revoked since', async (t) => {
  const { relay } = await startRelay(t);
  const members = `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}/members`;
  const people = [];
  for (const name of ['closed', 'demoted', 'kept', 'removed', 'signed-out']) people.push(await invite(relay, name));
  const file = join(relay.folder, 'backup.db');
  await relay.run(['backup', file, '--data', relay.data]);
  await relay.ok('DELETE', '/api/users/closed');
  await relay.ok('PUT', `${members}/demoted`, { role: 'viewer' });
  await relay.ok('PUT', `${members}/kept`, { role: 'owner' });
  await relay.ok('DELETE', `${members}/removed`);
  await relay.ok('POST', '/api/users/signed-out/sign-out');
  await relay.stop();
  assert.equal((await relay.run(['restore', file, '--data', relay.data])).status, 0);
  await relay.start();

  const roles = (await relay.ok('GET', members)).map(({ name, role }) => `${name} ${role}`);
  assert.deepEqual(roles, ['demoted viewer', 'kept editor', 'owner owner', 'signed-out editor']);
  const replies = await Promise.all(people.map((person) => person.request('GET', members)));
  assert.deepEqual(replies.map(({ status }) => status), [401, 200, 200, 404, 401]);
});

test('a snapshot is taken each day, and only the oldest snapshots are removed', async (t) => {
  const { relay, session } = await startSession(t, { config: '[snapshots]\nkeep = 2\nfolder = "../saved"' });
  const folder = join(relay.folder, 'saved');
  const snapshotted = () => eventually(async () => (await metricsOf(relay)).stemma_snapshot_timestamp_seconds > 0);
  await snapshotted();
  await relay.stop();
  renameSync(join(folder, readdirSync(folder)[0]), join(folder, 'stemma-2020-01-02.db'));
  for (const name of ['stemma-2020-01-01.db', 'stemma-2020-01-03.db.unfinished', 'mine.db']) writeFileSync(join(folder, name), '');

  await relay.start();
  await snapshotted();
  const names = readdirSync(folder).sort();
  assert.deepEqual(names.slice(0, -1), ['mine.db', 'stemma-2020-01-02.db']);
  await relay.stop();
  const data = join(relay.folder, 'another machine');
  assert.equal((await relay.run(['restore', join(folder, names.at(-1)), '--data', data])).status, 0);
  relay.data = data;
  await relay.start();
  await session.get();
});

test('a full disk is named, loses nothing, and is got over without a restart', { skip: process.platform !== 'linux' }, async (t) => {
  const { relay, model, session } = await startSession(t);
  const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', String(relay.process.pid), `--fsize=${bytes}:`]);
  const [rest, listener] = [pause(), await relay.listen({ type: 'subscribe', session_id: session.id })];
  model.script({ text: ['So far', rest, ', so good.'] });
  model.otherwise = { text: 'Noted.' };
  await session.command('send_message', { content: 'Hello' });
  await listener.next('text');

  const writer = await Writer.start(relay);
  limitFiles(statSync(join(relay.data, 'stemma.db-wal')).size + 300_000);
  const { status, headers, body } = await writer.writeUntilFailure();
  assert.deepEqual([status, headers.has('retry-after')], [503, true]);
  assert.match(body.error.message, /disk is full/);
  assert(writer.acknowledged.length > 0);
  limitFiles(1);
  await writer.assertNothingLost();
  rest.release();
  await eventually(() => relay.stderr.includes('could not be stored'));

  limitFiles('unlimited');
  assert.equal((await writer.write()).status, 200);
  await listener.next('message_complete');
  await relay.restart('SIGKILL');
  await writer.assertNothingLost();
  await writer.assertFileHoldsHead();
  const { content, ending } = (await session.get()).messages.at(-1);
  assert.deepEqual([content, ending], ['So far, so good.', 'complete']);
});

test('sockets past max_sockets are refused, and requests still answered', async (t) => {
  const { relay } = await startRelay(t, { config: 'max_sockets = 2' });
  const [first] = [await relay.listen(), await relay.listen()];
  await assert.rejects(relay.listen(), /503/);
  await relay.createSession();
  first.socket.close();
  await eventually(() => relay.listen().catch(() => false));
});

test('idle sessions leave memory and come back whole; one that is followed or replying stays', async (t) => {
  const { relay, model, session: replying } = await startSession(t);
  const [followed, idle, rest] = [await relay.createSession(), await relay.createSession(), pause()];
  await idle.command('add_decision', { text: 'At dawn' });
  await relay.listen({ type: 'subscribe', session_id: followed.id });
  model.script({ text: ['So far', rest, ', so good.'] });
  await replying.command('send_message', { content: 'Hello' });
  for (let i = 0; i < 102; ++i) await relay.createSession();
  await eventually(async () => (await metricsOf(relay)).stemma_loaded_sessions === 102);
  assert.equal((await idle.get()).decisions[0].text, 'At dawn');
  rest.release();
  assert.equal((await replying.until(({ messages }) => messages[1])).messages[1].content, 'So far, so good.');
});
