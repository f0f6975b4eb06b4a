// tests/released/N holds a database that release N wrote, and what that release answered from it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { SESSIONS, startRelay } from '../support/relay.js';
import { as } from '../support/team.js';

const RELEASED = join(import.meta.dirname, '../released');

for (const release of readdirSync(RELEASED)) {
  test(`the database, the cookie and the receipts of release ${release} still hold`, async (t) => {
    const { relay } = await startRelay(t);
    const read = (name) => readFileSync(join(RELEASED, release, name), 'utf8').replaceAll('/PROJECT', relay.project);
    const { token, cookie, account, create, answers, files } = JSON.parse(read('answers.json'));
    await relay.stop();
    rmSync(relay.data + '/stemma.db');
    const database = new DatabaseSync(relay.data + '/stemma.db');
    database.exec(read('database.sql'));
    database.close();
    for (const [path, text] of Object.entries(files)) relay.write(path, text);
    relay.env.STEMMA_TOKEN = token;
    await relay.start();

    const browser = as(relay, { headers: { cookie: `stemma_${relay.port}=${cookie}` } });
    assert.deepEqual((await browser.ok('GET', '/api/relay')).account, account);
    for (const [path, answer] of Object.entries(answers)) assert.partialDeepStrictEqual(await browser.ok('GET', path), answer, path);
    assert.deepEqual((await browser.ok('GET', `/api/changes?after=${answers['/api/changes'].cursor}`)).changes, []);
    assert.partialDeepStrictEqual(await browser.ok('POST', SESSIONS, create), { id: create.id, author: 'owner', private: false });
  });
}
