import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { importFile } from '../support/import.js';
import { callTool, verdict } from '../support/mock_model.js';
import { BINARY, SESSIONS, startRelay, startSession } from '../support/relay.js';
import { startOnReleased } from '../support/released.js';
import { zipEntry } from '../support/zip.js';

const run = (relay, ...args) => spawnSync(BINARY, ['export', ...args], { env: relay.env, maxBuffer: Infinity });

const download = (session, query) =>
  fetch(`${session.relay.origin}${session.path}/export?${query}`, { headers: { authorization: `Bearer ${session.relay.token}` } });

test('the route and the command line give the same files, with the relay running or stopped', async (t) => {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession({ topic: '灯塔 "log"' });
  model.script({ reasoning: 'Unseen.', text: 'At **dawn**.' });
  await session.say('When? </script><!--');
  await session.command('add_ideas', { ideas: [{ title: '复仇公主', body: '她回到王城。' }] });
  const document = await session.addDocument();
  const exported = (format, ...rest) => {
    const { status, stdout, stderr } = run(relay, session.id, '--format', format, '--data', relay.data, ...rest);
    assert.equal(status, 0, String(stderr));
    return stdout;
  };

  const files = {};
  for (const format of ['json', 'markdown', 'html', 'docx']) {
    const response = await download(session, `format=${format}`);
    assert.match(response.headers.get('content-disposition'), /^attachment; filename\*=UTF-8''%E7%81%AF%E5%A1%94-log\.[a-z.]+$/);
    files[format] = Buffer.from(await response.arrayBuffer());
    assert(files[format].equals(exported(format)), format);
  }
  const ids = (events) => events.map(({ id }) => id);
  assert.deepEqual(ids(JSON.parse(files.json).events), ids(await session.events()));
  assert.equal(
    String(files.markdown),
    '# 灯塔 "log"\n\n## Conversation\n\n### You\n\nWhen? \\</script>\\<!--\n\n### Assistant\n\nAt **dawn**.\n\n' +
      `## Ideas\n\n### 1. 复仇公主\n\n她回到王城。\n\n## Document: ${document.path}\n\n# Tide tables\n\nBoats leave at dawn.\n`,
  );
  assert.match(zipEntry(files.docx, 'word/document.xml'), /When\? &lt;\/script&gt;.*<w:b\/>.*dawn.*她回到王城/);
  assert(!files.html.includes('When? </script>') && !files.html.includes(relay.token));

  await relay.stop('SIGKILL');
  assert(files.json.equals(exported('json')));
  exported('markdown', '--part', document.id, '--output', relay.home);
  assert.equal(readFileSync(join(relay.home, 'tide-tables.md'), 'utf8'), relay.read(document.path));
});

const sessionIn = (page) => /<script type="application\/json" id="session">([^]*?)<\/script>/.exec(page.slice(page.lastIndexOf('<script type="application/json" id="session">')))[1];

test('a web page holds what a reader was meant to see, and each extra only when it is asked for', async (t) => {
  const files = { 'billing.py': 'mark_tools_read', 'AGENTS.md': 'mark_never_guide', 'mark_never_map.py': '' };
  const targets = '[[targets]]\nname = "script"\ncommand = ["echo", "mark_never_output"]';
  const { relay, model } = await startRelay(t, { files, config: targets });
  const { profile } = await relay.ok('GET', '/api/relay');
  await relay.ok('PUT', `/api/profiles/${profile.id}/notes`, { notes: 'mark_never_notes' });
  const session = await relay.createSession({ topic: 'mark_never_topic' });
  await session.command('rename_session', { topic: 'mark_always_topic' });
  await session.command('add_ideas', { ideas: [{ title: 'Gone', body: 'mark_hidden_ideas_body' }] });
  await session.command('add_ideas', { ideas: [{ title: 'Kept', body: 'mark_always_idea' }] });
  const [hidden, shown] = (await session.get()).ideas;
  await session.command('edit', { artifact_id: shown.id, base: shown.head, body: 'mark_always_edit' });
  await session.command('add_decision', { text: 'mark_reviews_decision' });
  model.script(
    { reasoning: 'mark_reasoning_text', ...callTool('read_file', { path: 'billing.py' }, 'mark_always_reply') },
    callTool('search_files', { pattern: 'mark_tools_input' }),
    callTool('ask_question', { question: 'mark_always_question', options: ['Yes'] }),
    { status: 400, body: { error: { message: 'mark_never_failure' } } },
    verdict({ severity: 'warning', description: 'mark_reviews_finding', location: '' }),
  );
  await session.turn('send_message', { content: 'mark_always_message', attachments: [{ name: 'mark_attachments_name', text: 'mark_attachments_text' }] });
  await session.say('Again');
  await session.command('mark_idea', { artifact_id: hidden.id, hidden: true });
  const document = await session.addDocument('Tides', '# Tides\n\nmark_always_document\n');
  await session.command('review', { artifact_id: document.id });
  await session.reviewed();
  await relay.ok('POST', `${session.path}/handoff`, { artifact_path: document.path, target: 'script' });

  const marksIn = (text) => [...new Set(text.match(/mark_[a-z_]+/g))].sort();
  const all = marksIn(await (await download(session, 'format=json')).text());
  assert.equal(all.length, 21, all.join());
  const extras = ['attachments', 'reasoning', 'tools', 'hidden_ideas', 'reviews'];
  for (const include of [[], ...extras.map((each) => [each]), extras]) {
    const held = sessionIn(await (await download(session, `format=html&include=${include}`)).text());
    assert.deepEqual(marksIn(held), all.filter((mark) => ['always', ...include].some((kind) => mark.startsWith(`mark_${kind}_`))));
    assert(!held.includes(relay.folder));
    if (include.length === 1) continue;
    const flags = include.length > 0 ? ['--include', include.join()] : [];
    assert.equal(sessionIn(String(run(relay, session.id, '--format', 'html', '--data', relay.data, ...flags).stdout)), held);
  }
});

test('the page of a session with every type of event holds a log that adds up', async (t) => {
  const { sessionOn } = await startOnReleased(t, 'format_1');
  const session = sessionOn('Everything');
  const held = sessionIn(await (await download(session, 'format=html')).text());
  const { session: copy, outcomes } = await importFile((await startRelay(t)).relay, 'page.json', held);
  assert.deepEqual(outcomes, ['imported']);
  const words = ({ messages, ideas, artifacts }) => [messages.map(({ content }) => content), ideas.filter(({ hidden }) => !hidden).map(({ body }) => body), artifacts.map(({ head }) => head)];
  assert.deepEqual(words(await copy.get()), words(await session.get()));
});

test('an export and an import on the command line are in the audit trail, also with the relay stopped', async (t) => {
  const { relay } = await startRelay(t);
  const session = await relay.createSession();
  await relay.stop();
  const file = join(relay.home, 'session.json');
  assert.equal(run(relay, session.id, '--format', 'json', '--data', relay.data, '--output', file).status, 0);
  assert.equal((await relay.run(['import', file, '--data', relay.data])).status, 0);
  await relay.start();
  assert.partialDeepStrictEqual(await relay.ok('GET', '/api/audit'), [{ account: 'owner', action: 'import' }, { account: 'owner', action: 'export', session_id: session.id }]);
});

test('what cannot be exported is refused with the reason', async (t) => {
  const { relay } = await startRelay(t);
  const session = await relay.createSession();
  for (const [query, status] of [['format=pdf', 400], ['format=json&part=ideas', 400], ['format=html&include=all', 400], ['format=json&include=tools', 400], ['format=docx&part=document', 404]]) {
    assert.equal((await download(session, query)).status, status, query);
  }
  assert.equal((await relay.request('GET', `${SESSIONS}/${randomUUID()}/export?format=json`)).status, 404);
  assert.equal((await fetch(`${relay.origin}${session.path}/export?format=json`)).status, 401);

  const complaint = (id, ...args) => {
    const { status, stdout, stderr } = run(relay, id, '--format', 'json', ...args);
    assert.deepEqual([status, stdout.length], [1, 0]);
    return String(stderr);
  };
  const nowhere = join(relay.folder, 'nowhere');
  assert.match(complaint(randomUUID(), '--data', relay.data), /no such session/);
  assert.match(complaint(session.id, '--data', nowhere), /no sessions in .*nowhere.*--data/);
  assert.match(complaint(session.id, '--data', relay.data, '--output', join(nowhere, 'a.json')), /Cannot write .*No such file/);
  assert(!existsSync(nowhere));

  await relay.ok('DELETE', session.path);
  assert.match(complaint(session.id, '--data', relay.data), /no such session/);
});

test('a download tool that asks for a range gets the whole file', async (t) => {
  const { relay, session } = await startSession(t);
  const { status, body } = await relay.request('GET', `${session.path}/export?format=json`, undefined, { range: 'bytes=0-' });
  assert.deepEqual([status, body.format], [200, 'stemma-session']);
});
