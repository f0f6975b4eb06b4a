// A coding agent's plan, from the hook or `stemma review --wait` to a person and back.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { refusal } from '../support/comments.js';
import { importFile } from '../support/import.js';
import { pause, verdict } from '../support/mock_model.js';
import { catchOpened, hookInput, onPlan, PLAN, startHook, startWaiting, stopDetached } from '../support/plans.js';
import { eventually, Session, SESSIONS, startRelay } from '../support/relay.js';
import { agentOf, as, join } from '../support/team.js';
import { textAt } from '../support/traces.js';

const approve = (session) => onPlan(session, 'sign_off', { verdict: 'approve' });
const requestChanges = (session, text) => onPlan(session, 'sign_off', { verdict: 'request_changes', text });
const planOf = async (session) => (await session.get()).artifacts[0];
async function bodyOf(session) {
  const { head, versions } = await session.lineage(await planOf(session));
  return versions.find(({ id }) => id === head).body;
}
const eventsOf = async (session, name) => (await session.events()).filter(({ event_type }) => event_type === `brainstorm_${name}`);
const presenceIs = (session, wanted) => eventually(async () => (await eventsOf(session, 'presence_changed')).at(-1)?.data.presence === wanted);

async function assertFallsBack(hook, reason) {
  const { status, stderr } = await hook.ended;
  const output = await hook.output();
  assert.deepEqual([status, Object.keys(output)], [0, ['systemMessage', 'terminalSequence']]);
  for (const told of [output.systemMessage, stderr]) assert.match(told, reason);
}

test('two rounds, an approval with an edit, a feature, and then a new plan', async (t) => {
  const { relay, model } = await startRelay(t);
  const held = pause();
  const findings = ['Memory is lost on a restart.', 'No test is named.'].map((description) => ({ severity: 'warning', description, location: 'Holds' }));
  model.script({ text: [held, verdict(...findings).text] }, verdict({ severity: 'blocker', description: 'Still no test.', location: '' }));
  const first = startHook(t, relay, PLAN);
  const session = await first.session();
  const plan = await planOf(session);
  assert.deepEqual([plan.type, plan.title, plan.gate.state], ['plan', 'Hold berths', 'reviewing']);
  held.release();
  await session.reviewed();

  const comment_id = await onPlan(session, 'add_comment', { quote: 'ten minutes', text: 'Too short.', replacement: 'a ```long``` hour' });
  await session.command('resolve_comment', { comment_id: await onPlan(session, 'add_comment', { quote: 'Fees are', text: 'Settled.' }) });
  await onPlan(session, 'edit', { body: PLAN.replace('at the quay', '在码头') });
  await onPlan(session, 'keep_finding', { description: 'No test is named.', keep: false });
  await requestChanges(session, 'Nearly.');
  assert.deepEqual(await first.decision(), {
    behavior: 'deny',
    message: `# Changes are requested

The plan is not approved, so do not start on it. Revise it to answer each point below, and submit the whole plan again.

Nearly.

## Comments

### Line 5 (comment ${comment_id})

> ten minutes

Too short.

Suggested replacement:

\`\`\`\`
a \`\`\`long\`\`\` hour
\`\`\`\`

## Edits

The plan was edited by hand. Keep these changes, word for word.

\`\`\`diff
@@ line 8
${' '}
 ## Fees
${' '}
-Fees are paid at the quay.
+Fees are paid 在码头.
\`\`\`

## Findings

These findings of a review of the plan were kept.

- warning (Holds): Memory is lost on a restart.
`,
  });

  // The agent overlooks the edit, and the person makes another meanwhile.
  await onPlan(session, 'edit', { body: (await bodyOf(session)).replace('in memory', 'in SQLite') });
  const second = startHook(t, relay, PLAN.replace('ten minutes', 'sixty minutes').replace('in memory', 'in a file'));
  assert.equal(await second.address(), await first.address());
  const joined = PLAN.replace('ten minutes', 'sixty minutes').replace('in memory', 'in SQLite').replace('at the quay', '在码头');
  assert.equal(await bodyOf(session), joined);
  assert.deepEqual((await session.lineage(plan)).conflicts, []);
  const { answer } = (await session.get()).comments[0];
  assert.deepEqual([answer.before, answer.after], ['ten minutes', 'sixty minutes']);

  await session.reviewed();
  assert.equal(await refusal(session.attempt('sign_off', { artifact_id: plan.id, version_id: plan.head, verdict: 'approve' })), 'stale_version');
  await session.command('sign_off', { artifact_id: plan.id, version_id: plan.head, verdict: 'request_changes' });
  assert.equal((await eventsOf(session, 'plan_answered')).length, 1, 'a late request does not answer the next round');
  await approve(session);
  assert.deepEqual(await second.output(), {
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow', updatedInput: { plan: joined, planFilePath: '/plans/a.md' } } },
  });
  await presenceIs(session, 'has_answer');
  await relay.restart();
  assert.deepEqual(readdirSync(relay.project), []);

  assert.equal(await refusal(session.post('handoff', { artifact_path: plan.path })), 'gate_closed');
  await onPlan(session, 'skip_review');
  const { feature_path } = await relay.ok('POST', `${session.path}/handoff`, { artifact_path: plan.path });
  assert.equal(relay.read(`${feature_path}/brainstorm.md`), joined);
  assert.deepEqual(readdirSync(joinPath(relay.project, 'docs')), ['features']);

  const [third, other] = [startHook(t, relay, PLAN), startHook(t, relay, PLAN, { thread: 'second' })];
  assert.equal(new Set([session.id, (await third.session()).id, (await other.session()).id]).size, 3);
});

test('review --wait needs no model, and an edit that it cannot deliver is a request for changes', async (t) => {
  const { relay } = await startRelay(t, { driver: null, files: { 'plan.md': `\uFEFF${PLAN.replaceAll('\n', '\r\n')}` } });
  const review = (file, input, ...flags) => startWaiting(t, relay, ['review', file, '--wait', '--no-open', '--data', relay.data, ...flags], { input });
  const first = review('plan.md');
  const session = await first.session();
  assert.deepEqual([await bodyOf(session), (await planOf(session)).gate.state], [PLAN, 'unreviewed']);
  const edited = `${PLAN}\nNever at night.\n`;
  await onPlan(session, 'edit', { body: edited });
  await approve(session);
  const { status, stdout } = await first.ended;
  assert.equal(status, 1);
  assert.match(stdout, /^\+Never at night\.$/m);

  relay.write('plan.md', edited);
  const second = review('plan.md');
  assert.equal((await second.session()).id, session.id);
  await approve(session);
  assert.deepEqual(await second.ended, { status: 0, stdout: '# The plan is approved\n', stderr: `The plan waits for you at ${await second.address()}\n` });

  const unanswered = await review('-', 'Just one line', '--timeout', '1').ended;
  assert.deepEqual([unanswered.status, unanswered.stdout], [3, '']);
  assert.equal((await relay.ok('GET', SESSIONS))[0].topic, 'Just one line');
  assert.equal((await review('missing.md').ended).status, 2);
});

test("a finding reaches the agent with the code that it quotes, if that is true", async (t) => {
  const { relay, model } = await startRelay(t, { files: { 'holds.py': 'import time\nMINUTES = 15\n' } });
  const evidence = ['MINUTES = 15', 'MINUTES = 99'].map((quote) => ({ path: 'holds.py', quote }));
  model.otherwise = verdict({ severity: 'blocker', description: 'A hold is longer.', location: 'Holds', evidence });
  const hook = startHook(t, relay, PLAN);
  const session = await hook.session();
  await session.reviewed();
  await requestChanges(session);
  assert.match((await hook.decision()).message, /- blocker \(Holds\): A hold is longer\.\n {2}- holds\.py:2 says: MINUTES = 15\n$/);
});

test('a thread is left out only once the agent has had it and answered it', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const round = async (text) => {
    const hook = startHook(t, relay, text);
    return [await hook.session(), async (note) => (await requestChanges(session, note), (await hook.decision()).message)];
  };
  const [session, answerFirst] = await round(PLAN);
  await onPlan(session, 'add_comment', { quote: 'ten minutes', text: 'Too short.' });
  assert.match(await answerFirst(), /Too short/);
  await onPlan(session, 'add_comment', { quote: 'in memory', text: 'An afterthought.' });

  const revised = PLAN.replace('ten minutes', 'sixty minutes').replace('in memory', 'in shared memory');
  const [, answerSecond] = await round(revised);
  assert.deepEqual((await session.get()).comments.map(({ answer }) => Boolean(answer)), [true, true]);
  const second = await answerSecond();
  assert.deepEqual([/Too short/.test(second), /An afterthought/.test(second)], [false, true]);

  const [, answerThird] = await round(revised.replace('shared', 'locked'));
  assert.match(await answerThird(), /Too short[^]*An afterthought/, 'no other reason was given');

  const [, answerFourth] = await round(revised.replace('shared', 'locked'));
  await onPlan(session, 'edit', { body: PLAN.replace('in memory', 'in locked memory') });
  assert.match(await answerFourth('No.'), /Too short/, 'the answer was undone');
});

test('an approval that is taken back before the agent has it does not approve', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const agent = await agentOf(relay, (await relay.ok('GET', '/api/relay')).profile.id);
  for (const verdict of ['withdraw', 'request_changes']) {
    const session = new Session(relay, (await agent.ok('POST', '/api/plans', { text: PLAN })).session_id);
    await approve(session);
    await onPlan(session, 'sign_off', { verdict });
    assert.equal(await refusal(agent.request('GET', `${session.path}/feedback`)), 'round_over');
  }
});

test('the project is where the agent started, and never the home folder', async (t) => {
  const { relay } = await startRelay(t, { driver: null, files: { 'src/a.py': '', 'trees/b/.git': '', 'trees/b/src/a.py': '' } });
  const sendFrom = (project, CLAUDE_PROJECT_DIR) => startHook(t, { ...relay, project }, PLAN, { env: { CLAUDE_PROJECT_DIR } }).session();
  const inside = (path) => joinPath(relay.project, path);
  assert.equal((await sendFrom(relay.project, relay.project)).id, (await sendFrom(inside('src'), relay.project)).id);
  await sendFrom(inside('trees/b/src'), relay.project);
  await sendFrom(relay.home, relay.home);
  const projects = (await relay.ok('GET', '/api/profiles')).map(({ path }) => path);
  assert.deepEqual(projects.sort(), [relay.project, inside('trees/b'), joinPath(relay.home, 'Documents/Stemma')].sort());
});

test("a relay that a command starts takes neither the agent's token for the owner's, nor its session", async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const { token } = await agentOf(relay, (await relay.ok('GET', '/api/relay')).profile.id);
  const data = joinPath(relay.folder, 'fresh');
  mkdirSync(data);
  writeFileSync(joinPath(data, 'config.toml'), 'port = 0');
  const env = { STEMMA_TOKEN: token, CLAUDE_CODE_MESSAGING_TOKEN: 'of-the-session' };
  const review = startWaiting(t, { ...relay, project: relay.home }, ['review', '-', '--wait', '--no-open', '--data', data], { input: PLAN, env });
  const { origin } = new URL(await review.address());
  try {
    const started = Object.assign(Object.create(relay), { origin, token });
    assert.equal(await refusal(started.request('GET', SESSIONS)), 'unauthorized');
    const variables = `/proc/${JSON.parse(readFileSync(joinPath(data, 'contact.json'), 'utf8')).pid}/environ`;
    if (existsSync(variables)) assert.deepEqual(['HOME=', 'of-the-session'].map((each) => readFileSync(variables).includes(each)), [true, false]);
  } finally {
    await stopDetached(data);
  }
});

test("a relay that a command starts spends the agent's key only for a driver that was set up with no other", { skip: !existsSync('/proc/self/environ') }, async (t) => {
  const { relay, model } = await startRelay(t, { driver: null });
  const env = { ANTHROPIC_API_KEY: 'of-the-agent', CLAUDE_CODE_OAUTH_TOKEN: 'of-the-agent' };
  async function variablesWithKey(config, saved) {
    const data = joinPath(relay.folder, randomUUID());
    mkdirSync(data);
    writeFileSync(joinPath(data, 'config.toml'), `port = 0\n${config}`);
    if (saved) writeFileSync(joinPath(data, 'model.json'), JSON.stringify({ driver: '', keys: { [model.baseUrl]: saved } }));
    await startHook(t, relay, PLAN, { flags: ['--data', data, '--no-open'], env }).address();
    const variables = readFileSync(`/proc/${JSON.parse(readFileSync(joinPath(data, 'contact.json'), 'utf8')).pid}/environ`, 'utf8');
    await stopDetached(data);
    return variables.split('\0').filter((each) => each.endsWith('=of-the-agent')).map((each) => each.split('=')[0]);
  }
  const anthropic = `driver = "anthropic"\nmodel = "mock"\nbase_url = "${model.baseUrl}"`;
  assert.deepEqual(await variablesWithKey(''), []);
  assert.deepEqual(await variablesWithKey(anthropic, 'of-the-person'), []);
  assert.deepEqual(await variablesWithKey(anthropic), ['STEMMA_API_KEY']);
});

test('a failure never approves', async (t) => {
  const { relay } = await startRelay(t, { driver: null, config: '[limits]\ndocument_bytes = 2000' });
  const input = JSON.parse(hookInput(relay, PLAN));
  for (const wrong of ['', '{"tool_input":', '[]', Buffer.from([0x7b, 0xff]), { tool_name: 'Bash' }, { tool_input: {} }, { hook_event_name: 'PreToolUse' }]) {
    const given = wrong.constructor === Object ? JSON.stringify({ ...input, ...wrong }) : wrong;
    await assertFallsBack(startHook(t, relay, '', { input: given }), /not understood|not UTF-8/);
  }
  await assertFallsBack(startHook(t, relay, '', { input: JSON.stringify({ ...input, cwd: joinPath(relay.folder, 'nowhere') }) }), /Code\. There is no folder .*nowhere|^stemma: There is no folder/);
  await assertFallsBack(startHook(t, relay, PLAN.repeat(40)), /document_bytes/);
  assert.deepEqual(await relay.ok('GET', SESSIONS), []);
  await assertFallsBack(startHook(t, relay, PLAN, { flags: ['--data', relay.data, '--no-open', '--timeout', '1'] }), /in time/);

  const overtaken = startHook(t, relay, PLAN);
  const session = await overtaken.session();
  const hidden = startHook(t, relay, `${PLAN}More.\n`);
  await assertFallsBack(overtaken, /later one/);
  await hidden.address();
  await session.command('set_private', { private: true });
  await assertFallsBack(hidden, /no such session/i);
  await assertFallsBack(startHook(t, relay, PLAN), /made private/);
  await session.command('set_private', { private: false });
  const deleted = startHook(t, relay, PLAN);
  await deleted.address();
  await relay.ok('DELETE', session.path);
  await assertFallsBack(deleted, /deleted/);
  assert.notEqual((await startHook(t, relay, PLAN).session()).id, session.id);

  // Another relay has this port, and the other data folder is a file.
  const data = joinPath(relay.folder, 'blocked');
  const opened = catchOpened(relay);
  relay.env.TMPDIR = relay.folder;
  mkdirSync(data);
  writeFileSync(joinPath(data, 'config.toml'), `port = ${relay.port}`);
  await assertFallsBack(startHook(t, relay, PLAN, { flags: ['--data', data] }), /did not start\. Cannot listen/);
  assert.match(readFileSync(await eventually(() => opened()[0]), 'utf8'), /could not be opened.*Cannot listen/);
  await assertFallsBack(startHook(t, relay, PLAN, { flags: ['--data', joinPath(data, 'config.toml')] }), /did not start/);
});

test('a restart loses nothing, and an agent that goes away is missed', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const hook = startHook(t, relay, PLAN);
  const session = await hook.session();
  await onPlan(session, 'add_comment', { quote: 'ten minutes', text: 'Why ten?' });
  await relay.restart('SIGKILL');
  await relay.restart('SIGTERM');
  await requestChanges(session);
  assert.match((await hook.decision()).message, /Why ten\?/);

  const next = startHook(t, relay, PLAN.replace('quay', 'office'));
  await next.address();
  next.child.stdout.destroy(); // The agent is killed, and leaves its hook behind.
  await assert.rejects(next.ended);
  await presenceIs(session, 'gone');
  await requestChanges(session);
  assert.match((await eventsOf(session, 'plan_answered')).at(-1).data.feedback, /Why ten\?/);
  await presenceIs(session, 'gone');
});

test('two hooks start one relay, and each signs a browser in without showing a secret', async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const data = joinPath(relay.folder, 'fresh');
  mkdirSync(data);
  writeFileSync(joinPath(data, 'config.toml'), 'port = 0');
  const opened = catchOpened(relay);
  const elsewhere = { ...relay, project: relay.home };
  const hooks = [relay, elsewhere].map((each) => startHook(t, each, PLAN, { flags: ['--data', data] }));
  try {
    const [one, other] = await Promise.all(hooks.map(async (hook) => new URL(await hook.address())));
    assert.equal(one.origin, other.origin);
    const token = readFileSync(joinPath(data, 'token'), 'utf8');
    const started = Object.assign(Object.create(relay), { origin: one.origin, token });
    assert.equal((await started.ok('GET', '/api/profiles')).length, 2);

    await eventually(() => opened().length === 2);
    const links = opened().map((address) => /#token=([^&]+)&then=\/s\//.exec(address)[1]);
    const signIn = async (link) => (await as(started, {}).request('POST', '/api/sign-in', { token: link })).status;
    assert.deepEqual([await signIn(links[0]), await signIn(links[1]), await signIn(links[0])], [204, 204, 401]);
    for (const hook of hooks) {
      await approve(await hook.session(started));
      const { stdout, stderr } = await hook.ended;
      assert.deepEqual(await hook.decision(), { behavior: 'allow', updatedInput: { plan: PLAN, planFilePath: '/plans/a.md' } });
      for (const secret of [token, ...links]) assert(!(stdout + stderr + readFileSync(joinPath(data, 'relay.log'))).includes(secret));
    }
    assert.equal((await started.ok('GET', SESSIONS)).length, 2, 'the relay outlives the hooks');
  } finally {
    await stopDetached(data);
  }
});

test("on a hosted relay, only the agent's member releases it, and only while they are one", async (t) => {
  const { relay, model } = await startRelay(t);
  model.otherwise = { ...verdict(), usage: [100, 10, 0] };
  const { profile } = await relay.ok('GET', '/api/relay');
  const [ann, bo] = [await join(relay, 'ann'), await join(relay, 'bo')];
  const [agent, bosAgent] = [await agentOf(ann, profile.id), await agentOf(bo, profile.id)];
  const hookWith = (STEMMA_TOKEN) => startHook(t, relay, PLAN, { flags: ['--relay', relay.origin, '--no-open'], env: { STEMMA_TOKEN } });
  await assertFallsBack(hookWith(''), /STEMMA_TOKEN/);
  await assertFallsBack(hookWith(relay.token), /not a person's/);

  const hook = hookWith(agent.token);
  const session = await hook.session(ann);
  assert.equal((await session.get()).session.author, 'ann');
  assert.equal((await session.reviewed()).gate.state, 'passed');
  assert.equal((await ann.ok('GET', '/api/account')).today.input_tokens, 100);
  assert.notEqual((await hookWith(bosAgent.token).session()).id, session.id);
  assert.equal(await refusal(bosAgent.request('GET', `${session.path}/feedback`)), 'not_your_plan');
  assert.equal(await refusal(bosAgent.in(session).attempt('submit_plan', { text: 'Mine' })), 'plan_closed');

  const comment_id = await onPlan(bo.in(session), 'add_comment', { quote: 'ten', text: 'Why ten?' });
  await agent.in(session).command('reply_comment', { comment_id, text: 'The tide turns.' });
  const { author, author_kind } = (await session.get()).comments[0].messages[1];
  assert.deepEqual([author, author_kind], ['ann (agent)', 'agent']);
  await approve(new Session(relay, session.id));
  await requestChanges(bo.in(session), 'Not in winter.');
  assert.equal((await agent.ok('GET', `${session.path}/feedback`)).status, 'pending');

  // A copy has the text, and no hold on the agent.
  const exported = await textAt(ann, `${session.path}/export?format=json`);
  const { session: copy } = await importFile(bo, 'plan.json', exported);
  await approve(copy);
  assert.deepEqual([await eventsOf(copy, 'plan_answered'), readdirSync(relay.project)], [[], []]);

  await requestChanges(session);
  assert.match((await hook.decision()).message, /bo requests changes: Not in winter\.[^]*bo says: Why ten\?\n\nagent replied: The tide turns\./);

  const repeated = { id: randomUUID(), text: PLAN, thread: 'again' };
  assert.deepEqual(await agent.ok('POST', '/api/plans', repeated), await agent.ok('POST', '/api/plans', repeated));

  const last = hookWith(agent.token);
  await last.address();
  await relay.ok('DELETE', `/api/profiles/${profile.id}/members/ann`);
  await assertFallsBack(last, /./);
  await relay.ok('PUT', `/api/profiles/${profile.id}/members/ann`, { role: 'editor' });
  assert.equal(await refusal(agent.request('GET', '/api/agent')), 'unauthorized');
});
