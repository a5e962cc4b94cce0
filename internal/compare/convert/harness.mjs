// Connects the SDK's client to server.mjs, through the command that $GCF names.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const ownServer = [process.execPath, fileURLToPath(new URL('server.mjs', import.meta.url))];

// The client negotiates on the connection itself only for a subclass; otherwise it starts a second server.
class Transport extends StdioClientTransport {}

// connect starts "gcf proxy" with the flags, before server.mjs unless another command is given. The caller closes the connection.
export async function connect(flags = [], protocol = '2026-07-28', server = ownServer, env = {}) {
  const transport = new Transport({ command: process.env.GCF, args: ['proxy', ...flags, '--', ...server], stderr: 'pipe', env });
  const client = new Client({ name: 'test', version: '1' }, {
    capabilities: { elicitation: { form: {} } },
    versionNegotiation: { mode: protocol < '2026' ? 'legacy' : { pin: protocol } },
  });
  let stderr = '';
  transport.stderr.on('data', (chunk) => (stderr += chunk));
  await client.connect(transport);
  assert.equal(client.getNegotiatedProtocolVersion(), protocol);

  // The SDK has no public way to the exit status.
  const proxy = transport._process;
  const ended = once(proxy, 'close').then(([status]) => status);

  // The client's own handlers run later than it takes a result, so order is read from the transport.
  const messages = [];
  const deliver = transport.onmessage;
  transport.onmessage = (message, ...rest) => {
    messages.push(message);
    deliver(message, ...rest);
  };

  // Once the client has the list, it validates results against the output schemas.
  const { tools } = await client.listTools();
  return {
    client,
    messages,
    ended,
    tools: Object.fromEntries(tools.map((tool) => [tool.name, tool])),
    call: (name, n = 20, options = {}) => client.callTool({ name, arguments: { n } }, options),
    callWith: (name, args) => client.callTool({ name, arguments: args }),
    signal: (name) => proxy.kill(name),
    stopReading: () => proxy.stdout.destroy(),
    close: () => client.close(),
    stderr: () => stderr,
    async logged(line) {
      while (!stderr.includes(line)) await once(transport.stderr, 'data');
    },
  };
}

// through is connect for the length of one test.
export async function through(t, ...flags) {
  const proxy = await connect(flags);
  t.after(proxy.close);
  return proxy;
}

// pagesOf returns a result and those that its handle leads to.
export async function pagesOf(proxy, first) {
  const handle = first.content[0].text.match(/for the next, call gcf_read_more with handle ([\w-]+)/)?.[1];
  return handle ? [first, ...(await pagesOf(proxy, await proxy.callWith('gcf_read_more', { handle })))] : [first];
}

// tallyOf ends a proxy with -report, and returns each tool's calls and tokens before and after.
export async function tallyOf(proxy) {
  await proxy.close();
  assert.equal(await proxy.ended, 0);
  const rows = [...proxy.stderr().matchAll(/^ +(\d+) +(\d+) +(\d+) +(?:-?[\d.]+%|-) +(\w+)/gm)];
  return Object.fromEntries(rows.map((row) => [row[4], row.slice(1, 4).map(Number)]));
}

// decode returns the value of a text block, which must be GCF.
export function decode(block) {
  assert.match(block.text, /^GCF /);
  return JSON.parse(execFileSync(process.env.GCF, ['decode', '-allow-cut'], { input: block.text, stdio: 'pipe', maxBuffer: Infinity }));
}

// tokensOf returns the o200k_base tokens of a text block: GCF as it stands, and JSON minified.
export function tokensOf(block) {
  const { tokens } = JSON.parse(execFileSync(process.env.GCF, ['stats', '-json'], { input: block.text })).total;
  return block.text.startsWith('GCF ') ? tokens.gcf : tokens.json;
}

// valueOf returns the value of a result, which must be one block of GCF.
export function valueOf(result) {
  assert.ok(!result.isError, JSON.stringify(result));
  assert.equal(result.content.length, 1);
  return decode(result.content[0]);
}
