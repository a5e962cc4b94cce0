package wire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphs"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
)

// Graph is the content of a payload in the graph profile, to and from which generated code copies
// the fields that have roles. It has:
//
//	Tool, PackRoot string; Budget, Tokens int
//	Symbols  each with Name, Kind, Provenance string; Score float64; Distance int
//	Edges    each with Source, Target, Type, Status string
//	Resize(symbols, edges int)          give it that many zero items
//	Finish(dst []byte) ([]byte, error)  append the payload and release the Graph
type Graph = graphs.Graph

// NewGraph returns an empty Graph with the default options.
func NewGraph() *Graph { return graphs.New(config.Default) }

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From reader.Signed | reader.Unsigned](g *Graph, to *To, from From) {
	if n := To(from); From(n) == from && (n < 0) == (from < 0) {
		*to = n
	} else {
		graphs.Fail(g, fault.New(fault.OutOfRange, "the graph's %d does not fit in %T", from, n))
	}
}

// UnmarshalGraph is Unmarshal for a type with graph roles. It takes either profile.
func UnmarshalGraph[T any](data []byte, v *T, decode func(*Reader, *T), fromGraph func(*Graph, *T)) error {
	if v == nil {
		return codec.NilTarget("a nil receiver")
	}
	return codec.Decode(data, config.Default, codec.Target{
		Value: func(r *Reader) { decode(r, v) },
		Graph: func(g *Graph) { fromGraph(g, v) },
	})
}
