// Plants a marker in each kind of private or erased text, and looks for it as everybody else. The routes come from
// docs/openapi.yaml, so a new one is searched without a change here.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { importFile } from '../support/import.js';
import { finishedSession } from '../support/memory.js';
import { callTool, verdict } from '../support/mock_model.js';
import { eventually, Session, SESSIONS, startRelay } from '../support/relay.js';
import { agentOf, as, join } from '../support/team.js';
import { filesHolding, keepBusy, textAt } from '../support/traces.js';
import { zipEntry } from '../support/zip.js';

const api = parse(readFileSync(new URL('../../docs/openapi.yaml', import.meta.url), 'utf8'));
const OPERATIONS = Object.entries(api.paths).flatMap(([path, item]) =>
  Object.keys(item).filter((key) => key !== 'parameters').map((method) => ({ method: method.toUpperCase(), path })),
);

// One word in lower case, so that a marker survives as a file's name.
const [PRIVATE, ERASED] = ['zqprivate', 'zqerased'];
const markersIn = (text, prefix = 'zq(?:private|erased)') => [...new Set(text.match(new RegExp(`${prefix}[a-z]+`, 'g')))].sort();

/** Puts `prefix` and the name of its kind into each kind of text that a session has. */
async function fill(session, model, prefix) {
  const mark = (kind) => prefix + kind;
  const idle = () => session.until(({ tasks }) => tasks.length === 0);
  await session.command('rename_session', { topic: mark('topic') });
  await session.command('add_ideas', { ideas: [{ title: mark('title'), body: `${mark('idea')} ${mark('lock')}` }] });
  const [idea] = (await session.get()).ideas;
  await session.command('lock', { artifact_id: idea.id, text: mark('lock') });
  model.script({ text: JSON.stringify({ title: mark('title'), body: `${mark('edit')} ${mark('lock')}` }) });
  await session.command('ai_edit', { artifact_ids: [idea.id], requirements: mark('request') });
  await idle();
  await session.command('add_decision', { text: `${mark('decision')} in booking.py` });
  model.script(
    { reasoning: mark('reasoning'), ...callTool('write_file', { path: `docs/plans/${mark('path')}.md`, content: `# ${mark('heading')}\n\n${mark('written')} \`booking.py\`\n` }) },
    { text: mark('reply') },
    verdict({ severity: 'warning', description: mark('finding'), location: '' }),
  );
  await session.turn('send_message', { content: mark('message'), attachments: [{ name: mark('filename'), text: mark('attachment') }] });
  await session.reviewed();
  model.script({ status: 400, body: { error: { message: mark('failure') } } });
  await session.say('Again');
  const document = await session.addDocument(mark('document'));
  const shown = { artifact_id: document.id, version_id: document.head };
  const comment_id = await session.command('add_comment', { ...shown, quote: 'dawn', text: `${mark('comment')} @viewer @commenter @editor @lead @owner @stranger`, replacement: mark('suggestion') });
  await session.command('confirm_document', { artifact_id: document.id, seen: [{ id: randomUUID(), text: mark('confirmed') }] });
  await session.command('reply_comment', { comment_id, text: mark('response') });
  await session.command('sign_off', { ...shown, verdict: 'request_changes', text: mark('signoff') });
  return session;
}

/** Every way in which `person` can call the operation on these sessions. Nothing is deleted or changed for good. */
function requestsFor({ method, path }, { sessions, artifacts, decision, profile }) {
  const ids = path.startsWith('/api/profiles') ? [profile.id] : sessions.map(({ id }) => id);
  const formats = path.endsWith('/export') ? ['json', 'markdown', 'html&include=attachments,reasoning,tools,hidden_ideas,reviews,comments'] : ['json'];
  const urls = ids.flatMap((id) =>
    (path.includes('{artifact_id}') ? artifacts : [{}]).flatMap((artifact) => {
      const values = { id, artifact_id: artifact.id, decision_id: decision.id, name: 'nobody' };
      const url = path.replace(/{(\w+)}/g, (_, name) => values[name] ?? randomUUID());
      return formats.map((format) => `${url}?format=${format}&name=booking.py&profile_id=${profile.id}`);
    }),
  );
  return [...new Set(urls)].map((url) => [url, { method, body: method === 'GET' ? undefined : '{}' }]);
}

test('private and erased text shows nowhere to anybody else', async (t) => {
  const { relay, model } = await startRelay(t, { config: '[limits]\nchanges_per_minute = 0\nmodel_calls_per_minute = 0' });
  relay.git('init', '--quiet');
  const { profile } = await relay.ok('GET', '/api/relay');
  const elsewhere = await relay.addProject('elsewhere');
  const author = await join(relay, 'author');
  const others = {
    nobody: as(relay, {}),
    stranger: await join(relay, 'stranger', 'owner', elsewhere.id),
    viewer: await join(relay, 'viewer', 'viewer'),
    commenter: await join(relay, 'commenter', 'commenter'),
    editor: await join(relay, 'editor'),
    owner: await join(relay, 'lead', 'owner'),
    'relay owner': relay,
  };
  const agents = { "the author's agent": await agentOf(author, profile.id), "the relay owner's agent": await agentOf(relay, profile.id) };

  // These two are shared at first, so nobody listens yet.
  const madePrivate = await fill(await author.createSession(), model, `${PRIVATE}later`);
  await madePrivate.command('set_private', { private: true });
  const shared = await author.createSession();
  const stop = await keepBusy(shared, model);
  const message_id = await shared.command('send_message', { content: `${ERASED}message`, attachments: [{ name: `${ERASED}filename`, text: `${ERASED}attachment` }] });
  await shared.command('withdraw_message', { message_id });
  await stop();

  const listeners = [];
  for (const person of Object.values(others).slice(1)) listeners.push(await person.listen());
  const secret = await fill(await author.createSession({ private: true }), model, PRIVATE);
  const { messages, ideas, artifacts } = await secret.get();
  const fork = new Session(author, (await author.ok('POST', `${secret.path}/fork`, { message_id: messages.at(-1).id })).id);
  const { session: imported } = await importFile(author, `${PRIVATE}upload.md`, `# ${PRIVATE}import\n\nText.\n`);
  const [trashed, erased] = [await author.createSession({ private: true }), await author.createSession({ private: true })];
  await trashed.addDocument(`${PRIVATE}trashed`);
  await erased.command('add_ideas', { ideas: [{ title: 'Idea', body: `${ERASED}session` }] });
  for (const { path } of [trashed, erased]) await author.ok('DELETE', path);
  await author.ok('DELETE', `/api/trash/${erased.id}`);
  const remembered = await finishedSession(author, `${PRIVATE}source`, [`${PRIVATE}standing`, `${PRIVATE}outdated`], { private: true });
  const [standing, outdated] = (await remembered.get()).decisions;
  await remembered.command('supersede_decision', { decision_id: outdated.id, reason: `${PRIVATE}reason`, successor_id: standing.id, successor_session_id: remembered.id });
  const replaced = await finishedSession(author, 'Old', ['Boats leave at noon.']);
  const [{ id: decision_id }] = (await replaced.get()).decisions;
  const [{ id: successor_id }] = (await madePrivate.get()).decisions;
  assert.equal((await replaced.attempt('supersede_decision', { decision_id, reason: 'Late', successor_id, successor_session_id: madePrivate.id })).status, 409);
  const scene = { decision: standing, sessions: [secret, madePrivate, fork, imported, trashed, erased, remembered, shared], artifacts: [ideas[0], artifacts[0]], profile };
  const callsByTheAuthor = model.requests.length;

  await t.test('the author has every marker that is private, and none that is erased', async () => {
    const kinds = 'attachment comment confirmed decision document edit failure filename finding heading idea lock message path reasoning reply request response signoff suggestion title topic written';
    assert.deepEqual(markersIn(await textAt(author, `${secret.path}/export?format=json`)), kinds.split(' ').map((kind) => PRIVATE + kind));
    assert.deepEqual(markersIn(await textAt(author, `${shared.path}/export?format=json`)), []);
    assert.deepEqual(markersIn(await textAt(author, `/api/profiles/${profile.id}/decisions`)), ['outdated', 'reason', 'source', 'standing'].map((kind) => PRIVATE + kind));
  });

  for (const [role, person] of Object.entries({ ...others, ...agents })) {
    await t.test(`${role}: every route, export and replay`, async () => {
      for (const operation of OPERATIONS) {
        const sessions = operation.method === 'DELETE' ? scene.sessions.filter((each) => each !== shared) : scene.sessions;
        for (const [url, options] of requestsFor(operation, { ...scene, sessions }))
          assert.deepEqual(markersIn(await textAt(person, url, options)), [], `${operation.method} ${url}`);
      }
      for (const query of ['query=zq', 'query=zq&kind=folder']) assert.deepEqual(markersIn(await textAt(person, `/api/profiles/${profile.id}/paths?${query}`)), []);
      if (role === 'nobody' || role in agents) return;
      for (const { id } of scene.sessions) {
        const { frames, socket } = await person.listen({ type: 'subscribe', session_id: id, after: 0 });
        socket.close();
        assert.deepEqual(markersIn(JSON.stringify(frames)), []);
      }
    });
  }

  await t.test('references and the code that they open', async () => {
    const path = artifacts[0].path;
    const own = await others.editor.createSession();
    const document = await own.addDocument('Guess');
    const body = `See \`${path}\`, \`${path.replace('path', 'paths')}\` and \`docs/plans/unused.md\`.\n`;
    const { references } = await others.editor.ok('POST', `${own.path}/references/${document.id}`, { body });
    assert.deepEqual(references.map(({ status, suggestion }) => suggestion ?? status), ['absent', 'absent', 'absent']);
    for (const query of ['', 'docs', 'docs/plans', path]) assert.deepEqual(markersIn(await textAt(others.editor, `${own.path}/code?path=${query}`)), []);
    assert.deepEqual(markersIn(await textAt(author, `${secret.path}/code?path=${path}`)), ['heading', 'path', 'written'].map((kind) => PRIVATE + kind));
  });

  await t.test('a Word export and a fork', async () => {
    const word = await fetch(`${relay.origin}${shared.path}/export?format=docx`, { headers: { authorization: `Bearer ${others.viewer.token}` } });
    assert.deepEqual(markersIn(zipEntry(Buffer.from(await word.arrayBuffer()), 'word/document.xml')), []);
    const { id } = await others.editor.ok('POST', `${shared.path}/fork`, { message_id: (await shared.get()).messages.at(-1).id });
    assert.deepEqual(markersIn(await textAt(others.editor, `${SESSIONS}/${id}/events`)), []);
  });

  await t.test('live events', async () => {
    const { id } = await others.editor.createSession();
    for (const { frames } of listeners.slice(1)) await eventually(() => JSON.stringify(frames).includes(id));
    for (const { frames } of listeners) assert.deepEqual(markersIn(JSON.stringify(frames)), []);
  });

  await t.test("the model of any other session, and the files that they name", async () => {
    const own = await others.editor.createSession();
    const path = artifacts[0].path;
    for (const session of [own, others.editor.in(shared), shared, await author.createSession({ private: true })]) {
      model.script({ tools: [{ name: 'list_files', input: {} }, { name: 'search_files', input: { pattern: 'zq' } }, { name: 'search_decisions', input: {} }] }, { text: 'Nothing.' });
      assert.equal((await session.say('Look about')).content, 'Nothing.');
    }
    model.script(verdict());
    await own.command('review', { artifact_id: (await own.addDocument()).id });
    await own.reviewed();
    assert.match(JSON.stringify(model.requests.at(-1)), /Boats leave at noon/);
    assert.deepEqual(markersIn(JSON.stringify(model.requests.slice(callsByTheAuthor))), []);

    // Whoever guesses a name learns no more than of a name that nobody has.
    for (const attempt of [(each) => own.attempt('open_document', { path: each }), (each) => own.attempt('send_message', { content: 'This', files: [each] })]) {
      const [guessed, unused] = [await attempt(path), await attempt('docs/plans/unused.md')];
      assert.deepEqual([guessed.status, guessed.body.error?.code], [unused.status, unused.body.error.code]);
    }
    model.script(callTool('read_file', { path }), { text: 'Nothing.' });
    await own.say('Read it');
    assert.deepEqual(markersIn(JSON.stringify(model.requests.slice(callsByTheAuthor))), [`${PRIVATE}path`]);
  });

  await t.test("the log, the project's files and the data folder", async () => {
    assert.deepEqual(markersIn(relay.stderr), []);
    for (const prefix of [PRIVATE, ERASED]) assert.deepEqual(filesHolding(relay.project, prefix), []);
    assert.deepEqual(markersIn(JSON.stringify(model.requests), ERASED), []);
    await eventually(() => filesHolding(relay.data, ERASED).length === 0);
  });
});
