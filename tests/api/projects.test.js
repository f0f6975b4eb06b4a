// Several projects on one relay, and what the model is told of each.
import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { callTool } from '../support/mock_model.js';
import { SESSIONS, startRelay, startSession } from '../support/relay.js';

const newest = (model) => model.requests.at(-1).messages.at(-1).content;

async function useTool({ model, session }, name, input) {
  model.script(callTool(name, input), { text: 'Done.' });
  await session.say('Look');
  return newest(model);
}

test("serving a second folder adds it to the relay, and neither sees the other's files", async (t) => {
  const { relay, model, session } = await startSession(t, { files: { 'tides.txt': 'secret: six' } });
  const orchard = await relay.addProject('orchard', { 'trees.txt': 'secret: pears' });
  const here = { model, session };
  const there = { model, session: await relay.createSession({ profile_id: orchard.id }) };
  await relay.restart();

  assert.match(await useTool(here, 'search_files', { pattern: 'secret' }), /^tides.txt:1: secret: six\s*$/);
  assert.match(await useTool(there, 'search_files', { pattern: 'secret' }), /^trees.txt:1: secret: pears\s*$/);
  for (const path of ['tides.txt', '../harbour/tides.txt', join(relay.project, 'tides.txt')])
    assert.match(await useTool(there, 'read_file', { path }), /^Error: /);
  const listed = await relay.ok('GET', `${SESSIONS}?profile_id=${orchard.id}`);
  assert.deepEqual(listed.map(({ id }) => id), [there.session.id]);
  assert.match(relay.read(join('../orchard', (await there.session.addDocument()).path)), /Boats leave/);

  for (const path of ['', 'relative', join(relay.folder, 'gone'), join(relay.project, 'tides.txt')])
    assert.equal((await relay.request('POST', '/api/profiles', { path })).status, 400, path);
});

test("the project's guide is given once, and again when it changes", async (t) => {
  const { relay, model, session } = await startSession(t, { files: { 'Agents.md': '\uFEFFUse tabs.\r\nAlways.\r\n' } });
  symlinkSync('Agents.md', join(relay.project, 'CLAUDE.md'));
  model.otherwise = { text: 'Yes.' };
  await session.say('One');
  assert.equal(newest(model).split('Use tabs.\nAlways.').length, 2);
  await session.say('Two');
  assert.equal(newest(model), 'Two');

  relay.write('Agents.md', 'Use spaces.');
  rmSync(join(relay.project, 'CLAUDE.md'));
  symlinkSync('../config.toml', join(relay.project, 'CLAUDE.md'));
  await session.say('Three');
  assert.match(newest(model), /Use spaces/);
  assert.doesNotMatch(newest(model), /claude_program/);
});

test('a guide brings what it imports, and a long one leaves room for the others', async (t) => {
  const files = {
    '.claude/CLAUDE.md': 'Follow @../docs/rules.md. Ask @maintainers, not @../.env or @../../config.toml',
    'docs/rules.md': 'No globals. See @rules.md',
    '.env': 'SECRET=six',
    'AGENTS.md': 'word '.repeat(10_000),
    'web/AGENTS.md': 'No frameworks.',
  };
  const { model, session } = await startSession(t, { files });
  await session.command('set_focus', { folder: 'web' });
  model.script({ text: 'Yes.' });
  await session.say('One');
  assert.match(newest(model), /Read the file for the rest.*Follow @.*=== docs\/rules.md ===\nNo globals.*No frameworks/s);
  assert.doesNotMatch(newest(model), /SECRET|claude_program/);
  assert(newest(model).length < 34_000);
});

test('a focus brings its own guide, and is where searches and suggestions start', async (t) => {
  const files = { 'tide.py': 'height', 'web/tide.js': 'height', 'tide.png': '\0', 'web/AGENTS.md': 'No frameworks.', '.env': 'height' };
  const started = await startSession(t, { files });
  const { relay, model, session } = started;
  await session.command('set_focus', { folder: './web/' });
  assert.equal((await session.get()).focus, 'web');
  assert.match(await useTool(started, 'search_files', { pattern: 'height' }), /^web\/tide.js:1: height\s*$/);
  assert.match(JSON.stringify(model.requests[0]), /<focus>web\/<\/focus>.*No frameworks/);
  assert.match(await useTool(started, 'search_files', { pattern: 'height', path: '.' }), /tide.py/);
  for (const folder of ['..', 'tide.py', 'gone']) assert((await session.attempt('set_focus', { folder })).body.error, folder);

  const { profile } = await relay.ok('GET', '/api/relay');
  const suggest = async (query) => (await relay.ok('GET', `/api/profiles/${profile.id}/paths?${query}`)).paths;
  assert.deepEqual(await suggest('query=TIDE'), ['tide.py', 'web/tide.js']);
  assert.deepEqual(await suggest('query=tide&within=web'), ['web/tide.js', 'tide.py']);
  assert.deepEqual(await suggest('query=env'), []);
  assert.deepEqual(await suggest('kind=folder'), ['web']);
});

test('the branch and commit are known to the app and to the model, and followed', async (t) => {
  const { relay, model, session } = await startSession(t);
  model.otherwise = { text: 'Yes.' };
  relay.git('init', '--initial-branch=main');
  for (const branch of ['main', '潮汐']) {
    relay.git('checkout', '-qB', branch);
    relay.git('commit', '--allow-empty', '-m', branch);
    const commit = relay.git('rev-parse', 'HEAD');
    assert.deepEqual((await relay.ok('GET', '/api/relay')).profile.checkout, { branch, commit });
    await session.say('Where are we?');
    assert.match(newest(model), new RegExp(`${branch}.*${commit}`, 's'));
  }
});

test('a removed project leaves the list, and comes back whole when it is served again', async (t) => {
  const { relay } = await startRelay(t);
  const { id, path } = await relay.addProject('lighthouse');
  const session = await relay.createSession({ profile_id: id, topic: 'Lamps' });
  const { profile } = await relay.ok('GET', '/api/relay');
  assert.equal((await relay.request('DELETE', `/api/profiles/${profile.id}`)).body.error.code, 'project_served');
  await relay.ok('DELETE', `/api/profiles/${id}`);
  await relay.restart();
  assert.deepEqual((await relay.ok('GET', '/api/relay')).profiles.map((each) => each.id), [profile.id]);

  assert.equal((await relay.ok('POST', '/api/profiles', { path })).id, id);
  assert.equal((await relay.ok('GET', '/api/relay')).profiles.length, 2);
  assert.equal((await session.get()).session.topic, 'Lamps');
  await relay.ok('POST', '/api/users', { name: 'mara', profile_id: id, role: 'viewer' });
  assert.equal((await relay.request('DELETE', `/api/profiles/${id}`)).body.error.code, 'project_shared');
});

test('a reviewer model is checked when it is saved', async (t) => {
  const { relay, model } = await startRelay(t);
  model.others = ['strict'];
  const { profile } = await relay.ok('GET', '/api/relay');
  const save = (reviewer_model) => relay.request('PUT', `/api/profiles/${profile.id}/settings`, { reviewer_model });
  const { status, body } = await save('stirct');
  assert.deepEqual([status, body.error.code], [400, 'unknown_model']);
  assert.equal((await relay.ok('GET', '/api/relay')).profile.settings.reviewer_model, '');
  assert.equal((await save(' strict ')).body.reviewer_model, 'strict');

  model.others = [];
  await relay.ok('PUT', '/api/model', { driver: 'openai', base_url: model.baseUrl, model: 'mock' });
  assert.equal((await relay.ok('GET', '/api/relay')).profile.settings.reviewer_model, '');
});
