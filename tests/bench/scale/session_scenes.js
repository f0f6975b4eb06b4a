// Many sessions, one long conversation, and the decisions of many sessions.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, textbox } from '../../support/browser.js';
import { chatgpt } from '../../support/exports.js';
import { importFile } from '../../support/import.js';
import { finishedSession } from '../../support/memory.js';
import { pause } from '../../support/mock_model.js';
import { SESSIONS } from '../../support/relay.js';
import { join as addMember } from '../../support/team.js';
import { conversation, labelOf } from '../ui/content.js';
import { copyAll, dataOf, drain, find, importInApp, mapOf, open, openMap, press, print, projectOf, role, save, saveFromMenu, scroll, search, send, times } from './actions.js';

const textsOf = (count) => conversation(count).map(({ text }) => text);
const chats = (count, prefix) => times(count, (index) => chatgpt(`${prefix}-${index}`, `Chat ${index}`, textsOf(4)));

async function replay(relay, session) {
  (await relay.listen({ type: 'subscribe', session_id: session.id, after: 0 })).socket.close();
}

async function whileReplying({ relay, session, model }, act) {
  const [listener, held] = [await relay.listen({ type: 'subscribe', session_id: session.id }), pause()];
  model.script({ text: ['Ahoy.', held] });
  await session.command('send_message', { content: 'Hello' });
  await listener.next('text');
  const result = await act();
  held.release();
  await listener.next('message_complete');
  listener.socket.close();
  return result;
}

export const sessions = {
  name: 'sessions',
  async seed(relay, size) {
    const count = 500 * size;
    await importFile(relay, 'conversations.json', chats(count, 'chat'));
    return { count, project: await projectOf(relay) };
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
      'start one': send,
      search: (page) => search(page, 'harbour'),
      'open the palette': (page) => page.keyboard.press('Control+k'),
    },
  ],
  api: {
    list: ({ relay }) => drain(relay, `${SESSIONS}?limit=1000&include=documents`),
    'read the changes': ({ relay }) => drain(relay, '/api/changes'),
    graph: ({ relay, project }) => drain(relay, `${project}/graph`),
    why: ({ relay, project }) => drain(relay, `${project}/why?name=tides.py`),
    'list the handoffs': ({ relay }) => drain(relay, '/api/workflows'),
    'ask what is missing': ({ relay, count }) => relay.ok('POST', '/api/missing', { logs: times(count, () => ({ session_id: randomUUID(), end: { seq: 1, event_id: randomUUID() } })) }),
    'remove a member': ({ relay, project }) => addMember(relay, 'ann').then(() => relay.ok('DELETE', `${project}/members/ann`)),
    'import a tenth more': ({ relay, count }) => importFile(relay, 'conversations.json', chats(count / 10, 'more')),
  },
  commands: {
    list: ({ relay }) => ['list', ...dataOf(relay)],
    backup: ({ relay }) => ['backup', join(relay.home, 'backup.db'), ...dataOf(relay)],
    restore: ({ relay }) => ['restore', join(relay.home, 'backup.db'), '--data', join(relay.home, 'standby')],
    why: ({ relay }) => ['why', 'tides.py', ...dataOf(relay)],
  },
};

export const messages = {
  name: 'messages',
  async seed(relay, size) {
    const count = 2000 * size;
    const texts = textsOf(count);
    const { session } = await importFile(relay, 'conversations.json', [chatgpt('long', 'A long talk', texts)]);
    const file = join(relay.home, 'conversations.json');
    writeFileSync(file, JSON.stringify([chatgpt('from-file', 'Another talk', texts)]));
    return { session, count, texts, file, lastId: (await session.get()).messages.at(-1).id, forkId: randomUUID() };
  },
  app: [
    {
      'open in a new browser': (page, { session, count }) => open(page, session.address, page.getByRole('log').getByText(labelOf(count))),
      reload: (page, { count }) => page.reload().then(() => page.getByRole('log').getByText(labelOf(count)).waitFor()),
      'go to the start': (page) => page.getByRole('log').press('Home'),
      find: (page) => find(page, page.getByRole('log'), 'harbour'),
      'find other words': (page) => find(page, page.getByRole('log'), 'the'),
      'export as markdown': (page) => page.keyboard.press('Escape').then(() => save(page, 'Export', 'Markdown')),
      'export as JSON': (page) => save(page, 'Export', 'Stemma JSON'),
      'export a web page': (page) => save(page, 'Export', 'Web page', 'Save the page'),
      'export for Word': (page) => save(page, 'Export', 'Word'),
      print: (page) => print(page, 'Export'),
      'copy it all': (page) => copyAll(page, page.getByRole('log')),
      send,
      search: (page) => search(page, 'harbour'),
      'open the map': openMap,
      'export the map': (page) => saveFromMenu(page, 'More for the map', 'Export as SVG'),
    },
    { 'open it and copy it all': (page, { session }) => open(page, session.address, button(page, 'Export')).then(() => copyAll(page, page.getByRole('log'))) },
    {
      'import a file': (page, { relay, file }) => page.goto(relay.origin).then(() => importInApp(page, file)),
      'search the stored logs': (page) => search(page, 'harbour'),
      async 'open a stored log for the first time'(page, { count }) {
        await textbox(page, 'Search').fill('');
        await role(page, 'link', 'Another talk').click();
        await page.getByRole('log').getByText(labelOf(count)).waitFor();
      },
      async fork(page, { count }) {
        const address = page.url();
        await button(page, 'Continue in a new session').last().click();
        await page.waitForURL((url) => url.href !== address);
        await page.getByRole('log').getByText(labelOf(count)).waitFor();
      },
    },
  ],
  api: {
    read: ({ relay, session }) => drain(relay, session.path),
    'read the events': ({ relay, session }) => drain(relay, `${session.path}/events`),
    'replay on a socket': ({ relay, session }) => replay(relay, session),
    graph: ({ relay, session }) => drain(relay, `${session.path}/graph`),
    'export as JSON': ({ relay, session }) => drain(relay, `${session.path}/export?format=json`),
    'export a web page': ({ relay, session }) => drain(relay, `${session.path}/export?format=html`),
    'export for Word': ({ relay, session }) => drain(relay, `${session.path}/export?format=docx`),
    import: ({ relay, texts }) => importFile(relay, 'conversations.json', [chatgpt('again', 'A long talk', texts)]),
    'import it again': ({ relay, texts }) => importFile(relay, 'conversations.json', [chatgpt('again', 'A long talk', texts)]),
    'import a tenth more of it': ({ relay, texts }) => importFile(relay, 'conversations.json', [chatgpt('again', 'A long talk', [...texts, ...texts.slice(0, texts.length / 10)])]),
    'import all of it after its start': {
      around: ({ relay, texts }, run) => importFile(relay, 'conversations.json', [chatgpt('begun', 'A long talk', texts.slice(0, 2))]).then(run),
      act: async ({ relay, texts }) => assert.deepEqual((await importFile(relay, 'conversations.json', [chatgpt('begun', 'A long talk', texts)])).outcomes, ['extended']),
    },
    fork: ({ relay, session, lastId, forkId }) => relay.ok('POST', `${session.path}/fork`, { id: forkId, message_id: lastId }),
    'erase the fork': ({ relay, forkId }) => relay.ok('DELETE', `${SESSIONS}/${forkId}`).then(() => relay.ok('DELETE', `/api/trash/${forkId}`)),
    'delete and restore': ({ relay, session }) => relay.ok('DELETE', session.path).then(() => relay.ok('POST', `/api/trash/${session.id}/restore`)),
    'take a turn': (given) => whileReplying(given, () => {}),
    'take a message back': {
      around: whileReplying,
      act: async ({ session }) => session.command('withdraw_message', { message_id: await session.command('send_message', { content: 'No' }) }),
    },
  },
  commands: {
    export: ({ relay, session }) => ['export', session.id, '--format', 'markdown', ...dataOf(relay)],
    import: ({ relay, file }) => ['import', file, '--data', join(relay.home, 'alone'), '--project', relay.project],
  },
};

export const decisions = {
  name: 'decisions',
  async seed(relay, size) {
    const texts = (quay) => times(10, (berth) => `Berth ${berth} of quay ${quay} is held for a night. 泊位只保留一夜。`);
    for (let quay = 0; quay < 10 * size; ++quay) await finishedSession(relay, `Quay ${quay}`, texts(quay));
    const session = await relay.createSession();
    for (const text of texts('N')) await session.command('add_decision', { text });
    return { session, project: await projectOf(relay) };
  },
  app: [
    {
      'open a session': (page, { session }) => open(page, session.address, button(page, 'Decisions')),
      "list the session's": press('Decisions'),
      "list the project's": (page) => role(page, 'tab', 'Project').click().then(() => role(page, 'button', 'Supersede…').waitFor()),
      search: (page) => textbox(page, 'Search decisions').pressSequentially('quay 7'),
      'write an ADR': (page) => press('Write as ADR')(page).then(() => role(page, 'button', 'docs/adr/').waitFor()),
    },
    {
      'open the map': openMap,
      "open the project's map": (page) => role(page, 'radio', 'Project').click().then(() => role(mapOf(page), 'treeitem', 'Quay').waitFor()),
    },
  ],
  api: {
    search: ({ relay, project }) => drain(relay, `${project}/decisions?query=quay`),
    'list the handoffs': ({ relay }) => drain(relay, '/api/workflows'),
    progress: ({ relay, project }) => drain(relay, `${project}/progress`),
    'take a turn': ({ session, model }) => (model.script({ text: 'Ahoy.' }), session.say('How long is a berth of quay 7 held?')),
  },
};
