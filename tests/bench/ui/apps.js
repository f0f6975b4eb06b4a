// Stemma and the peer behind one interface: an address for each session, and a reply that is fed by hand.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { build } from 'esbuild';
import { WebSocketServer } from 'ws';
import { chatgpt } from '../../support/exports.js';
import { importFile } from '../../support/import.js';
import { listenOn, startRelay } from '../../support/relay.js';

const PEER = join(import.meta.dirname, '../peer');

/** The real relay, whose model says what the benchmark tells it to. */
export async function startStemma(run) {
  const { relay, model } = await startRelay(run);
  return {
    name: 'stemma',
    home: relay.address,
    async addSession(name, messages) {
      const texts = messages.map(({ text }) => text);
      return (await importFile(relay, 'conversations.json', [chatgpt(name, name, texts)])).session.address;
    },
    /** Call before the message is sent. */
    async nextReply() {
      const response = await new Promise((resolve) => model.script((asked) => resolve(asked)));
      const send = (delta, finish_reason) =>
        response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      return { write: (content) => send({ content }), end: () => (send({}, 'stop'), response.end('data: [DONE]\n\n')) };
    },
  };
}

async function peerFiles() {
  const { outputFiles } = await build({
    entryPoints: [join(PEER, 'app.jsx')],
    outdir: '/',
    bundle: true,
    splitting: true,
    format: 'esm',
    jsx: 'automatic',
    minify: true,
    write: false,
    nodePaths: [process.env.STEMMA_PEER_PACKAGES],
  });
  const file = (type, bytes) => ({ type, bytes: brotliCompressSync(bytes) });
  return new Map([
    ['/', file('text/html', readFileSync(join(PEER, 'index.html')))],
    ['/style.css', file('text/css', readFileSync(join(PEER, 'style.css')))],
    ...outputFiles.map(({ path, contents }) => [path, file('text/javascript', contents)]),
  ]);
}

/** A production build, compressed and cached for good, with a socket that speaks as the relay's does. */
export async function startPeer(run) {
  const files = await peerFiles();
  const sessions = new Map([['/sessions/empty', []]]);
  const server = createServer(({ url }, response) => {
    if (sessions.has(url)) return response.end(JSON.stringify(sessions.get(url)));
    if (!files.has(url)) return response.writeHead(404).end();
    const { type, bytes } = files.get(url);
    const headers = { 'content-type': type, 'content-encoding': 'br', 'cache-control': 'max-age=31536000, immutable' };
    response.writeHead(200, headers).end(bytes);
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket) => socket.on('message', () => sockets.emit('asked', socket)));
  const origin = `http://127.0.0.1:${await listenOn(run, server)}`;
  return {
    name: 'peer',
    home: `${origin}/#empty`,
    addSession(name, messages) {
      sessions.set(`/sessions/${name}`, messages);
      return `${origin}/#${name}`;
    },
    async nextReply() {
      const [socket] = await once(sockets, 'asked');
      const send = (type, data) => socket.send(JSON.stringify({ type: 'event', payload: { event_type: `brainstorm_${type}`, data } }));
      return { write: (text) => send('text', { text }), end: () => send('message_complete', {}) };
    },
  };
}
