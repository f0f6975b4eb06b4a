// The manual's links and its table of contents.
import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';

const root = resolve(import.meta.dirname, '../..');
const pages = globSync(['*.md', 'docs/*.md'], { cwd: root }).map((page) => join(root, page));
const prose = (page) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');
const anchors = (page) => [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase().replace(/[^\p{L}\d _-]/gu, '').replaceAll(' ', '-'));
const links = (page) => [...prose(page).replace(/(`+).*?\1/g, '').matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({ file: file ? join(dirname(page), file) : page, anchor }));

test('every link leads to a file and a heading that exist', () => {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchors(file).includes(anchor));
  assert.deepEqual(pages.flatMap((page) => links(page).filter(isBroken).map(({ file, anchor }) => `${page}: ${file}#${anchor}`)), []);
});

test('the table of contents lists every page', () => {
  const contents = join(root, 'docs/README.md');
  const listed = [contents, join(root, 'README.md'), ...links(contents).map(({ file }) => file)];
  assert.deepEqual(pages.filter((page) => !listed.includes(page)), []);
});
