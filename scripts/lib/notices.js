// Prints the licence of everything that an installation holds. cmake/install.cmake calls this.
// Usage: notices.js INSTALLED_LIBRARIES CACHE NODE_MODULES GRAMMAR_MODULES SOURCE_FOLDER...
import { globSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

/** @typedef {{name: string, version: string, license: string, files: string[], extracted_package_dir: string}} CondaPackage */

const [libraryFolder, cache, nodeModules, grammarModules, ...sourceFolders] = process.argv.slice(2);
const COMPILED_IN = ['cli11', 'cpp-httplib', 'nlohmann_json', 'emscripten', 'micromamba'];
const BUNDLED = ['bidi-js', 'highlight.js', 'lucide-static', 'mermaid'];
const EDITOR = globSync('{@codemirror/*,@lezer/*,@marijn/*,crelt,style-mod,w3c-keyname}', { cwd: nodeModules }).sort();

/** @param {string} title @param {string} folder @param {string} pattern */
function printNotice(title, folder, pattern) {
  const files = globSync(pattern, { cwd: folder }).map((file) => join(folder, file));
  const texts = files.sort().flatMap((file) => (statSync(file).isFile() ? [readFileSync(file, 'utf8').trim()] : []));
  if (texts.length === 0) throw new Error(`${folder} holds no licence. If it was cleaned away, delete ${cache} and build again.`);
  console.log(`\n${'='.repeat(80)}\n${title}\n${'='.repeat(80)}\n\n${texts.join('\n\n')}`);
}

console.log('Stemma includes the software below. The sources of its libraries are at https://conda-forge.org/packages/.');
const libraries = new Set(readdirSync(libraryFolder));
for (const record of globSync('{toolchain,micromamba}/conda-meta/*.json', { cwd: cache }).sort()) {
  /** @type {CondaPackage} */
  const { name, version, license, files, extracted_package_dir } = JSON.parse(readFileSync(join(cache, record), 'utf8'));
  const shipped = files.filter((file) => file === `lib/${basename(file)}` && libraries.has(basename(file)));
  if (shipped.length === 0 && !COMPILED_IN.includes(name)) continue;
  const title = [`${name} ${version} (${license})`, ...shipped.map((file) => basename(file))].join('\n');
  if (license === 'blessing') console.log(`\n${title}\nIs in the public domain.`);
  else printNotice(title, extracted_package_dir, '{info/licenses/**,share/licenses/**}');
}
for (const folder of [...sourceFolders, ...BUNDLED.map((name) => join(nodeModules, name))])
  printNotice(basename(folder), folder, '{LICEN[CS]E*,COPYING,Readme.markdown}'); // The last is the QR library's.
printNotice('MathJax and its TeX font', join(nodeModules, '@mathjax/src'), 'LICENSE');
for (const name of EDITOR) printNotice(name, join(nodeModules, name), 'LICENSE*');
for (const name of globSync('tree-sitter*', { cwd: grammarModules }).sort())
  if (name !== 'tree-sitter-cli') printNotice(name, join(grammarModules, name), '{LICENSE,vendor/**/LICENSE}');
