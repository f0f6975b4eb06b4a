// The archive that scripts/package makes, unpacked far from the checkout and the cache.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { startHub } from '../support/hub.js';
import { startMcp } from '../support/mcp.js';
import { callTool, verdict } from '../support/mock_model.js';
import { installedOllama, startOllama, toConda, turnToolsOff } from '../support/ollama.js';
import { catchOpened, hookInput, onPlan, PLAN, stopDetached } from '../support/plans.js';
import { eventually, Relay, Session, startSession } from '../support/relay.js';
import { smallModel } from '../support/small_model.js';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stemma 解压 ')));
after(() => rmSync(folder, { recursive: true }));
execFileSync('tar', ['-xf', process.env.STEMMA_ARCHIVE, '-C', folder, '--strip-components=1']);
const binary = join(folder, 'bin/stemma');

test('it serves the app, and takes a design from a message to a feature', async (t) => {
  const { relay, model, session } = await startSession(t, { binary, files: { 'tides.txt': 'High water at six.' } });
  const encodings = { 'gzip, deflate, br, zstd': 'br', 'gzip;q=0.5, br;q=0': 'gzip', identity: null };
  for (const [accepted, encoding] of Object.entries(encodings)) {
    const response = await fetch(`${relay.origin}/stemma.wasm`, { headers: { 'accept-encoding': accepted } });
    assert.equal(response.headers.get('content-encoding'), encoding);
    assert(WebAssembly.validate(await response.arrayBuffer()));
  }

  const [path, content] = ['docs/plans/tides.md', '# Tides\n\nWarn at five.\n'];
  const tools = [callTool('read_file', { path: 'tides.txt' }), callTool('write_file', { path, content })];
  model.script(...tools, { text: 'Written.' }, verdict());
  await session.say('Write it now');
  assert.match(JSON.stringify(model.requests[1]), /High water at six/);
  assert.equal((await session.reviewed()).gate.state, 'passed');
  const { feature_path } = await relay.ok('POST', `${session.path}/handoff`, { artifact_path: path });
  assert.equal(relay.read(`${feature_path}/brainstorm.md`), content);
});

test('it connects Claude Code from any folder, and the hook that it wrote starts a relay and brings back the answer', async (t) => {
  const relay = new Relay(realpathSync(mkdtempSync(join(tmpdir(), 'stemma-'))), binary);
  t.after(() => rmSync(relay.folder, { recursive: true }));
  relay.env = { HOME: relay.home, XDG_DATA_HOME: relay.folder, PATH: '/usr/bin:/bin', STEMMA_OLLAMA_PORT: '0', STEMMA_LM_STUDIO_PORT: '0' };
  const data = join(relay.folder, 'stemma');
  mkdirSync(data);
  writeFileSync(join(data, 'config.toml'), 'port = 0');
  const opened = catchOpened(relay);
  const json = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

  assert.equal((await relay.run(['connect', 'claude-code'], '/')).status, 0);
  const [{ command }] = json(relay.home, '.claude/settings.json').hooks.PermissionRequest[0].hooks;
  const hook = spawn('/bin/sh', ['-c', `exec ${command}`], { cwd: '/', env: relay.env });
  t.after(() => hook.kill());
  hook.stdin.end(hookInput(relay, PLAN));
  const output = readText(hook.stdout);
  try {
    const [, id] = /\/s\/([\w-]+)/.exec(await eventually(() => opened()[0]));
    const { origin, token } = json(data, 'contact.json');
    await onPlan(new Session(Object.assign(relay, { origin, token }), id), 'sign_off', { verdict: 'approve' });
    assert.equal(JSON.parse(await output).hookSpecificOutput.decision.behavior, 'allow');

    const server = json(relay.home, '.claude.json').mcpServers.stemma;
    assert.equal(server.command, binary);
    const { call } = await startMcp(t, relay, { command: [server.command, ...server.args] });
    assert.equal((await call('get_feedback', { session_id: id })).status, 'approved');
  } finally {
    await stopDetached(data);
  }
  assert.deepEqual(readdirSync(relay.project), []);
});

test("it loads nothing but its own files and the system's C library", { skip: process.platform !== 'linux' }, async (t) => {
  const { relay } = await startSession(t, { binary });
  const mapped = readFileSync(`/proc/${relay.process.pid}/maps`, 'utf8').match(/\/.*\.so.*/g);
  const ofTheSystem = /^\/(usr\/)?lib.*\/(ld-linux|lib(c|m|dl|rt|pthread|resolv|util)[.-])/;
  assert.deepEqual(mapped.filter((path) => !path.startsWith(folder) && !ofTheSystem.test(path)), []);
});

test('the notices cover every library in it', () => {
  const notices = readFileSync(join(folder, 'share/doc/stemma/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const compiledIn = ['imgui', 'md4c', 'libunibreak', 'dtl', 'zlib', 'cpp-httplib', 'nlohmann_json', 'highlight.js', 'lucide', 'emscripten'];
  for (const name of [...compiledIn, 'micromamba', ...readdirSync(join(folder, 'lib/stemma'))]) assert(notices.includes(name), name);
  assert.match(notices, /Omar Cornut/);
});

test('it installs a runtime, downloads a real model, and gets a reply and a document from it', async (t) => {
  const file = await smallModel();
  if (!file) return t.skip('Hugging Face does not give out SmolLM2-135M-Instruct here');
  const hub = await startHub(t, readFileSync(file));
  const env = { ...toConda, LLAMA_ARG_N_PREDICT: '200', LLAMA_ARG_TOP_K: '1', LLAMA_ARG_CTX_SIZE: '4096' };
  const { relay, session } = await startSession(t, { binary, driver: null, realLlama: true, env });

  await relay.ok('PUT', '/api/model', { driver: 'local', model: 'smol/smol/smol.gguf', base_url: hub.origin });
  await turnToolsOff(relay);
  await session.command('send_message', { content: 'What is the capital of France?' });
  const reply = await eventually(async () => (await session.get()).messages[1], 'the reply', 600_000);
  assert.match(reply.content, /Paris/, JSON.stringify(reply));
  assert(!reply.had_no_tools, 'the runtime held it to the schema of a step');
  assert(reply.usage.input_tokens > 100 && reply.usage.output_tokens > 0);

  const written = await session.turn('write_document');
  assert.equal(written.ending, 'complete', JSON.stringify(written));
  assert.notEqual(relay.read((await session.get()).artifacts[0].path).trim(), '');

  // Each digit is a token, so this is too long although a count of its bytes says that it fits.
  const digits = '7'.repeat(4200);
  await t.test('a prompt that does not fit is refused', async () => {
    assert.equal((await (await relay.createSession()).say(digits)).error?.code, 'context_full');
  });

  const ollama = installedOllama(relay);
  await t.test('the doctor names the kernels and the speed', async () => {
    const { stdout } = await relay.run(['doctor', '--data', relay.data, ...relay.args]);
    assert.match(stdout, /^ok +Runtime +(Ollama|llama).* CPU: \w+.*; [\d.]+ tokens a second$/m);
    const hasAvx2 = process.platform === 'linux' && readFileSync('/proc/cpuinfo', 'utf8').includes('avx2');
    if (ollama && hasAvx2) assert.match(stdout, /AVX2/);
  });

  await t.test("a person's own Ollama refuses it too", { skip: !ollama }, async (t) => {
    const origin = await startOllama(t, ollama, file, { parameters: { num_ctx: 512, num_predict: 20 } });
    const own = await startSession(t, { binary, driver: null });
    await own.relay.ok('PUT', '/api/model', { driver: 'openai', base_url: `${origin}/v1` });
    assert.equal((await own.session.say(digits.slice(0, 600))).error?.code, 'context_full');
  });

  await t.test('the model is on disk once, and no process outlives a relay that is killed', async () => {
    const large = execFileSync('find', [relay.data, '-type', 'f', '-size', `${statSync(file).size}c`], { encoding: 'utf8' });
    assert.equal(large.trim(), join(relay.data, 'models/smol/smol/smol.gguf'));
    const isRunning = () => execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' }).includes(`${relay.data}/`);
    assert(isRunning());
    await relay.stop('SIGKILL');
    await eventually(() => !isRunning());
  });
});
