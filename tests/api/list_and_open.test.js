import assert from 'node:assert/strict';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { catchOpened } from '../support/plans.js';
import { eventually, startRelay } from '../support/relay.js';
import { agentOf, join } from '../support/team.js';

test('`list` and `open` find the way back to a session', async (t) => {
  const { relay } = await startRelay(t, { driver: null, files: { 'docs/雨 夜.md': '# Rain\n', 'src/a.py': '' } });
  const opened = catchOpened(relay);
  const run = (args, cwd) => relay.run([...args, '--data', relay.data], cwd);
  const printed = async (args, cwd) => {
    const { status, stdout, stderr } = await run(args, cwd);
    assert.equal(status, 0, stderr);
    return stdout.trimEnd();
  };
  const list = async (cwd) => JSON.parse(await printed(['list', '--format', 'json'], cwd));
  const ann = await join(relay, 'ann');
  const session = await relay.createSession({ topic: 'Tides \x1b[2J' });
  const document = await session.addDocument();
  await session.command('skip_review', { artifact_id: document.id });
  const own = await relay.createSession({ private: true });
  const hers = await ann.createSession({ private: true });

  const inside = joinPath(relay.project, 'src');
  assert.deepEqual((await list(inside)).map(({ address, documents }) => [address, documents.map(({ gate }) => gate)]), [[own.address, []], [session.address, ['skipped']]]);
  const text = await printed(['list']);
  assert(text.includes(`${document.path}: skipped`) && text.includes(session.address) && !text.includes('\x1b'), text);
  assert.deepEqual(await list(relay.folder), []);
  const { profile, profiles } = await relay.ok('GET', '/api/relay');
  assert.equal(profiles.length, 1);

  assert.equal(await printed(['open', session.id.slice(0, 8)]), session.address);
  assert.match(await eventually(() => opened()[0]), new RegExp(`#token=.+&then=/s/${session.id}$`));
  assert(!opened()[0].includes(relay.token));
  assert.equal(await printed(['open', `${session.address}/ideas`], relay.folder), session.address);
  assert.equal(await printed(['open', `../${document.path}`], inside), `${session.address}/document/${document.id}?full`);
  assert.equal(await printed(['open']), `${relay.origin}/#/p/${profile.id}`);

  const taken = await printed(['open', 'docs/雨 夜.md']);
  assert.equal(await printed(['open', 'docs/雨 夜.md']), taken);
  relay.write('broken.md', Buffer.from([0xff, 0, 1]));
  for (const wanted of [hers.id, 'src/a.py', 'nothing.md', '../config.toml', 'broken.md']) assert.equal((await run(['open', wanted])).status, 1, wanted);
  assert.equal((await list()).length, 3);

  relay.env.STEMMA_TOKEN = (await agentOf(ann, profile.id)).token;
  const hosted = JSON.parse(await printed(['list', '--format', 'json', '--relay', relay.origin]));
  assert.deepEqual(hosted.filter(({ id }) => [session.id, own.id, hers.id].includes(id)).map(({ id }) => id), [session.id]);
  assert.equal(await printed(['open', document.path, '--relay', relay.origin]), `${session.address}/document/${document.id}?full`);
});
