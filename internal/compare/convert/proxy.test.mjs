// To run these alone: GCF=$(which gcf) node proxy.test.mjs
// A case with flags of its own starts with through(t, ...flags); its tools go in server.mjs.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { connect, decode, pagesOf, tallyOf, through, tokensOf, valueOf } from './harness.mjs';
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
        const { content, isError, structuredContent } = await proxy.call(tool);
        assert.deepEqual({ content, isError, structuredContent }, { isError: undefined, structuredContent: undefined, ...own });
      });
    }

    it("leaves an app's tool as it is", async () => {
      const { content, structuredContent } = await proxy.call('app');
      assert.deepEqual([content, structuredContent], [[json(builds(20))], builds(20)]);
      assert.ok(proxy.tools.app.outputSchema);
    });

    it('explains the format', () => assert.match(proxy.client.getInstructions(), /"GCF"/));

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

  it('-report loses no call while pages and results are tallied at once', async (t) => {
    const proxy = await through(t, '-report', '-budget', '300');
    const pages = await Promise.all(Array.from({ length: 30 }, async () => pagesOf(proxy, await proxy.call('text', 12))));
    const tally = await tallyOf(proxy);
    assert.deepEqual([tally.text[0], tally.gcf_read_more[0]], [30, pages.flat().length - 30]);
  });

  it('-report tallies each tool', async (t) => {
    const proxy = await through(t, '-report');
    await Promise.all(['text', 'text', 'prose', 'error'].map((tool) => proxy.call(tool)));
    const tally = await tallyOf(proxy);
    assert.deepEqual(Object.keys(tally), ['prose', 'text', 'total']);
    const [calls, was, is] = tally.text;
    assert.ok(calls === 2 && is < was, proxy.stderr());
    assert.deepEqual(tally.prose, [1, tally.prose[1], tally.prose[1]]);
    assert.deepEqual(tally.total, tally.text.map((n, i) => n + tally.prose[i]));
  });
});

for (const protocol of ['2025-11-25', '2026-07-28']) {
  describe(`flags that add arguments or a tool, under protocol ${protocol}`, { timeout }, () => {
    const start = async (t, ...flags) => {
      const proxy = await connect(flags, protocol);
      t.after(proxy.close);
      return proxy;
    };
    const exports = (proxy) => [...proxy.stderr().matchAll(/^server: export (.*)/gm)].map((line) => JSON.parse(line[1]));

    it('-budget gives pages that add up from one run, and -report counts them', async (t) => {
      const proxy = await start(t, '-budget', '600', '-report');
      assert.deepEqual(proxy.tools.gcf_read_more.inputSchema.required, ['handle']);
      const pages = await pagesOf(proxy, await proxy.call('export', 40));
      assert.ok(pages.length > 2);
      assert.deepEqual(pages.flatMap((page) => valueOf(page).builds), builds(40).builds);
      for (const page of pages) assert.ok(tokensOf(page.content[0]) <= 600);
      const lost = await proxy.callWith('gcf_read_more', { handle: `c${'A'.repeat(26)}-1` });
      assert.ok(lost.isError);
      assert.match(lost.content[0].text, /call the tool again/);

      const tally = await tallyOf(proxy);
      assert.deepEqual(exports(proxy), [{ n: 40 }]);
      assert.deepEqual(tally.gcf_read_more.slice(0, 2), [pages.length - 1, 0]);
      assert.ok(tally.export[0] === 1 && tally.gcf_read_more[2] > tally.export[2], proxy.stderr());
      assert.deepEqual(tally.total, tally.export.map((n, i) => n + tally.gcf_read_more[i]));
    });

    it("-add-args keeps its arguments from the server, and apart from a tool's own", async (t) => {
      const proxy = await start(t, '-add-args', 'export,structured');
      const listed = ['export', 'structured', 'text'].map((tool) => Object.keys(proxy.tools[tool].inputSchema.properties).join(' '));
      assert.deepEqual(listed, ['n format fields gcf_format', 'n fields format', 'n']);
      const fields = ['builds.id'];
      const ids = { builds: builds(20).builds.map(({ id }) => ({ id })) };
      assert.deepEqual(valueOf(await proxy.callWith('structured', { n: 20, fields, format: null })), ids);
      assert.deepEqual((await proxy.callWith('export', { n: 20, format: 'csv', fields, gcf_format: 'json' })).content, [json({ _cut: 'Not selected: total.', ...ids })]);
      for (const [bad, why] of [[{ gcf_format: 'xml' }, /gcf_format must be/], [{ fields: 7 }, /fields must be/], [{ fields: ['bilds'] }, /total, builds/]]) {
        const result = await proxy.callWith('export', { n: 21, ...bad });
        assert.ok(result.isError);
        assert.match(result.content[0].text, why);
      }
      await proxy.close();
      await proxy.ended;
      assert.deepEqual(exports(proxy), [{ n: 20, format: 'csv' }, { n: 21 }]);
    });

    it('-deltas sends only what has changed', async (t) => {
      const proxy = await start(t, '-deltas', 'poll=id');
      const poll = async (pack_root) => (await proxy.callWith('poll', { n: 20, pack_root })).content[0];
      const full = await poll(null);
      assert.deepEqual(decode(full), builds(20));
      const root = full.text.match(/pack_root=(\S+)/)[1];
      assert.match((await poll(root)).text, /^GCF .*unchanged=true.*\n$/);

      const [header, ...change] = (await poll(root)).text.split('\n');
      assert.match(header, new RegExp(`delta=true base_root=${root} `));
      assert.deepEqual([...new Set(change.join().match(/200\d\d|running/g))], ['20007', 'running']);

      const afresh = await poll('unknown');
      assert.equal(decode(afresh).builds[7].state, 'running');
      assert.equal(afresh.text.match(/pack_root=(\S+)/)[1], header.match(/new_root=(\S+)/)[1]);
    });
  });
}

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

  it('lets the server exit, and reports, when the client stops reading', async (t) => {
    const proxy = await through(t, '-report');
    proxy.stopReading();
    await assert.rejects(proxy.call('text'), /closed/i);
    assert.equal(await proxy.ended, 1);
    assert.match(proxy.stderr(), /^ +1 .* text$/m);
  });

  // The end is seen only once the server, which shares standard error, has gone too.
  it('takes the server with it when it is killed', { skip: process.platform !== 'linux' }, async (t) => {
    const proxy = await through(t);
    await proxy.call('linger', 20);
    proxy.signal('SIGKILL');
    await proxy.ended;
    assert.equal(proxy.stderr(), 'server: started\n');
  });

  it('still reports when a signal ends the server', signals, async (t) => {
    const proxy = await through(t, '-report');
    await proxy.call('text');
    proxy.signal('SIGTERM');
    assert.equal(await proxy.ended, 128 + 15);
    assert.match(proxy.stderr(), /^ +1 .* text$/m);
  });
});
