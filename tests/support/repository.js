import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BINARY } from './relay.js';

/** A git repository to run `stemma check` in, untouched by the machine's own settings. */
export class Repository {
  constructor(root) {
    this.root = root;
    this.env = { ...process.env, HOME: dirname(root), XDG_CONFIG_HOME: dirname(root), GIT_CONFIG_NOSYSTEM: '1' };
    this.options = { cwd: root, env: this.env, encoding: 'utf8', maxBuffer: 1 << 30 };
  }

  git(...args) {
    return execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], this.options).trim();
  }

  /** A file whose content is null is removed. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.root, path);
      mkdirSync(dirname(file), { recursive: true });
      if (content === null) rmSync(file, { recursive: true });
      else writeFileSync(file, content);
    }
  }

  commit(subject, files = {}) {
    this.write(files);
    this.git('add', '-A');
    this.git('-c', 'gc.auto=0', 'commit', '-q', '--allow-empty', '-m', subject);
    return this.git('rev-parse', 'HEAD');
  }

  check(...args) {
    return spawnSync(BINARY, ['check', ...args], this.options);
  }

  json(...args) {
    const { stdout, stderr } = this.check('--format', 'json', ...args);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** Those of the first document, by each reference's text. */
  statuses(...args) {
    return Object.fromEntries(this.json(...args).documents[0].references.map(({ text, status }) => [text, status]));
  }
}

export function makeRepository(t, files) {
  const folder = mkdtempSync(join(tmpdir(), 'stemma-check-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const repository = new Repository(join(folder, 'harbour'));
  mkdirSync(repository.root);
  repository.git('init', '-q');
  repository.commit('Start', files);
  return repository;
}
