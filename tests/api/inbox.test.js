import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { test } from 'node:test';
import { importFile } from '../support/import.js';
import { eventually, listenOn, startRelay } from '../support/relay.js';
import { agentOf, as, join } from '../support/team.js';
import { textAt } from '../support/traces.js';

const inboxOf = async (person) => (await person.ok('GET', '/api/inbox')).entries;
const linesOf = async (person) => (await inboxOf(person)).map(({ kind, by }) => `${kind} by ${by}`);

async function discuss(author, fields) {
  const session = await author.createSession(fields);
  const document = await session.addDocument();
  const shown = { artifact_id: document.id, version_id: document.head };
  return {
    session,
    document,
    ask: (reviewers, cancel) => session.command('request_review', { artifact_id: document.id, reviewers, cancel }),
    comment: (who, text) => who.in(session).command('add_comment', { ...shown, quote: 'dawn', text }),
    sign: (who, verdict) => who.in(session).command('sign_off', { ...shown, verdict }),
  };
}

test('a request for changes reaches the author, who has asked nobody for a review', async (t) => {
  const { relay } = await startRelay(t);
  const [ann, mei] = [await join(relay, 'ann'), await join(relay, 'mei', 'commenter')];
  const { sign } = await discuss(ann);
  await sign(mei, 'request_changes');
  assert.deepEqual([await linesOf(ann), await linesOf(relay)], [['changes_requested by mei'], []]);
});

test('a comment reaches whoever started the session or added the document, once each', async (t) => {
  const { relay } = await startRelay(t);
  const [ann, bo, mei] = [await join(relay, 'ann'), await join(relay, 'bo'), await join(relay, 'mei', 'commenter')];
  const session = await ann.createSession();
  const document = await bo.in(session).addDocument();
  const comment = (who, text) => who.in(session).command('add_comment', { artifact_id: document.id, version_id: document.head, quote: 'dawn', text });
  const id = await comment(mei, 'Why dawn?');
  await comment(bo, 'Ask @ann.');
  assert.deepEqual(await linesOf(ann), ['mention by bo', 'comment by mei']);
  assert.deepEqual([await linesOf(mei), await linesOf(relay)], [[], []]);
  assert.partialDeepStrictEqual(await inboxOf(bo), [{ kind: 'comment', excerpt: 'Why dawn?', address: `#/s/${session.id}/document/${document.id}?comment=${id}` }]);

  await session.command('set_private', { private: true });
  await comment(ann, 'In secret.');
  await session.command('set_private', { private: false });
  assert.deepEqual(await linesOf(bo), ['comment by mei']);
});

test('each person is told what needs them, for as long as it stands and they may see it', async (t) => {
  const { relay } = await startRelay(t);
  const [ann, mei, vic] = [await join(relay, 'ann'), await join(relay, 'mei', 'commenter'), await join(relay, 'vic', 'viewer')];
  const { session, document, ask, comment, sign } = await discuss(ann);
  const listener = await mei.listen();

  await ask(['mei', 'owner']);
  const comment_id = await comment(ann, 'Is it dawn, @Mei? And `@vic`, @ann.');
  await mei.in(session).command('reply_comment', { comment_id, text: 'Ask @vic.' });
  assert.deepEqual(await linesOf(mei), ['mention by ann', 'review by ann']);
  assert.deepEqual(await linesOf(ann), ['reply by mei']);
  assert.deepEqual(await linesOf(vic), ['mention by mei']);
  await eventually(() => listener.frames.some(({ type }) => type === 'inbox_changed'));
  const [reply] = await inboxOf(ann);
  assert.partialDeepStrictEqual(reply, { title: 'Tide tables', excerpt: 'Ask @vic.', read: false });
  assert.equal(reply.address, `#/s/${session.id}/document/${document.id}?comment=${comment_id}`);

  // One event concerns both, and each has a mark of their own.
  await ann.ok('POST', '/api/inbox/read', { ids: [reply.id] });
  await relay.restart();
  assert.deepEqual([(await ann.ok('GET', '/api/inbox')).unread, (await vic.ok('GET', '/api/inbox')).unread], [0, 1]);
  assert.equal((await ann.request('POST', '/api/inbox/read', { ids: 'all' })).status, 400);

  await sign(mei, 'request_changes');
  assert.deepEqual(await linesOf(mei), ['mention by ann']);
  assert.deepEqual(await linesOf(ann), ['changes_requested by mei', 'reply by mei']);
  await sign(mei, 'withdraw');
  assert.deepEqual(await linesOf(ann), ['reply by mei']);
  assert.deepEqual(await linesOf(relay), ['review by ann']);
  await ask(['owner'], true);
  assert.deepEqual(await linesOf(relay), []);

  const exported = await textAt(ann, `${session.path}/export?format=json`);
  await session.command('set_private', { private: true });
  await comment(ann, 'In secret, @mei.');
  assert.deepEqual(await linesOf(mei), []);
  await session.command('set_private', { private: false });
  assert.deepEqual(await linesOf(mei), ['mention by ann']);
  const { profile } = await relay.ok('GET', '/api/relay');
  await relay.ok('DELETE', `/api/profiles/${profile.id}/members/vic`);
  assert.deepEqual(await linesOf(vic), []);
  await ann.ok('DELETE', session.path);
  assert.deepEqual(await linesOf(mei), []);

  await ann.ok('DELETE', `/api/trash/${session.id}`);
  const { session: imported } = await importFile(ann, 'again.json', exported);
  if ((await imported.get()).session.private) await imported.command('set_private', { private: false });
  assert.equal((await imported.get()).comments.length, 1);
  assert.deepEqual(await linesOf(mei), []);
});

test('a webhook gets a link and no quote, holds nothing up, and is retried within bounds', async (t) => {
  const posts = [];
  let answer = (response) => response.end('ok');
  const hook = createServer(async (request, response) => {
    posts.push({ url: request.url, type: request.headers['content-type'], ...JSON.parse(await readText(request)) });
    answer(response);
  });
  const url = `http://127.0.0.1:${await listenOn(t, hook)}/services/zqsecret?key=1`;
  const { relay } = await startRelay(t, { config: `[[webhooks]]\nurl = "${url}"` });
  const [ann, mei] = [await join(relay, 'ann'), await join(relay, 'mei')];
  const { session, document, ask, comment } = await discuss(ann);
  const arrives = (count) => eventually(() => posts.length >= count);

  const id = await comment(ann, 'The smugglers <!channel>, @mei and @owner');
  await arrives(1);
  assert.deepEqual(posts[0], {
    url: '/services/zqsecret?key=1',
    type: 'application/json',
    text: `ann mentioned mei, owner. <${session.address}/document/${document.id}?comment=${id}|Open in Stemma>`,
    unfurl_links: false,
  });

  // A refusal is final, and a failure is not.
  const statuses = [404, 500, 429, 503, 500];
  answer = (response) => response.writeHead(statuses.shift() ?? 200, { 'retry-after': '0' }).end();
  await ask(['mei']);
  await mei.in(session).command('reply_comment', { comment_id: id, text: 'Yes' });
  await comment(mei, '@ann');
  await arrives(7);
  assert.deepEqual(posts.slice(1).map(({ text }) => text.split(' ')[1]), ['asked', ...Array(4).fill('replied'), 'mentioned']);
  assert.match(relay.stderr, /a webhook failed/);

  // What waits behind a hook that hangs is dropped once its session is private.
  const held = [];
  answer = (response) => held.push(response);
  await comment(ann, '@mei');
  await arrives(8);
  await comment(ann, '@owner');
  await session.command('set_private', { private: true });
  const other = await discuss(mei);
  await other.ask(['ann']);
  held[0].end('ok');
  await arrives(9);
  assert.match(posts[8].text, /^mei asked ann for a review/);

  await relay.restart();
  answer = (response) => response.end('ok');
  const mention = await other.comment(ann, '@mei');
  await arrives(10);
  assert.match(posts[9].text, /^ann mentioned mei/);

  const { token } = await agentOf(mei, (await relay.ok('GET', '/api/relay')).profile.id);
  await as(relay, { token, headers: { 'stemma-agent': '<!channel> & co' } }).in(other.session).command('reply_comment', { comment_id: mention, text: 'Done' });
  await arrives(11);
  assert.match(posts[10].text, /^mei \(&lt;!channel&gt; &amp; co\) replied to ann\. <http/);
  assert.doesNotMatch(relay.stderr, /zqsecret/);
});
