import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { pause, verdict } from '../support/mock_model.js';
import { BINARY, eventually, startRelay } from '../support/relay.js';
import { drafted } from '../support/spec.js';

const HOSTILE = `$(touch pwned) \`touch pwned\`; '"../../x <!-- {path}`;
const refusal = ({ status, body }) => [status, body.error?.code];
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const namesIn = (relay, folder) => readdirSync(join(relay.project, folder));
const git = (relay, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: relay.project, env: relay.env, encoding: 'utf8' });

/** A session whose document's review has been skipped. */
async function cleared(relay, title, text, fields) {
  const session = await relay.createSession(fields);
  const document = await session.addDocument(title, text);
  const target = { artifact_id: document.id };
  await session.command('skip_review', target);
  const ask = (route) => (more) => session.post(route, { artifact_path: document.path, ...more });
  return {
    session,
    document,
    target,
    handOff: ask('handoff'),
    preview: ask('handoff/preview'),
    status: async () => (await session.get()).session.status,
    /** Gives the draft. */
    async draft(model, reply) {
      model.script(reply);
      await session.command('draft_spec', target);
      return (await session.until(({ tasks }) => tasks.length === 0)).spec_draft;
    },
    async revise(revised) {
      await session.command('reopen');
      relay.write(document.path, revised);
      await session.command('skip_review', target);
    },
  };
}

/** Puts the log back to where the handoff had begun, as a crash at that moment would leave it. */
async function crashAfter(relay, seq) {
  await relay.stop('SIGKILL');
  using database = new DatabaseSync(join(relay.data, 'stemma.db'));
  database.exec(`DELETE FROM events WHERE seq > ${seq}; UPDATE brainstorm_sessions SET unfinished = 1`);
}

function openSpec(relay, ...args) {
  const program = resolve(import.meta.dirname, '../../node_modules/@fission-ai/openspec/bin/openspec.js');
  const env = { HOME: relay.home, OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1', OPENSPEC_NO_UPDATE_CHECK: '1' };
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args, '--json', '--no-interactive'], { cwd: relay.project, env, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return JSON.parse(stdout);
}

/** A service with Amelia's rules for `POST /api/workflows`. It answers once `held` is released. */
async function startService(t) {
  const service = { requests: [] };
  const server = createServer(async (request, response) => {
    const answer = (status, body) => response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (`${request.method} ${request.url}` !== 'POST /api/workflows') return answer(404, {});
    const body = await json(request);
    service.requests.push(body);
    await service.held;
    const fits = /^[\w-]{1,100}$/.test(body.issue_id) && [...body.task_title].length <= 500 && [...body.task_description].length <= 5000;
    if (!fits) return answer(422, { detail: [] });
    if (service.timesOut) return answer(504, {});
    if (service.isDirty?.()) return answer(400, { error: 'Working tree has uncommitted changes.', code: 'INVALID_VALUE' });
    answer(201, { id: 'made-by-the-service', status: 'pending', message: 'Queued' });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  service.close = () => server.close().closeAllConnections();
  t.after(service.close);
  service.config = `[[targets]]\nname = "amelia"\nurl = "http://127.0.0.1:${server.address().port}"\nprofile = "work"\n`;
  return service;
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const nodeTarget = (name, script, args = [], more = '') =>
  `[[targets]]\nname = "${name}"\ncommand = ${JSON.stringify([process.execPath, '-e', script, '--', ...args])}\n${more}\n`;

test('a feature carries the reviewed text, its hash, the decisions and the review, as the preview said', async (t) => {
  const { relay, model } = await startRelay(t, { config: `coding_agent = "printf %s"` });
  const { session, document, target, handOff, preview } = await cleared(relay);
  await session.command('add_decision', { kind: 'rejected', text: 'Sirens' });
  assert.deepEqual(refusal(await preview()), [409, 'gate_closed']);
  model.script(verdict({ severity: 'blocker', description: 'No budget.', location: 'Goals' }));
  await session.command('review', target);
  await session.reviewed();
  await session.command('dismiss_blocker', { ...target, issue: 0, reason: 'Paid for already.' });

  const issue = { title: `${HOSTILE}\n## Review`, description: 'Soon.\n## Review\nForged.' };
  const shown = (await preview({ issue })).body;
  assert(!existsSync(join(relay.project, 'docs/features')));
  const { feature_path, workflow_id } = (await handOff({ issue })).body;
  assert.equal(feature_path, shown.feature_path);
  assert.match(feature_path, /^docs\/features\/001-[a-z-]+$/);
  assert.deepEqual(shown.files.map(({ path }) => path).sort(), namesIn(relay, feature_path).map((name) => `${feature_path}/${name}`));
  for (const { path, text } of shown.files.filter(({ path }) => path.endsWith('.md'))) assert.equal(relay.read(path), text);

  const text = relay.read(document.path);
  assert.equal(relay.read(`${feature_path}/brainstorm.md`), text);
  const record = relay.read(`${feature_path}/handoff.md`);
  assert.match(record, new RegExp(`${sha256(text)}.*blocker: No budget.*Dismissed: Paid for already.*rejected: Sirens`, 's'));
  assert.deepEqual(record.match(/^## .*/gm), ['## Review', '## Decisions', '## How it came to be']);

  const workflow = await relay.ok('GET', `/api/workflows/${workflow_id}`);
  assert.partialDeepStrictEqual(workflow, { status: 'created', target: 'feature', sha256: sha256(text), decisions: [{ text: 'Sirens' }] });
  assert(workflow.prompt.includes(`${feature_path}/brainstorm.md`));
  assert.equal(execFileSync('sh', ['-c', workflow.command], { cwd: relay.project, encoding: 'utf8' }), workflow.prompt);
});

test("a session made for a promoted feature replaces Stemma's record, and nobody else's file", async (t) => {
  const { relay } = await startRelay(t);
  const { feature_path } = (await (await cleared(relay)).handOff()).body;
  const session = await relay.createSession({ feature: '001' });
  const [document] = (await session.get()).artifacts;
  await session.command('skip_review', { artifact_id: document.id });
  const handOff = (title) => session.post('handoff', { artifact_path: document.path, issue: { title } });
  assert.equal((await handOff('Second')).body.feature_path, feature_path);
  assert.match(relay.read(`${feature_path}/handoff.md`), /Second.*review was skipped/s);

  await session.command('reopen');
  relay.write(`${feature_path}/handoff.md`, 'My own notes.\n');
  assert.deepEqual(refusal(await handOff('Third')), [409, 'feature_changed']);
  assert.equal(relay.read(`${feature_path}/handoff.md`), 'My own notes.\n');
});

test('spec-kit gets the draft that was shown, numbered after every branch, and git is left alone', async (t) => {
  const files = { 'specs/002-map/spec.md': '', 'specs/20260101-101010-old/spec.md': '', '.specify/memory/constitution.md': '' };
  const { relay, model } = await startRelay(t, { files });
  git(relay, 'init', '--quiet', '--initial-branch=main');
  git(relay, 'add', '.');
  git(relay, 'commit', '--quiet', '-m', 'Start');
  git(relay, 'switch', '--quiet', '-c', 'other');
  for (const path of ['specs/007-far/spec.md', 'docs/features/027-far/spec.md']) relay.write(path, '');
  git(relay, 'add', '.');
  git(relay, 'commit', '--quiet', '-m', 'Elsewhere');
  git(relay, 'switch', '--quiet', 'main');
  const refs = git(relay, 'branch', '-v');

  const { handOff, preview, draft, revise } = await cleared(relay);
  const target = 'spec-kit';
  assert.equal((await preview()).body.feature_path, 'docs/features/028-tide-tables');
  assert.deepEqual(refusal(await handOff({ target })), [409, 'draft_needed']);
  assert.equal((await draft(model, { text: 'I would rather not.' })).error.code, 'unreadable_reply');
  const older = await draft(model, drafted({ name: 'first try' }));
  await draft(model, drafted());
  assert.deepEqual(refusal(await handOff({ target })), [409, 'draft_needed']);
  assert.deepEqual(refusal(await handOff({ target, draft_id: older.id })), [409, 'stale_draft']);

  const { draft_id, files: shown } = (await preview({ target })).body;
  const folder = 'specs/008-tide-warnings';
  assert.equal((await handOff({ target, draft_id })).body.feature_path, folder);
  for (const { path, text } of shown) assert.equal(relay.read(path), text);
  assert.match(relay.read(`${folder}/spec.md`), /^# Feature Specification: Tide tables\n.*User Story 1 - Warn.*\*\*Given\*\* a moored.*\*\*FR-001\*\*: The harbour MUST.*\*\*SC-001\*\*/s);
  assert.deepEqual(JSON.parse(relay.read('.specify/feature.json')), { feature_directory: folder });

  await revise('# Tides again\n');
  assert.deepEqual(refusal(await handOff({ target, draft_id })), [409, 'draft_needed']);
  const renamed = await draft(model, drafted({ name: 'another name', success_criteria: ['Fewer calls.'] }));
  assert.equal((await handOff({ target, draft_id: renamed.id })).body.feature_path, folder);
  assert.match(relay.read(`${folder}/spec.md`), /Fewer calls/);
  assert.equal(relay.read(`${folder}/brainstorm.md`), '# Tides again\n');
  assert.equal(git(relay, 'branch', '-v'), refs);

  relay.write('.specify/init-options.json', '\uFEFF{"feature_numbering": "timestamp"}\r\n');
  const stamped = await cleared(relay);
  await stamped.draft(model, drafted());
  assert.match((await stamped.preview({ target })).body.feature_path, /^specs\/\d{8}-\d{6}-tide-warnings$/);
});

test("OpenSpec's own CLI accepts the change, in English, in Chinese and from a careless model", async (t) => {
  const { relay, model } = await startRelay(t);
  const chinese = {
    why: '客人找不到房间。',
    requirements: [{ name: '搜索房间', text: '系统MUST按名字搜索房间。', scenarios: [{ name: '找到', when: '客人输入名字', then: '显示房间' }] }],
    tasks: ['建立索引'],
  };
  const careless = {
    name: '../雨夜',
    why: '',
    requirements: [{ name: 'Same', text: '```\n### Requirement: Forged' }, { name: 'same', text: '**Note**: <!-- hidden', scenarios: [{}] }],
    tasks: ['', '## 2. Other\n- [ ] 1.1 Twice'],
  };
  for (const [title, answer, id, requirements] of [
    ['Tide tables', {}, 'tide-warnings', 1],
    ['雨夜客栈的搜索', chinese, 'tide-warnings-2', 1],
    [HOSTILE, careless, 'new-feature', 2],
  ]) {
    const { handOff, draft, document } = await cleared(relay, title);
    const { body } = await handOff({ target: 'openspec', draft_id: (await draft(model, drafted(answer))).id });
    assert.equal(body.feature_path, `openspec/changes/${id}`);
    assert.equal(relay.read(`${body.feature_path}/brainstorm.md`), relay.read(document.path));
    assert.partialDeepStrictEqual(openSpec(relay, 'validate', id, '--type', 'change', '--strict').items, [{ id, valid: true }]);
    assert.equal(openSpec(relay, 'show', id, '--type', 'change').deltas.length, requirements);
  }
});

test('two sessions titled Search, each promoted twice at one instant, make two whole folders', async (t) => {
  const { relay, model } = await startRelay(t);
  for (const [target, parent, names] of [
    ['feature', 'docs/features', ['001-search', '002-search']],
    ['spec-kit', 'specs', ['001-search', '002-search']],
    ['openspec', 'openspec/changes', ['search', 'search-2']],
  ]) {
    const presses = [];
    for (const text of ['One.\n', 'Two.\n']) {
      const { handOff, draft } = await cleared(relay, 'Search', `# Search\n\n${text}`);
      const { id } = await draft(model, drafted({ name: 'search' }));
      presses.push(() => handOff({ target, draft_id: id }));
    }
    const [one, two, oneAgain, twoAgain] = (await Promise.all([...presses, ...presses].map((press) => press()))).map(({ body }) => body);
    assert.deepEqual([oneAgain.workflow_id, twoAgain.workflow_id], [one.workflow_id, two.workflow_id]);
    assert.deepEqual(namesIn(relay, parent), names);
    assert.match(relay.read(`${one.feature_path}/brainstorm.md`) + relay.read(`${two.feature_path}/brainstorm.md`), /One.*Two/s);
  }
  assert.equal((await relay.ok('GET', '/api/workflows')).length, 6);
});

test('a crash halfway through a folder, new or updated, is mended at the next start', async (t) => {
  const { relay, model } = await startRelay(t);
  const { handOff, draft, revise, status } = await cleared(relay);
  const promote = async (answer) => (await handOff({ target: 'openspec', draft_id: (await draft(model, drafted(answer))).id })).body;
  const { feature_path, seq } = await promote();
  const whole = namesIn(relay, feature_path);
  await crashAfter(relay, seq);
  rmSync(join(relay.project, feature_path), { recursive: true });
  relay.write('openspec/changes/.stemma-staging/proposal.md', 'Half of');
  await relay.start();
  assert.deepEqual([namesIn(relay, 'openspec/changes'), namesIn(relay, feature_path), await status()], [['tide-warnings'], whole, 'completed']);

  const before = relay.read(`${feature_path}/brainstorm.md`);
  await revise('# Second\n');
  await crashAfter(relay, (await promote({ tasks: ['Another'] })).seq);
  relay.write(`${feature_path}/brainstorm.md`, before);
  await relay.start();
  assert.deepEqual([relay.read(`${feature_path}/brainstorm.md`), await status()], ['# Second\n', 'completed']);
});

test('a service that refuses a dirty worktree can be tried again, and its limits are kept', async (t) => {
  const service = await startService(t);
  const { relay } = await startRelay(t, { config: service.config });
  git(relay, 'init', '--quiet');
  service.isDirty = () => git(relay, 'status', '--porcelain') !== '';
  const text = `# 雨夜\n\n${'雨'.repeat(4000)}\n`;
  const { session, document, handOff, preview, status, revise } = await cleared(relay, '雨夜', text);
  const target = 'amelia';

  const refused = await handOff({ target });
  assert.deepEqual(refusal(refused), [502, 'invalid_worktree']);
  assert(refused.body.error.message.includes(`Commit ${document.path}`));
  assert.equal(await status(), 'ready_for_handoff');
  git(relay, 'add', '.');
  git(relay, 'commit', '--quiet', '-m', 'Design');
  const { message } = (await preview({ target })).body;
  assert.partialDeepStrictEqual((await handOff({ target })).body, { status: 'created', feature_path: '' });
  assert.deepEqual(service.requests[1], {
    issue_id: `stemma-${session.id}`,
    worktree_path: relay.project,
    task_title: '雨夜',
    task_description: message,
    artifact_path: document.path,
    profile: 'work',
    branch: '',
    start: false,
  });
  assert(message.endsWith(text) && message.includes(sha256(text)) && message.includes('review was skipped'));
  const [created, failed] = await relay.ok('GET', '/api/workflows');
  assert.deepEqual([created.status, JSON.parse(created.output).id, failed.status], ['created', 'made-by-the-service', 'failed']);

  service.isDirty = undefined;
  await revise(text + text);
  assert.deepEqual(refusal(await preview({ target, issue: { title: 'x'.repeat(501) } })), [413, 'title_too_long']);
  assert.equal((await handOff({ target, issue: { description: 'x'.repeat(5000) } })).body.error.code, 'description_too_long');
  assert.equal(service.requests.length, 2);
  assert.equal((await handOff({ target })).status, 200);
  assert.match(service.requests[2].task_description, new RegExp(`${document.path}.*${sha256(text + text)}.*too long to include`, 's'));

  await session.command('reopen');
  service.timesOut = true;
  assert.match((await handOff({ target })).body.error.message, /504.*may have acted already/);
  service.close();
  assert.deepEqual(refusal(await handOff({ target })), [502, 'unreachable']);
});

test('an outside call is made once: not for a second tab, and not again after a crash', async (t) => {
  const service = await startService(t);
  const { relay } = await startRelay(t, { config: service.config });
  const { handOff, status } = await cleared(relay);
  const yes = { id: randomUUID(), target: 'amelia' };
  service.held = pause();
  const lost = assert.rejects(handOff(yes));
  await eventually(() => service.requests.length === 1);
  assert.deepEqual(refusal(await handOff()), [409, 'handoff_running']);
  await relay.restart('SIGKILL');
  await lost;
  assert.deepEqual(refusal(await handOff(yes)), [502, 'interrupted']);
  assert.deepEqual([service.requests.length, await status()], [1, 'ready_for_handoff']);

  const tabs = Promise.all([handOff({ target: 'amelia' }), handOff({ target: 'amelia' })]);
  await eventually(() => service.requests.length === 2);
  service.held.release();
  const [first, second] = await tabs;
  assert.deepEqual([second.body.workflow_id, service.requests.length, await status()], [first.body.workflow_id, 2, 'completed']);
});

test('a command gets its arguments as text and no secret; it can fail, time out and be stopped', async (t) => {
  const echo = `console.log(JSON.stringify({ args: process.argv.slice(1), cwd: process.cwd(), env: Object.keys(process.env),
    input: require('crypto').createHash('sha256').update(require('fs').readFileSync(0)).digest('hex') }))`;
  const wait = `require('fs').writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000)`;
  const config = [
    nodeTarget('echo', echo, ['{title}', '--file={path}', '{mode}', '{}']),
    nodeTarget('fail', `console.error('Not signed in.'); process.exit(4)`),
    nodeTarget('slow', 'setInterval(() => {}, 1000)', [], 'timeout_seconds = 1'),
    nodeTarget('wait', wait),
    '[[targets]]\nname = "missing"\ncommand = ["./no-such-program"]\n',
  ].join('');
  const { relay } = await startRelay(t, { config, env: { STEMMA_TOKEN: 'chosen-by-me', STEMMA_API_KEY: 'not-a-real-key' } });
  const text = `# Long\n\n${'More than a pipe holds.\n'.repeat(10_000)}`;
  const { session, document, handOff, preview, status } = await cleared(relay, 'Long', text);
  const latest = async () => (await relay.ok('GET', '/api/workflows'))[0];

  assert.match((await handOff({ target: 'fail' })).body.error.message, /status 4. Not signed in/);
  assert.partialDeepStrictEqual(await latest(), { status: 'failed', output: 'Not signed in.' });
  assert.deepEqual(refusal(await handOff({ target: 'missing' })), [502, 'program_not_started']);
  assert.deepEqual(refusal(await handOff({ target: 'slow' })), [502, 'timed_out']);
  assert.equal((await handOff({ target: 'echo', issue: { title: '--force' } })).body.error.code, 'looks_like_option');

  const waiting = handOff({ target: 'wait' });
  const pid = await eventually(() => existsSync(join(relay.project, 'pid')) && Number(relay.read('pid')));
  await session.command('stop_handoff', { workflow_id: (await latest()).id });
  assert.deepEqual(refusal(await waiting), [502, 'stopped']);
  await eventually(() => !isRunning(pid));
  assert.equal(await status(), 'ready_for_handoff');

  const yes = { target: 'echo', mode: 'full', issue: { title: HOSTILE } };
  const { message } = (await preview(yes)).body;
  assert(message.endsWith(text));
  assert.equal((await handOff(yes)).status, 200);
  const { env, ...seen } = JSON.parse((await latest()).output);
  assert.deepEqual(seen, { args: [HOSTILE, `--file=${document.path}`, 'full', '{}'], cwd: relay.project, input: sha256(message) });
  assert.deepEqual([env.includes('PATH'), env.filter((name) => /^STEMMA_(?!\w+_PORT$)/.test(name))], [true, []]);
  assert.deepEqual(namesIn(relay, '.'), ['docs', 'pid']);
});

test('only the config file defines a target, and a profile names its default', async (t) => {
  const { relay } = await startRelay(t, { config: '[[targets]]\nname = "Issue"\ncommand = ["cat"]\n' });
  const { profile, targets } = await relay.ok('GET', '/api/relay');
  assert.deepEqual(targets.map(({ name }) => name), ['feature', 'spec-kit', 'openspec', 'Issue']);
  assert.deepEqual(targets[3], { name: 'Issue', kind: 'command' });

  const { handOff } = await cleared(relay);
  assert.deepEqual(refusal(await handOff({ target: { name: 'mine', command: ['true'] } })), [400, 'invalid_field']);
  assert.deepEqual(refusal(await handOff({ target: 'cat' })), [400, 'unknown_target']);
  const choose = (default_target) => relay.request('PUT', `/api/profiles/${profile.id}/settings`, { default_target });
  assert.deepEqual(refusal(await choose('jira')), [400, 'unknown_target']);
  assert.equal((await choose('issue')).body.default_target, 'Issue');
  const workflow = await relay.ok('GET', `/api/workflows/${(await handOff()).body.workflow_id}`);
  assert.match(workflow.output, /^# Handoff: Tide tables.*Boats leave at dawn.$/s);

  const file = join(relay.folder, 'bad.toml');
  for (const [table, message] of [
    ['name = "a"', /either a `url` or a `command`/],
    ['name = "Feature"\ncommand = ["true"]', /taken/],
    ['name = "a"\ncommand = "gh issue create"', /`command` must be an array/],
    ['name = "a"\ncommand = ["{title}"]', /no placeholder/],
    ['name = "a"\nurl = "localhost:8420"', /needs a `url` like/],
    ['name = "a"\nshell = true', /`shell` is no setting/],
  ]) {
    writeFileSync(file, `[[targets]]\n${table}\n`);
    const { stderr } = spawnSync(BINARY, ['serve', '--no-open', '--port', '0', '--config', file], { env: relay.env, cwd: relay.project, encoding: 'utf8' });
    assert.match(stderr, message);
  }
});
