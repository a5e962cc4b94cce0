package graph_test

import (
	"bytes"
	"errors"
	"math"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// encoders are all the ways to write a whole graph under an option.
var encoders = map[string]func(*graph.Payload, gcf.Option) ([]byte, error){
	"Marshal": func(g *graph.Payload, opt gcf.Option) ([]byte, error) { return gcf.Marshal(g, opt) },
	"Pack":    func(g *graph.Payload, opt gcf.Option) ([]byte, error) { return graph.Pack(g, 1e6, nil, opt) },
	"Session": func(g *graph.Payload, opt gcf.Option) ([]byte, error) { return graph.NewSession(opt).Marshal(g) },
	"Session.Pack": func(g *graph.Payload, opt gcf.Option) ([]byte, error) {
		return graph.NewSession(opt).Pack(g, 1e6, nil)
	},
	"Producer": func(g *graph.Payload, opt gcf.Option) ([]byte, error) {
		return delta.NewProducer[*graph.Payload](opt).Respond(g, "")
	},
	"Producer with a session": func(g *graph.Payload, opt gcf.Option) ([]byte, error) {
		return delta.NewProducer[*graph.Payload](opt).WithSession(graph.NewSession()).Respond(g, "")
	},
}

func onProducersSession(g *graph.Payload, opt gcf.Option) ([]byte, error) {
	return delta.NewProducer[*graph.Payload]().WithSession(graph.NewSession(opt)).Respond(g, "")
}

func streamed(g *graph.Payload, opt gcf.Option) ([]byte, error) {
	var out bytes.Buffer
	w := graph.NewWriter(&out, graph.Header{}, opt)
	var err error
	for _, s := range g.Symbols {
		err = errors.Join(err, w.WriteSymbol(s))
	}
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

func TestBudgetIsHeeded(t *testing.T) {
	budget := gcf.Budget(300, byBytes)
	within := func(name string, data []byte, err error) {
		check(t, err)
		if h, _ := gcf.Inspect(data); len(data) > 300 || !h.Cut || h.Rows == 0 || h.Total != 40 {
			t.Errorf("%s wrote\n%s", name, data)
		}
	}
	for name, encode := range encoders {
		data, err := encode(chain(40), budget)
		within(name, data, err)
	}
	data, err := onProducersSession(chain(40), budget)
	within("a producer's session", data, err)
	_, err = streamed(chain(40), budget)
	wantError(t, err, "unsupported_value", "gcf.Budget")
}

func TestOptionThatCannotBeHeeded(t *testing.T) {
	const most = 100 // bytes
	for _, c := range []struct {
		opt          gcf.Option
		code, phrase string
	}{
		{gcf.Without("symbols.provenance"), "unsupported_value", "fixed fields"},
		{gcf.Fields("symbols.kind"), "unsupported_value", "fixed fields"},
		{gcf.Offset(1), "out_of_range", "offset"},
		{gcf.MaxOutputSize(most), "limit_exceeded", "gcf.MaxOutputSize"},
	} {
		for _, encode := range encoders {
			_, err := encode(chain(40), c.opt)
			wantError(t, err, c.code, c.phrase)
		}
		_, err := onProducersSession(chain(40), c.opt)
		wantError(t, err, c.code, c.phrase)
		data, err := streamed(chain(40), c.opt)
		wantError(t, err, c.code, c.phrase)
		if len(data) > most {
			t.Errorf("streamed\n%s", data)
		}
	}
}

func TestMergeDuplicates(t *testing.T) {
	best := graph.Symbol{QualifiedName: "init", Kind: "fn", Score: 0.6, Provenance: "ast", Distance: 1}
	g := linked(of(fn("init", 0.9, 2), fn("main", 1, 0), fn("init", 0.5, 1), best), calls("init", "main"))
	before := clone(g)
	for name, encode := range encoders {
		_, err := encode(g, nil)
		wantError(t, err, "duplicate_symbol", "graph.MergeDuplicates")
		data, err := encode(g, graph.MergeDuplicates())
		check(t, err)
		if !bytes.HasSuffix(data, []byte("\n@0 fn main 1.00 lsp\n## related\n@1 fn init 0.60 ast\n## edges [1]\n@0<@1 calls\n")) {
			t.Errorf("%s wrote\n%s", name, data)
		}
	}
	wantGraph(t, g, before)

	_, err := gcf.Marshal(of(fn("a", 1, 0), fn("a", 1, 0), fn("a", math.NaN(), 1)), graph.MergeDuplicates())
	wantError(t, err, "unsupported_value", "symbols[2]")
}
