// `stemma connect`, always in a home of its own.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { callTool } from '../support/mock_model.js';
import { onPlan, PLAN, startWaiting } from '../support/plans.js';
import { BINARY, claudeProgram, startRelay } from '../support/relay.js';

const [SETTINGS, SERVERS, HOOKS, TOML, JSONC] = ['.claude/settings.json', '.claude.json', '.codex/hooks.json', '.codex/config.toml', '.config/opencode/opencode.jsonc'];

function makeHome(t, files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stemma-home-')));
  t.after(() => rmSync(folder, { recursive: true }));
  const at = (path) => join(folder, path);
  const made = (path) => (mkdirSync(dirname(at(path)), { recursive: true }), at(path));
  for (const [path, text] of Object.entries(files)) writeFileSync(made(path), text);
  const attempt = (args, env) => spawnSync(BINARY, ['connect', ...args], { cwd: folder, env: { HOME: folder, ...env }, encoding: 'utf8' });
  function connect(args, env) {
    const { status, stdout, stderr } = attempt(args, env);
    assert.equal(status, 0, stderr);
    return stdout;
  }
  const read = (path) => readFileSync(at(path), 'utf8');
  /** Puts the program into that folder, and gives an environment that finds it there. */
  const install = (path) => (symlinkSync(BINARY, made(`${path}/stemma`)), { PATH: at(path) });
  return { at, made, read, json: (path) => JSON.parse(read(path)), attempt, connect, install };
}

const other = { matcher: 'ExitPlanMode', hooks: [{ type: 'command', command: 'notify "a // b" hook claude-code' }] };
const claude = { zeta: 'sk-secret', hooks: { PermissionRequest: [other], Stop: [] }, alpha: [1.5, { 名: null }] };
const SAMPLES = [
  ['claude-code', SETTINGS, `${JSON.stringify(claude, null, 4)}\n`],
  ['claude-code', SETTINGS, JSON.stringify(claude, null, '\t')],
  ['claude-code', SERVERS, '{"big":12345678901234567890,"key":"sk-secret","mcpServers":{"other":{"command":"x"}}}'],
  ['claude-code', SERVERS, '{}\n'],
  ['claude-code', SERVERS, String.raw`{"history":["cut \ud83d","\ude00 \ud83d\ude00 \\ud83d"],"\uD83D":1}`],
  ['codex', HOOKS, '{ "hooks": { "Stop": [ { "hooks": [ { "type": "command", "command": "say done" } ] } ] } }\n'],
  ['codex', TOML, '# Mine\nmodel = "o3" # sk-secret\nnotes = """\n[mcp_servers.stemma]\n"""\n\n[mcp_servers.other]\nargs = [\n  "]", # [\n]\n'],
  ['codex', TOML, "[[skills.config]]\npath = 'C:\\'"],
  ['opencode', JSONC, '// Mine\n{\n  "$schema": "https://opencode.ai/config.json", /* sk-secret */\n  "mcp": {\n    "other": { "enabled": false, }, // Off\n  },\n}\n'],
  ['opencode', JSONC, '{\n  "mcp": {\n    // None yet\n  },\n  "theme": "dark" // Last\n}\n'],
];

test('all else in the settings stays, a second run changes nothing, and --remove gives back every byte', (t) => {
  for (const [agent, path, sample] of SAMPLES) {
    for (const before of [sample, `\uFEFF${sample.replaceAll('\n', '\r\n')}`]) {
      const home = makeHome(t, { [path]: before });
      const shown = home.connect([agent]);
      assert(shown.includes(home.at(path)) && shown.includes(BINARY) && !shown.includes('sk-secret'), shown);
      const after = home.read(path);
      assert(after.includes(BINARY), after);
      assert.equal([...after].reduce((kept, each) => kept + (before[kept] === each), 0), before.length, 'it only adds');
      if (before.includes('\r\n')) assert.doesNotMatch(after, /[^\r]\n/);
      assert.match(home.connect([agent]), /^Already connected/);
      assert.equal(home.read(path), after);
      home.connect([agent, '--remove']);
      assert.equal(home.read(path), before);
    }
  }
});

test('after the program has moved there is still one hook, and what a person has added stays', (t) => {
  const byHand = { hooks: { PermissionRequest: [{ ...other, hooks: [...other.hooks, { type: 'command', command: 'stemma hook claude-code' }] }] } };
  const toml = '[mcp_servers."stemma"] # Plans\ncommand = "/old/stemma" # Here\ntool_timeout_sec = 9\n\n[tui]\n\n[mcp_servers.stemma.env]\nA = "1"\n';
  const home = makeHome(t, { [SETTINGS]: JSON.stringify(byHand), [TOML]: toml });
  const folder = `it's "new" $HOME 新`;
  for (const env of [home.install('old'), home.install(folder)]) for (const agent of ['claude-code', 'codex', 'opencode']) home.connect([agent, '--data', 'my data'], env);

  const [program, data] = [home.at(`${folder}/stemma`), home.at('my data')];
  const [{ hooks }, ...more] = home.json(SETTINGS).hooks.PermissionRequest;
  assert.deepEqual([hooks.length, hooks[0], more, hooks[1].timeout], [2, other.hooks[0], [], 345600]);
  assert.equal(spawnSync('sh', ['-c', `printf '%s|' ${hooks[1].command}`], { encoding: 'utf8', env: {} }).stdout, `${program}|hook|claude-code|--data|${data}|`);
  assert.deepEqual(home.json(SERVERS).mcpServers.stemma, { type: 'stdio', command: program, args: ['mcp', '--data', data] });
  assert.deepEqual(home.json('.config/opencode/opencode.json').mcp.stemma.command, [program, 'mcp', '--data', data]);
  assert.equal(home.json(HOOKS).hooks.Stop.length, 1);
  for (const kept of [`command = ${JSON.stringify(program)} # Here\ntool_timeout_sec = 9\n`, 'A = "1"']) assert(home.read(TOML).includes(kept), home.read(TOML));

  for (const agent of ['claude-code', 'codex']) home.connect([agent, '--remove']);
  assert.deepEqual([home.json(SETTINGS), home.json(HOOKS), home.read(TOML).trim()], [{ hooks: { PermissionRequest: [other] } }, {}, '[tui]']);
});

test('it goes where the variables say, through links, and keeps permissions', (t) => {
  const home = makeHome(t, { 'dotfiles/settings.json': '{}' });
  for (const agent of ['claude-code', 'codex', 'opencode']) home.connect([agent, '--remove']);
  assert.deepEqual(readdirSync(home.at('.')), ['dotfiles']);
  chmodSync(home.at('dotfiles/settings.json'), 0o640);
  symlinkSync('../dotfiles/settings.json', home.made('a/settings.json'));
  const env = { CLAUDE_CONFIG_DIR: home.at('a'), CODEX_HOME: home.at('b'), XDG_CONFIG_HOME: home.at('c') };
  for (const agent of ['claude-code', 'codex', 'opencode']) home.connect([agent, '--relay', 'https://stemma.example.com/#token=secret'], env);
  for (const path of ['dotfiles/settings.json', 'a/.claude.json', 'b/hooks.json', 'b/config.toml', 'c/opencode/opencode.json']) assert.match(home.read(path), /--relay.+stemma\.example\.com['"]/s);
  assert.deepEqual(readdirSync(home.at('.')), ['a', 'b', 'c', 'dotfiles']);
  assert(lstatSync(home.at('a/settings.json')).isSymbolicLink());
  assert.deepEqual(['a/settings.json', 'a/.claude.json'].map((path) => statSync(home.at(path)).mode & 0o777), [0o640, 0o600]);
});

test('a file that cannot take the change is named, and no file is touched', (t) => {
  const cases = [
    ['claude-code', SERVERS, '{\n"key": "sk-secret"\n"b": 1}', /Line 3 is not valid JSON/],
    ['claude-code', SETTINGS, '[]', /no JSON object/],
    ['claude-code', SETTINGS, '{"hooks": []}', /no safe place/],
    ['claude-code', SETTINGS, '{"hooks": {"PermissionRequest": {}}}', /no list/],
    ['claude-code', SETTINGS, Buffer.from('\uFEFF{}', 'utf16le'), /UTF-8/],
    ['claude-code', SERVERS, '{}', /read-only/, 0o444],
    ['codex', TOML, 'a = 1\nkey = sk-secret\n', /Line 2 is not valid TOML/],
    ['codex', TOML, 'mcp_servers = { other = { command = "x" } }\n', /no safe place/],
    ['opencode', JSONC, '{ /* open }', /Line 1/],
  ];
  for (const [agent, path, text, reason, mode = 0o644] of cases) {
    const home = makeHome(t, { [path]: text });
    chmodSync(home.at(path), mode);
    const { status, stderr } = home.attempt([agent]);
    assert.match(stderr, reason);
    assert(status === 1 && stderr.includes(home.at(path)) && !stderr.includes('sk-secret'), stderr);
    assert.deepEqual(readFileSync(home.at(path)), Buffer.from(text));
    assert.deepEqual([SETTINGS, SERVERS, HOOKS, TOML, JSONC].filter((each) => existsSync(home.at(each))), [path]);
  }
  assert.equal(makeHome(t).attempt(['emacs']).status, 2);
});

test("the real Claude Code takes the settings, and calls Stemma's tools", async (t) => {
  const { relay, model } = await startRelay(t, { driver: null });
  assert.equal((await relay.run(['connect', 'claude-code', '--data', relay.data, '--no-open'])).status, 0);
  model.script(callTool('mcp__stemma__submit_plan', { text: PLAN }), { text: 'Sent.' });
  const running = promisify(execFile)(claudeProgram(), ['--print', 'Send it', '--allowedTools', 'mcp__stemma'], { cwd: relay.project, env: relay.env });
  running.child.stdin.end();
  assert.match((await running).stdout, /Sent/);
  assert.match(JSON.stringify(model.requests.at(-1).messages), /Call get_feedback with wait_seconds 3600/);
  assert.deepEqual(readdirSync(relay.project), []);
});

test("Codex's hook answers a turn's plan, and lets any other turn end", async (t) => {
  const { relay } = await startRelay(t, { driver: null });
  const transcript_path = join(relay.home, 'rollout.jsonl');
  const item = (turn_id, type, text) => JSON.stringify({ type: 'event_msg', payload: { type: 'item_completed', turn_id, item: { type, text } } });
  function stop(...lines) {
    writeFileSync(transcript_path, lines.join('\n'));
    const input = JSON.stringify({ hook_event_name: 'Stop', session_id: 'one', turn_id: 'now', cwd: relay.project, transcript_path });
    return startWaiting(t, relay, ['hook', 'codex', '--data', relay.data, '--no-open'], { input });
  }
  const outputOf = async (hook) => JSON.parse((await hook.ended).stdout);
  const [plan, answered] = [item('now', 'Plan', PLAN), item('now', 'HookPrompt')];
  for (const lines of [[item('before', 'Plan', 'Not now'), '{"now'], [plan, answered]]) assert.deepEqual(await outputOf(stop(...lines)), {});

  const first = stop(plan);
  const session = await first.session();
  await onPlan(session, 'sign_off', { verdict: 'request_changes', text: 'Longer.' });
  assert.equal((await outputOf(first)).decision, 'block');
  assert.match((await outputOf(first)).reason, /Longer\./);
  const second = stop(plan, answered, item('now', 'Plan', PLAN.replace('ten', 'fifteen')));
  assert.equal((await second.session()).id, session.id);
  await onPlan(session, 'sign_off', { verdict: 'approve' });
  assert.deepEqual(await outputOf(second), { systemMessage: '# The plan is approved\n' });
});

test("a person's own command around the hook is never rewritten", (t) => {
  for (const command of ['notify-send Plan; stemma hook claude-code', 'STEMMA_TOKEN=mine stemma hook claude-code', 'stemma hook claude-code | tee log']) {
    const before = JSON.stringify({ hooks: { PermissionRequest: [{ matcher: 'ExitPlanMode', hooks: [{ type: 'command', command }] }] } });
    const home = makeHome(t, { [SETTINGS]: before });
    for (const flags of [[], ['--remove']]) assert.match(home.attempt(['claude-code', ...flags]).stderr, /by hand\. Nothing was changed/);
    assert.equal(home.read(SETTINGS), before);
  }
});
