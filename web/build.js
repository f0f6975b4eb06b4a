// Assembles the site around Emscripten's output. Usage: node web/build.js NODE_MODULES SITE
import { hash } from 'node:crypto';
import { copyFileSync, globSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { viewerPage } from './build_viewer.js';

const [packages, site] = process.argv.slice(2);
const web = import.meta.dirname;
const client = join(web, '../client');
const require = createRequire(join(packages, '/'));

/** @param {string} file */
const read = (file) => readFileSync(file, 'utf8');

/** Path data for each SVG element that Lucide uses. @type {Record<string, (shape: Record<string, string>) => string>} */
const OUTLINES = {
  path: ({ d }) => d,
  line: ({ x1, y1, x2, y2 }) => `M${x1} ${y1}L${x2} ${y2}`,
  polyline: ({ points }) => `M${points}`,
  polygon: ({ points }) => `M${points}z`,
  circle: ({ cx, cy, r }) => OUTLINES.ellipse({ cx, cy, rx: r, ry: r }),
  ellipse: ({ cx, cy, rx, ry }) =>
    `M${+cx - +rx} ${cy}a${rx} ${ry} 0 0 0 ${2 * +rx} 0a${rx} ${ry} 0 0 0 ${-2 * +rx} 0`,
  rect({ x = '0', y = '0', width, height, rx = '0' }) {
    const [r, across, down] = [+rx, +width - 2 * +rx, +height - 2 * +rx];
    const arc = `a${r} ${r} 0 0 1`;
    return `M${+x + r} ${y}h${across}${arc} ${r} ${r}v${down}${arc} ${-r} ${r}h${-across}${arc} ${-r} ${-r}v${-down}${arc} ${r} ${-r}z`;
  },
};

/** @param {string} name */
function outlinesOf(name) {
  const svg = read(join(packages, 'lucide-static/icons', `${name}.svg`));
  return [...svg.matchAll(/<(\w+) ([^>]*)\/>/g)].map(([, tag, attributes]) => {
    const pairs = [...attributes.matchAll(/(\w+)="([^"]*)"/g)].map((match) => match.slice(1));
    return OUTLINES[tag](Object.fromEntries(pairs));
  });
}

/** The outlines of the icons that the C++ sources name. */
function iconPaths() {
  const sources = globSync('**/*.?pp', { cwd: client }).map((file) => read(join(client, file)));
  const names = [...sources.join('').matchAll(/\bIcon(?: \w+)?\{"([^"]+)"\}/g)].map(([, name]) => name);
  return Object.fromEntries(names.toSorted().map((name) => [name, outlinesOf(name)]));
}

function colorVariables() {
  const tokens = read(join(client, 'ui/theme.hpp')).matchAll(/Color (\w+)\{0x(\w{6}), 0x(\w{6})\}/g);
  return `:root{${[...tokens].map(([, name, light, dark]) => `--${name}:light-dark(#${light},#${dark});`).join('')}}\n`;
}

/** It names every other file by its hash, so it changes whenever one of them does. */
function writeServiceWorker() {
  const worker = 'service_worker.js';
  const unused = [worker, 'stemma.js']; // The second is inside main.js.
  const others = readdirSync(site).filter((file) => !unused.includes(file) && !/\.(br|gz)$/.test(file));
  /** @param {string} file */
  const integrity = (file) => `sha256-${hash('sha256', readFileSync(join(site, file)), 'base64')}`;
  const files = Object.fromEntries(others.map((file) => [file === 'index.html' ? '/' : `/${file}`, integrity(file)]));
  const build = JSON.stringify({ name: hash('sha256', JSON.stringify(files)), files });
  writeFileSync(join(site, worker), read(join(web, 'worker', worker)).replace("'BUILD'", JSON.stringify(build)));
}

/** @param {string} entry @param {object} options */
const bundle = (entry, options = {}) =>
  require('esbuild').build({ entryPoints: [join(web, entry)], outdir: site, bundle: true, minify: true, nodePaths: [packages], ...options });

// One script, since each further file costs the start about a millisecond.
await bundle('main.js', {
  format: 'esm',
  alias: { client: join(site, 'stemma.js') },
  external: ['./grammars.js'],
  banner: { js: '//# allFunctionsCalledOnLoad' }, // Chromium then compiles it in the background.
  define: {
    BUILD_NAME: JSON.stringify(hash('sha256', readFileSync(join(site, 'stemma.wasm')))),
    ICON_PATHS: JSON.stringify(iconPaths()),
  },
});
await bundle('grammars.js', { format: 'esm' });
await bundle('editor/editor.js', { format: 'esm' });
await bundle('diagram_worker.js');
// MathJax's own choice of font comes in many files, which it would fetch as it goes.
await bundle('maths_worker.js', { alias: { '#default-font': join(packages, '@mathjax/mathjax-tex-font/mjs') } });
writeFileSync(join(site, 'style.css'), colorVariables() + read(join(web, 'style.css')) + read(join(web, 'print.css')));
for (const file of ['index.html', 'app.webmanifest', ...globSync('*.{svg,png}', { cwd: web })]) copyFileSync(join(web, file), join(site, file));
writeFileSync(join(site, 'viewer.html'), await viewerPage(require('esbuild'), site));
writeServiceWorker();
