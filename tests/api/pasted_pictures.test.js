import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join as joinPath } from 'node:path';
import { test } from 'node:test';
import { importFile } from '../support/import.js';
import { addPicture, addressesIn, fetchPicture, pasted, PICTURE, png } from '../support/pictures.js';
import { eventually, Session, startRelay, startSession } from '../support/relay.js';
import { backUp } from '../support/restore.js';
import { join } from '../support/team.js';
import { filesHolding, keepBusy, textAt } from '../support/traces.js';

const hex = (text) => ({ data: Buffer.from(text.replaceAll(' ', ''), 'hex').toString('base64') });
const WEBP = '52494646 00000000 57454250';
const showing = (address) => `# Buoys\n\n![buoy](${address})\n`;
const onDisk = (relay) => filesHolding(relay.project, 'Comment\0buoy').sort();

async function edit(session, body) {
  const [{ id, head }] = (await session.get()).artifacts;
  await session.command('edit', { artifact_id: id, base: head, body });
}

test('a picture is judged by its bytes, and the log holds only its name', async (t) => {
  const { relay, model, session } = await startSession(t);
  const listener = await relay.listen();
  model.otherwise = { text: 'Seen.' };
  const pictures = [
    { ...PICTURE, name: 'a.gif', file: '../x.png', width: 1 },
    hex('ffd8 ffe0 0004 4142 ff ffc2 0011 08 0020 0030'),
    hex('474946383961 3000 2000'),
    hex(`${WEBP} 56503820 00000000 000000 9d012a 3000 2000`),
    hex(`${WEBP} 5650384c 00000000 2f 2fc00700 0000000000`),
    hex(`${WEBP} 56503858 0a000000 00000000 2f0000 1f0000`),
  ];
  await session.turn('send_message', { content: '', pictures });
  const { messages, session: summary } = await session.get();
  const shown = messages[0].parts.filter(({ type }) => type === 'data-picture').map(({ data }) => `${data.file.slice(37)} ${data.width}x${data.height}`);
  assert.deepEqual(shown, ['png 300x200', 'jpeg 48x32', 'gif 48x32', 'webp 48x32', 'webp 48x32', 'webp 48x32']);
  assert.equal(summary.topic, 'a.gif');
  assert.equal(await fetchPicture(session, (await addressesIn(session))[0]), PICTURE.data);
  assert(!JSON.stringify([await session.events(), listener.frames, messages]).includes(PICTURE.data.slice(0, 40)));

  const padded = (name, size) => pasted(name, Buffer.concat([png(name), Buffer.alloc(size)]));
  const refused = [
    ['not_a_picture', [pasted('a', Buffer.from('<svg/>'))]],
    ['not_a_picture', [pasted('a', png('a').subarray(0, 20))]],
    ['not_a_picture', [{ data: `!${PICTURE.data}` }]],
    ['picture_too_large', [pasted('a', png('a', 8001, 1))]],
    ['picture_too_large', [padded('a', 3_750_000)]],
    ['too_many_pictures', Array(11).fill(PICTURE)],
    ['too_many_pictures', Array(5).fill(padded('a', 3_100_000))],
  ];
  const { seq } = await session.get();
  for (const [code, bad] of refused) assert.equal((await session.attempt('send_message', { content: 'x', pictures: bad })).body.error.code, code);
  assert.equal((await session.get()).seq, seq);
});

test('it shares its session\'s privacy, trash and erasure, and its file is there only while the document\'s is', async (t) => {
  const { relay } = await startRelay(t, { files: { 'README.md': '# Harbour\n' } });
  const vera = await join(relay, 'vera', 'viewer');
  const [session, other] = [await relay.createSession({ private: true }), await relay.createSession()];
  const address = await addPicture(session);
  const { path } = await session.addDocument('Buoys', showing(address));
  await other.addDocument('Guess', showing(address));
  assert.deepEqual([await fetchPicture(session, address, vera), await fetchPicture(other, address), onDisk(relay)], [404, 404, []]);
  await edit(other, '# Guess\n');

  const beside = [joinPath(dirname(path), address)];
  await session.command('set_private', { private: false });
  assert.deepEqual([await fetchPicture(session, address, vera), onDisk(relay)], [PICTURE.data, beside]);
  assert.equal(readFileSync(joinPath(relay.project, beside[0]), 'base64'), PICTURE.data);
  await edit(session, '# Buoys\n\nNone.\n');
  assert.deepEqual(onDisk(relay), []);
  await edit(session, showing(address));
  assert.deepEqual(onDisk(relay), beside);
  await session.command('set_private', { private: true });
  assert.deepEqual(onDisk(relay), []);

  await relay.ok('DELETE', session.path);
  assert.equal(await fetchPicture(session, address), 404);
  await relay.ok('POST', `/api/trash/${session.id}/restore`);
  assert.equal(await fetchPicture(session, address), PICTURE.data);
  await relay.ok('DELETE', session.path);
  await relay.ok('DELETE', `/api/trash/${session.id}`);
  await eventually(() => filesHolding(relay.data, 'Comment\0buoy').length === 0);
});

test('a file that git tracks, or that another document shows, stays', async (t) => {
  const { relay, session } = await startSession(t);
  const address = await addPicture(session);
  const { path } = await session.addDocument('Buoys', showing(address));
  const neighbour = joinPath(dirname(path), 'other.md');
  relay.write(neighbour, showing(address));
  await edit(session, '# Buoys\n');
  assert.equal(onDisk(relay).length, 1);
  relay.write(neighbour, '# Other\n');
  await edit(session, showing(address));
  relay.git('init', '-q', '-b', 'main');
  relay.git('add', '.');
  await edit(session, '# Buoys\n\nGone.\n');
  assert.equal(onDisk(relay).length, 1);
});

test('a message that is taken back loses the pictures that nothing else has', async (t) => {
  const { relay, model, session } = await startSession(t);
  const inDocument = await addPicture(session);
  const finish = await keepBusy(session, model);
  const message_id = await session.command('send_message', { content: '', pictures: [pasted('passport'), PICTURE] });
  const [address] = await addressesIn(session);
  assert.notDeepEqual(filesHolding(relay.data, 'Comment\0passport'), []);
  await session.command('withdraw_message', { message_id });
  assert.deepEqual([await fetchPicture(session, address), await fetchPicture(session, inDocument)], [404, PICTURE.data]);
  for (const trace of ['Comment\0passport', address.slice(9)]) await eventually(() => filesHolding(relay.data, trace).length === 0, trace);
  await session.post('put_back', { id: randomUUID(), steps: [], picture: pasted('passport') });
  assert.equal(await fetchPicture(session, address), 404);
  await finish();
});

test('pictures go with a fork, a backup, the exports and an import', async (t) => {
  const { relay, model, session } = await startSession(t);
  model.otherwise = { text: 'Seen.' };
  const reply = await session.turn('send_message', { content: 'Look', pictures: [PICTURE] });
  const [first] = await addressesIn(session);
  const later = await addPicture(session, pasted('wreck'));
  await session.addDocument('Buoys', showing(later));
  const both = async (holder) => [await fetchPicture(holder, first), await fetchPicture(holder, later)];
  const all = [PICTURE.data, pasted('wreck').data];

  const fork = new Session(relay, (await session.post('fork', { message_id: reply.id })).body.id);
  assert.deepEqual(await both(fork), [PICTURE.data, 404]);
  await (await backUp(relay))();
  assert.deepEqual(await both(session), all);

  const exported = (format, from = session) => textAt(from.relay, `${from.path}/export?format=${format}`);
  const page = await exported('html');
  assert(all.every((data) => page.includes(`data:image/png;base64,${data}`)));
  assert.match(await exported('docx'), /word\/media\/diagram2\.png/);
  assert((await exported('markdown')).includes(`![buoy](${first})`));

  const file = await exported('json');
  const { relay: elsewhere } = await startRelay(t);
  const { session: imported } = await importFile(elsewhere, 'a.json', file);
  assert.deepEqual([await both(imported), await exported('json', imported)], [all, file]);
  assert.equal(filesHolding(elsewhere.project, 'Comment\0wreck').length, 1);
  const forged = file.replaceAll(session.id, randomUUID()).replace(PICTURE.data, pasted('forged').data);
  const report = await importFile(elsewhere, 'b.json', forged);
  assert.deepEqual([await both(report.session), report.entries[0].warnings], [[404, all[1]], ['Pictures that the file names and lacks: 1.']]);
});

test("a private document's pictures go with its handoff, to a folder and to a program", async (t) => {
  const config = `[[targets]]\nname = "reader"\ncommand = ["sh", "-c", "base64 -w0 $(dirname $0)/pictures/*", "{path}"]`;
  const { relay } = await startRelay(t, { config });
  for (const target of ['reader', 'feature']) {
    const session = await relay.createSession({ private: true });
    const address = await addPicture(session);
    const { id, path } = await session.addDocument(target, showing(address));
    await session.command('skip_review', { artifact_id: id });
    const { pictures } = (await session.post('handoff/preview', { artifact_path: path, target })).body;
    const { feature_path } = await relay.ok('POST', `${session.path}/handoff`, { artifact_path: path, target });
    assert.deepEqual(pictures, [joinPath(feature_path || dirname(path), address)]);
    assert.equal(readFileSync(joinPath(relay.project, pictures[0]), 'base64'), PICTURE.data);
    if (target === 'reader') assert(JSON.stringify(await session.events()).includes(PICTURE.data));
  }
});
