package optiontest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

type row struct {
	ID   int    `gcf:"id,key"`
	Team string `gcf:"team"`
	Site string `gcf:"site"`
}

// rows returns n rows from an ID on, with one constant column.
func rows(first, n int) (list []row) {
	for id := first; id < first+n; id++ {
		list = append(list, row{id, fmt.Sprint("team", id%2), "Oslo"})
	}
	return list
}

// symbols returns a graph of n symbols, the first of them with the given score and an edge to target.
func symbols(n int, score float64, target string) *graph.Payload {
	g := &graph.Payload{Edges: []graph.Edge{{Source: "s0", Target: target, Type: "calls"}}}
	for i := range n {
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: fmt.Sprint("s", i), Kind: "fn", Score: score, Provenance: "lsp"})
		score = 0.5
	}
	return g
}

const (
	generic = "GCF profile=generic\n"
	table   = generic + "## [2]{id,team,extra}\n1|a|x\n2|b|y\n"
	session = "GCF profile=graph symbols=2 session=true\n## targets\n"
	nested  = `[{"a":{"b":1},"c":1,"d":1},{"a":{"b":2},"c":1,"d":2},{"a":{"b":3},"c":1,"d":3}]`
)

var (
	graphs = []*graph.Payload{symbols(40, 0.9, "s1"), symbols(40, 0.8, "s1"), symbols(40, 0.8, "absent"),
		{Symbols: slices.Repeat(symbols(1, 1, "").Symbols, 2)}}

	// payloads has, for each option that concerns decoding, an input that it makes a difference to.
	payloads = []string{
		table,
		"```\n" + table + "```\n",
		strings.TrimSuffix(table, "\n"),
		table + "3|c|z\n",
		strings.Replace(table, "\n", " cut=true rows=2 total=3\n", 1),
		generic + "## [200]{id,k=" + strings.Repeat("v", 500) + "}\n" + strings.Repeat("1\n", 200),
		generic + "## [1]{id,deep}\n@0 1|^\n.deep [300]{a}\n" + strings.Repeat("  1\n", 300),
		session + "@0 fn a 0.90 lsp\n@1 fn b 0.80 lsp\n",
		session + "@0  # previously transmitted\n@1  # previously transmitted\n",
	}
)

// A call runs one entry point on varied input, and shows all that a user could see of the results.
type call func(show func(...any), opts []gcf.Option)

func decoder(open func(opts []gcf.Option) func([]byte, any) error) call {
	return func(show func(...any), opts []gcf.Option) {
		decode := open(opts)
		for _, payload := range payloads {
			for _, target := range []any{new([]row), new(any), new(graph.Payload)} {
				show(decode([]byte(payload), target), target)
			}
		}
	}
}

func streamRows[T any](show func(...any), opts []gcf.Option) {
	for _, payload := range payloads {
		for r, err := range gcf.Rows[T](strings.NewReader(payload), "", opts...) {
			show(r, err)
		}
	}
}

func produce[T any](show func(...any), opts []gcf.Option, values ...T) {
	p, root := delta.NewProducer[T](opts...), ""
	for _, v := range values {
		data, err := p.Respond(v, root)
		show(data, err)
		if h, err := gcf.Inspect(data); err == nil {
			root = h.PackRoot + h.NewRoot
		}
	}
}

func consume[T any](show func(...any), opts []gcf.Option, v T) {
	full, err := delta.NewProducer[T]().Respond(v, "")
	show(err)
	c := delta.NewConsumer[T](opts...)
	for _, payload := range append(slices.Clip(payloads), string(full)) {
		show(c.Apply([]byte(payload)))
	}
}

var calls = map[string]call{
	"Marshal": func(show func(...any), opts []gcf.Option) {
		a := func(n int) map[string]any { return map[string]any{"a": map[string]int{"b": n}} }
		for _, v := range []any{rows(0, 4), []any{a(1), a(2), a(3)}, []any{a(1)}, map[string][]int{"a": {}}, graphs[0], graphs[2], graphs[3]} {
			show(gcf.Marshal(v, opts...))
		}
	},
	"FromJSON": func(show func(...any), opts []gcf.Option) {
		show(gcf.FromJSON([]byte(nested), opts...))
		show(gcf.FromJSON([]byte(`{"a":[]}`), opts...))
	},
	"Unmarshal": decoder(func(opts []gcf.Option) func([]byte, any) error {
		return func(data []byte, v any) error { return gcf.Unmarshal(data, v, opts...) }
	}),
	"ToJSON": func(show func(...any), opts []gcf.Option) {
		for _, payload := range payloads {
			show(gcf.ToJSON([]byte(payload), opts...))
		}
	},
	"Rows": func(show func(...any), opts []gcf.Option) {
		streamRows[row](show, opts)
		streamRows[any](show, opts)
	},
	"TableWriter": func(show func(...any), opts []gcf.Option) {
		var out bytes.Buffer
		w := gcf.NewTableWriter[row](&out, "", opts...)
		for _, r := range rows(0, 4) {
			show(w.Write(&r))
		}
		show(w.Close(), out.Bytes())
		items := gcf.NewTableWriter[json.RawMessage](&out, "", opts...)
		for _, item := range []string{nested, `{"a":[],"c":null}`, `{"t":` + nested + `}`} {
			show(items.Write(new(json.RawMessage(item))))
		}
		show(items.Close(), out.Bytes())
	},
	"Pack": func(show func(...any), opts []gcf.Option) {
		for _, g := range graphs {
			show(graph.Pack(g, 200, nil, opts...))
		}
	},
	"Writer": func(show func(...any), opts []gcf.Option) {
		var out bytes.Buffer
		show(writeGraph(&out, graphs[2], opts), out.Bytes())
	},
	"Session": func(show func(...any), opts []gcf.Option) {
		s := graph.NewSession(opts...)
		for _, g := range graphs {
			show(s.Marshal(g))
		}
	},
	"Receiver": decoder(func(opts []gcf.Option) func([]byte, any) error { return graph.NewReceiver(opts...).Unmarshal }),
	"Producer": func(show func(...any), opts []gcf.Option) {
		sets := [][]row{rows(1000, 100)} // which shares no row with the next
		for first := range 20 {
			sets = append(sets, rows(first, 100))
		}
		produce(show, opts, sets...)
		produce(show, opts, graphs...)
		produce(show, opts, json.RawMessage(nested), json.RawMessage(`[{"a":{"b":1}}]`), json.RawMessage(`{"a":{"b":1},"c":{"d":2}}`))
		produce(show, opts, append(rows(0, 4), rows(0, 4)...)) // repeated keys make an ordinary table
	},
	"Consumer": func(show func(...any), opts []gcf.Option) {
		consume(show, opts, rows(0, 4))
		consume(show, opts, graphs[0])
	},
}

func writeGraph(out io.Writer, g *graph.Payload, opts []gcf.Option) (errs []error) {
	w := graph.NewWriter(out, graph.Header{}, opts...)
	for _, s := range g.Symbols {
		errs = append(errs, w.WriteSymbol(s))
	}
	return append(errs, w.WriteEdge(g.Edges[0]), w.Close())
}
