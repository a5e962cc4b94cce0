// Package workload holds the values on which the codecs are compared, and the
// code that gcfgen, easyjson and msgp generate for their types.
//
// To add a workload, declare its types in types.go, name the root type in the
// gcfgen directive below, add a line to All and run go generate.
package workload

import (
	"fmt"
	"math/rand/v2"

	"github.com/gcfgen/gcfgen/runtime/wire"
)

// With a MarshalJSON method from easyjson, every other JSON codec would call it and time easyjson.
//
//go:generate go tool gcfgen -type=Index,Symbol,OrderPage,TaskList,Articles,Cluster,CallGraph,Builds
//go:generate go tool msgp -file=types.go -o=msgp_gen.go -io=false -tests=false
//go:generate go tool easyjson -all -no_std_marshalers -output_filename=easyjson_gen.go types.go

// A Workload is a family of payloads of one Go type and about one size.
type Workload struct {
	Name string
	// New returns a pointer to a zero value of the payloads' type.
	New func() any
	// Real says that the payload is a recorded response, and not made up.
	Real bool
	// Variant says that it is another workload with a change, and so counts in no mean.
	Variant bool
	// AppendDense is the AppendGCF that the payloads' type would have with gcfgen -dense.
	AppendDense func(dst []byte, v any) ([]byte, error)

	count int
	build func(source) any
}

// All returns every synthetic workload. Each has enough payloads that a benchmark
// rotating through them cannot teach the branch predictor its data.
func All() []Workload {
	return []Workload{
		define("flat", 8, func(s source) Index { return s.index(1000) }),
		define("small", 512, func(s source) Index { return s.index(10) }),
		define("nested", 8, func(s source) OrderPage { return s.orderPage(500) }),
		define("sparse", 8, func(s source) TaskList { return s.taskList(1000) }),
		graphs("graph", 500),
		define("text", 8, func(s source) Articles { return s.articles(200) }),
		define("maps", 8, func(s source) Cluster { return s.cluster(s.slug(), 300) }),
		define("ragged", 8, func(s source) Cluster { return s.cluster("", 300) }),
		define("children", 8, func(s source) Builds { return s.builds(300) }),
	}
}

// Real returns a workload whose only payload is the given one.
func Real[T any](name string, payload *T) Workload {
	w := define(name, 1, func(source) T { return *payload })
	w.Real = true
	return w
}

// Large returns the flat and nested workloads at ten times their size.
func Large() []Workload {
	return []Workload{
		define("flat-x10", 2, func(s source) Index { return s.index(10_000) }),
		define("nested-x10", 2, func(s source) OrderPage { return s.orderPage(5000) }),
	}
}

// Graphs returns the graph workload with another number of symbols, and edges in proportion.
func Graphs(symbols int) Workload { return graphs(fmt.Sprint("graph-", symbols), symbols) }

func graphs(name string, symbols int) Workload {
	return define(name, max(2, 8000/symbols), func(s source) CallGraph { return s.callGraph(symbols, symbols*2/5) })
}

// Symbols returns rows like those of the flat workload.
func Symbols() []Symbol { return newSource().index(8000).Symbols }

func newSource() source { return source{rand.New(rand.NewPCG(1, 2))} }

func define[T any](name string, count int, build func(source) T) Workload {
	return Workload{
		Name:        name,
		New:         func() any { return new(T) },
		count:       count,
		AppendDense: appendDense[T],
		build:       func(s source) any { return new(build(s)) },
	}
}

// Payloads builds the workload's values, as pointers. They differ from one
// another and are the same on every call.
func (w Workload) Payloads() []any {
	s := newSource()
	payloads := make([]any, w.count)
	for i := range payloads {
		payloads[i] = w.build(s)
	}
	return payloads
}

func appendDense[T any](dst []byte, v any) ([]byte, error) {
	generated := v.(interface{ GCFCodec() wire.Hook }).GCFCodec().(wire.Codec[T])
	if generated.ToGraph != nil || wire.NeedsReflection(v.(*T)) {
		return wire.Append(dst, v, wire.Dense)
	}
	e := wire.NewEncoder(dst, wire.Dense)
	generated.Encode(e, 0, v.(*T))
	return e.Finish()
}
