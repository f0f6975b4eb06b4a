// `stemma check` beside docrot on a made-up Python project with a history, and beside `git grep` on 50,000 files.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { withCleanUp } from '../support/clean_up.js';
import { makeRepository, Repository } from '../support/repository.js';

const SCALE = Number(process.env.STEMMA_BENCH_SCALE ?? 1);
const ROUNDS = 5;
const VERBS = ['load', 'book', 'hold', 'price', 'cancel'];

const pathOf = (number) => `harbour/area_${number % 20}/berth_${number}.py`;
const numbers = (count) => Array.from({ length: Math.ceil(count) }, (_, number) => number);

function moduleText(number, verbs = VERBS, statements = 12) {
  const body = (indent) => numbers(statements).map((step) => `${indent}total = tide_table(night, ${step}) + len(berth)  # metres\n`).join('');
  const methods = verbs.map((verb) => `    def ${verb}(self, berth, night):\n${body('        ')}`);
  const functions = verbs.map((verb) => `def ${verb}_berth_${number}(berth, night):\n${body('    ')}`);
  return [`class Berth${number}:\n    """One berth."""\n`, ...methods, ...functions].join('\n');
}

function documentText(modules) {
  const paragraph = (n) =>
    `\`harbour.area_${n % 20}.berth_${n}.Berth${n}\` is in \`${pathOf(n)}\`. It calls \`book_berth_${n}(berth, night)\` and \`tide_table()\`, ` +
    `and \`Berth${n}.hold\` keeps the night. Later, \`harbour.area_${n % 20}.berth_${n}.cancel_berth_${n}\` frees it.\n`;
  return `# A plan\n\n${modules.map(paragraph).join('\n')}\nThis adds \`refund_berth_${modules[0]}()\`.\n`;
}

/** One document for each ten modules, which names half of them. They are written in ten commits, and then go stale. */
function makeProject(t, modules) {
  const files = Object.fromEntries(numbers(modules).map((number) => [pathOf(number), moduleText(number)]));
  for (const area of ['.', ...numbers(20).map((number) => `area_${number}`)]) files[`harbour/${area}/__init__.py`] = '';
  const repo = makeRepository(t, { ...files, 'pyproject.toml': '[project]\nname = "harbour"\nversion = "1"\n' });
  const documents = numbers(modules / 10);
  for (const round of numbers(10)) {
    const own = documents.filter((number) => number % 10 === round);
    repo.commit('Plan', Object.fromEntries(own.map((n) => [`docs/plan_${n}.md`, documentText(numbers(5).map((at) => n * 10 + at))])));
    repo.commit('Drop cancelling', Object.fromEntries(own.map((n) => [pathOf(n * 10), moduleText(n * 10, VERBS.slice(0, -1))])));
  }
  return { repo, stale: documents.length };
}

/** Takes turns, so that a busy moment is no one's advantage. Gives each one's median. */
function race(...runs) {
  const times = runs.map(() => []);
  for (let round = 0; round < ROUNDS; ++round) {
    runs.forEach((run, at) => {
      const start = performance.now();
      run();
      times[at].push(performance.now() - start);
    });
  }
  return times.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
}

const check = ({ repo, stale }) => assert.equal(repo.check().stdout.match(/\[gone\]/g)?.length, stale);

/** In a clone, since docrot's cache is cleaned away before each run. */
function raceOnRealRepository(t, path) {
  const holder = makeRepository(t, {});
  const repo = new Repository(`${holder.root}-real`);
  holder.git('clone', '-q', resolve(path), repo.root);
  const ratioFor = (folder) => {
    const [ours, theirs] = race(
      () => assert.match(repo.check(folder).stdout, /references? in/),
      () => {
        repo.git('clean', '-xdfq');
        assert.ok(spawnSync(process.env.STEMMA_DOCROT, ['check', folder], repo.options).stdout);
      },
    );
    return ours / theirs;
  };
  return { real_docrot_ratio: ratioFor('.'), real_docs_docrot_ratio: ratioFor('docs') };
}

await withCleanUp(async (t) => {
  const [usual, large] = [makeProject(t, 300 * SCALE), makeProject(t, 3000 * SCALE)];
  const docrot = () => {
    usual.repo.git('clean', '-xdfq');
    assert.match(spawnSync(process.env.STEMMA_DOCROT, ['check', 'docs'], usual.repo.options).stdout, /cancel_berth_0/);
  };
  const [ours, theirs, tenfold] = race(() => check(usual), docrot, () => check(large));

  const wide = makeRepository(t, { 'docs/plan.md': documentText(numbers(5)) });
  for (const number of numbers(50_000 * SCALE)) wide.write({ [pathOf(number)]: moduleText(number, VERBS, 1 + (number % 8)) });
  wide.commit('Build', { 'docs/plan.md': documentText(numbers(10)) });
  wide.git('gc', '-q');
  const [again, grep] = race(
    () => assert.equal(wide.check('docs/plan.md').status, 0),
    () => wide.git('grep', '-nw', 'book_berth_7'),
  );
  const figures = { check_ms: ours, docrot_ms: theirs, docrot_ratio: ours / theirs, check_growth_10x: tenfold / ours };
  if (process.env.STEMMA_BENCH_REPOSITORY) Object.assign(figures, raceOnRealRepository(t, process.env.STEMMA_BENCH_REPOSITORY));
  console.log(JSON.stringify({ ...figures, check_50k_ms: again, git_grep_50k_ms: grep, check_grep_ratio: again / grep }));
});
