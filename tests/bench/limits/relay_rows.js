// The limits on what a model does, and on requests as such.
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { pause } from '../../support/mock_model.js';
import { SESSIONS } from '../../support/relay.js';
import { as, join } from '../../support/team.js';
import { times } from '../scale/actions.js';
import { attempt, KiB, MiB, oneByOne, prose, refusalIn } from './sending.js';

/** `reply` answers each call of one turn, and is told how many came before. */
async function turn({ session, model }, reply) {
  const before = model.requests.length;
  model.otherwise = () => reply(model.requests.length - before - 1);
  return (await session.say('Go on')).error?.message;
}

const search = (index) => ({ name: 'search_files', input: { query: `tide ${index}` } });

export const MODELS = {
  'tool rounds': {
    limit: 40, names: /tool_rounds/, isLogged: true,
    // The last round is the answer.
    send: (given, rounds) => turn(given, (call) => (call < rounds - 1 ? { tools: [search(call)] } : { text: 'Done.' })),
  },
  'tool calls in a round': {
    limit: 32, far: 10_000, names: /tool_calls_per_round/, isLogged: true,
    send: (given, count) => turn(given, (call) => (call === 0 ? { tools: times(count, search) } : { text: 'Done.' })),
  },
  "a model's reply": {
    limit: 5 * MiB, far: 100 * MiB, names: /5242880|5 MiB/, isLogged: true,
    input: (bytes) => prose(bytes).match(new RegExp(`[^]{1,${64 * KiB}}`, 'g')),
    send: (given, text) => turn(given, () => ({ text })),
  },
  'waits for a busy provider': {
    limit: 4, names: /limit/, isLogged: true, waits: true,
    send: (given, count) => turn(given, (call) => (call < count ? { status: 429, headers: { 'retry-after-ms': '1', 'retry-after': '0' } } : { text: 'Done.' })),
  },
  "a model's silence, in seconds": {
    config: '[limits]\nmodel_silence_seconds = 3', limit: 3, names: /model_silence_seconds/, isLogged: true, waits: true,
    send(given, seconds) {
      const silence = pause();
      sleep(1000 * seconds - 500 + 1500 * (seconds > 3), null, { ref: false }).then(silence.release);
      return turn(given, () => ({ text: ['Well', silence, ', yes.'] }));
    },
  },
};

async function withMember({ relay }) {
  const mei = await join(relay, 'mei');
  return { mei, hers: mei.in(await relay.createSession()) };
}

function openSocket(t, { origin, token }) {
  const socket = new WebSocket(`${origin}/ws/events`, { headers: { authorization: `Bearer ${token}` } });
  t.after(() => socket.terminate());
  return new Promise((resolve) => {
    socket.on('open', () => socket.send('{"type": "subscribe_all"}'));
    socket.on('message', () => resolve());
    socket.on('unexpected-response', (_, response) => response.on('data', (body) => resolve(String(body))));
    for (const end of ['close', 'error']) socket.on(end, () => resolve('It was closed without a word.'));
  });
}

const create = async ({ relay }, body) => refusalIn(await relay.request('POST', SESSIONS, body));
/** An allowance refills while it is spent, so the refusal may come a little after the limit. */
function untilRefused(limit, step) {
  const { send } = oneByOne(step);
  return { limit, far: 0, isLogged: true, send: (given, count) => send(given, count > limit ? 2 * limit : count) };
}

export const REQUESTS = {
  // Still deeper nesting would be refused for its number of values.
  'nesting in a request': { limit: 64, far: 900e3, names: /json_depth/, input: (depth) => `{"more":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`, send: create },
  'values in a request': { limit: 1e6, far: 8e6, names: /1,000,000 values/, input: (count) => `{"more":[${'"",'.repeat(count - 3)}""]}`, send: create },
  "a request's size": { limit: (MiB + 8192) * 6 + 20e6, far: 400 * MiB, names: /limits.document_bytes/, input: (bytes) => '{}'.padEnd(bytes), send: create },
  sockets: { limit: 3000, names: /max_sockets/, threads: 6000, ...oneByOne(({ t, relay }) => openSocket(t, relay)) },
  "a member's sockets": { limit: 200, names: /200/, threads: 400, prepare: withMember, ...oneByOne(({ t, mei }) => openSocket(t, mei)) },
  'failed sign-ins': {
    limit: 5, names: /Too many sign-ins.*seconds/, prepare: withMember,
    ...oneByOne(async ({ relay }) => {
      const reply = await as(relay, {}).request('POST', '/api/sign-in', { name: 'mei', password: 'not the password' });
      return reply.status === 401 ? undefined : refusalIn(reply);
    }),
  },
  'changes in a minute': {
    config: '', names: /changes_per_minute/, prepare: withMember,
    // Making her token was one.
    ...untilRefused(1199, ({ hers }, index) => attempt(hers, 'rename_session', { topic: `Tide ${index}` })),
    waits: true,
  },
  'model calls in a minute': {
    config: '', names: /model_calls_per_minute/,
    prepare: (given) => ((given.model.otherwise = { text: [pause()] }), withMember(given)),
    ...untilRefused(60, ({ hers }) => attempt(hers, 'generate_ideas', { brief: 'Boats' })),
  },
  'turns of 100 tokens in a day of 1,000': {
    config: '[limits]\ntokens_per_day = 1000', limit: 10, names: /1,?000/, prepare: withMember,
    ...oneByOne(async ({ hers, model }, index) => {
      model.otherwise = { text: 'Yes.', usage: [90, 10, 0] };
      const refusal = await attempt(hers, 'send_message', { content: 'Is it?' });
      if (!refusal) await hers.until(({ messages }) => messages.length === 2 * index + 2);
      return refusal;
    }),
  },
};
