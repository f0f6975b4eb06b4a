// A person's own Ollama, behind the `openai` driver, and what a first run finds on the machine.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { PICTURE } from '../support/pictures.js';
import { listenOn, startRelay, startSession } from '../support/relay.js';

const done = { message: { content: '' }, done: true, done_reason: 'stop', prompt_eval_count: 90, eval_count: 7 };

/** On its compatible route it answers whatever the prompt's length, as the real one does. `replies` are for its own route. */
async function startMockOllama(t, version = '0.24.0') {
  const ollama = { replies: [], chats: [], compatibleCalls: 0, models: ['mock'] };
  const server = createServer(async (request, response) => {
    const answer = (status, body) => response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.url === '/api/version') return answer(200, { version });
    if (request.url === '/v1/models') return answer(200, { object: 'list', data: ollama.models.map((id) => ({ id })) });
    if (request.url === '/v1/chat/completions') {
      ++ollama.compatibleCalls;
      const chunk = { system_fingerprint: 'fp_ollama', choices: [{ delta: { content: 'Of what was left.' }, finish_reason: 'stop' }] };
      return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    }
    if (request.url !== '/api/chat') return answer(404, {});
    ollama.chats.push(await json(request));
    const lines = ollama.replies.shift();
    if (!lines) return answer(400, { error: 'the input length exceeds the context length' });
    response.writeHead(200, { 'content-type': 'application/x-ndjson' }).end(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  });
  ollama.port = String(await listenOn(t, server));
  return Object.assign(ollama, { origin: `http://127.0.0.1:${ollama.port}` });
}

test('Ollama is told to drop nothing, from the first call on', async (t) => {
  const ollama = await startMockOllama(t);
  const { session } = await startSession(t, { model: ollama });
  assert.equal((await session.say('A message that does not fit')).error.code, 'context_full');
  await session.command('review', { artifact_id: (await session.addDocument()).id });
  const { artifacts } = await session.until(({ artifacts }) => artifacts[0].gate.failure);
  assert.equal(artifacts[0].gate.state, 'unreviewed');
  assert.equal(ollama.compatibleCalls, 1);
  assert(ollama.chats.every(({ truncate, shift }) => truncate === false && shift === false));
  assert.equal(ollama.chats.at(-1).format.type, 'object', 'the review is held to its schema');
});

test('a picture goes to its own route as bare base64', async (t) => {
  const ollama = await startMockOllama(t);
  const { session } = await startSession(t, { model: ollama });
  ollama.replies.push([{ message: { content: 'A buoy.' } }, done]);
  assert.equal((await session.turn('send_message', { content: 'What is it?', pictures: [PICTURE] })).content, 'A buoy.');
  const { content, images } = ollama.chats[0].messages.at(-1);
  assert.deepEqual(images, [PICTURE.data]);
  assert.match(content, /What is it\?$/);
});

test('tools, thoughts, tokens and failures come through its own route', async (t) => {
  const ollama = await startMockOllama(t);
  const { session } = await startSession(t, { model: ollama, files: { 'tides.txt': 'High water at six.' } });
  const read = { function: { name: 'read_file', arguments: { path: 'tides.txt' } } };
  ollama.replies.push([{ message: { thinking: 'Look first.' } }, { message: { tool_calls: [read, read] } }, done]);
  ollama.replies.push([{ message: { content: '六点' } }, { message: { content: '涨潮。' } }, done]);
  const reply = await session.say('When is high water?');
  assert.equal(reply.content, '六点涨潮。');
  assert.match(JSON.stringify(reply), /Look first/);
  assert.deepEqual([reply.usage.input_tokens, reply.usage.output_tokens], [180, 14]);
  const [asked, ...results] = ollama.chats[1].messages.slice(-3);
  assert.deepEqual(asked.tool_calls, [read, read]);
  assert.deepEqual(results.map(({ tool_name }) => tool_name), ['read_file', 'read_file']);
  assert.match(results[0].content, /High water at six/);

  const half = { message: { content: 'Half' } };
  const endings = { reply_cut_off: [{ ...done, done_reason: 'length' }], model_error: [{ error: 'runner crashed' }], connection_lost: [] };
  for (const [code, ending] of Object.entries(endings)) {
    ollama.replies.push([half, ...ending]);
    assert.equal((await session.say('Go on')).error.code, code);
  }
});

test('an Ollama that cannot be told so stays on the compatible route', async (t) => {
  const ollama = await startMockOllama(t, '0.9.6');
  const { session } = await startSession(t, { model: ollama });
  assert.equal((await session.say('Hello')).content, 'Of what was left.');
  assert.deepEqual([ollama.compatibleCalls, ollama.chats], [1, []]);
});

test('a first run finds the servers that have a model, and a claude on PATH without running it', async (t) => {
  const [ollama, studio] = [await startMockOllama(t), await startMockOllama(t)];
  const folder = mkdtempSync(join(tmpdir(), 'path-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'claude'), `#!/bin/sh\n: > "${folder}/was-run"\n`, { mode: 0o755 });
  const env = { PATH: folder, STEMMA_OLLAMA_PORT: ollama.port, STEMMA_LM_STUDIO_PORT: studio.port };
  const { relay, model } = await startRelay(t, { driver: null, env });
  const found = async (headers) => (await relay.request('GET', '/api/relay', undefined, headers)).body.model_offers.found;

  ollama.models = ['nomic-embed-text:latest', 'qwen3.5:4b'];
  assert.deepEqual(await found(), [
    { source: 'ollama', base_url: `http://localhost:${ollama.port}/v1`, model: 'qwen3.5:4b' },
    { source: 'lm-studio', base_url: `http://localhost:${studio.port}/v1`, model: 'mock' },
    { source: 'claude-cli', base_url: '', model: '' },
  ]);
  ollama.models = [];
  assert.deepEqual((await found()).map(({ source }) => source), ['lm-studio', 'claude-cli']);
  assert(!existsSync(join(folder, 'was-run')));

  await relay.ok('PUT', '/api/model', { driver: 'openai', base_url: model.baseUrl });
  assert.deepEqual(await found(), []);
});

test('something else at the port is no model, and does not hold up the first screen', async (t) => {
  const silent = await listenOn(t, createServer(() => {}));
  const page = await listenOn(t, createServer((_, response) => response.end('<html>')));
  const env = { PATH: '/nowhere', STEMMA_OLLAMA_PORT: String(silent), STEMMA_LM_STUDIO_PORT: String(page) };
  const { relay } = await startRelay(t, { driver: null, env });
  assert.deepEqual((await relay.ok('GET', '/api/relay')).model_offers.found, []);
});
