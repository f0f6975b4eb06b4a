// Runs the tutorials' commands with the archive, in a bare folder and a cleared environment. What a tutorial has the
// reader do in the app is done through the API. scripts/package runs this, so it needs no npm package.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const unpacked = mkdtempSync(join(tmpdir(), 'stemma-'));
after(() => rmSync(unpacked, { recursive: true }));
execFileSync('tar', ['-xf', process.env.STEMMA_ARCHIVE, '-C', unpacked, '--strip-components=1']);

/** A reader with a new home folder, who goes through the `sh` blocks of a tutorial in order. */
function startReading(t, name) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'stemma-')));
  const [data, cwdFile] = [join(home, 'data/stemma'), join(home, 'cwd')];
  for (const folder of [data, join(home, 'bin')]) mkdirSync(folder, { recursive: true });
  for (const opener of ['xdg-open', 'open']) writeFileSync(join(home, 'bin', opener), '#!/bin/sh\n', { mode: 0o755 });
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Reader\nemail = reader@example.com\n');
  writeFileSync(join(data, 'config.toml'), 'port = 0');
  writeFileSync(cwdFile, home);
  const env = { HOME: home, XDG_DATA_HOME: join(home, 'data'), PATH: `${home}/bin:${unpacked}/bin:/usr/bin:/bin`, STEMMA_OLLAMA_PORT: '0', STEMMA_LM_STUDIO_PORT: '0' };
  const contact = () => JSON.parse(readFileSync(join(data, 'contact.json'), 'utf8'));
  const text = readFileSync(join(unpacked, 'share/doc/stemma/docs', name), 'utf8');
  const blocks = [...text.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block]) => block);
  t.after(() => {
    if (existsSync(join(data, 'contact.json'))) process.kill(contact().pid, 'SIGKILL');
    rmSync(home, { recursive: true, maxRetries: 5 });
    assert.deepEqual(blocks, [], 'every block was run');
  });

  /** `address` is the first one that the block prints, and `ended` gives its output. */
  function start() {
    const block = blocks.shift();
    const shell = spawn('/bin/sh', ['-ec', `${block}pwd > "$HOME/cwd"`], { cwd: readFileSync(cwdFile, 'utf8').trim(), env });
    const address = Promise.withResolvers();
    let output = '';
    for (const stream of [shell.stdout, shell.stderr]) {
      stream.on('data', (piece) => {
        const found = /http:\S+(?=\s)/.exec((output += piece));
        if (found) address.resolve(found[0]);
      });
    }
    const closed = once(shell, 'close');
    return {
      address: () => Promise.race([address.promise, closed.then(() => assert.fail(output))]),
      async ended() {
        assert.equal((await closed)[0], Number(/# exits with (\d)/.exec(block)?.[1] ?? 0), `${block}\n${output}`);
        return output;
      },
    };
  }

  async function call(path, body) {
    const { origin, token } = contact();
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`${origin}/api/brainstorm/sessions${path}`, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
    assert(response.ok, `${path}: ${await response.clone().text()}`);
    return response.json();
  }

  return {
    start,
    call,
    run: () => start().ended(),
    read: (path) => readFileSync(join(home, path), 'utf8'),
    command: (id, type, fields) => call(`/${id}/commands`, { id: randomUUID(), type, ...fields }),
    async document(id) {
      const [document] = (await call(`/${id}`)).artifacts;
      return { artifact_id: document.id, version_id: document.head };
    },
  };
}

test('design a change', async (t) => {
  const reader = startReading(t, 'tutorial-design.md');
  await reader.run();
  const page = await fetch(await reader.start().address());
  assert.match(await page.text(), /Loading Stemma/);

  const { id } = await reader.call('', {});
  await reader.command(id, 'add_document', { title: 'Berth holds', body: '# Berth holds\n\nA hold begins if `is_free()` says so.\n' });
  await reader.command(id, 'skip_review', await reader.document(id));
  const { feature_path } = await reader.call(`/${id}/handoff`, { artifact_path: (await reader.call(`/${id}`)).artifacts[0].path });
  assert.match(feature_path, /^docs\/features\/001-/);

  await reader.run();
  assert.match(await reader.run(), /error: `is_free\(\)` is gone/);
});

test("review a coding agent's plan", async (t) => {
  const reader = startReading(t, 'tutorial-plan.md');
  await reader.run();
  const sessionOf = async (round) => /\/s\/([\w-]+)/.exec(await round.address())[1];

  const first = reader.start();
  const id = await sessionOf(first);
  const plan = await reader.document(id);
  const { references } = await reader.call(`/${id}/references/${plan.artifact_id}`);
  assert.match(references.find(({ text }) => text === 'book_bert()').suggestion, /^book_berth/);
  await reader.command(id, 'add_comment', { ...plan, quote: 'ten minutes', text: 'Make it fifteen.' });
  await reader.command(id, 'sign_off', { ...plan, verdict: 'request_changes' });
  assert.match(await first.ended(), /ten minutes.*Make it fifteen/s);

  const second = reader.start();
  assert.equal(await sessionOf(second), id);
  await reader.command(id, 'sign_off', { ...(await reader.document(id)), verdict: 'approve' });
  await second.ended();

  await reader.run();
  assert.match(reader.read('.claude/settings.json'), /hook claude-code/);
});

test('grow a story', async (t) => {
  const reader = startReading(t, 'tutorial-story.md');
  await reader.run();
  await reader.start().address();
  const { id } = await reader.call('', { topic: 'The light', playbook: 'story' });
  await reader.command(id, 'add_document', { title: 'Landfall', body: '# Landfall\n\nMara came home.\n', doc_type: 'chapter' });
  assert.match(await reader.run(), /^landfall\.md$/m);
});
