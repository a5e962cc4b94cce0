package mcpwire_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// ring returns a graph whose symbols are not in the order of a payload.
func ring(n int) (g graph.Payload) {
	name := func(i int) string { return fmt.Sprint("pkg.Symbol", i%n) }
	for i := range n {
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: name(i), Kind: "function", Score: float64(i*7%100) / 100, Provenance: "lsp", Distance: i % 3})
		g.Edges = append(g.Edges, graph.Edge{Source: name(i), Target: name(i + 1), Type: "calls"}, graph.Edge{Source: name(i), Target: name(i + 3), Type: "uses", Status: "added"})
	}
	return g
}

func sorted(g graph.Payload) string {
	byText := func(a, b graph.Edge) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
	byName := func(a, b graph.Symbol) int { return cmp.Compare(a.QualifiedName, b.QualifiedName) }
	return fmt.Sprint(slices.SortedFunc(slices.Values(g.Symbols), byName), slices.SortedFunc(slices.Values(g.Edges), byText))
}

func pagedGraph(t *testing.T, s *mcpwire.Server, r mcpwire.Request, g graph.Payload) string {
	t.Helper()
	text, err := send(t, newTool[graph.Payload](t, s), r, 0, g)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func byteBudget(n int) mcptool.Option {
	return mcptool.DefaultBudget(n, func(text []byte) int { return len(text) })
}

func TestPagesOfAGraphAddUp(t *testing.T) {
	want := ring(40)
	for name, opts := range map[string][]mcptool.Option{
		"plain": nil, "json": {mcptool.JSON()}, "deltas": {mcptool.Deltas()}, "session": {mcptool.Session()}, "both": {mcptool.Deltas(), mcptool.Session()},
	} {
		for _, lasting := range []bool{false, true} {
			t.Run(fmt.Sprint(name, lasting), func(t *testing.T) {
				s := mcpwire.NewServer(append(opts, byteBudget(pageBytes)))
				c := converted{T: t, Converter: &mcpwire.Converter{Server: s}}
				if lasting {
					c.request = from(s, 1)
				}
				var receiver graph.Receiver
				for range 3 {
					first := pagedGraph(t, s, c.request, want)
					got := addedUp(t, &receiver, c.follow(first))
					if len(first) > pageBytes || sorted(got) != sorted(want) {
						t.Fatalf("from %s\ngot %s", first, sorted(got))
					}
					h, _ := gcf.Inspect([]byte(first))
					c.request.Added.Token = header.Token(h.SeenToken)
				}
			})
		}
	}
}

func addedUp(t *testing.T, receiver *graph.Receiver, pages []string) (g graph.Payload) {
	t.Helper()
	var rows []struct {
		graph.Symbol
		Edges []graph.Edge `json:"edges"`
	}
	for i, page := range pages {
		var err error
		rows = nil
		switch data := []byte(page); {
		case i == 0 && page[0] == '{':
			err = json.Unmarshal(data, &g)
		case i == 0:
			err = receiver.Unmarshal(data, &g)
		case page[0] == '{':
			err = json.Unmarshal(data, &struct{ Value any }{&rows})
		default:
			err = gcf.Unmarshal(data, &rows, gcf.AllowCut())
		}
		if err != nil {
			t.Fatalf("%v in %s", err, page)
		}
		for _, row := range rows {
			g.Symbols, g.Edges = append(g.Symbols, row.Symbol), append(g.Edges, row.Edges...)
		}
	}
	return g
}

func TestCutGraphSaysSo(t *testing.T) {
	text := []byte(pagedGraph(t, mcpwire.NewServer([]mcptool.Option{byteBudget(pageBytes)}), mcpwire.Request{}, ring(40)))
	var got graph.Payload
	if err := gcf.Unmarshal(text, &got); err != nil {
		t.Fatal(err)
	}
	if h, _ := gcf.Inspect(text); !h.Cut || h.Rows != len(got.Symbols) || h.Rows == 0 || h.Total != 40 || got.Tokens != len(text) {
		t.Errorf("got %+v for %s", h, text)
	}
	if err, ok := errors.AsType[*gcf.Error](gcf.Unmarshal(text, &got, gcf.RequireComplete())); !ok || err.Code != gcf.CodeTruncated {
		t.Errorf("RequireComplete gives %v", err)
	}
}

func TestGraphThatJustFitsIsWhole(t *testing.T) {
	for _, format := range []mcptool.Option{nil, mcptool.JSON()} {
		under := func(budget int) string {
			return pagedGraph(t, mcpwire.NewServer([]mcptool.Option{format, byteBudget(budget)}), mcpwire.Request{}, ring(20))
		}
		size := len(under(9999))
		if whole, cut := under(size), under(size-20); len(whole) != size || strings.Contains(whole, "Cut to fit") || !strings.Contains(cut, "Cut to fit") {
			t.Errorf("got %s\nand %s", whole, cut)
		}
	}
}
