// The real Claude CLI, against a mock of the Messages API.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { callTool, pause, verdict } from '../support/mock_model.js';
import { claudeProgram, eventually, startSession as startAnySession } from '../support/relay.js';

const files = { 'tides.txt': 'High water at six.\n', 'README.md': 'The lighthouse keeper lies.\n' };
const readTides = callTool('read_file', { path: 'tides.txt' });

const lastCall = (model) => JSON.stringify(model.requests.at(-1).messages);
const hasRole = (model, role) => model.requests.at(-1).messages.some((message) => message.role === role);
const cliSession = async (session) => (await session.get()).session.driver_session_id;
const check = async (relay) =>
  (await relay.request('PUT', '/api/model', { driver: 'claude-cli', model: '', base_url: '' })).body.error;

const startSession = (t, options) => startAnySession(t, { driver: 'claude-cli', files, ...options });

/** Restarts the relay with a shell script in the place of the CLI. Gives its path, for rewriting or removal. */
async function useScript(relay, script) {
  const path = join(relay.folder, 'claude');
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  writeFileSync(join(relay.folder, 'config.toml'), `claude_program = ${JSON.stringify(path)}`);
  await relay.restart();
  return path;
}

/** Starts a reply that never ends. `hungUp` settles when the CLI has dropped its call. */
async function startEndlessReply({ relay, model, session }) {
  const call = {};
  model.script((response) => {
    call.hungUp = once(response, 'close');
    return { text: ['Half a thought', pause()] };
  });
  const socket = await relay.listen({ type: 'subscribe', session_id: session.id });
  await session.command('send_message', { content: 'Talk' });
  await socket.next('text');
  return call;
}

test("a turn has Stemma's tools and no others, and keeps the model's order", async (t) => {
  const { model, session } = await startSession(t);
  const tools = [...readTides.tools, { name: 'read_file', input: { path: 'missing.txt' } }];
  model.script({ reasoning: 'Hm.', text: 'Looking.', tools }, { text: '潮声𠮷🌊'.split('') });
  const { parts } = await session.say('When is high water?');
  assert.deepEqual(
    parts.map(({ type, text, state }) => text ?? state ?? type),
    ['step-start', 'Hm.', 'Looking.', 'output-available', 'output-error', 'step-start', '潮声𠮷🌊'],
  );
  assert.deepEqual(model.requests[0].tools.filter(({ name }) => !name.startsWith('mcp__stemma__')), []);
  assert.match(lastCall(model), /High water at six/);
});

test('the session continues across a restart, and is rebuilt once the CLI has lost it', async (t) => {
  const { relay, model, session } = await startSession(t);
  model.script(readTides, { text: 'At six.' }, { text: 'Still six.' }, { text: 'Six again.' });
  await session.say('When is high water?');
  const first = await cliSession(session);
  assert.match(first, /^[0-9a-f-]{36}$/);

  await relay.restart();
  await session.say('Sure?');
  assert.equal(await cliSession(session), first);
  assert(hasRole(model, 'assistant'), 'the CLI replays its own transcript');
  assert.equal(lastCall(model).split('When is high water?').length, 2);

  rmSync(join(relay.home, '.claude', 'projects'), { recursive: true });
  assert.equal((await session.say('Really?')).content, 'Six again.');
  assert.match(lastCall(model), /When is high water.*read_file.*High water at six.*At six.*Sure.*Still six.*Really/);
  assert.match(lastCall(model), /role\W+assistant\W+text\W+At six/, 'the record says who spoke');
  assert(![null, first].includes(await cliSession(session)));
});

test('turns on openai in the middle of a session are known to the next CLI turn', async (t) => {
  const { relay, model, session } = await startSession(t);
  model.otherwise = () => ({ text: `Reply ${model.requests.length}.` });
  await session.say('Start');
  await relay.ok('PUT', '/api/model', { driver: 'openai', base_url: model.baseUrl });
  for (const word of ['ash', 'birch', 'cedar', 'elm', 'fir']) await session.say(`Plant ${word}`);
  assert.match(lastCall(model), /Start.*Reply 1/);
  await relay.ok('PUT', '/api/model', { driver: 'claude-cli' });
  await session.say('Sum up');
  assert.match(lastCall(model), /Start.*Reply 1.*Plant ash.*Reply 2.*Plant fir.*Reply 6.*Sum up/);
});

test('mentions, commands and a message larger than a pipe reach the model as text', async (t) => {
  const { relay, model } = await startSession(t);
  // A story has no map, which would quote the README by itself.
  const session = await relay.createSession({ playbook: 'story' });
  model.otherwise = { text: 'Noted.' };
  for (const text of ['see @README.md', `see @${relay.project}/README.md`, '/clear', '!ls', '潮'.repeat(60_000)]) {
    assert.equal((await session.say(text)).content, 'Noted.');
    assert(lastCall(model).includes(JSON.stringify(text)));
  }
  assert.match(lastCall(model), /see @README/, 'nothing was cleared');
  assert.doesNotMatch(JSON.stringify(model.requests), /lighthouse keeper/);
});

test('a question ends the turn with no further call, and its answer continues the session', async (t) => {
  const { model, session } = await startSession(t, { config: '[limits]\ntool_rounds = 1' });
  const question = { question: 'Which port?', options: [{ label: 'North' }, { label: 'South' }] };
  model.script(callTool('ask_question', question), { text: 'North it is.' });
  assert.equal((await session.say('Plan a ferry')).ending, 'question');
  assert.equal(model.requests.length, 1);

  const asked = await cliSession(session);
  assert.equal((await session.say('North')).content, 'North it is.');
  assert.equal(await cliSession(session), asked);
  assert.match(lastCall(model), /"tool_use".*Which port/);
});

test('the limit on tool rounds is named, and a retry goes on after the last tool', async (t) => {
  const { model, session } = await startSession(t, { config: '[limits]\ntool_rounds = 2' });
  model.script(readTides, readTides, { text: 'Enough.' });
  assert.match((await session.say('Dig')).error.message, /limit of 2 tool rounds/);
  assert.equal((await session.turn('retry_turn')).content, 'Enough.');
  assert.match(lastCall(model), /Dig.*High water at six.*High water at six.*Carry on/);
});

test('text from a stream that the provider abandons is taken back', async (t) => {
  const { relay, model, session } = await startSession(t);
  const socket = await relay.listen({ type: 'subscribe', session_id: session.id });
  const breakAfter = (text, fail) => (response) => {
    eventually(() => socket.text().endsWith(text)).then(() => fail(response));
    return { text: [text, pause()] };
  };
  model.script(breakAfter('Lost words', (response) => response.destroy()), { text: 'Streamed again.' });
  assert.equal((await session.say('One')).content, 'Streamed again.');

  const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  const whole = { id: 'msg_whole', type: 'message', role: 'assistant', model: 'mock', stop_reason: 'end_turn' };
  const usage = { input_tokens: 1, output_tokens: 1 };
  model.script(
    breakAfter('More lost words', (response) => response.end(`event: error\ndata: ${JSON.stringify(overloaded)}\n\n`)),
    { status: 200, body: { ...whole, content: [{ type: 'text', text: 'Sent whole.' }], usage } },
  );
  assert.equal((await session.say('Two')).content, 'Sent whole.');
});

test('a review and the oracle are calls of their own, with no memory, and the reviewer can only read', async (t) => {
  const { model, session } = await startSession(t);
  const consult = callTool('oracle_consult', { problem: 'Is six right?', files: ['tides.txt'] });
  model.script(consult, { text: 'Trust the table.' }, { text: 'It is.' }, verdict());
  assert.equal((await session.say('A private aside')).content, 'It is.');
  assert.match(lastCall(model), /Trust the table/);

  await session.command('review', { artifact_id: (await session.addDocument()).id });
  assert.equal((await session.reviewed()).gate.state, 'passed');
  const offered = model.requests.at(-1).tools.map(({ name }) => name.replace('mcp__stemma__', ''));
  assert.deepEqual(offered.sort(), ['git_history', 'list_files', 'read_file', 'search_files']);
  assert.doesNotMatch(lastCall(model), /A private aside/);
});

test('Stop keeps the partial reply, for the person and for the model', async (t) => {
  const { relay, model, session } = await startSession(t);
  const { hungUp } = await startEndlessReply({ relay, model, session });
  const reply = await session.turn('stop_turn');
  assert.deepEqual([reply.ending, reply.content], ['stopped', 'Half a thought']);
  await hungUp;

  model.script({ text: 'The other half.' });
  await session.say('Go on');
  assert.match(lastCall(model), /Talk.*Half a thought.*Go on/);
});

test('Stop during a tool ends the turn with no further call', async (t) => {
  const { model, session } = await startSession(t);
  model.script(callTool('oracle_consult', { problem: 'Why?', files: ['tides.txt'] }), { text: [pause()] });
  await session.command('send_message', { content: 'Ponder' });
  await eventually(() => model.requests.length === 2);
  assert.equal((await session.turn('stop_turn')).ending, 'stopped');
  assert.equal(model.requests.length, 2);
});

test("the CLI gets none of Stemma's secrets and an empty folder, and Ctrl+C leaves no child", async (t) => {
  const secret = 'owner-token-0123456789abcdef0123456789';
  const { relay, model, session } = await startSession(t, { env: { STEMMA_TOKEN: secret, STEMMA_API_KEY: secret } });
  await useScript(relay, `{ echo $$; pwd; env; } > "$HOME/seen"; exec "${claudeProgram()}" "$@"`);
  await startEndlessReply({ relay, model, session });
  const [pid, folder, ...environment] = readFileSync(join(relay.home, 'seen'), 'utf8').split('\n');
  assert.deepEqual(readdirSync(folder), []);
  assert(!environment.join().includes(secret));

  assert.equal(await relay.stop('SIGINT'), 0);
  assert.throws(() => process.kill(Number(pid), 0), { code: 'ESRCH' });
});

test('killing the relay ends the CLI', { skip: process.platform !== 'linux' }, async (t) => {
  const started = await startSession(t);
  const { hungUp } = await startEndlessReply(started);
  await started.relay.stop('SIGKILL');
  await hungUp;
});

test("the provider's refusals are named, and never quote the key", async (t) => {
  const key = 'sk-ant-test-4f9c2b7e1d8a4c03';
  const { model, session } = await startSession(t, { env: { ANTHROPIC_API_KEY: key, CLAUDE_CODE_MAX_RETRIES: '0' } });
  const refusals = [
    [400, 'prompt is too long: 3000000 tokens > 200000 maximum', 'context_full'],
    [401, `invalid x-api-key ${key}`, 'cli_not_logged_in'],
    [429, `slow down, ${key}`, 'rate_limited'],
  ];
  for (const [status, message, code] of refusals) {
    model.otherwise = { status, body: { type: 'error', error: { type: 'api_error', message } } };
    const reply = await session.say('Try');
    assert.deepEqual([reply.error?.code, reply.content], [code, '']);
  }
  assert(!JSON.stringify(await session.events()).includes(key));
});

test('the check calls no model, and a missing login is named by it and by a turn', async (t) => {
  const { relay, model, session } = await startSession(t);
  assert.equal(await check(relay), undefined);
  delete relay.env.ANTHROPIC_API_KEY;
  await relay.restart();
  assert.equal((await check(relay)).code, 'cli_not_logged_in');
  assert.equal((await session.say('Hi')).error.code, 'cli_not_logged_in');
  assert.deepEqual(model.requests, []);
});

test("a login in the person's Claude settings serves the check and the turn, and their hooks stay off", async (t) => {
  const { relay, model, session } = await startSession(t, { env: { ANTHROPIC_API_KEY: '' } });
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `touch "${relay.home}/hooked"` }] }] };
  mkdirSync(join(relay.home, '.claude'), { recursive: true });
  model.otherwise = (_response, _body, { headers }) => ({ text: headers.authorization });
  for (const login of [{ apiKeyHelper: 'echo made-up' }, { env: { ANTHROPIC_AUTH_TOKEN: 'made-up' } }]) {
    writeFileSync(join(relay.home, '.claude', 'settings.json'), JSON.stringify({ ...login, hooks }));
    assert.equal(await check(relay), undefined);
    assert.equal((await session.say('Hi')).content, 'Bearer made-up');
  }
  assert(!existsSync(join(relay.home, 'hooked')));
});

test("each reply is charged its own part of the CLI's running total, across a restart", async (t) => {
  const { relay, model, session } = await startSession(t);
  model.otherwise = { text: 'Hello.', usage: [1000, 100] };
  const { cost_microdollars: cost } = await session.say('One');
  assert(cost > 0);
  await relay.restart();
  for (const text of ['Two', 'Three']) assert.equal((await session.say(text)).cost_microdollars, cost);
  assert.equal((await session.get()).cost_microdollars, 3 * cost);
});

test("the hosts that the person's Claude settings keep from the proxy join the relay's own", async (t) => {
  const { relay, session } = await startSession(t, { env: { NO_PROXY: 'near.example', no_proxy: '' } });
  await useScript(relay, 'echo "$NO_PROXY $no_proxy" > "$HOME/direct"; exit 7');
  mkdirSync(join(relay.home, '.claude'), { recursive: true });
  for (const [NO_PROXY, direct] of [['.corp.example', '.corp.example,near.example,127.0.0.1,localhost,::1'], ['*', '*']]) {
    writeFileSync(join(relay.home, '.claude', 'settings.json'), JSON.stringify({ env: { NO_PROXY } }));
    await session.say('Hi');
    assert.equal(readFileSync(join(relay.home, 'direct'), 'utf8'), `${direct} ${direct}\n`);
  }
});

test('a CLI that dies, is old or is missing gets a plain message', async (t) => {
  const { relay, session } = await startSession(t);
  const path = await useScript(relay, `
    [ "$1" = --version ] && exec echo "2.0.9 (Claude Code)"
    echo "Out of memory" >&2
    exit 7`);
  assert.match((await session.say('x'.repeat(500_000))).error.message, /with status 7.*Out of memory/);
  assert.equal((await check(relay)).code, 'cli_too_old');
  rmSync(path);
  assert.equal((await check(relay)).code, 'cli_missing');
  assert.match((await session.say('Hi')).error.message, /could not be started.*npm install/);
});
