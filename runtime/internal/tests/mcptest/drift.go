package mcptest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

// SizeLimit is the size in bytes over which a server has to refuse a result, after the adapter has written it.
const SizeLimit = 8000

// drifting returns a version of a graph: 12 neighbours among 40 symbols. The next version has much the
// same ones, and now and then another score.
func drifting(version int) graph.Payload {
	g, first := graph.Payload{Tool: "drift"}, version/4%29
	for i := first; i < first+12; i++ {
		score := float64(1+(version+5*i)/24%4) / 4
		s := graph.Symbol{QualifiedName: fmt.Sprintf("service.Handle%02d", i), Kind: "function", Score: score, Provenance: "types", Distance: i}
		if i > first {
			g.Edges = append(g.Edges, graph.Edge{Source: s.QualifiedName, Target: g.Symbols[i-first-1].QualifiedName, Type: "calls"})
		}
		g.Symbols = append(g.Symbols, s)
	}
	return g
}

func (t *tools) drift(ctx context.Context, a Args) (*Result, graph.Payload, error) {
	time.Sleep(time.Duration(a.Delay)) // as a handler does that takes no notice of a cancellation
	own, _, err := t.graph(ctx, a)
	if a.Act == "oversize" {
		own = &Result{Texts: []string{strings.Repeat("x", SizeLimit)}}
	}
	return own, drifting(a.Version), err
}

// checkDrift compares what was decoded with what the handler returned, of which a budget keeps the nearest symbols.
func (s *scene) checkDrift(got graph.Payload, a Args, text string) (right bool) {
	s.Helper()
	want := drifting(a.Version)
	if n := len(got.Symbols); a.Budget > 0 && 0 < n && n < len(want.Symbols) {
		want.Symbols, want.Edges = want.Symbols[:n], want.Edges[:n-1]
	}
	// Edges are sent in the order of their IDs.
	slices.SortFunc(got.Edges, func(a, b graph.Edge) int { return cmp.Compare(a.Source, b.Source) })
	right = slices.Equal(got.Symbols, want.Symbols) && slices.Equal(got.Edges, want.Edges)
	if !right {
		s.Errorf("a wrong value for %+v:\n got %v\nwant %v\nfrom %s", a, got, want, text)
	}
	return right
}

// undelivered has a client that makes one call at a time, and never gets some results. None of their symbols counts as sent.
func undelivered(s *scene) {
	r := s.connect("")
	defer r.close()
	ask := func(tool string, version int) (text string) {
		var got graph.Payload
		a := Args{Version: version}
		text = r.text(tool, a, "")
		if err := r.receiver.Unmarshal([]byte(text), &got); err != nil {
			s.Fatalf("%v, in\n%s", err, text)
		}
		s.checkDrift(got, a, text)
		return text
	}
	version := 0
	after := func(lose func(tool string, a Args)) {
		for _, tool := range driftTools {
			ask(tool, version)
			version += 25 // half of the symbols are new
			lose(tool, Args{Version: version})
			ask(tool, version)
			s.equal("bare references", strings.Count(ask(tool, version), bare), 12)
		}
	}
	after(func(tool string, a Args) {
		a.Act = "oversize"
		s.has(r.failure(tool, a), "exceeds")
	})
	if s.Tasks {
		after(func(tool string, a Args) {
			tasks := r.client.(TaskClient)
			id, err := tasks.StartTask(s.ctx, tool, r.arguments(tool, a, ""))
			s.must(err)
			s.must(tasks.AwaitTask(s.ctx, id))
		})
	}
}
