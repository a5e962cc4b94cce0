package delta_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// hash returns the root of records that are written out by hand, with spaces for tabs.
func hash(records ...string) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.ReplaceAll(strings.Join(records, "\n")+"\n", " ", "\t"))))
}

var (
	setRoot    = hash(`R id 1 name "a"`, `R id 2 name "b"`)
	setHeader  = "GCF profile=generic pack_root=" + setRoot + " key=id\n"
	setFull    = setHeader + "## [2]{@id,name}\n1|a\n2|b\n"
	setChanges = "GCF profile=generic delta=true base_root=" + setRoot + " new_root=" + hash(`R id 2 name "c"`, `R id 3 name -`) + " key=id\n"

	graphRoot    = hash("S fn a 0.5 lsp 0", "S fn b 0.5 lsp 0", "E fn a fn b calls")
	graphFull    = "GCF profile=graph symbols=2 edges=1 pack_root=" + graphRoot + "\n## targets\n@0 fn a 0.50 lsp\n@1 fn b 0.50 lsp\n## edges [1]\n@1<@0 calls\n"
	graphChanges = "GCF profile=graph delta=true base_root=" + graphRoot + " new_root=" + hash("S fn a 0.5 lsp 0", "S type b 1 ast 2", "E fn a type b calls") + "\n"
)

func holding[T any](t testing.TB, payload string, opts ...gcf.Option) (*delta.Consumer[T], T) {
	t.Helper()
	c := delta.NewConsumer[T](opts...)
	v, err := c.Apply([]byte(payload))
	if err != nil {
		t.Fatalf("%v\n%s", err, payload)
	}
	return c, v
}

func TestOtherSpellingsOfASet(t *testing.T) {
	base, next := []row{{1, "a"}, {2, "b"}}, []row{{2, "c"}, {3, ""}}
	for payload, want := range map[string][]row{
		strings.ReplaceAll(setFull, "\n", "\r\n"):                      base,
		strings.TrimSuffix(setFull, "\n"):                              base,
		setHeader + "## rows [2]{name,@id}\n\"a\"|1.0\n# note\nb|2\n":  base,
		setHeader + "## [?]{@id,name}\n1|a\n2|b\n##! summary counts=2": base,
		unchangedSet(setRoot) + " count=2\n# note\n":                   base,

		setChanges + "## removed [1]{@id}\n1\n## changed [1]{name,@id}\nc|2\n## added [1]{@id,name}\n3|~\n": next,
	} {
		c, _ := holding[[]row](t, setFull)
		if got, err := c.Apply([]byte(payload)); err != nil || !reflect.DeepEqual(got, want) || c.Root() == "" {
			t.Errorf("got %v, %v from\n%s", got, err, payload)
		}
	}
}

func TestKeyedTableAndUnknownColumns(t *testing.T) {
	type host struct {
		Name string `json:"key" gcf:",key"`
		CPU  int    `json:"cpu"`
	}
	root := hash(`R cpu 1 key "7" mem 2`, `R cpu 3 key "b" mem 4`)
	payload := "GCF profile=generic pack_root=" + root + " key=key\n## [2:]{@key,cpu,mem}\n\"7\"|1|2\nb|3|4\n"
	if c, got := holding[[]host](t, payload); !reflect.DeepEqual(got, []host{{"7", 1}, {"b", 3}}) || c.Root() != root {
		t.Errorf("got %v with the root %q", got, c.Root())
	}
	_, err := delta.NewConsumer[[]host](gcf.DisallowUnknownFields()).Apply([]byte(payload))
	wantError(t, err, "unknown_field", "mem")
}

func TestOptionsForDamagedInput(t *testing.T) {
	c, _ := holding[[]row](t, "```\n"+setFull+"```\n", gcf.Lenient(), gcf.Salvage())
	_, err := c.Apply([]byte(strings.TrimSuffix(setFull, "2|b\n")))
	if err == nil || c.Root() != setRoot {
		t.Errorf("part of a set gave error %v and the root %q", err, c.Root())
	}
}

func TestRootThatCannotBeCheckedIsNotEchoed(t *testing.T) {
	if c, got := holding[[]row](t, setHeader+"## [1]{@id,name,tags}\n@0 1|a|^\n.tags [1]: x\n"); len(got) != 1 || c.Root() != "" {
		t.Errorf("got %v with the root %q", got, c.Root())
	}
	if c, got := holding[[]row](t, strings.Replace(setFull, "sha256:", "blake3:", 1)); len(got) != 2 || c.Root() != "" {
		t.Errorf("got %v with the root %q", got, c.Root())
	}
	if c, got := holding[graph.Payload](t, strings.Replace(graphFull, "sha256:", "blake3:", 1)); len(got.Symbols) != 2 || c.Root() != "" {
		t.Errorf("got %v with the root %q", got, c.Root())
	}
}

func TestGraphRemovalsComeFirst(t *testing.T) {
	c, _ := holding[graph.Payload](t, graphFull)
	got, err := c.Apply([]byte(graphChanges + "## added\r\n@0 type b 1.00 ast 2\r\n## removed\n# note\nfunction b\n"))
	if err != nil || describeSymbols(got) != "fn a 0.50 lsp 0; type b 1.00 ast 2" || len(got.Edges) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRootSortsByBytes(t *testing.T) {
	g := chain(2)
	g.Symbols[0].QualifiedName, g.Symbols[1].QualifiedName, g.Symbols[1].Score, g.Edges = "😀", "\uff5e", 0.785, nil
	p, c := pair[graph.Payload]()
	if exchange(t, p, c, g, "full"); c.Root() != hash("S fn \uff5e 0.79 lsp 0", "S fn 😀 0.5 lsp 0") {
		t.Errorf("got the root %s", c.Root())
	}
}

type refusal struct{ payload, code, phrase string }

var setRefusals = []refusal{
	{graphFull, "wrong_payload", "graph profile"},
	{"GCF profile=generic\n", "wrong_payload", "table"},
	{"GCF profile=generic\n## [1]{id,name}\n1|a", "malformed_line", "line feed"},
	{setHeader, "wrong_payload", "one table"},
	{setHeader + "## [2]{@id,name}\n1|a\n2|x\n", "root_mismatch", "hashes to"},
	{setHeader + "## [2]{@id,name}\n1|a\n1.0|b\n", "duplicate_key", ""},
	{setHeader + "## [2]{id,@name}\n1|a\n2|b\n", "invalid_field_name", "key="},
	{setHeader + "## [2]{id,name}\n1|a\n2|b\n", "wrong_payload", "with @"},
	{setHeader + "total=2\n## rows [2]{@id,name}\n1|a\n2|b\n", "wrong_payload", "one table"},
	{setHeader + "## [1]{@id,\"a>b\"}\n1|a\n", "invalid_field_name", "a>b"},
	{setChanges + "## added [1]{@id,name}\n@0 3|^\n.name [1]: x\n", "unsupported_value", "only for scalars"},
	{"GCF profile=generic key=id\n## [1]{@id,name}\n1|a\n", "wrong_payload", "pack_root"},
	{"GCF profile=generic pack_root=" + hash(`R id "x"`) + " key=id\n## [1]{@id}\nx\n", "type_mismatch", "[0].id"},
	{unchangedSet("sha256:other"), "base_mismatch", "ask again"},
	{unchangedSet(setRoot) + " delta=true", "malformed_delta", "cannot say unchanged"},
	{unchangedSet(setRoot) + "\n## [0]\n", "malformed_delta", "only a header"},
	{"GCF profile=generic delta=true key=id\n", "malformed_delta", "base_root"},
	{strings.Replace(setChanges, setRoot, "sha256:other", 1), "base_mismatch", ""},
	{strings.Replace(setChanges, "key=id", "key=name", 1), "delta_invalid", "key or columns"},
	{setChanges, "root_mismatch", ""},
	{setChanges + "## [1]{@id}\n1\n", "malformed_delta", "named sections"},
	{setChanges + "## updated [1]{@id}\n1\n", "malformed_delta", "updated"},
	{setChanges + "added=1\n", "malformed_delta", "table"},
	{setChanges + "## added [2]{@id,name}\n3|a\n3|b\n", "duplicate_key", ""},
	{setChanges + "## added [1]{@id,name}\n1|x\n## removed [1]{@id}\n1\n", "delta_invalid", "already exists"},
	{setChanges + "## added [1]{@id,name}\n1|a\n", "delta_invalid", "already exists"},
	{setChanges + "## added [1]{@id,name,more}\n3|a|b\n", "delta_invalid", "columns"},
	{setChanges + "## changed [1]{@id}\n1\n", "delta_invalid", "columns"},
	{setChanges + "## removed [1]{@id,name}\n1|a\n", "delta_invalid", "columns"},
	{setChanges + "## removed [1]{@id}\n\"1\"\n", "delta_invalid", "removes or changes what does not"},
	{setChanges + "## changed [1]{@id,name}\n1|x\n## removed [1]{@id}\n1\n", "delta_invalid", "twice"},
}

var graphRefusals = []refusal{
	{setFull, "wrong_payload", "generic profile"},
	{"GCF profile=graph tool=find\n", "wrong_payload", "whole"},
	{strings.Replace(graphFull, "0.50", "0.51", 1), "root_mismatch", ""},
	{strings.Replace(graphChanges, graphRoot, "sha256:other", 1), "base_mismatch", ""},
	{strings.Replace(graphChanges, "\n", " budget=x\n", 1), "malformed_header_field", "budget"},
	{graphChanges + "fn a\n", "malformed_delta", "does not belong"},
	{graphChanges + "## targets\n", "malformed_delta", "targets"},
	{graphChanges + "## added\n@0 fn c 0.50 lsp\n", "malformed_delta", "distance"},
	{graphChanges + "## added\n@0 fn c 0.50 lsp -1\n", "malformed_delta", "distance"},
	{graphChanges + "## added\n@0  # previously transmitted\n", "malformed_delta", ""},
	{graphChanges + "## added\n@0 fn c 0.5x lsp 0\n", "invalid_score", ""},
	{graphChanges + "## edges_added\n@1<@0 calls\n", "malformed_delta", "source -> target"},
	{graphChanges + "## added\n@0 fn a 0.50 lsp 0\n", "delta_invalid", "already exists"},
	{graphChanges + "## added\n@0 fn c 0.50 lsp 0\n@1 fn c 0.50 lsp 0\n", "delta_invalid", "twice"},
	{graphChanges + "## added\n@0 type a 0.50 lsp 0\n", "delta_invalid", "several kinds"},
	{graphChanges + "## removed\ntype a\n", "delta_invalid", "removes or changes what does not"},
	{graphChanges + "## removed\nfn a\nfn a\n", "delta_invalid", "removes or changes what does not"},
	{graphChanges + "## removed\nfn b\n", "delta_invalid", `no symbol is named "b"`},
	{graphChanges + "## edges_removed\nb -> a calls\n", "delta_invalid", "removes or changes what does not"},
	{graphChanges + "## edges_added\na -> b calls\n", "delta_invalid", "already exists"},
}

func checkRefusals[T any](t *testing.T, full string, unchanged func(string) string, refusals []refusal) {
	// The option must not hide an edge that a delta has left dangling.
	c, base := holding[T](t, full, graph.DropDanglingEdges())
	root := c.Root()
	for _, r := range refusals {
		got, err := c.Apply([]byte(r.payload))
		wantError(t, err, r.code, r.phrase)
		if held, err := c.Apply([]byte(unchanged(root))); err != nil || !reflect.DeepEqual(held, base) || !reflect.ValueOf(got).IsZero() {
			t.Fatalf("got %v and then %v, %v, after\n%s", got, held, err, r.payload)
		}
	}
	_, err := delta.NewConsumer[T]().Apply([]byte(unchanged("")))
	wantError(t, err, "base_mismatch", `the root that is held is ""`)
}

func TestRefusals(t *testing.T) {
	checkRefusals[[]row](t, setFull, unchangedSet, setRefusals)
	checkRefusals[graph.Payload](t, graphFull, graphModel(false).unchanged, graphRefusals)
}

func TestShortReplyIsTruncated(t *testing.T) {
	p, c := pair[[]row](delta.NoSizeGuard())
	_, full := exchange(t, p, c, rowsAt(0, 3), "full")
	changes, _ := p.Respond(rowsAt(10, 4), c.Root())
	for _, data := range [][]byte{full, changes} {
		for n := 1; n < len(data)-1; n++ {
			// An end between the sections of a delta leaves no sign but the wrong root.
			if _, err := c.Apply(data[:n]); err == nil || data[n-1] != '\n' && !errors.Is(err, gcf.ErrTruncated) {
				t.Errorf("got %v from %q", err, data[:n])
			}
		}
	}
}

func TestLenientScoreInADelta(t *testing.T) {
	changes := graphChanges + "## removed\nfn b\n## added\n@0 type b 1.0 ast 2\n"
	strict, _ := holding[graph.Payload](t, graphFull)
	if _, err := strict.Apply([]byte(changes)); err == nil || !strings.Contains(err.Error(), "gcf.Lenient") {
		t.Errorf("strict: got %v, want advice", err)
	}
	lenient, _ := holding[graph.Payload](t, graphFull, gcf.Lenient())
	if got, err := lenient.Apply([]byte(changes)); err != nil || got.Symbols[1].Score != 1 {
		t.Errorf("lenient: got %+v, %v", got, err)
	}
}
