// The project's own copy of Claude Code, in plan mode, with Stemma's hook and a mock for its model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callTool, startMockModel } from './mock_model.js';
import { claudeProgram } from './relay.js';

const quoted = (word) => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/**
 * Its model writes each of `plans` in turn, and asks to leave plan mode. `answers` fills with what it is told each time,
 * and `screen()` gives what the terminal has shown. It ends with test `t`.
 */
export async function startClaudeCode(t, relay, plans, hookFlags = ['--data', relay.data]) {
  const model = await startMockModel(t);
  const answers = [];
  const steps = plans.flatMap((content) => [(file_path) => callTool('Write', { file_path, content }), () => callTool('ExitPlanMode', {})]);
  model.otherwise = (_, { tools, messages }) => {
    if (!tools?.length) return { text: 'Berths' }; // It asks for a title on the side.
    const blocks = messages.flatMap(({ content }) => content);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    const textOf = ({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text).join(''));
    answers.splice(0, Infinity, ...results.filter((_, index) => index % 2 === 1).map(textOf));
    const [planFile] = /\/[\w/.-]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(messages));
    return steps[results.length]?.(planFile) ?? { text: 'Starting on it.' };
  };

  const { ANTHROPIC_API_KEY: key } = relay.env;
  const command = [relay.binary, 'hook', 'claude-code', ...hookFlags].map(quoted).join(' ');
  mkdirSync(join(relay.home, '.claude'));
  const write = (name, json) => writeFileSync(join(relay.home, name), JSON.stringify(json));
  write('.claude/settings.json', { hooks: { PermissionRequest: [{ matcher: 'ExitPlanMode', hooks: [{ type: 'command', command, timeout: 600 }] }] } });
  write('.claude.json', { hasCompletedOnboarding: true, customApiKeyResponses: { approved: [key], rejected: [] }, projects: { [relay.project]: { hasTrustDialogAccepted: true } } });

  // The `script` of util-linux lends it a terminal, so that it behaves as it does for a person.
  const line = `stty cols 200 rows 50; exec ${[claudeProgram(), '--permission-mode', 'plan', 'Plan the berths'].map(quoted).join(' ')}`;
  const env = { ...relay.env, ANTHROPIC_BASE_URL: model.origin, TERM: 'xterm', SHELL: '/bin/sh' };
  const terminal = spawn('script', ['--quiet', '--flush', '--command', line, '/dev/null'], { cwd: relay.project, env });
  let shown = '';
  terminal.stdout.on('data', (text) => (shown += text));
  const closed = once(terminal, 'close');
  const stop = () => (terminal.kill('SIGTERM'), closed);
  t.after(stop);
  // eslint-disable-next-line no-control-regex -- a terminal's escapes
  return { answers, stop, screen: () => shown.replace(/\x1b\[[\d;?<>]*[a-zA-Z]/g, ' ').replace(/\s+/g, ' ') };
}
