// The most memory that importing a 200 MB ChatGPT export takes: by the command alone, or through a relay.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createReadStream, createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { withCleanUp } from '../support/clean_up.js';
import { chatgpt } from '../support/exports.js';
import { BINARY, startRelay } from '../support/relay.js';

const EXPORT_BYTES = 200e6;
const written = { imported: 0, messages: 0 };

/** Conversations of 2 to 60 messages; every thousandth has 5,000. */
function* exportText() {
  for (let bytes = 0, number = 0; bytes < EXPORT_BYTES; ++number) {
    const length = number % 1000 === 999 ? 5000 : 2 + 2 * (number % 30);
    const texts = Array.from({ length }, (_, i) => `Boat ${number} leaves on tide ${i}. 潮水退了。`.repeat(i % 2 ? 40 : 4));
    const text = (number === 0 ? '[' : ',') + JSON.stringify(chatgpt(`chat-${number}`, `Chat ${number}`, texts));
    bytes += Buffer.byteLength(text);
    written.imported += 1;
    written.messages += length;
    yield text;
  }
  yield ']';
}

/** Linux's high-water mark of resident memory; 0 once the process has ended. */
function peakMegabytes({ pid }) {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024) / 1e6;
}

const check = ({ imported, messages }) => assert.deepEqual({ imported, messages }, written);

async function importAlone(file, folder) {
  const args = ['import', file, '--json', '--data', join(folder, 'alone'), '--project', folder];
  const command = spawn(BINARY, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, peakMegabytes(command))), 5);
  command.on('exit', () => clearInterval(watch));
  check(await json(command.stdout));
  return peak;
}

async function importThrough(relay, file) {
  const headers = { authorization: `Bearer ${relay.token}` };
  const response = await fetch(`${relay.origin}/api/import`, { method: 'POST', headers, body: createReadStream(file), duplex: 'half' });
  check(await response.json());
  return peakMegabytes(relay.process);
}

await withCleanUp(async (t) => {
  const { relay } = await startRelay(t);
  const file = join(relay.folder, 'conversations.json');
  await pipeline(exportText, createWriteStream(file));
  const start = performance.now();
  const alone = await importAlone(file, relay.home);
  const import_seconds = (performance.now() - start) / 1000;
  console.log(JSON.stringify({ import_memory_mb: Math.max(alone, await importThrough(relay, file)), import_seconds }));
});
