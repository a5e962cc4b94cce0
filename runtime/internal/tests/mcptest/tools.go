package mcptest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Args is the input of every tool. It has no pack_root, which is the adapter's to add.
type Args struct {
	N       int    `json:"n,omitempty"`       // rows or symbols
	Version int    `json:"version,omitempty"` // changes the first of them
	Budget  int    `json:"budget,omitempty"`
	Delay   int    `json:"delay,omitempty"` // of the drift tools, in nanoseconds
	Act     string `json:"act,omitempty"`   // something unusual for the handler to do
}

// Table is a keyed set.
type Table struct {
	Rows []Row `json:"rows"`
}

// Row is a row of a Table.
type Row struct {
	ID   int    `json:"id" gcf:",key"`
	File string `json:"file"`
	Note string `json:"note,omitempty"`
}

// TableOf returns the result of the table tools.
func TableOf(a Args) *Table {
	t := &Table{Rows: make([]Row, a.N)}
	for i := range t.Rows {
		t.Rows[i] = Row{ID: i, File: fmt.Sprintf("internal/service/handler_%d.go", i)}
	}
	if a.N > 0 {
		t.Rows[0].Note = fmt.Sprint("version ", a.Version)
	}
	return t
}

func graphOf(a Args) graph.Payload {
	g := graph.Payload{Tool: "context"}
	for i := range a.N {
		s := graph.Symbol{QualifiedName: fmt.Sprint("service.Handle", i), Kind: "function", Score: 0.5, Provenance: "types", Distance: i}
		if i == 0 {
			s.Score = float64(a.Version) / 100
		} else {
			g.Edges = append(g.Edges, graph.Edge{Source: s.QualifiedName, Target: g.Symbols[0].QualifiedName, Type: "calls"})
		}
		g.Symbols = append(g.Symbols, s)
	}
	return g
}

type account struct {
	Count uint64 `json:"count"`
	Token string `json:"token" gcf:"-"`
}

// nested has other bytes in each layout: its objects share no key, and its links share a prefix.
func nested() map[string]any {
	byName := map[string]any{}
	for i := range 20 {
		name := fmt.Sprint("link", i)
		byName[name] = map[string]string{name: fmt.Sprint("https://example.com/api/v3/repositories/12345/issues/", i)}
	}
	return byName
}

var values = map[string]any{
	"nested":       nested(),
	"tiny":         map[string]int{"n": 1},
	"huge":         map[string]uint64{"n": math.MaxUint64},
	"nan":          math.NaN(),
	"tiny, hidden": []any{account{1, "secret"}},
	"huge, hidden": map[string]any{"deep": []any{&account{math.MaxUint64, "secret"}}},
}

// tools is the state of one server's handlers.
type tools struct{ encodeErrors atomic.Int64 }

// Options returns the options of the adapter, and a function that adds the tools.
func Options() ([]mcptool.Option, func(Server)) {
	t := new(tools)
	return []mcptool.Option{
		mcptool.Principal(func(_ context.Context, h http.Header) string { return h.Get(UserHeader) }),
		mcptool.OnEncodeError(func(context.Context, string, error) { t.encodeErrors.Add(1) }),
	}, t.add
}

func (t *tools) add(s Server) {
	s.AddTable("table", table)
	s.AddTable("table_json", table, mcptool.JSON())
	s.AddTable("refs", table, mcptool.Deltas())
	s.AddTable("other_refs", table, mcptool.Deltas())

	tokens := mcptool.Budget(func(a Args) int { return a.Budget }, countWords)
	s.AddTable("table_cut", table, mcptool.Budget(func(a Args) int { return a.Budget }, nil))
	s.AddGraph("context", t.graph, mcptool.Session(), tokens)
	s.AddGraph("stacked", t.graph, mcptool.Session(), mcptool.Deltas())
	s.AddGraph("drift", t.drift, mcptool.Session())
	s.AddGraph("drift_cut", t.drift, mcptool.Session(), tokens)
	s.AddGraph("drift_deltas", t.drift, mcptool.Session(), mcptool.Deltas())

	value := func(_ context.Context, a Args) (*Result, any, error) { return nil, values[a.Act], nil }
	s.AddAny("value", value)
	s.AddAny("canonical", value, mcptool.Canonical())
	s.AddAny("compact", value, mcptool.Encoding(gcf.Compact()))
	s.AddAny("references", value, mcptool.Encoding(gcf.References()))
	s.AddAny("smaller", value, mcptool.OnlyWhenSmaller())
	s.AddAny("state", func(context.Context, Args) (*Result, any, error) { return nil, state{int(t.encodeErrors.Load())}, nil })
}

type state struct{ EncodeErrors int }

func countWords(payload []byte) int { return len(strings.Fields(string(payload))) }

func table(_ context.Context, a Args) (*Result, *Table, error) {
	switch a.Act {
	case "fail":
		return nil, TableOf(a), errors.New("no such package")
	case "own error":
		return &Result{Texts: []string{"try again"}, IsError: true}, TableOf(a), nil
	case "own content":
		return &Result{Texts: []string{"just this"}, Structured: true}, nil, nil
	case "more content":
		return &Result{Texts: []string{"a remark"}, Structured: true}, TableOf(a), nil
	case "nil":
		return nil, nil, nil
	}
	return nil, TableOf(a), nil
}

func (t *tools) graph(_ context.Context, a Args) (*Result, graph.Payload, error) {
	g := graphOf(a)
	switch a.Act {
	case "fail":
		return nil, g, errors.New("no such symbol")
	case "own error":
		return &Result{Texts: []string{"try again"}, IsError: true}, g, nil
	case "unencodable":
		g.Symbols[len(g.Symbols)-1].Provenance = "two words"
	}
	return nil, g, nil
}
