// Each mock here refuses what its provider refuses, and answers in that provider's own shapes.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { json as readJson } from 'node:stream/consumers';
import { test } from 'node:test';
import { callTool, verdict } from '../support/mock_model.js';
import { chunk, chunks } from '../support/provider_streams.js';
import { eventually, listenOn, startRelay, startSession as startAnySession } from '../support/relay.js';

const files = { 'tides.txt': 'High water at six.\n' };
const startSession = (t, options) => startAnySession(t, { files, ...options });
const refusal = (status, message, more) => ({ status, body: { error: { message, ...more } } });
const readCall = (more) => ({ id: 'call_1', function: { name: 'read_file', arguments: '{"path":"tides.txt"}' }, ...more });
const callsIn = ({ messages }) => messages.filter((message) => message.tool_calls);

/** Answers with `replies` in turn, once `objection` has none. */
function enforce(model, objection, ...replies) {
  model.otherwise = (response, body, request) => {
    const reply = objection(body, request) || replies.shift();
    return typeof reply === 'function' ? reply(response) : reply;
  };
}

async function choose({ relay, model }, name) {
  model.others.push(name);
  await relay.ok('PUT', '/api/model', { driver: 'openai', model: name, base_url: model.baseUrl });
}

const signed = (thought_signature) => ({ extra_content: { google: { thought_signature } } });
const signatureOf = ({ tool_calls }) => tool_calls[0].extra_content?.google.thought_signature;
const asGemini = (valid) => (body) => {
  const objection = (message) => ({ status: 400, body: [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }] });
  const given = callsIn(body).map(signatureOf);
  if (given.includes(undefined)) return objection('Function call is missing a thought_signature in functionCall parts.');
  return given.some((each) => ![valid, 'skip_thought_signature_validator'].includes(each)) && objection('Corrupted thought signature.');
};

test('Gemini gets its signatures back, also after a restart, and no other model does', async (t) => {
  const started = await startSession(t);
  const { relay, model, session } = started;
  const calls = chunks(chunk({ tool_calls: [readCall(signed('c2lnbmVk')), readCall({ id: 'call_2' })] }, 'stop'));
  enforce(model, asGemini('c2lnbmVk'), calls, { text: 'At six.' }, { text: 'Yes.' });
  assert.equal((await session.say('When?')).content, 'At six.');
  await relay.restart();
  assert.equal((await session.say('Sure?')).content, 'Yes.');
  assert.deepEqual(model.requests.flatMap(callsIn).map(signatureOf), ['c2lnbmVk', 'c2lnbmVk']);

  await choose(started, 'birch');
  model.script({ text: 'Agreed.' });
  await session.say('And you?');
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1)), /extra_content/);
});

test('Gemini takes over from a model that signed nothing, or whose signature it refuses', async (t) => {
  const { model, session } = await startSession(t);
  model.script(callTool('read_file', { path: 'tides.txt' }), chunks(chunk({ tool_calls: [readCall(signed('c3RhbGU'))] }, 'stop')));
  enforce(model, asGemini('c2lnbmVk'), { text: 'At six.' });
  assert.equal((await session.say('When?')).content, 'At six.');
});

test('OpenRouter gets its reasoning back whole, is asked to cache, and tells the cost', async (t) => {
  const started = await startSession(t);
  const { relay, model, session } = started;
  await choose(started, 'anthropic/claude-sonnet-5.6');
  const text = { type: 'reasoning.text', index: 0, format: 'anthropic-claude-v1' };
  const sealed = { type: 'reasoning.encrypted', index: 1, data: 'c2VhbGVk' };
  const whole = [{ ...text, text: 'Look first.', signature: 'c2ln' }, sealed];
  const thinking = chunks(
    chunk({ reasoning: 'Look ', reasoning_details: [{ ...text, text: 'Look ', signature: null }] }),
    chunk({ reasoning_details: [{ ...text, text: 'first.' }] }),
    chunk({ reasoning_details: [{ ...text, signature: 'c2ln' }, sealed] }),
    chunk({ tool_calls: [readCall({ index: 0 })] }, 'tool_calls'),
    { ...chunk({}), usage: { prompt_tokens: 100, completion_tokens: 10, cost: 0.186 } },
  );
  const answer = chunks({ ...chunk({ content: 'At six.' }, 'stop'), usage: { prompt_tokens: 120, completion_tokens: 3, cost: 0.026 } });
  const lacksDetails = (body) => callsIn(body).some((each) => !each.reasoning_details) && refusal(400, 'Provider returned error');
  enforce(model, lacksDetails, thinking, answer, { text: 'Yes.' }, { text: 'Hello.' }, verdict());

  const reply = await session.say('When?');
  assert.deepEqual([reply.parts[1].text, reply.content], ['Look first.', 'At six.']);
  await session.say('Sure?');
  assert.deepEqual(callsIn(model.requests[2])[0].reasoning_details, whole);
  assert.deepEqual([reply.cost_microdollars, (await session.get()).cost_microdollars], [212_000, 212_000]);

  await (await relay.createSession()).say('Another');
  await session.command('review', { artifact_id: (await session.addDocument()).id });
  await session.reviewed();
  const ids = model.requests.map((request) => request.session_id);
  assert.deepEqual(ids.map((id) => ids.indexOf(id)), [0, 0, 0, 3, 4]);
  assert.deepEqual(model.requests.map((request) => request.cache_control?.type), [...Array(4).fill('ephemeral'), undefined]);

  enforce(model, (body) => body.cache_control && refusal(400, 'Unknown field: cache_control'), { text: 'Uncached.' });
  assert.equal((await session.say('Through a gateway?')).content, 'Uncached.');
});

test('xAI is told the conversation, and Mistral is spoken to as it demands', async (t) => {
  const started = await startSession(t);
  const { model, session } = started;
  await choose(started, 'grok-4.7');
  enforce(model, (_body, { headers }) => !headers['x-grok-conv-id'] && refusal(400, 'No id.'), callTool('ask_question', { question: 'Which?' }));
  assert.equal((await session.say('Plan')).ending, 'question');

  await choose(started, 'mistral-medium-latest');
  const objects = (body) => !body.prompt_cache_key || !/^[a-z\d]{9}$/i.test(callsIn(body)[0].tool_calls[0].id);
  const thought = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] };
  const extra = { status: 422, body: { object: 'error', message: { detail: [{ type: 'extra_forbidden', loc: ['body', 'stream_options'] }] } } };
  enforce(model, (body) => body.stream_options ? extra : objects(body) && refusal(422, 'No.'), chunks(chunk({ content: [thought, { type: 'text', text: 'North.' }] }, 'stop')));
  assert.deepEqual((await session.say('Either')).parts.map(({ text }) => text).slice(1), ['Hm.', 'North.']);
});

test('a wait that is asked for in the body is kept to', async (t) => {
  const { relay, model, session } = await startSession(t);
  const retryInfo = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '37s' };
  const gemini = { error: { code: 429, message: 'You exceeded your current quota.', status: 'RESOURCE_EXHAUSTED', details: [retryInfo] } };
  const groq = 'Request too large for model `x` on tokens per minute (TPM): Limit 6000. Please try again in 1m2.5s.';
  for (const [reply, delay] of [
    [{ status: 429, body: [gemini] }, 37_000],
    [chunks({ error: { code: 429, message: 'Provider returned error', metadata: { raw: JSON.stringify(gemini) } } }), 37_000],
    [refusal(413, groq, { type: 'tokens', code: 'rate_limit_exceeded' }), 62_500],
  ]) {
    const socket = await relay.listen({ type: 'subscribe', session_id: session.id });
    model.script(reply);
    await session.command('send_message', { content: 'Hello' });
    const { data } = await socket.next('model_wait');
    assert.deepEqual([data.cause, data.delay_ms], ['rate_limited', delay]);
    await session.turn('stop_turn');
    socket.socket.close();
  }
});

test("a full context leads to a summary, in each provider's words", async (t) => {
  const { relay, model } = await startRelay(t);
  const raw = JSON.stringify({ type: 'error', error: { message: 'prompt is too long: 300000 tokens > 200000 maximum' } });
  for (const full of [
    { status: 400, body: { code: 'Client specified an invalid argument', error: "This model's maximum prompt length is 131072." } },
    refusal(400, '<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, 129024]'),
    refusal(400, 'Invalid request: Your request exceeded model token limit: 262144'),
    { status: 400, body: { message: 'Input is too long for requested model.' } },
    refusal(400, 'Provider returned error', { code: 400, metadata: { raw } }),
    chunks(chunk({ content: 'Half' }, 'model_context_window_exceeded')),
  ]) {
    const session = await relay.createSession();
    model.otherwise = (_response, { tools }) => ({ text: tools ? 'Noted.' : 'They spoke of tides.' });
    for (const text of ['One', 'Two']) await session.say(`${text}. ${'Tides. '.repeat(300)}`);
    model.script(full);
    assert.equal((await session.say('Three')).content, 'Noted.');
    assert.match(JSON.stringify(model.requests.at(-1)), /They spoke of tides/);
  }
});

test("a gateway's upstream error is quoted, and a spending limit is not waited for", async (t) => {
  const { model, session } = await startSession(t);
  model.script(refusal(400, 'Provider returned error', { code: 400, metadata: { raw: '{"error":{"message":"The moon is wrong."}}' } }));
  assert.match((await session.say('One')).error.message, /The moon is wrong/);

  const claude = await startSession(t, { driver: 'anthropic' });
  claude.model.otherwise = refusal(429, 'No more.', { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } });
  const { error } = await claude.session.say('Two');
  assert.deepEqual([error.code, claude.model.requests.length], ['no_credit', 1]);
  assert.match(error.message, /spending limit/);
});

test('half a document is not saved, however its reply ends', async (t) => {
  const { model, session } = await startSession(t, { config: '[limits]\nmodel_retries = 0' });
  model.script({ text: 'Noted.' });
  await session.say('Plan a ferry');
  for (const reason of ['insufficient_system_resource', 'model_length', 'sensitive', 'abort', 'something_new']) {
    model.script(chunks(chunk({ content: '# Ferry\n\nHalf' }), chunk({}, reason)));
    const reply = await session.turn('write_document');
    assert.deepEqual([reply.ending, reply.content], ['failed', '# Ferry\n\nHalf'], reason);
  }
  assert.deepEqual((await session.get()).artifacts, []);
});

test('a name that is valid but unlisted is taken, and a misspelt one is not', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const server = createServer(async (request, response) => {
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const isAzure = request.url.startsWith('/openai/v1');
    if (isAzure && request.headers['api-key'] !== 'azure-key') return answer(401, { error: { message: 'Access denied.' } });
    if (request.url.endsWith('/models')) return answer(200, { data: [{ id: 'openai/gpt' }] });
    const { model } = await readJson(request);
    if (request.url.startsWith('/api/v1') || model === 'our-deployment') return answer(400, { error: { message: 'No messages.' } });
    answer(404, { error: { code: 'DeploymentNotFound', message: 'The API deployment for this resource does not exist.' } });
  });
  const origin = `http://127.0.0.1:${await listenOn(t, server)}`;
  const check = async (path, model) =>
    (await relay.request('PUT', '/api/model', { driver: 'openai', model, base_url: origin + path, api_key: 'azure-key' })).body.error?.code;

  for (const variant of [':nitro', ':floor', ':online:nitro']) assert.equal(await check('/api/v1', `openai/gpt${variant}`), undefined);
  for (const name of ['openai/gtp', 'openai/gtp:nitro']) assert.equal(await check('/api/v1', name), 'unknown_model');
  for (const path of ['/openai/v1', '/gateway']) {
    assert.equal(await check(path, 'our-deployment'), undefined);
    assert.equal(await check(path, 'our-deploymnet'), 'unknown_model');
  }
});

for (const driver of ['openai', 'responses', 'anthropic', 'claude-cli']) {
  test(`${driver}: a schema's properties go out in the order in which they were written`, async (t) => {
    const { model, session } = await startSession(t, { driver });
    // A reviewer has tools at first, and gets the schema when it is asked again.
    model.script({ text: 'Hello.' }, { text: 'Hm.' }, verdict());
    await session.say('Hi');
    for (const order of [/"first_line":\{[^}]*\},"line_count":/, /"path":\{[^}]*\},"old":\{[^}]*\},"new":/])
      assert.match(JSON.stringify(model.requests[0].tools), order);
    assert.doesNotMatch(JSON.stringify(model.requests[0]), /propertyOrdering/);
    if (driver === 'claude-cli') return;

    await session.command('review', { artifact_id: (await session.addDocument()).id });
    await session.reviewed();
    assert.match(JSON.stringify(model.requests.at(-1)), /"properties":\{"issues":.*"approved":/);
    model.script({ text: '{"ideas": [{"title": "Siren", "body": "Sound it."}]}' });
    await session.command('generate_ideas', { brief: 'Warnings', count: 1 });
    await eventually(() => model.requests.length > 3);
    assert.match(JSON.stringify(model.requests.at(-1)), /"properties":\{"title":\{"type":"string"\},"body":/);
  });
}
