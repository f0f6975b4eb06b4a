// Stands between a browser and a test's relay, to change files and to lose answers.
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { listenOn } from './relay.js';

/** Set `files[path]` to serve that instead, and `swallows(request)` to let a request through and never answer it. */
export async function startProxy(t, relay) {
  const proxy = { files: {}, swallows: () => false };
  const target = { host: '127.0.0.1', port: relay.port };
  const headersOf = ({ headers }) => ({ ...headers, host: new URL(relay.origin).host, origin: relay.origin });

  const server = createServer((request, response) => {
    const headers = { ...headersOf(request), 'if-none-match': '', 'accept-encoding': 'identity', connection: 'close' };
    const forwarded = forward({ ...target, method: request.method, path: request.url, headers }, async (answer) => {
      const body = await buffer(answer).catch(() => '');
      if (proxy.swallows(request)) return;
      delete answer.headers['content-length'];
      response.writeHead(answer.statusCode, answer.headers).end(proxy.files[request.url] ?? body);
    });
    request.pipe(forwarded.on('error', () => response.destroy()));
  });
  server.on('upgrade', (request, socket) => {
    const upstream = connect(target).on('error', () => socket.destroy());
    const lines = Object.entries(headersOf(request)).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.on('error', () => upstream.destroy()).pipe(upstream).pipe(socket);
  });
  return Object.assign(proxy, { origin: `http://127.0.0.1:${await listenOn(t, server)}` });
}
