package walker

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

var scalarCoders = map[reflect.Kind]coder{
	reflect.Bool: {
		func(w *writer.Writer, p rawmem.Address) { w.Bool(*rawmem.As[bool](p)) },
		func(r *reader.Reader, p rawmem.Address) { reader.Bool(r, rawmem.As[bool](p)) },
	},
	reflect.String: {
		func(w *writer.Writer, p rawmem.Address) { w.String(*rawmem.As[string](p)) },
		func(r *reader.Reader, p rawmem.Address) { reader.String(r, rawmem.As[string](p)) },
	},
	reflect.Float32: {
		func(w *writer.Writer, p rawmem.Address) { w.Float32(*rawmem.As[float32](p)) },
		func(r *reader.Reader, p rawmem.Address) { reader.Float(r, rawmem.As[float32](p)) },
	},
	reflect.Float64: {
		func(w *writer.Writer, p rawmem.Address) { w.Float64(*rawmem.As[float64](p)) },
		func(r *reader.Reader, p rawmem.Address) { reader.Float(r, rawmem.As[float64](p)) },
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
		func(w *writer.Writer, p rawmem.Address) { w.Int(int64(*rawmem.As[T](p))) },
		func(r *reader.Reader, p rawmem.Address) { reader.Integer(r, rawmem.As[T](p)) },
	}
}

func unsignedCoder[T reader.Unsigned]() coder {
	return coder{
		func(w *writer.Writer, p rawmem.Address) { w.Uint(uint64(*rawmem.As[T](p))) },
		func(r *reader.Reader, p rawmem.Address) { reader.Integer(r, rawmem.As[T](p)) },
	}
}
