package wire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/graphs"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/walker"
)

// Graph is the content of a payload in the graph profile, to and from which generated code copies
// the fields that have roles. It has:
//
//	Tool, PackRoot string; Budget, Tokens int
//	Symbols  each with Name, Kind, Provenance string; Score float64; Distance int
//	Edges    each with Source, Target, Type, Status string
//	Resize(symbols, edges int)          give it that many zero items
//	NilItem(list string, i int)         refuse a nil pointer among the "symbols" or "edges"
//	Skip(roles ...)                     name the roles for which the target has no field
//	Finish(dst []byte) ([]byte, error)  append the payload and release the Graph
type Graph = graphs.Graph

// NewGraph returns an empty Graph with the default options.
func NewGraph() *Graph { return graphs.New(config.Default) }

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From reader.Signed | reader.Unsigned](g *Graph, to *To, from From) {
	graphs.SetInt(g, to, from)
}

// SetFloat copies a score from g. One that does not fit is an error of g.
func SetFloat[To ~float32 | ~float64](g *Graph, to *To, from float64) { graphs.SetFloat(g, to, from) }

// SetString copies a string into a named string type.
func SetString[To ~string](to *To, from string) { *to = To(from) }

// SetItems gives *p a zero element for each of the items, in its own memory if that has room.
func SetItems[S ~[]E, E, Item any](p *S, items []Item) {
	if *p == nil || cap(*p) < len(items) {
		*p = make(S, len(items))
		return
	}
	*p = (*p)[:len(items)]
	clear(*p)
}

// Allocate makes *p point to a zero value if it is nil.
func Allocate[P ~*T, T any](p *P) {
	if *p == nil {
		*p = new(T)
	}
}

// ToGraphAny copies the graph that v points to by reflection, where generated code cannot.
func ToGraphAny(g *Graph, v any) { walker.ToGraph(g, v) }

// FromGraphAny is the reverse of ToGraphAny.
func FromGraphAny(g *Graph, v any) { walker.FromGraph(g, v) }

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
