// Every action that is timed. A scene has
//   seed(relay, size)  which fills a new relay, at size 1 or 10. Actions are given what it returns, with `relay`, `model` and `size`
//   app                flows, each in a new tab: steps in their order, as `name: (page, given) => ...`
//   api                `name: (given) => ...`
//   commands           `name: (given) => arguments`
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { button, sendMessage, textbox } from '../../support/browser.js';
import { chatgpt } from '../../support/exports.js';
import { importFile } from '../../support/import.js';
import { SESSIONS } from '../../support/relay.js';
import { join } from '../../support/team.js';
import { conversation, labelOf } from '../ui/content.js';
import { place, placesIn, TEXTS } from './texts.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const role = (page, kind, name) => page.getByRole(kind, { name }).first();
const dataOf = (relay) => ['--data', relay.data];

/** Reads an answer of any size without keeping it. */
async function drain(relay, path) {
  const response = await fetch(relay.origin + path, { headers: { authorization: `Bearer ${relay.token}` } });
  assert.equal(response.status, 200);
  await response.body.pipeTo(new WritableStream());
}

async function open(page, address, proof) {
  await page.goto(address);
  await proof.waitFor();
}

async function scroll(page, over) {
  await over.hover();
  for (let step = 0; step < 5; ++step) await page.mouse.wheel(0, 600);
}

async function find(page, words) {
  await page.keyboard.press('Control+f');
  await page.keyboard.insertText(words);
}

async function save(page, opener, format) {
  await button(page, opener).click();
  await Promise.all([page.waitForEvent('download'), button(page.getByRole('dialog'), format).click()]);
}

const textsOf = (count) => conversation(count).map(({ text }) => text);
const openDocument = (page, { session }) => open(page, `${session.address}/document`, button(page, 'Edit'));

async function withDocument(relay, body) {
  const session = await relay.createSession();
  const { id, head } = await session.addDocument('Tides', body);
  const document = { id, head, body, places: placesIn(body) };
  /** Rewords these places as `who`, in one version. */
  document.edit = async (who, places) => {
    for (const index of places) document.body = document.body.replace(place(index), `${place(index)} then`);
    document.head = await who.command('edit', { artifact_id: id, base: document.head, body: document.body });
  };
  return { session, document };
}

const sessions = {
  name: 'sessions',
  async seed(relay, size) {
    const count = 500 * size;
    await importFile(relay, 'conversations.json', times(count, (index) => chatgpt(`chat-${index}`, `Chat ${index}`, textsOf(4))));
    return { count };
  },
  app: [
    {
      async 'copy them to a new browser'(page, { relay, count }) {
        let left = count;
        const copied = new Promise((resolve) => page.on('response', (answer) => answer.url().includes('/events?') && --left === 0 && resolve()));
        await Promise.all([page.goto(relay.origin), copied]);
      },
      reload: (page) => page.reload().then(() => role(page, 'link', 'Chat').waitFor()),
      'scroll the list': (page) => scroll(page, role(page, 'link', 'Chat')),
      'start one': (page, { model }) => (model.script({ text: 'Ahoy.' }), sendMessage(page, 'Hello').then(() => page.getByRole('log').getByText('Ahoy.').waitFor())),
      search: (page) => textbox(page, 'Search').fill('harbour'),
      'open the palette': (page) => page.keyboard.press('Control+k'),
    },
  ],
  api: {
    list: ({ relay }) => drain(relay, `${SESSIONS}?limit=1000&include=documents`),
    'read the changes': ({ relay }) => drain(relay, '/api/changes'),
  },
  commands: {
    list: ({ relay }) => ['list', ...dataOf(relay)],
    backup: ({ relay }) => ['backup', joinPath(relay.home, 'backup.db'), ...dataOf(relay)],
  },
};

const messages = {
  name: 'messages',
  async seed(relay, size) {
    const count = 2000 * size;
    const texts = textsOf(count);
    const { session } = await importFile(relay, 'conversations.json', [chatgpt('long', 'A long talk', texts)]);
    const file = joinPath(relay.home, 'conversations.json');
    writeFileSync(file, JSON.stringify([chatgpt('by-command', 'A long talk', texts)]));
    return { session, count, texts, file, lastId: (await session.get()).messages.at(-1).id, forkId: randomUUID() };
  },
  app: [
    {
      'open in a new browser': (page, { session, count }) => open(page, session.address, page.getByRole('log').getByText(labelOf(count))),
      reload: (page, { count }) => page.reload().then(() => page.getByRole('log').getByText(labelOf(count)).waitFor()),
      'go to the start': (page) => page.getByRole('log').press('Home'),
      find: (page) => find(page, 'harbour'),
      export: (page) => page.keyboard.press('Escape').then(() => save(page, 'Export', 'Markdown')),
      send: (page, { model }) => (model.script({ text: 'Ahoy.' }), sendMessage(page, 'Hello').then(() => page.getByRole('log').getByText('Ahoy.').waitFor())),
      search: (page) => textbox(page, 'Search').fill('harbour'),
    },
  ],
  api: {
    read: ({ relay, session }) => drain(relay, session.path),
    'export as JSON': ({ relay, session }) => drain(relay, `${session.path}/export?format=json`),
    'export for Word': ({ relay, session }) => drain(relay, `${session.path}/export?format=docx`),
    import: ({ relay, texts }) => importFile(relay, 'conversations.json', [chatgpt('again', 'A long talk', texts)]),
    fork: ({ relay, session, lastId, forkId }) => relay.ok('POST', `${session.path}/fork`, { id: forkId, message_id: lastId }),
    'erase the fork': ({ relay, forkId }) => relay.ok('DELETE', `${SESSIONS}/${forkId}`).then(() => relay.ok('DELETE', `/api/trash/${forkId}`)),
  },
  commands: {
    export: ({ relay, session }) => ['export', session.id, '--format', 'markdown', ...dataOf(relay)],
    import: ({ relay, file }) => ['import', file, '--data', joinPath(relay.home, 'alone'), '--project', relay.project],
  },
};

const documentOf = (shape) => ({
  name: shape,
  async seed(relay, size) {
    const seeded = await withDocument(relay, TEXTS[shape](200e3 * size));
    return { ...seeded, other: (await join(relay, 'ann')).in(seeded.session) };
  },
  app: [
    {
      open: openDocument,
      scroll: (page) => scroll(page, role(page, 'article', 'Document')),
      async "take in another's changes"(page, { document, other }) {
        await document.edit(other, times(20, (index) => Math.floor((index * document.places) / 20)));
        await button(page, 'Keep all').waitFor();
      },
      'keep one': (page) => button(page, 'Keep').click(),
      'undo one': (page) => button(page.getByRole('group', { name: 'Marked changes' }), 'Undo').click(),
      'keep all': (page) => button(page, 'Keep all').click(),
      'open the editor': (page) => button(page, 'Edit').click().then(() => textbox(page, 'Markdown').waitFor()),
      type: (page) => page.keyboard.type('tide '),
      'close the editor': (page) => button(page, 'Done').click(),
      'export for Word': (page) => save(page, 'Export the document', 'Word'),
    },
  ],
  api: {
    edit: ({ document, session }) => document.edit(session, [1]),
    references: ({ relay, session, document }) => drain(relay, `${session.path}/references/${document.id}`),
  },
});

const versions = {
  name: 'versions',
  async seed(relay, size) {
    const { session, document } = await withDocument(relay, TEXTS.design(200e3));
    for (let index = 1; index < 100 * size; ++index) await document.edit(session, [(index * 37) % document.places]);
    return { session, document };
  },
  app: [
    {
      'open the history': (page, { session, document }) => open(page, `${session.address}/lineage/${document.id}`, role(page, 'radio', 'Authors')),
      'see the changes': (page) => role(page, 'radio', 'Changes').click(),
      'see the authors': (page) => role(page, 'radio', 'Authors').click(),
    },
  ],
  api: { lineage: ({ relay, session, document }) => drain(relay, `${session.path}/lineage/${document.id}`) },
};

const cards = {
  name: 'cards',
  async seed(relay, size) {
    const session = await relay.createSession();
    const card = (index) => ({ title: `Boat ${index}`, body: TEXTS.Chinese(400) });
    for (let batch = 0; batch < 10 * size; ++batch) await session.command('add_ideas', { ideas: times(10, (index) => card(10 * batch + index)) });
    return { session };
  },
  app: [
    {
      open: (page, { session }) => open(page, `${session.address}/ideas`, textbox(page, 'Text').first()),
      type: (page) => textbox(page, 'Text').first().pressSequentially('tide '),
      star: (page) => role(page, 'button', 'Star').click(),
      scroll: (page) => scroll(page, role(page, 'button', 'Star')),
      'open the history': (page) => role(page, 'tab', 'History').click(),
    },
  ],
  api: { read: ({ relay, session }) => drain(relay, session.path) },
};

const comments = {
  name: 'comments',
  async seed(relay, size) {
    const { session, document } = await withDocument(relay, TEXTS.Chinese(200e3));
    const count = 100 * size;
    for (let index = 0; index < count; ++index) {
      const quote = place(Math.floor((index * document.places) / count));
      await session.command('add_comment', { artifact_id: document.id, version_id: document.head, quote, text: 'Is this still true in winter?' });
    }
    return { session, document, count };
  },
  app: [
    {
      open: (page, { session }) => open(page, `${session.address}/document?full`, role(page, 'group', 'Comment by')),
      scroll: (page) => scroll(page, role(page, 'article', 'Document')),
      'follow an edit': (page, { session, document }) => document.edit(session, [0, document.places - 1]),
      list: (page) => role(page, 'button', /^\d+ comments$/).click(),
    },
  ],
  api: { read: ({ relay, session }) => drain(relay, session.path) },
};

const files = {
  name: 'files',
  async seed(relay, size) {
    for (let index = 0; index < 5000 * size; ++index) {
      const path = `package_${index % 50}/module_${index % 997}/tide_${index}`;
      relay.write(index % 10 ? `${path}.py` : `${path}.md`, `def height_${index}(harbour):\n    return ${index}\n`);
    }
    relay.write('design.md', times(50, (index) => `- \`height_${index * 10 + 1}()\` gives a height.\n`).join(''));
    relay.git('init', '-q');
    const session = await relay.createSession();
    await session.command('open_document', { path: 'design.md' });
    const project = `/api/profiles/${(await relay.ok('GET', '/api/relay')).profile.id}`;
    return { session, project, document: (await session.get()).artifacts[0] };
  },
  app: [
    {
      'open a design': openDocument,
      'mention a file': (page) => textbox(page, 'Message').pressSequentially('@tide_41').then(() => role(page, 'button', 'tide_41').waitFor()),
    },
    {
      'open a new session': async (page, { relay }) => open(page, `${(await relay.createSession()).address}/document`, button(page, 'Open a markdown file')),
      'choose a file': (page) => button(page, 'Open a markdown file').click().then(() => role(page, 'button', 'design.md').waitFor()),
    },
  ],
  api: {
    'find a path': ({ relay, project }) => drain(relay, `${project}/paths?query=tide_41`),
    references: ({ relay, session, document }) => drain(relay, `${session.path}/references/${document.id}`),
  },
  commands: { check: () => ['check', 'design.md'] },
};

export const SCENES = [sessions, messages, ...Object.keys(TEXTS).map(documentOf), versions, cards, comments, files];
