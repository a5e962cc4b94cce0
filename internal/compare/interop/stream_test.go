package interop

import (
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var graphStreams = format{
	name:     "graphStream",
	values:   1000,
	generate: graphStreamTrial,
	layouts: map[string]string{
		"no symbols":        `^##! summary symbols=0 `,
		"deferred edges":    `^## edges \[\?\]$`,
		"positional counts": ` counts=\d+,\d+`,
		"labeled counts":    ` counts=targets:\d+,related:`,
		"repeated group":    `(?s)^## related.*^## related`,
	},
}

func graphStreamTrial(t *testing.T, r random) *trial {
	in, opts := graphInput{Graph: r.graph(), Labeled: r.oneIn(2)}, []gcf.Option{gcf.Spec35()}
	if in.Labeled {
		opts = append(opts, graph.LabeledCounts())
	}
	in.Graph.Tokens = 0
	in.Want = onWire(in.Graph)
	var out strings.Builder
	w := graph.NewWriter(&out, graph.Header{Tool: in.Graph.Tool, Budget: in.Graph.Budget, PackRoot: in.Graph.PackRoot}, opts...)
	for _, s := range in.Graph.Symbols {
		must(t, w.WriteSymbol(s))
	}
	for _, e := range in.Graph.Edges {
		must(t, w.WriteEdge(e))
	}
	must(t, w.Close())
	return &trial{Input: in, Ours: []string{out.String()}, read: readsGraph(in.Want)}
}

var tableStreams = format{
	name:     "tableStream",
	values:   1000,
	generate: tableStreamTrial,
	layouts: map[string]string{
		"no rows":      `^##! summary counts=0$`,
		"several rows": `^##! summary counts=[2-9]$`,
		"quoted name":  `^## "`,
		"quoted cell":  `\|"`,
	},
	exemptions: []exemption{{"a number from 2^53 up to 1e21", sameBytes | weRead, func(tr *trial) bool {
		return tr.Input.(table[cells]).beyondDouble()
	}}},
}

func tableStreamTrial(t *testing.T, r random) *trial {
	in := table[cells]{Name: pick(r, "rows", "rows", "a b", "名", "1"), Fields: cellsFields, Rows: make([]cells, r.IntN(5))}
	var out strings.Builder
	w := gcf.NewTableWriter[cells](&out, in.Name, gcf.Canonical(), gcf.Spec35())
	for i := range in.Rows {
		in.Rows[i] = r.cells(r.scalar())
		must(t, w.Write(&in.Rows[i]))
	}
	must(t, w.Close())
	return &trial{Input: in, Ours: []string{out.String()}, read: func(payloads []string) error {
		var got []cells
		for row, err := range gcf.Rows[cells](strings.NewReader(payloads[0]), in.Name, gcf.RequireComplete()) {
			if err != nil {
				return err
			}
			got = append(got, row)
		}
		return sameRows(got, in.Rows)
	}}
}
