// `stemma mcp`, as the official SDK's client sees it.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** `call` gives a tool's result, and `refusal` the text of its error. It ends with test `t`. */
export async function startMcp(t, relay, { flags = ['--data', relay.data, '--no-open'], env, name = 'tester', command = [relay.binary, 'mcp', ...flags] } = {}) {
  const client = new Client({ name, version: '1' });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: command[0], args: command.slice(1), cwd: relay.project, env: { ...relay.env, ...env } }));
  t.after(async () => {
    await client.close();
    assert.deepEqual(faults, []);
  });
  const called = new Set();
  async function attempt(tool, input, fails, options) {
    const { isError, content } = await client.callTool({ name: tool, arguments: input }, options);
    assert.equal(isError, fails, content[0].text);
    if (!fails) called.add(tool);
    return content[0].text;
  }
  return { client, called, call: async (tool, input, options) => JSON.parse(await attempt(tool, input, false, options)), refusal: (tool, input) => attempt(tool, input, true) };
}
