package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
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
			func(w *record.Writer, p memory.Address) { w.Bool(*memory.As[bool](p)) },
			func(r *reader.Reader, p memory.Address) { reader.Bool(r, memory.As[bool](p)) },
		}}
	case kind == reflect.String:
		return &scalarKind{isZero: equalsZero[string], coder: coder{
			func(w *record.Writer, p memory.Address) { w.String(*memory.As[string](p)) },
			func(r *reader.Reader, p memory.Address) { reader.String(r, memory.As[string](p)) },
		}}
	case kind == reflect.Float32:
		return &scalarKind{isZero: equalsZero[float32], coder: coder{
			func(w *record.Writer, p memory.Address) { w.Float32(*memory.As[float32](p)) },
			func(r *reader.Reader, p memory.Address) { reader.Float(r, memory.As[float32](p)) },
		}}
	case kind == reflect.Float64:
		return &scalarKind{isZero: equalsZero[float64], coder: coder{
			func(w *record.Writer, p memory.Address) { w.Float64(*memory.As[float64](p)) },
			func(r *reader.Reader, p memory.Address) { reader.Float(r, memory.As[float64](p)) },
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
	encode := func(w *record.Writer, p memory.Address) { w.Uint(uint64(*memory.As[T](p))) }
	if reflect.ValueOf(T(0)).CanInt() {
		encode = func(w *record.Writer, p memory.Address) { w.Int(int64(*memory.As[T](p))) }
	}
	decode := func(r *reader.Reader, p memory.Address) { reader.Integer(r, memory.As[T](p)) }
	return &scalarKind{coder{encode, decode}, func(p memory.Address) bool { return *memory.As[T](p) == 0 }}
}
