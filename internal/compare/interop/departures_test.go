package interop

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/node"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// decoder answers [function, payload] with the JSON of what that function of the SDK returns, or with its error.
const decoder = `
import { createInterface } from 'node:readline';
import * as sdk from '@blackwell-systems/gcf';
for await (const line of createInterface({ input: process.stdin })) {
  const [call, payload] = JSON.parse(line);
  try {
    console.log(JSON.stringify(JSON.stringify(sdk[call](payload), (_, v) => (v instanceof Map ? Object.fromEntries(v) : v))));
  } catch (error) {
    console.log(JSON.stringify('error: ' + error.message));
  }
}`

// TestDepartures checks what docs/interop.md says the SDK makes of each departure that TestInterop does not reach.
func TestDepartures(t *testing.T) {
	testenv.NPM(t, "@blackwell-systems/gcf")
	sdk, err := node.Start(decoder)
	must(t, err)
	defer func() { must(t, sdk.Close()) }()
	text := func(data []byte, err error) string {
		must(t, err)
		return string(data)
	}
	rootOf := func(payload string) string {
		h, err := gcf.Inspect([]byte(payload))
		must(t, err)
		return h.PackRoot
	}

	trees := delta.NewProducer[json.RawMessage](delta.Key("id"), delta.NoSizeGuard())
	tree := text(trees.Respond([]byte(`{"v":1,"items":[{"id":1,"s":"a"}]}`), ""))
	treeDelta := text(trees.Respond([]byte(`{"v":2,"items":[{"id":1,"s":"b"}]}`), rootOf(tree)))

	graphs := delta.NewProducer[graph.Payload](delta.NoSizeGuard())
	g := graph.Payload{Budget: 500, Tokens: 40, Symbols: []graph.Symbol{{QualifiedName: "größe", Kind: "var", Provenance: "lsp"}}}
	full := text(graphs.Respond(g, ""))
	g.Symbols[0].Score = 1
	graphDelta := text(graphs.Respond(g, rootOf(full)))

	two := graph.Payload{Symbols: []graph.Symbol{{QualifiedName: "a", Kind: "var", Provenance: "lsp"}, {QualifiedName: "b", Kind: "var", Provenance: "lsp"}}}
	cutGraph := text(graph.Pack(two, 3, func(data []byte) int { return strings.Count(string(data), "\n") }))

	type row struct {
		ID    int `gcf:",key"`
		Group string
		N     int
	}
	const symbol = "\n## targets\n@7 fn a.B 1.00 lsp\n"
	for _, c := range []struct{ departure, payload, call, want string }{
		{` cut=true`, text(gcf.FromJSON([]byte(`[{"id":1},{"id":2}]`), gcf.Offset(1))), "decodeGeneric", `^\[\{"id":2\}\]$`},
		{` cut=true rows=1 total=2`, cutGraph, "decode", `"symbols":\[\{[^}]*"qualifiedName":"a"[^}]*\}\]`},
		{`pack_root=tree:`, tree, "decodeGeneric", `^\{"v":1,"items":\[\{"id":1,"s":"a"\}\]\}$`},
		{`new_root=tree:`, treeDelta, "decodeGeneric", `^\{"set":\{"v":2\},"changed":`},
		{`new_root=tree:`, treeDelta, "decodeGenericDelta", `^error: delta_invalid`},
		{`budget=500 full_tokens=40`, graphDelta, "decodeDelta", `"added":\[\{"kind":"var"`},
		{`größe`, full, "decode", `"qualifiedName":"größe"`},
		{`seen_token`, "GCF profile=graph symbols=1 session=true seen_token=A-B" + symbol, "decode", `"qualifiedName":"a.B"`},
		{`@7`, "GCF profile=graph symbols=1" + symbol, "decode", `"qualifiedName":"a.B"`},
		{`=1e-400`, text(gcf.FromJSON([]byte(`{"p":1234567890123456.78,"q":1e-400}`))), "decodeGeneric", `^\{"p":1234567890123456.8,"q":0\}$`},
		{`Group=x`, text(gcf.Marshal([]row{{1, "x", 1}, {2, "x", 2}})), "decodeGeneric", `^error: `},
		{`group=`, text(gcf.Marshal([]row{{1, "x", 1}, {2, "y", 2}}, gcf.GroupBy("Group"))), "decodeGeneric", `^error: `},
	} {
		var got string
		must(t, sdk.Call([]string{c.call, c.payload}, &got))
		if !strings.Contains(c.payload, c.departure) || !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s of\n%sgave %s; want a payload with %q, and %s", c.call, c.payload, got, c.departure, c.want)
		}
	}
}

func TestSDKRefusesTheDenseProfile(t *testing.T) {
	testenv.NPM(t, "@blackwell-systems/gcf")
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	must(t, err)
	sdk, err := node.Start(decoder)
	must(t, err)
	defer func() { must(t, sdk.Close()) }()
	texts := [][]byte{[]byte(`1`), []byte(`{"a":"b"}`), []byte(`[{"a":1,"b":2},{"a":3,"b":4},{"a":5,"b":6}]`)}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		texts = append(texts, text)
	}
	for _, text := range texts {
		for _, layout := range []gcf.Option{gcf.Dense(), gcf.References()} {
			payload, err := gcf.FromJSON(text, layout)
			must(t, err)
			var got string
			must(t, sdk.Call([]string{"decodeGeneric", string(payload)}, &got))
			if !strings.HasPrefix(got, "error: unknown_profile") {
				t.Errorf("%.200s gave %.200s", payload, got)
			}
		}
	}
}
