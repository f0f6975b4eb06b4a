// Explore an example: a design, a fork of it and a story, made without a model.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Session, startRelay } from '../support/relay.js';

async function startExamples(t) {
  const { relay } = await startRelay(t, { driver: null });
  const project = `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}`;
  const open = async () => new Session(relay, (await relay.ok('POST', `${project}/example`, {})).id);
  const list = () => relay.ok('GET', '/api/brainstorm/sessions');
  const design = await open();
  const sessions = await list();
  const about = (words) => new Session(relay, sessions.find(({ topic }) => topic.includes(words)).id);
  return { relay, project, open, list, design, story: about('story'), fork: about('email') };
}

test('the examples are made once, and leave nothing in the project', async (t) => {
  const { relay, project, open, list, design, story } = await startExamples(t);
  const { ideas, artifacts } = await design.get();
  const versions = (await Promise.all(ideas.map(design.lineage))).flatMap((lineage) => lineage.versions);
  assert(versions.some(({ parents }) => parents.length === 2), 'it shows a merge');

  const [{ id: artifact_id }] = artifacts;
  const base = (await design.lineage(artifacts[0])).versions.at(-1).id;
  await design.command('edit', { artifact_id, base, body: '# Mine\n\nNow it is mine.\n' });
  await relay.ok('DELETE', story.path);
  await relay.restart();
  assert.equal((await open()).id, design.id);
  assert.deepEqual((await list()).map(({ topic }) => topic.split(':')[0]), ['Example', 'Example', 'Example']);
  assert.equal((await design.get()).artifacts[0].title, 'Mine');
  assert.deepEqual(await relay.ok('GET', `${project}/markdown_files`), { paths: [] });
  assert.deepEqual(await relay.ok('GET', '/api/workflows'), []);
});

test('the story has a contradiction with both quotes, and a chapter that rests on a changed character', async (t) => {
  const { story } = await startExamples(t);
  const [, , second, third] = (await story.get()).artifacts;
  assert.equal(third.gate.state, 'blocked');
  assert.deepEqual(third.gate.issues[0].evidence.map(({ origin, verified }) => [origin.kind, verified]), [['document', true], ['chapter', true]]);
  assert.deepEqual(second.changed_foundations.map(({ label }) => label), ['Osk Tolland']);
});

test('the graphs of the examples have each kind of node but a commit, with what became of them', async (t) => {
  const { relay, design, story, fork } = await startExamples(t);
  const expectIn = async (session, nodeKinds, linkKinds) => {
    const { nodes, edges } = await relay.ok('GET', `${session.path}/graph`);
    const known = nodes.flatMap(({ kind, status, fate }) => [kind, `${status} ${kind}`, `${fate} ${kind}`]);
    assert.deepEqual(nodeKinds.filter((kind) => !known.includes(kind)), []);
    assert.deepEqual(linkKinds.filter((kind) => !edges.some((edge) => edge.kind === kind)), []);
  };
  const nodes = ['message', 'question', 'chosen option', 'rejected option', 'chosen decision', 'rejected decision', 'request', 'idea', 'document', 'version', 'resolved comment', 'passed review', 'blocked review', 'resolved finding'];
  const links = ['offered', 'settled', 'informed', 'answered', 'fixed'];
  await expectIn(design, [...nodes, 'combined idea', 'hidden idea', 'superseded decision', 'sign_off', 'passed handoff', 'deviation'], [...links, 'source', 'cleared', 'superseded']);
  await expectIn(story, nodes, [...links, 'given']);
  await expectIn(fork, ['fork'], ['forked']);
});

test("the story's overview has a box for each chapter, and a request without words says what it asked for", async (t) => {
  const { relay, story } = await startExamples(t);
  const chart = async (part) => (await fetch(`${relay.origin}${story.path}/export?format=mermaid&part=${part}`, { headers: { authorization: `Bearer ${relay.token}` } })).text();
  assert.deepEqual((await chart('')).match(/(?<=Document<br>Chapter )\d/g), ['1', '2', '3']);
  assert.match(await chart('steps'), /Request to AI<br>Write the document/);
});
