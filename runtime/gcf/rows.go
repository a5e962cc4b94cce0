package gcf

import (
	"io"
	"iter"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// Rows yields the rows of a table as they arrive on r. The table is the payload's root if name is
// empty, and otherwise that member of the root. It may be counted or streamed, or any other array.
//
// The count, the trailer and the rest of the payload are checked when r ends. So an error may follow
// good rows; it comes with a zero T and ends the sequence, which can be ranged over once.
//
// Memory does not grow with the number of rows, and [MaxInputSize] and [MaxOutputSize] apply only
// to what is held at one time. A decoded string keeps about 64 KiB of the input alive. A table with
// a key column is held until its end, to check the keys, and under [Lenient] all input is read first.
func Rows[T any](r io.Reader, name string, opts ...Option) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var row, zero T
		root, err := walker.Root(reflect.TypeFor[T]())
		if err == nil {
			decode := func(r *reader.Reader) {
				row = zero
				root.Decode(r, rawmem.AddressOf(&row))
			}
			err = codec.DecodeRows(r, name, config.New(opts), decode, func() bool { return yield(row, nil) })
		}
		if err != nil {
			yield(zero, fault.AsError(err))
		}
	}
}
