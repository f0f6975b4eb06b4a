// The limits on files: those that are imported, and those of the project.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { chatgpt } from '../../support/exports.js';
import { post } from '../../support/import.js';
import { png } from '../../support/pictures.js';
import { zip } from '../../support/zip.js';
import { dataOf, times } from '../scale/actions.js';
import { peakMegabytes } from '../scale/process_meters.js';
import { conversation } from '../ui/content.js';
import { attempt, fileOf, MiB, prose, refusalIn } from './sending.js';

/** Runs `stemma ARGS` under the row's cap. Gives its status, and all that it printed. */
async function run({ relay, cap, peaks, t }, args) {
  const child = spawn('prlimit', [cap, relay.binary, ...args], { env: relay.env, cwd: relay.project });
  t.after(() => child.kill('SIGKILL'));
  const watch = setInterval(() => peaks.push(peakMegabytes(child.pid)), 10);
  child.on('exit', () => clearInterval(watch));
  const [stdout, stderr, [status]] = await Promise.all([readText(child.stdout), readText(child.stderr), once(child, 'close')]);
  return { status, output: stderr + stdout };
}

const command = (args) => async (given, file) => {
  const { status, output } = await run(given, args(file, given));
  return status === 0 ? undefined : output;
};

const upload = (name, query) => async ({ relay }, bytes) => {
  const response = await post(relay, name, bytes, query);
  const body = await response.json();
  return refusalIn({ status: response.status, body }) ?? (body.entries[0].reason || undefined);
};

/** One conversation of ordinary messages, whose JSON has exactly that many bytes. */
function conversationOf(bytes) {
  const sample = conversation(1000).map(({ text }) => text);
  const jsonOf = (count) => JSON.stringify(chatgpt(`of-${bytes}`, 'A long talk', times(count, (index) => sample[index % sample.length])));
  const json = Buffer.from(jsonOf(Math.floor((0.97 * 1000 * Math.min(bytes, 256 * MiB)) / Buffer.byteLength(jsonOf(1000)))));
  return Buffer.concat([json.subarray(0, -1), Buffer.alloc(bytes - json.length, ' '), json.subarray(-1)]);
}

const bookOf = (chapters, bytes) => times(chapters, (index) => {
  const heading = `# Chapter ${index + 1}\n\n`;
  return `${heading}${prose(Math.floor((bytes + index) / chapters) - heading.length - 1)}\n`;
}).join('');

function wordFileOf(bytes) {
  const [start, end] = ['<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Boats.</w:t></w:r></w:p>', '</w:body></w:document>'];
  return zip({ 'word/document.xml': Buffer.concat([Buffer.from(start), Buffer.alloc(bytes - start.length - end.length, ' '), Buffer.from(end)]) });
}

const aChat = JSON.stringify([chatgpt('short', 'A short talk', ['When?', 'At dawn.'])]);

export const IMPORTS = {
  'an imported file': {
    limit: 1024 * MiB, far: 64 * 1024 * MiB, names: /limits.import_bytes/,
    input: (bytes, { relay }) => fileOf(join(relay.home, 'conversations.json'), aChat, bytes, bytes > 1024 * MiB ? 0 : bytes),
    send: command((file, { relay }) => ['import', file, ...dataOf(relay)]),
  },
  'what is read from a zip': {
    config: `[limits]\nimport_bytes = ${16 * MiB}`, limit: 16 * MiB, far: 256 * MiB, names: /limits.import_bytes/,
    input: (bytes) => zip({ 'conversations.json': aChat.padEnd(bytes) }), send: upload('export.zip'),
  },
  'one imported conversation': {
    limit: 256 * MiB, far: 512 * MiB, names: /limits.import_session_bytes/, input: conversationOf, send: upload('conversations.json'),
  },
  'values in an imported conversation': {
    limit: 16e6, far: 80e6, names: /16,000,000 values/, send: upload('conversations.json'),
    input: (count) => `{"chat_messages":[{"sender":"human","text":"Hi"}],"more":[${'0,'.repeat(count - 7)}0]}`,
  },
  'nesting in an imported file': {
    limit: 64, far: 10e6, names: /json_depth/, send: upload('conversations.json'),
    input: (depth) => `${aChat.slice(1, -2)},"more":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`,
  },
  'an imported markdown file': { limit: 4 * MiB, far: 200 * MiB, names: /limits.document_bytes/, input: prose, send: upload('boats.md') },
  "a manuscript's chapters": { limit: 1000, far: 200_000, names: /1,?000/, input: (count) => bookOf(count, 100 * count), send: upload('book.md', '&manuscript=') },
  "a manuscript's text": { limit: 32 * MiB, far: 200 * MiB, names: /import_session_bytes/, input: (bytes) => bookOf(400, bytes), send: upload('book.md', '&manuscript=') },
  "a manuscript's lines": {
    limit: 1e6, far: 30e6, names: /1,000,000 lines/, send: upload('book.md', '&manuscript='),
    input: (count) => `# One\n${'a\n'.repeat(Math.min(count, 1e6) - 1)}${'\n'.repeat(Math.max(count - 1e6, 0))}`,
  },
  'a Word file, unpacked': { limit: 16e6, far: 400e6, names: /unpacks to more than \d+ MB/, input: wordFileOf, send: upload('book.docx') },
};

const inProject = (name, start, filled) => (bytes, { relay }) => (fileOf(join(relay.project, `${bytes}-${name}`), start, bytes, filled), `${bytes}-${name}`);
const fetched = async (relay, path) => {
  const response = await fetch(relay.origin + path, { headers: { authorization: `Bearer ${relay.token}` } });
  return response.ok ? void (await response.arrayBuffer()) : (await response.json()).error.message;
};

export const FILES = {
  'an opened file': {
    limit: 4 * MiB, names: /4194304|4 MiB/, input: inProject('boats.md', prose(4 * MiB), 5 * MiB),
    send: ({ session }, path) => attempt(session, 'open_document', { path }),
  },
  'a file that a message names': {
    limit: MiB, far: 4000 * MiB, names: /1048576|1 MiB/, isLogged: true, input: inProject('log.txt', prose(MiB), 2 * MiB),
    send: ({ session }, path) => attempt(session, 'send_message', { content: '', files: [path] }),
  },
  'a plan for review': {
    limit: 4 * MiB, names: /4194304|4 MiB/, input: inProject('plan.md', prose(4 * MiB), 5 * MiB),
    async send(given, path) {
      const { output } = await run(given, ['review', path, '--wait', '--timeout', '1', '--no-open', ...dataOf(given.relay)]);
      return output.includes('#/s/') ? undefined : output;
    },
  },
  'a source file that is checked': {
    limit: 16 * MiB, far: 4000 * MiB, names: /16 MiB/, isLogged: true,
    input(bytes, { relay }) {
      relay.write('design.md', 'Call `height_of()`.\n');
      fileOf(join(relay.project, 'tides.py'), 'def height_of(harbour):\n    return 1\n', bytes, 17 * MiB);
    },
    async send(given) {
      const { output } = await run(given, ['check', 'design.md']);
      return /16 MiB/.test(output) ? output : undefined;
    },
  },
  'a source file that is shown': {
    limit: 16 * MiB, far: 4000 * MiB, names: /16777216|16 MiB/, input: inProject('tides.py', 'height = 1\n'.repeat(100_000), 17 * MiB),
    send: ({ relay, session }, path) => fetched(relay, `${session.path}/code?path=${path}`),
  },
  "a picture in the project": {
    limit: 10e6, far: 4e9, names: /10000000/,
    async input(bytes, given) {
      const address = `/${inProject('buoy.png', png('buoy'), 0)(bytes, given)}`;
      return `document=${(await given.session.addDocument(`Buoy ${bytes}`, `![A buoy](${address})\n`)).id}&address=${address}`;
    },
    send: ({ relay, session }, query) => fetched(relay, `${session.path}/picture?${query}`),
  },
};
