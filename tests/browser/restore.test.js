import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, test } from 'node:test';
import { button, launchBrowser, openPage, sendMessage, settlesOn, textbox } from '../support/browser.js';
import { hasCopy, stores } from '../support/browser_store.js';
import { callTool, verdict } from '../support/mock_model.js';
import { eventually, startRelay } from '../support/relay.js';
import { backUp } from '../support/restore.js';
import { join, PASSWORD } from '../support/team.js';

const browser = await launchBrowser();
after(() => browser.close());

const gone = (locator) => locator.waitFor({ state: 'detached' });
const banner = (page) => page.getByText('restored from an older backup');
const cardText = (page) => textbox(page.getByRole('article', { name: 'Idea 1', exact: true }), 'Text');
const isOffline = (page) => page.getByText(/^Offline\. /).waitFor();
const said = async (session) => (await session.get()).messages.map(({ content }) => content);

async function putBack(page) {
  await banner(page).waitFor();
  await button(page, 'Put back').click();
  await gone(banner(page));
  await gone(page.getByText('could not be put back'));
}

async function signIn(page, name) {
  await textbox(page, 'Name').fill(name);
  await textbox(page, 'Password').fill(PASSWORD);
  await button(page, 'Sign in').click();
}

async function withFerry(t) {
  const { relay, model } = await startRelay(t);
  model.otherwise = { text: 'At dawn.' };
  const mei = await join(relay, 'mei');
  const session = await relay.createSession({ topic: 'Ferry' });
  await session.command('add_ideas', { ideas: [{ title: 'Last boat', body: 'One. Two. Three.' }] });
  const { profile } = await relay.ok('GET', '/api/relay');
  const open = async (name) => {
    const page = await openPage(t, browser, name ? relay.origin : relay.address);
    if (name) await signIn(page, name);
    await page.getByRole('link', { name: 'Ferry', exact: true }).click();
    await hasCopy(page, session);
    return page;
  };
  const notes = async () => (await relay.ok('GET', '/api/relay')).profile.notes;
  const pin = (text) => relay.ok('PUT', `/api/profiles/${profile.id}/notes`, { notes: text });
  return { relay, model, mei, session, profile, open, notes, pin };
}

test('one press puts back sessions, documents and notes, and a second person\'s adds nothing', async (t) => {
  const { relay, model, mei, session, open, notes, pin } = await withFerry(t);
  const plan = await session.addDocument('Plan', '# Plan\n\nFirst.\n');
  await pin('A cast.\n\nA rule.');
  const [owner, member] = [await open(), await open('mei')];
  const restore = await backUp(relay);

  model.script(callTool('write_file', { path: 'docs/tides.md', content: '# Tides\n\nHigh at six.\n' }, 'Writing.'), { text: 'Written.' }, verdict());
  await mei.in(session).say('Write it down');
  await session.until(({ artifacts }) => artifacts[1]?.gate.state === 'passed');
  for (const body of ['# Plan\n\nSecond.\n', '# Plan\n\nThird.\n'])
    await session.command('edit', { artifact_id: plan.id, base: (await session.lineage(plan)).head, body });
  await session.command('add_decision', { text: 'By night' });
  const secret = await relay.createSession({ topic: 'Secret', private: true });
  await secret.say('Only mine');
  await pin('A larger cast.\n\nA rule.');
  await Promise.all([hasCopy(owner, session), hasCopy(owner, secret), hasCopy(member, session)]);
  for (const page of [owner, member]) await eventually(() => stores(page, 'notes\\":\\"A larger cast'));
  const [lost, calls] = [await session.get(), model.requests.length];
  await restore();
  await pin('A cast.\n\nA new rule.');

  await putBack(owner);
  const back = await session.get();
  const facts = ({ messages, artifacts, decisions }) => [messages.map(({ content }) => content), artifacts.map(({ id, path }) => [id, path]), decisions.map(({ text }) => text)];
  assert.deepEqual(facts(back), facts(lost));
  assert.equal(back.artifacts[1].gate.state, 'unreviewed');
  await settlesOn(async () => [relay.read(plan.path), (await session.lineage(plan)).conflicts], ['# Plan\n\nThird.\n', []]);
  assert.deepEqual(readdirSync(`${relay.project}/docs`).filter((name) => name.startsWith('tides')), ['tides.md']);
  await settlesOn(async () => [await said(secret), (await mei.request('GET', secret.path)).status], [['Only mine', 'At dawn.'], 404]);
  await settlesOn(notes, 'A larger cast.\n\nA new rule.');
  await owner.getByRole('article', { name: 'Message from mei (put back by owner)' }).waitFor();
  await owner.getByText('Put back from a browser\'s copy').waitFor();

  await putBack(member);
  await settlesOn(async () => [facts(await session.get()), await notes(), model.requests.length], [facts(lost), 'A larger cast.\n\nA new rule.', calls]);
});

test('an offline edit of a version that was lost reaches its card, and Discard asks first', async (t) => {
  const { relay, session, open } = await withFerry(t);
  const page = await open();
  const restore = await backUp(relay);
  const [{ id, head }] = (await session.get()).ideas;
  await session.command('edit', { artifact_id: id, base: head, body: 'Uno. Two. Three.' });
  await hasCopy(page, session);
  await relay.stop();
  await isOffline(page);
  await cardText(page).fill('Uno. Dos. Three.');
  await textbox(page, 'Message').click();
  await restore();
  await session.until(({ ideas }) => ideas[0].body === 'Uno. Dos. Three.');

  await button(page, 'Show').click();
  await button(page, 'Discard').click();
  await button(page.getByRole('dialog', { name: 'Discard the only copy?' }), 'Cancel').click();
  await button(page, 'Discard').dblclick({ delay: 100 });
  await button(page, 'Discard for good').click();
  await page.getByText('All changes are saved.').waitFor();
});

test('a member who rejoined after the backup keeps their writing, and one who is removed keeps nothing', async (t) => {
  const { relay, mei, session, profile, open } = await withFerry(t);
  const place = (method) => relay.ok(method, `/api/profiles/${profile.id}/members/mei`, method === 'PUT' ? { role: 'editor' } : undefined);
  const page = await open('mei');
  await place('DELETE');
  await settlesOn(() => stores(page, 'Last boat'), false);
  const restore = await backUp(relay);
  await place('PUT');
  await mei.in(session).say('I am back');
  await hasCopy(page, session);
  await restore();

  await page.getByRole('heading', { name: 'You are in no project yet' }).waitFor();
  await button(page, 'Put back').click();
  await page.getByText('could not be put back').waitFor();
  await place('PUT');
  await page.getByRole('link', { name: 'Ferry', exact: true }).waitFor();
  await button(page, 'Show').click();
  await button(page.getByRole('dialog'), 'Put back').click();
  await page.getByText('All changes are saved.').waitFor();
  await settlesOn(() => said(session), ['I am back', 'At dawn.']);
});

test('what was queued for a private session is held when a restore shares it', async (t) => {
  const { relay, mei, session, open } = await withFerry(t);
  const page = await open();
  const restore = await backUp(relay);
  await session.command('set_private', { private: true });
  await hasCopy(page, session);
  await relay.stop();
  await isOffline(page);
  await sendMessage(page, 'smugglers');
  await cardText(page).fill('One. smugglers. Three.');
  await page.reload();
  await page.getByText('Waiting to be sent: 2').waitFor();
  await restore();

  await page.getByRole('log').getByText(/more people can read the session.*mei/).waitFor();
  await page.getByText('Some of your changes are held back').waitFor();
  const seen = await mei.in(session).events();
  assert.doesNotMatch(JSON.stringify(seen), /smugglers/);
  await putBack(page);
  await session.until(({ session: { private: hidden }, ideas }) => hidden && ideas[0].body.includes('smugglers'));
  await button(page.getByRole('log'), 'Retry').click();
  await settlesOn(() => said(session), ['smugglers', 'At dawn.']);
});

test('unsaved notes outlive a reload, and a clash is settled, in kept notes too', async (t) => {
  const { relay, open, notes, pin } = await withFerry(t);
  await pin('Red door.\n\nA rule.');
  const restore = await backUp(relay);
  const page = await open();
  await button(page, 'Project notes').click();
  await textbox(page, 'Notes').fill('Blue door.\n\nA rule.');
  await page.waitForFunction(() => JSON.stringify(localStorage).includes('Blue door'));
  await page.reload();
  await pin('Green door.\n\nA new rule.');
  await button(page, 'Project notes').click();
  await page.getByRole('radio', { name: 'Keep yours' }).click();
  await button(page, 'Save').click();
  await settlesOn(notes, 'Blue door.\n\nA new rule.');

  await eventually(() => stores(page, 'Blue door.\\\\n\\\\nA new rule.'));
  // Until the relay has said that the green notes were replaced, a restore would make them lost work too.
  await eventually(async () => !(await stores(page, 'Green door')));
  await restore();
  await pin('Black door.\n\nA rule.');
  await button(page, 'Put back').click();
  await page.getByRole('radio', { name: 'Keep both' }).click();
  await button(page, 'Save').click();
  await settlesOn(notes, 'Blue door.\nBlack door.\n\nA new rule.');
  await gone(banner(page));
});

test('once the relay has refused an account, its copy stays shut offline, and its unsent work waits', async (t) => {
  const { relay, session, open } = await withFerry(t);
  const page = await open('mei');
  await cardText(page).fill('One. Unsent. Three.');
  await relay.ok('POST', '/api/users/mei/sign-out');
  await textbox(page, 'Password').waitFor();
  await eventually(() => stores(page, 'index/locked'));
  await relay.stop();
  await page.reload();
  await page.getByText('You must be online to sign in').waitFor();
  await settlesOn(async () => /Ferry|Last boat|Unsent/.test((await page.title()) + (await page.locator('body').textContent())), false);

  await relay.start();
  await gone(page.getByText('You must be online to sign in'));
  await signIn(page, 'mei');
  await session.until(({ ideas }) => ideas[0].body.includes('Unsent'));
});

test('a store that the browser closes or empties is opened again, and has what was queued', async (t) => {
  const { relay, session, open } = await withFerry(t);
  const page = await open();
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      if (given[1] === 'readwrite') globalThis.connection = this;
      return transaction.apply(this, given);
    };
  });
  await page.reload();
  await session.command('rename_session', { topic: 'Ferry at night' });
  await hasCopy(page, session);
  await relay.stop();
  await isOffline(page);

  await page.evaluate(() => globalThis.connection.close());
  await sendMessage(page, 'after the close');
  await eventually(() => stores(page, 'after the close'));
  await page.getByText('Waiting to be sent: 1').waitFor();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin: relay.origin, storageTypes: 'indexeddb' });
  await page.getByText('storage is full or failing').waitFor();
  await eventually(() => stores(page, 'after the close'));
  await page.reload();
  await relay.start();
  await settlesOn(() => said(session), ['after the close', 'At dawn.']);
});
