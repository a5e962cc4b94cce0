package wire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Graph is the content of a payload in the graph profile, to and from which generated code copies
// the fields that have roles. It has:
//
//	Tool, PackRoot string; Budget, Tokens int
//	Symbols  each with Name, Kind, Provenance string; Score float64; Distance int
//	Edges    each with Source, Target, Type, Status string
//	Resize(symbols, edges int)          give it that many zero items
//	NilItem(list string, i int)         refuse a nil pointer among the "symbols" or "edges"
//	Skip("tool", ...)                   name, in constants, the roles that the target lacks
//	Finish(dst []byte) ([]byte, error)  append the payload and release the Graph
type Graph = graphwire.Graph

// NewGraph returns an empty Graph with the default options.
func NewGraph() *Graph { return graphwire.New(config.Default) }

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From integer](g *Graph, to *To, from From) {
	graphwire.SetInt(g, to, from)
}

// SetFloat copies a score from g. One that does not fit is an error of g.
func SetFloat[To ~float32 | ~float64](g *Graph, to *To, from float64) {
	graphwire.SetFloat(g, to, from)
}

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

// ToGraphAny copies the graph that v points to by reflection, where generated code cannot.
func ToGraphAny(g *Graph, v any) { govalue.ToGraph(g, v) }

// FromGraphAny is the reverse of ToGraphAny.
func FromGraphAny(g *Graph, v any) { govalue.FromGraph(g, v) }
