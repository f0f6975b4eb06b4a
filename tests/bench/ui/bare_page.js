// The least that any app on a canvas must do: for each message or step of scrolling, it clears the canvas.
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { listenOn } from '../../support/relay.js';

const PAGE = `<!doctype html>
<canvas width="1280" height="800" style="position: fixed; inset: 0"></canvas>
<div role="log" style="position: fixed; inset: 50px 0 150px 260px; overflow: auto"><div style="height: 400000px"></div></div>
<script>
  const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false, depth: false });
  const draw = () => gl.clear(gl.COLOR_BUFFER_BIT);
  Object.assign(document.querySelector('div'), { scrollTop: 390000, onscroll: draw });
  new WebSocket('ws://' + location.host).onmessage = () => requestAnimationFrame(draw);
</script>`;

export async function startBarePage(run) {
  const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE));
  const sockets = new WebSocketServer({ server });
  return {
    address: `http://127.0.0.1:${await listenOn(run, server)}/`,
    write: (text) => sockets.clients.forEach((socket) => socket.send(text)),
  };
}
