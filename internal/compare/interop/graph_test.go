package interop

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var graphs = format{
	name:     "graph",
	values:   10_000,
	generate: graphTrial,
	layouts: map[string]string{
		"no symbols":       ` symbols=0`,
		"no edges":         ` symbols=[1-9]$`,
		"whole header":     ` budget=\d+ tokens=\d+ symbols=\d+ edges=\d+ pack_root=`,
		"all named groups": `(?s)^## targets.*^## related.*^## extended`,
		"numbered group":   `^## distance_\d+$`,
		"abbreviated kind": `^@\d+ iface `,
		"unknown kind":     `^@\d+ macro `,
		"non-ASCII name":   `^@\d+ \w+ \S*名`,
		"negative zero":    ` -0\.00 `,
		"edge with status": `^@\d+<@\d+ \S+ removed$`,
		"loop":             `^@0<@0 `,
		"two-digit ID":     `^@\d\d<`,
	},
	exemptions: []exemption{
		{"no tool", sameBytes, inGraph(func(g *graph.Payload) bool { return g.Tool == "" })},
		{"one name under two kinds", sameBytes | weRead, inGraph(func(g *graph.Payload) bool { return len(indexOf(g.Symbols)) < len(g.Symbols) })},
		{"the kind constructor", sameBytes | weRead | sdkReads, inGraph(func(g *graph.Payload) bool {
			return slices.ContainsFunc(g.Symbols, func(s graph.Symbol) bool { return s.Kind == "constructor" })
		})},
		{"every edge dangles", sameBytes, func(tr *trial) bool {
			in := tr.Input.(graphInput)
			return len(in.Graph.Edges) > 0 && len(in.Want.Edges) == 0
		}},
		{"edge types that UTF-16 sorts differently", sameBytes | weRead, func(tr *trial) bool {
			edges := tr.Input.(graphInput).Want.Edges
			for i := 1; i < len(edges); i++ {
				if a, b := edges[i-1], edges[i]; a.Source == b.Source && a.Target == b.Target && utf16Reorders(a.Type, b.Type) {
					return true
				}
			}
			return false
		}},
	},
}

type graphInput struct {
	Graph   graph.Payload `json:"graph"`
	Want    graph.Payload `json:"want"`
	Labeled bool          `json:"labeled"`
}

func inGraph(test func(*graph.Payload) bool) func(*trial) bool {
	return func(tr *trial) bool {
		in := tr.Input.(graphInput)
		return test(&in.Graph)
	}
}

func graphTrial(t *testing.T, r random) *trial {
	g := r.graph()
	switch r.IntN(100) {
	case 0:
		g.Tool = ""
	case 1:
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: "twin", Kind: "type", Provenance: "lsp"}, graph.Symbol{QualifiedName: "twin", Kind: "var", Provenance: "lsp"})
	case 2:
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: "New", Kind: "constructor", Provenance: "lsp"})
	case 3:
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: "loop", Kind: "var", Provenance: "lsp"})
		g.Edges = append(g.Edges, graph.Edge{Source: "loop", Target: "loop", Type: "～"}, graph.Edge{Source: "loop", Target: "loop", Type: pick(r, "😀", "名")})
	case 4, 5:
		g.Edges = append(g.Edges, graph.Edge{Source: "missing", Target: "missing", Type: "calls"})
	}
	ours, err := gcf.Marshal(&g, gcf.Spec35(), graph.DropDanglingEdges())
	must(t, err)
	want := onWire(sorted(g, nil))
	return &trial{Input: graphInput{Graph: g, Want: want}, Ours: []string{string(ours)}, read: readsGraph(want)}
}

func readsGraph(want graph.Payload) func([]string) error {
	return func(payloads []string) error {
		var got graph.Payload
		if err := gcf.Unmarshal([]byte(payloads[0]), &got); err != nil {
			return err
		}
		return sameGraph(got, want)
	}
}

func sameGraph(got, want graph.Payload) error {
	if got.Tool != want.Tool || got.Budget != want.Budget || got.Tokens != want.Tokens || got.PackRoot != want.PackRoot ||
		!slices.Equal(got.Symbols, want.Symbols) || !slices.Equal(got.Edges, want.Edges) {
		return fmt.Errorf("got %+v, want %+v", got, want)
	}
	return nil
}

func indexOf(symbols []graph.Symbol) map[string]int {
	ids := make(map[string]int, len(symbols))
	for i, s := range symbols {
		ids[s.QualifiedName] = i
	}
	return ids
}

// sorted returns g in canonical order and without dangling edges. In a session, ids holds the IDs
// given so far, and gains those of the new symbols.
func sorted(g graph.Payload, ids map[string]int) graph.Payload {
	g.Symbols, g.Edges = slices.Clone(g.Symbols), slices.Clone(g.Edges)
	slices.SortStableFunc(g.Symbols, func(a, b graph.Symbol) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(b.Score, a.Score))
	})
	if ids == nil {
		ids = indexOf(g.Symbols)
	}
	for _, s := range g.Symbols {
		if _, ok := ids[s.QualifiedName]; !ok {
			ids[s.QualifiedName] = len(ids)
		}
	}
	g.Edges = slices.DeleteFunc(g.Edges, danglesIn(g.Symbols))
	slices.SortStableFunc(g.Edges, func(a, b graph.Edge) int {
		return cmp.Or(ids[a.Source]-ids[b.Source], ids[a.Target]-ids[b.Target], strings.Compare(a.Type, b.Type))
	})
	return g
}

func danglesIn(symbols []graph.Symbol) func(graph.Edge) bool {
	ids := indexOf(symbols)
	return func(e graph.Edge) bool {
		_, source := ids[e.Source]
		_, target := ids[e.Target]
		return !source || !target
	}
}

// onWire returns what a payload keeps of g.
func onWire(g graph.Payload) graph.Payload {
	g.Symbols, g.Edges = slices.Clone(g.Symbols), slices.Clone(g.Edges)
	for i := range g.Symbols {
		s := &g.Symbols[i]
		s.Score, _ = strconv.ParseFloat(strconv.FormatFloat(s.Score+0, 'f', 2, 64), 64)
		if s.Kind == "fn" {
			s.Kind = "function"
		}
	}
	for i := range g.Edges {
		if g.Edges[i].Status == "unchanged" {
			g.Edges[i].Status = ""
		}
	}
	return g
}

// utf16Reorders reports whether JavaScript, which compares UTF-16, sorts a and b the other way.
func utf16Reorders(a, b string) bool {
	return strings.Compare(a, b) != slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}
