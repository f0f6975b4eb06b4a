import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callTool, verdict } from '../support/mock_model.js';
import { addPicture, pasted, PICTURE } from '../support/pictures.js';
import { DRIVERS, startSession } from '../support/relay.js';

const url = `data:image/png;base64,${PICTURE.data}`;
const BLOCKS = {
  image: { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PICTURE.data } },
  image_url: { type: 'image_url', image_url: { url } },
  input_image: { type: 'input_image', image_url: url, detail: 'auto' },
};
const KINDS = { openai: 'image_url', local: 'image_url', responses: 'input_image', anthropic: 'image', 'claude-cli': 'image' };
/** In the words of DeepSeek, llama.cpp, OpenRouter, a server that names no cause, and Ollama behind the CLI. */
const REFUSALS = {
  openai: [400, 'Failed to deserialize the JSON body: unknown variant `image_url`, expected `text`'],
  local: [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
  responses: [404, 'No endpoints found that support image input'],
  anthropic: [400, 'content must be a string'],
  'claude-cli': [400, 'this model does not support image input'],
};
const UNSEEN = /could not be shown to you/;
const picturesIn = (body) =>
  (body.messages ?? body.input).flatMap(({ content }) => (Array.isArray(content) ? content : [])).filter(({ type }) => type in BLOCKS);
const show = (session, content = 'What is it?', pictures = [PICTURE]) => session.turn('send_message', { content, pictures });

for (const driver of DRIVERS) {
  test(`${driver}: a model is shown a picture, and one that cannot see goes on without it`, async (t) => {
    const { model, session } = await startSession(t, { driver });
    model.otherwise = { text: 'A buoy.' };
    assert.equal((await show(session)).saw_no_pictures, undefined);
    assert.equal((await session.say('Its colour?')).content, 'A buoy.');
    const shown = model.requests.map((body) => picturesIn(body).map((block) => ({ ...block, cache_control: 0 })));
    assert.deepEqual(shown, Array(2).fill([{ ...BLOCKS[KINDS[driver]], cache_control: 0 }]));

    const [status, message] = REFUSALS[driver];
    const refusal = { status, body: { type: 'error', error: { type: 'invalid_request_error', message } } };
    model.otherwise = (response, body) => (picturesIn(body).length > 0 ? refusal : { text: 'I cannot see.' });
    const blind = await show(session, '', [pasted('wreck')]);
    assert.deepEqual([blind.content, blind.saw_no_pictures], ['I cannot see.', true]);
    assert.match(JSON.stringify(model.requests.at(-1)), UNSEEN);
    const later = await session.say('Never mind');
    assert.deepEqual([later.content, later.saw_no_pictures], ['I cannot see.', undefined]);
  });
}

test('other failures are not laid on a picture, and no tool runs twice', async (t) => {
  const { model, session } = await startSession(t);
  model.script({ status: 401 });
  assert.equal((await show(session)).error.code, 'bad_key');
  model.script(callTool('list_files', {}), { status: 400, body: { error: { message: 'Bad image' } } });
  assert.equal((await show(session)).error.code, 'model_error');
  assert.equal(model.requests.length, 3);
});

test('pictures that fill the context are left out, and only the newest twenty go', async (t) => {
  const { model, session } = await startSession(t);
  const full = { status: 400, body: { error: { message: 'maximum context length exceeded' } } };
  model.otherwise = (response, body) => (picturesIn(body).length > 0 ? full : { text: 'Seen.' });
  assert.equal((await show(session)).saw_no_pictures, true);
  model.otherwise = { text: 'Seen.' };
  for (const round of 'ab') await show(session, round, Array.from({ length: 10 }, (_, n) => pasted(round + n)));
  assert.equal(picturesIn(model.requests.at(-1)).length, 20);
  assert.match(model.requests.at(-1).messages[1].content, UNSEEN);
});

test("a document's pictures go once to the conversation, and to its review, but none of another session", async (t) => {
  const { relay, model, session } = await startSession(t);
  const foreign = await addPicture(await relay.createSession({ private: true }), pasted('secret'));
  const body = `# Buoys\n\n![buoy](${await addPicture(session)})\n\n![](${foreign})\n`;
  const { id, head } = await session.addDocument('Buoys', body);
  model.otherwise = { text: 'Yes.' };
  await session.say('Look');
  await session.command('edit', { artifact_id: id, base: head, body: `${body}\nMore.\n` });
  await session.say('Again');
  assert.deepEqual(picturesIn(model.requests.at(-1)), [BLOCKS.image_url]);

  model.script({ status: 400, body: { error: { message: 'No vision' } } }, verdict());
  await session.command('review', { artifact_id: id });
  assert.equal((await session.reviewed()).gate.state, 'passed');
  assert.deepEqual(model.requests.slice(-2).map(picturesIn), [[BLOCKS.image_url], []]);
  assert.match(JSON.stringify(model.requests.at(-1)), UNSEEN);
});
