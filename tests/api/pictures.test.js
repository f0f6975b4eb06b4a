import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { startRelay } from '../support/relay.js';
import { join } from '../support/team.js';
import { zipEntry } from '../support/zip.js';

const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0rest', 'latin1');
const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>document.title = 1</script></svg>';

test('a picture is given only if a model may see it and, to a viewer, only if the document shows it', async (t) => {
  const pictures = Object.fromEntries(['docs/图 1.PNG', 'other.png', 'ignored.png', '.secrets/a.png'].map((path) => [path, PNG]));
  const files = { ...pictures, 'docs/plans/a.svg': SVG, 'code.py': SVG, 'fake.png': 'text', '.gitignore': 'ignored.png\n' };
  const { relay } = await startRelay(t, { files: { ...files, 'huge.png': Buffer.concat([PNG, Buffer.alloc(10_000_000)]) } });
  relay.write('../outside.png', PNG);
  symlinkSync('code.py', joinPath(relay.project, 'link.svg'));
  symlinkSync('ignored.png', joinPath(relay.project, 'link.png'));
  const shown = ['../%E5%9B%BE%201.PNG?raw=true', '/docs/plans/a.svg', './a.svg'];
  const barred = ['/ignored.png', '/.secrets/a.png', '/code.py', '/fake.png', '/link.svg', '/link.png', '../../../outside.png', 'a.svg%00.png', 'gone.png'];
  const images = [...shown, ...barred, '/huge.png'].map((address) => `![x](${address})`).join('\n\n');
  const session = await relay.createSession();
  const { id } = await session.addDocument('Tides', `${images}\n\n\`![x](/other.png)\` [x](/other.png) <!-- ![x](/other.png) -->`);
  const viewer = await join(relay, 'vera', 'viewer');
  const get = (who, address, document = id) =>
    fetch(`${relay.origin}${session.path}/picture?${new URLSearchParams({ document, address })}`, { headers: { authorization: `Bearer ${who.token}` } });

  const png = await get(viewer, shown[0]);
  assert.equal(png.headers.get('content-type'), 'image/png');
  assert.deepEqual(Buffer.from(await png.arrayBuffer()), PNG);
  for (const address of shown.slice(1)) {
    const { headers } = await get(viewer, address);
    assert.deepEqual([headers.get('content-type'), headers.get('content-disposition')], ['image/svg+xml', 'attachment']);
    assert.match(headers.get('content-security-policy'), /^sandbox; default-src 'none'/);
  }

  const refusal = await (await get(viewer, '/other.png')).text();
  assert.match(refusal, /file_not_found/);
  for (const who of [viewer, relay]) for (const address of barred) assert.equal(await (await get(who, address)).text(), refusal, address);
  assert.equal((await get(relay, '/other.png')).status, 200);
  assert.equal((await get(relay, shown[0], session.id)).status, 404);
  assert.equal((await get(viewer, '/huge.png')).status, 413);
});

test("the relay's Word file and web page have the project's pictures, and none that is hidden", async (t) => {
  const map = readFileSync(joinPath(import.meta.dirname, '../../web/icon-192.png'));
  const { relay } = await startRelay(t, { files: { 'docs/map.png': map, 'ignored.png': map, '.gitignore': 'ignored.png\n' } });
  const session = await relay.createSession();
  const { id } = await session.addDocument('Tides', '![Map](../map.png) ![Secret](/ignored.png)');
  const get = (format) => fetch(`${relay.origin}${session.path}/export?format=${format}`, { headers: { authorization: `Bearer ${relay.token}` } });
  const word = Buffer.from(await (await get('docx')).arrayBuffer());
  assert.deepEqual([...zipEntry(word, 'word/document.xml').matchAll(/descr="(.*?)"/g)].map(([, name]) => name), ['Map']);
  const page = await (await get('html')).text();
  assert(page.includes(`["picture:${id}/../map.png",false,"data:image/png;base64,${map.toString('base64')}"`));
  assert(!page.includes(`picture:${id}//ignored.png`));
});
