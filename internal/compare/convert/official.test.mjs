// The proxy before the official filesystem and memory servers. To run these alone: GCF=$(which gcf) node official.test.mjs
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { connect, decode, pagesOf, tokensOf, valueOf } from './harness.mjs';

const timeout = 120_000;
const dir = realpathSync(mkdtempSync(join(tmpdir(), 'official.')));
after(() => rmSync(dir, { recursive: true }));

async function start(t, name, ...flags) {
  const script = fileURLToPath(new URL(`../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, import.meta.url));
  const proxy = await connect(flags, '2025-11-25', [process.execPath, script, dir], { MEMORY_FILE_PATH: join(dir, 'memory.jsonl') });
  t.after(proxy.close);
  return proxy;
}

it('lets an agent read, edit and reread a JSON file byte for byte', { timeout }, async (t) => {
  const proxy = await start(t, 'filesystem');
  const dependencies = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`library-${i}`, `^${i}.0.0`]));
  const value = { name: 'widgets', version: '5.3.0', dependencies };
  for (const [name, own] of [['package.json', `${JSON.stringify(value, null, 2)}\n`], ['settings', JSON.stringify(value, null, '\t')]]) {
    const path = join(dir, name);
    const read = async () => (await proxy.callWith('read_text_file', { path })).content[0].text;
    writeFileSync(path, own);
    const oldText = (await read()).split('\n').find((line) => line.includes('5.3.0'));
    assert.ok(!(await proxy.callWith('edit_file', { path, edits: [{ oldText, newText: oldText.replace('5.3.0', '5.4.0') }] })).isError);
    await proxy.callWith('write_file', { path, content: await read() });
    assert.equal(readFileSync(path, 'utf8'), own.replace('5.3.0', '5.4.0'));
  }
});

// added returns the sum of the pages so far and the next, which continues the container at a path.
function added(sum, next, path) {
  if (Array.isArray(sum)) {
    return path.length ? [...sum.slice(0, -1), added(sum.at(-1), next[0], path.slice(1)), ...next.slice(1)] : [...sum, ...next];
  }
  return path.length ? { ...sum, ...next, [path[0]]: added(sum[path[0]], next[path[0]], path.slice(1)) } : { ...sum, ...next };
}

async function checkPages(t, server, tool, args) {
  const [own] = (await (await start(t, server, '-skip', tool)).callWith(tool, args)).content;
  const whole = await (await start(t, server)).callWith(tool, args);
  assert.deepEqual(valueOf(whole), JSON.parse(own.text));

  const proxy = await start(t, server, '-budget', '2000');
  const pages = (await pagesOf(proxy, await proxy.callWith(tool, args))).map((page) => page.content[0]);
  const pathOf = (page) => page.text.match(/Cut to fit: (?:the \w+|(\S+))/)[1]?.match(/\w+/g) ?? [];
  assert.deepEqual(pages.slice(1).reduce((sum, page) => added(sum, decode(page), pathOf(page)), decode(pages[0])), JSON.parse(own.text));

  const tokens = pages.map(tokensOf);
  const [paged, once] = [tokens.reduce((a, b) => a + b), tokensOf(whole.content[0])];
  t.diagnostic(`${tool}: ${tokensOf(own)} tokens as minified JSON, ${once} whole, ${paged} in ${pages.length} pages`);
  assert.ok(pages.length > 2 && Math.max(...tokens) <= 2000 && paged <= 1.2 * once);
}

it('pages directory_tree inside its large branches', { timeout }, async (t) => {
  const path = join(dir, 'project');
  const fill = (at, depth) => {
    mkdirSync(at);
    for (let i = 0; i < 3 + 4 * depth; i++) writeFileSync(join(at, `handler_${depth}_${i}.go`), '');
    if (depth < 4) for (const name of depth ? ['api', 'store', 'web'] : ['src']) fill(join(at, name), depth + 1);
  };
  fill(path, 0);
  await checkPages(t, 'filesystem', 'directory_tree', { path });
});

it('sends each list of read_graph once', { timeout }, async (t) => {
  const memory = await start(t, 'memory');
  const name = (i) => `Service ${i % 110}`;
  const observations = (i) => [`Owned by team ${i % 7}`, `Handles ${i * 37} requests a second at its peak`];
  await memory.callWith('create_entities', { entities: Array.from({ length: 110 }, (_, i) => ({ name: name(i), entityType: i % 3 ? 'service' : 'job', observations: observations(i) })) });
  await memory.callWith('create_relations', { relations: Array.from({ length: 200 }, (_, i) => ({ from: name(i), to: name(i * 7 + (i >> 3)), relationType: i % 2 ? 'calls' : 'reads from' })) });
  await checkPages(t, 'memory', 'read_graph', {});
});
