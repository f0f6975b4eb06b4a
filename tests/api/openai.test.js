import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';
import { setImmediate as nextTick } from 'node:timers/promises';
import { callTool, pause, verdict } from '../support/mock_model.js';
import { eventually, listenOn, startRelay, startSession as startAnySession } from '../support/relay.js';

const KEY = 'sk-test-4f9c2b7e1d8a4c03b6e5';
const files = { 'tides.txt': 'High water at six.\n' };
const readTides = callTool('read_file', { path: 'tides.txt' });

const event = (json) => `data: ${JSON.stringify(json)}\r\n\r\n`;
const delta = (fields, finish_reason = null) => event({ choices: [{ delta: fields, finish_reason }] });
const DONE = delta({}, 'stop') + 'data: [DONE]\r\n\r\n';
const refusal = (status, message, more) => ({ status, body: { error: { message, ...more } } });
const toolParts = (message) => message.parts.filter((part) => part.toolCallId);
const roles = (request) => request.messages.map(({ role }) => role);

/** A reply written by hand, one write for each piece. */
const stream = (pieces, finish = (response) => response.end()) =>
  async (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const piece of pieces) {
      await new Promise((resolve) => response.write(piece, resolve));
      await nextTick();
    }
    finish(response);
  };

const startSession = (t, options) => startAnySession(t, { files, ...options });

/** Like llama.cpp with a key: anyone may list the models. */
const guardedServer = (models) => (request, response) => {
  const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
  if (request.url === '/v1/models' && models) answer(200, { data: models.map((id) => ({ id })) });
  else if (request.url !== '/v1/chat/completions') answer(404, { error: 'File not found' });
  else if (request.headers.authorization === `Bearer ${KEY}`) answer(400, { error: 'No messages' });
  else answer(401, { error: `Wrong key: ${request.headers.authorization}` });
};

async function check(relay, base_url, fields) {
  const settings = { driver: 'openai', model: '', base_url, api_key: KEY, ...fields };
  const { status, body } = await relay.request('PUT', '/api/model', settings);
  return status < 300 ? { code: 'ok' } : body.error;
}

test('a turn reasons, uses a tool and replays both, under one system message', async (t) => {
  const { model, session } = await startSession(t);
  model.script({ reasoning: ['Look ', 'first.'], ...readTides }, { text: ['At ', 'six.'] }, { text: 'Yes.' });
  const reply = await session.say('When is high water?');
  const types = reply.parts.map(({ type }) => type);
  assert.deepEqual(types, ['step-start', 'reasoning', 'tool-read_file', 'step-start', 'text']);
  assert.equal(reply.content, 'At six.');

  await session.say('Sure?');
  const last = model.requests.at(-1);
  assert.deepEqual(roles(last), ['system', 'user', 'assistant', 'tool', 'assistant', 'user']);
  assert.deepEqual(last.messages.slice(0, 4), model.requests[1].messages, 'the prefix can be cached');
  assert.match(last.messages[3].content, /High water at six/);
  assert.deepEqual([last.messages[2].reasoning_content, last.messages[4].reasoning_content], ['Look first.', '']);
});

test('characters cut at every byte, or between surrogates, arrive whole', async (t) => {
  const { relay, model, session } = await startSession(t);
  const text = '潮声𠮷🌊';
  const bytesOf = (whole) => [...Buffer.from(whole)].map((byte) => Buffer.of(byte));
  const [before, after] = delta({ content: '@' }).split('@').map((half) => Buffer.from(half));
  const cuts = [
    bytesOf(': keep-alive\r\n\r\n' + delta({ content: text })),
    bytesOf(text).map((byte) => Buffer.concat([before, byte, after])),
    text.split('').map((content) => delta({ content })),
  ];
  const socket = await relay.listen({ type: 'subscribe', session_id: session.id });
  for (const pieces of cuts) {
    model.script(stream([...pieces, DONE]));
    assert.equal((await session.say('Again')).content, text);
  }
  await eventually(() => socket.ofType('message_complete').length === cuts.length);
  assert.equal(socket.text(), text.repeat(cuts.length));
});

test('calls with no id or broken arguments are answered, and the turn goes on', async (t) => {
  const { model, session } = await startSession(t);
  const call = (index, text) => delta({ tool_calls: [{ index, function: { name: 'read_file', arguments: text } }] });
  model.script(stream([call(0, '{"path":"tides.txt"}'), call(1, '{"path":'), DONE]), { text: 'Read.' });
  const reply = await session.say('Read it');
  assert.deepEqual(toolParts(reply).map(({ state }) => state), ['output-available', 'output-error']);
  const [, , asked, ...answers] = model.requests[1].messages;
  assert.deepEqual(answers.map((answer) => answer.tool_call_id), asked.tool_calls.map(({ id }) => id));
  assert.notEqual(answers[0].tool_call_id, answers[1].tool_call_id);
  assert.equal(asked.tool_calls[1].function.arguments, '{}');
});

test('a question ends the turn, and its answer reaches a template that needs alternating roles', async (t) => {
  const { model, session } = await startSession(t);
  const options = [{ label: 'North' }, { label: 'South' }];
  model.script(callTool('ask_question', { question: 'Which port?', options }));
  assert.equal((await session.say('Plan a ferry')).ending, 'question');
  assert.equal(model.requests.length, 1);

  model.script(refusal(500, 'Conversation roles must alternate user/assistant'), { text: 'North it is.' });
  assert.equal((await session.say('North')).content, 'North it is.');
  assert.deepEqual(roles(model.requests.at(-1)), ['system', 'user', 'assistant', 'tool', 'assistant', 'user']);
});

test('a server that refuses tools, reasoning or a schema is asked again in a form it takes', async (t) => {
  const { model, session } = await startSession(t);
  const ask = async (...replies) => {
    model.script(...replies);
    assert.equal((await session.say('Go on')).ending, 'complete');
    return model.requests.at(-1);
  };
  assert.equal((await ask(refusal(400, 'mock does not support tools'), { text: 'Hello.' })).tools, undefined);
  const demanding = await ask(refusal(400, 'Pass reasoning_content back'), { reasoning: 'Hm.', text: 'Yes.' });
  assert.equal(demanding.messages[2].reasoning_content, '');
  const refusing = await ask(refusal(400, "property 'reasoning_content' is unsupported"), { text: 'Fine.' });
  assert.doesNotMatch(JSON.stringify(refusing), /reasoning_content/);

  // The reviewer is offered tools first.
  model.script(refusal(400, 'mock does not support tools'), refusal(400, 'This response_format type is unavailable now'), verdict());
  await session.command('review', { artifact_id: (await session.addDocument()).id });
  assert.equal((await session.reviewed()).gate.state, 'passed');
  const formats = model.requests.slice(-2).map((request) => request.response_format?.type);
  assert.deepEqual(formats, ['json_schema', undefined]);
});

test('the limit on tool rounds is named, and a retry goes on from there', async (t) => {
  const { model, session } = await startSession(t, { config: '[limits]\ntool_rounds = 2' });
  model.script(readTides, readTides, { text: 'Enough.' });
  assert.match((await session.say('Dig')).error.message, /limit of 2 tool rounds .*tool_rounds/);
  assert.equal((await session.turn('retry_turn')).content, 'Enough.');
  assert.deepEqual(roles(model.requests[2]), ['system', 'user', 'assistant', 'tool', 'assistant', 'tool']);
});

test('each failure is named, and keeps the text that had arrived', async (t) => {
  const { model, session } = await startSession(t);
  const begun = delta({ content: 'So far' });
  const failures = [
    // First, while there is nothing to summarise.
    [refusal(400, 'too many tokens', { code: 400, type: 'exceed_context_size_error' }), 'context_full', ''],
    [stream([begun, delta({}, 'length')]), 'reply_cut_off', 'So far'],
    [stream([begun]), 'connection_lost', 'So far'],
    [stream([begun], (response) => response.socket.end()), 'connection_lost', 'So far'],
    [stream([begun, event({ error: { code: 500, message: 'Failed to parse' } })]), 'model_error', 'So far'],
    [stream([DONE]), 'empty_reply', ''],
    [refusal(429, 'pay up', { code: 'insufficient_quota' }), 'no_credit', ''],
    [refusal(404, 'model "mock" not found'), 'unknown_model', ''],
  ];
  for (const [reply, code, content] of failures) {
    model.script(reply);
    const failed = await session.say('Try');
    assert.deepEqual([failed.error?.code, failed.content], [code, content]);
  }
  assert.equal(model.requests.length, failures.length);
});

test('Stop hangs up on a stalled server and keeps the partial reply', async (t) => {
  const { relay, model, session } = await startSession(t);
  let hungUp;
  model.script((response) => {
    hungUp = once(response, 'close');
    return { text: ['Half', pause()] };
  });
  const socket = await relay.listen({ type: 'subscribe', session_id: session.id });
  await session.command('send_message', { content: 'Talk' });
  await socket.next('text');
  const reply = await session.turn('stop_turn');
  assert.deepEqual([reply.ending, reply.content], ['stopped', 'Half']);
  await hungUp;
});

test('a key that the provider quotes reaches no message, log or file', async (t) => {
  const { relay, model, session } = await startSession(t, { env: { STEMMA_API_KEY: KEY } });
  model.script(
    (response, body, request) => refusal(401, `Incorrect key: ${request.headers.authorization}`),
    stream([event({ error: { message: `Revoked: ${KEY}` } })]),
    { text: [...`Your key ${KEY} has expired`] },
  );
  assert.match((await session.say('One')).error.message, /Incorrect key: Bearer \[key\]$/);
  assert.match((await session.say('Two')).error.message, /Revoked: \[key\]$/);
  assert.match((await session.say('Three')).content, /\[key\] has expired$/);

  await relay.stop();
  const stored = readdirSync(relay.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  assert.notEqual(stored.length, 0);
  for (const { parentPath, name } of stored) assert(!readFileSync(join(parentPath, name)).includes(KEY), name);
  assert(!relay.stderr.includes(KEY));
});

test('the check tells apart what is wrong', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const serve = async (models) => `http://127.0.0.1:${await listenOn(t, createServer(guardedServer(models)))}`;
  const [one, two, unlisted] = [await serve(['solo']), await serve(['ash:latest', 'birch']), await serve(null)];
  const closed = createServer();
  const closedPort = await listenOn(t, closed);
  await once(closed.close(), 'close');

  assert.equal((await check(relay, `http://127.0.0.1:${closedPort}/v1`)).code, 'unreachable');
  assert.match((await check(relay, one, { model: 'solo' })).message, /not as an OpenAI.*try http:\S+\/v1\.$/);
  const refused = await check(relay, `${one}/v1`, { api_key: 'sk-wrong-0123456789' });
  assert.equal(refused.code, 'bad_key');
  assert.doesNotMatch(refused.message, /sk-wrong/);
  assert.match((await check(relay, `${two}/v1`, { model: 'cedar' })).message, /"cedar".*ash:latest, birch/);
  assert.match((await check(relay, `${two}/v1`)).message, /Name the model/);

  assert.equal((await check(relay, `${two}/v1`, { model: 'ash' })).code, 'ok');
  assert.equal((await check(relay, `${one}/v1/chat/completions`)).code, 'ok');
  assert.equal((await check(relay, `${unlisted}/v1`, { model: 'any' })).code, 'ok');
});

test('with no model named, the only one on offer is used', async (t) => {
  const { relay, model, session } = await startSession(t, { driver: null });
  assert.equal((await check(relay, model.baseUrl)).code, 'ok');
  model.script({ text: 'Hello.' });
  assert.equal((await session.say('Hi')).content, 'Hello.');
  assert.equal(model.requests.at(-1).model, 'mock');
});

test('HTTPS needs a trusted certificate', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const pem = join(relay.folder, 'server.pem');
  const names = ['-subj', '/CN=mock', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const key = ['-newkey', 'rsa:2048', '-nodes', '-keyout', `${pem}.key`];
  execFileSync('openssl', ['req', '-x509', '-out', pem, ...key, ...names], { stdio: 'ignore' });
  const identity = { cert: readFileSync(pem), key: readFileSync(`${pem}.key`) };
  const address = `https://127.0.0.1:${await listenOn(t, createSecureServer(identity, guardedServer(['solo'])))}/v1`;

  assert.equal((await check(relay, address)).code, 'tls_failed');
  relay.env.SSL_CERT_FILE = pem;
  await relay.restart();
  assert.equal((await check(relay, address)).code, 'ok');
});
