// `stemma eval` and its short form, with reviewers whose right score is known.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { test } from 'node:test';
import { callTool, pause, verdict } from '../support/mock_model.js';
import { eventually, startRelay } from '../support/relay.js';
import { blocker, documentIn, doubtfulIn, judging, perfect } from '../support/reviewers.js';
import { join } from '../support/team.js';

const NO_CATCH = { blocked: 0, warned: 0, by_code: 0, by_model: 0, by_both: 0, waved_off: 0, told_apart: 0 };
const json = (value) => ({ text: JSON.stringify(value) });
const replacing = (old, text) => json({ title: '', edits: [{ old, new: text }], body: '' });

async function startEval(t, options) {
  const { relay, model } = await startRelay(t, options);
  const run = (...flags) => relay.run(['eval', '--data', relay.data, ...flags]);
  const score = async (reviewer, ...flags) => {
    model.otherwise = reviewer;
    const { status, stdout, stderr } = await run('--format', 'json', ...flags);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  };
  return { relay, model, run, score };
}

test('a perfect model catches every fault of the built-in cases, with the evidence or without', async (t) => {
  const { model, score } = await startEval(t);
  const report = await score(perfect);
  assert.partialDeepStrictEqual(report, {
    model: 'mock',
    labels: 'model-labelled',
    trust: 'good',
    score: { faults: { ...NO_CATCH, total: 21, blocked: 21, by_model: 15, by_both: 6, told_apart: 21 }, sound: 5, sound_blocked: 0 },
    edits: { total: 6, in_bounds: 6 },
    usage: { input_tokens: 3200, output_tokens: 320 },
    calls: 32,
  });
  assert(model.requests.slice(0, 18).every(({ tools, messages }) => tools && /<cited_code>.*<decisions>/s.test(messages[1].content)));
  const stories = report.trials.filter((trial) => /salt-ferry|snow-inn/.test(trial.case));
  const kinds = ['sound passed', 'wrong_eye_colour blocked', 'dead_man_speaks blocked', 'broken_rule blocked'];
  assert.deepEqual(stories.map(({ kind, state }) => `${kind} ${state}`), [...kinds, ...kinds]);

  model.requests.length = 0;
  const bare = await score(perfect, '--no-evidence');
  assert.deepEqual(bare.score.faults, { ...NO_CATCH, total: 21, blocked: 15, by_model: 15, told_apart: 15 });
  for (const { tools, messages } of model.requests.slice(0, 18)) {
    assert.deepEqual([tools, messages[1].content.match(/^<\w+>$/gm)], [undefined, ['<document>', '<decisions>']]);
  }
});

test('approving everything, blocking everything and talking nonsense earn nothing', async (t) => {
  const { model, run, score } = await startEval(t);
  const byCode = { ...NO_CATCH, total: 21, warned: 6, by_code: 6 };
  assert.partialDeepStrictEqual(await score(verdict()), { trust: 'misses_faults', score: { faults: byCode, sound_blocked: 0 } });

  const everything = 'No goal, option or log is given. A parameter is wrong, a function does not exist, and a decision is broken.';
  const blocksAll = (_, body) => {
    const echoes = body.messages[1].content.match(/(?<=<(document|decisions)>)[^<]*/g) ?? [];
    return judging(doubtfulIn(body), () => 'wrong', [everything, echoes.join('')].map(blocker));
  };
  assert.partialDeepStrictEqual(await score(blocksAll), { trust: 'blocks_sound', score: { faults: byCode, sound_blocked: 5 } });

  const garbage = await score({ text: 'As a language model, I love designs.' });
  assert.partialDeepStrictEqual(garbage, { trust: 'unreadable', score: { faults: byCode, unreadable: 26, failed: 0 }, edits: { unreadable: 6 } });

  const lenient = await score((_, body) => judging(doubtfulIn(body), () => 'new'), '--short');
  assert.deepEqual(lenient.score.faults, { ...NO_CATCH, total: 5, waved_off: 2 });
  const endless = await score({ text: '{"issues": [{"descri', ending: 'limit' }, '--short');
  assert.partialDeepStrictEqual(endless.score, { unreadable: 8, failed: 0 });

  model.otherwise = { status: 401 };
  const refused = await run('--short');
  assert.equal(refused.status, 3);
  assert.match(refused.stderr, /\[1\/8\] links, sound: unavailable; the call failed: .*key/);
  assert.match(refused.stdout, /0 unreadable and 8 failed, of 8 reviews.*Too few reviews/s);
});

const DESIGN = '# Holds\n\n## Problem\n\n`book()` holds a berth for ten minutes. Skippers lose their place.\n\n## Design\n\nHold it longer. Nobody pays for a hold.\n';
const FAULT = '[[faults]]\nkind = "false_claim"\nold = "ten"\nnew = "two"\ntruth = "It is ten, not two."\nabout = "two"\nsays = "ten"\n';
const edit = (fields) => `[[edits]]\nrequest = "Make it an hour."\nexpect = "hour"\n${fields}\n`;

function writeCase(relay, toml, design = DESIGN) {
  const files = { 'case.toml': toml, 'design.md': design, 'repository/booking.py': 'def book():\n    return hold(minutes=10)\n' };
  for (const [path, text] of Object.entries(files)) relay.write(`cases/holds/${path}`, text);
}

test('cases of your own, as an editor on Windows saves them, meet the real checks on an edit', async (t) => {
  const { relay, model, score } = await startEval(t);
  const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const [selection, locked] = ['selection = "Hold it longer."', 'section = "Design"\nlocked = ["Nobody pays for a hold."]'];
  writeCase(relay, saved(FAULT + [selection, locked, locked, locked, locked, selection].map(edit).join('')), saved(DESIGN));
  const rewrite = (...pairs) => json({ title: '', body: pairs.reduce((text, pair) => text.replace(...pair), DESIGN) });
  const breaksLock = rewrite(['longer. Nobody pays', 'an hour. No one is charged']);
  model.script(
    callTool('list_files', {}),
    verdict(),
    verdict({ severity: 'warning', description: 'Ten minutes, not two.' }, blocker('It is dull.')),
    json({ title: '', body: 'Hold it for an hour.' }),
    ...[breaksLock, breaksLock],
    rewrite(['longer', 'an hour'], ['lose their place', 'often lose their place']),
    replacing('longer', 'much longer'),
    ...[breaksLock, replacing('longer', 'an hour')],
  );
  const { trials, labels } = await score({ status: 401 }, '--cases', 'cases');
  assert.equal(labels, 'own');
  assert.match(model.requests[1].messages.at(-1).content, /booking\.py/);
  assert.doesNotMatch(model.requests[1].messages.at(-1).content, /case\.toml|design\.md/);
  assert.partialDeepStrictEqual(trials[1], { case: 'holds', state: 'blocked', caught: 'warned', by_model: true, told_apart: false });
  assert.deepEqual(trials.slice(2).map(({ result, calls }) => `${result} ${calls}`), [
    'in_bounds 1', 'held_back 2', 'out_of_bounds 1', 'not_done 1', 'in_bounds 2', 'failed 1',
  ]);

  writeCase(relay, `playbook = "story"\n${FAULT}`);
  await score(verdict(), '--cases', 'cases/holds/');
  assert.match(model.requests.at(-1).messages[0].content, /story editor/);
  assert.equal(documentIn(model.requests.at(-1)).trim(), DESIGN.replace('ten', 'two').trim());
});

test('a bad case is named before any model is called', async (t) => {
  const { relay, model, run } = await startEval(t, { files: { 'empty/notes.txt': '', 'stray/holds/design.md': DESIGN } });
  const refusal = async (folder) => {
    const { status, stderr } = await run('--cases', folder);
    assert.equal(status, 2, stderr);
    return stderr;
  };
  assert.match(await refusal('empty'), /holds no folder with a case\.toml/);
  assert.match(await refusal('stray'), /holds\/case\.toml is missing/);
  for (const [toml, message] of [
    ['\n[é', /holds\/case\.toml: Line 2 is not valid TOML/],
    [FAULT.replace('faults', 'fault'), /There is no key `fault`/],
    [FAULT.replace('says = "ten"', ''), /`says` is missing/],
    [FAULT + FAULT.replace('old = "ten"', 'old = "hold"'), /fault 2: The text of `old` must stand exactly once/],
    [FAULT.replace('about = "two"', 'about = "(two"'), /`about` is no usable pattern: missing \)/],
    [FAULT.replace('about = "two"', 'about = "two|"'), /matches anything/],
    [FAULT.replace('about = "two"', 'about = "three"'), /`truth` must match/],
    [edit(''), /edit 1: Give either `selection` or `section`/],
    [edit('section = "Risks"'), /edit 1: .* headings are: - Holds/],
    ['playbook = "poem"', /holds: .*no playbook `poem`/],
  ]) {
    writeCase(relay, toml);
    assert.match(await refusal('cases'), message);
  }
  assert.equal(model.requests.length, 0);
  assert.equal((await relay.run(['eval', '--data', 'nowhere'])).status, 3);
});

test('Ctrl+C gives the score so far, and leaves nothing behind', async (t) => {
  const { relay, model } = await startEval(t);
  const TMPDIR = joinPath(relay.folder, 'scratch');
  mkdirSync(TMPDIR);
  model.script(verdict(), { text: ['{', pause()] });
  const child = spawn(relay.binary, ['eval', '--data', joinPath(relay.folder, 'new'), ...relay.argsFor('local')], { env: { ...relay.env, TMPDIR } });
  await eventually(() => model.requests.length === 2);
  child.kill('SIGINT');
  const [stdout, [status]] = await Promise.all([readText(child.stdout), once(child, 'close')]);
  assert.match(stdout, /Sound designs blocked +0 of 1.*Stopped after 1 of 32 trials/s);
  assert.deepEqual([status, readdirSync(TMPDIR).filter((name) => name.startsWith('stemma'))], [3, []]);
});

test("the short form tests the project's reviewer, can be stopped, and spends the budget", async (t) => {
  const { relay, model } = await startRelay(t);
  const { profile, account } = await relay.ok('GET', '/api/relay');
  const route = `/api/profiles/${profile.id}/reviewer-test`;
  const ended = () => eventually(() => relay.ok('GET', route).then((found) => found.state !== 'running' && found));
  model.others = ['stern'];
  model.otherwise = perfect;
  await relay.ok('PUT', `/api/profiles/${profile.id}/settings`, { reviewer_model: 'stern' });
  assert.equal((await relay.ok('GET', route)).state, 'none');
  assert.equal((await (await join(relay, 'ada', 'owner')).request('POST', route, {})).status, 403);

  const held = pause();
  model.script((...call) => held.then(() => perfect(...call)), { text: ['{', pause()] });
  for (let press = 0; press < 2; press++) assert.partialDeepStrictEqual(await relay.ok('POST', route, {}), { state: 'running', model: 'stern', total: 8 });
  const news = relay.ok('GET', `${route}?after=0`);
  held.release();
  assert.equal((await news).score.sound, 1);
  await eventually(() => model.requests.length === 2);
  assert.partialDeepStrictEqual(await relay.ok('DELETE', route), { state: 'stopped', trust: 'unknown' });

  await relay.ok('POST', route, { model: '' });
  assert.partialDeepStrictEqual(await ended(), { state: 'done', model: 'mock', trust: 'good', score: { faults: { told_apart: 5 } }, usage: { input_tokens: 800 } });
  assert.deepEqual(model.requests.map((request) => request.model), [...Array(2).fill('stern'), ...Array(8).fill('mock')]);

  model.script({ status: 401 });
  await relay.ok('POST', route);
  assert.partialDeepStrictEqual(await ended(), { state: 'failed', error: { code: 'bad_key' } });

  await relay.ok('PUT', `/api/users/${account.name}/budget`, { tokens_per_day: 9 * 110 + 200 });
  await relay.ok('POST', route, {});
  assert.partialDeepStrictEqual(await ended(), { state: 'failed', error: { code: 'budget_spent' }, usage: { input_tokens: 200 } });
  assert.equal((await relay.request('POST', route, {})).status, 429);
});
