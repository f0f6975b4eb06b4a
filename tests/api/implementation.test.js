// Checking what was built against a design that was handed off.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { BOOKING, reply, startHarbour } from '../support/harbour.js';
import { pause } from '../support/mock_model.js';
import { eventually } from '../support/relay.js';
import { agentOf, join } from '../support/team.js';

const DESIGN = '# Berth holds\n\nA hold lasts fifteen minutes. `price_of()` stays as it is.\n';
const deviation = (description, quote, path, code) => ({ description, quote, evidence: path ? [{ path, quote: code }] : [] });
const found = (...deviations) => ({ text: JSON.stringify({ deviations, summary: 'Compared.' }) });
const TWENTY = deviation('A hold lasts twenty minutes.', 'A hold lasts fifteen minutes.', 'berths/booking.py', '+HOLD_MINUTES = 20');

async function handedOff(t) {
  const harbour = await startHarbour(t, DESIGN);
  const { model, session, target, review, handOff } = harbour;
  await session.command('add_decision', { text: 'Guests are never charged for a hold.' });
  assert.equal((await session.attempt('check_implementation', target)).body.error.code, 'not_handed_off');
  await review(reply());
  assert.equal((await handOff()).status, 200);
  const built = async () => (await session.until(({ tasks }) => tasks.length === 0)).artifacts[0].implementation;
  const check = async (...replies) => {
    model.script(...replies);
    await session.command('check_implementation', target);
    return built();
  };
  const settle = ({ id }, state, text) => session.attempt('settle_deviation', { ...target, deviation_id: id, state, text });
  return { ...harbour, built, check, settle };
}

test('the changes since the handoff are compared, both sides are verified, and a person settles each deviation', async (t) => {
  const { relay, model, session, commit, check, settle } = await handedOff(t);
  assert.partialDeepStrictEqual(await check(), { last_check: { base: commit, changed_files: 0 }, deviations: [] });
  assert.equal(model.requests.length, 1);

  relay.write('berths/booking.py', BOOKING.replace('10', '20'));
  relay.write('.env', 'HARBOUR_KEY=seventeen-herring-in-a-barrel\n');
  relay.git('add', '-A');
  relay.git('commit', '-qm', 'Longer holds');
  relay.write('berths/fees.py', 'HOLD_FEE = 5\n');
  relay.write('local.py', 'IGNORED = 1\n');
  rmSync(joinPath(relay.project, 'berths/tariff.py'));
  const { deviations, last_check } = await check(found(
    TWENTY,
    deviation('A hold costs five.', 'Guests are never charged', 'berths/fees.py', 'HOLD_FEE = 5'),
    deviation('The price is gone.', '`price_of()` stays as it is', 'berths/tariff.py', 'def price_of(berth):'),
    deviation('Holds are sent by post.', 'Holds go by telegraph.', 'berths/fees.py', 'post_letter(hold)'),
  ));
  const prompt = model.requests.at(-1).messages.at(-1).content;
  for (const part of ['-HOLD_MINUTES = 10\n+HOLD_MINUTES = 20\n', '+HOLD_FEE = 5', '-def price_of', 'never charged']) assert(prompt.includes(part), part);
  assert.doesNotMatch(prompt, /herring|\.env|IGNORED|SHA-256/);
  assert.equal(last_check.changed_files, 3);
  assert.deepEqual(deviations.map(({ design, evidence }) => [design.verified, evidence[0].verified]), [[true, true], [true, true], [true, true], [false, false]]);

  await settle(deviations[0], 'accepted');
  await settle(deviations[0], 'accepted');
  await settle(deviations[1], 'noted', 'Remove the fee.');
  assert.equal((await settle(deviations[0], 'refused')).status, 409);
  await relay.restart();
  const { session: summary, decisions, artifacts } = await session.get();
  assert.equal(summary.status, 'completed');
  assert.deepEqual(decisions.map(({ text }) => text), ['Guests are never charged for a hold.', 'A hold lasts twenty minutes.']);
  assert.match(artifacts[0].implementer_notes, /A hold costs five.*Remove the fee.*never charged.*berths\/fees\.py:1.*HOLD_FEE = 5/s);

  const again = await check(found({ ...TWENTY, description: 'In other words, twenty.' }));
  assert.deepEqual(again.deviations.map(({ state }) => state), ['accepted', 'noted']);
  assert.deepEqual((await relay.ok('GET', '/api/workflows'))[0].implementation, again);
});

test('a file that has grown too large to show is left out, and does not pass for removed', async (t) => {
  const { relay, model, check } = await handedOff(t);
  relay.write('berths/booking.py', BOOKING + '# tide\n'.repeat(200_000));
  relay.write('berths/fees.py', 'HOLD_FEE = 5\n');
  assert.partialDeepStrictEqual(await check(found()), { last_check: { changed_files: 2, files_left_out: 1 } });
  assert.doesNotMatch(model.requests.at(-1).messages.at(-1).content, /removed|-HOLD_MINUTES/);
});

test('a check that fails, is stopped or dies with the relay keeps what was found', async (t) => {
  const { relay, model, session, target, built, check } = await handedOff(t);
  relay.write('berths/booking.py', BOOKING.replace('10', '20'));
  const { deviations } = await check(found(TWENTY));
  assert.partialDeepStrictEqual(await check({ text: 'Fine.' }, reply({ approved: false })), { error: { code: 'unreadable_reply' }, deviations });
  for (const [code, end] of [['stopped', () => session.command('stop_turn')], ['interrupted', () => relay.restart('SIGKILL')]]) {
    const before = model.requests.length;
    model.script({ text: [' ', pause()] });
    await session.command('check_implementation', target);
    await eventually(() => model.requests.length > before);
    await end();
    assert.partialDeepStrictEqual(await built(), { running: '', error: { code }, deviations });
  }
});

test('an agent reports a deviation, and only an editor settles it or starts a check', async (t) => {
  const { relay, session, target, built, check, settle } = await handedOff(t);
  const agent = (await agentOf(relay, (await relay.ok('GET', '/api/relay')).profile.id)).in(session);
  const commenter = (await join(relay, 'carl', 'commenter')).in(session);
  const report = { ...target, description: 'It stays ten.', quote: 'A hold lasts fifteen minutes.', evidence: [{ path: '.env', quote: 'made up words', verified: true }] };
  const id = await agent.command('report_deviation', report);
  assert.partialDeepStrictEqual((await built()).deviations, [{ id, state: 'open', reporter: { kind: 'agent' }, design: { verified: true }, evidence: [{ verified: false }] }]);
  for (const other of [agent, commenter]) {
    assert.equal((await other.attempt('settle_deviation', { ...target, deviation_id: id, state: 'accepted' })).status, 403);
    assert.equal((await other.attempt('check_implementation', target)).status, 403);
  }
  assert.equal((await check()).deviations.length, 1);
  await settle({ id }, 'refused', 'Fifteen it is.');
  assert.partialDeepStrictEqual((await built()).deviations, [{ state: 'refused', answer: 'Fifteen it is.' }]);
});
