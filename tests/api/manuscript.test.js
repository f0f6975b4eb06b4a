import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { importFile, post } from '../support/import.js';
import { Session, startRelay } from '../support/relay.js';
import { join as joinTeam } from '../support/team.js';
import { zip, zipEntry } from '../support/zip.js';

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (runs, style = 'a') => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs}</w:p>`;
/** A Chinese Word numbers its styles. */
const docx = (body, more) =>
  zip({
    'word/document.xml': `<w:document ${WORD} xmlns:r="r"><w:body>${body}</w:body></w:document>`,
    'word/styles.xml': `<w:styles ${WORD}><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>`,
    ...more,
  });

const chaptersOf = async ({ relay, path }) => (await relay.ok('GET', `${path}/chapters`)).chapters;
const textsOf = async (session) => (await chaptersOf(session)).map(({ path }) => session.relay.read(path));
const download = async ({ relay, path }, format) => {
  const headers = { authorization: `Bearer ${relay.token}` };
  return Buffer.from(await (await fetch(`${relay.origin}${path}/export?part=manuscript&format=${format}`, { headers })).arrayBuffer());
};

test('a Word file becomes chapters, which go out as one file and come back the same', async (t) => {
  const { relay } = await startRelay(t);
  const file = docx(
    paragraph(run('雾港'), 'Title') +
      paragraph(run('第一章 ') + run('归来'), '1') +
      paragraph(`${run('她')}<w:del>${run('没有')}</w:del><w:ins>${run('终于')}</w:ins>${run('回', '<w:b/>')}${run('来', '<w:b/>')}${run('了', '<w:i/>')}${run('啊。')}`) +
      paragraph('<w:r><w:pict><rect hr="t"/></w:pict></w:r>') +
      paragraph(run('# 2 * 3 &lt;b&gt;')) +
      paragraph(run('第二章 灯塔'), '1') +
      paragraph(`${run('灯灭了。')}<w:r><w:footnoteReference w:id="7"/></w:r>`),
    { 'word/footnotes.xml': `<w:footnotes ${WORD}><w:footnote w:id="7">${paragraph(run('九点整。'))}</w:footnote></w:footnotes>` },
  );
  const { session, entries } = await importFile(relay, 'draft.docx', file);
  const texts = ['# 第一章 归来\n\n她终于**回来**<em>了</em>啊。\n\n---\n\n\\# 2 \\* 3 \\<b\\>\n', '# 第二章 灯塔\n\n灯灭了。[^1]\n\n[^1]: 九点整。\n'];
  assert.deepEqual(await textsOf(session), texts);
  assert.equal(entries[0].title, '雾港');
  assert.match(entries[0].warnings.join(), /Tracked deletions/);
  assert.deepEqual((await importFile(relay, 'again.docx', file)).outcomes, ['unchanged']);

  const word = await download(session, 'docx');
  assert.match(zipEntry(word, 'word/document.xml'), /"Title".*雾港.*"Heading1".*归来.*"Heading1".*灯塔/s);
  assert.match(zipEntry(word, 'word/styles.xml'), /pageBreakBefore.*firstLineChars="200"/s);
  for (const [name, content] of [['out.docx', word], ['out.md', await download(session, 'markdown')]]) {
    const fresh = await relay.createSession({ playbook: 'story' });
    await post(relay, name, content, `&session_id=${fresh.id}`);
    assert.deepEqual(await textsOf(fresh), texts, name);
  }

  await session.command('place_chapter', { artifact_id: (await chaptersOf(session))[0].id, number: 0 });
  const { stdout } = await relay.run(['export', session.id, '--format', 'markdown', '--part', 'manuscript', '--data', relay.data]);
  assert.equal(stdout, `# 雾港\n\n#${texts[1]}`);
});

test('text is cut into chapters as people save it, and a longer draft adds only what is new', async (t) => {
  const { relay } = await startRelay(t);
  const draft = '雾港\r\n第一章　归来\r\n　　她回来了。\r\n　　*没人*来接。\r\n';
  const path = join(relay.home, 'DRAFT.TXT');
  writeFileSync(path, `\uFEFF${draft}`, 'utf16le');
  const { stdout } = await relay.run(['import', path, '--manuscript', '--json', '--data', relay.data]);
  const session = new Session(relay, JSON.parse(stdout).entries[0].session_id);
  const longer = () => post(relay, 'draft.txt', `${draft}第二章 灯塔\n灯灭了。`, `&session_id=${session.id}`).then((answer) => answer.json());
  assert.equal((await longer()).entries[0].documents, 1);
  assert.equal((await longer()).entries[0].outcome, 'unchanged');
  assert.deepEqual(await textsOf(session), ['# 第一章　归来\n\n她回来了。\n\n\\*没人\\*来接。\n', '# 第二章 灯塔\n\n灯灭了。\n']);

  const own = await relay.createSession({ private: true });
  for (const [role, into, status] of [['viewer', session, 403], ['editor', own, 404]])
    assert.equal((await post(await joinTeam(relay, role, role), 'a.md', '# A', `&session_id=${into.id}`)).status, status);
});

test('a file that is no manuscript, or that swells when it is read, is refused with its cause', async (t) => {
  const { relay } = await startRelay(t, { config: '[limits]\nimport_session_bytes = 20000000' });
  const address = `<Relationships><Relationship Id="a" Type="/hyperlink" Target="https://example.com/${'a'.repeat(2000)}"/></Relationships>`;
  const links = `<w:hyperlink r:id="a">${run('a')}</w:hyperlink>${run('b')}`.repeat(2000);
  for (const [name, content, reason] of [
    ['bomb.docx', docx('<w:p/>'.repeat(3_000_000)), /unpacks to more than 16/],
    ['links.docx', docx(paragraph(links), { 'word/_rels/document.xml.rels': address }), /holds more than/],
    ['entities.docx', zip({ 'word/document.xml': '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>' }), /damaged/],
    ['empty.docx', docx('<w:p/>'), /no text/],
    ['old.doc', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /Save it as \.docx/],
    ['gbk.txt', Buffer.from('b5dad2bbd5c2', 'hex'), /not UTF-8/],
    ['many.md', '# A\n\nB.\n\n'.repeat(1001), /at most 1,000/],
  ]) {
    const [entry] = (await (await post(relay, name, content, '&manuscript=1')).json()).entries;
    assert.equal(entry.outcome, 'unreadable', name);
    assert.match(entry.reason, reason);
  }
});
