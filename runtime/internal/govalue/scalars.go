package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// isScalar reports whether t is a boolean, a number or a string.
func isScalar(t reflect.Type) bool { return t.Kind() <= reflect.Float64 || t.Kind() == reflect.String }

// scalarCoder refuses a type that is no scalar.
func scalarCoder(t reflect.Type) (encode encoder, decode decoder) {
	switch kind := t.Kind(); {
	case !isScalar(t):
		return refuse(unfit(`%v has no GCF form; tag the field gcf:"-"`, t))
	case t == numberType:
		encode = func(w *record.Writer, p memory.Address) { w.Number(*memory.As[string](p)) }
		decode = func(r *reader.Reader, p memory.Address) { reader.Number(r, memory.As[string](p)) }
	case kind == reflect.String:
		encode = func(w *record.Writer, p memory.Address) { w.String(*memory.As[string](p)) }
		decode = func(r *reader.Reader, p memory.Address) { reader.String(r, memory.As[string](p)) }
	case kind == reflect.Bool:
		encode = func(w *record.Writer, p memory.Address) { w.Bool(*memory.As[bool](p)) }
		decode = func(r *reader.Reader, p memory.Address) { reader.Bool(r, memory.As[bool](p)) }
	case kind == reflect.Float32:
		encode = func(w *record.Writer, p memory.Address) { w.Float32(*memory.As[float32](p)) }
		decode = func(r *reader.Reader, p memory.Address) { reader.Float(r, memory.As[float32](p)) }
	case kind == reflect.Float64:
		encode = func(w *record.Writer, p memory.Address) { w.Float64(*memory.As[float64](p)) }
		decode = func(r *reader.Reader, p memory.Address) { reader.Float(r, memory.As[float64](p)) }
	default:
		// In the order of the kinds. A variable for this table would link all of it into every program.
		return []func() (encoder, decoder){
			integerCoder[int], integerCoder[int8], integerCoder[int16], integerCoder[int32], integerCoder[int64],
			integerCoder[uint], integerCoder[uint8], integerCoder[uint16], integerCoder[uint32], integerCoder[uint64], integerCoder[uintptr],
		}[kind-reflect.Int]()
	}
	return encode, decode
}

func integerCoder[T reader.AnyInteger]() (encoder, decoder) {
	encode := func(w *record.Writer, p memory.Address) { w.Uint(uint64(*memory.As[T](p))) }
	if reflect.ValueOf(T(0)).CanInt() {
		encode = func(w *record.Writer, p memory.Address) { w.Int(int64(*memory.As[T](p))) }
	}
	return encode, func(r *reader.Reader, p memory.Address) { reader.Integer(r, memory.As[T](p)) }
}
