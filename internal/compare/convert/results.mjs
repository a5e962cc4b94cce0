// What the server's tools return, for the server and for the cases to share.

// Each n gives another list, so that an answer shows which call it belongs to.
export const builds = (n) => ({
  total: n,
  builds: Array.from({ length: n }, (_, i) => ({
    id: n * 1000 + i,
    state: i % 3 ? 'passed' : 'failed',
    note: i % 4 ? `step ${i}` : 'a "quoted" | <b>\nnaïve 😀\u2028',
    log_url: `https://ci.example.com/projects/widgets/builds/${n * 1000 + i}/log`,
    runner: i % 5 ? { pool: `linux-${i % 2}`, image: 'registry.example.com/build/toolchain:stable' } : null,
  })),
});

export const text = (value) => ({ type: 'text', text: value });
export const json = (value) => text(JSON.stringify(value));

export const image = { type: 'image', mimeType: 'image/png', data: Buffer.alloc(300_000, 'pixels').toString('base64') };

// The results that the proxy must leave as they are, by the name of their tool.
export const untouched = {
  prose: { content: [text('[1] All builds passed.\n')] },
  tiny: { content: [text('{"ok":true}')] },
  for_the_user: { content: [{ ...json(builds(20)), annotations: { audience: ['user'] } }] },
  summary: { content: [text('20 builds.')], structuredContent: builds(20) },
  image: { content: [image] },
  error: { content: [json(builds(20))], isError: true },
};
