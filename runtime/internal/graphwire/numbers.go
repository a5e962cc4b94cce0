package graphwire

import (
	"math"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
)

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From reader.Signed | reader.Unsigned](g *Graph, to *To, from From) {
	if n := To(from); From(n) == from && (n < 0) == (from < 0) {
		*to = n
	} else if g.err == nil {
		held := int(from)
		// Whatever comes out of g fits an int, so this one goes in. Its field gets a value that no
		// valid graph has, by which locate finds it.
		if field, ok := any(to).(*int); ok {
			*field, held = math.MinInt, math.MinInt
		}
		g.err = g.locate(rangeError(from, n), held)
	}
}

// SetFloat copies a score from g. One that does not fit is an error of g.
func SetFloat[To ~float32 | ~float64](g *Graph, to *To, from float64) {
	if f := To(from); !math.IsInf(float64(f), 0) {
		*to = f
	} else if g.err == nil {
		i := slices.IndexFunc(g.Symbols, func(s Symbol) bool { return s.Score == from })
		g.err = inSymbol(inRole(rangeError(from, f), tag.Score), i)
	}
}

// rangeError names the kind of to, which is all that the walker knows of its type.
func rangeError(from, to any) *fault.Error {
	return fault.New(fault.OutOfRange, "%v does not fit in %v", from, reflect.TypeOf(to).Kind())
}

// locate gives err the path of the integer field of g that holds n. Symbols are copied in order, so
// of several with that distance the first is at fault.
func (g *Graph) locate(err *fault.Error, n int) *fault.Error {
	budget, tokens := g.Budget == n, g.Tokens == n
	symbol := slices.IndexFunc(g.Symbols, func(s Symbol) bool { return s.Distance == n })
	switch {
	case budget && !tokens && symbol < 0:
		return inRole(err, tag.Budget)
	case tokens && !budget && symbol < 0:
		return inRole(err, tag.Tokens)
	case !budget && !tokens:
		return inSymbol(inRole(err, tag.Distance), symbol)
	}
	// Fields of different types hold n, and no path is better than a wrong one.
	fault.Detach(err, "the budget, the token count or a distance")
	return err
}
