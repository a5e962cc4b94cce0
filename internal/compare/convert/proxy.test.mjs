// To run these alone: GCF=$(which gcf) node proxy.test.mjs
// A case with flags of its own starts with through(t, ...flags); its tools go in server.mjs.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { connect, decode, through, valueOf } from './harness.mjs';
import { builds, image, json, text, untouched } from './results.mjs';

const timeout = 120_000;

for (const protocol of ['2025-11-25', '2026-07-28']) {
  describe(`by default, under protocol ${protocol}`, { timeout }, () => {
    let proxy;
    before(async () => (proxy = await connect([], protocol)));
    after(() => proxy.close());

    it('converts JSON text, however long', async () => {
      for (const n of [20, 5000]) {
        const result = await proxy.call('text', n);
        assert.deepEqual(valueOf(result), builds(n));
        assert.ok(result.content[0].text.length < json(builds(n)).text.length);
      }
    });

    it('drops structured content together with its schema', async () => {
      for (const tool of ['structured', 'structured_alone']) {
        assert.equal(proxy.tools[tool].outputSchema, undefined);
        const result = await proxy.call(tool);
        assert.equal(result.structuredContent, undefined);
        assert.deepEqual(valueOf(result), builds(20));
      }
    });

    for (const [tool, own] of Object.entries(untouched)) {
      it(`leaves ${tool} as it is`, async () => {
        const { content, isError } = await proxy.call(tool);
        assert.deepEqual({ content, isError }, { isError: undefined, ...own });
      });
    }

    it('keeps what stands beside the JSON', async () => {
      const { content, _meta } = await proxy.call('mixed');
      assert.deepEqual(content, [text('The builds:'), { ...text(content[1].text), annotations: { priority: 0.5 } }, image]);
      assert.deepEqual(decode(content[1]), builds(20));
      assert.equal(_meta['example.com/trace'], 'a1');
    });

    it('passes on a protocol error', () => assert.rejects(proxy.call('absent'), { code: -32602, message: /absent/ }));

    it('passes on progress in order, and before the result', async () => {
      proxy.messages.length = 0;
      assert.deepEqual(valueOf(await proxy.call('progress', 50, { onprogress() {} })), builds(50));
      const steps = Array.from({ length: 50 }, (_, i) => i + 1);
      assert.deepEqual(proxy.messages.map((m) => m.params?.progress ?? 'result'), [...steps, 'result']);
    });

    it('lets the server ask the client', async () => {
      const asked = [];
      proxy.client.setRequestHandler('elicitation/create', ({ params }) => {
        asked.push(params.message);
        return { action: 'accept', content: { more: 3 } };
      });
      proxy.messages.length = 0;
      assert.deepEqual(valueOf(await proxy.call('ask')), builds(23));
      assert.deepEqual(asked, [JSON.stringify(builds(20))]);
      assert.equal(proxy.messages[0].method ?? proxy.messages[0].result.resultType, protocol < '2026' ? 'elicitation/create' : 'input_required');
    });

    it('gives parallel calls their own answers, which come out of order', async () => {
      const sizes = [20, 21, 22, 23, 24, 25, 26, 27];
      proxy.messages.length = 0;
      const calls = sizes.map((n) => proxy.call('held', n));
      await proxy.call('prose');
      await proxy.call('held', 0);
      assert.deepEqual((await Promise.all(calls)).map(valueOf), sizes.map(builds));
      const ids = proxy.messages.filter((m) => m.result.content[0].text.startsWith('GCF ')).map((m) => m.id);
      assert.notDeepEqual(ids, ids.toSorted((a, b) => a - b));
    });

    it('passes on a cancellation, and goes on', async () => {
      const cancel = new AbortController();
      const call = proxy.call('until_cancelled', 20, { signal: cancel.signal });
      await proxy.logged('server: waiting');
      cancel.abort('no longer needed');
      await assert.rejects(call, /no longer needed/);
      await proxy.logged('server: cancelled');
      assert.deepEqual(valueOf(await proxy.call('text')), builds(20));
    });

    it("ends with its input, having written only the server's standard error", async () => {
      await proxy.close();
      assert.equal(await proxy.ended, 0);
      assert.equal(proxy.stderr(), 'server: started\nserver: waiting\nserver: cancelled\n');
    });
  });
}

describe('flags', { timeout }, () => {
  it('-refs writes a repeated value once', async (t) => {
    const result = await (await through(t, '-refs')).call('text');
    assert.deepEqual(valueOf(result), builds(20));
    assert.equal(result.content[0].text.split('https://ci.example.com/').length - 1, 1);
  });

  it('-without leaves members out of text and of structured content, unless -skip names the tool', async (t) => {
    const proxy = await through(t, '-without', '**.*_url', '-skip', 'structured_alone');
    const want = builds(20);
    for (const build of want.builds) delete build.log_url;
    for (const tool of ['text', 'structured']) {
      const result = await proxy.call(tool);
      assert.deepEqual(valueOf(result), want);
      assert.doesNotMatch(JSON.stringify(result), /log_url/);
    }
    assert.ok(proxy.tools.structured_alone.outputSchema);
    assert.deepEqual((await proxy.call('structured_alone')).structuredContent, builds(20));
  });

  it('-keep-structured sends what the client can validate', async (t) => {
    const proxy = await through(t, '-keep-structured');
    assert.deepEqual(proxy.tools.structured.outputSchema.required, ['total', 'builds']);
    const result = await proxy.call('structured');
    assert.deepEqual(result.structuredContent, builds(20));
    assert.deepEqual(valueOf(result), builds(20));
  });

  it('-report tallies each tool', async (t) => {
    const proxy = await through(t, '-report');
    await Promise.all(['text', 'text', 'prose', 'error'].map((tool) => proxy.call(tool)));
    await proxy.close();
    assert.equal(await proxy.ended, 0);
    const rows = [...proxy.stderr().matchAll(/^ +(\d+) +(\d+) +(\d+) +[\d.]+% +(\w+)/gm)];
    const tally = Object.fromEntries(rows.map((row) => [row[4], row.slice(1, 4).map(Number)]));
    assert.deepEqual(Object.keys(tally), ['prose', 'text', 'total']);
    const [calls, was, is] = tally.text;
    assert.ok(calls === 2 && is < was, proxy.stderr());
    assert.deepEqual(tally.prose, [1, tally.prose[1], tally.prose[1]]);
    assert.deepEqual(tally.total, tally.text.map((n, i) => n + tally.prose[i]));
  });
});

describe('the process', { timeout }, () => {
  const signals = { skip: process.platform === 'win32' };

  it("has the server's exit status, and fails the call under way", async (t) => {
    const proxy = await through(t);
    await assert.rejects(proxy.call('exit', 7), /closed/i);
    assert.equal(await proxy.ended, 7);
  });

  it('passes on a signal that the server handles', signals, async (t) => {
    const proxy = await through(t);
    proxy.signal('SIGINT');
    assert.equal(await proxy.ended, 5);
    assert.match(proxy.stderr(), /server: interrupted/);
  });

  it('still reports when a signal ends the server', signals, async (t) => {
    const proxy = await through(t, '-report');
    await proxy.call('text');
    proxy.signal('SIGTERM');
    assert.equal(await proxy.ended, 128 + 15);
    assert.match(proxy.stderr(), /^ +1 .* text$/m);
  });
});
