// The commands with which a coding agent puts a plan before a person.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { eventually, Session } from './relay.js';

export const PLAN = `# Hold berths

## Holds

A hold lasts ten minutes.

Holds are kept in memory.

## Fees

Fees are paid at the quay.
`;

/** Runs a command that waits, until test `t` ends at the latest. `ended` gives `{ status, stdout, stderr }`. */
export function startWaiting(t, relay, args, { input = '', env } = {}) {
  const child = spawn(relay.binary, args, { env: { ...relay.env, ...env }, cwd: relay.project });
  t.after(() => child.kill('SIGKILL'));
  child.stdin.end(input);
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const ended = Promise.all([readText(child.stdout), once(child, 'close')]).then(([stdout, [status]]) => ({ status, stdout, stderr }));
  const address = () => eventually(() => /http\S+#\/s\/([\w-]+)\S*(?=\n)/.exec(stderr) || (child.exitCode !== null && Promise.reject(new Error(stderr))));
  return { child, ended, address: async () => (await address())[0], session: async (person = relay) => new Session(person, (await address())[1]) };
}

export const hookInput = (relay, plan, session_id = 'first') =>
  JSON.stringify({ session_id, cwd: relay.project, hook_event_name: 'PermissionRequest', tool_name: 'ExitPlanMode', tool_input: { plan, planFilePath: '/plans/a.md' } });

/** `output` gives what the hook printed. */
export function startHook(t, relay, plan, { thread, input = hookInput(relay, plan, thread), flags = ['--data', relay.data, '--no-open'], env } = {}) {
  const hook = startWaiting(t, relay, ['hook', 'claude-code', ...flags], { input, env });
  const output = async () => JSON.parse((await hook.ended).stdout);
  return { ...hook, output, decision: async () => (await output()).hookSpecificOutput?.decision };
}

/** Sends a command about the version of the plan that is current. */
export async function onPlan(session, type, fields) {
  const [{ id, head }] = (await session.get()).artifacts;
  return session.command(type, { artifact_id: id, version_id: head, base: head, ...fields });
}

/** Puts a stand-in for the browser's opener on the relay's PATH. Gives a function that lists what it was given. */
export function catchOpened(relay) {
  const [folder, list] = [join(relay.folder, 'bin'), join(relay.folder, 'opened')];
  mkdirSync(folder);
  for (const name of ['xdg-open', 'open']) writeFileSync(join(folder, name), `#!/bin/sh\necho "$1" >> "${list}"\n`, { mode: 0o755 });
  relay.env.PATH = `${folder}:${relay.env.PATH}`;
  return () => (existsSync(list) ? readFileSync(list, 'utf8').split('\n').slice(0, -1) : []);
}

/** Stops the relay that a command has started on `data`. */
export async function stopDetached(data) {
  const { pid, origin } = JSON.parse(readFileSync(join(data, 'contact.json'), 'utf8'));
  process.kill(pid, 'SIGKILL');
  await eventually(() => fetch(`${origin}/healthz`).then(() => false, () => true));
}
