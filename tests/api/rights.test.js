// Every route and command, as each role and as a stranger. What is expected comes from docs/openapi.yaml.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { SESSIONS, startRelay } from '../support/relay.js';
import { agentOf, as, join } from '../support/team.js';

const api = parse(readFileSync(new URL('../../docs/openapi.yaml', import.meta.url), 'utf8'));
const COMMANDS = api.components.schemas.Command.properties.type.enum;
const OPERATIONS = Object.entries(api.paths).flatMap(([path, item]) =>
  Object.entries(item)
    .filter(([key]) => key !== 'parameters')
    .map(([method, operation]) => ({ method: method.toUpperCase(), path, openTo: operation['x-open-to'], agents: operation['x-agents'] })),
);
const RANKS = ['anyone', 'account', 'viewer', 'commenter', 'editor', 'owner', 'relay owner'];
/** Any other command takes an editor. */
const COMMAND_RANKS = { add_comment: 'commenter', reply_comment: 'commenter', resolve_comment: 'commenter', sign_off: 'commenter', override_request: 'owner' };
const AGENT_COMMANDS = ['reply_comment', 'submit_plan', 'report_deviation'];
const SIGN_INS = ['POST /api/sign-in', 'POST /api/sign-in/agent'];
const SECRET = 'smugglers';

/** A session by `author` with a document that was handed off, and one in the trash. Their text is `SECRET`. */
async function furnish(author, fields) {
  const session = await author.createSession({ topic: SECRET, ...fields });
  const document = await session.addDocument(SECRET, `# ${SECRET}\n\nSee \`booking.py\`.\n`);
  const decision_id = await session.command('add_decision', { text: `${SECRET} in booking.py` });
  await session.command('skip_review', { artifact_id: document.id });
  const { workflow_id } = await author.ok('POST', `${session.path}/handoff`, { artifact_path: document.path });
  const trashed = await author.createSession({ topic: SECRET, ...fields });
  await author.ok('DELETE', trashed.path);
  return { session, document, decision_id, workflow_id, trashed, author };
}

/** Tries the operation on the scene, and puts back what it took away. */
async function attempt(person, { method, path }, scene, profile_id) {
  const inTrash = path.startsWith('/api/trash');
  const ofSession = path.startsWith(SESSIONS) ? scene.session.id : scene.workflow_id;
  const id = inTrash ? scene.trashed.id : path.startsWith('/api/profiles') ? profile_id : ofSession;
  const values = { id, artifact_id: scene.document.id, decision_id: scene.decision_id, name: 'nobody', credential_id: randomUUID() };
  const url = `${path.replace(/{(\w+)}/g, (_, name) => values[name])}?format=json&name=booking.py&profile_id=${profile_id}`;
  const response = await fetch(person.origin + url, {
    method,
    headers: { authorization: `Bearer ${person.token}`, 'content-type': 'application/json' },
    body: method === 'GET' ? undefined : JSON.stringify({ profile_id }),
  });
  const text = await response.text();
  if (response.status === 204 && inTrash) await scene.author.ok('DELETE', (scene.trashed = await scene.author.createSession(scene.fields)).path);
  if (response.status === 204 && path.startsWith(SESSIONS)) await scene.author.ok('POST', `/api/trash/${id}/restore`);
  const code = response.ok ? '' : JSON.parse(text).error.code;
  return { status: response.status, code, text };
}

/** What a private session has handed off is in the project's files, which an editor may search. */
const searchesFiles = ({ path }, rank) => path === '/api/profiles/{id}/why' && RANKS.indexOf(rank) >= RANKS.indexOf('editor');

function outcomeOf({ status, code }) {
  if (code === 'unauthorized') return 'signed out';
  if (status === 403 && /^(read_only|not_the_author|not_for_agents|agents_only|(project|relay)_owner_only)$/.test(code)) return 'forbidden';
  if (status === 404 && /^(session|profile|workflow)_not_found$/.test(code)) return 'not found';
  assert(status < 500, `${status} ${code}`);
  return 'let in';
}

function expected({ method, path, openTo, agents }, rank, seesIt, isAgent) {
  if (openTo === 'anyone') return 'let in';
  if (rank === 'anyone') return 'signed out';
  if (isAgent ? !agents : agents === 'only') return 'forbidden';
  const namesOne = path.includes('{id}') || (method === 'POST' && [SESSIONS, '/api/import'].includes(path));
  if (namesOne && !seesIt) return 'not found';
  return RANKS.indexOf(rank) >= RANKS.indexOf(openTo) ? 'let in' : 'forbidden';
}

/** Enough for any command to be read, and so to reach the check of rights. */
function anyCommand(type) {
  const text = Object.fromEntries('topic playbook feature folder content title body path text requirements reason artifact_path quote requester data description'.split(' ').map((name) => [name, 'x']));
  const ids = Object.fromEntries('comparison_id deviation_id artifact_id decision_id base version_id workflow_id message_id comment_id'.split(' ').map((name) => [name, randomUUID()]));
  return { id: randomUUID(), type, ...text, ...ids, number: 1, private: false, state: 'accepted', artifact_ids: [], proposal_ids: [], accept: false, versions: [], ideas: [], reviewers: [], verdict: 'withdraw', ...(type === 'dismiss_blocker' && { issue: 0 }) };
}

test('rights', async (t) => {
  const { relay } = await startRelay(t, { config: '[limits]\nchanges_per_minute = 0' });
  const { profile } = await relay.ok('GET', '/api/relay');
  const elsewhere = await relay.addProject('elsewhere');
  const author = await join(relay, 'author');
  const people = {
    anyone: as(relay, {}),
    account: await join(relay, 'stranger', 'owner', elsewhere.id),
    viewer: await join(relay, 'viewer', 'viewer'),
    commenter: await join(relay, 'commenter', 'commenter'),
    editor: await join(relay, 'editor', 'editor'),
    owner: await join(relay, 'lead', 'owner'),
    'relay owner': relay,
  };
  const listeners = {};
  // Each with its member's rank. The author's agent must not see the author's private session either.
  const agents = {
    "a stranger's agent": ['account', await agentOf(people.account, elsewhere.id)],
    "a viewer's agent": ['viewer', await agentOf(people.viewer, profile.id)],
    "a commenter's agent": ['commenter', await agentOf(people.commenter, profile.id)],
    "the author's agent": ['editor', await agentOf(author, profile.id)],
    "the relay owner's agent": ['editor', await agentOf(relay, profile.id)],
    "the relay owner's agent elsewhere": ['account', await agentOf(relay, elsewhere.id)],
  };
  for (const rank of RANKS.slice(1)) listeners[rank] = await people[rank].listen();

  await t.test('the OpenAPI file has exactly the routes and the commands that the relay has', async () => {
    const index = await relay.ok('GET', '/api/index');
    const described = OPERATIONS.map(({ method, path }) => `${method} ${path.replace(/{(\w+)}/g, ':$1')}`);
    assert.deepEqual(described.sort(), index.routes.sort());
    assert.deepEqual(COMMANDS.toSorted(), index.commands.sort());
    assert.deepEqual(OPERATIONS.filter(({ openTo }) => !RANKS.includes(openTo)), []);
    for (const [, name] of JSON.stringify(api).matchAll(/"#\/components\/schemas\/(\w+)"/g)) assert(api.components.schemas[name], name);
  });

  // The private one comes first, while nothing else holds the secret.
  for (const fields of [{ private: true }, {}]) {
    const scene = { ...(await furnish(author, fields)), fields };
    for (const [name, [rank, agent]] of Object.entries(agents)) {
      await t.test(`${name}, on a ${fields.private ? 'private' : 'shared'} session`, async () => {
        const seesSession = rank !== 'account' && !fields.private;
        for (const operation of OPERATIONS.filter(({ openTo }) => openTo !== 'anyone')) {
          const reply = await attempt(agent, operation, scene, profile.id);
          const label = `${operation.method} ${operation.path}`;
          // A plan goes to the token's own project, which the strangers own.
          const standing = operation.path === '/api/plans' && rank === 'account' ? 'editor' : rank;
          const seesIt = operation.path.startsWith('/api/profiles') ? rank !== 'account' : seesSession;
          assert.equal(outcomeOf(reply), expected(operation, standing, seesIt, true), `${label}: ${reply.text}`);
          const hidden = [scene.session.id, ...(searchesFiles(operation, rank) ? [] : [SECRET])];
          if (!seesSession) assert.deepEqual(hidden.filter((text) => reply.text.includes(text)), [], label);
        }
        for (const type of COMMANDS) {
          const { status, body } = await agent.request('POST', `${scene.session.path}/commands`, anyCommand(type));
          const right = expected({ path: '{id}', openTo: COMMAND_RANKS[type] ?? 'editor' }, rank, seesSession);
          assert.equal(outcomeOf({ status, code: body.error?.code }), right === 'let in' && !AGENT_COMMANDS.includes(type) ? 'forbidden' : right, type);
        }
        await assert.rejects(agent.listen(), /403/);
      });
    }
    for (const [rank, person] of Object.entries(people)) {
      await t.test(`${rank}, on a ${fields.private ? 'private' : 'shared'} session`, async () => {
        const isMember = RANKS.indexOf(rank) >= RANKS.indexOf('viewer');
        const seesSession = isMember && !fields.private;
        for (const operation of OPERATIONS) {
          const isOfSession = /^\/api\/(brainstorm\/sessions|trash|workflows)\/{id}/.test(operation.path);
          const reply = await attempt(person, operation, scene, profile.id);
          const label = `${operation.method} ${operation.path}`;
          // It was sent no secret.
          if (SIGN_INS.includes(label)) assert.equal(reply.status, 401);
          else assert.equal(outcomeOf(reply), expected(operation, rank, isOfSession ? seesSession : isMember), `${label}: ${reply.text}`);
          // A document is a file in the project, whoever wrote it.
          const listsFiles = (isMember && /(paths|markdown_files|relay)$/.test(operation.path)) || searchesFiles(operation, rank);
          const hidden = [scene.session.id, scene.trashed.id, ...(listsFiles ? [] : [SECRET]), ...(isMember ? [] : [profile.path])];
          if (!seesSession) assert.deepEqual(hidden.filter((text) => reply.text.includes(text)), [], label);
        }
        for (const type of COMMANDS) {
          const { status, body } = await person.request('POST', `${scene.session.path}/commands`, anyCommand(type));
          const isForAnother = type === 'set_private' || type === 'submit_plan';
          const right = expected({ path: '{id}', openTo: COMMAND_RANKS[type] ?? 'editor' }, rank, seesSession);
          assert.notEqual(body.error?.message?.endsWith('is missing.'), true, type);
          assert.equal(outcomeOf({ status, code: body.error?.code }), right === 'let in' && isForAnother ? 'forbidden' : right, type);
        }
        if (rank === 'anyone') return;
        const { answer, socket } = await person.listen({ type: 'subscribe', session_id: scene.session.id, after: 0 });
        socket.close();
        assert.equal(answer.error?.code ?? answer.type, seesSession ? 'subscribed' : 'session_not_found');
        assert.equal(JSON.stringify(listeners[rank].frames).includes(scene.session.id), seesSession);
      });
    }
  }
  assert.deepEqual(listeners.account.events(), []);
});
