import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { startMcp } from '../support/mcp.js';
import { callTool, verdict } from '../support/mock_model.js';
import { Session, SESSIONS, startRelay, startSession } from '../support/relay.js';
import { startOnReleased } from '../support/released.js';
import { join } from '../support/team.js';
import { bodyOf, designWithReasons, FILES, PATH } from '../support/why.js';

const labels = (nodes) => nodes.map(({ kind, status, label }) => `${kind === 'finding' ? kind : (status ?? kind)}: ${label}`);

test('why', async (t) => {
  const { relay, model } = await startRelay(t, { files: { ...FILES, 'docs/old.md': '\ufeff# Old notes\r\n\r\nSee `book()` in `src/booking.py`.\r\n' } });
  const project = `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}`;
  const [ada, viewer] = [await join(relay, 'ada'), await join(relay, 'viewer', 'viewer')];
  const { session, document } = await designWithReasons(ada, model);
  const ask = (query) => viewer.request('GET', `${session.path}/why/${document.id}?${new URLSearchParams(query)}`);
  const why = async (quote) => (await ask({ quote })).body.steps;
  const secret = await ada.createSession({ topic: 'Smugglers', private: true });
  await secret.addDocument('Smugglers', '# Smugglers\n\nThey use `src/booking.py`.\n');
  await secret.command('add_decision', { text: 'Smugglers edit booking.py.' });

  await t.test('a sentence of a reply has its message, its decisions and what was read', async () => {
    const [step, ...earlier] = await why('live in SQLite');
    assert.deepEqual([step.version.by, step.version.number, earlier], [{ kind: 'model', name: 'mock' }, 1, []]);
    assert.deepEqual(labels(step.asked_by), ['message: In SQLite']);
    const [{ question, options, decisions }] = step.decided_in_turn;
    assert.deepEqual(labels([question, ...options, ...decisions]), [
      'question: Where do holds live?',
      'chosen: In SQLite',
      'rejected: In Redis',
      'chosen: Holds are rows that booking.py writes.',
      'rejected: Redis: one more server to run.',
    ]);
    assert.deepEqual([question, ...options].map(({ by }) => `${by.kind} ${by.name}`), ['model mock', 'person ada', 'person ada']);
    assert.deepEqual(labels(step.standing.flatMap((each) => each.decisions)), ['assumed: One harbour has one desk.']);
    assert.deepEqual(step.read.map(({ path, title }) => path ?? title), ['src/booking.py', 'Short holds']);
  });

  await t.test('a finding, a comment and a hand', async () => {
    const told = async (quote) => (await why(quote)).map(({ version, replaced, asked_by }) => [version.by.name, replaced, ...labels(asked_by)]);
    assert.deepEqual(await told('harbour master'), [['mock', 'The desk is told.', 'finding: It does not say who is told.']]);
    assert.deepEqual(await told('ten minutes'), [['ada', 'A hold lasts a while.', 'comment: Say how long.']]);
    assert.deepEqual(await told('Each lapse'), [['ada', 'Nothing is logged.']]);
    await session.command('edit', { artifact_id: document.id, base: document.head, body: document.body.replace('The harbour master is told.', 'Nobody is.') });
    await session.command('edit', { artifact_id: document.id, base: (await session.get()).artifacts[0].head, body: `${document.body}\nThe end.\n` });
    assert.deepEqual((await why('harbour master')).map(({ role, version }) => [role, version.by.name]), [['put_back', 'ada'], ['wrote', 'mock']]);
  });

  await t.test('a question that fits no sentence is refused', async () => {
    for (const query of [{ quote: 'submarine' }, { quote: ' is ' }, { start: 9999 }, { start: -1 }, { quote: 'hold', start: 0 }])
      assert.equal((await ask(query)).body.error.code, 'invalid_parameter', JSON.stringify(query));
    assert.equal((await ask({ version_id: 'none' })).body.error.code, 'version_not_found');
    assert.equal((await ask({})).body.sentence, 'Berth holds');
  });

  await t.test('the graphs come in pages, and hold only what the reader may see', async () => {
    const fork = new Session(ada, (await ada.ok('POST', `${session.path}/fork`, { message_id: (await session.get()).messages.at(-1).id })).id);
    for (const path of [`${session.path}/graph`, `${project}/graph`]) {
      const whole = await viewer.ok('GET', path);
      const pages = [await viewer.ok('GET', `${path}?limit=3`)];
      while (pages.at(-1).next) pages.push(await viewer.ok('GET', `${path}?limit=3&cursor=${pages.at(-1).next}`));
      assert(pages.length > 1);
      assert.deepEqual(pages.flatMap(({ nodes }) => nodes), whole.nodes);
      assert.deepEqual(new Set(pages.flatMap(({ edges }) => edges)), new Set(whole.edges));
      assert.equal((await viewer.request('GET', `${path}?cursor=3.nonsense`)).body.error.code, 'cursor_mismatch');
    }
    const seen = async (person) => (await person.ok('GET', `${project}/graph`)).nodes.filter(({ kind }) => kind === 'session').map(({ opens }) => opens.session_id);
    assert.deepEqual([await seen(ada), await seen(relay)], [[session.id, secret.id, fork.id], [session.id, fork.id]]);
    assert((await viewer.ok('GET', `${project}/graph`)).edges.some(({ kind }) => kind === 'forked'));
    await fork.command('set_private', { private: true });
    assert.deepEqual(await seen(viewer), [session.id]);
    await ada.ok('DELETE', fork.path);
    assert.deepEqual(await seen(ada), [session.id, secret.id]);
    assert.equal((await ada.request('GET', `${fork.path}/graph`)).body.error.code, 'session_deleted');
  });

  await t.test('from the code: the API, the command line and MCP list nothing private', async () => {
    const listed = ({ designs, decisions }) => [...designs.map(({ path }) => path), ...decisions.map(({ text }) => text)];
    const expected = [PATH, 'docs/old.md', 'Holds are rows that booking.py writes.'];
    assert.deepEqual(listed(await ada.ok('GET', `${project}/why?name=src/booking.py`)), expected);
    assert.deepEqual(listed(await viewer.ok('GET', `${project}/why?name=src/booking.py`)), expected.toSpliced(1, 1));
    assert.equal((await ada.request('GET', `${project}/why?name=`)).status, 400);

    const run = (args, cwd) => relay.run(['why', ...args, '--data', relay.data], cwd);
    assert.deepEqual(listed(JSON.parse((await run(['booking.py', '--format', 'json'], `${relay.project}/src`)).stdout)), expected);
    assert.equal((await run(['book()'])).stdout, 'Old notes  (docs/old.md)\n  line 3: See `book()` in `src/booking.py`.\n');
    assert.equal((await run(['unheard_of'])).stdout, 'No design or decision names unheard_of.\n');
    const found = await (await startMcp(t, relay)).call('why', { name: `${relay.project}/src/booking.py` });
    assert.deepEqual(listed(found), expected);
    assert(found.designs[0].address.includes(session.id));

    mkdirSync(`${relay.folder}/other/docs`, { recursive: true });
    writeFileSync(`${relay.folder}/other/docs/a.md`, '# Sails\n\nCall `hoist()`.\n');
    assert.match((await run(['hoist'], `${relay.folder}/other`)).stdout, /^Sails {2}\(docs\/a.md\)/);
    assert.equal((await relay.ok('GET', '/api/relay')).profiles.length, 1);
  });
});

test('an answer names what was asked of the writer, and no file that it never saw', async (t) => {
  const { relay, model, session } = await startSession(t, { files: { 'old.py': 'A = 1\n', 'new.py': 'B = 1\n' } });
  const told = async (asked, quote) => {
    const { artifacts } = await asked.until((detail) => detail.artifacts.length > 0);
    const [{ asked_by, read }] = (await relay.ok('GET', `${asked.path}/why/${artifacts[0].id}?quote=${quote}`)).steps;
    await asked.reviewed();
    return [...labels(asked_by), ...read.map(({ path }) => path)];
  };
  const reading = (path) => callTool('read_file', { path });

  model.script(reading('old.py'), { text: 'First try.' }, reading('new.py'), callTool('write_file', { path: PATH, content: '# Holds\n\nThey lapse.\n' }), { text: 'Done.' }, verdict());
  await session.turn('regenerate', { message_id: (await session.say('Design holds')).id });
  assert.deepEqual(await told(session, 'lapse'), ['message: Design holds', 'new.py']);

  const chapter = [{ text: '# Out\n\nShe rows.\n' }, verdict()];
  const [pressed, said] = [await relay.createSession({ playbook: 'story' }), await relay.createSession({ playbook: 'story' })];
  model.script({ text: 'A ferry, then.' }, ...chapter);
  await pressed.say('A story about a ferry');
  await pressed.command('write_chapter', { instructions: 'Keep it dry.' });
  assert.deepEqual(await told(pressed, 'rows'), ['request: Keep it dry.']);
  model.script(reading('old.py'), callTool('write_chapter', { instructions: 'A storm.' }), { text: 'Soon.' }, ...chapter);
  await said.say('Begin with a storm');
  assert.deepEqual(await told(said, 'rows'), ['message: Begin with a storm']);
});

for (const release of ['1', 'format_1']) {
  test(`every line that release ${release} stored has an answer`, async (t) => {
    const { relay, model } = await startOnReleased(t, release);
    const askers = new Set();
    for (const { id } of await relay.ok('GET', SESSIONS)) {
      const { artifacts, ideas } = await relay.ok('GET', `${SESSIONS}/${id}`);
      for (const artifact of [...artifacts, ...ideas]) {
        const body = await bodyOf(new Session(relay, id), artifact);
        for (const { index } of [...body.matchAll(/^\S/gm)].slice(0, 6)) {
          const { sentence, steps } = await relay.ok('GET', `${SESSIONS}/${id}/why/${artifact.id}?start=${Buffer.byteLength(body.slice(0, index))}`);
          assert(body.startsWith(sentence, index), sentence);
          steps[0].asked_by.forEach(({ kind }) => askers.add(kind));
        }
      }
    }
    // The first release's sessions were written by hand.
    assert.deepEqual([...askers].sort(), release === '1' ? [] : ['message', 'request']);
    assert.deepEqual(model.requests, []);
  });
}
