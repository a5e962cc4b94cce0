// A stdio MCP server that knows nothing of GCF.
import { once } from 'node:events';
import { McpServer, fromJsonSchema, inputRequired } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { builds, image, json, text, untouched } from './results.mjs';

const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties), additionalProperties: false });
const inputSchema = fromJsonSchema(object({ n: { type: 'integer' } }));
const outputSchema = fromJsonSchema(object({ total: { type: 'integer' }, builds: { type: 'array' } }));

console.error('server: started');
process.on('SIGINT', () => {
  console.error('server: interrupted');
  process.exit(5);
});

serveStdio(() => {
  const server = new McpServer({ name: 'builds', version: '1' });
  const tool = (name, handler, config) => server.registerTool(name, { inputSchema, ...config }, handler);
  const answer = (n) => ({ content: [json(builds(n))] });

  for (const [name, result] of Object.entries(untouched)) tool(name, () => result);
  tool('text', ({ n }) => answer(n));
  tool('structured', ({ n }) => ({ ...answer(n), structuredContent: builds(n) }), { outputSchema });
  tool('app', ({ n }) => ({ ...answer(n), structuredContent: builds(n) }), { outputSchema, _meta: { ui: { resourceUri: 'ui://builds' } } });
  tool('structured_alone', ({ n }) => ({ content: [], structuredContent: builds(n) }), { outputSchema });
  tool('mixed', ({ n }) => ({
    content: [text('The builds:'), { ...json(builds(n)), annotations: { priority: 0.5 } }, image],
    _meta: { 'example.com/trace': 'a1' },
  }));

  tool('progress', async ({ n }, { mcpReq }) => {
    for (let progress = 1; progress <= n; progress++) {
      await mcpReq.notify({ method: 'notifications/progress', params: { progressToken: mcpReq._meta.progressToken, progress } });
    }
    return answer(n);
  });

  // The SDK sends this as a request of the server's under the older protocol, and as a result under the newer.
  tool('ask', ({ n }, { mcpReq }) => {
    const reply = mcpReq.inputResponses?.more;
    if (reply) return answer(n + reply.content.more);
    const requestedSchema = { type: 'object', properties: { more: { type: 'integer' } } };
    return inputRequired({ inputRequests: { more: inputRequired.elicit({ message: JSON.stringify(builds(n)), requestedSchema }) } });
  });

  // Calls wait here until one with n = 0 lets them go, the last first.
  const held = [];
  tool('held', async ({ n }) => {
    if (n > 0) await new Promise((release) => held.push(release));
    else while (held.length) held.pop()();
    return answer(n);
  });

  tool('until_cancelled', async ({ n }, { mcpReq }) => {
    console.error('server: waiting');
    await once(mcpReq.signal, 'abort');
    console.error('server: cancelled');
    return answer(n);
  });

  tool('export', (args) => {
    console.error(`server: export ${JSON.stringify(args)}`);
    return answer(args.n);
  }, { inputSchema: fromJsonSchema({ ...object({ n: { type: 'integer' }, format: { enum: ['csv'] } }), required: ['n'] }) });

  // One build changes at the third call.
  let polls = 0;
  tool('poll', ({ n }) => {
    const value = builds(n);
    if (++polls > 2) value.builds[7].state = 'running';
    return { content: [json(value)] };
  });

  // The server then outlasts the end of its input, for n seconds.
  tool('linger', ({ n }) => {
    setTimeout(() => console.error('server: lingered'), n * 1000);
    return answer(n);
  });

  tool('exit', ({ n }) => process.exit(n));
  return server;
});
