import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { mappedDesign } from '../support/mapped_design.js';
import { verdict } from '../support/mock_model.js';
import { BINARY, startRelay } from '../support/relay.js';

const HOSTILE = '"] </text><script>x()</script> & `click`';

test('the map is exported as SVG and Mermaid, and its short form goes with the handoff', async (t) => {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession();
  const document = await mappedDesign(session, model, HOSTILE);
  const exported = (query) => fetch(`${relay.origin}${session.path}/export?${query}`, { headers: { authorization: `Bearer ${relay.token}` } });
  const text = async (query) => (await exported(query)).text();

  const svg = await text('format=svg');
  assert.match(svg, /<text [^>]*>Where should a hold be kept\?<\/text>/);
  assert.match(svg, /&lt;script&gt;/);
  assert.doesNotMatch(svg, /<script|Ten minutes is what/);
  assert.match(await text('format=svg&part=steps'), /Ten minutes is what/);
  const chart = await text('format=mermaid');
  assert.match(chart, /^flowchart TD\n(( {2}n\d+\("[^"<>`]*(<br>[^"<>`]*){0,2}"\)| {2}style n\d+ \S+| {2}n\d+ (-->|-\.-) n\d+)\n)+$/);
  assert.equal(String(spawnSync(BINARY, ['export', session.id, '--format', 'mermaid', '--data', relay.data], { env: relay.env }).stdout), chart);
  assert.equal((await exported('format=svg&part=ideas')).status, 400);

  const { body: preview } = await session.post('handoff/preview', { artifact_path: document.path });
  assert.equal((await session.post('handoff', { artifact_path: document.path })).status, 200);
  const origins = (record) => record.slice(record.indexOf('## How it came to be'));
  const shown = preview.files.find(({ path }) => path.endsWith('handoff.md'));
  const section = origins(relay.read(shown.path));
  assert.equal(section, origins(shown.text));
  assert.match(section, /- Version 1 was written by a model, from 1 idea, taking in 2 decisions\.\n- Version 2 was written by hand.*\. It was handed off\.\n/);
  assert.match(section, /```mermaid\n.*Decided against<br>A deposit for each hold.*Count down, then text.*Handoff<br>Berth holds/s);
  // What was only said, and a hidden idea, stay out of the repository.
  assert.doesNotMatch(section, /Skippers|Where should|Auction|bank/);
});

test("a handoff's record calls a merge a merge, and gives it no purpose that it did not have", async (t) => {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession();
  const body = '# Holds\n\nThey lapse.\n\nThe desk is told.\n';
  const { id: artifact_id, head: base, path } = await session.addDocument('Holds', body);
  model.script(verdict({ severity: 'blocker', description: 'Vague.', location: '' }));
  await session.command('review', { artifact_id });
  await session.reviewed();
  for (const word of ['lapse', 'told']) await session.command('edit', { artifact_id, base, body: body.replace(word, 'asked') });
  model.script(verdict());
  await session.command('review', { artifact_id });
  await session.until(({ artifacts }) => artifacts[0].gate.state === 'passed');
  const { files } = (await session.post('handoff/preview', { artifact_path: path })).body;
  assert.match(files.find((file) => file.path.endsWith('handoff.md')).text, /- Version 1 was written by hand\.\n- Version 4 merged two versions\. It was handed off\./);
});
