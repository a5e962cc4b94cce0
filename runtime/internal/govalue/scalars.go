package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// scalarKind is all that the walker does with one kind of boolean, number or string.
type scalarKind struct {
	coder
	isZero test
	// toGraph and fromGraph copy a field with a graph role to and from its counterpart, which is a
	// string, a float64 or an int.
	toGraph, fromGraph func(g *graphwire.Graph, to, from rawmem.Address)
}

// scalarOf returns nil for every other kind. A table with an initializer would link all of this
// into every program.
func scalarOf(kind reflect.Kind) *scalarKind {
	switch kind {
	case reflect.Bool:
		return &scalarKind{isZero: equalsZero[bool], coder: coder{
			func(w *writer.Writer, p rawmem.Address) { w.Bool(*rawmem.As[bool](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.Bool(r, rawmem.As[bool](p)) },
		}}
	case reflect.String:
		return &scalarKind{isZero: equalsZero[string], toGraph: copyString, fromGraph: copyString, coder: coder{
			func(w *writer.Writer, p rawmem.Address) { w.String(*rawmem.As[string](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.String(r, rawmem.As[string](p)) },
		}}
	case reflect.Float32:
		return floatKind[float32](func(w *writer.Writer, p rawmem.Address) { w.Float32(*rawmem.As[float32](p)) })
	case reflect.Float64:
		return floatKind[float64](func(w *writer.Writer, p rawmem.Address) { w.Float64(*rawmem.As[float64](p)) })
	case reflect.Int:
		return integerKind[int]()
	case reflect.Int8:
		return integerKind[int8]()
	case reflect.Int16:
		return integerKind[int16]()
	case reflect.Int32:
		return integerKind[int32]()
	case reflect.Int64:
		return integerKind[int64]()
	case reflect.Uint:
		return integerKind[uint]()
	case reflect.Uint8:
		return integerKind[uint8]()
	case reflect.Uint16:
		return integerKind[uint16]()
	case reflect.Uint32:
		return integerKind[uint32]()
	case reflect.Uint64:
		return integerKind[uint64]()
	case reflect.Uintptr:
		return integerKind[uintptr]()
	}
	return nil
}

func copyString(_ *graphwire.Graph, to, from rawmem.Address) {
	*rawmem.As[string](to) = *rawmem.As[string](from)
}

// Were floatKind inlined, the compiler would inline no call inside its closures.
//
//go:noinline
func floatKind[T float32 | float64](encode encoder) *scalarKind {
	return &scalarKind{
		coder{encode, func(r *reader.Reader, p rawmem.Address) { reader.Float(r, rawmem.As[T](p)) }},
		func(p rawmem.Address) bool { return *rawmem.As[T](p) == 0 },
		func(_ *graphwire.Graph, to, from rawmem.Address) {
			*rawmem.As[float64](to) = float64(*rawmem.As[T](from))
		},
		func(g *graphwire.Graph, to, from rawmem.Address) {
			graphwire.SetFloat(g, rawmem.As[T](to), *rawmem.As[float64](from))
		},
	}
}

func integerKind[T reader.AnyInteger]() *scalarKind {
	encode := func(w *writer.Writer, p rawmem.Address) { w.Uint(uint64(*rawmem.As[T](p))) }
	if reflect.ValueOf(T(0)).CanInt() {
		encode = func(w *writer.Writer, p rawmem.Address) { w.Int(int64(*rawmem.As[T](p))) }
	}
	return &scalarKind{
		coder{encode, func(r *reader.Reader, p rawmem.Address) { reader.Integer(r, rawmem.As[T](p)) }},
		func(p rawmem.Address) bool { return *rawmem.As[T](p) == 0 },
		func(g *graphwire.Graph, to, from rawmem.Address) {
			graphwire.SetInt(g, rawmem.As[int](to), *rawmem.As[T](from))
		},
		func(g *graphwire.Graph, to, from rawmem.Address) {
			graphwire.SetInt(g, rawmem.As[T](to), *rawmem.As[int](from))
		},
	}
}
