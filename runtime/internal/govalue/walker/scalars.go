package walker

import (
	"reflect"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
)

var scalarCoders = map[reflect.Kind]coder{
	reflect.Bool: {
		func(w *writer.Writer, p unsafe.Pointer) { w.Bool(*(*bool)(p)) },
		func(r *reader.Reader, p unsafe.Pointer) { reader.Bool(r, (*bool)(p)) },
	},
	reflect.String: {
		func(w *writer.Writer, p unsafe.Pointer) { w.String(*(*string)(p)) },
		func(r *reader.Reader, p unsafe.Pointer) { reader.String(r, (*string)(p)) },
	},
	reflect.Float32: {
		func(w *writer.Writer, p unsafe.Pointer) { w.Float32(*(*float32)(p)) },
		func(r *reader.Reader, p unsafe.Pointer) { reader.Float(r, (*float32)(p)) },
	},
	reflect.Float64: {
		func(w *writer.Writer, p unsafe.Pointer) { w.Float64(*(*float64)(p)) },
		func(r *reader.Reader, p unsafe.Pointer) { reader.Float(r, (*float64)(p)) },
	},
	reflect.Int:     signedCoder[int](),
	reflect.Int8:    signedCoder[int8](),
	reflect.Int16:   signedCoder[int16](),
	reflect.Int32:   signedCoder[int32](),
	reflect.Int64:   signedCoder[int64](),
	reflect.Uint:    unsignedCoder[uint](),
	reflect.Uint8:   unsignedCoder[uint8](),
	reflect.Uint16:  unsignedCoder[uint16](),
	reflect.Uint32:  unsignedCoder[uint32](),
	reflect.Uint64:  unsignedCoder[uint64](),
	reflect.Uintptr: unsignedCoder[uintptr](),
}

func signedCoder[T reader.Signed]() coder {
	return coder{
		func(w *writer.Writer, p unsafe.Pointer) { w.Int(int64(*(*T)(p))) },
		func(r *reader.Reader, p unsafe.Pointer) { reader.Integer(r, (*T)(p)) },
	}
}

func unsignedCoder[T reader.Unsigned]() coder {
	return coder{
		func(w *writer.Writer, p unsafe.Pointer) { w.Uint(uint64(*(*T)(p))) },
		func(r *reader.Reader, p unsafe.Pointer) { reader.Integer(r, (*T)(p)) },
	}
}
