// A session's references, the code that they open, and progress after a handoff, through real git.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BOOKING, openHolds } from '../support/berths.js';
import { startSession } from '../support/relay.js';
import { join } from '../support/team.js';

const statuses = ({ references }) => Object.fromEntries(references.map(({ text, status }) => [text, status]));

test('references are as check gives them, and those who cannot edit learn only their statuses', async (t) => {
  const { relay, session } = await startSession(t);
  const { repository, base, document, rename } = await openHolds(relay, session);
  const commit = rename();
  const route = `${session.path}/references/${document.id}`;
  const answer = await relay.ok('GET', route);
  assert.equal(answer.base, base);
  assert.deepEqual(answer.references, repository.json().documents[0].references);
  assert.deepEqual(answer.references[1].removal, { commit, subject: 'Say keep', is_rename: true });

  const commenter = await join(relay, 'commenter', 'commenter');
  const withheld = await commenter.ok('GET', route);
  assert.deepEqual(statuses(withheld), statuses(answer));
  assert.doesNotMatch(JSON.stringify(withheld), /keep|booking\.py|rates\.py/);

  const body = '`keep_night()`, `.env`, `local/notes.py`, `hidden_helper()`, `HARBOUR_KEY`, `../data/stemma.db`';
  const [found, ...hidden] = (await relay.ok('POST', route, { body })).references;
  assert.equal(found.status, 'found');
  assert.deepEqual(hidden.filter(({ status, suggestion }) => status !== 'absent' || suggestion), []);
  assert.equal((await session.get()).artifacts[0].head, document.head);
  assert.equal((await relay.request('GET', `${session.path}/references/${session.id}`)).body.error.code, 'artifact_not_found');

  const secret = await relay.createSession({ private: true });
  const fileless = await secret.addDocument('Quiet', 'It calls `book()` and `bok_berth_now()`.\n');
  assert.deepEqual(statuses(await relay.ok('GET', `${secret.path}/references/${fileless.id}`)), { 'book()': 'found', 'bok_berth_now()': 'absent' });
});

test('code is shown with its changes and as it was, and what is hidden looks missing', async (t) => {
  const { relay, session } = await startSession(t);
  const { repository, base, rename } = await openHolds(relay, session);
  const code = (query) => relay.request('GET', `${session.path}/code?${new URLSearchParams(query)}`);
  const path = 'berths/booking.py';
  rename();
  const now = (await code({ path, since: base })).body;
  assert.equal(now.lines[10], 'def keep_night(berth, night):');
  assert.deepEqual(now.changes, [
    { line: 7, added: 1, removed: ['    hold_night(berth, night)'] },
    { line: 11, added: 1, removed: ['def hold_night(berth, night):'] },
  ]);
  assert.deepEqual((await code({ path, commit: base })).body.lines, BOOKING.trimEnd().split('\n'));
  assert.deepEqual((await code({ path: 'berths/' })).body.entries, ['berths/fees/', path]);
  assert.deepEqual((await code({})).body.entries, ['berths/', 'docs/', '.gitignore']);

  const windows = repository.commit('Odd files', {
    'crlf.py': '\ufeffa = 1\r\nb = 2\r\n',
    'latin.py': Buffer.from('caf\xe9 = 1\n', 'latin1'),
    'logo.png': Buffer.from([137, 80, 0, 0]),
    'long.py': `${'value = 1\n'.repeat(50_000)}${'x'.repeat(5000)}\n`,
    'settings.txt': 'TOKEN=tern-9876543210-tern\n',
    'copy.py': '# HARBOUR_KEY=sk-seagull-0123456789\n',
  });
  const crlf = (await code({ path: 'crlf.py', since: windows })).body;
  assert.deepEqual([crlf.lines, crlf.changes], [['a = 1', 'b = 2'], []]);
  assert.deepEqual((await code({ path: 'latin.py' })).body.lines, ['caf\ufffd = 1']);
  assert.equal((await code({ path: 'logo.png' })).body.error.code, 'not_text');
  const long = (await code({ path: 'long.py', line: 50_001 })).body;
  assert.deepEqual([long.is_cut, long.line_count, long.first_line + long.lines.length - 1, long.lines.at(-1).length], [true, 50_001, 50_001, 1001]);
  assert(long.lines.length < 11_000);

  repository.git('mv', 'settings.txt', 'berths/prod.env');
  repository.commit('Hide the token', { 'copy.py': '# Nothing\n' });
  const missing = await code({ path: 'nothing.py' });
  assert.equal(missing.status, 404);
  for (const query of [{ path: '.env' }, { path: '.env', commit: base }, { path: 'local/notes.py' }, { path: 'local' }, { path: '.git/config' }, { path: 'settings.txt', commit: windows }])
    assert.deepEqual((await code(query)).body, missing.body, JSON.stringify(query));
  assert.doesNotMatch(JSON.stringify((await code({ path: 'copy.py', since: windows })).body), /seagull/);
  assert((await code({ path: '../config.toml' })).status >= 400);
  repository.write({ [path]: 'stashed = 1\n' });
  repository.git('stash');
  assert.equal((await code({ path, commit: 'stash' })).body.error.code, 'commit_not_found');
});

test('a handoff shows what has been built and what has gone stale, also after a restart', async (t) => {
  const { relay, session } = await startSession(t);
  const text = '# Queue\n\nAdd `expire_waiting_list()` in `berths/queue.py`, and `notify_skipper()`. `expire_waiting_list()` frees a berth.\n\nIt uses `hold_night()`, `book()` and `MAX_NIGHTS`. Make it `refund_berth(berth, share)`.\n';
  const { repository, handOff } = await openHolds(relay, session, text);
  const id = await handOff();
  const { profile } = await relay.ok('GET', '/api/relay');
  const counts = async () => (await relay.ok('GET', `/api/profiles/${profile.id}/progress`)).map((each) => [each.workflow_id, each.built, each.to_build, each.gone, each.changed]);
  assert.deepEqual(await counts(), [[id, 0, 4, 0, 0]]);

  repository.write({
    'berths/queue.py': 'def expire_waiting_list():\n    pass\n',
    'berths/booking.py': BOOKING.replaceAll('hold_night', 'keep_night').replace('refund_berth(berth)', 'refund_berth(berth, share)'),
  });
  await relay.restart();
  assert.deepEqual(await counts(), [[id, 3, 1, 1, 1]]);
  const viewer = await join(relay, 'viewer', 'viewer');
  const { references } = await viewer.ok('GET', `/api/workflows/${id}/progress`);
  assert.deepEqual(Object.fromEntries(references.map((each) => [each.text, each.standing])), {
    'expire_waiting_list()': 'built',
    'berths/queue.py': 'built',
    'notify_skipper()': 'to_build',
    'hold_night()': 'gone',
    'book()': 'changed',
    'refund_berth(berth, share)': 'built',
  });
  assert.doesNotMatch(JSON.stringify(references), /keep_night|booking\.py/);
});
