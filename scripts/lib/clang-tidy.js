// Runs clang-tidy on every C++ file, or on the translation units that hold the files given.
// A pass is remembered under all that it depends on, so any checkout on the machine can skip it.
// scripts/lint calls this, once it has installed the tools and configured the debug and web-debug presets.
import { spawn, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';

/** @typedef {{directory: string, file: string, command: string, precompiled?: string}} CompileCommand */
/** @typedef {{commands: {'input-file': string, 'file-deps': string[]}[]}} ScannedUnit */

const root = path.resolve(import.meta.dirname, '../..');
const databaseFolder = path.join(root, 'build/tidy');
const databaseFile = path.join(databaseFolder, 'compile_commands.json');
const cache = String(process.env.STEMMA_CACHE);
const clangTidy = path.join(cache, 'tidy/bin/clang-tidy');
const passes = path.join(cache, 'tidy-passes');
const jobs = Number(process.env.STEMMA_JOBS) || availableParallelism();

/**
 * @param {string} program
 * @param {string[]} args
 */
function outputOf(program, args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
  return status === 0 ? stdout : fail(`${program} failed\n${error ?? stderr}`);
}

/**
 * @param {string} preset
 * @returns {CompileCommand[]}
 */
function commandsOf(preset) {
  /** @type {CompileCommand[]} */
  const commands = JSON.parse(fs.readFileSync(path.join(root, 'build', preset, 'compile_commands.json'), 'utf8'));
  // Only the compiler can read its own precompiled header.
  return commands.map((entry) => {
    const [flag = '', quoted, bare] = / -include-pch (?:"([^"]*)"|(\S+))/.exec(entry.command) ?? [];
    return { ...entry, command: entry.command.replace(flag, ''), precompiled: quoted ?? bare };
  });
}

/** One command for each of the project's translation units: the native one where there is one. */
function projectCommands() {
  // em++ is a wrapper that adds these flags. The tools need them spelled out, and have no use for the back end's.
  const flags = outputOf('em++', ['--cflags', '-Wno-version-check']).replaceAll(/-mllvm \S+/g, '');
  const compiler = `"${process.env.STEMMA_TOOLCHAIN}/bin/clang++" --no-default-config ${flags.trim()}`;
  const web = commandsOf('web-debug').map((entry) => ({
    ...entry,
    precompiled: undefined, // Too few files are for the web alone.
    command: entry.command.replace(/^("[^"]*"|\S+)/, () => compiler).replace(' -Wno-version-check', ''),
  }));
  const nameOf = (/** @type {CompileCommand} */ { file }) => path.relative(root, file).replace(/^build\/[^/]+\//, '');
  const byName = new Map([...web, ...commandsOf('debug')].map((entry) => [nameOf(entry), entry]));
  const isOurs = /\/Unity\/|^(client|server)\/\w+\.cpp|^tests\//;
  return [...byName].flatMap(([name, entry]) => (isOurs.test(name) ? [entry] : []));
}

/** The files that each source reads, itself included. */
function scanInputs() {
  const args = [`-compilation-database=${databaseFile}`, '-format=experimental-full', '-j', String(jobs)];
  /** @type {ScannedUnit[]} */
  const units = JSON.parse(outputOf('clang-scan-deps', args))['translation-units'];
  return new Map(units.map(({ commands: [unit] }) => [unit['input-file'], unit['file-deps'].map((file) => path.resolve(file))]));
}

/** @type {Map<string, string>} */
const fileHashes = new Map();

/** @param {string} file */
function hashOfFile(file) {
  const known = fileHashes.get(file) ?? hash('sha256', fs.readFileSync(file));
  fileHashes.set(file, known);
  return known;
}

/**
 * Precompiles the compiler's header again for clang-tidy, which would otherwise spend most of its time parsing it.
 * @param {string} compilersCopy
 * @returns {string[]} the arguments that make clang-tidy use it
 */
function precompile(compilersCopy) {
  const folder = path.dirname(compilersCopy);
  const output = path.join(databaseFolder, `${path.basename(folder)}.pch`);
  const bin = `${process.env.STEMMA_TOOLCHAIN}/bin`;
  outputOf(path.join(cache, 'tidy/bin/clang++-22'), [
    ...['-ccc-install-dir', bin, `--config-user-dir=${bin}`], // The compiler's standard library, not the system's.
    ...fs.readFileSync(path.join(folder, 'flags.txt'), 'utf8').split('\n'),
    ...['-fpch-instantiate-templates', '-x', 'c++-header', path.join(folder, 'all.hpp'), '-o', output],
  ]);
  return ['--extra-arg=-include-pch', `--extra-arg=${output}`];
}

/**
 * @param {string} file
 * @param {string[]} args
 * @returns {Promise<boolean>} whether it passed
 */
async function check(file, args = []) {
  const tidy = spawn(clangTidy, ['--quiet', '-p', databaseFolder, ...args, file]);
  const [findings, notes, [status]] = await Promise.all([text(tidy.stdout), text(tidy.stderr), once(tidy, 'close')]);
  if (status !== 0) process.stderr.write(findings + notes);
  return status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`stemma: clang-tidy: ${message}`);
  process.exit(1);
}

const commands = projectCommands();
fs.mkdirSync(databaseFolder, { recursive: true });
fs.mkdirSync(passes, { recursive: true });
fs.writeFileSync(databaseFile, JSON.stringify(commands, ['directory', 'file', 'command']));

const inputs = scanInputs();
const read = new Set([...inputs.values()].flat());
for (const source of fs.globSync('{shared,server,client,tests}/**/*.cpp', { cwd: root }))
  if (!read.has(path.join(root, source))) fail(`no preset builds ${source}`);
const version = outputOf(clangTidy, ['--version']).match(/version \S+/);
const settings = [version, hashOfFile(path.join(root, '.clang-tidy'))];
const named = process.argv.slice(2).map((file) => (fs.existsSync(file) ? fs.realpathSync(file) : fail(`no ${file}`)));

const sources = commands
  .map(({ file, command, precompiled }) => {
    const files = inputs.get(file) ?? fail(`${file} could not be scanned`);
    const key = JSON.stringify([settings, command, precompiled, files, files.map(hashOfFile)]).replaceAll(root, '');
    return { file, files, precompiled, pass: path.join(passes, hash('sha256', key)) };
  })
  .filter(({ files }) => named.length === 0 || files.some((file) => named.includes(file)));

// Those that read the most go first, so that no core is left with a long one at the end.
const queue = sources.filter(({ pass }) => !fs.existsSync(pass)).sort((a, b) => b.files.length - a.files.length);
console.error(`stemma: clang-tidy: ${queue.length} to check, ${sources.length - queue.length} passed before`);

const headers = new Set(queue.map(({ precompiled }) => precompiled));
const headerArgs = new Map([...headers].map((header) => [header, header ? precompile(header) : []]));

/** @type {string[]} */
const failed = [];
async function work() {
  for (let source; (source = queue.shift()); ) {
    if (await check(source.file, headerArgs.get(source.precompiled))) fs.writeFileSync(source.pass, '');
    else failed.push(path.relative(root, source.file));
  }
}
await Promise.all(Array.from({ length: jobs }, work));
if (failed.length > 0) fail(`findings in ${failed.join(', ')}`);
