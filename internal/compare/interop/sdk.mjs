// The SDK's side of the tests. Each line of input is a batch of trials of one format. For each
// trial the answer has what the SDK writes, and what is wrong with its reading of gcfgen's payloads.
import { deepStrictEqual } from 'node:assert';
import { createInterface } from 'node:readline';
import * as sdk from '@blackwell-systems/gcf';

// expect compares whatever the order of members. GCF has no negative zero.
function expect(got, want) {
  const settle = (v) => {
    if (Array.isArray(v)) return v.map(settle);
    if (v === null || typeof v !== 'object') return v === 0 ? 0 : v;
    const members = v instanceof Map ? [...v] : Object.entries(v);
    return { members: members.sort(([a], [b]) => (a < b ? -1 : 1)).map(settle) };
  };
  const [a, b] = [settle(got), settle(want)];
  if (JSON.stringify(a) !== JSON.stringify(b)) deepStrictEqual(a, b);
}

function streamed(write) {
  let text = '';
  write({ write: (chunk) => { text += chunk; } });
  return [text];
}

// without returns the items of a that b lacks.
function without(a, b) {
  const inB = new Set(b.map((item) => JSON.stringify(item)));
  return a.filter((item) => !inB.has(JSON.stringify(item)));
}

const unordered = (items) => items.map((item) => JSON.stringify(Object.entries(item).sort())).sort();
const links = (edges) => edges.map(({ source, target, edgeType }) => ({ source, target, edgeType }));

// The SDK exports no function for a graph's pack root, but names it when a delta fails to verify.
function rootOf({ symbols, edges }) {
  try {
    sdk.verifyDelta(symbols, edges, [], [], [], [], '');
  } catch (error) {
    return error.message.match(/sha256:\w+/)[0];
  }
  throw new Error('the SDK verified an empty root');
}

const readGeneric = ({ json }, [text]) => expect(sdk.decodeGeneric(text), sdk.parseJSONOrdered(json));

const formats = {
  generic: {
    write: ({ json, noFlatten }) => [sdk.encodeGeneric(sdk.parseJSONOrdered(json), { noFlatten })],
    read: readGeneric,
  },

  compact: { read: readGeneric },

  graph: {
    write: ({ graph }) => [sdk.encode(graph)],
    read: ({ want }, [text]) => expect(sdk.decodeGeneric(text), want),
  },

  session: {
    write({ graphs }) {
      const session = new sdk.Session();
      return graphs.map((graph) => sdk.encodeWithSession(graph, session));
    },
    read: ({ want }, texts) => expect(texts.map((text) => sdk.decodeGeneric(text)), want),
  },

  graphStream: {
    write: ({ graph, labeled }) => streamed((sink) => {
      const { tool, tokenBudget, packRoot } = graph;
      const stream = new sdk.StreamEncoder(sink, tool, { tokenBudget, packRoot, labeledTrailerCounts: labeled });
      graph.symbols.forEach((symbol) => stream.writeSymbol(symbol));
      graph.edges.forEach((edge) => stream.writeEdge(edge));
      stream.close();
    }),
    read: ({ want }, [text]) => expect(sdk.decodeGeneric(text), want),
  },

  tableStream: {
    write: ({ name, fields, rows }) => streamed((sink) => {
      const stream = new sdk.GenericStreamEncoder(sink);
      stream.beginArray(name, fields);
      rows.forEach((row) => stream.writeRow(fields.map((field) => row[field])));
      stream.close();
    }),
    read: ({ name, rows }, [text]) => expect(sdk.decodeGeneric(text), new Map([[name, rows]])),
  },

  // The SDK leaves it to its caller to compare two graphs, and to estimate their tokens.
  graphDelta: {
    write({ base, next, deltaTokens, fullTokens }) {
      [base, next] = [base, next].map((graph) => ({ ...graph, packRoot: rootOf(graph) }));
      return [sdk.encode(base), sdk.encodeDelta({
        tool: next.tool, baseRoot: base.packRoot, newRoot: next.packRoot, deltaTokens, fullTokens,
        removed: without(base.symbols, next.symbols), added: without(next.symbols, base.symbols),
        removedEdges: without(base.edges, next.edges), addedEdges: without(next.edges, base.edges),
      })];
    },
    read({ next }, [full, delta]) {
      const held = sdk.decode(full);
      const d = sdk.decodeDelta(delta);
      expect([held.packRoot, d.baseRoot, d.tool], [rootOf(held), held.packRoot, next.tool]);
      const got = sdk.verifyDelta(held.symbols, held.edges, d.removed, d.added, d.removedEdges, d.addedEdges, d.newRoot);
      expect([got.symbols, links(got.edges)].map(unordered), [next.symbols, links(next.edges)].map(unordered));
    },
  },

  setDelta: {
    write: ({ base, next }) => [sdk.encodeGenericFull(base, ''), sdk.encodeGenericDelta(sdk.diffGenericSets(base, next))],
    read({ next }, [full, delta]) {
      const { set, packRoot } = sdk.decodeGenericFull(full);
      expect(packRoot, sdk.genericPackRoot(set));
      const d = sdk.decodeGenericDelta(delta);
      const got = sdk.verifyGenericDelta(set, d, d.newRoot);
      expect([got.key, got.fields, unordered(got.rows)], [next.key, next.fields, unordered(next.rows)]);
    },
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { format, trials } = JSON.parse(line);
  const { write, read } = formats[format];
  console.log(JSON.stringify(trials.map(({ input, ours }) => {
    const theirs = write?.(input);
    try {
      read(input, ours);
      return { theirs };
    } catch (error) {
      return { theirs, misread: String(error) };
    }
  })));
}
