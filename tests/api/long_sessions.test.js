// Summaries, regenerated replies, forks and attachments.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { safeValidateUIMessages } from 'ai';
import { importFile } from '../support/import.js';
import { callTool, pause } from '../support/mock_model.js';
import { DRIVERS, Session, eventually, startSession } from '../support/relay.js';

const tooLong = {
  status: 400,
  body: { type: 'error', error: { type: 'invalid_request_error', message: 'prompt is too long: 9000 tokens > 8000 maximum' } },
};
const lastCall = (model) => JSON.stringify(model.requests.at(-1));
const long = (word) => `${word} `.repeat(1000);
const contents = async (session) => (await session.get()).messages.map(({ content }) => content);
const fork = async (session, message_id, id) =>
  new Session(session.relay, (await session.relay.ok('POST', `${session.path}/fork`, { message_id, id })).id);

for (const driver of DRIVERS) {
  test(`${driver}: a conversation that outgrows the context is summarised, with decisions and ideas whole`, async (t) => {
    const { relay, model, session } = await startSession(t, { driver });
    await session.command('add_decision', { text: 'Warn by text message' });
    await session.command('add_ideas', { ideas: [{ title: 'Siren', body: 'Sound it at low water.' }] });
    model.script({ text: long('anchor') }, { text: 'Recent reply.' }, tooLong, { text: 'They spoke of mooring.' });
    model.otherwise = { text: 'Going on.' };
    for (const text of ['Oldest words', 'Recent words']) await session.say(text);
    assert.equal((await session.say('Newest words')).content, 'Going on.');
    assert.match(JSON.stringify(model.requests.at(-2)), /Oldest words.*anchor/);
    const knowsAll = () => {
      assert.match(lastCall(model), /They spoke of mooring.*Recent reply.*Warn by text message.*Sound it at low water.*Newest words/);
      assert.doesNotMatch(lastCall(model), /Oldest words|anchor anchor/);
    };
    knowsAll();

    await relay.restart();
    await session.say('Later words');
    knowsAll();
    const { summarised_messages, messages } = await session.get();
    assert.deepEqual([summarised_messages, messages.length, messages[1].content], [2, 8, long('anchor')]);
  });
}

test('a history of many contexts is summarised in pieces', async (t) => {
  const { model, session } = await startSession(t);
  model.otherwise = { text: 'Noted.' };
  const words = ['ash', 'birch', 'cedar', 'elm', 'fir', 'gum', 'hazel', 'ivy'];
  for (const word of words) await session.say(`${long('leaf')}tree-${word}`);
  model.otherwise = (_response, { messages, tools }) => {
    const said = JSON.stringify(messages.slice(1));
    if (said.length > 14_000) return tooLong;
    return { text: `${tools ? 'I know' : 'Trees:'} ${[...new Set(said.match(/tree-\w+/g))].join(' ')}` };
  };
  assert.equal((await session.say('Which trees?')).content, `I know ${words.map((word) => `tree-${word}`).join(' ')}`);
});

test('a tool result that overflows is shortened and not run again; a message that never fits blocks no later one', async (t) => {
  const { model, session } = await startSession(t, { files: { 'log.txt': long('entry\n') } });
  model.script(callTool('read_file', { path: 'log.txt' }));
  model.otherwise = (_response, { messages }) => (JSON.stringify(messages.slice(1)).length > 6000 ? tooLong : { text: 'Fits.' });
  const reply = await session.say('Read the log');
  assert.deepEqual([reply.content, reply.parts.filter((part) => part.toolCallId).length], ['Fits.', 1]);
  assert.equal((await session.say(long('enormous'))).error.code, 'context_full');
  assert.equal((await session.say('Never mind')).content, 'Fits.');
});

test("a message that never fits does not take the project's guide with it; a guide that never fits is cut", async (t) => {
  const { relay, model, session } = await startSession(t, { files: { 'AGENTS.md': `${long('ab')}Last rule.` } });
  model.otherwise = (_response, { messages }) => (JSON.stringify(messages.slice(1)).length > 8000 ? tooLong : { text: 'Fits.' });
  assert.equal((await session.say(long('enormous'))).error.code, 'context_full');
  assert.equal((await session.say('Never mind')).content, 'Fits.');
  assert.match(lastCall(model), /Last rule/);

  relay.write('AGENTS.md', long('interminable'));
  assert.equal((await session.say('Again')).content, 'Fits.');
  assert.match(lastCall(model), /interminable.*\(shortened\)/);
  assert.equal((await session.say('Once more')).content, 'Fits.');
});

test('the summary is made with what the tools found', async (t) => {
  const { model, session } = await startSession(t, { files: { 'tides.txt': 'High water at six.' } });
  model.script(callTool('read_file', { path: 'tides.txt' }), { text: long('anchor') }, tooLong);
  model.otherwise = { text: 'Noted.' };
  for (const text of ['Look', 'Go on']) await session.say(text);
  assert.match(JSON.stringify(model.requests.at(-2)), /read_file .*tides.txt.* gave: .*High water at six.*anchor/);
});

test('Ollama, which never refuses a long prompt, gets a summary even if it has unloaded the model', async (t) => {
  const { model, session } = await startSession(t);
  let models = [];
  model.routes['/api/ps'] = () => ({ models });
  model.routes['/api/generate'] = () => ((models = [{ name: 'mock:latest', context_length: 8192 }]), { done: true });
  model.otherwise = () => ((models = []), { text: 'Noted.' });
  for (let turn = 0; turn < 5; ++turn) assert.equal((await session.say(long('anchor'))).content, 'Noted.');
  assert((await session.get()).summarised_messages > 0);
  assert(model.requests.every((request) => JSON.stringify(request).length <= 4 * 8193));
});

for (const driver of ['openai', 'claude-cli']) {
  test(`${driver}: a regenerated reply is kept for the person and forgotten by the model`, async (t) => {
    const { model, session } = await startSession(t, { driver });
    model.script(callTool('record_decision', { kind: 'chosen', text: 'Use a siren' }), { text: 'First try.' }, { text: 'Second try.' }, { text: 'Good.' });
    const first = await session.say('Name it');
    await session.turn('regenerate', { message_id: first.id });
    assert.match(lastCall(model), /Use a siren/, 'what its tools did stands');
    assert.equal((await session.attempt('regenerate', { message_id: first.id })).body.error.code, 'not_last_reply');
    await session.say('Thanks');
    assert.match(lastCall(model), /Name it.*Second try.*Thanks/);
    assert.doesNotMatch(lastCall(model), /First try/);
    const { messages } = await session.get();
    assert.deepEqual(messages.filter(({ replaced }) => replaced).map(({ content }) => content), ['First try.']);
  });
}

test('a message that is taken back reaches no model, no fork and no import', async (t) => {
  const { relay, model, session } = await startSession(t);
  const held = pause();
  model.script({ text: ['One.', held] }, { text: 'Three.' });
  const first = await session.command('send_message', { content: 'First' });
  const second = await session.command('send_message', { content: 'Second' });
  await session.command('send_message', { content: 'Third' });
  await session.command('withdraw_message', { message_id: second });
  for (const message_id of [first, second]) {
    const { status, body } = await session.attempt('withdraw_message', { message_id });
    assert.deepEqual([status, body.error.code], [409, 'not_waiting']);
  }
  held.release();
  const { messages } = await session.until((detail) => detail.messages.length === 4);
  assert.doesNotMatch(JSON.stringify(model.requests), /Second/);

  const other = (await startSession(t)).relay;
  const imported = await importFile(other, 'session.json', await relay.ok('GET', `${session.path}/export?format=json`));
  for (const each of [session, await fork(session, messages[3].id), imported.session]) {
    assert.deepEqual(await contents(each), ['First', 'One.', 'Third', 'Three.']);
  }
});

test('a fork has all that came before its message, and a life of its own', async (t) => {
  const { relay, model, session } = await startSession(t);
  model.otherwise = () => ({ text: `Reply ${model.requests.length}.` });
  await session.command('add_ideas', { ideas: [{ title: 'Siren', body: 'Loud.' }] });
  const document = await session.addDocument();
  const reply = await session.say('One');
  await session.command('add_ideas', { ideas: [{ title: 'Flag', body: 'Red.' }] });
  await session.say('Two');

  const id = randomUUID();
  const forked = await fork(session, reply.id, id);
  assert.equal(forked.id, id);
  assert.equal((await fork(session, reply.id, id)).id, id, 'asking twice makes one');
  const { ideas, artifacts } = await forked.get();
  assert.deepEqual(ideas.map(({ title }) => title), ['Siren']);
  await forked.say('Other');
  await forked.command('edit', { artifact_id: artifacts[0].id, base: artifacts[0].head, body: '# Forked\n' });
  assert.match(relay.read(document.path), /Boats leave at dawn/);
  assert.deepEqual(await contents(forked), ['One', 'Reply 1.', 'Other', 'Reply 3.']);
  assert.doesNotMatch(lastCall(model), /Two"|Reply 2|Flag/);
  assert(model.requests.at(-1).messages.at(-1).content.includes(`<document path="${artifacts[0].path}"`));
  assert.equal((await session.post('fork', { message_id: reply.id, id: (await relay.createSession()).id })).body.error.code, 'id_taken');
  assert.deepEqual(await contents(session), ['One', 'Reply 1.', 'Two', 'Reply 2.']);
  assert.equal((await session.post('fork', { message_id: randomUUID() })).body.error.code, 'message_not_found');
});

test("a fork at a person's message answers it anew, even while the original is being answered", async (t) => {
  const { model, session } = await startSession(t);
  model.script({ text: [pause()] }, { text: 'Anew.' });
  const asked = await session.command('send_message', { content: 'One' });
  await session.command('send_message', { content: 'Queued' });
  await eventually(() => model.requests.length === 1);
  const forked = await fork(session, asked);
  await forked.turn('retry_turn');
  assert.deepEqual(await contents(forked), ['One', 'Anew.']);
});

test('attached and named files reach the model as they were when sent', async (t) => {
  const files = { 'tides.txt': '\uFEFFHigh water\r\nat six.\r\n', '.env': 'KEY=1', 'boat.png': Buffer.of(137, 80, 0, 255) };
  const { relay, model, session } = await startSession(t, { files, config: '[limits]\nmessage_bytes = 1000' });
  model.otherwise = { text: 'Read.' };
  const attachments = [{ name: '笔记.md', text: '\uFEFF潮水\r\n退了' }];
  await session.turn('send_message', { content: '', attachments, files: ['tides.txt'] });
  relay.write('tides.txt', 'Changed.');
  await session.say('Again');
  assert.match(model.requests.at(-1).messages[1].content, /笔记.md.*潮水\n退了.*tides.txt.*High water\nat six/s);
  const { messages, session: { topic } } = await session.get();
  assert.equal(topic, '笔记.md');
  assert((await safeValidateUIMessages({ messages })).success);

  const oversized = { attachments: [{ name: 'big.txt', text: 'x'.repeat(1001) }] };
  for (const refused of [{ files: ['.env'] }, { files: ['../config.toml'] }, { files: ['boat.png'] }, { files: ['gone'] }, oversized]) {
    const { status } = await session.attempt('send_message', { content: 'Look', ...refused });
    assert(status >= 400 && status < 500, JSON.stringify(refused));
  }
  assert.equal((await session.get()).messages.length, 4);
});
