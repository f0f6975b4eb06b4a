// What the relay adds to a chunk's way from the model to a reader, with 2,000 sockets open and 200 replies streaming.
// The mock writes some replies twice, to a direct reader and then to the relay; the two arrivals are compared. Linux only.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import WebSocket from 'ws';
import { withCleanUp } from '../support/clean_up.js';
import { eventually, startRelay } from '../support/relay.js';

const SOCKETS = 2000;
const REPLIES = 200;
const CHUNK_INTERVAL_MS = 20;
const WARM_UP_CHUNKS = 150;
const CHUNKS = WARM_UP_CHUNKS + 1500;
/** The relay hangs up on a reader after five seconds without progress, so another must take its place. */
const STALL_INTERVAL_MS = 5000;

/** Reading them all twice would take as much of the two cores as the relay does. */
const isCompared = (reply) => reply % 10 === 0;

const clock = () => Number(process.hrtime.bigint()) / 1e6;
const timesOfChunks = () => new Float64Array(new SharedArrayBuffer(REPLIES * CHUNKS * 8));

/** Runs on a thread of its own, so that writing never waits for reading. */
async function serveMock(sentAt) {
  const readers = Array.from({ length: REPLIES }, () => []);
  const server = createServer(async (call, response) => {
    const reply = /reply (\d+)/.exec(await readText(call))?.[1];
    if (!reply) return response.end(JSON.stringify({ data: [{ id: 'mock' }] }));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    readers[reply].push(response);
    if (readers.every(({ length }, index) => length === (isCompared(index) ? 2 : 1))) parentPort.postMessage('called');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  parentPort.postMessage(server.address().port);
  await once(parentPort, 'message');

  // The replies are spread evenly over the interval. One that is late is not skipped.
  for (let next = 0, start = clock(); next < REPLIES * CHUNKS; await sleep(1)) {
    for (; next < REPLIES * CHUNKS && start + (next * CHUNK_INTERVAL_MS) / REPLIES <= clock(); ++next) {
      const event = `data: {"id":"chatcmpl-mock","object":"chat.completion.chunk","model":"mock","choices":[{"index":0,"delta":{"content":"<${next}>"},"finish_reason":null}]}\n\n`;
      sentAt[next] = clock();
      for (const response of readers[next % REPLIES]) {
        response.cork();
        response.write(event);
        response.uncork();
      }
    }
  }
  parentPort.postMessage('sent');
}

function readDirectly(origin, reply, arrivedAt) {
  const call = request(`${origin}/v1/chat/completions`, { method: 'POST' }).on('error', () => {});
  return once(call.end(`reply ${reply}`), 'response').then(([response]) => response.on('error', () => {}).on('data', noteArrivals(arrivedAt)));
}

/** A chunk's text is `<its index among all chunks>`. A read may end inside one. */
function noteArrivals(arrivedAt) {
  let rest = '';
  return (bytes) => {
    const [now, text] = [clock(), rest + bytes.toString('latin1')];
    for (const [, index] of text.matchAll(/<(\d+)>/g)) arrivedAt[index] = now;
    rest = text.slice(Math.max(text.lastIndexOf('>') + 1, text.length - 10));
  };
}

async function openSocket({ origin, token }, ...subscriptions) {
  const socket = new WebSocket(`${origin}/ws/events`, { headers: { authorization: `Bearer ${token}` } });
  await once(socket, 'open');
  socket.on('error', () => {});
  for (const subscription of subscriptions) {
    socket.send(JSON.stringify(subscription));
    while (!(await once(socket, 'message'))[0].includes('"subscribed"'));
  }
  return socket;
}

const percentile = (values, share) => values.toSorted()[Math.floor(values.length * share)];
const delays = (from, to) => to.map((at, index) => at - from[index]).filter((_, index) => index >= WARM_UP_CHUNKS * REPLIES && isCompared(index));
const processFile = (relay, name) => readFileSync(`/proc/${relay.process.pid}/${name}`, 'utf8');
const cpuSeconds = (relay) => processFile(relay, 'stat').split(' ').slice(13, 15).reduce((sum, ticks) => sum + ticks / 100, 0);

async function measure(t) {
  const [sentAt, directAt, relayedAt] = [timesOfChunks(), timesOfChunks(), timesOfChunks()];
  const mock = new Worker(import.meta.filename, { workerData: sentAt });
  t.after(() => mock.terminate());
  const origin = `http://127.0.0.1:${await once(mock, 'message')}`;
  const { relay } = await startRelay(t, { model: { origin } });
  relay.git('init', '-q');

  const sessions = [];
  const called = once(mock, 'message');
  for (let reply = 0; reply < REPLIES; ++reply) {
    if (isCompared(reply)) await readDirectly(origin, reply, directAt);
    sessions.push(await relay.createSession());
    await sessions[reply].addDocument(`Plan ${reply}`);
    await sessions[reply].command('send_message', { content: `reply ${reply}` });
  }
  await called;

  // As the app does, each socket follows the list of sessions and has one of them open.
  while (sessions.length < SOCKETS) sessions.push(await relay.createSession());
  const sockets = [];
  for (const { id } of sessions) {
    const socket = await openSocket(relay, { type: 'subscribe_all', streams: false }, { type: 'subscribe', session_id: id });
    sockets.push(socket.on('message', noteArrivals(relayedAt)));
  }
  // This one asks for every chunk of every reply, and reads none.
  const stalled = [];
  const stall = async () => (stalled[stalled.push(await openSocket(relay, { type: 'subscribe_all' })) - 1]).pause();
  await stall();
  const stalling = setInterval(stall, STALL_INTERVAL_MS);
  t.after(() => [...sockets, ...stalled].forEach((socket) => socket.terminate()));

  const [start, cpuAtStart] = [clock(), cpuSeconds(relay)];
  mock.postMessage('go');
  await once(mock, 'message');
  clearInterval(stalling);
  const [seconds, cpu] = [(clock() - start) / 1000, cpuSeconds(relay) - cpuAtStart];
  await eventually(() => !relayedAt.includes(0) && directAt.every((at, index) => at > 0 || !isCompared(index)), 'every chunk to arrive');
  assert(sockets.every(({ readyState }) => readyState === WebSocket.OPEN));

  const added = delays(directAt, relayedAt);
  return {
    added_p50_ms: percentile(added, 0.5),
    added_p99_ms: percentile(added, 0.99),
    direct_p99_ms: percentile(delays(sentAt, directAt), 0.99),
    relayed_p99_ms: percentile(delays(sentAt, relayedAt), 0.99),
    chunks_per_second: (REPLIES * CHUNKS) / seconds,
    relay_cores: cpu / seconds,
    memory_mb: (/VmHWM:\s*(\d+)/.exec(processFile(relay, 'status'))[1] * 1024) / 1e6,
  };
}

if (isMainThread) {
  console.log(JSON.stringify(await withCleanUp(measure)));
} else {
  await serveMock(workerData);
}
