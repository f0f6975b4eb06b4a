import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { chatgpt, claude, scriptWriter } from '../support/exports.js';
import { contentsOf, importFile, post } from '../support/import.js';
import { BINARY, SESSIONS, Session, eventually, startRelay } from '../support/relay.js';
import { bytesOf, zip } from '../support/zip.js';

const TALK = ['Where do boats rest?', 'In the harbour.', '潮汐呢？🌊', 'Twice a day.'];

test('a ChatGPT zip brings its current branch, once, and can be carried on', async (t) => {
  const { relay, model } = await startRelay(t);
  const chat = chatgpt('a', 'Boats', [...TALK, 'unseen', 'hidden', 'Thanks.']);
  chat.mapping.abandoned = { parent: 'a-0', message: { ...chat.mapping['a-1'].message, create_time: 2e9 } };
  chat.mapping['a-4'].message.author.role = 'tool';
  chat.mapping['a-5'].message.metadata.is_visually_hidden_from_conversation = true;
  const file = zip({ 'user.json': { id: 'u' }, 'export/conversations.json': [chat], '__MACOSX/._conversations.json': '\0' });

  const { outcomes, messages, session } = await importFile(relay, 'export.zip', file);
  assert.deepEqual([outcomes, messages], [['imported'], 5]);
  assert.deepEqual(await contentsOf(session), [...TALK, 'Thanks.']);
  assert.equal((await session.get()).session.created_at, '2023-11-14T22:13:20.000Z');
  assert.equal(model.requests.length, 0);
  assert.deepEqual((await relay.ok('GET', `${session.path}/graph`)).nodes.map(({ by }) => by.kind), ['person', 'model', 'person', 'model']);

  model.script({ text: 'Gladly.' }, { text: 'Gladly.' });
  await session.say('One more thing.');
  assert.deepEqual(model.requests[0].messages.slice(1, 5).map(({ content }) => content), TALK);
  assert.deepEqual((await importFile(relay, 'one.json', chat)).outcomes, ['unchanged']);
  assert.equal((await relay.ok('GET', SESSIONS)).length, 1);
  assert.deepEqual(readdirSync(join(relay.data, 'uploads')), []);
});

test('a later export extends its conversation, and a deleted one comes back', async (t) => {
  const { relay } = await startRelay(t);
  const { session } = await importFile(relay, 'a.json', [claude('c', 'Boats', TALK.slice(0, 3))]);
  const later = await importFile(relay, 'b.json', [claude('c', 'Renamed', TALK)]);
  assert.deepEqual([later.outcomes, later.messages], [['extended'], 1]);
  assert.deepEqual(await contentsOf(session), TALK);

  await relay.ok('DELETE', session.path);
  assert.match((await importFile(relay, 'b.json', [claude('c', 'Renamed', TALK)])).entries[0].warnings[0], /restored/);
  assert.deepEqual(await contentsOf(session), TALK);

  await relay.ok('DELETE', session.path);
  await relay.ok('DELETE', `/api/trash/${session.id}`);
  await importFile(relay, 'b.json', [claude('c', 'Renamed', TALK)]);
  assert.deepEqual(await contentsOf(session), TALK);
});

test("Claude.ai's messages are put in order, and their tags become reasoning and code", async (t) => {
  const { relay } = await startRelay(t);
  const tagged = '<antThinking>Hm.</antThinking>\n<antArtifact type="text/html" title="Chart">\n<p>\n</antArtifact>';
  const chat = claude('c', 'Tides', [...TALK.slice(0, 3), tagged]);
  chat.chat_messages.push(...chat.chat_messages.splice(0, 2));
  chat.chat_messages[0].sender = 'Human';
  chat.chat_messages.push({ sender: 'robot', text: 'Beep.' });
  const { session, entries } = await importFile(relay, 'conversations.json', [chat]);
  assert.deepEqual(entries[0].warnings, ['Messages from an unknown sender left out: 1.']);
  assert.deepEqual(await contentsOf(session), [...TALK.slice(0, 3), '**Chart**\n\n```html\n<p>\n```']);
  assert.equal((await session.get()).messages[3].parts.find(({ type }) => type === 'reasoning').text, 'Hm.');
});

test('what is readable comes in, each skip has its reason, and a cut file is named', async (t) => {
  const { relay } = await startRelay(t);
  const bare = chatgpt('bare', 'No metadata', TALK.slice(0, 2));
  for (const { message } of Object.values(bare.mapping)) delete message?.metadata;
  const cut = JSON.stringify([chatgpt('early', 'Before the cut', TALK.slice(0, 2)), chatgpt('late', 'After the cut', TALK)]);
  const report = await importFile(relay, 'export.zip', zip({
    'conversations-000.json': [chatgpt('sound', 'Sound', TALK), bare, { title: 'Null', mapping: null }],
    'conversations-001.json': cut.slice(0, cut.length / 2),
    'conversations-002.json': `[{"title": oops}, ${JSON.stringify(chatgpt('last', 'Last', ['Half an emoji: \ud83c']))}]`,
  }));

  assert.deepEqual(report.entries.map(({ outcome, title, messages }) => [outcome, title, messages]), [
    ['imported', 'Sound', 4], ['imported', 'No metadata', 2], ['skipped', 'Null', 0],
    ['imported', 'Before the cut', 2], ['unreadable', '', 0],
    ['skipped', 'Item 1', 0], ['imported', 'Last', 1],
  ]);
  assert.deepEqual([report.imported, report.skipped, report.unreadable, report.messages], [4, 2, 1, 9]);
  assert.match(report.entries[2].reason, /mapping/);
  assert.equal(report.entries[4].file, 'export.zip/conversations-001.json');
  assert.match(report.entries[4].reason, /cut short/);
  assert.equal((await relay.ok('GET', SESSIONS)).length, 4);

  const whole = zip({ 'conversations.json': cut });
  for (const [name, content, reason] of [
    ['half.zip', whole.subarray(0, whole.length / 2), /cut short/],
    ['photos.zip', zip({ 'a.png': 'x' }), /no conversations\.json/],
    ['empty.json', '', /empty/],
    ['chat.html', '<html>', /not JSON/],
    ['latin.md', Buffer.from('# Café', 'latin1'), /UTF-8/],
  ]) {
    const { entries } = await importFile(relay, name, content);
    assert.deepEqual(entries.map(({ outcome, file }) => [outcome, file]), [['unreadable', name]]);
    assert.match(entries[0].reason, reason);
  }
});

test('a byte order mark, CRLF or UTF-16 changes nothing', async (t) => {
  const { relay } = await startRelay(t);
  // Long enough that a block ends inside a character.
  const json = JSON.stringify([chatgpt('a', 'Boats', [...TALK, '🌊x'.repeat(100_000)])], null, 2);
  for (const [name, text] of [['a.json', json], ['Notes.MD', '# 潮汐\n\nTwice a day.\n']]) {
    assert.deepEqual((await importFile(relay, name, text)).outcomes, ['imported']);
    const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    for (const saved of [windows, Buffer.from(windows, 'utf16le'), Buffer.from(windows, 'utf16le').swap16()]) {
      assert.deepEqual((await importFile(relay, name, saved)).outcomes, ['unchanged']);
    }
  }
});

test('markdown becomes a document with a file', async (t) => {
  const { relay } = await startRelay(t);
  const { session } = await importFile(relay, 'notes.md', '# Tide tables\n\nBoats leave at dawn.\n');
  const [document] = (await session.get()).artifacts;
  assert.match(document.path, /^docs\/plans\/[\d-]+tide-tables-design\.md$/);
  assert.equal(relay.read(document.path), '# Tide tables\n\nBoats leave at dawn.\n');
});

test("script-writer's graph becomes ideas with their lineage, up to the last valid version", async (t) => {
  const { relay } = await startRelay(t);
  const graph = scriptWriter();
  graph.artifacts.push({ ...graph.artifacts[0], id: 'orphan' });
  graph.human_transforms.push({ transform_id: 'lost', source_artifact_id: 'gone', derived_artifact_id: 'orphan' });
  const { session, entries } = await importFile(relay, 'drama.json', graph);
  const { ideas } = await session.get();
  assert.deepEqual(ideas.map(({ title, body, status }) => [title, body, status]), [
    ['雨夜客栈', '她在雨夜遇见了他。', 'multi-edited'],
    ['灯塔', '一座灯塔。', 'original'],
  ]);
  assert.deepEqual((await session.lineage(ideas[0])).versions.map(({ title }) => title), ['客栈', '雨夜客栈', '雨夜客栈']);
  assert.match(entries[0].warnings.at(-1), /left out: 1/);

  const renamed = JSON.stringify(graph).replaceAll('artifact', 'jsondoc');
  assert.deepEqual((await importFile(relay, 'later.json', renamed)).outcomes, ['unchanged']);
});

test('a file may be far larger than any other request, up to its own limit', async (t) => {
  const { relay } = await startRelay(t, { config: '[limits]\nmessage_bytes = 100\ndocument_bytes = 100\nimport_bytes = 400000\n' });
  const padded = (bytes) => JSON.stringify([chatgpt('a', 'Boats', TALK), chatgpt('b', 'Long', ['x'.repeat(101)])]).padEnd(bytes);
  const lines = (await (await post(relay, 'a.json', padded(300_000), '&progress=1')).text()).trim().split('\n').map(JSON.parse);
  assert.equal(lines[0].progress.total_bytes, bytesOf(padded(300_000)).length);
  assert.equal(lines.at(-1).report.imported, 1);
  assert.match(lines.at(-1).report.entries[1].reason, /message_bytes/);

  const { entries } = await importFile(relay, 'a.zip', zip({ 'conversations.json': padded(400_001) }));
  assert.match(entries[0].reason, /import_bytes/);
});

test('`stemma import` works beside a running relay, and without one', async (t) => {
  const { relay } = await startRelay(t, { env: { STEMMA_TOKEN: 'only-the-relay-knows' } });
  const run = (name, content) => {
    writeFileSync(join(relay.home, name), bytesOf(content));
    return spawnSync(BINARY, ['import', name, '--data', relay.data], { cwd: relay.home, env: {}, encoding: 'utf8' });
  };
  const socket = await relay.listen();
  const beside = run('a b&c.json', [chatgpt('a', 'Boats', TALK), { title: 'Null', mapping: null }]);
  assert.equal(beside.status, 0, beside.stderr);
  assert.match(beside.stdout, /Imported 1 session with 4 messages/);
  assert.match(beside.stderr, /skipped: a b&c\.json: Null: /);
  await eventually(() => socket.ofType('session_imported').length === 1);

  await relay.stop('SIGKILL');
  assert.equal(run('notes.md', '# Tides\n').status, 0);
  const cut = run('cut.json', '[{"title": "Bo');
  assert.equal(cut.status, 1);
  assert.match(cut.stderr, /cut\.json: The file is cut short/);

  await relay.start();
  const { profile } = await relay.ok('GET', '/api/relay');
  const sessions = await relay.ok('GET', `${SESSIONS}?profile_id=${profile.id}`);
  assert.deepEqual(sessions.map(({ topic }) => topic), ['Tides', 'Boats']);
  assert.equal(relay.read((await new Session(relay, sessions[0].id).get()).artifacts[0].path), '# Tides\n');
});
