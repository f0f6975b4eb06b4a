// How often `stemma check` is right about a repository. The truth comes from its history and from planted names, by
// patterns that share nothing with Stemma's own. The repository is only read.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Repository } from './support/repository.js';

const SAMPLE = 300;
const SOURCE = /\.(c|h|cc|cpp|hpp|cs|go|java|[mc]?jsx?|kt|php|py|rb|rs|swift|tsx?)$/;
const DEFINITIONS = [
  /^\s*(?:(?:export|default|async|pub|public|private|internal|final|static|sealed|abstract) )*(?:def|class|function|func|fn|fun|struct|interface|enum|trait|record) ([A-Za-z_]\w{3,})\s*[({:<]/,
  /^func \([^)]*\) (\w{4,})\(/,
  /^type (\w{4,}) (?:struct|interface)/,
  /^\s*(?:public|private|protected|internal) [\w<>[\]?, ]+ (\w{4,})\(/,
];
const COMMENT = /^\s*(\/\/|#|\*|\/\*)/;

/** What a commit has: its files, the words outside its comments and markdown, all its words, and its definitions. */
function survey(repo, commit) {
  const found = { paths: new Set(repo.git('ls-tree', '-rz', '--name-only', commit).split('\0')), code: new Set(), words: new Set(), defined: new Map() };
  const lines = execFileSync('git', ['grep', '-Iz', '.', commit, '--', ':!*.md', ':!*.mdx'], { ...repo.options, encoding: 'latin1' });
  for (const entry of lines.split('\n').filter(Boolean)) {
    const [place, line = ''] = entry.split('\0');
    const path = place.slice(commit.length + 1);
    for (const word of line.match(/\w+/g) ?? []) {
      found.words.add(word);
      if (!COMMENT.test(line)) found.code.add(word);
    }
    const name = SOURCE.test(path) && DEFINITIONS.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
    if (name) found.defined.set(name, { path, call: new RegExp(`${name}\\([^()]*\\)`).exec(line.replace(/^\s*class .*/, ''))?.[0] });
  }
  return found;
}

const hash = (text) => createHash('sha1').update(text).digest('hex');
const sample = (items) => items.map((item) => [hash(item), item]).sort().slice(0, SAMPLE).map(([, item]) => item);

/** The start of one real name with the end of another. */
function invent(names, isTaken) {
  const parts = names.map((name) => name.split(/(?=[A-Z_])/)).filter((each) => each.length > 1);
  return [...new Set(parts.map((each, at) => each.slice(0, -1).join('') + parts[(at + 1) % parts.length].at(-1)))].filter((name) => !isTaken(name));
}

/** Each case is a line of a document, whose first reference is judged. */
function makeCases(then, now) {
  const spell = (name, at, { path, call }) => [`\`${name}\``, `\`${name}()\``, `\`${name}\` in \`${path}\``, `\`${call ?? name}\``][at % 4];
  const sources = (state) => [...state.paths].filter((path) => SOURCE.test(path) && /^[\w./-]+\/[\w.-]+$/.test(path));
  const quoted = (paths) => sample(paths).slice(0, SAMPLE / 3).map((path) => `\`${path}\``);
  const existing = sample([...now.defined.keys()]);
  const removed = sample([...then.defined.keys()].filter((name) => !now.code.has(name)));
  const invented = invent(existing, (name) => now.words.has(name) || then.words.has(name));
  return {
    removed: [...removed.map((name, at) => spell(name, at, then.defined.get(name))), ...quoted(sources(then).filter((path) => !now.paths.has(path)))],
    invented: [
      ...invented.map((name, at) => spell(name, at, { path: now.defined.get(existing[at]).path })),
      ...quoted(sources(now).map((path) => path.replace(/\.\w+$/, '_store$&')).filter((path) => !now.paths.has(path) && !then.paths.has(path))),
    ],
    existing: [...existing.map((name, at) => spell(name, at, now.defined.get(name))), ...quoted(sources(now))],
  };
}

function measure(repo) {
  const commits = repo.git('rev-list', '--first-parent', 'HEAD').split('\n');
  const base = commits[commits.length >> 1];
  const cases = makeCases(survey(repo, base), survey(repo, commits[0]));
  const isFlagged = (status) => ['gone', 'absent', 'mismatch'].includes(status);
  const isRight = { removed: (status) => status === 'gone', invented: isFlagged, existing: (status) => !isFlagged(status) };
  const figures = {};
  for (const [kind, lines] of Object.entries(cases)) {
    repo.write({ '../cases.md': lines.map((line) => `- ${line}\n`).join('') });
    const { references } = repo.json('../cases.md', '--since', base).documents[0];
    const wrong = lines.flatMap((text, at) => {
      const status = references.find(({ line }) => line === at + 1)?.status;
      return isRight[kind](status) ? [] : [`${kind} ${text} is ${status ?? 'no reference'}`];
    });
    for (const line of wrong) console.error(line);
    figures[kind] = { cases: lines.length, wrong: wrong.length };
  }
  return figures;
}

const folder = mkdtempSync(join(tmpdir(), 'stemma-accuracy-'));
try {
  const repo = new Repository(join(folder, 'clone'));
  execFileSync('git', ['clone', '-q', '--shared', resolve(process.argv[2]), repo.root]);
  console.log(JSON.stringify(measure(repo)));
} finally {
  rmSync(folder, { recursive: true });
}
