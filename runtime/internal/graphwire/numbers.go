package graphwire

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
)

// SetInt copies an integer to or from g. One that does not fit is an error of g.
func SetInt[To, From reader.Signed | reader.Unsigned](g *Graph, to *To, from From) {
	if n := To(from); From(n) == from && (n < 0) == (from < 0) {
		*to = n
	} else if g.err == nil {
		g.err = g.placeInt(rangeError(from, n), unsafe.Pointer(to), int(from))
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

// placeInt gives err the path of an integer. Generated code does not say which one it copies, so
// one that goes into g is known by its address, and one that comes out by its value. Symbols are
// copied in order, so of several with that value the first is at fault.
func (g *Graph) placeInt(err *fault.Error, to unsafe.Pointer, value int) *fault.Error {
	for i := range g.Symbols {
		if to == unsafe.Pointer(&g.Symbols[i].Distance) {
			return inSymbol(inRole(err, tag.Distance), i)
		}
	}
	budget, tokens := to == unsafe.Pointer(&g.Budget), to == unsafe.Pointer(&g.Tokens)
	symbol := -1
	if !budget && !tokens {
		budget, tokens = g.Budget == value, g.Tokens == value
		symbol = slices.IndexFunc(g.Symbols, func(s Symbol) bool { return s.Distance == value })
	}
	switch {
	case budget && !tokens && symbol < 0:
		return inRole(err, tag.Budget)
	case tokens && !budget && symbol < 0:
		return inRole(err, tag.Tokens)
	case !budget && !tokens:
		return inSymbol(inRole(err, tag.Distance), symbol)
	}
	// Fields of different types may have the value, and no path is better than a wrong one.
	fault.Detach(err, "the budget, the token count or a distance")
	return err
}
