import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeRepository, Repository } from '../support/repository.js';

const BOOKING = `class Client:
    def __init__(self):
        self.timeout = 3

    def send(self, text):
        self.socket.close()

def book(berth, night, note=None):
    return query("free_berths")

def hold_night(night):
    return night

def cancel(berth):
    return None
`;

test('each of the six statuses, with near names and the commit that removed or renamed a name', (t) => {
  const repo = makeRepository(t, {
    'berths/booking.py': BOOKING,
    'berths/api.py': 'def close():\n    pass\n',
    'berths/old.py': 'x = 1\n',
    'notes.md': 'def only_in_prose(): pass\n',
  });
  const claims = {
    'book(berth, night)': 'found',
    'Client.timeout': 'found',
    'booking.book': 'found',
    free_berths: 'found',
    'berths/': 'found',
    '/Users/mei/harbour/berths/api.py': 'found',
    'booking.py:1-3': 'found',
    'Client.send': 'changed',
    'berths/booking.py:5-6': 'changed',
    'hold_night()': 'gone',
    'cancel()': 'gone',
    'berths/old.py': 'gone',
    'refund()': 'built',
    'book(berth, harbour_master)': 'mismatch',
    'Client.close': 'mismatch',
    'berths/api.py::book': 'mismatch',
    'berths/api.py:90': 'mismatch',
    'refunds()': 'absent',
    'only_in_prose()': 'absent',
    'berths/bookings.py': 'absent',
  };
  const base = repo.commit('Design', { 'docs/holds.md': `# Holds\n\n${Object.keys(claims).map((text) => `- \`${text}\`\n`).join('')}` });
  let code = BOOKING.replace('hold_night', 'keep_night').replace('socket.close()', 'socket.close(text)');
  repo.git('mv', 'berths/old.py', 'berths/new.py');
  const renamed = repo.commit('Rename things', { 'berths/booking.py': code });
  code = code.replace('def cancel(berth):', '# In place of cancel().\ndef refund(berth, amount):');
  repo.write({ 'berths/booking.py': code });

  const [document] = repo.json().documents;
  assert.equal(document.base, base);
  assert.deepEqual(repo.statuses(), claims);
  const named = Object.fromEntries(document.references.map((each) => [each.text, each]));
  assert.partialDeepStrictEqual(named, {
    'book(berth, night)': { line: 3, kind: 'symbol', targets: [{ path: 'berths/booking.py', line: 8, end_line: 9 }] },
    'booking.py:1-3': { kind: 'lines' },
    'hold_night()': { suggestion: 'keep_night', removal: { commit: renamed, is_rename: true } },
    'cancel()': { removal: { commit: '' } },
    'berths/old.py': { kind: 'path', suggestion: 'berths/new.py', removal: { commit: renamed } },
    'book(berth, harbour_master)': { reason: 'other_parameters', suggestion: 'book(berth, night, note=None)' },
    'refunds()': { suggestion: 'refund' },
    'berths/bookings.py': { suggestion: 'berths/booking.py' },
  });

  const { status, stdout } = repo.check();
  assert.equal(status, 1);
  assert.match(stdout, new RegExp(`^docs/holds.md:12:4: error: .*renamed to \`keep_night\` in ${renamed.slice(0, 7)} \\(Rename things\\)`, 'm'));
  assert.match(repo.check('--format', 'github').stdout, /^::error file=docs\/holds.md,line=12,col=4,title=.*::`hold_night\(\)` is gone/m);
  const [run] = JSON.parse(repo.check('--format', 'sarif').stdout).runs;
  assert.equal(run.results.filter(({ level }) => level === 'error').length, 3);
  assert.partialDeepStrictEqual(repo.statuses('--since', 'HEAD'), { 'hold_night()': 'absent', 'cancel()': 'gone' });
});

test('thirteen languages give a method, its owner and its parameters', (t) => {
  const sources = {
    c: 'int M(int tide) {\n  return tide;\n}',
    cpp: 'class T {};\nint T::M(int tide) { return tide; }',
    cs: 'class T {\n  public int M(int tide) { return tide; }\n}',
    go: 'package p\ntype T struct{}\nfunc (t *T) M(tide int) {}',
    java: 'class T {\n  int M(int tide) { return tide; }\n}',
    js: 'class T {\n  M(tide) {}\n}',
    kt: 'class T {\n  fun M(tide: Int) {}\n}',
    php: '<?php\nclass T {\n  function M($tide) {}\n}',
    py: 'class T:\n  def M(self, tide): pass',
    rb: 'class T\n  def M(tide)\n  end\nend',
    rs: 'struct T;\nimpl T {\n  fn M(&self, tide: u8) {}\n}',
    swift: 'class T {\n  func M(tide: Int) {}\n}',
    ts: 'export class T {\n  async M(tide: number): Promise<void> {}\n}',
    tsx: 'class T {\n  M(tide: number) { return <p />; }\n}',
  };
  const [files, expected] = [{ 'a.lua': 'function moor_lua() end' }, { 'moor_lua()': 'found' }];
  for (const [ending, source] of Object.entries(sources)) {
    files[`a.${ending}`] = `${source.replaceAll(/\bT\b/g, `Boat${ending}`).replace(/\bM\b/, `moor_${ending}`)}\n`;
    const name = `${ending === 'c' ? '' : `Boat${ending}.`}moor_${ending}`;
    Object.assign(expected, { [`${name}(tide)`]: 'found', [`${name}(tide, wind)`]: 'mismatch' });
  }
  const repo = makeRepository(t, { ...files, 'docs/a.md': Object.keys(expected).map((text) => `\`${text}\``).join('\n') });
  assert.deepEqual(repo.statuses(), expected);
  assert.deepEqual([repo.check().status, repo.check('--strict').status], [0, 1]);
});

test('editing or moving a document hides nothing, and only a mark excuses it', (t) => {
  const text = '# Holds\n\n`cancel()` frees a berht.\n';
  const repo = makeRepository(t, { 'a.py': BOOKING, 'plans/a.md': text });
  repo.commit('Move it', { 'a.py': null, 'b.py': BOOKING });
  const removed = repo.commit('Drop cancel', { 'b.py': BOOKING.replace(/def cancel[^]*/, '') });
  repo.commit('Archive', { 'plans/a.md': null, 'docs/a.md': text });
  repo.commit('Typo', { 'docs/a.md': text.replace('berht', 'berth') });
  assert.partialDeepStrictEqual(repo.json().documents[0].references, [{ status: 'gone', removal: { commit: removed } }]);

  repo.write({ 'docs/a.md': `\uFEFF${text}More.\n`.replaceAll('\n', '\r\n') });
  assert.partialDeepStrictEqual(repo.json().documents[0], { base: null, references: [{ status: 'gone', line: 3 }] });
  for (const marked of [`${text}\n<!-- stemma: removes cancel -->`, `---\nstemma: history\n---\n${text}`, '~~`cancel()`~~']) {
    repo.write({ 'docs/a.md': marked });
    assert.equal(repo.check('--strict').status, 0, marked);
  }
});

test('a typo mended later does not let a namesake stand in for what is gone', (t) => {
  const text = '`close()` in `a.py`, `Client.send` and `src/tide.py` are a berht.\n';
  const repo = makeRepository(t, {
    'a.py': 'def close(): pass\n\nclass Client(Base):\n    def send(self): pass\n',
    'b.py': 'def close():\n    socket.send()\n',
    'src/tide.py': 'x = 1\n',
    'old/src/tide.py': 'y = 2\n',
    'docs/a.md': text,
  });
  repo.commit('Drop them', { 'a.py': 'class Client(Base):\n    pass\n', src: null });
  const statuses = { 'close()': 'gone', 'a.py': 'found', 'Client.send': 'gone', 'src/tide.py': 'gone' };
  assert.deepEqual(repo.statuses(), statuses);
  repo.write({ 'docs/a.md': text.replace('berht', 'berth') });
  assert.deepEqual(repo.statuses(), statuses);
  repo.commit('Typo');
  assert.deepEqual(repo.statuses(), statuses);
});

test("names are read as each language's people write them", (t) => {
  const claims = {
    'Cache.trim(toCost: 5)': 'found',
    'Cache.trim(toCost: 5, now: true)': 'mismatch',
    'Cache.moor()': 'mismatch',
    'Frame::clone()': 'found',
    'Frame::split()': 'mismatch',
    'pub(crate) fn check(&self, src: u8)': 'found',
    'Boat.new': 'found',
    '#moor': 'found',
    '::Boat': 'found',
    'Boat#name=': 'found',
    '\\Port\\Handler\\FileHandler': 'found',
    '\\Port\\Handler\\MailHandler': 'absent',
    'public function flush(): void': 'found',
    '->flush()': 'found',
    'int depth(int tide, int draught) const': 'found',
    'int depth(int tide, int draught, int wind)': 'mismatch',
    'depth（tide，draught）': 'found',
    'Table<K, V>::put(key)': 'found',
    'test_a.py::test_book[full]': 'found',
    'my plans/first one.py:1': 'found',
  };
  const repo = makeRepository(t, {
    'Cache.swift': 'class Cache: Base {\n  subscript(key: Int) -> Int { 1 }\n  deinit {}\n  func trim(toCost cost: Int) {}\n}\n',
    'frame.rs': '#[derive(Clone)]\nstruct Frame;\nimpl Frame {\n  fn check(&self, src: u8) {}\n}\n',
    'boat.rb': 'class Boat\n  attr_accessor :name\n  def moor\n  end\nend\n',
    'Handler/Handler.php': '<?php\nnamespace Port\\Handler;\nclass Handler {}\n',
    'Handler/FileHandler.php': '<?php\nnamespace Port\\Handler;\nclass FileHandler {\n  public function flush(): void {}\n}\n',
    'depth.cpp': 'int depth(int tide, int draught) { return 1; }\nstruct Table {\n  void put(int key);\n};\n',
    'test_a.py': 'def test_book(): pass\n',
    'my plans/first one.py': 'x = 1\n',
    'docs/a.md': [...Object.keys(claims), 'python other.py', '#general', 'private repositories'].map((text) => `\`${text}\`\n\n`).join(''),
  });
  assert.deepEqual(repo.statuses(), claims);
});

test("a document's control characters and a file's odd name stay text in every format", (t) => {
  const repo = makeRepository(t, { 'docs/-a, b.md': '`lost("\u001b[2J",\n100%)`\n' });
  assert.match(repo.check('--format', 'github').stdout, /^::warning file=docs\/-a%2C b.md,[^\n]*`lost\(" \[2J", 100%25\)` is not/);
  assert.doesNotMatch(repo.check('--format', 'sarif').stdout, /\\u001b|\\n/);
});

test('a file that the program makes, a word of a test and a changelog raise no alarm', (t) => {
  const repo = makeRepository(t, {
    'a.py': 'save("state/likes.json")\nsave("report.xml", "the FINAL one")\ndef old_way(): pass\n',
    'tests/test_a.py': 'assert_near(1)\n',
    'docs/a.md': '`state/likes.json`, `other/likes.json`, `report.xml`, `assert_near()`, `FINAL()`\n',
    'docs/UPGRADE.md': 'Stop calling `old_way()`.\n',
    'docs/CHANGELOG.md': 'Added `old_way()`.\n',
  });
  repo.commit('Tidy', { 'a.py': 'save("state/likes.json")\n', tests: null });
  const statuses = { 'state/likes.json': 'found', 'other/likes.json': 'absent', 'report.xml': 'absent', 'assert_near()': 'absent', 'FINAL()': 'absent' };
  assert.deepEqual(repo.statuses('docs/a.md'), statuses);
  assert.equal(repo.check().status, 0);
});

test('a shallow clone and a wrong call exit with 2; a subfolder and a folder without git work', (t) => {
  const repo = makeRepository(t, { 'app/a.py': BOOKING, 'app/docs/a.md': '`book()` and `cancel()`\n' });
  repo.commit('Drop cancel', { 'app/a.py': BOOKING.replace(/def cancel[^]*/, '') });
  assert.deepEqual(repo.statuses('--root', 'app'), { 'book()': 'found', 'cancel()': 'gone' });
  assert.match(repo.check('--root', 'app', 'docs/a.md', '--format', 'github').stdout, /file=app\/docs\/a.md/);
  for (const call of [['--format', 'xml'], ['missing.md'], ['--since', 'nowhere', 'app'], ['--root', 'nowhere'], ['--what']])
    assert.equal(repo.check(...call).status, 2, call.join(' '));

  const clone = new Repository(`${repo.root}-clone`);
  execFileSync('git', ['clone', '-q', '--depth', '1', `file://${repo.root}`, clone.root], { env: repo.env });
  const { status, stderr } = clone.check('app');
  assert.equal(status, 2);
  assert.match(stderr, /git fetch --unshallow/);
  clone.write({ '.git': null });
  assert.deepEqual(clone.statuses('app'), { 'book()': 'found', 'cancel()': 'absent' });
});

test('what a model may not read reveals nothing, now or at the base', (t) => {
  const names = ['.env', 'TOP_SECRET', 'private/plan.py', 'plan_merger()', '../outside.py', 'outside_name()', 'link.py'];
  const repo = makeRepository(t, {
    '.env': 'TOP_SECRET=1\n',
    'private/plan.py': 'def plan_merger(): pass\n',
    '../outside.py': 'def outside_name(): pass\n',
    'docs/a.md': [...names, 'plan_mergers()'].map((text) => `\`${text}\``).join('\n'),
  });
  symlinkSync('../outside.py', join(repo.root, 'link.py'));
  repo.git('rm', '-rq', '--cached', 'private');
  repo.commit('Hide it', { '.gitignore': 'private/\n' });
  const { references } = repo.json().documents[0];
  assert.equal(references.length, names.length + 1);
  for (const { text, status, targets, suggestion } of references) assert.deepEqual([status, targets, suggestion], ['absent', [], undefined], text);
});

test('generated, huge and unparsable files are named, and stop nothing', (t) => {
  const repo = makeRepository(t, { 'docs/a.md': '`made_up()`, `in_big()`, `in_broken()` and `wide_name`\n' });
  repo.write({
    'made.py': '# @generated\ndef made_up(): pass\n',
    'big.js': `function in_big() {}\n${'// ....\n'.repeat(150_000)}`,
    'huge.c': ' '.repeat(17 << 20),
    'broken.py': '(((( def in_broken',
    'binary.rs': '\0\0',
    'schema.sql': Buffer.from('\uFEFFcreate table wide_name (a int);', 'utf16le'),
  });
  assert.deepEqual(Object.values(repo.statuses()), ['built', 'built', 'built', 'built']);
  assert.deepEqual(repo.check().stderr.match(/(?<=skipped )[\w.]+/g), ['big.js', 'binary.rs', 'broken.py', 'huge.c', 'made.py']);
});
