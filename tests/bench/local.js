// A design turn, a review and an AI edit through Stemma's `local` driver, beside a bare Ollama that is given the very same
// requests. STEMMA_BENCH_MODEL is 1.7B, 135M or the path of a GGUF file.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withCleanUp } from '../support/clean_up.js';
import { installedOllama, startOllama, toConda, turnToolsOff } from '../support/ollama.js';
import { eventually, startRelay } from '../support/relay.js';
import { smallModel } from '../support/small_model.js';

const PATIENCE_MS = 1_200_000;
const CONTEXT = 8192;
const REPLY_TOKENS = 96;
const FILES = {
  'README.md': '# Harbour\n\nTide tables for the boats of one harbour.\n',
  'src/tides.py': 'def high_water(day):\n    """Minutes after midnight."""\n    return (day * 50) % 745\n',
  'src/alerts.py': 'from tides import high_water\n\ndef warn(boat, day):\n    boat.send(high_water(day))\n',
};
const DOCUMENT = `# Tide warnings

## Goal

Skippers get a text message an hour before high water.

## Design

A job runs every minute. It calls \`high_water\` in \`src/tides.py\`, and then \`warn\` in \`src/alerts.py\` for each boat.

## Testing

A test fixes the clock and counts the messages.
`;

async function modelFile(name) {
  const file = name.endsWith('.gguf') ? name : await smallModel(name);
  assert(file, `Hugging Face does not give out SmolLM2-${name}-Instruct here. Set STEMMA_BENCH_MODEL to a GGUF file.`);
  return file;
}

/** A relay whose model is loaded. Its Ollama keeps a log, and a copy of each request. */
async function startLocal(t, file) {
  // Always the likeliest token, so that both sides write the same.
  const settings = { LLAMA_ARG_CTX_SIZE: String(CONTEXT), LLAMA_ARG_N_PREDICT: String(REPLY_TOKENS), LLAMA_ARG_TOP_K: '1' };
  const { relay } = await startRelay(t, { driver: null, realLlama: true, files: FILES, env: { ...toConda, ...settings } });
  const isLoaded = async () => {
    const { stage, problem } = (await relay.ok('GET', '/api/relay')).model.readiness;
    assert.equal(problem, '');
    return stage === 'ready';
  };
  await relay.ok('PUT', '/api/model', { driver: 'local', model: file });
  await eventually(isLoaded, 'the runtime', PATIENCE_MS);
  const installed = installedOllama(relay);
  assert(installed, 'This benchmark is for a machine without a GPU, and a model that Ollama runs.');

  const [program, notes] = [`${installed}-itself`, join(relay.folder, 'notes')];
  await relay.stop();
  mkdirSync(notes);
  renameSync(installed, program);
  const noting = `TMPDIR='${notes}' OLLAMA_DEBUG=1 OLLAMA_DEBUG_LOG_REQUESTS=1 exec '${program}' "$@" 2>'${notes}/log'`;
  writeFileSync(installed, `#!/bin/sh\n${noting}\n`, { mode: 0o755 });
  await relay.start();
  await eventually(isLoaded, 'the runtime', PATIENCE_MS);

  const session = await relay.createSession();
  const socket = await relay.listen();
  t.after(() => socket.socket.close());
  /** Waits on the socket, since polling the relay would take a core from the model. */
  async function run(type, fields, ending, hasEnded = () => true) {
    const before = socket.ofType(ending).length;
    await session.command(type, fields);
    await eventually(() => socket.ofType(ending).slice(before).some(hasEnded), ending, PATIENCE_MS);
  }
  const { id } = await session.addDocument('Tide warnings', DOCUMENT);
  return {
    relay,
    program,
    say: (content) => run('send_message', { content }, 'message_complete'),
    review: () => run('review', { artifact_id: id }, 'gate_changed', ({ data }) => data.gate.state !== 'reviewing'),
    edit: () => run('ai_edit', { artifact_ids: [id], requirements: 'Warn two hours before.' }, 'task_ended'),
    requests: () =>
      readdirSync(notes, { recursive: true })
        .filter((name) => name.endsWith('chat_body.json'))
        .sort()
        .map((name) => JSON.parse(readFileSync(join(notes, name), 'utf8'))),
    /** For each call, how many tokens its prompt had and how many of them were not in the cache. */
    prompts: () =>
      [...readFileSync(join(notes, 'log'), 'utf8').matchAll(/loading cache slot.* prompt=(\d+) .*remaining=(\d+)/g)].map(
        ([, tokens, read]) => ({ tokens: Number(tokens), read: Number(read) }),
      ),
  };
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const sum = (list, key) => list.reduce((total, each) => total + each[key], 0);

async function compareTimes(t, file) {
  const stemma = await startLocal(t, file);
  const parameters = { num_ctx: CONTEXT, num_predict: REPLY_TOKENS, top_k: 1 };
  // Its fastest setting on a processor.
  const peer = await startOllama(t, stemma.program, file, { parameters, env: { OLLAMA_FLASH_ATTENTION: '0' } });
  const ends = [];
  async function replay(request) {
    const reply = await fetch(`${peer}/api/chat`, { method: 'POST', body: JSON.stringify({ ...request, model: 'own' }) });
    const lines = (await reply.text()).trim().split('\n');
    assert(reply.ok, lines[0]);
    if (JSON.parse(lines.at(-1)).eval_count) ends.push(JSON.parse(lines.at(-1)));
  }
  await replay({ messages: [] }); // Loads the model.

  const tasks = { turn: () => stemma.say('I want to warn skippers before high water.'), review: stemma.review, edit: stemma.edit };
  const figures = {};
  const times = [];
  for (const [name, task] of Object.entries(tasks)) {
    const before = stemma.requests().length;
    const ours = await seconds(task);
    const requests = stemma.requests().slice(before);
    assert(requests.length > 0, `The ${name} called no model.`);
    const theirs = await seconds(async () => {
      for (const request of requests) await replay(request);
    });
    times.push({ ours, theirs });
    Object.assign(figures, { [`${name}_s`]: ours, [`peer_${name}_s`]: theirs });
  }
  const speed = (sum(ends, 'eval_count') / sum(ends, 'eval_duration')) * 1e9;
  return { time_ratio: sum(times, 'ours') / sum(times, 'theirs'), ...figures, peer_tokens_per_s: speed };
}

/** With a review and an edit just before the tenth turn. What is read again is what the ninth had read already. */
async function countTenthTurn(t, file) {
  const stemma = await startLocal(t, file);
  await turnToolsOff(stemma.relay);
  for (let turn = 1; turn < 10; ++turn) await stemma.say(`Boat ${turn} needs a warning too.`);
  const ninth = stemma.prompts().at(-1);
  await stemma.review();
  await stemma.edit();
  const before = stemma.prompts().length;
  await stemma.say('What is left to decide?');
  const tenth = stemma.prompts()[before];
  assert(tenth.tokens > ninth.tokens, 'The conversation was summarised, which leaves nothing to compare.');
  return {
    tenth_turn_tokens: tenth.tokens,
    tenth_turn_read: tenth.read,
    tenth_turn_read_again: Math.max(0, ninth.tokens - (tenth.tokens - tenth.read)),
  };
}

async function report(measure, file) {
  console.log(JSON.stringify(await withCleanUp((t) => measure(t, file))));
}

await report(compareTimes, await modelFile(process.env.STEMMA_BENCH_MODEL ?? '1.7B'));
// A count of tokens does not depend on the model's size.
await report(countTenthTurn, await modelFile('135M'));
