package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// scalarKind is all that the walker does with one kind of boolean, number or string.
type scalarKind struct {
	coder
	isZero test
}

// scalarOf returns nil for every other kind.
func scalarOf(kind reflect.Kind) *scalarKind {
	switch {
	case kind == reflect.Bool:
		return &scalarKind{isZero: equalsZero[bool], coder: coder{
			func(w *writer.Writer, p rawmem.Address) { w.Bool(*rawmem.As[bool](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.Bool(r, rawmem.As[bool](p)) },
		}}
	case kind == reflect.String:
		return &scalarKind{isZero: equalsZero[string], coder: coder{
			func(w *writer.Writer, p rawmem.Address) { w.String(*rawmem.As[string](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.String(r, rawmem.As[string](p)) },
		}}
	case kind == reflect.Float32:
		return &scalarKind{isZero: equalsZero[float32], coder: coder{
			func(w *writer.Writer, p rawmem.Address) { w.Float32(*rawmem.As[float32](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.Float(r, rawmem.As[float32](p)) },
		}}
	case kind == reflect.Float64:
		return &scalarKind{isZero: equalsZero[float64], coder: coder{
			func(w *writer.Writer, p rawmem.Address) { w.Float64(*rawmem.As[float64](p)) },
			func(r *reader.Reader, p rawmem.Address) { reader.Float(r, rawmem.As[float64](p)) },
		}}
	case reflect.Int <= kind && kind <= reflect.Uintptr:
		// In the order of the kinds. A variable for this table would link all of it into every program.
		return []func() *scalarKind{
			integerKind[int], integerKind[int8], integerKind[int16], integerKind[int32], integerKind[int64],
			integerKind[uint], integerKind[uint8], integerKind[uint16], integerKind[uint32], integerKind[uint64], integerKind[uintptr],
		}[kind-reflect.Int]()
	}
	return nil
}

func integerKind[T reader.AnyInteger]() *scalarKind {
	encode := func(w *writer.Writer, p rawmem.Address) { w.Uint(uint64(*rawmem.As[T](p))) }
	if reflect.ValueOf(T(0)).CanInt() {
		encode = func(w *writer.Writer, p rawmem.Address) { w.Int(int64(*rawmem.As[T](p))) }
	}
	decode := func(r *reader.Reader, p rawmem.Address) { reader.Integer(r, rawmem.As[T](p)) }
	return &scalarKind{coder{encode, decode}, func(p rawmem.Address) bool { return *rawmem.As[T](p) == 0 }}
}
