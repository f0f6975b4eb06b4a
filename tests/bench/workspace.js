// The model's search_files beside `git grep`, on a made-up repository of 50,000 files.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { withCleanUp } from '../support/clean_up.js';
import { callTool } from '../support/mock_model.js';
import { eventually, startRelay } from '../support/relay.js';

const FILES = 50_000;
const ROUNDS = 9;
/** None fills a page of results, so every file has to be read. */
const PATTERNS = { word: 'lighthouse_keeper', absent: 'no_such_symbol', expression: 'light[a-z]+_(keeper|lamp)[(]' };

function writeRepository(relay) {
  relay.write('.gitignore', 'build/\n*.o\nnode_modules/\n*.log\n');
  for (let file = 0; file < FILES; ++file) {
    const line = (_, i) => `    const auto height_${i} = tide_table(harbour_${file}, ${(file * i) % 977});  // metres\n`;
    const body = Array.from({ length: 5 + (file % 100) }, line).join('');
    const path = `package_${file % 50}/module_${Math.floor(file / 50) % 100}/file_${file}.cpp`;
    relay.write(path, body + (file % 5000 === 4999 ? 'lighthouse_keeper();\n' : ''));
  }
  relay.git('init', '-q');
  relay.git('add', '.');
}

/** From the model's call of the tool to its being sent the result. */
async function searchFiles(relay, model, pattern) {
  let start, result;
  model.script(
    () => ((start = performance.now()), callTool('search_files', { pattern })),
    (_response, { messages }) => ((result = { ms: performance.now() - start, text: messages.at(-1).content }), { text: 'Done.' }),
  );
  await (await relay.createSession()).command('send_message', { content: 'Search' });
  return eventually(() => result);
}

function gitGrep(relay, pattern) {
  const start = performance.now();
  const { stdout } = spawnSync('git', ['grep', '-nE', pattern], { cwd: relay.project, env: relay.env, encoding: 'utf8' });
  return { ms: performance.now() - start, text: stdout };
}

const median = (runs) => runs.map(({ ms }) => ms).sort((a, b) => a - b)[runs.length >> 1];
const placesIn = ({ text }) => text.match(/^\S+:\d+:/gm)?.sort();

await withCleanUp(async (t) => {
  const { relay, model } = await startRelay(t);
  writeRepository(relay);
  const figures = { search_ratio: 0 };
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; ++round) {
      theirs.push(gitGrep(relay, pattern));
      ours.push(await searchFiles(relay, model, pattern));
    }
    assert.deepEqual(placesIn(ours[0]), placesIn(theirs[0]));
    Object.assign(figures, { [`files_${name}_ms`]: median(ours), [`git_grep_${name}_ms`]: median(theirs) });
    figures.search_ratio = Math.max(figures.search_ratio, median(ours) / median(theirs));
  }
  console.log(JSON.stringify(figures));
});
